"""What the package indexes say while a bundle is made is said again where there is no network."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from .. import records
from ..choose.indexes import Indexes, Query, Resolution
from ..choose.stack import ResolvedProject
from ..errors import Refusal
from ..planning.hazards import needs_a_bundle
from ..probe.redact import redact
from ..request.project import Project, package_name
from ..request.request import Request
from ..state.items import digest


class Recorder:
    def __init__(self, indexes: Indexes) -> None:
        self.indexes = indexes
        self.answers: dict[str, object] = {}

    def use(self, request: Request) -> None:
        self.indexes.use(request)

    def read(self, url: str) -> str | None:
        page = self.indexes.read(url)
        self.answers[url] = page and redact(page)
        return page

    def resolve(self, query: Query) -> Resolution:
        answer = self.indexes.resolve(query)
        self.answers[_key(query)] = records.dump(answer)
        return answer

    def remembered(self, project: Project) -> tuple[str, ...]:
        return self.indexes.remembered(project)

    def ready(self) -> tuple[ResolvedProject, ...]:
        return ()


class Replay:
    def __init__(self, answers: Mapping[str, object], projects: tuple[ResolvedProject, ...] = ()) -> None:
        self.answers, self.projects = answers, projects

    def use(self, request: Request) -> None:
        """Nothing is reached, so no login is needed."""

    def read(self, url: str) -> str | None:
        page = self._answer(url, url)
        return None if page is None else str(page)

    def resolve(self, query: Query) -> Resolution:
        names = list(dict.fromkeys(map(package_name, query.requirements)))
        asked = f"this set of packages on Python {query.python}: {', '.join(names[:5])}" + ", ..." * (len(names) > 5)
        return records.load(Resolution, self._answer(_key(query), asked), "the bundle's answer")

    def remembered(self, project: Project) -> tuple[str, ...]:
        return ()

    def ready(self) -> tuple[ResolvedProject, ...]:
        return self.projects

    def _answer(self, key: str, asked: str) -> object:
        if key not in self.answers:
            raise Refusal(f"It was not made for {asked}.", cause="wheel-unavailable")
        return self.answers[key]


class Unbundled(Replay):
    """For a host that needs a bundle and is given none. Its controller may wait long for a network that it lacks."""

    def _answer(self, key: str, asked: str) -> object:
        raise needs_a_bundle("install Python packages")


def _key(query: Query) -> str:
    """Without what differs between hosts that can take the same wheels."""
    return digest(repr(replace(query, preferred=(), glibc="")))
