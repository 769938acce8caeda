"""Does one piece of work for many hosts at once."""

from __future__ import annotations

import gc
import queue
import threading
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
_SWEEP_EVERY = 40  # hosts; a closed connection is cyclic garbage, and the command seldom collects by itself


class Unread:
    """The hosts that have yet to answer, of so many."""

    def __init__(self) -> None:
        self.total, self.names = 0, set[str]()


# The command line puts one here, and shows from it how far a run is.
UNREAD: ContextVar[Unread | None] = ContextVar("unread", default=None)


def in_parallel(work: Callable[[T], R], subjects: Sequence[T], forks: int) -> list[R]:
    """In the subjects' order. The threads are daemons, so that Ctrl-C never waits for a hung host."""
    results: dict[int, R] = {}
    errors: list[BaseException] = []
    waiting: queue.SimpleQueue[int] = queue.SimpleQueue()
    for index in range(len(subjects)):
        waiting.put(index)

    def serve() -> None:
        try:
            while not errors:
                index = waiting.get_nowait()
                if index and index % _SWEEP_EVERY == 0:
                    gc.collect()
                results[index] = work(subjects[index])
        except queue.Empty:
            pass
        except BaseException as error:
            errors.append(error)

    threads = [threading.Thread(target=serve, daemon=True) for _ in range(min(forks, len(subjects)))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(subjects))]
