"""Items of the role `repositories`: where apt fetches from, whom it trusts, and what it prefers."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from urllib.parse import urlsplit

from ...catalog.rows import KeyRow
from ...choose.inputs import system_row
from ...choose.installed import NVIDIA_DRIVER_PACKAGES
from ...choose.stack import Driver, Pin, Repository
from ...host.sources import SourceEntry, place
from ...probe import layout
from ..host import Host
from ..items import HEADER, Item
from ..items.disabled import Disabled
from ..items.file import File
from ..items.key import Key
from ..items.retired_key import RetiredKey

ROLE = "repositories"
_VENDOR_PLACE = re.compile(
    r"repo\.radeon\.com|repo\.amd\.com|download\.nvidia\.(com|cn)|nvidia\.github\.io|/(amdgpu|rocm/apt|graphics)/[\d.]+"
    r"|/cuda/repos/|/var/cuda-repo"
)
_ARCHIVE_NAME = re.compile(r"(debian|ubuntu)[a-z-]*/?$|^mirror")
_ARCHIVE_KEY = re.compile(r"|.*/(debian|ubuntu)-(archive|keyring).*")


def items(host: Host) -> Iterator[Item]:
    yield from network(host)
    yield from _components(host)
    repositories = [repository for stack in host.stacks for repository in stack.repositories]
    ours = [repository for repository in repositories if not _adopted(repository, host)]
    for repository in ours:
        path = f"/etc/apt/keyrings/gpuprov-{repository.key_name}.asc"
        why = f"key {repository.fingerprint}"
        yield Key(ROLE, path, why=why, url=repository.key_url, fingerprint=repository.fingerprint)
        text = stanza(repository.url, repository.suite, repository.components, {"signed-by": path} | _switch(host))
        why = repository.url + ", switched off while the host has no network" * host.request.offline
        yield File(ROLE, f"/etc/apt/sources.list.d/gpuprov-{repository.name}.sources", HEADER + text, why=why)
    yield from _pins(host)
    yield from () if host.request.offline else _leftovers(repositories, ours, host)


def credentials_file(line: str) -> str:
    """One file for each URL, so that a run that gives one password keeps the others."""
    return layout.CREDENTIALS.replace("*", f"{zlib.crc32(line.split(' ')[1].encode()):08x}")


def is_vendor_entry(entry: SourceEntry) -> bool:
    return "gpuprov" not in entry.path and bool(_VENDOR_PLACE.search(entry.uri))


def version_pattern(driver: Driver, package: str = "") -> str:
    return driver.numbered.get(package) or (f"{driver.build}*" if driver.build else f"{driver.version}.*")


def network(host: Host) -> Iterator[Item]:
    request = host.request
    mirrors = [mirror.split("=", 1)[1] for mirror in request.mirrors]
    given = {credentials_file(line): line + "\n" for line in reversed(request.credentials)}
    servers = [url for project in host.goal.projects for url in project.asked.urls]
    for url in filter(None, (request.proxy, request.pip_index, *mirrors, *servers)):
        path = credentials_file(f"machine {url}")
        if path in given or path in host.snapshot.stats:
            yield File(ROLE, path, given.get(path, ""), "0600", f"the login for {url}", secret=True)
    lines = [f'Acquire::{scheme}::Proxy "{request.proxy}";' for scheme in ("http", "https") if request.proxy]
    if request.ca_cert:
        yield File(ROLE, layout.AUTHORITY, request.ca_cert, why="the site's certificate authority")
        # CaInfo replaces the system's authorities, so the vendors get it only where it can be meant for nothing else.
        vendors = [each.url for stack in host.stacks for each in stack.repositories]
        hosts = sorted({str(urlsplit(url).hostname) for url in (mirrors or ([] if request.pip_index else vendors))})
        lines += [f'Acquire::https::{host}::CaInfo "{layout.AUTHORITY}";' for host in hosts]
    if lines:
        yield File(
            ROLE, "/etc/apt/apt.conf.d/90gpuprov-network", HEADER + "\n".join(lines) + "\n", why="proxy and trust"
        )


def _switch(host: Host) -> dict[str, str]:
    """A source that the host cannot reach would make `apt update` fail."""
    return {"enabled": "no"} if host.request.offline else {}


def _components(host: Host) -> Iterator[Item]:
    """A drop-in with only the missing components, so that nobody's file is edited and nothing is listed twice."""
    needed = dict.fromkeys(name for stack in host.stacks for name in stack.components)
    if not needed:
        return
    codename = system_row(host.snapshot, host.catalog).codename
    theirs = [entry for entry in host.snapshot.sources if "gpuprov" not in entry.path]
    likely = [entry for entry in reversed(theirs) if is_archive(entry, codename)]
    archives = {entry.place: entry for entry in [each for each in likely if _ARCHIVE_NAME.search(each.uri)] or likely}
    stanzas = []
    added: dict[str, None] = {}
    for where, entry in sorted(archives.items()):
        enabled = {name for other in theirs if other.place == where for name in other.components}
        if missing := tuple(name for name in needed if name not in enabled):
            stanzas.append(stanza(entry.uri, entry.suite, missing, entry.options | _switch(host)))
            added |= dict.fromkeys(missing)
    if stanzas:
        # apt fetches all of an archive with the login of its first entry. So the drop-in needs no copy of a login,
        # as long as its name sorts after the file that has it.
        with_login = [entry.path for entry in archives.values() if entry.path in host.snapshot.sources_with_logins]
        path = max(f"{start}-gpuprov-components.sources" for start in ("/etc/apt/sources.list.d/zz", *with_login))
        yield File(ROLE, path, HEADER + "\n".join(stanzas), why=f"enable {', '.join(added)}")


