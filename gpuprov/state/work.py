"""The few things that a step can do to a host. Items fill this in, and the role's tasks do it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypedDict

from ..change.jobs import Command, EditJob
from ..host.snapshot import Snapshot

# Where a file's copy lies: `original` is kept until `remove`, and `step` for one run.
Shelf = Literal["original", "step"]


class Text(TypedDict):
    dest: str
    mode: str
    text: str | None  # None for gpuprov.pyz


class GroupChange(TypedDict):
    name: str
    present: bool


class MemberChange(TypedDict):
    user: str
    group: str
    present: bool


class SettingChange(TypedDict):
    path: str
    name: str
    value: str
    present: bool


@dataclass
class PackageWork:
    is_due: bool = False
    install: dict[str, bool] = field(default_factory=dict)  # name: whether it is a tool that outlasts the stack
    remove: dict[str, bool] = field(default_factory=dict)  # name: whether it goes even if something needs it
    reinstall: list[str] = field(default_factory=list)
    restore: bool = False  # the driver that gpuprov replaced
    when_ready: list[Command] = field(default_factory=list)  # once all is downloaded


@dataclass
class Work:
    """In the order in which it is done."""

    snapshot: Snapshot  # of the host before the step
    may_restart_engine: bool

    back_up: list[str] = field(default_factory=list)
    secrets: dict[str, str] = field(default_factory=dict)  # files that must not pass through Ansible's folders
    early: list[Command] = field(default_factory=list)
    resets: list[str] = field(default_factory=list)  # the cards' addresses
    disable: list[str] = field(default_factory=list)
    restore: dict[str, bool] = field(default_factory=dict)  # path: whether there was a file
    write: list[Text] = field(default_factory=list)
    edit: EditJob = field(default_factory=EditJob)
    packages: PackageWork = field(default_factory=PackageWork)
    groups: list[GroupChange] = field(default_factory=list)
    members: list[MemberChange] = field(default_factory=list)
    settings: list[SettingChange] = field(default_factory=list)
    venvs: list[str] = field(default_factory=list)
    enable: list[str] = field(default_factory=list)
    enrol: bool = False
    activation: list[Command] = field(default_factory=list)
    reloads: dict[str, bool] = field(default_factory=dict)  # unit: whether it is restarted instead
    late: list[Command] = field(default_factory=list)

    finishes: bool = False  # an interrupted step
    mends: list[str] = field(default_factory=list)  # damaged venvs

    def once(self, *argv: str, may_fail: bool = False) -> None:
        """A command that makes changes take effect, however many ask for it."""
        if all(command["argv"] != list(argv) for command in self.activation):
            self.activation.append({"argv": list(argv), "may_fail": may_fail})

    def set_card(self, line: str, may_fail: bool) -> None:
        """A line for the shell. One that several Items ask for runs once, after the last of them."""
        self.late = [command for command in self.late if command["argv"][-1] != line]
        self.late.append({"argv": ["sh", "-c", line], "may_fail": may_fail})

    def reload(self, unit: str, restart: bool = False) -> None:
        self.reloads[unit] = restart or self.reloads.get(unit, False)
