"""What one environment is asked to hold."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ..records import SPARSE


@dataclass(frozen=True)
class Project:
    path: str
    owner: str = field(default="", metadata=SPARSE)  # by default, whoever owns the folder above
    python: str = field(default="", metadata=SPARSE)
    frameworks: tuple[str, ...] = field(default=(), metadata=SPARSE)
    packages: tuple[str, ...] = field(default=(), metadata=SPARSE)
    requirements: tuple[str, ...] = field(
        default=(), metadata=SPARSE
    )  # the files' lines, as requirements.py gives them

    @property
    def has_packages(self) -> bool:
        return bool(self.packages or self.requirements)

    @property
    def is_unreadable(self) -> bool:
        return any(line.startswith("--unreadable ") for line in self.requirements)

    @property
    def is_empty(self) -> bool:
        return not (self.frameworks or self.has_packages)

    @property
    def urls(self) -> list[str]:
        """The servers that it names itself."""
        found = re.findall(r"https?://[^\s#]+", " ".join((*self.packages, *self.requirements)))
        return list(dict.fromkeys(map(login_place, found)))


def package_name(requirement: str) -> str:
    """In its canonical form: scikit-learn, of Scikit_Learn[all]>=1."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def login_place(url: str) -> str:
    """A login in a requirement counts for its whole server, which may serve the files from another path."""
    return "/".join(url.split("/")[:3])
