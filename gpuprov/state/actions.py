"""Actions that both plans and findings ask for. Equal keys merge them, so each is made in one place."""

from __future__ import annotations

from ..host.snapshot import Snapshot
from ..probe.layout import SETTINGS_UNIT
from .items.action import Action


def build_module(role: str, package: str, kernel: str) -> Action:
    return Action(role, "build", kernel, f"build {package} for {kernel}")


def reinstall(role: str, package: str) -> Action:
    return Action(role, "reinstall", package, f"reinstall {package}")


def start_unit(role: str, unit: str, may_fail: bool = True) -> Action:
    return Action(role, "start", unit, f"start {unit}", (("systemctl", "start", unit),), may_fail=may_fail)


def reset_card(address: str) -> Action:
    return Action("gpu_settings", "reset", address, f"reset the GPU at {address}")


def restore_settings(snapshot: Snapshot) -> tuple[tuple[str, ...], ...]:
    """Commands to follow a driver's loading. udev would run the unit too, but nobody would wait for it."""
    return (("systemctl", "start", SETTINGS_UNIT),) if snapshot.systemd and SETTINGS_UNIT in snapshot.units else ()


def settle_dpkg(role: str) -> Action:
    return Action(role, "configure", "dpkg", "finish what an earlier dpkg run left half done")


def finish_step(role: str) -> Action:
    return Action(role, "finish", role, "finish an interrupted step")
