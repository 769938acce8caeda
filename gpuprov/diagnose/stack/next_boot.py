"""Whether the kernel that boots next will have a working driver."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...choose.stack import Stack
from ...state import actions
from ...state.host import Host
from ...state.roles import kernel_module
from ...vendors import VENDORS
from ..findings import Finding
from .vendors import CHECKS

_DOES_NOTHING = r"(?:\S*/)?(?:false|true|:|exit)(?:\s.*)?"


def examine(host: Host, stack: Stack) -> Iterator[Finding]:
    yield from _module(host, stack)
    driver, roles = stack.driver, host.receipt.roles if host.receipt else None
    is_set_up = driver and (roles is None or driver.adopted or VENDORS[stack.vendor].driver_role in roles)
    if is_set_up and host.snapshot.next_kernel and host.snapshot.platform in ("host", "container"):
        yield from _damage(host, stack)
        yield from _bans(host, stack.vendor)


def _damage(host: Host, stack: Stack) -> Iterator[Finding]:
    snapshot, driver, role = host.snapshot, stack.driver, VENDORS[stack.vendor].driver_role
    kernel = snapshot.next_kernel
    paths = kernel_module.damaged(stack.vendor, kernel, snapshot)
    if not (paths and driver):
        return
    summary = f"Kernel {kernel} boots next, and its {VENDORS[stack.vendor].module} module is damaged."
    evidence = tuple(f"{path} is {snapshot.damaged_modules[path]}" for path in paths)
    prebuilt = CHECKS[stack.vendor].prebuilt_packages(kernel, snapshot)
    if driver.package and "/updates/" in paths[0]:
        action = actions.build_module(role, driver.package, kernel)
    elif prebuilt:
        action = actions.reinstall(role, prebuilt[0])
    else:
        yield Finding("next-boot", "error", summary, evidence, "Reinstall the kernel or driver that it came with.")
        return
    yield Finding("next-boot", "error", summary, evidence, role=role, items=(action,))


def _bans(host: Host, vendor: str) -> Iterator[Finding]:
    """Lines in other people's files, which gpuprov does not edit."""
    snapshot, names, module = host.snapshot, CHECKS[vendor].NEEDED_MODULES, VENDORS[vendor].module
    forbids = re.compile(rf"install\s+{names}\s+{_DOES_NOTHING}|alias\s+{names}\s+(off|null)|module_blacklist=.*")
    mentions = re.compile(rf"blacklist\s+{names}|\S+blacklist=(.*,)?{names}(,.*)?")
    places = {path: text.splitlines() for path, text in snapshot.files.items() if "/modprobe.d/" in path}
    places |= {path: list(filter(mentions.fullmatch, words)) for path, words in snapshot.boot_blacklists.items()}
    for path, lines in places.items():
        if path.startswith("/usr/") and f"/etc/modprobe.d/{path.rpartition('/')[2]}" in snapshot.files:
            continue  # the file of that name in /etc takes its place
        then = "sudo update-grub" if path in snapshot.boot_blacklists else "sudo update-initramfs -u"
        for line in (line.split("#")[0].strip() for line in lines):
            fix = f"Take `{line}` out of {path}, and run `{then}`."
            if forbids.fullmatch(line):
                summary = f"{path} keeps the {module} driver from loading at the next boot."
                yield Finding("next-boot", "error", summary, (line,), fix)
            elif mentions.fullmatch(line):  # a site may load a blacklisted module by name, later in the boot
                summary = f"{path} blacklists the {module} driver, so the next boot loads it only if something asks."
                yield Finding("next-boot", "warning", summary, (line,), fix)


def _module(host: Host, stack: Stack) -> Iterator[Finding]:
    snapshot, driver, role = host.snapshot, stack.driver, VENDORS[stack.vendor].driver_role
    kernel, name = snapshot.next_kernel, VENDORS[stack.vendor].module
    if driver is None or not kernel or driver.module == "kernel":
        return
    is_packaged = driver.package or driver.prebuilt or CHECKS[stack.vendor].prebuilt_packages(kernel, snapshot)
    if not (is_packaged or _ever_built(host, name)):
        return
    if host.receipt and not driver.adopted and role not in host.receipt.roles:
        return
    module = snapshot.module(name, kernel)
    role = role if is_packaged else ""
    if not kernel_module.is_built(stack, kernel, snapshot):
        lacks = not snapshot.kernels[kernel].has_headers and bool(driver.package)
        evidence = (
            (f"{kernel_module.headers_package(kernel)} is not installed",)
            if lacks
            else (f"nothing under /lib/modules/{kernel}",)
        )
        fix = (
            "" if role else "Run the installer of this driver again for that kernel, or let `gpuprov apply` replace it."
        )
        yield Finding(
            "next-boot", "error", f"Kernel {kernel} boots next, and has no {name} module.", evidence, fix, role
        )
        if lacks:
            yield Finding(
                "kernel-headers-missing",
                "error",
                f"Kernel {kernel} has no headers to build the module with.",
                evidence,
                role=role,
            )
    elif mismatch := CHECKS[stack.vendor].outdated_at_boot(host, driver, role):
        yield mismatch
    elif module and module.signer == "" and kernel != snapshot.running_kernel:
        fix = (
            f"With a key that is enrolled, run `dkms unbuild MODULE/VERSION -k {kernel}`, then `dkms install` likewise."
        )
        yield Finding(
            "next-boot",
            "error",
            f"Kernel {kernel} boots next under Secure Boot, and its {name} module is unsigned.",
            (module.path,),
            fix,
        )
    if rival := CHECKS[stack.vendor].rival_at_boot(host):
        yield rival


def _ever_built(host: Host, name: str) -> bool:
    return any(name in kernel.modules for kernel in host.snapshot.kernels.values())
