"""The phases around one role's changes: `begin` and `commit`, and after a failure `undo` and `fail`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ..diagnose import tools
from ..diagnose.failure import explain_step
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..indexes import memory
from ..planning.plan import Plan
from ..probe.layout import RECEIPT
from ..report import reports
from ..request import validate
from ..request.request import COMMANDS
from ..state import actions
from ..state.items import Item
from ..state.items.file import File
from ..state.items.package import Package
from ..state.items.venv import InVenv
from . import history, messages, receipt_updates, rollback, rolling, task_args
from .remote import Remote
from .session import Checkpoint
from .task import Result


def idle(remote: Remote) -> Result:
    """For a role's tasks, where they have nothing to do."""
    plan, done = remote.session.plan, remote.session.done
    return {
        "due": [role for role in plan.roles if role not in done] if plan else [],
        "has_plan": bool(plan),
        "prepare": False,
        "work": task_args.nothing(),
        "throttle": 0,
        "notify": [],
    }


def begin(remote: Remote, step: str) -> Result:
    known, plan = remote.session, remote.plan
    if step not in plan.roles or step in known.done:
        return idle(remote)
    known.done.append(step)
    if remote.task.check_mode:
        known.untold += plan.changes_of(step)
        would_change: Result = {"changed": bool(plan.changes_of(step)), "diff": messages.file_differences(plan, step)}
        return idle(remote) | would_change | {"notify": _handlers(remote)}

    assert known.receipt
    before, on_host = known.receipt, known.on_host
    ahead = receipt_updates.begin(before, plan, step)
    work = task_args.forward(plan, step)
    recorded = set(_files(entry.item for entry in before.entries))
    first_times, line = {path: path not in recorded for path in work.back_up}, known.history
    try:
        answer = remote.lock(ahead, first_times, work.secrets, history.begun(known, remote.task, plan.changes_of(step)))
    except Refusal:
        known.history = line  # this step has not begun
        raise
    remote.keep_lock()

    # What an interrupted run left half installed is no state to go back to.
    unsettled = set(answer["unsettled"]) & set(before.packages)
    packages = {name: version for name, version in answer["packages"].items() if name not in unsettled}
    known.checkpoints.append(Checkpoint(step, on_host, packages, remote.snapshot))

    arguments = task_args.to_change(work, plan, step, ahead, remote.task.folder)
    holder = answer["apt_holder"] if arguments["packages"] else ""
    waiting = f"waiting for apt's lock, which {holder} holds" if holder else ""
    known.step = step
    return idle(remote) | {
        "may_need_more": known.state != "absent",
        "work": arguments,
        "throttle": _throttle(remote),
        "notify": _handlers(remote),
        "warnings": [waiting] if waiting else [],
        "gpuprov": {
            "progress": f"{step}: {waiting or messages.activity(plan, step)}",
            "watch": f"{remote.locks}/progress" if any(job["python"] for job in arguments["venvs"]) else "",
        },
    }


def _throttle(remote: Remote) -> int:
    """A loaded driver is replaced a few hosts at a time."""
    plan, serial = remote.plan, str(remote.task.variables.get("gpuprov_serial", 1))
    if not any(plan.host.owns_kernel(vendor) for vendor in plan.replaces):
        return 0
    return int(serial) if serial.isdecimal() else 1


def _handlers(remote: Remote) -> list[str]:
    """Only a play of the user's own has any."""
    return validate.handlers(remote.task.variables) if remote.task.chosen else []


def commit(remote: Remote) -> Result:
    known, step = remote.session, remote.session.step
    if not step:
        return {"changed": remote.task.check_mode and any(item.role == remote.task.role for item in known.untold)}
    plan = remote.plan
    assert known.receipt
    verifying = [step, *known.waiting] if remote.task.chosen else [step]  # before the next look
    now = remote.look(remote.question(tools=[tool for role in verifying for tool in tools.BY_ROLE.get(role, ())]))
    after = receipt_updates.commit(known.receipt, plan, step, now)
    text = after.text() if after else None
    emptied = _files(entry.item for entry in plan.retired_by(step))
    made, is_last = _made(plan, step, now, known.not_reset), all(role in known.done for role in plan.roles)
    remote.end_step(text, unlock=is_last, emptied=emptied, history=history.committed(known, made, is_last))

    known.receipt, known.on_host = after or known.receipt, text
    known.snapshot = replace(now, files=now.files | {RECEIPT: text}) if text else now
    known.made += made
    known.untold += made
    known.step, known.not_reset = "", []
    if step == "frameworks" and not plan.removal:
        changed = {item.path for item in plan.changes_of(step) if isinstance(item, InVenv)}
        memory.keep(each for each in plan.host.goal.projects if each.path in changed and known.state == "present")
    if step != "repositories":  # new sources stand or fall with the first step that uses them
        known.checkpoints.clear()
    return {"changed": True}


def undo(remote: Remote) -> Result:
    known = remote.session
    known.failed_result = remote.task.failed_result
    known.failure = explain_step(known.done[-1], known.failed_result, COMMANDS[known.state])
    if not remote.has_lock():
        raise Refusal("Another gpuprov run has taken this host over, so the failed step was left to it.")
    roles = [each.role for each in known.checkpoints]
    return {
        "work": task_args.to_undo(remote.plan, roles, known.checkpoints[-1].packages, remote.task.folder),
        "gpuprov": {"progress": f"{known.done[-1]} failed; rolling back"},
    }


def fail(remote: Remote) -> Result:
    known, task, plan = remote.session, remote.task, remote.plan
    assert known.failure
    roles, first = [each.role for each in known.checkpoints], known.checkpoints[0]
    if rolling.is_disruptive(plan):
        rolling.halt(task.folder.parent, f"a step failed on {task.host}")
    remains = rollback.remains(plan, roles, first.snapshot, remote.look(remote.question()))
    has_failed = task.failed_result != known.failed_result
    if remains or has_failed:
        why = explain_step("rollback", task.failed_result).summary if has_failed else ""
        note = messages.not_rolled_back(remains, why, known.state)
        remote.end_step(known.on_host, unlock=True, history=history.failed(known, known.failure.summary))
    else:
        note = f"the step {known.done[-1]} was rolled back"
        line = history.failed(known, known.failure.summary, undone=roles)
        remote.end_step(first.receipt, unlock=True, emptied=_files(plan.changes_of(*roles)), history=line)
        known.made = [item for item in known.made if item.role not in roles]
    report = reports.planned(plan) | {
        "status": "fault",
        "changes": reports.changes(known.made),
        "findings": [known.failure.document()],
        "notes": list(dict.fromkeys([note, *known.notes])),
    }
    known.plan, known.step, known.untold, known.history = None, "", [], None
    known.checkpoints.clear()
    return {"failed": True, "msg": messages.told(report), "gpuprov": {"report": report}}


def _files(items: Iterable[Item]) -> list[str]:
    return [item.path for item in items if isinstance(item, File)]


def _made(plan: Plan, step: str, now: Snapshot, not_reset: list[str]) -> list[Item]:
    """The host may have kept a package or a venv that the plan meant to take back."""
    undone: list[Item] = [entry.earlier for entry in plan.retired if isinstance(entry.earlier, Package | InVenv)]
    undone += map(actions.reset_card, not_reset)
    return [item for item in plan.changes_of(step) if item not in undone or item.holds(now)]
