"""Spec + Snapshot + Catalog -> a Stack for each vendor, or a refusal that names the nearest request that works."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..catalog.rows import KeyRow, WheelRow
from ..errors import Refusal
from ..vendors import TOOLKIT_NAMES
from . import amd, assemble, found, mixed, nearest, nvidia, wheels
from .goal import Goal
from .situation import Situation, system_row
from .stack import Repository, Stack

DECIDING = [
    "source",
    "driver",
    "module",
    "prebuilt",
    "toolkit",
    "dev",
    "libraries",
    "frameworks",
    "venv",
    "python",
    "containers",
    "mirrors",
]


def stacks(whole: Situation, earlier: tuple[Stack, ...]) -> tuple[Stack, ...]:
    """`whole` holds every card. A stack whose cards have gone stays until `remove`."""
    chosen = {stack.vendor: stack for stack in earlier}
    vendors = sorted({card.vendor for card in whole.cards}, reverse=True)
    if len(vendors) > 1 and whole.spec.frameworks:
        raise Refusal(
            "One venv cannot hold a framework's builds for both NVIDIA and AMD cards.",
            "Provision without --framework, or leave one vendor's cards out with --ignore-gpu.",
        )
    for vendor in vendors:
        cards = tuple(card for card in whole.cards if card.vendor == vendor)
        situation = replace(whole, cards=cards, earlier=chosen.get(vendor))
        if len(vendors) > 1:
            situation = replace(situation, spec=mixed.share(vendor, whole, earlier))
        try:
            chosen[vendor] = _stack(situation)
        except Refusal as refusal:
            raise Refusal(refusal.message, refusal.nearest or _nearest(situation), refusal.cause) from None
    return tuple(chosen.values())


def afresh(goal: Goal, today: str, **changes: Any) -> tuple[Stack, ...]:
    """What would be chosen now, with some of the request changed; nothing where that is refused."""
    spec, snapshot, consent = replace(goal.spec, **changes), goal.snapshot, replace(goal.consent, upgrade=True)
    try:
        system = system_row(snapshot, goal.catalog)
        return stacks(
            Situation(spec, consent, snapshot, goal.catalog, system, goal.receipt.cards, None, today), goal.stacks
        )
    except Refusal:
        return ()


def essence(stack: Stack) -> Stack:
    """Without the parts that only explain it."""
    return replace(stack, reasons=(), unconfirmed=(), basis={})


def summary(stack: Stack) -> str:
    parts = [f"driver {stack.driver.version}"] if stack.driver else []
    parts += [f"{TOOLKIT_NAMES[stack.vendor]} {stack.toolkit.version}"] if stack.toolkit else []
    return ", ".join([*parts, *(f"{build.package} {build.version}" for build in stack.frameworks)])


def _stack(situation: Situation) -> Stack:
    earlier = situation.settled
    if earlier and earlier.basis == _basis(situation, earlier):
        return replace(earlier, repositories=tuple(_with_site_key(each, situation) for each in earlier.repositories))
    stack = _resolve(situation)
    if earlier:  # without the site's catalog at hand, the keys that it named still hold
        known = {each.key_name: each.fingerprint for each in earlier.repositories}
        kept = (replace(each, fingerprint=known.get(each.key_name, each.fingerprint)) for each in stack.repositories)
        stack = replace(stack, repositories=tuple(_with_site_key(each, situation) for each in kept))
    return replace(stack, basis=_basis(situation, stack))


def _with_site_key(repository: Repository, situation: Situation) -> Repository:
    """A site's catalog is the one way to change a key, so its keys count at once."""
    if not situation.catalog.is_from_site(KeyRow, repository.key_name):
        return repository
    row = situation.catalog.get(KeyRow, repository.key_name)
    return replace(repository, fingerprint=row.fingerprint.replace(" ", "").upper())


def _resolve(situation: Situation) -> Stack:
    spec = situation.spec
    bases = (nvidia if situation.cards[0].vendor == "nvidia" else amd).bases(situation)
    needs_release = spec.toolkit != "none" and (not spec.frameworks or spec.dev or spec.libraries)
    if needs_release and situation.snapshot.platform != "jetson":
        # A working driver is worth more than a toolkit that nobody named.
        optional = spec.toolkit == "auto" and not (spec.dev or spec.libraries)
        bases = [base for base in bases if base.release or (optional and base.kept)]
        if not bases:
            raise Refusal(f"No toolkit on offer for {situation.snapshot.system.name} fits {situation.card_names}.")
    rows: tuple[WheelRow, ...] = ()
    base, python = bases[0], ""
    if spec.frameworks:
        base, rows, python = wheels.choose(bases, situation)
    return assemble.stack(base, rows, python, situation)


def _basis(situation: Situation, stack: Stack) -> dict[str, str]:
    """What the choice depends on. The catalog is not among it: only --upgrade looks at a newer one."""
    snapshot, is_nvidia = situation.snapshot, stack.vendor == "nvidia"
    driver, toolkit = found.driver(stack.vendor, snapshot), found.toolkit(stack.vendor, snapshot)
    adopted = [(stack.driver, driver), (stack.toolkit, toolkit)]
    facts = {name: getattr(situation.spec, name) for name in DECIDING} | {
        "architectures": tuple(arch.id for arch in situation.architectures),
        "system": (situation.system.id, snapshot.machine),
        "driverless": bool(situation.driverless),
        "graphics": is_nvidia and nvidia.wants_graphics(situation),
        "switch": is_nvidia and nvidia.has_switch(situation),
        "adopted": tuple(there.version for ours, there in adopted if ours and ours.adopted and there),
    }
    return {name: basis_text(value) for name, value in facts.items()}


def basis_text(value: object) -> str:
    return " ".join(value) if isinstance(value, tuple) else str(value)


def _nearest(situation: Situation) -> str:
    for advice, other in nearest.alternatives(situation):
        try:
            stack = _resolve(other)
        except Refusal:
            continue
        return f"Nearest that works: {advice}" + (f" ({summary(stack)})." if summary(stack) else ".")
    return "docs/support.md lists what each card and system can have."
