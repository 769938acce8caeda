"""`run` is invisible to the job, and to whoever waits for it."""

import fcntl
import os
import pty
import signal
import subprocess
import sys
import termios

import pytest

from .commands import GPUPROV, execute, gpuprov

RUN = [*GPUPROV, "run", "--"]
MESSAGE = "RuntimeError: CUDA error: no kernel image is available for execution on the device"


def started(script, **options):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE} | options
    return subprocess.Popen([*RUN, sys.executable, "-uc", f"import os, signal, sys, time\n{script}"], **options)


@pytest.mark.parametrize("place", ["pipe", "file", "terminal"])
def test_both_streams_to_one_place_keep_their_order(tmp_path, place):
    if place == "file":
        writer = os.open(tmp_path / "log", os.O_WRONLY | os.O_CREAT)
        reader = os.open(tmp_path / "log", os.O_RDONLY)
    else:
        reader, writer = os.pipe() if place == "pipe" else pty.openpty()
    job = started("for n in range(200): os.write(1 + n % 2, b'%d\\n' % n)", stdout=writer, stderr=writer)
    assert job.wait(30) == 0
    with open(reader, "rb") as output, open(writer, "wb"):
        assert [int(output.readline()) for _ in range(200)] == list(range(200))


def test_output_that_a_filter_holds_back_is_passed_on_and_explained():
    result = gpuprov("run", "--", "bash", "-c", f"exec > >(sleep 0.5; cat); echo '{MESSAGE}'; exit 3")
    assert (result.code, result.out) == (3, MESSAGE + "\n") and "arch-unsupported" in result.err


def test_a_worker_that_outlives_the_job_goes_on_writing():
    script = "if not os.fork():\n  sys.stdin.read(); print('late'); print('later', file=sys.stderr)"
    job = started(script, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    try:
        assert job.wait(30) == 0
    finally:
        output = job.communicate(timeout=30)
    assert output == (b"late\n", b"later\n")


@pytest.mark.parametrize("redirection", ["2>&-", ">&-", "<&- >&- 2>&-", ">/dev/full 2>&1"])
def test_the_status_is_the_jobs_when_nothing_can_be_written(redirection):
    job = ["sh", "-c", f"echo '{MESSAGE}'; sleep 0.2; echo '{MESSAGE}' >&2; exit 7"]
    assert execute(["sh", "-c", f'exec "$@" {redirection}', "-", *RUN, *job], timeout=30).code == 7


def test_the_job_learns_when_its_reader_has_left():
    assert execute(["sh", "-c", '"$@" | head -1', "-", *RUN, "yes"], timeout=30).out == "y\n"


@pytest.mark.parametrize("broken", ["Scanner.feed", "Scanner.finish", "Scanner.__init__"])
def test_a_bug_in_explain_changes_neither_status_nor_output(broken):
    program = (
        f"from gpuprov.diagnose.logs.scan import Scanner; {broken} = lambda *_: 1 / 0\n"
        "import sys; from gpuprov.cli.main import main; sys.exit(main())"
    )
    result = execute([sys.executable, "-c", program, "run", "--", "sh", "-c", "echo one; echo two; exit 42"])
    assert (result.code, result.out) == (42, "one\ntwo\n") and "cannot be explained" in result.err


def test_odd_numbers_in_the_command_or_its_output_leave_the_status_alone():
    script = "echo 'CUDA out of memory. Tried to allocate . MiB (GPU 0; . GiB total capacity; "
    script += "1 GiB already allocated; 1 MiB free'; exit 42"
    result = gpuprov("run", "--", "sh", "-c", script, "paddle", f"--num_gpus={'9' * 5000}", f"--gpus={'9' * 5000}")
    assert result.code == 42 and "out-of-memory" in result.err


def test_every_kind_of_signal_reaches_the_job():
    numbers = [signal.SIGALRM, signal.SIGXCPU, signal.SIGABRT, signal.SIGRTMIN + 1, signal.SIGCONT, signal.SIGWINCH]
    job = started(
        f"wanted = {list(map(int, numbers))}; signal.pthread_sigmask(signal.SIG_BLOCK, wanted); print('ready')\n"
        "for _ in wanted: print(signal.sigtimedwait(wanted, 10).si_signo)"
    )
    assert job.stdout.readline() == b"ready\n"
    for number in numbers:
        job.send_signal(number)
        assert job.stdout.readline() == b"%d\n" % number
    assert job.wait(30) == 0


def test_a_signal_that_was_ignored_stays_so_and_the_status_is_kept():
    def ignore():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)

    assert started("os.kill(os.getpid(), signal.SIGHUP); sys.exit(7)", preexec_fn=ignore).wait(30) == 7


def test_a_resize_reaches_the_job():
    ours, theirs = pty.openpty()
    job = started(
        "print('ready')\nfor _ in range(200):\n  time.sleep(0.05)\n"
        "  if os.get_terminal_size() == (123, 45): sys.exit(0)\nsys.exit(1)",
        stdout=theirs,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
    )
    assert os.read(ours, 100).startswith(b"ready")
    fcntl.ioctl(ours, termios.TIOCSWINSZ, bytes([45, 0, 123, 0, 0, 0, 0, 0]))
    assert job.wait(30) == 0
