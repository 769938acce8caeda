"""Several environments on one host, each with its owner, packages and toolkit; and one made without root."""

import json
import random
import re
import shutil
import time

import pytest

from .commands import gpuprov, inventory, on, playbook
from .conftest import A100, RECEIPT, WHEELS_ONLY
from .lab import projects
from .lab.projects import PASSWORD, package, torch
from .lab.vendors import files as archive
from .test_venvs import SITE, contents

ALICE, BOB = "/home/alice/ml", "/srv/bob"


@pytest.fixture
def with_uv(indexes):
    shutil.copytree(archive() / "pypi-with-uv/uv", indexes.folder / "pypi/uv")
    return indexes


def environments(result):
    return {each["path"]: each for each in result.host["environments"]}


def as_user(host, user, command, *words):
    consent = ["--yes"] if command in ("apply", "repair", "remove") else []
    return gpuprov(command, "-F", host.ssh_config, "-H", f"{user}@{host.name}", "--json", *consent, *words)


def test_two_people_each_have_an_environment_that_is_checked_repaired_and_removed_alone(provisioned, vendors, with_uv):
    host = provisioned("driver")
    host.run("chmod 700 /home/alice")
    listed = [
        {"path": ALICE, "packages": ["torchvision==0.28.0", "app"]},
        {"path": BOB, "owner": "bob", "frameworks": ["torch==2.14.1"]},
    ]
    hosts = inventory(host, {"gpuprov_environments": listed, "gpuprov_pip_index": with_uv.flags[1]})
    applied = gpuprov("apply", "-i", hosts, "--yes", "--json").expect("ok")
    found = [(each["owner"], each["frameworks"][0]["version"]) for each in environments(applied).values()]
    assert found == [("alice", "2.13.0"), ("bob", "2.14.1")] and "lib==2.0" in environments(applied)[ALICE]["packages"]
    assert {f"torch in {path} computed on 1 GPU" for path in (ALICE, BOB)} <= set(applied.host["notes"])
    assert host.run(f"find {ALICE} ! -user alice; find {BOB} ! -user bob") == ""
    assert gpuprov("apply", "-i", hosts, "--json").expect("ok").changes == []

    # Newer releases change neither a repair nor a second host.
    with_uv.publish(package("lib", "3.0"))
    second = [
        "plan",
        "--gpu",
        "a100",
        "--os",
        "debian:13",
        *with_uv.flags,
        "--json",
        "--package=app,torchvision==0.28.0",
    ]
    assert gpuprov(*second).host["environments"][0]["packages"] == environments(applied)[ALICE]["packages"]
    assert "lib==3.0" in gpuprov(*second, "--upgrade").host["environments"][0]["packages"]

    his = contents(host, BOB)
    host.run(f"echo weights > {ALICE}/model.pt; rm -r {ALICE}/{SITE}/lib* {ALICE}/{SITE}/torch", "alice")
    [drift] = on(host, "check").expect("fault").findings()
    assert "lib is missing, and should be 2.0" in " ".join(drift["evidence"])
    on(host, "check", "--venv", BOB).expect("ok")
    upgraded = on(host, "plan", "--upgrade", "--catalog", vendors.catalog).expect("ok")
    assert f"{ALICE} keeps its versions" in " ".join(upgraded.host["notes"])
    with_uv.fetched.clear()
    assert on(host, "repair", "--venv", ALICE).expect("ok").host["stack"]["frameworks"][0]["version"] == "2.13.0"
    assert host.run(f"{ALICE}/bin/python -Bc 'import lib, torch; print(lib.version)'", "alice") == "2.0\n"
    assert not [path for path in with_uv.fetched if path.endswith(".whl") and "/uv/" not in path], "her cache has them"

    removed = on(host, "remove", "--venv", ALICE).expect("ok")
    assert host.run(f"ls -A {ALICE}") == "model.pt\n" and list(environments(removed)) == [BOB]
    assert contents(host, BOB) == his
    assert on(host, "check").expect("ok").causes() == []


