from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...api import hosts
from ...api.call import Call
from ...diagnose.findings import size
from ...errors import Refusal
from ...planning.question import question
from ...probe.shapes import BurnProgress
from ...report import burn, speed
from ...report.shapes import Gpu, Report, Speed
from ...state.host import Host
from .. import calling, render
from ..counting import counting
from ..output import Screen

_LINES_OF_PROGRESS = 10  # for each host, where there is no terminal


def run(arguments: Namespace) -> int:
    if arguments.burn and arguments.snapshot:
        raise Refusal("--burn needs a live host, not a snapshot.")
    call, messages = Call.of(calling.keywords(arguments)), Screen(sys.stderr)
    with hosts.opened(call) as found:
        if arguments.burn:
            step = 1 if messages.console else max(1, arguments.burn / _LINES_OF_PROGRESS)
            with messages.progress() as say:
                outcomes = hosts.each(found, lambda remote: _burn(remote, arguments.burn, step, say))
        else:
            with counting():
                outcomes = hosts.each(found, lambda remote: speed.benched(_measured(remote)))
    speed.compare(outcomes)
    burn.compare(outcomes)
    return render.finish(arguments, outcomes, _show)


def _measured(remote: hosts.Remote, seconds: float = 0) -> Host:
    asking = replace(question(remote.request, compute=True, bench=True), burn=seconds)
    return Host.as_found(remote.snapshot(asking), remote.request)


def _burn(remote: hosts.Remote, seconds: float, step: float, say: Callable[[str, str], None]) -> Report:
    name, said = remote.target.name, set()

    def tell(progress: BurnProgress) -> None:
        if (gist := (progress["seconds"] // step, *progress["wrong"])) not in said:
            said.add(gist)
            wrong = f"WRONG answers from {', '.join(progress['wrong'])}" if progress["wrong"] else "no wrong answer"
            say(name, f"burning, {progress['seconds']} of {seconds:g} s, {wrong}")

    say(name, "proving and measuring the cards")
    remote.tell = tell
    try:
        host = _measured(remote, seconds)
        burn.check_it_ran(host)
        return burn.burnt(host, remote.snapshot(question(remote.request)))
    finally:
        say(name, "")


def _show(screen: Screen, outcomes: Sequence[Report]) -> None:
    cards = [([each["host"], f"{gpu['name']} {gpu['address']}"], gpu) for each in outcomes for gpu in each["gpus"]]
    measured = [[*name, *_speeds(gpu, speed.MEASURES)] for name, gpu in cards if gpu["speeds"]]
    burnt = [[*name, *_speeds(gpu, speed.UNDER_LOAD), *_burn_cells(gpu)] for name, gpu in cards if "burn" in gpu]
    for headings, rows in (
        (list(speed.MEASURES.values()), measured),
        ([*speed.UNDER_LOAD.values(), "memory", "wrong", "hottest"], burnt),
    ):
        if rows:
            screen.table([["host", "GPU", *headings], *rows], heading=True)
            screen.line()
    render.outcomes(screen, outcomes)


def _burn_cells(gpu: Gpu) -> list[str]:
    found = gpu["burn"]
    return [
        size(found["memory_bytes"]),
        str(found["wrong"]),
        "-" if found["hottest"] is None else f"{found['hottest']:.0f} C",
    ]


def _speeds(gpu: Gpu, names: dict[str, str]) -> list[str]:
    missing = {"fp32_tflops": "no BLAS library"}
    return [_cell(gpu["speeds"][name]) if name in gpu["speeds"] else missing.get(name, "-") for name in names]


def _cell(figure: Speed) -> str:
    marks = {"expected": figure["expected"], "median": figure.get("median", 0)}
    shares = [f"{figure['value'] / mark:.0%} of {name}" for name, mark in marks.items() if mark]
    return f"{figure['value']:.1f}" + (f" ({', '.join(shares)})" if shares else "")
