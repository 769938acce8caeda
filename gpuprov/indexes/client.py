"""Answers what choosing asks of the indexes. Each question is asked once in a run, so all its hosts get one answer."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import records
from ..choose.indexes import Query, Resolution
from ..choose.stack import ResolvedProject
from ..errors import Refusal
from ..request.project import Project
from ..request.request import Request
from . import memory

if TYPE_CHECKING:
    from .network import Network
    from .uv import Uv


@contextlib.contextmanager
def opened(answers: Path | None = None, is_local: bool = True) -> Iterator[Client]:
    """`answers` is a folder that the run's processes share. Only on the host itself does its proxy serve."""
    with contextlib.ExitStack() as resources:
        yield Client(answers, is_local, resources)


class Client:
    """Most plans ask nothing, so nothing is loaded until it is needed."""

    def __init__(self, answers: Path | None, is_local: bool, resources: contextlib.ExitStack) -> None:
        self._request, self._answers, self._is_local, self._resources = Request(), answers, is_local, resources
        self._known: dict[str, Any] = {}
        self._uv: Uv | None = None

    def use(self, request: Request) -> None:
        self._request = request

    def read(self, url: str) -> str | None:
        page: str | None = self._once(url, lambda: self._network().read(url))
        return page

    def resolve(self, query: Query) -> Resolution:
        return records.load(
            Resolution, self._once(repr(query), lambda: records.dump(self.uv.resolve(query))), "uv's answer"
        )

    def remembered(self, project: Project) -> tuple[str, ...]:
        """As they were when the run began, or its first host would change the question for the rest."""
        return tuple(self._once(memory.key(project), lambda: memory.read(project)))

    def ready(self) -> tuple[ResolvedProject, ...]:
        return ()

    def _network(self) -> Network:
        from .network import Network

        request = self._request
        return Network("\n".join(request.credentials), request.proxy if self._is_local else "", request.ca_cert)

    @property
    def uv(self) -> Uv:
        from . import uv

        self._uv = self._uv or self._resources.enter_context(uv.opened(self._network()))
        return self._uv

    def _once(self, question: str, ask: Callable[[], object]) -> Any:
        key = hashlib.sha256(question.encode()).hexdigest()
        if key not in self._known:
            self._known[key] = self._shared(self._answers / f"index-{key}", ask) if self._answers else _outcome(ask)
        if "refusal" in self._known[key]:
            raise Refusal(*self._known[key]["refusal"])
        return self._known[key]["answer"]

    def _shared(self, path: Path, ask: Callable[[], object]) -> Any:
        with path.open("a+") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if not path.stat().st_size:
                json.dump(_outcome(ask), file)
            file.seek(0)
            return json.load(file)


def _outcome(ask: Callable[[], object]) -> dict[str, object]:
    try:
        return {"answer": ask()}
    except Refusal as refusal:
        return {"refusal": [refusal.message, refusal.nearest, refusal.cause]}
