"""Reports in Prometheus's text format."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Sequence

from ..report.counters import COUNTERS
from ..report.shapes import Report, all_stacks, status_for_jobs
from .output import EXIT_STATUSES, printable

_HELP = {
    "gpuprov_status": "1 for the status that the host has.",
    "gpuprov_findings": "Findings by cause and severity.",
    "gpuprov_gpus": "Managed GPUs that are fitted.",
    "gpuprov_gpus_proven": "GPUs that computed a right answer.",
    "gpuprov_stack_info": "The driver and toolkit.",
    "gpuprov_last_check_timestamp_seconds": "When the check ran.",
    "gpuprov_fit": "1 if the host was read, and no finding stops or corrupts jobs.",
    "gpuprov_gpu_info": "The card at each address.",
    "gpuprov_gpu_action": "1 for each action that the card's findings ask for.",
    **{f"gpuprov_gpu_{metric}": f"{meaning}." for metric, meaning in COUNTERS.values()},
}


def text(reports: Sequence[Report]) -> str:
    samples: dict[str, list[str]] = {metric: [] for metric in _HELP}
    for report in reports:
        for name, labels, value in (*_samples(report), *_of_cards(report)):
            samples[name].append(f"{name}{{{_labels({'host': report['host']} | labels)}}} {value}")
    lines = []
    for metric, meaning in _HELP.items():
        if samples[metric] or not metric.startswith("gpuprov_gpu_"):
            kind = "counter" if metric.endswith("_total") else "gauge"
            lines += [f"# HELP {metric} {meaning}", f"# TYPE {metric} {kind}", *samples[metric]]
    return "\n".join(lines) + "\n"


def _samples(report: Report) -> Iterator[tuple[str, dict[str, str], int]]:
    for status in EXIT_STATUSES:
        yield "gpuprov_status", {"status": status}, int(status == report["status"])
    for (cause, severity), count in Counter((each["cause"], each["severity"]) for each in report["findings"]).items():
        yield "gpuprov_findings", {"cause": cause, "severity": severity}, count
    yield "gpuprov_gpus", {}, sum(gpu["fitted"] for gpu in report["gpus"])
    yield "gpuprov_gpus_proven", {}, sum(gpu.get("proven", False) for gpu in report["gpus"])
    for stack in all_stacks(report):
        versions = {
            "driver": stack["driver"]["version"] if stack["driver"] else "",
            "toolkit": stack["toolkit"]["version"] if stack["toolkit"] else "",
        }
        yield "gpuprov_stack_info", {"vendor": stack["vendor"]} | versions, 1
    yield "gpuprov_last_check_timestamp_seconds", {}, int(time.time())
    yield "gpuprov_fit", {}, int(status_for_jobs(report) in ("ok", "unproven"))


def _of_cards(report: Report) -> Iterator[tuple[str, dict[str, str], float]]:
    """A counter that could not be read has no sample."""
    for gpu in (gpu for gpu in report["gpus"] if gpu["fitted"]):
        labels = {"gpu": gpu["address"]}
        yield "gpuprov_gpu_info", labels | {"vendor": gpu["vendor"], "name": gpu["name"]}, 1
        asked = [finding["action"] for finding in report["findings"] if finding["gpu"] == gpu["address"]]
        for action in ("reset", "reboot", "replace"):
            yield "gpuprov_gpu_action", labels | {"action": action}, int(action in asked)
        for name, number in gpu.get("health", {}).items():
            yield f"gpuprov_gpu_{COUNTERS[name][0]}", labels, number


def _labels(labels: dict[str, str]) -> str:
    escaped = {name: printable(value).replace("\\", "\\\\").replace('"', '\\"') for name, value in labels.items()}
    return ",".join(f'{name}="{value}"' for name, value in escaped.items())
