"""This machine's apt, in temporary folders, made to see a target's archives and installed packages."""

from __future__ import annotations

import contextlib
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import Refusal
from ..host.snapshot import DEBIAN_ARCHITECTURES, Snapshot
from ..probe import apt, trial
from ..probe.apt_trial import Sandbox
from ..probe.shapes import ProbeAnswer, TrialRequest
from . import archives
from .archives import Archive

_FIELD = re.compile(r"^([\w-]+): *(.*)", re.M)
_NOT_OF_A_STATUS = re.compile(r"^(Filename|Size|MD5sum|SHA\d+): .*\n", re.M | re.I)


class Entry(NamedTuple):
    """One package in one index."""

    name: str
    text: str
    source: dict[str, str]  # what `apt-get indextargets` says of the index

    @property
    def fields(self) -> dict[str, str]:
        return dict(_FIELD.findall(self.text))


class TargetApt:
    def __init__(self, snapshot: Snapshot, sources: Sequence[Archive], settings: dict[str, str], lists: Path) -> None:
        """`settings` are files with the proxy and the logins. `lists` keeps the indexes for all targets."""
        self.snapshot, self.lists, self.settings, self.status = snapshot, lists, settings, ""
        self.sources, self.keys = list(sources), dict[str, tuple[str, str]]()  # fingerprint: URL and text
        with self.sandbox({}) as sandbox:
            errors = sandbox.update()
            read = {(each["Repo-URI"].rstrip("/"), each["Release"]) for each in _indexes(sandbox)}
            self.sources = [each for each in sources if (each.url.rstrip("/"), each.suite) in read]
            self.notes = [
                f"{each.url} {each.suite} was left out: it cannot be read or verified"
                for each in sources
                if each not in self.sources
            ]
            if not any("main" in each.components and "-" not in each.suite for each in self.sources):
                errors.sort(key=lambda line: "-updates" in line or "-security" in line)
                raise Refusal(
                    f"The archive {sources[0].url} cannot be used: {' '.join(errors[:1])}",
                    "Name another with --mirror debian=URL or ubuntu=URL, or its keys with --keyring FILE.",
                    "repo-unavailable",
                )
            self.status = self._status(sandbox)

    def run_trial(self, request: TrialRequest) -> ProbeAnswer:
        if "reach" in request:
            return trial.reach(self._here(request))
        answer = trial.conduct(self._here(request))
        for key in request.get("keys", []):
            if text := answer["keys"][key["path"]].get("text"):
                self.keys[key["fingerprint"]] = key["url"], text
        return answer

    @contextlib.contextmanager
    def sandbox(self, request: TrialRequest, is_empty: bool = False) -> Iterator[Sandbox]:
        """With `is_empty`, as if the target had nothing installed."""
        keys = {key["path"]: self.keys[key["fingerprint"]][1] for key in request.get("keys", [])}
        with trial.opened(self._here({"files": request.get("files", {}) | keys}, is_empty)) as sandbox:
            yield sandbox

    def _here(self, request: TrialRequest, is_empty: bool = False) -> TrialRequest:
        return request | {
            "files": request.get("files", {}) | self.settings | archives.files(self.sources),
            "delete": [],
            "disable": {},
            "elsewhere": {
                "architecture": DEBIAN_ARCHITECTURES[self.snapshot.machine],
                "lists": str(self.lists),
                "status": "" if is_empty else self.status,
            },
        }

    def _status(self, sandbox: Sandbox) -> str:
        """A snapshot has only names and versions. What those need is known only while the archive still has them."""
        installed = {name: each.version for name, each in self.snapshot.packages.items() if ":" not in name}
        native, known = DEBIAN_ARCHITECTURES[self.snapshot.machine], dict[str, str]()
        for entry in (each for each in entries(sandbox) if each.name in installed):
            fields = entry.fields
            if fields["Version"] == installed[entry.name]:
                known[entry.name] = _NOT_OF_A_STATUS.sub("", entry.text)
            elif entry.name not in known:
                kept = {name: fields[name] for name in ("Architecture", "Multi-Arch", "Provides") if name in fields}
                known[entry.name] = _stanza(Package=entry.name, Version=installed[entry.name], **kept)
        return "".join(
            f"{known.get(name) or _stanza(Package=name, Version=version, Architecture=native)}"
            "Status: install ok installed\n\n"
            for name, version in installed.items()
        )


def entries(sandbox: Sandbox) -> Iterator[Entry]:
    """Of every index that apt has verified, one at a time."""
    for index in _indexes(sandbox):
        command = [apt.HELPER, "cat-file", index["Filename"]]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", errors="replace") as reader:
            assert reader.stdout
            rest = ""
            while True:
                piece = reader.stdout.read(1 << 20)
                *stanzas, rest = (rest + (piece or "\n\n")).split("\n\n")
                for text in stanzas:
                    if name := re.search(r"^Package: *(\S+)", text, re.M):
                        yield Entry(name[1], text.strip("\n") + "\n", index)
                if not piece:
                    break


def _indexes(sandbox: Sandbox) -> list[dict[str, str]]:
    said = sandbox.run("apt-get", "indextargets", "Created-By: Packages")["out"]
    found = [dict(_FIELD.findall(text)) for text in said.split("\n\n") if text.strip()]
    return [each for each in found if each.get("Trusted") == "yes"]


def _stanza(**fields: str) -> str:
    return "".join(f"{name}: {value}\n" for name, value in fields.items())
