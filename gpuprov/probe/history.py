"""The history's file: one line of JSON for each run, oldest first."""

import json
from typing import TYPE_CHECKING, List

if TYPE_CHECKING:
    from .shapes import RunRecord

_TEXTS = ("id", "command", "operator", "version", "status", "kernel", "failure")


def parse(text: str) -> List["RunRecord"]:
    """A line that is damaged costs only itself."""
    records = []
    for line in text.split("\n"):
        try:
            record = json.loads(line.strip("\0"))  # a crash may leave zeros
            changes = record["changes"] + record["attempted"]
            texts = [record[key] for key in _TEXTS] + [each[key] for each in changes for key in ("role", "what")]
            if all(isinstance(each, str) for each in texts) and 0 < record["began"] <= record["ended"] < 1e11:
                records.append(record)
        except (ValueError, KeyError, TypeError, RecursionError):
            continue
    return records
