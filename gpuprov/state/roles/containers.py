"""Items of the role `containers`, and the options that give a container this host's GPUs."""

from __future__ import annotations

import json
from collections.abc import Iterator

from ...host.snapshot import Snapshot
from ...versions import between
from ..card_commands import AMD_SCRIPT, NVIDIA_SPEC
from ..host import Host
from ..items import HEADER, Item
from ..items.action import Action
from ..items.docker_setting import DockerSetting
from ..items.file import File
from ..items.package import Package

ROLE = "containers"
AMD_SPEC = "/var/run/cdi/gpuprov-amd.json"
# Nodes come and go with the driver, so they are described on the host, each time that udev sees one.
_RULES = f'KERNEL=="kfd|renderD*", RUN+="{AMD_SCRIPT}"\n'
_DESCRIBE_AMD = f"""#!/bin/sh -e
{HEADER}
# Without fileMode and gid, a node would be open to every user in the container.
node() {{
  [ -e "$1" ] || {{ printf '{{"path": "%s"}}' "$1"; return; }}
  printf '{{"path": "%s", "fileMode": %d, "gid": %d}}' "$1" "0$(stat -c %a "$1")" "$(stat -c %g "$1")"
}}
device() {{ printf '{{"name": "%s", "containerEdits": {{"deviceNodes": [%s%s]}}}}' "$1" "$(node /dev/kfd)" "$2"; }}
# An MI300 has seven more render nodes than KFD names, which are no GPUs until the card is partitioned.
named=$(sed -n 's/^drm_render_minor //p' /sys/class/kfd/kfd/topology/nodes/*/properties 2>/dev/null) || true
all= each= index=0
for path in /dev/dri/renderD*; do
  [ -e "$path" ] && ! grep -qsv 0x1002 "/sys/class/drm/${{path##*/}}/device/vendor" || continue
  [ -z "$named" ] || echo "$named" | grep -qx "${{path##*renderD}}" || continue
  all="$all, $(node "$path")" each="$each, $(device $index ", $(node "$path")")" index=$((index + 1))
done
mkdir -p /var/run/cdi
printf '{{"cdiVersion": "0.5.0", "kind": "amd.com/gpu", "devices": [%s]}}' "$(device all "$all")$each" > {AMD_SPEC}.$$
mv {AMD_SPEC}.$$ {AMD_SPEC}
"""
_RUNTIME = json.dumps({"args": [], "path": "nvidia-container-runtime"}, sort_keys=True)
DEFAULT_RUNTIME = DockerSetting(ROLE, "default-runtime", '"nvidia"')


def items(host: Host) -> Iterator[Item]:
    snapshot = host.snapshot
    vendors = {stack.vendor for stack in host.stacks} if host.request.containers else set()
    has_docker = bool(snapshot.paths("*/dockerd")) or snapshot.imagined
    if vendors and has_docker:
        yield DockerSetting(ROLE, "features.cdi", "true")
    if "nvidia" in vendors:
        yield Package(ROLE, "nvidia-container-toolkit")
        theirs = snapshot.docker_settings.get("runtimes.nvidia", "")
        if has_docker:
            yield DockerSetting(ROLE, "runtimes.nvidia", theirs if "nvidia-container-runtime" in theirs else _RUNTIME)
            yield from [DEFAULT_RUNTIME] if host.request.default_runtime else []
        has_cdi = not snapshot.l4t or between(snapshot.l4t, "36", "")  # older boards' toolkits do not
        can_describe = host.has_card("nvidia") and not host.awaits_reboot and has_cdi
        if can_describe and not snapshot.paths("/*/cdi/nvidia*"):
            # The toolkit's own service rewrites this file at each boot and driver upgrade.
            mode = ("--mode=csv",) if snapshot.platform == "jetson" else ()
            command = ("nvidia-ctk", "cdi", "generate", *mode, f"--output={NVIDIA_SPEC}")
            yield Action(ROLE, "describe", "nvidia", "describe the GPUs to CDI", (command,), may_fail=True)
    if "amd" in vendors and not snapshot.paths("/*/cdi/amd*"):
        script = host.as_first_written(File(ROLE, AMD_SCRIPT, _DESCRIBE_AMD, "0755", "describes the GPUs to CDI"))
        yield script
        yield File(ROLE, "/etc/udev/rules.d/99-gpuprov-cdi.rules", HEADER + _RULES, why="runs it when devices change")
        if host.has_card("amd") and (AMD_SPEC not in snapshot.stats or not script.holds(snapshot)):
            yield Action(ROLE, "describe", "amd", "describe the GPUs to CDI", ((AMD_SCRIPT,),))


def hooked(snapshot: Snapshot) -> list[str]:
    """The running containers that a systemd reload would take the GPU from."""
    found = [each for engine in snapshot.engines.values() for each in engine.containers]
    return [each.name for each in found if each.hooked and not each.stopped]


def may_restart_engine(host: Host) -> bool:
    """While a hooked container runs, the consent was asked for a reload."""
    return "engine-restart" in host.request.allow and not hooked(host.snapshot)


def is_default_runtime(item: Item, snapshot: Snapshot) -> bool:
    """Whether Docker would not start without it."""
    parts = (DockerSetting(ROLE, "runtimes.nvidia").key, Package(ROLE, "nvidia-container-toolkit").key)
    return item.key in parts and DEFAULT_RUNTIME.holds(snapshot)


def run_options(engine: str, vendor: str, snapshot: Snapshot) -> list[str]:
    if vendor == "amd":
        gids = sorted({group.gid for name in ("video", "render") if (group := snapshot.groups.get(name))})
        groups = [word for gid in gids for word in ("--group-add", str(gid))]
        if engine == "podman" and snapshot.paths("/*/cdi/*amd*"):
            return ["--device", "amd.com/gpu=all", *groups]
        return ["--device", "/dev/kfd", "--device", "/dev/dri", *groups]
    if engine == "podman":
        return ["--device", "nvidia.com/gpu=all"]
    if snapshot.platform == "jetson":
        return ["--runtime=nvidia", "-e", "NVIDIA_VISIBLE_DEVICES=all", "--group-add", "video"]
    if "runtimes.nvidia" in snapshot.docker_settings and snapshot.paths("/*/cdi/nvidia*"):
        # CDI through the runtime needs no restart of Docker, and survives a systemd reload.
        return ["--runtime=nvidia", "-e", "NVIDIA_VISIBLE_DEVICES=nvidia.com/gpu=all"]
    return ["--gpus", "all"]
