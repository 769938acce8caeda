"""Runs every host check, and gives the host its one status."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..resolve.goal import DRIVER_ROLES, TOOLKIT_ROLES
from ..resolve.stack import Stack
from .case import Case
from .checks import age, apt_state, computing, containers, drift, driver, frameworks, hardware, next_boot
from .findings import SEVERITIES, Finding


def examine(case: Case, environments: tuple[str, ...] = ()) -> list[Finding]:
    found = [finding for stack in case.goal.stacks for finding in _stack(case, stack)]
    found += [*drift.from_receipt(case), *apt_state.packages(case), *apt_state.sources(case), *hardware.examine(case)]
    found += [*frameworks.examine(case, environments), *containers.examine(case), *age.updates(case)]
    if not any(finding.severity == "error" or finding.reboot for finding in found):
        found += _unproven(case, found)
    unseen = [
        *case.snapshot.unreadable,
        *(["the kernel's log"] if case.snapshot.kernel_log is None and not case.snapshot.is_root else []),
    ]
    if unseen and case.cards:
        found.append(
            Finding(
                "partial-view",
                "info",
                f"{case.snapshot.caller} could not read {', '.join(unseen[:4])}.",
                fix="Run as root to see it.",
            )
        )
    unique = {(finding.cause, finding.summary): finding for finding in found}
    return sorted(unique.values(), key=lambda finding: SEVERITIES.index(finding.severity))


def status(case: Case, findings: Sequence[Finding]) -> str:
    if any(finding.severity == "error" for finding in findings):
        return "fault"
    if not case.cards and not case.receipt:
        return "no-gpu"
    if any(finding.reboot for finding in findings):
        return "reboot"
    return (
        "ok" if case.cards and all(_is_proven(case, card.vendor) and card.fitted for card in case.cards) else "unproven"
    )


def works(case: Case) -> bool:
    return status(case, examine(case)) in ("ok", "unproven")


def _stack(case: Case, stack: Stack) -> Iterator[Finding]:
    found = list(driver.now(case, stack))
    if not found:
        found = list(driver.fabric_manager(case, stack)) if stack.vendor == "nvidia" else []
    found = found or list(computing.examine(case, stack))
    if (
        not any(finding.cause in ("kernel-headers-missing", "dkms-build-failed") for finding in found)
        or case.snapshot.next_kernel != case.snapshot.running_kernel
    ):
        found += next_boot.examine(case, stack)
    found += age.examine(case, stack)
    whole = _is_whole(case, stack)
    yield from (each if whole or each.severity != "error" else replace(each, severity="warning") for each in found)


def _is_whole(case: Case, stack: Stack) -> bool:
    """A stack of which only some roles have been run is not yet expected to compute."""
    needed = {
        DRIVER_ROLES[stack.vendor]: stack.driver and not stack.driver.adopted,
        TOOLKIT_ROLES[stack.vendor]: stack.vendor == "amd" and stack.toolkit and not stack.toolkit.adopted,
        "gpu_access": stack.vendor == "amd" and case.goal.spec.users,
    }
    return case.receipt is None or all(role in case.receipt.roles for role, is_needed in needed.items() if is_needed)


def _is_proven(case: Case, vendor: str) -> bool:
    addresses = {card.address[:-1] for card in case.fitted(vendor)}
    gpus = [gpu for gpu in case.proof(vendor).gpus if gpu.address[:-1] in addresses or "" in addresses]
    if gpus and all(gpu.passed for gpu in gpus):
        return computing.is_confined(case.snapshot) or addresses <= {gpu.address[:-1] for gpu in gpus}
    builds = [each for found in case.snapshot.environments.values() for each in found.frameworks.values()]
    runs = [each.run for each in builds if each.run and each.vendor == vendor]
    return bool(addresses) and not gpus and any(not run.error and run.devices >= len(addresses) for run in runs)


def _unproven(case: Case, found: Sequence[Finding]) -> Iterator[Finding]:
    absent = [card.name for card in case.cards if not card.fitted]
    if absent:
        start = "No card is fitted yet" if len(absent) == len(case.cards) else "A card is not fitted yet"
        yield Finding(
            "not-computed",
            "info",
            f"{start}, so the {' and '.join(absent)} could not be proven.",
            fix="Run `gpuprov check` once it is fitted.",
        )
    if any(finding.cause in ("gpu-busy", "gpu-memory-held", "not-computed") for finding in found):
        return
    for vendor in sorted({card.vendor for card in case.cards if card.fitted}):
        if not _is_proven(case, vendor):
            why = (
                "Not every GPU computed; if time ran out, raise --timeout"
                if case.proof(vendor).attempted
                else "Nothing was computed, as --no-compute asks"
            )
            yield Finding("not-computed", "info", f"{why}.", fix="Run `gpuprov check` for the proof.")
