"""Settings of the host that slow jobs on several cards or hosts. None is ever an error."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...state.host import Host
from ...versions import between
from .faults import Fault

_PEER_MEMORY = ("/sys/module/nvidia_peermem/version", "/sys/kernel/mm/memory_peers/nv_mem/version")
_fault = partial(Fault, cause="host-tuning")


def faults(host: Host) -> Iterator[Fault]:
    snapshot = host.snapshot
    has_fabric = any(port.is_up for port in snapshot.health.ports.values())
    if has_fabric:
        yield from _locked_memory(host)
    if snapshot.platform != "host":
        return
    yield from _numa(host)
    if has_fabric and "nvidia" in snapshot.loaded:
        yield from _rdma(host)
    has_peers = has_fabric or any(len(host.fitted(stack.vendor)) > 1 for stack in host.stacks)
    if has_peers and not snapshot.virtual:  # a guest needs both
        yield from _acs(host)
        yield from _iommu(host)


def _locked_memory(host: Host) -> Iterator[Fault]:
    """Only a hint: a job gets its limit from the scheduler's daemon, not from this process."""
    limit = host.snapshot.health.memlock
    if limit not in ("", "unlimited"):
        fix = (
            "Put `* - memlock unlimited` in a file in /etc/security/limits.d, "
            "and DefaultLimitMEMLOCK=infinity in one in /etc/systemd/system.conf.d."
        )
        summary = "Locked memory is limited here, and InfiniBand jobs need it unlimited."
        yield _fault(summary, (f"this process may lock {limit} bytes",), fix=fix, severity="info")


def _numa(host: Host) -> Iterator[Fault]:
    files = host.snapshot.health.files
    is_on = files.get("/proc/sys/kernel/numa_balancing", "0").strip() != "0"
    if is_on and files.get("/sys/devices/system/node/online", "").strip() != "0":
        fix = "Put kernel.numa_balancing=0 in a file in /etc/sysctl.d."
        yield _fault("NUMA balancing is on, and moves memory that the GPUs use.", (), fix=fix, severity="info")


def _rdma(host: Host) -> Iterator[Fault]:
    snapshot = host.snapshot
    said = [gpu.dma_buf for gpu in host.proof("nvidia").gpus if gpu.dma_buf is not None]
    module = snapshot.files.get("/proc/driver/nvidia/version", "Open Kernel Module")
    could_have = "Open Kernel Module" in module and between(snapshot.running_kernel, "5.12", "")
    if not (all(said) if said else could_have) and snapshot.health.files.keys().isdisjoint(_PEER_MEMORY):
        fix = "Name nvidia-peermem in a file in /etc/modules-load.d, and load it; or use NVIDIA's open module."
        summary = "InfiniBand cannot reach the GPUs' memory directly."
        yield _fault(summary, ("there is neither nvidia-peermem nor dma-buf",), fix=fix)


def _acs(host: Host) -> Iterator[Fault]:
    if bridges := host.snapshot.health.acs:
        fix = f"Turn ACS off in the firmware, or at each boot for each bridge: setpci -s {bridges[0]} ECAP_ACS+0x6.w=0"
        yield _fault("ACS sends the cards' PCIe traffic through the processor.", (", ".join(bridges),), fix=fix)


def _iommu(host: Host) -> Iterator[Fault]:
    health = host.snapshot.health
    kinds = [kind for card in host.cards if (kind := health.card(card.address).texts.get("iommu_group/type"))]
    is_asked_for = any(word.endswith("_iommu=on") for word in health.iommu)
    passes_through = not {"iommu=pt", "iommu=off", "iommu.passthrough=1"}.isdisjoint(health.iommu)
    if any(kind.startswith("DMA") for kind in kinds) if kinds else is_asked_for and not passes_through:
        summary = "The IOMMU translates the cards' traffic, which can slow or hang copies between them."
        yield _fault(summary, (), fix="Add iommu=pt to the kernel's command line.")
