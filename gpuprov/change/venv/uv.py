"""The release of uv that gpuprov fetches. docs/extending.md says how to move to a newer one."""

import hashlib
import io
import os
import re
import urllib.parse
import zipfile
from http.client import HTTPException
from typing import Dict

from ...probe import distributions, fetch

VERSION = "0.13.15"
# Of its manylinux wheels for x86_64 and aarch64, from https://pypi.org/simple/uv/.
HASHES = (
    "58264a947daa2a6da71cd7d63542c0cb3369e70aec905fa13d936d7c67c93b28",
    "90cdd39dec3db716a6cfcc3b90747c380c47ec5b5996f3c68df472f58ec34e77",
    "7f8d136d62775710dbcf4b00b784ffbee59151d6f6a68e5dc832505290fb4086",
)
# The Pythons that it downloads, with their builds, from `uv python list --only-downloads --show-urls`.
PYTHONS = {
    "3.8": ("3.8.20", "20241002"),
    "3.9": ("3.9.25", "20251031"),
    "3.10": ("3.10.22", "20261009"),
    "3.11": ("3.11.18", "20261211"),
    "3.12": ("3.12.16", "20261211"),
    "3.13": ("3.13.18", "20261211"),
    "3.14": ("3.14.11", "20261211"),
    "3.15": ("3.15.3", "20261211"),
}
# Many an old setup.py imports it, and setuptools 82 dropped it.
NO_PKG_RESOURCES, WITH_PKG_RESOURCES = "No module named 'pkg_resources'", "setuptools<82"


def download(folder: str, env: Dict[str, str], logins: str) -> str:
    """For a host that has no pip to fetch it with. Empty where the index does not have it."""
    index = re.sub(r"://[^/]*@", "://", env.get("PIP_INDEX_URL", "https://pypi.org/simple")).rstrip("/") + "/uv/"
    proxies = {name: value for name, value in env.items() if name.endswith("_proxy")}

    def get(url: str) -> bytes:
        return fetch.download(url, proxies, logins, distributions.text(env["SSL_CERT_FILE"]), 256 << 20)

    pattern = r'href="([^"#]*uv-%s-[^"#/]*manylinux[^"#/]*%s[^"#/]*\.whl)' % (re.escape(VERSION), os.uname().machine)
    try:
        for link in re.findall(pattern, get(index).decode("utf-8", "replace")):
            program = unpack(get(urllib.parse.urljoin(index, link)), folder)
            if program:
                return program
    except (OSError, ValueError, HTTPException):
        pass
    return ""


def unpack(wheel: bytes, folder: str) -> str:
    """The program, if this is the pinned build."""
    if hashlib.sha256(wheel).hexdigest() not in HASHES:
        return ""
    program = zipfile.ZipFile(io.BytesIO(wheel)).extract("uv-%s.data/scripts/uv" % VERSION, folder)
    os.chmod(program, 0o700)
    return program


def python_archive(python: str, machine: str) -> str:
    """Its path below the mirror."""
    version, build = PYTHONS[python]
    return "%s/cpython-%s%%2B%s-%s-unknown-linux-gnu-install_only_stripped.tar.gz" % (build, version, build, machine)
