"""Makes a bundle for hosts, real, saved or imagined, or brings one up to date."""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import Refusal
from ..host.snapshot import Snapshot
from ..offline import defaults, making, manifest, store
from ..offline.manifest import Target
from ..planning.question import question
from ..probe import apt
from ..report import reports
from ..report.shapes import Report
from ..request.request import Request
from . import hosts, previews
from .call import Call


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
        earlier = defaults.agreed(kept.earlier)[0] if kept.earlier else {}
        earlier.pop("gpus", None)
        done: dict[str, Report] = {}

        def add(request: Request, snapshot: Snapshot, shell: Callable[[str], str]) -> Report:
            """Hosts that are alike are gathered for once."""
            key = repr([vars(request), snapshot.system, snapshot.packages, [each.pci_id for each in snapshot.devices]])
            if key not in done:
                plan, target = maker.add(request, snapshot, shell)
                done[key] = reports.planned(plan) | {"changes": [], "rows": []}
                targets.extend([target] * (target not in targets))
            return done[key].copy()

        def of_host(remote: hosts.Remote) -> Report:
            request = Request.of(
                {**{k: v for k, v in earlier.items() if k not in remote.variables}, **remote.flags}, remote.variables
            )
            return add(request, remote.snapshot(question(request), as_root=True), remote.output)

        if call.os is None:
            with hosts.opened(call) as found:
                outcomes = hosts.each(found, of_host, one_by_one=True)
        else:
            asked = replace(call, flags={**earlier, **call.flags})
            outcomes = [previews.imagining(asked, lambda request, snapshot: add(request, snapshot, lambda _: ""))]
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


def _still_served(kept: store.Store, new: Sequence[Target], notes: list[str]) -> Iterator[Target]:
    """The other kinds of host that the bundle was made for."""
    for target in kept.earlier["targets"] if kept.earlier else ():
        if not any(making.is_same_kind(target, each) for each in new):
            if amiss := [path for path in manifest.files_of(target) if not kept.is_whole(path)]:
                cards = ", ".join(target["cards"].values())
                notes.append(f"{amiss[0]} is missing or damaged; run this again for {cards} on {target['system']}")
            yield target


@contextlib.contextmanager
def _lists() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="gpuprov-lists-", dir="/var/tmp") as folder:
        os.chmod(folder, 0o755)  # apt downloads as its own user
        yield Path(folder)
