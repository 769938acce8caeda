"""The last phase of a role: judge the host, and decide on a reboot and the hooks."""

from __future__ import annotations

from ..diagnose import report
from ..diagnose.case import open_case
from ..diagnose.checks import drift, tools
from ..diagnose.findings import Finding
from ..resolve import hazards
from ..resolve.wanted.containers import run_options
from . import controller, telling
from .contact import Contact, Result


class Verification(Contact):
    def verify(self, rebooted: bool = False) -> Result:
        known, task = self.session, self.task
        if known.plan is None:
            known.asked, known.state = self.request()
        if known.plan and (
            (task.check_mode and known.plan.changes) or known.state == "absent" or not known.plan.goal.stacks
        ):
            outcome = report.planned(known.plan)
            outcome |= {"changes": known.made, "notes": outcome["notes"] + known.notes}
            deferred = any(cause == "gpu-busy" for cause, _ in known.plan.warnings)
            return (
                {}
                if task.following
                else {"gpuprov": {"report": outcome | ({"status": "unproven"} if deferred else {})}}
            )
        known.rebooted |= rebooted
        if known.plan is None or rebooted or (not task.following and not known.computed):
            self._prove()
        assert known.snapshot
        case = open_case(known.snapshot, known.asked)
        own = list(tools.examine(case, task.role))
        if task.following:
            due = [
                item.what for item in (drift.pending(case) if task.role in known.done else ()) if item.role == task.role
            ]
            own += (
                [Finding("drift", "error", f"{task.role} did not take effect.", tuple(due))]
                if due and task.role != "frameworks"
                else []
            )
            if not own:
                return {}
        outcome = report.checked(case, more=own)
        outcome = report.after(known.plan, outcome, known.made) if known.plan else outcome
        consent, status = known.asked.consent, outcome["status"]
        reboot = status == "reboot" and consent.reboot and not known.rebooted and self._may_reboot(outcome)
        before = consent.before_hook if reboot and not known.drained else ""
        known.drained |= bool(before)
        after = consent.after_hook if known.drained and status in ("ok", "unproven") else ""
        result = {
            "status": status,
            "msg": telling.told(outcome),
            "reboot": reboot,
            "before_hook": before,
            "after_hook": after,
        }
        said = {"report": outcome} | ({"progress": "rebooting"} if reboot else {})
        return result | {
            "failed": status == "fault",
            "warnings": [result["msg"]] if status == "reboot" and not reboot else [],
            "gpuprov": said,
        }

    def _prove(self) -> None:
        known = self.session
        changed = {change["role"] for change in known.made}
        fitted = (
            [stack.vendor for stack in known.plan.goal.stacks if known.plan.goal.fitted(stack.vendor)]
            if known.plan
            else []
        )
        trial_run = {}
        if (
            known.snapshot
            and known.plan
            and known.plan.goal.spec.containers
            and ("containers" in changed or known.rebooted)
        ):
            trial_run = {
                engine: {v: run_options(engine, v, known.snapshot) for v in fitted}
                for engine in known.snapshot.engines
                if fitted
            }
        deep = self.switch("deep", False) or (bool(fitted) and "frameworks" in changed)
        self.look(compute=self.switch("compute", True), tools=tools.ALL, deep=deep, trial_run=trial_run)

    def _may_reboot(self, outcome: report.Report) -> bool:
        snapshot, causes = self.session.snapshot, {finding["cause"] for finding in outcome["findings"]}
        assert snapshot
        objections = {
            "gpuprov does not reboot the machine that it runs on": self.task.is_local
            or snapshot.boot_id == controller.boot_id(),
            "not rebooted, since the key must be enrolled at the console": "secure-boot" in causes,
            "not rebooted while a job uses the GPU": bool(hazards.jobs(snapshot))
            and "busy-gpu" not in self.session.asked.consent.allow,
        }
        outcome["notes"] += [text for text, holds in objections.items() if holds]
        return not any(objections.values()) and not self.task.check_mode
