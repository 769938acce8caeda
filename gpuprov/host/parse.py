"""Evidence in, Snapshot out."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping

from ..errors import Refusal
from ..probe import readers
from ..probe.layout import EVIDENCE_FORMAT
from ..probe.shapes import Evidence, Json, Platform, Watched
from ..versions import upstream
from . import burn, containers, devices, environment, health, kernels, proof, sources, system
from .snapshot import DEBIAN_ARCHITECTURES, Account, Answer, Installed, Origin, Snapshot, Stat, Unit, UnixGroup

_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv", "/run/secrets/kubernetes.io")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def snapshot(evidence: Evidence) -> Snapshot:
    if evidence.get("format") != EVIDENCE_FORMAT:
        raise Refusal(f"This snapshot has format {evidence.get('format')!r}.", "Upgrade gpuprov to read it.")
    files, links, stats = evidence["files"], evidence["links"], evidence["stats"]
    running = files.get("/proc/sys/kernel/osrelease", "").strip()
    installed = kernels.parse(files, stats, links, evidence["signers"].get("modules", {}), running)
    proofs = {vendor: proof.parse(found, evidence["processes"]) for vendor, found in evidence["proofs"].items()}
    manager = files.get("/run/systemd/container", "").strip()
    in_container = manager not in ("", "wsl") or any(mark in stats for mark in _CONTAINER_MARKS)
    has_desktop = "/etc/systemd/system/display-manager.service" in stats
    native = DEBIAN_ARCHITECTURES.get(evidence["machine"], "")
    packages = dict(_packages(evidence["dpkg"], native))
    platform = _platform(files, running, in_container)
    watched, readings = evidence.get("watched", Watched(paths=[], units=[])), readers.names()
    return Snapshot(
        system=system.parse(files),
        machine=evidence["machine"],
        python=evidence["python"],
        glibc=evidence["glibc"],
        platform=platform,
        l4t=_l4t(files, packages),
        in_container=in_container,
        virtual=bool(files.get("/proc/cpuinfo")),
        systemd="/run/systemd/system" in stats,
        secure_boot=evidence["secure_boot"],
        signing_keys=evidence["signers"].get("keys", {}),
        boot_id=files.get("/proc/sys/kernel/random/boot_id", "").strip(),
        hostname=files.get("/proc/sys/kernel/hostname", "").strip(),
        running_kernel=running,
        next_kernel=kernels.next_to_boot(installed, files, running),
        kernels=installed,
        loaded=_loaded(files, stats),
        damaged_modules=evidence.get("damaged_modules", {}),
        boot_blacklists={path: tuple(words) for path, words in evidence.get("boot_blacklists", {}).items()},
        dkms_orphans=kernels.dkms_orphans(stats, links),
        kernel_log=tuple(evidence["kernel_log"]["lines"]) if evidence["kernel_log"]["seen"] else None,
        health=health.parse(evidence.get("health"), evidence.get("nvidia_counters")),
        devices=devices.parse(files, links, has_desktop, proofs.get("nvidia")),
        packages=packages,
        origins={name: Origin(**found) for name, found in evidence.get("origins", {}).items()},
        rocm_link=links.get("/opt/rocm", ""),
        packages_error=evidence.get("dpkg_error", ""),
        missing_libraries={name: tuple(paths) for name, paths in evidence.get("missing_libraries", {}).items()},
        sources=sources.parse(files, native or "$(ARCH)"),
        sources_with_logins=tuple(evidence.get("sources_with_logins", ())),
        keyrings={path: tuple(keys) for path, keys in evidence["keyrings"].items()},
        libraries={name: tuple(paths) for name, paths in evidence["libraries"].items()},
        files=files,
        stats={path: Stat(*found) for path, found in stats.items()},
        unreadable=tuple(evidence["unreadable"]),
        same_secrets=tuple(evidence["same_secrets"]),
        disks={path: (disk[0], disk[1]) for path, disk in evidence["disks"].items() if disk},
        units={
            name: Unit(not state.startswith(("disabled", "masked")), name in evidence["active_units"])
            for name, state in evidence["units"].items()
        },
        users={
            name: Account(user["uid"], user["gid"], tuple(user["gids"]), user["local"]) if user else None
            for name, user in evidence["users"].items()
        },
        groups={
            name: UnixGroup(group["gid"], tuple(group["members"])) if group else None
            for name, group in evidence["groups"].items()
        },
        is_root=evidence["uid"] == 0,
        escalated=evidence.get("escalated", False),
        sudo_error=evidence.get("sudo_error", ""),
        own_state=evidence["own"]["state"] if "own" in evidence else "",
        own_receipt=evidence["own"]["receipt"] if "own" in evidence else None,
        caller=evidence["caller"],
        caller_gids=tuple(evidence["gids"]),
        proof_user=evidence["proof_user"],
        env=evidence["env"],
        proofs=proofs,
        burnt=burn.parse(evidence.get("burn")),
        answers={t: Answer(a["rc"], _COLOUR.sub("", a["out"] + a["err"])) for t, a in evidence["answers"].items()},
        environments={path: environment.parse(found) for path, found in evidence["environments"].items()},
        docker_settings=dict(_flatten(evidence["docker"].get("settings", {}))),
        docker_settings_error=evidence["docker"].get("error", ""),
        engines={name: containers.parse(found, platform) for name, found in evidence.get("engines", {}).items()},
        trial_runs={name: proof.parse(found, {}) for name, found in evidence.get("trial_run", {}).items()},
        watched_paths=tuple(watched["paths"]),
        watched_units=tuple(watched["units"]),
        readings={name: found for name, found in evidence.items() if name in readings},
    )


def _platform(files: Mapping[str, str], kernel: str, in_container: bool) -> Platform:
    if "/etc/nv_tegra_release" in files or files.get("/sys/devices/soc0/family", "").lower().startswith("tegra"):
        return "jetson"
    if "microsoft" in kernel.lower():
        return "wsl"
    return "container" if in_container else "host"


def _l4t(files: Mapping[str, str], packages: Mapping[str, Installed]) -> str:
    release = re.search(r"R(\d+) \(release\), REVISION: ([\d.]+)", files.get("/etc/nv_tegra_release", ""))
    core = packages.get("nvidia-l4t-core")
    return f"{release[1]}.{release[2]}" if release else upstream(core.version) if core else ""


def _loaded(files: Mapping[str, str], stats: Mapping[str, list[int]]) -> dict[str, str]:
    names = [path.removeprefix("/sys/module/") for path in stats if path.startswith("/sys/module/")]
    loaded = {name: files.get(f"/sys/module/{name}/version", "").strip() for name in names}
    if version := re.search(r"Module.*?\s(\d{3}\.[\d.]+)\s", files.get("/proc/driver/nvidia/version", "")):
        loaded["nvidia"] = version[1]
    return loaded


def _packages(listing: str, native: str) -> Iterator[tuple[str, Installed]]:
    for line in listing.splitlines():
        name, architecture, status, version = line.split("\t")
        if status[1] not in "nc":
            foreign = native and architecture not in (native, "all")
            yield f"{name}:{architecture}" if foreign else name, Installed(version, status.strip())


def _flatten(settings: Mapping[str, Json], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        yield prefix + key, json.dumps(value, sort_keys=True)
        if isinstance(value, dict) and not prefix:
            yield from _flatten(value, key + ".")
