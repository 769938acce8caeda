"""Wanted Items against a Snapshot. This one comparison serves plan, apply, drift, repair and remove."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from ..host.snapshot import Snapshot
from . import actions, reliance
from .host import Host
from .items import Item
from .items.card_setting import CardSetting
from .items.package import Package
from .items.packages import Packages
from .items.program import Program
from .items.venv import InVenv, Venv
from .receipt import Entry
from .wanted import wanted


@dataclass(frozen=True)
class Difference:
    changes: tuple[Item, ...] = ()
    retired: tuple[Entry, ...] = ()  # these leave the receipt
    notes: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()  # packages that stay, and are no longer gpuprov's

    def without_spared(self, host: Host) -> Host:
        packages = tuple(name for name in host.goal.packages if name not in self.spared)
        return replace(host, goal=replace(host.goal, packages=packages))


def diff(host: Host, roles: Collection[str]) -> Difference:
    items = wanted(host)
    keys = {item.key for item in items}
    unwanted = [e for e in host.goal.entries if e.item.role in roles and e.item.key not in keys and not e.item.lasting]
    undoing = undo([entry for entry in unwanted if _may_go(entry.item, host)], items, host.snapshot)
    due = [item for item in items if item.role in roles and _is_due(item, host)]
    unfinished = [actions.finish_step(role) for role in host.goal.unfinished if role in roles]
    changes = {item.key: item for item in (*undoing.changes, *due, *unfinished)}
    return replace(undoing, changes=tuple(changes.values()))


def undo(entries: Collection[Entry], standing: Collection[Item], snapshot: Snapshot) -> Difference:
    """Back to the earlier state, except where someone has since made the thing their own."""
    reasons = reliance.staying(entries, standing, snapshot)
    staying = [entry.item for entry in entries if entry.item.key in reasons]
    changes = [e.earlier for e in entries if e.item.key not in reasons and not e.earlier.holds(snapshot)]
    # Someone else's driver packages come back as a whole, once the sources are as they were.
    changes = [item for item in changes if not (isinstance(item, Package) and item.present)]
    notes = [f"{item.place} is left: {reasons[item.key]}" for item in staying]
    spared = tuple(item.name for item in staying if isinstance(item, Package))
    return Difference(tuple(changes), tuple(entries), tuple(dict.fromkeys(notes)), spared)


def _may_go(item: Item, host: Host) -> bool:
    """A request about one venv takes nothing from another, and a card that is left alone keeps its settings."""
    if isinstance(item, CardSetting):
        return item.address not in host.request.ignore_gpus
    if not isinstance(item, InVenv):
        return True
    return host.is_in_hand(item.path) and (item.path == host.request.venv or host.project(item.path) is not None)


def _is_due(item: Item, host: Host) -> bool:
    entry = host.goal.entry(item)
    is_as_recorded = entry is not None and entry.item == item
    if isinstance(item, InVenv) and not host.is_in_hand(item.path):
        is_new = host.receipt is None or all(each.path != item.path for each in host.receipt.projects)
        has_moved = isinstance(item, Venv) and entry is not None and not is_as_recorded  # with the toolkit beneath it
        if not (is_new or has_moved):
            return False
    if isinstance(item, Packages | CardSetting) and not is_as_recorded:
        return True
    if isinstance(item, Package) and item.edition and (not is_as_recorded or item.role in host.goal.unfinished):
        return True  # dpkg does not say which folder a package came from
    if isinstance(item, Program) and host.request.upgrade and entry and not is_as_recorded:
        return True
    return item.is_due(host.snapshot)
