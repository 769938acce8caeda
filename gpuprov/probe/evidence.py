"""One pass over a host. Everything is raw: gpuprov.host gives it meaning."""

import glob
import os
import sys
import threading
from typing import TYPE_CHECKING, Any, Dict, List, Optional, Tuple

from . import accounts, guard, hardware, layout, packages, proof, readers, standing, units
from .accounts import Account
from .hints import Hints
from .redact import redact
from .tree import Tree

if TYPE_CHECKING:
    from .shapes import (
        EnvironmentFound,
        Evidence,
        OwnState,
        ProbeRequest,
        ProcessFound,
        ProofRequest,
        Transcript,
        Watched,
    )


def collect(request: "ProbeRequest") -> "Evidence":
    tree = Tree(request.get("root", "/"))
    tree.read(layout.RECEIPT)
    receipt = Hints(tree.files.get(layout.RECEIPT, ""))
    own = _own(tree)
    own_receipt = Hints(own["receipt"] or "" if own else "")
    projects = _to_prove(tree, own_receipt.projects() + receipt.projects(), request)
    users = _unique(receipt.asked("users") + request.get("users", []))
    groups = _unique(["video", "render"] + receipt.asked("groups") + request.get("groups", []))
    caller = accounts.name_of(os.getuid())
    env = dict(receipt.env(), **request.get("env", proof.caller_variables()))
    first = _first_user(request, users)
    user = accounts.find_user(first) if first else None

    vendors = hardware.collect(tree)
    apus = hardware.integrated(tree, request.get("integrated", []))
    ignored = hardware.left_alone(tree, receipt.asked("ignore_gpus") + request.get("ignore", []), apus)
    proofs: Dict[str, Transcript] = {}
    tasks: Dict[str, Tuple[ProofRequest, Optional[Account]]] = {}

    def prove(vendor: str) -> None:
        task: ProofRequest = {
            "vendor": vendor,
            "root": tree.root,
            "compute": bool(request.get("compute")),
            "bench": bool(request.get("bench")),
            "burn": request.get("burn", 0),
            "skip": ignored,
            "apus": apus,
        }
        task, runner = tasks[vendor] = _whole_task(task, receipt, projects, user, env)
        proofs[vendor] = proof.prove(task, runner, env, request.get("seconds", 45))

    counters: List[Transcript] = []

    def read_counters() -> None:
        counters.append(proof.read_counters(_library_writer(receipt, env), env, request.get("seconds", 45)))

    workers = [threading.Thread(target=prove, args=(vendor,)) for vendor in vendors]
    if "nvidia" in vendors and not tree.root:
        workers.append(threading.Thread(target=read_counters))
    for worker in workers:
        worker.start()
    watched = _watched(request, receipt)
    standing.collect(tree, watched["paths"])
    database = packages.database(tree)
    readings: Any = readers.collect(readers.Context(tree, request, receipt, database, vendors))
    found: Evidence = readings  # each reader's result is under its name
    found["dpkg"], found["dpkg_error"] = database.listing, database.error
    found["units"] = units.enablement(tree, _unique(standing.UNITS + watched["units"]))
    found["active_units"] = units.active(tree, list(found["units"]))
    named = users + [first or caller] + receipt.owners() + request.get("owners", [])
    found["users"] = accounts.describe_users(_unique(named), tree.text("/etc/passwd"))
    if own:
        found["own"] = own
    found["groups"] = accounts.describe_groups(groups)
    if watched["paths"] or watched["units"]:
        found["watched"] = watched
    for worker in workers:
        worker.join()

    found["proofs"], found["processes"] = proofs, _gpu_holders(tree, proofs)
    if counters:
        found["nvidia_counters"] = counters[0]
    is_busy = any(event.get("busy") for transcript in proofs.values() for event in transcript["events"])
    if request.get("burn") and not is_busy:
        from . import burn

        cards = [card for vendor in proofs for card in burn.fit_cards(proofs[vendor], *tasks[vendor], env)]
        if cards:
            found["burn"] = burn.burn(cards, request["burn"], burn.sampler(tree, _library_writer(receipt, env), env))
    venvs = receipt.venvs() + own_receipt.venvs() + request.get("venvs", [])
    found["environments"] = _environments(tree, venvs, user, env)
    if found["environments"] and request.get("deep") and not is_busy:
        from . import framework_runs

        variables = framework_runs.confined(env, proofs, ignored)
        if variables is not None:
            for path in _unique(projects + ([] if request.get("only_venvs") else request.get("venvs", []))):
                framework_runs.add(tree.root + path, found["environments"][path], user, variables)
    if request.get("engines") or request.get("container") or receipt.request.get("containers"):
        from . import engines

        found["engines"] = engines.survey(request.get("container", ""), sorted(vendors), bool(request.get("compute")))
    if request.get("trial_run") and not is_busy:
        from . import trial_container

        found["trial_run"] = trial_container.prove(request["trial_run"], found["engines"], ignored)
    found.update(
        {
            "format": layout.EVIDENCE_FORMAT,
            "files": tree.files,
            "links": tree.links,
            "stats": tree.stats,
            "unreadable": sorted(set(tree.unreadable)),
            "env": env,
            "uid": os.geteuid(),
            "gids": os.getgroups() + [os.getegid()],
            "caller": caller,
            "proof_user": user.name if user else caller,
            "machine": os.uname().machine,
            "python": "%d.%d" % sys.version_info[:2],
            "glibc": _glibc(),
        }
    )
    return found


