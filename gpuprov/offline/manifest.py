"""A bundle on disk: its manifest, and the files that it vouches for. docs/offline.md describes the layout."""

from __future__ import annotations

import functools
import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypedDict, cast

from ..errors import Refusal
from ..probe import guard, hashes
from ..probe.shapes import AptIndex

FORMAT = 1
MANIFEST, CHECKSUM, BOM = "manifest.json", "manifest.sha256", "bom.cdx.json"
Kind = Literal["deb", "wheel", "python", "key", "record"]
_MOST_BYTES = 256 << 20
_PATH = re.compile(r"\w[^/\0]*(/\w[^/\0]*)*")
_COPY_AGAIN = "Copy it again, or run `gpuprov bundle` on it where there is a network, which fetches only what is amiss."


class File(TypedDict):
    path: str
    kind: Kind
    name: str
    version: str
    architecture: str
    size: int
    sha256: str
    origin: str  # empty for what gpuprov made
    verified: bool  # against a hash or a fingerprint that its source gave


class Environment(TypedDict):
    path: str
    python: str
    files: list[str]


class Target(TypedDict):
    """One kind of host, with what was asked for it."""

    system: str
    machine: str
    cards: dict[str, str]  # architecture: name
    kernels: list[str]
    builds_module: bool  # so that it serves only the kernels whose headers or modules it has
    is_current: bool  # a later one of its kind takes its place, but hosts may still need its files
    month: str
    request: dict[str, object]
    typed: list[str]  # the options among them that no inventory gave
    record: str  # the file of its Record
    debs: list[str]
    required: list[str]  # those of them that the plan installs; the rest are for its siblings and for repairs
    keys: list[str]
    environments: list[Environment]
    controller: list[str]


class Record(TypedDict):
    """What the repositories and the indexes said when the target was planned."""

    indexes: list[AptIndex]
    answers: dict[str, object]
    projects: list[object]  # the ResolvedProjects that the target had already, about which no index was asked


class Manifest(TypedDict):
    format: int
    gpuprov: str
    targets: list[Target]
    files: list[File]


@dataclass(frozen=True)
class Bundle:
    folder: Path
    digest: str
    manifest: Manifest

    @functools.cached_property
    def files(self) -> dict[str, File]:
        return {each["path"]: each for each in self.manifest["files"]}

    def listed(self, paths: Iterable[str]) -> list[File]:
        return [self.files[path] for path in dict.fromkeys(paths)]

    def read(self, path: str) -> bytes:
        data = _read(self.folder, path)
        if hashlib.sha256(data).hexdigest() != self.files[path]["sha256"]:
            raise Refusal(f"The bundle {self.folder} is damaged: {path} is not as its manifest says.", _COPY_AGAIN)
        return data

    def record(self, target: Target) -> Record:
        return cast(Record, json.loads(self.read(target["record"])))

    def check_whole(self) -> None:
        missing = [path for path in self.files if not (self.folder / path).is_file()]
        amiss = missing or [path for path, each in self.files.items() if sha256(self.folder / path) != each["sha256"]]
        if amiss:
            named = ", ".join(amiss[:3]) + (f" and {len(amiss) - 3} more" if len(amiss) > 3 else "")
            what = f"incomplete: it lacks {named}" if missing else f"damaged: {named} is not as its manifest says"
            raise Refusal(f"The bundle {self.folder} is {what}.", _COPY_AGAIN)


def load(folder: str, expected: str = "") -> Bundle:
    top = Path(folder)
    data = _read(top, MANIFEST)
    digest = hashlib.sha256(data).hexdigest()
    if expected and digest != expected:
        raise Refusal(f"The manifest of {top} has the digest {digest}, not {expected}.", _COPY_AGAIN)
    if _read(top, CHECKSUM) != checksum(digest):
        raise Refusal(f"The bundle {top} is damaged: {MANIFEST} does not match {CHECKSUM}.", _COPY_AGAIN)
    try:
        manifest: Manifest = json.loads(data)
        if manifest["format"] != FORMAT:
            raise Refusal(f"The bundle {top} has format {manifest['format']}.", "Use the gpuprov in its controller/.")
        if all(_PATH.fullmatch(each["path"]) for each in manifest["files"]) and manifest["targets"]:
            return Bundle(top, digest, manifest)
    except (ValueError, KeyError, TypeError):
        pass
    raise Refusal(f"{top / MANIFEST} is not one that gpuprov wrote.", _COPY_AGAIN)


def checksum(digest: str) -> bytes:
    """As sha256sum writes it."""
    return f"{digest}  {MANIFEST}\n".encode()


def sha256(path: Path) -> str:
    return hashes.of_path(str(path))


def files_of(target: Target) -> list[str]:
    wheels = [path for each in target["environments"] for path in each["files"]]
    return [target["record"], *target["debs"], *target["keys"], *wheels, *target["controller"]]


def _read(folder: Path, path: str) -> bytes:
    try:
        return guard.read_regular(str(folder / path), _MOST_BYTES)
    except OSError as error:
        hint = _COPY_AGAIN if folder.is_dir() else "Name a folder, on this machine, that `gpuprov bundle` has made."
        raise Refusal(f"{folder} is no whole bundle: {path} cannot be read ({error.strerror}).", hint) from None
