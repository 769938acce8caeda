"""The kernel's own counters and settings, for the cards, their PCIe paths and the InfiniBand ports.

They are kept apart from the other files, since one that cannot be read is merely unknown: a sleeping card refuses them.
"""

import glob
import os
import struct
import time
from typing import TYPE_CHECKING, Dict, Iterator, List

from . import guard, hardware, layout
from .readers import Context
from .tree import Tree

if TYPE_CHECKING:
    from .shapes import HealthFound

_PCI = "/sys/bus/pci/devices/"
_AER = ("aer_dev_correctable", "aer_dev_nonfatal", "aer_dev_fatal")
_OF_ANY_CARD = (*_AER, *("../" + name for name in _AER), "iommu_group/type")
# Never xgmi_error, which a read clears.
_OF_AMD = (
    "pcie_replay_count",
    "xgmi_num_links",
    "ras/*_err_count",
    "ras/gpu_vram_bad_pages",
    "*_partition",
    "hwmon/*/power1_cap*",
    "hwmon/*/temp?_input",
    "hwmon/*/temp?_crit",
    "drm/renderD*/dev",
)
_OF_A_PORT = (
    "state",
    "phys_state",
    "rate",
    "link_layer",
    "counters/link_downed",
    "counters/local_link_integrity_errors",
    "counters/excessive_buffer_overrun_errors",
    "counters/symbol_error",
)
_OF_THE_HOST = (
    "/proc/uptime",
    "/proc/sys/kernel/numa_balancing",
    "/sys/devices/system/node/online",
    "/sys/module/nvidia_peermem/version",
    "/sys/kernel/mm/memory_peers/nv_mem/version",
    layout.RESET_MARK + "*",
    layout.READINGS,
)
_ACS, _SOURCE_VALIDATION = 0x0D, 0x1


def read(context: Context) -> "HealthFound":
    tree = context.tree
    found: HealthFound = {"time": time.time(), "files": card_files(tree), "sockets": {}, "acs": [], "iommu": []}
    if not context.vendors:
        return found
    found["files"].update(_texts(tree, list(_OF_THE_HOST) + _port_files(tree)))
    for address, _, _ in hardware.gpus(tree):
        cpu = "".join(_texts(tree, [_PCI + address + "/local_cpulist"]).values()).replace(",", "-").split("-")[0]
        for text in _texts(tree, ["/sys/devices/system/cpu/cpu%s/topology/physical_package_id" % cpu.strip()]).values():
            found["sockets"][address] = text.strip()
        found["acs"] += [name for name in _validating_bridges(tree, address) if name not in found["acs"]]
    found["iommu"] = [word for word in tree.text("/proc/cmdline").split() if "iommu" in word.partition("=")[0]]
    for line in tree.text("/proc/self/limits").splitlines():
        if line.startswith("Max locked memory"):
            found["memlock"] = line.split()[4]  # the hard limit, up to which the libraries raise their own
    return found


def card_files(tree: Tree) -> Dict[str, str]:
    return _texts(
        tree,
        [
            _PCI + address + "/" + name
            for address, _, driver in hardware.gpus(tree)
            for name in _OF_ANY_CARD + (_OF_AMD if driver == "amdgpu" else ())
        ],
    )


def _texts(tree: Tree, patterns: List[str]) -> Dict[str, str]:
    found = {}
    for pattern in patterns:
        whole = tree.root + pattern
        for path in glob.glob(glob.escape(tree.root) + pattern) if "*" in pattern or "?" in pattern else [whole]:
            found[path[len(tree.root) :]] = _bytes(path).decode("utf-8", "replace")
    return {path: text for path, text in found.items() if text}


def _bytes(path: str) -> bytes:
    try:
        return (guard.read_regular if path.startswith(("/sys/", "/proc/")) else guard.read)(path, 1 << 20)
    except OSError:
        return b""


def _port_files(tree: Tree) -> List[str]:
    """Not of virtual functions, nor of the adapters that manage NVLink's switches."""
    adapters = [
        top
        for top in (path[len(tree.root) :] for path in glob.glob(glob.escape(tree.root) + "/sys/class/infiniband/*"))
        if not os.path.exists(tree.root + top + "/device/physfn") and top + "/device/vpd" not in tree.files
    ]
    return [top + "/" + name for top in adapters for name in ["hca_type"] + ["ports/*/" + each for each in _OF_A_PORT]]


def _validating_bridges(tree: Tree, address: str) -> Iterator[str]:
    """Those above the card that have ACS on. Only root sees that part of a configuration space."""
    folder = os.path.dirname(os.path.realpath(tree.root + _PCI + address))
    while os.path.exists(folder + "/config"):
        space, at, seen = _bytes(folder + "/config"), 0x100, set()
        while 0x100 <= at <= len(space) - 8 and at not in seen:
            seen.add(at)
            header, _, control = struct.unpack_from("<IHH", space, at)
            if header & 0xFFFF == _ACS and control & _SOURCE_VALIDATION:
                yield os.path.basename(folder)
            at = header >> 20 & 0xFFC
        folder = os.path.dirname(folder)
