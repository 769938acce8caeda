"""The figures in docs/performance.md. Each ratio compares commands that ran side by side, in one run."""

import compileall
import contextlib
import json
import os
import random
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import fleets
from .commands import GPUPROV, ROOT, on
from .lab import gpu, images, vendors
from .lab.host import Host

ANSIBLE = [sys.executable, "-m", "ansible"]
CAUSE = b"RuntimeError: CUDA error: no kernel image is available for execution on the device\n"
WITHOUT_HEALTH = "41a0641"
SITUATIONS = ROOT / "tests/data/situations"
# Prints the peak memory of the command's own process, which is the controller.
_MEASURE = (
    "import os,sys; pid=os.spawnv(os.P_NOWAIT,sys.argv[1],sys.argv[1:]); "
    "_,s,u=os.wait4(pid,0); print('\\n',os.waitstatus_to_exitcode(s),u.ru_maxrss)"
)


def measure(argv, rounds=1, status=0, cwd=None):
    """Median seconds."""
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, cwd=cwd)
        times.append(time.perf_counter() - began)
        assert done.returncode == status, done.stdout[-2000:] + done.stderr[-2000:]
    return statistics.median(times)


def measure_with_memory(argv, status=0):
    began = time.perf_counter()
    output = subprocess.run([sys.executable, "-S", "-c", _MEASURE, *argv], capture_output=True, text=True).stdout
    code, kibibytes = map(int, output.split()[-2:])
    assert code == status, output[-2000:]
    return time.perf_counter() - began, kibibytes / 1024


def say(name, value, unit="s"):
    print(f"{name:<58} {value:8.2f} {unit}", flush=True)


def commands(folder):
    (folder / "short.log").write_bytes(CAUSE)
    say("python -c pass", measure([sys.executable, "-c", "pass"], 9))
    say("--help", measure([*GPUPROV, "--help"], 9))
    say(
        "plan, imagined host",
        measure([*GPUPROV, "plan", "--gpu", "v100", "--os", "ubuntu:24.04", "--framework", "torch"], 9),
    )
    shutil.unpack_archive(ROOT / "tests/data/releases/0.1.0.tar.xz", folder / "release")
    compileall.compile_dir(folder / "release", quiet=2)
    for name, log in (("short log", folder / "short.log"), ("log that needs the catalog", SITUATIONS / "001.log")):
        argv = [*GPUPROV, "explain", log]
        rounds = [(measure(argv, 1, 1), measure(argv, 1, 1, folder / "release")) for _ in range(15)]
        now, then = map(statistics.median, zip(*rounds, strict=True))
        say(f"explain, {name}", now)
        say("  beside 0.1.0", now / then, "times")


