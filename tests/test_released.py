"""Hosts and receipts of other releases: what 0.1.0 set up stays healthy, and what a later one adds is no fault."""

import json
import re
import sys
import tarfile
from dataclasses import fields

import pytest

from gpuprov.state.items import Item

from .commands import ROOT, execute, gpuprov, on
from .conftest import A100, RECEIPT, WHEELS_ONLY
from .lab import wheels

SITE = "lib/python3.13/site-packages"
PROGRAM = "/usr/local/bin/gpuprov.pyz"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Runs gpuprov 0.1.0 itself on a host."""
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(ROOT / "tests/data/releases/0.1.0.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "tar_filter", None)  # Debian 12's Python has no filters
        archive.extractall(folder)

    def run(host, *words):
        words = [re.sub(r",jetson[\w-]*=[^,]*", "", str(word)) for word in words]  # mirrors that it has no name for
        return execute([sys.executable, "-m", "gpuprov", *words, *host.target, "--yes", "--json"], cwd=folder)

    return run


def assert_the_monitor_is_content(host):
    metrics = host.run("systemctl start gpuprov-check; cat /var/lib/prometheus/node-exporter/gpuprov.prom")
    assert 'status="unproven"} 1' in metrics and not re.search('severity="(error|warning)"', metrics), metrics


def test_a_released_host_is_checked_changed_and_taken_back(machine, vendors, released, tmp_path):
    host = machine(A100)
    before = host.state()
    request = ["--driver", "595", "--toolkit", "none", "--framework", "torch", "--venv", "/home/alice/ml", "--monitor"]
    released(host, "apply", *vendors.flags, *request, "--user", "alice").expect("ok")
    assert not host.path("/home/alice/ml/.gpuprov").exists(), "that was not the release"
    host.run("echo code > ml/train.py; ml/bin/python -c 'import torch'", "alice")
    assert on(host, "check", "--deep").expect("ok").causes() == []
    assert on(host, "apply").expect("ok").changes == []
    assert_the_monitor_is_content(host)

    # The first receipt with a field that the released monitor would take for damage.
    host.run("echo 1 4000 c > /run/standin/holder")
    on(host, "apply", *vendors.flags, "--framework", "torch==2.13.0").expect("unproven")
    assert json.loads(host.run(f"cat {RECEIPT}"))["proofs"]
    gpuprov("pyz", tmp_path / "new.pyz")
    assert host.path(PROGRAM).read_bytes() == (tmp_path / "new.pyz").read_bytes()
    assert_the_monitor_is_content(host)
    host.run("rm /run/standin/holder")
    on(host, "repair").expect("ok")
    assert_the_monitor_is_content(host)

    on(host, "remove").expect("ok")
    assert host.run("find ml -mindepth 1", "alice") == "ml/train.py\n"
    assert host.state() ^ before == set() and not host.path("/var/lib/gpuprov").exists()


@pytest.mark.slow
def test_released_venvs_lose_nothing_that_is_in_doubt(machine, vendors, released):
    host = machine()
    request = [*vendors.flags, *WHEELS_ONLY, "--framework", "torch", "--venv"]
    released(host, "apply", *request, "/home/bob/env").expect("unproven")
    # As after a power cut late in the install, which left no marker.
    host.run(f"rm env/.gpuprov.json; env/bin/pip install -q -i {vendors.url}/pypi extra", "bob")
    host.run(f"echo '# mine' >> env/{SITE}/torch/version.py", "bob")
    on(host, "remove").expect("ok")
    host.run("env/bin/python -c 'import extra'; env/bin/pip --version", "bob")
    assert host.run(f"cd env/{SITE}; find torch* helper* -type f || true", "bob") == "torch/version.py\n"

    host.run(f"python3 -m venv ml; ml/bin/pip install -q --no-deps -i {vendors.url}/pytorch/cpu torch", "alice")
    released(host, "apply", *request, "/home/alice/ml").expect("unproven")
    assert "no copy was kept of the torch" in " ".join(on(host, "remove").expect("ok").host["notes"])
    host.run("ml/bin/pip check; ml/bin/python -c 'import torch'", "alice")


@pytest.mark.slow
def test_what_came_between_two_released_applies_is_the_users(machine, vendors, released):
    host = machine()
    wheels.publish(host.path("/srv/wheels"), [("addon", "1.0", {"addon.py": "import torch"}, ["torch"])])
    host.run("python3 -m venv ml", "alice")
    request = [*vendors.flags, *WHEELS_ONLY, "--venv", "/home/alice/ml", "--framework"]
    released(host, "apply", *request, "torch==2.13.0").expect("unproven")
    host.run("ml/bin/pip install -q --no-index /srv/wheels/addon/*", "alice")
    released(host, "apply", *request, "torch==2.14.1").expect("unproven")
    assert "other packages there need them" in " ".join(on(host, "remove").expect("ok").host["notes"])
    host.run("ml/bin/python -c 'import addon, helper'", "alice")


def test_read_only_commands_pass_over_what_a_later_release_adds(tmp_path):
    saved = json.loads((ROOT / "tests/data/formats/snapshot-1.json").read_text())
    files = saved["hosts"][0]["evidence"]["files"]
    receipt = json.loads(files[RECEIPT])

    def replay(command, **changes):
        files[RECEIPT] = json.dumps(receipt | changes)
        (tmp_path / "host.json").write_text(json.dumps(saved))
        return gpuprov(command, "--snapshot", tmp_path / "host.json", "--json")

    novelty = {"kind": "novelty", "role": "monitor"}
    later = {
        "history": [],
        "request": receipt["request"] | {"fan_speed": 300},
        "entries": [*receipt["entries"], {"item": novelty, "earlier": novelty}],
    }
    assert replay("check", **later).expect("ok").causes() == []
    assert replay("plan", **later).expect("ok").changes == []
    assert replay("check", format=2).expect("unproven").causes() == ["receipt"]


def test_changing_commands_do_not_drop_what_a_later_release_added(provisioned):
    host = provisioned("amd")
    text = json.dumps(json.loads(host.run(f"cat {RECEIPT}")) | {"history": []})
    host.write({RECEIPT: text})
    on(host, "check").expect("ok")
    assert "newer gpuprov" in on(host, "apply", "--user", "bob").expect("refused").refusal
    assert host.run(f"cat {RECEIPT}") == text


def test_receipts_keep_their_kinds_of_item_and_the_fields_of_each():
    file = "path text mode why backup secret"
    released = {
        "package": "name version edition optional exclusive",
        "file": file,
        "key": f"{file} url fingerprint",
        "program": file,
        "retiredkey": f"{file} fingerprint",
        "setting": "path name value",
        "dockersetting": "name value",
        "disabled": "path lines why",
        "group": "name",
        "member": "user group",
        "service": "name",
        "venv": "path python variables",
        "wheel": "path package version extras index flat companions rivals framework vendor",
    }
    for kind, names in released.items():
        assert {field.name for field in fields(Item.family[kind])} >= {"role", "present", "lasting", *names.split()}
