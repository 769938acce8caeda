"""A command's private folder. It holds logins, so it goes however the command ends."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from ..collection.sweeper import remove_after


class _Ended(BaseException):
    """By the signal whose number it holds."""


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with _unwinding_on(signal.SIGHUP, signal.SIGTERM, signal.SIGQUIT):
        folder = Path(tempfile.mkdtemp(prefix="gpuprov-"))
        sweeper = remove_after(folder, os.getpid())
        signalled = False
        try:
            yield folder
        except (_Ended, KeyboardInterrupt):
            signalled = True  # another thread's playbook may still write here, so the sweeper stays
            raise
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            if not signalled and not folder.exists():
                sweeper.kill()
                sweeper.wait()


@contextlib.contextmanager
def _unwinding_on(*numbers: int) -> Iterator[None]:
    """These signals still end the process, but only once it has cleaned up."""

    def unwind(number: int, _: object) -> None:
        raise _Ended(number)

    may_handle = threading.current_thread() is threading.main_thread()
    handled = [number for number in numbers if may_handle and signal.getsignal(number) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, unwind)
    try:
        yield
    except _Ended as ended:
        signal.signal(ended.args[0], signal.SIG_DFL)
        signal.raise_signal(ended.args[0])
        raise SystemExit(128 + ended.args[0]) from None  # a container's first process is not killed by it
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
