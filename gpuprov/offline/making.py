"""Plans one target as if it had a network, and gathers what that plan and its repairs need."""

from __future__ import annotations

import hashlib
import json
import re
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .. import records
from ..choose.inputs import system_row
from ..errors import Refusal
from ..host.snapshot import DEBIAN_ARCHITECTURES, Snapshot, Stat
from ..indexes import client
from ..planning import entry, trial
from ..planning.plan import Plan
from ..probe.layout import VENV
from ..request.options import ENVIRONMENTS, OF_A_PROJECT, REMEMBERED_OPTIONS
from ..request.request import NO_BUNDLE, Request
from ..state.host import Host
from ..state.items import ROLES
from ..state.roles import kernel_module, repositories
from ..versions import this_month
from . import archives, controller, debs, wheels
from .answers import Recorder
from .manifest import Environment, Record, Target
from .store import Store
from .target_apt import TargetApt

_ASKED_INSIDE = ("busy-gpu", "engine-restart", "gpu-reset", "replace-driver")  # hazards of installing, not of fetching
_OF_THIS_NETWORK = ("proxy", "ca_cert")


@dataclass(frozen=True)
class Maker:
    store: Store
    lists: Path  # a folder for apt's indexes
    keyrings: Sequence[str]
    with_controller: bool

    def add(self, request: Request, snapshot: Snapshot, shell: Callable[[str], str]) -> tuple[Plan, Target]:
        request, store = replace(request, bundle=NO_BUNDLE, allow=(*request.allow, *_ASKED_INSIDE)), self.store
        if snapshot.imagined:  # it has its system's Python, as any host that Ansible can change
            snapshot = replace(snapshot, stats={f"/usr/bin/python{snapshot.python}": Stat(stat.S_IFREG | 0o755, 0, 0)})
        recorded = Host.as_recorded(snapshot, request)
        asked = replace(recorded, goal=replace(recorded.goal, request=request.over(recorded.request)))
        system = system_row(snapshot, asked.catalog)
        if snapshot.machine not in DEBIAN_ARCHITECTURES:
            raise Refusal(f"gpuprov installs nothing on {snapshot.machine} processors.")
        store.say("reading the archives")
        sources = archives.of(asked, system, self.keyrings, shell)
        bare = _without_apts_settings(snapshot)
        settings = trial.request(list(repositories.network(replace(asked, snapshot=bare))), asked)["files"]
        target = TargetApt(snapshot, sources, settings, self.lists)
        store.say("resolving")
        with client.opened() as indexes:
            recorder = Recorder(indexes)
            plan = entry.plan("present", request, bare, ROLES, target.run_trial, indexes=recorder)
            if not plan.host.stacks:
                raise Refusal("This host has no GPU to make a bundle for.", "Name one with --gpu.")
            _check_builds(plan)
            indexes.use(plan.host.request)
            gatherer = wheels.Wheels(plan.host, indexes, store)
            environments, required, libraries = self._environments(plan.host, gatherer)
            own = controller.gather(gatherer) if self.with_controller else []
        folder = f"debs/{system.codename}-{DEBIAN_ARCHITECTURES[snapshot.machine]}"
        packages = debs.gather(plan, target, libraries, folder, store)
        keys = [
            store.write(f"keys/{fingerprint}.asc", text.encode(), "key", fingerprint, origin=url)
            for fingerprint, (url, text) in target.keys.items()
        ]
        had = [records.dump(each) for each in plan.host.goal.projects if each in recorded.goal.projects]
        said = Record(indexes=packages.indexes, answers=recorder.answers, projects=had)
        record = json.dumps(said, sort_keys=True).encode()
        values, drivers = _asked(plan.host), [stack.driver for stack in plan.host.stacks if stack.driver]
        kernels = _notes_on_kernels(plan.host, (store.files[path]["name"] for path in packages.paths))
        return replace(plan, notes=tuple(dict.fromkeys([*plan.notes, *target.notes, *gatherer.notes, *kernels]))), {
            "system": system.id,
            "machine": snapshot.machine,
            "cards": {card.arch: card.name for card in plan.host.cards},
            "kernels": sorted(snapshot.kernels),
            "builds_module": any(each.package or each.prebuilt for each in drivers),
            "is_current": True,
            "month": this_month(),
            "request": values,
            "typed": [
                name for name in values if (request.origins | plan.host.request.origins).get(name) != "inventory"
            ],
            "record": store.write(f"records/{hashlib.sha256(record).hexdigest()[:12]}.json", record, "record"),
            "debs": packages.paths,
            "required": [*packages.required, *required],
            "keys": keys,
            "environments": environments,
            "controller": own,
        }

    def _environments(self, host: Host, gatherer: wheels.Wheels) -> tuple[list[Environment], list[str], list[str]]:
        """With the files that end up in them, and the libraries that those link."""
        environments: list[Environment] = []
        required, libraries = [], list[str]()
        for project in host.goal.projects:
            own, tools = gatherer.of_project(project)
            environments.append({"path": project.path, "python": project.python, "files": [*own, *tools]})
            required += own
            libraries += wheels.libraries(project, own, self.store)
        return environments, required, libraries


def is_same_kind(one: Target, other: Target) -> bool:
    def kind(target: Target) -> object:
        return target["system"], target["machine"], target["cards"], target["kernels"]

    return kind(one) == kind(other)


def _without_apts_settings(snapshot: Snapshot) -> Snapshot:
    """So that the plan names every source and key that it needs, whichever the target has already."""
    return replace(
        snapshot,
        sources=(),
        keyrings={},
        files={path: text for path, text in snapshot.files.items() if not path.startswith("/etc/apt/")},
        stats={path: each for path, each in snapshot.stats.items() if not path.startswith("/etc/apt/")},
        # Nor is the plan put off for a job that was running.
        proofs={vendor: replace(proof, occupancy=()) for vendor, proof in snapshot.proofs.items()},
    )


def _asked(host: Host) -> dict[str, object]:
    """Where there are several environments, the request's own options are only those of the last."""
    request = host.request
    names = [each.name for each in REMEMBERED_OPTIONS if each.name in request.origins]
    values = {name: getattr(request, name) for name in names if name not in _OF_THIS_NETWORK}
    projects = {each.path: each.asked for each in host.goal.projects} | {
        each.path: each for each in request.environments
    }
    if request.environments or projects.keys() - {request.venv} or request.owner:
        values = {name: value for name, value in values.items() if name not in OF_A_PROJECT}
        values[ENVIRONMENTS.name] = tuple(projects.values())
    elif projects and request.venv != VENV:  # a receipt's has no origin
        values["venv"] = request.venv
    return {name: records.dump(value) for name, value in values.items()}


def _check_builds(plan: Plan) -> None:
    """An imagined host gets the newest kernel's headers, and no others."""
    for warning in (each for each in plan.warnings if each.cause == "dkms-build-failed"):
        if plan.host.snapshot.imagined and "known-bad-build" not in plan.host.request.allow:
            raise Refusal(
                f"A bundle for an imagined host fits only the newest kernel. {warning.summary}",
                "Make it from a host's snapshot, or with --source vendor.",
                warning.cause,
            )


def _notes_on_kernels(host: Host, names: Iterable[str]) -> Iterator[str]:
    for kernel in re.findall(r"^linux-headers-(\d\S*)$", "\n".join(names), re.M):
        if host.snapshot.imagined and kernel.endswith(tuple(kernel_module.flavours(host.snapshot))):
            yield f"the driver is for kernel {kernel}; for a host with another, add its snapshot with --snapshot"
