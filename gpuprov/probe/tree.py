"""Reads a host's files into evidence. The root may be a test's directory."""

import glob
import os
import re
from typing import Dict, List, Optional

from . import guard
from .redact import redact

_MAX_BYTES = 4 << 20


class Tree:
    def __init__(self, root: str) -> None:
        self.root = root.rstrip("/")
        self.files: Dict[str, str] = {}
        self.links: Dict[str, str] = {}
        self.stats: Dict[str, List[int]] = {}
        self.unreadable: List[str] = []

    def find(self, pattern: str) -> List[str]:
        found = sorted(path[len(self.root) :] for path in glob.glob(glob.escape(self.root) + pattern))
        if not found and os.geteuid() != 0:
            self._note_if_closed(os.path.dirname(re.split(r"[*?[]", pattern)[0]))
        return found

    def peek(self, path: str) -> Optional[bytes]:
        """The file's bytes, without recording them."""
        is_the_kernels = not self.root and path.startswith(("/proc/", "/sys/"))
        try:
            return (guard.read_regular if is_the_kernels else guard.read)(self.root + path, _MAX_BYTES)
        except PermissionError:
            self.unreadable.append(path)
        except OSError:
            pass
        return None

    def text(self, path: str) -> str:
        return (self.peek(path) or b"").decode("utf-8", "replace")

    def read(self, *patterns: str) -> None:
        for path in [path for pattern in patterns for path in self.find(pattern)]:
            data = self.peek(path)
            if data is not None:
                self.files[path] = redact(data.decode("utf-8", "replace"))

    def link(self, *patterns: str) -> None:
        for path in [path for pattern in patterns for path in self.find(pattern)]:
            if os.path.islink(self.root + path):
                self.links[path] = os.readlink(self.root + path)

    def stat(self, *patterns: str) -> None:
        """Records mode, owner and group of what exists; a dangling link does not."""
        for path in [path for pattern in patterns for path in self.find(pattern)]:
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
