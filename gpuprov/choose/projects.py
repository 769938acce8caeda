"""Fits each of a host's environments on one driver and its toolkits. One that is not asked to change stays as it is."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from ..catalog.rows import WheelRow
from ..catalog.tables import fill
from ..errors import Refusal
from ..request.project import Project
from ..vendors import VENDORS
from . import extras, wheels
from .inputs import Base, Inputs
from .stack import ResolvedProject
from .vendors import RULES


def choose(bases: Sequence[Base], inputs: Inputs) -> tuple[Base, list[ResolvedProject]]:
    """The environments that stay have their say first."""
    named = {each.path for each in (*inputs.request.environments, inputs.request.project)}
    chosen: dict[str, ResolvedProject] = {}
    open_bases = list(bases)
    for project in sorted(inputs.projects, key=lambda each: each.path in named):
        earlier = _earlier(project, inputs)
        if earlier and (project.path not in named or _may_stand(project, earlier, inputs)):
            fitting = _fitting(earlier, open_bases, inputs)
            if fitting or project.path not in named or (earlier.packages and not inputs.indexes):
                open_bases, chosen[project.path] = fitting, earlier
            if not open_bases:
                raise _in_the_way(earlier)
    if chosen.keys() - named or (chosen and len(chosen) < len(inputs.projects)):
        open_bases = with_the_same_toolkit(open_bases, inputs)
    for project in (each for each in inputs.projects if each.path not in chosen):
        try:
            best, resolved = _resolve(project, open_bases, inputs)
        except Refusal as refusal:
            raise _explained(refusal, project, open_bases, inputs) from None
        open_bases, chosen[project.path] = _fitting(resolved, [best, *open_bases], inputs), resolved
    best = (
        next((base for base in open_bases if base.kept), open_bases[0]) if _all_stand(chosen, inputs) else open_bases[0]
    )
    return best, [chosen[project.path] for project in inputs.projects]


def is_as_asked(project: Project, resolved: ResolvedProject) -> bool:
    return project == resolved.asked or digest(project) == resolved.digest


def digest(project: Project) -> str:
    return hashlib.sha256(repr(project).encode()).hexdigest()


def with_the_same_toolkit(bases: list[Base], inputs: Inputs) -> list[Base]:
    """People build against the host's toolkit, so nothing that is asked beside it moves it."""
    had = inputs.settled.toolkit if inputs.settled and inputs.request.toolkit == "auto" else None
    return [base for base in bases if had and base.release and base.release.version == had.version] or bases


def _all_stand(chosen: dict[str, ResolvedProject], inputs: Inputs) -> bool:
    return all(_earlier(each.asked, inputs) == each for each in chosen.values())


def _earlier(project: Project, inputs: Inputs) -> ResolvedProject | None:
    earlier = inputs.earlier.project(project.path) if inputs.earlier else None
    if earlier is None:
        return None
    rows = earlier.rows or _rows_in_catalog(earlier, inputs)
    if not rows:
        return earlier
    moved = [replace(b, index=fill(row.index, inputs.places)) for b, row in zip(earlier.frameworks, rows, strict=True)]
    return replace(earlier, rows=rows, frameworks=tuple(moved))


def _rows_in_catalog(earlier: ResolvedProject, inputs: Inputs) -> tuple[WheelRow, ...]:
    """0.1.0 recorded none. Only an index can tell two rows of one version apart."""
    found = [
        [
            row
            for row in inputs.catalog.all(WheelRow)
            if (row.vendor, row.package, row.version, row.archs) == (inputs.vendor, b.package, b.version, b.archs)
            and b.index.endswith(row.index.rpartition("}")[2])
        ]
        for b in earlier.frameworks
    ]
    return tuple(rows[0] for rows in found) if all(found) else ()


def _may_stand(project: Project, earlier: ResolvedProject, inputs: Inputs) -> bool:
    if not is_as_asked(project, earlier):
        return False
    if earlier.packages and inputs.indexes is None:
        return True
    basis = inputs.settled.basis if inputs.settled else {}
    return (
        len(earlier.rows) == len(earlier.frameworks)
        and basis.get("architectures") == " ".join(arch.id for arch in inputs.architectures)
        and basis.get("system") == f"{inputs.system.id} {inputs.snapshot.machine}"
        and not _has_another_python(earlier, inputs)
    )


