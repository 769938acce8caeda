from __future__ import annotations

import sys
from argparse import Namespace

from ...api import checking
from ...api.call import Call
from ...errors import Refusal
from ...probe import guard
from ...report.shapes import status_for_jobs
from ...state.roles.monitor import METRICS
from .. import calling, output, prometheus, render


def run(arguments: Namespace) -> int:
    if arguments.output and arguments.format != "prometheus":
        raise Refusal("--output goes with --format prometheus.")
    # Every release's timer writes there, so that is how the monitor is known.
    outcomes = checking.check(Call.of(calling.keywords(arguments)), is_monitor=arguments.output == METRICS)
    for_jobs = arguments.fail_on == "compute"
    if arguments.format == "prometheus":
        _write(prometheus.text(outcomes), arguments.output)
    else:
        render.finish(arguments, outcomes)
    return output.exit_status(status_for_jobs(each) if for_jobs else each["status"] for each in outcomes)


def _write(text: str, path: str | None) -> None:
    if not path:
        sys.stdout.write(text)
        return
    try:
        guard.replace_file(path, text.encode(), 0o644)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
