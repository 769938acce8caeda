"""A bundle's bill of materials, in CycloneDX 1.6."""

from __future__ import annotations

import json
from collections.abc import Sequence
from urllib.parse import quote

from ..release import __version__
from .manifest import File, Target


def document(targets: Sequence[Target], files: Sequence[File]) -> bytes:
    """`required` is what the plans install, `optional` what a repair or a sibling may, and `excluded` the tools."""
    wheels = {path for target in targets for each in target["environments"] for path in each["files"]}
    required = {path for target in targets if target["is_current"] for path in target["required"]}
    systems = {path: target["system"] for target in targets for path in target["debs"]}

    def component(file: File) -> dict[str, object]:
        path = file["path"]
        return {
            "type": "application" if file["kind"] == "python" else "library",
            "bom-ref": path,
            "name": file["name"],
            "version": file["version"],
            "scope": "required" if path in required else "optional" if path in (*systems, *wheels) else "excluded",
            "purl": _purl(file, systems.get(path, "")),
            "hashes": [{"alg": "SHA-256", "content": file["sha256"]}],
            "externalReferences": [{"type": "distribution", "url": url} for url in filter(None, [file["origin"]])],
        }

    whole = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": {"tools": {"components": [{"type": "application", "name": "gpuprov", "version": __version__}]}},
        "components": [component(each) for each in files if each["kind"] not in ("key", "record")],
    }
    return (json.dumps(whole, indent=1) + "\n").encode()


def _purl(file: File, system: str) -> str:
    named, (family, _, release) = f"{quote(file['name'])}@{quote(file['version'], ':')}", system.partition(":")
    if file["kind"] == "deb":
        return f"pkg:deb/{family}/{named}?arch={file['architecture']}&distro={family}-{release}"
    return f"pkg:{'pypi' if file['kind'] == 'wheel' else 'generic'}/{named}"
