"""Saved hosts, from one file or from a folder of them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

from ..errors import Refusal, Unreachable
from ..probe.shapes import Evidence
from ..textfiles import MAX_DIGITS_IN_EVIDENCE, check_digits, read_text

_MAKE_ONE = "Make one with: gpuprov snapshot > FILE"


class Saved(NamedTuple):
    text: str = ""  # the evidence stays text until its turn, so that a thousand hosts take little memory
    error: Refusal | Unreachable | None = None  # why there is none
    address: str = ""  # by which others reach it
    time: float = 0

    def evidence(self) -> Evidence:
        if self.error:
            raise self.error
        return cast(Evidence, json.loads(self.text))


def load(path: Path) -> dict[str, Saved]:
    """By the hosts' names. In a folder, a bad file is one refused host, and no host hides another."""
    if not path.is_dir():
        hosts = _hosts(path)
        if not any(saved.text for _, saved in hosts):
            raise Refusal(f"{path} holds no snapshot.", _MAKE_ONE)
        return dict(hosts)
    listed: list[tuple[str, str, Saved]] = []
    for file in sorted(path.rglob("*.[jJ][sS][oO][nN]"), key=_natural):
        place = str(file.relative_to(path))
        if (file.exists() and not file.is_file()) or file.name.startswith("."):
            continue
        try:
            listed += [(saved.address or name, place, saved) for name, saved in _hosts(file)]
        except Refusal as refusal:
            listed.append((place, place, Saved(error=refusal)))
    if not listed:
        raise Refusal(f"{path} holds no .json file.", _MAKE_ONE)
    newest: dict[str, Saved] = {}
    for name, _, saved in sorted(listed, key=lambda each: -each[2].time):
        newest.setdefault(name, saved)
    return {name if saved is newest[name] else f"{name} ({place})": saved for name, place, saved in listed}


def _natural(path: Path) -> str:
    """So that gpu9 comes before gpu10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), str(path))


def _hosts(path: Path) -> list[tuple[str, Saved]]:
    """Each with its name there."""

    def number(text: str) -> float:
        if not abs(float(text)) < 1e100:
            raise Refusal(f"{path} holds a number past the limit of 1e100.", _MAKE_ONE)
        return int(text) if text.lstrip("-").isdecimal() else float(text)

    def entries() -> Iterator[tuple[str, Saved]]:
        for each in json.loads(text, parse_int=number, parse_float=number, parse_constant=number)["hosts"]:
            if "evidence" in each:
                yield str(each["host"]), _saved(str(each["host"]), dict(each["evidence"]))
            elif each.get("refusal"):
                kind = Unreachable if each["status"] == "unreachable" else Refusal
                yield str(each["host"]), Saved(error=kind(f"When the snapshot was made: {each['refusal']['message']}"))

    text = read_text(path)
    check_digits(text, str(path), MAX_DIGITS_IN_EVIDENCE)
    try:
        hosts = list(entries())
    except json.JSONDecodeError as error:
        raise Refusal(f"{path} holds no snapshot: it is not JSON ({error}).", _MAKE_ONE) from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        hosts = []
    if not hosts:
        raise Refusal(f"{path} holds no snapshot.", _MAKE_ONE)
    return hosts


def _saved(name: str, evidence: dict[str, object]) -> Saved:
    """A host that saved itself, as under ansible-pull, is called localhost there."""
    files, health = (part if isinstance(part := evidence.get(key), dict) else {} for key in ("files", "health"))
    own = str(files.get("/proc/sys/kernel/hostname", "")).strip()
    return Saved(json.dumps(evidence), None, own if name == "localhost" else name, float(health.get("time", 0)))
