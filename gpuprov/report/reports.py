"""Makes one host's entry in the JSON document. Text output is made from the same entry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..choose.nvidia import branch_row, has_ended
from ..choose.platforms import AMD_UNDER_WSL
from ..choose.stack import Card
from ..diagnose.findings import SEVERITIES, Finding, FindingDocument, Status
from ..diagnose.selection import plural
from ..errors import Refusal
from ..planning import disk
from ..planning.plan import Plan, RefusedPlan
from ..state.host import Host
from ..state.items import Item
from ..state.items.card_setting import live_settings
from ..state.items.docker_setting import DockerSetting
from ..state.items.member import Member
from ..state.items.package import Package
from ..state.items.venv import InVenv
from ..state.roles.containers import may_restart_engine
from ..versions import this_month
from . import stacks
from .counters import COUNTERS
from .shapes import Change, Gpu, Report, StackDocument

NO_GPU = "No NVIDIA or AMD GPU was found. To provision for a card that is not fitted yet, name it with --gpu."


def blank(status: Status) -> Report:
    return {
        "status": status,
        "gpus": [],
        "stack": None,
        "environments": [],
        "changes": [],
        "findings": [],
        "refusal": None,
        "notes": [],
    }


def named(host: str, report: Report) -> Report:
    """The name comes first in the document."""
    return {"host": host, **report}


def changes(items: Iterable[Item]) -> list[Change]:
    return [{"role": item.role, "what": item.what} for item in items]


def refused(refusal: Refusal) -> Report:
    findings = [Finding(refusal.cause, "error", refusal.message, fix=refusal.nearest)] if refusal.cause else []
    return blank("refused") | {
        "gpus": _gpus(refusal.cards if isinstance(refusal, RefusedPlan) else ()),
        "refusal": {"message": refusal.message, "nearest": refusal.nearest},
        "findings": _documents(findings),
    }


def unreachable(why: str) -> Report:
    return blank("unreachable") | {"refusal": {"message": why, "nearest": ""}}


def planned(plan: Plan) -> Report:
    host = plan.host
    if not host.stacks and plan.removal:
        return blank("ok") | {"notes": list(plan.notes)}
    if not host.stacks:
        return blank("no-gpu") | {"notes": [*plan.notes, _no_gpu(host)]}
    due = plan.changes_of(*plan.roles)
    report = _with_stacks(blank("ok"), [] if plan.removal else stacks.as_planned(host)) | {
        "gpus": _gpus(host.cards),
        "environments": [each for each in stacks.environments(host) if "frameworks" in host.goal.roles],
        "changes": changes(due),
        "findings": _documents([*plan.warnings, *(() if plan.removal else _ended_branches(host))]),
        "notes": [*plan.notes, *plan.forecasts],
        "origins": host.request.shown_origins,
        "download_bytes": plan.outcome.download_bytes,
        "installed_bytes": plan.outcome.installed_bytes,
        "wheel_bytes": sum(disk.wheel_bytes(project, due, host.snapshot) for project in host.goal.projects),
        "rows": _rows(due),
    }
    environment = host.snapshot.environments.get(host.request.venv)
    if environment and environment.share and host.project(host.request.venv):
        report["shared_venv"] = {"path": host.request.venv, "share": environment.share}
    return report


def checked(host: Host, more: Sequence[Finding] = ()) -> Report:
    from ..diagnose import verdict  # late, so that `plan` need not load every check

    findings = sorted([*more, *verdict.examine(host)], key=lambda finding: SEVERITIES.index(finding.severity))
    status = verdict.status(host, findings)
    results = {gpu.address: gpu for proof in host.snapshot.proofs.values() for gpu in proof.gpus}
    gpus = _gpus(host.cards)
    for gpu in gpus:
        result = results.get(gpu["address"])
        if result is None and gpu["fitted"] and not gpu["address"]:  # as on a Jetson, which has no PCI address
            result = next(iter(results.values()), None)
        gpu |= {"proven": bool(result and result.passed), "blas": bool(result and result.blas)}
        state = host.snapshot.health.card(gpu["address"])
        gpu |= {"device": state.node, "socket": state.socket, "settings": live_settings(state)}
        gpu["health"] = {name: number for name, number in state.numbers.items() if name in COUNTERS}
    return _with_stacks(blank(status), stacks.as_found(host)) | {
        "gpus": gpus,
        "environments": stacks.environments(host),
        "findings": _documents(findings),
        "notes": list(_notes_on_host(host, status)),
    }


def after(plan: Plan, report: Report, made: Sequence[Item]) -> Report:
    """The check that follows a plan, with what the plan has to add."""
    findings = [*report["findings"], *_documents(plan.warnings)]
    return report | {
        "status": "unproven" if plan.is_put_off and report["status"] == "ok" else report["status"],
        "changes": changes(made),
        "findings": sorted(findings, key=lambda finding: finding["severity"] == "info"),
        "notes": list(dict.fromkeys([*plan.notes, *report["notes"], *_notes_on_changes(plan, made)])),
    }


def without_clashes(reports: Sequence[Report]) -> list[Report]:
    """Refuses hosts that share a venv and need different things in it."""

    def needs(each: Report) -> object:
        stack = each["stack"]
        packages = [one["packages"] for one in each["environments"] if one["path"] == each["shared_venv"]["path"]]
        return stack and (stack["frameworks"], stack["python"], stack["env"], packages)

    def verdict_on(own: Report) -> Report:
        sharing = [each for each in reports if "shared_venv" in own and each.get("shared_venv") == own["shared_venv"]]
        if all(needs(each) == needs(own) for each in sharing):
            return own
        names = " and ".join(each["host"] for each in sharing)
        message = f"{names} share {own['shared_venv']['path']}, and need different wheels in it."
        refusal = Refusal(message, "Give each kind of host a gpuprov_venv of its own.")
        return refused(refusal) | {"host": own["host"], "gpus": own["gpus"]}

    return list(map(verdict_on, reports))


def _rows(items: Sequence[Item]) -> list[Change]:
    """A role's packages share a row."""
    rows: list[Change] = []
    for before, item in zip([None, *items], items, strict=False):
        is_second = isinstance(before, Package) and (before.role, before.present) == (item.role, item.present)
        if is_second and isinstance(item, Package):
            rows[-1]["what"] += f", {item.label}"
        else:
            rows += changes([item])
    return rows