def _has_another_python(resolved: ResolvedProject, inputs: Inputs) -> bool:
    found = inputs.snapshot.environments.get(resolved.path)
    return bool(found and found.is_environment and found.python != resolved.python)


def _fitting(resolved: ResolvedProject, bases: Sequence[Base], inputs: Inputs) -> list[Base]:
    return [base for base in bases if all(wheels.fits(row, base, inputs) for row in resolved.rows)]


def _resolve(project: Project, bases: Sequence[Base], inputs: Inputs) -> tuple[Base, ResolvedProject]:
    for ready in inputs.indexes.ready() if inputs.indexes else ():
        fitting = (
            is_as_asked(project, ready) and not _has_another_python(ready, inputs) and _fitting(ready, bases, inputs)
        )
        if fitting:
            return fitting[0], ready
    earlier = inputs.earlier and inputs.earlier.with_projects(inputs.earlier.projects, project.path)
    inputs = replace(inputs, request=inputs.request.about(project), earlier=earlier)
    if project.has_packages:
        from . import packages  # late, since most plans need no resolver

        base, resolved = packages.resolve(bases, inputs)
        return base, replace(resolved, digest=digest(project))
    base, rows, python = wheels.choose(bases, inputs)
    return base, ResolvedProject(project, python, tuple(wheels.build(row, inputs) for row in rows), rows)


def _in_the_way(resolved: ResolvedProject) -> Refusal:
    builds = " and ".join(f"{build.package} {build.version}" for build in resolved.frameworks)
    return Refusal(
        f"{resolved.path} has {builds}, which would not run on the driver and toolkit of this request.",
        f"Keep its toolkit with --extra-toolkit, or first change or remove {resolved.path}.",
    )


def _explained(refusal: Refusal, project: Project, left: list[Base], inputs: Inputs) -> Refusal:
    """Alone on the host it may have been met."""
    several = len(inputs.projects) > 1
    as_it_is = Refusal(f"For {project.path}: " * several + refusal.message, refusal.nearest, refusal.cause)
    free = replace(inputs, request=replace(inputs.request, toolkit="auto", extra_toolkits=()), earlier=None)
    free = replace(free, snapshot=replace(inputs.snapshot, is_personal=False))
    is_free = not (several or inputs.snapshot.is_personal) and inputs.request.toolkit in ("auto", "none")
    if is_free or refusal.cause == "wheel-unavailable":
        return as_it_is
    try:
        _, alone = _resolve(project, RULES[inputs.vendor].bases(free), free)
    except Refusal:
        return as_it_is
    builds = " and ".join(f"{row.package} {row.version}" for row in alone.rows)
    if inputs.snapshot.is_personal:
        needs = [f"--extra-toolkit {row.toolkit}" for row in alone.rows if row.toolkit][:1]
        return Refusal(
            f"{builds} needs another {'toolkit' if needs else 'driver'} than this host has.",
            f"Name another version, or ask an administrator to run this command with {' and '.join(['sudo', *needs])}.",
        )
    for version in (row.toolkit for row in alone.rows if row.toolkit):
        with_it = replace(inputs, request=replace(inputs.request, extra_toolkits=(version,)))
        try:
            _resolve(project, extras.beside(left, with_it), with_it)
        except Refusal:
            continue
        need = f"{VENDORS[inputs.vendor].toolkit} {version}"
        return Refusal(
            f"{builds} in {project.path} needs {need}, and the host is to have another release.",
            f"Nearest that works: --extra-toolkit {version}, which installs {need} beside it.",
        )
    if not several:
        return as_it_is
    others = ", ".join(each.path for each in inputs.projects if each.path != project.path)
    return Refusal(
        f"{builds} in {project.path} needs another driver or toolkit than the host keeps for {others}.",
        "Name another version, or give this environment another host.",
    )
