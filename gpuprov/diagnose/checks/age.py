"""A stack that has grown old: an ended branch, a driver behind its toolkit, or a better choice in the catalog."""

from __future__ import annotations

from collections.abc import Iterator

from ...resolve import choose, found
from ...resolve.nvidia import branch_row, has_ended
from ...resolve.plan import this_month
from ...resolve.stack import Stack
from ...versions import between, major
from ..case import Case
from ..findings import Finding


def examine(case: Case, stack: Stack) -> Iterator[Finding]:
    version = found.nvidia_version(case.snapshot) if stack.vendor == "nvidia" else ""
    branch = branch_row(version, case.goal.catalog) if version else None
    if branch and branch.id == major(version) and has_ended(branch, this_month()):
        yield Finding("end-of-life", "info", f"Driver branch {branch.id} is past its end of life.")
    toolkit = stack.toolkit or (found.cuda(case.snapshot) if not case.receipt else None)
    if branch and toolkit and not between(major(toolkit.version), "", major(branch.cuda)):
        summary = f"CUDA {toolkit.version} is installed, and driver {version} runs up to {branch.cuda}."
        yield Finding("driver-too-old", "warning", summary, (toolkit.prefix or "the distribution's toolkit",))


def updates(case: Case) -> Iterator[Finding]:
    if case.receipt and case.receipt.stacks:
        standing = {choose.summary(stack) for stack in case.goal.stacks}
        for better in {choose.summary(stack) for stack in choose.afresh(case.goal, this_month())} - standing - {""}:
            yield Finding("update-available", "info", f"With --upgrade this host would get {better}.")
