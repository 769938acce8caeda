"""Is each host what the inventory says, what has happened to it, and who did that?"""

import gzip
import json
import os
import shlex
import signal
import socket
import subprocess
import time

import pytest

import gpuprov as api
from gpuprov.probe import layout
from gpuprov.probe.evidence import collect

from .commands import GPUPROV, gpuprov, on, playbook
from .lab.host import free_port, ssh_settings, write_files
from .trees import card, evidence, replay

MACHINE = os.uname().nodename


@pytest.mark.parametrize("count", [5, pytest.param(20, marks=pytest.mark.slow)])
def test_one_variable_changes_for_three_hosts(provisioned, tmp_path, count):
    hosts = [provisioned("amd", f"gpu{number}") for number in range(1, count + 1)]
    (tmp_path / "config").write_text("".join(host.ssh_config.read_text() for host in hosts))
    target, three = ["-i", tmp_path / "hosts.json", "-F", tmp_path / "config"], ["gpu2", "gpu3", "gpu5"]

    def answers(users):
        own = {host.name: {"gpuprov_users": users} if host.name in three else {} for host in hosts}
        common = {"gpuprov_users": ["alice"], "ansible_python_interpreter": "python3"}
        (tmp_path / "hosts.json").write_text(json.dumps({"all": {"vars": common, "hosts": own}}))
        checked = gpuprov("check", *target, "--json")
        assert checked.code == 0
        named = [each["host"] for each in checked.document["hosts"] if "pending" in json.dumps(each["findings"])]
        return gpuprov("plan", *target, "--exit-code"), named

    plan, named = answers(["alice"])
    assert (plan.code, named) == (0, [])
    plan, named = answers(["alice", "bob"])
    assert (plan.code, named) == (6, three) and gpuprov("plan", *target).code == 0
    assert "gpu2, gpu3, gpu5: RX 580" in plan.out and plan.out.count("add bob to render") == 1
    assert f"3 of {count} hosts have changes pending." in plan.out
    assert "3 of 3 hosts done" in gpuprov("apply", *target, "--yes").err
    plan, named = answers(["alice", "bob"])
    assert (plan.code, named) == (0, [])
    assert "gpuprov_monitor" in playbook(hosts[0], "check", variables={"gpuprov_monitor": True}).out


@pytest.mark.slow
def test_a_slow_run_shows_progress_and_ends_with_the_command_for_the_failed(provisioned, tmp_path):
    host = provisioned("amd")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        (tmp_path / "silent").mkdir()
        others = ssh_settings(tmp_path, "dead", free_port())
        others += ssh_settings(tmp_path / "silent", "silent", silent.getsockname()[1])
        (tmp_path / "config").write_text(host.ssh_config.read_text() + others)
        mirror = "rocm=http://me:secret@127.0.0.1:1/rocm"
        flags = ["--timeout=12", "--exit-code", "--no-monitor", "--user", "bob", "--mirror", mirror]
        result = gpuprov("plan", "-Hgpu1,dead", "-F", tmp_path / "config", "--hosts", "silent", *flags)
    assert result.code == 4 and "2 of 3 hosts read; waiting for silent" in result.err
    said, _, command = result.out.splitlines()[-1].partition(": ")
    assert said.startswith("To retry only the 2 that failed (put the passwords back") and shlex.split(command) == [
        *("gpuprov", "plan", "--exit-code", "--timeout", "12", "--user", "bob", "--no-monitor"),
        *("--mirror", "rocm=http://127.0.0.1:1/rocm", "-H", "dead,silent", "-F", str(tmp_path / "config")),
    ]
    retry = gpuprov("selftest", tmp_path / "all.json", "-Hdead,silent", "-F", tmp_path / "config", "--timeout=5").out
    assert f"{tmp_path}/all-retry.json -H dead,silent" in retry


def runs(host):
    return on(host, "history").host["history"]


