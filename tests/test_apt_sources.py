"""Logins in apt's settings, and sources that apt cannot use for a reason that is the host's own."""

import json
import socket
import subprocess

import pytest

from .commands import GPUPROV, on
from .lab import debs
from .lab.cache import run
from .lab.vendors import PASSWORD

REQUEST = ["--gpu", "rx580", "--source", "distro", "--toolkit", "none"]


def test_a_killed_trial_leaves_no_login_behind(machine, vendors):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mirror = f"http://lab:{PASSWORD}@127.0.0.1:{silent.getsockname()[1]}/cuda"
        files = {
            "/etc/apt/auth.conf": f"machine 127.0.0.1/site login lab password {PASSWORD}\n",
            "/etc/apt/sources.list.d/site.list": f"# deb http://lab:{PASSWORD}@127.0.0.1/site ./\n",
        }
        host = machine(files=files)
        command = [*GPUPROV, "plan", *host.target, *vendors.flags, "--gpu", "a100", "--mirror", f"cuda={mirror}"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
            silent.settimeout(120)
            with silent.accept()[0]:  # the trial is fetching the key
                host.run('for p in /proc/[0-9]*; do [ "$(cat $p/comm)" != python3 ] || kill -9 ${p#/proc/}; done')
    assert host.run("ls /var/tmp | grep -c gpuprov-") == "1\n"
    assert host.attempt(f"grep -rl {PASSWORD} /var/tmp /tmp /dev/shm").stdout == ""


@pytest.mark.parametrize("name", ["sources.list", "sources.list.d/zzz-site.list"])
def test_added_components_are_fetched_with_the_archives_login(machine, vendors, name):
    private = vendors.url.replace("://", f"://lab:{PASSWORD}@") + "/private/debian"
    host = machine(files={"/etc/apt/sources.list": "", f"/etc/apt/{name}": f"deb {private} trixie main\n"})
    result = on(host, "plan", *REQUEST).expect("ok")
    assert "install firmware-amd-graphics" in result.changes and PASSWORD not in result.out


def test_a_malformed_source_is_named(machine):
    host = machine(files={"/etc/apt/sources.list.d/site.list": "deb http://127.0.0.1/site\n"})
    refusal = on(host, "plan", *REQUEST).expect("refused").refusal
    assert refusal.startswith("apt cannot read its sources") and "/etc/apt/sources.list.d/site.list" in refusal


def test_a_repository_signed_in_the_future_blames_the_clock(machine, vendors, tmp_path):
    fingerprint, key = debs.make_key(tmp_path, "vendor")
    sign = ["gpg", "--homedir", tmp_path, "--faked-system-time", "20600101T000000", "--clearsign"]
    release = run(*sign, input="Date: Thu, 01 Jan 2060 00:00:00 UTC\n")
    run("gpgconf", "--homedir", tmp_path, "--kill", "all")
    (tmp_path / "catalog").mkdir()
    rows = [{"id": "nvidia-debian13", "fingerprint": fingerprint}]
    (tmp_path / "catalog/keys.yml").write_text(json.dumps({"keys": rows}))
    vendors.replaced |= {"8793F200.pub": key, "/cuda/debian13/x86_64/InRelease": release}
    result = on(machine(), "plan", *vendors.flags, "--catalog", tmp_path / "catalog", "--gpu", "a100").expect("refused")
    assert "clock seems to be behind" in result.refusal and "--mirror" not in result.refusal and result.causes() == []
