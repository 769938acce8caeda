"""One step's work with packages and their kernel modules, whichever package manager the host has."""

import time
from typing import TYPE_CHECKING, List, Union

from . import dkms, manager
from .running import StepFailed

if TYPE_CHECKING:
    from .jobs import JobResult, PackagesJob, RollbackJob


def change(job: Union["PackagesJob", "RollbackJob"]) -> "JobResult":
    notes = manager.roll_back(job) if "before" in job else _apply(job)
    for build in job["build"]:
        dkms.install(build["module"], build["package"], build["kernels"])
    return {"changed": True, "notes": notes}


def _apply(job: "PackagesJob") -> List[str]:
    def try_modules(archives: List[str]) -> None:
        for build in job["build"]:
            dkms.try_out(archives, build["kernels"])

    start = time.time()
    try:
        return manager.apply(job, try_modules)
    except StepFailed as failure:
        raise StepFailed("%s\n%s" % (failure, dkms.compiler_errors(since=start))) from None
