"""The release of uv that gpuprov fetches. docs/extending.md says how to move to a newer one."""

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


def python_archive(python: str, machine: str) -> str:
    """Its path below the mirror."""
    version, build = PYTHONS[python]
    return "%s/cpython-%s%%2B%s-%s-unknown-linux-gnu-install_only_stripped.tar.gz" % (build, version, build, machine)