def _own(tree: Tree) -> Optional["OwnState"]:
    """What the caller has set up without root."""
    if os.geteuid() == 0:
        return None
    state = layout.own_state()
    path = state + "/receipt.json"
    return {"state": state, "receipt": redact(tree.text(path)) if os.path.isfile(tree.root + path) else None}


def _to_prove(tree: Tree, projects: List[str], request: "ProbeRequest") -> List[str]:
    """Root steps down to each venv's owner. Anyone else would run another's code as themselves."""

    def is_trusted(path: str) -> bool:
        place = tree.root + path
        return os.geteuid() == 0 or (os.path.exists(place) and os.stat(place).st_uid in (0, os.geteuid()))

    return [path for path in _unique(projects) if path in (request.get("only_venvs") or projects) and is_trusted(path)]


def _first_user(request: "ProbeRequest", users: List[str]) -> str:
    """Whom root proves as. Anyone else can prove only as themselves."""
    if os.geteuid() != 0:
        return ""
    invoker = os.environ.get("SUDO_USER", "") if request.get("as_caller") else ""
    return request.get("first_user") or (users[0] if users else invoker)


def _watched(request: "ProbeRequest", receipt: Hints) -> "Watched":
    """Without what could be no file's path or unit's name."""
    paths = _unique(receipt.watched("paths") + request.get("paths", []))
    names = _unique(receipt.watched("units") + request.get("units", []))
    return {
        "paths": [path for path in paths if path.isprintable() and os.path.abspath(path) == path],
        "units": [name for name in names if name.isprintable() and name[:1].isalnum() and "/" not in name],
    }


def _whole_task(
    task: "ProofRequest",
    receipt: Hints,
    projects: List[str],
    user: Optional[Account],
    env: Dict[str, str],
) -> Tuple["ProofRequest", Optional[Account]]:
    """With the account that computes."""
    toolkit = receipt.toolkit_major(task["vendor"])
    venvs = projects[:1] if task["vendor"] == "amd" and task["compute"] and not toolkit else []
    if venvs:  # AMD's torch brings its own HIP
        from . import framework_runs

        user = framework_runs.runner(venvs[0], user)
    if user is None or user.uid == 0:
        user = _library_writer(receipt, env) or user
    bundled = [glob.escape(venv) + "/lib/python3*/site-packages/_rocm_sdk_core/lib" for venv in venvs]
    return {**task, "toolkit": toolkit, "folders": bundled}, user


def _library_writer(receipt: Hints, env: Dict[str, str]) -> Optional[Account]:
    """Who stands in for root where libraries are loaded, if another account can write their folders."""
    folders = receipt.prefixes() + glob.glob("/opt/rocm*/lib") + env.get("LD_LIBRARY_PATH", "").split(":")
    writers = [guard.account(folder) for folder in folders if folder]
    return next((accounts.with_gpu_groups(writer) for writer in writers if writer), None)


def _gpu_holders(tree: Tree, proofs: Dict[str, "Transcript"]) -> Dict[str, "ProcessFound"]:
    """Name and owner only: a command line may hold secrets."""
    gpus = [gpu for transcript in proofs.values() for event in transcript["events"] for gpu in event.get("survey", ())]
    found: Dict[str, ProcessFound] = {}
    for pid in [holder["pid"] for gpu in gpus for holder in gpu["holders"]]:
        status = dict(line.split(":\t", 1) for line in tree.text("/proc/%d/status" % pid).splitlines() if ":\t" in line)
        if "Uid" in status:
            uid = int(status["Uid"].split()[0])
            found[str(pid)] = {"name": status.get("Name", ""), "uid": uid, "user": accounts.name_of(uid)}
    return found


def _environments(
    tree: Tree, paths: List[str], user: Optional[Account], env: Dict[str, str]
) -> Dict[str, "EnvironmentFound"]:
    if not paths:
        return {}
    from . import environments  # a host compiles each module as it is imported, so each waits until it is needed

    return {path: environments.examine(tree, path, user, env) for path in _unique(paths)}


def _unique(names: List[str]) -> List[str]:
    return sorted(set(names), key=names.index)


def _glibc() -> str:
    try:
        return (os.confstr("CS_GNU_LIBC_VERSION") or "").split(" ")[-1]
    except (OSError, ValueError):
        return ""
