"""Reads a host's files into evidence. The root may be a test's directory."""

import glob
import os
import re
from typing import Dict, List, Optional

from . import guard
from .redact import redact

_MAX_BYTES = 4 << 20


def disk(path: str) -> List[int]:
    """Its device and its free bytes."""
    try:
        room = os.statvfs(path)
        return [os.stat(path).st_dev, room.f_bavail * room.f_frsize]
    except OSError:
        return []


class Tree:
    def __init__(self, root: str) -> None:
        self.root = root.rstrip("/")
        self.files: Dict[str, str] = {}
        self.links: Dict[str, str] = {}
        self.stats: Dict[str, List[int]] = {}
        self.unreadable: List[str] = []

    def find(self, *patterns: str) -> List[str]:
        found = []
        for pattern in patterns:
            paths = sorted(path[len(self.root) :] for path in glob.glob(glob.escape(self.root) + pattern))
            if not paths and os.geteuid() != 0:
                self._note_if_closed(os.path.dirname(re.split(r"[*?[]", pattern)[0]))
            found += paths
        return found

    def names_in(self, folder: str) -> List[str]:
        """Quicker than `find` where there are thousands."""
        try:
            return sorted(os.listdir(self.root + folder))
        except OSError:
            self._note_if_closed(folder.rstrip("/"))
            return []

    def peek(self, path: str, most: int = _MAX_BYTES) -> Optional[bytes]:
        """The file's bytes, without recording them."""
        is_the_kernels = not self.root and path.startswith(("/proc/", "/sys/"))
        try:
            return (guard.read_regular if is_the_kernels else guard.read)(self.root + path, most)
        except PermissionError:
            self.unreadable.append(path)
        except OSError:
            pass
        return None

    def text(self, path: str) -> str:
        return (self.peek(path) or b"").decode("utf-8", "replace")

    def read(self, *patterns: str) -> None:
        for path in self.find(*patterns):
            data = self.peek(path)
            if data is not None:
                self.files[path] = redact(data.decode("utf-8", "replace"))

    def link(self, *patterns: str) -> None:
        for path in self.find(*patterns):
            if os.path.islink(self.root + path):
                self.links[path] = os.readlink(self.root + path)

    def stat(self, *patterns: str) -> None:
        """Records mode, owner and group of what exists; a dangling link does not."""
        for path in self.find(*patterns):
            try:
                found = os.stat(self.root + path)
            except OSError:
                continue
            self.stats[path] = [found.st_mode, found.st_uid, found.st_gid]

    def resolve(self, path: str) -> str:
        return os.path.realpath(self.root + path)[len(self.root) :]

    def _note_if_closed(self, folder: str) -> None:
        """glob finds nothing in a folder that it may not read, as in an empty one."""
        while not os.path.lexists(self.root + folder) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
        if os.path.isdir(self.root + folder) and not os.access(self.root + folder, os.R_OK | os.X_OK):
            self.unreadable.append(folder)
