"""Removes a folder that holds secrets once a process has ended, however it ended.

This file is also the program of the process that does so, and so imports only the standard library.
"""

from __future__ import annotations

import contextlib
import fcntl
import os
import shutil
import signal
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import subprocess

_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 2


def remove_after(folder: os.PathLike[str], pid: int) -> subprocess.Popen[bytes]:
    """Starts a detached process that waits for `pid`. A caller that removes the folder itself may kill it."""
    import inspect
    import subprocess

    # The source, not its path, which may lie inside gpuprov.pyz.
    sweeper = subprocess.Popen(
        [sys.executable, "-I", "-S", "-", os.path.abspath(folder), str(pid)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        start_new_session=True,
    )
    assert sweeper.stdin
    with sweeper.stdin:
        sweeper.stdin.write(inspect.getsource(sys.modules[__name__]).encode())
    return sweeper


@contextlib.contextmanager
def hold(folder: os.PathLike[str]) -> Iterator[int]:
    """A descriptor that asks the sweeper to wait, for as long as any process has it open."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # a file system without locks
            fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield descriptor
    finally:
        os.close(descriptor)


def _sweep(folder: str, pid: int) -> None:
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):  # a logout or a scheduler signals every process
        signal.signal(number, signal.SIG_IGN)
    descriptor = os.open(folder, os.O_RDONLY)
    while _is_running(pid):
        time.sleep(_POLL_SECONDS)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while _is_held(descriptor) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    while _is_held(descriptor):  # a holder that lingers may write more
        shutil.rmtree(folder, ignore_errors=True)
        time.sleep(_POLL_SECONDS)
    shutil.rmtree(folder, ignore_errors=True)


def _is_held(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    with contextlib.suppress(OSError), open(f"/proc/{pid}/stat", "rb") as status:
        return not status.read().rpartition(b") ")[2].startswith(b"Z")  # ended, though not yet waited for
    return True


if __name__ == "__main__":
    _sweep(sys.argv[1], int(sys.argv[2]))
