"""Plans taking back what the receipt lists."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from ..choose import choice, shrinking
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..request.project import Project
from ..request.request import Request
from ..state import actions
from ..state.diff import undo
from ..state.host import Host
from ..state.items import STANDALONE, Item
from ..state.items.action import Action
from ..state.items.file import File
from ..state.items.member import Member
from ..state.items.packages import Packages
from ..state.items.venv import InVenv
from ..state.receipt import Entry, Receipt
from ..state.roles import gpu_access
from ..state.wanted import wanted
from ..vendors import VENDORS
from . import hazards, projects, scope, settings
from .converge import spare_jobs, venv_forecasts
from .plan import Plan
from .trial import Outcome


@dataclass(frozen=True)
class _Going:
    """Where only a part of a role's work goes."""

    users: list[str]
    venvs: dict[str, Project]  # by path: what goes from it, or with nothing named all of it

    @property
    def roles(self) -> set[str]:
        return {role for role, named in (("gpu_access", self.users), ("frameworks", self.venvs)) if named}


def plan(given: Request, snapshot: Snapshot, roles: Collection[str]) -> Plan:
    """Everything that these roles changed, or only the users, environments and frameworks that are named."""
    host = Host.as_recorded(snapshot, replace(given, catalog="", origins={}, only_venv=""))
    if host.receipt is None:
        return Plan(host, notes=("there is no receipt, so there is nothing to take back",), removal=True)
    former = host.goal
    going, partial = _named_in_play(given, host, roles) if given.own_play else _named_by_flags(given, host)
    whole = [role for role in roles if role not in partial and (given.own_play or not partial)]
    users, left = going.users, _without(former, going)
    if given.own_play:
        left = _forgetting(left, whole)
    if snapshot.is_personal and not left.projects:  # the receipt was for nothing else
        whole = list(roles)
    host = replace(host, goal=replace(left, roles=tuple(role for role in former.roles if role not in whole)))

    standing = [item for item in wanted(host) if item.role in host.goal.roles] if partial else []
    entries = [entry for entry in former.entries if entry.item.role in whole]
    entries += [entry for entry in _no_longer_wanted(host, standing, going) if entry not in entries]
    difference = undo(entries, standing, snapshot)
    host = difference.without_spared(host)

    fewer = [i for i in standing if isinstance(i, Packages) and i.path in going.venvs and _has_changed(i, former)]
    changes = [*difference.changes, *fewer, *_closing_actions(host, former, roles)]
    if host.goal != former and not changes:
        changes.append(Action(next(iter(roles)), "record", "receipt", "record the removal in the receipt"))
    hazards.check_changes(host, changes)
    replaces = tuple(hazards.replaces_driver(host, changes, Outcome()))
    removal = Plan(
        host=host,
        changes=tuple(changes),
        retired=difference.retired,
        notes=(*difference.notes, *_notes(host, former, users, replaces), *settings.notes(host, changes)),
        replaces=replaces,
        removal=True,
        forecasts=tuple(venv_forecasts(changes)),
    )
    return spare_jobs(removal)


def _closing_actions(host: Host, former: Receipt, roles: Collection[str]) -> Iterator[Action]:
    yield from (actions.finish_step(role) for role in former.unfinished if role in roles)
    if former.displaced and "repositories" in former.roles and "repositories" not in host.goal.roles:
        yield Action("repositories", "restore", "driver", "put back the driver that gpuprov replaced")


def _notes(host: Host, former: Receipt, users: Collection[str], replaces: Collection[str]) -> Iterator[str]:
    for user in users:
        if _was_member(user, former):
            yield f"{user} keeps the groups that they had before gpuprov"
    for vendor in replaces:
        if VENDORS[vendor].module in host.snapshot.loaded:
            yield f"the {VENDORS[vendor].module} module stays loaded until the next boot"
    if host.goal.roles and any(proof.cause for proof in former.proofs.values()):
        yield "a proof has failed here, and none has passed since; `gpuprov check` says whether that still counts"


def _has_changed(item: Item, former: Receipt) -> bool:
    entry = former.entry(item)
    return entry is not None and entry.item != item


def _no_longer_wanted(host: Host, standing: list[Item], going: _Going) -> list[Entry]:
    """Of the roles that lose only a part. A venv that is not named loses nothing."""
    keys = {item.key for item in standing}
    is_last = not host.goal.projects and set(projects.paths(host.goal)) <= going.venvs.keys()

    def goes(entry: Entry) -> bool:
        item = entry.item
        if item.role not in going.roles or item.key in keys:
            return False
        if isinstance(item, InVenv):
            return item.path in going.venvs and not (item.lasting and host.project(item.path))
        return not item.lasting or (item.role == "frameworks" and is_last)

    logins = [e for e in host.goal.entries if _is_login(e.item) and e.item.key not in keys and going.venvs]
    return [*filter(goes, host.goal.entries), *logins]


