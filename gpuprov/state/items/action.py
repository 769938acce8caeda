"""Something to do once, such as building a module. It is wanted only while it is due, and is never recorded."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ...host.snapshot import Snapshot
from ..work import Work
from . import Item

Verb = Literal[
    "build", "configure", "enrol", "finish", "mend", "reset", "restore",
    "clear", "describe", "load", "mark", "online", "open", "record", "refresh", "reinstall", "reload", "start",
    "uninstall",
]  # fmt: skip
Stage = Literal["early", "ready", "late"]  # before the step's files, just before its packages, or last


@dataclass(frozen=True)
class Action(Item, kind="action"):
    verb: Verb
    target: str
    why: str
    commands: tuple[tuple[str, ...], ...] = ()  # none where the step itself does it
    stage: Stage = "late"
    may_fail: bool = False  # verification judges the result

    @property
    def subject(self) -> str:
        return f"{self.verb} {self.target}"

    @property
    def what(self) -> str:
        return self.why

    def holds(self, snapshot: Snapshot) -> bool:
        return False

    def drift(self, snapshot: Snapshot) -> str:
        if self.verb == "open" and (node := snapshot.stats.get(self.target)):
            return f"{self.target} has group {node.gid} and mode {node.permissions}; gpuprov would {self.why}"
        found = {
            "finish": f"the step {self.target} began and did not end",
            "clear": f"{self.target} has lost its sources, and should be gone",
            "start": f"{self.target} is stopped, and should run",
        }
        return found.get(self.verb, f"it has yet to {self.why}")

    @property
    def builds_module(self) -> bool:
        return self.verb == "build" or (self.verb == "reinstall" and "dkms" in self.target)

    def apply(self, work: Work) -> None:
        commands = {"early": work.early, "ready": work.packages.when_ready, "late": work.late}[self.stage]
        commands += [{"argv": list(argv), "may_fail": self.may_fail} for argv in self.commands]
        work.packages.is_due |= self.verb in ("build", "configure", "reinstall", "restore")
        if self.verb == "reinstall":
            work.packages.reinstall += self.target.split()
        work.packages.restore |= self.verb == "restore"
        work.enrol |= self.verb == "enrol"
        work.finishes |= self.verb == "finish"
        work.resets += [self.target] if self.verb == "reset" else []
        work.mends += [self.target] if self.verb == "mend" else []


def does(item: Item, *verbs: Verb) -> bool:
    return isinstance(item, Action) and item.verb in verbs
