"""Evidence about cards and their kernel drivers, from sysfs alone."""

import glob
import os
from typing import Iterator, List, Set, Tuple

from .tree import Tree

_VENDORS = {"0x10de": "nvidia", "0x1002": "amd"}
_MELLANOX = "0x15b3"
_ATTRIBUTES = [
    "vendor",
    "device",
    "subsystem_vendor",
    "subsystem_device",
    "class",
    "boot_vga",
    "resource",
    "current_link_width",
    "max_link_width",
    "current_link_speed",
    "max_link_speed",
    "mem_info_vram_total",
    "mem_info_vram_used",
    "mem_info_gtt_total",
    "mem_info_gtt_used",
    "drm/card*/card*-*/status",
]
_MODULES = ("nvidia", "nvidia_uvm", "nouveau", "amdgpu", "ib_umad")


def collect(tree: Tree) -> Set[str]:
    """Returns the vendors whose GPUs may be present."""
    vendors, bridges = set(), []
    for device in tree.find("/sys/bus/pci/devices/*"):
        maker = tree.text(device + "/vendor").strip()
        vendor = _VENDORS.get(maker)
        if maker == _MELLANOX:
            bridges.append(device + "/vpd")
        if vendor and tree.text(device + "/class").startswith(("0x03", "0x12", "0x0680")):
            tree.read(*[glob.escape(device) + "/" + attribute for attribute in _ATTRIBUTES])
            tree.link(glob.escape(device) + "/driver")
            vendors.add(vendor)
    for module in _MODULES:
        tree.stat("/sys/module/" + module)
        tree.read("/sys/module/%s/version" % module, "/sys/module/%s/refcnt" % module)
    tree.read(
        "/proc/driver/nvidia/version",
        "/sys/class/kfd/kfd/topology/nodes/*/properties",
        "/sys/class/kfd/kfd/topology/nodes/*/io_links/0/properties",
        "/etc/nv_tegra_release",
        "/sys/devices/soc0/family",
        "/proc/device-tree/compatible",
        "/sys/firmware/devicetree/base/compatible",
    )
    tree.stat("/dev/kfd", "/dev/dri/*", "/dev/nvidia*", "/dev/dxg", "/dev/nvmap", "/dev/nvhost-*")
    # A fresh host may lack the InfiniBand modules. Only root can read the bus's own copy.
    for vpd in tree.find("/sys/class/infiniband/*/device/vpd") or (bridges if vendors and not os.geteuid() else []):
        if b"SW_MNG" in (tree.peek(vpd) or b""):  # marks an NVLink 5 switch; the rest holds serial numbers
            tree.files[vpd] = "SW_MNG"
    if "/dev/nvidiactl" in tree.stats or "/etc/nv_tegra_release" in tree.files:
        vendors.add("nvidia")
    if "/dev/dxg" in tree.stats:
        vendors.add("nvidia" if tree.find("/usr/lib/wsl/lib/libcuda.so*") else "amd")
    return vendors


def integrated(tree: Tree, pci_ids: List[str]) -> List[str]:
    """The addresses of the GPUs that have one of these ids."""
    return [address for address, pci_id, _ in gpus(tree) if pci_id in pci_ids]


def left_alone(tree: Tree, ignored: List[str], apus: List[str]) -> List[str]:
    """An APU beside a card that can compute gets no libraries, and a runtime may abort on it."""
    others = [
        address
        for address, pci_id, driver in gpus(tree)
        if driver == "amdgpu" or (pci_id.startswith("10de:") and driver in ("nvidia", "nouveau", ""))
    ]
    return ignored + (apus if set(others) - set(apus + ignored) else [])


def gpus(tree: Tree) -> Iterator[Tuple[str, str, str]]:
    """Address, PCI id and driver, from what `collect` has read."""
    for path, kind in tree.files.items():
        folder, _, name = path.rpartition("/")
        if name == "class" and folder.startswith("/sys/bus/pci/") and not kind.startswith("0x06"):
            pci_id = ":".join(tree.files.get(folder + part, "").strip()[2:] for part in ("/vendor", "/device"))
            yield os.path.basename(folder), pci_id, os.path.basename(tree.links.get(folder + "/driver", ""))
