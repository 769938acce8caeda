"""The report of a burn: wrong answers, heat, new errors, and cards that fall behind their siblings."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..diagnose.checks import health
from ..diagnose.findings import SEVERITIES, Finding
from ..diagnose.health.cards import COOL_IT, slowdowns
from ..diagnose.health.faults import Growth, title
from ..errors import Refusal
from ..host.burn import Burnt
from ..host.snapshot import Snapshot
from ..planning import hazards
from ..state.host import Host
from . import speed
from .shapes import Gpu, Report

_LEAST_SHARE = 0.8  # of its siblings' speed
_THROTTLED = 0.2  # the share of the samples from which it counts; a change of clock shows as a slowdown too
_SEND_IT_BACK = "Take the card out of service. If a second burn agrees, after a reset, call the vendor."


def check_it_ran(host: Host) -> None:
    """A card that fails the proof is no refusal, but a finding."""
    gpus = [gpu for proof in host.snapshot.proofs.values() for gpu in proof.gpus]
    if busy := [gpu.address for gpu in gpus if gpu.busy]:
        jobs = ", ".join(dict.fromkeys(hazards.jobs(host.snapshot))) or "another process"
        message = f"Nothing was burnt, since {jobs} is using {', '.join(busy)}."
        raise Refusal(message, f"Wait for it, or leave the card out with --ignore-gpu {busy[0]}.", "gpu-busy")
    if lacking := [gpu.address for gpu in gpus if gpu.passed and not gpu.blas and not host.snapshot.burnt]:
        message = f"The burn needs cuBLAS or rocBLAS, and there is none for {lacking[0]}."
        raise Refusal(message, "Install a toolkit: gpuprov apply --toolkit auto")


def burnt(before: Host, after: Snapshot) -> Report:
    """`before` has the proof and the burn. Counters are compared with its, as they would be with the monitor's."""
    counters = replace(after.health, earlier=health.readings(before))
    host = replace(before, snapshot=replace(before.snapshot, health=counters, kernel_log=after.kernel_log))
    results = host.snapshot.burnt
    findings = [each for address, result in results.items() for each in _findings(host, address, result)]
    report = speed.benched(host, findings)
    for gpu in (gpu for gpu in report["gpus"] if gpu["address"] in results):
        _add_figures(host, gpu, results[gpu["address"]])
    return report


def compare(reports: Sequence[Report]) -> None:
    """Each card against the others of its model, on any host, so that even one of two stands out."""
    cards = [(report, gpu) for report in reports for gpu in report["gpus"] if "burn_tflops" in gpu["speeds"]]
    for report, gpu in cards:
        siblings = [other for _, other in cards if other is not gpu and _kind(other) == _kind(gpu)]
        if siblings:
            figure = gpu["speeds"]["burn_tflops"]
            figure["median"] = statistics.median(other["speeds"]["burn_tflops"]["value"] for other in siblings)
            if figure["value"] < _LEAST_SHARE * figure["median"]:
                report["findings"].append(_slow(gpu, figure["value"] / figure["median"], siblings).document())
    for report in reports:
        report["findings"].sort(key=lambda finding: SEVERITIES.index(finding["severity"]))
        if any(finding["severity"] == "error" for finding in report["findings"]) and not report["refusal"]:
            report["status"] = "fault"


def _kind(gpu: Gpu) -> tuple[object, ...]:
    return gpu["pci_id"], gpu["settings"].get("mig"), gpu["settings"].get("partition")


def _slow(gpu: Gpu, share: float, siblings: Sequence[Gpu]) -> Finding:
    summary = (
        f"The {gpu['name']} at {gpu['address']} is the weak one: under load it has {share:.0%} of its siblings' speed."
    )
    finding = Finding("hardware-fault", "error", summary, gpus=(gpu["address"],))
    limit = gpu["health"].get("power_limit", 0)
    if limit < statistics.median(other["health"].get("power_limit", 0) for other in siblings):
        return replace(
            finding,
            cause="gpu-throttled",
            severity="warning",
            fix=f"Its power limit, {limit:g} W, is lower than theirs.",
        )
    if gpu["burn"]["throttled"] >= _THROTTLED:
        return replace(finding, cause="gpu-throttled", fix=COOL_IT)
    return replace(finding, action="replace", fix=f"See that its clocks are not locked. {_SEND_IT_BACK}")


def _throttled(result: Burnt) -> float:
    held_back = [bool(slowdowns(each)) or each.get("temperature_margin", 1) <= 0 for each in result.samples]
    return statistics.mean(held_back) if held_back else 0


def _findings(host: Host, address: str, result: Burnt) -> Iterator[Finding]:
    card, whole = title(host, address[:-1] + "0"), (address[:-1] + "0",)  # AMD's partitions differ in the last digit
    if wrong := result.tally["wrong"]:
        summary = f"{card} gave {wrong:.0f} wrong value{'s' * (wrong > 1)} in {result.tally['products']:.0f} products."
        yield Finding("hardware-fault", "error", summary, fix=_SEND_IT_BACK, gpus=whole, action="replace")
    if result.failure:
        evidence = (str(result.failure).replace("the proof", "the burn", 1),)
        if result.failure.step == "start" and not result.failure.hung:
            summary, fix = f"{card} could not be burnt.", "See whether a job has taken it, and try again."
            yield Finding("proof-failed", "error", summary, evidence, fix, gpus=whole)
        else:
            yield Finding(
                "hardware-fault",
                "error",
                f"{card} failed under load.",
                evidence,
                _SEND_IT_BACK,
                gpus=whole,
                action="reset",
            )
    if _throttled(result) >= _THROTTLED:
        summary = f"{card} was held back by heat or its power supply for {_throttled(result):.0%} of the burn."
        yield Finding("gpu-throttled", "warning", summary, gpus=whole)
    if told := Growth.of(host, address, host.snapshot.health.card(address).numbers).told("ecc_corrected"):
        fix = "Burn it again; if the count grows each time, tell the vendor."
        yield Finding("hardware-fault", "warning", f"{card} had to correct memory errors.", told, fix, gpus=whole)


def _add_figures(host: Host, gpu: Gpu, result: Burnt) -> None:
    pairs = [pair for pair in host.proof(gpu["vendor"]).pairs if pair.source == gpu["address"] and pair.gb_s]
    gpu["burn"] = {
        "seconds": result.seconds,
        "memory_bytes": int(result.tally["memory_bytes"]),
        "products": int(result.tally["products"]),
        "wrong": int(result.tally["wrong"]),
        "hottest": max((each["temperature"] for each in result.samples if "temperature" in each), default=None),
        "throttled": _throttled(result),
        "peers": {pair.destination: pair.gb_s for pair in pairs},
    }
    if result.tally["tflops"] and not result.failure:
        gpu["speeds"]["burn_tflops"] = {"value": result.tally["tflops"], "expected": 0, "median": 0}
    if pairs:  # its best, since a card may be bridged to only one other
        gpu["speeds"]["peer_gb_s"] = {"value": max(pair.gb_s for pair in pairs), "expected": 0}
