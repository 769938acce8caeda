"""One host's view of a bundle: the targets that it is like, standing in for the repositories and the indexes."""

from __future__ import annotations

import contextlib
import fcntl
import functools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast
from urllib.parse import unquote

from packaging.version import Version

from ..choose.inputs import system_row
from ..choose.stack import ResolvedProject
from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..planning.plan import Plan, RefusedPlan
from ..planning.trial import RunTrial
from ..probe.shapes import AptIndex, IndexPage, ProbeAnswer, TrialAnswer, TrialRequest
from ..records import load
from ..request.project import package_name
from ..request.request import Request
from ..state.host import Host
from ..state.items.action import Action
from ..state.items.venv import InVenv
from . import manifest
from .answers import Replay
from .manifest import File, Target

_FOR_WANT_OF_A_FILE = ("repo-unavailable", "wheel-unavailable", "kernel-headers-missing", "dkms-build-failed")
_ADD_IT = (
    "To add it, run `gpuprov snapshot > host.json` for this host. Then, where there is a network, "
    "run `gpuprov bundle FOLDER --snapshot host.json` with the same request."
)


class Serving:
    def __init__(self, request: Request, snapshot: Snapshot) -> None:
        self.bundle, self.snapshot = manifest.load(request.bundle, request.bundle_digest), snapshot
        host = Host.as_found(snapshot, request)
        self.targets = self._like(host)
        # A driver's branch may have ended since, and another would be chosen that the bundle lacks.
        self.request = replace(request, month=self.targets[-1]["month"])
        records = [self.bundle.record(each) for each in self.targets]
        self.indexes: list[AptIndex] = [index for each in records for index in each["indexes"]]
        archs = {card.arch for card in host.cards}
        ready = [
            project
            for target, record in zip(self.targets, records, strict=True)
            if target["is_current"] and archs <= target["cards"].keys()
            for project in record.get("projects", [])
        ]
        self.answers = Replay(
            {key: answer for each in records for key, answer in each["answers"].items()},
            load(tuple[ResolvedProject, ...], ready, "the bundle's environments"),
        )

    @functools.cached_property
    def debs(self) -> list[File]:
        return self.bundle.listed(path for each in self.targets for path in each["debs"])

    def _like(self, host: Host) -> list[Target]:
        system, machine = system_row(host.snapshot, host.catalog).id, host.snapshot.machine
        every = self.bundle.manifest["targets"]
        alike = [each for each in every if (each["system"], each["machine"]) == (system, machine)]
        if not alike:
            served = " and ".join(dict.fromkeys(f"{each['system']} on {each['machine']}" for each in every))
            raise self._unsuitable(f"It is for {served}, and this host has {system} on {machine}.")
        known = {arch: name for each in alike for arch, name in each["cards"].items()}
        for card in (card for card in host.cards if card.arch not in known):
            served = ", ".join(f"{name} ({arch})" for arch, name in known.items())
            raise self._unsuitable(f"It is for {served}, and this host has {card.name} ({card.arch}).")
        archs = {card.arch for card in host.cards}
        return [each for each in alike if archs & each["cards"].keys()] or alike

    def _unsuitable(self, why: str, cause: str = "") -> Refusal:
        return Refusal(f"The bundle {self.bundle.folder} will not do. {why}", _ADD_IT, cause)

    @contextlib.contextmanager
    def advising(self) -> Iterator[None]:
        """The planner's own advice would be a mirror or a proxy."""
        try:
            yield
        except Refusal as refusal:
            if refusal.cause not in _FOR_WANT_OF_A_FILE:
                raise
            told = self._unsuitable(self._other_kernel() or refusal.message, refusal.cause)
            raise RefusedPlan(told, getattr(refusal, "cards", ())) from None

    def _other_kernel(self) -> str:
        kernel = self.snapshot.next_kernel
        if not kernel or not all(each["builds_module"] for each in self.targets):
            return ""
        if self.snapshot.kernels[kernel].has_headers or any(each["name"].endswith(kernel) for each in self.debs):
            return ""
        return f"It has neither headers nor modules for this host's kernel, {kernel}."

    def trial(self, run_trial: RunTrial) -> RunTrial:
        def from_the_bundle(request: TrialRequest) -> ProbeAnswer:
            if "reach" in request:
                return {"reach": {url: self._page(url) for url in request["reach"]}}
            keys = {key["path"]: self._key(key["fingerprint"], key["url"]) for key in request.get("keys", [])}
            answer = cast(TrialAnswer, run_trial(request | {"keys": [], "offline": self.indexes}))
            return {**answer, "keys": {path: {"text": text} for path, text in keys.items()}}

        return from_the_bundle

    def _key(self, fingerprint: str, url: str) -> str:
        for each in self.bundle.manifest["files"]:
            if (each["kind"], each["name"]) == ("key", fingerprint):
                return self.bundle.read(each["path"]).decode()
        raise Refusal(f"It lacks the key {fingerprint}, from {url}.", cause="repo-unavailable")

    def _page(self, url: str) -> IndexPage:
        paths = [path for target in self.targets for each in target["environments"] for path in each["files"]]
        names, wanted = [path.rpartition("/")[2] for path in paths], unquote(url.partition("#")[0].rpartition("/")[2])
        if wanted.endswith((".whl", ".tar.gz")) and wanted not in names:
            return {"status": 404, "error": "the bundle lacks it"}
        return {"status": 200, "wheels": names}

    def files_for(self, project: ResolvedProject) -> list[File]:
        """Those of the environment in the bundle that has all of this one's builds and pins."""
        pins = {package_name(build.package): build.version for build in project.frameworks}
        pins |= {each.name: each.version for each in project.packages}
        offered = [
            each for target in self.targets for each in target["environments"] if each["python"] == project.python
        ]
        lacking = list(pins)
        offered.reverse()  # the newest first
        for environment in sorted(offered, key=lambda each: each["path"] != project.path):
            files = self.bundle.listed(environment["files"])
            own = [name for name in pins if not any(_is(each, name, pins[name]) for each in files)]
            if not own:
                return files
            lacking = min(lacking, own, key=len)
        named = ", ".join(f"{name} {pins[name]}" for name in lacking[:5]) or "an environment"
        raise self._unsuitable(f"It lacks {named} for Python {project.python}.", "wheel-unavailable")

    def check(self, plan: Plan, shared: Path | None) -> None:
        """What no trial shows: reinstalls, wheels, a module that would quietly be left out, and damage."""
        if not plan.changes:
            return
        modules = [stack.driver for stack in plan.host.stacks if stack.driver and stack.driver.module == "kernel"]
        if modules and plan.host.request.driver == "auto" and not plan.host.receipt and (why := self._other_kernel()):
            raise self._unsuitable(why, "kernel-headers-missing")
        again = [item.target for item in plan.changes if isinstance(item, Action) and item.verb == "reinstall"]
        for name in (name for names in again for name in names.split() if name in self.snapshot.packages):
            version = self.snapshot.packages[name].version
            if all((each["name"], each["version"]) != (name, version) for each in self.debs):
                raise self._unsuitable(f"It lacks {name} {version}, which must be installed again.", "repo-unavailable")
        paths = {item.path for item in plan.changes if isinstance(item, InVenv) and item.present}
        for project in (each for each in plan.host.goal.projects if each.path in paths):
            self.files_for(project)
        self._check_whole(shared)

    def _check_whole(self, shared: Path | None) -> None:
        """Once for all the hosts of a run. Each host checks again what it is sent."""
        if shared is None:
            self.bundle.check_whole()
            return
        with (shared / f"bundle-{self.bundle.digest}").open("a") as mark:
            fcntl.flock(mark, fcntl.LOCK_EX)
            if not Path(mark.name).stat().st_size:
                self.bundle.check_whole()
                mark.write("whole")


def _is(file: File, name: str, version: str) -> bool:
    """A version with no local part, such as +cu129, stands for any build."""
    if (file["kind"], file["name"]) != ("wheel", name):
        return False
    return Version(version) in (Version(file["version"]), Version(Version(file["version"]).public))
