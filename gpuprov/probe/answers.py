"""Asks installed programs whether they work, and gathers the logs that explain a failure."""

import re
import shutil
from typing import Any, Dict, Iterable, List

from . import guard
from .shell import PATH, Output, run
from .tree import Tree

_TOOLS = {
    "dkms": ["dkms", "status"],
    "rocminfo": ["rocminfo"],
    "nvcc": ["nvcc", "--version"],
    "hipcc": ["hipcc", "--version"],
    "nvidia-ctk": ["nvidia-ctk", "--version"],
}
_KERNEL_LINE = re.compile(r"NVRM|amdgpu.*(?:error|fail|fault|timeout|reset)|kfd.*skipped|Loading of .*module", re.I)


def ask(tools: Iterable[str], folders: List[str]) -> Dict[str, Output]:
    env = {"PATH": ":".join(folders + [PATH])}
    programs = {tool: shutil.which(tool, path=env["PATH"]) or "/nonexistent" for tool in tools}
    return {
        tool: run([program] + _TOOLS[tool][1:], env=env, user=guard.account(program))
        for tool, program in programs.items()
    }


def kernel_log() -> Dict[str, Any]:
    output = run(["dmesg"], seconds=5)
    return {"seen": output["rc"] == 0, "lines": list(filter(_KERNEL_LINE.search, output["out"].splitlines()))[-50:]}


def describe_processes(tree: Tree, pids: Iterable[int]) -> Dict[str, Dict[str, Any]]:
    """Name and owner only: a command line may hold secrets."""
    found = {}
    for pid in pids:
        status = dict(line.split(":\t", 1) for line in tree.text("/proc/%d/status" % pid).splitlines() if ":\t" in line)
        if "Uid" in status:
            found[str(pid)] = {"name": status.get("Name", ""), "uid": int(status["Uid"].split()[0])}
    return found