def test_history_and_an_upgrade_behind_gpuprovs_back(provisioned, vendors):
    host = provisioned("driver")
    [first] = runs(host)
    assert (first["command"], first["status"], first["version"]) == ("apply", "ok", api.__version__)
    on(host, "apply"), on(host, "repair"), playbook(host, "provision", "--check", variables={"gpuprov_monitor": True})
    assert runs(host) == [first], "none of those had anything to do"

    host.run("rm /etc/apt/preferences.d/*; apt-get update")
    host.run("sudo apt-get -o Acquire::ftp::Proxy=ftp://me:secret@proxy install -y libcuda1 nvidia-smi", "admin")
    checked = on(host, "check").expect("fault")
    [told] = [each for each in checked.findings("info") if each["cause"] == "recent-change"]
    assert (
        "Since the last good proof, apt-get, run by admin, replaced" in told["summary"] and "secret" not in checked.out
    )
    assert time.strftime("%A at %H:", time.gmtime()) in told["summary"] or time.gmtime().tm_min < 5
    assert any("libcuda1 595" in line for line in told["evidence"])

    as_carol = {"env": {"SUDO_USER": "carol"}}
    gpuprov("repair", "-F", host.ssh_config, "-H", "admin@gpu1", "--yes", "--json", **as_carol).expect("ok")
    assert "recent-change" not in on(host, "check").out
    assert (
        playbook(host, {"roles": [{"role": "gpuprov.stack.gpu_access", "gpuprov_users": ["alice", "bob"]}]}).code == 0
    )
    api.remove(hosts=host.name, ssh_config=host.ssh_config, yes=True)
    found = runs(host)
    assert [(each["command"], each["status"]) for each in found] == [
        (name, "ok") for name in ("apply", "repair", "apply", "remove")
    ]
    assert found[1]["operator"] == f"carol@{MACHINE} as admin" and found[2]["changes"][0]["what"] == "add bob to video"
    assert [each["time"] for each in found] == sorted(each["time"] for each in found)
    assert "remove  ok  by " in gpuprov("history", *host.target).out


