"""What is known about one host at one moment."""

from __future__ import annotations

import fnmatch
import stat
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar, cast

from .health import Health
from .question import is_standing_path, is_standing_unit

if TYPE_CHECKING:  # making a dataclass takes a millisecond or two, and an imagined host needs few of these
    from ..probe.readers import Context
    from ..probe.shapes import Platform
    from .burn import Burnt
    from .containers import Engine
    from .environment import Environment
    from .proof import Proof
    from .sources import SourceEntry

T = TypeVar("T")
DEBIAN_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


@dataclass(frozen=True)
class System:
    id: str
    version: str
    name: str
    like: tuple[str, ...] = ()
    base_codename: str = ""  # a derivative's is that of the Debian or Ubuntu release beneath it

    def is_like(self, family: str) -> bool:
        return family in (self.id, *self.like)


@dataclass(frozen=True)
class Device:
    """An NVIDIA or AMD function on the PCI bus, or a GPU that only its driver reports."""

    address: str
    vendor: str
    pci_id: str
    is_gpu: bool = True
    driver: str = ""
    drives_monitor: bool = False
    reported_arch: str = ""
    reported_name: str = ""
    largest_bar: int = 0
    subsystem: str = ""  # as VVVV:DDDD


@dataclass(frozen=True)
class Installed:
    version: str
    status: str  # dpkg's abbreviation, such as ii or iF

    @property
    def configured(self) -> bool:
        return self.status[1:] == "i"

    @property
    def held(self) -> bool:
        return self.status.startswith("h")


@dataclass(frozen=True)
class Origin:
    listed: bool | None = None  # whether NVIDIA's index has the installed version; None where apt has no such index
    maintainer: str = ""  # the domain of their address


@dataclass(frozen=True)
class KernelModule:
    path: str
    version: str = ""
    signer: str | None = None  # looked up only under Secure Boot

    @property
    def in_tree(self) -> bool:
        return "/kernel/drivers/gpu/" in self.path


@dataclass(frozen=True)
class Kernel:
    release: str
    has_headers: bool = False
    modules: dict[str, KernelModule] = field(default_factory=dict)
    compiler: str = ""  # such as gcc-12


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int
    gids: tuple[int, ...]
    local: bool = True


@dataclass(frozen=True)
class UnixGroup:
    gid: int
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stat:
    mode: int
    uid: int
    gid: int

    def opens_for(self, uid: int, gids: tuple[int, ...]) -> bool:
        """By mode bits alone; an ACL may allow more."""
        shift = 6 if uid == self.uid else 3 if self.gid in gids else 0
        needed = 6 if self.mode & 0o222 or not self.mode & 0o444 else 4  # a Jetson's /dev/nvmap may be for reading only
        return uid == 0 or self.mode >> shift & needed == needed

    @property
    def permissions(self) -> str:
        return f"{stat.S_IMODE(self.mode):04o}"


@dataclass(frozen=True)
class Unit:
    enabled: bool
    active: bool


@dataclass(frozen=True)
class Answer:
    rc: int | None
    text: str


