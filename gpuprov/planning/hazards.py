"""Reasons not to go ahead with a plan: bad requests, and hazards that need consent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..catalog.rows import BrokenBuildRow
from ..choose import installed
from ..choose.installed import in_driver_family
from ..diagnose.findings import MEND_DPKG
from ..errors import Refusal
from ..host.environment import Environment
from ..host.snapshot import Snapshot
from ..probe import apt
from ..state.host import Host
from ..state.items import Item
from ..state.items.action import Action, does
from ..state.items.docker_setting import DockerSetting
from ..state.items.file import File
from ..state.items.key import Key
from ..state.items.package import Package
from ..state.items.packages import Packages
from ..state.items.venv import InVenv, Venv
from ..state.receipt import BLANK
from ..state.roles import containers, kernel_module
from ..vendors import VENDORS
from ..versions import between, numbers, within
from . import settings
from .trial import Outcome


def check_packages_known(snapshot: Snapshot) -> None:
    if snapshot.packages_error:
        raise Refusal(f"dpkg cannot say what is installed ({snapshot.packages_error}).", MEND_DPKG)


def check_dpkg_can_install(host: Host, changes: Sequence[Item], outcome: Outcome) -> None:
    """What an interruption left is finished by the step. What dpkg tried and gave up on would only fail again."""
    snapshot = host.snapshot
    interrupted = host.goal.unfinished or snapshot.paths("/var/lib/dpkg/updates/[0-9]*")
    installs = any((isinstance(item, Package) and item.present) or does(item, "reinstall") for item in changes)
    concerned = {*host.goal.packages, *outcome.installs, *outcome.removals, *(item.subject for item in changes)}
    failed = {name for name, package in snapshot.packages.items() if apt.fails_by_itself(name, package.status)}
    if installs and not interrupted and (strangers := failed - concerned):
        raise Refusal(
            f"{apt.cannot_configure(strangers)}.",
            "Mend it until `sudo dpkg --configure -a` succeeds, or remove it.",
            "package-conflict",
        )


def check_needs_no_bundle(changes: Sequence[Item], snapshot: Snapshot) -> None:
    """For a host that was set up from one. apt would wait for its dead sources, and then fail."""
    for item in changes:
        if isinstance(item, Packages) and not item.unmet(snapshot, exactly=True):  # it only takes some away
            continue
        if (isinstance(item, Package | Key | InVenv) and item.present) or does(item, "reinstall"):
            raise needs_a_bundle(item.what)


def needs_a_bundle(purpose: str) -> Refusal:
    return Refusal(
        f"This host was set up from a bundle, and needs one to {purpose}.",
        "Name it with --bundle FOLDER. If the host has a network now, use --bundle none.",
    )


def check_request(host: Host) -> None:
    request, snapshot, former = host.request, host.snapshot, host.receipt or BLANK
    settings.check_request(host)
    if snapshot.imagined:
        return
    for kind, names, known, accounts in (
        ("user", request.users, former.request.users, snapshot.users),
        ("group", request.groups, former.request.groups, snapshot.groups),
    ):
        for name in names:
            if name not in known and name in accounts and accounts[name] is None:
                raise Refusal(f"This host knows no {kind} {name!r}.", "gpuprov creates no accounts; check the name.")
    if request.monitor and numbers(snapshot.python) < (3, 10):
        raise Refusal(f"The monitor needs Python 3.10 on the host, which has {snapshot.python}.", "Use --no-monitor.")


def check_changes(host: Host, changes: Sequence[Item]) -> None:
    snapshot = host.snapshot
    settings.check_consent(host, changes)
    if snapshot.docker_settings_error and any(isinstance(item, DockerSetting) for item in changes):
        raise Refusal(
            f"/etc/docker/daemon.json is malformed ({snapshot.docker_settings_error}), and was left as it is.",
            "Mend it, or use --no-containers.",
        )
    hooked = containers.hooked(snapshot)
    reloads = any(isinstance(item, Package) or (isinstance(item, File) and item.is_unit) for item in changes)
    if hooked and reloads and "engine-restart" not in host.request.allow:
        raise Refusal(
            f"These changes reload systemd, which would take the GPU from the running container {', '.join(hooked)}.",
            "Stop it first, or consent with --allow engine-restart; Docker itself is then not restarted.",
        )
    for path in dict.fromkeys(item.path for item in changes if isinstance(item, InVenv) and item.present):
        _check_venv(host, path)


def check_foreign_driver(host: Host) -> None:
    """A healthy driver that someone else installed is replaced only with consent."""
    former = host.receipt or BLANK
    for stack in host.stacks:
        theirs = installed.driver(stack.vendor, host.snapshot)
        ours = any(each.vendor == stack.vendor and each.driver and not each.driver.adopted for each in former.stacks)
        replacing = stack.driver and not stack.driver.adopted and theirs and theirs.adopted and not ours
        fails = host.owns_kernel(stack.vendor) and VENDORS[stack.vendor].module not in host.snapshot.loaded
        if stack.driver and theirs and replacing and not fails and "replace-driver" not in host.request.allow:
            raise Refusal(
                f"This request would replace driver {theirs.version}, "
                f"which someone else installed, with {stack.driver.version}.",
                "Leave out --driver and the like to keep it, or consent with --allow replace-driver.",
            )


def replaces_driver(host: Host, changes: Sequence[Item], outcome: Outcome) -> list[str]:
    """The vendors whose installed driver these changes would replace, remove or reload."""
    vendors = []
    for vendor in VENDORS:
        own = [item for item in changes if item.role == VENDORS[vendor].driver_role]
        moved = any(in_driver_family(name) and ("amdgpu" in name) == (vendor == "amd") for name in outcome.replaced)
        removed = any(isinstance(item, Package) and not item.present and in_driver_family(item.name) for item in own)
        unloads = any(does(item, "reload", "uninstall") for item in own)
        takes_over = "amdgpu" in host.snapshot.loaded and "amdgpu-dkms" in outcome.added and vendor == "amd"
        if moved or removed or unloads or takes_over:
            vendors.append(vendor)
    return vendors


def jobs(snapshot: Snapshot) -> list[str]:
    surveyed = [gpu for proof in snapshot.proofs.values() for gpu in proof.occupancy]
    # NVML fails while the libraries and the module differ, and jobs from before the upgrade may still be running.
    blind = "nvidia" in snapshot.proofs and not snapshot.proofs["nvidia"].occupancy
    in_use = blind and snapshot.files.get("/sys/module/nvidia_uvm/refcnt", "0").strip() not in ("0", "")
    holders = [each for gpu in surveyed for each in gpu.holders if each.compute]
    return [f"{each.name or 'a process'} ({each.pid})" for each in holders] + ["a job"] * in_use


def broken_builds(host: Host, changes: Sequence[Item], outcome: Outcome) -> Iterator[tuple[BrokenBuildRow, str]]:
    """Each build known to fail, with its kernel; the kernel is empty where the host has none yet."""
    for stack in host.stacks:
        driver, role = stack.driver, VENDORS[stack.vendor].driver_role
        if driver is None or not driver.package:
            continue
        installed = host.snapshot.packages.get(driver.package)
        version = outcome.installs.get(driver.package) or (installed.version if installed else "")
        kernels = [
            item.target for item in changes if isinstance(item, Action) and (item.role, item.verb) == (role, "build")
        ]
        if any(isinstance(item, Package) and item.name == driver.package and item.present for item in changes):
            kernels = kernel_module.buildable(stack.vendor, host) or [""]
        for row in host.catalog.all(BrokenBuildRow):
            if row.package == driver.package and (
                row.version == version if version else within(row.version, driver.version)
            ):
                yield from ((row, k) for k in kernels if not k or between(k, row.first_kernel, row.last_kernel))


def _check_venv(host: Host, path: str) -> None:
    snapshot, project = host.snapshot, host.project(path)
    environment = snapshot.environments.get(path, Environment())
    entry, owner = host.goal.entry(Venv("", path)), project.asked.owner if project else ""
    if environment.occupied and not environment.is_environment and not entry:
        raise Refusal(
            f"{path} exists and is not a venv or conda environment.", "Name an empty or new path with --venv."
        )
    if entry and environment.nearest == "/home" and path.count("/") > 2:  # or root would make it anew, as its own
        raise Refusal(
            f"The home that {path} was in has gone, or is not mounted.",
            f"Bring it back, or forget the environment with `gpuprov remove --venv {path}`.",
        )
    if owner and snapshot.users.get(owner, True) is None:
        raise Refusal(f"This host knows no user {owner!r}.", "gpuprov creates no accounts; check the name.")
    is_ours_to_give = environment.owner == "root" and snapshot.is_root and (entry or not environment.exists)
    if owner not in ("", environment.owner) and path in snapshot.environments and not is_ours_to_give:
        place = path if environment.exists else f"The folder above {path}"
        raise Refusal(f"{place} is {environment.owner}'s, not {owner}'s.", "gpuprov gives nobody's files to another.")
    if environment.closed and (owner or environment.owner) == "root":  # anyone else's is proven as its owner
        raise Refusal(f"{snapshot.proof_user} cannot enter {environment.closed}.", "Name another path with --venv.")
    wanted = {each.name: each.version for each in project.packages if not each.url} if project else {}
    wanted |= {build.package: build.version for build in project.frameworks} if project else {}
    others = [name for name, each in wanted.items() if not environment.distributions.get(name, each).startswith(each)]
    if environment.share and environment.writer not in ("", snapshot.hostname) and others:
        raise Refusal(
            f"{path} is shared, and {environment.writer} put another {others[0]} there than this host needs.",
            "Give this host a --venv of its own.",
        )
