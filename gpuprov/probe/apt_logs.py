"""What apt's and dpkg's logs say was done since some moment. Their times are the host's local ones."""

import os
import re
import time
from typing import TYPE_CHECKING, Callable, Iterator, List, Tuple

from .tree import Tree

if TYPE_CHECKING:
    from .shapes import Happening, PackageChange

_APT, _DPKG = "/var/log/apt/history.log", "/var/log/dpkg.log"
_FORM = "%Y-%m-%d %H:%M:%S"
_VERBS = ("install", "upgrade", "downgrade", "reinstall", "remove", "purge")
_TIME = r"(\d{4}-\d\d-\d\d) +(\d\d:\d\d:\d\d)"


def happenings(tree: Tree, since: float, matters: Callable[[str], bool]) -> List["Happening"]:
    """Oldest first. What dpkg did outside any run of apt was done by hand."""
    start = local(since)
    runs = [run for text in _logs(tree, _APT, since) for run in _apt_runs(text, start)]
    by_hand = [
        each
        for text in _logs(tree, _DPKG, since)
        for each in _dpkg_runs(text, start)
        if not any(run["local_time"] <= each["local_time"] <= end for run, end in runs)
    ]
    found = sorted([run for run, _ in runs] + by_hand, key=lambda each: each["time"])
    for each in found:
        # Once, though it has two architectures, or was removed and then purged.
        once = {(package["name"], package["verb"]): package for package in reversed(each["packages"])}
        each["packages"] = [package for package in reversed(list(once.values())) if matters(package["name"])]
    return [each for each in found if each["packages"] and each["time"] < time.time() + 60]


def local(moment: float) -> str:
    return time.strftime(_FORM, time.localtime(moment))


def _logs(tree: Tree, path: str, since: float) -> Iterator[str]:
    """With its rotated copies. One that has not been written since costs nothing."""
    for each in tree.find(path + "*"):
        try:
            if os.stat(tree.root + each).st_mtime < int(since) or not os.access(tree.root + each, os.R_OK):
                continue
            data = tree.peek(each, 64 << 20) or b""
            if each.endswith(".gz"):
                import zlib

                data = zlib.decompressobj(31).decompress(data, 64 << 20)
        except Exception:  # it has just been rotated, or is damaged
            continue
        yield data.decode("utf-8", "replace")


def _happening(day: str, clock: str, program: str, user: str = "") -> "Happening":
    fields = [int(number) for number in re.split("[-:]", day + ":" + clock)]
    moment = time.mktime((fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], 0, 0, -1))
    return {"time": moment, "local_time": local(moment), "program": program, "user": user, "packages": []}


def _change(verb: str, name: str, versions: List[str]) -> "PackageChange":
    known = [each for each in versions if each not in ("<none>", "automatic")]
    return {"name": name.partition(":")[0], "verb": "remove" if verb == "purge" else verb, "versions": known}


def _apt_runs(text: str, start: str) -> Iterator[Tuple["Happening", str]]:
    """Each with its end. Of the command line only the program is kept, since an option may hold a password."""
    stanzas = text.split("Start-Date: ")[1:]
    for stanza, following in zip(stanzas, stanzas[1:] + [""]):
        began, ended = re.match(_TIME, stanza), re.search("^End-Date: " + _TIME, stanza, re.M)
        if began and " ".join(began.groups()) >= start:
            fields = dict(re.findall(r"^([\w-]+): (.*)", stanza, re.M))
            program = os.path.basename(fields.get("Commandline", "apt").split(" ")[0])
            run = _happening(began.group(1), began.group(2), program, fields.get("Requested-By", "").split(" ")[0])
            for verb in _VERBS:
                listed = re.findall(r"([^\s,]+) \(([^)]*)\)", fields.get(verb.title(), ""))
                run["packages"] += [_change(verb, name, versions.split(", ")) for name, versions in listed]
            if "Error" in fields:
                run["failed"] = True
            ended = ended or re.match(_TIME, following)  # it was killed, or is still at work
            limit = local(run["time"] + (86400 if "End-Date" in fields else 3600))
            yield run, min(" ".join(ended.groups()), limit) if ended else limit


def _dpkg_runs(text: str, start: str) -> Iterator["Happening"]:
    run = None
    for line in text.splitlines():
        words = line.split()
        if line[:19] < start or len(words) < 4 or not re.match(_TIME, line):
            continue
        if words[2] == "startup":
            run = None
        elif words[2] in _VERBS:
            is_new, run = run is None, run or _happening(words[0], words[1], "dpkg")
            run["packages"].append(_change(words[2], words[3], words[4:]))
            if is_new:
                yield run
