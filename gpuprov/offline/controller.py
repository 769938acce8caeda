"""gpuprov itself, with all that it needs, for a machine inside that has the target's system."""

from __future__ import annotations

import base64
import hashlib
import importlib.metadata
import io
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path

from ..errors import Refusal
from ..release import __version__
from ..versions import numbers
from .wheels import Wheels

_COLLECTION = "ansible_collections/gpuprov/stack"


def gather(wheels: Wheels) -> list[str]:
    python = ".".join(wheels.host.snapshot.python.split(".")[:2])
    if numbers(python) < (3, 10):
        wheels.notes.append(f"gpuprov does not run on this system's Python {python}, so it is left out")
        return []
    needs = [line for line in importlib.metadata.requires("gpuprov") or () if "extra ==" not in line]
    try:
        files = wheels.uv.files(wheels.query(python, "pip", *needs))
    except Refusal as refusal:
        message = f"gpuprov's own dependencies cannot be gathered. {refusal.message}"
        raise Refusal(message, "--no-controller leaves gpuprov out of the bundle.", refusal.cause) from None
    paths = wheels.fetch(files, "controller", "wheels for gpuprov")
    own = f"controller/gpuprov-{__version__}-py3-none-any.whl"
    return [*paths, wheels.store.write(own, _own_wheel(), "wheel", "gpuprov", __version__)]


def _own_wheel() -> bytes:
    """From the files that are running, since no index has this very release."""
    info, installed = f"gpuprov-{__version__}.dist-info", importlib.metadata.distribution("gpuprov")
    files = dict(sorted(_own_files()))
    files |= {f"{info}/{name}": (installed.read_text(name) or "").encode() for name in ("METADATA", "entry_points.txt")}
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: gpuprov\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    lines = [
        f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for name, data in files.items()
    ]
    files[f"{info}/RECORD"] = "".join([*lines, f"{info}/RECORD,,\n"]).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # a fixed date makes equal sources give equal files
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _own_files() -> Iterator[tuple[str, bytes]]:
    site = Path(__file__).resolve().parents[2]
    collection = site / _COLLECTION if (site / _COLLECTION).is_dir() else site / "dev" / _COLLECTION
    for name, top in (("gpuprov", site / "gpuprov"), (_COLLECTION, collection)):
        for folder, _, files in os.walk(top, followlinks=True):
            for path in (Path(folder, file) for file in files if not folder.endswith("__pycache__")):
                yield f"{name}/{path.relative_to(top)}", path.read_bytes()
