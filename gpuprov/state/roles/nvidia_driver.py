"""Items of the role `nvidia_driver`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...choose import installed
from ...choose.stack import Driver, Stack
from ...host.snapshot import Snapshot
from ...vendors import NVIDIA
from ...versions import within
from .. import actions
from ..host import Host
from ..items import HEADER, Item
from ..items.action import Action
from ..items.file import File
from ..items.package import Package
from ..items.service import Service
from . import kernel_module
from .repositories import version_pattern

ROLE = NVIDIA.driver_role
NOUVEAU_FILE = "/etc/modprobe.d/gpuprov-nouveau.conf"
ONLINING = "/sys/devices/system/memory/auto_online_blocks"
_MOVABLE = "/etc/tmpfiles.d/gpuprov-memory.conf"
# Only root's first use makes the device nodes, where nvidia-modprobe is absent.
_LOAD = (("modprobe", "nvidia"), ("modprobe", "nvidia-uvm"), ("nvidia-modprobe", "-u", "-c", "0"), ("nvidia-smi",))
LOAD = Action(ROLE, "load", "nvidia", "load the nvidia module", _LOAD, may_fail=True)


def items(stack: Stack, host: Host) -> Iterator[Item]:
    driver, snapshot = stack.driver, host.snapshot
    if driver is None:
        return
    packages = [] if driver.adopted else list(_packages(driver, host))
    changing = kernel_module.is_changing(packages, driver, host)
    yield from kernel_module.preparing(stack, changing, host, compilers=("gcc", "g++"))  # the module has C++ in it
    if not driver.adopted:
        yield from kernel_module.extra_modules("nvidia", driver.companions, host)
    yield from packages
    if not driver.adopted or not kernel_module.blacklists("nouveau", snapshot, but=NOUVEAU_FILE):
        text = HEADER + "blacklist nouveau\noptions nouveau modeset=0\n"
        yield File(ROLE, NOUVEAU_FILE, text, why="keep nouveau off the card")
    yield from _for_this_machine(driver, host)
    if changing and installed.RUNFILE_UNINSTALLER in snapshot.stats:
        command = (installed.RUNFILE_UNINSTALLER, "--silent")
        yield Action(ROLE, "uninstall", "runfile", "uninstall the driver of NVIDIA's runfile", (command,), "ready")
    if snapshot.has("systemd") or snapshot.imagined:
        yield from (Service(ROLE, name, lasting=True) for name in driver.services if changing or name in snapshot.units)
    yield from kernel_module.building(stack, changing, host)
    if not (changing or driver.package):
        yield from _lost_modules(stack, host)
    if kernel_module.can_load("nvidia", changing, host) and "nouveau" not in snapshot.loaded:
        yield from _loading(driver, changing, host)


def is_stale(snapshot: Snapshot) -> bool:
    """The loaded NVIDIA module is not the one that the libraries belong to."""
    loaded, libraries = snapshot.loaded.get("nvidia"), installed.nvidia_version(snapshot)
    return bool(loaded and libraries and not within(loaded, libraries))


def load_companion(module: str) -> Action:
    return Action(ROLE, "load", module, f"load the {module} module", (("modprobe", module),), may_fail=True)


def is_movable(snapshot: Snapshot) -> bool:
    return snapshot.files.get(ONLINING, "").strip() == "online_movable"


def movable_memory(now: bool) -> Iterator[Item]:
    """The driver adds the card's memory when the card is first opened, which is after systemd has read this file."""
    why = "let the card's memory join the movable zone"
    yield File(ROLE, _MOVABLE, f"{HEADER}w {ONLINING} - - - - online_movable\n", why=why)
    if now:
        yield Action(ROLE, "online", "memory", why, (("systemd-tmpfiles", "--create", _MOVABLE),), may_fail=True)


def _packages(driver: Driver, host: Host) -> Iterator[Package]:
    snapshot = host.snapshot
    if driver.pinning:
        yield Package(ROLE, driver.pinning, exclusive=True)
    if driver.package:
        yield Package(ROLE, driver.package, version_pattern(driver, driver.package), exclusive=True)
    if driver.prebuilt:
        for kernel in host.kernels("nvidia"):
            yield Package(ROLE, driver.prebuilt.format(kernel=kernel), optional=kernel != snapshot.next_kernel)
        for flavour in kernel_module.flavours(snapshot):
            # Ubuntu's `virtual` is the generic kernel with fewer modules, and has no NVIDIA packages of its own.
            yield Package(ROLE, driver.prebuilt.format(kernel=flavour.replace("virtual", "generic")), optional=True)
    yield from (Package(ROLE, name, version_pattern(driver, name)) for name in driver.packages)
    yield from (Package(ROLE, name) for name in driver.helpers)
    # A transitional package brings its successor along, which is no rival.
    brought = [name for name in host.goal.packages if not host.goal.entry(Package(ROLE, name))]
    for name in (*installed.nvidia_module_packages(snapshot), *snapshot.matching("nvidia-driver-pinning-*")):
        if name not in (driver.package, driver.pinning, *brought):
            yield Package(ROLE, name, present=False, exclusive=True, lasting=True)


def _lost_modules(stack: Stack, host: Host) -> Iterator[Action]:
    """A prebuilt module's package may be installed, and its files gone."""
    for kernel in host.kernels("nvidia"):
        if not kernel_module.is_built(stack, kernel, host.snapshot):
            yield from (actions.reinstall(ROLE, name) for name in installed.nvidia_prebuilt(kernel, host.snapshot))


def _for_this_machine(driver: Driver, host: Host) -> Iterator[Item]:
    """What some need around the module: its options, another module, or memory that can move."""
    snapshot, is_live = host.snapshot, host.owns_kernel("nvidia")
    if driver.options:
        text = f"{HEADER}options nvidia {' '.join(driver.options)}\n"
        yield File(ROLE, "/etc/modprobe.d/gpuprov-nvidia.conf", text, why=" ".join(driver.options))
    if driver.companions:
        text = HEADER + "".join(f"{name}\n" for name in driver.companions)
        yield File(ROLE, "/etc/modules-load.d/gpuprov-nvidia.conf", text, why="what the fabric manager needs")
        yield from (load_companion(name) for name in driver.companions if is_live and name not in snapshot.loaded)
    if driver.movable_memory:
        yield from movable_memory(is_live and not is_movable(snapshot))


def _loading(driver: Driver, changing: bool, host: Host) -> Iterator[Action]:
    snapshot = host.snapshot
    services = driver.services if snapshot.systemd else ()
    starts = (*(("systemctl", "start", name) for name in services), *actions.restore_settings(snapshot))
    if "nvidia" not in snapshot.loaded:
        yield replace(LOAD, commands=(*_LOAD, *starts))
    elif not (changing or is_stale(snapshot)):
        stopped = [name for name in services if name in snapshot.units and not snapshot.units[name].active]
        yield from (actions.start_unit(ROLE, name) for name in stopped)
    elif not host.drives_monitor("nvidia"):
        # modprobe refuses to unload a module that is in use; the host then waits for a reboot.
        stops = tuple(("systemctl", "stop", name) for name in services)
        unloads = tuple(("modprobe", "-r", name) for name in ("nvidia_drm", "nvidia_modeset", "nvidia_uvm", "nvidia"))
        commands = (*stops, *unloads, *_LOAD, *starts)
        yield Action(ROLE, "reload", "nvidia", "reload the nvidia module", commands, may_fail=True)


def needs_reboot(is_replaced: bool, has_changed: bool, now: Snapshot) -> bool:
    """After the step, with the module loaded."""
    return is_stale(now)
