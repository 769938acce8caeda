"""What apply, repair and remove share: plan every host, ask once, run the playbook in batches, report."""

from __future__ import annotations

import contextlib
import importlib.util
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from ..collection import rolling
from ..collection.handoff import Handoff, trial_key
from ..collection.task import Event
from ..diagnose import proofs
from ..diagnose.findings import Finding
from ..errors import Refusal
from ..fleet.playbook import Playbook, check_can_manage
from ..fleet.watching import Watching
from ..planning import personal
from ..planning.question import question
from ..probe.shapes import ProbeAnswer, TrialRequest
from ..report import reports
from ..report.shapes import Report, asks_for_reboot
from ..request.request import State
from ..state import receipt
from ..state.host import Host
from ..state.items import ROLES
from . import hosts
from .call import Call
from .hosts import Remote

Progress = Callable[[str, str], object]  # a host, and what it is doing; nothing once it is done
_PLAN_KEEPS_SECONDS = 30  # after that, a host may well have work for a role that had none


@dataclass(frozen=True)
class _Due:
    """A host that the playbook must visit."""

    remote: Remote
    handoff: Handoff
    roles: list[str]  # those with work
    disruptive: bool
    only_proves: bool  # nothing is changed but what the receipt remembers of proofs


def run(call: Call, state: State, consents: Callable[[list[Report]], bool], say: Progress) -> list[Report]:
    """`consents` is given the plans of the hosts that would change."""
    # Getting ready early saves a change a second, and costs time where there is none. A bare apply mostly finds none.
    gets_ready = state != "present" or bool(call.flags)
    with hosts.opened(call, stay_connected=gets_ready) as found, contextlib.ExitStack() as resources:
        first = Playbook(found[0].fleet, resources) if gets_ready and importlib.util.find_spec("ansible") else None
        due: dict[str, _Due] = {}
        plans = reports.without_clashes(hosts.each(found, lambda remote: _plan(remote, state, due)))
        changing = [each for each in plans if each["host"] in due and not due[each["host"]].only_proves]
        if any(each["status"] == "refused" for each in plans):
            return [_held_back(each) if each in changing else each for each in plans]
        if not due:
            return plans
        if changing and not consents(changing):
            raise Refusal("Nothing was changed.")
        with _open_log() as log:
            ordered = [due[each["host"]] for each in plans if each["host"] in due]
            outcomes = _converge(_batches(ordered, call.serial), state, first, log, say)
    for outcome in outcomes.values():
        if outcome["status"] in ("fault", "unreachable"):
            outcome["notes"] = [*outcome["notes"], f"the full log is {log.name}"]
    return [reports.named(each["host"], outcomes.get(each["host"], each)) for each in plans]


def _held_back(plan: Report) -> Report:
    note = "nothing was changed here, since another host was refused"
    return plan if plan["refusal"] else plan | {"status": "refused", "changes": [], "rows": [], "notes": [note]}


def _plan(remote: Remote, state: State, due: dict[str, _Due]) -> Report:
    """The plan, for a host with work to do; otherwise the verdict, from the same reading."""
    remote.open_bundle(state)
    request = remote.request
    asking = question(request, compute=state != "absent", engines=True, as_caller=state == "repaired")
    snapshot = remote.to_change(asking)
    receipt.check_can_rewrite(snapshot)
    if state == "repaired" and any(found.frameworks for found in snapshot.environments.values()):
        asking = replace(asking, deep=True)  # apart, since it is given far longer
        snapshot = remote.to_change(asking)

    def check_root() -> None:
        if not snapshot.may_change:
            hint = "Give its password with -K, or connect as root."
            if "must have a tty" in snapshot.sudo_error:
                hint = f"With visudo, add `Defaults:{snapshot.caller} !requiretty` on the host; or connect as root."
            hint += personal.way_without_root(snapshot, request)
            raise Refusal(
                f"The changes need root, and {snapshot.caller} cannot use sudo here ({snapshot.sudo_error}).", hint
            )

    def run_trial(tried: TrialRequest) -> ProbeAnswer:
        check_root()
        return remote.run_trial(tried)

    planned_at = time.time()
    plan = remote.plan(state, asking, snapshot, run_trial)
    outcome = reports.planned(plan)
    owes_a_proof = False
    if not plan.changes and not plan.removal and plan.host.stacks:
        host = Host.as_found(snapshot, request)
        outcome = reports.after(plan, reports.checked(host), [])
        owes_a_proof = (
            snapshot.may_change and proofs.needs_a_run(host) and importlib.util.find_spec("ansible") is not None
        )
    changes = bool(plan.changes) or (asks_for_reboot(outcome) and request.reboot)
    if changes or owes_a_proof:
        check_root()
        check_can_manage(snapshot.python)
        handoff: Handoff = {
            "state": state,
            "flags": remote.flags,
            "answers": str(remote.fleet.scratch),
            "env": remote.env,
            "agreed": [item.key for item in plan.changes],
            "planned_at": planned_at,
            "trials": {trial_key(tried): answer for tried, answer in remote.trials},
            "become": snapshot.escalated or remote.target.route == "ansible",
        }
        due[remote.target.name] = _Due(
            remote, handoff, plan.roles, rolling.is_disruptive(plan), only_proves=not changes
        )
        if changes and request.reboot and rolling.is_disruptive(plan):
            outcome["notes"] = [*outcome["notes"], "it is rebooted if the driver needs that"]
    return outcome


