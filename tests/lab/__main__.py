"""python -m tests.lab demo | play [CARD...] | up FOLDER HOSTS.json | down FOLDER"""

import contextlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from ..commands import inventory
from . import gpu, images, vendors
from .host import Host

_LIFETIME = 3600


def demo():
    print("Building a Debian 13 host; later runs reuse it.", flush=True)
    with Host(images.fresh()) as host:
        request = ["--gpu", "RX 580", "--user", "alice", "--yes"]
        for words in (["apply", *request], ["apply"], ["!", "gpasswd -d alice render"], ["check"], ["repair", "--yes"]):
            if words[0] == "!":
                print(f"\n# Someone runs this on the host: {words[1]}", flush=True)
                host.run(words[1])
                continue
            print(f"\n$ gpuprov {words[0]} -H {host.name} {shlex.join(words[1:])}", flush=True)
            status = subprocess.call([sys.executable, "-m", "gpuprov", *words, *host.target])
            if status != (words == ["check"]):
                sys.exit(f"The demo went wrong: gpuprov exited with {status}.")
    print("\nThe host is gone again.")


def play(*cards):
    with (
        vendors.Vendors() as server,
        Host(vendors.image(), files=server.system() | (gpu.fitted(*cards) if cards else {})) as host,
    ):
        hosts = inventory(host, server.variables)
        print("Ready; Ctrl-C ends it. Its users are alice, bob and admin, who has sudo. From another terminal:")
        print(f"  {Path(sys.executable).parent}/gpuprov apply -i {hosts} --user alice --framework torch")
        print(f"  ssh -F {host.ssh_config} {host.name}", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            time.sleep(_LIFETIME)


def up(folder, description):
    """Returns once the hosts answer; they last until `down`, or for an hour."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "log", "w") as log:
        command = [sys.executable, "-m", __package__, "hold", folder, description]
        holder = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
    (folder / "pid").write_text(str(holder.pid))
    while not (folder / "inventory.json").exists():
        if holder.poll() is not None:
            sys.exit((folder / "log").read_text())
        time.sleep(0.1)


def hold(folder, description):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with contextlib.ExitStack() as stack:
        server, hosts = stack.enter_context(vendors.Vendors()), {}
        for name, wanted in json.loads(Path(description).read_text()).items():
            system, cards = wanted.get("system", "debian"), wanted.get("cards")
            files = server.system(system) | (gpu.fitted(*cards) if cards else {}) | wanted.get("files", {})
            host = stack.enter_context(Host(vendors.image(system), name, files))
            reach = {
                "ansible_ssh_common_args": f"-F {host.ssh_config}",
                "ansible_python_interpreter": "/usr/bin/python3",
            }
            hosts[name] = reach | server.variables | wanted.get("variables", {})
        Path(folder, "partial").write_text(json.dumps({"lab": {"hosts": hosts}}))
        Path(folder, "partial").rename(Path(folder, "inventory.json"))
        time.sleep(_LIFETIME)


def down(folder):
    with contextlib.suppress(OSError):
        pid = int(Path(folder, "pid").read_text())
        while str(folder).encode() in Path(f"/proc/{pid}/cmdline").read_bytes():
            os.kill(pid, signal.SIGTERM)
            for _ in range(300):
                time.sleep(0.1)
                if not Path(f"/proc/{pid}/cmdline").read_bytes():
                    break
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    {"demo": demo, "play": play, "up": up, "hold": hold, "down": down}[sys.argv[1]](*sys.argv[2:])
