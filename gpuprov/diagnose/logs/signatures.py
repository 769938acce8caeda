"""Log signatures. docs/extending.md says how to write one."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass, field

from ...textfiles import package_data
from . import regexes

_NOT_LITERAL = re.compile(r"\[(?:\\.|[^\]\\])*\]|\\[a-zA-Z]|\((?:\\.|[^()\\])*\)|[a-z](?=[?*+{])|\.")
_NUMBER = re.compile(r"(?:\d|\[[\d-]+\])+|(\\.|\{[\d,]+\}|\[(?:\\.|[^\]\\])*\])")
_WHOLE_WORD = re.compile(r"(?<![a-z\x00])[a-z]{2,}(?![a-z\x00])")


@dataclass(frozen=True)
class Signature:
    when: tuple[str, ...]
    cause: str = ""
    sign: str = ""  # in place of a cause: a name for something that other signatures refer to
    weight: int = 0
    says: str = ""
    fix: str = ""
    also: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    soft: bool = False


@dataclass(eq=False)
class Pattern:
    signature: Signature
    source: str
    words: frozenset[bytes] = field(init=False)

    def __post_init__(self) -> None:
        self.words = required_words(self.source)

    def search(self, text: bytes) -> re.Match[bytes] | None:
        """`detector` finds the place, and `regex`, which can be slow, reads only what is around it."""
        found = self.detector.search(text)
        return found and self.regex.search(text, max(0, found.start() - 2 * regexes.GAP))

    @functools.cached_property
    def regex(self) -> re.Pattern[bytes]:
        return regexes.bounded(self.source)

    @functools.cached_property
    def detector(self) -> re.Pattern[bytes]:
        return regexes.linear(self.source)

    @functools.cached_property
    def outline(self) -> re.Pattern[bytes]:
        """Matches one line of each shape wherever `regex` could match the whole text: any number will do."""
        spans_lines = re.search(r"\\s|\\n(?!\\r|\])", self.source)
        return regexes.linear("" if spans_lines else _NUMBER.sub(lambda match: match[1] or r"\d+", self.source))


def required_words(source: str) -> frozenset[bytes]:
    """Whole words that any match must hold. A pattern is compiled and tried only on text that has them all."""
    text = re.sub(r"\\(?:[^a-zA-Z]|[dbs]\+?)(?![?*{])", " ", source).replace(".*", " ")
    for _ in range(3):  # groups nest
        text = _NOT_LITERAL.sub("\x00", text)
    text = re.sub(r".?[?*{]", "\x00", text)
    return frozenset(word.encode() for word in _WHOLE_WORD.findall(text))


@functools.cache
def patterns() -> list[Pattern]:
    found = []
    for row in package_data(__name__, "../data/signatures.yml")["signatures"]:
        lists = {
            name: tuple([row[name]] if isinstance(row[name], str) else row[name])
            for name in ("when", "also", "unless")
            if name in row
        }
        signature = Signature(**row | lists | {"weight": int(row.get("weight", 0)), "soft": row.get("soft") == "true"})
        found += [Pattern(signature, source) for source in signature.when]
    return found
