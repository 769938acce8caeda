"""Runs apt and dpkg while gpuprov itself holds their lock, so that whatever changes meanwhile is its own doing."""

import contextlib
import fcntl
import functools
import glob
import os
import threading
import time
from typing import IO, TYPE_CHECKING, Dict, Iterable, Iterator, List, Sequence, Tuple

from ...probe import apt
from ...probe.shell import run
from ..running import StepFailed, call
from . import dpkg

if TYPE_CHECKING:
    from ...probe.shapes import Simulation

# All that apt decides by.
SETTINGS = ("/etc/apt/*", "/etc/apt/*/*", "/var/lib/dpkg/arch")
LISTS = ("/var/lib/apt/lists/*_*",)
_PACKAGES = ("/var/lib/dpkg/status", "/var/lib/dpkg/updates/*", "/var/lib/apt/extended_states")

_WAIT_SECONDS = 1800
_LOCK_IS_HELD = ("Could not get lock", "locked by another process", "lock was locked")
_APT = ["apt-get", "-y", "-q", "-o", "Dpkg::Use-Pty=0", "-o", "Acquire::Retries=2"]
_KEEP_EDITS = ["--force-confdef", "--force-confold"]
_NO_LOCKING = ["-o", "Debug::NoLocking=true"]


@contextlib.contextmanager
def lock() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for path in dpkg.INSTALL_LOCKS:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            _wait_for(stack.enter_context(open(os.open(path, os.O_RDWR | os.O_CREAT, 0o640), "r+")), path)
        # Tells dpkg that its caller has the lock, as apt itself would.
        apt.ENV["DPKG_FRONTEND_LOCKED"] = "1"
        stack.callback(apt.ENV.pop, "DPKG_FRONTEND_LOCKED")
        yield


def _wait_for(file: IO[str], path: str) -> None:
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(BlockingIOError, PermissionError):
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        time.sleep(0.5)
    raise StepFailed("E: Could not get lock %s in %d minutes." % (path, _WAIT_SECONDS // 60))


def stamp(patterns: Iterable[str]) -> str:
    """Differs once any of these files has come, gone or been written."""
    marks = []
    for path in sorted(path for pattern in patterns for path in glob.glob(pattern)):
        with contextlib.suppress(OSError):
            found = os.stat(path)
            marks.append((path, found.st_ino, found.st_size, found.st_ctime_ns))
    return repr(marks)


def update() -> bool:
    """Whether every source answered. A bundle's indexes need no update."""
    return "APT_CONFIG" in apt.ENV or _patiently(_APT + ["-o", "APT::Update::Error-Mode=any", "update"], check=False)


def download(operands: List[str]) -> None:
    """Simulates the install meanwhile, since that takes apt a second and is asked for next."""

    def simulate_ahead() -> None:
        with contextlib.suppress(StepFailed):
            simulate(operands)

    ahead = threading.Thread(target=simulate_ahead)
    ahead.start()
    try:
        install(["--download-only"] + operands)
    finally:
        ahead.join()


def install(arguments: Iterable[str], check: bool = True) -> bool:
    options = [word for flag in _KEEP_EDITS for word in ("-o", "Dpkg::Options::=" + flag)]
    return _patiently(_APT + _NO_LOCKING + options + apt.INSTALL + list(arguments), check)


def simulate(arguments: List[str]) -> "Simulation":
    return _simulate(tuple(arguments), stamp(SETTINGS + LISTS + _PACKAGES))


@functools.lru_cache(maxsize=1)
def _simulate(arguments: Tuple[str, ...], state: str) -> "Simulation":
    """An answer holds only for the `state` in which it was given."""
    output = run(["apt-get", "--simulate"] + apt.INSTALL + list(arguments), 300, env=apt.ENV)
    if output["rc"] != 0:
        raise StepFailed("%s%s\napt-get exited with %s." % (output["out"], output["err"], output["rc"]))
    return apt.simulated(output["out"])


def configure(check: bool = True) -> None:
    _dpkg(["--configure", "-a"] + _KEEP_EDITS, check)


def mark(how: str, names: Iterable[str]) -> None:
    listed = sorted(names)
    if listed:
        _patiently(["apt-mark"] + _NO_LOCKING + [how, "--"] + listed)


def select_for_install(names: Iterable[str]) -> None:
    """dpkg remembers a removal that failed, and would try it again."""
    selections = "".join("%s install\n" % name for name in dpkg.unambiguous(names))
    if selections:
        run(["dpkg", "--set-selections"], 60, selections, apt.ENV)


def uninstall(names: Sequence[str], purge: Iterable[str], force: bool = False) -> None:
    """Nothing is purged until all are removed, so that a failure loses no configuration."""
    had_opt = os.path.isdir("/opt")
    try:
        _take_out("--remove", names, force)
        _take_out("--purge", sorted(purge), force)
    finally:
        if had_opt:  # no base package owns it, so dpkg takes it away with the last package that had files there
            os.makedirs("/opt", exist_ok=True)


def _take_out(action: str, names: Sequence[str], force: bool) -> None:
    def left() -> List[str]:
        there = dpkg.known() if action == "--purge" else dpkg.present()
        return dpkg.unambiguous(name for name in names if name in there)

    command = [action, "--force-remove-reinstreq"] + ["--force-depends"] * force + ["--"]
    going = left()
    if not going or _dpkg(command + going, check=False):
        return
    stuck = left()
    for name in stuck if force else ():  # a package whose own scripts fail can leave only without them
        for script in ("prerm", "postrm"):
            for path in run(["dpkg-query", "--control-path", name, script])["out"].split():
                os.remove(path)
    if stuck:
        _dpkg(command + stuck)


def archive(name: str, version: str) -> str:
    """The file that apt downloaded that package in, if it is still there."""
    bare, _, foreign = name.partition(":")
    start = glob.escape("%s/%s_%s_" % (dpkg.ARCHIVES, bare, version.replace(":", "%3a")))
    found = {path[: -len(".deb")].rpartition("_")[2]: path for path in glob.glob(start + "*.deb")}
    if foreign or not found:
        return found.get(foreign, "")
    return found.get(dpkg.architecture()) or found.get("all", "")


def exact(versions: Dict[str, str]) -> List[str]:
    return apt.operands(["%s=%s" % pair for pair in sorted(versions.items())], [])


def _dpkg(arguments: List[str], check: bool = True) -> bool:
    return _patiently(["dpkg"] + arguments, check)


def _patiently(argv: List[str], check: bool = True) -> bool:
    """The package lists and dpkg's database have locks of their own."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            return call(argv)
        except StepFailed as failure:
            if not any(words in str(failure) for words in _LOCK_IS_HELD) or time.monotonic() > deadline:
                if check:
                    raise
                return False
        time.sleep(2)