def is_archive(entry: SourceEntry, codename: str) -> bool:
    suites = [name + end for name in (codename, "stable", "oldstable") for end in ("", "-updates", "-security")]
    if entry.suite not in suites or "main" not in entry.components or entry.uri.startswith("cdrom:"):
        return False
    third_party = (
        is_vendor_entry(entry) or "ppa." in entry.uri or (codename not in entry.suite and "debian" not in entry.uri)
    )
    return not third_party and bool(_ARCHIVE_KEY.fullmatch(entry.options.get("signed-by", "")))


def stanza(uri: str, suite: str, components: tuple[str, ...], options: dict[str, str]) -> str:
    fields = {"Types": "deb", "URIs": uri, "Suites": suite, "Components": " ".join(components)}
    fields |= {name.title(): value for name, value in options.items()}
    return "".join(f"{name}: {value}\n" for name, value in fields.items() if value)


def _adopted(repository: Repository, host: Host) -> bool:
    """Someone else's entry does as well as ours if it is scoped to the same key."""
    entries = [entry for entry in _entries_for(repository, host) if "gpuprov" not in entry.path]
    if repository.name == "jetson":  # the board's own, which a package of L4T's maintains
        return bool(entries)
    keyrings = {entry.options.get("signed-by", "") for entry in entries}
    return len(keyrings) == 1 and repository.fingerprint in host.snapshot.keyrings.get(keyrings.pop(), ())


def _entries_for(repository: Repository, host: Host) -> list[SourceEntry]:
    return [entry for entry in host.snapshot.sources if entry.place == place(repository.url, repository.suite)]


def _pins(host: Host) -> Iterator[Item]:
    pins = [pin for stack in host.stacks for pin in stack.pins]
    for stack in host.stacks:
        if stack.vendor == "nvidia" and stack.driver and not stack.driver.adopted:
            rule = f"version {version_pattern(stack.driver)}"
            pins.append(Pin(NVIDIA_DRIVER_PACKAGES, rule, 1001, "the module and its libraries must have one version"))
            pins += [
                Pin((name,), f"version {pattern}", 1001, "numbered apart from the driver")
                for name, pattern in stack.driver.numbered.items()
            ]
    if pins:
        stanzas = [
            f"Explanation: {pin.why}\nPackage: {_any_architecture(pin)}\nPin: "
            f"{pin.rule}\nPin-Priority: {pin.priority}\n"
            for pin in pins
        ]
        yield File(ROLE, "/etc/apt/preferences.d/gpuprov.pref", HEADER + "\n".join(stanzas), why="pins")
    # Holding the libraries of a prebuilt module would leave each new kernel without one.
    drivers = [stack.driver for stack in host.stacks if stack.driver and stack.driver.module != "kernel"]
    prebuilt = any(driver.prebuilt for driver in drivers) or host.snapshot.matching("linux-modules-nvidia-*")
    if any(driver.module == "dkms" or not prebuilt for driver in drivers):
        patterns = [name.replace("*", ".*") for name in (*(() if prebuilt else NVIDIA_DRIVER_PACKAGES), "amdgpu-dkms*")]
        text = "Unattended-Upgrade::Package-Blacklist {\n" + "".join(f'  "{name}";\n' for name in patterns) + "};\n"
        why = "keep unattended upgrades off the driver"
        yield File(ROLE, "/etc/apt/apt.conf.d/60gpuprov-unattended", HEADER + text, why=why)


def _any_architecture(pin: Pin) -> str:
    """A plain pattern covers only the native architecture, and a desktop has 32-bit libraries too."""
    return " ".join([*pin.packages, *(f"{name}:any" for name in pin.packages if name.startswith("lib"))])


def _leftovers(repositories: list[Repository], ours: list[Repository], host: Host) -> Iterator[Item]:
    wanted = {place(each.url, each.suite) for each in repositories}
    replaced = {place(each.url, each.suite) for each in ours}
    own_driver = any(each.name == "amdgpu" for each in repositories)
    by_file: dict[str, dict[int, str]] = {}
    for entry in [entry for entry in host.snapshot.sources if "gpuprov" not in entry.path]:
        reasons = {
            "a duplicate of": entry.place in replaced,
            "the dead entry": entry.place in host.dead and entry.place not in wanted,
            "another driver's entry": own_driver
            and bool(re.search(r"/amdgpu/\w", entry.uri))
            and entry.place not in wanted,
        }
        if reason := next((reason for reason, holds in reasons.items() if holds), ""):
            by_file.setdefault(entry.path, {}).update(dict.fromkeys(entry.lines, f"{reason} {entry.uri}"))
    for path, lines in by_file.items():
        yield Disabled(ROLE, path, tuple(sorted(lines)), " and ".join(dict.fromkeys(lines.values())), lasting=True)
    if any(each.name == "cuda" for each in repositories):
        retired = {row.fingerprint for row in host.catalog.all(KeyRow) if row.retired}
        for path, keys in host.snapshot.keyrings.items():
            if path.startswith("/etc/apt/trusted") and (found := retired & set(keys)):
                yield RetiredKey(ROLE, path, fingerprint=found.pop(), lasting=True)
