"""From a request and a Snapshot to the changes that would meet it. Everything is decided here, before any change."""

from __future__ import annotations

import functools
import json
from collections.abc import Collection, Iterator
from dataclasses import replace

from ..choose import cards, choice
from ..choose.indexes import Indexes
from ..choose.inputs import Inputs, stack_roles, system_row
from ..choose.installed import nvidia_version
from ..choose.stack import Card, Stack
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..request.request import Request
from ..state import receipt
from ..state.host import Host
from ..state.items import STANDALONE
from ..state.receipt import BLANK, Choice, Receipt
from ..state.roles import gpu_access
from ..vendors import VENDORS
from ..versions import this_month
from . import fallback, hazards, holding, own_packages, personal, previous, projects, scope
from .converge import converge
from .plan import Plan, RefusedPlan
from .scope import Scope
from .trial import RunTrial


def plan(
    given: Request, snapshot: Snapshot, named: Collection[str], run_trial: RunTrial | None, indexes: Indexes | None
) -> Plan:
    """For the roles that are named, and for nothing that is another role's."""
    recorded = Host.as_recorded(snapshot, given)
    former = recorded.receipt or BLANK
    lenient = set(named) <= STANDALONE
    found, notes = cards.managed(given.over(former.request), snapshot, recorded.catalog, former.cards, lenient)
    if not found and not recorded.receipt:
        return Plan(recorded, notes=tuple(notes))
    part = scope.of(named, given, former, {card.vendor for card in found})
    if snapshot.is_personal:
        part = replace(part, roles=personal.ROLES)  # the sources are root's too
    planner = functools.partial(_with_stacks, indexes) if part.needs_stack else _without_stacks
    try:
        try:
            chosen = planner(given.without(part.ignored), recorded, tuple(found), part, run_trial)
        except Refusal:
            if not part.hints:
                raise
            # What cannot be had is for its own role to refuse, if that is ever run.
            chosen = planner(given.without(part.ignored | part.hints), recorded, tuple(found), part, run_trial)
    except Refusal as refusal:
        raise RefusedPlan(refusal, found) from None
    return replace(chosen, notes=(*notes, *chosen.notes))


def _with_stacks(
    indexes: Indexes | None,
    given: Request,
    recorded: Host,
    found: tuple[Card, ...],
    part: Scope,
    run_trial: RunTrial | None,
) -> Plan:
    former, snapshot, catalog = recorded.receipt or BLANK, recorded.snapshot, recorded.catalog
    request, notes = projects.over(given, former, snapshot), []
    if indexes:
        indexes.use(request)
    if snapshot.is_personal:
        personal.check_host(replace(recorded, goal=replace(former, request=request)))
        notes.append(f"this is done as {snapshot.caller}, without root, on the driver and toolkits that the host has")
    run_once = run_trial and _remembering(run_trial)

    def planner(inputs: Inputs, stacks: tuple[Stack, ...]) -> Plan:
        host = replace(recorded, goal=_goal(recorded, inputs, stacks, part))
        hazards.check_request(host)
        hazards.check_foreign_driver(host)
        projects.check_apart(host)
        own_packages.check(host)
        return converge(host, part.roles, run_once)

    whole = Inputs(
        request,
        snapshot,
        catalog,
        system_row(snapshot, catalog),
        found,
        given.month or this_month(),
        idle=part.idle,
        indexes=indexes,
    )
    if request.previous:
        request, stacks, said = previous.going_back(request, former)
        notes += said
        chosen = planner(replace(whole, request=request), stacks)
    else:
        pins = holding.pins(whole, former, part.roles) if given.own_play else {}
        whole, part = replace(whole, request=request.changed(pins)), replace(part, hints=part.hints.union(pins))
        chosen = fallback.plan(whole, former.stacks, planner)
    notes += [*projects.notes(given, chosen.host), *own_packages.notes(chosen), *_notes_on_request(chosen.host, former)]
    return replace(chosen, notes=(*notes, *chosen.notes))


