"""Which of a fleet's hosts are alike, for the screen and for the page."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from ..report.shapes import Report, all_stacks
from ..vendors import VENDORS

T = TypeVar("T")


def grouped(values: Iterable[T], key: Callable[[T], object]) -> list[list[T]]:
    groups: dict[str, list[T]] = {}
    for value in values:
        groups.setdefault(json.dumps(key(value)), []).append(value)
    return list(groups.values())


def with_hosts(by_host: Iterable[tuple[str, T]], key: Callable[[T], object]) -> list[tuple[list[str], T]]:
    """The first of each set with an equal key, and the hosts that have one."""
    groups = grouped(by_host, lambda pair: key(pair[1]))
    return [(list(dict.fromkeys(host for host, _ in group)), group[0][1]) for group in groups]


def cards(report: Report) -> str:
    names = Counter(gpu["name"] + ("" if gpu["fitted"] else " (not fitted)") for gpu in report["gpus"])
    return ", ".join(f"{count} x {name}" if count > 1 else name for name, count in names.items())


def versions(report: Report) -> str:
    parts = []
    for stack in all_stacks(report):
        driver = stack["driver"]
        parts += [f"driver {driver.get('loaded') or driver['version']}"] if driver else []
        parts += [f"{VENDORS[stack['vendor']].toolkit} {stack['toolkit']['version']}"] if stack["toolkit"] else []
    return ", ".join(parts)


def odd_ones(reports: Sequence[Report]) -> dict[str, str]:
    """Among hosts with the same model of card, those that differ from a majority."""
    odd: dict[str, str] = {}
    for peers in grouped((report for report in reports if report["gpus"]), lambda report: report["gpus"][0]["name"]):
        for describe in (cards, versions):
            usual, count = Counter(map(describe, peers)).most_common(1)[0]
            if count > len(peers) / 2:
                odd |= {report["host"]: f"the others have {usual}" for report in peers if describe(report) != usual}
    return odd
