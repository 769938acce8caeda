"""What dpkg has installed, and which of it nothing needs."""

import re
from typing import Dict, Iterable, List, Set

from ..probe.shell import run


def _query(*fields: str) -> List[List[str]]:
    listing = run(["dpkg-query", "-W", "-f", "\t".join("${%s}" % field for field in fields) + "\n"], 60)["out"]
    return [line.split("\t") for line in listing.splitlines()]


def _packages(*fields: str) -> Dict[str, List[str]]:
    """Named as apt names them: with the architecture only where it is foreign."""
    native = run(["dpkg", "--print-architecture"])["out"].strip()
    return {
        name if architecture in (native, "all") else "%s:%s" % (name, architecture): rest
        for name, architecture, *rest in _query("Package", "Architecture", "db:Status-Abbrev", *fields)
        if rest[0][1] not in "nc"
    }


def installed() -> Dict[str, str]:
    return {name: version for name, (_, version) in _packages("Version").items()}


def unsettled() -> Dict[str, str]:
    """Packages that a run left half done, each with dpkg's abbreviation of its state."""
    return {name: status for name, (status,) in _packages().items() if status[1:].strip() != "i"}


def held() -> List[str]:
    return [name for name, (status,) in _packages().items() if status[0] == "h"]


def unambiguous(names: Iterable[str]) -> List[str]:
    """apt takes a bare name for the native package; dpkg rejects it where a 32-bit twin is installed."""
    packages = _packages("binary:Package")
    return [packages[name][1] for name in names if name in packages]


def unneeded(candidates: Iterable[str]) -> List[str]:
    """The candidates that are not on hold, and that no other package depends on, even indirectly."""
    packages = _packages("Multi-Arch", "Provides", "Depends", "Pre-Depends")
    providers: Dict[str, Set[str]] = {}
    for name, fields in packages.items():
        for offered in [name.split(":")[0]] + _names(fields[2]):
            providers.setdefault(offered, set()).add(name)

    def can_serve(provider: str, user: str) -> bool:
        return packages[provider][1] in ("foreign", "allowed") or provider.split(":")[1:] == user.split(":")[1:]

    going = (set(candidates) & set(packages)) - set(held())
    staying = sorted(set(packages) - going)
    while staying:
        user = staying.pop()
        for clause in ",".join(packages[user][3:]).split(","):
            choices = {name for wanted in _names(clause) for name in providers.get(wanted, ()) if can_serve(name, user)}
            if choices and choices <= going:
                going -= choices
                staying += choices
    return sorted(going)


def _names(field: str) -> List[str]:
    return re.findall(r"(?:^|[,|])\s*([a-z0-9][a-z0-9+.-]*)", field)
