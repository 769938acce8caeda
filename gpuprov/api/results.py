"""What the public functions return: the JSON's entries, with their fields as attributes."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, cast

from ..report import shapes

if TYPE_CHECKING:
    from ..diagnose.findings import Action, Confidence, Severity, Status


class _Record:
    """A field that the JSON leaves out has its class's value."""

    _nested: ClassVar[dict[str, type[_Record]]] = {}

    def __init__(self, document: Mapping[str, object]) -> None:
        self._json = json.dumps(document)
        for name, value in self.to_dict().items():
            kind = self._nested.get(name)
            if kind and value is not None:
                value = list(map(kind, value)) if isinstance(value, list) else kind(value)
            setattr(self, name, value)

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints it."""
        return dict(json.loads(self._json))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._json == other._json

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.to_dict())
        return f"{type(self).__name__}({fields})"


class Gpu(_Record):
    vendor: str
    pci_id: str
    name: str
    arch: str
    address: str
    fitted: bool
    proven: bool = False
    blas: bool = False
    device: str = ""
    socket: int | None = None
    health: dict[str, float]
    settings: dict[str, str]

    def __init__(self, document: Mapping[str, object]) -> None:
        self.health, self.settings = {}, {}
        super().__init__(document)


class Driver(_Record):
    version: str
    module: str
    loaded: str = ""


class Toolkit(_Record):
    version: str


class Repository(_Record):
    name: str
    url: str


class Framework(_Record):
    name: str
    package: str
    version: str
    index: str
    extras: str
    companions: list[str]


class Stack(_Record):
    vendor: str
    source: str
    driver: Driver | None
    toolkit: Toolkit | None
    extra_toolkits: list[Toolkit]
    repositories: list[Repository]
    packages: list[str]
    env: dict[str, str]
    frameworks: list[Framework]
    python: str
    reasons: list[str]

    _nested: ClassVar = {
        "driver": Driver,
        "toolkit": Toolkit,
        "extra_toolkits": Toolkit,
        "repositories": Repository,
        "frameworks": Framework,
    }


class Environment(_Record):
    path: str
    owner: str
    python: str
    frameworks: list[Framework]
    packages: list[str]

    _nested: ClassVar = {"frameworks": Framework}


class Change(_Record):
    role: str
    what: str


class Finding(_Record):
    cause: str
    severity: Severity
    summary: str
    evidence: list[str]
    fix: str
    repairable: bool
    action: Action
    gpu: str | None
    stops_jobs: bool
    confidence: Confidence = ""
    confirm: str = ""


class Reason(_Record):
    """Why a host was refused, or could not be reached."""

    message: str
    nearest: str


class SharedVenv(_Record):
    path: str
    share: str


class Report(_Record):
    """One host's outcome."""

    host: str
    status: Status
    gpus: list[Gpu]
    stack: Stack | None
    stacks: list[Stack]  # one for each vendor
    environments: list[Environment]
    changes: list[Change]
    findings: list[Finding]
    refusal: Reason | None
    notes: list[str]
    origins: dict[str, str]
    download_bytes: int = 0
    installed_bytes: int = 0
    wheel_bytes: int = 0
    shared_venv: SharedVenv | None = None

    _nested: ClassVar = {
        "gpus": Gpu,
        "stack": Stack,
        "stacks": Stack,
        "environments": Environment,
        "changes": Change,
        "findings": Finding,
        "refusal": Reason,
        "shared_venv": SharedVenv,
    }

    def __init__(self, entry: shapes.Report) -> None:
        self.origins, self.stacks = {}, list(map(Stack, shapes.all_stacks(entry)))
        self._rows = entry.get("rows", entry["changes"])
        super().__init__(shapes.document(entry))


def entries(reports: Iterable[Report]) -> list[shapes.Report]:
    """For the screen, which has a field of its own."""
    return [cast(shapes.Report, report.to_dict() | {"rows": report._rows}) for report in reports]
