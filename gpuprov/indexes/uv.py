"""Runs `uv pip compile` for another host, in a folder that goes when the plan is made.

A package with no wheel may have to run its own code to say what it needs. Root therefore runs uv as nobody.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import shutil
import ssl
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..change.venv.uv import NO_PKG_RESOURCES, WITH_PKG_RESOURCES
from ..choose.indexes import Query, Resolution
from ..errors import Refusal
from ..probe import accounts
from ..probe.redact import redact
from ..probe.shell import PATH, run
from ..request.project import package_name
from ..versions import numbers
from . import uv_output
from .lock_files import Published, published
from .network import PYPI, Network, default_index

_SECONDS = 600
_GLIBCS = (17, 28, *range(31, 41))  # the minor versions that uv knows
_URL = re.compile(r'https?://[^\s"]+')


@contextlib.contextmanager
def opened(network: Network) -> Iterator[Uv]:
    # Root's own TMPDIR may be closed to nobody.
    with tempfile.TemporaryDirectory(prefix="gpuprov-uv-", dir="/tmp" if os.geteuid() == 0 else None) as folder:
        yield Uv(Path(folder), network)


class Uv:
    def __init__(self, folder: Path, network: Network) -> None:
        """Only `work` can be written by the account that runs uv, and only uv's output is read from it."""
        self.folder, self.network, self.program = folder, network, _find()
        self.account = accounts.stand_in([]) if os.geteuid() == 0 else None
        self.answering = {PYPI}
        (folder / "work").mkdir(0o700)
        if self.account:
            self.program = str(shutil.copy(self.program, folder / "uv"))
            os.chmod(self.program, 0o755)
            os.chown(folder / "work", self.account.uid, self.account.gid)
            os.chown(folder, -1, self.account.gid)
            folder.chmod(0o710)
        self.env = network.proxies() | {
            "PATH": f"{PATH}:{os.path.dirname(os.path.realpath(sys.executable))}",
            "HOME": f"{folder}/work",
            "TMPDIR": f"{folder}/work",
            "UV_PYTHON_DOWNLOADS": "never",
            "UV_HTTP_RETRIES": "1",
            "UV_SKIP_WHEEL_FILENAME_CHECK": "1",  # NVIDIA's wheels for Jetson have another version inside
            "GIT_TERMINAL_PROMPT": "0",
        }
        system = ssl.get_default_verify_paths().cafile
        if authorities := (Path(system).read_text(errors="replace") if system else "") + network.authority:
            self.env["SSL_CERT_FILE"] = self.env["GIT_SSL_CAINFO"] = self._write("authorities.pem", authorities)

    def resolve(self, query: Query) -> Resolution:
        if not query.requirements:
            return Resolution()
        command, links = self._command(query)
        annotated = self._run(
            *command,
            *self._inputs(query, links),
            *("--annotation-style=line", "--emit-index-annotation"),
            preferred=query.preferred,
        )
        if isinstance(annotated, Resolution):
            return annotated
        lock = self._lock(command, links, uv_output.pins(annotated))
        return lock if isinstance(lock, Resolution) else uv_output.resolution(annotated, lock, query.requirements)

    def files(self, query: Query, alone: bool = False) -> list[Published]:
        """For a bundle. With `alone`, none of what the requirements need in turn."""
        if not query.requirements:
            return []
        command, links = self._command(query)
        pins: Sequence[str] = query.requirements
        if not alone:
            annotated = self._run(*command, *self._inputs(query, links), "--no-annotate", preferred=query.preferred)
            pins = uv_output.pins(_resolved(annotated))
        return list(published(_resolved(self._lock(command, links, pins)), query))

    def _inputs(self, query: Query, links: Sequence[str]) -> list[str]:
        return [
            self._write("requirements.in", *links, *query.requirements),
            f"--constraints={self._write('constraints.in', *query.constraints)}",
            f"--excludes={self._write('excluded.in', *query.excluded)}",
        ]

    def _lock(self, command: Sequence[str], links: Sequence[str], pins: Sequence[str]) -> str | Resolution:
        return self._run(*command, self._write("pins.in", *links, *pins), "--no-deps", "--format=pylock.toml")

    def _command(self, query: Query) -> tuple[list[str], list[str]]:
        """With the options that hold a URL, which go in a file."""
        options = [line.partition(" ")[::2] for line in query.options]
        index = next((url for name, url in options if name == "--index-url"), query.index or default_index())
        others = [url for name, url in options if name == "--extra-index-url"]
        first = [*query.vendors, *(url for name, url in options if name == "--index")]
        for url in (*first, *others, index):
            self._check_answers(url, package_name(query.requirements[0]))
        passed_on = [line for line in query.options if not line.startswith(("--index", "--extra-index-url"))]
        # pip takes the best version that any index has. A vendor's index comes first, where it has the package at all.
        strategy = "unsafe-best-match" if others or "--find-links" in dict(options) else "unsafe-first-match"
        minor = max((each for each in _GLIBCS if each <= numbers(query.glibc)[1]), default=_GLIBCS[0])
        command = [
            *(self.program, "pip", "compile", "--no-header", "--color=never", f"--index-strategy={strategy}"),
            f"--config-file={self._write('uv.toml', self._settings([*first, *others], index))}",
            f"--python-version={query.python}.99",
            f"--python-platform={query.machine}-manylinux_2_{minor}",
            *(word for line in passed_on if "://" not in line for word in _words(line)),
        ]
        return command, [line for line in passed_on if "://" in line]

    def _check_answers(self, index: str, package: str) -> None:
        """uv passes over an index that wants a login, and would take a stranger's package from the next."""
        if index not in self.answering and "@" not in index:
            self.network.read(f"{index.rstrip('/')}/{package}/")
            self.answering.add(index)

    def _run(self, *command: str, preferred: tuple[str, ...] = ()) -> str | Resolution:
        """uv prefers what its output file holds, so a shell puts that there first."""
        script = 'cd && cat > preferred.txt && exec "$@"' + " --output-file=preferred.txt" * bool(preferred)
        output = run(["sh", "-c", script, "sh", *command], _SECONDS, "\n".join(preferred), self.env, self.account)
        if output["rc"] and NO_PKG_RESOURCES in output["err"] and "UV_BUILD_CONSTRAINT" not in self.env:
            self.env["UV_BUILD_CONSTRAINT"] = self._write("building.in", WITH_PKG_RESOURCES)
            return self._run(*command, preferred=preferred)
        if output["rc"] is None:
            raise Refusal(f"uv had not resolved the packages after {_SECONDS} seconds.", "Pin more of their versions.")
        return output["out"] if output["rc"] == 0 else uv_output.failure(redact(output["err"]))

    def _settings(self, first: list[str], default: str) -> str:
        tables = [f"url = {json.dumps(url)}\nignore-error-codes = [403]" for url in first]
        return "".join(f"[[index]]\n{each}\n" for each in [*tables, f"url = {json.dumps(default)}\ndefault = true"])

    def _write(self, name: str, *lines: str) -> str:
        """With the logins, which an argument would show to everyone."""
        path, text = self.folder / name, "\n".join(lines)
        path.write_text(_URL.sub(lambda url: self.network.with_login(url[0]), text))
        path.chmod(0o644)
        return str(path)


def _resolved(output: str | Resolution) -> str:
    if isinstance(output, Resolution):
        raise Refusal(f"uv cannot gather the wheels: {output.failure}", cause="wheel-unavailable")
    return output


def _words(line: str) -> list[str]:
    name, _, values = line.partition(" ")
    name = {"--pre": "--prerelease=allow", "--trusted-host": "--allow-insecure-host"}.get(name, name)
    return [f"{name}={value}" for value in values.split(",")] if values else [name]


def _find() -> str:
    with contextlib.suppress(ImportError, FileNotFoundError):
        import uv

        return str(uv.find_uv_bin())
    if program := shutil.which("uv"):
        return program
    raise Refusal("Resolving packages needs uv on the machine that runs gpuprov or Ansible.", "Run: pip install uv")
