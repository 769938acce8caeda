"""One job on one venv, from root's side: who does the work, with what scratch space and under which lock."""

import contextlib
import copy
import errno
import fcntl
import functools
import os
import re
import shutil
import stat
import time
from typing import TYPE_CHECKING, Dict, Iterator, List, NamedTuple, Optional

from ...probe import accounts, distributions, fetch, guard, layout, packages
from ...probe.accounts import Account
from ...probe.shell import run
from .. import caches, places
from ..running import StepFailed, write_atomically
from . import changes, journal, reconstruction, record
from .downloads import Downloads
from .installer import Installer
from .offline import OfflineInstaller

if TYPE_CHECKING:
    from ..jobs import JobResult, VenvJob, VenvOutcome

_SCRATCH_NOTE = places.STATE + "/scratch"  # names the folder that a job works in, in case it is killed
_LOCK = layout.VENV_STATE + "/lock"
_MADE = layout.VENV_STATE + "/made"  # how many folders were made for a venv that has no record yet
# By whether the job installs: how long it waits for its turn, and how long it may take in all.
_WAIT_SECONDS, _MOST_SECONDS = {True: 1800, False: 60}, {True: 8 * 3600, False: 900}
_MOST_LEVELS = 9
# After these the venv may be half changed, and another run can do better.
_PASSING_TROUBLES = (errno.ETIME, errno.ENOSPC, errno.EDQUOT, errno.ESTALE)
_SYSTEM_AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt"
_WHO_WRITES = (
    "error: gpuprov writes %s as its owner, or as nobody where root owns it and others can write it. "
    "Give all of it to one account or group, or let only root write it."
)


class Network(NamedTuple):
    env: Dict[str, str]
    logins: str
    authorities: bytes


class _Means(NamedTuple):
    """What root makes ready for the process that works in the venv."""

    made: int  # how many folders it has just made
    scratch: str
    network: Network
    progress: int  # an open file


def apply(job: "VenvJob") -> "JobResult":
    path, installs = job["path"], bool(job["python"])
    _clear_scratch()
    made = guard.make_folders(path) if installs else 0
    if job.get("owner") and (made or job["made"]):
        _give(path, job["owner"])
    writer = guard.account(path, layout.VENV_VITALS)
    means = _prepared(job, made, writer) if installs else _Means(0, "", Network({}, "", b""), -1)
    outcome = _attempt(job, means)
    if outcome["error"] and not installs:  # the second attempt first undoes what a killed one left
        outcome = _attempt(job, means)
    _clear_scratch()
    if installs:
        shutil.rmtree(places.WHEELS, ignore_errors=True)
        os.close(means.progress)
        os.remove(places.PROGRESS)
    else:
        caches.drop_ownerless()
    if job.get("drop_cache"):
        caches.drop(writer.uid if writer else os.geteuid())
    if made or job["made"]:
        _remove_folders(path, outcome["levels"], made or _own_levels(path), writer)
    return _result(job, outcome)


def _give(path: str, owner: str) -> None:
    """Only an empty folder that root has just made."""
    account, (parent, name) = accounts.find_user(owner), os.path.split(path)
    if account is None:
        raise StepFailed("error: this host knows no user %s." % owner)
    uid, gid = account.uid, account.gid

    def give() -> None:
        folder = os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        if os.geteuid() == 0 and os.fstat(folder).st_uid == 0 and not os.listdir(folder):
            os.fchown(folder, uid, gid)

    guard.inside(parent, (), give, 60)


