"""One host's entry in the JSON document, as types. docs/reference.md says what each field means."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict

if TYPE_CHECKING:
    from ..diagnose.findings import FindingDocument, Status
    from ..probe.shapes import Evidence
    from ..request.request import Origin

SelftestResult = Literal["ok", "warning", "fault", "wrong", "spared", "skipped", "no-effect", "no-answer"]


class Change(TypedDict):
    role: str
    what: str


class RefusalDocument(TypedDict):
    message: str
    nearest: str


class Speed(TypedDict, total=False):
    value: float
    expected: float
    median: float


class Burn(TypedDict):
    seconds: float
    memory_bytes: int
    products: int
    wrong: int  # values
    hottest: float | None
    throttled: float  # the share of the samples
    peers: dict[str, float]  # GB/s, to each other card


class _Gpu(TypedDict):
    vendor: str
    pci_id: str
    name: str
    arch: str
    address: str
    fitted: bool


class Gpu(_Gpu, total=False):
    proven: bool
    blas: bool
    speeds: dict[str, Speed]
    partitioned: bool
    device: str
    socket: int | None
    health: dict[str, float]
    settings: dict[str, str]
    burn: Burn


class _DriverDocument(TypedDict):
    version: str
    module: str


class DriverDocument(_DriverDocument, total=False):
    loaded: str


class ToolkitDocument(TypedDict):
    version: str


class RepositoryDocument(TypedDict):
    name: str
    url: str


class FrameworkDocument(TypedDict):
    name: str
    package: str
    version: str
    index: str
    extras: str
    companions: list[str]


class StackDocument(TypedDict):
    vendor: str
    source: str
    driver: DriverDocument | None
    toolkit: ToolkitDocument | None
    extra_toolkits: list[ToolkitDocument]
    repositories: list[RepositoryDocument]
    packages: list[str]
    env: dict[str, str]
    frameworks: list[FrameworkDocument]
    python: str
    reasons: list[str]


class EnvironmentDocument(TypedDict):
    path: str
    owner: str
    python: str
    frameworks: list[FrameworkDocument]
    packages: list[str]  # each as pip takes it


class SharedVenv(TypedDict):
    path: str
    share: str


class SelftestRow(TypedDict):
    name: str
    tried: str
    expected: str
    said: str
    result: SelftestResult


class Run(TypedDict):
    time: str
    command: str
    operator: str
    version: str
    changes: list[Change]
    status: str
    attempted: list[Change]
    failure: str


class _Report(TypedDict):
    status: Status
    gpus: list[Gpu]
    stack: StackDocument | None
    environments: list[EnvironmentDocument]
    changes: list[Change]
    findings: list[FindingDocument]
    refusal: RefusalDocument | None
    notes: list[str]


class Report(_Report, total=False):
    host: str
    stacks: list[StackDocument]  # where there are two
    origins: dict[str, Origin]
    download_bytes: int
    installed_bytes: int
    wheel_bytes: int
    shared_venv: SharedVenv
    evidence: Evidence
    selftest: list[SelftestRow]
    file: str | None
    history: list[Run]
    read_at: float  # for the page and the sheet, whose snapshots may be old
    address: str  # of a saved host, by which others reach it
    rows: list[Change]  # a plan's changes as the screen shows them


def document(report: Report) -> Report:
    """Without what is only for the screen."""
    public = report.copy()
    public.pop("rows", None)
    public.pop("read_at", None)
    public.pop("address", None)
    return public


def all_stacks(report: Report) -> list[StackDocument]:
    return report.get("stacks") or ([report["stack"]] if report["stack"] else [])


def asks_for_reboot(report: Report) -> bool:
    """Whether something waits for one, and one may cure every error."""
    errors = {finding["action"] for finding in report["findings"] if finding["severity"] == "error"}
    is_awaited = any(finding["action"] == "reboot" for finding in report["findings"])
    return report["status"] in ("reboot", "fault") and is_awaited and errors <= {"reset", "reboot"}


def status_for_jobs(report: Report) -> Status:
    """As if the errors that leave jobs running were not there."""
    if report["status"] != "fault" or any(finding["stops_jobs"] for finding in report["findings"]):
        return report["status"]
    return "reboot" if any(finding["action"] == "reboot" for finding in report["findings"]) else "unproven"


def findings_of(report: Report, gpu: Gpu | None) -> list[FindingDocument]:
    """The errors and warnings that concern a card: its own, and its host's."""
    addresses = {each["address"] for each in report["gpus"]} - {gpu["address"] if gpu else ""}
    return [each for each in report["findings"] if each["severity"] != "info" and each["gpu"] not in addresses]


def gravest_action(findings: list[FindingDocument]) -> str:
    asked = {finding["action"] for finding in findings}
    return next((action for action in ("replace", "reboot", "reset", "repair") if action in asked), "none")
