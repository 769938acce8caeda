"""How a host differs from its receipt."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...errors import Refusal
from ...state.diff import diff
from ...state.host import Host
from ...state.items import Item
from ...state.items.action import Action
from ...state.items.card_setting import CardSetting
from ...state.items.package import Package
from ...state.items.venv import InVenv
from ...state.receipt import NotUnderstood
from ...state.roles import gpu_settings
from ..findings import Finding, Severity

ORDER = 20
_WITH_A_RESET = "Run `gpuprov repair --allow gpu-reset`, once the card is idle."
_DRIFTING_ACTIONS = ("finish", "open", "clear")


def pending(host: Host) -> list[Item]:
    """What the receipt asks for and the host lacks. Work that a driver needs has findings of its own."""
    receipt = host.receipt
    if receipt is None:
        return []
    host = replace(host, goal=replace(host.goal, stacks=receipt.stacks))

    def counts(item: Item) -> bool:
        if isinstance(item, CardSetting):
            return not item.holds(host.snapshot)
        if isinstance(item, Action):
            return item.verb in _DRIFTING_ACTIONS or (item.verb, item.role) == ("start", "monitor")
        is_extra = isinstance(item, Package) and (item.lasting or item.optional) and item.present
        return not is_extra or receipt.entry(item) is not None

    changes = diff(host, set(receipt.roles) - {gpu_settings.ROLE}).changes
    if gpu_settings.ROLE in receipt.roles:  # a card that has come or gone has a finding of its own
        changes += diff(replace(host, goal=replace(host.goal, cards=receipt.cards)), [gpu_settings.ROLE]).changes
    return [item for item in changes if counts(item) and item.is_known(host.snapshot)]


def _is_anothers(item: Item, host: Host) -> bool:
    return isinstance(item, InVenv) and not host.is_in_hand(item.path)


def examine(host: Host) -> Iterator[Finding]:
    receipt, snapshot = host.receipt, host.snapshot
    if host.receipt_error:
        error = host.receipt_error
        severity: Severity = "warning" if isinstance(error, NotUnderstood) else "error"
        yield Finding("receipt", severity, error.message, fix=error.nearest, leaves_unknown=True)
    if receipt is None:
        return
    try:
        items = pending(host)
    except Refusal as refusal:  # such as an upgrade to a system that the catalog lacks
        yield Finding("drift", "error", refusal.message, fix=refusal.nearest)
        return
    for role in dict.fromkeys(item.role for item in items):
        due = tuple(item.drift(snapshot) for item in items if item.role == role)
        more = f", and {len(due) - 1} more" if len(due) > 1 else ""
        settings = [item for item in items if isinstance(item, CardSetting) and item.role == role]
        yield Finding(
            "drift",
            "error",
            f"{role} has drifted: {due[0]}{more}.",
            due,
            _WITH_A_RESET if any(each.resets(snapshot) for each in settings) else "",
            role=role,
            gpus=tuple(dict.fromkeys(each.address for each in settings)),
            stops_jobs=any(each.rearranges(snapshot) or each.live(snapshot) == "prohibited" for each in settings),
        )
    judged = [entry.item for entry in receipt.entries if not _is_anothers(entry.item, host)]
    if hidden := [item for item in judged if not item.is_known(snapshot)]:
        roles = ", ".join(dict.fromkeys(item.role for item in hidden))
        evidence = tuple(item.subject for item in hidden[:5])
        summary = f"Drift is unknown where not everything could be read: {roles}."
        yield Finding("partial-view", "info", summary, evidence, leaves_unknown=True)
    on_bus = {(device.pci_id, device.address) for device in snapshot.devices}
    known = {(card.pci_id, card.address) for card in receipt.cards}
    for card in receipt.cards:
        if card.fitted and card.address and (card.pci_id, card.address) not in on_bus:
            fix = "Check its seating and power. If it was taken out or moved on purpose, run `gpuprov apply`."
            yield Finding(
                "drift",
                "error",
                f"The {card.name} at {card.address} has vanished.",
                (f"{card.pci_id} is not on the bus",),
                fix,
                gpus=(card.address,),
                action="replace",
                stops_jobs=True,
            )
    planned = {card.arch for card in receipt.cards if not card.fitted}
    for card in host.cards:
        if card.fitted and (card.pci_id, card.address) not in known and card.arch not in planned:
            fix = "Run `gpuprov apply`, which fits the stack to it."
            yield Finding(
                "drift", "warning", f"The {card.name} at {card.address} was added.", ("it is not in the receipt",), fix
            )
    accounts = [(name, snapshot.users) for name in receipt.request.users] + [
        (n, snapshot.groups) for n in receipt.request.groups
    ]
    if unknown := [name for name, table in accounts if table.get(name) is None]:
        fix = "If the account is gone for good, run `gpuprov remove --user NAME`."
        yield Finding(
            "partial-view",
            "info",
            f"No name service knows {', '.join(unknown)} now, so their access is unknown.",
            fix=fix,
        )
