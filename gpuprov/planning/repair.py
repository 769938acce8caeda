"""Plans only the fixes for what `check` finds, with the versions that the host already has."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from ..choose.inputs import system_row
from ..choose.stack import Card, Stack
from ..diagnose.findings import Finding
from ..diagnose.stack import device_nodes
from ..diagnose.verdict import examine
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..request.request import Request
from ..state.host import Host
from ..state.items import STANDALONE
from ..state.receipt import BLANK, Receipt, roles_after
from ..state.roles import gpu_settings
from ..vendors import VENDORS
from . import hazards, own_packages, projects, settings
from .converge import converge
from .plan import Plan
from .trial import RunTrial


def plan(given: Request, snapshot: Snapshot, allowed: Collection[str], run_trial: RunTrial | None) -> Plan:
    host = Host.as_found(snapshot, given)
    if host.receipt_error:
        raise host.receipt_error
    if given.is_flagged("venv"):
        projects.check_known(given.venv, host.goal, snapshot)
    named = given.flagged("users")
    for name in (name for name in named if snapshot.users.get(name) is None):
        raise Refusal(f"This host knows no user {name!r}.", "gpuprov creates no accounts; check the name.")
    findings = [finding for finding in examine(host) if finding.role in allowed and finding.severity != "info"]
    objections = {gpu: settings.objection_to_reset(host, gpu) for each in findings for gpu in _to_reset(each)}
    findings = [each for each in findings if not any(map(objections.get, _to_reset(each)))]
    left = tuple(f"{host.label(gpu)} is not reset, since {why}" for gpu, why in objections.items() if why)
    refused = [snapshot.proof_user] if any(finding.cause == "device-permission" for finding in findings) else []
    refused += [name for name in named[1:] if "gpu_access" in allowed and _is_locked_out(name, host)]
    roles = {finding.role for finding in findings} | ({"gpu_access"} if refused else set())
    if not roles:
        return Plan(host, notes=left)
    system_row(snapshot, host.catalog)
    former = host.receipt or BLANK
    request = replace(host.request, users=tuple(dict.fromkeys((*host.request.users, *refused))))
    if host.receipt is None:
        request = replace(request, future_users=False)
    goal = replace(
        host.goal,
        request=request,
        stacks=_stacks(former, host, roles),
        cards=_cards(former.cards, host.cards),
        roles=roles_after(former, roles, request),
    )
    host = replace(host, goal=goal)
    hazards.check_request(host)
    # The sources come along, since a missing package may need them or a pin that keeps its version.
    if not roles <= STANDALONE and not snapshot.is_personal:
        roles |= {"repositories"} & set(former.roles)
    due = [each for each in gpu_settings.card_settings(host) if each.role in roles and not each.holds(snapshot)]
    blocked = {each: why for each in due if (why := settings.objection_to_setting(host, each))}
    left += tuple(f"{each.place} is left as it is: {why}" for each, why in blocked.items())
    repairs = converge(host, roles, run_trial, [item for finding in findings for item in finding.items], [*blocked])
    return replace(repairs, notes=(*repairs.host.notes, *own_packages.notes(repairs), *repairs.notes, *left))


def _to_reset(finding: Finding) -> tuple[str, ...]:
    return finding.gpus if finding.action == "reset" else ()


def _stacks(former: Receipt, host: Host, roles: Collection[str]) -> tuple[Stack, ...]:
    """Someone else's driver joins a recorded stack only once it needs mending."""
    found = {stack.vendor: stack for stack in host.stacks if VENDORS[stack.vendor].driver_role in roles}
    return tuple(found.get(stack.vendor, stack) for stack in former.stacks) or host.stacks


def _is_locked_out(user: str, host: Host) -> bool:
    """The proof runs as one user, so the others are judged by the devices' modes."""
    theirs = replace(host, snapshot=replace(host.snapshot, proof_user=user, proofs={}))
    findings = [device_nodes.blocked(theirs, stack) for stack in host.stacks if host.fitted(stack.vendor)]
    return any(finding and finding.role == "gpu_access" for finding in findings)


def _cards(known: tuple[Card, ...], present: tuple[Card, ...]) -> tuple[Card, ...]:
    """A card that was planned for counts once it is fitted. Other changes of hardware are for `apply` to accept."""
    planned = {card.arch for card in known if not card.fitted}
    fitted = [card for card in known if card.fitted]
    places = {card.address for card in fitted}
    return (*fitted, *(card for card in present if card.arch in planned and card.address not in places)) or present
