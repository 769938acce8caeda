"""apt's two source formats, as one list of entries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

_ONE_LINE = re.compile(r"\s*deb\s+(?:\[([^\]]*)\]\s*)?(\S+)\s+(\S+)(.*)")
_LIST_OPTIONS = {"arch": "architectures"}
_NOT_OPTIONS = ("types", "uris", "suites", "components", "enabled")
# apt skips files with any other character in their name.
_SOURCES_FILE = re.compile(r"/etc/apt/(sources\.list|sources\.list\.d/[\w.:-]+\.(list|sources))", re.A)


@dataclass(frozen=True)
class SourceEntry:
    path: str
    lines: tuple[int, ...]
    uri: str
    suite: str
    components: tuple[str, ...]
    options: dict[str, str] = field(default_factory=dict)  # under their deb822 names, in lower case

    @property
    def place(self) -> tuple[str, str]:
        """apt treats entries as one repository when these match, whatever the scheme."""
        return place(self.uri, self.suite)


def place(uri: str, suite: str) -> tuple[str, str]:
    return uri.split("://")[-1].rstrip("/"), suite.strip("./")


def parse(files: Mapping[str, str], architecture: str) -> tuple[SourceEntry, ...]:
    """Enabled binary entries only, in the order that apt reads them."""
    paths = sorted(path for path in files if _SOURCES_FILE.fullmatch(path))
    texts = {path: files[path].replace("$(ARCH)", architecture) for path in paths}
    return tuple(e for path in paths for e in (_deb822 if path.endswith(".sources") else _one_line)(path, texts[path]))


def _one_line(path: str, text: str) -> Iterator[SourceEntry]:
    for number, line in enumerate(text.split("\n"), 1):
        if match := _ONE_LINE.match(line.split("#")[0]):
            pairs = (option.partition("=") for option in (match[1] or "").split())
            options = {_LIST_OPTIONS.get(name, name): value.replace(",", " ") for name, _, value in pairs}
            yield SourceEntry(path, (number,), match[2], match[3], tuple(match[4].split()), options)


def _deb822(path: str, text: str) -> Iterator[SourceEntry]:
    fields: dict[str, str] = {}
    numbers: list[int] = []
    name = ""
    for number, line in enumerate([*text.split("\n"), ""], 1):
        line = line.rstrip()
        if line.startswith("#"):
            continue
        if not line:
            yield from _stanza(path, tuple(numbers), fields)
            fields, numbers = {}, []
            continue
        numbers.append(number)
        if line[0] in " \t" and name in fields:
            fields[name] += "\n" + line
        else:
            name, _, value = line.partition(":")
            name = name.strip().lower()
            fields[name] = value.strip()


def _stanza(path: str, lines: tuple[int, ...], fields: dict[str, str]) -> Iterator[SourceEntry]:
    if "deb" not in fields.get("types", "").split() or fields.get("enabled", "").lower() in ("no", "false", "0"):
        return
    options = {name: value for name, value in fields.items() if name not in _NOT_OPTIONS and not name.startswith("x-")}
    for uri in fields.get("uris", "").split():
        for suite in fields.get("suites", "").split():
            yield SourceEntry(path, lines, uri, suite, tuple(fields.get("components", "").split()), options)
