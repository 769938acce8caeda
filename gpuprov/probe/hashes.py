"""The hash of a file of any size."""

import hashlib
from typing import BinaryIO


def sha256(file: BinaryIO) -> bytes:
    summed = hashlib.sha256()
    for piece in iter(lambda: file.read(1 << 20), b""):
        summed.update(piece)
    return summed.digest()


def of_path(path: str) -> str:
    """In hexadecimal; empty for a file that cannot be read."""
    try:
        with open(path, "rb") as file:
            return sha256(file).hex()
    except OSError:
        return ""
