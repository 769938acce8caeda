"""A venv is someone's place of work: gpuprov takes from it only what it wrote, and a failure changes nothing."""

import json
import re

import pytest

from .commands import gpuprov, on, playbook
from .conftest import RECEIPT, WHEELS_ONLY

SITE = "lib/python3.13/site-packages"


def contents(host, folder):
    return host.run(
        f"cd {folder}; find . -printf '%y %m %u %l %p\\n' | sort; find . -type f -exec md5sum {{}} + | sort"
    )


def test_a_folder_with_only_dot_files_is_not_taken_for_a_venv(machine, vendors):
    host = machine()
    host.run("mkdir .ssh; echo key > .ssh/id_ed25519; mkdir -p project/.git", "bob")
    vendors.replaced["/helper/"] = 503
    for folder in ("/home/bob/project", "/home/bob"):
        result = on(host, "apply", *vendors.flags, *WHEELS_ONLY, "--framework", "torch", "--venv", folder)
        assert "is not a venv" in result.expect("refused").refusal
        host.run("rm -rf project", "bob")
    assert host.run("cat .ssh/id_ed25519", "bob") == "key\n"


def test_work_in_a_venv_outlasts_another_venv_and_remove(machine, vendors):
    host = machine()
    request = [*vendors.flags, *WHEELS_ONLY, "--framework", "torch==2.13.0", "--venv"]
    applied = on(host, "apply", *request, "/home/alice/proj").expect("unproven")
    host.run(
        f"""cd proj; mkdir checkpoints; echo weights > checkpoints/model.pt; echo code > train.py
        bin/python -c 'import torch'; bin/pip --version; echo '# mine' >> {SITE}/helper.py""",
        "alice",
    )
    hers = contents(host, "/home/alice/proj")
    other = on(host, "apply", *request, "/home/bob/env").expect("unproven")
    assert contents(host, "/home/alice/proj") == hers and not any("remove" in what for what in other.changes)

    host.run(f"env/bin/pip install -q -U -i {vendors.url}/pypi torch", "bob")
    [drift] = on(host, "check").expect("fault").findings()
    assert drift["summary"] == "frameworks has drifted: torch in /home/bob/env is 2.14.1, and should be 2.13.0."

    removed = on(host, "remove").expect("ok")
    left = host.run("find proj -mindepth 1 ! -type d | sort", "alice").split()
    assert left == ["proj/checkpoints/model.pt", f"proj/{SITE}/helper.py", "proj/train.py"]
    host.run("env/bin/python -c 'import torch, helper'; env/bin/pip show torch | grep 2.14.1", "bob")
    notes = " ".join(removed.host["notes"])
    assert all(said in notes for said in ("train.py", "helper.py", "torch is left in /home/bob/env"))
    assert "remove the venv /home/bob/env" not in removed.changes and "with what it needs" not in notes
    assert applied.host["stack"]["frameworks"][0]["index"] == f"{vendors.url}/pypi"


@pytest.mark.parametrize("index", [pytest.param("pypi", marks=pytest.mark.slow), "pypi-with-uv"])
def test_someones_own_build_survives_a_failure_and_comes_back_with_no_index(machine, vendors, index):
    host = machine()
    host.run(f"python3 -m venv ml; ml/bin/pip install -q --no-deps -i {vendors.url}/pytorch/cpu torch", "alice")
    hers = contents(host, "/home/alice/ml")
    request = [*vendors.flags, "--pip-index", f"{vendors.url}/{index}", *WHEELS_ONLY, "--venv", "/home/alice/ml"]
    vendors.replaced["/helper/"] = 404
    failed = on(host, "apply", *request, "--framework", "torch").expect("fault")
    assert contents(host, "/home/alice/ml") == hers and "the step frameworks was rolled back" in failed.host["notes"]

    vendors.replaced.clear()
    on(host, "apply", *request, "--framework", "torch").expect("unproven")
    host.run("ml/bin/pip check; ml/bin/python -B -c 'import torch; assert torch.version.cuda'", "alice")
    vendors.replaced["/"] = 503
    on(host, "remove").expect("ok")
    assert contents(host, "/home/alice/ml") == hers


@pytest.mark.slow
def test_a_failed_upgrade_keeps_the_vendors_build(machine, vendors):
    """PyPI has a stub under the same name and version, which a rollback through an index would fetch."""
    host = machine()
    request = [*vendors.flags, *WHEELS_ONLY, "--framework", "paddle==3.3.0"]
    on(host, "apply", *request).expect("unproven")
    host.run(f"cd /opt/gpuprov/venv; echo \"cuda_version = 'False'\" > {SITE}/paddle/version/__init__.py")
    before = contents(host, "/opt/gpuprov/venv")
    vendors.replaced["/paddle/cu126/paddlepaddle-gpu/paddlepaddle_gpu"] = 404
    on(host, "apply", *request).expect("fault")
    assert contents(host, "/opt/gpuprov/venv") == before


