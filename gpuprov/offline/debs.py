"""The packages of a target: what its plan installs, and all that those need down to libc.

The rest lets a repair install any of them again, and serves a sibling that has fewer or older packages.
"""

from __future__ import annotations

import functools
import re
import subprocess
import threading
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from ..errors import Refusal
from ..planning import trial
from ..planning.plan import Plan
from ..probe import apt
from ..probe.apt_trial import Sandbox
from ..probe.redact import redact
from ..probe.shapes import AptIndex
from ..probe.shell import PATH
from ..state.host import Host
from ..state.items.package import Package
from ..state.roles import frameworks, kernel_module
from ..state.wanted import wanted
from ..versions import numbers
from .store import Download, Store
from .target_apt import Entry, TargetApt, entries

_OF_A_RELEASE = ("Origin", "Label", "Suite", "Codename", "Version")
_ON_MOST_HOSTS = re.compile(r"^Priority: (required|important|standard)$", re.M)
_SOURCE = re.compile(r"^Source: (\S+)", re.M)
Versions = set[tuple[str, str]]


@dataclass(frozen=True)
class Gathered:
    paths: list[str]
    required: list[str]
    indexes: list[AptIndex]


def gather(plan: Plan, target: TargetApt, libraries: Sequence[str], folder: str, store: Store) -> Gathered:
    """`libraries` are those that the wheels link."""
    host, planned = plan.host, plan.outcome.installs
    items = [item for item in wanted(host) if not isinstance(item, Package) or item.present]
    request = trial.request([*items, *(Package("frameworks", name) for name in _spares(host, libraries))], host)
    if any(key["fingerprint"] not in target.keys for key in request["keys"]):
        raise Refusal("A repository's key could not be had.", cause="repo-key")
    with target.sandbox(request, is_empty=True) as sandbox:
        roots = _roots(sandbox, [*request["install"], *host.goal.packages], plan)
        versions = _closure(sandbox, roots)
        if kin := _kin(sandbox, versions, host):
            versions |= _closure(sandbox, kin)
        # A kernel is never gpuprov's to install, though its headers depend on it.
        versions = {each for each in versions if not apt.KERNEL.fullmatch(each[0])} | set(planned.items())
        going, offers = plan.outcome.replaced, sandbox.offers([], list(plan.outcome.replaced))
        versions |= {each for each in going.items() if each[1] in offers[each[0]]["versions"]}  # for a rollback
        found = _entries(sandbox, versions)
        downloads = {each.sha256: each for each in (_download(entry, folder, sandbox) for entry in found)}
        paths = store.fetch(list(downloads.values()), "packages")
    required = [path for path in paths if planned.get(store.files[path]["name"]) == store.files[path]["version"]]
    return Gathered(paths, required, _indexes(found))


def _spares(host: Host, libraries: Sequence[str]) -> Iterator[str]:
    """What this target has or does without, and one like it may need."""
    snapshot = host.snapshot
    for stack in host.stacks:
        if stack.driver and stack.driver.package:
            kernels = host.kernels(stack.vendor)
            yield from map(kernel_module.headers_package, (*kernels, *kernel_module.flavours(snapshot)))
            yield from filter(None, (snapshot.kernels[kernel].compiler for kernel in kernels))
            yield from (*kernel_module.BUILD_TOOLS, "mokutil")
        for project in stack.projects:
            yield "python3-venv"
            yield from filter(
                None, (frameworks.provider(name, stack.toolkit_of(project), host.catalog) for name in libraries)
            )
            if any(each.name == "torch" and numbers(each.version) >= (2,) for each in project.frameworks):
                yield from ("gcc", "libc6-dev", f"python{project.python}-dev")


def _roots(sandbox: Sandbox, operands: Sequence[str], plan: Plan) -> list[str]:
    """At the plan's version, or else at the installed one, which a repair keeps."""
    asked = dict(operand.partition("=")[::2] for operand in operands)
    offers, installed = sandbox.offers([], list(asked)), plan.host.snapshot.packages
    roots = []
    for name in (name for name in asked if offers[name]["candidate"]):
        choices = (plan.outcome.installs.get(name), installed[name].version if name in installed else "", asked[name])
        roots.append(next((f"{name}={each}" for each in choices if each in offers[name]["versions"]), name))
    return roots


