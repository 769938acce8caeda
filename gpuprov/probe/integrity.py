"""Evidence that installed files are gone or spoilt. It reads a few bytes of each, so that a check stays quick."""

import json
import os
import re
import stat
import struct
from typing import BinaryIO, Dict, List, Set

from . import guard, layout
from .shell import run
from .tree import Tree

_GPU_MODULE = re.compile(r"/lib/modules/.*/(nvidia[\w-]*|amdgpu)\.ko(\.(xz|zst|gz))?")
_LIBRARY = re.compile(r"/(?!usr/share/).*/lib[^/]*\.so(\.\d+)*")
_MAGIC = {"ko": b"\x7fELF", "xz": b"\xfd7zXZ\0", "zst": b"\x28\xb5\x2f\xfd", "gz": b"\x1f\x8b"}


def damaged_modules(tree: Tree) -> Dict[str, str]:
    """Each GPU module that no kernel could load, with what is wrong with it."""
    damage = {path: module_damage(tree.root + path) for path in tree.stats if _GPU_MODULE.fullmatch(path)}
    return {path: what for path, what in damage.items() if what and not _is_as_shipped(tree, path)}


def module_damage(path: str) -> str:
    """Nothing where the file is whole, or cannot be read."""
    kind = path.rpartition(".")[2]
    if kind not in _MAGIC or not os.path.isfile(path):
        return ""
    try:
        with guard.open_regular(path) as file:
            size = os.fstat(file.fileno()).st_size
            if not size:
                return "empty"
            if not file.read(8).startswith(_MAGIC[kind]):
                return "not a kernel module"
            return "" if _is_complete(file, kind, size) else "cut short"
    except struct.error:
        return "cut short"
    except OSError:
        return ""


def _is_complete(file: BinaryIO, kind: str, size: int) -> bool:
    def read(offset: int, shape: str) -> int:
        file.seek(offset)
        return int(struct.unpack(shape, file.read(struct.calcsize(shape)))[0])

    if kind == "ko":  # the table of sections comes last
        return read(40, "<Q") + read(58, "<H") * read(60, "<H") <= size
    if kind == "xz":
        file.seek(max(size - 64, 0))
        return file.read().rstrip(b"\0").endswith(b"YZ")
    if kind == "zst":  # it has no footer, but each block gives its length, and the last says that it is the last
        flags = read(4, "B")
        single_segment = flags >> 5 & 1
        at = 6 - single_segment + (0, 1, 2, 4)[flags & 3] + (single_segment, 2, 4, 8)[flags >> 6]
        header = 0
        while not header & 1:
            header = read(at, "<H") | read(at + 2, "B") << 16
            if not header:  # zeros, as a power cut leaves them
                return False
            at += 3 + (1 if header >> 1 & 3 == 1 else header >> 3)
        return at <= size
    return True


def _is_as_shipped(tree: Tree, path: str) -> bool:
    """What its package put there may be in a form that is unknown here, and a reinstall would not change it."""
    digest = run(["md5sum", tree.root + path])["out"][:32]
    lists = tree.find("/var/lib/dpkg/info/linux-*.md5sums")
    entry = re.compile(r"^%s  (usr/)?%s$" % (digest, re.escape(path[1:])), re.M)
    if any(entry.search(tree.text(each)) for each in lists):
        return True
    # A package need not carry digests. dpkg keeps the time that a file has in the archive, which any write moves on.
    owners = [each for each in tree.find("/var/lib/dpkg/info/linux-*.list") if path + "\n" in tree.text(each)]
    unverified = [each for each in owners if each[: -len("list")] + "md5sums" not in lists]
    return any(os.path.getmtime(tree.root + path) <= os.path.getmtime(tree.root + each) for each in unverified)


def missing_libraries(tree: Tree) -> Dict[str, List[str]]:
    """For each of the stack's packages that has any, the libraries that it installed and that are gone or empty."""
    names = _stack_packages(tree.files.get(layout.RECEIPT, ""))
    if not names:
        return {}
    diverted = set(tree.text("/var/lib/dpkg/diversions").split("\n"))
    missing: Dict[str, List[str]] = {}
    for listing in tree.find("/var/lib/dpkg/info/*.list"):
        name, _, architecture = os.path.basename(listing)[: -len(".list")].partition(":")
        if name in names and architecture not in ("i386", "armhf") and not name.startswith("linux-"):
            paths = [path for path in tree.text(listing).split("\n") if ".so" in path and _LIBRARY.fullmatch(path)]
            gone = [path for path in paths if path not in diverted and _is_gone(tree.root + path)]
            if gone:
                missing[name] = gone
    return missing


def _stack_packages(receipt: str) -> Set[str]:
    try:
        document = json.loads(receipt)
        parts = [stack[part] for stack in document["stacks"] for part in ("driver", "toolkit") if stack[part]]
        return set(document["packages"]).union(*[part["packages"] for part in parts])
    except (ValueError, KeyError, TypeError, RecursionError):
        return set()


def _is_gone(path: str) -> bool:
    """A link may lead into a package that is not installed; the file behind it is judged by its own package."""
    try:
        found = os.lstat(path)
    except FileNotFoundError:
        return True
    except OSError:
        return False
    return stat.S_ISREG(found.st_mode) and not found.st_size