@pytest.mark.slow
def test_a_shared_venv_is_never_deleted_and_a_lost_owner_holds_nothing_up(machine, vendors):
    host = machine(files={"/var/lib/nfs/etab": "/srv/share\t10.0.0.0/24(rw)\n"})
    for venv in ("/srv/share/ml", "/home/bob/env"):
        on(host, "apply", *vendors.flags, *WHEELS_ONLY, "--framework", "torch", "--venv", venv).expect("unproven")
    shared = contents(host, "/srv/share")
    host.run("userdel bob")
    assert "other hosts may use it" in " ".join(on(host, "remove").expect("ok").host["notes"])
    assert contents(host, "/srv/share") == shared
    assert not host.path("/home/bob/env").exists() and not host.path(RECEIPT).exists()


def test_plans_about_one_venv_take_nothing_from_another(provisioned, vendors, tmp_path):
    host = provisioned("nvidia")
    assert not [what for what in on(host, "plan", "--venv", "/srv/other").changes if "remove" in what]
    absent = {"role": "gpuprov.stack.frameworks", "gpuprov_state": "absent", "gpuprov_venv": "/srv/other"}
    assert playbook(host, {"roles": [absent]}).code == 0
    assert host.path(f"/opt/gpuprov/venv/{SITE}/torch").exists()

    saved = on(host, "snapshot").document
    evidence = saved["hosts"][0]["evidence"]
    evidence["environments"]["/opt/gpuprov/venv"] |= {"filesystem": "nfs4", "share": "files:/export/venv"}
    receipt = json.loads(evidence["files"][RECEIPT])
    receipt["request"]["frameworks"] = []
    evidence["files"][RECEIPT] = json.dumps(receipt)
    (tmp_path / "host.json").write_text(json.dumps(saved))
    planned = gpuprov("plan", "--snapshot", tmp_path / "host.json", "--catalog", vendors.catalog, "--json")
    assert not [what for what in planned.changes if re.match("remove .*venv", what)]
    assert "other hosts may use it" in " ".join(planned.host["notes"])


def test_a_python_that_cannot_be_had_is_refused_in_the_plan(machine, vendors):
    host = machine()
    request = [*vendors.flags, *WHEELS_ONLY, "--framework", "torch==2.14.1", "--python", "3.12"]
    assert "cannot download" in on(host, "plan", *request).expect("refused").refusal
    vendors.replaced["/python/"] = "an archive"
    assert "has no uv" in on(host, "plan", *request).expect("refused").refusal


@pytest.mark.slow
def test_an_editable_project_an_odd_name_and_a_full_disk_do_not_trouble_remove(machine, vendors):
    host = machine()
    host.run("mount -t tmpfs -o size=7g,uid=alice none /home/alice")
    on(host, "apply", *vendors.flags, *WHEELS_ONLY, "--framework", "torch", "--venv", "/home/alice/ml").expect(
        "unproven"
    )
    host.run(
        f"""mkdir -p src/mine.egg-info; echo helper > src/mine.egg-info/requires.txt
        printf 'Name: mine\\nVersion: 1\\n' > src/mine.egg-info/PKG-INFO; echo ~/src > ml/{SITE}/mine.egg-link
        echo '# mine' >> ml/{SITE}/torch/version.py; mv ml/{SITE}/torch/version.py ml/$(printf 'caf\\351.py')
        touch ml/{SITE}/torch-2.14.1.dist-info/$(printf 'caf\\351')
        sed -i 's/"levels": 1/"levels": 1000000000/' ml/.gpuprov/record.json""",
        "alice",
    )
    host.run("mount -o remount,size=$(df --output=used /home/alice | tail -1 | tr -d ' ')k /home/alice")
    notes = " ".join(on(host, "remove", timeout=120).expect("ok").host["notes"])
    host.run("ml/bin/python -B -c 'import helper'", "alice")
    assert not host.path(f"/home/alice/ml/{SITE}/torch").exists(), notes
    assert "(mine)" in notes and "caf" in notes


