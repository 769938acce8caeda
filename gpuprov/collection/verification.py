"""The last phase of a role: judge the host, and decide on a reboot and the hooks."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from ..diagnose import access, proofs, tools, verdict
from ..diagnose.checks import drift
from ..diagnose.findings import Finding, Status
from ..errors import Refusal
from ..planning import hazards, pending, scope
from ..planning.plan import Plan
from ..probe.layout import RECEIPT
from ..report import checked, reports, shapes
from ..report.shapes import Report
from ..state.host import Host
from ..state.items import STANDALONE
from ..state.roles.containers import run_options
from . import history, messages, rolling, runs
from .remote import Remote
from .session import Session
from .task import Event, Result


def verify(remote: Remote) -> Result:
    """Each role looks at its own part. The last of a run of roles judges the whole host."""
    known = remote.session
    if known.is_judged:  # so no role has planned since, and this verification stands alone
        known.start_over(is_own_play=False)
        known.plan = None
    if known.plan is None:
        known.request, known.state = remote.request()
        known.unverified, known.is_standalone = [remote.task.role], remote.task.role in STANDALONE
    return _verify(remote, is_again=False)


def verify_again(remote: Remote) -> Result:
    """After a reboot, or before the hook that hands the host back."""
    return _verify(remote, is_again=True)


def _verify(remote: Remote, is_again: bool) -> Result:
    known, task, plan = remote.session, remote.task, remote.session.plan
    known.is_judged = task.is_last
    roles = list(known.unverified) if task.is_last else [task.role]
    if plan and ((task.check_mode and plan.changes) or known.state == "absent" or not plan.host.stacks):
        return _without_a_look(remote, plan, roles)

    known.rebooted |= task.rebooted
    if plan is None or task.rebooted or (task.is_last and (not known.computed or _owes_a_proof(remote))):
        _prove(remote)
    host = Host.as_found(remote.snapshot, known.request)
    own = [finding for role in roles for finding in _own_findings(remote, host, role)]
    lines = [line for role in roles for line in _lines(remote, host, role)]
    if not task.is_last:
        own += _not_in_effect(host, task.role) if task.role in known.done else ()
        if not any(finding.severity == "error" for finding in own):
            if not (host.awaits_reboot and known.request.reboot):  # or it is looked at again after the reboot
                known.unverified = [role for role in known.unverified if role != task.role]
            warnings = [f"warning: {each.summary}" for each in own]
            return _passed([*_changes(remote, roles), *lines, *warnings]) | _facts_so_far(remote, host)
        known.is_judged = True

    report = reports.checked(host, more=own)
    if plan:
        report = reports.after(plan, report, known.made)
        report["notes"] = list(dict.fromkeys([*report["notes"], *known.notes, *_record_proofs(remote, host)]))
    result = _what_follows(remote, report)
    _record_verdict(remote, report, result["reboot"])
    if result["status"] == "fault" and known.is_standalone and not _is_at_fault(host, roles, own):
        result |= {
            "passed": True,
            "warnings": [f"The role's own part is in order, but not the host: {result['msg']}"],
        }
    result["warnings"] += [finding.summary for finding in own if finding.cause == "pending"]
    if result["reboot"] or (result["after_hook"] and not is_again):  # it is verified again, and says this then
        return result
    return result | _ending(remote, report, [*_changes(remote, roles), *lines], result["passed"])


def _passed(lines: list[str]) -> Result:
    return {"passed": True, "msg": "", "checked": lines, "reboot": False, "after_hook": ""}


def _ending(remote: Remote, report: Report, lines: list[str], passed: bool = True) -> Result:
    """Ansible keeps no facts from a failed task, so the role's next task fails. The command needs none."""
    return _facts(remote, report) | {
        "checked": list(dict.fromkeys([*lines, *messages.told(report).splitlines()])),
        "failed": not passed and (bool(remote.handoff) or remote.task.turns_on_facts),
    }


def _facts(remote: Remote, report: Report) -> Result:
    return {"ansible_facts": {"gpuprov": shapes.document(reports.named(remote.task.host, report))}}


