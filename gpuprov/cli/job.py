"""Runs a user's command with its input, output, signals and exit status passed through, while watching its output."""

from __future__ import annotations

import contextlib
import fcntl
import os
import pty
import select
import shutil
import signal
import subprocess
import termios
import time
import tty
from collections.abc import Callable, Sequence

Watcher = Callable[[int, bytes], None]

# These cannot be caught, or tell of this process's own children, reads, writes and crashes.
_OUR_OWN = {"KILL", "STOP", "CHLD", "TTIN", "TTOU", "PIPE", "XFSZ", "SEGV", "BUS", "FPE", "ILL", "SYS", "TRAP"}
_FORWARDED = signal.valid_signals() - {signal.Signals[f"SIG{name}"] for name in _OUR_OWN}
_FROM_THE_KEYBOARD = (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP)
_ENDING = (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP)
_GRACE_SECONDS = 3
_READS_TO_EMPTY = 32  # a terminal's buffer comes out in pieces of 4 KiB


class Job:
    """`watcher` gets each piece of output, with the number of its stream."""

    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.streams: dict[int, int] = {}  # our stream, for each channel that the job may still write to
        self.child: subprocess.Popen[bytes] | None = None
        self.early_signals: list[int] = []
        self.told_to_end = False
        self.write_error = ""

    def start(self, command: Sequence[str]) -> None:
        channels = self._open_channels()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # where it is ignored, the kernel discards the job's status
        for number in _FORWARDED:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup; the job inherits that
                signal.signal(number, self._forward)
        self.child = subprocess.Popen(command, stdout=channels.get(1), stderr=channels.get(2), close_fds=False)
        for writer in set(channels.values()):
            os.close(writer)
        for early in self.early_signals:
            self.child.send_signal(early)

    def wait(self) -> int:
        """The job's status, which is negative for a signal."""
        assert self.child
        while self.streams and self.child.poll() is None:
            self._relay(0.1)
        status = self.child.wait()
        # A filter such as `exec > >(tee log)` may still hold the lines that explain a failure.
        deadline = time.monotonic() + _GRACE_SECONDS
        while self.streams and not self.told_to_end and time.monotonic() < deadline:
            self._relay(0.1)
        for _ in range(_READS_TO_EMPTY):
            self._relay(0)
        with contextlib.suppress(OSError):
            self._hand_over()
        return status

    def _open_channels(self) -> dict[int, int]:
        """What the job writes to in place of each of our streams. A closed stream stays closed."""
        closed = _fill_closed_streams()
        channels: dict[int, int] = {}
        for stream in sorted({1, 2} - closed):
            if channels and os.path.sameopenfile(1, 2):  # only a single channel keeps the order
                channels[stream] = channels[1]
            else:
                reader, channels[stream] = _channel(stream)
                self.streams[reader] = stream
        return channels

    def _relay(self, seconds: float) -> None:
        for reader in select.select(list(self.streams), [], [], seconds)[0]:
            stream, data = self.streams[reader], b""
            with contextlib.suppress(OSError):  # how a terminal says that its last writer has gone
                data = os.read(reader, 1 << 16)
            if not data or not self._write(stream, data):
                del self.streams[reader]
                os.close(reader)
            self.watcher(stream, data)

    def _write(self, stream: int, data: bytes) -> bool:
        """False once our own reader has left, which the job then learns as it would without us."""
        while data:
            try:
                data = data[os.write(stream, data) :]
            except BlockingIOError:
                select.select([], [stream], [])
            except ConnectionError:
                return False
            except OSError as error:  # a full disk is no reason to kill the job with SIGPIPE
                self.write_error = error.strerror or str(error)
                break
        return True

    def _hand_over(self) -> None:
        """What the job left running goes on writing, so each open channel needs a reader that outlives us."""
        cat = shutil.which("cat", path=os.defpath) or "cat"
        for reader, stream in self.streams.items():
            subprocess.Popen(
                [cat], stdin=reader, stdout=stream, stderr=subprocess.DEVNULL, cwd="/", start_new_session=True
            )

    def _forward(self, number: int, _: object) -> None:
        if number == signal.SIGWINCH:
            self._resize()
        if self.child is None:
            self.early_signals.append(number)
        elif self.child.poll() is not None:
            self.told_to_end = self.told_to_end or number in _ENDING
        elif number not in _FROM_THE_KEYBOARD or not _in_foreground():  # the terminal has told the job itself
            self.child.send_signal(number)
        if number == signal.SIGTSTP:  # the shell waits to see us stop
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
            signal.signal(number, self._forward)

    def _resize(self) -> None:
        for reader, stream in self.streams.items():
            with contextlib.suppress(OSError):  # not a terminal
                if _size(reader) != _size(stream):
                    fcntl.ioctl(reader, termios.TIOCSWINSZ, _size(stream))
                    if _in_foreground():  # the job's own children were told before the size was right
                        os.killpg(os.getpgrp(), signal.SIGWINCH)


def _fill_closed_streams() -> set[int]:
    """Or a channel would be given one of their numbers. The job does not inherit the fillers."""
    closed = set()
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        closed.add(descriptor)
    os.close(descriptor)
    return closed


def _channel(stream: int) -> tuple[int, int]:
    """A terminal where ours is one, so that the job keeps its colours, progress bars and line buffering."""
    if not os.isatty(stream):
        return os.pipe()
    reader, writer = pty.openpty()
    tty.setraw(writer)
    fcntl.ioctl(writer, termios.TIOCSWINSZ, _size(stream))
    return reader, writer


def _size(terminal: int) -> bytes:
    return fcntl.ioctl(terminal, termios.TIOCGWINSZ, bytes(8))


def _in_foreground() -> bool:
    for stream in (0, 1, 2):
        with contextlib.suppress(OSError):
            return os.tcgetpgrp(stream) == os.getpgrp()
    return False
