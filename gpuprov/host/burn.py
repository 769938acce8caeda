"""What a burn showed of each card."""

from __future__ import annotations

from dataclasses import dataclass

from ..probe.shapes import BurnFound, HealthFound, Transcript
from . import health, proof
from .health import Numbers


@dataclass(frozen=True)
class Burnt:
    seconds: float
    tally: Numbers  # products, wrong, memory_bytes and tflops
    failure: proof.Failure | None
    samples: tuple[Numbers, ...]


def parse(found: BurnFound | None) -> dict[str, Burnt]:
    if found is None:
        return {}
    samples = [
        health.parse(HealthFound(time=0, files=each["files"], sockets={}, acs=[], iommu=[]), each["nvidia"])
        for each in found["samples"]
    ]
    return {
        address: Burnt(
            found["seconds"],
            _tally(transcript),
            proof.parse(transcript, {}).failure,
            tuple(sample.card(address).numbers for sample in samples),
        )
        for address, transcript in found["cards"].items()
    }


def _tally(transcript: Transcript) -> Numbers:
    blank: Numbers = {"products": 0, "wrong": 0, "memory_bytes": 0, "tflops": 0}
    return next((event["burnt"] for event in transcript["events"] if "burnt" in event), blank)
