"""Opens logs as people have them, and follows a launcher's log to its workers'."""

from __future__ import annotations

import codecs
import contextlib
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import Refusal
from ...versions import numbers
from .scan import BLOCK, Scan, Scanner

MAX_FILES = 2000
_WORKER_LOG = re.compile(r"(workerlog|job\.log)\.\d+$")


def scan_all(names: Sequence[str]) -> list[Scan]:
    scans: list[Scan] = []
    for name in dict.fromkeys(names):
        if name == "-":
            scans += with_workers([_scan(open(0, "rb", closefd=False), "", "Standard input")], os.curdir)  # noqa: SIM115
        elif os.path.isdir(name):
            scans += _folder(Path(name))
        else:
            scans += with_workers([_scan_file(Path(name), name if len(names) > 1 else "")], os.path.dirname(name))
    return scans


def with_workers(scans: list[Scan], folder: str, since: float = 0) -> list[Scan]:
    """The workers' logs that lie beside a launcher's, the first to fail first."""
    hits = [hit for scan in scans for hit in scan.hits if hit.pattern.signature.sign == "launcher"]
    if not hits:
        return scans
    named = [Path(folder, hit.fields["log"]).parent for hit in hits if "log" in hit.fields]
    candidates = (*named, Path(folder, "log"), Path(folder))
    places = dict.fromkeys(place.resolve() for place in candidates if os.path.isdir(place))
    paths = [path for place in places for path in _worker_logs(place, since)]
    first = [hit.fields["rank"] for hit in hits if "rank" in hit.fields]
    paths.sort(key=lambda path: (path.suffix[1:] not in first[:1], numbers(path.name)))
    return scans + _readable(paths)


def _worker_logs(folder: Path, since: float) -> Iterator[Path]:
    """A log can name any folder, so it may be one that we cannot read."""
    with contextlib.suppress(OSError):
        for path in folder.iterdir():
            if _WORKER_LOG.search(path.name) and path.is_file() and path.stat().st_mtime >= since - 1:
                yield path


def _folder(folder: Path) -> list[Scan]:
    paths = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(parent, name) for name in names if os.path.isfile(Path(parent, name))]
        if len(paths) > MAX_FILES:
            raise Refusal(f"{folder} holds more than the limit of {MAX_FILES} files.", "Name the job's own folder.")
    scans = _readable(sorted(paths, key=lambda path: (path.parent, re.sub(r"\d", "", path.name), numbers(path.name))))
    if not scans:
        raise Refusal(f"{folder} holds no text log.")
    return scans


def _readable(paths: Sequence[Path]) -> list[Scan]:
    scans = []
    for path in paths:
        with contextlib.suppress(Refusal):
            scans.append(replace(_scan_file(path, os.path.relpath(path)), worker=bool(_WORKER_LOG.search(path.name))))
    return scans


def _scan_file(path: Path, label: str) -> Scan:
    try:
        with path.open("rb") as file:
            return _scan(file, label, str(path))
    except OSError as error:
        hint = "If that is the message itself, pipe it in." if " " in str(path) else ""
        raise Refusal(f"Cannot read {path}: {error.strerror}.", hint) from None


def _scan(file: io.BufferedReader, label: str, name: str) -> Scan:
    scanner, has_text = Scanner(label), False
    for block in _as_utf8(_blocks(file, name), name):
        has_text = has_text or bool(block.strip())
        scanner.feed(block)
    if not has_text:
        raise Refusal(f"{name} is empty.")
    return scanner.finish()


def _blocks(file: io.BufferedReader, name: str) -> Iterator[bytes]:
    if file.peek(2)[:2] != b"\x1f\x8b":
        yield from iter(lambda: file.read(BLOCK), b"")
        return
    import gzip

    try:
        with gzip.open(file) as unpacked:
            yield from iter(lambda: unpacked.read1(BLOCK), b"")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        sys.stderr.write(f"gpuprov: {name!r} is a damaged gzip file; reading the part that is whole.\n")


def _as_utf8(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Other encodings, GBK among them, agree with UTF-8 on the ASCII that signatures are written in."""
    first = next(blocks, b"")
    sample = first[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    encoding = "utf-16" if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else ""
    if not encoding and max(even, odd) > len(sample) / 3 and min(even, odd) < len(sample) / 50:
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    if encoding:
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield decoder.decode(first).encode()
        yield from (decoder.decode(block).encode() for block in blocks)
        return
    # A run of zeros is what a crash or a log rotation leaves in a text file.
    content = re.sub(rb"\x00{64,}", b"", first[:65536])
    if (first and not first.strip(b"\0") and len(first) < BLOCK) or len(
        re.findall(rb"[\x00-\x06\x0e-\x1a]", content)
    ) > len(content) / 50 + 2:
        raise Refusal(f"{name} is binary, not a log.")
    yield first.removeprefix(codecs.BOM_UTF8)
    yield from blocks