def logs(folder):
    chance = random.Random(0)
    lines = {
        "training": lambda n: (
            f"2026-01-01 10:{n % 60}:11 [rank{n % 8}] step {n} loss={chance.random():.5f} "
            f"device=cuda:0 gpu memory {n % 9999}MiB, cpu error rate 0.1\n"
        ),
        "random ids": lambda n: (
            f"request {chance.getrandbits(128):x} from {chance.getrandbits(128):x} served in {n % 999} ms\n"
        ),
    }
    path = folder / "large.log"
    for kind, where in (("training", 0), ("training", 50), ("training", 100), ("random ids", 100)):
        part = "".join(map(lines[kind], range(130000))).encode()[: 10**7].rpartition(b"\n")[0] + b"\n"
        with open(path, "wb") as file:
            for tenth in range(101):
                file.write(CAUSE if tenth == where else part)
        seconds, megabytes = measure_with_memory([*GPUPROV, "explain", str(path)], 1)
        say(
            f"explain, 1 GB of {kind}, cause at {where}%, in {megabytes:.0f} MB",
            path.stat().st_size / 1e6 / seconds,
            "MB/s",
        )
    path.write_bytes(b"progress 50% " * (10**8 // 13) + CAUSE)
    seconds, megabytes = measure_with_memory([*GPUPROV, "explain", str(path)], 1)
    say(f"explain, one line of 100 MB, in {megabytes:.0f} MB", seconds)


class Fleet:
    """Copies of one provisioned host with stand-in cards."""

    def __init__(self, stack, folder, cards=("1002:67df",), flags=()):
        self.stack, self.folder, self.hosts = stack, folder, []
        server = stack.enter_context(vendors.Vendors())
        with Host(vendors.plain_image(), files=server.system() | gpu.fitted(*cards)) as first:
            on(first, "apply", *(server.flags if flags else ()), *flags, "--user", "alice").expect("ok")
            first.cut_power()
            self.layers = [shutil.move(first.upper, folder / "layer"), *vendors.plain_image()]

    def grow(self, count):
        with ThreadPoolExecutor(3) as pool:
            new = [Host(self.layers, f"gpu{number}") for number in range(len(self.hosts), count)]
            self.hosts += pool.map(self.stack.enter_context, new)
        (self.folder / "config").write_text("".join(host.ssh_config.read_text() for host in self.hosts))
        reach = {
            "ansible_ssh_common_args": f"-F {self.folder}/config",
            "ansible_python_interpreter": "/usr/bin/python3",
        }
        reach |= {"gpuprov_users": ["alice"], "gpuprov_monitor": False}  # for `check` to compare
        hosts = dict.fromkeys(host.name for host in self.hosts)
        (self.folder / "hosts.json").write_text(json.dumps({"all": {"vars": reach, "hosts": hosts}}))
        time.sleep(3)
        return ["-i", str(self.folder / "hosts.json")]


def cold(argv):
    """Without the SSH connections that an earlier Ansible run left open."""
    with tempfile.TemporaryDirectory() as sockets:
        os.environ["ANSIBLE_SSH_CONTROL_PATH_DIR"] = sockets
        return measure(argv)


def fresh_apply(_):
    """Debian 13's real ROCm. apt gets the sources that gpuprov wrote, and must end with the same packages."""
    listing, rounds = "dpkg-query -W", []
    for _ in range(3):
        with Host(images.fresh()) as host:
            began = time.perf_counter()
            report = on(host, "apply", "--gpu", "RX 580", "--user", "alice", "--source", "distro").expect("unproven")
            ours = time.perf_counter() - began
            names = " ".join(report.host["stack"]["packages"])
            sources = {
                path: host.path(path).read_text() for path in host.run("find /etc/apt -name '*gpuprov*'").split()
            }
            installed = host.run(listing)
        with Host(images.fresh(), files=sources) as host:
            apt = f"apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends {names}"
            rounds.append((ours, measure(["ssh", "-F", host.ssh_config, host.name, apt])))
            assert host.run(listing) == installed
    ours, bare = map(statistics.median, zip(*rounds, strict=True))
    say(f"fresh ROCm: apply {ours:.1f} s / bare apt {bare:.1f} s", ours / bare, "times")


def from_a_bundle(folder):
    """The same real ROCm, on a host that has only its loopback."""
    request, rounds = ["--gpu", "RX 580", "--user", "alice", "--source", "distro"], []
    measure([*GPUPROV, "bundle", folder / "rocm", "--os", "debian:13", "--no-controller", *request])
    for _ in range(5):
        with Host(images.fresh()) as host:
            online = measure([*GPUPROV, "apply", "--yes", *host.target, *request])
        with Host(images.fresh(), own_network=True) as host:
            rounds.append((measure([*GPUPROV, "apply", "--yes", *host.target, "--bundle", folder / "rocm"]), online))
    offline, online = map(statistics.median, zip(*rounds, strict=True))
    say(f"fresh ROCm: from a bundle {offline:.1f} s / from a mirror {online:.1f} s", offline / online, "times")
    say("  in the worst round", max(ours / theirs for ours, theirs in rounds), "times")


def largest_python(host, until):
    """Megabytes. A process's peak only grows, so looking often misses little."""
    peak = 0
    while not until.done():
        for status in host.path("/proc").glob("[0-9]*/status"):
            with contextlib.suppress(OSError):
                if found := re.match(r"Name:\spython.*?VmHWM:\s+(\d+)", status.read_text(), re.S):
                    peak = max(peak, int(found[1]))
        time.sleep(0.02)
    return peak / 1024


def bundles_memory(folder):
    """The largest process on the controller, and the largest of gpuprov's on the host."""
    for package in ("six", "nvidia-cudnn-cu12"):
        kit, wheels = folder / package, ["--gpu", "a100", "--driver", "none", "--toolkit", "none", "--package", package]
        making = measure_with_memory([*GPUPROV, "bundle", str(kit), "--os", "debian:13", "--no-controller", *wheels])[1]
        with Host(images.builder()) as host, ThreadPoolExecutor(1) as aside:
            applying = aside.submit(
                measure_with_memory, [*GPUPROV, "apply", "--yes", *host.target, "--bundle", str(kit)]
            )
            on_the_host = largest_python(host, until=applying)
        megabytes = sum(path.stat().st_size for path in kit.rglob("*")) / 1e6
        say(f"a bundle of {megabytes:.0f} MB: made in {making:.0f} MB, applied in", applying.result()[1], "MB")
        say("  on the host", on_the_host, "MB")


def small_repair(fleet):
    inventory, host = fleet.grow(1), fleet.hosts[0]
    rivals = [
        [*GPUPROV, "repair", "--yes", *inventory, "-l", host.name],
        [*ANSIBLE, "adhoc", host.name, "-m", "user", "-a", "name=alice groups=render append=true", *inventory],
    ]

    def after_drift(argv):
        host.run("gpasswd -d alice render")
        return cold(argv)

    rounds = [list(map(after_drift, rivals)) for _ in range(7)]
    ours, one_task = map(statistics.median, zip(*rounds, strict=True))
    say(f"one user back in a group: repair {ours:.2f} s / ansible -m user {one_task:.2f} s", ours / one_task, "times")


def side_by_side(fleet):
    inventory = fleet.grow(20)
    (fleet.folder / "empty.json").write_text(
        json.dumps([{"hosts": "all", "gather_facts": False, "tasks": [{"ping": None}] * 12}])
    )

    rivals = {
        "check": [*GPUPROV, "check", *inventory],
        "apply": [*GPUPROV, "apply", *inventory],
        "setup": [*ANSIBLE, "adhoc", "all", "-m", "setup", *inventory],
    }
    rounds = [{name: cold(argv) for name, argv in rivals.items()} for _ in range(3)]
    check, apply, setup = (statistics.median(each[name] for each in rounds) for name in rivals)
    ours, empty = (
        cold([*ANSIBLE, "playbook", *inventory, play])
        for play in ("gpuprov.stack.provision", fleet.folder / "empty.json")
    )
    say("apply with nothing to do, one host", measure([*GPUPROV, "apply", *fleet.hosts[0].target], 5))
    say(f"20 hosts: ansible -m setup {setup:.1f} s / check {check:.1f} s", setup / check, "times")
    say(f"20 hosts: apply with nothing to do {apply:.1f} s / check", apply / check, "times")
    say(f"20 hosts: playbook {ours:.1f} s / 12 empty tasks {empty:.1f} s", ours / empty, "times")


def beside_an_earlier_commit(folder):
    """What health, the inventory's requests and the package logs add to `check`. The earlier code has none of them."""
    (earlier := folder / "earlier").mkdir()
    subprocess.run(f"git -C {ROOT} archive {WITHOUT_HEALTH} | tar -xC {earlier}", shell=True, check=True)
    compileall.compile_dir(earlier / "gpuprov", quiet=2)
    for name, cards, flags in (("RX 580", ["1002:67df"], []), ("8 x A100", ["10de:20b0"] * 8, ["--driver", "595"])):
        with contextlib.ExitStack() as stack:
            fleet = Fleet(stack, Path(tempfile.mkdtemp(dir=folder)), cards, flags)
            inventory = fleet.grow(20)
            for what, target in (("one host", fleet.hosts[0].target), ("20 hosts, by inventory", inventory)):
                argv = [*GPUPROV, "check", *target]
                rounds = [
                    (measure(argv, cwd=ROOT), measure(argv, cwd=earlier))
                    for _ in range(9 if target is inventory else 31)
                ]
                now, then = map(statistics.median, zip(*rounds, strict=True))
                say(f"check, {name}, {what}: {now:.2f} s / {then:.2f} s", now / then, "times")


def reports(folder):
    for form in ("html", "csv"):
        costs = {}
        for count in (1, 100, 500, 1000):
            saved = folder / f"fleet{count}"
            argv = [
                *GPUPROV,
                "check",
                "--snapshot",
                str(saved if saved.exists() else fleets.write(saved, count)),
                "--format",
                form,
            ]
            costs[count] = min(measure_with_memory(argv, status=int(count > 1)) for _ in range(3))
            say(f"{form} from {count} snapshots, in {costs[count][1]:.0f} MB", costs[count][0])
        for index, what in enumerate(("time", "memory")):
            early, late = ((costs[b][index] - costs[a][index]) / (b - a) for a, b in ((100, 500), (500, 1000)))
            say(f"  added {what} for each, 500 to 1,000 / 100 to 500", late / early, "times")


def scale(fleet):
    times = {}
    for count in (20, 100, 200):
        inventory = fleet.grow(count)
        times[count], megabytes = min(measure_with_memory([*GPUPROV, "check", *inventory]) for _ in range(2))
        say(f"check, {count} hosts, controller at {megabytes:.0f} MB", times[count])
    say(
        "added time for each host, 100 to 200 / 20 to 100",
        (times[200] - times[100]) / 100 / ((times[100] - times[20]) / 80),
        "times",
    )


def main(parts):
    compileall.compile_dir(ROOT / "gpuprov", quiet=1)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    os.environ.update(ANSIBLE_FORKS="20", ANSIBLE_PIPELINING="1", ANSIBLE_COLLECTIONS_PATH=str(ROOT / "dev"))
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bench")))
        for name, part in (
            ("commands", commands),
            ("logs", logs),
            ("apply", fresh_apply),
            ("bundle", from_a_bundle),
            ("memory", bundles_memory),
            ("reports", reports),
            ("health", beside_an_earlier_commit),
        ):
            if name in parts:
                part(folder)
        if {"repair", "fleet", "scale"} & set(parts):
            fleet = Fleet(stack, folder)
            for name, part in (("repair", small_repair), ("fleet", side_by_side), ("scale", scale)):
                if name in parts:
                    part(fleet)


if __name__ == "__main__":
    main(sys.argv[1:])
