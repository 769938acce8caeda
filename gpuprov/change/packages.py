"""One step's work with apt and DKMS. gpuprov.resolve.work says what the job may hold."""

import glob
import os
import shutil
import time
from typing import Any, Dict, Iterable, List, Sequence

from ..probe import apt
from ..probe.shell import run
from . import dkms, dpkg
from .running import StepFailed, call

_WAIT_SECONDS = 1800
_ROOM_TO_WORK = 200 << 20
_APT = ["apt-get", "-y", "-q", "-o", "Dpkg::Use-Pty=0", "-o", "Acquire::Retries=2"]
_KEEP_EDITS = ["--force-confdef", "--force-confold"]


def change(job: Dict[str, Any]) -> Dict[str, Any]:
    notes: List[str] = []
    if "before" in job:
        _roll_back(job["before"], job["touched"])
    else:
        start = time.time()
        try:
            _advance(job, notes)
        except StepFailed as failure:
            raise StepFailed("%s\n%s" % (failure, dkms.compiler_errors(since=start))) from None
    for build in job["build"]:
        dkms.install(build["module"], build["package"], build["kernels"])
    return {"changed": True, "notes": notes}


def _advance(job: Dict[str, Any], notes: List[str]) -> None:
    settled = _settle()
    operands = apt.operands(job["install"], job["remove"])
    if job["prepare"] or job["install"] or job["reinstall"] or job["restore"] or not settled:
        _patiently(_APT + ["update"], check=False)  # the trial has judged the sources that matter
    if job["prepare"]:
        _apt(apt.INSTALL + apt.operands(job["prepare"], []))
    if job["install"]:
        _apt(apt.INSTALL + ["--download-only"] + operands)
    if job["try_first"] and job["install"]:
        simulation = run(["apt-get", "--simulate"] + apt.INSTALL + operands, 120, env=apt.ENV)
        archives = [_archive(name, each["new"]) for name, each in apt.simulated(simulation["out"])["installs"].items()]
        for build in job["build"]:
            dkms.try_out([path for path in archives if path], build["kernels"])
    for argv in job["when_ready"]:
        call(argv)
    if job["install"] or job["remove"]:
        _apt(apt.INSTALL + operands)
    if job["reinstall"]:
        _apt(apt.INSTALL + ["--reinstall"] + _exact({name: dpkg.installed()[name] for name in job["reinstall"]}))
    going = dpkg.unneeded(job["release"])
    _purge(going)
    held = set(dpkg.held()) & set(job["release"])
    needed = (set(job["asked_to_go"]) & set(dpkg.installed())) - held
    notes += ["%s stays: someone has put it on hold" % name for name in sorted(held)]
    notes += ["%s stays: other packages need it" % name for name in sorted(needed)]
    if job["restore"] and not _apt(apt.INSTALL + ["--no-remove"] + _exact(job["restore"]), check=False):
        notes.append("the earlier driver could not be put back: %s" % " ".join(_exact(job["restore"])[1:]))
    if dpkg.unsettled():
        _patiently(["dpkg", "--configure", "-a"] + _KEEP_EDITS)


def _settle() -> bool:
    """Finishes what an interrupted dpkg left. What cannot be finished yet, the install that follows may mend."""
    if not dpkg.unsettled() and not glob.glob("/var/lib/dpkg/updates/*"):
        return True
    _patiently(["dpkg", "--configure", "-a"] + _KEEP_EDITS, check=False)
    torn = [name for name, status in dpkg.unsettled().items() if status[1] == "H" or "R" in status]
    if torn:
        _apt(apt.INSTALL + ["--reinstall", "--fix-broken", "--no-remove"] + apt.operands(torn, []), check=False)
    elif dpkg.unsettled():
        _apt(apt.INSTALL + ["--fix-broken", "--no-remove"], check=False)
    return not dpkg.unsettled()


def _roll_back(earlier: Dict[str, str], touched: List[str]) -> None:
    """Only what the plan touched: someone else may have used apt while this step waited for its lock."""
    if shutil.disk_usage("/var/cache/apt").free < _ROOM_TO_WORK:
        _apt(["clean"], check=False)
    ours = set(touched) | set(dpkg.unsettled())
    _purge(sorted((set(dpkg.installed()) - set(earlier)) & ours), ["--force-depends"])
    now = dpkg.installed()
    moved = {name: version for name, version in earlier.items() if name in ours and now.get(name) != version}
    torn = {name: earlier[name] for name in dpkg.unsettled() if name in earlier and name not in moved}
    if moved:
        _patiently(_APT + ["update"], check=False)
        _apt(apt.INSTALL + _exact(moved))
    if torn:
        _settle()


def _purge(names: Sequence[str], force: Sequence[str] = ()) -> None:
    command = ["dpkg", "--purge", "--force-remove-reinstreq"] + list(force) + ["--"]
    had_opt = os.path.isdir("/opt")
    if names and not _patiently(command + dpkg.unambiguous(names), check=False):
        stuck = dpkg.unambiguous(names)
        for name in stuck if force else ():  # a package whose own scripts fail can leave only without them
            for script in ("prerm", "postrm"):
                for path in run(["dpkg-query", "--control-path", name, script])["out"].split():
                    os.remove(path)
        if stuck:
            _patiently(command + stuck)
    if had_opt:  # no base package owns it, so dpkg takes it away with the last package that had files there
        os.makedirs("/opt", exist_ok=True)


def _exact(versions: Dict[str, str]) -> List[str]:
    return apt.operands(["%s=%s" % pair for pair in sorted(versions.items())], [])


def _archive(name: str, version: str) -> str:
    if "dkms" not in name and "kernel-source" not in name:
        return ""
    return next(iter(glob.glob("/var/cache/apt/archives/%s_%s_*.deb" % (name, version.replace(":", "%3a")))), "")


def _apt(arguments: Iterable[str], check: bool = True) -> bool:
    options = [word for flag in _KEEP_EDITS for word in ("-o", "Dpkg::Options::=" + flag)]
    return _patiently(_APT + options + list(arguments), check)


def _patiently(argv: List[str], check: bool = True) -> bool:
    """apt's own time limit covers only one of its locks, and older releases have none."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            return call(argv)
        except StepFailed as failure:
            held = any(
                words in str(failure)
                for words in ("Could not get lock", "locked by another process", "lock was locked")
            )
            if not held or time.monotonic() > deadline:
                if check:
                    raise
                return False
        time.sleep(2)
