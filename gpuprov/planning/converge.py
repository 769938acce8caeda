"""From a goal to its plan: the diff, apt's trial, and the checks that must pass before any change."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ..choose import amd, choice
from ..choose.card_names import architecture
from ..choose.installed import in_driver_family
from ..diagnose.findings import Finding
from ..errors import Refusal
from ..state import actions
from ..state.diff import Difference, diff
from ..state.host import Host
from ..state.items import ROLES, Item
from ..state.items.action import Action
from ..state.items.package import Package
from ..state.items.venv import InVenv
from ..state.receipt import BLANK, Receipt
from ..state.wanted import wanted
from ..vendors import VENDORS
from . import disk, hazards, indexes, settings, trial
from .plan import Plan
from .trial import Outcome, RunTrial

_MOST_TRIALS = 6


def converge(
    host: Host,
    roles: Collection[str],
    run_trial: RunTrial | None,
    extra: Sequence[Item] = (),
    passed_over: Collection[Item] = (),
) -> Plan:
    host, difference, outcome = _after_trials(host, roles, run_trial, extra)
    host = difference.without_spared(host)
    changes = [item for item in difference.changes if item.is_known(host.snapshot) and item not in passed_over]
    unknown = _check_readable(host, difference)
    if any(isinstance(item, Package) for item in changes) and host.snapshot.half_configured:
        role = next(item.role for item in changes if isinstance(item, Package))
        changes.insert(0, actions.settle_dpkg(role))

    hazards.check_changes(host, changes)
    hazards.check_dpkg_can_install(host, changes, outcome)
    disk.check_room(host, changes, outcome)
    warnings = (*_check_builds(host, changes, outcome), *_kernel_warnings(host, changes))
    replaces = hazards.replaces_driver(host, changes, outcome)
    if run_trial:
        indexes.check_wheels(host, changes, run_trial)
        _check_way_back(host, outcome, replaces, run_trial)

    if not changes and (difference.retired or _differs(host.goal, host.receipt)):
        first = min(roles, key=ROLES.index)
        changes.append(Action(first, "record", "receipt", "record the request and its stack in the receipt"))
    removals = [f"apt removes {', '.join(outcome.removals)}"] if outcome.removals else []
    plan = Plan(
        host=host,
        changes=tuple(changes),
        retired=difference.retired,
        outcome=outcome,
        notes=(*difference.notes, *unknown, *_side_notes(host), *settings.notes(host, changes)),
        warnings=warnings,
        replaces=tuple(replaces),
        forecasts=(*removals, *venv_forecasts(changes)),
    )
    return spare_jobs(plan)


def venv_forecasts(changes: Sequence[Item]) -> list[str]:
    paths = dict.fromkeys(item.path for item in changes if isinstance(item, InVenv) and not item.present)
    return [f"whatever in {path} is not as gpuprov wrote it stays, with what it needs" for path in paths]


def _check_readable(host: Host, difference: Difference) -> list[str]:
    """Notes for a caller who can only look. Root changes nothing that it cannot see."""
    snapshot = host.snapshot
    places = list(
        dict.fromkeys(
            i.path if isinstance(i, InVenv) else next(iter(i.paths), i.subject)
            for i in difference.changes
            if not i.is_known(snapshot)
        )
    )
    if places and snapshot.is_root:
        why = snapshot.environments[places[0]].unreadable if places[0] in snapshot.environments else "it is closed"
        raise Refusal(f"{places[0]} cannot be read ({why}), so it cannot be changed safely.", "Open it to its owner.")
    return [f"{snapshot.caller} cannot read {place}, so the plan leaves it out" for place in places]


def _after_trials(
    host: Host, roles: Collection[str], run_trial: RunTrial | None, extra: Sequence[Item]
) -> tuple[Host, Difference, Outcome]:
    for attempt in range(_MOST_TRIALS):
        difference = diff(host, roles)
        due = list({item.key: item for item in (*extra, *difference.changes)}.values())
        updatable = [
            i for i in wanted(host) if isinstance(i, Package) and i.role in roles and not i.lasting and i not in due
        ]
        tried = due + (updatable if host.request.upgrade else [])
        if run_trial and host.request.offline and not host.request.bundle:
            hazards.check_needs_no_bundle(tried, host.snapshot)
            run_trial = None
        if run_trial is None or not trial.is_needed(tried):
            return host, replace(difference, changes=tuple(due)), Outcome()
        answer = trial.run(trial.request(tried, host), run_trial)
        adjusted = trial.adjust(host, tried, answer)
        if adjusted == host or attempt == _MOST_TRIALS - 1:
            break
        host = adjusted
    outcome = trial.judge(host, tried, answer)
    updates = [
        replace(i, version=outcome.installs[i.name])
        for i in updatable
        if host.request.upgrade and i.name in outcome.installs
    ]
    if updates:
        host = replace(host, updates=tuple(item.name for item in updates))
        due = [*updates, *diff(host, roles).changes]
    return host, replace(difference, changes=tuple(trial.with_keys(due, answer))), outcome


def _check_builds(host: Host, changes: Sequence[Item], outcome: Outcome) -> Iterator[Finding]:
    for row, kernel in hazards.broken_builds(host, changes, outcome):
        where = f"kernel {kernel}" if kernel else f"kernels from {row.first_kernel}"
        text = f"{row.package} {row.version} does not build for {where}: {row.error}."
        if kernel and "known-bad-build" not in host.request.allow:
            others = host.afresh({"source": "vendor", "driver": "auto"})
            ways = [f"--source vendor ({choice.summary(stack)})" for stack in others if stack.vendor == "nvidia"]
            ways += [f"kernel {row.works_on}"] if row.works_on else []
            instead = f"What works: {' or '.join(ways)}. " if ways else ""
            raise Refusal(text, instead + "--allow known-bad-build tries it anyway.", "dkms-build-failed")
        if not kernel:
            text += " On a host with such a kernel, this plan is refused."
        yield Finding("dkms-build-failed", "warning", text)


def _kernel_warnings(host: Host, changes: Sequence[Item]) -> Iterator[Finding]:
    in_box = any(stack.driver and stack.driver.module == "kernel" for stack in host.stacks)
    for name, arch in {(card.name, card.arch) for card in host.goal.cards if in_box and changes and card.fitted}:
        if advice := amd.kernel_advice(name, architecture(arch, host.catalog), host.snapshot):
            yield Finding("driver-too-old", "warning", f"{advice} {amd.newer_kernel(host.snapshot)}")


def _check_way_back(host: Host, outcome: Outcome, replaces: Sequence[str], run_trial: RunTrial) -> None:
    """With today's sources, since a rollback restores those first."""
    working = [
        vendor for vendor in replaces if VENDORS[vendor].module in host.snapshot.loaded or not host.has_card(vendor)
    ]
    going = {name: version for name, version in outcome.replaced.items() if in_driver_family(name)}
    if not (working and going) or "replace-driver" in host.request.allow:
        return
    running = host.snapshot.running_kernel
    if any(name.endswith(running) for name in host.goal.skipped):
        message = (
            f"No repository has headers for the running kernel {running}, so the new driver cannot be built for it."
        )
        raise Refusal(message, "Boot the newest kernel first, or use --allow replace-driver.", "kernel-headers-missing")
    offers = trial.run({"ask": sorted(going)}, run_trial)["offers"]
    if lost := [f"{name} {version}" for name, version in going.items() if version not in offers[name]["versions"]]:
        raise Refusal(
            f"No repository still has {', '.join(lost[:3])}, so a failed change could not be rolled back.",
            "Consent with --allow replace-driver.",
        )