def test_a_run_about_one_environment_spares_the_others_and_their_owners_packages(provisioned, with_uv, tmp_path):
    host, file = provisioned("driver"), tmp_path / "requirements.txt"
    file.write_text("app\nlib<2\n")
    listed = [{"path": ALICE, "requirements": str(file)}, {"path": BOB, "packages": ["lib==1.0"]}]
    hosts = ["-i", inventory(host, {"gpuprov_environments": listed, "gpuprov_pip_index": with_uv.flags[1]}), "--json"]
    gpuprov("apply", *hosts, "--yes", "--toolkit", "none").expect("ok")
    assert "a requirements file or another" in on(host, "remove", "--venv", ALICE, "--package", "app").refusal

    file.unlink()
    assert "Cannot read" in gpuprov("plan", *hosts).refusal
    gpuprov("apply", *hosts, "--yes", "--venv", BOB, "--package", "lib==2.0").expect("ok")
    gpuprov("check", *hosts).expect("ok")
    assert f"which was to {BOB}, not to {ALICE}" in on(host, "plan", "--venv", ALICE, "--previous").refusal
    assert "lib 1.0" in " ".join(on(host, "plan", "--venv", BOB, "--previous").changes)

    host.run(f"{ALICE}/bin/pip install -q -i {with_uv.flags[1]} old-app; rm {ALICE}/{SITE}/app.py", "alice")
    assert "app is missing its files" in on(host, "check").expect("fault").findings()[0]["summary"]
    on(host, "repair").expect("ok")
    host.run(f"{ALICE}/bin/python -c 'import app'", "alice")
    file.write_text("new-app\n")
    assert f"old-app, which someone added to {ALICE}, needs lib<2" in gpuprov("plan", *hosts).refusal

    host.run("userdel -fr alice")
    assert "has gone" in on(host, "apply").refusal
    on(host, "remove", "--venv", ALICE).expect("ok")
    assert host.run("ls /var/lib/gpuprov/cache") == "0\n" and not host.path("/home/alice").exists()


def test_someone_without_sudo_has_an_environment_of_their_own(provisioned, with_uv):
    host = provisioned("driver")
    host.run("rm -r /usr/lib/python3.13/ensurepip")
    before, request = (host.state(), host.run(f"cat {RECEIPT}")), [*with_uv.flags, "--package", "torchvision"]
    assert "name a --venv in a folder of your own" in as_user(host, "bob", "apply", *request).refusal
    request += ["--venv", "/home/bob/ml"]
    assert "ask an administrator for --containers" in as_user(host, "bob", "apply", *request, "--containers").refusal
    host.run("modprobe -r nvidia")
    assert "sudo gpuprov apply --user bob" in as_user(host, "bob", "plan", *request).refusal
    host.run("modprobe nvidia; modprobe nvidia-uvm")

    applied = as_user(host, "bob", "apply", *request).expect("ok")
    assert "torch in /home/bob/ml computed on 1 GPU" in applied.host["notes"]
    assert as_user(host, "bob", "apply", *request).expect("ok").changes == []
    host.run(f"rm -r ml/{SITE}/torchvision*", "bob")
    assert as_user(host, "bob", "check").expect("fault").causes() == ["drift"]
    assert on(host, "check").expect("ok").host["environments"] == []
    assert "bob seems to have set up" in " ".join(on(host, "plan", *request).host["notes"])
    as_user(host, "bob", "remove", "--venv", "/home/bob/ml").expect("ok")
    assert host.run("find . -name '*gpuprov*' ! -name '*history*' -o -name ml", "bob") == ""
    assert (host.state(), host.run(f"cat {RECEIPT}")) == before


@pytest.fixture
def old_wheel(vendors, indexes, tmp_path):
    """The flags for a venv with a site's own torch, which needs CUDA 13.1 of the host."""
    indexes.publish(torch("1.99", "13.1"))
    folder = shutil.copytree(vendors.catalog, tmp_path / "catalog")
    row = {"id": "old", "like": "torch-2.13.0", "version": "1.99", "toolkit": "13.1", "opens": ["libcublas.so"]}
    (folder / "old.yml").write_text(json.dumps({"wheels": [row]}))
    return ["--catalog", folder, *indexes.flags[:2], "--venv", ALICE, "--framework", "torch==1.99"]


