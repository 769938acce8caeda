"""Runs the package manager with the planned sources in a temporary folder, to learn what a change would do."""

import contextlib
import os
import re
import tempfile
from typing import TYPE_CHECKING, Iterator, List

from . import openpgp, packages
from .redact import redact

if TYPE_CHECKING:
    from .apt_trial import Sandbox
    from .shapes import FetchedKey, IndexPage, KeyRequest, ReachAnswer, TrialAnswer, TrialRequest


def conduct(request: "TrialRequest") -> "TrialAnswer":
    """gpuprov.planning.trial makes the request."""
    answer: TrialAnswer = {
        "keys": {},
        "update_errors": [],
        "offers": {},
        "installs": {},
        "removals": {},
        "stuck": "",
        "error": "",
        "download_bytes": 0,
        "installed_bytes": 0,
    }
    with opened(request) as sandbox:
        answer["keys"] = {key["path"]: _fetch_key(sandbox, key) for key in request.get("keys", [])}
        if all("text" in key for key in answer["keys"].values()):
            _simulate(sandbox, request, answer)
    return answer


def reach(request: "TrialRequest") -> "ReachAnswer":
    with opened(request) as sandbox:
        return {"reach": {url: _read_index(sandbox, url) for url in request["reach"]}}


@contextlib.contextmanager
def opened(request: "TrialRequest") -> Iterator["Sandbox"]:
    parent = "/var/tmp" if os.access("/var/tmp", os.W_OK) else None
    folder = tempfile.TemporaryDirectory(prefix="gpuprov-", dir=parent)
    with folder as top, contextlib.closing(packages.sandbox(top)) as sandbox:
        sandbox.lay_out(request)
        yield sandbox


def _simulate(sandbox: "Sandbox", request: "TrialRequest", answer: "TrialAnswer") -> None:
    install, remove = request.get("install", []), request.get("remove", [])
    answer["update_errors"] = [] if "offline" in request else sandbox.update()
    offers = answer["offers"] = sandbox.offers([operand.split("=")[0] for operand in install], request.get("ask", []))

    def on_offer(operands: List[str]) -> List[str]:
        return [
            name + sign + version if version in offers[name]["versions"] else name
            for name, sign, version in [operand.partition("=") for operand in operands]
            if offers[name]["candidate"]
        ]

    outcome, answer["error"] = sandbox.simulate(on_offer(install), remove)
    answer["installs"], answer["removals"] = outcome["installs"], outcome["removals"]
    answer["download_bytes"], answer["installed_bytes"] = sandbox.sizes(outcome["installs"])
    if answer["error"]:  # it may name only a dependency, so each stage is tried with those before it
        for stage, count in [("", 0), *request.get("stages", [])]:
            _, error = sandbox.simulate(on_offer(install[:count]), remove)
            if error:
                answer["stuck"] = stage
                break


def _fetch_key(sandbox: "Sandbox", key: "KeyRequest") -> "FetchedKey":
    """Fetched anew each time, since vendors extend a key's life without changing its fingerprint."""
    try:
        data = sandbox.download(key["url"])
    except (OSError, ValueError) as error:
        data = sandbox.read(key["path"]).encode("utf-8", "surrogateescape")
        if key["fingerprint"] not in openpgp.split(data):
            return {"error": _download_failure(sandbox, key["url"], error)}
    found = openpgp.split(data)
    if key["fingerprint"] not in found:
        return {"found": list(found)}
    text = openpgp.armour(found[key["fingerprint"]])  # only the pinned key, whatever else the file held
    sandbox.write(key["path"], text)
    return {"text": text}


def _download_failure(sandbox: "Sandbox", url: str, error: Exception) -> str:
    """apt 3 does not say why a certificate is bad, and it may be the host's clock."""
    reason, bad_certificate = _reason(error), "certificate verify failed"
    detail = _read_index(sandbox, url).get("error", "") if bad_certificate in reason else ""
    return detail if bad_certificate in detail else reason


def _read_index(sandbox: "Sandbox", url: str) -> "IndexPage":
    """Not by the package manager: pip and uv will do the real download, and know less of the host's settings."""
    from http.client import HTTPException

    from . import fetch, layout

    network = sandbox.network()
    try:
        data = fetch.download(url, network.proxy_variables(url), network.logins, sandbox.read(layout.AUTHORITY))
    except HTTPException as error:
        return {"error": redact(repr(error)), "status": 0}
    except (OSError, ValueError) as error:
        return {"error": _reason(error), "status": getattr(error, "code", 0)}
    page = data.decode("utf-8", "replace")
    return {"status": 200, "wheels": sorted(set(re.findall(r"[\w.%+-]+\.whl", page)))}


def _reason(error: Exception) -> str:
    """Without urllib's wrapping and the error's number."""
    return redact(re.sub(r"^<urlopen error (?:\[Errno -?\d+\] )?(.*)>$", r"\1", str(error)))
