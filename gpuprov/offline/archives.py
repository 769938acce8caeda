"""The distribution's archives that a target's packages come from, and the keys that must have signed them."""

from __future__ import annotations

import base64
import contextlib
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..catalog.rows import MirrorRow, SystemRow
from ..errors import Refusal
from ..host.sources import SourceEntry
from ..probe import openpgp
from ..state.host import Host
from ..state.roles import repositories

_TRUSTED = "/etc/apt/trusted.gpg /etc/apt/trusted.gpg.d/*.gpg /etc/apt/trusted.gpg.d/*.asc"


@dataclass(frozen=True)
class Archive:
    url: str
    suite: str
    components: tuple[str, ...]
    keys: bytes


def of(host: Host, system: SystemRow, keyrings: Sequence[str], shell: Callable[[str], str]) -> list[Archive]:
    """Those that --mirror names, or else a twin's own, or else the public ones. `shell` reaches only a twin."""
    family, codename, mirrors = system.family, system.codename, dict(e.split("=", 1) for e in host.request.mirrors)
    main = "ubuntu-ports" if (family, host.snapshot.machine) == ("ubuntu", "aarch64") else family
    given = b"".join(map(_keyring, keyrings))
    if main not in mirrors and (own := _twins(host, system, given, shell)):
        return own
    with contextlib.suppress(Refusal):
        given += _keyring(f"/usr/share/keyrings/{family}-archive-keyring.gpg")
    if not given:
        raise Refusal(
            f"This machine lacks the keys of {family.title()}'s archive.",
            f"Copy /usr/share/keyrings/{family}-archive-keyring.gpg from such a host, and name it with --keyring.",
        )
    security = "debian-security" if family == "debian" else main
    suites = [(main, codename), (main, f"{codename}-updates"), (security, f"{codename}-security")]
    return [
        Archive(mirrors.get(name) or host.catalog.get(MirrorRow, name).url, suite, ("main", *system.components), given)
        for name, suite in suites
        if name in mirrors or main not in mirrors
    ]


def files(archives: Sequence[Archive]) -> dict[str, str]:
    """For apt's trial."""
    paths = {each.keys: f"/etc/apt/keyrings/gpuprov-archive{number}.asc" for number, each in enumerate(archives)}
    stanzas = [
        repositories.stanza(each.url, each.suite, each.components, {"signed-by": paths[each.keys]}) for each in archives
    ]
    keys = {path: openpgp.armour(packets) for packets, path in paths.items()}
    return keys | {"/etc/apt/sources.list.d/gpuprov-archives.sources": "\n".join(stanzas)}


def _twins(host: Host, system: SystemRow, given: bytes, shell: Callable[[str], str]) -> list[Archive]:
    """With the keys that it has for each. What it trusts unsigned is not taken."""
    entries = [
        each
        for each in host.snapshot.sources
        if each.uri.startswith("http") and "gpuprov" not in each.path and not repositories.is_vendor_entry(each)
    ]
    if not any(repositories.is_archive(each, system.codename) for each in entries):
        return []
    keys = {where: _twins_keys(where, shell) for where in {each.options.get("signed-by", "") for each in entries}}

    def archive(entry: SourceEntry) -> Archive:
        alike = [each for each in entries if each.place == entry.place]
        more = system.components if repositories.is_archive(entry, system.codename) else ()
        components = dict.fromkeys([*(name for each in alike for name in each.components), *more])
        return Archive(entry.uri, entry.suite, tuple(components), keys[entry.options.get("signed-by", "")] + given)

    return [archive(entry) for entry in {each.place: each for each in entries}.values()] if any(keys.values()) else []


def _twins_keys(signed_by: str, shell: Callable[[str], str]) -> bytes:
    if "BEGIN PGP" in signed_by:
        return _packets("\n".join(line.strip(" \t.") for line in signed_by.splitlines()).encode())
    paths = shlex.join(path for path in signed_by.replace(",", " ").split() if path.startswith("/")) or _TRUSTED
    said = shell(f'for each in {paths}; do echo; echo "key $(base64 -w0 "$each")"; done')
    return b"".join(_packets(base64.b64decode(line[4:])) for line in said.splitlines() if line.startswith("key "))


def _keyring(path: str) -> bytes:
    try:
        packets = _packets(Path(path).read_bytes())
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    if not packets:
        raise Refusal(f"{path} holds no OpenPGP key.")
    return packets


def _packets(keyring: bytes) -> bytes:
    return b"".join(openpgp.split(keyring).values())
