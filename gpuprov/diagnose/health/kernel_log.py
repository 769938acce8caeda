"""Xids, SXids and amdgpu's resets, each judged by its kind, its device and what has happened since."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...state.host import Host
from .. import xids
from ..xids import Event
from .faults import Fault, last_reading, title

_NEWS_SECONDS = 7200  # what asks for no action is not mentioned for longer
_RESET_SECONDS = 60  # amdgpu may still be at it
_WATCH = "Watch for it to come back; a job may have been lost to it."


def events(host: Host) -> list[Event]:
    """The last of each kind on each device, in order, with those that only the monitor still knows."""
    logged = list(filter(None, map(xids.event, host.snapshot.kernel_log or ())))
    kept = filter(None, map(xids.event, last_reading(host).log))
    last: dict[tuple[str, str, str], Event] = {}
    for event in [*kept, *logged]:
        key = event.place, event.name, "" if event.name in ("reset", "Xid 154") else event.action
        last.pop(key, None)
        last[key] = event
    return list(last.values())


def faults(host: Host) -> Iterator[Fault]:
    found = events(host)
    for number, event in enumerate(found):
        addresses = [card.address for card in host.cards if card.address.startswith(event.place)]
        is_ours = addresses or event.name.startswith("SXid")
        gpu = addresses[0] if addresses else ""
        is_news = event.name and not (event.is_recovery and event.name != "reset")
        if is_ours and is_news and not _is_over(host, event, gpu, found[number + 1 :]):
            yield from _fault(host, event, gpu)


def _is_over(host: Host, event: Event, gpu: str, later: list[Event]) -> bool:
    if event.at is not None and event.at <= host.snapshot.health.reset_at(gpu) and event.action in ("reset", "none"):
        return True
    if "Xid" not in event.name:
        return event.action != "replace" and any(each.is_recovery and each.place == event.place for each in later)
    return event.action == "reset" and any(each.is_recovery and each.place in ("", event.place) for each in later)


def _fault(host: Host, event: Event, gpu: str) -> Iterator[Fault]:
    uptime = host.snapshot.health.uptime
    age = None if uptime is None or event.at is None else max(uptime - event.at, 0)
    device = title(host, gpu) if gpu else f"The NVSwitch at {event.place}.0"
    summary = f"{device} reported {event.means}" + (f" ({event.name})." if "Xid" in event.name else ".")
    evidence = (event.line, *([f"that was {_ago(age)} ago"] if age is not None else []))
    fault = Fault(summary, evidence, event.action, gpu, event.fix, name=event.name)
    if "reset begin" in event.line and age is not None and age < _RESET_SECONDS:
        yield replace(fault, summary=f"{device} is being reset by its driver.", action="none", fix="Check it again.")
    elif event.action == "reset" and _only_a_reboot_helps(host, event, gpu):
        yield replace(fault, action="reboot")
    elif event.action != "none":
        yield fault
    elif (age or 0) < _NEWS_SECONDS and event.is_a_jobs:
        yield replace(fault, severity="info", cause="job-fault")
    elif (age or 0) < _NEWS_SECONDS and event.is_harmless:
        yield replace(fault, severity="info", fix="Nothing, unless the card's counters ask for more.")
    elif (age or 0) < _NEWS_SECONDS:
        yield replace(fault, fix=event.fix or _WATCH)


def _only_a_reboot_helps(host: Host, event: Event, gpu: str) -> bool:
    """On an A100, no reset retries a remap that failed."""
    return event.name == "Xid 64" and any(card.address == gpu and card.arch == "sm_80" for card in host.cards)


def _ago(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} seconds"
