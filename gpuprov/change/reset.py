"""Resets idle cards. One that cannot be reset is a note, and the check that follows still finds its fault."""

import contextlib
import glob
import os
import time
from typing import TYPE_CHECKING, List

from ..probe import layout
from ..probe.native import paths_in
from ..probe.shell import run
from .running import StepFailed, call, write_atomically

if TYPE_CHECKING:
    from .jobs import JobResult, ResetJob


def apply(jobs: List["ResetJob"]) -> "JobResult":
    units = sorted({unit for job in jobs for unit in job["units"]})
    running = [unit for unit in units if run(["systemctl", "is-active", unit])["out"].strip() == "active"]
    notes, not_reset = [], []
    try:
        if running:
            call(["systemctl", "stop"] + running)
        for job in jobs:
            try:
                (_nvidia if job["vendor"] == "nvidia" else _amd)(job["address"])
                _mark(job["address"])
            except (StepFailed, OSError) as error:
                why = " ".join(str(error).split())[:400]
                notes.append("%s could not be reset, so the host needs a reboot: %s" % (job["address"], why))
                not_reset.append(job["address"])
    finally:
        for unit in running:
            call(["systemctl", "start", unit], check=False)
    for line in (line for job in jobs for line in job["afterwards"]):
        if run(["sh", "-c", line], seconds=120)["rc"] != 0:
            notes.append("a setting that the reset lost could not be brought back: " + line)
    if os.path.exists("/etc/systemd/system/" + layout.SETTINGS_UNIT):  # a reset loses them
        call(["systemctl", "start", layout.SETTINGS_UNIT], check=False)
    return {"changed": True, "notes": notes, "not_reset": not_reset}


def _nvidia(address: str) -> None:
    """It refuses a card that any process has open."""
    call(["nvidia-smi", "--gpu-reset", "-i", address])


def _amd(address: str) -> None:
    """The kernel asks nobody, and resets all the cards that XGMI joins. So no process may be using any."""
    if paths_in("/sys/class/kfd/kfd/proc"):
        raise StepFailed("a process has /dev/kfd open")
    cards = paths_in("/sys/bus/pci/devices/%s/drm" % address, "card")
    node = _open_node(["/dev/dri/" + os.path.basename(card) for card in cards])
    if node:
        raise StepFailed("a process has %s open" % node)
    for card in cards:
        with open("/sys/kernel/debug/dri/%s/amdgpu_gpu_recover" % card.rpartition("card")[2]) as trigger:
            outcome = trigger.read().strip()
        if outcome in ("", "0"):
            return
        raise StepFailed("amdgpu answered " + outcome)
    raise StepFailed("amdgpu does not drive it")


def _open_node(own: List[str]) -> str:
    """Vulkan and video go round KFD. A BMC's display has no render node, so every one counts."""
    for link in glob.iglob("/proc/[0-9]*/fd/*"):
        with contextlib.suppress(OSError):
            node = os.readlink(link)
            if node in own or node.startswith("/dev/dri/renderD"):
                return node
    return ""


def _mark(address: str) -> None:
    """By the log's own clock, which drifts from every other."""
    stamps = [line[1:].partition("]")[0].strip() for line in run(["dmesg"])["out"].splitlines() if line[:1] == "["]
    write_atomically(layout.RESET_MARK + address, (stamps[-1] if stamps else "%f" % time.monotonic()).encode())
