"""No status is better than the truth, and a report says what happened."""

import json

import pytest

from .commands import gpuprov, inventory, on
from .conftest import RECEIPT

SITE = "/opt/gpuprov/venv/lib/python3.13/site-packages"
HIDE = {f"{SITE}/hide.pth": 'import os; os.environ["CUDA_VISIBLE_DEVICES"] = ""\n'}


def test_a_failed_proof_stays_failed_until_one_passes(provisioned, vendors):
    host = provisioned("nvidia")
    host.write(HIDE)
    request = [*vendors.flags, "--framework", "torch==2.13.0"]
    [blind] = on(host, "apply", *request).expect("fault").findings()
    assert blind["summary"] == "torch in /opt/gpuprov/venv finds no GPU."
    assert on(host, "apply", *request).expect("fault").changes == []
    [remembered] = on(host, "check", "--no-compute").expect("fault").findings()
    assert remembered["evidence"] == [blind["summary"]]

    on(host, "apply", *request, "--venv", "/srv/other").expect("ok")
    on(host, "apply", *request, "--venv", "/opt/gpuprov/venv").expect("fault")

    host.run(f"rm {SITE}/hide.pth")
    receipt = host.run(f"cat {RECEIPT}")
    on(host, "check", "--deep").expect("ok")
    assert host.run(f"cat {RECEIPT}") == receipt
    assert "torch in /opt/gpuprov/venv computed on 2 GPUs" in on(host, "apply").expect("ok").host["notes"]
    on(host, "check").expect("ok")


def test_a_card_that_failed_is_not_healthy_to_the_monitor(provisioned):
    host = provisioned("driver")
    host.run("echo cuLaunchKernel -2 > /run/standin/faults")
    on(host, "repair").expect("fault")
    assert on(host, "check", "--no-compute").expect("fault").causes() == ["hardware-fault"]
    host.run("rm /run/standin/faults")
    on(host, "repair").expect("ok")
    on(host, "check", "--no-compute").expect("unproven")


@pytest.mark.slow
def test_repair_mends_a_framework_that_cannot_be_imported(provisioned):
    host = provisioned("nvidia")
    host.run(f"cd {SITE}; : > torch/__init__.py; rm -r helper*")
    [mended] = on(host, "repair").expect("ok").changes
    assert mended == "install again what is damaged or missing in /opt/gpuprov/venv"
    host.run("/opt/gpuprov/venv/bin/pip check")

    host.run(
        "cd /opt/gpuprov/venv/lib; cp -a python3.13 python3.11; rm -r python3.13"
    )  # as an upgrade of Debian leaves it
    assert on(host, "check").expect("fault").causes() == ["drift"]
    on(host, "repair").expect("ok")
    host.run("/opt/gpuprov/venv/bin/python -c 'import torch, helper'")


def test_a_framework_leaves_an_ignored_card_to_its_job(provisioned):
    host = provisioned("nvidia")
    notes = on(host, "check", "--deep", "--ignore-gpu", "0000:01:00.0").expect("ok").host["notes"]
    assert "torch in /opt/gpuprov/venv computed on 1 GPU" in notes
    host.run("python3 -m venv --without-pip /srv/empty")
    assert on(host, "check", "--env", "/srv/empty", "--deep").expect("unproven").causes() == ["not-computed"]


def test_what_cannot_be_read_has_not_drifted(provisioned):
    host = provisioned("nvidia")
    host.run("chmod 600 /etc/docker/daemon.json; chmod 700 /etc/profile.d /opt/gpuprov/venv/lib")
    result = gpuprov("check", "-F", host.ssh_config, "-H", "admin@gpu1", "--json").expect("unproven")
    assert result.causes() == []
    assert "could be read: cuda, frameworks, containers" in result.out


@pytest.mark.slow
def test_a_driver_change_proves_the_frameworks_and_previous_keeps_a_later_one(provisioned, vendors):
    host = provisioned("driver")
    hosts = inventory(host, vendors.variables | {"gpuprov_driver": "620", "gpuprov_frameworks": ["torch"]})
    gpuprov("apply", "-i", hosts, "--yes", "--json").expect("ok")
    planned = gpuprov("plan", "-i", hosts, "--previous", "--json").host
    assert planned["origins"]["driver"] == "the earlier stack"
    assert "the inventory says gpuprov_driver: 620, so the next apply returns to that" in " ".join(planned["notes"])
    back = gpuprov("apply", "-i", hosts, "--previous", "--yes", "--json").expect("ok")
    assert back.host["stack"]["driver"]["version"] == "595" and not any("venv" in what for what in back.changes)
    assert "torch in /opt/gpuprov/venv computed on 1 GPU" in back.host["notes"]
    assert not any(note.startswith("apt removes") for note in back.host["notes"])


def test_repair_lets_in_the_user_that_it_is_given_and_no_reboot_hides_the_need(provisioned):
    host = provisioned("amd")
    [refused] = on(host, "check", "--user", "bob").expect("fault").findings()
    assert "gpuprov repair --user bob" in refused["fix"]
    assert on(host, "bench", "--user", "bob").expect("fault").causes() == ["device-permission"]

    receipt = json.loads(host.run(f"cat {RECEIPT}"))
    waiting = receipt | {"awaited_boot": host.run("cat /proc/sys/kernel/random/boot_id").strip()}
    host.write({RECEIPT: json.dumps(waiting)})
    assert on(host, "check", "--user", "bob").expect("fault").causes() == ["device-permission", "reboot-pending"]
    host.write({RECEIPT: json.dumps(receipt)})

    on(host, "repair", "--user", "bob", "--user", "admin").expect("ok")
    assert all("render" in host.run(f"id {user}") for user in ("bob", "admin"))


def test_a_failed_remove_that_cannot_be_undone_says_so(provisioned, vendors):
    host = provisioned("driver")
    host.write({"/var/lib/dpkg/info/nvidia-persistenced.prerm": "#!/bin/sh\nexit 1\n"})
    host.run("apt-get clean")
    vendors.replaced[".deb"] = 404
    failed = on(host, "remove").expect("fault")
    assert "was rolled back" not in failed.out and "not as before: " in failed.host["notes"][0]
    on(host, "check").expect("fault")
