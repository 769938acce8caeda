"""What `uv pip compile` prints, as a Resolution."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..choose.indexes import Resolution
from ..choose.stack import Release
from ..errors import Refusal
from ..probe.redact import redact
from ..request.project import package_name
from ..request.project_files import parse_toml
from .network import out_of_reach

_PIN = re.compile(r"^(\w\S*(?: @ \S+)?) *(?:# via (.*))?(?:\n +# from (\S+))?", re.M)
_ABOUT_PYTHON = re.compile(r"Python (ABI|version|implementation)|requires Python|depends on Python|no usable wheels")
_NO_ANSWER = re.compile(
    r"Failed to (?:fetch|download|read `--find-links` URL|query remote|clone)[^\n]*?(https?://[^\s`)]+)"
)
_NO_REPOSITORY = re.compile(r"(https?://[^\s`]+)`(?s:.*)Git operation failed")


def pins(annotated: str) -> list[str]:
    return [without_login(pin) for pin, _, _ in _PIN.findall(annotated)]


def resolution(annotated: str, lock: str, asked: Sequence[str]) -> Resolution:
    """The first says who needs each package and which index has it; the lock has its files."""
    packages = {package["name"]: package for package in parse_toml(lock, "uv's answer").get("packages", ())}
    names, releases, origins = set(map(package_name, asked)), [], {}
    for pin, via, origin in _PIN.findall(annotated):
        name, url = package_name(pin), without_login(pin.partition(" @ ")[2])
        package = packages[name]
        wheels = package.get("wheels", [])
        files: list[dict[str, Any]] = wheels or [package[kind] for kind in ("sdist", "archive") if kind in package]
        if redact(url) != url:
            raise Refusal(f"{name} comes from a URL that seems to hold a token, which no receipt may.")
        release = Release(
            name,
            package.get("version", "0"),
            url,
            hashes=tuple(f"sha256:{each['hashes']['sha256']}" for each in files if "sha256" in each.get("hashes", ())),
            needed_by=tuple(each for each in via.split(", ") if each in packages),
            is_asked_for=name in names,
            is_source=not (wheels or url.partition("#")[0].endswith(".whl")),
            size=max((each.get("size", 0) for each in files), default=0),
        )
        releases.append(release)
        origins[name] = without_login(origin) if origin.startswith("http") else ""
    return Resolution(tuple(releases), origins)


def failure(output: str) -> Resolution:
    """Refuses where a server or uv itself is at fault, since no other version would help."""
    text = output[max(output.find("error:"), 0) :]
    causes = re.findall(r"^\s*(?:error|cause): (.*)", text, re.M)
    built = re.search(r"Failed to (?:download and )?build `([\w.-]+)", text)
    if (silent := _NO_REPOSITORY.search(text) or _NO_ANSWER.search(text)) and "build backend" not in text:
        raise out_of_reach(silent[1], next(iter(re.findall(r"fatal: (.*)", text)), causes[-1]))
    if built:
        errors = re.findall(r"^\s*((?:\w*Error|Exception|error): .*)", text.partition("\n")[2], re.M) or causes
        wants_torch = bool(re.search(r"No module named 'torch'|CUDA_HOME", text))
        return Resolution(
            failure=errors[-1], unbuilt=built[1], wants_torch=wants_torch, is_about_python=not wants_torch
        )
    if "No solution found" not in text and "conflicting" not in text:
        raise Refusal(
            f"uv could not resolve the packages: {' '.join(text.split())[:500]}", "It must be uv 0.13 or later."
        )
    why = " ".join(text.partition("cause:")[2].partition("\nhint:")[0].split()) or " ".join(text.split())
    named = tuple(sorted(set(map(package_name, re.findall(r"[A-Za-z][\w.-]*", why)))))
    why = why.replace(", we can conclude that your requirements are unsatisfiable", "")
    why = re.sub(r" And because you require \S+$", "", why)
    return Resolution(failure=why, named=named, is_about_python=bool(_ABOUT_PYTHON.search(text)))


def without_login(text: str) -> str:
    return re.sub(r"://[^/]*@", "://", text)