@dataclass(frozen=True)
class Snapshot:
    system: System
    machine: str = "x86_64"
    python: str = ""
    glibc: str = ""
    imagined: bool = False
    platform: Platform = "host"
    l4t: str = ""  # the release of Jetson Linux
    in_container: bool = False
    virtual: bool = False
    systemd: bool = True
    secure_boot: bool = False
    signing_keys: dict[str, str] = field(default_factory=dict)  # certificate: what mokutil says of it
    boot_id: str = ""
    hostname: str = ""
    running_kernel: str = ""
    next_kernel: str = ""
    kernels: dict[str, Kernel] = field(default_factory=dict)
    loaded: dict[str, str] = field(default_factory=dict)  # module: version, where it has one
    damaged_modules: dict[str, str] = field(default_factory=dict)  # file: what is wrong with it
    boot_blacklists: dict[str, tuple[str, ...]] = field(default_factory=dict)  # GRUB's file: its kernel arguments
    dkms_orphans: tuple[str, ...] = ()
    kernel_log: tuple[str, ...] | None = None
    health: Health = field(default_factory=Health)
    devices: tuple[Device, ...] = ()
    packages: dict[str, Installed] = field(default_factory=dict)
    origins: dict[str, Origin] = field(default_factory=dict)  # of NVIDIA's module packages
    rocm_link: str = ""  # where /opt/rocm leads, if it is a link
    packages_error: str = ""  # why dpkg could not list them; `packages` is then empty, and means nothing
    missing_libraries: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by the stack's package
    sources: tuple[SourceEntry, ...] = ()
    sources_with_logins: tuple[str, ...] = ()  # files; their entries are given without the login
    keyrings: dict[str, tuple[str, ...]] = field(default_factory=dict)
    libraries: dict[str, tuple[str, ...]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    stats: dict[str, Stat] = field(default_factory=dict)
    unreadable: tuple[str, ...] = ()
    same_secrets: tuple[str, ...] = ()  # files of credentials that hold what was given
    disks: dict[str, tuple[int, int]] = field(default_factory=dict)  # folder: device, free bytes
    units: dict[str, Unit] = field(default_factory=dict)
    users: dict[str, Account | None] = field(default_factory=dict)
    groups: dict[str, UnixGroup | None] = field(default_factory=dict)
    is_root: bool = True
    escalated: bool = False  # root through sudo
    sudo_error: str = ""
    own_state: str = ""  # the folder in which a caller who is not root keeps a receipt
    own_receipt: str | None = None
    is_personal: bool = False  # that receipt stands in `files` for the host's
    caller: str = "root"
    caller_gids: tuple[int, ...] = ()
    proof_user: str = "root"
    env: dict[str, str] = field(default_factory=dict)
    proofs: dict[str, Proof] = field(default_factory=dict)
    burnt: dict[str, Burnt] = field(default_factory=dict)  # by address
    answers: dict[str, Answer] = field(default_factory=dict)
    environments: dict[str, Environment] = field(default_factory=dict)
    docker_settings: dict[str, str] = field(default_factory=dict)  # dotted key: JSON value
    docker_settings_error: str = ""
    engines: dict[str, Engine] = field(default_factory=dict)
    trial_runs: dict[str, Proof] = field(default_factory=dict)
    watched_paths: tuple[str, ...] = ()  # those that the question or the receipt named
    watched_units: tuple[str, ...] = ()
    readings: dict[str, object] = field(default_factory=dict)

    def reading(self, read: Callable[[Context], T], default: T) -> T:
        """What that function of a probe/read_NAME.py returned on the host. An older snapshot has only the default."""
        name = read.__module__.rpartition(".read_")[2]
        return cast(T, self.readings.get(name, default))

    def has_seen_path(self, path: str) -> bool:
        """Whether the probe looked for it, so that what the snapshot lacks the host lacks too."""
        return self.imagined or path in self.watched_paths or is_standing_path(path)

    def has_seen_unit(self, name: str) -> bool:
        return self.imagined or name in self.watched_units or is_standing_unit(name)

    @property
    def may_change(self) -> bool:
        return self.is_root or self.is_personal

    def has(self, package: str) -> bool:
        return package in self.packages and self.packages[package].configured

    def matching(self, *patterns: str) -> list[str]:
        return sorted({name for pattern in patterns for name in fnmatch.filter(self.packages, pattern)})

    def paths(self, pattern: str) -> list[str]:
        return sorted(fnmatch.filter(self.stats, pattern))

    def module(self, name: str, kernel: str = "") -> KernelModule | None:
        found = self.kernels.get(kernel or self.running_kernel)
        return found.modules.get(name) if found else None

    @property
    def half_configured(self) -> list[str]:
        return sorted(name for name, package in self.packages.items() if not package.configured)

    @property
    def libcuda_version(self) -> str:
        """Of the library that the loader would pick."""
        suffix = next(iter(self.libraries.get("libcuda.so.1", ())), "").rpartition("libcuda.so.")[2]
        return suffix if len(suffix.split(".")[0]) == 3 else ""
