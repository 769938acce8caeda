"""A user's running container, seen from the host, and the proof in a throwaway one."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from ...host.containers import Container, Inside
from ...host.proof import Proof
from ...host.snapshot import Stat
from ...resolve.wanted.containers import run_options
from .. import selection
from ..case import Case
from ..findings import Finding, causes, size
from .device_nodes import required_nodes
from .proof_failures import JETSON_CSV, cause_of

_DEFAULT_SHM = 64 << 20


def run_line(case: Case, engine: str, image: str = "IMAGE", extra: tuple[str, ...] = ()) -> str:
    options = [word for stack in case.goal.stacks for word in run_options(engine, stack.vendor, case.snapshot)]
    return shlex.join([engine, "run", *options, "--shm-size=8g", *extra, image])


def examine(case: Case) -> Iterator[Finding]:
    snapshot = case.snapshot
    for name, proof in snapshot.trial_runs.items():
        engine, vendor = name.split()
        yield from _failures(proof, vendor, f"A {engine} container", "")
    for engine, found in snapshot.engines.items():
        for container in found.containers:
            if container.inside:
                fix = "Start it again with: " + run_line(
                    case, engine, container.image, ("--user", container.user) if container.user else ()
                )
                yield from _container(case, container, container.inside, fix)
    shm = snapshot.disks.get("/dev/shm")
    if (
        snapshot.in_container
        and shm
        and shm[1] <= _DEFAULT_SHM
        and sum(len(p.gpus) for p in snapshot.proofs.values()) > 1
    ):
        yield Finding(
            "shared-memory", "warning", "/dev/shm is too small for jobs on several GPUs.", (f"{size(shm[1])} free",)
        )
    if snapshot.platform == "jetson" and snapshot.engines and not snapshot.in_container:
        listed = "".join(text for path, text in snapshot.files.items() if path.startswith(JETSON_CSV))
        if listed and "libnvidia-ptxjitcompiler" not in listed:
            fix = (
                f"Add a `lib,` line for libnvidia-ptxjitcompiler.so to a file in {JETSON_CSV}, "
                "or reinstall the L4T packages."
            )
            yield Finding(
                "jit-compiler-missing",
                "warning",
                "Containers will not get the JIT compiler.",
                (f"no file in {JETSON_CSV} lists it",),
                fix,
            )


def _container(case: Case, container: Container, inside: Inside, fix: str) -> Iterator[Finding]:
    name = f"The container {container.name}"
    if not inside.seen:
        yield Finding("partial-view", "info", f"{name} can be seen from outside only by root.")
    for vendor in sorted({card.vendor for card in case.cards if card.fitted}):
        findings = list(_from_outside(case, container, inside, vendor, fix)) if inside.seen else []
        proof = inside.proofs.get(vendor)
        yield from findings or (_failures(proof, vendor, name, fix) if proof else ())
    if 0 < container.shm_bytes <= _DEFAULT_SHM:
        severity = "warning" if len(case.cards) > 1 else "info"
        yield Finding(
            "shared-memory", severity, f"{name} has {size(container.shm_bytes)} of /dev/shm.", ("ShmSize",), fix
        )
    if container.hooked:
        yield Finding("container-gpu-missing", "info", f"{name} would lose its GPU to a systemd reload.", fix=fix)


def _from_outside(case: Case, container: Container, inside: Inside, vendor: str, fix: str) -> Iterator[Finding]:
    name, nodes = f"The container {container.name}", required_nodes(vendor, case.snapshot.platform)
    missing = [node for node in nodes if node not in inside.stats]
    closed = [
        node
        for node in nodes
        if node in inside.stats and not Stat(*inside.stats[node]).opens_for(inside.uid, inside.gids)
    ]
    seen, problems = selection.visible(vendor, container.env, len(case.fitted(vendor)))
    if missing:
        cause = "container-gpu-missing" if nodes[0] in missing else "device-node-missing"
        yield Finding(cause, "error", f"{name} lacks {', '.join(missing)}.", ("its /dev, seen from the host",), fix)
    elif closed:
        yield Finding(
            "device-permission",
            "error",
            f"{name} runs as a user who may not open {closed[0]}.",
            (f"uid {inside.uid}, groups {inside.gids}",),
            fix,
        )
    elif not seen:
        yield Finding("device-selection", "error", f"In {container.name}, {problems[0]}.", tuple(problems))
    elif vendor == "nvidia" and vendor not in inside.proofs:
        for library, cause in (
            ("libcuda.so.1", "container-gpu-missing"),
            ("libnvidia-ptxjitcompiler.so.1", "jit-compiler-missing"),
        ):
            if library not in inside.libraries:
                yield Finding(
                    cause, "error", f"{name} lacks {library}.", ("its loader cache, seen from the host",), fix
                )
                return


def _failures(proof: Proof, vendor: str, name: str, fix: str) -> Iterator[Finding]:
    for failure in filter(None, [proof.failure, *(gpu.failure for gpu in proof.gpus)]):
        cause = cause_of(failure, vendor)
        if cause == "proof-failed" or (vendor == "nvidia" and failure.step == "load"):
            cause = "container-gpu-missing"
        yield Finding(cause, "error", f"{name} cannot compute. {causes()[cause]['meaning']}", (str(failure),), fix)
        return
