"""The public functions and the Fabric tasks. The manual's examples run as they stand there."""

import json
import re
import sys

import pytest

import gpuprov
from gpuprov.api import functions, results
from gpuprov.cli import arguments
from gpuprov.report import shapes

from .commands import ROOT, execute, on
from .commands import gpuprov as command
from .conftest import RX580

MANUAL = (ROOT / "docs/python.md").read_text()
SNAPSHOT = ROOT / "tests/data/formats/snapshot-1.json"
LOG = "RuntimeError: CUDA error: no kernel image is available for execution on the device"


def example(name):
    return re.search(rf"```python\n# {name}\n(.*?)```", MANUAL, re.S)[1]


def test_reports_are_the_commands_json_with_attributes(capsys):
    [report] = gpuprov.plan(gpus="v100", os="ubuntu:24.04", frameworks=["torch"], driver=580)
    flags = ["--gpu", "v100", "--os", "ubuntu:24.04", "--framework", "torch", "--driver", "580", "--json"]
    assert report.to_dict() == command("plan", *flags).host
    assert (f"{report.status}", report.gpus[0].arch, report.stack.driver.version) == ("ok", "sm_70", "580")
    assert report.stacks == [report.stack] and report.refusal is None and "status='ok'" in repr(report)
    [saved] = gpuprov.check(snapshot=SNAPSHOT)
    assert saved.to_dict() == command("check", "--snapshot", SNAPSHOT, "--json").host
    assert [each.to_dict() for each in gpuprov.explain(LOG)] == command("explain", "--json", stdin=LOG).document[
        "findings"
    ]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("function", "keywords", "said"),
    [
        (gpuprov.apply, {"hosts": [], "yes": True}, "names no host"),
        (gpuprov.apply, {"inventory": "", "yes": True}, "names no host"),
        (gpuprov.apply, {"inventory": "a,b", "limit": "", "yes": True}, "names no host"),
        (gpuprov.remove, {"hosts": "gpu1", "users": [], "yes": True}, "is empty"),
        (gpuprov.apply, {"hosts": "gpu1", "confirm": True}, "must be a function"),
        (gpuprov.explain, {"text": SNAPSHOT}, "a log's text"),
        (gpuprov.plan, {"os": "debian:13", "gpus": "a100", "ca_cert": "a\0"}, "null character"),
        (gpuprov.check, {"hosts": [1]}, "must be text"),
        (gpuprov.check, {"hosts": "gpu1", "forks": 0.5}, "positive whole number"),
        (gpuprov.apply, {"hosts": "gpu1", "yes": "perhaps"}, "true or false"),
        (gpuprov.plan, {"os": "debian:13", "gpus": "a100", "toolkit": "newest"}, "must be auto"),
    ],
)
def test_bad_input_raises_the_one_exception(function, keywords, said, capsys):
    with pytest.raises(gpuprov.Refusal, match=said):
        function(**keywords)
    assert capsys.readouterr() == ("", "")


def test_a_misspelt_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="Did you mean hosts"):
        gpuprov.check(host="gpu1")


@pytest.mark.parametrize("name", ["plan", "apply", "check", "repair", "remove"])
def test_every_flag_is_a_keyword(name):
    flags = {action.dest for action in arguments.actions(name)} - {
        "help",
        "json",
        "format",
        "output",
        "exit_code",
        "ask_become_pass",
    }
    assert flags == functions.names(name) - {"become_password", "confirm", "progress"}


def test_the_manual_names_what_is_public_and_every_field_has_a_type():
    assert all(getattr(gpuprov, name) and f"`{name}`" in MANUAL for name in gpuprov.__all__)
    of_other_commands = {
        "evidence",
        "selftest",
        "file",
        "rows",
        "speeds",
        "partitioned",
        "burn",
        "history",
        "read_at",
        "address",
    }
    for record, document in (
        (results.Report, shapes.Report),
        (results.Gpu, shapes.Gpu),
        (results.Stack, shapes.StackDocument),
    ):
        assert document.__annotations__.keys() - of_other_commands <= record.__annotations__.keys()


