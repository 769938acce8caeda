"""What the package indexes say while a bundle is made is said again where there is no network."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from .. import records
from ..choose.indexes import Indexes, Query, Resolution
from ..errors import Refusal
from ..probe.redact import redact
from ..request.project import Project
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


class Replay:
    def __init__(self, answers: Mapping[str, object]) -> None:
        self.answers = answers

    def use(self, request: Request) -> None:
        """Nothing is reached, so no login is needed."""

    def read(self, url: str) -> str | None:
        page = self._answer(url, url)
        return None if page is None else str(page)

    def resolve(self, query: Query) -> Resolution:
        asked = f"{', '.join(query.requirements[:5])} on Python {query.python}"
        return records.load(Resolution, self._answer(_key(query), asked), "the bundle's answer")

    def remembered(self, project: Project) -> tuple[str, ...]:
        return ()

    def _answer(self, key: str, asked: str) -> object:
        if key not in self.answers:
            raise Refusal(f"Nothing was resolved for {asked}.", cause="wheel-unavailable")
        return self.answers[key]


def _key(query: Query) -> str:
    """Without what differs between hosts that can take the same wheels."""
    return digest(repr(replace(query, preferred=(), glibc="")))
