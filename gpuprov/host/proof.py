"""The compute proof's transcript, as results."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from ..probe.shapes import Event, GpuHolder, ProcessFound, SurveyedGpu, Transcript


@dataclass(frozen=True)
class Failure:
    step: str
    code: int | None  # None when the process crashed or hung
    detail: str
    hung: bool = False

    def __str__(self) -> str:
        code = f" with code {self.code}" if self.code is not None and self.code > 0 else ""
        return f"the proof failed at step '{self.step}'{code}: {self.detail}"


@dataclass(frozen=True)
class Holder:
    pid: int
    used: int
    compute: bool
    name: str = ""
    user: str = ""


@dataclass(frozen=True)
class Occupancy:
    address: str
    device: str = ""
    name: str = ""
    arch: str = ""
    driver: str = ""
    total: int | None = None
    free: int | None = None
    mig: bool = False
    holders: tuple[Holder, ...] = ()


@dataclass(frozen=True)
class GpuResult:
    address: str
    passed: bool = False
    busy: bool = False
    ignored: bool = False
    blas: bool = False
    dma_buf: bool | None = None
    failure: Failure | None = None
    link: dict[str, str] = field(default_factory=dict)
    speeds: dict[str, float] = field(default_factory=dict)

    @property
    def link_numbers(self) -> dict[str, float]:
        """Lanes and GT/s; a link that sysfs calls Unknown has none."""
        found = {name: re.match(r"\d+(\.\d+)?", text) for name, text in self.link.items()}
        return {name: float(number[0]) for name, number in found.items() if number}


@dataclass(frozen=True)
class PairResult:
    source: str
    destination: str
    direct: bool = False
    failure: Failure | None = None
    gb_s: float = 0  # measured only before a burn


@dataclass(frozen=True)
class Proof:
    attempted: bool = False
    failure: Failure | None = None  # before any one GPU was reached
    survey_error: int = 0
    occupancy: tuple[Occupancy, ...] = ()
    gpus: tuple[GpuResult, ...] = ()
    pairs: tuple[PairResult, ...] = ()
    libraries: tuple[str, ...] = ()
    out_of_time: bool = False


def parse(transcript: Transcript, processes: dict[str, ProcessFound]) -> Proof:
    events = list(transcript["events"])
    if not (events and events[-1].get("finished")):
        events.append(_death(transcript))
    proof, step = Proof(), "start"
    gpus: list[GpuResult] = []
    pairs: list[PairResult] = []
    for event in events:
        step = event.get("step", step)
        failure = None
        if "failed" in event:
            hung = event["failed"] is None and transcript["rc"] is None
            failure = Failure(step, event["failed"], event["detail"], hung)
        if "pair" in event:
            if "step" not in event:
                source, destination = (gpus[index].address for index in event["pair"])
                speed = event.get("speeds", {}).get("peer_gb_s", 0)
                pairs.append(PairResult(source, destination, event.get("direct", False), failure, speed))
        elif "gpu" in event:
            gpus[event["gpu"]] = _updated(gpus[event["gpu"]], event, failure)
        elif "visible" in event:
            gpus = [GpuResult(address) for address in event["visible"]]
        elif "survey" in event:
            proof = replace(proof, occupancy=tuple(_occupancy(gpu, processes) for gpu in event["survey"]))
        else:
            proof = replace(
                proof,
                attempted=proof.attempted or step == "load",
                failure=failure or proof.failure,
                survey_error=event.get("survey_failed", proof.survey_error),
                libraries=tuple(event.get("libraries", ())),
                out_of_time=event.get("out_of_time", False),
            )
    return replace(proof, gpus=tuple(gpus), pairs=tuple(pairs))


def _updated(gpu: GpuResult, event: Event, failure: Failure | None) -> GpuResult:
    return GpuResult(
        gpu.address,
        passed=event.get("passed", gpu.passed) and not failure,
        busy=event.get("busy", gpu.busy),
        ignored=event.get("ignored", gpu.ignored),
        blas=event.get("blas", gpu.blas),
        dma_buf=event.get("dma_buf", gpu.dma_buf),
        failure=failure or gpu.failure,
        link=event.get("link", gpu.link),
        speeds=event.get("speeds", gpu.speeds),
    )


def _death(transcript: Transcript) -> Event:
    """The event that a process which hung or crashed could not send, for the GPU or pair that it was at."""
    death: Event = {"failed": None, "detail": "no answer within the time limit"}
    if (code := transcript["rc"]) is not None:
        how = f"killed by signal {-code}" if code < 0 else f"exit status {code}"
        death["detail"] = f"its process ended early ({how}) {transcript['err'].strip()[-500:]}".strip()
    last = next((event for event in reversed(transcript["events"]) if "step" in event), Event())
    if "gpu" in last:
        death["gpu"] = last["gpu"]
    if "pair" in last:
        death["pair"] = last["pair"]
    return death


def _occupancy(gpu: SurveyedGpu, processes: dict[str, ProcessFound]) -> Occupancy:
    def holder(found: GpuHolder) -> Holder:
        process = processes.get(str(found["pid"]))
        return Holder(**found, name=process["name"], user=process["user"]) if process else Holder(**found)

    return Occupancy(
        gpu["address"],
        device=gpu.get("device", ""),
        name=gpu.get("name", ""),
        arch=gpu.get("arch", ""),
        driver=gpu.get("driver", ""),
        total=gpu.get("total"),
        free=gpu.get("free"),
        mig=gpu.get("mig", False),
        holders=tuple(map(holder, gpu["holders"])),
    )
