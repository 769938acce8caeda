"""From reports to what the page's template shows."""

from __future__ import annotations

import base64
import hashlib
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from ...diagnose.findings import further_evidence
from ...release import __version__
from ...report.shapes import Gpu, Report, findings_of, gravest_action
from ...textfiles import package_bytes
from ..again import command_for
from ..grouping import cards, grouped, odd_ones, versions
from ..output import EXIT_STATUSES, printable
from ..sheet import moment

# What to run, by a finding's action. For a card that must be replaced, that is the evidence for its vendor.
_COMMANDS = {
    "repair": ["repair"],
    "reset": ["repair", "--allow", "gpu-reset"],
    "reboot": ["repair", "--reboot"],
    "replace": ["snapshot"],
}
_URGENCY = ("stops jobs", "not checked", "error", "warning")
_MOST_DETAILS = 5


class Task(NamedTuple):
    urgency: str
    action: str
    summary: str
    fix: str
    command: tuple[str, ...]
    host: str
    details: list[str]


def page(reports: Sequence[Report], arguments: Namespace) -> str:
    style, script, template = (package_bytes(__name__, f"page.{end}").decode() for end in ("css", "js", "html"))
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters.update(cards=cards, versions=versions, moment=moment)
    tasks = sorted((task for each in reports for task in _tasks(each)), key=lambda task: _URGENCY.index(task.urgency))
    statuses, times = (
        Counter(each["status"] for each in reports),
        sorted(filter(None, (each.get("read_at") for each in reports))),
    )
    worst_first = sorted(reports, key=lambda each: list(EXIT_STATUSES).index(each["status"]))
    addresses = {each["host"]: each.get("address", "") if arguments.snapshot else each["host"] for each in reports}
    return environment.from_string(template).render(
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=__version__,
        made=time.time(),
        times=list(dict.fromkeys(map(moment, times[:1] + times[-1:]))),
        reports=worst_first,
        statuses=[(status, statuses[status]) for status in EXIT_STATUSES if statuses[status]],
        troubled=len({task.host for task in tasks}),
        tasks=[_shown(group, addresses, arguments) for group in grouped(tasks, lambda task: task[:5])],
        groups=sorted(grouped(reports, lambda each: [cards(each), versions(each)]), key=len, reverse=True),
        odd=odd_ones(reports),
        gpus=sorted(
            (_card(each, gpu) for each in worst_first for gpu in each["gpus"]), key=lambda card: not card["causes"]
        ),
    )


def _tasks(report: Report) -> Iterator[Task]:
    if refusal := report["refusal"]:
        yield Task(
            "not checked", report["status"], refusal["message"], refusal["nearest"], ("check",), report["host"], []
        )
        return
    happened = [each["summary"] for each in report["findings"] if each["cause"] == "recent-change"]
    for each in (each for each in report["findings"] if each["severity"] != "info"):
        urgency = "stops jobs" if each["stops_jobs"] else each["severity"]
        command = _COMMANDS.get(each["action"], ["apply" if "`gpuprov apply`" in each["fix"] else "check"])
        is_of_the_stack = each["action"] == "repair" or each["cause"] == "drift"
        details = [*happened * is_of_the_stack, *further_evidence(each)[:2]]
        label = each["cause"] if each["action"] == "none" else each["action"]
        yield Task(urgency, label, each["summary"], each["fix"], tuple(command), report["host"], details)


def _shown(group: Sequence[Task], addresses: Mapping[str, str], arguments: Namespace) -> dict[str, object]:
    hosts = list(dict.fromkeys(task.host for task in group))
    reachable = list(dict.fromkeys(filter(None, map(addresses.get, hosts))))
    details = {line: task.host for task in reversed(group) for line in task.details}
    return group[0]._asdict() | {
        "hosts": hosts,
        "command": command_for(arguments, group[0].command, reachable) if reachable else "",
        "details": [(details[line], line) for line in dict.fromkeys(line for task in group for line in task.details)][
            :_MOST_DETAILS
        ],
    }


def _card(report: Report, gpu: Gpu) -> dict[str, object]:
    own = [each for each in findings_of(report, gpu) if each["gpu"]]
    health = gpu.get("health", {})

    def total(*names: str) -> float | None:
        return sum(health[name] for name in names if name in health) if health.keys() & set(names) else None

    return {
        "host": report["host"],
        "gpu": gpu,
        "causes": list(dict.fromkeys(each["cause"] for each in own)),
        "severity": own[0]["severity"] if own else "ok" if gpu.get("proven") else "unproven",
        "action": gravest_action(own),
        "numbers": [
            total("temperature"),
            total("power_limit"),
            total("ecc_uncorrected", "ras_uncorrected"),
            total("ecc_corrected"),
            total("rows_corrected", "rows_uncorrected", "pages_single_bit", "pages_double_bit", "pages_reserved"),
            total("nvlinks_active", "xgmi_links"),
            total("pcie_replays"),
        ],
    }
