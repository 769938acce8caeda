"""Runs one command on one host, with a time limit: through invoke here, and through fabric or OpenSSH elsewhere."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import io
import os
import re
import shlex
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import Unreachable
from .targets import Fleet, Target

Listener = Callable[[str], bool]  # given a line of output; says whether it has dealt with it
_SSH_FAILED = 255
_SECONDS_PER_ADDRESS = 10  # as Ansible gives
# fabric is given the first line's settings, and the rest make no difference to one command on a known host.
_FABRIC_WILL_DO = frozenset(
    """host hostname user port identityfile identitiesonly hostkeyalias userknownhostsfile globalknownhostsfile
    addkeystoagent batchmode compression controlmaster controlpersist dynamicforward forwardx11 forwardx11trusted
    gssapiauthentication hashknownhosts localforward loglevel passwordauthentication remotecommand requesttty sendenv
    serveralivecountmax serveraliveinterval stricthostkeychecking tcpkeepalive updatehostkeys""".split()
)
_DISPLAY_VARIABLE = re.compile(r"LANG\w*|LC_.*|COLORTERM|NO_COLOR")
_SECOND_FACTOR = re.compile(r"Permission denied \((?!.*publickey).*(keyboard-interactive|password)")


@dataclass(frozen=True)
class Output:
    code: int
    out: str
    err: str


def run(target: Target, fleet: Fleet, command: str, stdin: str, seconds: float) -> Output:
    if target.route == "local":
        return local(command, stdin, seconds)
    return remote(target, fleet, command, stdin, seconds)


def follow(target: Target, fleet: Fleet, command: str, stdin: str, seconds: float, listen: Listener) -> Output:
    """As `run`, with each line told as it comes. When this process ends, the command's next write fails."""
    options = ["-T", "-o", "BatchMode=yes", "-o", "LogLevel=ERROR", "-o", f"ConnectTimeout={_SECONDS_PER_ADDRESS}"]
    ssh = _ssh(target, fleet.ssh_config)
    argv = (
        ["sh", "-c", f"exec {command}"] if target.route == "local" else [*ssh, *options, "--", target.address, command]
    )
    pipe, kept = subprocess.PIPE, ""
    with subprocess.Popen(
        argv, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
    ) as child:
        assert child.stdin and child.stdout
        alarm = threading.Timer(seconds, child.kill)
        alarm.daemon = True
        alarm.start()
        with contextlib.suppress(BrokenPipeError), child.stdin:
            child.stdin.write(stdin)
        for line in child.stdout:
            kept += "" if listen(line) else line.lstrip("\n")
        alarm.cancel()
    if child.returncode == _SSH_FAILED and target.route != "local":
        raise Unreachable(_ssh_complaint(kept, _settings(ssh, target.address)))
    return Output(child.returncode, kept, kept)


def local(command: str, stdin: str, seconds: float) -> Output:
    if not importlib.util.find_spec("invoke"):  # gpuprov.pyz
        return _pipe(["sh", "-c", command], stdin, seconds)
    from invoke.config import Config
    from invoke.context import Context
    from invoke.exceptions import CommandTimedOut

    class AtOnce(io.StringIO):
        """invoke reads its input a byte at a time, with a pause after each."""

        def read(self, size: int | None = -1) -> str:
            return super().read()

    try:
        options = {"hide": True, "warn": True, "echo_stdin": False, "encoding": "utf-8", "shell": "/bin/sh"}
        result = Context(Config(lazy=True)).run(f"exec {command}", in_stream=AtOnce(stdin), timeout=seconds, **options)
    except CommandTimedOut:
        raise _timed_out(seconds) from None
    assert result is not None
    return Output(result.exited, result.stdout, result.stderr)


def remote(target: Target, fleet: Fleet, command: str, stdin: str, seconds: float) -> Output:
    """fabric is quicker, but is used only where OpenSSH would do just the same; every doubt goes to OpenSSH."""
    ssh = _ssh(target, fleet.ssh_config)
    deadline = time.monotonic() + seconds
    settings = _settings(ssh, target.address)
    addresses = _count_addresses(settings)
    is_simple = addresses == 1 and _is_plain(settings)
    if is_simple and fleet.sockets and _may_stay_open(target, settings):
        keeping = ("ControlMaster=auto", "ControlPersist=60", f"ControlPath={_socket(target, fleet)}")
        ssh[1:1] = [f"-o{option}" for option in keeping]  # of two values, ssh takes the first
        # Ansible's default. A bundle's files travel this way, and compressing them again is slower than a network.
        ssh = [word for word in ssh if word != "-C"]
    elif is_simple and importlib.util.find_spec("fabric") and (keys := _known_keys(settings)):
        output = _with_fabric(settings, keys, command, stdin, seconds)
        if output:
            return output
    # The limit is for each address, and a dead one must leave time for the next.
    patience = min(seconds / (addresses + 1), _SECONDS_PER_ADDRESS) if addresses > 1 else seconds
    patience = min([patience, *(int(own) for own in settings.get("connecttimeout", ()) if own.isdigit() and int(own))])
    options = ["-T", "-o", "BatchMode=yes", "-o", f"ConnectTimeout={max(1, int(patience))}", "-o", "LogLevel=ERROR"]
    output = _pipe([*ssh, *options, "--", target.address, command], stdin, deadline - time.monotonic())
    if output.code == _SSH_FAILED:
        raise Unreachable(_ssh_complaint(output.err, settings))
    return output