def _facts_so_far(remote: Remote, host: Host) -> Result:
    """For the next role's variables. What the roles after this one have yet to do is no drift."""
    known = remote.session
    if not remote.task.chosen:
        return {}
    if host.receipt:
        done = tuple(role for role in host.receipt.roles if role not in known.waiting)
        host = replace(host, receipt=replace(host.receipt, roles=done))
    return _facts(remote, reports.after(remote.plan, reports.checked(host), known.made))


def _own_findings(remote: Remote, host: Host, role: str) -> Iterator[Finding]:
    yield from tools.examine(host, role)
    if remote.session.plan is None and not role:
        yield from pending.examine(remote.session.request, host)
    if remote.session.plan is None and role:
        for name in scope.unmet(role, remote.session.request, host):
            yield Finding("pending", "warning", f"{role} has not been run here with what gpuprov_{name} asks for.")
    if role == "gpu_access":
        yield from access.examine(host, _users(remote, host))


def _users(remote: Remote, host: Host) -> list[str]:
    return list(dict.fromkeys((*host.request.users, *remote.session.request.users)))


def _lines(remote: Remote, host: Host, role: str) -> list[str]:
    return checked.lines(host, role, _users(remote, host)) if role and not remote.handoff else []


def _changes(remote: Remote, roles: Collection[str]) -> list[str]:
    known = remote.session
    told = [item for item in known.untold if item.role in roles or remote.task.is_last]
    known.untold = [item for item in known.untold if item not in told]
    return [f"{'would change' if remote.task.check_mode else 'changed'}: {item.what}" for item in told]


def _is_at_fault(host: Host, roles: Collection[str], own: list[Finding]) -> bool:
    findings = [*own, *(each for each in verdict.examine(host) if each.role in roles or each.cause == "receipt")]
    return any(finding.severity == "error" for finding in findings)


def _without_a_look(remote: Remote, plan: Plan, roles: Collection[str]) -> Result:
    """There is nothing to prove."""
    known, task = remote.session, remote.task
    lines = _changes(remote, roles)
    if task.check_mode and plan.changes:
        lines.append("not checked: the result, since check mode changes nothing")
    elif known.state == "absent" and not lines:
        lines.append("there is nothing to take back")
    report = reports.planned(plan)
    notes = [note for note in report["notes"] if task.check_mode or note not in plan.forecasts]
    report |= {
        "status": "unproven" if plan.is_put_off else report["status"],
        "changes": report["changes"] if task.check_mode else reports.changes(known.made),
        "notes": list(dict.fromkeys(notes + known.notes)),
    }
    if not task.is_last:
        return _passed(lines or ["there is no GPU to set up"]) | _facts(remote, report)
    return _passed([]) | _ending(remote, report, lines) | {"gpuprov": {"report": report}}


def _not_in_effect(host: Host, role: str) -> Iterator[Finding]:
    due = tuple(item.what for item in drift.pending(host) if item.role == role)
    if due and role != "frameworks":  # new wheels may turn out to need libraries, which its second step installs
        yield Finding("drift", "error", f"{role} did not take effect.", due)


def _owes_a_proof(remote: Remote) -> bool:
    known = remote.session
    is_any_owed = bool(known.receipt and known.receipt.proofs)
    return is_any_owed and bool(proofs.untried(Host.as_found(remote.snapshot, known.request)))


def _prove(remote: Remote) -> None:
    known, plan = remote.session, remote.session.plan
    fitted = [stack.vendor for stack in plan.host.stacks if plan.host.has_card(stack.vendor)] if plan else []
    owed = set(known.receipt.proofs) if plan and known.receipt else set()
    compute = remote.switch("compute", True)
    frameworks_are_due = compute and bool(fitted) and (bool(owed) or known.state == "repaired")
    asking = remote.question(compute=compute, deep=remote.switch("deep", False) or frameworks_are_due, tools=tools.ALL)
    if plan and not (known.state == "repaired" or remote.switch("deep", False)):  # nobody else's code is run for it
        due = proofs.untried(Host.as_found(remote.snapshot, known.request)).keys() | (owed if known.rebooted else set())
        paths = [path for subject, path in proofs.of_frameworks(plan.host).items() if subject in due]
        asking = replace(asking, deep=asking.deep and bool(paths), only_venvs=tuple(paths))
    if plan and plan.host.request.containers:
        asking = replace(asking, trial_run=_containers_to_try(remote, fitted, owed))
    remote.look(asking)


