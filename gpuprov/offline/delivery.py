"""Sends a host the files that one job needs and that it lacks, ahead of that job."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..change.jobs import JobResult, PackagesJob, Parcel, RollbackJob, VenvJob
from ..planning.plan import Plan
from .manifest import File
from .serving import Serving

_PIECE = 16 << 20  # Ansible may hold a whole file in memory while it sends it


@dataclass(frozen=True)
class Way:
    """To the host."""

    module: Callable[[str, object], JobResult]  # as root
    shell: Callable[[str], object]  # as the account that logs in, and so does `put`
    put: Callable[[str, str], object]
    scratch: Path


def for_packages(job: PackagesJob | RollbackJob, plan: Plan, way: Way) -> dict[str, object]:
    """Gives the job as the host must have it."""
    serving = Serving(plan.host.request, plan.host.snapshot)
    by_name = {_as_apt_keeps_it(each): each for each in serving.debs}
    offer = {"job": job, "indexes": serving.indexes, "parcels": [_parcel(*each) for each in by_name.items()]}
    lacking = way.module("lacking", offer)["lacking"]
    _send({name: by_name[name] for name in lacking}, "debs", serving.bundle.folder, way)
    return {**job, "indexes": serving.indexes, "sent": lacking}


def for_venv(job: VenvJob, plan: Plan, way: Way) -> VenvJob:
    """Only the host knows what in a damaged environment is whole, so one that is mended is sent everything."""
    serving, project = Serving(plan.host.request, plan.host.snapshot), plan.host.project(job["path"])
    assert project
    found = plan.host.snapshot.environments.get(job["path"])
    there = found.distributions if found and not job["mend"] else {}
    due = {each["package"] for each in job["install"]} | {
        each["name"] for each in job.get("pins", []) if each["is_due"]
    }

    def is_needed(file: File) -> bool:
        if file["kind"] == "python":
            return not job["interpreter"] and not (found and found.runnable)
        return there.get(file["name"]) != file["version"] or file["name"] in (*due, "uv")

    # uv looks for a Python below the folder of its build.
    named = {
        "/".join(each["path"].split("/")[-1 - (each["kind"] == "python") :]): each
        for each in serving.files_for(project)
    }
    _send({name: each for name, each in named.items() if is_needed(each)}, "wheels", serving.bundle.folder, way)
    return job | {"sources": [line for line in job["sources"] if "://" not in line]} if "sources" in job else job


def _as_apt_keeps_it(deb: File) -> str:
    return f"{deb['name']}_{deb['version'].replace(':', '%3a')}_{deb['architecture']}.deb"


def _parcel(name: str, file: File) -> Parcel:
    return {"file": name, "size": file["size"], "sha256": file["sha256"]}


def _send(files: dict[str, File], kind: str, folder: Path, way: Way) -> None:
    """As one stream in pieces, since each transfer costs a process at both ends."""
    inbox, local, count = f"/var/tmp/gpuprov-inbox-{os.urandom(8).hex()}", way.scratch / "piece", 0
    if not files:
        return
    way.shell(f"mkdir -m 700 {inbox}")
    try:
        for piece in _pieces([folder / each["path"] for each in files.values()]):
            local.write_bytes(piece)
            way.put(str(local), f"{inbox}/{count}")
            count += 1
        parcels = [_parcel(*each) for each in files.items()]
        way.module("receive", {"kind": kind, "inbox": inbox, "pieces": count, "parcels": parcels})
    finally:
        local.unlink(missing_ok=True)
        way.shell(f"rm -rf {inbox}")


def _pieces(paths: Sequence[Path]) -> Iterator[bytearray]:
    piece = bytearray()
    for path in paths:
        with path.open("rb") as file:
            while data := file.read(min(1 << 20, _PIECE - len(piece))):
                piece += data
                if len(piece) == _PIECE:
                    yield piece
                    piece.clear()
    yield piece
