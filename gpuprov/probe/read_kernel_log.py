"""What the kernel has said of the GPUs' drivers since the boot."""

import re
from typing import TYPE_CHECKING, Dict, List, Optional, Tuple

from .readers import Context
from .shell import run

if TYPE_CHECKING:
    from .shapes import KernelLog

_WANTED = re.compile(
    r"nvrm|sxid|amdgpu.*(?:error|fail|fault|timeout|reset|hang|lost|threshold)"
    r"|initialized amdgpu|kfd.*skipped|loading of .*module"
)
# What befell a device. Its groups tell one kind from another, and the last line of each kind is kept.
EVENT = re.compile(
    r"(?P<xid>S?Xid) \((?:PCI:)?(?P<place>[\da-fA-F:.]+)[^)]*\): (?P<number>\d{1,6})"
    r"(?:,.{0,80}?\b(?P<weight>Non-?fatal|Fatal)\b|,.* recovery action changed .* to 0x\w+)?"
    r"|amdgpu (?P<card>[\da-f]{4}:[\da-f:.]+): .*?(?P<said>GPU reset begin|GPU reset\(\d+\) (?:succeeded|failed)"
    r"|GPU reset end with ret = -|GPU Recovery Failed|GPU hang|Fatal error|device lost from bus"
    r"|reaches threshold value|exceed threshold|(?<!\b0 )(?<!\b0 new )uncorrectable hardware error)"
    r"|Initialized amdgpu .* for (?P<started>[\da-f]{4}:[\da-f:.]+\d)"
    r"|(?P<loaded>NVRM: loading NVIDIA)"
)
STAMP = re.compile(r"(?:<\d+>)?\[ *(\d+\.\d+)\]")
_MOST_OTHERS, _MOST_KINDS = 50, 2000
_FLOOD = 100  # lines
_JOURNAL = ["journalctl", "--dmesg", "--quiet", "--no-pager", "--no-hostname", "--output=short-monotonic"]


def read(context: Context) -> "KernelLog":
    if context.tree.root or not context.vendors:
        return {"seen": False, "lines": []}
    output = run(["dmesg"], seconds=10)
    text = output["out"]
    if (stamp(text) or 0) > 1 and text.count("Xid (") >= _FLOOD:  # which may have pushed its own cause out
        text = run(_JOURNAL, seconds=15)["out"] + "\n" + text
    return {"seen": output["rc"] == 0, "lines": _telling(text.splitlines())}


def stamp(line: str) -> Optional[float]:
    """Seconds since the boot."""
    found = STAMP.match(line)
    return float(found.group(1)) if found else None


def _telling(lines: List[str]) -> List[str]:
    others: List[int] = []
    last: Dict[Tuple[Optional[str], ...], int] = {}
    for number, line in enumerate(lines):
        if _WANTED.search(line.lower()):  # re.I is far slower
            event = EVENT.search(line)
            if event:
                last[event.groups()] = number
            else:
                others.append(number)
    return [lines[number][:1000] for number in sorted(others[-_MOST_OTHERS:] + sorted(last.values())[-_MOST_KINDS:])]
