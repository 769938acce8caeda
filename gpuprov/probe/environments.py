"""Evidence about a venv or conda environment, from its files alone. They are read with their owner's rights."""

import glob
import json
import os
import re
import stat
from typing import TYPE_CHECKING, Container, Dict, List, Optional, Set, Tuple

from . import distributions, elf, guard, layout
from .accounts import Account, name_of
from .shell import run
from .tree import Tree, disk

if TYPE_CHECKING:
    from .shapes import EnvironmentFound, FrameworkFound

# Only what an import always loads: optional plug-ins link things that nobody needs.
CORE_LIBRARIES = {
    "tensorflow": ("libtensorflow_framework.so.?", "libtensorflow_cc.so.?", "python/_pywrap_tensorflow_internal.so"),
    "torch": ("lib/libtorch_c[pu]*.so", "lib/libtorch_hip.so", "lib/libc10*.so"),
    "paddle": ("*/libpaddle.so", "libs/libphi*.so"),
    "jax": ("../jax_plugins/*/xla_*_plugin.so", "../jax_rocm*_plugin/*.so"),
}
_BUILD_FACTS = {
    "tensorflow": "python/platform/build_info.py",
    "torch": "version.py",
    "paddle": "version/__init__.py",
}
_FACT = re.compile(r"^(?:build_info|cuda|hip|cuda_version)\b.*=.*", re.M)
_BUNDLES = ("*", "*/*", "*/lib/*", "*/libs/*", "*/python/*", "nvidia/*/lib/*", "_rocm_sdk*/lib/*/lib/*", "_solib*/*/*")
_VARIABLES = re.compile(r"(import os(; os\.environ\.setdefault\('\w+', '[^'\n]*'\))+\n)?")
# These do not make a folder someone's own.
_NO_OCCUPANTS = {layout.VENV_STATE, layout.VENV_OLD_LOCK, "lost+found"}
_SECONDS = 20


def examine(tree: Tree, path: str, user: Optional[Account], env: Dict[str, str]) -> "EnvironmentFound":
    top = tree.root + path
    reader = guard.account(top, layout.VENV_VITALS)
    try:
        found, anchor, uid = guard.call(reader, lambda: _look(top), _SECONDS)
    except OSError as error:
        tree.unreadable.append(path)
        return {"unreadable": "%s: %s" % (reader.name, error.strerror) if reader else str(error.strerror)}
    real = found["real"] = found["real"][len(tree.root) :]
    found["nearest"] = anchor[len(tree.root) :]
    found["filesystem"], found["share"] = _filesystem(tree, real)
    found["exported"] = _is_exported(tree, real)
    found["owner"] = name_of(uid)
    found["closed"] = _closed_folder(anchor, user)
    found["shadowing"] = [each[len(tree.root) :] for each in found["shadowing"]]
    loadable = _system_libraries(tree, env) if found["frameworks"] else set()
    for framework in found["frameworks"].values():
        framework["unresolved"] = sorted(set(framework["unresolved"]) - loadable)
    return found


def _look(top: str) -> Tuple["EnvironmentFound", str, int]:
    """With the nearest folder that exists, and its owner."""
    anchor = _nearest_existing(top)
    entries = set(os.listdir(top)) if os.path.isdir(top) else set()
    site = distributions.site_packages(top)
    if "lib" in entries and os.path.isdir(top + "/lib"):  # glob takes a closed folder for an empty one
        for folder in [top + "/lib"] + glob.glob(glob.escape(top) + "/lib/python3*/"):
            os.listdir(folder)
    frameworks = [name for name in CORE_LIBRARIES if site and os.path.isdir(site + "/" + name)]
    variables = distributions.text(site + "/" + layout.VENV_VARIABLES) if site else ""
    toolkit = "".join(re.findall(r"folders = '([\w/.:+-]+)'", variables)[:1])
    bundled = _bundled(top, site, toolkit) if frameworks else {}
    installed, marker = distributions.installed(site), _marker(top + "/" + layout.VENV_MARKER)
    ours = set(json.loads(marker)["distributions"] if marker not in ("", layout.DAMAGED) else ())
    needs = {name: _needs(each, installed) for name, each in installed.items() if name not in ours}
    found: EnvironmentFound = {
        "real": os.path.realpath(top),
        "is_environment": bool(site and entries & {"pyvenv.cfg", "conda-meta"}),
        "is_conda": "conda-meta" in entries,
        "occupied": bool(entries - _NO_OCCUPANTS) or (os.path.lexists(top) and not os.path.isdir(top)),
        "runnable": os.path.exists(top + "/bin/python"),
        "interrupted": os.path.lexists(top + "/" + layout.VENV_JOURNAL),
        "disk": disk(anchor),
        "python": "".join(re.findall(r"/python(3\.\d+)/site-packages$", site)),
        "exists": anchor == top,
        "writable": os.access(anchor, os.W_OK),
        "distributions": {name: each.version for name, each in installed.items()},
        "marker": marker,
        "relied_on": sorted({need.name for each in needs.values() for need in each} if ours else ()),
        "their_needs": {
            name: [need.name + need.bounds for need in each if need.bounds] for name, each in needs.items()
        },
        "incomplete": sorted(name for name in ours.intersection(installed) if not installed[name].is_importable()),
        # Only text of gpuprov's own form is passed on: a link may lead to anything that the owner can read.
        "variables": variables
        if _VARIABLES.fullmatch(variables.replace(layout.VENV_LIBRARIES % toolkit, ""))
        else "edited",
        "bundled": sorted(name for name in bundled if re.match(r"lib(cu|nv|nccl|amd|hip|hsa|roc|rccl|MIOpen)", name)),
        "shadowing": glob.glob(glob.escape(top) + "/lib/libcuda.so.1"),
        "frameworks": {name: _framework(site, name, bundled) for name in frameworks},
    }
    return found, anchor, os.stat(anchor).st_uid


