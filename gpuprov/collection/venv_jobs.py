"""The jobs of the venv module: one for each venv that a step touches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..change.jobs import PinJob, VenvJob
from ..change.venv.installer import is_one_file
from ..choose.stack import ResolvedProject
from ..planning import indexes
from ..planning.plan import Plan
from ..state.items import Item
from ..state.items.packages import Packages
from ..state.items.venv import InVenv, Venv, is_shared
from ..state.items.wheel import Wheel
from ..state.wanted import wanted
from ..state.work import Work


def forward(plan: Plan, role: str, work: Work) -> Iterator[VenvJob]:
    retired = [entry.item for entry in plan.retired_by(role)]
    standing = [item for item in wanted(plan.host) if item.role == role and role in plan.host.goal.roles]
    mending = list(work.mends)
    if work.finishes:
        every = _paths([*(entry.item for entry in plan.host.goal.entries if entry.item.role == role), *standing])
        mending += [path for path in every if _may_be_unfinished(path, plan, standing)]
    for path in dict.fromkeys([*work.venvs, *_paths(retired), *mending]):
        job, here, going = _blank(plan, path), _at(path, standing), _at(path, retired)
        due = _at(path, plan.changes_of(role))
        if here and not plan.removal:
            job = _installing(job, plan, here, due, path in mending)
        has_fewer = any(isinstance(item, Packages) and plan.host.goal.entry(item) for item in due)
        if (going or has_fewer) and not is_shared(path, plan.host.snapshot):
            job = _taking_back(job, plan, here, going)
        yield job


def _may_be_unfinished(path: str, plan: Plan, standing: Sequence[Item]) -> bool:
    """A job is whole or undone, so a venv that holds all its Items was not the one that was cut short."""
    found, own = plan.host.snapshot.environments.get(path), _at(path, standing)
    is_whole = own and found and not found.interrupted and all(item.holds(plan.host.snapshot) for item in own)
    return not is_whole or len(plan.host.goal.projects) == 1


def recovering(plan: Plan, role: str, work: Work) -> Iterator[VenvJob]:
    """A job that fails undoes itself. These are for one that was killed."""
    return (_blank(plan, job["path"]) for job in forward(plan, role, work))


def _paths(items: Sequence[Item]) -> list[str]:
    return [item.path for item in items if isinstance(item, InVenv)]


def _at(path: str, items: Sequence[Item]) -> list[Item]:
    return [item for item in items if isinstance(item, InVenv) and item.path == path]


def _wheels(items: Sequence[Item]) -> list[Wheel]:
    return [item for item in items if isinstance(item, Wheel) and item.present]


def _blank(plan: Plan, path: str) -> VenvJob:
    """With the receipt's word on the venv, for one that has no record of its own."""
    entries = [entry for entry in plan.host.goal.entries if _at(path, [entry.item])]
    return {
        "path": path,
        "index": plan.host.request.pip_index,
        "install": [],
        "python": "",
        "made": any(isinstance(entry.earlier, Venv) and not entry.earlier.present for entry in entries),
        "recorded": [
            {"package": wheel.package, "version": wheel.version, "index": wheel.index}
            for wheel in _wheels([entry.item for entry in entries])
        ],
    }


def _installing(job: VenvJob, plan: Plan, standing: Sequence[Item], due: Sequence[Item], mend: bool) -> VenvJob:
    host = plan.host
    [venv] = [item for item in standing if isinstance(item, Venv)]
    found = host.snapshot.environments.get(venv.path)
    mend = mend or bool(found and found.interrupted)  # what was seen of a half-changed venv says nothing
    wheels = [wheel for wheel in _wheels(standing) if wheel in due or mend]
    project = host.project(venv.path)
    assert project
    if not (due or mend):
        return job
    if host.snapshot.is_personal:
        job |= {"proxy": host.request.proxy, "authority": host.request.ca_cert}
    if project.packages:
        job |= {"pins": _pins(project, plan, standing), "sources": _sources(project)}
    return job | {
        "python": venv.python,
        "owner": project.asked.owner,
        "interpreter": indexes.interpreter(venv.python, host.snapshot),
        "python_mirror": indexes.python_mirror(host),
        "variables": venv.startup_line,
        "mend": mend,
        "from_bundle": host.request.uses_bundle,
        "install": [
            {
                "package": wheel.package,
                "version": wheel.version,
                "requirements": [] if project.packages else [wheel.requirement, *wheel.companions],
                "index": wheel.index,
                "flat": wheel.flat,
                "rivals": list(wheel.rivals),
                "is_due": wheel in due or host.goal.entry(wheel) is not None,
            }
            for wheel in wheels
        ],
    }


def _pins(project: ResolvedProject, plan: Plan, standing: Sequence[Item]) -> list[PinJob]:
    [item] = [each for each in standing if isinstance(each, Packages)]
    entry = plan.host.goal.entry(item)
    is_new = entry is None or entry.item != item or item.role in plan.host.goal.unfinished
    due = item.unmet(plan.host.snapshot, exactly=is_new)
    return [
        {"name": each.name, "url": each.url, "pin": each.pin, "hashes": list(each.hashes), "is_due": each.name in due}
        for each in project.packages
    ]


def _sources(project: ResolvedProject) -> list[str]:
    """In the order in which they were asked."""
    builds = [build for build in project.frameworks if build.index and not is_one_file(build.index)]
    vendors = [f"{'--find-links' if build.flat else '--extra-index-url'} {build.index}" for build in builds]
    first = [line.replace("--index ", "--extra-index-url ") for line in project.indexes if line.startswith("--index ")]
    return list(
        dict.fromkeys([*vendors, *first, *(line for line in project.indexes if not line.startswith("--index "))])
    )


def _taking_back(job: VenvJob, plan: Plan, standing: Sequence[Item], retired: Sequence[Item]) -> VenvJob:
    going = _wheels(retired)
    names = {name for wheel in going for name in (wheel.package, *wheel.rivals)}
    earlier = _wheels(_at(job["path"], [entry.earlier for entry in plan.host.goal.entries]))
    keep = [name for wheel in _wheels(standing) for name in (wheel.requirement, *wheel.companions)]
    found, others = (
        plan.host.snapshot.environments,
        plan.host.goal.projects if "frameworks" in plan.host.goal.roles else [],
    )
    owners = {found[each.path].owner for each in others if each.path in found}
    return job | {
        "keep": keep + [name for item in standing if isinstance(item, Packages) for name in item.versions],
        "going": [wheel.requirement for wheel in going],
        "drop_cache": job["path"] in found and found[job["path"]].owner not in owners,
        "restore": [wheel.package for wheel in earlier if wheel.package in names],
    }
