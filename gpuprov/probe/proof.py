"""Starts the compute proof as the named user, under a time limit."""

import contextlib
import os
import sys
import time
from typing import TYPE_CHECKING, Dict, Iterator, List, Optional

from . import bundle
from .accounts import Account
from .shell import NOT_RUNNABLE, run

if TYPE_CHECKING:
    from .shapes import Output, ProofRequest, Transcript

CALLER_VARIABLES = (
    "LD_LIBRARY_PATH",
    "CUDA_VISIBLE_DEVICES",
    "CUDA_DEVICE_ORDER",
    "NVIDIA_VISIBLE_DEVICES",
    "NVIDIA_DRIVER_CAPABILITIES",
    "HIP_VISIBLE_DEVICES",
    "ROCR_VISIBLE_DEVICES",
    "GPU_DEVICE_ORDINAL",
    "HSA_OVERRIDE_GFX_VERSION",
    "SLURM_JOB_ID",
)
# A cached kernel would hide a missing compiler.
_NO_CACHES = {"CUDA_CACHE_DISABLE": "1", "AMD_COMGR_CACHE": "0"}


def caller_variables() -> Dict[str, str]:
    return {name: os.environ[name] for name in CALLER_VARIABLES if name in os.environ}


def command(python: str) -> List[str]:
    return [python, "-I", "-S", "-B", "-"]


def program(request: "ProofRequest") -> str:
    """Standard input for `command`."""
    defaults = {"root": "", "compute": True, "bench": False, "skip": [], "apus": [], "folders": [], "toolkit": None}
    return bundle.script("probe.compute", {**defaults, **request})


def prove(request: "ProofRequest", user: Optional[Account], env: Dict[str, str], seconds: float) -> "Transcript":
    with scratch_home(user) as home:
        found = run_script(program(request), user, dict(env, **home, **_NO_CACHES), seconds)
    if found["rc"] is None and found["events"] and time.monotonic() - found["events"][-1]["at"] < seconds / 4:
        # It was still making progress: many GPUs, not a hung one.
        found["events"].append({"finished": True, "out_of_time": True})
    return found


def read_counters(user: Optional[Account], env: Dict[str, str], seconds: float) -> "Transcript":
    """Of NVIDIA's cards. Apart from the proof, since some answer only to root."""
    return run_script(bundle.script("probe.nvidia_counters", {}), user, env, seconds)


def python_for(user: Optional[Account]) -> str:
    return sys.executable if run([sys.executable, "-S", "-c", ""], user=user)["rc"] == 0 else "/usr/bin/python3"


def run_script(script: str, user: Optional[Account], env: Dict[str, str], seconds: float) -> "Transcript":
    for python in (sys.executable, "/usr/bin/python3"):  # the first may lie in a home that the user cannot enter
        output = run(command(python), seconds, script, env, user)
        if output["rc"] != NOT_RUNNABLE:
            break
    return transcript(output)


def transcript(output: "Output") -> "Transcript":
    return {"events": bundle.replies(output["out"]), "rc": output["rc"], "err": output["err"][-2000:]}


@contextlib.contextmanager
def scratch_home(user: Optional[Account]) -> Iterator[Dict[str, str]]:
    """hipRTC needs a temporary directory, and runtimes leave caches in the home directory."""
    folder = "/tmp/gpuprov-" + os.urandom(8).hex()  # importing tempfile would cost more than the proof
    try:
        os.mkdir(folder, 0o700)
    except OSError:
        yield {}
        return
    try:
        if user and os.geteuid() == 0:
            os.chown(folder, user.uid, user.gid)
        yield {"HOME": folder, "TMPDIR": folder}
    finally:
        try:
            os.rmdir(folder)
        except OSError:
            run(["rm", "-rf", "--one-file-system", "--", folder], user=user)