def open_master(target: Target, fleet: Fleet) -> str:
    """The socket of a connection that this command, or else the user, has open to the host; or nothing."""
    if target.route != "ssh":
        return ""
    if fleet.sockets and os.path.exists(_socket(target, fleet)):
        if _answers(_socket(target, fleet)):
            return _socket(target, fleet)
        _close(_socket(target, fleet))
    ssh = _ssh(target, fleet.ssh_config)
    with contextlib.suppress(Unreachable):
        path = _settings(ssh, target.address).get("controlpath", ["none"])[0]
        if path != "none" and _pipe([*ssh, "-O", "check", "--", target.address], "", 10).code == 0:
            return path
    return ""


def close_masters(fleet: Fleet) -> None:
    """Only this command's own."""
    for target in fleet.targets:
        if fleet.sockets and os.path.exists(_socket(target, fleet)):
            _close(_socket(target, fleet))


def _may_stay_open(target: Target, settings: dict[str, list[str]]) -> bool:
    """A master that logs its doings keeps our pipe open. And the inventory may forbid one."""
    is_forbidden = re.search(r"control(master[= ]no|path[= ]none)", " ".join(target.ssh_options), re.I)
    return not is_forbidden and not settings["loglevel"][0].upper().startswith("DEBUG")


def _answers(master: str) -> bool:
    """A VPN or a firewall may have dropped the connection without a word, while the user read the plan."""
    nowhere = subprocess.DEVNULL  # a pipe would be handed to the master, which would keep it open
    command = [*_through(master), "-o", "ProxyCommand=false", "host", "true"]
    with contextlib.suppress(subprocess.TimeoutExpired):
        return not subprocess.call(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, timeout=_SECONDS_PER_ADDRESS)
    return False


def _close(master: str) -> None:
    with contextlib.suppress(Unreachable):
        _pipe([*_through(master), "-O", "exit", "host"], "", 10)


def _through(master: str) -> list[str]:
    return ["ssh", "-F", os.devnull, "-S", master]


def _socket(target: Target, fleet: Fleet) -> str:
    return f"{fleet.sockets}/ssh{fleet.targets.index(target)}"


def quote(python: str, arguments: Sequence[str]) -> str:
    """An inventory's interpreter may be several words, such as `/usr/bin/env python3`."""
    return shlex.join([*([python] if os.path.exists(python) else python.split()), *arguments])


def _ssh(target: Target, config: str) -> list[str]:
    return ["ssh", *(("-F", config) if config else ()), *target.ssh_options]


def _timed_out(seconds: float) -> Unreachable:
    return Unreachable(f"It gave no answer within {seconds:.0f} seconds.")