def _containers_to_try(remote: Remote, vendors: list[str], owed: set[str]) -> dict[str, dict[str, list[str]]]:
    """The options for each engine and vendor."""
    known = remote.session
    has_changed = known.rebooted or any(item.role == "containers" for item in known.made)
    options: dict[str, dict[str, list[str]]] = {}
    for engine in remote.snapshot.engines:
        for vendor in vendors:
            if has_changed or f"{engine} {vendor}" in owed:
                options.setdefault(engine, {})[vendor] = run_options(engine, vendor, remote.snapshot)
    return options


def _record_proofs(remote: Remote, host: Host) -> list[str]:
    """Writes what the proofs showed into the receipt. Returns notes."""
    known, owed = remote.session, proofs.owed(host)
    if not host.receipt or owed == host.receipt.proofs or remote.task.check_mode or not host.snapshot.may_change:
        return []
    was_locked = known.beating
    try:
        remote.lock(replace(host.receipt, proofs=owed), {}, {})
        remote.end_step(known.on_host, unlock=not was_locked)
    except Refusal as refusal:
        return [f"the result of the proof was not recorded: {refusal.message}"]
    known.snapshot = replace(host.snapshot, files=host.snapshot.files | {RECEIPT: str(known.on_host)})
    return []


def _record_verdict(remote: Remote, report: Report, reboots: bool) -> None:
    known = remote.session
    if reboots:
        history.begun(known, remote.task)["changes"].append({"role": "", "what": "reboot"})
    errors = [finding["summary"] for finding in report["findings"] if finding["severity"] == "error"]
    if known.history and known.plan and known.history["status"] != report["status"]:
        known.history |= {} if reboots else {"status": report["status"], "failure": "".join(errors[:1])}
        remote.record(known.history)


def _what_follows(remote: Remote, report: Report) -> Result:
    """A reboot, the hooks around it, or a stop to the rolling change."""
    known, request, status = remote.session, remote.session.request, report["status"]
    reboot = shapes.asks_for_reboot(report) and request.reboot and not known.rebooted
    if reboot:
        objections = list(_objections_to_reboot(remote, report))
        report["notes"] += objections
        reboot = not objections and not remote.task.check_mode
    before = request.before_hook if reboot and not known.drained else ""
    known.drained |= bool(before)
    after = request.after_hook if known.drained and status in ("ok", "unproven") else ""
    known.resumed = bool(after)

    event: Event = {"report": report}
    if reboot:
        event["progress"] = f"running the hook {before}, then rebooting" if before else "rebooting"
    elif why := _reason_to_halt(known, remote.task.host, status):
        rolling.halt(remote.task.folder.parent, why)
        known.has_halted, event["halted"] = True, why
    if after:
        event["progress"] = f"running the hook {after}"
    message = messages.told(report)
    return {
        "role": remote.task.role,
        "status": status,
        "msg": message,
        "passed": status != "fault",
        "warnings": [message] if status == "reboot" and not reboot else [],
        "reboot": reboot,
        "before_hook": before,
        "after_hook": after,
        "gpuprov": event,
    }


def _objections_to_reboot(remote: Remote, report: Report) -> Iterator[str]:
    if remote.task.is_local or remote.snapshot.boot_id == runs.boot_id():
        yield "gpuprov does not reboot the machine that it runs on"
    if any(finding["cause"] == "secure-boot" for finding in report["findings"]):
        yield "not rebooted, since the key must be enrolled at the console"
    if hazards.jobs(remote.snapshot) and "busy-gpu" not in remote.session.request.allow:
        yield "not rebooted while a job uses the GPU"


def _reason_to_halt(known: Session, host: str, status: Status) -> str:
    if not (known.plan and known.snapshot and (known.made or known.rebooted)):
        return ""
    if known.worked and not proofs.computes(known.snapshot):
        return f"{host} computed before this change, and no longer does"
    if status == "fault" and rolling.is_disruptive(known.plan):
        return f"{host} has a fault after this change"
    return ""
