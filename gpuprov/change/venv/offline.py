"""The installer for a job whose files have come from a bundle."""

import glob
import os
import re
import urllib.parse
from typing import Dict, List

from .. import places
from . import uv
from .downloads import Downloads
from .installer import Installer

_URL = re.compile(r"https?://\S+/([^/\s#]+)(#\S*)?")


class OfflineInstaller(Installer):
    def __init__(self, scratch: str, env: Dict[str, str], logins: str, downloads: Downloads) -> None:
        env = {name: value for name, value in env.items() if "INDEX" not in name}
        env.update(UV_OFFLINE="1", UV_NO_CONFIG="1", PIP_CONFIG_FILE=os.devnull)
        env.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=places.WHEELS, UV_FIND_LINKS=places.WHEELS)
        super().__init__(scratch, env, "", downloads)

    def download_python(self, version: str, mirror: str, folder: str, **variables: str) -> str:
        """When it is offline, uv does not even read a mirror on the disk."""
        return super().download_python(version, "file://" + places.WHEELS, folder, UV_OFFLINE="0")

    def run(self, stage: str, arguments: List[str], check: bool = True, **variables: str) -> bool:
        kept = {name: value for name, value in variables.items() if not re.search("INDEX|LINKS", name)}
        words = [_local(word) for word in arguments if word != "--no-index"]
        return super().run(stage, words + ["--no-index"], check, **kept)

    def find_uv(self) -> str:
        if self._uv is None:
            self._uv = ""
            for path in glob.glob("%s/uv-%s-*.whl" % (glob.escape(places.WHEELS), uv.VERSION)):
                with open(path, "rb") as file:
                    self._uv = uv.unpack(file.read(), self.scratch)
        return self._uv

    def _file(self, lines: List[str]) -> str:
        return super()._file(list(map(_local, lines)))


def _local(line: str) -> str:
    folder = urllib.parse.quote(places.WHEELS)
    return _URL.sub(lambda url: "file://%s/%s" % (folder, url.group(1)), line)
