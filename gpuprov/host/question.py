"""What the probe is asked to look at, beyond what it always collects."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, cast

from ..probe import standing

if TYPE_CHECKING:
    from ..probe.shapes import FaultRequest, ProbeRequest


def is_standing_path(path: str) -> bool:
    """Whether every probe looks at this file, so that no question or receipt has to name it."""
    return standing.covers(path)


def is_standing_unit(name: str) -> bool:
    return name in standing.UNITS


@dataclass(frozen=True)
class Question:
    users: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()  # more accounts to look up
    venvs: tuple[str, ...] = ()
    only_venvs: tuple[str, ...] = ()  # with `deep`, those of the receipt's that compute; by default all
    paths: tuple[str, ...] = ()  # files to read, with their mode and owner
    units: tuple[str, ...] = ()  # systemd's, by their whole names
    ignore: tuple[str, ...] = ()  # PCI addresses that the proof leaves alone
    integrated: tuple[str, ...] = ()  # PCI ids of APUs, which it leaves alone beside any other GPU
    first_user: str = ""  # overrides the receipt's
    as_caller: bool = False  # with no user named, prove as the one who called sudo
    secrets: dict[str, str] = field(default_factory=dict)  # file: the digest that it should have
    tools: tuple[str, ...] = ()
    access: bool = False  # whether each user may open the devices
    history: bool = False
    recent: bool = False  # what apt, dpkg and the boots have done since the last good proof
    compute: bool = False
    bench: bool = False
    burn: float = 0  # seconds
    deep: bool = False  # frameworks compute too
    engines: bool = False
    container: str = ""
    trial_run: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    seconds: float = 45  # for the proof
    env: dict[str, str] | None = None  # the caller's variables; by default those the probe was started with
    fault: FaultRequest | None = None  # for selftest to make in the proof's process; see probe.faults

    def request(self) -> ProbeRequest:
        given = {name: value for name, value in asdict(self).items() if value is not None}
        return cast("ProbeRequest", {name: list(v) if isinstance(v, tuple) else v for name, v in given.items()})
