"""From a call to its hosts: live ones, saved ones or an imagined one."""

from __future__ import annotations

import contextlib
import functools
import os
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from ..errors import Refusal, Unreachable
from ..fleet import reading, targets, transport
from ..fleet.parallel import UNREAD, Unread, in_parallel
from ..fleet.scratch import scratch_folder, socket_folder
from ..host import parse
from ..host.question import Question
from ..host.snapshot import Snapshot
from ..planning.plan import Plan
from ..planning.trial import RunTrial
from ..probe.proof import caller_variables
from ..probe.shapes import Evidence, ProbeAnswer, TrialRequest
from ..report import reports
from ..report.shapes import Report
from ..request import validate
from ..request.request import Request, State, Values
from ..state.items import ROLES
from ..state.receipt import Watched
from . import snapshots
from .call import Call

_DEFAULT_SECONDS = 60
_FRAMEWORK_SECONDS = 1800
_TRIAL_SECONDS = 900
_SIGNS_OF_DAMAGE = (KeyError, TypeError, ValueError, AttributeError, IndexError)


@dataclass
class Remote:
    fleet: targets.Fleet
    target: targets.Target
    flags: Values
    seconds: float | None
    saved: snapshots.Saved | None = None
    tell: reading.Tell | None = None  # how far a burn is
    trials: list[tuple[TrialRequest, ProbeAnswer]] = field(default_factory=list)

    @functools.cached_property
    def variables(self) -> Values:
        return validate.from_variables(self.target.variables)

    @functools.cached_property
    def request(self) -> Request:
        return Request.of(self.flags, self.variables)

    def open_bundle(self, state: State) -> None:
        """For a command that may install."""
        from ..offline import defaults

        if state != "absent":
            self.request = defaults.completed(self.flags, self.variables, provisions=state == "present")
            if self.request.uses_bundle:  # so that the playbook installs from the bundle that was planned with
                self.flags = {**self.flags, "bundle_digest": self.request.bundle_digest}

    @property
    def env(self) -> dict[str, str] | None:
        """A local caller's loader and device variables, which sudo would drop."""
        return caller_variables() if self.target.route == "local" else None

    def evidence(self, question: Question, as_root: bool = False) -> Evidence:
        if self.saved is not None:
            return self.saved.evidence()
        seconds = self.seconds or (_FRAMEWORK_SECONDS if question.deep or question.bench else _DEFAULT_SECONDS)
        # The proof gives up first, so that a hung driver is told from a hung host.
        request = replace(question, seconds=seconds * 0.7, env=self.env).request()
        as_root = as_root or self.target.become or bool(self.fleet.password)
        tell = self.tell if question.burn else None
        return cast(Evidence, reading.ask(self.fleet, self.target, request, seconds + question.burn, as_root, tell))

    def snapshot(self, question: Question, as_root: bool = False) -> Snapshot:
        return self.parsed(self.evidence(question, as_root))

    def parsed(self, evidence: Evidence) -> Snapshot:
        try:
            return parse.snapshot(evidence)
        except _SIGNS_OF_DAMAGE as error:
            raise self.damaged(error) from None

    def damaged(self, error: Exception) -> Refusal:
        return Refusal(f"The evidence from {self.target.name} is damaged ({type(error).__name__}: {error}).")

    def to_change(self, question: Question) -> Snapshot:
        """As root if that can be had. Otherwise the request may be about the caller's own environments."""
        from ..planning import personal

        return personal.for_request(self.snapshot(question, as_root=True), self.request)

    def plan(self, state: State, asking: Question, snapshot: Snapshot, run_trial: RunTrial | None = None) -> Plan:
        """From the answer to that question."""
        from ..indexes import client
        from ..offline import entry

        def look_again(watched: Watched) -> Snapshot:
            return self.to_change(replace(asking, paths=watched.paths, units=watched.units))

        with client.opened(self.fleet.scratch, self.target.route == "local" or bool(self.saved)) as indexes:
            if self.saved:
                return entry.plan(state, self.request, snapshot, ROLES, indexes=indexes, shared=self.fleet.scratch)
            trial = run_trial or self.run_trial
            return entry.plan(state, self.request, snapshot, ROLES, trial, look_again, indexes, self.fleet.scratch)

    def output(self, script: str) -> str:
        """Of a shell, as the caller. Nothing for a saved host, or one that only Ansible reaches."""
        if self.saved is not None or self.target.route == "ansible":
            return ""
        command, seconds = f"env LC_ALL=C sh -c {shlex.quote(script)}", self.seconds or _DEFAULT_SECONDS
        return transport.run(self.target, self.fleet, command, "", seconds).out

    def run_trial(self, request: TrialRequest) -> ProbeAnswer:
        answer = reading.ask(self.fleet, self.target, {"trial": request}, _TRIAL_SECONDS, True)
        self.trials.append((request, answer))
        return answer


@contextlib.contextmanager
def opened(call: Call, stay_connected: bool = False) -> Iterator[list[Remote]]:
    saved = snapshots.load(Path(call.snapshot)) if call.snapshot else {}
    named = [flag for flag, value in (("-H", call.hosts), ("-i", call.inventory), ("--snapshot", saved)) if value]
    if len(named) > 1:
        raise Refusal(f"{' and '.join(named)} each name the target; give one.")
    if call.limit and not call.inventory:
        raise Refusal("-l needs an inventory.", "Name one with -i.")
    with scratch_folder() as scratch, contextlib.ExitStack() as resources:
        inventories = [_inventory(source, scratch) for source in call.inventory]
        if inventories:
            from ..fleet import inventory

            found = inventory.load(inventories, call.limit)
        elif call.hosts:
            found = targets.from_hosts(call.hosts)
        else:
            found = [targets.Target(name, name) for name in saved] or [targets.this_machine()]
        config = str(targets.cleaned(Path(call.ssh_config), scratch)) if call.ssh_config else ""
        fleet = targets.Fleet(tuple(found), scratch, tuple(inventories), config, call.become_password, call.forks)
        if stay_connected and len(found) <= call.forks:  # each connection is a process
            fleet = replace(fleet, sockets=resources.enter_context(socket_folder(scratch)))
            resources.callback(transport.close_masters, fleet)
        yield [Remote(fleet, target, call.flags, call.timeout, saved.get(target.name)) for target in found]


def each(hosts: Sequence[Remote], work: Callable[[Remote], Report], one_by_one: bool = False) -> list[Report]:
    unread = UNREAD.get() or Unread()
    unread.total, unread.names = len(hosts), {remote.target.name for remote in hosts}

    def guarded(remote: Remote) -> Report:
        try:
            outcome = work(remote)
        except Refusal as refusal:
            outcome = reports.refused(refusal)
        except Unreachable as error:
            outcome = reports.unreachable(str(error))
        except _SIGNS_OF_DAMAGE as error:
            if not remote.saved:
                raise
            outcome = reports.refused(remote.damaged(error))
        unread.names.discard(remote.target.name)
        return reports.named(remote.target.name, outcome)

    return list(map(guarded, hosts)) if one_by_one else in_parallel(guarded, hosts, hosts[0].fleet.forks)


def _inventory(source: str, scratch: Path) -> str:
    path = Path(source)
    if not os.path.exists(source) and "," not in source:
        raise Refusal(f"There is no inventory {source!r}.")
    return str(targets.cleaned(path, scratch)) if os.path.isfile(source) else source
