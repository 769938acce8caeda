"""What gpuprov chose for a host and what it changed there. docs/reference.md describes the file."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from .. import discovery, records
from ..choose.stack import Card, ResolvedProject, Stack
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..probe.layout import RECEIPT
from ..request.request import Request
from . import items
from .items import Item, is_hidden

FORMAT = 1
discovery.modules(items)  # each makes its kind known


@dataclass(frozen=True)
class Entry:
    item: Item
    earlier: Item


@dataclass(frozen=True)
class Choice:
    request: Request
    stacks: tuple[Stack, ...]


@dataclass(frozen=True)
class OwedProof:
    """One that failed, or with no cause one that a change has made due."""

    cause: str = ""
    summary: str = ""


@dataclass(frozen=True)
class Watched:
    """What the entries need every probe to look at, beyond what it always does."""

    paths: tuple[str, ...] = ()
    units: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Receipt:
    format: int = FORMAT
    written_by: str = ""
    request: Request
    stacks: tuple[Stack, ...]
    cards: tuple[Card, ...] = ()
    roles: tuple[str, ...] = ()
    entries: tuple[Entry, ...]
    packages: tuple[str, ...] = ()  # all that gpuprov added, dependencies too
    displaced: dict[str, str] = field(default_factory=dict)  # someone else's driver packages, with their versions
    skipped: tuple[str, ...] = ()  # optional packages that could not be had
    previous: Choice | None = None
    unfinished: tuple[str, ...] = ()  # roles whose step began and did not end
    awaited_boot: str = ""  # the boot during which a driver was installed and could not be loaded
    nvidia_version: str = field(default="", metadata=records.SPARSE)  # as gpuprov last installed or accepted it
    proofs: dict[str, OwedProof] = field(default_factory=dict, metadata=records.SPARSE)  # by what must compute

    watched: Watched | None = field(default=None, metadata=records.SPARSE)

    @property
    def projects(self) -> list[ResolvedProject]:
        return [project for stack in self.stacks for project in stack.projects]

    def entry(self, item: Item) -> Entry | None:
        return next((entry for entry in self.entries if entry.item.key == item.key), None)

    def text(self) -> str:
        return json.dumps(records.dump(self), indent=1) + "\n"


BLANK = Receipt(request=Request(), stacks=(), entries=())


class NotUnderstood(Refusal):
    """The receipt is closed to the caller, or comes from a newer release. Neither says that the host is unwell."""


def read(snapshot: Snapshot) -> Receipt | None:
    """As much of it as this release knows. One that cannot be understood is refused."""
    document = _document(snapshot)
    try:
        receipt = records.load(Receipt, records.known_part(Receipt, document), "the receipt") if document else None
    except (Refusal, RecursionError) as error:
        raise _damaged(error) from None
    if receipt is None:
        return None
    now = _with_projects(Choice(receipt.request, receipt.stacks))
    previous = receipt.previous and _with_projects(receipt.previous)
    return replace(receipt, request=now.request, stacks=now.stacks, previous=previous)


def _with_projects(choice: Choice) -> Choice:
    """0.1.0's single venv becomes the first of the list. The request gets back what only the list stores."""
    request, stacks = choice.request, []
    for stack in choice.stacks:
        only = ResolvedProject(request.project, stack.python, stack.frameworks, variables=stack.venv_env)
        stacks.append(replace(stack, projects=(only,)) if stack.frameworks and not stack.projects else stack)
        if last := stack.project(request.venv):
            asked = last.asked
            request = replace(request, owner=asked.owner, packages=asked.packages, requirements=asked.requirements)
    return Choice(request, tuple(stacks))


def check_can_rewrite(snapshot: Snapshot) -> None:
    """Writing it again would lose what this release does not know of."""
    if read(snapshot) and records.known_part(Receipt, _document(snapshot)) != _document(snapshot):
        raise NotUnderstood(f"{RECEIPT} has fields from a newer gpuprov than this one.", "Upgrade gpuprov.")


def _document(snapshot: Snapshot) -> object:
    if is_hidden(RECEIPT, snapshot):
        raise NotUnderstood(f"{RECEIPT} cannot be read by {snapshot.caller}.", "Give it back the mode 0644.")
    if RECEIPT not in snapshot.files:
        return None
    try:
        document = json.loads(snapshot.files[RECEIPT])
        number = document["format"]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(error) from None
    if isinstance(number, int) and number > FORMAT:
        message = f"{RECEIPT} has format {number}, from a newer gpuprov than this one, and was left as it is."
        raise NotUnderstood(message, "Upgrade gpuprov.")
    return document


def _damaged(error: Exception) -> Refusal:
    way_out = "Restore it from a backup, or move it aside; gpuprov then adopts what is installed."
    return Refusal(f"{RECEIPT} is damaged ({error}), and was left as it is.", way_out)


def framework_proof(name: str, venv: str) -> str:
    return f"{name} in {venv}"


def roles_after(former: Receipt, run: Collection[str], request: Request) -> tuple[str, ...]:
    """`gpu_settings` counts only once it has any, so that a host from before that role has nothing new to record."""
    counted = {role for role in run if role != "gpu_settings" or request.has_settings}
    return tuple(role for role in items.ROLES if role in counted or role in former.roles)