@pytest.mark.slow
def test_toolkits_stand_side_by_side_and_each_venv_finds_its_own(provisioned, vendors, old_wheel):
    host = provisioned("nvidia")
    default, request = (
        contents(host, "/opt/gpuprov/venv"),
        old_wheel,
    )
    assert "Nearest that works: --extra-toolkit 13.1" in on(host, "apply", *request).expect("refused").refusal
    stack = on(host, "apply", *request, "--extra-toolkit", "13.1").expect("ok").host["stack"]
    assert (stack["toolkit"], stack["extra_toolkits"]) == ({"version": "13.2"}, [{"version": "13.1"}])
    loads = "-Bc \"import ctypes, sys; ctypes.CDLL(sys.argv[1]); print(open('/proc/self/maps').read())\""
    assert "/usr/local/cuda-13.1/lib64/" in host.run(f"{ALICE}/bin/python {loads} libcublas.so.13", "alice")
    assert "/usr/local/cuda-13.2/lib64/" in host.run(f"/opt/gpuprov/venv/bin/python {loads} libcublas.so.13")
    assert host.run(f"echo 'print(1 + 1)' | {ALICE}/bin/python -B", "alice") == "2\n"
    assert contents(host, "/opt/gpuprov/venv") == default and on(host, "apply").changes == []

    assert f"{ALICE} has torch 1.99" in on(host, "apply", "--extra-toolkit=none", "--venv=/opt/gpuprov/venv").refusal
    on(host, "remove", "--venv", ALICE).expect("ok")
    on(host, "apply", "--extra-toolkit", "none").expect("ok")
    assert not host.path("/usr/local/cuda-13.1").exists() and host.path("/usr/local/cuda-13.2").exists()


def test_what_a_request_says_of_one_environment_and_what_it_leaves(provisioned, vendors, old_wheel):
    host, default = provisioned("nvidia"), "/opt/gpuprov/venv"
    alone = on(host, "plan", "--venv", ALICE)
    assert list(environments(alone)) == [default, ALICE] and alone.host["stack"]["frameworks"][0]["name"] == "torch"
    assert environments(on(host, "plan", "--venv", ALICE, "--package", "extra"))[ALICE]["frameworks"] == []
    assert "lies within" in on(host, "plan", "--venv", f"{default}/inner").refusal
    assert "no environment /srv/none" in on(host, "remove", "--venv", "/srv/none").refusal
    assert "--extra-toolkit 13.1" in on(host, "plan", *old_wheel).refusal
    assert "install cuda-libraries-13-1" in on(host, "plan", *old_wheel, "--extra-toolkit", "13.1").changes
    for listed, said in (
        ([{"path": ALICE, "owner": "bob", "frameworks": "torch"}], "is alice's, not bob's"),
        ([{"path": BOB, "owner": "carol", "frameworks": "torch"}], "knows no user 'carol'"),
        ([{"path": BOB, "package": "app"}], "Did you mean packages"),
        ([{"path": BOB}], "names no frameworks"),
    ):
        assert said in gpuprov("plan", "-i", inventory(host, {"gpuprov_environments": listed}), "--json").refusal


