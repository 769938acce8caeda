"""The receipt, the backups, and the lock that allows one changing run on a host at a time."""

import binascii
import contextlib
import fcntl
import os
import shutil
import time
from typing import TYPE_CHECKING, Callable, Dict, Mapping, Optional

from ..probe import bundle, guard, layout
from . import backups, caches, folders, history, manager, places
from .running import WORK_LOCK, attempt, locked, write_atomically

if TYPE_CHECKING:
    from .jobs import BeginAnswer, BeginJob, EndJob, HoldJob, LockAct, LockAnswer, LockJob, LockRequest, RecordJob

_HOLDER = places.RUN_LOCK
# A live run touches its lock every few seconds. One that has not for this long, and has no work under way, is gone.
_LEASE_SECONDS = 120


def program(act: "LockAct", job: "LockJob") -> str:
    """For `bundle.module_arguments`."""
    return bundle.message("change.lock", {"act": act, "job": job})


def answer(request: "LockRequest") -> Mapping[str, object]:
    acts: Dict[LockAct, Callable[..., LockAnswer]] = {"begin": begin, "hold": hold, "end": end, "record": record}
    return attempt(lambda: acts[request["act"]](request["job"]))


def begin(job: "BeginJob") -> "BeginAnswer":
    """Takes the lock, backs the step's files up, and writes the receipt ahead."""
    run_id = job["run_id"]
    with locked(places.LOCKS + "/guard"):
        holder = _read(_HOLDER)
        if holder is not None and holder not in (run_id, job["ended"]) and _may_be_alive(holder, run_id):
            return {"held_by": holder}
        if _read(places.RECEIPT) != job["expected"]:
            return {"outdated": True}
        if holder != run_id:
            shutil.rmtree(places.BACKUPS + "/step", ignore_errors=True)
        write_atomically(_HOLDER, run_id.encode())
        try:
            _write_ahead(job)
        except OSError:
            os.remove(_HOLDER)
            raise
        recorded = _record(job)
    return {
        "unrecorded": recorded["unrecorded"],
        "packages": manager.installed(),
        "unsettled": sorted(manager.unsettled()),
        "apt_holder": manager.lock_holder(),
    }


def _write_ahead(job: "BeginJob") -> None:
    os.makedirs(places.STATE, exist_ok=True)
    if job["program"]:  # first, since an older copy may not understand the receipt
        guard.replace_file(layout.PROGRAM, binascii.a2b_base64(job["program"]), 0o755)
    folders.note_found(path for path, first_time in job["paths"].items() if first_time)
    for path, first_time in job["paths"].items():
        guard.make_folders(os.path.dirname(path))
        backups.back_up(path, first_time)
    write_atomically(places.RECEIPT, job["receipt"].encode())
    for path, text in job["secrets"].items():
        guard.replace_file(path, text.encode(), 0o600)


def hold(job: "HoldJob") -> "LockAnswer":
    """Whether the run still has its lock. A reboot takes it away, and then nobody has it."""
    with locked(places.LOCKS + "/guard"):
        return _other_holder(job["run_id"])


def _other_holder(run_id: str) -> "LockAnswer":
    holder = _read(_HOLDER)
    return {} if holder is None or holder == run_id else {"held_by": holder}


def _may_be_alive(holder: str, run_id: str) -> bool:
    """Of a run from the same machine, the controller knows better than any clock."""
    is_neighbour = holder.rpartition(" ")[0] == run_id.rpartition(" ")[0]
    return is_neighbour or _is_working() or time.time() - os.stat(_HOLDER).st_mtime < _LEASE_SECONDS


def end(job: "EndJob") -> "LockAnswer":
    run_id, receipt = job["run_id"], job["receipt"]
    with locked(places.LOCKS + "/guard"):
        taken = _other_holder(run_id)
        if taken:
            return taken
        for path in job["emptied"]:
            folders.prune(os.path.dirname(path))
        if receipt is None:
            caches.clear()
            shutil.rmtree(places.STATE, ignore_errors=True)
        else:
            write_atomically(places.RECEIPT, receipt.encode())
        if job["release"]:
            shutil.rmtree(places.BACKUPS + "/step", ignore_errors=True)
            with contextlib.suppress(FileNotFoundError):
                os.remove(_HOLDER)
        else:
            write_atomically(_HOLDER, run_id.encode())
        return _record(job)


def record(job: "RecordJob") -> "LockAnswer":
    with locked(places.LOCKS + "/guard"):
        return _record(job)


def _record(job: "RecordJob") -> "LockAnswer":
    return {"unrecorded": history.record(job["history"]) if job["history"] else ""}


def _read(path: str) -> Optional[str]:
    try:
        with open(path, encoding="utf-8") as file:
            return file.read()
    except FileNotFoundError:
        return None


def _is_working() -> bool:
    with open(WORK_LOCK, "a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
