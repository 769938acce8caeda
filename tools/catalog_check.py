"""Compares the catalog with the servers that it describes. Names come from the real resolver."""

from __future__ import annotations

import functools
import gzip
import lzma
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from urllib.parse import unquote

from gpuprov.catalog import rows, tables
from gpuprov.change.venv.installer import is_one_file
from gpuprov.choose import choice
from gpuprov.choose.imagined import imagined
from gpuprov.choose.inputs import Inputs
from gpuprov.choose.stack import Card, Repository, Stack
from gpuprov.errors import Refusal
from gpuprov.probe import fetch, openpgp
from gpuprov.probe.apt_network import Network
from gpuprov.request.request import Request
from gpuprov.state.roles.repositories import version_pattern

from . import catalog_trials

ARCHIVES = {"pypi": "https://pypi.org/simple"}
Index = dict[str, list[str]]


def compare(mirrors: Mapping[str, str], systems: Sequence[str], folder: str) -> Iterator[str]:
    catalog = tables.load(folder)
    places = {row.id: row.url for row in catalog.all(rows.MirrorRow)} | ARCHIVES | dict(mirrors)
    lines: list[str] = []
    for system in catalog.all(rows.SystemRow):
        if not systems or system.id in systems:
            archive = Repository(
                system.id, places[system.family], system.codename, ("main", *system.components), "", "", ""
            )
            lines += [line for stack in _stacks(system, catalog, mirrors) for line in _stack_lines(stack, archive)]
            lines += catalog_trials.lines(system, places, folder)
    lines += [_wheel_line(row, places) for row in catalog.all(rows.WheelRow)]
    yield from sorted(set(lines))


def _stacks(system: rows.SystemRow, catalog: tables.Catalog, mirrors: Mapping[str, str]) -> Iterator[Stack]:
    base = Request(mirrors=tuple(f"{name}={url}" for name, url in mirrors.items()), containers=True, prebuilt=False)
    nvidia = [Card("nvidia", "", "card", arch, fitted=False, drives_monitor=True) for arch in ("sm_75", "sm_37")]
    requests = [
        (replace(base, source=row.origin, driver=branch, module=module, toolkit="none"), nvidia[:1])
        for row in catalog.all(rows.DriverRow)
        for branch in row.branches.get(system.id, ())
        for module in ("open", "proprietary")
    ]
    for row in (row for row in catalog.all(rows.ToolkitRow) if system.id in row.systems and not row.l4t):
        request = replace(base, source=row.origin, toolkit=row.version, dev=True)
        if row.vendor == "nvidia":
            requests += [
                (replace(request, driver="none", libraries=names), nvidia[:1]) for names in ((), ("cudnn",), ("nccl",))
            ]
        requests += [(request, [Card("amd", "", "card", target, fitted=False)]) for target in row.targets]
    for request, cards in requests:
        try:
            yield from choice.stacks(
                Inputs(request, imagined(system.id, catalog), catalog, system, tuple(cards), today=""), ()
            )
        except Refusal:
            continue  # a combination that the catalog does not claim


def _stack_lines(stack: Stack, archive: Repository) -> Iterator[str]:
    driver, toolkit = stack.driver, stack.toolkit
    wanted = dict.fromkeys(toolkit.packages if toolkit else (), "*")
    if driver:
        pattern = version_pattern(driver) if stack.vendor == "nvidia" else "*"
        wanted |= dict.fromkeys((driver.package, *driver.packages), pattern) | dict.fromkeys(
            (driver.pinning, *driver.helpers), "*"
        )
    wanted |= {"nvidia-container-toolkit": "*"} if stack.vendor == "nvidia" else {}
    indexes = []
    for repository in (*stack.repositories, archive):
        try:
            if repository.key_url:
                found = openpgp.split(_get(repository.key_url))
                yield (
                    f"{'ok' if repository.fingerprint in found else 'WRONG'} key {repository.key_url} {' '.join(found)}"
                )
            indexes.append(_index(repository))
            yield f"ok repository {repository.url} {repository.suite}"
        except OSError as error:
            yield f"UNREACHABLE repository {repository.url} {repository.suite}: {error}"
            wanted = {
                name: pattern
                for name, pattern in wanted.items()
                if stack.source == "distro" and repository is not archive and "container" not in name
            }
    for name, pattern in wanted.items():
        if name:
            present = any(fnmatchcase(version, pattern) for index in indexes for version in index.get(name, ()))
            yield f"{'ok' if present else 'MISSING'} package {name} {pattern} for {archive.name} ({stack.source})"


@functools.cache
def _index(repository: Repository) -> Index:
    top = repository.url.rstrip("/")
    folders = [f"{top}/dists/{repository.suite}/{name}/binary-amd64" for name in repository.components] or [top]
    index: Index = {}
    for text in map(_packages_file, folders):
        for name, version in re.findall(r"^Package: (\S+)\n(?:.+\n)*?Version: (\S+)", text, re.M):
            index.setdefault(name, []).append(version)
    return index


def _packages_file(folder: str) -> str:
    for suffix, unpack in ((".xz", lzma.decompress), (".gz", gzip.decompress)):
        try:
            return unpack(_get(f"{folder}/Packages{suffix}")).decode("utf-8", "replace")
        except (OSError, EOFError, lzma.LZMAError):
            continue
    return _get(f"{folder}/Packages").decode("utf-8", "replace")


def _wheel_line(row: rows.WheelRow, places: Mapping[str, str]) -> str:
    index = tables.fill(row.index, places) or places["pypi"]
    page = index if row.flat else f"{index.rstrip('/')}/{row.package}/"
    try:
        names = unquote(_get(page).decode("utf-8", "replace"))
    except OSError as error:
        return f"UNREACHABLE index {page}: {error}"
    is_there = is_one_file(page) or any(f"-{row.version}{end}" in names for end in ("-", ".tar.gz"))
    return f"{'ok' if is_there else 'MISSING'} wheel {row.package} {row.version} at {page}"


def _get(url: str) -> bytes:
    answer = _attempt(url)
    if isinstance(answer, OSError):
        raise answer
    return answer


@functools.cache
def _attempt(url: str) -> bytes | OSError:
    try:
        return fetch.download(url, Network("").proxy_variables(url), "", "")
    except OSError as error:
        return error
