"""Runs commands on the host: always with a time limit, never through a shell."""

import contextlib
import os
import signal
import subprocess
import time
from typing import TYPE_CHECKING, Dict, Optional, Sequence

from .accounts import Account

if TYPE_CHECKING:
    from .shapes import Output

PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
NOT_RUNNABLE = 127


def run(
    argv: Sequence[str],
    seconds: float = 20,
    stdin: str = "",
    env: Optional[Dict[str, str]] = None,
    user: Optional[Account] = None,
    shares_output: bool = False,
) -> "Output":
    if argv[0] == "sudo" and "SSH_AUTH_SOCK" in os.environ:  # PAM may take a forwarded agent in place of a password
        env = dict(env or {}, SSH_AUTH_SOCK=os.environ["SSH_AUTH_SOCK"])
    try:
        child = subprocess.Popen(
            list(argv),
            stdin=subprocess.PIPE,
            stdout=None if shares_output else subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd="/",
            env=dict({"PATH": PATH, "LC_ALL": "C.UTF-8"}, **(env or {})),
            start_new_session=True,
            preexec_fn=user.become if user and user.uid != os.geteuid() else None,
        )
    except (OSError, subprocess.SubprocessError) as error:
        return {"rc": NOT_RUNNABLE, "out": "", "err": str(error)}
    if list(argv[:2]) == ["sudo", "-S"]:
        password, newline, stdin = stdin.partition("\n")
        _type(child, password + newline, seconds)
    code: Optional[int] = None
    try:
        out, err = child.communicate(stdin.encode(), seconds)
        code = child.returncode
    except subprocess.TimeoutExpired:
        with contextlib.suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
        try:
            out, err = child.communicate(timeout=1)
        except subprocess.TimeoutExpired as stuck:  # a process inside a hung driver cannot be killed
            out, err = stuck.stdout or b"", stuck.stderr or b""
    return {"rc": code, "out": (out or b"").decode("utf-8", "replace"), "err": err.decode("utf-8", "replace")}


def which(program: str, path: str = PATH) -> str:
    """Empty if there is none. shutil's own would load three compression libraries."""
    places = [os.path.join(folder, program) for folder in path.split(":")]
    return next((place for place in places if os.path.isfile(place) and os.access(place, os.X_OK)), "")


def _type(child: "subprocess.Popen[bytes]", line: str, seconds: float) -> None:
    """Returns once the line has been read. sudo-rs reads ahead, and would swallow its command's input."""
    import fcntl
    import termios

    assert child.stdin
    pipe, deadline = child.stdin.fileno(), time.monotonic() + seconds
    with contextlib.suppress(OSError):  # it has ended, and its output says why
        os.write(pipe, line.encode())
        while (
            any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))) and child.poll() is None and time.monotonic() < deadline
        ):
            time.sleep(0.01)
