from __future__ import annotations

from argparse import Namespace

from ...api import functions
from ...report.shapes import Report
from .. import calling, output, render
from ..counting import counting


def run(arguments: Namespace) -> int:
    with counting():
        plans = calling.call(functions.plan, arguments)
    status = render.finish(arguments, plans, render.plans)
    return output.PENDING if arguments.exit_code and status == 0 and any(map(_is_pending, plans)) else status


def _is_pending(plan: Report) -> bool:
    """Changes that wait for a job to end are pending too."""
    return bool(plan["changes"]) or any(finding["cause"] == "gpu-busy" for finding in plan["findings"])
