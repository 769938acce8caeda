"""What has happened to a broken or drifted stack since it was last known to be good."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence

from ..choose.installed import in_driver_family
from ..probe import read_recent
from ..probe.shapes import Happening, PackageChange, RecentFound
from ..state.host import Host
from .findings import PERSONAL, Finding

_SINCE = {
    "proof": "Since the last good proof",
    "receipt": "Since gpuprov last changed this host",
    "week": "In the last week",
}
_DID = {"install": "installed", "remove": "removed", "reinstall": "reinstalled"}
_PROGRAMS = {"unattended-upgrade": "unattended-upgrades", "dpkg": "dpkg, by hand,"}
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_CLEAR_DAYS = 6  # after that, a weekday's name no longer says which
_MOST_LINES = 20
_ACCESSORIES = ("nvidia-settings", "nvidia-detect", "nvidia-xconfig", "nvidia-prime")


def examine(host: Host, findings: Sequence[Finding]) -> Iterator[Finding]:
    found = host.snapshot.reading(read_recent.read, None)
    if not found or not any(map(_is_of_the_stack, findings)):
        return
    told = [(_weight(each), _told(each, found)) for each in found["happenings"]]
    if boot := found["boot"]:
        kernel, earlier = host.snapshot.running_kernel, found["earlier_kernel"]
        is_new = earlier not in ("", kernel)
        into = f" into kernel {kernel}, in place of {earlier}," if is_new else ""
        has_drifted = any(each.cause == "drift" for each in findings)  # which no kernel brings about
        told.append((-1 if not is_new else 1 if has_drifted else 2, f"the host was booted{into} {_when(boot, found)}"))
    if told:
        likeliest = max(reversed(told), key=lambda pair: pair[0])[1]
        more = f" {len(told) - 1} more thing{' has' if len(told) == 2 else 's have'} happened." * (len(told) > 1)
        evidence = [line for each in reversed(found["happenings"]) for line in _details(each)][:_MOST_LINES]
        evidence += [told[-1][1]] if boot and len(told) > 1 else []
        yield Finding("recent-change", "info", f"{_SINCE[found['basis']]}, {likeliest}.{more}", tuple(evidence))


def _is_of_the_stack(finding: Finding) -> bool:
    is_broken = finding.severity == "error" and finding.action == "none" and finding.cause not in PERSONAL
    return is_broken or finding.reboot or finding.cause == "drift"


def _in_order(happening: Happening) -> list[PackageChange]:
    """The likeliest culprit first: the driver, and a change before an addition."""
    return sorted(happening["packages"], key=lambda each: (not _is_vital(each["name"]), each["verb"] == "install"))


def _is_vital(name: str) -> bool:
    return in_driver_family(name) and not name.startswith(_ACCESSORIES)


def _weight(happening: Happening) -> int:
    return 2 * any(_is_vital(each["name"]) for each in happening["packages"])


def _who(happening: Happening) -> str:
    program = _PROGRAMS.get(happening["program"], happening["program"])
    return f"{program}, run by {happening['user']}," if happening["user"] else program


def _told(happening: Happening, found: RecentFound) -> str:
    first, *others = _in_order(happening)
    more = f" and changed {len(others)} more of the stack's packages" * bool(others)
    did, when = f"{_DID.get(first['verb'], 'replaced')} {first['name']}{more}", _when(happening, found)
    return f"{_who(happening)} {'failed as it ' * happening.get('failed', False)}{did} {when}"


def _when(happening: Happening, found: RecentFound) -> str:
    day, clock = happening["local_time"].split()
    is_this_week = found["now"] - happening["time"] < _CLEAR_DAYS * 86400
    return f"on {_WEEKDAYS[datetime.date.fromisoformat(day).weekday()] if is_this_week else day} at {clock[:5]}"


def _details(happening: Happening) -> Iterator[str]:
    for each in _in_order(happening):
        did = f"{_DID.get(each['verb'], 'replaced')} {each['name']} {' with '.join(dict.fromkeys(each['versions']))}"
        yield f"{happening['local_time']}: {_who(happening)} {did}"
