"""Command lines for some of a run's hosts."""

from __future__ import annotations

import os
import shlex
from argparse import Namespace
from collections.abc import Iterator, Sequence

from ..probe.redact import redact
from ..report.shapes import Report
from .arguments import actions

_FAILED = ("fault", "refused", "unreachable")
_TARGETS = ("hosts", "inventory", "limit", "ssh_config", "ask_become_pass", "snapshot")


def retry(arguments: Namespace, reports: Sequence[Report]) -> str:
    """The same command, for only the hosts that failed. It writes over no file that holds all the hosts."""
    failed = [each["host"] for each in reports if each["status"] in _FAILED]
    if len(reports) < 2 or not failed or getattr(arguments, "snapshot", None):
        return ""
    words = list(_words(arguments, but=(*_TARGETS, "output", "format", "json")))
    words += ["{}-retry{}".format(*os.path.splitext(arguments.file))] if arguments.command == "selftest" else []
    command = command_for(arguments, [arguments.command, *words], failed)
    hint = " (put the passwords back in its URLs)" * (redact(command) != command)
    return f"To retry only the {len(failed)} that failed{hint}: {redact(command)}"


def command_for(arguments: Namespace, words: Sequence[str], hosts: Sequence[str]) -> str:
    """Hosts from snapshots are taken to answer to their names."""
    target = [word for source in arguments.inventory or () for word in ("-i", source)]
    if target or arguments.hosts or getattr(arguments, "snapshot", None):
        target += ["-l" if target else "-H", ",".join(hosts)]
    target += ["-F", arguments.ssh_config] if arguments.ssh_config else []
    return shlex.join(["gpuprov", *words, *target, *["-K"] * arguments.ask_become_pass])


def _words(arguments: Namespace, but: Sequence[str]) -> Iterator[str]:
    for action in actions(arguments.command):
        value, flags = getattr(arguments, action.dest, None), action.option_strings
        if action.dest in but or value is None or value == action.default or not flags:
            continue
        if action.nargs == 0:
            yield next(flag for flag in flags if flag.startswith("--")) if value else flags[-1]
        for each in () if action.nargs == 0 else value if isinstance(value, list) else [value]:
            yield from (flags[-1], f"{each:g}" if isinstance(each, float) else str(each))
