"""One container host. Its mounts live in its own namespace, and it dies with the process that started it."""

import contextlib
import os
import shlex
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import images
from .cache import cached, run

PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# These cost inotify instances, and apt's timers would take its lock in the middle of a test.
_MASKED = ("apt-daily.timer", "apt-daily-upgrade.timer", "dpkg-db-backup.timer", "getty.target")
_MASKED += ("systemd-ask-password-console.path", "systemd-ask-password-wall.path")
_MASKED += ("ssh.socket",)  # it would listen on every address
_CGROUPS = [Path(f"/sys/fs/cgroup/{name}") for name in ("systemd", "unified", "")]
_STATE = """dpkg-query -W -f '${db:Status-Abbrev} ${Package} ${Version}\\n' | grep -v '^un'
find /etc /usr/local -type f -print0 | xargs -0 md5sum
find /etc /opt /usr/local -printf '%y %m %l %p\\n'"""
# Backups that shadow's tools keep, the loader's cache, and systemd's stamp.
_VOLATILE = ("/etc/group-", "/etc/gshadow-", "/etc/ld.so.cache", "/etc/.updated")
# The death signal follows the thread that started a process, so one lasting thread starts them all.
_STARTER = ThreadPoolExecutor(1)


def keys():
    def build(folder):
        for name in ("client", "host", "other"):
            run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", folder / name)

    return cached("ssh-keys", "ed25519", build)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def access_files(port, address="127.0.0.1"):
    return {
        "/etc/ssh/lab_host_key": (keys() / "host").read_text(),
        "/etc/ssh/lab_authorized": (keys() / "client.pub").read_text(),
        "/etc/ssh/sshd_config.d/lab.conf": f"ListenAddress {address}:{port}\nHostKey /etc/ssh/lab_host_key\n"
        "AuthorizedKeysFile /etc/ssh/lab_authorized\nPasswordAuthentication no\n",
        "/etc/machine-id": uuid.uuid4().hex + "\n",
        "/etc/sudoers.d/lab": "admin ALL=(ALL) NOPASSWD: ALL\n",
    }


def write_files(root, files):
    for name, text in files.items():
        path = root / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o600 if name.endswith("_key") else 0o755 if text.startswith("#!") else 0o644)


def ssh_settings(folder, name, port):
    (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {(keys() / 'host.pub').read_text()}")
    return (
        f"Host {name}\n  HostName 127.0.0.1\n  Port {port}\n  User root\n  IdentityFile {keys()}/client\n"
        f"  IdentitiesOnly yes\n  UserKnownHostsFile {folder}/known_hosts\n"
    )


class Host:
    def __init__(self, layers, name="gpu1", files=None, own_network=False):
        self.layers, self.name, self.own_network, self.port = layers, name, own_network, free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="gpuprov-lab-"))
        self.upper, self.ssh_config = self.folder / "upper", self.folder / "ssh_config"
        self.process = None
        self.upper.mkdir(mode=0o755)
        write_files(self.upper, access_files(self.port) | (files or {}))
        self.ssh_config.write_text(ssh_settings(self.folder, name, self.port))

    def __enter__(self):
        try:
            self.boot()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.cut_power()
        shutil.rmtree(self.folder, ignore_errors=True)

    def boot(self):
        # Hosts that share a cgroup race each other at boot.
        tops = [top for top in _CGROUPS if (top / "cgroup.procs").exists()]
        self.cgroups = [top / self.folder.name for top in tops]
        join = "".join(f"mkdir -p {group}; echo $$ > {group}/cgroup.procs; " for group in self.cgroups)
        own = "--private-network --system-call-filter='@keyring bpf'" if self.own_network else ""
        boot = (
            f"exec systemd-nspawn -qb --register=no --keep-unit --console=pipe --kill-signal=SIGKILL --timezone=off "
            f"--link-journal=no {own} -M {self.name} -D {self.folder}/root "
            + " ".join(f"systemd.mask={unit}" for unit in _MASKED)
        )
        mount = images.mount_command(self.layers, self.upper, self.folder)
        script = f"{join}{mount}; {images.OWN_NSPAWN_STATE}; {boot}"
        env = {"PATH": PATH} | ({"SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"} if self.own_network else {})
        with open(self.folder / "console", "w") as console:
            command = ["setpriv", "--pdeathsig", "TERM", "unshare", "-m", "sh", "-ec", script]
            streams = {"stdin": subprocess.DEVNULL, "stdout": console, "stderr": console}
            self.process = _STARTER.submit(subprocess.Popen, command, env=env, **streams).result()
        deadline = time.monotonic() + 60
        while not self._is_up():
            if self.process.poll() is not None or time.monotonic() > deadline:
                journal = self.attempt("journalctl -p warning -n 20").stdout if hasattr(self, "pid") else ""
                raise RuntimeError(f"{self.name} did not boot:\n{(self.folder / 'console').read_text()}{journal}")
            time.sleep(0.05)
        if self.own_network:  # nothing reaches its port
            way_in = f"  ProxyCommand nsenter -t {self.pid} -a -r -w /usr/sbin/sshd -i\n"
            self.ssh_config.write_text(ssh_settings(self.folder, self.name, self.port) + way_in)

    def _is_up(self):
        with contextlib.suppress(OSError, ValueError):
            children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split()
            [self.pid] = [int(pid) for pid in children if Path(f"/proc/{pid}/comm").read_text() == "systemd\n"]
            listening = f":{self.port:04X} 00000000:0000 0A" in Path(f"/proc/{self.pid}/net/tcp").read_text()
            return listening and not self.path("/run/nologin").exists()
        return False

    def cut_power(self):
        if self.process:
            self.process.send_signal(signal.SIGTERM)
            self.process.wait(60)
            self.process = None
            for group in self.cgroups:
                for folder, _, _ in os.walk(group, topdown=False):
                    with contextlib.suppress(OSError):
                        os.rmdir(folder)

    def path(self, name):
        return Path(f"/proc/{self.pid}/root{name}")

    def write(self, files):
        write_files(self.path(""), files)

    def command(self, script, user="root"):
        shell = ["sh", "-ec", script] if user == "root" else ["su", user, "-c", f"cd; sh -ec {shlex.quote(script)}"]
        variables = [f"PATH={PATH}", "HOME=/root", "LC_ALL=C.UTF-8", "DEBIAN_FRONTEND=noninteractive"]
        return ["nsenter", "-t", str(self.pid), "-a", "-r", "-w", "env", "-i", *variables, *shell]

    def attempt(self, script, user="root"):
        return subprocess.run(self.command(script, user), capture_output=True, text=True, input="")

    def run(self, script, user="root"):
        return run(*self.command(script, user), input="")

    def state(self):
        """Packages, and a digest of each file in /etc."""
        listing = self.run(_STATE)
        return {line for line in listing.splitlines() if not line.endswith(_VOLATILE)}

    @property
    def target(self):
        return ["-F", str(self.ssh_config), "-H", self.name]
