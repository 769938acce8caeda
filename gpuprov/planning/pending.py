"""Where the inventory asks for something else than the receipt has. It costs no plan, and asks no server."""

from __future__ import annotations

from collections.abc import Iterator

from ..diagnose.findings import Finding
from ..request.options import REMEMBERED_OPTIONS
from ..request.request import Request
from ..state.host import Host
from ..state.items import ROLES
from . import scope

# These say how to fetch, or what to leave alone. A host that was never set up lacks nothing by them.
_MEANS = ("source", "mirrors", "proxy", "ca_cert", "pip_index", "ignore_gpus")
_TOO_LONG = ("ca_cert", "requirements", "environments")
_FIX = "`gpuprov plan` shows the changes, and `gpuprov apply` makes them; give both this inventory."


def examine(given: Request, host: Host) -> Iterator[Finding]:
    asked = given.without([name for name, origin in given.origins.items() if origin == "flag"])
    if not asked.origins or host.receipt_error or not host.cards:
        return
    of_roles = {name for role in ROLES for name in scope.options_of(role)}
    names = [name for role in ROLES for name in scope.unmet(role, asked, host)]
    others = [each.name for each in REMEMBERED_OPTIONS if each.name in asked.origins and each.name not in of_roles]
    names += [name for name in others if getattr(asked, name) != getattr(host.request, name)]
    is_whole = host.receipt and "repositories" in host.receipt.roles
    names = [name for name in dict.fromkeys(names) if (is_whole or name not in _MEANS) and _is_known(name, asked)]
    if names:
        variables = ", ".join(f"gpuprov_{name}" for name in names)
        evidence = tuple(_difference(name, asked, host) for name in names if name not in _TOO_LONG)
        lack = "which this host was not set up with" if host.receipt else "and gpuprov has not set this host up"
        yield Finding("pending", "warning", f"The inventory asks for {variables}, {lack}.", evidence, _FIX)


def _is_known(name: str, asked: Request) -> bool:
    """A requirements file may lie only where `apply` is run."""
    projects = {"requirements": [asked.project], "environments": list(asked.environments)}.get(name, [])
    return not any(project.is_unreadable for project in projects)


def _difference(name: str, asked: Request, host: Host) -> str:
    had = _shown(getattr(host.request, name))
    return f"gpuprov_{name} is {_shown(getattr(asked, name))}" + (f"; the host has {had}" if host.receipt else "")


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value) or "none"