def _without_stacks(
    given: Request, recorded: Host, found: tuple[Card, ...], part: Scope, run_trial: RunTrial | None
) -> Plan:
    """A stack that was chosen stays, with its cards. Any other vendor gets one with every part left out."""
    former = recorded.receipt or BLANK
    system_row(recorded.snapshot, recorded.catalog)
    chosen = {stack.vendor for stack in former.stacks if stack.basis}
    new = sorted({card.vendor for card in found} - {stack.vendor for stack in former.stacks}, reverse=True)
    others = [card for card in found if card.vendor not in chosen and card.arch != VENDORS[card.vendor].unknown_arch]
    request = replace(given.over(former.request), offline=former.request.offline)  # which is for the sources' role
    goal = replace(
        recorded.goal,
        request=request,
        stacks=(*former.stacks, *(Stack(vendor, "vendor", left_out=stack_roles(vendor)) for vendor in new)),
        cards=(*(card for card in former.cards if card.vendor in chosen), *others) or former.cards,
        roles=receipt.roles_after(former, part.roles, request),
    )
    host = replace(recorded, goal=goal)
    hazards.check_request(host)
    planned = converge(host, part.roles, run_trial)
    return replace(planned, notes=(*_notes_on_request(planned.host, former), *planned.notes))


def _remembering(run_trial: RunTrial) -> RunTrial:
    """Candidates and nearby requests often come to the same trial."""
    answer = functools.cache(lambda text: run_trial(json.loads(text)))
    return lambda request: answer(json.dumps(request))


def _goal(recorded: Host, inputs: Inputs, stacks: tuple[Stack, ...], part: Scope) -> Receipt:
    former = recorded.goal
    request = inputs.request.changed({name: getattr(former.request, name) for name in part.hints})
    alike = [stack.with_projects(stack.projects, request.venv) for stack in former.stacks]  # naming one moves nothing
    moved = list(map(choice.essence, stacks)) != list(map(choice.essence, alike))
    is_way_back = recorded.receipt and moved and not request.previous and not _has_grown(stacks, former)
    is_way_back = is_way_back and _works(recorded.snapshot, request)
    return replace(
        former,
        request=request,
        stacks=stacks,
        cards=inputs.cards or former.cards,
        roles=receipt.roles_after(former, part.roles, request),
        nvidia_version=former.nvidia_version and nvidia_version(inputs.snapshot),
        skipped=() if request.upgrade or moved else former.skipped,
        previous=Choice(former.request, former.stacks) if is_way_back else former.previous,
    )


def _has_grown(stacks: tuple[Stack, ...], former: Receipt) -> bool:
    """Whether a role has its first turn. The stack without its part is none to go back to."""
    return any(old.vendor == new.vendor and old.left_out != new.left_out for old in former.stacks for new in stacks)


def _works(snapshot: Snapshot, request: Request) -> bool:
    """Whether the stack in the receipt has no fault now, which makes it the one to go back to."""
    from ..diagnose import verdict  # late, so that `plan` need not load every check

    return verdict.works(Host.as_found(snapshot, request))


def _notes_on_request(host: Host, former: Receipt) -> Iterator[str]:
    yield from host.notes
    if rule := gpu_access.site_rule(host):
        yield f"{rule} already says who may open /dev/kfd, and is left as it is"
    summaries = [choice.summary(stack) for stack in host.stacks]
    alike = [stack.with_projects(stack.projects, host.request.venv) for stack in former.stacks]
    is_new = bool(former.projects) and all(each.path != host.request.venv for each in former.projects)
    earlier = [] if _has_grown(host.stacks, former) or is_new else map(choice.summary, alike)
    yield from (f"the stack before: {old}" for old in earlier if old and old not in summaries)
    options = [[name for s in each.stacks if s.driver for name in s.driver.options] for each in (host.goal, former)]
    if options[0] != options[1] and "nvidia" in host.snapshot.loaded:
        yield "the nvidia module keeps its present options until it is next loaded, as at a reboot"
