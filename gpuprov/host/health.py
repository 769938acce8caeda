"""The counters of cards and InfiniBand ports, as numbers by name. One that could not be read has no entry."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .. import records
from ..errors import Refusal
from ..probe import layout
from ..probe.shapes import CardFound, HealthFound, Transcript

Numbers = dict[str, float]
_PCI, _INFINIBAND = "/sys/bus/pci/devices/", "/sys/class/infiniband/"
_POWER = {"": "", "_min": "least_", "_max": "most_", "_default": "default_"}


@dataclass(frozen=True)
class CardState:
    numbers: Numbers = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # its files in sysfs, by their paths below its folder
    mig: bool | None = None  # None where the card has no such mode
    next_mig: bool | None = None  # after a reset
    profiles: dict[str, int] = field(default_factory=dict)
    instances: tuple[str, ...] | None = None
    socket: int | None = None

    @property
    def node(self) -> str:
        if "minor" in self.numbers:
            return f"/dev/nvidia{self.numbers['minor']:.0f}"
        return next((f"/dev/dri/{path.split('/')[1]}" for path in self.texts if path.startswith("drm/")), "")


@dataclass(frozen=True)
class Port:
    model: str
    state: str  # such as ACTIVE
    physical: str  # such as LinkUp
    numbers: Numbers

    @property
    def is_up(self) -> bool:
        return self.state == "ACTIVE"


@dataclass(frozen=True)
class Standing:
    """A fault that a counter's growth showed. It stands until its card is reset, or its port's cable plugged anew."""

    summary: str
    evidence: tuple[str, ...]
    action: str  # reset or replace
    subject: str  # the card or the port
    mark: float  # the card's last reset, or how often the port had gone down
    cause: str
    fix: str = ""
    name: str = ""


@dataclass(frozen=True)
class Readings:
    """What the monitor keeps from one run to the next. docs/reference.md describes the file."""

    boot: str = ""
    time: float = 0
    numbers: dict[str, dict[str, float]] = field(default_factory=dict)  # by card or port
    most_links: dict[str, float] = field(default_factory=dict)  # that each card has had up in this boot
    down_since: dict[str, float] = field(
        default_factory=dict
    )  # for each port that has been up in this boot; 0 while it is
    log: tuple[str, ...] = ()  # the kernel's events, which its buffer may lose
    faults: dict[str, int] = field(default_factory=dict)  # those of this boot, each with how many boots before had it
    earlier_faults: dict[str, int] = field(default_factory=dict)  # the same, of the boot before
    standing: tuple[Standing, ...] = ()

    def text(self) -> str:
        return json.dumps(records.dump(self)) + "\n"


@dataclass(frozen=True)
class Health:
    time: float = 0
    cards: dict[str, CardState] = field(default_factory=dict)
    ports: dict[str, Port] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    acs: tuple[str, ...] = ()
    iommu: tuple[str, ...] = ()
    memlock: str = ""
    answered: tuple[str, ...] = ()  # the cards that NVML opened
    unanswered: tuple[int, ...] = ()  # NVML's codes, for cards that it could not open
    hung_at: str = ""  # the card whose counters got no answer
    earlier: Readings = field(default_factory=Readings)

    @property
    def uptime(self) -> float | None:
        return _number(self.files.get("/proc/uptime", ""))

    def card(self, address: str) -> CardState:
        return self.cards.get(address) or CardState()

    def reset_at(self, address: str) -> float:
        """When gpuprov last reset the card, by the kernel's log."""
        found = _number(self.files.get(layout.RESET_MARK + address, ""))
        return -1 if found is None else found


def parse(found: HealthFound | None, nvidia: Transcript | None) -> Health:
    if found is None:
        return Health()
    events, files = nvidia["events"] if nvidia else [], found["files"]
    answered = {event["card"]["address"]: event["card"] for event in events if "card" in event}
    texts = _by_folder(files, _PCI)
    is_hung = nvidia and nvidia["rc"] is None and events
    return Health(
        time=float(found["time"]),
        cards={
            address: _card(texts.get(address, {}), answered.get(address), found["sockets"].get(address, ""))
            for address in sorted({*texts, *answered, *found["sockets"]})
        },
        ports=dict(_ports(files)),
        files={path: text for path, text in files.items() if not path.startswith((_PCI, _INFINIBAND))},
        acs=tuple(found["acs"]),
        iommu=tuple(found["iommu"]),
        memlock=found.get("memlock", ""),
        answered=tuple(answered),
        unanswered=tuple(event["unanswered"] for event in events if "unanswered" in event),
        hung_at=events[-1].get("step", "") if is_hung else "",
        earlier=_readings(files.get(layout.READINGS, "")),
    )


