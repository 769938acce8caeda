"""What is wrong, in the same terms for hosts and for logs."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict, get_args

from ..textfiles import package_data

if TYPE_CHECKING:
    from ..state.items import Item

SET_THE_CLOCK = "Compare `date` on the host with the true time, and set it: sudo timedatectl set-ntp true"
MEND_DPKG = "Mend its database until `dpkg-query -W` works; /var/lib/dpkg/status-old and /var/backups hold copies."
Status = Literal["fault", "refused", "unreachable", "reboot", "unproven", "ok", "no-gpu"]
Severity = Literal["error", "warning", "info"]
Action = Literal["none", "repair", "reset", "reboot", "replace"]
# From a log: the first three. Once it has been set against a host: the last two.
Confidence = Literal["", "certain", "likely", "possible", "confirmed", "ruled out"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
# These say something of one user or one shell, and nothing of the host.
PERSONAL = ("device-permission", "device-selection")
# These are about upkeep: jobs run as before.
_SPARE_JOBS = ("drift", "next-boot", "receipt", "package-conflict", "repo-key", "repo-unavailable", "partial-view")


class _FindingDocument(TypedDict):
    cause: str
    severity: Severity
    summary: str
    evidence: list[str]
    fix: str
    repairable: bool
    action: Action
    gpu: str | None
    stops_jobs: bool


class FindingDocument(_FindingDocument, total=False):
    confidence: Confidence
    confirm: str


@dataclass(frozen=True)
class Finding:
    cause: str
    severity: Severity
    summary: str
    evidence: tuple[str, ...] = ()
    fix: str = ""  # by default, the cause's
    role: str = ""  # the one that can repair it
    items: tuple[Item, ...] = ()  # what that role must do beyond its usual Items
    reboot: bool = False  # only a reboot is missing
    leaves_unknown: bool = False  # something that should be there could not be judged, so the host is not `ok`
    confidence: Confidence = ""
    gpus: tuple[str, ...] = ()  # their addresses, where it is known which are at fault
    confirm: str = ""  # by default, the cause's
    action: Action = "none"  # beyond what `role` and `reboot` imply
    stops_jobs: bool = False  # though most errors of its cause do not

    def document(self) -> FindingDocument:
        cause = causes()[self.cause]
        implied: Action = "repair" if self.role else "reboot" if self.reboot else "none"
        document: FindingDocument = {
            "cause": self.cause,
            "severity": self.severity,
            "summary": self.summary,
            "evidence": list(self.evidence),
            "fix": self.fix or cause["fix"],
            "repairable": bool(self.role),
            "action": self.action if self.action != "none" else implied,
            "gpu": self.gpus[0] if len(self.gpus) == 1 and self.gpus[0] else None,
            "stops_jobs": self.severity == "error" and (self.stops_jobs or self.cause not in _SPARE_JOBS),
        }
        if self.confidence:
            document |= {"confidence": self.confidence, "confirm": self.confirm or cause["confirm"]}
        return document


def further_evidence(document: FindingDocument) -> list[str]:
    """Nothing where the summary has said it all."""
    evidence = list(document["evidence"])
    return [] if all(line in document["summary"] for line in evidence) else evidence


@functools.cache
def causes() -> dict[str, dict[str, str]]:
    return {row["id"]: row for row in package_data(__name__, "data/causes.yml")["causes"]}


def size(amount: float) -> str:
    if 0 < amount < 1 << 20:
        return f"{max(1, amount / (1 << 10)):.0f} KiB"
    return f"{amount / (1 << 30):.1f} GiB" if amount >= 1 << 30 else f"{amount / (1 << 20):.0f} MiB"
