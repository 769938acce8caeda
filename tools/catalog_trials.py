"""Runs apt's real trial of every default stack, for hosts that have nothing installed. It changes nothing here."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from gpuprov.catalog import rows, tables
from gpuprov.choose import boards, choice
from gpuprov.choose.imagined import imagined
from gpuprov.errors import Refusal
from gpuprov.host import sources
from gpuprov.host.snapshot import DEBIAN_ARCHITECTURES, Snapshot
from gpuprov.planning import entry
from gpuprov.probe.shapes import Elsewhere, TrialAnswer, TrialRequest
from gpuprov.probe.trial import conduct
from gpuprov.request.request import Request
from gpuprov.state.items import ROLES


def lines(system: rows.SystemRow, places: Mapping[str, str], folder: str) -> Iterator[str]:
    """One for each stack. CHANGED means that it works, though not as the catalog has it."""
    with tempfile.TemporaryDirectory() as lists:
        Path(lists).chmod(0o755)  # apt downloads as its own user
        for card, host, request in _defaults(system, places, folder):
            listing = _archive(system, host, places)
            host = replace(host, sources=sources.parse(listing, ""))
            elsewhere: Elsewhere = {"architecture": DEBIAN_ARCHITECTURES[host.machine], "lists": lists, "status": ""}
            yield _verdict(f"trial {system.id} {card}", request, host, listing, elsewhere)


def _defaults(
    system: rows.SystemRow, places: Mapping[str, str], folder: str
) -> Iterator[tuple[str, Snapshot, Request]]:
    """A card for each stack that the catalog would choose on this system."""
    catalog, seen = tables.load(folder), []
    mirrors = [f"{row.id}={places[row.id]}" for row in catalog.all(rows.MirrorRow)]
    cards = [row.id for row in catalog.all(rows.ArchitectureRow)]
    cards += [row.id if row.fabric else row.pci_ids[0] for row in catalog.all(rows.BoardRow)]
    for card in cards:
        request = Request.of({"gpus": [card], "mirrors": mirrors, "catalog": folder})
        host = imagined(system.id, catalog, boards.cards_called(card, catalog))
        try:
            stacks = entry.plan("present", request, host, ROLES, None).host.stacks
        except Refusal:
            continue  # the catalog claims nothing here
        chosen = host.machine, [choice.essence(stack) for stack in stacks]
        if chosen not in seen:
            seen.append(chosen)
            yield card, host, request


def _archive(system: rows.SystemRow, host: Snapshot, places: Mapping[str, str]) -> dict[str, str]:
    """Unchecked, since this machine may lack the distribution's keys and nothing is installed."""
    url = places["ubuntu-ports" if (system.family, host.machine) == ("ubuntu", "aarch64") else system.family]
    components = " ".join(("main", *system.components))
    entries = [f"deb [trusted=yes] {url} {system.codename}{end} {components}\n" for end in ("", "-updates")]
    return {"/etc/apt/sources.list": "".join(entries)}


def _verdict(label: str, request: Request, host: Snapshot, listing: dict[str, str], elsewhere: Elsewhere) -> str:
    def run_trial(tried: TrialRequest) -> TrialAnswer:
        return conduct(tried | {"files": tried.get("files", {}) | listing, "elsewhere": elsewhere})

    try:
        plan = entry.plan("present", request, host, ROLES, run_trial)
    except Refusal as refusal:
        return f"REFUSED {label}: {refusal}"
    stack = "; ".join([*map(choice.summary, plan.host.stacks), *plan.host.notes])
    return f"{'CHANGED' if plan.host.notes else 'ok'} {label}: {stack}"
