"""The phases of the shared step that every role runs. Each role's tasks call them in order."""

from __future__ import annotations

from collections.abc import Callable

from ..errors import Refusal
from ..report import reports
from . import deciding, history, session, steps, verification
from .remote import Remote
from .task import Phase, Result, Task


def _read(remote: Remote) -> Result:
    """For the command line, where only Ansible knows how to reach the host."""
    return {"gpuprov": {"answer": remote.ask(remote.handoff["request"])}}


_PHASES: dict[Phase, Callable[[Remote], Result]] = {
    "read": _read,
    "survey": deciding.survey,
    "plan": deciding.plan,
    "defer": deciding.defer,
    "resume": deciding.resume,
    "commit": steps.commit,
    "undo": steps.undo,
    "fail": steps.fail,
    "verify": verification.verify,
    "verify_again": verification.verify_again,
}


def run(phase: Phase, task: Task) -> Result:
    remote = Remote(task)
    try:
        result = _PHASES[phase](remote)
    except Refusal as refusal:
        report = reports.refused(refusal)
        if remote.session.made:
            report |= {"status": "fault", "changes": reports.changes(remote.session.made)}
        remote.record(history.failed(remote.session, refusal.message))
        remote.session.history = None
        result = {"failed": True, "msg": str(refusal), "gpuprov": {"report": report}}
        remote.session.is_judged = True  # a play that rescues this starts afresh
    session.save(remote.session, task.folder)
    return result
