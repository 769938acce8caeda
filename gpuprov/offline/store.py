"""The folder of a bundle that is being made. A file is in its place only once it is whole, so a second run resumes."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import json
import os
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ..diagnose.findings import size
from ..errors import Refusal
from ..probe.redact import redact
from ..release import __version__
from ..state.items import digest
from . import bom, manifest
from .manifest import File, Kind, Manifest, Target

_PARTIAL = ".gpuprov-partial"  # it marks the folder as ours and is deleted whole, so no other tool may have the name
_AT_ONCE = 4


@dataclass(frozen=True, kw_only=True)
class Download:
    url: str
    folder: str
    kind: Kind
    name: str
    version: str
    architecture: str = ""
    sha256: str = ""  # as its source says
    size: int = 0
    # Adds the rest to a file that has the start, until that is done or the event is set.
    fetch: Callable[[str, Path, threading.Event], None] = field(compare=False)


@contextlib.contextmanager
def opened(folder: Path, say: Callable[[str], None]) -> Iterator[Store]:
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = set(os.listdir(folder)) - {"lost+found"}
        if names and not names & {_PARTIAL, manifest.CHECKSUM}:
            raise Refusal(
                f"{folder} has no {manifest.CHECKSUM}, so it is no bundle, and is not empty.",
                "Name a new or an empty folder.",
            )
        lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield Store(folder, say)
        finally:
            os.close(lock)
    except BlockingIOError:
        raise Refusal(f"Another run is making {folder}.") from None
    except OSError as error:
        raise Refusal(f"Cannot write {folder}: {error.strerror}.", "Mend that, and run this again to go on.") from None
    finally:
        with contextlib.suppress(OSError):
            if is_new:
                folder.rmdir()


class Store:
    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self.folder, self.say, self.fetched_bytes = folder, say, 0
        self.earlier = _earlier(folder)
        self.files: dict[str, File] = {each["path"]: each for each in self.earlier["files"]} if self.earlier else {}
        self._checked: set[str] = set()

    @property
    def scratch(self) -> Path:
        (self.folder / _PARTIAL).mkdir(exist_ok=True)
        return self.folder / _PARTIAL

    def fetch(self, downloads: Sequence[Download], what: str) -> list[str]:
        """Gives their paths."""
        places: dict[str, Download] = {}
        for each in downloads:
            places[self._place(each, places)] = each
        due = {path: each for path, each in places.items() if not self._has(path, each)}
        total = sum(each.size for each in due.values())
        if total > shutil.disk_usage(self.folder).free:
            raise Refusal(f"The disk of {self.folder} has no room for {size(total)} of {what}.", cause="disk-full")
        self.say(f"{len(places)} {what}, of which {len(due)} to fetch" + f", {size(total)}" * bool(total))
        stop, pool = threading.Event(), ThreadPoolExecutor(_AT_ONCE)
        try:
            waiting = {pool.submit(self._fetch, path, each, stop) for path, each in due.items()}
            while waiting:
                ended, waiting = wait(waiting, 2, "FIRST_EXCEPTION")
                for future in ended:
                    future.result()
                done = sum(_size(self.folder / path) or _size(self._partial(each)) for path, each in due.items())
                self.say(
                    f"{len(due) - len(waiting)} of {len(due)} {what}, {size(done)}"
                    + f" of {size(total)}" * (done <= total)
                )
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
        self.fetched_bytes += sum(self.files[path]["size"] for path in due)
        return list(places)

    def write(self, path: str, data: bytes, kind: Kind, name: str = "", version: str = "", origin: str = "") -> str:
        self._replace(path, data)
        self.files[path] = {
            "path": path,
            "kind": kind,
            "name": name,
            "version": version,
            "architecture": "",
            "size": len(data),
            "sha256": hashlib.sha256(data).hexdigest(),
            "origin": redact(origin),
            "verified": True,
        }
        self._checked.add(path)
        return path

    def is_whole(self, path: str) -> bool:
        if path not in self._checked and manifest.sha256(self.folder / path) == self.files[path]["sha256"]:
            self._checked.add(path)
        return path in self._checked

    def finish(self, targets: list[Target]) -> manifest.Bundle:
        """The earlier manifest's files go last, so that a run that is cut short leaves the earlier bundle."""
        paths = sorted({path for each in targets for path in manifest.files_of(each)})
        self.write(manifest.BOM, bom.document(targets, [self.files[path] for path in paths]), "record")
        files = [self.files[path] for path in (manifest.BOM, *paths)]
        listing: Manifest = {"format": manifest.FORMAT, "gpuprov": __version__, "targets": targets, "files": files}
        data = (json.dumps(listing, indent=1) + "\n").encode()
        (self.scratch / manifest.CHECKSUM).write_bytes(manifest.checksum(hashlib.sha256(data).hexdigest()))
        self._replace(manifest.MANIFEST, data)
        _put_checksum_in_place(self.folder)
        for path in self.files.keys() - {manifest.BOM, *paths}:
            if self.is_whole(path):
                (self.folder / path).unlink()
        shutil.rmtree(self.scratch)
        os.sync()  # it may be on a stick
        return manifest.load(str(self.folder))

    def _place(self, download: Download, taken: dict[str, Download]) -> str:
        """Two sources may publish different files under one name."""
        name = unquote(urlsplit(download.url).path).rpartition("/")[2]
        if not name[:1].isalnum():
            raise Refusal(f"{redact(download.url)} is no name for a file.")
        path, own = f"{download.folder}/{name}", download.sha256 or redact(download.url)
        others = [(each["sha256"], each["origin"]) for each in filter(None, [self.files.get(path)])]
        others += [(each.sha256, redact(each.url)) for each in filter(None, [taken.get(path)])]
        return path if all(own in each for each in others) else f"{download.folder}/{_short(own)}/{name}"

    def _has(self, path: str, download: Download) -> bool:
        if path in self.files:
            return self.is_whole(path)
        found = manifest.sha256(self.folder / path)  # from a run that was cut short
        if found and download.sha256 in ("", found):
            self._note(path, download, found)
        return path in self.files

    def _partial(self, download: Download) -> Path:
        return self.scratch / _short(download.folder + download.url + download.sha256)

    def _fetch(self, path: str, download: Download, stop: threading.Event) -> None:
        partial, again = self._partial(download), "Run this again to go on from here."
        for _ in range(2):  # what an earlier run left may be of no use
            download.fetch(download.url, partial, stop)
            if stop.is_set():
                return
            found = manifest.sha256(partial)
            if download.sha256 in ("", found):
                (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
                partial.replace(self.folder / path)
                self._note(path, download, found)
                return
            partial.unlink()
        raise Refusal(f"{redact(download.url)} does not have the hash that its index gives.", again)

    def _note(self, path: str, download: Download, sha256: str) -> None:
        self._checked.add(path)
        self.files[path] = {
            "path": path,
            "kind": download.kind,
            "name": download.name,
            "version": download.version,
            "architecture": download.architecture,
            "size": _size(self.folder / path),
            "sha256": sha256,
            "origin": redact(download.url),
            "verified": bool(download.sha256),
        }

    def _replace(self, path: str, data: bytes) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.scratch / "new").write_bytes(data)
        (self.scratch / "new").replace(self.folder / path)


def _put_checksum_in_place(folder: Path) -> None:
    """Also for a run that was killed just after it had written the manifest."""
    new = folder / _PARTIAL / manifest.CHECKSUM
    if new.exists() and new.read_bytes() == manifest.checksum(manifest.sha256(folder / manifest.MANIFEST)):
        new.replace(folder / manifest.CHECKSUM)


def _earlier(folder: Path) -> Manifest | None:
    """Only the manifest knows which hosts the bundle serves, so a damaged one is not quietly made anew."""
    _put_checksum_in_place(folder)
    try:
        return manifest.load(str(folder)).manifest if (folder / manifest.MANIFEST).exists() else None
    except Refusal as refusal:
        hint = f"Or delete {manifest.MANIFEST}, and run `bundle` again for each kind of host, with its request."
        raise Refusal(refusal.message, f"Put a whole copy of it there. {hint}") from None


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _short(text: str) -> str:
    return digest(text)[:12]
