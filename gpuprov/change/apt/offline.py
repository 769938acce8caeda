"""apt's work from a bundle, whose archives are put in apt's own cache."""

import contextlib
import os
import tempfile
from typing import TYPE_CHECKING, Dict, Iterator, List, Optional, Union

from ...probe import apt, apt_offline
from ..running import StepFailed
from . import dpkg, installer

if TYPE_CHECKING:
    from ...probe.shapes import AptIndex
    from ..jobs import PackagesJob, RollbackJob


@contextlib.contextmanager
def seeing(indexes: Optional[List["AptIndex"]]) -> Iterator[None]:
    """Meanwhile, apt knows only these. With None it is left as it is."""
    with contextlib.ExitStack() as stack:
        if indexes is not None:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="gpuprov-"))
            with open(folder + "/apt.conf", "w") as file:
                file.write("\n".join(apt_offline.lay_out(folder, indexes)) + "\n")
            apt.ENV["APT_CONFIG"] = file.name
            stack.callback(apt.ENV.pop, "APT_CONFIG")
        yield


def needs(job: Union["PackagesJob", "RollbackJob"], names: List[str]) -> List[str]:
    """Those of these archives that the job may ask apt for."""
    installed, states = dpkg.installed(), dpkg.states()
    versions = [(name, states[name].version) for name in dpkg.unsettled()]
    every: List[str] = []
    if "before" in job:
        versions += [each for each in job["before"].items() if installed.get(each[0]) != each[1]]
    else:
        versions += [(name, installed[name]) for name in job["reinstall"] if name in installed]
        try:
            if job["prepare"]:
                versions += _installs(job["prepare"], []).items()
            if job["install"]:
                versions += _installs(job["prepare"] + job["install"], job["remove"]).items()
        except StepFailed:  # as while dpkg has work to finish
            every = [name + "_" for name in job["trial"]["installs"]]
    starts = tuple(every + ["%s_%s_" % (name, version.replace(":", "%3a")) for name, version in versions])
    return [name for name in names if name.startswith(starts)]


def archive_path(name: str) -> str:
    return os.path.join(dpkg.ARCHIVES, name)


def _installs(install: List[str], remove: List[str]) -> Dict[str, str]:
    return {name: each["new"] for name, each in installer.simulate(apt.operands(install, remove))["installs"].items()}
