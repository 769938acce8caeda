"""The wanted state of a host, one small thing at a time. Each file here is one kind of Item, and is found by itself.

An Item can describe how the host has that thing now, as another Item. The receipt keeps that one, so undoing a change
is only applying the earlier Item.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ...host.snapshot import Snapshot

if TYPE_CHECKING:
    from ...host.sources import SourceEntry
    from ..work import Shelf, Work

ROLES = (
    "repositories",
    "nvidia_driver",
    "cuda",
    "amdgpu_driver",
    "rocm",
    "gpu_access",
    "gpu_settings",
    "frameworks",
    "containers",
    "monitor",
)
# These roles need no stack, and no vendor's repository.
STANDALONE = frozenset(("gpu_access", "gpu_settings", "monitor"))
HEADER = "# Managed by gpuprov. Edits here are reported as drift and undone by `gpuprov repair`.\n"


class Remaining(NamedTuple):
    """What is left on a host once some Items have been taken back."""

    snapshot: Snapshot
    retired: list[Item]
    texts: dict[str, str]  # the files of others, and those of gpuprov's that stay, without their comments

    @property
    def own_sources(self) -> list[SourceEntry]:
        return [source for source in self.snapshot.sources if source.path in self.texts and "gpuprov" in source.path]


@dataclass(frozen=True)
class Item:
    family: ClassVar[dict[str, type[Item]]] = {}
    kind: ClassVar[str]

    role: str
    present: bool = field(default=True, kw_only=True)
    lasting: bool = field(default=False, kw_only=True)  # stays when no longer wanted, until `remove`

    def __init_subclass__(cls, kind: str = "") -> None:
        """`kind` is what receipts call it, and so never changes."""
        if kind:
            cls.kind = kind
            Item.family[kind] = cls

    # What it is called.

    @property
    def subject(self) -> str:
        raise NotImplementedError

    @property
    def key(self) -> str:
        return f"{self.kind} {self.subject}"

    @property
    def place(self) -> str:
        """What a note calls it."""
        return self.subject

    @property
    def what(self) -> str:
        """The change, in a plan's words."""
        raise NotImplementedError

    @property
    def advice(self) -> str:
        """A note for the user, once the change is made."""
        return ""

    # How it is read and compared.

    @property
    def paths(self) -> tuple[str, ...]:
        """The files that the probe must read for it."""
        return ()

    @property
    def units(self) -> tuple[str, ...]:
        """The systemd units that the probe must look at for it."""
        return ()

    def current(self, snapshot: Snapshot) -> Item:
        raise NotImplementedError

    def holds(self, snapshot: Snapshot) -> bool:
        return self.current(snapshot) == self

    def is_due(self, snapshot: Snapshot) -> bool:
        return not self.holds(snapshot)

    def is_known(self, snapshot: Snapshot) -> bool:
        """What could not be read neither holds nor has drifted."""
        return not any(is_hidden(path, snapshot) for path in self.paths)

    def drift(self, snapshot: Snapshot) -> str:
        """What was found and what is wanted, for an Item that does not hold."""
        raise NotImplementedError

    def held(self, snapshot: Snapshot) -> str:
        """What was found, for an Item that is wanted and holds."""
        return f"{self.place} is in place"

    # How it is applied.

    def apply(self, work: Work) -> None:
        raise NotImplementedError

    def activate(self, work: Work) -> None:
        """What makes the change take effect. An interrupted step repeats this for Items that already hold."""

    @property
    def builds_module(self) -> bool:
        return False

    # How it is undone.

    def recorded(self) -> Item:
        """For the receipt, which anyone can read."""
        return self

    def earlier(self, snapshot: Snapshot, shelf: Shelf) -> Item:
        """The Item that undoes this one."""
        return self.current(snapshot)

    def is_edited(self, earlier: Item, snapshot: Snapshot) -> bool:
        """Whether someone has since made it their own, so that it stays."""
        return False

    def is_neither(self, earlier: Item, snapshot: Snapshot) -> bool:
        return self.current(snapshot).present and not self.holds(snapshot) and not earlier.holds(snapshot)

    def needed_by(self, earlier: Item, remaining: Remaining) -> Iterator[str]:
        """Why it must stay, though it is no longer wanted."""
        return iter(())

    def seen(self, snapshot: Snapshot) -> object:
        """What a rollback must bring back."""
        return self.current(snapshot), self.holds(snapshot)


def is_hidden(path: str, snapshot: Snapshot) -> bool:
    return any(f"{path}/".startswith(f"{place}/") for place in snapshot.unreadable)


def digest(text: str) -> str:
    import hashlib

    return hashlib.sha256(text.encode()).hexdigest()
