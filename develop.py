#!/usr/bin/env python3
"""Sets this machine up, then runs tasks from tasks.py: python3 develop.py demo|test|lint|...

It needs Debian 12+ or Ubuntu 22.04+, and root or sudo. It installs the packages below and makes .venv.
GPU software goes only into throwaway container hosts.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
FOR_THE_DEMO = (
    "ca-certificates debian-archive-keyring gpg mmdebstrap openssh-client procps python3-venv systemd-container"
)
FOR_THE_TESTS = "apt-utils gcc git gpg-agent libc6-dev"
FOR_SLOW_TESTS = "e2fsprogs ovmf qemu-system-x86"


def install_packages(names: list[str]) -> None:
    listing = subprocess.run(
        ["dpkg-query", "-W", "-f", "${db:Status-Abbrev}${Package}\n", *names], capture_output=True, text=True
    )
    missing = [name for name in names if f"ii {name}" not in listing.stdout.splitlines()]
    if missing:
        print("Installing", *missing, flush=True)
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "-qq", "update"], check=True)
        subprocess.run(
            ["apt-get", "-qq", "install", "--no-install-recommends", *missing],
            check=True,
            env=env,
            stdout=subprocess.DEVNULL,
        )


def install_project(requirement: str) -> None:
    stamp = VENV / hashlib.sha256((HERE / "pyproject.toml").read_bytes() + f"{HERE} {requirement}".encode()).hexdigest()
    if not stamp.exists():
        print("Installing gpuprov in", VENV, flush=True)
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        subprocess.run([VENV / "bin/pip", "install", "--quiet", "--editable", requirement], check=True)
        stamp.touch()


def main(tasks: list[str]) -> None:
    if not tasks or tasks[0] in ("-h", "--help"):
        sys.exit(__doc__)
    if os.geteuid() != 0:
        # With the user's own HOME, root's ~/.ansible would lock them out of Ansible.
        os.execvp("sudo", ["sudo", "--preserve-env", "--set-home", sys.executable, __file__, *tasks])
    os.chdir(HERE)
    is_demo = tasks == ["demo"]
    install_packages(
        " ".join([FOR_THE_DEMO, "" if is_demo else FOR_THE_TESTS, FOR_SLOW_TESTS * ("slow" in tasks)]).split()
    )
    install_project("." if is_demo else ".[dev]")
    os.environ.update(PATH=f"{VENV}/bin:{os.environ['PATH']}:/usr/sbin:/sbin", LC_ALL="C.UTF-8")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.execv(VENV / "bin/invoke", ["invoke", *tasks])


if __name__ == "__main__":
    main(sys.argv[1:])
