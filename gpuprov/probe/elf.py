"""The libraries that a 64-bit shared object links, and where it looks for them, read without running anything of it."""

import struct
from typing import BinaryIO, List

from . import guard

_MALFORMED = (ValueError, IndexError, KeyError, OverflowError, struct.error)
_LOAD, _DYNAMIC = 1, 2
_NEEDED, _STRINGS, _RUNPATH = 1, 5, 29
_LONGEST = {_NEEDED: 256, _RUNPATH: 1 << 20}  # TensorFlow's search path repeats itself for tens of kilobytes


def needed(path: str) -> List[str]:
    return _entries(path, _NEEDED)


def needed_by(file: BinaryIO) -> List[str]:
    try:
        return _read(file, _NEEDED)
    except _MALFORMED:
        return []


def search_path(path: str) -> List[str]:
    return [folder for entry in _entries(path, _RUNPATH) for folder in entry.split(":")]


def _entries(path: str, wanted: int) -> List[str]:
    try:
        return list(guard.call(guard.account(path), lambda: _open(path, wanted), 10))
    except OSError:
        return []


def _open(path: str, wanted: int) -> List[str]:
    try:
        with guard.open_regular(path) as file:
            return _read(file, wanted)
    except _MALFORMED:
        return []


def _read(file: BinaryIO, wanted: int) -> List[str]:
    def read(offset: int, size: int) -> bytes:
        file.seek(offset)
        return file.read(min(size, 1 << 20))

    header = read(0, 64)
    if header[:6] != b"\x7fELF\x02\x01":
        return []
    (table,), (size, count) = struct.unpack_from("<Q", header, 32), struct.unpack_from("<HH", header, 54)
    segments = [struct.unpack("<I4xQQ8xQ", read(table + index * size, 40)) for index in range(count)]
    dynamic = [read(offset, length) for kind, offset, _, length in segments if kind == _DYNAMIC]
    entries = list(struct.iter_unpack("<qQ", dynamic[0]))
    strings = dict(entries)[_STRINGS]
    starts = [at + strings - base for kind, at, base, n in segments if kind == _LOAD and base <= strings < base + n]
    offsets = [starts[0] + value for tag, value in entries if tag == wanted]
    return [read(offset, _LONGEST[wanted]).split(b"\0")[0].decode() for offset in offsets]
