"""The shell's lines that give a card a setting: now, and again at each boot. Every value has been validated."""

from __future__ import annotations

from ..probe.layout import LOCKS, SETTINGS_UNIT

DEFAULT = "default"
AMD_SCRIPT = "/usr/local/lib/gpuprov/describe-amd"
NVIDIA_SPEC = "/var/run/cdi/nvidia.yaml"
# In the order in which they are set: a new layout may reset the card.
NAMES = ("mig", "partition", "power_limit", "lock_clocks", "compute_mode")
LAYOUTS = ("mig", "partition")
VENDORS_OF = dict.fromkeys(NAMES, ("nvidia",)) | {"partition": ("amd",), "power_limit": ("nvidia", "amd")}
EVERY_CARD = {"nvidia": "$(ls /proc/driver/nvidia/gpus)", "amd": "$(ls /sys/bus/pci/drivers/amdgpu | grep :)"}
DESCRIBE = {
    "nvidia": f"[ ! -e {NVIDIA_SPEC} ] || nvidia-ctk cdi generate --output={NVIDIA_SPEC}",
    "amd": f"[ ! -x {AMD_SCRIPT} ] || {AMD_SCRIPT}",
}
_MODES = {"default": "DEFAULT", "exclusive": "EXCLUSIVE_PROCESS", "prohibited": "PROHIBITED"}
_DAEMON = "nvidia-persistenced.service"
# amdgpu minds only KFD's processes, and Vulkan and video go round KFD.
_NOBODY_RENDERS = "if ls -l /proc/[0-9]*/fd 2>/dev/null | grep -m1 /dev/dri/renderD; then echo is in use; exit 1; fi"
# An A100 is reset as MIG goes on or off, which any open handle prevents.
WITHOUT_THE_DAEMON = (
    f"if systemctl -q is-active {_DAEMON}; then "
    f"trap 'systemctl start {_DAEMON} {SETTINGS_UNIT}' EXIT; systemctl stop {_DAEMON}; fi"
)


def now(vendor: str, gpu: str, name: str, value: str) -> str:
    """The driver refuses to take apart an instance or a partition that is in use."""
    if name == "mig":
        smi = f"nvidia-smi mig -i {gpu}"
        return f"{smi} -dci; {smi} -dgi; {_mig(gpu, value)}"
    return (
        f"{_NOBODY_RENDERS}; {_partition(gpu, value, '')}" if name == "partition" else at_boot(vendor, gpu, name, value)
    )


def at_boot(vendor: str, gpu: str, name: str, value: str) -> str:
    """It also runs whenever the driver starts anew, perhaps beside jobs, and so takes nothing apart."""
    if name == "mig":
        return _mig(gpu, value) if value == "off" else f"{_has_instances(gpu)} || {{ {_mig(gpu, value)}; }}"
    if name == "partition":  # the reload runs this again, and must not do so for ever
        return _partition(gpu, value, f"mkdir -p {LOCKS} && mkdir {LOCKS}/partitioned && ")
    if vendor == "amd":
        return f"echo {float(value) * 1e6:.0f} > $(ls /sys/bus/pci/devices/{gpu}/hwmon/*/power1_cap)"
    if (name, value) == ("lock_clocks", DEFAULT):
        return f"nvidia-smi -i {gpu} -rgc"
    option = {"power_limit": f"-pl {value}", "lock_clocks": f"-lgc {value}", "compute_mode": f"-c {_MODES.get(value)}"}
    # Without persistence, the driver forgets them whenever no program has the card open.
    return f"nvidia-smi -i {gpu} -pm 1; nvidia-smi -i {gpu} {option[name]}"


def mig_waits(gpu: str, value: str) -> str:
    """Succeeds while the mode that this layout needs is only pending."""
    modes = "Enabled, Disabled" if value == "off" else "Disabled, Enabled"
    query = "--query-gpu=mig.mode.current,mig.mode.pending --format=csv,noheader"
    return f"nvidia-smi -i {gpu} {query} | grep -q '{modes}'"


def _has_instances(gpu: str) -> str:
    return f"nvidia-smi mig -i {gpu} -lgi | grep -q ' MIG [0-9]'"


def _mig(gpu: str, value: str) -> str:
    mode = f"nvidia-smi -i {gpu} -mig {int(value != 'off')}"
    return mode if value in ("off", "on") else f"{mode} && nvidia-smi mig -i {gpu} -cgi {value} -C"


def _partition(gpu: str, value: str, before_reload: str) -> str:
    """A memory partition takes effect as amdgpu loads. modprobe refuses to unload it while it is in use."""
    compute, _, memory = value.partition(",")
    start = f"/sys/bus/pci/devices/{gpu}/current"
    line = f"grep -qx {compute} {start}_compute_partition || echo {compute} > {start}_compute_partition"
    if not memory:
        return line
    reload = f"{before_reload}echo {memory} > {start}_memory_partition && modprobe -r amdgpu && modprobe amdgpu"
    return f"grep -qx {memory} {start}_memory_partition || {{ {reload}; }} && {{ {line}; }}"
