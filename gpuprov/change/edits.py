"""Changes to other people's files that leave the rest of each file as it was."""

import contextlib
import glob
import hashlib
import json
import os
import re
import tempfile
from typing import TYPE_CHECKING, Any, Dict, List

from ..probe import guard, layout, openpgp, packages
from ..probe.shell import run
from ..probe.tree import Tree
from .running import StepFailed, write_atomically

if TYPE_CHECKING:
    from .jobs import DockerEdit, EditJob, JobResult

_DAEMON_JSON = layout.DOCKER_SETTINGS
_DAEMON_JSON_BACKUP = layout.BACKUPS + "/daemon.json"


def apply(edits: "EditJob") -> "JobResult":
    for path, digest in edits.get("as_planned", {}).items():
        _check_unchanged(path, digest)
    for path, numbers in edits.get("sources", {}).items():
        text = _read(path).decode("utf-8", "surrogateescape")
        text = packages.disable_lines(text, numbers) if numbers else re.sub("(?m)^" + layout.DISABLED, "", text)
        if text:
            write_atomically(path, text.encode("utf-8", "surrogateescape"))
    for path, fingerprint in edits.get("keyrings", {}).items():
        _drop_key(path, fingerprint)
    if "docker" in edits:
        _merge_docker(edits["docker"])
    return {"changed": True}


def _check_unchanged(path: str, digest: str) -> None:
    """Line numbers hold only for the text that the probe saw."""
    tree = Tree("/")
    tree.read(glob.escape(path))
    if hashlib.sha256(tree.files.get(path, "").encode()).hexdigest() != digest:
        raise StepFailed("E: %s has changed since the plan was made, and was left as it is." % path)


def _read(path: str) -> bytes:
    with contextlib.suppress(FileNotFoundError):
        return guard.read(path, 64 << 20)
    return b""


def _drop_key(path: str, fingerprint: str) -> None:
    keyring = _read(path)
    rest = b"".join(packets for name, packets in openpgp.split(keyring).items() if name != fingerprint)
    if not rest:
        os.remove(path)
    else:
        write_atomically(path, openpgp.armour(rest).encode() if openpgp.is_armoured(keyring) else rest)


def _merge_docker(changes: List["DockerEdit"]) -> None:
    present = _read(_DAEMON_JSON)
    if not os.path.exists(_DAEMON_JSON_BACKUP):
        os.makedirs(layout.BACKUPS, 0o700, exist_ok=True)
        write_atomically(_DAEMON_JSON_BACKUP, present, 0o600)
    original = _read(_DAEMON_JSON_BACKUP)
    settings, first = json.loads(present.strip() or b"{}"), json.loads(original.strip() or b"{}")
    default = settings["default-runtime"] if _has_default_runtime(settings) else None
    for change in changes:
        section, _, name = change["name"].rpartition(".")
        holder = settings.setdefault(section, {}) if section else settings
        if change["json"]:
            holder[name] = json.loads(change["json"])
        else:
            holder.pop(name, None)
            if not holder and section not in first:
                settings.pop(section, None)
    # `dockerd --validate` passes a default that is gone, and dockerd then does not start.
    is_dangling = (
        default is not None and settings.get("default-runtime") == default and not _has_default_runtime(settings)
    )
    if is_dangling and settings != first:
        raise StepFailed(
            "E: %s makes %s the default-runtime, so that runtime cannot go. Take default-runtime out first."
            % (_DAEMON_JSON, settings["default-runtime"])
        )
    text = original if settings == first else (json.dumps(settings, indent=2, ensure_ascii=False) + "\n").encode()
    if settings != first and _objection(text) and not _objection(present or b"{}"):
        raise StepFailed("Docker rejects the merged %s: %s" % (_DAEMON_JSON, _objection(text)))
    if text:
        os.makedirs(os.path.dirname(_DAEMON_JSON), exist_ok=True)
        write_atomically(_DAEMON_JSON, text)
    elif present:
        os.remove(_DAEMON_JSON)
    if settings == first:
        os.remove(_DAEMON_JSON_BACKUP)


def _has_default_runtime(settings: Dict[str, Any]) -> bool:
    return str(settings.get("default-runtime")) in settings.get("runtimes", {})


def _objection(text: bytes) -> str:
    """A Docker too old to validate objects to every file alike."""
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        file.write(text)
        file.flush()
        verdict = run(["dockerd", "--validate", "--config-file", file.name])
    return "" if verdict["rc"] == 0 else verdict["err"].strip() or "it gave no reason"
