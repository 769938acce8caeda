"""Settings that are in their files, and not yet in the driver."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...probe import read_module_options
from ...state.host import Host
from ...state.roles import gpu_settings
from ..findings import Finding
from ..health.faults import with_a_reset

ORDER = 25


def examine(host: Host) -> Iterator[Finding]:
    if host.receipt and gpu_settings.ROLE in host.receipt.roles:
        yield from _options(host)
        for each in gpu_settings.card_settings(host):
            if each.waits_for_reset(host.snapshot):
                summary = f"The MIG mode of {host.label(each.address)} changes at its next reset or boot."
                finding = Finding("reboot-pending", "warning", summary, reboot=True, gpus=(each.address,))
                yield finding if host.snapshot.virtual else with_a_reset(finding, host)


def _options(host: Host) -> Iterator[Finding]:
    snapshot = host.snapshot
    found = snapshot.reading(read_module_options.read, None)
    if found is None or not any(host.owns_kernel(stack.vendor) for stack in host.stacks):
        return
    differing, unknown = [], []
    for module, name, value in gpu_settings.module_options(host):
        loaded = found["loaded"].get(f"{module}.{name}")
        if loaded is None and module in snapshot.loaded:
            unknown.append(f"{module} does not show {name}")
        elif loaded is not None and _plain(loaded) != _plain(value):
            differing.append(f"{module} has {name}={loaded}, and should have {value}")
    if found["is_new"] and (differing or unknown):
        summary = "The module's new options take effect at the next boot."
        yield Finding("reboot-pending", "warning", summary, (*differing, *unknown), reboot=True)
    elif differing:
        fix = "See what else sets it: `modprobe -c`, the kernel's command line, or an initramfs that is out of date."
        yield Finding("drift", "warning", f"The loaded module {differing[0]}.", tuple(differing), fix)


def _plain(value: str) -> str:
    """The kernel shows a switch as Y or N, and a number in decimal."""
    if re.fullmatch(r"0x[\da-f]{1,16}", value, re.I):
        return str(int(value, 16))
    return {"y": "1", "n": "0"}.get(value.lower(), value)