def _ended_branches(host: Host) -> Iterator[Finding]:
    for stack in host.stacks:
        version = stack.driver.version if stack.vendor == "nvidia" and stack.driver else ""
        branch = branch_row(version, host.catalog) if version else None
        if branch and branch.id == version and has_ended(branch, this_month()):
            yield Finding("end-of-life", "warning", f"Driver branch {branch.id} is past its end of life.")


def _notes_on_host(host: Host, status: Status) -> Iterator[str]:
    from ..diagnose.checks.containers import run_line

    if status == "no-gpu":
        yield _no_gpu(host)
    elif host.request.containers:
        yield from (f"run containers with: {run_line(host, name)}" for name in host.snapshot.engines)
    if others := [each.path for each in host.goal.projects if not host.is_in_hand(each.path)]:
        yield f"not judged here: {', '.join(others)}; `gpuprov check` judges every environment"
    for path, environment in host.snapshot.environments.items():
        for name, framework in environment.frameworks.items():
            if framework.run and framework.run.devices and not framework.run.error:
                yield f"{name} in {path} computed on {plural(framework.run.devices)}"


def _notes_on_changes(plan: Plan, made: Sequence[Item]) -> Iterator[str]:
    host = plan.host
    if made and plan.outcome.removals:
        yield f"apt removed {', '.join(plan.outcome.removals)}"
    if joined := dict.fromkeys(item.user for item in made if isinstance(item, Member) and item.present):
        yield f"{' and '.join(joined)} must log in again for the new groups to count"
    yield from (item.advice for item in made if item.advice)
    for path in dict.fromkeys(item.path for item in made if isinstance(item, InVenv) and host.project(item.path)):
        is_conda = path in host.snapshot.environments and host.snapshot.environments[path].is_conda
        yield "use the frameworks with: " + (f"conda activate {path}" if is_conda else f". {path}/bin/activate")
    if any(isinstance(item, DockerSetting) and item.needs_restart for item in made) and not may_restart_engine(host):
        yield "Docker takes --device with a CDI name after its next restart; the run line above works now"


def _no_gpu(host: Host) -> str:
    if host.snapshot.platform == "wsl":
        return f"No NVIDIA GPU was found; its driver must be installed in Windows. {AMD_UNDER_WSL}."
    return NO_GPU


def _with_stacks(report: Report, found: list[StackDocument]) -> Report:
    report["stack"] = next(iter(found), None)
    if len(found) > 1:
        report["stacks"] = found
    return report


def _documents(findings: Iterable[Finding]) -> list[FindingDocument]:
    return [finding.document() for finding in findings]


def _gpus(cards: Sequence[Card]) -> list[Gpu]:
    return [
        {
            "vendor": card.vendor,
            "pci_id": card.pci_id,
            "name": card.name,
            "arch": card.arch,
            "address": card.address,
            "fitted": card.fitted,
        }
        for card in cards
    ]
