"""Reports as CSV, with a row for each card. A host that shows no card has one row."""

from __future__ import annotations

import csv
import io
import time
from collections.abc import Iterator, Sequence

from ..report.counters import COUNTERS
from ..report.shapes import Gpu, Report, all_stacks, findings_of, gravest_action
from .output import printable

_COLUMNS = (
    *("host", "status", "time", "gpu", "vendor", "name", "pci_id", "arch", "proven", "driver", "toolkit", "frameworks"),
    *("action", "causes", "findings", "compute_mode", "mig", "partition", *COUNTERS),
)


def text(reports: Sequence[Report]) -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS)
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for each in reports for row in _rows(each))
    return sheet.getvalue()


def moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(seconds)) if 0 < seconds < 1e11 else ""


def _rows(report: Report) -> Iterator[dict[str, object]]:
    gpus: list[Gpu | None] = [*report["gpus"]] or [None]
    for gpu in gpus:
        findings = findings_of(report, gpu)
        said = [each["summary"] for each in findings] or ([report["refusal"]["message"]] if report["refusal"] else [])
        row: dict[str, object] = {
            "host": report["host"],
            "status": report["status"],
            "time": moment(report.get("read_at", 0)),
        }
        row |= {"action": gravest_action(findings), "findings": " ".join(said)}
        row["causes"] = " ".join(dict.fromkeys(each["cause"] for each in findings))
        yield row | (_of_card(report, gpu) if gpu else {})


def _of_card(report: Report, gpu: Gpu) -> dict[str, object]:
    row: dict[str, object] = {"gpu": gpu["address"], "vendor": gpu["vendor"], "name": gpu["name"], "arch": gpu["arch"]}
    row |= {"pci_id": gpu["pci_id"], "proven": "yes" if gpu.get("proven") else "no"}
    for stack in (stack for stack in all_stacks(report) if stack["vendor"] == gpu["vendor"]):
        driver, toolkit = stack["driver"], stack["toolkit"]
        row["driver"] = driver and (driver.get("loaded") or driver["version"])
        row["toolkit"] = toolkit and toolkit["version"]
        row["frameworks"] = " ".join(f"{each['package']}=={each['version']}" for each in stack["frameworks"])
    return row | dict(gpu.get("settings", {})) | dict(gpu.get("health", {}))


def _cell(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula."""
    if not isinstance(value, str):
        return value
    value = printable(value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
