"""What a run tells the host's history. It is written ahead as interrupted, so a run that is killed has said so."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from ..change.jobs import HistoryJob
from ..probe import accounts
from ..probe.shapes import RunChange
from ..release import __version__
from ..request.request import COMMANDS
from ..state.items import Item
from .session import Session
from .task import Task

_NO_LOGIN = 2**32 - 1


def begun(known: Session, task: Task, attempted: Iterable[Item] = ()) -> HistoryJob:
    """The roles of one play share a line, for as long as they have one command."""
    if known.history is None or known.history["command"] != COMMANDS[known.state]:
        known.history = {
            "id": f"{task.run_id} {os.urandom(4).hex()}",
            "command": COMMANDS[known.state],
            "operator": _person(),
            "machine": "" if task.is_local else os.uname().nodename,
            "version": __version__,
            "status": "",
            "changes": [],
            "attempted": [],
            "failure": "",
        }
    known.history |= {"status": "interrupted", "attempted": _changes(attempted)}
    return known.history


def committed(known: Session, made: Iterable[Item], is_last: bool) -> HistoryJob | None:
    """After the last step only the proof is left, whose verdict follows."""
    if known.history:
        done = "ok" if known.state == "absent" else "unproven"
        changes = [*known.history["changes"], *_changes(made)]
        known.history |= {"changes": changes, "attempted": [], "status": done if is_last else "interrupted"}
    return known.history


def failed(known: Session, why: str, undone: Iterable[str] = ()) -> HistoryJob | None:
    """`undone` are the roles whose steps were rolled back."""
    if known.history:
        roles, changes = set(undone), known.history["changes"]
        known.history["attempted"][:0] = [each for each in changes if each["role"] in roles]
        known.history |= {"status": "fault", "failure": why, "changes": [c for c in changes if c["role"] not in roles]}
    return known.history


def _changes(items: Iterable[Item]) -> list[RunChange]:
    return [{"role": item.role, "what": item.what} for item in items]


def _person() -> str:
    """Behind root there is whoever called sudo, or else whoever logged in and then called su."""
    uid, invoker = os.getuid(), os.environ.get("SUDO_USER", "root")
    if invoker != "root":
        return invoker
    with contextlib.suppress(OSError, ValueError):
        login = int(Path("/proc/self/loginuid").read_text())
        uid = login if uid == 0 and login != _NO_LOGIN else uid
    return accounts.name_of(uid)
