"""The runs that have changed this host, with those that the caller has made without root."""

import os
import time
from typing import TYPE_CHECKING, List, Optional

from . import history, layout
from .readers import Context

if TYPE_CHECKING:
    from .shapes import RunRecord


def read(context: Context) -> Optional[List["RunRecord"]]:
    if not context.request.get("history"):
        return None
    tree, places = context.tree, [(layout.HISTORY, layout.LOCKS)]
    places += [(layout.own_history(), layout.own_state())] if os.geteuid() else []
    records = []
    for path, locks in places:
        holder = tree.text(locks + "/run")
        for record in history.parse(tree.text(path)):
            if holder and record["id"].rpartition(" ")[0] == holder and record["status"] == "interrupted":
                record["status"] = "running" if _is_fresh(tree.root + locks + "/run") else "interrupted"
            records.append(record)
    return sorted(records, key=lambda record: record["began"]) if len(places) > 1 else records


def _is_fresh(lock: str) -> bool:
    """A live run touches its lock every ten seconds."""
    try:
        return time.time() - os.stat(lock).st_mtime < 15
    except OSError:
        return False
