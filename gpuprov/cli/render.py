"""Reports as text for people."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import TextIO

from ..diagnose.findings import SEVERITIES, FindingDocument, further_evidence, size
from ..diagnose.selection import plural
from ..report.shapes import Change, EnvironmentDocument, Report, StackDocument, all_stacks, document
from ..request.options import OPTIONS
from ..vendors import VENDORS
from . import again, output
from .grouping import cards, grouped, odd_ones, versions, with_hosts
from .output import Screen

_MOST_NAMES = 8
_FLAGS = {option.name: option.flag for option in OPTIONS} | {"environments": "gpuprov_environments"}


def plans(screen: Screen, reports: Sequence[Report]) -> None:
    """Hosts that get the same changes share them. The stack is shown where they share that too."""
    groups = grouped(reports, lambda each: [each["status"], each["changes"], each["refusal"]])
    for group in groups:
        report, is_alike = group[0], len(grouped(group, _gist)) == 1
        names = (
            ", ".join(each["host"] for each in group) if report["changes"] else _names([each["host"] for each in group])
        )
        screen.line(f"{names}{': ' + cards(report) if report['gpus'] and is_alike else ''}", "heading")
        if is_alike:
            _choices(screen, report)
        else:
            kinds = grouped(group, lambda each: [cards(each), versions(each)])
            screen.table(
                [[_names([each["host"] for each in kind]), cards(kind[0]), versions(kind[0])] for kind in kinds]
            )
        if report["changes"]:
            screen.line(f"Changes{_sizes(max(group, key=lambda each: each.get('download_bytes', 0)))}:", "heading", 2)
            screen.table(_change_rows(report.get("rows", report["changes"])))
        elif report["status"] == "ok":
            screen.line("Nothing to change.", "ok", 2)
        _trouble(screen, group)
        screen.line()
    if len(groups) > 1:
        screen.line(f"{sum(bool(each['changes']) for each in reports)} of {len(reports)} hosts have changes pending.")


def _choices(screen: Screen, report: Report) -> None:
    for stack in all_stacks(report):
        screen.table(_stack_rows(stack))
        for reason in stack["reasons"]:
            screen.line(f"- {reason}", "quiet", 2)
    _environments(screen, report["environments"])
    if origins := report.get("origins"):
        screen.line(
            "asked for: " + ", ".join(f"{_FLAGS[name]} ({origin})" for name, origin in origins.items()), "quiet", 2
        )


def _environments(screen: Screen, environments: Sequence[EnvironmentDocument]) -> None:
    """One with frameworks alone has been shown with the stack."""
    for each in environments if len(environments) > 1 or any(each["packages"] for each in environments) else ():
        builds = "".join(f", {build['package']} {build['version']}" for build in each["frameworks"])
        screen.line(f"{each['path']}: {each['owner']}'s, Python {each['python']}{builds}", indent=2)
        if each["packages"]:
            screen.line(", ".join(each["packages"]), "quiet", 4)


def _sizes(report: Report) -> str:
    download, wheels = report.get("download_bytes"), report.get("wheel_bytes", 0)
    parts = [f"{size(download)} to download, {size(report['installed_bytes'])} on disk"] if download else []
    parts += [f"{size(wheels)} of wheels, unless cached"] if wheels >= 1 << 20 else []
    return f" ({'; '.join(parts)})" if parts else ""


def outcomes(screen: Screen, reports: Sequence[Report]) -> None:
    """One row for each host, then each finding once, with the hosts that have it."""
    odd = odd_ones(reports)
    rows = [[r["host"], r["status"], cards(r), versions(r), _remark(r, odd.get(r["host"], ""))] for r in reports]
    screen.table(rows)
    several = len(reports) > 1
    for report in reports:
        if report["refusal"]:
            screen.line(
                f"{report['host']}: {report['refusal']['message']} {report['refusal']['nearest']}".strip(), "error"
            )
    found = [(each["host"], finding) for each in reports for finding in each["findings"] if not each["refusal"]]
    found.sort(key=lambda pair: SEVERITIES.index(pair[1]["severity"]))
    for hosts, each in with_hosts(found, lambda finding: [finding["cause"], finding["summary"]]):
        screen.line()
        finding(screen, each, f" on {_names(hosts)}" if several else "")
    notes = with_hosts(((each["host"], note) for each in reports for note in each["notes"]), str)
    if notes:
        screen.line()
    for hosts, note in notes:
        screen.line(f"{_names(hosts)}: {note}" if several else note)


def finish(
    arguments: Namespace,
    reports: Sequence[Report],
    show: Callable[[Screen, Sequence[Report]], None] = outcomes,
) -> int:
    if arguments.json:
        output.print_json({"hosts": [document(each) for each in reports]})
    else:
        show(Screen(sys.stdout), reports)
    offer_retry(arguments, reports, sys.stderr if arguments.json else sys.stdout)
    return output.exit_status(each["status"] for each in reports)


def offer_retry(arguments: Namespace, reports: Sequence[Report], stream: TextIO) -> None:
    if line := again.retry(arguments, reports):
        stream.write(f"\n{output.printable(line)}\n")  # on one line, whatever the terminal's width


def finding(screen: Screen, found: FindingDocument, where: str = "") -> None:
    sureness = f", {found['confidence']}" if "confidence" in found else ""
    screen.line(f"{found['severity']} ({found['cause']}{sureness}){where}: {found['summary']}", found["severity"])
    for line in further_evidence(found)[:8]:
        screen.line(line, "quiet", 4)
    screen.line(f"{'Next' if found['severity'] == 'info' else 'Fix'}: {found['fix']}", indent=2)
    if "confirm" in found:
        screen.line(f"Confirm: {found['confirm']}", indent=2)


def _trouble(screen: Screen, group: Sequence[Report]) -> None:
    if refusal := group[0]["refusal"]:
        screen.line(f"{group[0]['status']}: {refusal['message']}", "error", 2)
        if refusal["nearest"]:
            screen.line(refusal["nearest"], indent=2)
    said: list[tuple[str, tuple[str, str]]] = [
        (each["host"], (found["severity"], found["summary"]))
        for each in group
        for found in each["findings"]
        if not refusal
    ]
    said += [(each["host"], ("note", note)) for each in group for note in each["notes"]]
    for hosts, (kind, text) in with_hosts(said, list):
        screen.line(f"{kind}{f' on {_names(hosts)}' if len(hosts) < len(group) else ''}: {text}", kind, 2)


def _gist(plan: Report) -> object:
    return [cards(plan), all_stacks(plan), plan["environments"]]


def _names(hosts: Sequence[str]) -> str:
    more = len(hosts) - _MOST_NAMES
    return ", ".join(hosts[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")


def _remark(report: Report, oddity: str) -> str:
    proven = sum(gpu.get("proven", False) for gpu in report["gpus"])
    parts = [
        f"{plural(proven)} computed" if proven else "",
        f"{len(report['changes'])} changed" if report["changes"] else "",
        f"<- odd one out: {oddity}" if oddity else "",
    ]
    return ", ".join(filter(None, parts))


def _stack_rows(stack: StackDocument) -> list[list[str]]:
    driver, toolkit = stack["driver"], stack["toolkit"]
    described = "none"
    if driver:
        described = (
            "the kernel's own" if driver["module"] == "kernel" else f"{driver['version']}, {driver['module']} module"
        )
    rows = [["source", stack["source"]], ["driver", described]]
    rows += [["toolkit", f"{VENDORS[stack['vendor']].toolkit} {toolkit['version']}" if toolkit else "none"]]
    rows += [["also", f"{VENDORS[stack['vendor']].toolkit} {each['version']}"] for each in stack["extra_toolkits"]]
    return rows + [[each["name"], f"{each['package']} {each['version']}"] for each in stack["frameworks"]]


def _change_rows(changes: Sequence[Change]) -> list[list[str]]:
    """A role is named on its first row."""
    above = ["", *(change["role"] for change in changes)]
    return [
        ["" if change["role"] == role else change["role"], change["what"]]
        for change, role in zip(changes, above, strict=False)
    ]
