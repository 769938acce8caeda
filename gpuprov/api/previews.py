"""Plans for hosts, real or imagined, with nothing changed."""

from __future__ import annotations

from collections.abc import Callable

from ..catalog import tables
from ..choose import boards
from ..choose.imagined import imagined
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..indexes import client
from ..offline import defaults, entry
from ..planning.question import question
from ..report import reports
from ..report.shapes import Report
from ..request.request import Request
from ..state.items import ROLES
from .call import Call


def plan(call: Call) -> list[Report]:
    if call.os is None:
        return _real(call)

    def planned(request: Request, snapshot: Snapshot) -> Report:
        with client.opened() as indexes:
            return reports.planned(entry.plan("present", request, snapshot, ROLES, indexes=indexes))

    return [imagining(call, defaults.completed(call.flags, {}, provisions=True), planned)]


def imagining(call: Call, request: Request, work: Callable[[Request, Snapshot], Report]) -> Report:
    """Does that work for the host that --os and --gpu describe."""
    system = call.os or ""
    if not system.strip():
        raise Refusal("--os is empty.", "Name a system, such as ubuntu:24.04.")
    if call.hosts or call.inventory or call.snapshot:
        raise Refusal("--os plans for an imagined host, so it takes no target.")
    if not request.gpus:
        raise Refusal("--os needs a card to plan for.", "Name one with --gpu.")
    try:
        catalog = tables.load(request.catalog)
        cards = [card for name in request.gpus for card in boards.cards_called(name, catalog)]
        outcome = work(request, imagined(system, catalog, cards))
    except Refusal as refusal:
        outcome = reports.refused(refusal)
    return reports.named(system, outcome)


def _real(call: Call) -> list[Report]:
    from . import hosts

    def preview(remote: hosts.Remote) -> Report:
        remote.open_bundle("present")
        asking = question(remote.request, engines=True)
        return reports.planned(remote.plan("present", asking, remote.to_change(asking)))

    with hosts.opened(call) as found:
        return reports.without_clashes(hosts.each(found, preview))
