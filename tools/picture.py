"""The README's picture: a real plan, as a terminal shows it."""

from __future__ import annotations

import io
import json
import re
import shlex
import subprocess
import sys

from rich.console import Console

from gpuprov.cli import render
from gpuprov.cli.output import Screen

COMMAND = "gpuprov plan --gpu v100 --os ubuntu:24.04 --framework torch"


def svg() -> str:
    planned = subprocess.check_output([sys.executable, "-m", *shlex.split(COMMAND), "--json"])
    screen = Screen(io.StringIO())
    screen.console = Console(file=screen.stream, record=True, width=110, markup=False, highlight=False)
    screen.line(f"$ {COMMAND}")
    render.plans(screen, json.loads(planned)["hosts"])
    # Without rich's web fonts, which a reader's browser would fetch.
    return re.sub(
        r"\s*@font-face \{.*?\}", "", screen.console.export_svg(title="gpuprov", unique_id="plan"), flags=re.S
    )
