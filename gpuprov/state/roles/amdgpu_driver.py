"""Items of the role `amdgpu_driver`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...choose.stack import Driver, Stack
from ...host.snapshot import Snapshot
from ...vendors import AMD
from .. import actions
from ..host import Host
from ..items import Item
from ..items.action import Action
from ..items.package import Package
from . import kernel_module

ROLE = AMD.driver_role
LOAD = Action(ROLE, "load", "amdgpu", "load the amdgpu module", (("modprobe", "amdgpu"),), may_fail=True)


def items(stack: Stack, host: Host) -> Iterator[Item]:
    driver = stack.driver
    if driver is None:
        return
    packages = [] if driver.adopted else list(_packages(driver, host.snapshot))
    changing = kernel_module.is_changing(packages, driver, host)
    yield from kernel_module.preparing(stack, changing, host)
    if not driver.adopted:
        yield from kernel_module.extra_modules("amd", ("amdgpu",), host)
    yield from packages
    yield from kernel_module.building(stack, changing, host)
    if kernel_module.can_load("amd", changing, host) and "amdgpu" not in host.snapshot.loaded:
        yield replace(LOAD, commands=(*LOAD.commands, *actions.restore_settings(host.snapshot)))


def needs_reboot(is_replaced: bool, has_changed: bool, now: Snapshot) -> bool:
    """After the step, with the module loaded. amdgpu is never reloaded, and binds a card only as it starts."""
    is_unbound = any(device.vendor == "amd" and device.is_gpu and not device.driver for device in now.devices)
    return is_replaced or (is_unbound and has_changed)


def _packages(driver: Driver, snapshot: Snapshot) -> Iterator[Package]:
    if driver.package:
        yield Package(ROLE, driver.package, edition=driver.version, exclusive=True)
    yield from (Package(ROLE, name) for name in driver.helpers)
    if driver.module == "kernel" and "amdgpu-dkms" in snapshot.packages:
        yield Package(ROLE, "amdgpu-dkms", present=False, exclusive=True, lasting=True)
