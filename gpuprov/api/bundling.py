"""Makes a bundle for hosts, real, saved or imagined, or brings one up to date."""

from __future__ import annotations

import contextlib
import functools
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..offline import defaults, making, manifest, store
from ..offline.manifest import Manifest, Target
from ..planning.question import question
from ..probe import apt
from ..report import reports
from ..report.shapes import Report
from ..request.options import ENVIRONMENTS, REMEMBERED_OPTIONS
from ..request.request import Request, Value
from ..state import receipt as receipts
from ..state.receipt import BLANK, Receipt
from . import hosts, previews
from .call import Call

_OF_FETCHING = {"mirrors", "pip_index", "proxy", "ca_cert"}


@dataclass(frozen=True)
class Made:
    reports: list[Report]
    bundle: manifest.Bundle | None  # none where no host could be planned
    fetched_bytes: int


def make(call: Call, folder: Path, keyrings: Sequence[str], with_controller: bool, say: Callable[[str], None]) -> Made:
    if not os.path.exists(apt.HELPER):
        raise Refusal(
            "A bundle is made with apt, which this machine lacks.", "Use Debian or Ubuntu, in a container too."
        )
    with store.opened(folder, say) as kept, _lists() as lists:
        maker, targets = making.Maker(kept, lists, keyrings, with_controller), list[Target]()
        done: dict[str, Report] = {}

        def add(given: Request, snapshot: Snapshot, shell: Callable[[str], str]) -> Report:
            """Hosts that are alike are gathered for once."""
            receipt = receipts.read(snapshot)
            inherited = _inherited(kept.earlier, given, is_set_up=receipt is not None)
            request = replace(given.changed(inherited), origins=Request.of(inherited).origins | given.origins)
            key = _likeness(request, snapshot, receipt or BLANK)
            if key not in done:
                try:
                    plan, target = maker.add(request, snapshot, shell)
                except Refusal as refusal:
                    flags = defaults.named(inherited.keys() - _OF_FETCHING)
                    hint = f"{refusal.nearest} {f'{flags} came from the bundle.' * bool(flags)}".strip()
                    raise Refusal(refusal.message, hint, refusal.cause) from None
                done[key] = reports.planned(plan) | {"changes": [], "rows": []}
                if target not in targets:
                    targets.append(target)
            return done[key] | {"notes": list(done[key]["notes"])}

        def of_host(remote: hosts.Remote) -> Report:
            return add(remote.request, remote.snapshot(question(remote.request), as_root=True), remote.output)

        if call.os is None:
            with hosts.opened(call) as found:
                outcomes = hosts.each(found, of_host, one_by_one=True)
        else:
            outcomes = [previews.imagining(call, Request.of(call.flags), functools.partial(add, shell=lambda _: ""))]
        if not targets:
            return Made(outcomes, None, kept.fetched_bytes)
        bundle = kept.finish([*_still_served(kept, targets, outcomes[0]["notes"]), *targets])
    unverified = [each["path"] for each in bundle.manifest["files"] if not each["verified"]]
    if unverified:
        outcomes[0]["notes"].append(
            f"no index gave a hash for {', '.join(unverified[:3])}"
            + f" and {len(unverified) - 3} more" * (len(unverified) > 3)
        )
    return Made(outcomes, bundle, kept.fetched_bytes)


def _inherited(earlier: Manifest | None, given: Request, is_set_up: bool) -> dict[str, Value]:
    """The bundle's request, for a fresh host that is given none. Its mirrors serve in any case."""
    common = defaults.agreed(earlier)[0] if earlier else {}
    typed = given.origins.keys() - {"gpus", *_OF_FETCHING}
    asks = is_set_up or any(each.name in typed for each in (*REMEMBERED_OPTIONS, ENVIRONMENTS))
    names = common.keys() & _OF_FETCHING if asks else common.keys() - {"gpus"}
    return {name: common[name] for name in names - given.origins.keys()}


def _likeness(request: Request, snapshot: Snapshot, receipt: Receipt) -> str:
    environments = {path: each.distributions for path, each in snapshot.environments.items()}
    hardware = snapshot.machine, snapshot.platform, snapshot.secure_boot, [each.pci_id for each in snapshot.devices]
    software = snapshot.system, snapshot.packages, snapshot.kernels, snapshot.running_kernel, environments
    return repr([vars(request), hardware, software, receipt.request, receipt.stacks])


def _still_served(kept: store.Store, new: Sequence[Target], notes: list[str]) -> Iterator[Target]:
    """All that the bundle served before, since hosts inside may have those versions."""
    for target in kept.earlier["targets"] if kept.earlier else ():
        successors = [each for each in new if making.is_same_kind(target, each)]
        is_current, kind = target["is_current"] and not successors, ", ".join(target["cards"].values())
        amiss = [path for path in manifest.files_of(target) if not kept.is_whole(path)]
        if amiss:
            cure = f"run this again for {kind} on {target['system']}" if is_current else "its older files are dropped"
            notes.append(f"{amiss[0]} is missing or damaged; {cure}")
        if target["is_current"] and successors:
            notes += _what_moved(target, successors, kept)
        is_repeated = any(manifest.files_of(each) == manifest.files_of(target) for each in successors)
        if is_current or not (amiss or is_repeated):
            yield target | {"is_current": is_current}


def _what_moved(earlier: Target, successors: Sequence[Target], kept: store.Store) -> Iterator[str]:
    def versions(files: Sequence[str]) -> dict[str, str]:
        return {known[path]["name"]: known[path]["version"] for path in files}

    known = {each["path"]: each for each in (kept.earlier["files"] if kept.earlier else ())} | kept.files
    now = {each["path"]: versions(each["files"]) for target in successors for each in target["environments"]}
    for path, before in ((each["path"], versions(each["files"])) for each in earlier["environments"]):
        if path not in now:
            yield f"{path} is no longer in the bundle's request; its files stay, for a run that asks for it"
        elif moved := [f"{name} {new}" for name, new in now[path].items() if before.get(name, new) != new]:
            yield f"a new {path} now gets {', '.join(moved[:5])}" + f" and {len(moved) - 5} more" * (len(moved) > 5)


@contextlib.contextmanager
def _lists() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="gpuprov-lists-", dir="/var/tmp") as folder:
        os.chmod(folder, 0o755)  # apt downloads as its own user
        yield Path(folder)
