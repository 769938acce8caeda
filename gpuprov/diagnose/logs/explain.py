"""From the signatures found in logs to Findings, the likeliest root cause first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..findings import Action, Confidence, Finding, Severity
from . import advice, launchers, reasoning
from .conditions import any_holds
from .facts import Facts
from .scan import Hit, Scan, Scanner

_CERTAIN, _LIKELY = 85, 60
_TRACEBACK_LINES = 8
_FEW_LOGS = 4  # more are a folder of several jobs, whose facts say nothing of each other
_UNKNOWN = "unknown-gpu-error"


class _Candidate(NamedTuple):
    weight: int
    scan: Scan
    hit: Hit
    facts: Facts


def explain_text(text: str | bytes, catalog: str = "") -> list[Finding]:
    scanner = Scanner("")
    scanner.feed(text.encode("utf-8", "replace") if isinstance(text, str) else text)
    return explain([scanner.finish()], catalog)


def explain(
    scans: Sequence[Scan], catalog: str = "", gpus: int | None = None, ask: advice.Ask | None = None
) -> list[Finding]:
    """`gpus` is how many the machine has, and `ask` runs a command there, where it is at hand."""
    facts = Facts.of(scans, catalog)
    is_one_job = len(scans) <= _FEW_LOGS or any(scan.worker for scan in scans)
    ranked = [each for scan in scans for each in _candidates(scan, facts.led_by(scan, is_one_job))]
    ranked.sort(key=lambda each: -each.weight)
    named = [each for each in ranked if each.hit.pattern.signature.cause != _UNKNOWN]
    merged = {finding.cause: finding for finding in launchers.too_many_workers(scans, facts, gpus)}
    for each in named:
        if merged and each.weight < _LIKELY and each.hit.pattern.signature.cause not in merged:
            continue
        finding = _finding(each, is_first=not merged, ask=ask)
        if known := merged.get(finding.cause):
            merged[finding.cause] = replace(known, evidence=tuple(dict.fromkeys(known.evidence + finding.evidence))[:4])
        elif not merged or each.weight >= _LIKELY:
            # What a stronger cause would also bring about is only a symptom.
            severity: Severity = "error" if not merged or each.weight >= _CERTAIN else "warning"
            merged[finding.cause] = replace(
                finding, severity=severity, confidence=finding.confidence or _sureness(each)
            )
    unknown = [each for each in ranked if each.hit.pattern.signature.cause == _UNKNOWN]
    if named:  # a warning does not explain an error that follows it
        is_a_warning = named[0].weight < _CERTAIN and "warning" in named[0].hit.text.lower()
        unknown = [each for each in unknown if is_a_warning and each.hit.line > named[0].hit.line]
    evidence = tuple(dict.fromkeys(each.scan.quoted(each.hit) for each in unknown))[:4]
    open_ended = [replace(_finding(each), severity="info", evidence=evidence) for each in unknown[:1]]
    return [*merged.values(), *open_ended] or list(launchers.pointers(scans, facts))


def _sureness(candidate: _Candidate) -> Confidence:
    return "certain" if candidate.weight >= _CERTAIN else "likely" if candidate.weight >= _LIKELY else "possible"


def _candidates(scan: Scan, facts: Facts) -> Iterator[_Candidate]:
    explained = {hit.line for hit in scan.hits if hit.pattern.signature.cause not in ("", _UNKNOWN)}
    # Python reports a destructor's errors too, and those follow from the real one.
    ignored = [range(hit.line, hit.line + _TRACEBACK_LINES) for hit in scan.with_sign("ignored-exception")]
    own_bug = any(hit.line not in explained.union(*ignored) for hit in scan.with_sign("own-bug"))
    for hit in sorted(scan.hits, key=lambda hit: hit.line):
        signature = hit.pattern.signature
        if not signature.cause or (signature.soft and own_bug):
            continue
        near = facts.around(hit)
        if not any_holds(signature.unless, near) and any_holds(signature.also or ["else"], near):
            yield _Candidate(signature.weight, scan, hit, near)


def _finding(candidate: _Candidate, is_first: bool = False, ask: advice.Ask | None = None) -> Finding:
    _, scan, hit, facts = candidate
    signature = hit.pattern.signature
    worth_quoting = {
        word for each in signature.also for word in each.split() if not word.endswith(("-words", "-package"))
    }
    support = [other for other in scan.hits if other.pattern.signature.sign in worth_quoting][:1]
    evidence = tuple(dict.fromkeys(map(scan.quoted, (hit, *support))))
    if other := reasoning.other_cause(signature.cause, evidence, facts):
        return other
    finding = advice.worded(signature.cause, evidence, facts, signature)
    if finding.cause in ("hardware-fault", "driver-firmware-bug"):
        finding = replace(finding, action=_action(evidence))
    finding = replace(finding, summary=reasoning.figures(finding.cause, facts) or finding.summary)
    return advice.in_doubt(finding, signature.doubt, facts, ask) if signature.doubt and is_first else finding


def _action(evidence: Sequence[str]) -> Action:
    """Only the kernel's own lines tell."""
    from .. import xids  # late, since few logs need it

    return next((event.action for event in map(xids.event, evidence) if event), "none")
