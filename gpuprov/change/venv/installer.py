"""Runs uv, or pip where uv cannot be had, on a stage."""

import json
import os
import re
import shutil
from typing import TYPE_CHECKING, Dict, List, Optional

from ...probe import distributions, fetch
from ...probe.redact import redact
from ...probe.shell import run
from ..running import StepFailed
from . import uv
from .downloads import Downloads

if TYPE_CHECKING:
    from ..jobs import PinJob, WheelJob

_HOURS = 4 * 3600
_SYSTEM_PYTHON = "/usr/bin/python3"
# The vendor's index comes first. AMD's answer 403 for a name that they do not host, and mirror a few common packages
# at one version each; by default uv would stop at either (ROCm/rocm-cli, runtimes/uv.toml).
_IN_ORDER = 'index-strategy = "unsafe-first-match"\n'
_INDEX = "[[index]]\nurl = %s\nignore-error-codes = [403]\n"


def is_one_file(index: str) -> bool:
    return index.partition("#")[0].endswith(".whl")


class Installer:
    def __init__(self, scratch: str, env: Dict[str, str], logins: str, downloads: Downloads) -> None:
        """`scratch` is private, and `env` holds the index, the proxy and the authorities to trust."""
        self.scratch, self.env, self.logins = scratch, env, logins
        self.downloads = downloads
        self._uv: Optional[str] = None

    def call(self, argv: List[str], seconds: float = _HOURS, check: bool = True, **variables: str) -> bool:
        log = self.scratch + "/output"
        with self.downloads.following(log):
            output = run(["sh", "-c", 'exec "$@" >"$0" 2>&1', log] + argv, seconds, "", dict(self.env, **variables))
        if check and output["rc"] != 0:
            said = redact(distributions.text(log) + output["err"])[-20000:]
            raise StepFailed(said + "\n%s failed." % " ".join(argv[:4]))
        return output["rc"] == 0

    def download_python(self, version: str, mirror: str, folder: str, **variables: str) -> str:
        program = self.find_uv()
        if not program:
            raise StepFailed("Python %s must be downloaded with uv, which no index offers here." % version)
        command = [program, "python", "install", "--no-bin", "--install-dir", folder, version]
        self.call(command, _HOURS, True, UV_PYTHON_INSTALL_MIRROR=fetch.with_login(mirror, self.logins), **variables)
        return "%s/%s/bin/python3" % (folder, max(name for name in os.listdir(folder) if name.startswith("cpython")))

    def install(self, stage: str, wheel: "WheelJob") -> None:
        """With what it needs."""
        url = fetch.with_login(wheel["index"], self.logins)
        self._from_the_vendor(stage, wheel, "%s==%s" % (wheel["package"], wheel["version"]))
        if not url or wheel["flat"]:
            self.run(stage, wheel["requirements"])
        elif self._uses_uv(stage):
            self.run(stage, wheel["requirements"], XDG_CONFIG_HOME=self._uv_settings([url]))
        elif not self.run(stage, wheel["requirements"], False, **_only(url)):  # pip knows no order among indexes
            self.run(stage, wheel["requirements"], PIP_EXTRA_INDEX_URL=url)

    def install_pins(self, stage: str, pins: List["PinJob"], wheels: List["WheelJob"], sources: List[str]) -> None:
        """Those very files, and nothing else."""
        by_name = {pin["name"]: pin for pin in pins}
        for wheel in wheels:
            if wheel["index"] and wheel["package"] in by_name:
                self._from_the_vendor(stage, wheel, _line(by_name.pop(wheel["package"])))
        variables, options = {}, [line for line in sources if "://" not in line]
        servers = [line for line in sources if "://" in line]
        if self._uses_uv(stage):
            first = [line.split()[1] for line in servers if line.startswith("--extra-index-url")]
            variables["XDG_CONFIG_HOME"] = self._uv_settings([fetch.with_login(url, self.logins) for url in first])
            servers = [line for line in servers if not line.startswith("--extra-index-url")]
        for line in [line for line in servers if line.startswith("--index-url")][-1:]:
            url = fetch.with_login(line.split()[1], self.logins)
            variables.update(PIP_INDEX_URL=url, UV_DEFAULT_INDEX=url)
        servers = [line for line in servers if not line.startswith("--index-url")]
        # Apart, since with one hash pip wants one for every file.
        for has_hashes in (True, False):
            lines = [_line(pin) for pin in by_name.values() if bool(pin["hashes"]) == has_hashes]
            if lines:
                flags = [word for line in options if line != "--pre" for word in line.split()]
                self._build(stage, ["--no-deps", "-r", self._file(servers + lines)] + flags, variables)

    def _build(self, stage: str, arguments: List[str], variables: Dict[str, str]) -> None:
        try:
            self.run(stage, arguments, True, **variables)
        except StepFailed as failure:
            if uv.NO_PKG_RESOURCES not in str(failure):
                raise
            with open(self.scratch + "/building.txt", "w") as file:
                file.write(uv.WITH_PKG_RESOURCES)
            held = dict.fromkeys(("UV_BUILD_CONSTRAINT", "PIP_BUILD_CONSTRAINT"), file.name)
            self.run(stage, arguments, True, **dict(variables, **held))

    def _from_the_vendor(self, stage: str, wheel: "WheelJob", line: str) -> None:
        """A vendor's wheel comes from the vendor's index only: PyPI has stubs and CPU builds under the same names."""
        url = fetch.with_login(wheel["index"], self.logins)
        if is_one_file(url):
            # NVIDIA's wheels for Jetson have another version in their name than inside.
            self.run(stage, ["--no-deps", "-r", self._file([wheel["index"]])], UV_SKIP_WHEEL_FILENAME_CHECK="1")
        elif url and wheel["flat"]:
            arguments = ["--no-deps", "--no-index", "-r", self._file([line])]
            self.run(stage, arguments, PIP_FIND_LINKS=url, UV_FIND_LINKS=url)
        elif url:
            self.run(stage, ["--no-deps", "-r", self._file([line])], True, **_only(url))

    def _file(self, lines: List[str]) -> str:
        """With the logins, which an argument would show."""
        with open(self.scratch + "/requirements.txt", "w", encoding="utf-8") as file:
            file.write(re.sub(r"https?://\S+", lambda url: fetch.with_login(url.group(), self.logins), "\n".join(lines)))
        return file.name

    def run(self, stage: str, arguments: List[str], check: bool = True, **variables: str) -> bool:
        python = stage + "/bin/python"
        if self._uses_uv(stage):
            command = [self.find_uv(), "pip", "install", "--python", python]
        else:
            command, variables = [python, "-m", "pip", "install"], dict(variables, PYTHONPATH=self._pip(stage))
        return self.call(command + arguments, _HOURS, check, **variables)

    def find_uv(self) -> str:
        """Fetched for this run only. Root runs no other build than the pinned one."""
        if self._uv is None and not os.path.exists(self._tools(_SYSTEM_PYTHON) + "/bin/pip"):
            self._uv = uv.download(self.scratch, self.env, self.logins)
        if self._uv is None:
            pip = self._tools(_SYSTEM_PYTHON) + "/bin/pip"
            configured = run([pip, "config", "get", "global.index-url"], env=self.env)["out"].strip()
            if configured:  # uv does not read pip's settings
                self.env.setdefault("UV_DEFAULT_INDEX", configured)
            pinned = self.scratch + "/uv.txt"
            with open(pinned, "w") as file:
                file.write("uv==%s %s\n" % (uv.VERSION, " ".join("--hash=sha256:" + each for each in uv.HASHES)))
            command = [pip, "install", "--retries=1", "--no-deps", "--only-binary=:all:"]
            attempts = [["--require-hashes", "-r", pinned]] + [["uv>=0.8"]] * (os.geteuid() != 0)
            fetched = any(self.call(command + attempt, 600, False) for attempt in attempts)
            self._uv = os.path.dirname(pip) + "/uv" if fetched else ""
        return self._uv

    def _uv_settings(self, indexes: List[str]) -> str:
        """As a user's settings, which uv adds to the site's; --config-file would replace those."""
        folder = self.scratch + "/settings"
        os.makedirs(folder + "/uv", exist_ok=True)
        with open(folder + "/uv/uv.toml", "w", encoding="utf-8") as file:
            file.write(_IN_ORDER + "".join(_INDEX % json.dumps(each, ensure_ascii=False) for each in indexes))
        return folder

    def _uses_uv(self, stage: str) -> bool:
        return _version(stage) not in ("python3.6", "python3.7") and bool(self.find_uv())

    def _tools(self, python: str) -> str:
        """A venv that has pip."""
        folder = "%s/tools%s" % (self.scratch, python.replace("/", "-")[-100:])
        if not os.path.exists(folder):
            self.call([python, "-I", "-m", "venv", folder], 300, False)
        return folder

    def _pip(self, stage: str) -> str:
        """A folder with pip alone, so that pip takes nothing that came with it for part of the stage."""
        alone = self.scratch + "/pip"
        if not os.path.exists(alone):
            tools = self._tools(_SYSTEM_PYTHON)
            if _version(tools) != _version(stage):
                tools = self._tools(stage + "/bin/python")
            if _version(tools) in ("python3.6", "python3.7", "python3.8"):  # too old for today's wheel tags
                self.call([tools + "/bin/pip", "install", "--upgrade", "pip"])
            if not os.path.isdir(distributions.site_packages(tools) + "/pip"):
                raise StepFailed("No index offers uv here, and the venv's Python has no ensurepip to bring pip.")
            shutil.copytree(distributions.site_packages(tools) + "/pip", alone + "/pip")
        return alone


def _only(index: str) -> Dict[str, str]:
    return {"PIP_INDEX_URL": index, "UV_DEFAULT_INDEX": index, "PIP_EXTRA_INDEX_URL": index}


def _line(pin: "PinJob") -> str:
    return " ".join([pin["pin"]] + ["--hash=" + each for each in pin["hashes"]])


def _version(venv: str) -> str:
    return os.path.basename(os.path.dirname(distributions.site_packages(venv)))
