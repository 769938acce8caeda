"""The files that a target's environments are made from: wheels, uv, and a Python where it has none."""

from __future__ import annotations

import functools
import re
import shutil
import tarfile
import threading
import urllib.error
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from http.client import HTTPException
from pathlib import Path
from urllib.parse import unquote

from ..change.venv import uv as pinned
from ..change.venv.installer import is_one_file
from ..choose.indexes import Query
from ..choose.stack import Build, ResolvedProject
from ..errors import Refusal
from ..indexes.client import Client
from ..indexes.lock_files import Published
from ..indexes.network import out_of_reach
from ..indexes.uv import Uv
from ..planning import indexes
from ..probe import elf
from ..probe.environments import CORE_LIBRARIES
from ..request.project import package_name
from ..request.project_files import parse_toml
from ..state.host import Host
from .store import Download, Store

_USUAL_BUILDERS = ["setuptools", "wheel"]


class Wheels:
    def __init__(self, host: Host, indexes: Client, store: Store) -> None:
        self.host, self.indexes, self.store = host, indexes, store
        self.notes: list[str] = []

    @property
    def uv(self) -> Uv:
        return self.indexes.uv

    def query(self, python: str, *requirements: str) -> Query:
        snapshot, index = self.host.snapshot, self.host.request.pip_index
        return Query(
            requirements=requirements, index=index, python=python, machine=snapshot.machine, glibc=snapshot.glibc
        )

    def fetch(self, files: Sequence[Published], folder: str, what: str) -> list[str]:
        common = functools.partial(Download, folder=folder, kind="wheel", fetch=self._fetch)
        downloads = [common(url=e.url, name=e.name, version=e.version, sha256=e.sha256, size=e.size) for e in files]
        return self.store.fetch(downloads, what)

    def of_project(self, project: ResolvedProject) -> tuple[list[str], list[str]]:
        """What is installed, and what it is installed with."""
        own = self.fetch(self._packages(project), "wheels", "wheels")
        sources = [path for path in own if not path.endswith(".whl")]
        tools = [each for path in sources for each in self._builders(path, project.python)]
        tools += self._installer(project.python)
        return own + self._python(project), self.fetch(tools, "wheels", "tools for them")

    def _packages(self, project: ResolvedProject) -> list[Published]:
        builds, query = project.frameworks, self.query(project.python)
        vendors = {package_name(each.package): self._from_the_vendor(each, query) for each in builds if each.index}
        query = replace(
            query,
            vendors=tuple(
                dict.fromkeys(
                    each.index for each in builds if each.index and not each.flat and not is_one_file(each.index)
                )
            ),
            excluded=tuple(name for each in builds for name in each.rivals),
            options=project.indexes,
        )
        if project.packages:
            links = [f"--find-links {each.index}" for each in builds if each.flat and not is_one_file(each.index)]
            pins = tuple(each.pin for each in project.packages if each.name not in vendors)
            found = self.uv.files(replace(query, requirements=pins, options=(*query.options, *links)), alone=True)
        else:
            there = self.host.snapshot.environments.get(project.path)
            preferred = tuple(f"{name}=={version}" for name, version in there.distributions.items()) if there else ()
            lines = tuple(line for each in builds for line in (_requirement(each, vendors), *each.companions))
            found = self.uv.files(replace(query, requirements=lines, preferred=preferred))
        return list(({each.name: each for each in found} | vendors).values())

    def _from_the_vendor(self, build: Build, query: Query) -> Published:
        """From there only: PyPI has stubs and CPU builds under the same names."""
        query = replace(query, requirements=(f"{build.package}=={build.version}",))
        if is_one_file(build.index):
            query = replace(query, requirements=(f"{build.package} @ {build.index}",))
        elif build.flat:
            query = replace(query, options=("--no-index", f"--find-links {build.index}"))
        else:
            query = replace(query, index=build.index)
        [found] = self.uv.files(query, alone=True)
        return replace(found, version=build.version) if is_one_file(build.index) else found

    def _builders(self, path: str, python: str) -> list[Published]:
        """What a package with no wheel says that its build needs."""
        needs = _USUAL_BUILDERS
        if tarfile.is_tarfile(self.store.folder / path):
            with tarfile.open(self.store.folder / path) as archive:
                for member in (each for each in archive if re.fullmatch(r"[^/]+/pyproject\.toml", each.name)):
                    text = file.read().decode(errors="replace") if (file := archive.extractfile(member)) else ""
                    needs = [*parse_toml(text, path).get("build-system", {}).get("requires", ()), *needs]
        self.notes.append(
            f"{self.store.files[path]['name']} has no wheel, so each host builds it; that must need no network"
        )
        return self.uv.files(self.query(python, *needs))

    def _installer(self, python: str) -> list[Published]:
        """uv does not serve the oldest Pythons, whose own pip is too old for today's wheels."""
        requirement = "pip" if python in ("3.6", "3.7") else f"uv=={pinned.VERSION}"
        try:
            return self.uv.files(self.query(python, requirement), alone=True)
        except Refusal:
            self.notes.append(f"the index has no {requirement}, so the host's own pip installs the wheels")
            return []

    def _python(self, project: ResolvedProject) -> list[str]:
        snapshot, python = self.host.snapshot, project.python
        if indexes.interpreter(python, snapshot):
            return []
        if python not in pinned.PYTHONS:
            raise Refusal(f"The host has no Python {python}, and uv has none to download.", cause="wheel-unavailable")
        (version, build), mirror = pinned.PYTHONS[python], indexes.python_mirror(self.host)
        archive = pinned.python_archive(python, snapshot.machine)
        sums = self.uv.network.read(f"{mirror}/{build}/SHA256SUMS") or ""
        hashes = re.findall(rf"^(\w{{64}}) +\*?{re.escape(unquote(archive).partition('/')[2])}$", sums, re.M)
        download = Download(
            url=f"{mirror}/{archive}",
            folder=f"python/{build}",
            kind="python",
            name="cpython",
            version=version,
            sha256="".join(hashes[:1]),
            fetch=self._fetch,
        )
        return self.store.fetch([download], "Python")

    def _fetch(self, url: str, path: Path, stop: threading.Event) -> None:
        start = path.stat().st_size if path.exists() else 0
        try:
            with self.uv.network.open(url, **({"Range": f"bytes={start}-"} if start else {})) as response:
                with path.open("ab" if response.status == 206 else "wb") as file:
                    while not stop.is_set() and (piece := response.read(1 << 20)):
                        file.write(piece)
                if response.length and not stop.is_set():
                    raise out_of_reach(url, "the download was cut short; run this again to go on")
        except urllib.error.HTTPError as error:
            if error.code != 416:  # it was whole already
                raise out_of_reach(url, str(error)) from None
        except (urllib.error.URLError, ConnectionError, TimeoutError, HTTPException) as error:
            raise out_of_reach(url, str(getattr(error, "reason", error))) from None