def _open_log() -> IO[str]:
    folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "gpuprov")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        folder = Path(tempfile.gettempdir())
    return tempfile.NamedTemporaryFile(
        "w", prefix=time.strftime("%Y%m%d-%H%M%S-"), suffix=".log", dir=folder, delete=False
    )


def _batches(due: Sequence[_Due], serial: int | None) -> list[Sequence[_Due]]:
    proving, due = [each for each in due if each.only_proves], [each for each in due if not each.only_proves]
    if serial:
        batches = [due[start : start + serial] for start in range(0, len(due), serial)]
    else:
        batches = [[each for each in due if not each.disruptive], *([each] for each in due if each.disruptive)]
    return list(filter(None, [*batches, proving]))


def _roles(batch: Sequence[_Due], state: State) -> list[str]:
    """Those that the play runs, in order. The last one proves the host, so there is at least one."""
    is_fresh = all(time.time() - each.handoff["planned_at"] < _PLAN_KEEPS_SECONDS for each in batch)
    roles = [role for role in ROLES if not is_fresh or any(role in each.roles for each in batch)] or [ROLES[0]]
    return roles[::-1] if state == "absent" else roles


def _converge(
    batches: Sequence[Sequence[_Due]], state: State, ready: Playbook | None, log: IO[str], say: Progress
) -> dict[str, Report]:
    outcomes: dict[str, Report] = {}
    halted = ""
    for batch in batches:
        names = {each.remote.target.alias: each.remote.target.name for each in batch}
        if halted and not batch[0].only_proves:
            outcomes |= {name: reports.refused(rolling.stopped(halted)) for name in names.values()}
            continue
        roles = _roles(batch, state)
        handoffs = {each.remote.target.alias: each.handoff | {"roles": roles} for each in batch}
        with contextlib.ExitStack() as resources:
            playbook, ready = ready or Playbook(batch[0].remote.fleet, resources), None
            watching = resources.enter_context(contextlib.closing(Watching(batch[0].remote.fleet, say)))
            for event in playbook.change(roles, handoffs, log):
                name, halted = names.get(event["host"], ""), event.get("halted", halted)
                if name and (outcome := _outcome(event, outcomes.get(name))):
                    outcomes[name] = outcome
                if name and ("progress" in event or "report" in event):
                    watching.stop(name)
                    say(name, event.get("progress", ""))
                if name and event.get("watch"):
                    watching.start(name, event["watch"])
        for name in names.values():
            outcomes.setdefault(name, _failed("Ansible ended before it had verified this host.", None))
            if outcomes[name]["status"] in ("fault", "refused", "unreachable"):
                halted = halted or f"an earlier batch failed on {name}"
    return outcomes


def _outcome(event: Event, so_far: Report | None) -> Report | None:
    if "unreachable" in event:
        return reports.unreachable(f"The connection was lost; the next run finishes the work. {event['unreachable']}")
    return _failed(event["failed"], so_far) if "failed" in event else event.get("report")


def _failed(said: str, so_far: Report | None) -> Report:
    finding = Finding("step-failed", "error", "A task failed.", tuple(said.splitlines()[-5:]))
    return (so_far or reports.blank("fault")) | {"status": "fault", "findings": [finding.document()]}
