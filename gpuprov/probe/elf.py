"""The libraries that a 64-bit shared object links, read without running anything of it."""

import struct
from typing import BinaryIO, List

from . import guard

_LOAD, _DYNAMIC = 1, 2
_NEEDED, _STRINGS = 1, 5


def needed(path: str) -> List[str]:
    try:
        return list(guard.call(guard.account(path), lambda: _open(path), 10))
    except OSError:
        return []


def _open(path: str) -> List[str]:
    try:
        with guard.open_regular(path) as file:
            return _needed(file)
    except (ValueError, IndexError, KeyError, OverflowError, struct.error):
        return []


def _needed(file: BinaryIO) -> List[str]:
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
    return [read(starts[0] + value, 256).split(b"\0")[0].decode() for tag, value in entries if tag == _NEEDED]
