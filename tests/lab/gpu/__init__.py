"""A stand-in GPU: sysfs entries, a modprobe that makes device nodes, and C libraries that answer the proof's calls."""

import functools
import tempfile
from pathlib import Path

from .. import headers
from ..cache import run

SOURCES = Path(__file__).parent
SMI = (SOURCES / "nvidia-smi.sh").read_text()
_UNIT = """[Unit]
Before=ssh.service nvidia-persistenced.service nvidia-fabricmanager.service gpuprov-settings.service
[Service]
Type=oneshot
ExecStart=/usr/local/sbin/standin-boot
"""
SWITCH = "10de:22a3"
BRIDGE = "15b3:1021"  # the ConnectX-7 through which a host reaches NVLink 5 switches
_CLASSES = {SWITCH: "0x068000", BRIDGE: "0x020700"}


@functools.cache
def library(source, soname, version="", needs=""):
    """`needs` is the soname of a library for it to link."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["gcc", "-shared", "-fPIC", "-w", "-std=gnu99", f'-DVERSION="{version}"', f"-Wl,-soname,{soname}"]
        command += ["-O1", "-isystem", headers.nvml()] if source == "nvml" else ["-O2"]
        if needs:
            Path(folder, needs).write_bytes(library("blas", needs))
        linked = ["-Wl,--no-as-needed", f"{folder}/{needs}"] if needs else []
        run(*command, SOURCES / f"{source}.c", *linked, "-o", f"{folder}/built")
        return Path(folder, "built").read_bytes()


def sysfs(cards, top="/srv/standin/pci"):
    files = {}
    for number, card in enumerate(cards, 1):
        vendor, device = card.split(":")
        facts = {"vendor": f"0x{vendor}", "device": f"0x{device}", "class": _CLASSES.get(card, "0x030200")}
        facts |= {"vpd": "SMDL=SW_MNG"} if card == BRIDGE else {}
        facts |= {f"{when}_link_width": "16" for when in ("current", "max")}
        files |= {f"{top}/0000:{number:02x}:00.0/{name}": f"{text}\n" for name, text in facts.items()}
    return files


def fitted(*cards):
    """Files that make a lab host look like a machine with these cards."""
    return sysfs(cards) | {
        "/usr/local/sbin/standin-boot": (SOURCES / "boot.sh").read_text(),
        "/usr/local/sbin/modprobe": (SOURCES / "modprobe.sh").read_text(),
        "/usr/local/lib/standin-smi": SMI,
        "/etc/systemd/system/standin-gpu.service": _UNIT,
        "/etc/systemd/system/ssh.service.d/standin.conf": "[Unit]\nRequires=standin-gpu.service\n",
    }