def test_failed_and_interrupted_runs_a_torn_line_and_the_bound(provisioned):
    host = provisioned("amd")
    line = host.run(f"cat {layout.HISTORY}")
    host.write({layout.HISTORY: line * (1 + (1 << 20) // len(line)) + '{"id": "torn\0\0'})
    host.write({"/usr/local/bin/gpasswd": "#!/bin/sh\n[ $1 != --add ] || ! echo 'error: no http://me:secret@ldap'\n"})
    on(host, "apply", "--user", "bob").expect("fault")
    failed = runs(host)[-1]
    assert (failed["status"], failed["changes"], failed["attempted"][0]["what"]) == ("fault", [], "add bob to video")
    assert host.path(layout.HISTORY).stat().st_size <= 1 << 20 and "secret" not in host.run(f"cat {layout.HISTORY}")

    host.write({"/usr/local/bin/gpasswd": "#!/bin/sh\ntouch /run/stuck; exec sleep 600\n"})
    with subprocess.Popen(
        [*GPUPROV, "apply", *host.target, "--yes", "--user", "bob"], stdout=subprocess.DEVNULL
    ) as run:
        while not host.path("/run/stuck").exists():
            assert run.poll() is None
            time.sleep(0.1)
        assert runs(host)[-1]["status"] == "running"
        run.send_signal(signal.SIGKILL)
    host.cut_power()
    host.boot()
    assert [each["status"] for each in runs(host)[-3:]] == ["ok", "fault", "interrupted"]
    host.run(f"rm /usr/local/bin/gpasswd {layout.HISTORY}; mkdir {layout.HISTORY}")
    assert "history could not be written" in on(host, "apply", "--user", "bob").expect("ok").out


def stamp(moment, between=" "):
    return time.strftime(f"%Y-%m-%d{between}%H:%M:%S", time.localtime(moment))


def apt_run(moment, command, packages):
    start, end = stamp(moment, "  "), stamp(moment + 9, "  ")
    return f"\nStart-Date: {start}\nCommandline: {command}\n{packages}\nEnd-Date: {end}\n"


def recent_change(folder, found):
    [told] = [each for each in replay(folder, found, "check").findings("info") if each["cause"] == "recent-change"]
    return told


def test_what_the_logs_say_since_the_last_good_proof(tmp_path):
    now, day = time.time(), 86400
    proof = {"id": "x", "began": now - 9 * day, "ended": now - 9 * day + 60, "command": "apply", "status": "ok"}
    proof |= {"operator": "al", "version": "1", "kernel": "6.8.0-50", "changes": [], "attempted": [], "failure": ""}
    upgrade = "Upgrade: libnvidia-compute-580:amd64 (580.65.06-0ubuntu1, 580.95.05-0ubuntu1), vim:amd64 (1, 2)"
    rotated = apt_run(now - 10 * day, "apt install x", "Install: cuda-old:amd64 (1)")
    rotated += apt_run(now - 8 * day, "apt purge x", "Requested-By: bob (1001)\nPurge: libcublas-12-8:amd64 (12.8)")
    dpkg = f"{stamp(now - 2 * day + 3)} upgrade libnvidia-compute-580:amd64 580.65.06-0ubuntu1 580.95.05-0ubuntu1\n"
    dpkg += f"{stamp(now - day)} startup archives install\n"
    dpkg += f"{stamp(now - day)} install linux-image-6.8.0-51:amd64 <none> 1\n"
    files = card("0000:01:00.0", "10de:2330") | {
        layout.HISTORY: json.dumps(proof) + "\n",
        "/var/log/apt/history.log": apt_run(now - 2 * day, "/usr/bin/unattended-upgrade", upgrade),
        "/var/log/dpkg.log": dpkg + "\0\0 torn",
        "/proc/stat": f"btime {now - 600:.0f}\n",
        "/proc/sys/kernel/osrelease": "6.8.0-51\n",
    }
    found = evidence(tmp_path, files)
    write_files(tmp_path / "root", {"/var/log/apt/history.log.2.gz": "damaged"})
    (tmp_path / "root/var/log/apt/history.log.1.gz").write_bytes(gzip.compress(rotated.encode()))
    found["recent"] = collect({"root": str(tmp_path / "root"), "env": {}, "recent": True})["recent"]

    assert "the host was booted into kernel 6.8.0-51" in recent_change(tmp_path, found)["summary"]
    found["files"]["/proc/sys/kernel/osrelease"] = "6.8.0-50\n"
    told = recent_change(tmp_path, found)
    when = time.strftime("on %A at %H:%M", time.localtime(now - 2 * day))
    assert told["summary"] == (
        f"Since the last good proof, unattended-upgrades replaced libnvidia-compute-580 {when}. "
        "3 more things have happened."
    )
    assert [line.split(": ")[-1] for line in told["evidence"][:3]] == [
        "dpkg, by hand, installed linux-image-6.8.0-51 1",
        "unattended-upgrades replaced libnvidia-compute-580 580.65.06-0ubuntu1 with 580.95.05-0ubuntu1",
        "apt, run by bob, removed libcublas-12-8 12.8",
    ]
    assert "the host was booted on" in told["evidence"][3]


UPGRADE = "Upgrade: nvidia-settings:amd64 (1, 2), libcuda1:amd64 (1, 2), libcuda1:i386 (1, 2), procmail:amd64 (1, 2)"


@pytest.mark.parametrize(
    ("apt", "dpkg", "said"),
    [
        ([(600, UPGRADE)], "", "apt replaced libcuda1 and changed 1 more of"),
        ([(600, f"{UPGRADE}\nError: dpkg returned an error code (1)")], "", "apt failed as it replaced libcuda1"),
        (
            [(9000, UPGRADE), *((n * 60, f"Install: linux-headers-{n}:amd64 (1)") for n in range(99, 0, -1))],
            "",
            "libcuda1",
        ),
        ([(1600, None), (1500, "Install: vim:amd64 (1)")], "upgrade libcuda1:amd64 1 2", "by hand, replaced libcuda1"),
        (
            [(600, UPGRADE), (-9e6, "Remove: nvidia-smi:amd64 (1)")],
            "\n9999-99-99 00:00:00 remove libcuda1 1",
            "replaced",
        ),
    ],
)
def test_awkward_logs_read_from_another_time_zone(tmp_path, monkeypatch, apt, dpkg, said):
    now = time.time()
    runs = [
        apt_run(now - age, "apt", what or "").partition("End-Date" if what is None else "\0")[0] for age, what in apt
    ]
    logs = {"/var/log/apt/history.log": "".join(runs), "/var/log/dpkg.log": f"{stamp(now - 600)} {dpkg}\n"}
    found = evidence(tmp_path, card("0000:01:00.0", "10de:2330") | logs)
    with monkeypatch.context() as changed:
        changed.setenv("TZ", "PST8")
        found["recent"] = collect({"root": str(tmp_path / "root"), "env": {}, "recent": True})["recent"]
    time.tzset()
    assert said in recent_change(tmp_path, found)["summary"]