def _closure(sandbox: Sandbox, operands: list[str]) -> Versions:
    """Spares need not go together, and one that apt cannot install is no loss."""
    outcome, error = sandbox.simulate(operands, []) if operands else (None, "")
    if error and len(operands) > 1:
        half = len(operands) // 2
        return _closure(sandbox, operands[:half]) | _closure(sandbox, operands[half:])
    return {(name, each["new"]) for name, each in outcome["installs"].items()} if outcome and not error else set()


def _kin(sandbox: Sandbox, versions: Versions, host: Host) -> list[str]:
    """The host's packages that may have to move with one of these, as libc-bin does with libc6."""
    installed = host.snapshot.packages
    moving = {
        name
        for name, version in versions
        if host.snapshot.imagined or (name in installed and installed[name].version != version)
    }
    sources, candidates = set[str](), dict[str, str]()
    for entry in entries(sandbox) if moving else ():
        is_there = _ON_MOST_HOSTS.search(entry.text) if host.snapshot.imagined else entry.name in installed
        if is_there or entry.name in moving:
            source = next(iter(_SOURCE.findall(entry.text)), entry.name)
            sources |= {source} if entry.name in moving and not source.startswith("linux") else set()
            candidates |= {entry.name: source} if is_there else {}
    return [name for name, source in candidates.items() if source in sources and name not in moving]


def _entries(sandbox: Sandbox, versions: Versions) -> list[Entry]:
    """Two repositories may have different files of one name and version; apt says which it would take."""
    operands = [f"{name}={version}" for name, version in sorted(versions)]
    said = sandbox.run("apt-get", "download", "--print-uris", "--", *operands)["out"] if operands else ""
    chosen = {(name, int(size)) for name, size in re.findall(r"^'\S+' ([^_\s]+)_\S+ (\d+)", said, re.M)}
    names = {name for name, _ in versions}
    found = [
        each for each in entries(sandbox) if each.name in names and (each.name, each.fields["Version"]) in versions
    ]
    found = [each for each in found if (each.name, int(each.fields["Size"])) in chosen and "SHA256" in each.fields]
    for name, version in versions - {(each.name, each.fields["Version"]) for each in found}:
        raise Refusal(f"No signed index has {name} {version} with a SHA256 hash.", cause="repo-unavailable")
    return found


def _download(entry: Entry, folder: str, sandbox: Sandbox) -> Download:
    fields = entry.fields
    return Download(
        url=entry.source["Repo-URI"] + fields["Filename"].removeprefix("./"),
        folder=folder,
        kind="deb",
        name=entry.name,
        version=fields["Version"],
        architecture=fields["Architecture"],
        sha256=fields["SHA256"],
        size=int(fields["Size"]),
        fetch=functools.partial(_fetch, sandbox, fields["SHA256"]),
    )


def _fetch(sandbox: Sandbox, sha256: str, url: str, path: Path, stop: threading.Event) -> None:
    """By apt, with its proxy and logins."""
    argv, env = sandbox.command(apt.HELPER, "-oAcquire::Retries=2", "download-file", url, str(path), f"SHA256:{sha256}")
    with subprocess.Popen(argv, env=env | {"PATH": PATH}, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as helper:
        while helper.returncode is None:
            try:
                said = helper.communicate(timeout=0.5)[1].decode(errors="replace")
            except subprocess.TimeoutExpired:
                if stop.is_set():
                    helper.terminate()
                    return
    if helper.returncode and not stop.is_set():
        why = redact(apt.download_error("", said))
        raise Refusal(f"Cannot fetch {redact(url)}: {why}.", "Run this again to go on from here.", "repo-unavailable")


def _indexes(found: Collection[Entry]) -> list[AptIndex]:
    """Each with what a pin can ask of its repository."""
    grouped: dict[tuple[str, str], dict[str, None]] = {}
    for entry in found:
        release = "".join(f"{name}: {entry.source[name]}\n" for name in _OF_A_RELEASE if entry.source.get(name))
        grouped.setdefault((urlsplit(entry.source["Repo-URI"]).hostname or "", release), {})[entry.text] = None
    return [
        {"host": host, "release": release, "packages": "\n".join(texts)} for (host, release), texts in grouped.items()
    ]
