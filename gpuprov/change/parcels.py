"""The host's side of a bundle: it says which files it lacks, and checks each that it is sent."""

import contextlib
import hashlib
import os
import shutil
from typing import TYPE_CHECKING, Iterator

from ..probe import guard, hashes
from . import places
from .apt import offline
from .running import StepFailed

if TYPE_CHECKING:
    from .jobs import JobResult, OfferJob, Parcel, ReceiveJob

_BLOCK = 1 << 20


def lacking(offer: "OfferJob") -> "JobResult":
    wanted = {each["file"]: each["sha256"] for each in offer["parcels"]}
    with offline.seeing(offer["indexes"]):
        needed = offline.needs(offer["job"], list(wanted))
    return {
        "changed": False,
        "lacking": [name for name in needed if hashes.of_path(offline.archive_path(name)) != wanted[name]],
    }


def receive(job: "ReceiveJob") -> "JobResult":
    """The inbox is the login's, so nothing is used before it has been copied and has its hash."""
    if job["kind"] == "wheels":
        shutil.rmtree(places.WHEELS, ignore_errors=True)
    stream = _Stream(_blocks(job))
    for parcel in job["parcels"]:
        path = offline.archive_path(parcel["file"]) if job["kind"] == "debs" else places.WHEELS + "/" + parcel["file"]
        os.makedirs(os.path.dirname(path), exist_ok=True)
        try:
            stream.copy(parcel, path + ".new")
            os.replace(path + ".new", path)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.remove(path + ".new")
    return {"changed": False}


class _Stream:
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self.blocks, self.rest = blocks, b""

    def copy(self, parcel: "Parcel", path: str) -> None:
        digest, left = hashlib.sha256(), parcel["size"]
        with open(path, "wb") as file:
            while left:
                block = self.rest or next(self.blocks, b"")
                if not block:
                    break
                own, self.rest = block[:left], block[left:]
                file.write(own)
                digest.update(own)
                left -= len(own)
        if digest.hexdigest() != parcel["sha256"]:
            raise StepFailed("E: %s did not arrive as the bundle's manifest has it." % parcel["file"])


def _blocks(job: "ReceiveJob") -> Iterator[bytes]:
    for number in range(job["pieces"]):
        path = "%s/%d" % (job["inbox"], number)
        with guard.open_regular(path) as file:
            yield from iter(lambda: file.read(_BLOCK), b"")
        guard.delete(path)  # so that the disk never holds it all twice