def test_the_examples_that_need_no_host_run_and_pass_a_type_checker(tmp_path):
    for name in ("preview", "provision", "watch"):
        (tmp_path / f"{name}.py").write_text(example(f"{name}.py"))
    assert execute([sys.executable, tmp_path / "preview.py"], env={"PYTHONPATH": str(ROOT)}).out.split() == [
        "580",
        "arch-unsupported",
    ]
    (tmp_path / "wrong.py").write_text("import gpuprov\ngpuprov.check(host='a')[0].state\n")
    said = execute([sys.executable, "-m", "mypy", "--follow-imports=silent", *tmp_path.glob("*.py")], cwd=ROOT).out
    assert {line.partition(":")[0].rpartition("/")[2] for line in said.splitlines() if "error:" in line} == {"wrong.py"}
    assert "Found 2 errors" in said


def test_a_script_and_a_fabfile_provision_and_check_a_host(machine, vendors, tmp_path, capfd):
    host = machine(RX580)
    target = {"hosts": host.name, "ssh_config": host.ssh_config}
    with pytest.raises(gpuprov.Refusal, match="yes=True"):
        gpuprov.apply(**target, source="distro")
    shown = []
    with pytest.raises(gpuprov.Refusal, match="Nothing was changed"):
        gpuprov.apply(**target, source="distro", confirm=shown.extend)
    assert shown[0].changes and not host.path("/var/lib/gpuprov").exists()
    assert capfd.readouterr() == ("", "")

    for name in ("provision.py", "watch.py", "fabfile.py"):
        (tmp_path / name).write_text(example(name))
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(ROOT)}}
    done = execute([sys.executable, "provision.py", host.ssh_config, host.name], **options)
    assert (done.out, done.err) == ("gpu1 ok\n", "")

    fab = ["fab", "-S", host.ssh_config, "-H", host.name]
    assert execute([*fab, "check"], **options) == command("check", *host.target)
    host.run("gpasswd -d alice render")
    as_admin = execute([*fab[:-1], f"admin@{host.name}", "check", "--json"], **options)
    assert as_admin.code == 1 and "admin could not read" in as_admin.out
    assert execute([*fab, "repair"], **options).code == 2, "it needs consent"
    assert execute([*fab, "--dry", "repair", "--yes"], **options).out.startswith("gpuprov repair ")
    assert on(host, "check").status == "fault"

    inventory = tmp_path / "hosts.json"
    inventory.write_text(json.dumps({"all": {"hosts": {host.name: None}}}))
    done = execute([sys.executable, "watch.py", host.ssh_config, inventory], **options)
    assert "gpu1: add alice to render" in done.out and done.err == "", done.out + done.err

    # With nothing but Fabric's own settings, and the known hosts.
    settings = host.ssh_config.read_text()
    (tmp_path / "bare").write_text(re.search(r"UserKnownHostsFile.*\n", settings)[0])
    key = re.search(r"IdentityFile (.*)", settings)[1]
    direct = ["fab", "-S", "bare", "-i", key, "-H", f"admin@127.0.0.1:{host.port}"]
    added = execute([*direct, "apply", "--user", "bob", "--user", "admin", "--yes", "--json"], **options).expect("ok")
    assert {"add bob to render", "add admin to render"} <= set(added.changes)


def test_an_edit_of_the_sites_catalog_counts_at_the_next_call(tmp_path):
    for name in ("Ours", "Ours, renamed"):
        (tmp_path / "cards.yml").write_text(
            json.dumps({"cards": [{"id": name, "pci_ids": ["10de:fff0"], "arch": "sm_90"}]})
        )
        assert gpuprov.plan(gpus="10de:fff0", os="debian:13", catalog=tmp_path)[0].gpus[0].name == name


def test_the_command_still_takes_an_empty_limit_for_none():
    assert command("check", "--snapshot", SNAPSHOT, "-l", "").out == command("check", "--snapshot", SNAPSHOT).out
