"""Renames that happen all or not at all. They are written down first, so that any later run can undo half of them."""

import contextlib
import ctypes
import errno
import glob
import json
import os
import re
import shutil
import stat
from typing import Dict, List, NamedTuple, Set, Tuple

from ...probe import distributions
from ...probe.layout import VENV_JOURNAL, VENV_STATE

WORK = os.path.dirname(VENV_JOURNAL)
KEPT = VENV_STATE + "/kept"
SAVED = ".gpuprov-saved"
_LIBC = ctypes.CDLL(None, use_errno=True)


class Move(NamedTuple):
    """Between a place in the venv and one that nothing else uses, so that the latter shows whether it was made."""

    path: str
    private: str
    is_inward: bool
    stamp: List[int]

    @property
    def ends(self) -> Tuple[str, str]:
        """From and to."""
        return (self.private, self.path) if self.is_inward else (self.path, self.private)


def inward(private: str, path: str) -> Move:
    return Move(path, private, True, _stamp(private))


def outward(path: str, private: str) -> Move:
    is_folder = stat.S_ISDIR(os.lstat(path).st_mode)
    return Move(path, private, False, [] if is_folder else _stamp(path))  # a folder is empty when its turn comes


def commit(moves: List[Move]) -> None:
    """On any failure the caller must `recover`."""
    with open(VENV_JOURNAL + ".new", "w") as file:
        json.dump(moves, file)
    _sync()
    os.rename(VENV_JOURNAL + ".new", VENV_JOURNAL)
    _sync()
    for move in moves:
        source, target = move.ends
        if os.path.lexists(target) or _stamp(source) != move.stamp:
            raise OSError(errno.EBUSY, "Someone changed this while gpuprov was at work", move.path)
        if move.is_inward or move.stamp:
            os.rename(source, target)
        else:
            _take_folder_out(source, target)
    _sync()
    os.remove(VENV_JOURNAL)
    _sync()
    recover()


def recover() -> List[str]:
    """Settles a commit that did not end, and clears the work away. Returns the files that had to be set aside.

    It is undone, unless someone has installed packages since the new ones began to show: theirs may rely on those.
    """
    saved = []
    if os.path.exists(VENV_JOURNAL):
        moves = _read()
        newcomers = _installed_since(moves)
        if newcomers and any(move.is_inward and _is_made(move) for move in moves if _is_metadata(move.path)):
            _finish(moves, newcomers)
        else:
            saved = _go_back(moves, newcomers)
        _sync()
        os.remove(VENV_JOURNAL)
        _sync()
    shutil.rmtree(WORK, ignore_errors=True)
    for folder, _, _ in os.walk(KEPT, topdown=False):
        with contextlib.suppress(OSError):
            os.rmdir(folder)
    return saved


def aside(path: str) -> str:
    """A free name beside the file, but not within a .dist-info, which must be able to go."""
    name = path.replace(".dist-info/", ".dist-info.") + SAVED
    return next(each for each in ["%s%s" % (name, n or "") for n in range(1000)] if not os.path.lexists(each))


def _go_back(moves: List[Move], newcomers: Set[str]) -> List[str]:
    for move in [move for move in reversed(moves) if move.is_inward]:
        _undo(move)
    outward_moves = [move for move in reversed(moves) if not move.is_inward]
    # Where someone has installed another build, the earlier one's metadata stays out, and a kept one stays whole.
    superseded = [move for move in outward_moves if _package(move.path) in newcomers]
    shelves = tuple({move.private[: -len(move.path)] for move in superseded if move.private.startswith(KEPT)})
    returning = [move for move in outward_moves if not (_package(move.path) in newcomers or move.private.startswith(shelves))]
    return [name for move in returning for name in _undo(move)]


