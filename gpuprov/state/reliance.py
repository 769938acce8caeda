"""What gpuprov set up and must not take back: someone has edited it, shares it, or has come to rely on it."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..host.snapshot import Snapshot
from ..probe import layout
from .items import Item, Remaining
from .items.file import File
from .receipt import Entry
from .roles import containers


def staying(entries: Collection[Entry], standing: Collection[Item], snapshot: Snapshot) -> dict[str, str]:
    """The keys of those of the entries that stay, each with the reason. `standing` is what is wanted after them."""
    edited = [entry for entry in entries if entry.item.is_edited(entry.earlier, snapshot)]
    reasons = {entry.item.key: "it has been changed since gpuprov set it up" for entry in edited}
    while True:  # what stays may keep more
        going = [entry for entry in entries if entry.item.key not in reasons]
        texts = _texts_beside([*(entry.item for entry in going), *standing], snapshot)
        remaining = Remaining(snapshot, [entry.item for entry in entries], texts)
        keeps_default = all(
            entry.item.key != containers.DEFAULT_RUNTIME.key or entry.earlier == entry.item for entry in going
        )
        more = {entry.item.key: reason for entry in going for reason in _needs(entry, remaining, keeps_default)}
        if not more:
            return reasons
        reasons |= more


def _texts_beside(items: Collection[Item], snapshot: Snapshot) -> dict[str, str]:
    ours = {item.path for item in items if isinstance(item, File)} | {layout.RECEIPT}
    return {
        path: "\n".join(line for line in text.splitlines() if not line.lstrip().startswith("#"))
        for path, text in snapshot.files.items()
        if path not in ours
    }


def _needs(entry: Entry, remaining: Remaining, keeps_default: bool) -> Iterator[str]:
    yield from entry.item.needed_by(entry.earlier, remaining)
    if keeps_default and not entry.earlier.present and containers.is_default_runtime(entry.item, remaining.snapshot):
        yield "Docker's default-runtime is nvidia"
