"""Run on a lab host: sequences with gpuprov's own phases and modules, and a loop in place of Ansible and SSH.

Each sequence gets a throwaway overlay of the host. apt, dpkg and uv are real. For speed, uv is fetched only
once, new venvs get no pip, the card's proof runs once for each state that it can be in, and the answers of commands
that only read are reused until the packages change.
"""

import ctypes
import errno
import functools
import gc
import json
import mmap
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from gpuprov.catalog import rows, tables
from gpuprov.change import backups, edits, lock, packages, running
from gpuprov.change.apt import dpkg
from gpuprov.change.apt import step as apt_step  # noqa: F401  # loaded once, not in every child
from gpuprov.change.venv import installer, job
from gpuprov.collection import handoff, phases, runs, session
from gpuprov.collection.task import Task
from gpuprov.diagnose.logs import signatures
from gpuprov.host import parse
from gpuprov.planning import repair  # noqa: F401  # loaded once, not in every child
from gpuprov.planning.question import question
from gpuprov.probe import engines, entry, environments, evidence, framework_runs, proof, shell, trial  # noqa: F401
from gpuprov.report import reports
from gpuprov.request import validate
from gpuprov.request.request import Request
from gpuprov.state.host import Host
from gpuprov.state.items import ROLES

from . import model

_NEW_MOUNT_NAMESPACE = 0x20000
_STATES = {"apply": "present", "repair": "repaired", "remove": "absent"}


class TaskFailed(Exception):
    pass


def run_bundle(program):
    message = json.loads(program)
    request = message["request"]
    if message["entry"] == "probe.entry":
        return json.dumps(entry.answer(request))
    try:
        return json.dumps(getattr(lock, request["act"])(request["job"]))
    except OSError as error:
        if error.errno == errno.ETIME:  # its child was killed, which ends the play
            os.kill(os.getpid(), signal.SIGKILL)
        raise


def do(work):
    """As the roles' tasks do. Returns their notes."""

    def task(result):
        if result.get("failed"):
            raise TaskFailed(result)
        return result

    assert not (work["disable"] or work["enable"] or work["settings"] or work["groups"] or work["early"])
    task(running.attempt(lambda: backups.restore(work["restore"])))
    for copy in work["write"]:
        partial = shutil.copy(copy["src"], "/etc/.copy")
        os.chmod(partial, int(copy["mode"], 8))
        os.rename(partial, copy["dest"])
    task(running.attempt(lambda: edits.apply(work["edit"])))
    changed = task(running.attempt(lambda: packages.change(work["packages"]))) if work["packages"] else {}
    for member in work["members"]:
        subprocess.run(
            ["gpasswd", "-a" if member["present"] else "-d", member["user"], member["group"]], capture_output=True
        )
    venvs = [task(running.attempt(lambda each=each: job.apply(each))) for each in work["venvs"]]
    for command in work["late"]:
        subprocess.run(command["argv"], check=not command["may_fail"])
    return [note for result in (changed, *venvs) for note in result.get("notes", ())]


def play(command, request):
    """As the command's play does, with every role in it."""
    folder, roles = Path(tempfile.mkdtemp(), "host"), ROLES[::-1] if command == "remove" else ROLES
    folder.mkdir()
    kept = session.Session()
    session.load, session.save = lambda _: kept, lambda *_: None
    handoff.read = lambda _: {"state": _STATES[command], "flags": validate.from_flags(request)}

    def phase(name, role, failed=None, **arguments):
        following, run_id = roles[roles.index(role) + 1 :], runs.run_id(os.getpid())
        place = {"host": "gpu1", "run_id": run_id, "folder": folder, "run_bundle": run_bundle}
        task = Task(
            role=role, following=following, is_last=not following, failed_result=failed or {}, **place, **arguments
        )
        result = phases.run(name, task)
        if result.get("failed") or (name == "verify" and not following):
            raise StopIteration(result["gpuprov"]["report"])
        return result

    def converge(role, **arguments):
        step = phase("plan", role, **arguments)
        if step["prepare"]:
            converge("repositories", is_errand=True)
            step = phase("resume", role)
        try:
            session.add_result(folder, {"notes": do(step["work"])})
            phase("commit", role)
        except TaskFailed as failure:
            try:
                session.add_result(folder, {"notes": do(phase("undo", role, failure.args[0])["work"])})
            except TaskFailed as worse:
                failure = worse
            phase("fail", role, failure.args[0])
        return step.get("may_need_more")

    try:
        for role in roles:
            if converge(role) and role == "frameworks":
                converge(role)
            phase("verify", role)
    except StopIteration as end:
        return end.value


def kill_at(share):
    """Ends the run at one of its renames, deletions or commands. Some kills take only the process that is at work."""
    left = mmap.mmap(-1, 2)  # shared with the children, which may not be allowed to kill their parents
    in_venv, spares_the_rest = share < 0.7, share < 0.2
    left[0] = 1 + int(share * 1000) % (25 if in_venv else 100)

    def count(event, arguments):
        if event in ("os.rename", "os.remove", "os.rmdir", "subprocess.Popen"):
            counts = event == "os.rename" and not os.path.isabs(arguments[0]) if in_venv else True
            if left[0] == 0 and not spares_the_rest:
                os.kill(os.getpid(), signal.SIGKILL)
            if counts and left[0]:
                left[0] -= 1
                if left[0] == 0:
                    os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(count)


