"""What the parts of the health check find, and how it becomes a Finding."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...host.health import Numbers, Readings, Standing
from ...state import actions
from ...state.host import Host
from ..findings import Action, Finding, Severity, causes

_FIXES = {
    "reset": "Let its jobs end, then run `gpuprov repair --allow gpu-reset`. Where that fails, reboot.",
    "reboot": "Let the jobs end, then reboot; `gpuprov repair --reboot` does so from another machine.",
    "replace": "Take the host out of service, and call the vendor.",
}
_BOOTS_TO_BLAME_THE_CARD = 2
_SHORTEST_SPAN = 300  # a rate over less time than the monitor's period is noise


@dataclass(frozen=True)
class Fault:
    """With an action it is an error."""

    summary: str
    evidence: tuple[str, ...]
    action: Action = "none"
    gpu: str = ""
    fix: str = ""
    cause: str = "hardware-fault"
    severity: Severity = "warning"
    name: str = ""  # by which it is known again after a reboot
    boots_to_blame: int = _BOOTS_TO_BLAME_THE_CARD
    grew_on: str = ""  # the card or port, where only a counter's growth shows it

    def standing(self, host: Host) -> Standing:
        mark = _mark(host, self.grew_on)
        return Standing(self.summary, self.evidence, self.action, self.grew_on, mark, self.cause, self.fix, self.name)

    @property
    def key(self) -> str:
        return f"{self.gpu} {self.name}" if self.name and self.action in ("reset", "reboot") else ""

    def earlier_boots(self, host: Host) -> int:
        """How many in a row, before this one, the monitor has seen it in."""
        kept = host.snapshot.health.earlier
        before = kept.earlier_faults if kept.boot == host.snapshot.boot_id else kept.faults
        return before.get(self.key, -1) + 1

    def finding(self, host: Host) -> Finding:
        if self.key and (boots := self.earlier_boots(host)) >= self.boots_to_blame:
            summary = f"{self.summary} It has come back after {'a reboot' if boots == 1 else f'{boots} reboots'}."
            return replace(self, summary=summary, action="replace", fix="").finding(host)
        finding = Finding(
            self.cause,
            self.severity if self.action == "none" else "error",
            self.summary,
            self.evidence,
            self.fix or _FIXES.get(self.action, ""),
            gpus=(self.gpu,) if self.gpu else (),
            action=self.action,
        )
        return with_a_reset(finding, host) if self.action == "reset" else finding


def still_standing(host: Host) -> Iterator[Fault]:
    for each in last_reading(host).standing:
        if each.mark == _mark(host, each.subject) and each.cause in causes():
            gpu = "" if "/" in each.subject else each.subject
            action: Action = "reset" if each.action == "reset" else "replace"
            fault = Fault(each.summary, each.evidence, action, gpu, each.fix, each.cause)
            yield replace(fault, name=each.name, grew_on=each.subject)


def _mark(host: Host, subject: str) -> float:
    health = host.snapshot.health
    return health.ports[subject].numbers.get("link_downed", 0) if subject in health.ports else health.reset_at(subject)


def with_a_reset(finding: Finding, host: Host) -> Finding:
    """As its remedy, which `repair` brings about where the host's own kernel drives the card."""
    cards = [card for card in host.cards if card.address in finding.gpus and host.owns_kernel(card.vendor)]
    if not cards:
        return replace(finding, action="reset", fix="Reset the card from the system that drives it, or reboot that.")
    reset = actions.reset_card(cards[0].address)
    return replace(finding, action="reset", fix=_FIXES["reset"], role=reset.role, items=(reset,))


def title(host: Host, address: str) -> str:
    """The card, to start a sentence."""
    return "T" + host.label(address)[1:]


def last_reading(host: Host) -> Readings:
    """The monitor's, unless it is of another boot, whose counters began anew."""
    kept = host.snapshot.health.earlier
    return kept if kept.boot == host.snapshot.boot_id else Readings()


@dataclass(frozen=True)
class Growth:
    """Of one card's or port's counters since that reading."""

    now: Numbers
    before: Numbers
    seconds: float

    @classmethod
    def of(cls, host: Host, subject: str, now: Numbers) -> Growth:
        kept = last_reading(host)
        return cls(now, kept.numbers.get(subject, {}), max(host.snapshot.health.time - kept.time, 0))

    def __getitem__(self, name: str) -> float:
        is_known = name in self.now and name in self.before
        return max(self.now[name] - self.before[name], 0) if is_known else 0

    def exceeds(self, name: str, count: float, seconds: float) -> bool:
        """Whether it has grown faster than by that many in so many seconds."""
        return self[name] > count * max(self.seconds, min(seconds, _SHORTEST_SPAN)) / seconds

    def told(self, *names: str) -> tuple[str, ...]:
        return tuple(f"{name} grew by {self[name]:.0f} in {self.seconds:.0f} s" for name in names if self[name])
