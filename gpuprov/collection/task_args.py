"""From one step's Items to the arguments of the role's tasks, and of the rollback's."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from ..change.jobs import BuildJob, Command, EditJob, PackagesJob, ResetJob, RestoreJob, RollbackJob, VenvJob
from ..choose.stack import Card
from ..planning import hazards
from ..planning.plan import Plan
from ..probe.layout import BACKUPS, PROGRAM, READINGS
from ..state.card_commands import AMD_SCRIPT
from ..state.items import Item
from ..state.items.action import Action
from ..state.items.package import Package
from ..state.receipt import Entry, Receipt
from ..state.roles import containers, gpu_access, gpu_settings, kernel_module, monitor
from ..state.wanted import wanted
from ..state.work import GroupChange, MemberChange, SettingChange, Shelf, Text, Work
from ..vendors import BY_DRIVER_ROLE, VENDORS
from . import pyz, venv_jobs

# Files that our programs write, which go when the program does.
_PRODUCTS = {PROGRAM: (monitor.METRICS, READINGS), AMD_SCRIPT: (containers.AMD_SPEC,)}


class Copy(TypedDict):
    src: str
    dest: str
    mode: str


class WorkArguments(TypedDict):
    systemd: bool
    early: list[Command]
    resets: list[ResetJob]
    disable: list[str]
    restore: list[RestoreJob]
    write: list[Copy]
    edit: EditJob
    packages: PackagesJob | RollbackJob | None
    groups: list[GroupChange]
    members: list[MemberChange]
    settings: list[SettingChange]
    venvs: list[VenvJob]
    enable: list[str]
    enrol: bool
    late: list[Command]


def nothing() -> WorkArguments:
    return {
        "systemd": False,
        "early": [],
        "resets": [],
        "disable": [],
        "restore": [],
        "write": [],
        "edit": {},
        "packages": None,
        "groups": [],
        "members": [],
        "settings": [],
        "venvs": [],
        "enable": [],
        "enrol": False,
        "late": [],
    }


def forward(plan: Plan, role: str) -> Work:
    items = plan.changes_of(role)
    work = _applied(items, plan)
    _activate_undone([entry for entry in plan.retired_by(role) if entry.earlier in items], work)
    # Early, since the same step may take setfacl away.
    work.early += [{"argv": list(argv), "may_fail": False} for argv in gpu_access.revocations(items, work.snapshot)]
    if work.snapshot.is_personal and (logins := plan.host.request.credentials):  # root keeps its own among apt's
        work.secrets[f"{work.snapshot.own_state}/logins"] = "".join(f"{line}\n" for line in logins)
    if work.finishes:
        standing = [item for item in wanted(plan.host) if item.role == role]
        for item in [*standing, *(entry.item for entry in plan.retired_by(role))]:
            item.activate(work)
    return work


def to_change(work: Work, plan: Plan, role: str, receipt: Receipt, folder: Path) -> WorkArguments:
    """`receipt` is the one written ahead of the step."""
    return _arguments(work, "original", folder) | {
        "packages": _packages(work, plan, role, receipt) if _touches_packages(work, plan, role) else None,
        "venvs": list(venv_jobs.forward(plan, role, work)),
        "resets": [_reset(card, plan) for card in plan.host.cards if card.address in work.resets],
    }


def to_undo(plan: Plan, roles: Sequence[str], packages: dict[str, str], folder: Path) -> WorkArguments:
    """`packages` is what was installed before those steps."""
    done = [item for item in plan.changes_of(*roles) if not isinstance(item, Action)]
    entries = [Entry(item, item.earlier(plan.host.snapshot, "step")) for item in done]
    undoing = _applied([entry.earlier for entry in entries], plan)
    _activate_undone(entries, undoing)
    arguments = _arguments(undoing, "step", folder)
    steps = {role: forward(plan, role) for role in roles}
    arguments["venvs"] = [job for role, work in steps.items() for job in venv_jobs.recovering(plan, role, work)]
    if any(_touches_packages(work, plan, role) for role, work in steps.items()):
        builds = [build for vendor in plan.replaces for build in _builds(vendor, plan)]
        builds = [build | {"package": ""} for build in builds]
        arguments["packages"] = {"before": packages, "build": builds, "from_bundle": _is_from_bundle(plan)}
    return arguments


def _applied(items: Sequence[Item], plan: Plan) -> Work:
    work = Work(plan.host.snapshot, containers.may_restart_engine(plan.host))
    for item in items:
        item.apply(work)
        item.activate(work)
    return work


def _activate_undone(entries: Sequence[Entry], work: Work) -> None:
    """A file that comes back is a plain File, which does not know what made the later one take effect."""
    for entry in entries:
        if type(entry.earlier) is not type(entry.item):
            entry.item.activate(work)


def _arguments(work: Work, shelf: Shelf, folder: Path) -> WorkArguments:
    products = {
        product: False
        for path, was_there in work.restore.items()
        for product in _PRODUCTS.get(path, ())
        if not was_there
    }
    going_groups = {group["name"] for group in work.groups if not group["present"]}
    reloads: list[Command] = [
        {"argv": ["systemctl", "restart" if restart else "reload", unit], "may_fail": False}
        for unit, restart in work.reloads.items()
    ]
    return {
        "systemd": work.snapshot.systemd,
        "early": work.early,
        "resets": [],
        "disable": work.disable,
        "restore": [
            {"path": path, "copy": f"{BACKUPS}/{shelf}{path}", "was_there": was_there}
            for path, was_there in (work.restore | products).items()
        ],
        "write": [_staged(text, folder / f"file{number}") for number, text in enumerate(work.write)],
        "edit": work.edit,
        "packages": None,
        "groups": work.groups,
        "members": [member for member in work.members if member["group"] not in going_groups],
        "settings": work.settings,
        "venvs": [],
        "enable": work.enable,
        "enrol": work.enrol,
        "late": [*work.activation, *reloads, *work.late],
    }


def _staged(text: Text, path: Path) -> Copy:
    """Texts go to Ansible as files, so that it neither templates nor logs them."""
    path.write_bytes(pyz.build() if text["text"] is None else text["text"].encode())
    return {"src": str(path), "dest": text["dest"], "mode": text["mode"]}


def _reset(card: Card, plan: Plan) -> ResetJob:
    """Jobs on the other cards need the fabric manager, and so does the reset of an A100."""
    units = [monitor.TIMER]
    if card.vendor == "nvidia":
        is_needed = card.arch == "sm_80" or hazards.jobs(plan.host.snapshot)
        units += ["nvidia-persistenced.service", *([] if is_needed else ["nvidia-fabricmanager.service"])]
    afterwards = list(gpu_settings.sites_own(plan.host, card))
    return {"vendor": card.vendor, "address": card.address, "units": units, "afterwards": afterwards}


def _is_from_bundle(plan: Plan) -> bool:
    return plan.host.request.uses_bundle and not plan.removal


def _releases_packages(work: Work, plan: Plan, role: str) -> bool:
    return work.finishes or any(isinstance(entry.item, Package) for entry in plan.retired_by(role))


def _touches_packages(work: Work, plan: Plan, role: str) -> bool:
    return role not in (monitor.ROLE, gpu_settings.ROLE) and (
        work.packages.is_due or _releases_packages(work, plan, role)
    )


def _packages(work: Work, plan: Plan, role: str, receipt: Receipt) -> PackagesJob:
    asked, outcome = work.packages, plan.outcome
    vendor = BY_DRIVER_ROLE[role].id if role in BY_DRIVER_ROLE else ""
    # What a build needs goes first, so that a new module can be tried before the old one goes.
    first = [name for name, is_tool in asked.install.items() if is_tool and vendor]

    def operand(name: str) -> str:
        return f"{name}={outcome.installs[name]}" if name in outcome.installs else name

    return {
        "prepare": [operand(name) for name in first],
        "install": [operand(name) for name in asked.install if name not in first],
        "remove": [name for name, outright in asked.remove.items() if outright and not plan.removal],
        "reinstall": asked.reinstall,
        "asked_to_go": list(asked.remove),
        "release": _no_longer_wanted(plan, role, receipt) if _releases_packages(work, plan, role) else [],
        "restore": receipt.displaced if asked.restore else {},
        "build": [] if plan.removal else _builds(vendor, plan),
        "ours": list(receipt.packages),
        "trial": {"installs": list(outcome.installs), "added": list(outcome.added), "removals": list(outcome.removals)},
        # Settings are merged back after the packages, so these files still hold gpuprov's own lines.
        "own_edits": [setting["path"] for setting in work.settings],
        "from_bundle": _is_from_bundle(plan),
        "try_first": vendor in plan.replaces,
        "when_ready": [command["argv"] for command in asked.when_ready],
    }


def _no_longer_wanted(plan: Plan, role: str, receipt: Receipt) -> list[str]:
    going = {entry.item.key for entry in plan.retired_by(role)}
    staying = [entry.item for entry in receipt.entries if entry.item.key not in going]
    staying += [item for item in wanted(plan.host) if item.role in plan.host.goal.roles]
    keep = {item.name for item in staying if isinstance(item, Package) and item.present}
    return sorted(set(receipt.packages) - keep)


def _builds(vendor: str, plan: Plan) -> list[BuildJob]:
    """None where that vendor's driver needs no build."""
    drivers = [stack.driver for stack in plan.host.stacks if stack.vendor == vendor and stack.driver]
    return [
        {
            "module": VENDORS[vendor].module,
            "package": each.package,
            "kernels": kernel_module.buildable(vendor, plan.host),
        }
        for each in drivers
        if each.package
    ]
