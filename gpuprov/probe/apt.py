"""How gpuprov speaks to apt. The trial and the real run share it, so that what was simulated is what runs."""

import re
from typing import Any, Dict, Iterable, List

ENV = {
    "DEBIAN_FRONTEND": "noninteractive",
    "APT_LISTCHANGES_FRONTEND": "none",
    "NEEDRESTART_SUSPEND": "1",  # or Ubuntu restarts unrelated services
    "LC_ALL": "C",
}
INSTALL = ["install", "--no-install-recommends", "--allow-downgrades"]
_INSTALLED = re.compile(r"^Inst (\S+) (?:\[(\S+)\] )?\((\S+) ", re.M)
_FAILED_FETCH = re.compile(r"^Err:\d+ (.*)\n +(.*)", re.M)
_REMOVED = re.compile(r"^(?:Remv|Purg) (\S+)(?: \[(\S+)\])?", re.M)


def operands(install: Iterable[str], remove: Iterable[str]) -> List[str]:
    return ["--"] + list(install) + [name + "-" for name in remove]


def update_errors(out: str, err: str) -> List[str]:
    """apt's summary hides the server's answer, so each failed fetch follows it, in the same form."""
    return re.findall(r"^(?:E|W): .*", err, re.M) + ["E: %s: %s" % each for each in _FAILED_FETCH.findall(out)]


def simulated(output: str) -> Dict[str, Any]:
    """What `apt-get --simulate` said it would do."""
    return {
        "installs": {name: {"old": old, "new": new} for name, old, new in _INSTALLED.findall(output)},
        "removals": dict(_REMOVED.findall(output)),
    }
