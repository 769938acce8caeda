"""Developer tasks. `python3 develop.py TASK` installs what they need first."""

import os
import shlex
import sys
from pathlib import Path

from invoke.collection import Collection
from invoke.context import Context
from invoke.exceptions import Exit
from invoke.tasks import task

PYTHON = shlex.quote(sys.executable)


def _run(context: Context, command: str) -> None:
    context.run(
        command, env={"ANSIBLE_COLLECTIONS_PATH": str(Path("dev").absolute())}, pty=sys.stdout.isatty(), in_stream=False
    )


@task
def demo(context: Context) -> None:
    """Boot a throwaway Debian 13 host and give it Debian's real ROCm."""
    _run(context, f"{PYTHON} -m tests.lab demo")


@task(help={"only": "a pytest -k expression, such as 'not lab' or 'molecule'"})
def test(context: Context, only: str = "") -> None:
    """Run the tests, the molecule scenarios among them."""
    workers = min((os.cpu_count() or 1) + 1, 8)  # each spends part of its time waiting for a host
    _run(context, f"{PYTHON} -m pytest -n {workers} --dist worksteal -k {shlex.quote(only)}")


@task(help={"only": "a pytest -k expression"})
def slow(context: Context, only: str = "") -> None:
    """Run the tests with real driver builds, real frameworks, virtual machines, the examples and long sequences."""
    _run(context, f"{PYTHON} -m pytest -m slow -k {shlex.quote(only)}")


@task
def lint(context: Context) -> None:
    """Run ruff, mypy, import-linter and ansible-lint."""
    linters = (
        "ruff check .",
        "ruff format --check .",
        "mypy",
        "lint-imports --no-logo",
        "ansible-lint --offline </dev/null",
    )
    for command in linters:
        _run(context, command)


@task(help={"cards": "PCI ids of stand-in cards, parted by commas"})
def lab(context: Context, cards: str = "10de:20b0") -> None:
    """Boot a host with stand-in cards and vendors, until Ctrl-C."""
    # In invoke's place, which would keep a signal from it.
    os.execv(sys.executable, [sys.executable, "-m", "tests.lab", "play", *filter(None, cards.split(","))])


@task(help={"parts": "which to measure, such as apply or fleet; all by default"})
def bench(context: Context, parts: str = "commands logs apply bundle memory reports health repair fleet scale") -> None:
    """Measure gpuprov's speed beside Ansible's."""
    _run(context, f"{PYTHON} -m tests.bench {shlex.join(parts.split())}")


@task
def docs(context: Context) -> None:
    """Write the generated pages, the README's picture and the roles' argument specs."""
    from tools import picture
    from tools.manual import generated

    Path("docs/plan.svg").write_text(picture.svg())
    for name, text in generated().items():
        Path(name).write_text(text)


@task(
    iterable=["mirror", "system"],
    help={"mirror": "NAME=URL; debian, ubuntu, ubuntu-ports and pypi are names too", "system": "such as debian:13"},
)
def check(context: Context, mirror: list[str], system: list[str], catalog: str = "") -> None:
    """Compare the catalog with the live servers, and run apt's trial of every default stack."""
    from tools.catalog_check import compare

    lines = list(compare(dict(each.split("=", 1) for each in mirror), system, catalog))
    print("\n".join(lines))
    if any(not line.startswith("ok") for line in lines):
        raise Exit(code=1)


namespace = Collection(demo, test, slow, lint, lab, bench, docs, Collection("catalog", check))
