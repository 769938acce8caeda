"""One setting of one card, as its driver has it now. The role's script brings it back after a boot."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...host.health import CardState
from ...host.snapshot import Snapshot
from ...request.settings import layout
from .. import card_commands
from ..card_commands import DEFAULT, LAYOUTS
from ..work import Shelf, Work
from . import Item

_WORDS = {
    "power_limit": "power limit",
    "lock_clocks": "clock range",
    "compute_mode": "compute mode",
    "mig": "MIG layout",
    "partition": "partition",
}
_UNITS = {"power_limit": " W", "lock_clocks": " MHz"}
_MODES: dict[float, str] = {0: "default", 2: "prohibited", 3: "exclusive"}
_CLOCK_STEP = 15  # MHz; the driver takes the nearest that the card has


def live_settings(card: CardState) -> dict[str, str]:
    """Those that can be read. No driver tells whether the clocks are locked."""
    numbers, found = card.numbers, {}
    if "power_limit" in numbers:
        found["power_limit"] = f"{numbers['power_limit']:g}"
    if "compute_mode" in numbers:
        found["compute_mode"] = _MODES.get(numbers["compute_mode"], "exclusive")
    if card.mig is False or card.instances is not None:
        found["mig"] = layout(card.instances or ()) or ("on" if card.mig else "off")
    if (compute := card.texts.get("current_compute_partition", "")).endswith("PX"):
        memory = card.texts.get("current_memory_partition", "")
        found["partition"] = f"{compute},{memory}" if memory.startswith("NPS") else compute
    return found


@dataclass(frozen=True)
class CardSetting(Item, kind="cardsetting"):
    """One that is not `present` puts an earlier value back."""

    vendor: str
    address: str
    name: str
    value: str
    needs_reset: bool = False  # for MIG to go on or off

    @property
    def subject(self) -> str:
        return f"{self.name} {self.address}"

    @property
    def place(self) -> str:
        return f"the {_WORDS[self.name]} of {self.address}"

    @property
    def what(self) -> str:
        return f"set {self.place} {'to' if self.present else 'back to'} {self._told(self.value)}"

    def _told(self, value: str) -> str:
        return value if value == DEFAULT else value + _UNITS.get(self.name, "")

    def live(self, snapshot: Snapshot) -> str:
        return live_settings(snapshot.health.card(self.address)).get(self.name, "")

    def is_driven(self, snapshot: Snapshot) -> bool:
        """Until its driver answers, a card has no settings to compare, and the driver's own findings say why."""
        health = snapshot.health
        return self.address in health.answered or any(
            (device.address, device.driver) == (self.address, "amdgpu") for device in snapshot.devices
        )

    def waits_for_reset(self, snapshot: Snapshot) -> bool:
        card = snapshot.health.card(self.address)
        return self.name == "mig" and card.mig != card.next_mig == (self.value != "off")

    def rearranges(self, snapshot: Snapshot) -> bool:
        """Whether it would take apart what jobs may be using."""
        return self.name in LAYOUTS and not self.holds(snapshot)

    def resets(self, snapshot: Snapshot) -> bool:
        if self.name == "mig":
            is_on = bool(snapshot.health.card(self.address).mig)  # off, as cards come, until a driver tells
            return self.needs_reset and is_on == (self.value == "off")
        memory = [each.partition(",")[2] for each in (self.value, self.live(snapshot))]
        return self.name == "partition" and all(memory) and memory[0] != memory[1]

    def current(self, snapshot: Snapshot) -> Item:
        return replace(self, value=self.live(snapshot), present=True)

    def holds(self, snapshot: Snapshot) -> bool:
        numbers, live = snapshot.health.card(self.address).numbers, self.live(snapshot)
        if not self.is_driven(snapshot):
            return True
        if self.name == "lock_clocks":
            return self.value != DEFAULT and not self._has_left_its_range(snapshot)
        if self.name == "mig":
            card = snapshot.health.card(self.address)
            is_unsettled = card.mig != card.next_mig
            return self.waits_for_reset(snapshot) if is_unsettled else live == self.value
        if self.name == "power_limit" and self.value == DEFAULT:
            return numbers.get("power_limit") == numbers.get("default_power_limit")
        return self.value in (live, live.partition(",")[0])

    def _has_left_its_range(self, snapshot: Snapshot) -> bool:
        numbers = snapshot.health.card(self.address).numbers
        least, most = map(int, self.value.split(","))
        clock, is_throttled = numbers.get("clock", least), int(numbers.get("throttle_reasons", 0)) & ~0x3
        return clock > most + _CLOCK_STEP or (0 < clock < least - _CLOCK_STEP and not is_throttled)

    def is_known(self, snapshot: Snapshot) -> bool:
        return bool(self.live(snapshot)) or self.name == "lock_clocks" or not self.is_driven(snapshot)

    def drift(self, snapshot: Snapshot) -> str:
        if self.name == "lock_clocks":
            clock = snapshot.health.card(self.address).numbers.get("clock")
            return f"{self.address} runs at {clock} MHz, and should be locked to {self.value}"
        return f"{self.place} is {self._told(self.live(snapshot))}, and should be {self._told(self.value)}"

    def held(self, snapshot: Snapshot) -> str:
        if not self.is_driven(snapshot) or self.waits_for_reset(snapshot):
            return f"not checked: {self.place}, which is set once the driver starts the card"
        if self.name == "lock_clocks":
            return f"nothing shows {self.address} outside {self._told(self.value)}"
        return f"{self.place} is {self._told(self.value)}"

    def _is_in_effect(self, snapshot: Snapshot) -> bool:
        return bool(self.live(snapshot)) and self.holds(snapshot)

    def apply(self, work: Work) -> None:
        snapshot, value = work.snapshot, self.value
        if self.name == "power_limit" and value == DEFAULT:
            value = f"{snapshot.health.card(self.address).numbers.get('default_power_limit', 0):g}"
        if value == "0" or (self.present and self._is_in_effect(snapshot)):  # the last is only to be recorded
            return
        line = card_commands.now(self.vendor, self.address, self.name, value)
        if self.needs_reset and snapshot.virtual:  # a guest cannot reset its card, so the mode may wait for a reboot
            line += f" || {card_commands.mig_waits(self.address, value)}"
        may_fail = not self.is_driven(snapshot)
        work.set_card(f"{card_commands.WITHOUT_THE_DAEMON}; {line}" if self.needs_reset else line, may_fail)
        if self.name in LAYOUTS:
            work.set_card(card_commands.DESCRIBE[self.vendor], may_fail)

    def earlier(self, snapshot: Snapshot, shelf: Shelf) -> Item:
        if self._is_in_effect(snapshot):
            return self
        unset = {"mig": "off", "partition": "SPX,NPS1" if "," in self.value else "SPX"}.get(self.name, DEFAULT)
        return replace(self, value=self.live(snapshot) or unset, present=False)

    def is_edited(self, earlier: Item, snapshot: Snapshot) -> bool:
        return bool(self.live(snapshot)) and self.is_neither(earlier, snapshot)

    def seen(self, snapshot: Snapshot) -> object:
        return self.live(snapshot)
