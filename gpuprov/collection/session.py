"""What one Ansible run knows about one host. Each task runs in a new process, so it is kept in a private file."""

from __future__ import annotations

import pickle
from dataclasses import dataclass, field
from pathlib import Path

from ..change.jobs import HistoryJob, JobResult
from ..diagnose.failure import FailedTask
from ..diagnose.findings import Finding
from ..host.snapshot import Snapshot
from ..planning.plan import Plan
from ..request.request import Request, State
from ..state.items import Item
from ..state.receipt import Receipt


@dataclass(frozen=True)
class Checkpoint:
    """How the host was before a step began."""

    role: str
    receipt: str | None
    packages: dict[str, str]
    snapshot: Snapshot


@dataclass
class Session:
    request: Request = field(default_factory=Request)
    state: State = "present"
    plan: Plan | None = None
    snapshot: Snapshot | None = None  # the latest
    computed: bool = False  # whether that snapshot holds all the proof that the run needs
    receipt: Receipt | None = None  # the plan's, as the steps so far have left it
    on_host: str | None = None  # the receipt's text there
    waiting: list[str] = field(default_factory=list)  # roles that the plan covers and that have not run
    done: list[str] = field(default_factory=list)
    paused: str = ""  # the role that waits for the hook or the sources
    step: str = ""  # the role whose step has begun and not ended
    unverified: list[str] = field(default_factory=list)  # roles that have been planned since the last verdict
    is_standalone: bool = True  # none of those needs a stack
    checkpoints: list[Checkpoint] = field(default_factory=list)  # what a failure now would undo
    made: list[Item] = field(default_factory=list)
    untold: list[Item] = field(default_factory=list)  # made, or in check mode due, and not yet listed on screen
    notes: list[str] = field(default_factory=list)
    not_reset: list[str] = field(default_factory=list)  # the cards whose reset has failed in this step
    history: HistoryJob | None = None  # the run's line there, once it has begun a change
    failure: Finding | None = None
    failed_result: FailedTask = field(default_factory=FailedTask)  # as Ansible gave it
    worked: bool = False  # whether the host computed before the run changed it
    deferred: bool = False  # it waits for the play that takes hosts one at a time
    beating: bool = False  # a heartbeat keeps the lock
    drained: bool = False
    resumed: bool = False  # the hook that ends a drain is due, or has run
    rebooted: bool = False
    has_halted: bool = False  # this is the host that stopped the others
    is_personal: bool = False  # the run is about the environments of someone who is not root
    is_judged: bool = False  # its last role has been verified

    def start_over(self, is_own_play: bool) -> None:
        """A run may come to a host again. The roles of a user's own play still count as one change."""
        self.drained &= not self.resumed
        self.resumed = self.is_judged = self.is_personal = False
        self.waiting, self.unverified, self.is_standalone = [], [], True
        if not is_own_play:
            self.made, self.notes, self.history = [], [], None
            self.worked = self.rebooted = False


def load(folder: Path) -> Session:
    path = folder / "session"
    return pickle.loads(path.read_bytes()) if path.exists() else Session()


def save(session: Session, folder: Path) -> None:
    (folder / "session").write_bytes(pickle.dumps(session))


def add_result(folder: Path, result: JobResult) -> None:
    """From a module, for the end of its step."""
    if result.get("notes") or result.get("not_reset"):
        known = load(folder)
        known.notes += result.get("notes", [])
        known.not_reset += result.get("not_reset", [])
        save(known, folder)