def _nearest_existing(path: str) -> str:
    while True:
        try:
            os.stat(path)
            return path
        except (FileNotFoundError, NotADirectoryError):
            path = os.path.dirname(path)


def _marker(path: str) -> str:
    """Written out afresh, so that nothing else in the file is passed on."""
    if not os.path.lexists(path):
        return ""
    try:
        marker = json.loads(distributions.text(path))
        names = [name for name in marker["distributions"] if re.fullmatch(r"[a-z0-9-]{1,100}", name)]
        return json.dumps({"writer": re.findall(r"^[\w.-]{0,255}$", marker["writer"])[0], "distributions": names})
    except (ValueError, KeyError, TypeError, IndexError, RecursionError):
        return layout.DAMAGED


def _needs(one: distributions.Distribution, installed: Container[str]) -> List[distributions.Requirement]:
    return [need for need in one.requirements() if not need.only_for and need.name in installed]


def _framework(site: str, name: str, bundled: Dict[str, str]) -> "FrameworkFound":
    cores = [
        core for pattern in CORE_LIBRARIES[name] for core in glob.glob(glob.escape(site) + "/%s/%s" % (name, pattern))
    ]
    facts = distributions.text("%s/%s/%s" % (site, name, _BUILD_FACTS.get(name, "")))
    return {
        "facts": "\n".join(_FACT.findall(facts))[:4000],
        "unresolved": sorted(_linked(cores, bundled) - set(bundled) - _deep_within(site, name)),
        "unloadable": [os.path.basename(core) for core in cores if not _has_content(core)],
        "run": None,
    }


def _deep_within(site: str, name: str) -> Set[str]:
    """The wheel's own libraries that lie below the usual folders."""
    records = glob.glob(glob.escape(site) + "/%s*.dist-info/RECORD" % name)
    lines = [line for record in records for line in distributions.text(record).split("\n") if ".so" in line]
    paths = [line.split(",")[0] for line in lines]
    return {os.path.basename(path) for path in paths if os.path.exists(os.path.join(site, path))}


def _has_content(path: str) -> bool:
    return os.path.exists(path) and stat.S_ISREG(os.stat(path).st_mode) and os.path.getsize(path) > 0


def _bundled(top: str, site: str, toolkit: str) -> Dict[str, str]:
    """With the libraries of the venv's own toolkit, whose folders are parted by colons."""
    patterns = [glob.escape(site) + "/" + pattern + ".so*" for pattern in _BUNDLES] + [glob.escape(top) + "/lib/*.so*"]
    patterns += [folder + "/*.so*" for folder in toolkit.split(":") if folder]
    return {os.path.basename(path): path for pattern in patterns for path in glob.glob(pattern)}


def _linked(cores: List[str], bundled: Dict[str, str]) -> Set[str]:
    """Through the wheel's own libraries too."""
    names: Set[str] = set()
    waiting = list(cores)
    while waiting:
        new = set(elf.needed(waiting.pop())) - names
        names |= new
        waiting += [bundled[name] for name in new if name in bundled]
    return names


def _system_libraries(tree: Tree, env: Dict[str, str]) -> Set[str]:
    cached = re.findall(r"^\s+(\S+) \(", run(["ldconfig", "-p", "-C", tree.root + "/etc/ld.so.cache"])["out"], re.M)
    folders = [folder for folder in env.get("LD_LIBRARY_PATH", "").split(":") if folder]
    return set(cached) | {os.path.basename(path) for f in folders for path in tree.find(glob.escape(f) + "/*.so*")}


def _filesystem(tree: Tree, path: str) -> Tuple[str, str]:
    """The type of the filesystem that holds the path, and the path's name on the device or server behind it."""
    mounts = [line.replace("\\040", "\0").split(" ") for line in tree.text("/proc/self/mounts").splitlines()]
    places: List[Tuple[str, str, str]] = [(m[1].replace("\0", " ").rstrip("/"), m[2], m[0]) for m in mounts]
    holders = [place for place in reversed(places) if (path + "/").startswith(place[0] + "/")]
    point, kind, device = max(holders, key=lambda place: len(place[0]), default=("", "", ""))
    return kind, device.rstrip("/") + path[len(point) :]


def _is_exported(tree: Tree, path: str) -> bool:
    """On the file server itself, a shared venv lies on a local disk."""
    exports = [line.split()[0] for line in tree.text("/var/lib/nfs/etab").splitlines() if line.strip()]
    return any((path + "/").startswith(folder.rstrip("/") + "/") for folder in exports)


def _closed_folder(path: str, user: Optional[Account]) -> str:
    """The path, if the user cannot enter it."""
    return path if user and path != "/opt" and run(["test", "-x", path], user=user)["rc"] == 1 else ""
