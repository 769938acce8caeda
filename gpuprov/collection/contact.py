"""What every phase starts from: the task's request, and its host's probe, lock, receipt and files."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..diagnose import planning
from ..errors import Refusal
from ..host import parse
from ..host.snapshot import Snapshot
from ..records import boolean
from ..resolve import cleaning, work
from ..resolve.plan import question
from ..resolve.spec import Asked
from . import controller, pyz, session

Result = dict[str, Any]


@dataclass(frozen=True)
class Task:
    """What the action plugin knows of the task in hand."""

    host: str
    role: str
    following: Sequence[str]  # gpuprov's roles that come straight after this one in the play
    chosen: bool  # whether the user named the role, or one of our playbooks did
    variables: Mapping[str, Any]
    check_mode: bool
    is_local: bool
    failed_result: Mapping[str, Any]
    run_id: str
    folder: Path  # private to this run and host
    module: Callable[[str, dict[str, Any]], Result]


class Contact:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.session = session.load(task.folder)
        self.handoff = session.handoff(task.host)

    def request(self) -> tuple[Asked, str]:
        variables = self.task.variables
        state = self.handoff.get("state") or str(variables.get("gpuprov_state", "present")).lower()
        if state not in planning.STATES:
            raise Refusal(f"gpuprov_state must be {' or '.join(planning.STATES)}, not {state!r}.")
        return Asked(self.handoff.get("flags", {}), cleaning.from_variables(variables)), state

    def switch(self, name: str, default: bool) -> bool:
        return boolean(self.task.variables.get(f"gpuprov_{name}", default), f"gpuprov_{name}")

    def look(self, **more: Any) -> Snapshot:
        known = self.session
        asking = question(
            known.asked, engines=True, as_caller=known.state == "repaired", env=self.handoff.get("env"), **more
        )
        known.snapshot, known.computed = parse.snapshot(self.ask(asking.request())), asking.compute
        return known.snapshot

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        return dict(json.loads(self.task.module("probe", {"request": json.dumps(request)})["answer"]))

    def try_out(self, request: dict[str, Any]) -> dict[str, Any]:
        earlier = self.handoff.get("trials", {}).get(session.trial_key(request)) if self.session.plan is None else None
        return earlier or self.ask({"trial": request})

    def lock(self, job: dict[str, Any]) -> Result:
        job = job | {"run_id": self.task.run_id, "ended": ""}
        answer = self.task.module("step", {"begin": json.dumps(job)})
        if "held_by" in answer and controller.has_ended(answer["held_by"]):
            answer = self.task.module("step", {"begin": json.dumps(job | {"ended": answer["held_by"]})})
        if "held_by" in answer:
            raise Refusal(
                f"Another gpuprov run, from {answer['held_by'].split()[0]}, is changing this host.",
                "Try again when it has ended.",
            )
        if "outdated" in answer:
            raise Refusal("Another gpuprov run changed this host after the plan was made.", "Run gpuprov again.")
        return answer

    def unlock(self, receipt: str | None, release: bool, emptied: list[str]) -> None:
        job = {"run_id": self.task.run_id, "receipt": receipt, "release": release, "emptied": emptied}
        if "held_by" in self.task.module("step", {"end": json.dumps(job)}):
            raise Refusal("Another gpuprov run has taken this host over.")

    def staged(self, tasks: work.Work) -> work.Work:
        """Texts go to Ansible as files, so that it neither templates nor logs them."""
        for number, copy in enumerate(tasks["write"]):
            if "src" not in copy:
                copy["src"] = str(self.task.folder / f"file{number}")
                Path(copy["src"]).write_bytes(pyz.build() if copy.pop("program", False) else copy.pop("text").encode())
        return tasks