def _requirement(build: Build, vendors: dict[str, Published]) -> str:
    name, found = build.package + f"[{build.extras}]" * bool(build.extras), vendors.get(package_name(build.package))
    return f"{name} @ {found.url}" if found else f"{name}=={build.version}"


def libraries(project: ResolvedProject, paths: Sequence[str], store: Store) -> Iterator[str]:
    """Those that the frameworks link or open, and no wheel holds. On a host, only the installed wheels show them."""
    members: dict[str, str] = {}
    for path in (path for path in paths if path.endswith(".whl")):
        with zipfile.ZipFile(store.folder / path) as wheel:
            members |= {name: path for name in wheel.namelist() if ".so" in name}
    bundled = {name.rpartition("/")[2]: name for name in members}
    patterns = [f"{name}/{pattern}" for name, listed in CORE_LIBRARIES.items() for pattern in listed]
    waiting = [name for name in members if any(fnmatchcase(name, pattern) for pattern in patterns)]
    linked: set[str] = set()
    while waiting:
        member = waiting.pop()
        with zipfile.ZipFile(store.folder / members[member]) as wheel, (store.scratch / "library").open("w+b") as copy:
            shutil.copyfileobj(wheel.open(member), copy)
            new = set(elf.needed_by(copy)) - linked
        linked |= new
        waiting += [bundled[name] for name in new if name in bundled]
    opened = [name for build in project.frameworks for name in build.opens]
    return (name for name in (*sorted(linked), *opened) if not any(each.startswith(name) for each in bundled))