def in_child(work):
    """Its result, or None if it was killed."""
    with tempfile.TemporaryFile("w+") as outcome:
        child = os.fork()
        if child == 0:
            try:
                json.dump({"result": work()}, outcome)
            except BaseException:
                json.dump({"error": traceback.format_exc()}, outcome)
            finally:
                outcome.flush()
                os._exit(0)
        os.waitpid(child, 0)
        outcome.seek(0)
        said = json.loads(outcome.read() or '{"result": null}')
    assert "error" not in said, said["error"]
    return said["result"]


class World:
    root = Path("/")

    def __init__(self, index, flags):
        self.index, self.flags = index, flags

    def sh(self, script, user):
        account = pwd.getpwnam(user)
        ids = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": os.getgrouplist(user, account.pw_gid)}
        return subprocess.run(["timeout", "20", "sh", "-ec", script], capture_output=True, **ids).returncode == 0

    def gpuprov(self, command, request, kill):
        if command == "check":
            found = evidence.collect(question(Request(), compute=True).request())
            return reports.checked(Host.as_found(parse.snapshot(found), Request()))

        def run():
            if kill is not None:
                kill_at(kill)
            return play(command, request)

        return in_child(run)


def isolated(world, seed):
    assert ctypes.CDLL(None).unshare(_NEW_MOUNT_NAMESPACE) == 0
    overlays = "".join(
        f"mkdir /mnt/u{n} /mnt/w{n}; chown --reference={top} /mnt/u{n}; chmod --reference={top} /mnt/u{n};"
        f"mount -t overlay -o lowerdir={top},upperdir=/mnt/u{n},workdir=/mnt/w{n} none {top};"
        for n, top in enumerate(("/etc", "/home", "/opt", "/srv/team", "/usr", "/var"))
    )
    script = f"mount --make-rprivate /; mount -t tmpfs none /mnt; mount -t tmpfs none /tmp; {overlays}"
    subprocess.run(["sh", "-ec", script + "rm -f /run/standin/faults /run/index-fails"], check=True)
    shutil.rmtree("/run/gpuprov", ignore_errors=True)
    return model.run(world, seed)


def remember_proofs():
    faults, transcripts = Path("/run/standin/faults"), {}
    for is_faulty in (True, False):
        faults.write_text("cuLaunchKernel -2\n" * is_faulty)
        for compute in (True, False):
            transcripts[is_faulty, compute] = proof.prove({"vendor": "nvidia", "compute": compute}, None, {}, 45)
    faults.unlink()
    proof.prove = lambda request, *_: transcripts[faults.exists(), request["compute"]]


def remember_answers():
    answers, run = {}, shell.run

    def remembering(argv, *rest, **options):
        if argv[0] not in (
            "dpkg-query",
            "dpkg",
            "ldconfig",
            "dmesg",
            "md5sum",
            "systemctl",
            "apt-config",
            "/nonexistent",
        ):
            return run(argv, *rest, **options)
        key = (*argv, *(os.stat(path).st_mtime_ns for path in ("/var/lib/dpkg/status", "/etc/ld.so.cache")))
        if key not in answers:
            answers[key] = run(argv, *rest, **options)
        return dict(answers[key])

    for name, each in list(sys.modules.items()):
        if name.startswith("gpuprov.") and getattr(each, "run", None) is run:
            each.run = remembering


def main(index, flags, first, last, most_failures):
    call = installer.Installer.call

    def without_pip(self, argv, *rest, **variables):
        return call(self, [*argv, "--without-pip"] if argv[1:4] == ["-I", "-m", "venv"] else argv, *rest, **variables)

    installer.Installer.call, installer.Installer.find_uv = without_pip, lambda _: "/usr/local/bin/uv"
    world, seen, failures = World(index, json.loads(flags)), Counter(), []
    # Read once here, not in every child.
    for catalog in (tables.load(), tables.load(""), tables.load(world.flags["catalog"])):
        for kind in rows.Row.__subclasses__():
            catalog.table(kind)
    signatures.patterns()
    remember_proofs()
    remember_answers()
    evidence.collect({"tools": ["dkms", "nvcc", "rocminfo", "hipcc", "nvidia-ctk"]}), dpkg.installed(), dpkg.unsettled()
    world.gpuprov("check", {}, None)
    gc.freeze()
    for seed in range(int(first), int(last)):
        try:
            seen.update(in_child(functools.partial(isolated, world, seed)))
        except AssertionError as error:
            failures.append(str(error).rpartition("AssertionError: seed")[2])
            if len(failures) == int(most_failures):
                break
    print(json.dumps({"seen": seen, "failures": failures}))


if __name__ == "__main__":
    main(*sys.argv[1:])
