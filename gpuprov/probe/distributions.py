"""What the packages in a venv record of themselves."""

import base64
import csv
import glob
import os
import re
import stat
from typing import Dict, List, NamedTuple, Optional, Set

from . import guard, hashes

_MAX_BYTES = 64 << 20
_INFO = re.compile(r"([^-]+)(?:-([^-]+))?(?:-.*)?\.(?:dist-info|egg-info|egg)")
_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[([^\]]*)\])?([^;]*);?(.*)")


class Requirement(NamedTuple):
    name: str
    extras: Set[str]
    only_for: Set[str]  # the extras of the requiring package that bring it; empty if it always comes
    bounds: str = ""  # its specifier, unless a marker may void it


class Distribution(NamedTuple):
    name: str
    version: str
    info: str  # the path of its .dist-info or .egg-info

    def metadata(self) -> bytes:
        folder = self._metadata_folder()
        return next(filter(None, map(_contents, (folder + "/METADATA", folder + "/PKG-INFO", folder))), b"")

    def _metadata_folder(self) -> str:
        if self.info.endswith(".egg-link"):  # an editable install, whose metadata lies with its sources
            project = glob.escape(text(self.info).split("\n")[0].strip())
            return min(glob.glob(project + "/*.egg-info"), default=self.info)
        return self.info + "/EGG-INFO" * self.info.endswith(".egg")

    def requirements(self) -> List[Requirement]:
        header = self.metadata().decode("utf-8", "replace").replace("\r", "").split("\n\n")[0]
        lines = (
            re.findall(r"^Requires-Dist:(.*)", header, re.M)
            + text(self._metadata_folder() + "/requires.txt").splitlines()
        )
        return [each for each in map(requirement, lines) if each]

    def files(self) -> Dict[str, str]:
        """By path, each with its digest where the wheel gave one."""
        site = os.path.dirname(self.info)
        try:
            rows = [row for row in csv.reader(text(self.info + "/RECORD").splitlines()) if len(row) > 1]
        except csv.Error:
            rows = []
        found = {os.path.join(site, row[0]): row[1] if row[1].startswith("sha256=") else "" for row in rows}
        found.update(
            (os.path.join(self.info, line), "") for line in text(self.info + "/installed-files.txt").splitlines()
        )
        for name in [] if found else text(self.info + "/top_level.txt").split():  # conda's may list no files
            top = os.path.join(site, os.path.basename(name))
            found.update((os.path.join(folder, each), "") for folder, _, names in os.walk(top) for each in names)
            found[top + ".py"] = ""
        return {os.path.normpath(path): given for path, given in found.items()}

    def installed_at(self) -> float:
        """Installers write the RECORD last."""
        return modified_at(self.info + "/RECORD")

    def is_as_installed(self, path: str, given: str) -> bool:
        return digest(path) == given if given else 0 < modified_at(path) <= self.installed_at()

    def is_importable(self) -> bool:
        """Whether its top modules are there. To look for every file would be too slow on a file server."""
        tops = re.findall(r"^(\w+(?:/__init__\.py|\.py)?)[/,]", text(self.info + "/RECORD"), re.M)
        return all(os.path.lexists(self.info + "/../" + top) for top in set(tops) - {"__pycache__"})

    def is_damaged(self) -> bool:
        checked = {path: given for path, given in self.files().items() if not is_bytecode(path)}
        return not all(self.is_as_installed(path, given) for path, given in checked.items())


def site_packages(venv: str) -> str:
    """The one that its Python uses. After an upgrade of the system's, that is another, which may not exist yet."""
    found = glob.glob(os.path.join(glob.escape(venv), "lib/python3*/site-packages"))
    python = os.path.realpath(os.path.join(venv, "bin/python"))
    if found and re.fullmatch(r"python3\.\d+t?", os.path.basename(python)) and os.path.exists(python):
        return os.path.join(venv, "lib", os.path.basename(python), "site-packages")
    return max(found, key=lambda path: (len(path), path), default="")  # conda links python3.1 to python3.10


def python_home(venv: str) -> str:
    return "".join(re.findall(r"^home\s*=\s*(.*?)\s*$", text(os.path.join(venv, "pyvenv.cfg")), re.M)[:1])


def installed(site: str) -> Dict[str, Distribution]:
    found = {}
    for entry in sorted(os.listdir(site), reverse=True) if os.path.isdir(site) else ():
        match = _INFO.fullmatch(entry)
        if match or entry.endswith(".egg-link"):
            name, version = match.groups() if match else (entry[: -len(".egg-link")], "")
            each = Distribution(canonical(name), version, os.path.join(site, entry))
            stated = [] if version else re.findall(rb"^Version: *([\w.+!]+)", each.metadata(), re.M)
            found[each.name] = each._replace(version=version or b"".join(stated[:1]).decode() or "0")
    return found


def requirement(line: str) -> Optional[Requirement]:
    """Other markers than `extra` count as true, which errs on the side of keeping a package."""
    match = _REQUIREMENT.match(line)
    if not match:
        return None
    extras = set(map(canonical, re.findall(r"[\w.-]+", match.group(2) or "")))
    only_for = set(map(canonical, re.findall(r"""extra\s*==\s*["']([^"']+)""", match.group(4))))
    bounds = re.sub(r"[\s()]", "", match.group(3))
    is_plain = re.fullmatch(r"[<>=!~][\w<>=!~,.*+]{1,100}", bounds) and not match.group(4)
    return Requirement(canonical(match.group(1)), extras, only_for, bounds if is_plain else "")


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def digest(path: str) -> str:
    """As a RECORD writes it. A link's is its target; anything else has none."""
    try:
        if stat.S_ISLNK(os.lstat(path).st_mode):
            return "link=" + os.readlink(path)
        with guard.open_regular(path) as file:
            summed = hashes.sha256(file)
    except OSError:
        return ""
    return "sha256=" + base64.urlsafe_b64encode(summed).decode().rstrip("=")


def is_bytecode(path: str) -> bool:
    return path.endswith(".pyc") and os.path.basename(os.path.dirname(path)) == "__pycache__"


def modified_at(path: str) -> float:
    try:
        return os.lstat(path).st_mtime
    except OSError:
        return 0


def text(path: str) -> str:
    return _contents(path).decode("utf-8", "replace")


def _contents(path: str) -> bytes:
    try:
        return guard.read(path, _MAX_BYTES)
    except (OSError, ValueError):
        return b""
