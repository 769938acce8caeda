from __future__ import annotations

import json
import os
import stat
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from ...api import hosts
from ...api.call import Call
from ...api.checking import check_named
from ...errors import Refusal
from ...planning.question import question
from ...probe import guard
from ...probe.shapes import Evidence
from ...report import reports
from ...report.shapes import Report
from ...selftest.anonymous import anonymous
from ...selftest.judging import judged
from ...selftest.recording import LIMIT, Recorder, Recording
from ...state.host import Host
from .. import calling, output, render
from ..output import Screen

_MEANINGS = {
    "wrong": "gpuprov misjudged a fault that it had made itself. The host is not at fault.",
    "spared": "a job was using the GPU, so nothing was run on it. Run this again when it is free.",
    "no-effect": "the fault did not reach the GPU on this host, so there was nothing to say.",
    "no-answer": "time ran out, or the host stopped answering.",
}


def run(arguments: Namespace) -> int:
    if (arguments.timeout or 0) > LIMIT:
        raise Refusal(f"selftest takes at most {LIMIT} seconds on a host; --timeout can only shorten that.")
    _check_writable(arguments.file)
    entries: dict[str, Report] = {}

    def test(remote: hosts.Remote) -> Report:
        try:
            limit, tell = arguments.timeout or LIMIT, partial(say, remote.target.name)
            evidence = remote.saved.evidence() if remote.saved else _record(remote, limit, tell)
            outcome, entries[remote.target.name] = _judge(remote, evidence)
            return outcome
        finally:
            say(remote.target.name, "")

    with hosts.opened(Call.of(calling.keywords(arguments))) as found, Screen(sys.stderr).progress() as say:
        outcomes = hosts.each(found, test)
    _save(arguments.file, [(each, entries[each["host"]]) for each in outcomes if each["host"] in entries])
    return render.finish(arguments, outcomes, _show)


def _record(remote: hosts.Remote, limit: float, say: Callable[[str], None]) -> Recording:
    recorder = Recorder(lambda asking, seconds: replace(remote, seconds=seconds).evidence(asking), limit, say)
    asking = replace(question(remote.request, compute=True), first_user=next(iter(remote.request.flagged("users")), ""))
    evidence = recorder.first(asking)
    snapshot = remote.parsed(evidence)
    check_named(snapshot, replace(asking, venvs=()), remote)
    return {**evidence, "selftest": recorder.rest(asking, Host.as_found(snapshot, remote.request))}


def _judge(remote: hosts.Remote, evidence: Evidence) -> tuple[Report, Report]:
    """The report, and the host's entry in the file."""
    if "selftest" not in evidence:
        raise Refusal("This snapshot holds no selftest.", "Make one with: gpuprov selftest FILE")
    recording = cast(Recording, evidence)
    try:
        outcome = judged(recording, remote.request)
        # A file's names are aliases already.
        public = recording if remote.saved else anonymous(recording, [remote.target.name, remote.target.address])
        replayed = judged(public, remote.request)
    except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
        if not remote.saved:
            raise
        raise Refusal(f"The selftest of {remote.target.name} is damaged ({type(error).__name__}: {error}).") from None
    if _gist(replayed) != _gist(outcome):
        outcome["notes"].append("without its names, the file's evidence gives other findings than the host did")
    return outcome, replayed | {"evidence": public}


def _gist(outcome: Report) -> object:
    return outcome["status"], [each["cause"] for each in outcome["findings"]]


def _check_writable(path: str) -> None:
    """A link or a device would be replaced, not written to."""
    try:
        if os.path.lexists(path) and not stat.S_ISREG(os.lstat(path).st_mode):
            raise Refusal(f"Cannot write {path}: it is not a plain file.")
        if not os.path.basename(path) or not os.path.isdir(os.path.dirname(os.path.abspath(path))):
            raise Refusal(f"Cannot write {path}: there is no such folder.")
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise Refusal(f"Cannot write {path}: Permission denied.")
        beside = f"{os.path.abspath(path)}.{os.urandom(4).hex()}"
        guard.replace_file(beside, b"\n", 0o600)
        guard.delete(beside)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def _save(path: str, tested: Sequence[tuple[Report, Report]]) -> None:
    """Each host's report, with its entry in the file. Says in the report what became of the file."""
    outcomes = [outcome for outcome, _ in tested]
    for outcome in outcomes:
        outcome["file"] = None
    if all(each["status"] == "no-gpu" for each in outcomes) and os.path.exists(path) and os.path.getsize(path):
        for outcome in outcomes:
            outcome["notes"].append(f"{path} was left as it is")
    elif tested:
        entries = [reports.named(f"host{number}", entry) for number, (_, entry) in enumerate(tested, 1)]
        text = json.dumps({"schema": output.SCHEMA, "hosts": entries}, indent=1) + "\n"
        try:
            guard.replace_file(path, text.encode(), 0o644)
        except OSError as error:
            for outcome in outcomes:
                outcome["refusal"] = {"message": f"Cannot write {path}: {error.strerror}.", "nearest": ""}
                outcome["status"] = "fault" if outcome["status"] == "fault" else "refused"
            return
        for outcome, entry in zip(outcomes, entries, strict=True):
            outcome["file"] = path
            outcome["notes"].append(f"wrote {path}, as {entry['host']}" if len(tested) > 1 else f"wrote {path}")


def _show(screen: Screen, outcomes: Sequence[Report]) -> None:
    for each in (each for each in outcomes if each.get("selftest")):
        screen.line(each["host"], "heading")
        rows = [[row["result"], row["tried"], row["expected"], row["said"]] for row in each["selftest"]]
        screen.table([["result", "what was tried", "gpuprov should say", "it said"], *rows], heading=True)
        for result in (result for result in _MEANINGS if any(row[0] == result for row in rows)):
            screen.line(f"{result}: {_MEANINGS[result]}", "quiet", 2)
        screen.line()
    render.outcomes(screen, outcomes)
