from __future__ import annotations

import importlib.util
import sys
from argparse import Namespace
from collections.abc import Sequence

from ...api import checking
from ...api.call import Call
from ...errors import Refusal
from ...probe import guard
from ...report.shapes import Report, status_for_jobs
from ...state.roles.monitor import METRICS
from .. import calling, output, prometheus, render
from ..counting import counting


def run(arguments: Namespace) -> int:
    if arguments.output and arguments.format in ("text", "json"):
        raise Refusal("--output goes with --format prometheus, html or csv.")
    if arguments.format == "html" and not importlib.util.find_spec("jinja2"):
        raise Refusal(
            "The page needs Jinja2, which gpuprov.pyz does not hold.", "Make it elsewhere, from `gpuprov snapshot`."
        )
    call = Call.of(calling.keywords(arguments))
    with counting():
        # Every release's timer writes there, so that is how the monitor is known.
        outcomes = checking.check(call, is_monitor=arguments.output == METRICS)
    if arguments.format in ("text", "json"):
        render.finish(arguments, outcomes)
    else:
        _write(_formatted(arguments, outcomes), arguments.output)
        render.offer_retry(arguments, outcomes, sys.stderr)
    for_jobs = arguments.fail_on == "compute"
    return output.exit_status(status_for_jobs(each) if for_jobs else each["status"] for each in outcomes)


def _formatted(arguments: Namespace, outcomes: Sequence[Report]) -> str:
    if arguments.format == "html":
        from ..page import view

        return view.page(outcomes, arguments)
    if arguments.format == "csv":
        from .. import sheet

        return sheet.text(outcomes)
    return prometheus.text(outcomes)


def _write(text: str, path: str | None) -> None:
    if not path:
        sys.stdout.buffer.write(text.encode())
        return
    try:
        guard.replace_file(path, text.encode(), 0o644)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
