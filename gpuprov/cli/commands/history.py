from __future__ import annotations

import time
from argparse import Namespace
from collections.abc import Sequence

from ...api import hosts
from ...api.call import Call
from ...errors import Refusal
from ...host.question import Question
from ...probe import layout, read_history
from ...probe.shapes import RunRecord
from ...report import reports
from ...report.shapes import Report, Run
from ...state.items import is_hidden
from .. import calling, render
from ..counting import counting
from ..output import Screen


def run(arguments: Namespace) -> int:
    with hosts.opened(Call.of(calling.keywords(arguments))) as found, counting():
        outcomes = hosts.each(found, _read)
    return render.finish(arguments, [each | {"history": each.get("history", [])} for each in outcomes], _show)


def _read(remote: hosts.Remote) -> Report:
    snapshot = remote.snapshot(Question(history=True))
    records = snapshot.reading(read_history.read, None)
    if records is None:
        raise Refusal("This snapshot holds no history.", "Make it again with this release.")
    if is_hidden(layout.HISTORY, snapshot):
        raise Refusal(f"{snapshot.caller} cannot read {layout.HISTORY}.", "Run as root, or give it back the mode 0644.")
    return reports.blank("ok") | {"history": list(map(_run, records))}


def _run(record: RunRecord) -> Run:
    return {
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record["began"])),
        "command": record["command"],
        "operator": record["operator"],
        "version": record["version"],
        "changes": record["changes"],
        "status": record["status"],
        "attempted": record["attempted"],
        "failure": record["failure"],
    }


def _show(screen: Screen, outcomes: Sequence[Report]) -> None:
    for report in outcomes:
        screen.line(report["host"], "heading")
        if report["refusal"]:
            screen.line(" ".join([report["refusal"]["message"], report["refusal"]["nearest"]]).strip(), "error", 2)
        elif not report["history"]:
            screen.line("No run of gpuprov has been recorded here.", "quiet", 2)
        for each in report["history"]:
            when = each["time"].replace("T", " ").replace("Z", " UTC")
            said = f"{when}  {each['command']}  {each['status']}  by {each['operator']}, with gpuprov {each['version']}"
            screen.line(said, "error" if each["status"] in ("fault", "interrupted") else "", 2)
            lines = [change["what"] for change in each["changes"]]
            lines += [f"not finished: {change['what']}" for change in each["attempted"]]
            for line in filter(None, [*lines, each["failure"]]):
                screen.line(line, "quiet", 6)
