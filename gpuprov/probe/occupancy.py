"""Who is using each GPU, found without opening a context on it."""

import os
from ctypes import Structure, byref, c_int, c_uint, c_ulonglong, c_void_p, create_string_buffer
from typing import TYPE_CHECKING, Dict, List, Sequence, Tuple

from .native import Failed, paths_in, suppress
from .nvml import Nvml

if TYPE_CHECKING:
    from .shapes import GpuHolder, SurveyedGpu

_UNKNOWN_AMOUNT = 2**64 - 1
_SMALL_CARVE_OUT = 2 << 30


class _Process(Structure):
    """The unsuffixed NVML calls take this first layout in every driver."""

    _fields_ = (("pid", c_uint), ("used", c_ulonglong))


def nvidia() -> List["SurveyedGpu"]:
    nvml, gpus = Nvml(), []
    for index in nvml.indexes():
        with suppress(Failed):  # a card outside this job's cgroup, or one that fell off the bus
            gpus.append(_nvidia_gpu(nvml, index))
    return gpus


def _nvidia_gpu(nvml: Nvml, index: int) -> "SurveyedGpu":
    handle, address, device = nvml.card(index)
    gpu: SurveyedGpu = {"address": address, "device": device, "holders": []}
    with suppress(Failed):
        gpu["name"] = nvml.name(handle)
    with suppress(Failed):  # under WSL, no file's name tells it
        version = create_string_buffer(96)
        nvml.nvmlSystemGetDriverVersion(version, len(version))
        gpu["driver"] = version.value.decode("utf-8", "replace")
    with suppress(Failed):
        major, minor = c_int(), c_int()
        nvml.nvmlDeviceGetCudaComputeCapability(handle, byref(major), byref(minor))
        gpu["arch"] = "sm_%d%d" % (major.value, minor.value)
    with suppress(Failed):
        gpu["mig"] = nvml.mig_modes(handle)[0]
    for part in nvml.instances(handle) if gpu.get("mig") else [handle]:
        _add_use(nvml, part, gpu)
    return gpu


def _add_use(nvml: Nvml, handle: c_void_p, gpu: "SurveyedGpu") -> None:
    with suppress(Failed):
        memory = (c_ulonglong * 3)()
        nvml.nvmlDeviceGetMemoryInfo(handle, memory)
        if memory[1] <= gpu.get("free", memory[1]):
            gpu["total"], gpu["free"] = memory[0], memory[1]
    for kind in ("Compute", "Graphics"):
        with suppress(Failed):
            count, processes = c_uint(1024), (_Process * 1024)()
            getattr(nvml, "nvmlDeviceGet%sRunningProcesses" % kind)(handle, byref(count), processes)
            gpu["holders"] += [
                {"pid": each.pid, "used": each.used % _UNKNOWN_AMOUNT, "compute": kind == "Compute"}
                for each in processes[: count.value]
            ]


def amd(root: str, apus: Sequence[str] = ()) -> List["SurveyedGpu"]:
    gpus: Dict[str, SurveyedGpu] = {}
    kfd = root + "/sys/class/kfd/kfd"
    for node in paths_in(kfd + "/topology/nodes"):
        with suppress(OSError, KeyError, ValueError):
            facts = {key: int(value) for key, value in map(str.split, _read(node + "/properties").splitlines())}
            if facts["simd_count"]:
                place = facts["location_id"]  # partitions of one card differ only in the function bits
                address = "%04x:%02x:%02x.0" % (facts.get("domain", 0), place >> 8, place >> 3 & 31)
                gpu = gpus.setdefault(address, {"address": address, "holders": []})
                gpu["holders"] += _kfd_holders(kfd, _read(node + "/gpu_id").strip())
                gpu["total"], gpu["free"] = _amd_memory(root + "/sys/bus/pci/devices/" + address, address in apus)
    return list(gpus.values())


def _kfd_holders(kfd: str, gpu_id: str) -> List["GpuHolder"]:
    holders: List[GpuHolder] = []
    for process in paths_in(kfd + "/proc"):
        with suppress(OSError, ValueError):
            used = int(_read("%s/vram_%s" % (process, gpu_id)))
            if used:
                holders.append({"pid": int(os.path.basename(process)), "used": used, "compute": True})
    return holders


def _amd_memory(device: str, is_apu: bool) -> Tuple[int, int]:
    """Total and free."""

    def amount(name: str) -> int:
        return int(_read("%s/mem_info_%s" % (device, name)))

    total, used = amount("vram_total"), amount("vram_used")
    # An APU computes in system memory whenever that is the larger. One that the catalog lacks shows by its size.
    if total <= _SMALL_CARVE_OUT or (is_apu and total < amount("gtt_total")):
        total, used = total + amount("gtt_total"), used + amount("gtt_used")
    return total, total - used


def _read(path: str) -> str:
    with open(path) as file:
        return file.read()
