"""Everything a user can ask for, once: the flags, the roles' variables and the manual are all made from this."""

from __future__ import annotations

from typing import NamedTuple


class Option(NamedTuple):
    name: str  # the inventory variable is gpuprov_NAME
    flag: str
    shape: str  # text, list, switch or cards
    help: str
    metavar: str = ""
    choices: tuple[str, ...] = ()


HAZARDS = ("busy-gpu", "engine-restart", "gpu-reset", "known-bad-build", "replace-driver")

# Each is for all cards, or for one with ADDRESS= before the value.
CARD_OPTIONS = (
    Option("power_limit", "--power-limit", "cards", "the most that a card may draw", "[ADDRESS=]WATTS"),
    Option(
        "lock_clocks", "--lock-clocks", "cards", "keep an NVIDIA card's clock in this range of MHz", "[ADDRESS=]MIN,MAX"
    ),
    Option("compute_mode", "--compute-mode", "cards", "for NVIDIA: default, exclusive or prohibited", "[ADDRESS=]MODE"),
    Option("mig", "--mig", "cards", "off, or MIG instances such as 3g.40gb,2g.20gb", "[ADDRESS=]PROFILE,..."),
    Option(
        "partition", "--partition", "cards", "AMD's partitions, such as CPX or CPX,NPS4", "[ADDRESS=]COMPUTE[,MEMORY]"
    ),
)
SETTINGS = (
    Option("module_options", "--module-option", "list", "an option of the driver's kernel module", "NAME=VALUE"),
    *CARD_OPTIONS,
    Option("gtt_size", "--gtt-size", "text", "how much system memory an AMD APU may use", "GIB"),
)
# Remembered in the receipt.
REMEMBERED_OPTIONS = (
    Option("gpus", "--gpu", "list", "a card that is not fitted yet: its name, VVVV:DDDD, sm_90 or hgx-h100", "CARD"),
    Option("ignore_gpus", "--ignore-gpu", "list", "leave the card at this PCI address unmanaged", "ADDRESS"),
    Option("source", "--source", "text", "whose packages to install", choices=("auto", "vendor", "distro")),
    Option("driver", "--driver", "text", "auto, none, kernel (AMD's in-tree driver), a branch or a version", "DRIVER"),
    Option("module", "--module", "text", "NVIDIA's kernel module", choices=("auto", "open", "proprietary")),
    Option("prebuilt", "--prebuilt", "switch", "with Ubuntu's own NVIDIA driver, use its signed modules, not DKMS"),
    Option("toolkit", "--toolkit", "text", "auto, none, or a CUDA or ROCm release", "RELEASE"),
    Option("extra_toolkits", "--extra-toolkit", "list", "a release to keep beside that one, or none", "X.Y"),
    Option("dev", "--dev", "switch", "install compilers and headers too"),
    Option("libraries", "--library", "list", "add a library to the CUDA toolkit", choices=("cudnn", "nccl")),
    Option("frameworks", "--framework", "list", "tensorflow, paddle, torch or jax, with any specifier", "NAME[==X]"),
    Option("packages", "--package", "list", "a Python package, as pip takes it", "SPEC"),
    Option("requirements", "--requirements", "list", "requirements.txt, pyproject.toml or pylock.toml", "FILE"),
    Option("venv", "--venv", "text", "the environment that the frameworks, packages and Python are for", "PATH"),
    Option("python", "--python", "text", "the environment's Python; by default the system's, if it will do", "X.Y"),
    Option("users", "--user", "list", "a user who may use the GPUs; the proof runs as the first", "NAME"),
    Option("groups", "--group", "list", "a group, local or from a directory, that may use the GPUs", "NAME"),
    Option("access", "--access", "text", "who may open AMD's devices", choices=("group", "everyone")),
    Option("future_users", "--future-users", "switch", "let adduser put new users in video and render"),
    Option("containers", "--containers", "switch", "set up GPU access for Docker and Podman"),
    Option("default_runtime", "--default-runtime", "switch", "make NVIDIA's runtime Docker's default"),
    *SETTINGS,
    Option("monitor", "--monitor", "switch", "run `check` on a timer and write Prometheus metrics"),
    Option("pip_index", "--pip-index", "text", "a package index in place of PyPI", "URL"),
    Option("mirrors", "--mirror", "list", "fetch one source from another address", "NAME=URL"),
    Option("proxy", "--proxy", "text", "the proxy for the host's apt and downloads", "URL"),
    Option("ca_cert", "--ca-cert", "text", "a PEM file, on this machine, that mirrors' certificates lead to", "FILE"),
)
# Those of them that are about one environment.
CONTENTS = ("frameworks", "packages", "requirements")
OF_A_PROJECT = (*CONTENTS, "venv", "python")
# For one run only.
RUN_OPTIONS = (
    Option("catalog", "--catalog", "text", "a folder of your own catalog rows, on this machine", "DIR"),
    Option(
        "bundle", "--bundle", "text", "install from this bundle, on this machine, with no network; or none", "FOLDER"
    ),
    Option("bundle_digest", "--bundle-digest", "text", "refuse a bundle whose manifest has another digest", "SHA256"),
    Option("upgrade", "--upgrade", "switch", "choose afresh within what was asked for, and take updates"),
    Option("previous", "--previous", "switch", "go back to the stack that worked before the last change"),
    Option("reboot", "--reboot", "switch", "reboot where needed and go on; never the machine that runs gpuprov"),
    Option("allow", "--allow", "list", "consent to one hazard, for this run", choices=HAZARDS),
    Option("before_hook", "--before-hook", "text", "Ansible tasks to run before a driver change or reboot", "FILE"),
    Option("after_hook", "--after-hook", "text", "Ansible tasks to run once such a host is verified", "FILE"),
)
OPTIONS = REMEMBERED_OPTIONS + RUN_OPTIONS
# Variables that no flag sets.
ENVIRONMENTS = Option(
    "environments", "", "list", "several environments, each `{path, owner, python, frameworks, packages, requirements}`"
)
PLAY_VARIABLES = ("state", "hosts", "serial", "compute", "deep", "notify")
