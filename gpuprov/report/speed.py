"""Measured speeds against the catalog's figure, the link's rate and the fleet's median."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence

from ..choose.card_names import card_row
from ..diagnose.findings import Finding
from ..state.host import Host
from .reports import checked
from .shapes import Gpu, Report, Speed

MEASURES = {"fp32_tflops": "fp32 product, TFLOP/s", "memory_gb_s": "memory, GB/s", "link_gb_s": "host link, GB/s"}
UNDER_LOAD = {"burn_tflops": "burn, TFLOP/s", "peer_gb_s": "to a peer, GB/s"}
# A healthy card reaches about 80 to 90% of its nominal rates, and its peers' within a few per cent.
_LEAST_SHARE = {"expected": 0.55, "median": 0.8}


def benched(host: Host, more: Sequence[Finding] = ()) -> Report:
    """The check's report, with each card's speeds."""
    outcome = checked(host, more)
    for gpu in outcome["gpus"]:
        gpu |= {"speeds": measured(host, gpu["address"]), "partitioned": is_partitioned(host, gpu["address"])}
    return outcome


def measured(host: Host, address: str) -> dict[str, Speed]:
    results = [gpu for proof in host.snapshot.proofs.values() for gpu in proof.gpus]
    result = next((gpu for gpu in results if gpu.address == address), None)
    if result is None:
        return {}
    row = next((card_row(card.pci_id, host.catalog) for card in host.cards if card.address == address), None)
    expected = {
        "memory_gb_s": row.memory_gb_s if row and not is_partitioned(host, address) else 0,
        "link_gb_s": _link_limit(result.link_numbers, "speed") * _link_limit(result.link_numbers, "width") / 8,
    }
    return {name: {"value": value, "expected": expected.get(name, 0)} for name, value in result.speeds.items()}


def is_partitioned(host: Host, address: str) -> bool:
    """Only a slice of such a card is measured, so no whole card's figure applies."""
    proofs = host.snapshot.proofs.values()
    slices = [gpu for proof in proofs for gpu in proof.gpus if gpu.address[:-1] == address[:-1]]
    return len(slices) > 1 or any(gpu.mig and gpu.address == address for proof in proofs for gpu in proof.occupancy)


def _link_limit(link: dict[str, float], what: str) -> float:
    """The card's or the slot's, whichever is lower."""
    return min((link[name] for name in (f"max_link_{what}", f"slot_max_link_{what}") if name in link), default=0)


def compare(reports: Sequence[Report]) -> None:
    """Adds each model's median to the reports, and a warning for each slow card."""
    cards = [(report, gpu) for report in reports for gpu in report["gpus"] if "speeds" in gpu]
    for report, gpu in cards:
        for name, figure in gpu["speeds"].items():
            peers = [
                other["speeds"][name]["value"]
                for _, other in cards
                if other["pci_id"] == gpu["pci_id"] and name in other["speeds"] and not other["partitioned"]
            ]
            figure["median"] = statistics.median(peers) if len(peers) > 2 and not gpu["partitioned"] else 0
        report["findings"] += [finding.document() for finding in slowness(gpu)]


def slowness(gpu: Gpu) -> Iterator[Finding]:
    for name, figure in gpu["speeds"].items():
        marks = {"expected": figure["expected"], "median": figure["median"]}
        missed = [mark for mark, share in _LEAST_SHARE.items() if figure["value"] < share * marks[mark]]
        if not missed or name == "burn_tflops":  # the burn judges its own
            continue
        summary = (
            f"The {gpu['name']} at {gpu['address']} is slow: "
            f"{figure['value']:.1f} ({(MEASURES | UNDER_LOAD)[name]}), "
            f"where the {missed[0]} figure is {marks[missed[0]]:.1f}."
        )
        if name in ("link_gb_s", "peer_gb_s"):
            yield Finding("link-degraded", "warning", summary, gpus=(gpu["address"],))
        else:
            fix = "Check its temperature, power limit and clocks."
            yield Finding("hardware-fault", "warning", summary, fix=fix, gpus=(gpu["address"],))
