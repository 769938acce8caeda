"""What the compute proof says of each GPU and each pair: failed, busy, hidden or passed by."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ...choose.stack import Stack
from ...host.proof import Occupancy
from ...host.snapshot import Snapshot
from ...probe.compute import LEAST_FREE
from ...state.host import Host
from .. import selection
from ..findings import Finding, Severity, size
from ..health.faults import with_a_reset
from . import device_nodes
from .proof_failures import explain


def examine(host: Host, stack: Stack) -> Iterator[Finding]:
    snapshot, vendor, proof = host.snapshot, stack.vendor, host.proof(stack.vendor)
    if not host.fitted(vendor):
        return
    yield from _occupants(host, vendor)
    seen, problems = selection.visible(vendor, snapshot.env, len(proof.occupancy) or len(host.fitted(vendor)))
    no_device = proof.failure is not None and proof.failure.code in (100, 101)
    if (
        "SLURM_JOB_ID" in snapshot.env
        and (no_device or not seen)
        and not any(re.search(r"\d", v) for k, v in snapshot.env.items() if "VISIBLE" in k)
    ):
        yield Finding("not-computed", "info", "This Slurm job was given no GPU.")
        return
    if problems and not any(gpu.mig for gpu in proof.occupancy):
        severity: Severity = "warning" if seen else "error"
        yield Finding("device-selection", severity, f"{problems[0]}.", tuple(map(str, filter(None, [proof.failure]))))
        if not seen:
            return
    if not any(gpu.passed for gpu in proof.gpus) and (blocked := device_nodes.blocked(host, stack)):
        yield replace(blocked, evidence=(*blocked.evidence, *map(str, filter(None, [proof.failure]))))
        return
    if proof.failure:
        yield explain(proof.failure, "", host, stack)
    for gpu in proof.gpus:
        if gpu.failure:
            finding = replace(explain(gpu.failure, gpu.address, host, stack), gpus=(gpu.address,))
            yield with_a_reset(finding, host) if finding.cause == "hardware-fault" else finding
    for pair in proof.pairs:
        if pair.failure:
            summary, ends = f"Copies from {pair.source} to {pair.destination} fail.", (pair.source, pair.destination)
            yield Finding("peer-access", "error", summary, (str(pair.failure),), gpus=ends)
    if indirect := [pair for pair in proof.pairs if not (pair.direct or pair.failure)]:
        summary = (
            f"{len(indirect)} of {len(proof.pairs)} pairs of GPUs copy through host memory, having no peer access."
        )
        yield Finding("peer-access", "info", summary, fix="Nothing, unless the jobs need faster copies.")
    yield from _untried(host, vendor)
    yield from _unseen(host, vendor)


def is_confined(snapshot: Snapshot) -> bool:
    """The caller may have been given only some of the cards."""
    return snapshot.platform != "host" or any(
        "VISIBLE_DEVICES" in name or name == "SLURM_JOB_ID" for name in snapshot.env
    )


def _occupants(host: Host, vendor: str) -> Iterator[Finding]:
    managed = {card.address for card in host.cards}
    for gpu in (gpu for gpu in host.proof(vendor).occupancy if gpu.address in managed):
        holders = tuple(_holders(gpu, host.snapshot))
        if gpu.free is not None and gpu.free < LEAST_FREE <= (gpu.total or 0):
            summary = f"Only {size(gpu.free)} is free on {host.label(gpu.address)}: {holders[0]}."
            named = [holder for holder in sorted(gpu.holders, key=lambda holder: -holder.used) if holder.name]
            fix = f"End {named[0].name} (kill {named[0].pid}), or use another GPU." if named else ""
            yield Finding("gpu-memory-held", "warning", summary, holders, fix, gpus=(gpu.address,))
        elif any(holder.compute for holder in gpu.holders):
            summary = f"A job is using {host.label(gpu.address)}, so it was not proven."
            yield Finding("gpu-busy", "info", summary, holders, gpus=(gpu.address,))


def _holders(gpu: Occupancy, snapshot: Snapshot) -> Iterator[str]:
    for holder in sorted(gpu.holders, key=lambda holder: -holder.used):
        who = f"{holder.name} (pid {holder.pid}, user {holder.user})" if holder.name else f"pid {holder.pid}"
        yield f"{who} holds {size(holder.used)}{'' if holder.compute else ' for graphics'}"
    if snapshot.in_container:
        yield "the holder may be outside this container"
    elif not gpu.holders:
        yield "no process that this user can see holds it"


def _untried(host: Host, vendor: str) -> Iterator[Finding]:
    proof = host.proof(vendor)
    left = [gpu for gpu in proof.gpus if not (gpu.passed or gpu.busy or gpu.ignored or gpu.failure)]
    failed = [gpu.address for gpu in proof.gpus if gpu.failure]
    if left and failed:
        summary = f"The failure ended the proof before it had tried {', '.join(gpu.address for gpu in left)}."
        yield Finding("not-computed", "info", summary, fix=f"Run `gpuprov check --ignore-gpu {failed[-1]}`.")
    elif proof.out_of_time and not left and sum(gpu.passed for gpu in proof.gpus) > 1:
        summary = f"Time ran out after {len(proof.pairs)} of the copies between GPUs; the rest went untried."
        yield Finding("peer-access", "warning", summary, fix="Run `gpuprov check` with a longer --timeout.")


def _unseen(host: Host, vendor: str) -> Iterator[Finding]:
    proof = host.proof(vendor)
    if not proof.attempted or proof.failure or is_confined(host.snapshot) or any(gpu.mig for gpu in proof.occupancy):
        return
    seen = {gpu.address[:-1] for gpu in proof.gpus}
    for card in host.fitted(vendor):
        if card.address[:-1] not in seen:
            lines = tuple(line for line in host.snapshot.kernel_log or () if card.address[:-2] in line)[-3:]
            summary = f"The driver does not offer {host.label(card.address)}."
            yield Finding(
                "hardware-fault",
                "error",
                summary,
                lines or ("it is on the PCI bus, and not among the runtime's devices",),
                gpus=(card.address,),
                action="reboot",
            )
