"""What one of the kernel's lines about a GPU or an NVSwitch means, and what it asks for."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from ..probe.read_kernel_log import EVENT, stamp
from ..textfiles import package_data
from .findings import Action

RECOVERY_ACTIONS: dict[float, tuple[Action, str]] = {
    1: ("reset", "a reset"),
    2: ("reboot", "a reboot"),
    3: ("reset", "an end to the traffic between cards, and a reset"),
    4: ("reset", "a drain and a reset"),
    5: ("none", "the recovery of its IMEX domain"),
    6: ("reset", "a reset of its bus"),
    7: ("reboot", "a reboot of the whole system"),
}
_NVLINK_5, _NAMES_THE_ACTION = range(144, 151), 154
_STOP_THE_FABRIC = (12020, 22003, 22011, *range(23001, 23018))


class Event(NamedTuple):
    line: str
    gist: str  # the part of it that tells, without any process's name
    at: float | None  # seconds since the boot
    place: str = ""  # a PCI address without its function; empty for all of NVIDIA's cards
    name: str = ""  # such as Xid 48
    means: str = ""
    action: Action = "none"
    fix: str = ""
    is_harmless: bool = False
    is_a_jobs: bool = False
    is_recovery: bool = False  # the device began anew, so what came before is over


def event(line: str) -> Event | None:
    found = EVENT.search(line)
    if not found:
        return None
    at = stamp(line)
    gist = ("" if at is None else f"[{at:.6f}] ") + re.sub(r"pid=.*?name=[^,]*, ", "", found[0])
    address = (found["place"] or found["card"] or found["started"] or "").lower()
    seen = Event(line, gist, at, address.partition(".")[0][-10:])
    if found["xid"]:
        seen = seen._replace(name=f"{found['xid']} {int(found['number'])}")
        judge = _of_a_switch if found["xid"] == "SXid" else _of_a_card
        return judge(seen, int(found["number"]), found["weight"] == "Fatal")
    return _of_amdgpu(seen, found["said"]) if found["said"] else seen._replace(is_recovery=True)


@functools.cache
def _table() -> dict[int, dict[str, str]]:
    return {int(row["id"]): row for row in package_data(__name__, "data/xids.yml")["xids"]}


def _of_a_card(seen: Event, number: int, is_fatal: bool) -> Event:
    if number in _NVLINK_5:
        return seen._replace(
            means=f"{'a fatal' if is_fatal else 'an'} NVLink error", action="reset" if is_fatal else "none"
        )
    if number == _NAMES_THE_ACTION:
        asked = int("".join(re.findall(r" to 0x([\da-f]+)", seen.line)[-1:]) or "ff", 16)
        action, words = RECOVERY_ACTIONS.get(asked, ("none", "some recovery"))
        return seen._replace(means=f"that it needs {words}", action=action, is_recovery=asked == 0)
    row = _table().get(number, {"action": "none", "means": "an error that gpuprov does not know"})
    actions: dict[str, Action] = {"reset": "reset", "reboot": "reboot", "replace": "replace"}
    return seen._replace(
        means=row["means"],
        action=actions.get(row["action"], "none"),
        fix=row.get("fix", ""),
        is_harmless=row["action"] in ("job", "handled"),
        is_a_jobs=row["action"] == "job",
    )


def _of_a_switch(seen: Event, number: int, is_fatal: bool) -> Event:
    """A card that another fatal one harms reports that itself, as Xid 74."""
    if number in _STOP_THE_FABRIC:
        return seen._replace(means="an error that stops the whole fabric", action="reboot")
    return seen._replace(means="a fatal error" if is_fatal else "an error")


def _of_amdgpu(seen: Event, said: str) -> Event:
    if said.endswith("succeeded"):
        return seen._replace(name="reset", means="that it was reset, and recovered", is_recovery=True)
    if said in ("GPU reset begin", "GPU hang"):
        return seen._replace(name="reset", means="a hang that no reset has ended", action="reboot")
    if "threshold" in said:
        return seen._replace(name="bad pages", means="more bad memory pages than AMD allows", action="replace")
    if said.startswith("GPU"):
        return seen._replace(name="reset", means="a reset that failed", action="reboot")
    means = {"Fatal error": "a fatal error", "device lost from bus": "that it fell off the bus"}
    return seen._replace(name=said, means=means.get(said, "an uncorrectable error"), action="reboot")
