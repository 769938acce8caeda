"""The changes that would bring one host to its goal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..choose.stack import Card
from ..diagnose.findings import Finding
from ..errors import Refusal
from ..state.host import Host
from ..state.items import ROLES, Item
from ..state.receipt import Entry
from . import settings
from .trial import Outcome


@dataclass(frozen=True)
class Plan:
    host: Host
    changes: tuple[Item, ...] = ()
    retired: tuple[Entry, ...] = ()
    outcome: Outcome = field(default_factory=Outcome)
    notes: tuple[str, ...] = ()
    warnings: tuple[Finding, ...] = ()
    replaces: tuple[str, ...] = ()  # vendors whose driver goes or is reloaded
    removal: bool = False
    forecasts: tuple[str, ...] = ()  # notes on what will happen, which a report of what did happen leaves out

    @property
    def roles(self) -> list[str]:
        """Those with something to do, in the order in which they run."""
        busy = {item.role for item in self.changes} | {entry.item.role for entry in self.retired}
        return [role for role in (ROLES[::-1] if self.removal else ROLES) if role in busy]

    @property
    def is_put_off(self) -> bool:
        """Nothing is changed, since a job is running."""
        return any(warning.cause == "gpu-busy" for warning in self.warnings)

    @property
    def disturbs(self) -> list[str]:
        """The cards that are reset or laid out anew."""
        return settings.disturbed(self.host, self.changes)

    def changes_of(self, *roles: str) -> list[Item]:
        return [item for role in roles for item in self.changes if item.role == role]

    def retired_by(self, *roles: str) -> list[Entry]:
        return [entry for entry in self.retired if entry.item.role in roles]


class RefusedPlan(Refusal):
    """With the cards that the request was for."""

    def __init__(self, refusal: Refusal, cards: Sequence[Card]) -> None:
        super().__init__(refusal.message, refusal.nearest, refusal.cause)
        self.cards = cards