def _finish(moves: List[Move], newcomers: Set[str]) -> None:
    """Only metadata is still to move, since that goes last."""
    for move in moves:
        source, target = move.ends
        is_free = not os.path.lexists(target) and os.path.isdir(os.path.dirname(target) or ".") and is_direct(move.path)
        if not _is_made(move) and is_free and _stamp(source) == move.stamp and _package(move.path) not in newcomers:
            os.rename(source, target)
    for move in [move for move in reversed(moves) if move.is_inward and _package(move.path) in newcomers]:
        _undo(move)


def _installed_since(moves: List[Move]) -> Set[str]:
    """The packages whose metadata is neither from before the commit nor of its making."""
    stamps: Dict[str, List[List[int]]] = {}
    for move in moves:
        stamps.setdefault(move.path, []).append(move.stamp)
    began = distributions.modified_at(VENV_JOURNAL)
    return {
        _package(path)
        for path in glob.glob(glob.escape(site()) + "/*.dist-info/METADATA")
        if (_stamp(path) not in stamps[path] if path in stamps else distributions.modified_at(os.path.dirname(path)) > began)
    }


def _is_made(move: Move) -> bool:
    return os.path.lexists(move.private) != move.is_inward


def _is_metadata(path: str) -> bool:
    return (bool(_package(path)) and ".dist-info/" in path) or path.startswith(VENV_STATE + "/")


def _package(path: str) -> str:
    """Of an installed package's .dist-info, or a file in it. Other paths have none."""
    match = re.search(r"site-packages/([^/-]+)-[^/]*\.dist-info(/|$)", path)
    return distributions.canonical(match.group(1)) if match else ""


def _take_folder_out(path: str, private: str) -> None:
    """A twin stands in for it, since overlayfs cannot rename a folder that came with an image."""
    os.mkdir(private)
    with contextlib.suppress(PermissionError):
        os.chown(private, -1, os.stat(path).st_gid)
    shutil.copystat(path, private)
    os.rmdir(path)


def _undo(move: Move) -> List[str]:
    """What someone has made or edited since the interruption stays where it is."""
    if not _is_made(move) or not is_direct(move.path):
        return []
    if move.is_inward:
        if _stamp(move.path) == move.stamp:
            os.makedirs(os.path.dirname(move.private), exist_ok=True)
            os.rename(move.path, move.private)
        return []
    if not os.path.lexists(move.path):
        os.makedirs(os.path.dirname(move.path) or ".", exist_ok=True)
        os.rename(move.private, move.path)
    elif move.private.startswith(KEPT):
        name = aside(move.path)
        os.rename(move.private, name)
        return [name]
    return []


def _stamp(path: str) -> List[int]:
    """Changes when a file is edited, or a folder is no longer empty. Only empty folders are moved."""
    try:
        found = os.lstat(path)
    except OSError:
        return [-1]
    if stat.S_ISDIR(found.st_mode):
        return [len(os.listdir(path))] if os.listdir(path) else []
    return [found.st_size, found.st_mtime_ns]


def _read() -> List[Move]:
    try:
        moves = [Move(*each) for each in json.loads(distributions.text(VENV_JOURNAL))]
        if all(is_within(move.path) and is_within(move.private) for move in moves):
            return moves
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise OSError(errno.EINVAL, "gpuprov cannot read its own journal", VENV_JOURNAL)


def site() -> str:
    """The site-packages of the venv that is the working directory."""
    return distributions.site_packages(".")[len("./") :]


def is_direct(path: str) -> bool:
    """No link or file stands in for a folder on the way. Behind a link lie someone's own files."""
    folder = os.path.dirname(path)
    is_folder = not os.path.lexists(folder) or (os.path.isdir(folder) and not os.path.islink(folder))
    return not folder or (is_folder and is_direct(folder))


def is_within(path: str) -> bool:
    return path == os.path.normpath(path) and not path.startswith(("/", "../")) and path not in (".", "..")


def _sync() -> None:
    """One call for the whole filesystem costs far less than one for each of thousands of files."""
    folder = os.open(WORK, os.O_RDONLY)
    try:
        if _LIBC.syncfs(folder):
            raise OSError(ctypes.get_errno(), "The disk did not take what was written")
    finally:
        os.close(folder)
