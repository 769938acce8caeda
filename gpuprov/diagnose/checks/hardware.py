"""PCIe links, atomics and memory windows."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...choose.card_names import architecture
from ...state.host import Host
from ..findings import Finding, Severity, size

ORDER = 40
_NO_ATOMICS = 0b1100  # in a KFD link's flags: none of 32 bits, none of 64
_SMALL_BAR = 256 << 20
_LARGE_BAR_ARCHS = ("sm_80", "sm_90", "sm_100", "sm_103")


def examine(host: Host) -> Iterator[Finding]:
    if any(card.fitted for card in host.cards):
        yield from _links(host)
        yield from _windows(host)
        yield from _atomics(host)


def _links(host: Host) -> Iterator[Finding]:
    for gpu in (gpu for proof in host.snapshot.proofs.values() for gpu in proof.gpus):
        link = gpu.link_numbers
        for what, unit in (("width", " lanes"), ("speed", " GT/s")):
            now, most = link.get(f"current_link_{what}", 0), link.get(f"max_link_{what}", 0)
            slot = link.get(f"slot_max_link_{what}", most)
            if 0 < now < most < 255:
                by_design = slot <= now and not host.snapshot.virtual
                summary = f"Under load, {host.label(gpu.address)} runs at {now:g} of its {most:g}{unit}."
                evidence = (f"the slot allows {slot:g}{unit}",)
                yield Finding(
                    "link-degraded", "info" if by_design else "warning", summary, evidence, gpus=(gpu.address,)
                )


def _windows(host: Host) -> Iterator[Finding]:
    bars = {device.address: device.largest_bar for device in host.snapshot.devices}
    for card in host.cards:
        needs_large = card.arch in _LARGE_BAR_ARCHS or architecture(card.arch, host.catalog).market == "instinct"
        if 0 < bars.get(card.address, 0) <= _SMALL_BAR and (needs_large or host.snapshot.virtual):
            summary = f"The CPU sees only {size(bars[card.address])} of the memory of {host.label(card.address)}."
            fix = "Enable Above 4G Decoding and Resizable BAR; give a virtual machine a larger 64-bit MMIO space."
            evidence = ("its largest BAR, from sysfs",)
            severity: Severity = "warning" if needs_large else "info"
            yield Finding("link-degraded", severity, summary, evidence, fix, gpus=(card.address,))


def _atomics(host: Host) -> Iterator[Finding]:
    snapshot, cards = host.snapshot, host.fitted("amd")
    if skipped := [line for line in snapshot.kernel_log or () if re.search("kfd.*skipped.*atomics", line)]:
        yield Finding(
            "pcie-atomics",
            "error",
            "The kernel will not compute on a card whose PCIe path lacks atomics.",
            (skipped[-1],),
        )
        return
    flags = {
        path: re.findall(r"^flags (\d+)", text, re.M) for path, text in snapshot.files.items() if "/io_links/" in path
    }
    lacking = [path for path, found in flags.items() if found and int(found[0]) & _NO_ATOMICS == _NO_ATOMICS]
    if cards and lacking:
        matters = snapshot.virtual or any(architecture(card.arch, host.catalog).needs_atomics for card in cards)
        summary = "The PCIe path to an AMD card lacks atomics, which RCCL and some kernels need."
        yield Finding("pcie-atomics", "warning" if matters else "info", summary, (lacking[0],))
