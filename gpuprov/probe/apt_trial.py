"""apt, with the planned sources, in a temporary folder."""

import contextlib
import glob
import os
import re
import shutil
import tempfile
from typing import IO, TYPE_CHECKING, Dict, List, Tuple

from . import apt, apt_offline, guard
from .redact import redact
from .shell import run

if TYPE_CHECKING:
    from .apt_network import Network
    from .shapes import Install, Offer, Output, Simulation, TrialRequest

_OUR_KEYS = "/etc/apt/keyrings/gpuprov-"
_KEY_SECONDS = 60
_HOOKS = ("APT::Update::Pre-Invoke", "APT::Update::Post-Invoke", "APT::Update::Post-Invoke-Success", "AptCli::Hooks")


class Sandbox:
    """Any of apt's settings may hold a login, and a killed process tidies nothing up. So the folder holds only links
    to them: to the host's own files, or to nameless ones that end with this process.
    """

    def __init__(self, top: str) -> None:
        self.top = top
        self.nameless: List[IO[bytes]] = []

    def close(self) -> None:
        for file in self.nameless:
            file.close()

    def lay_out(self, request: "TrialRequest") -> None:
        os.chmod(self.top, 0o755)  # apt downloads as its own user
        for folder in ("/var/lib/apt/lists/partial", "/var/cache/apt/archives/partial"):
            self._make_folder(folder)
        elsewhere = request.get("elsewhere")
        own = glob.glob("/etc/apt/*") + glob.glob("/etc/apt/*/*")
        for path in [path for path in own if not (elsewhere and re.match("/etc/apt/(sources|preferences)", path))]:
            self._make_folder(os.path.dirname(path))
            if os.path.isfile(path) and os.access(path, os.R_OK):
                os.symlink(path, self.top + path)
        for path in (
            [] if elsewhere or "reach" in request or "offline" in request else glob.glob("/var/lib/apt/lists/*_*")
        ):
            if "_i18n_Translation-" in path:  # a third of the bytes, and the trial reads none
                continue
            with contextlib.suppress(OSError):
                shutil.copy2(path, self.top + path)
        for path in request.get("delete", []):
            with contextlib.suppress(OSError):
                os.remove(self.top + path)
        for path, numbers in request.get("disable", {}).items():
            self.write(path, apt.disable_lines(self.read(path), numbers))
        for path, text in request.get("files", {}).items():
            self.write(path, text)
        for path in [path[len(self.top) :] for path in glob.glob(self.top + "/etc/apt/*.d/*gpuprov*")]:
            self.write(path, self.read(path).replace(_OUR_KEYS, self.top + _OUR_KEYS))
        settings = {"Dir::Etc": "/etc/apt", "Dir::State::lists": "/var/lib/apt/lists", "Dir::Cache": "/var/cache/apt"}
        lines = ['%s "%s";' % (name, self.top + path) for name, path in settings.items()]
        self.write("/first.conf", "\n".join(lines) + "\n")
        lines += ['Dir::Cache::pkgcache "pkgcache.bin";', 'Debug::NoLocking "true";', 'Acquire::Languages "none";']
        lines += ['Dir::Log "%s";' % self.top] + ["#clear %s;" % hook for hook in _HOOKS]
        if elsewhere:
            self.write("/status", elsewhere["status"])
            lines += ['Dir::State::status "%s/status";' % self.top, 'Dir::State::lists "%s";' % elsewhere["lists"]]
            lines += ['APT::Get::List-Cleanup "false";', "#clear APT::Architectures;"]
            lines += ['APT::Architecture%s "%s";' % (end, elsewhere["architecture"]) for end in ("", "s")]
        if "offline" in request:
            lines += apt_offline.lay_out(self.top + "/bundle", request["offline"])
        self.write("/last.conf", "\n".join(lines) + "\n")

    def _make_folder(self, path: str) -> None:
        """Open to apt's own user, whatever the umask."""
        if not os.path.isdir(self.top + path):
            self._make_folder(os.path.dirname(path))
            os.mkdir(self.top + path)
            os.chmod(self.top + path, 0o755)

    def read(self, path: str) -> str:
        try:
            with open(self.top + path, encoding="utf-8", errors="surrogateescape", newline="") as file:
                return file.read()
        except OSError:
            return ""

    def write(self, path: str, text: str) -> None:
        self._make_folder(os.path.dirname(path))
        with contextlib.suppress(FileNotFoundError):
            os.remove(self.top + path)  # or the link would lead the write to the host's own file
        data = text.encode("utf-8", "surrogateescape")
        if path.startswith("/etc/apt/") and not path.startswith(_OUR_KEYS):  # apt's own user must read the keys
            folder = "/dev/shm" if os.access("/dev/shm", os.W_OK) else self.top
            nameless = tempfile.TemporaryFile(buffering=0, dir=folder)  # noqa: SIM115
            self.nameless.append(nameless)
            nameless.write(data)
            os.symlink("/proc/%s/fd/%d" % (os.readlink("/proc/self"), nameless.fileno()), self.top + path)
        else:
            with open(self.top + path, "wb") as file:
                os.fchmod(file.fileno(), 0o644)
                file.write(data)

    def run(self, program: str, *arguments: str, seconds: int = 120) -> "Output":
        argv, env = self.command(program, *arguments)
        return run(argv, seconds, env=env)

    def command(self, program: str, *arguments: str) -> Tuple[List[str], Dict[str, str]]:
        """With its variables."""
        env = dict(apt.environment(), APT_CONFIG=self.top + "/first.conf")
        return [program, "-c", self.top + "/last.conf"] + list(arguments), env

    def download(self, url: str) -> bytes:
        """By apt itself, so with whatever proxy, login and authority it has for that address."""
        folder = tempfile.mkdtemp(dir=self.top)
        with contextlib.suppress(LookupError, OSError):
            shutil.chown(folder, "_apt")  # or apt would download as root
        # With the time limit, the rate keeps an endless answer from filling the disk.
        limits = ["-o", "Acquire::Retries=0", "-o", "Acquire::http::Dl-Limit=1024"]
        said = self.run(apt.HELPER, *limits, "download-file", url, folder + "/file", seconds=_KEY_SECONDS)
        if said["rc"] is None:
            raise OSError("no answer within %d seconds" % _KEY_SECONDS)
        if said["rc"] != 0:
            raise OSError(apt.download_error(said["out"], said["err"]).replace(self.top, ""))
        return guard.read(folder + "/file", 16 << 20)

    def network(self) -> "Network":
        from .apt_network import Network

        return Network(self.run("apt-config", "dump")["out"], self.top)

    def update(self) -> List[str]:
        """Returns the errors."""
        said = self.run("apt-get", "update", seconds=600)
        return [redact(line).replace(self.top, "") for line in apt.update_errors(said["out"], said["err"])]

    def offers(self, wanted: List[str], others: List[str]) -> Dict[str, "Offer"]:
        """For these packages, and for those that provide a wanted one."""
        providers = apt.providers(self.run("apt-cache", "showpkg", "--", *wanted)["out"]) if wanted else {}
        names = wanted + others + [name for listed in providers.values() for name in listed]
        policies = apt.policies(self.run("apt-cache", "policy", "--", *names)["out"]) if names else {}
        nothing: Offer = {"candidate": "", "priority": 0, "versions": [], "providers": []}
        return {name: {**policies.get(name, nothing), "providers": providers.get(name, [])} for name in names}

    def simulate(self, install: List[str], remove: List[str]) -> Tuple["Simulation", str]:
        """With apt's objection, if it has one."""
        said = self.run("apt-get", "--simulate", *apt.INSTALL, *apt.operands(install, remove))
        error = redact(said["out"] + said["err"])[:20000] or "apt-get gave no answer"
        return apt.simulated(said["out"]), "" if said["rc"] == 0 else error

    def sizes(self, installs: Dict[str, "Install"]) -> Tuple[int, int]:
        """The bytes to download, and the bytes once installed."""
        names = ["%s=%s" % (name, versions["new"]) for name, versions in installs.items()]
        stanzas = self.run("apt-cache", "show", "--", *names)["out"].split("\n\n") if names else []
        unique = "\n".join({stanza.split("\n")[0]: stanza for stanza in stanzas}.values())
        download = sum(map(int, re.findall(r"^Size: (\d+)", unique, re.M)))
        return download, 1024 * sum(map(int, re.findall(r"^Installed-Size: (\d+)", unique, re.M)))
