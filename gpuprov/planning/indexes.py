"""Whether a host can reach the wheels, and the Python, that a plan needs."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ..catalog.rows import MirrorRow, WheelRow
from ..change.venv import uv
from ..change.venv.installer import is_one_file
from ..choose.stack import ResolvedProject
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..state.host import Host
from ..state.items import Item
from ..state.items.venv import InVenv, Venv
from ..state.items.wheel import Wheel
from . import trial

if TYPE_CHECKING:
    from packaging.tags import Tag

    from ..probe.shapes import IndexPage


def interpreter(version: str, snapshot: Snapshot) -> str:
    """The host's own Python of that version; empty if it has none."""
    return next(iter(snapshot.paths(f"/usr*/bin/python{version}")), "")


def python_mirror(host: Host) -> str:
    named = dict(mirror.split("=", 1) for mirror in host.request.mirrors)
    return named.get("python") or host.catalog.get(MirrorRow, "python").url


def check_wheels(host: Host, changes: Sequence[Item], run_trial: trial.RunTrial) -> None:
    for project in host.goal.projects:
        _check_project(host, project, changes, run_trial)


def _check_project(host: Host, project: ResolvedProject, changes: Sequence[Item], run_trial: trial.RunTrial) -> None:
    """A wheel that is being put back comes from the venv's own copy, and names no framework."""
    own = [item for item in changes if isinstance(item, InVenv) and item.path == project.path]
    wheels = [item for item in own if isinstance(item, Wheel) and item.present and item.framework]
    pages = {_page(wheel, host): wheel for wheel in wheels if wheel.index or host.request.pip_index}
    python = project.python
    is_new = any(isinstance(i, Venv) and i.present and not i.current(host.snapshot).present for i in own)
    lacks_python = is_new and bool(python) and not interpreter(python, host.snapshot)
    if lacks_python and python not in uv.PYTHONS:
        raise _no_python(host, wheels, python, "uv has none to download")
    archive = f"{python_mirror(host)}/{uv.python_archive(python, host.snapshot.machine)}" if lacks_python else ""
    uv_page = f"{host.request.pip_index}/uv/" if lacks_python and host.request.pip_index else ""
    urls = [*pages, *filter(None, (archive, uv_page))]
    if not urls:
        return
    answers = trial.reach(urls, changes, host, run_trial)
    for url, wheel in pages.items():
        _check_page(url, answers[url], wheel, python, host)
    if archive and "error" in answers[archive]:
        raise _no_python(host, wheels, python, f"cannot download {archive}: {answers[archive]['error']}")
    if uv_page and not _builds(answers[uv_page].get("wheels", []), uv.VERSION):
        raise _no_python(host, wheels, python, f"{uv_page} has no uv {uv.VERSION} to download one with")


def _check_page(url: str, answer: IndexPage, wheel: Wheel, python: str, host: Host) -> None:
    hint = "Name a reachable index with --mirror or --pip-index, or a way out with --proxy."
    source = "It" if host.request.uses_bundle else url  # a bundle answers for the index, and its refusal names it first
    machine = host.snapshot.machine
    if "error" in answer and not host.request.uses_bundle:
        raise Refusal(f"The host cannot read {url}: {answer['error']}.", hint, "wheel-unavailable")
    builds = set() if "error" in answer else _builds([url] if is_one_file(url) else answer["wheels"], wheel.version)
    if not builds:
        raise Refusal(f"{source} has no {wheel.package} {wheel.version}.", hint, "wheel-unavailable")
    tags = [tag for tag in builds if tag.platform == "any" or tag.platform.endswith(f"_{machine}")]
    if not tags:
        message = f"{source} has {wheel.package} {wheel.version}, but not for {machine} processors."
        raise Refusal(message, "Name another version with --framework.", "wheel-unavailable")
    own = f"cp{python.replace('.', '')}"
    if not any(tag.interpreter == own or tag.interpreter.startswith("py3") or tag.abi == "abi3" for tag in tags):
        message = f"{source} has {wheel.package} {wheel.version}, but not for Python {python}."
        raise Refusal(message, "Name another --python, with a new --venv.", "wheel-unavailable")


def _builds(links: Sequence[str], version: str) -> set[Tag]:
    """The tags of those wheels that have this version. One with no local part, such as +cu129, matches any."""
    from packaging.specifiers import Specifier
    from packaging.utils import parse_wheel_filename

    tags: set[Tag] = set()
    for link in links:
        with contextlib.suppress(ValueError):  # a name that no installer would take
            _, found, _, its_tags = parse_wheel_filename(unquote(link).rpartition("/")[2])
            if Specifier(f"=={version}").contains(found, prereleases=True):
                tags |= its_tags
    return tags


def _no_python(host: Host, wheels: Sequence[Wheel], python: str, why: str) -> Refusal:
    rows = [r for r in host.catalog.all(WheelRow) for w in wheels if (r.package, r.version) == (w.package, w.version)]
    spans = " or ".join(dict.fromkeys(f"{row.first_python} to {row.last_python}" for row in rows))
    return Refusal(
        f"The host has no Python {python}, and {why}.",
        f"Install Python {spans or python} there, or use --mirror python=URL.",
        "wheel-unavailable",
    )


def _page(wheel: Wheel, host: Host) -> str:
    return wheel.index if wheel.flat else f"{(wheel.index or host.request.pip_index).rstrip('/')}/{wheel.package}/"
