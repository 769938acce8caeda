"""Plans taking back what the receipt lists."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from ..catalog import tables
from ..errors import Refusal
from ..host.snapshot import Snapshot
from . import choose, chores, hazards, receipt
from .diff import undo, wanted
from .goal import Goal
from .items import Chore
from .plan import Plan, spare_jobs
from .receipt import BLANK, Receipt
from .rehearsal import Outcome
from .spec import Asked, framework_name
from .wanted import access


def plan(asked: Asked, snapshot: Snapshot, roles: Collection[str]) -> Plan:
    """Everything that these roles changed, or only the users and frameworks that the flags name."""
    former = receipt.read(snapshot)
    goal = Goal(former or BLANK, snapshot, tables.load(), asked.consent)
    if former is None:
        return Plan(goal, None, notes=("there is no receipt, so there is nothing to take back",), removal=True)
    users, frameworks = (
        asked.flags.get("users", ()),
        [framework_name(each) for each in asked.flags.get("frameworks", ())],
    )
    if users or frameworks:
        goal = replace(goal, receipt=_without(former, users, frameworks))
        keys = {item.key for item in wanted(goal)}
        touched = ["gpu_access"] * bool(users) + ["frameworks"] * bool(frameworks)
        stays = any(stack.frameworks for stack in goal.stacks)
        entries = [
            entry
            for entry in former.entries
            if entry.item.role in touched
            and entry.item.key not in keys
            and not (entry.item.lasting and (stays or entry.item.role != "frameworks"))
        ]
    else:
        goal = replace(goal, receipt=replace(former, roles=tuple(role for role in former.roles if role not in roles)))
        entries = [entry for entry in former.entries if entry.item.role in roles]
    difference = undo(entries, snapshot)
    changes = list(difference.changes)
    changes += [chores.finish_step(role) for role in former.unfinished if role in roles]
    if former.displaced and "repositories" in former.roles and "repositories" not in goal.receipt.roles:
        changes.append(Chore("repositories", "restore", "driver", "put back the driver that gpuprov replaced"))
    if goal.receipt != former and not changes:
        changes.append(Chore(next(iter(roles)), "record", "receipt", "record the removal in the receipt"))
    hazards.check_changes(goal, changes)
    replaces = tuple(hazards.replaces_driver(goal, changes, Outcome()))
    kept = [f"{user} keeps the groups that they had before gpuprov" for user in users if _was_member(user, former)]
    notes = (*difference.notes, *kept)
    return spare_jobs(
        Plan(goal, former, tuple(changes), difference.retired, notes=notes, replaces=replaces, removal=True)
    )


def _was_member(user: str, former: Receipt) -> bool:
    return sum(entry.item.key.startswith(f"member {user} ") for entry in former.entries) < len(access.GROUPS)


def _without(former: Receipt, users: Collection[str], frameworks: Collection[str]) -> Receipt:
    spec = former.request
    for name in [*(set(users) - set(spec.users)), *(set(frameworks) - set(map(framework_name, spec.frameworks)))]:
        raise Refusal(f"The receipt does not list {name!r}, so there is nothing of it to take back.")
    spec = replace(
        spec,
        users=tuple(user for user in spec.users if user not in users),
        frameworks=tuple(each for each in spec.frameworks if framework_name(each) not in frameworks),
    )
    stacks = tuple(
        replace(
            stack,
            frameworks=tuple(build for build in stack.frameworks if build.name not in frameworks),
            basis=stack.basis | {"frameworks": choose.basis_text(spec.frameworks)},
        )
        for stack in former.stacks
    )
    return replace(former, request=spec, stacks=stacks)
