"""Asks hosts for evidence, in parallel, with no playbook and nothing written on them."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import cast

from ..errors import Refusal, Unreachable
from ..probe.shapes import BurnProgress, ProbeAnswer, ProbeRequest
from .targets import Fleet, Target

Tell = Callable[[BurnProgress], None]
_PACKING = threading.Lock()  # so that only the first host's thread reads the probe's files


def ask(
    fleet: Fleet, target: Target, request: ProbeRequest, seconds: float, as_root: bool, tell: Tell | None = None
) -> ProbeAnswer:
    if target.route == "ansible":
        from .playbook import read

        return read(fleet, target, request, seconds, as_root)
    from ..probe import bundle, entry
    from . import transport

    password = fleet.password or target.become_password
    with _PACKING:
        stdin = entry.program({**request, "sudo": True, "password": password} if as_root else request)
    command = transport.quote(target.python, bundle.command("")[1:])

    def listen(line: str) -> bool:
        told = [each["progress"] for each in bundle.replies(line) if "progress" in each]
        if tell and told:
            tell(told[0])
        return bool(told)

    if tell:
        output = transport.follow(target, fleet, command, stdin, seconds, listen)
    else:
        output = transport.run(target, fleet, command, stdin, seconds)
    if replies := bundle.replies(output.out):
        return cast(ProbeAnswer, replies[-1])
    if output.code == 127 or "SyntaxError" in output.err:
        raise Refusal(
            f"The host has no {target.python} of version 3.6 or later.", "Install it there: apt-get install python3"
        )
    raise Unreachable(
        f"The probe gave no answer: {(output.err.strip().splitlines() or [f'exit status {output.code}'])[-1]}"
    )
