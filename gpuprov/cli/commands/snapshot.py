from __future__ import annotations

from argparse import Namespace
from dataclasses import replace

from ...api import hosts
from ...api.call import Call
from ...api.checking import question_for
from ...report import reports
from ...report.shapes import Report
from .. import calling, render
from ..counting import counting


def run(arguments: Namespace) -> int:
    call = Call.of(calling.keywords(arguments))

    def read(remote: hosts.Remote) -> Report:
        return reports.blank("ok") | {
            "evidence": remote.evidence(replace(question_for(remote, call), engines=True, history=True))
        }

    arguments.json = True
    with hosts.opened(call) as found, counting():
        outcomes = hosts.each(found, read)
    return render.finish(arguments, outcomes)
