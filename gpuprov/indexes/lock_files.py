"""From a lock that uv wrote, the one file of each package that a host would take."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from packaging import tags
from packaging.utils import parse_wheel_filename

from ..choose.indexes import Query
from ..errors import Refusal
from ..request.project_files import parse_toml
from ..versions import numbers
from .uv_output import without_login

_OLD_NAMES = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


@dataclass(frozen=True)
class Published:
    name: str
    version: str
    url: str
    sha256: str  # empty where the index gives none
    size: int


def published(lock: str, query: Query) -> Iterator[Published]:
    ranks = {tag: rank for rank, tag in reversed(list(enumerate(_tags(query))))}

    def rank(wheel: dict[str, Any]) -> int:
        own = parse_wheel_filename(unquote(urlsplit(wheel["url"]).path).rpartition("/")[2])[3]
        return min(ranks.get(tag, len(ranks) * 2) for tag in own)

    for package in parse_toml(lock, "uv's answer").get("packages", ()):
        wheels = sorted((each for each in package.get("wheels", ()) if "url" in each), key=rank)
        file = next(iter(wheels), None) or package.get("archive") or package.get("sdist") or {}
        if "url" not in file:
            raise Refusal(
                f"{package['name']} comes from a repository or a folder, and a bundle holds only published files.",
                "Build its wheel, serve that, and ask for it by its URL.",
                "wheel-unavailable",
            )
        url, sha256 = without_login(file["url"]), file.get("hashes", {}).get("sha256", "")
        yield Published(package["name"], package.get("version", "0"), url, sha256, file.get("size", 0))


def _tags(query: Query) -> Iterator[tags.Tag]:
    """The best first."""
    minors = range(numbers(query.glibc)[1], 4, -1)
    names = [name for minor in minors for name in (f"manylinux_2_{minor}", _OLD_NAMES.get(minor)) if name]
    platforms, python = [f"{name}_{query.machine}" for name in (*names, "linux")], numbers(query.python)[:2]
    interpreter = f"cp{python[0]}{python[1]}"
    yield from tags.cpython_tags(python, [interpreter + "m" * (python < (3, 8))], platforms)
    yield from tags.compatible_tags(python, interpreter, platforms)
