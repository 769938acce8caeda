"""Writes a run into the history, or brings its line up to date. The file is replaced whole, so no write can tear it."""

import json
import os
import time
from typing import TYPE_CHECKING, List

from ..probe import accounts, guard, history
from ..probe.redact import printable, redact
from . import places

if TYPE_CHECKING:
    from ..probe.shapes import RunChange, RunRecord
    from .jobs import HistoryJob

_MOST_BYTES, _MOST_CHANGES, _LONGEST_TEXT = 1 << 20, 200, 300


def record(job: "HistoryJob") -> str:
    """Why it could not be written, if so. That is no reason to stop a run."""
    try:
        _write(job)
    except OSError as error:
        return "the history could not be written to %s: %s" % (places.HISTORY, error.strerror)
    return ""


def _write(job: "HistoryJob") -> None:
    try:
        text = guard.read(places.HISTORY, 4 * _MOST_BYTES).decode("utf-8", "replace")
    except FileNotFoundError:
        text = ""
    lines = [line for line in text.split("\n") if line.strip("\0")]
    ours = [line for line in lines if json.dumps(job["id"]) in line]
    earlier, now = history.parse("\n".join(ours)), time.time()
    entry: RunRecord = {
        "id": job["id"],
        "began": min([now] + [each["began"] for each in earlier]),
        "ended": now,
        "command": job["command"],
        "operator": earlier[0]["operator"] if earlier else _operator(job["operator"], job["machine"]),
        "version": job["version"],
        "status": job["status"],
        "kernel": _kernel(),
        "changes": _bounded(job["changes"]),
        "attempted": _bounded(job["attempted"]),
        "failure": _clean(job["failure"]),
    }
    # A newer release's lines stay as they are.
    lines = [line for line in lines if line not in ours] + [json.dumps(entry)]
    size = sum(len(line) + 1 for line in lines)
    while size > _MOST_BYTES:
        size -= len(lines.pop(0)) + 1
    guard.replace_file(places.HISTORY, "".join(line + "\n" for line in lines).encode(), 0o644)


def _operator(person: str, machine: str) -> str:
    """The person is known where they typed the command; the host knows only the account that they came in by."""
    if not machine:
        return _clean(person)
    login = os.environ.get("SUDO_USER") or accounts.name_of(os.getuid())
    return _clean("%s@%s%s" % (person, machine, "" if login == person else " as " + login))


def _kernel() -> str:
    with open("/proc/sys/kernel/osrelease") as file:
        return file.read().strip()


def _clean(text: str) -> str:
    return printable(redact(text))[:_LONGEST_TEXT]


def _bounded(changes: List["RunChange"]) -> List["RunChange"]:
    kept: List[RunChange] = [{"role": each["role"], "what": _clean(each["what"])} for each in changes[:_MOST_CHANGES]]
    if len(changes) > len(kept):
        kept.append({"role": "", "what": "and %d more" % (len(changes) - len(kept))})
    return kept