def spare_jobs(plan: Plan) -> Plan:
    if in_the_way := ", ".join(settings.jobs_in_the_way(plan.host, plan.disturbs)):  # no consent would help
        text = f"The cards keep their layout, and nothing is changed, while they run {in_the_way}."
        if plan.removal:
            raise Refusal(text, "Run this again when that has ended.", "gpu-busy")
        return Plan(plan.host.unchanged(), warnings=(Finding("gpu-busy", "warning", text),))
    jobs = hazards.jobs(plan.host.snapshot)
    if not (plan.replaces and jobs) or "busy-gpu" in plan.host.request.allow:
        return plan
    names = ", ".join(dict.fromkeys(jobs))
    if plan.removal:
        raise Refusal(f"Nothing is removed while the GPU runs {names}.", "--allow busy-gpu goes ahead.", "gpu-busy")
    text = (
        f"This host keeps its driver, and nothing is changed, while the GPU runs {names}. --allow busy-gpu goes ahead."
    )
    return Plan(plan.host.unchanged(), warnings=(Finding("gpu-busy", "warning", text),))


def _differs(intended: Receipt, former: Receipt | None) -> bool:
    def core(each: Receipt) -> tuple[object, ...]:
        places = [(card.pci_id, card.address) for card in each.cards]
        return each.request, [choice.essence(stack) for stack in each.stacks], places, each.roles, each.skipped

    return (
        former is None
        or core(intended) != core(former)
        or intended.nvidia_version != former.nvidia_version
        or [s.basis for s in intended.stacks] != [s.basis for s in former.stacks]
    )


def _side_notes(host: Host) -> list[str]:
    former = host.receipt or BLANK
    notes = [
        f"{name} is left out: it cannot be had, or would bring a new kernel"
        for name in host.goal.skipped
        if name not in former.skipped and not host.snapshot.imagined  # to which every kernel is new
    ]
    for stack in host.stacks:
        if stack.driver and stack.driver.package and not host.snapshot.kernels and not host.snapshot.imagined:
            notes.append(f"no kernel is installed, so the {VENDORS[stack.vendor].module} module is built when one is")
    return notes
