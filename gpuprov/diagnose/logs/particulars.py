"""Reads the figures and names in a matched line, to sharpen its cause and its fix."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .. import selection
from ..findings import Finding, size
from .scan import Hit, Scan

_UNITS = {"b": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}
_SMALL = 1 << 30
_AMOUNT = re.compile(r"(\d{1,20}(?:\.\d*)?|\.\d+) ?([bkmg])\w*")


def refine(finding: Finding, hit: Hit, scan: Scan, catalog: str) -> Finding:
    fields = {
        name: value
        for each in scan.hits
        if each.pattern.signature.sign == "figures"
        for name, value in each.fields.items()
    }
    fields |= hit.fields
    if finding.cause == "out-of-memory":
        return _whose_memory(finding, fields)
    if finding.cause == "library-missing" and "library" in fields:
        return _with_package(finding, fields["library"], catalog)
    if finding.cause == "driver-too-old" and "cuda" in fields:
        return _with_driver(finding, fields["cuda"], catalog)
    return finding


def selection_in(scans: Sequence[Scan], gpus: int | None) -> Iterator[tuple[int, Finding]]:
    """A launcher prints its selection, which may come from a shell script that gpuprov never sees."""
    hits = [hit for scan in scans for hit in scan.hits]
    for hit in (hit for hit in hits if "listed" in hit.fields and gpus is not None):
        assert gpus is not None
        listed = [int(number) for number in re.findall(r"\d+", hit.fields["listed"])]
        if listed and max(listed) >= gpus:
            summary = (
                f"The launcher started workers on GPUs {hit.fields['listed']}, "
                f"and this machine has {selection.plural(gpus)}."
            )
            fix = (
                f"List only GPUs 0 to {gpus - 1}, or leave the option out; look in the script that starts the launcher."
            )
            yield 99, Finding("device-selection", "error", summary, (f"line {hit.line}: {hit.text}",), fix)


def _amount(text: str) -> float:
    """In bytes; 0 for what is no amount."""
    match = _AMOUNT.fullmatch(text.lower())
    return float(match[1]) * _UNITS[match[2]] if match else 0


def _whose_memory(finding: Finding, fields: dict[str, str]) -> Finding:
    total, free = _amount(fields.get("total", "")), _amount(fields.get("free", ""))
    own = max(
        _amount(fields.get("allocated", "")) + _amount(fields.get("unallocated", "")),
        _amount(fields.get("reserved", "")),
    )
    if not (total and all(_AMOUNT.fullmatch(fields.get(name, "").lower()) for name in ("free", "allocated"))):
        return finding
    others = total - free - own
    if others > max(own, total / 3, _SMALL * 1.5) and _amount(fields.get("wanted", "")) < others + free:
        summary = (
            f"Other processes hold about {size(others)} of the GPU's {size(total)}; this job has only {size(own)}."
        )
        return replace(finding, cause="gpu-memory-held", summary=summary, fix="")
    return replace(finding, summary=f"The job itself holds {size(own)} of the GPU's {size(total)}, and needs more.")


def _with_package(finding: Finding, library: str, folder: str) -> Finding:
    from ...catalog import tables

    row, number = tables.load(folder).provider(library), library.partition(".so.")[2]
    if row is None:
        return finding
    whose = {
        "cuda": "NVIDIA's repository",
        "rocm": "AMD's repository",
        "debian": "Debian",
        "pip": "PyPI",
        "driver": "Debian",
        "system": "Debian",
    }
    values = {"so": number or "N", "dashed": "X-Y", "major": "X", "version": ""}
    places = [f"{tables.fill(name, values)} ({whose[line]})" for line, name in row.packages.items() if line in whose]
    how = (
        "Run `gpuprov repair`; in a container, use the NVIDIA runtime."
        if "driver" in row.packages
        else "`gpuprov apply --framework NAME` installs the release that the wheel needs."
    )
    return replace(finding, fix=f"It is in {' or '.join(places)}. {how}")


def _with_driver(finding: Finding, cuda: str, folder: str) -> Finding:
    from ...catalog import tables
    from ...catalog.rows import BranchRow
    from ...versions import numbers

    enough = [row.id for row in tables.load(folder).all(BranchRow) if numbers(row.cuda) >= numbers(cuda)[:2]]
    if not enough:
        return finding
    return replace(
        finding,
        fix=(
            f"CUDA {cuda} needs driver {min(enough)} or later: run "
            "`gpuprov apply --upgrade`, or use a build for an older CUDA."
        ),
    )
