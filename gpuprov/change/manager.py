"""The one place in change/ that picks the package manager. apt/ holds all that is known of apt and dpkg.

The lock needs only the questions. A host compiles what it imports, so the rest is imported once it is needed.
"""

from typing import TYPE_CHECKING, Callable, List

from .apt.dpkg import files, installed, is_packaged, lock_holder, unpack, unsettled

if TYPE_CHECKING:
    from .jobs import PackagesJob, RollbackJob

__all__ = ["apply", "files", "installed", "is_packaged", "lock_holder", "roll_back", "unpack", "unsettled"]


def apply(job: "PackagesJob", try_modules: Callable[[List[str]], None]) -> List[str]:
    """Returns notes. If the job asks for it, `try_modules` gets the archives of module sources before their install."""
    from .apt import offline, step

    with offline.seeing(job.get("indexes")):
        return step.run(job, try_modules)


def roll_back(job: "RollbackJob") -> List[str]:
    """Undoes the last `apply`. Returns notes."""
    from .apt import installer, journal, offline

    with offline.seeing(job.get("indexes")), installer.lock():
        return journal.roll_back(job["before"])
