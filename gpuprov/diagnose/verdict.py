"""Runs every host check, and gives the host its one status."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .. import discovery
from ..state.host import Host
from . import checks, libraries, proofs, recent
from .findings import SEVERITIES, Finding, Status

_CHECKS = sorted(discovery.modules(checks), key=lambda check: getattr(check, "ORDER", math.inf))


def examine(host: Host) -> list[Finding]:
    found: list[Finding] = [finding for check in _CHECKS for finding in check.examine(host)]
    # The rest depends on what those found.
    found += list(libraries.examine(host, found))
    if not any(finding.severity == "error" or finding.reboot for finding in found):
        found += _unproven(host, found)
    # The reboot that is awaited may be the cure, and `--reboot` acts only on a host that has no error.
    awaits_reboot = any(finding.reboot for finding in found)
    found += [
        replace(each, severity="warning") if awaits_reboot and each.severity == "error" else each
        for each in proofs.remembered(host)
    ]
    found += list(recent.examine(host, found))
    found += _unseen(host)
    unique = {(finding.cause, finding.summary): finding for finding in found}
    return sorted(unique.values(), key=lambda finding: SEVERITIES.index(finding.severity))


def status(host: Host, findings: Sequence[Finding]) -> Status:
    if any(finding.severity == "error" for finding in findings):
        return "fault"
    if not host.cards and not host.receipt:
        return "no-gpu"
    if any(finding.reboot for finding in findings):
        return "reboot"
    is_proven = host.cards and all(proofs.is_proven(host, card.vendor) and card.fitted for card in host.cards)
    return "ok" if is_proven and not any(finding.leaves_unknown for finding in findings) else "unproven"


def works(host: Host) -> bool:
    return status(host, examine(host)) in ("ok", "unproven")


def _unseen(host: Host) -> Iterator[Finding]:
    snapshot = host.snapshot
    places = list(snapshot.unreadable)
    if snapshot.kernel_log is None and not snapshot.is_root:
        places.append("the kernel's log")
    if places and host.cards:
        fix = "Open it to its owner." if snapshot.is_root else "Run as root to see it."
        yield Finding("partial-view", "info", f"{snapshot.caller} could not read {', '.join(places[:4])}.", fix=fix)


def _unproven(host: Host, found: Sequence[Finding]) -> Iterator[Finding]:
    absent = [card.name for card in host.cards if not card.fitted]
    if absent:
        start = "No card is fitted yet" if len(absent) == len(host.cards) else "A card is not fitted yet"
        yield Finding(
            "not-computed",
            "info",
            f"{start}, so the {' and '.join(dict.fromkeys(absent))} could not be proven.",
            fix="Run `gpuprov check` once it is fitted.",
        )
    if any(finding.cause in ("gpu-busy", "gpu-memory-held", "not-computed") for finding in found):
        return
    for vendor in sorted({card.vendor for card in host.cards if card.fitted}):
        if not proofs.is_proven(host, vendor):
            why = (
                "Not every GPU computed; if time ran out, raise --timeout"
                if host.proof(vendor).attempted
                else "Nothing was computed, as --no-compute asks"
            )
            yield Finding("not-computed", "info", f"{why}.", fix="Run `gpuprov check` for the proof.")
