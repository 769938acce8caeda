"""Sets a log's candidates against what the host shows now."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..findings import Finding

# A proof that passes rules these out. The others depend on the job, its environment or the moment.
_OF_THE_HOST = (
    "driver-not-loaded",
    "driver-library-mismatch",
    "nouveau-loaded",
    "secure-boot",
    "kernel-headers-missing",
    "dkms-build-failed",
    "fabric-manager",
    "device-node-missing",
)


def confirm(findings: Sequence[Finding], on_host: Sequence[Finding], computes: bool) -> list[Finding]:
    faults = {finding.cause: finding for finding in reversed(on_host) if finding.severity != "info"}
    confirmed, undecided, ruled_out = [], [], []
    for finding in findings:
        if finding.confidence == "confirmed":  # by its own command
            confirmed.append(finding)
            faults.pop(finding.cause, None)
        elif fault := faults.pop(finding.cause, None):
            evidence = (*finding.evidence, *(f"host: {line}" for line in fault.evidence))
            confirmed.append(replace(fault, severity="error", evidence=evidence, confidence="confirmed"))
        elif computes and finding.cause in _OF_THE_HOST:
            evidence = (*finding.evidence, "host: its GPUs compute")
            fix = "The host is sound now; run the job again, and check its container if it has one."
            ruled_out.append(replace(finding, severity="info", evidence=evidence, fix=fix, confidence="ruled out"))
        elif computes and finding.cause == "gpu-memory-held":
            undecided.append(replace(finding, evidence=(*finding.evidence, "host: nothing holds the memory now")))
        else:
            undecided.append(replace(finding, evidence=(*finding.evidence, "host: nothing for it or against it")))
    # A broken host explains a vague symptom better than the log can.
    blamed = any(finding.severity == "error" for finding in findings)
    others = [
        replace(fault, confidence="confirmed")
        for fault in faults.values()
        if blamed and fault.severity == "error" and fault.cause not in ("drift", "next-boot")
    ]
    certain = [finding for finding in undecided if finding.confidence == "certain"]
    return [*confirmed, *certain, *others, *(finding for finding in undecided if finding not in certain), *ruled_out]