def _is_login(item: Item) -> bool:
    """One for a server that only an environment named goes with it."""
    return isinstance(item, File) and item.secret


def _venvs(given: Request, host: Host) -> dict[str, Project]:
    named = [Project(each.path) for each in given.environments]
    if given.frameworks or given.packages or "venv" in given.origins:
        path = given.venv if "venv" in given.origins else host.request.venv
        named.append(Project(path, frameworks=given.frameworks, packages=given.packages))
    return {projects.recorded_name(each.path, host.goal, host.snapshot): each for each in named}


def _named_by_flags(given: Request, host: Host) -> tuple[_Going, set[str]]:
    """With the roles that lose only a part."""
    flags = given.without([name for name, origin in given.origins.items() if origin != "flag"])
    has_part = flags.frameworks or flags.packages
    going = _Going(
        list(flags.users), _venvs(replace(flags, venv=given.venv, origins=given.origins) if has_part else flags, host)
    )
    if given.is_flagged("venv"):
        projects.check_known(given.venv, host.goal, host.snapshot)
    for name in set(going.users) - set(host.request.users):
        raise _not_listed(name)
    for path, part in going.venvs.items():
        for name in set(shrinking.names(part)) - set(shrinking.removable(host.project(path))):
            project = host.project(path)
            if project and any(each.name == name for each in project.packages):
                raise Refusal(
                    f"{name} is in {path} because a requirements file or another package asks for it.",
                    "Take it out of the file and apply that again, or remove the package that needs it.",
                )
            raise _not_listed(name)
    return going, going.roles


def _not_listed(name: str) -> Refusal:
    return Refusal(f"The receipt does not list {name!r}, so there is nothing of it to take back.")


def _named_in_play(given: Request, host: Host, roles: Collection[str]) -> tuple[_Going, set[str]]:
    """A role whose variables name all that it has set up goes as a whole.

    A name that has gone already is no error, so that a second run changes nothing.
    """
    request, partial = host.request, set()
    others_stay = (set(request.users) - set(given.users)) | (set(request.groups) - set(given.groups))
    if "gpu_access" in roles and given.groups and others_stay:
        raise Refusal(
            "gpuprov_state: absent cannot take one group's access away and leave the others'.",
            "Run the role with the groups that stay in gpuprov_groups.",
        )
    if "gpu_access" in roles and given.users and others_stay:
        partial.add("gpu_access")
    venvs = _venvs(given, host) if "frameworks" in roles else {}
    if given.requirements:  # with the variables that made it, all of it goes
        venvs = {path: Project(path) for path in venvs or [request.venv] if "frameworks" in roles}
    left = _without(host.goal, _Going([], venvs))
    if venvs and (left.projects or set(projects.paths(host.goal)) - venvs.keys()):
        partial.add("frameworks")
    users = [name for name in given.users if name in request.users and "gpu_access" in partial]
    return _Going(users, venvs if "frameworks" in partial else {}), partial


def _was_member(user: str, former: Receipt) -> bool:
    joined = [entry for entry in former.entries if isinstance(entry.item, Member) and entry.item.user == user]
    return len(joined) < len(gpu_access.GROUPS)


def _forgetting(former: Receipt, roles: Collection[str]) -> Receipt:
    """Or the next run of such a role, or the next apply, would bring back the users and the rest."""
    if "frameworks" in roles:
        former = _without(
            former, _Going([], {path: Project(path) for path in (former.request.venv, *projects.paths(former))})
        )
    names = [name for role in (*STANDALONE, "containers") if role in roles for name in scope.options_of(role)]
    return replace(former, request=former.request.without(names))


def _without(former: Receipt, going: _Going) -> Receipt:
    request = replace(former.request, users=tuple(user for user in former.request.users if user not in going.users))
    if not going.venvs:
        return replace(former, request=request)
    stacks = []
    if request.venv in going.venvs:
        request = request.about(Project(request.venv))
    for stack in former.stacks:
        left = [shrinking.without(p, going.venvs[p.path]) if p.path in going.venvs else p for p in stack.projects]
        stacks.append(stack.with_projects(filter(None, left), request.venv))
        request = request.about(last.asked) if (last := stacks[-1].project(request.venv)) else request
    basis = {"frameworks": choice.basis_text(request.frameworks), "python": request.python}
    return replace(former, request=request, stacks=tuple(replace(s, basis=s.basis and s.basis | basis) for s in stacks))
