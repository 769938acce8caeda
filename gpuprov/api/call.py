"""One call's keywords, checked: which hosts, what is asked of them, and how to go about it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from ..errors import Refusal
from ..records import boolean
from ..request import validate
from ..request.request import Values

N = TypeVar("N", int, float)
# An empty one would mean this machine, or every host of the inventory.
_TARGETS = ("hosts", "inventory", "limit", "snapshot")


@dataclass(frozen=True, kw_only=True)
class Call:
    flags: Values  # the request
    hosts: list[str]
    inventory: list[str]
    limit: str
    snapshot: str
    os: str | None
    ssh_config: str
    become_password: str = field(repr=False)
    forks: int
    timeout: float | None
    # To change hosts.
    yes: bool
    serial: int | None
    # To check them.
    no_compute: bool
    deep: bool
    fail_on: str
    env: list[str]
    container: str

    @classmethod
    def of(cls, keywords: Mapping[str, object]) -> Call:
        """None stands for a keyword that was not given."""
        given = {name: _plain(value) for name, value in keywords.items() if value is not None}
        for name in _TARGETS:
            if name in given and not given[name]:
                raise Refusal(f"`{name}` is empty, and so names no host.")
        if given.get("fail_on", "any") not in ("any", "compute"):
            raise Refusal("`fail_on` must be any or compute.")
        return cls(
            flags=validate.from_flags(given),
            hosts=_texts(given, "hosts"),
            inventory=_texts(given, "inventory"),
            limit=_text(given, "limit"),
            snapshot=_text(given, "snapshot"),
            os=_text(given, "os") if "os" in given else None,
            ssh_config=_text(given, "ssh_config"),
            become_password=_text(given, "become_password"),
            forks=_positive(given, "forks", int) or 20,
            timeout=_positive(given, "timeout", float),
            yes=boolean(given.get("yes", False), "`yes`"),
            serial=_positive(given, "serial", int),
            no_compute=boolean(given.get("no_compute", False), "`no_compute`"),
            deep=boolean(given.get("deep", False), "`deep`"),
            fail_on=_text(given, "fail_on"),
            env=_texts(given, "env"),
            container=_text(given, "container"),
        )


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    value = os.fspath(value) if isinstance(value, os.PathLike) else value
    if isinstance(value, str) and "\0" in value:
        raise Refusal("No value may hold a null character.")
    return value


def _text(given: Mapping[str, object], name: str) -> str:
    value = given.get(name, "")
    if not isinstance(value, str):
        raise Refusal(f"`{name}` must be text.")
    return value


def _texts(given: Mapping[str, object], name: str) -> list[str]:
    value = given.get(name, [])
    entries = value if isinstance(value, list) else [value]
    if not all(isinstance(entry, str) for entry in entries):
        raise Refusal(f"`{name}` must be text, or a list of texts.")
    return list(map(str, entries))


def _positive(given: Mapping[str, object], name: str, kind: type[N]) -> N | None:
    if name not in given:
        return None
    value = given[name]
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < 1e6 or kind(value) != value:
        raise Refusal(f"`{name}` must be a positive {'whole ' * (kind is int)}number below the limit of 1,000,000.")
    return kind(value)
