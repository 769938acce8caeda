"""All the Items that a host should have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Protocol

from ..choose.stack import Stack
from ..host.snapshot import Snapshot
from .host import Host
from .items import ROLES, Item
from .items.action import Action
from .roles import (
    amdgpu_driver,
    containers,
    cuda,
    frameworks,
    gpu_access,
    gpu_settings,
    monitor,
    nvidia_driver,
    repositories,
    rocm,
)


class DriverRole(Protocol):
    LOAD: Action

    def items(self, stack: Stack, host: Host) -> Iterator[Item]: ...
    def needs_reboot(self, is_replaced: bool, has_changed: bool, now: Snapshot) -> bool: ...


DRIVERS: dict[str, DriverRole] = {"nvidia": nvidia_driver, "amd": amdgpu_driver}
_TOOLKITS: dict[str, Callable[[Stack, Host], Iterator[Item]]] = {"nvidia": cuda.items, "amd": rocm.items}


def wanted(host: Host) -> list[Item]:
    """In the roles' order. What two roles want belongs to the first that asked."""
    found = list(repositories.items(host))
    for stack in host.stacks:
        for items in (DRIVERS[stack.vendor].items, _TOOLKITS[stack.vendor], frameworks.items):
            found += items(stack, host)
    found += [*gpu_access.items(host), *gpu_settings.items(host), *containers.items(host), *monitor.items(host)]
    unique = {item.key: item for item in reversed(found)}
    kept = [item for item in found if unique[item.key] is item and item.subject not in host.goal.skipped]
    return sorted(kept, key=lambda item: ROLES.index(item.role))
