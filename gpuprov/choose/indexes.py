"""What choosing may ask of the package indexes. gpuprov.indexes answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Protocol

from ..request.project import Project
from ..request.request import Request
from .stack import Release, ResolvedProject


@dataclass(frozen=True, kw_only=True)
class Query:
    """Requirements to resolve for one host."""

    requirements: tuple[str, ...]
    constraints: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()  # names that count as met
    preferred: tuple[str, ...] = ()  # pins, taken where they fit
    vendors: tuple[str, ...] = ()  # indexes that are asked first
    options: tuple[str, ...] = ()  # lines of a requirements file
    index: str = ""  # in place of PyPI
    python: str
    machine: str
    glibc: str


@dataclass(frozen=True)
class Resolution:
    """Has releases, or else says why there are none."""

    releases: tuple[Release, ...] = ()
    origins: dict[str, str] = field(default_factory=dict)  # package: the index that has it
    failure: str = ""  # in uv's words
    named: tuple[str, ...] = ()  # the words in them that may be packages
    is_about_python: bool = False  # another Python may do better
    unbuilt: str = ""  # the package whose source would not say what it needs
    wants_torch: bool = False  # to be built


class Indexes(Protocol):
    """Each method refuses where a server gives no answer."""

    def use(self, request: Request) -> None:
        """From now on, with that request's proxy, logins and certificates."""

    def read(self, url: str) -> str | None:
        """A project's page, as HTML, or a wheel's METADATA. None where there is none."""

    def resolve(self, query: Query) -> Resolution: ...

    def remembered(self, project: Project) -> tuple[str, ...]:
        """The pins that the same packages last got on any host."""

    def ready(self) -> tuple[ResolvedProject, ...]:
        """Environments that can be had only as they were resolved elsewhere."""
