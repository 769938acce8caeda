"""How much of a request, and of a stack, is the business of the roles that run."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from ..choose.projects import is_as_asked
from ..request.options import ENVIRONMENTS, OF_A_PROJECT, SETTINGS
from ..request.request import Request
from ..state.host import Host
from ..state.items import ROLES, STANDALONE
from ..state.receipt import Receipt
from ..vendors import BY_DRIVER_ROLE, VENDORS

# They decide nothing of the driver or the toolkit.
_OPTIONS_OF = {
    "gpu_access": ("users", "groups", "access", "future_users"),
    "gpu_settings": tuple(option.name for option in SETTINGS),
    "containers": ("containers", "default_runtime"),
    "monitor": ("monitor",),
}
_OF_ANY_STACK_ROLE = ("source", "driver", "toolkit", "mirrors", "ca_cert")
_OF_DRIVER = ("driver", "module", "prebuilt")
_OF_TOOLKIT = ("toolkit", "extra_toolkits", "dev", "libraries")
_OF_FRAMEWORKS = (*OF_A_PROJECT, ENVIRONMENTS.name, "pip_index")


@dataclass(frozen=True)
class Scope:
    roles: tuple[str, ...]  # those that are planned and recorded
    idle: frozenset[str]  # no part of a stack is chosen for these
    ignored: frozenset[str]  # options that keep the receipt's value
    hints: frozenset[str]  # options of roles that may follow: the stack is made to fit them, but they are not recorded

    @property
    def needs_stack(self) -> bool:
        return not self.idle >= set(ROLES) - STANDALONE


def of(named: Collection[str], given: Request, former: Receipt, vendors: Collection[str]) -> Scope:
    served = set(named)
    stack_roles = served - STANDALONE
    # By itself, or where the user has named it, `repositories` is there to offer everything.
    if stack_roles == {"repositories"} or ("repositories" in served and given.own_play):
        served |= set(ROLES) - STANDALONE

    ignored = {name for role, names in _OPTIONS_OF.items() if role not in served for name in names}
    hints = set()
    for owners, names in (
        ({VENDORS[vendor].driver_role for vendor in vendors or VENDORS}, _OF_DRIVER),
        ({VENDORS[vendor].toolkit_role for vendor in vendors or VENDORS}, _OF_TOOLKIT),
        ({"frameworks"}, _OF_FRAMEWORKS),
    ):
        if not stack_roles or (owners & set(former.roles) and not owners & served):  # a change would be their drift
            ignored.update(names)
        elif not owners & served:
            hints.update(set(names) - set(_OF_ANY_STACK_ROLE))
    if not stack_roles:
        ignored.update(_OF_ANY_STACK_ROLE)

    if "frameworks" in served:  # the libraries that a wheel lacks come from the toolkit's repository
        served |= {vendor.toolkit_role for vendor in VENDORS.values()}
    # gpu_access may have to fetch a package of the distribution's.
    needs_sources = stack_roles or ("gpu_access" in named and given.proxy)
    return Scope(
        roles=tuple(role for role in ROLES if role in named or (role == "repositories" and needs_sources)),
        idle=frozenset(ROLES) - served,
        ignored=frozenset(ignored | (set() if needs_sources else {"proxy"})),
        hints=frozenset(hints & given.origins.keys()),
    )


def options_of(role: str) -> tuple[str, ...]:
    if role in BY_DRIVER_ROLE:
        return _OF_DRIVER
    if any(role == vendor.toolkit_role for vendor in VENDORS.values()):
        return _OF_TOOLKIT
    return _OF_FRAMEWORKS if role == "frameworks" else _OPTIONS_OF.get(role, ())


def unmet(role: str, given: Request, host: Host) -> list[str]:
    """The role's options that ask for something else than it was last run with."""
    absent = [vendor for vendor in VENDORS.values() if all(stack.vendor != vendor.id for stack in host.stacks)]
    if any(role in (vendor.driver_role, vendor.toolkit_role) for vendor in absent):
        return []
    had = host.request if host.receipt and role in host.receipt.roles else Request()
    given = given.changed(
        {name: getattr(given.over(had), name) for name in _OPTIONS_OF["gpu_settings"]}
    )  # without `none`
    known = {each.path: each for each in host.goal.projects}
    if last := known.get(given.venv if "venv" in given.origins else had.venv):
        had = had.about(last.asked)
        is_same = is_as_asked(replace(last.asked, requirements=given.requirements), last)  # it keeps fewer hashes
        had = replace(had, requirements=given.requirements) if is_same else had
    met = [each for each in given.environments if each.path in known and is_as_asked(each, known[each.path])]
    had = replace(had, environments=tuple(met))
    return [name for name in options_of(role) if name in given.origins and getattr(given, name) != getattr(had, name)]
