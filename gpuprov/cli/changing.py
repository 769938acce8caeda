"""What apply, repair and remove share on screen: the plans, one question, and each host's progress."""

from __future__ import annotations

import contextlib
import sys
from argparse import Namespace
from collections.abc import Callable

from ..api import results
from ..errors import Refusal
from . import calling, render
from .counting import counting
from .output import Screen


def run(function: calling.Function, arguments: Namespace) -> int:
    typed = arguments
    arguments = Namespace(**calling.keywords(typed) | {"ask_become_pass": False})  # asked before any spinner
    with contextlib.ExitStack() as display:
        dialogue = _Dialogue(arguments, display)
        if dialogue.messages.console:
            dialogue.progress("gpuprov", "reading hosts and asking apt what would change")
        with counting(lambda text: dialogue.progress("gpuprov", text)):
            outcomes = calling.call(function, arguments, confirm=dialogue.confirm, progress=dialogue.progress)
    return render.finish(typed, outcomes)


class _Dialogue:
    def __init__(self, arguments: Namespace, display: contextlib.ExitStack) -> None:
        self.arguments, self.display, self.messages = arguments, display, Screen(sys.stderr)
        self.say: Callable[[str, str], None] | None = None
        self.changing: list[str] = []
        self.waiting: set[str] = set()

    def progress(self, host: str, text: str) -> None:
        self.say = self.say or self.display.enter_context(self.messages.progress())
        self.say(host, text)
        if not text and host in self.waiting and len(self.changing) > 1:
            self.waiting.discard(host)
            self.say("gpuprov", f"{len(self.changing) - len(self.waiting)} of {len(self.changing)} hosts done")

    def confirm(self, plans: list[results.Report]) -> bool:
        self.display.close()
        self.say = None
        self.changing = [plan.host for plan in plans]
        self.waiting = set(self.changing)
        render.plans(self.messages if self.arguments.json else Screen(sys.stdout), results.entries(plans))
        if self.arguments.yes:
            return True
        if not sys.stdin.isatty():
            raise Refusal("There is no terminal to ask on, so nothing was changed.", "Consent with --yes.")
        sys.stderr.write(f"Change {len(plans)} host{'s' * (len(plans) > 1)}? [y/N] ")
        sys.stderr.flush()
        return sys.stdin.readline().strip().lower() in ("y", "yes")
