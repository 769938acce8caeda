"""The keywords of the public functions, for type checkers. docs/python.md says what they mean."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import TypedDict

from .results import Report

Text = str | None
Texts = str | Sequence[str] | None
File = str | PathLike[str] | None
Files = File | Sequence[str | PathLike[str]]
Switch = bool | None
PerCard = Text | float | Sequence[str | float] | Mapping[str, str | float]


class _Hosts(TypedDict, total=False):
    hosts: Texts
    inventory: Files
    limit: Text
    ssh_config: File
    become_password: Text
    forks: int | None
    timeout: float | None
    users: Texts


class _Cards(TypedDict, total=False):
    ignore_gpus: Texts
    catalog: File


class _Hazards(TypedDict, total=False):
    reboot: Switch
    allow: Texts
    before_hook: File
    after_hook: File


class _Bundle(TypedDict, total=False):
    bundle: File
    bundle_digest: Text


class _Request(_Cards, _Hazards, _Bundle, total=False):
    gpus: Texts
    source: Text
    driver: Text | int
    module: Text
    prebuilt: Switch
    toolkit: Text
    extra_toolkits: Texts
    dev: Switch
    libraries: Texts
    frameworks: Texts
    packages: Texts
    requirements: Files
    venv: File
    python: Text
    groups: Texts
    access: Text
    future_users: Switch
    containers: Switch
    default_runtime: Switch
    module_options: Texts | Mapping[str, str | int]
    power_limit: PerCard
    lock_clocks: PerCard
    compute_mode: PerCard
    mig: PerCard
    partition: PerCard
    gtt_size: Text | float
    monitor: Switch
    pip_index: Text
    mirrors: Texts | Mapping[str, str]
    proxy: Text
    ca_cert: File
    upgrade: Switch
    previous: Switch


class _Changing(TypedDict, total=False):
    yes: Switch
    serial: int | None
    confirm: Callable[[list[Report]], bool] | None
    progress: Callable[[str, str], object] | None


class Plan(_Hosts, _Request, total=False):
    os: Text
    snapshot: File


class Apply(_Hosts, _Request, _Changing, total=False):
    pass


class Check(_Hosts, _Cards, total=False):
    snapshot: File
    venv: File
    no_compute: Switch
    deep: Switch
    fail_on: Text
    env: Files
    container: Text


class Repair(_Hosts, _Cards, _Hazards, _Bundle, _Changing, total=False):
    venv: File


class Remove(_Hosts, _Changing, total=False):
    frameworks: Texts
    packages: Texts
    venv: File
    allow: Texts
