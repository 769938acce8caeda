"""Which cards a host has, which gpuprov manages, and what people call them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ..catalog.rows import ArchitectureRow, CardRow
from ..catalog.tables import Catalog
from ..errors import Refusal, did_you_mean
from ..host.snapshot import Device, Snapshot
from ..vendors import BY_PCI_ID, VENDOR_NAMES
from .spec import Spec
from .stack import Card

_PASSED_THROUGH = ("vfio-pci", "pci-stub", "gim", "pciback")
_BRANDS = re.compile(r"\b(nvidia|amd|ati|geforce|radeon|tesla|instinct)\b")
_VARIANTS = re.compile(r"\b(pcie|sxm\d?|nvl|hbm\w*|\d+ ?gb?|generation|blackwell|lhr)\b")
_SERIES = re.compile(r"^(rtx|gtx|rx)(?=\d)")


def managed(
    spec: Spec, snapshot: Snapshot, catalog: Catalog, known: tuple[Card, ...], lenient: bool = False
) -> tuple[list[Card], list[str]]:
    """The cards to provision for, and a note on each one left alone. `known` are those in the receipt.

    A card that nothing names is refused, since no stack can be chosen for it; `lenient` counts it anyway.
    """
    cards, notes, unknown = [], [], []
    for device in snapshot.devices:
        row = card_row(device.pci_id, catalog)
        if not device.is_gpu or (row and row.role != "gpu"):
            continue
        card = _identify(device, row, catalog, known)
        label = f"{card.name if card else device.pci_id} at {device.address}"
        if device.address in spec.ignore_gpus:
            notes.append(f"{label} is left alone, as asked")
        elif device.driver in _PASSED_THROUGH:
            notes.append(f"{label} is left alone: {device.driver} holds it for a virtual machine")
        elif card:
            cards.append(card)
        elif device.driver == "radeon":
            notes.append(f"{label} is left alone: it is too old for ROCm")
        else:
            unknown.append(device)
    cards += _jetson(snapshot, catalog, cards)
    cards += [card for name in spec.gpus for card in _planned(name, cards, catalog, known)]
    discrete = [card for card in cards if architecture(card.arch, catalog).market != "apu" or not card.fitted]
    if discrete:
        notes += [f"{c.name} at {c.address} is left alone: it is integrated" for c in cards if c not in discrete]
    for device in unknown:
        if lenient and (device.vendor == "nvidia" or not cards):
            name = f"{VENDOR_NAMES[device.vendor]} GPU"
            discrete.append(
                Card(
                    device.vendor, device.pci_id, name, "sm_0" if device.vendor == "nvidia" else "gfx0", device.address
                )
            )
        elif device.vendor == "nvidia" or not cards:
            raise Refusal(
                f"The card {device.pci_id} at {device.address} is not in the catalog, and no loaded driver names it.",
                f"Add it with --catalog (docs/extending.md), or leave it out with --ignore-gpu {device.address}.",
            )
        notes.append(f"{device.pci_id} at {device.address} is left alone: it is not in the catalog")
    return discrete or cards, notes


def architecture(arch: str, catalog: Catalog) -> ArchitectureRow:
    """One that only a driver knows is newer than the catalog, and has no known limits."""
    newer = ArchitectureRow(id=arch, name=arch, modules=("open",), unconfirmed="it is newer than the catalog")
    return catalog.table(ArchitectureRow).get(arch, newer)


def card_row(pci_id: str, catalog: Catalog) -> CardRow | None:
    return next((row for row in reversed(catalog.all(CardRow)) if pci_id in map(str.lower, row.pci_ids)), None)


def has_pci_switch(snapshot: Snapshot, catalog: Catalog) -> bool:
    """An NVSwitch that is this host's own, not a virtual machine's."""
    rows = [card_row(device.pci_id, catalog) for device in snapshot.devices if device.driver not in _PASSED_THROUGH]
    return any(row and row.role == "switch" for row in rows)


def named(text: str, catalog: Catalog) -> Card:
    """A card that is not fitted, from its name or PCI id."""
    is_id = re.fullmatch(r"[0-9a-f]{4}:[0-9a-f]{4}", text)
    row = card_row(text, catalog) if is_id else _by_name(text, catalog)
    pci_id = row.pci_ids[0].lower() if row and not is_id else text
    vendor = BY_PCI_ID.get(pci_id[:4], "")
    card = (
        _identify(Device("", vendor, pci_id), row, catalog, ()) if vendor and (not row or row.role == "gpu") else None
    )
    if card is None:
        raise Refusal(f"{pci_id} is not a GPU in the catalog.", "A new card can be added with --catalog.")
    return replace(card, fitted=False)


def _planned(text: str, cards: list[Card], catalog: Catalog, known: tuple[Card, ...]) -> Iterator[Card]:
    try:
        card = named(text, catalog)
    except Refusal:  # a site's card, on a later run without the site's catalog
        remembered = [card for card in known if text == card.pci_id or _model(text) == _model(card.name)]
        if not remembered:
            raise
        card = replace(remembered[0], address="", fitted=False)
    if not any(card.pci_id == other.pci_id or _model(card.name) == _model(other.name) for other in cards):
        cards = [*cards, card]
        yield card


def _identify(device: Device, row: CardRow | None, catalog: Catalog, known: tuple[Card, ...]) -> Card | None:
    earlier = next((card for card in known if card.pci_id == device.pci_id), None)
    arch = (
        device.reported_arch
        or (row and row.arch.lower())
        or _listed_arch(device, catalog)
        or (earlier and earlier.arch)
    )
    if not arch:
        return None
    generic = f"{VENDOR_NAMES[device.vendor]} {architecture(arch, catalog).name} GPU"
    name = row.id if row else earlier.name if earlier else device.reported_name or generic
    return Card(device.vendor, device.pci_id, name, arch, device.address, drives_monitor=device.drives_monitor)


def _listed_arch(device: Device, catalog: Catalog) -> str:
    number = device.pci_id[5:]
    for row in reversed(catalog.all(ArchitectureRow)):
        ours = row.id.startswith("sm_") == (device.vendor == "nvidia")
        if ours and any(span[:4] <= number <= span[-4:] for span in map(str.lower, row.pci_ids)):
            return row.id
    return ""


def _jetson(snapshot: Snapshot, catalog: Catalog, cards: list[Card]) -> list[Card]:
    if snapshot.platform != "jetson" or cards:
        return []
    chips = snapshot.files.get("/proc/device-tree/compatible", "")
    rows = [row for row in catalog.all(ArchitectureRow) if row.chip and row.chip in chips]
    return [Card("nvidia", "", rows[0].name, rows[0].id) if rows else Card("nvidia", "", "Jetson", "sm_0")]


def _spelling(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", _BRANDS.sub("", re.sub(r"[-_]", " ", name.lower())))


def _model(name: str) -> str:
    """Without form factor or memory size: an H100 PCIe 80GB is an H100."""
    return _SERIES.sub("", _spelling(_VARIANTS.sub("", re.sub(r"[-_]", " ", name.lower()))))


def _by_name(text: str, catalog: Catalog) -> CardRow:
    names = [(name, row) for row in catalog.all(CardRow) if row.role == "gpu" for name in (row.id, *row.aliases)]
    for key in (_spelling, _model):
        found = [row for name, row in names if key(name) == key(text) and _same_series(name, text)]
        if found:
            return found[0]
    spellings = {_spelling(name): name for name, _ in names}
    hint = did_you_mean(_spelling(text), spellings)
    hint = re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), hint)
    raise Refusal(f"No card in the catalog is called {text!r}.", hint or "A PCI id such as 10de:2330 works too.")


def _same_series(name: str, text: str) -> bool:
    """4090 means the RTX 4090, but GTX 580 does not mean the RX 580."""
    typed = _SERIES.match(_spelling(text))
    return not typed or _spelling(name).startswith(typed[0])
