"""Whether the kernel that boots next will have a working driver."""

from __future__ import annotations

from collections.abc import Iterator

from ...resolve import chores, found
from ...resolve.goal import DRIVER_ROLES, MODULES
from ...resolve.stack import Stack
from ...resolve.wanted import drivers
from ...versions import within
from ..case import Case
from ..findings import Finding


def examine(case: Case, stack: Stack) -> Iterator[Finding]:
    snapshot, driver, role = case.snapshot, stack.driver, DRIVER_ROLES[stack.vendor]
    kernel, name = snapshot.next_kernel, MODULES[stack.vendor]
    if (
        driver is None
        or not kernel
        or driver.module == "kernel"
        or not (driver.package or driver.prebuilt or _ever_built(case, name))
    ):
        return
    if case.receipt and not driver.adopted and role not in case.receipt.roles:
        return
    module = snapshot.module(name, kernel)
    role = role if driver.package or driver.prebuilt else ""
    if not drivers.is_built(stack, kernel, snapshot):
        lacks = not snapshot.kernels[kernel].has_headers and bool(driver.package)
        evidence = (
            (f"{drivers.headers_package(kernel)} is not installed",)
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
    elif module and name == "nvidia" and module.version and not within(module.version, found.nvidia_version(snapshot)):
        summary = (
            f"Kernel {kernel} boots next with module {module.version}, "
            f"and the libraries are {found.nvidia_version(snapshot)}."
        )
        yield Finding(
            "next-boot",
            "error",
            summary,
            (module.path,),
            role=role,
            items=(chores.build_module(role, driver.package, kernel),),
        )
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
    has_rival = name == "nvidia" and snapshot.paths(f"/lib/modules/{kernel}/*/nouveau.ko*")
    if has_rival and "nouveau" not in snapshot.loaded and not drivers.blacklists("nouveau", snapshot):
        summary = "nouveau is not blacklisted, and may take the card at the next boot."
        yield Finding(
            "next-boot",
            "error",
            summary,
            ("no `blacklist nouveau` in /etc/modprobe.d",),
            role=DRIVER_ROLES["nvidia"],
        )


def _ever_built(case: Case, name: str) -> bool:
    return any(name in kernel.modules for kernel in case.snapshot.kernels.values())
