"""Drivers and toolkits that are on a host already, whoever installed them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from ..host.snapshot import Origin, Snapshot
from ..versions import major, numbers, upstream
from .stack import Driver

# NVIDIA's packages that carry the driver's version, under any distribution's names.
NVIDIA_DRIVER_PACKAGES = (
    "nvidia-*",
    "libnvidia-*",
    "lib*-nvidia*",
    "cuda-drivers*",
    "libcuda1",
    "libcudadebugger1",
    "libnvcuvid1",
    "libnvoptix1",
    "libxnvctrl*",
    "firmware-nvidia-gsp",
    "xserver-xorg-video-nvidia*",
)
# Those patterns cover these too, which have versions of their own and work with anyone's driver.
NVIDIA_OTHER_PACKAGES = ("nvidia-container-*", "libnvidia-container*", "nvidia-docker2", "nvidia-fs*", "nvidia-gds*")
_DRIVER_FAMILIES = (*NVIDIA_DRIVER_PACKAGES, "amdgpu-dkms*", "linux-*-nvidia-*", "glx-*", "cuda", "cuda-runtime-*")
_RUNTIMES = {"nvidia": "/usr/local/cuda-*.*/lib64/libcudart.so.*", "amd": "/opt/rocm*[0-9]/lib/libamdhip64.so.*"}
RUNFILE_UNINSTALLER = "/usr/bin/nvidia-uninstall"


@dataclass(frozen=True)
class FoundToolkit:
    version: str
    source: str
    complete: bool  # usable as it stands
    dev: bool = False
    prefix: str = ""


def driver(vendor: str, snapshot: Snapshot) -> Driver | None:
    return nvidia_driver(snapshot) if vendor == "nvidia" else amdgpu_dkms(snapshot)


def toolkit(vendor: str, snapshot: Snapshot) -> FoundToolkit | None:
    return cuda(snapshot) if vendor == "nvidia" else rocm(snapshot)


def nvidia_module_packages(snapshot: Snapshot) -> list[str]:
    """Not nvidia-fs-dkms and the like, which are modules of their own."""
    return snapshot.matching("nvidia-dkms*", "nvidia-*kernel*-dkms")


def nvidia_module_package(snapshot: Snapshot) -> str:
    return next(iter(nvidia_module_packages(snapshot)), "")


def nvidia_version(snapshot: Snapshot) -> str:
    package = nvidia_module_package(snapshot)
    packaged = upstream(snapshot.packages[package].version) if package else ""
    if snapshot.platform == "wsl":  # the driver is Windows's, whatever Linux packages lie about
        reported = [gpu.driver for proof in snapshot.proofs.values() for gpu in proof.occupancy]
        return next(filter(None, reported), snapshot.libcuda_version)
    return snapshot.libcuda_version or packaged or snapshot.loaded.get("nvidia", "")


def nvidia_prebuilt(kernel: str, snapshot: Snapshot) -> list[str]:
    return snapshot.matching(f"linux-modules-nvidia-*{kernel}")


def nvidia_driver(snapshot: Snapshot) -> Driver | None:
    """Adopted if it is whole: a module, or its sources, and libcuda."""
    version, package = nvidia_version(snapshot), nvidia_module_package(snapshot)
    prebuilt = snapshot.matching("linux-modules-nvidia-*")
    present = package or prebuilt or "nvidia" in snapshot.loaded or snapshot.module("nvidia")
    if not version or not present:
        return None
    evidence = " ".join([package, *prebuilt, snapshot.files.get("/proc/driver/nvidia/version", "")])
    from_distro = not _is_nvidias(package, snapshot) if package else bool(prebuilt)
    return Driver(
        major(version),
        "open" if "open" in evidence.lower() else "proprietary",
        "distro" if from_distro else "vendor",
        package=package,
        adopted="libcuda.so.1" in snapshot.libraries and (not package or snapshot.has(package)),
    )


def _is_nvidias(package: str, snapshot: Snapshot) -> bool:
    """Ubuntu, Debian, Pop!_OS and Lambda use NVIDIA's names, so only where the installed version came from tells."""
    origin = snapshot.origins.get(package, Origin())
    if origin.listed or origin.maintainer == "nvidia.com":
        return True
    if origin.listed is False or origin.maintainer.endswith(("ubuntu.com", "canonical.com", "debian.org")):
        return False
    # No index is at hand, and nobody known signed it: by its name and revision.
    is_debians = "nvidia-open-kernel" in package or "tesla" in package or snapshot.has("glx-alternative-nvidia")
    is_ubuntus = "-server" in package or bool(snapshot.matching("linux-modules-nvidia-*"))
    return not (is_debians or is_ubuntus) and bool(re.search(r"-\d(ubuntu1)?$", snapshot.packages[package].version))


def toolkit_folders(vendor: str, snapshot: Snapshot) -> dict[str, str]:
    """By release."""
    folders = [path.rsplit("/", 2)[0] for path in snapshot.paths(_RUNTIMES[vendor])]
    return {folder.rpartition("-")[2]: folder for folder in folders}


def cuda(snapshot: Snapshot) -> FoundToolkit | None:
    if folders := toolkit_folders("nvidia", snapshot):
        prefix = max(folders.values(), key=numbers)
        version = prefix.rpartition("-")[2]
        return FoundToolkit(version, "vendor", True, f"{prefix}/bin/nvcc" in snapshot.stats, prefix)
    for name in snapshot.matching("libcudart[0-9]*"):
        return FoundToolkit(".".join(upstream(snapshot.packages[name].version).split(".")[:2]), "distro", False)
    return None


def amdgpu_dkms(snapshot: Snapshot) -> Driver | None:
    if not snapshot.has("amdgpu-dkms"):
        return None
    folders = [match[1] for entry in snapshot.sources if (match := re.search(r"/amdgpu/([\d.]+)/", entry.uri))]
    version = folders[0] if folders else upstream(snapshot.packages["amdgpu-dkms"].version)
    return Driver(version, "dkms", "vendor", package="amdgpu-dkms", adopted=True)


def rocm(snapshot: Snapshot) -> FoundToolkit | None:
    if folders := toolkit_folders("amd", snapshot):
        prefix = max(folders.values(), key=numbers)
        return FoundToolkit(prefix.rpartition("-")[2], "vendor", True, f"{prefix}/bin/hipcc" in snapshot.stats, prefix)
    # The library alone is no toolkit: MPI brings it along.
    for name in snapshot.matching("libamdhip64-[0-9]") if snapshot.matching("rocminfo", "hipcc") else ():
        return FoundToolkit(upstream(snapshot.packages[name].version), "distro", False)
    return None


def in_driver_family(name: str) -> bool:
    return any(fnmatchcase(name.split(":")[0], pattern) for pattern in _DRIVER_FAMILIES) and "container" not in name
