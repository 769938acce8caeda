"""Says how many hosts have been read, once that takes a while."""

from __future__ import annotations

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

from ..fleet.parallel import UNREAD, Unread
from .output import printable

_ON_A_TERMINAL, _ELSEWHERE = 1, 5  # seconds between two tellings
_FEW = 3


@contextlib.contextmanager
def counting(say: Callable[[str], None] | None = None) -> Iterator[None]:
    """By default on standard error: one line that changes on a terminal, and a line for each change elsewhere."""
    unread, ended, is_terminal = Unread(), threading.Event(), sys.stderr.isatty()
    said = [""]

    def write(text: str) -> None:
        sys.stderr.write(f"\r\x1b[K{text[:79]}" if is_terminal else f"gpuprov: {text}\n")
        sys.stderr.flush()

    def watch() -> None:
        while not ended.wait(_ON_A_TERMINAL if is_terminal else _ELSEWHERE):
            left = sorted(unread.names.copy())
            text = f"{unread.total - len(left)} of {unread.total} hosts read"
            text += printable(f"; waiting for {', '.join(left)}") if len(left) <= _FEW else ""
            if unread.total > 1 and left and text != said[0]:
                said[0] = text
                (say or write)(text)

    token, watcher = UNREAD.set(unread), threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
        UNREAD.reset(token)
        if is_terminal and said[0] and not say:
            write("")
