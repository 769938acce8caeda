"""Reads hosts and judges them."""

from __future__ import annotations

import contextlib
import os
from dataclasses import replace

from ..diagnose.findings import SEVERITIES
from ..errors import Refusal
from ..host.question import Question
from ..host.snapshot import Snapshot
from ..planning import pending, personal, projects
from ..planning.question import question
from ..probe import guard
from ..probe.layout import READINGS
from ..report import reports
from ..report.shapes import Report
from ..state.host import Host
from . import hosts
from .call import Call


def check(call: Call, is_monitor: bool = False) -> list[Report]:
    def judge(remote: hosts.Remote) -> Report:
        asking = question_for(remote, call)
        snapshot = remote.snapshot(asking)
        check_named(snapshot, asking, remote)
        environments = asking.venvs if call.env else tuple(snapshot.environments) if remote.saved else ()
        request = replace(remote.request, other_venvs=() if remote.request.only_venv else environments)
        host = Host.as_found(snapshot, request)
        if is_monitor and remote.target.route == "local" and host.receipt:
            _keep_readings(host)
        own = Host.as_found(personal.view(snapshot), request) if snapshot.own_receipt else None
        if request.only_venv:
            host = own if own and own.project(request.only_venv) else host
            projects.check_known(request.only_venv, host.goal, snapshot)
        report = reports.checked(host, list(pending.examine(remote.request, host))) | {"read_at": snapshot.health.time}
        if remote.saved:
            report["address"] = remote.saved.address
        return _with_their_own(report, own) if own and own is not host else report

    with hosts.opened(call) as found:
        outcomes = hosts.each(found, judge)
    for each in outcomes if call.fail_on == "compute" else ():  # a script takes the first error for its reason
        each["findings"].sort(key=lambda finding: not finding["stops_jobs"])
    return outcomes


def _keep_readings(host: Host) -> None:
    from ..diagnose.checks import health

    with contextlib.suppress(OSError):  # on a full disk, the earlier reading serves
        guard.replace_file(READINGS, health.readings(host).text().encode(), 0o644)


def _with_their_own(report: Report, own: Host) -> Report:
    """The environments that the caller has made without root."""
    theirs = reports.checked(own)
    findings = [*report["findings"], *(each for each in theirs["findings"] if each not in report["findings"])]
    return report | {
        "status": "fault" if theirs["status"] == "fault" else report["status"],
        "environments": [*report["environments"], *theirs["environments"]],
        "findings": sorted(findings, key=lambda finding: SEVERITIES.index(finding["severity"])),
    }


def question_for(remote: hosts.Remote, call: Call) -> Question:
    if call.deep and call.no_compute:
        raise Refusal("--deep and --no-compute contradict each other.")
    paths = [os.path.abspath(path) if remote.target.route == "local" else path.rstrip("/") for path in call.env]
    if not all(path.startswith("/") for path in paths):
        raise Refusal("--env needs an absolute path on another host.")
    return replace(
        question(remote.request, compute=not call.no_compute),
        deep=call.deep,
        recent=True,
        container=call.container,
        venvs=tuple(paths),
        first_user=next(iter(remote.request.flagged("users")), ""),
    )


def check_named(snapshot: Snapshot, asking: Question, remote: hosts.Remote) -> None:
    for path in asking.venvs:
        if path not in snapshot.environments or not snapshot.environments[path].is_environment:
            raise Refusal(f"{path} is not a venv or conda environment that {snapshot.caller} can read.")
    if asking.first_user and snapshot.proof_user != asking.first_user and not remote.saved:
        known = snapshot.users.get(asking.first_user)
        raise Refusal(
            "Proving as another user needs root." if known else f"This host knows no user {asking.first_user!r}."
        )
    running = [each for engine in snapshot.engines.values() for each in engine.containers]
    if asking.container and not any(each.inside or each.stopped for each in running):
        names = ", ".join(each.name for each in running) or "none"
        raise Refusal(
            f"No running container is called {asking.container!r}, nor a stopped one; {snapshot.caller} sees: {names}."
        )
