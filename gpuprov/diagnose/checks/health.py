"""Whether the hardware is fit for jobs, and what the monitor must keep to judge that next time."""

from __future__ import annotations

from collections.abc import Iterator

from ...host.health import Readings
from ...state.host import Host
from ..findings import Finding
from ..health import cards, infiniband, kernel_log, links, tuning
from ..health.faults import Fault, last_reading, still_standing

ORDER = 15


def examine(host: Host) -> Iterator[Finding]:
    return (fault.finding(host) for fault in _faults(host))


def readings(host: Host) -> Readings:
    health, kept = host.snapshot.health, last_reading(host)
    numbers = {name: each.numbers for name, each in health.cards.items()}
    numbers |= {name: port.numbers for name, port in health.ports.items()}
    links_up = {name: each["nvlinks_active"] for name, each in numbers.items() if "nvlinks_active" in each}
    found = _faults(host)
    # What a reset has cured is not held against the card in later boots.
    uncured = {key: boots for key, boots in kept.faults.items() if health.reset_at(key.partition(" ")[0]) < 0}
    has_rebooted = kept is not health.earlier
    return Readings(
        boot=host.snapshot.boot_id,
        time=health.time,
        numbers=numbers,
        most_links={name: max(count, kept.most_links.get(name, 0)) for name, count in links_up.items()},
        down_since={
            name: 0 if port.is_up else kept.down_since[name] or health.time
            for name, port in health.ports.items()
            if port.is_up or name in kept.down_since
        },
        log=tuple(event.gist for event in kernel_log.events(host)),
        faults=uncured | {fault.key: fault.earlier_boots(host) for fault in found if fault.key},
        standing=tuple(fault.standing(host) for fault in found if fault.grew_on),
        earlier_faults=health.earlier.faults if has_rebooted else kept.earlier_faults,
    )


def _faults(host: Host) -> list[Fault]:
    if not any(card.fitted for card in host.cards):
        return []
    found = [fault for part in (cards, kernel_log, links, infiniband, tuning) for fault in part.faults(host)]
    return found + [each for each in still_standing(host) if all(each.summary != new.summary for new in found)]