def _prepared(job: "VenvJob", made: int, writer: Optional[Account]) -> _Means:
    caches.prepare(writer)
    progress = os.open(places.PROGRESS, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
    return _Means(made, _name_scratch(), _network(job), progress)


def _result(job: "VenvJob", outcome: "VenvOutcome") -> "JobResult":
    path, number, error, notes = job["path"], outcome["errno"], outcome["error"], outcome["notes"]
    if error and job["python"]:
        if number:  # its own paths are relative
            error = "error: in %s: %s" % (path, error)
        if number in (errno.EACCES, errno.EPERM):
            error += "\n" + _WHO_WRITES % path
        raise StepFailed(error)
    if number in _PASSING_TROUBLES:
        raise StepFailed("error: %s could not be taken back: %s" % (path, error))
    # A venv's owner can make it impossible to work in, which must not hold up the rest of a removal.
    if error and number != errno.ENOENT:
        notes.append("%s is left, with gpuprov's packages in it; delete it if unwanted: %s" % (path, error))
    return {"changed": True, "notes": notes}


def _own_levels(path: str) -> int:
    """How many folders are surely gpuprov's where the receipt says that it made the venv."""
    return 2 if path == layout.VENV else 1


def _remove_folders(path: str, levels: int, sure: int, writer: Optional[Account]) -> None:
    """The venv's own and those made above it, once empty. Whoever can write the record may have raised `levels`."""
    for level in range(min(levels, _MOST_LEVELS)):
        if level < sure or writer is None:
            guard.remove_if_empty(path)
        else:
            with contextlib.suppress(OSError):
                guard.call(writer, functools.partial(os.rmdir, path), 60)
        path = os.path.dirname(path)


def _attempt(job: "VenvJob", means: _Means) -> "VenvOutcome":
    work, seconds = functools.partial(_in_the_venv, job, means), _MOST_SECONDS[bool(job["python"])]
    try:
        return guard.inside(job["path"], layout.VENV_VITALS, work, seconds)
    except OSError as error:
        return {"notes": [], "errno": error.errno, "error": str(error), "levels": means.made}


def _in_the_venv(job: "VenvJob", means: _Means) -> "VenvOutcome":
    os.umask(_umask())
    outcome: VenvOutcome = {"notes": [], "errno": None, "error": "", "levels": 0}
    with _turn(_WAIT_SECONDS[bool(job["python"])]):
        if means.made:
            with open(_MADE, "w") as file:
                file.write(str(means.made))
        saved = journal.recover()
        known = record.read() or _first_record(job)
        try:
            _change(job, known, means, outcome["notes"])
        except (StepFailed, OSError) as error:
            outcome["errno"], outcome["error"] = getattr(error, "errno", None), str(error)
        finally:
            saved += journal.recover()
        with contextlib.suppress(FileNotFoundError):
            os.remove(_MADE)
        outcome["levels"] = 0 if os.path.exists(record.PATH) else known.levels
    outcome["notes"] += ["set aside in %s, as something has taken its place: %s" % (job["path"], path) for path in saved]
    return outcome


def _umask() -> int:
    """A team's venv stays the team's."""
    return 0o002 if os.stat(".").st_mode & stat.S_IWGRP and os.geteuid() != 0 else 0o022


def _first_record(job: "VenvJob") -> record.Record:
    known = reconstruction.record(job["made"], job["recorded"])
    if job["made"] and job["path"] == layout.VENV:
        known.levels = _own_levels(job["path"])
    with contextlib.suppress(OSError, ValueError):
        known.levels = int(guard.read_regular(_MADE, 1))
    return known


def _change(job: "VenvJob", known: record.Record, means: _Means, notes: List[str]) -> None:
    if job["python"]:
        scratch, network = means.scratch, means.network
        os.mkdir(scratch, 0o700)
        bundle = scratch + "/authorities.pem"
        with open(bundle, "wb") as file:
            file.write(network.authorities)
        env = dict(network.env, HOME=scratch, TMPDIR=scratch, SSL_CERT_FILE=bundle, PIP_CERT=bundle, GIT_SSL_CAINFO=bundle)
        cache = caches.own()
        downloads = Downloads(means.progress, (cache or scratch + "/.cache") + "/uv")
        if cache:
            env.update(UV_CACHE_DIR=cache + "/uv", UV_PYTHON_CACHE_DIR=cache + "/python", PIP_CACHE_DIR=cache + "/pip")
        kind = OfflineInstaller if job.get("from_bundle") else Installer
        notes += changes.install(job, known, kind(scratch, env, network.logins, downloads))
        notes += ["downloaded %s for %s" % (downloads.total(), job["path"])] if downloads.total() and kind is Installer else []
    if "keep" in job:
        try:
            notes += changes.take_back(job, copy.deepcopy(known))
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            journal.recover()
            notes += changes.take_back(job, known, is_disk_full=True)


@contextlib.contextmanager
def _turn(seconds: float) -> Iterator[None]:
    """Hosts that share the venv take turns. The lock's file goes with the turn, so that a failure leaves nothing."""
    deadline = time.monotonic() + seconds
    lock = _try_lock()
    while lock is None:
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, "Something else has held this lock for too long", _LOCK)
        time.sleep(1)
        lock = _try_lock()
    try:
        yield
    finally:
        os.remove(_LOCK)
        os.close(lock)
        with contextlib.suppress(OSError):
            os.rmdir(layout.VENV_STATE)


def _try_lock() -> Optional[int]:
    with contextlib.suppress(FileExistsError):
        os.mkdir(layout.VENV_STATE)
    if os.path.islink(layout.VENV_STATE):
        raise OSError(errno.ELOOP, "gpuprov's own folder is a link", layout.VENV_STATE)
    try:
        lock = os.open(_LOCK, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)
    except FileNotFoundError:  # the last holder has just taken the folder away
        return None
    with contextlib.suppress(BlockingIOError, PermissionError, FileNotFoundError):
        fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.path.samestat(os.fstat(lock), os.lstat(_LOCK)):
            return lock
    os.close(lock)
    return None


def _network(job: "VenvJob") -> Network:
    """What only root can read. Credentials travel in variables, which other users cannot see, never in arguments."""
    network = packages.network()
    logins, authorities = network.logins + distributions.text(places.STATE + "/logins"), job.get("authority", "").encode()
    for path in filter(os.path.exists, (_SYSTEM_AUTHORITIES, layout.AUTHORITY)):
        authorities += guard.read(path, 1 << 24)
    env = {"PIP_DISABLE_PIP_VERSION_CHECK": "1", "PIP_NO_INPUT": "1"}
    env.update(UV_LINK_MODE="hardlink", UV_COMPILE_BYTECODE="0", UV_HTTP_TIMEOUT="300")
    env.update(network.proxy_variables("https://pypi.org/"))
    if job.get("proxy"):
        env.update(dict.fromkeys(("http_proxy", "https_proxy"), fetch.with_login(job["proxy"], logins)))
    if job["index"]:
        index = fetch.with_login(job["index"], logins)
        env.update(PIP_INDEX_URL=index, UV_DEFAULT_INDEX=index)
    servers = [job["index"]] + [wheel["index"] for wheel in job["install"]] + job.get("sources", [])
    plain = re.findall(r"http://([^/:]+)", " ".join(servers))
    if plain:
        env["PIP_TRUSTED_HOST"] = " ".join(plain)
    return Network(env, logins, authorities)


def _name_scratch() -> str:
    folder = "/var/tmp/gpuprov-venv-" + os.urandom(8).hex()
    write_atomically(_SCRATCH_NOTE, folder.encode(), 0o600)
    return folder


def _clear_scratch() -> None:
    """Only one job runs on a host at a time."""
    with contextlib.suppress(FileNotFoundError):
        folder = guard.read_regular(_SCRATCH_NOTE, 100).decode()
        with contextlib.suppress(OSError):
            guard.call(guard.account(folder), functools.partial(shutil.rmtree, folder), 600)
        os.remove(_SCRATCH_NOTE)
