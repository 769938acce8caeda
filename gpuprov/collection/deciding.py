"""The first phase of a role: plan the host, once for all the roles that follow, and say which steps are due."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ..diagnose import proofs, tools
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..indexes import client
from ..offline import entry
from ..planning.plan import Plan
from ..probe.layout import RECEIPT
from ..request.request import Origin, Request, State
from ..state import receipt
from ..state.items import ROLES, STANDALONE
from ..state.items.action import Action
from . import rolling, steps
from .remote import Remote
from .task import Result


def survey(remote: Remote) -> Result:
    """For our playbooks, which then run only the roles that have work."""
    roles = list(remote.task.following)
    if not roles or remote.is_other_plays_turn:
        return {"due": [], "has_plan": False}
    warnings = _plan_if_needed(remote, roles, afresh=True)
    return steps.idle(remote) | {"warnings": warnings}


def plan(remote: Remote) -> Result:
    """Also begins the role's step, unless something must come first."""
    known, task = remote.session, remote.task
    if task.is_errand:
        return steps.begin(remote, task.role)
    request, state = remote.request()
    # In a user's own play the next role may stay, or lose only one user, so its removal is not planned here.
    following = () if state == "absent" and task.chosen else task.following
    if task.is_surveyed:
        following = [role for role in known.waiting if role != task.role]
    warnings = _plan_if_needed(remote, [task.role, *following])
    known.waiting = known.waiting[known.waiting.index(task.role) + 1 :]

    own = (task.role,) if state == "absent" else ("repositories", task.role)
    due = [role for role in remote.plan.roles if role in own and role not in known.done]
    hook = request.before_hook if due and (remote.plan.replaces or remote.plan.disturbs) and not known.drained else ""
    needs_sources = any(role != task.role for role in due)
    if not (hook or needs_sources):
        result = steps.begin(remote, task.role)
        result["warnings"] = [*warnings, *result.get("warnings", ())]
        return result
    known.drained |= bool(hook)
    known.paused = task.role
    return steps.idle(remote) | {
        "prepare": True,
        "before_hook": hook,
        "sources": needs_sources,
        "warnings": warnings,
        "gpuprov": {"progress": f"running the hook {hook}"} if hook else {},
    }


def resume(remote: Remote) -> Result:
    return steps.begin(remote, remote.session.paused)


def defer(remote: Remote) -> Result:
    """Ansible has no way out of a group, so a host stays in that of the second play after its turn."""
    remote.session.deferred &= remote.task.turn != "take"
    return {"deferred": remote.session.deferred}


def _plan_if_needed(remote: Remote, roles: list[str], afresh: bool = False) -> list[str]:
    """Returns a new plan's warnings. A host that must wait for its turn is left without a plan."""
    known, task = remote.session, remote.task
    request, state = remote.request()
    if known.is_judged:
        known.start_over(task.chosen)
    is_same = (vars(request), state) == (vars(known.request), known.state)  # this run's own options too
    if known.plan and roles[0] in known.waiting and is_same and not afresh:
        return []
    _decide(remote, request, state, roles)
    # Nothing of such a host may change ahead of its turn, not even its sources: it would have drifted.
    if task.turn == "defer" and not known.made and rolling.is_disruptive(remote.plan) and state != "absent":
        known.plan, known.deferred = None, True
        return []
    return [each.summary for each in remote.plan.warnings]


def _decide(remote: Remote, request: Request, state: State, waiting: list[str]) -> None:
    known, task = remote.session, remote.task
    known.request, known.state, known.waiting, known.done = request, state, waiting, []

    compute = remote.switch("compute", True) and not task.check_mode and state != "absent"
    asking = remote.question(compute=compute, deep=compute and state == "repaired", tools=tools.ALL)
    snapshot = remote.look(asking)
    receipt.check_can_rewrite(snapshot)
    known.worked |= not known.made and proofs.computes(snapshot)

    def look_again(watched: receipt.Watched) -> Snapshot:
        return remote.look(replace(asking, paths=watched.paths, units=watched.units))

    is_for_all = known.plan is None and "roles" in remote.handoff
    roles = [role for role in ROLES if role in waiting or is_for_all]
    known.unverified = list(dict.fromkeys([*known.unverified, *roles]))
    known.is_standalone &= set(roles) <= STANDALONE
    if state == "repaired" and not set(roles) <= STANDALONE:
        roles = list(dict.fromkeys(["repositories", *roles]))
    request = _in_own_play(request, roles) if task.chosen else request
    shared = Path(remote.handoff.get("answers", task.folder.parent))
    with client.opened(shared, task.is_local) as indexes:
        chosen = entry.plan(state, request, snapshot, roles, remote.run_trial, look_again, indexes, shared)
    known.computed &= not known.made  # what this run has installed still needs the full proof, frameworks included
    if chosen.changes:
        _check_may_change(remote, chosen)
    known.plan, known.receipt, known.on_host = chosen, chosen.host.goal, remote.snapshot.files.get(RECEIPT)


def _in_own_play(request: Request, roles: list[str]) -> Request:
    """Naming one of these roles is asking for it. The provision playbook names them all, and so asks for neither."""
    implied = [role for role in ("containers", "monitor") if role in roles and role not in request.origins]
    origins: dict[str, Origin] = {**dict.fromkeys(implied, "inventory"), **request.origins}
    return replace(request.changed(dict.fromkeys(implied, True)), origins=origins, own_play=True)


def _check_may_change(remote: Remote, chosen: Plan) -> None:
    known, task, snapshot = remote.session, remote.task, remote.snapshot
    if not snapshot.may_change and not task.check_mode:
        raise Refusal(f"These changes need root, and the play runs as {snapshot.caller}.", "Set `become: true`.")
    if not known.made and not known.has_halted:
        rolling.check_not_halted(task.folder.parent)
    if known.plan is None and "agreed" in remote.handoff:
        for item in chosen.changes:
            is_agreed = item.key in remote.handoff["agreed"] or isinstance(item, Action)
            if not is_agreed or item.role not in remote.handoff["roles"]:
                message = f"The host changed after its plan was agreed: it now also needs to {item.what}."
                raise Refusal(message, "Run gpuprov again.")
