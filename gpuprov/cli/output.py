"""Where text goes: through rich on a terminal, plain elsewhere, and never with a host's control characters in it."""

from __future__ import annotations

import contextlib
import importlib.util
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from ..diagnose.findings import Status

SCHEMA = 1
# In the order in which they decide a fleet's exit status.
EXIT_STATUSES: dict[Status, int] = {
    "fault": 1,
    "refused": 2,
    "unreachable": 4,
    "reboot": 3,
    "unproven": 0,
    "ok": 0,
    "no-gpu": 5,
}
PENDING = 6  # from plan --exit-code
_STYLES = {
    **dict.fromkeys(("error", "fault", "refused", "unreachable"), "bold red"),
    **dict.fromkeys(("warning", "reboot"), "yellow"),
    "ok": "green",
    "unproven": "cyan",
    "heading": "bold",
    "quiet": "dim",
}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def exit_status(statuses: Iterable[Status]) -> int:
    present = set(statuses)
    return next((code for status, code in EXIT_STATUSES.items() if status in present), 0)


def print_json(document: Mapping[str, object]) -> None:
    sys.stdout.write(json.dumps({"schema": SCHEMA, **document}, indent=1) + "\n")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: " " if match[0] in "\t\n" else "?", text)


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.console = None
        if stream.isatty() and importlib.util.find_spec("rich"):
            from rich.console import Console

            self.console = Console(file=stream, markup=False, highlight=False, emoji=False)

    def line(self, text: str = "", style: str = "", indent: int = 0) -> None:
        text = printable(text)
        if self.console:
            import textwrap

            # Paths and commands stay whole, so that they can be copied.
            lines = textwrap.wrap(
                text,
                self.console.width,
                break_long_words=False,
                break_on_hyphens=False,
                initial_indent=" " * indent,
                subsequent_indent=" " * (indent + 2),
            )
            self.console.print("\n".join(lines), style=_STYLES.get(style), soft_wrap=True)
        else:
            encoding = self.stream.encoding or "utf-8"
            self.stream.write((" " * indent + text).encode(encoding, "replace").decode(encoding) + "\n")
            self.stream.flush()

    def table(self, rows: Sequence[Sequence[str]], heading: bool = False) -> None:
        """A cell that is a status gets that status's colour."""
        columns = [column for column in zip(*rows, strict=True) if any(column)]  # rich mismeasures an empty one
        cells = [[printable(cell) for cell in row] for row in zip(*columns, strict=True)]
        if self.console and cells:
            from rich.padding import Padding
            from rich.table import Table
            from rich.text import Text

            table = Table.grid(padding=(0, 2))
            for number, column in enumerate(columns):
                table.add_column(overflow="fold", no_wrap=number == 0 or column[0] in EXIT_STATUSES)
            for number, row in enumerate(cells):
                table.add_row(
                    *(Text(cell, _STYLES.get(cell, "")) for cell in row), style="bold" if heading and not number else ""
                )
            self.console.print(Padding(table, (0, 0, 0, 2), expand=False))
            return
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            self.line("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip(), indent=2)

    @contextlib.contextmanager
    def progress(self) -> Iterator[Callable[[str, str], None]]:
        """Gives a function that says what a host is doing; an empty text means that it is done."""
        if not self.console:
            yield lambda host, text: self.line(f"{host}: {text}") if text else None
            return
        from rich.progress import Progress, SpinnerColumn, TaskID, TextColumn, TimeElapsedColumn

        columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
        tasks: dict[str, TaskID] = {}
        with Progress(*columns, console=self.console, transient=True) as live:

            def say(host: str, text: str) -> None:
                if host not in tasks:
                    tasks[host] = live.add_task("")
                live.update(tasks[host], description=printable(f"{host}: {text}"), visible=bool(text))

            yield say
