"""Bundles: made where there is a network, and installed on hosts that have only their loopback."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import tarfile
import time
from urllib.parse import unquote

import pytest
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator

from gpuprov.change.venv import uv

from .commands import GPUPROV, ROOT, execute, gpuprov, heed_ctrl_c, inventory, on, playbook
from .conftest import A100, MI300X
from .lab import images
from .lab import vendors as stand_ins
from .lab.host import write_files
from .lab.packages import KERNEL
from .test_slow import add_python_3_11

# The controller has no network either.
CUT_OFF = {"env": dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), "http://127.0.0.1:1")}


def installed(host):
    return set(host.run("dpkg-query -W -f '${Package} ${Version}\\n'").splitlines())


def listing(folder):
    return json.loads((folder / "manifest.json").read_text())


def in_the_bom(folder, kind):
    components = json.loads((folder / "bom.cdx.json").read_text())["components"]
    chosen = [each for each in components if each["scope"] == "required" and each["purl"].startswith(f"pkg:{kind}/")]
    return {f"{each['name']} {each['version']}" for each in chosen}


def snapshot_of(host):
    path = host.folder / "snapshot.json"
    path.write_text(gpuprov("snapshot", *host.target).out)
    return path


def from_the_lab(vendors, folder):
    """Flags for a target that is no twin."""
    (folder / "archive.asc").write_text(vendors.keys["distribution"][1])
    archives = f"debian={vendors.url}/debian,ubuntu={vendors.url}/ubuntu"
    return [*vendors.flags, "--mirror", archives, "--keyring", folder / "archive.asc", "--no-controller", "--json"]


def test_debians_real_rocm_and_a_real_wheel_with_no_route_out(boot, tmp_path):
    host, kit = boot(images.fresh(), own_network=True), tmp_path / "kit"
    request = ["--gpu", "RX 580", "--source", "distro", "--user", "alice", "--package", "numpy"]
    made = gpuprov("bundle", kit, "--snapshot", snapshot_of(host), *request, "--json").expect("ok").document["bundle"]
    assert made["digest"] == hashlib.sha256((kit / "manifest.json").read_bytes()).hexdigest()
    assert JsonStrictValidator(SchemaVersion.V1_6).validate_str((kit / "bom.cdx.json").read_text()) is None
    assert all(each["verified"] for each in listing(kit)["files"])

    before, lists = installed(host), host.run("ls -l /var/lib/apt/lists")
    on(host, "apply", "--bundle", kit, "--bundle-digest", made["digest"], **CUT_OFF).expect("unproven")
    assert installed(host) - before == in_the_bom(kit, "deb")
    said = host.run("/opt/gpuprov/venv/bin/python -c 'import numpy; print(\"numpy\", numpy.__version__)'", "alice")
    assert {said.strip()} == in_the_bom(kit, "pypi") and host.run("ls -l /var/lib/apt/lists") == lists
    assert on(host, "apply").changes == []

    host.run("rm /usr/lib/x86_64-linux-gnu/librocblas.so.*.*; rm -r /opt/gpuprov/venv/lib/*/site-packages/numpy*")
    host.run("dpkg -r --force-depends rocminfo; apt-get clean")
    assert "--bundle FOLDER" in on(host, "repair").expect("refused").refusal
    on(host, "repair", "--bundle", kit, **CUT_OFF).expect("unproven")
    host.run("/opt/gpuprov/venv/bin/python -c 'import numpy'; ! dpkg -V | grep rocblas")
    assert installed(host) - before == in_the_bom(kit, "deb")

    shutil.copytree(kit, host.path("/root/kit"), ignore=shutil.ignore_patterns("debs", "wheels"))
    host.write({"/root/kit/controller/gpuprov-99-py3-none-any.whl": "a stranger"})
    host.run("cd; " + (ROOT / "docs/offline.md").read_text().split("```sh")[-1].partition("```")[0].lstrip())
    assert json.loads(host.run("~/gpuprov/bin/gpuprov apply --user bob --yes --json || true"))["hosts"][0]["changes"]
    assert "render" in host.run("id bob")


@pytest.mark.slow
def test_debian_12s_real_driver_is_built_from_a_bundle(boot, tmp_path):
    host, kit = boot(images.with_kernel(12), own_network=True), tmp_path / "kit"
    request = ["--gpu", "a100", "--source", "distro", "--toolkit", "none", "--no-controller", "--json"]
    gpuprov("bundle", kit, "--snapshot", snapshot_of(host), *request).expect("ok")
    before = installed(host)
    on(host, "apply", "--bundle", kit, **CUT_OFF).expect("unproven")
    assert "installed" in host.run("dkms status") and installed(host) - before == in_the_bom(kit, "deb")
    host.run("rm /usr/lib/x86_64-linux-gnu/nvidia/current/libcuda.so.*.* /lib/modules/*/updates/dkms/*; apt-get clean")
    on(host, "repair", "--bundle", kit, **CUT_OFF).expect("unproven")
    host.run("ls /usr/lib/x86_64-linux-gnu/nvidia/current/libcuda.so.*.* /lib/modules/*/updates/dkms/nvidia-current.ko")


@pytest.mark.slow
def test_the_real_tensorflow_rocm_finds_its_libraries_in_the_bundle(boot, tmp_path):
    host, kit, site = boot(images.fresh(), own_network=True), tmp_path / "kit", tmp_path / "site"
    add_python_3_11(host)
    site.mkdir()  # Debian 13 has no MIOpen
    (site / "site.yml").write_text("wheels: [{id: tensorflow-rocm-2.13.0.570, opens: [librocblas.so]}]")
    request = ["--gpu", "mi250", "--source", "distro", "--framework", "tensorflow", "--catalog", site]
    gpuprov("bundle", kit, "--snapshot", snapshot_of(host), *request, "--no-controller", "--json").expect("ok")
    assert on(host, "apply", "--bundle", kit, "--catalog", site, **CUT_OFF).expect("unproven").findings() == []
    host.run("/opt/gpuprov/venv/bin/python -c 'import tensorflow as tf; assert tf.test.is_built_with_rocm()'")


@pytest.mark.slow
def test_a_python_from_a_bundle_reaches_uv_which_takes_no_stand_in(machine, vendors, tmp_path):
    host, kit = machine(A100, own_network=True), tmp_path / "kit"
    archive = tmp_path / "pythons" / unquote(uv.python_archive("3.12", "x86_64"))
    archive.parent.mkdir(parents=True)
    with tarfile.open(archive, "w:gz") as packed:
        packed.add(__file__, "python/bin/python3")
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    (archive.parent / "SHA256SUMS").write_text(f"{digest}  {archive.name}\n")
    vendors.republished["python"] = tmp_path / "pythons"
    request = ["--driver", "none", "--toolkit", "none", "--package", "extra", "--python", "3.12"]
    request += ["--pip-index", f"{vendors.url}/pypi-with-uv"]
    gpuprov("bundle", kit, *from_the_lab(vendors, tmp_path), "--snapshot", snapshot_of(host), *request).expect("ok")
    assert [each["verified"] for each in listing(kit)["files"] if each["kind"] == "python"] == [True]
    result = on(host, "apply", "--bundle", kit, "--catalog", vendors.catalog, **CUT_OFF).expect("fault")
    assert "Hash mismatch" in str(result.findings()) and not host.path("/opt/gpuprov/venv").exists()


def test_a_twins_bundle_is_checked_installed_rolled_back_and_left_for_the_network(machine, vendors, tmp_path):
    twin, host, kit = machine(A100, name="twin"), machine(A100, own_network=True), tmp_path / "kit"
    private = vendors.url.replace("://", f"://lab:{stand_ins.PASSWORD}@") + "/private"
    request = ["--driver", "595", "--framework", "torch", "--containers", "--mirror", f"cuda={private}/cuda"]
    untouched, before = twin.state(), host.state()
    made = on(
        twin, "bundle", kit, *vendors.flags, *request, "--pip-index", f"{private}/pypi-with-uv", "--no-controller"
    )
    assert made.expect("ok") and twin.state() == untouched
    assert not [path for path in kit.rglob("*") if path.is_file() and stand_ins.PASSWORD.encode() in path.read_bytes()]
    asked = ["--bundle", kit, "--catalog", vendors.catalog]

    deb = next(kit.glob("debs/*/libcuda1_*.deb"))
    for path in (deb, kit / "manifest.json", next(kit.glob("records/*")), next(kit.glob("wheels/torch-*"))):
        whole = path.read_bytes()
        path.write_bytes(whole[:99] + bytes([whole[99] ^ 1]) + whole[100:])
        result = on(host, "apply", *asked)
        assert result.code == 2 and f"is damaged: {path.relative_to(kit)}" in result.refusal
        path.write_bytes(whole)
    deb.rename(tmp_path / "aside")
    result = on(host, "apply", *asked)
    assert result.code == 2 and f"it lacks {deb.relative_to(kit)}" in result.refusal
    (tmp_path / "aside").rename(deb)
    assert "has the digest" in on(host, "apply", *asked, "--bundle-digest", "0" * 64).refusal
    assert "will not do" in on(host, "apply", *asked, "--framework", "jax").expect("refused").refusal
    other = on(host, "apply", *asked, "--framework", "torch==2.13.0").expect("refused").refusal
    assert "will not do. It has no torch 2.13.0" in other and "gpuprov bundle FOLDER" in other
    assert host.state() == before

    host.write({"/etc/apt/apt.conf.d/fail": 'DPkg::Post-Invoke {"! test -e /usr/bin/nvidia-smi";};'})
    assert "was rolled back" in str(on(host, "apply", *asked).expect("fault").host["notes"])
    host.run("rm /etc/apt/apt.conf.d/fail")
    cached = "stat -c %i /var/cache/apt/archives/libcuda1_*"
    sent = host.run(cached)
    on(host, "apply", *asked, **CUT_OFF).expect("ok")
    assert host.run(cached) == sent, "it had that one already"
    assert on(host, "check", "--catalog", vendors.catalog).expect("ok").causes() == []
    assert host.run("rm /etc/apt/sources.list; apt-get update 2>&1; ls /var/tmp | grep gpuprov || true") == (
        "Reading package lists...\n"
    )

    assert (
        playbook(twin, "provision", variables={"gpuprov_bundle": str(kit), "gpuprov_catalog": vendors.catalog}).code
        == 0
    )
    assert installed(twin) == installed(host)
    on(twin, "apply", "--bundle", "none", *vendors.flags, "--dev").expect("ok")
    assert "/cuda/" in twin.run("apt-get update") and "Enabled" not in twin.run("cat /etc/apt/sources.list.d/*")
    on(host, "remove").expect("ok")


@pytest.mark.slow
def test_one_bundle_for_two_kinds_of_host_months_later(machine, vendors, tmp_path):
    kit, flags = tmp_path / "kit", from_the_lab(vendors, tmp_path)
    amd, nvidia = machine(MI300X, own_network=True), machine(A100, name="gpu2", own_network=True)
    gpuprov("bundle", kit, *flags, "--os", "debian:13", "--gpu", "a100").expect("ok")
    asked = ["--bundle", kit, "--catalog", vendors.catalog]
    assert "this host has MI300X (gfx942)" in on(amd, "apply", *asked).expect("refused").refusal
    assert "It is for debian:13" in gpuprov("plan", *asked, "--gpu", "a100", "--os", "ubuntu:24.04", "--json").refusal
    before, result = nvidia.state(), on(nvidia, "apply", *asked)  # an imagined host has the archive's newest kernel
    assert result.code == 2 and f"this host's kernel, {KERNEL}" in result.refusal and nvidia.state() == before
    assert "gpuprov bundle FOLDER --snapshot" in result.refusal

    first = {path: path.stat().st_ino for path in kit.glob("debs/*/*")}
    gpuprov("bundle", kit, *flags, "--snapshot", snapshot_of(nvidia)).expect("ok")
    assert first == {path: path.stat().st_ino for path in first}
    later = "import gpuprov.versions as v; v.this_month = lambda: '2031-01'; import gpuprov.__main__"
    planned = execute([GPUPROV[0], "-c", later, "plan", *nvidia.target, *asked, "--json"]).expect("ok")
    assert "passed over" not in planned.out and planned.changes == on(nvidia, "apply", *asked).expect("ok").changes

    gpuprov("bundle", kit, *flags, "--os", "debian:13", "--gpu", "mi300x", "--driver", "kernel").expect("ok")
    assert "with different --driver" in on(amd, "apply", *asked).refusal
    on(amd, "apply", *asked, "--driver", "kernel").expect("ok")


@pytest.mark.slow
def test_a_failed_change_of_driver_goes_back_from_the_bundle(provisioned, vendors, tmp_path):
    host, kit = provisioned("driver"), tmp_path / "kit"
    on(host, "bundle", kit, *vendors.flags, "--driver", "610", "--no-controller").expect("ok")
    # So little room that the rollback must free what was sent, and only that.
    host.run("cd /var/cache/apt; mount -t tmpfs -o size=100m tmpfs archives; echo > archives/sites-own_1_all.deb")
    fails = "! dpkg-query -W libcuda1 | grep -q 610"
    host.write({"/etc/apt/apt.conf.d/fail": f'DPkg::Post-Invoke {{"{fails}";}};'})
    vendors.replaced["/"] = 500
    result = on(host, "apply", "--bundle", kit, "--catalog", vendors.catalog).expect("fault")
    assert "was rolled back" in str(result.host["notes"]) and "595" in host.run("dpkg-query -W libcuda1")
    left = host.run("ls /var/cache/apt/archives")
    assert "sites-own" in left and "libcuda1_610" not in left


@pytest.mark.slow
def test_hosts_that_differ_only_in_their_environments_are_both_served(provisioned, vendors, tmp_path):
    host, kit, saved = provisioned("nvidia"), tmp_path / "kit", tmp_path / "saved"
    text = snapshot_of(host).read_text()
    saved.mkdir()
    (saved / "a.json").write_text(text)
    (saved / "b.json").write_text(text.replace("/opt/gpuprov/venv", "/srv/other").replace('"gpu1"', '"gpu2"'))
    assert gpuprov("bundle", kit, "--snapshot", saved, *from_the_lab(vendors, tmp_path)).code == 0
    assert [each["environments"][0]["path"] for each in listing(kit)["targets"]] == ["/opt/gpuprov/venv", "/srv/other"]


@pytest.mark.parametrize("is_set_up", [pytest.param(False, marks=pytest.mark.slow), True])
def test_an_inventorys_environments_all_come_from_its_twins_bundle(machine, vendors, tmp_path, is_set_up):
    twin, host, kit = machine(A100, name="twin"), machine(A100, own_network=True), tmp_path / "kit"
    (tmp_path / "reqs.txt").write_text("numpy\n")
    environments = [
        {"path": "/home/alice/ml", "requirements": str(tmp_path / "reqs.txt")},
        {"path": "/srv/serving", "owner": "bob", "packages": ["extra"]},
    ]
    variables = vendors.variables | {
        "gpuprov_environments": environments,
        "gpuprov_pip_index": f"{vendors.url}/pypi-with-uv",
    }
    variables |= {"gpuprov_driver": "none", "gpuprov_toolkit": "none"}
    outside, inside = inventory(twin, variables), inventory(host, variables)
    if is_set_up:  # then no index is asked about them
        gpuprov("apply", "-i", outside, "--yes")
    gpuprov("bundle", kit, "-i", outside, "--no-controller", "--json").expect("ok")

    by_itself = on(host, "plan", "--bundle", kit, "--catalog", vendors.catalog, **CUT_OFF).expect("ok")
    assert set(by_itself.host["origins"].values()) == {"bundle"}
    assert gpuprov("plan", "-i", inside, "--bundle", kit, "--json", **CUT_OFF).changes == by_itself.changes
    one = on(host, "plan", "--bundle", kit, "--catalog", vendors.catalog, "--venv", "/srv/serving", **CUT_OFF)
    assert "/srv/serving" in str(one.changes) and "/home/alice/ml" not in str(one.changes)
    on(host, "apply", "--bundle", kit, "--catalog", vendors.catalog, **CUT_OFF)
    host.run("/home/alice/ml/bin/python -c 'import numpy'; /srv/serving/bin/python -c 'import extra'")
    assert host.run("stat -c %U /home/alice/ml /srv/serving; ls /opt").split() == ["alice", "bob"]
    assert gpuprov("plan", "-i", inside, "--json", **CUT_OFF).expect("ok").changes == []
    assert "--bundle FOLDER" in on(host, "plan", "--package", "helper", **CUT_OFF).refusal


@pytest.mark.slow
def test_a_fresh_host_gets_the_older_stack_that_its_twin_has(machine, vendors, tmp_path):
    twin, host, kit = machine(A100, name="twin"), machine(A100, own_network=True), tmp_path / "kit"
    flags = [*vendors.flags, "--pip-index", f"{vendors.url}/pypi-with-uv"]
    on(twin, "apply", *flags, "--driver", "595", "--venv", "/srv/ml", "--framework", "torch==2.13.0").expect("ok")
    kept = on(twin, "apply", *flags, "--driver", "auto", "--framework", "torch").expect("ok").host["stack"]
    on(twin, "bundle", kit, *flags, "--no-controller").expect("ok")
    fresh = snapshot_of(host)
    stack = on(host, "apply", "--bundle", kit, "--catalog", vendors.catalog, **CUT_OFF).expect("ok").host["stack"]
    assert stack["frameworks"] == kept["frameworks"] and installed(host) == installed(twin)
    assert host.path("/srv/ml/bin/activate").exists()
    anew = gpuprov("bundle", kit, *from_the_lab(vendors, tmp_path), *flags[-2:], "--snapshot", fresh).expect("ok")
    assert "a new /srv/ml now gets torch 2.14.1" in str(anew.host["notes"])


@pytest.mark.slow
def test_going_back_to_fewer_packages_needs_no_bundle(machine, vendors, tmp_path):
    host, kit = machine(A100, own_network=True), tmp_path / "kit"
    request = ["--driver", "none", "--toolkit", "none", "--pip-index", f"{vendors.url}/pypi-with-uv"]
    for package in ("numpy", "extra"):
        target = [*from_the_lab(vendors, tmp_path), "--snapshot", snapshot_of(host)]
        gpuprov("bundle", kit, *target, *request, "--package", package).expect("ok")
        on(host, "apply", "--bundle", kit, "--catalog", vendors.catalog, **CUT_OFF).expect("unproven")
    on(host, "apply", "--previous", "--catalog", vendors.catalog, **CUT_OFF).expect("unproven")
    host.run("cd /opt/gpuprov/venv; bin/python -c 'import numpy'; ! bin/python -c 'import extra'")


@pytest.mark.slow
def test_an_imagined_host_is_told_its_kernel_and_gets_no_driver_that_cannot_build(vendors, tmp_path):
    request = ["--os", "debian:13", "--gpu", "a100", "--toolkit", "none"]
    made = gpuprov("bundle", tmp_path / "kit", *from_the_lab(vendors, tmp_path), *request).expect("ok")
    assert "the driver is for kernel" in str(made.host["notes"]) and "linux-headers" not in str(made.host["notes"])
    real = gpuprov("bundle", tmp_path / "real", *request, "--source", "distro", "--json").expect("refused")
    assert "fits only the newest kernel" in real.refusal and not (tmp_path / "real").exists()


@pytest.mark.parametrize("sites_own", ["", "-C -o ServerAliveInterval=77"])
def test_files_travel_uncompressed_unless_the_site_says_otherwise(machine, tmp_path, sites_own):
    host, log = machine(own_network=True), tmp_path / "ssh.log"
    write_files(tmp_path, {"bin/ssh": f'#!/bin/sh\necho "$@" >> {log}; exec {shutil.which("ssh")} "$@"'})
    (tmp_path / "ansible.cfg").write_text(f"[ssh_connection]\nssh_args = {sites_own}" if sites_own else "")
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "ANSIBLE_CONFIG": str(tmp_path / "ansible.cfg")}
    request = ["--gpu", "a100", "--source", "distro", "--driver", "none", "--toolkit", "none"]
    assert on(host, "apply", *request, env=env).changes
    ansibles = [line for line in log.read_text().splitlines() if "AnsiballZ" in line or "/bin/sh -c" in line]
    assert ansibles and all(("-C " in line) == ("Interval=77" in line) == bool(sites_own) for line in ansibles)


def test_an_interrupted_bundle_resumes_and_trusts_only_signatures_and_hashes(machine, vendors, tmp_path):
    kit, flags = tmp_path / "kit", [*from_the_lab(vendors, tmp_path), "--snapshot", snapshot_of(machine(A100))]
    flags += ["--framework", "torch", "--driver", "595"]
    vendors.stalled.add("libcuda1_")
    with subprocess.Popen([*GPUPROV, "bundle", kit, *flags], stderr=subprocess.DEVNULL, preexec_fn=heed_ctrl_c) as run:
        while len(list(kit.glob("debs/*/*.deb"))) < 3:
            assert run.poll() is None
            time.sleep(0.1)
        run.send_signal(signal.SIGINT)
        assert run.wait(30) == 130
    vendors.stalled.clear()
    assert "no whole bundle" in gpuprov("plan", "--bundle", kit, "--os", "debian:13", "--json").refusal
    kept = {path: path.stat().st_ino for path in (*kit.glob("debs/*/*.deb"), *kit.glob("wheels/*"))}

    vendors.replaced["libcuda1_"] = "a forgery"
    assert "Cannot fetch" in gpuprov("bundle", kit, *flags).expect("refused").refusal
    vendors.replaced.clear()
    resumed = gpuprov("bundle", kit, *flags, umask=0o077).expect("ok")
    assert kept == {path: path.stat().st_ino for path in kept} and " packages, of which " in resumed.err
    again = gpuprov("bundle", kit, *flags).document["bundle"]
    assert (again["fetched_bytes"], again["digest"]) == (0, resumed.document["bundle"]["digest"])
    assert execute(["sha256sum", "-c", "manifest.sha256"], cwd=kit).code == 0

    (tmp_path / "archive.asc").write_text(vendors.keys["impostor"][1])
    assert "cannot be used" in gpuprov("bundle", tmp_path / "forged", *flags).expect("refused").refusal
    (kit / "manifest.json").write_text("{}")
    assert "for each kind of host" in gpuprov("bundle", kit, *flags).refusal
    (tmp_path / ".partial").mkdir()  # as rsync leaves one
    assert not (tmp_path / "forged").exists() and "is no bundle" in gpuprov("bundle", tmp_path, *flags).refusal
