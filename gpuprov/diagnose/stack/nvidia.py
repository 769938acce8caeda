"""What only NVIDIA's stack can suffer from. vendors.py says what each name is for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...choose import boards, installed
from ...choose.nvidia import branch_row, has_ended
from ...choose.stack import Driver, Stack
from ...host.proof import Failure
from ...host.snapshot import Snapshot
from ...state import actions
from ...state.host import Host
from ...state.roles import kernel_module, nvidia_driver
from ...vendors import NVIDIA
from ...versions import between, major, this_month, within
from ..findings import Finding
from .remedies import reinstalling

NEEDED_MODULES = r"nvidia(?:[-_]current)?(?:[-_]open)?(?:[-_]uvm)?"  # without uvm it loads, and CUDA finds no GPU
MAKES_ITS_NODES = True
NEEDS_RENDER_NODE = False
CODES: dict[int, str] = {}
BLAS_CODES = {1: "gpu-memory-held", 3: "gpu-memory-held", 8: "arch-unsupported"}
ABORTS_ON_FOREIGN_TARGET: tuple[str, ...] = ()
JETSON_CSV = "/etc/nvidia-container-runtime/host-files-for-container.d/"
_JIT = "libnvidia-ptxjitcompiler.so.1"


def rival(host: Host, role: str) -> Finding | None:
    snapshot = host.snapshot
    if "nouveau" not in snapshot.loaded or ("nvidia" in snapshot.loaded and not _held_by_nouveau(host)):
        return None
    places = kernel_module.blacklists("nouveau", snapshot)
    if places and snapshot.module("nvidia", snapshot.next_kernel):
        summary, fix = "nouveau holds the card until the next boot.", "Reboot, or apply again with --reboot."
        return Finding("nouveau-loaded", "warning", summary, (f"blacklisted in {places[0]}",), fix, reboot=True)
    summary, fix = "nouveau holds the card, so NVIDIA's driver cannot.", "" if role else "Run `gpuprov apply --reboot`."
    return Finding("nouveau-loaded", "error", summary, ("/sys/module/nouveau exists",), fix, role)


def _held_by_nouveau(host: Host) -> bool:
    managed = {card.address for card in host.cards}
    return any(device.driver == "nouveau" and device.address in managed for device in host.snapshot.devices)


def outdated(host: Host, role: str) -> Finding | None:
    snapshot = host.snapshot
    if not nvidia_driver.is_stale(snapshot):
        return None
    loaded, libraries = snapshot.loaded["nvidia"], installed.nvidia_version(snapshot)
    summary = f"The loaded module is {loaded}, and the driver's libraries are {libraries}."
    evidence = (f"/sys/module/nvidia/version: {loaded}", *snapshot.libraries.get("libcuda.so.1", ())[:1])
    module = snapshot.module("nvidia", snapshot.next_kernel)
    if module and (not module.version or within(module.version, libraries)):
        if host.awaits_reboot:
            return Finding(
                "driver-library-mismatch",
                "warning",
                summary,
                evidence,
                "Reboot, or apply again with --reboot.",
                reboot=True,
            )
        return Finding(
            "driver-library-mismatch",
            "error",
            summary,
            evidence,
            "Run `gpuprov repair` to reload the module, or reboot.",
            role,
        )
    return Finding("driver-library-mismatch", "error", summary, evidence, role=role if module else "")


def rival_at_boot(host: Host) -> Finding | None:
    snapshot = host.snapshot
    is_there = snapshot.paths(f"/lib/modules/{snapshot.next_kernel}/*/nouveau.ko*")
    if not is_there or "nouveau" in snapshot.loaded or kernel_module.blacklists("nouveau", snapshot):
        return None
    summary = "nouveau is not blacklisted, and may take the card at the next boot."
    evidence = ("no `blacklist nouveau` in /etc/modprobe.d",)
    return Finding("next-boot", "error", summary, evidence, role=NVIDIA.driver_role)


def outdated_at_boot(host: Host, driver: Driver, role: str) -> Finding | None:
    kernel, libraries = host.snapshot.next_kernel, installed.nvidia_version(host.snapshot)
    module = host.snapshot.module("nvidia", kernel)
    if not (module and module.version) or within(module.version, libraries):
        return None
    summary = f"Kernel {kernel} boots next with module {module.version}, and the libraries are {libraries}."
    build = actions.build_module(role, driver.package, kernel)
    return Finding("next-boot", "error", summary, (module.path,), role=role, items=(build,))


def prebuilt_packages(kernel: str, snapshot: Snapshot) -> list[str]:
    return installed.nvidia_prebuilt(kernel, snapshot)


def services(host: Host, stack: Stack) -> Iterator[Finding]:
    snapshot, unit = host.snapshot, "nvidia-fabricmanager.service"
    fabric = boards.fabric((), snapshot, host.catalog)
    if not (host.owns_kernel("nvidia") and fabric):
        return
    role = "nvidia_driver" if stack.driver and unit in stack.driver.services else ""
    if unit not in snapshot.units:
        yield Finding(
            "fabric-manager",
            "error",
            "This host has NVSwitch, and no fabric manager.",
            (f"{unit} does not exist",),
            role=role,
        )
    elif not snapshot.units[unit].active:
        versions = tuple(
            f"{name} {snapshot.packages[name].version}" for name in snapshot.matching("nvidia-fabricmanager*")
        )
        evidence = (*versions, f"driver {snapshot.loaded.get('nvidia')}")
        lacking = [name for name in boards.companions(fabric) if name not in snapshot.loaded]
        yield Finding(
            "fabric-manager",
            "error",
            "The fabric manager is not running" + "".join(f"; it needs the module {name}" for name in lacking) + ".",
            evidence,
            role="nvidia_driver",
            items=(*map(nvidia_driver.load_companion, lacking), actions.start_unit("nvidia_driver", unit)),
        )


def age(host: Host, stack: Stack) -> Iterator[Finding]:
    version = installed.nvidia_version(host.snapshot)
    branch = branch_row(version, host.catalog) if version else None
    if branch and branch.id == major(version) and has_ended(branch, this_month()):
        yield Finding("end-of-life", "info", f"Driver branch {branch.id} is past its end of life.")
    recorded = host.receipt.nvidia_version if host.receipt and stack.driver and not stack.driver.adopted else ""
    if recorded and version != recorded and major(version) == major(recorded):  # another branch is an error of drift
        summary = f"The driver is {version}, and gpuprov installed {recorded}: it was changed outside gpuprov."
        yield Finding("drift", "info", summary, fix="Run `gpuprov apply` to accept it, with --upgrade for the newest.")
    toolkit = stack.toolkit or (installed.cuda(host.snapshot) if not host.receipt else None)
    if branch and toolkit and not between(major(toolkit.version), "", major(branch.cuda)):
        summary = f"CUDA {toolkit.version} is installed, and driver {version} runs up to {branch.cuda}."
        yield Finding("driver-too-old", "warning", summary, (toolkit.prefix or "the distribution's toolkit",))


def missing_library(failure: Failure, host: Host, stack: Stack, finding: Finding) -> Finding:
    if failure.step != "load":
        return reinstalling(finding, host, NVIDIA.toolkit_role, "libcublas*")
    if host.snapshot.in_container and not stack.driver:
        summary = "This container has the GPU's devices, but not the driver's libcuda.so.1."
        fix = "Start it with the NVIDIA runtime, and NVIDIA_DRIVER_CAPABILITIES=compute,utility."
        return Finding("container-gpu-missing", "error", summary, finding.evidence, fix)
    return reinstalling(finding, host, NVIDIA.driver_role, "libcuda1", "libnvidia-compute*", "libnvidia-tesla-*-cuda1")


def missing_compiler(host: Host, finding: Finding) -> Finding | None:
    if host.snapshot.in_container:
        is_jetson = host.snapshot.platform == "jetson"
        where = f"add it to a csv file in {JETSON_CSV} on the host" if is_jetson else "let the NVIDIA runtime mount it"
        fix = f"Start it with --runtime=nvidia, and {where}."
        return replace(finding, summary=f"This container lacks {_JIT}.", fix=fix)
    packages = ("libnvidia-ptxjitcompiler1", "libnvidia-compute*", "libnvidia-gpucomp*")
    return reinstalling(
        replace(finding, summary=f"The driver cannot load {_JIT}."), host, NVIDIA.driver_role, *packages
    )
