"""The front door of the modules that change a host. Each imports its own code only, since a host compiles it all."""

import gc
from typing import TYPE_CHECKING

from ..probe import bundle
from ..probe.redact import printable
from .running import attempt, detached

if TYPE_CHECKING:
    from .jobs import ChangeRequest, JobResult


def program(module: str, job: object) -> str:
    """For `bundle.module_arguments`."""
    return bundle.message("change.entry", {"module": module, "job": job})


def answer(request: "ChangeRequest") -> "JobResult":
    gc.enable()  # a job may last for hours
    result = _do(request)
    if "notes" in result:
        result["notes"] = list(map(printable, result["notes"]))
    return result


def _do(request: "ChangeRequest") -> "JobResult":
    if request["module"] == "packages":
        from . import packages

        return detached(lambda: packages.change(request["job"]))
    if request["module"] == "venv":
        from .venv import job

        return detached(lambda: job.apply(request["job"]))
    if request["module"] == "commands":
        from . import commands

        return detached(lambda: commands.run(request["job"]))
    if request["module"] == "reset":
        from . import reset

        return detached(lambda: reset.apply(request["job"]))
    if request["module"] == "lacking":
        from . import parcels

        return attempt(lambda: parcels.lacking(request["job"]))
    if request["module"] == "receive":
        from . import parcels

        return attempt(lambda: parcels.receive(request["job"]))
    if request["module"] == "edit":
        from . import edits

        return attempt(lambda: edits.apply(request["job"]))
    if request["module"] == "restore":
        from . import backups

        return attempt(lambda: backups.restore(request["job"]))
    from . import dkms

    return attempt(dkms.enrol)
