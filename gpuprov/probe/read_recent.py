"""What has happened to the stack's packages, and whether the host has booted, since it was last known to be good."""

import contextlib
import os
import re
import time
from typing import TYPE_CHECKING, Iterator, Optional

from . import history, layout, packages
from .readers import Context
from .tree import Tree

if TYPE_CHECKING:
    from .shapes import Happening, RecentFound

_WEEK, _MOST = 7 * 86400, 50
_OF_A_STACK = re.compile(
    r"(^|-)(lib|amd)?(nvidia|cuda|cublas|cudnn|nccl|nvrtc|amdgpu|amdhip|rocm|rocblas|rccl|miopen|comgr)"
    r"|^(lib)?(hip(-|$|cc|blas|fft|rand|rtc|solver|sparse)|hsa(-|kmt))|^dkms$|^firmware-amd"
)
_OF_A_KERNEL = re.compile(r"^(linux|proxmox)-(image|kernel|headers|modules|firmware)")


def read(context: Context) -> Optional["RecentFound"]:
    if not context.request.get("recent"):
        return None
    with _in_the_hosts_zone():
        return _read(context)


@contextlib.contextmanager
def _in_the_hosts_zone() -> Iterator[None]:
    """The logs' times are in it, whatever the caller's is."""
    callers = {"TZ": os.environ.pop("TZ")} if "TZ" in os.environ else {}
    time.tzset()
    try:
        yield
    finally:
        os.environ.update(callers)
        time.tzset()


def _read(context: Context) -> "RecentFound":
    tree, now = context.tree, time.time()
    found: RecentFound = {
        "now": now,
        "since": now - _WEEK,
        "basis": "week",
        "happenings": [],
        "boot": None,
        "earlier_kernel": "",
    }
    lines = tree.text(layout.HISTORY).split("\n")
    last_good = max([number for number, line in enumerate(lines) if '"status": "ok"' in line] or [0])
    runs = history.parse("\n".join(lines[last_good:]))
    if runs and runs[0]["status"] == "ok" and runs[0]["command"] != "remove":
        found.update({"since": runs[0]["ended"], "basis": "proof", "earlier_kernel": runs[0]["kernel"]})
    elif os.path.exists(tree.root + layout.RECEIPT):
        found.update({"since": os.stat(tree.root + layout.RECEIPT).st_mtime, "basis": "receipt"})
    ours = context.receipt.packages()

    def matters(name: str) -> bool:
        return name in ours or bool(_OF_A_STACK.search(name) or _OF_A_KERNEL.match(name))

    logged = packages.happenings(tree, found["since"], matters)
    for each in logged:
        for run in (run for run in runs if int(run["began"]) <= each["time"] < int(run["ended"])):
            each.update({"program": "gpuprov " + run["command"], "user": run["operator"]})
    # Kernels come often, and must not crowd out the rest.
    kept = sorted(logged, key=lambda each: any(_OF_A_STACK.search(one["name"]) for one in each["packages"]))[-_MOST:]
    found["happenings"], found["boot"] = sorted(kept, key=lambda each: each["time"]), _boot(tree, found["since"])
    return found


def _boot(tree: Tree, since: float) -> Optional["Happening"]:
    """By the start of the first process, which is right in a container too."""
    kernel = re.findall(r"^btime (\d+)", tree.text("/proc/stat"), re.M)
    ticks = tree.text("/proc/1/stat").rpartition(") ")[2].split()[19:20] if os.access("/proc/1/stat", os.R_OK) else []
    moment = sum(map(int, kernel)) + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    if moment <= since:
        return None
    local_time = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(moment))
    return {"time": moment, "local_time": local_time, "program": "", "user": "", "packages": []}
