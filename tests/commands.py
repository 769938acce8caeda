"""Runs the real gpuprov and ansible-playbook commands."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
GPUPROV = [sys.executable, "-m", "gpuprov"]


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def document(self):
        return json.loads(self.out)

    @property
    def host(self):
        [host] = self.document["hosts"]
        return host

    @property
    def status(self):
        return self.host["status"]

    @property
    def changes(self):
        return [change["what"] for change in self.host["changes"]]

    @property
    def refusal(self):
        return " ".join((self.document.get("refusal") or self.host["refusal"]).values())

    def findings(self, *severities):
        found = self.document["findings"] if "findings" in self.document else self.host["findings"]
        return [finding for finding in found if finding["severity"] in (severities or ("error", "warning"))]

    def causes(self, *severities):
        return [finding["cause"] for finding in self.findings(*severities)]

    def expect(self, status):
        assert self.status == status, json.dumps({key: self.host[key] for key in ("findings", "refusal", "notes")})
        return self


def execute(argv, stdin="", env=None, **options):
    done = subprocess.run(
        list(map(str, argv)), input=stdin, capture_output=True, text=True, env=os.environ | (env or {}), **options
    )
    return Result(done.returncode, done.stdout, done.stderr)


def heed_ctrl_c():
    """For `preexec_fn`. A shell starts its background jobs, and so perhaps the tests, with SIGINT ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def gpuprov(*words, **options):
    result = execute([*GPUPROV, *words], **options)
    assert "Traceback" not in result.err or words[0] == "run", result.err
    return result


def on(host, command, *words, **options):
    consent = ["--yes"] if command in ("apply", "repair", "remove") else []
    return gpuprov(command, *host.target, "--json", *consent, *words, **options)


def inventory(host, variables=None):
    path = host.folder / "inventory.json"
    reach = {"ansible_ssh_common_args": f"-F {host.ssh_config}", "ansible_python_interpreter": "/usr/bin/python3"}
    path.write_text(json.dumps({"all": {"hosts": {host.name: reach | (variables or {})}}}))
    return path


def playbook(host, play, *words, variables=None):
    """`play` is one of the collection's playbooks by name, a file, or a play of a stranger's own."""
    if isinstance(play, dict):
        (host.folder / "play.json").write_text(json.dumps([{"hosts": "all", "gather_facts": False} | play]))
    name = {dict: host.folder / "play.json", str: f"gpuprov.stack.{play}"}.get(type(play), play)
    env = {
        "ANSIBLE_COLLECTIONS_PATH": str(ROOT / "dev"),
        "ANSIBLE_PIPELINING": "1",
        "ANSIBLE_SSH_CONTROL_PATH_DIR": str(host.folder),
    }
    return execute(
        [sys.executable, "-m", "ansible", "playbook", "-i", inventory(host, variables), name, *words], env=env
    )