def _pipe(argv: list[str], stdin: str, seconds: float) -> Output:
    try:
        done = subprocess.run(
            argv, input=stdin, capture_output=True, encoding="utf-8", errors="replace", timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise _timed_out(seconds) from None
    except OSError as error:
        raise Unreachable(f"{argv[0]} cannot be run on this machine: {error.strerror}.") from None
    return Output(done.returncode, done.stdout, done.stderr)


def _settings(ssh: list[str], address: str) -> dict[str, list[str]]:
    """OpenSSH's own reading of its configuration for this host."""
    output = _pipe([*ssh, "-G", "--", address], "", 30)
    if output.code:
        raise Unreachable(f"ssh cannot read its configuration: {' '.join(output.err.split())}")
    settings: dict[str, list[str]] = {}
    for name, _, value in (line.partition(" ") for line in output.out.splitlines()):
        settings.setdefault(name, []).append(value)
    return settings


@functools.cache
def _defaults() -> dict[str, list[str]]:
    return _settings(["ssh", "-F", os.devnull], "localhost")


def _is_plain(settings: dict[str, list[str]]) -> bool:
    """Any setting that is not OpenSSH's default counts against it, unless it is known not to matter."""
    is_default = all(
        values == _defaults().get(name) for name, values in settings.items() if name not in _FABRIC_WILL_DO
    )
    return is_default and all(map(_DISPLAY_VARIABLE.fullmatch, settings.get("sendenv", ())))


def _count_addresses(settings: dict[str, list[str]]) -> int:
    """How many ssh may try in turn; paramiko gives up at the first that is silent. 0 where that is not known here."""
    if any(settings.get(name, ["none"]) != ["none"] for name in ("proxyjump", "proxycommand")):
        return 0
    family = {"inet": socket.AF_INET, "inet6": socket.AF_INET6}.get(settings["addressfamily"][0], socket.AF_UNSPEC)
    try:
        return len(socket.getaddrinfo(settings["hostname"][0], None, family, socket.SOCK_STREAM))
    except (OSError, ValueError):
        return 0


def _host_name(settings: dict[str, list[str]]) -> str:
    host, port = settings["hostname"][0], settings["port"][0]
    return settings.get("hostkeyalias", [host if port == "22" else f"[{host}]:{port}"])[0]


def _known_keys(settings: dict[str, list[str]]) -> list[str]:
    """Nothing where a marker such as @revoked or @cert-authority makes the decision harder."""
    paths = [
        Path(word).expanduser()
        for name in ("userknownhostsfile", "globalknownhostsfile")
        for word in settings[name][0].split()
    ]
    files = [path for path in paths if path.is_file()]
    if any(b"@revoked" in path.read_bytes() for path in files if os.access(path, os.R_OK)):
        return []
    listings = [_pipe(["ssh-keygen", "-F", _host_name(settings), "-f", str(path)], "", 30).out for path in files]
    lines = [line for listing in listings for line in listing.splitlines() if not line.startswith("#")]
    return (
        []
        if any(line.startswith("@") for line in lines)
        else [line.split()[2] for line in lines if len(line.split()) > 2]
    )


def _with_fabric(
    settings: dict[str, list[str]], keys: list[str], command: str, stdin: str, seconds: float
) -> Output | None:
    import logging

    import fabric
    import paramiko

    class KnownOnly(paramiko.MissingHostKeyPolicy):
        def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
            if key.get_base64() not in keys:
                raise paramiko.SSHException("the host key is not the known one")

    class NeverAsking(paramiko.Transport):
        def auth_interactive_dumb(self, *_: object, **__: object) -> list[str]:
            """paramiko would ask for a second factor with `print` and `input`."""
            raise paramiko.AuthenticationException("a key is not enough")

    logging.getLogger("paramiko").setLevel(logging.CRITICAL + 1)
    deadline = time.monotonic() + seconds
    identities = [path for name in settings["identityfile"] if (path := Path(name).expanduser()).is_file()]
    arguments = {
        "allow_agent": settings["identitiesonly"] == ["no"],
        "look_for_keys": False,
        "banner_timeout": seconds,
        "auth_timeout": seconds,
        "transport_factory": NeverAsking,
    }
    connection = fabric.Connection(
        settings["hostname"][0],
        settings["user"][0],
        int(settings["port"][0]),
        config=fabric.Config(lazy=True, ssh_config=paramiko.SSHConfig()),
        connect_timeout=seconds,
        connect_kwargs=arguments | {"key_filename": list(map(str, identities))},
    )
    connection.client.set_missing_host_key_policy(KnownOnly())
    try:
        try:
            connection.open()
        except (paramiko.SSHException, OSError, EOFError, ValueError, TypeError):
            if time.monotonic() >= deadline:
                raise _timed_out(seconds) from None
            return None
        channel = connection.transport.open_session(timeout=seconds)
        channel.set_combine_stderr(True)
        channel.settimeout(max(deadline - time.monotonic(), 0.01))
        channel.exec_command(command)
        received = bytearray()
        try:
            channel.sendall(stdin.encode())
            channel.shutdown_write()
        except OSError:
            pass  # the command ended without reading; its output says why
        while chunk := channel.recv(1 << 16):
            received += chunk
            channel.settimeout(max(deadline - time.monotonic(), 0.01))
        text = received.decode("utf-8", "replace")
        channel.status_event.wait(5)
        if channel.exit_status < 0:
            raise Unreachable("The connection was lost.")
        return Output(channel.exit_status, text, text)
    except TimeoutError:
        raise _timed_out(seconds) from None
    except (paramiko.SSHException, OSError, EOFError) as error:
        raise Unreachable(f"The connection was lost: {error}.") from None
    finally:
        connection.close()


def _ssh_complaint(said: str, settings: dict[str, list[str]]) -> str:
    name = _host_name(settings)
    if "IDENTIFICATION HAS CHANGED" in said:
        return (
            f"The host key of {name} has changed. If you know why, "
            f"drop the old one with: ssh-keygen -R {shlex.quote(name)}"
        )
    if "Host key verification failed" in said:
        return f"The host key of {name} is unknown. Connect once with ssh, compare its fingerprint, and accept it."
    if _SECOND_FACTOR.search(said):
        return (
            "It wants a password or a second factor, which gpuprov does not ask for. Give the host a ControlPath "
            "in your ssh configuration and log in with `ssh -fNM`; gpuprov then shares that connection."
        )
    return re.sub(r"^ssh: ", "", (said.strip().splitlines() or ["ssh failed"])[-1]).rstrip(".") + "."
