"""Takes secrets out of what Ansible says. It quotes the lines around a mistake, and any of them may hold a password."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import Refusal
from ..probe.redact import redact
from ..textfiles import read_text

_SECRET_NAME = r"(?:pass(?:word|wd|phrase)?|secret|token|private_key)"
# On a broken line there is no telling where a value ends, so the rest goes too.
_ASSIGNMENT = re.compile(rf"""({_SECRET_NAME}["']?\s*[=:]).*""", re.I)
# Where the INI and YAML parsers quote what they could not read.
_QUOTATIONS = (
    (re.compile(r"(host definition) '([\w.\[\]:-]*).*': "), r"\1 of \2: "),
    (re.compile(r", got: .*?(?= Origin: |$)"), "."),
    (re.compile(r"(Invalid section entry): '.*'\."), r"\1."),
    (re.compile(r"(for the tag|undefined alias|duplicate anchor) ['\"]\S*"), r"\1"),
)
_PIECE_AND_FILE = re.compile(r", got: (.*) Origin: (/.*)")
_LONGEST = 4000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NUMBERED_EXCERPT = re.compile(r"\s*(\d+( |$)|\^|\.\.\.|$)")


def is_secret(variable: str) -> bool:
    return bool(re.search(rf"{_SECRET_NAME}$", variable, re.I))


def without_secrets(line: str) -> str:
    return _ASSIGNMENT.sub(r"\1 (hidden)", redact(line))


def without_excerpts(lines: Iterable[str]) -> Iterator[str]:
    """The file's name and the line's number stay."""
    after_origin = in_old_excerpt = False
    for line in lines:
        if "The offending line appears to be" in line:  # before ansible-core 2.19
            yield line.partition("The offending line")[0] + "\n"
            in_old_excerpt = "^ here" not in line
        elif in_old_excerpt and not line.startswith(("[WARNING]", "TASK [", "PLAY ")):
            in_old_excerpt = "^ here" not in line
        elif not (after_origin and _NUMBERED_EXCERPT.match(line)):
            after_origin, in_old_excerpt = line.startswith("Origin: "), False
            yield line


def message(text: str) -> str:
    """One warning or error about an inventory, on one line."""
    text = text.rpartition("<<< caused by >>>")[2]  # what comes before only repeats it
    line = redact(" ".join(" ".join(without_excerpts(text.splitlines())).split()))[:_LONGEST]
    line = _PIECE_AND_FILE.sub(_with_line_number, line)
    for quotation, replacement in _QUOTATIONS:
        line = quotation.sub(replacement, line)
    return without_secrets(line)


def warnings(stderr: str) -> list[str]:
    messages = re.split(r"^\[(?:DEPRECATION WARNING|WARNING|ERROR)\]:", _COLOUR.sub("", stderr), flags=re.M)
    return list(dict.fromkeys(message(each) for each in messages if each.strip()))


def _with_line_number(found: re.Match[str]) -> str:
    """The INI parser quotes a piece in place of saying where it is."""
    with contextlib.suppress(Refusal):
        piece = re.compile(rf"(?<!\S){re.escape(found[1])}(?!\S)")
        for number, line in enumerate(read_text(Path(found[2])).splitlines(), 1):
            if piece.search(line):
                return f"{found[0]}:{number}"
    return found[0]