@pytest.mark.slow
def test_a_venv_that_has_lost_its_python_keeps_its_settings_and_an_unlisted_build_comes_back(machine, vendors):
    host = machine()
    host.run(
        f"""python3 -m venv --without-pip --system-site-packages ml; cd ml; echo '# mine' >> bin/activate
        ln -sf /gone bin/python3; cd {SITE}; mkdir torch torch-1.0-py3.13.egg-info; echo old > torch/old_only.py
        cd torch-1*; echo torch > top_level.txt; printf 'Name: torch\\nVersion: 1.0\\n' > PKG-INFO""",
        "alice",
    )
    hers = contents(host, f"/home/alice/ml/{SITE}")
    on(host, "apply", *vendors.flags, *WHEELS_ONLY, "--framework", "torch", "--venv", "/home/alice/ml").expect(
        "unproven"
    )
    host.run(
        "grep mine ml/bin/activate; grep 'site-packages = true' ml/pyvenv.cfg; ml/bin/python -Bc 'import torch'",
        "alice",
    )
    assert not host.path(f"/home/alice/ml/{SITE}/torch/old_only.py").exists()
    assert ".gpuprov/kept holds what gpuprov replaced" in " ".join(on(host, "remove").expect("ok").host["notes"])
    assert set(hers.splitlines()) <= set(contents(host, f"/home/alice/ml/{SITE}").splitlines())


def test_no_name_and_no_edited_record_makes_gpuprov_delete_what_it_did_not_write(machine, vendors):
    host, venv = machine(), "/srv/users/alice/new/ml"
    host.run("mkdir -p /srv/users/alice; chown alice: /srv/users/alice")
    host.run("mkdir /var/tmp/gpuprov-venv-backup; echo work > /var/tmp/gpuprov-venv-backup/model.pt", "alice")
    request = [*vendors.flags, *WHEELS_ONLY, "--venv", venv]
    on(host, "apply", *request, "--framework", "torch").expect("unproven")

    record = host.path(f"{venv}/.gpuprov/record.json")
    fields = json.loads(record.read_text())
    record.write_text(json.dumps(fields | {"format": 2}))
    hers = contents(host, venv)
    assert "A newer gpuprov" in on(host, "apply", *request, "--framework", "torch==2.13.0").expect("fault").out
    assert contents(host, venv) == hers

    record.write_text(json.dumps(fields | {"levels": 9}))
    on(host, "remove").expect("ok")
    assert host.run("find /srv/users; ls /var/tmp | grep gpuprov").split() == [
        "/srv/users",
        "/srv/users/alice",
        "gpuprov-venv-backup",
    ]


@pytest.mark.slow
def test_a_take_back_whose_workers_are_killed_fails_and_is_not_forgotten(machine, vendors):
    host, venv = machine(), "/home/alice/ml"
    on(host, "apply", *vendors.flags, *WHEELS_ONLY, "--framework", "torch", "--venv", venv).expect("unproven")
    lock = f"{venv}/.gpuprov/lock"  # held, so that each worker waits long enough to be killed
    hold = f"import fcntl, os, time; fcntl.lockf(os.open('{lock}', os.O_RDWR), fcntl.LOCK_EX); time.sleep(600)"
    kill = f"for each in /proc/[0-9]*; do test $each/cwd -ef {venv} && kill -9 $(basename $each); done"
    host.write({"/srv/hold.py": hold, "/srv/kill.sh": f"while sleep 0.5; do {kill}; done"})
    host.run(f"touch {lock}", "alice")
    host.run("systemd-run -u hold python3 /srv/hold.py; systemd-run -u kill sh /srv/kill.sh")
    assert "could not be taken back" in on(host, "remove").expect("fault").out

    host.run("systemctl stop hold kill")
    on(host, "remove").expect("ok")
    assert not host.path(venv).exists()


@pytest.mark.slow
def test_a_venv_under_two_names_is_one_venv(machine, vendors):
    host = machine()
    host.run("mkdir /data; mv /home/alice /data; ln -s /data/alice /home/alice")
    request = [*vendors.flags, *WHEELS_ONLY, "--framework"]
    on(host, "apply", *request, "torch==2.13.0", "--venv", "/home/alice/ml").expect("unproven")
    second = on(host, "apply", *request, "torch==2.14.1", "--venv", "/data/alice/ml").expect("unproven")
    assert "/data/alice/ml is the venv that gpuprov knows as /home/alice/ml" in second.host["notes"]
    host.run(f"rm -r ml/{SITE}/torch", "alice")
    assert "the files of torch in /home/alice/ml are missing" in on(host, "check").expect("fault").out
    on(host, "remove").expect("ok")
    assert not host.path("/data/alice/ml").exists()
