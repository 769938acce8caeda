"""The probe's front door, for the command line's transports and for the Ansible module."""

import os
import sys
from typing import TYPE_CHECKING

from . import bundle
from .shell import run

if TYPE_CHECKING:
    from .shapes import ProbeAnswer, ProbeRequest


def answer(request: "ProbeRequest") -> "ProbeAnswer":
    if "trial" in request:
        from . import trial

        return trial.reach(request["trial"]) if "reach" in request["trial"] else trial.conduct(request["trial"])
    if "fault" in request:
        from .faults import collect_under

        return collect_under(request.pop("fault"), request)
    from .evidence import collect

    return collect(request)


def program(request: "ProbeRequest") -> str:
    """The whole probe, as standard input for `bundle.command`, or for `bundle.module_arguments`."""
    return bundle.message("probe.entry", request, bundle.modules_in("probe"))


def main(request: "ProbeRequest") -> None:
    """With `sudo` in the request, answers as root if it can, and otherwise says why it could not."""
    password, objection = request.pop("password", ""), ""
    if request.pop("sudo", False) and os.geteuid() != 0:
        objection = _answer_as_root(request, password)
        if not objection:
            return
    bundle.reply(sudo_error=objection, escalated="escalated" in request, **answer(request))


def _answer_as_root(request: "ProbeRequest", password: str) -> str:
    sudo, typed = ["sudo", "-n"], ""
    attempt = run(sudo + ["true"])
    if attempt["rc"] != 0 and password:
        # Tried alone first: sudo would take the lines after a wrong password for more guesses.
        sudo, typed = ["sudo", "-S", "-k", "-p", ""], password + "\n"
        attempt = run(sudo + ["true"], stdin=typed)
    if attempt["rc"] == 0:
        escalated = program({**request, "escalated": True})
        burn = request.get("burn", 0)  # whose progress must go straight to its reader
        command = sudo + ["--"] + bundle.command(sys.executable)
        attempt = run(command, 3600 + burn, typed + escalated, shares_output=bool(burn))
        if bundle.replies(attempt["out"]) or burn:
            sys.stdout.write(attempt["out"])
            sys.stdout.flush()
            return ""
    return attempt["err"].strip().split("\n")[-1] or "sudo failed"