def _readings(text: str) -> Readings:
    """A damaged file is as good as none, and the monitor's next run replaces it."""
    try:
        return (
            records.load(Readings, records.known_part(Readings, json.loads(text)), "readings") if text else Readings()
        )
    except (ValueError, RecursionError, Refusal):
        return Readings()


def _by_folder(files: Mapping[str, str], top: str) -> dict[str, dict[str, str]]:
    folders: dict[str, dict[str, str]] = {}
    for path, text in files.items():
        if path.startswith(top):
            folder, _, name = path.removeprefix(top).partition("/")
            folders.setdefault(folder, {})[name] = text.strip()
    return folders


def _number(text: str) -> float | None:
    """The kernel writes words in place of a counter that it cannot read."""
    found = re.match(r"-?\d{1,20}(\.\d{1,9})?", text)
    return None if not found else float(found[0]) if found[1] else int(found[0])


def _card(texts: dict[str, str], nvml: CardFound | None, socket: str) -> CardState:
    numbers = {name: number for name, number in _from_sysfs(texts) if number is not None}
    said = nvml or CardFound(address="", numbers={})
    return CardState(
        numbers | {name: number + 0 for name, number in said["numbers"].items()},
        texts,
        said.get("mig"),
        said.get("next_mig"),
        said.get("profiles", {}),
        tuple(said["instances"]) if "instances" in said else None,
        int(socket) if socket.isdecimal() else None,
    )


def _from_sysfs(texts: Mapping[str, str]) -> Iterator[tuple[str, float | None]]:
    def total(files: str, line: str) -> int | None:
        matching = "\n".join(text for path, text in texts.items() if re.fullmatch(files, path))
        counts = re.findall(rf"^{line} (\d+)$", matching, re.M)
        return sum(map(int, counts)) if counts else None

    # The port above a card may be the one that counts its errors.
    yield "aer_fatal", total(r"(\.\./)?aer_dev_fatal", "TOTAL_ERR_FATAL")
    yield "aer_errors", total(r"(\.\./)?aer_dev_\w+", "TOTAL_ERR_(?:COR|NONFATAL)")
    yield "ras_uncorrected", total(r"ras/\w+_err_count", "ue:")
    yield "ecc_corrected", total(r"ras/\w+_err_count", "ce:")
    yield "pcie_replays", _number(texts.get("pcie_replay_count", ""))
    if flags := re.findall(r" : ([RPF])$", texts.get("ras/gpu_vram_bad_pages", ""), re.M):
        yield from (("pages_reserved", flags.count("R")), ("pages_pending", flags.count("P")))
        yield "pages_failed", flags.count("F")
    if peers := re.findall(r"\b[0-9a-f]{2}\b", texts.get("xgmi_num_links", "")):
        yield "xgmi_links", sum(int(count, 16) for count in peers)

    sensors = {path.rpartition("/")[2]: _number(text) for path, text in texts.items() if path.startswith("hwmon/")}
    heat = [(sensors.get(f"temp{n}_input"), sensors.get(f"temp{n}_crit")) for n in range(1, 10)]
    yield "temperature", max((now / 1000 for now, _ in heat if now), default=None)
    yield "temperature_margin", min(((limit - now) / 1000 for now, limit in heat if now and limit), default=None)
    for ending, start in _POWER.items():
        microwatts = sensors.get(f"power1_cap{ending}")
        yield f"{start}power_limit", None if microwatts is None else microwatts / 1e6


def _ports(files: Mapping[str, str]) -> Iterator[tuple[str, Port]]:
    """An Ethernet port is listed there too, and may be only the way in."""
    for adapter, texts in sorted(_by_folder(files, _INFINIBAND).items()):
        for number, own in sorted(_by_folder(texts, "ports/").items()):
            if own.get("link_layer") == "InfiniBand" and "state" in own:
                named = {path.removeprefix("counters/"): text for path, text in own.items() if "state" not in path}
                numbers = {name: found for name, text in named.items() if (found := _number(text)) is not None}
                state, physical = (own.get(name, "").rpartition(": ")[2] for name in ("state", "phys_state"))
                yield f"{adapter}/{number}", Port(texts.get("hca_type", ""), state, physical, numbers)
