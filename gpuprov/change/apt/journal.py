"""The packages that the step in hand has touched, written ahead, and the way back from there."""

import contextlib
import glob
import json
import os
import shutil
from typing import TYPE_CHECKING, Dict, Iterable, List, Set

from ...probe import apt, layout
from ..running import StepFailed, write_atomically
from . import dpkg, installer, reliance
from .ownership import Ownership

if TYPE_CHECKING:
    from ..jobs import PackageJournal

_JOURNAL = layout.BACKUPS + "/step/packages.json"
_ROOM_TO_WORK = 200 << 20


class Journal:
    """Made under apt's lock, so that nothing which others did while the step waited for it counts as the step's."""

    def __init__(self, ownership: Ownership, ours: Set[str], sent: List[str]) -> None:
        # What an interrupted run left half installed is no state to go back to.
        self.torn = ours & set(dpkg.unsettled())
        self.before = {name: version for name, version in dpkg.installed().items() if name not in self.torn}
        self.automatic = dpkg.automatic()
        self.touched: Set[str] = set()
        self._cached = {path for path in _cached_archives() if os.path.basename(path) not in sent}
        self._ownership = ownership.dump()
        self.touch(self.torn)

    def touch(self, names: Iterable[str]) -> None:
        self.touched |= set(names)
        _write(self._entries())

    def close(self) -> None:
        _write({**self._entries(), "after": dpkg.installed()})

    def _entries(self) -> "PackageJournal":
        return {
            "before": self.before,
            "touched": sorted(self.touched),
            "automatic": sorted(self.automatic),
            "cached": sorted(self._cached),
            "ownership": self._ownership,
        }


def _write(entries: "PackageJournal") -> None:
    os.makedirs(os.path.dirname(_JOURNAL), exist_ok=True)
    write_atomically(_JOURNAL, json.dumps(entries).encode())


def discard() -> None:
    with contextlib.suppress(FileNotFoundError):
        os.remove(_JOURNAL)


def roll_back(at_start: Dict[str, str]) -> List[str]:
    """`at_start` is what was installed when the step began, before it waited for the lock. Returns notes."""
    if not os.path.exists(_JOURNAL):
        return []
    with open(_JOURNAL, encoding="utf-8") as file:
        journal: PackageJournal = json.load(file)
    now, before = dpkg.installed(), journal["before"]
    after = journal.get("after", now)
    touched = {name for name in journal["touched"] if now.get(name) == after.get(name)}
    notes = ["%s is left: someone has changed it since" % name for name in sorted(set(journal["touched"]) - touched)]
    # Where the step failed before it came to its packages, the journal is an earlier step's, and nothing has moved.
    moved = {name for name in touched if now.get(name) not in (at_start.get(name), before.get(name))}
    added = {name for name in moved if name in now and name not in before}
    replaced = {name: before[name] for name in moved if name in before}

    _make_room(keep={installer.archive(*each) for each in replaced.items()}.union(journal["cached"]))
    kept = reliance.relied_on(added, newcomers=now, ignored=touched | set(before))
    notes += ["%s stays: %s %s it" % (name, user, how) for name, (user, how) in sorted(kept.items())]
    ownership = Ownership()
    notes += ownership.take_away(added - set(kept), force=True)
    installer.select_for_install(
        name for name, state in dpkg.states().items() if name in touched and state.status[0] in "rp"
    )
    _put_back(replaced, touched)
    if moved:
        was_automatic = set(journal["automatic"])
        installer.mark("auto", set(replaced) & was_automatic)
        installer.mark("manual", set(replaced) - was_automatic)
        ownership.load(journal["ownership"])
        ownership.save()
    discard()
    return notes


def _make_room(keep: Set[str]) -> None:
    """From the step's own downloads. A site without a network may have filled apt's cache by hand."""
    if shutil.disk_usage(dpkg.ARCHIVES).free < _ROOM_TO_WORK:
        for path in _cached_archives() - keep:
            os.remove(path)


def _cached_archives() -> Set[str]:
    return set(glob.glob(dpkg.ARCHIVES + "/*.deb"))


def _put_back(versions: Dict[str, str], touched: Set[str]) -> None:
    """From the archives that apt has kept; only what is not among them needs a repository."""
    torn = {
        name: state.version for name, state in dpkg.states().items() if name in touched and apt.is_torn(state.status)
    }
    wanted = dict(torn, **versions)
    archives = {name: installer.archive(name, version) for name, version in wanted.items()}
    operands = apt.operands([archives[name] or "%s=%s" % (name, wanted[name]) for name in sorted(wanted)], [])
    if not all(archives.values()):
        installer.update()
    try:
        if wanted:
            arguments = ["--reinstall"] + operands
            others = set(installer.simulate(arguments)["removals"]) - touched
            if others:
                raise StepFailed("E: Going back would remove %s." % ", ".join(sorted(others)))
            installer.install(arguments)
        if touched and dpkg.unsettled():
            installer.configure()
    except StepFailed:
        # apt and dpkg also fail over someone else's package that cannot be configured.
        installed, unsettled = dpkg.installed(), dpkg.unsettled()
        if any(installed.get(name) != version or name in unsettled for name, version in wanted.items()):
            raise
