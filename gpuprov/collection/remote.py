"""One task's way to its host: the probe, apt's trial, the lock and the receipt."""

from __future__ import annotations

import base64
import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from ..change import lock
from ..change.jobs import BeginAnswer, BeginJob, EndJob, HistoryJob, LockAct, LockJob, RecordJob
from ..errors import Refusal
from ..host import parse
from ..host.question import Question
from ..host.snapshot import Snapshot
from ..offline import defaults
from ..planning import personal
from ..planning.plan import Plan
from ..planning.question import question
from ..probe import entry as probe
from ..probe.layout import DAMAGED, LOCKS, PROGRAM
from ..probe.shapes import Evidence, ProbeAnswer, ProbeRequest, TrialRequest
from ..records import boolean
from ..request import validate
from ..request.request import COMMANDS, Request, State
from ..state.items.program import Program
from ..state.receipt import Receipt
from . import handoff, heartbeat, pyz, runs, session
from .task import Task

_TRIAL_KEEPS_SECONDS = 600  # after a long wait for an answer or for other hosts, the repositories may have moved on


class Remote:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.session = session.load(task.folder)
        self.handoff = handoff.read(task.host)

    @property
    def plan(self) -> Plan:
        """For the phases that run only while there is one."""
        assert self.session.plan
        return self.session.plan

    @property
    def snapshot(self) -> Snapshot:
        assert self.session.snapshot
        return self.session.snapshot

    @property
    def is_other_plays_turn(self) -> bool:
        return self.task.turn == ("defer" if self.session.deferred else "take")

    def request(self) -> tuple[Request, State]:
        variables = self.task.variables
        state = self.handoff.get("state") or str(variables.get("gpuprov_state", "present")).lower()
        if state not in COMMANDS:
            raise Refusal(f"gpuprov_state must be {' or '.join(COMMANDS)}, not {state!r}.")
        flags, values = self.handoff.get("flags", {}), validate.from_variables(variables)
        request = (
            Request.of(flags, values) if state == "absent" else defaults.completed(flags, values, state == "present")
        )
        names_one = self.task.chosen and "venv" in request.origins and not request.environments
        return replace(request, only_venv=request.venv) if names_one else request, state

    def switch(self, name: str, default: bool) -> bool:
        return boolean(self.task.variables.get(f"gpuprov_{name}", default), f"gpuprov_{name}")

    def question(self, *, compute: bool = False, deep: bool = False, tools: Sequence[str] = ()) -> Question:
        usual = question(
            self.session.request, compute=compute, engines=True, as_caller=self.session.state == "repaired"
        )
        usual = replace(usual, recent=self.session.plan is None and not self.session.waiting)  # for a check alone
        return replace(usual, deep=deep, tools=tuple(tools), access=not self.handoff, env=self.handoff.get("env"))

    def look(self, asking: Question) -> Snapshot:
        known, snapshot = self.session, parse.snapshot(cast(Evidence, self.ask(asking.request())))
        if not known.is_personal:
            may_be = bool(self.handoff) or self.task.role in personal.ROLES
            known.is_personal = may_be and personal.applies(snapshot, known.request)
        known.snapshot = personal.view(snapshot) if known.is_personal and not snapshot.is_root else snapshot
        known.computed = asking.compute
        return known.snapshot

    @property
    def locks(self) -> str:
        """The host's folder of them."""
        return self.snapshot.own_state or LOCKS

    def ask(self, request: ProbeRequest) -> ProbeAnswer:
        return cast(ProbeAnswer, json.loads(self.task.run_bundle(probe.program(request))))

    def run_trial(self, request: TrialRequest) -> ProbeAnswer:
        age = time.time() - self.handoff.get("planned_at", 0)
        is_fresh = self.session.plan is None and age < _TRIAL_KEEPS_SECONDS
        earlier = self.handoff.get("trials", {}).get(handoff.trial_key(request)) if is_fresh else None
        return earlier or self.ask({"trial": request})

    def lock(
        self,
        receipt: Receipt,
        back_up: Mapping[str, bool],
        secrets: Mapping[str, str],
        history: HistoryJob | None = None,
    ) -> BeginAnswer:
        """Takes the lock, and writes the receipt ahead."""
        job: BeginJob = {
            "run_id": self.task.run_id,
            "history": history,
            "ended": "",
            "expected": self.session.on_host,
            "receipt": receipt.text(),
            "paths": dict(back_up),
            "secrets": dict(secrets),
            "program": self._newer_program(receipt),
        }
        answer = self._locking("begin", job)
        if "held_by" in answer and runs.has_ended(answer["held_by"]):
            job["ended"] = answer["held_by"]
            answer = self._locking("begin", job)
        if "held_by" in answer:
            machine = answer["held_by"].split()[0]
            raise Refusal(
                f"Another gpuprov run, from {machine}, is changing this host.", "Try again when it has ended."
            )
        if "outdated" in answer:
            raise Refusal("Another gpuprov run changed this host after the plan was made.", "Run gpuprov again.")
        self.session.receipt, self.session.on_host = receipt, job["receipt"]
        return answer

    def keep_lock(self) -> None:
        if self.task.shell and not self.session.beating:
            heartbeat.start(self.task.run_id, f"{self.locks}/run", self.task.shell)
        self.session.beating = True

    def has_lock(self) -> bool:
        return "held_by" not in self._locking("hold", {"run_id": self.task.run_id})

    def end_step(
        self, receipt: str | None, *, unlock: bool, emptied: Sequence[str] = (), history: HistoryJob | None = None
    ) -> None:
        """Writes that receipt, or with None takes gpuprov's state away."""
        job: EndJob = {
            "run_id": self.task.run_id,
            "receipt": receipt,
            "release": unlock,
            "emptied": list(emptied),
            "history": history,
        }
        if "held_by" in self._locking("end", job):
            raise Refusal("Another gpuprov run has taken this host over.")
        self.session.beating &= not unlock

    def record(self, history: HistoryJob | None) -> None:
        if history:
            self._locking("record", RecordJob(run_id=self.task.run_id, history=history))

    def _locking(self, act: LockAct, job: LockJob) -> BeginAnswer:
        answer = cast(BeginAnswer, json.loads(self.task.run_bundle(lock.program(act, job))))
        self.session.notes += filter(None, [answer.get("unrecorded")])
        return answer

    def _newer_program(self, receipt: Receipt) -> str:
        """The monitor must be able to read whatever receipt is written. A damaged copy is drift, for its role."""
        there = self.snapshot.files.get(PROGRAM, DAMAGED)
        if there == DAMAGED or not any(isinstance(entry.item, Program) for entry in receipt.entries):
            return ""
        program = pyz.build()
        return "" if hashlib.sha256(program).hexdigest() == there else base64.b64encode(program).decode()
