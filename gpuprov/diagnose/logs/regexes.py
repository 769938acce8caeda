"""Compiles a signature's pattern so that no text makes Python's backtracking engine slow."""

from __future__ import annotations

import re

GAP = 400  # how far `.*` reaches
_RUN = 256  # how far any other `*` or `+` does

_CLASS = r"\[(?:\\.|[^\]\\])*\]|\\[dsSw]"
_GAP = r"\.\*|\.\{0,\d+\}\?"
_TOKEN = re.compile(rf"{_GAP}|(?:{_CLASS})[*+]?|\\.|.")
_OPENING_RUN = re.compile(rf"^(?:{_CLASS})[*+]")
_CLOSING_RUNS = re.compile(rf"(?:(?:{_CLASS})[*+])+(?=\)*$)")
_GROUP_NAME = re.compile(r"\(\?P<\w+>")


def bounded(source: str) -> re.Pattern[bytes]:
    """The pattern as written, but with a limit on each repeat, so that a huge line costs no more than a long one."""
    return re.compile(_with_limits(source).encode())


def linear(source: str) -> re.Pattern[bytes]:
    """Tells whether the pattern matches, reading each byte of a gap once.

    In `a.*b.*c`, each `a` would try each `b`, which would try each place for `c`. Here a gap stops where the part
    before it comes again, since the search goes on from there anyway.
    """
    linked, part, depth = "", "", 0
    for token in _TOKEN.findall(_OPENING_RUN.sub(_shortest, _GROUP_NAME.sub("(?:", source))):
        depth += (token == "(") - (token == ")")
        if depth == 0 and re.fullmatch(_GAP, token):
            before = _with_limits(_CLOSING_RUNS.sub(_shortest, part))
            reach = f"{{0,{GAP}}}?" if token == ".*" else token[1:]
            linked, part = rf"{linked}{before}(?:(?!{before})[^\n\r]){reach}", ""
        else:
            part += token
    return re.compile((linked + _with_limits(part)).encode())


def _shortest(runs: re.Match[str]) -> str:
    """Beside a gap, or at the start, the shortest run tells as much as the longest."""
    return "".join(run[:-1] for run in _TOKEN.findall(runs[0]) if run.endswith("+"))


def _with_limits(source: str) -> str:
    return "".join(map(_with_limit, _TOKEN.findall(source)))


def _with_limit(token: str) -> str:
    if token == ".*":
        return rf"[^\n\r]{{0,{GAP}}}?"
    if re.fullmatch(rf"(?:{_CLASS})[*+]", token):
        return f"{token[:-1]}{{{int(token[-1] == '+')},{_RUN}}}"
    return token
