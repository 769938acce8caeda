"""Plans a host, from its bundle where the request names one."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection
from pathlib import Path

from ..choose.indexes import Indexes
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..planning import entry
from ..planning.plan import Plan
from ..planning.trial import RunTrial
from ..request.request import Request, State
from ..state import receipt
from ..state.receipt import Watched


def plan(
    state: State,
    request: Request,
    snapshot: Snapshot,
    roles: Collection[str],
    run_trial: RunTrial | None = None,
    look_again: Callable[[Watched], Snapshot] | None = None,
    indexes: Indexes | None = None,
    shared: Path | None = None,
) -> Plan:
    """`shared` is a folder of the whole run's."""
    if run_trial and not request.bundle and _is_offline(snapshot):
        from .answers import Unbundled

        indexes = Unbundled({})
    if not request.uses_bundle or state == "absent":
        return entry.plan(state, request, snapshot, roles, run_trial, look_again, indexes)
    from .serving import Serving

    serving = Serving(request, snapshot)
    with serving.advising():
        tried = serving.trial(run_trial) if run_trial else None
        planned = entry.plan(state, serving.request, snapshot, roles, tried, look_again, serving.answers)
    serving.check(planned, shared)
    return planned


def _is_offline(snapshot: Snapshot) -> bool:
    with contextlib.suppress(Refusal):  # the planner says what is wrong with the receipt
        return (receipt.read(snapshot) or receipt.BLANK).request.offline
    return False