@pytest.mark.slow
@pytest.mark.parametrize("installer", ["uv", "pip"])
def test_a_projects_packages_come_change_and_go_and_what_its_owner_adds_is_no_drift(
    machine, vendors, indexes, tmp_path, installer
):
    host, file = machine(), tmp_path / "requirements.txt"
    if installer == "uv":
        shutil.copytree(archive() / "pypi-with-uv/uv", indexes.folder / "pypi/uv")
    shutil.rmtree(indexes.folder / "pypi/pip")
    private = indexes.url.replace("://", f"://lab:{PASSWORD}@") + "/private"
    wheel = f"{indexes.url}/pypi/extra/extra-1.0-py3-none-any.whl"
    file.write_text(f"--extra-index-url {private}\ninhouse\n{wheel}\ntorch==2.13.0+cu126\ntorchvision\n")
    request = [*vendors.flags, *indexes.flags, *WHEELS_ONLY, "--venv", ALICE, "--requirements", file]
    on(host, "apply", *request, "--package", "triton").expect("unproven")
    listing = f"{ALICE}/bin/pip list --format freeze"
    assert {"inhouse==1.0", "lib==2.0", "torchvision==0.28.0+cu126", "triton==3.5"} <= set(
        host.run(listing, "alice").split()
    )
    assert PASSWORD not in host.run(f"cat {RECEIPT}") and on(host, "apply", *request).changes == []

    host.run(f"{ALICE}/bin/pip install -q -i {indexes.flags[1]} old-app", "alice")
    assert on(host, "check").causes() == [] and on(host, "apply").changes == []
    host.run(f"{ALICE}/bin/pip uninstall -qy inhouse", "alice")
    on(host, "repair").expect("unproven")
    assert {"inhouse==1.0", "lib==1.0", "old-app==1.0"} <= set(host.run(listing, "alice").split())

    assert "need torch" in on(host, "remove", "--framework", "torch").refusal
    on(host, "remove", "--package", "triton").expect("ok")
    file.write_text("app\n")
    on(host, "apply", *request).expect("unproven")
    assert {line.partition("=")[0] for line in host.run(listing, "alice").split()} == {
        "app",
        "helper",
        "lib",
        "old-app",
        "pip",
    }
    assert "inhouse 1.0" in " ".join(on(host, "plan", "--previous").changes)
    on(host, "remove", "--venv", ALICE).expect("ok")
    assert host.run("ls /etc/apt/auth.conf.d") == "" and on(host, "check").causes() == []
    host.run(f"{ALICE}/bin/python -c 'import old_app, lib'", "alice")


@pytest.mark.slow
def test_the_role_makes_and_removes_environments_and_a_toolkit_change_proves_each(provisioned, vendors, with_uv):
    host = provisioned("driver")
    host.run("rm /usr/include/python3.13/Python.h")
    listed = [{"path": ALICE, "packages": "lightning"}, {"path": BOB, "owner": "bob", "frameworks": "torch==2.13.0"}]
    variables = vendors.variables | {"gpuprov_environments": listed, "gpuprov_pip_index": with_uv.flags[1]}
    play = {"roles": ["gpuprov.stack.frameworks"]}
    result = playbook(host, play, variables=variables)
    assert result.code == 0 and "changed: install python3.13-dev" in result.out, result.out
    assert "changed=0" in playbook(host, play, variables=variables).out
    notes = on(host, "apply", "--toolkit", "13.2").expect("ok").host["notes"]
    assert {f"torch in {path} computed on 1 GPU" for path in (ALICE, BOB)} <= set(notes)

    his, absent = contents(host, BOB), {"gpuprov_state": "absent", "gpuprov_environments": [{"path": ALICE}]}
    assert (
        playbook(host, play, variables=absent).code == 0 and "changed=0" in playbook(host, play, variables=absent).out
    )
    assert not host.path(ALICE).exists() and contents(host, BOB) == his
    assert host.run("ls /var/lib/gpuprov/cache").split() == ["0", host.run("id -u bob").strip()]


@pytest.mark.slow
def test_a_long_download_is_seen_to_move(machine, vendors, with_uv, monkeypatch):
    def slowly(handler, source, target):
        while piece := source.read(1 << 20):
            target.write(piece)
            time.sleep(0.7 * ("big-" in handler.path))

    with_uv.publish(package("big", "1.0", **{"blob.txt": random.Random(0).randbytes(12 << 20).hex()}))
    monkeypatch.setattr(projects._Handler, "copyfile", slowly)
    words = [*machine().target, *vendors.flags, *with_uv.flags, *WHEELS_ONLY, "--package", "big", "--yes"]
    result = gpuprov("apply", *words)
    assert len(set(re.findall(r"waiting for big \((\d+) MiB unpacked", result.out + result.err))) > 1, result.out


@pytest.mark.slow
def test_a_file_that_changes_after_the_plan_is_not_installed(machine, vendors, with_uv):
    host = machine(A100)
    request = [*vendors.flags, *with_uv.flags, *WHEELS_ONLY, "--package", "lib"]
    on(host, "apply", *request)
    host.run("rm -r /opt/gpuprov/venv /var/lib/gpuprov/cache")
    with_uv.publish(package("lib", "2.0", **{"planted.py": ""}))
    result = on(host, "repair").expect("fault")
    assert "ash mismatch" in json.dumps(result.findings()) and not host.path("/opt/gpuprov/venv").exists()
