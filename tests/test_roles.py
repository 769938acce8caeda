"""The roles from plain Ansible: the molecule scenarios, and playbooks that a stranger might write."""

import contextlib
import functools
import json
import re
import shutil
from dataclasses import replace

import pytest

from gpuprov.catalog import tables
from gpuprov.choose import boards
from gpuprov.choose.imagined import imagined
from gpuprov.collection import task_args
from gpuprov.errors import Refusal
from gpuprov.planning import entry
from gpuprov.request import validate
from gpuprov.request.request import Request
from gpuprov.state.items import ROLES

from .commands import ROOT, execute, on, playbook
from .conftest import A100, MI300X, RECEIPT, RX580

ACCESS = {"role": "gpuprov.stack.gpu_access", "gpuprov_users": ["alice"]}
SHOW_FACTS = {"copy": {"content": "{{ ansible_facts.gpuprov | to_json }}", "dest": "/run/facts", "mode": "0644"}}


def recap(result, name):
    return int(re.findall(rf"{name}=(\d+)", result.out)[-1])


def passes(host, play, *words, **options):
    result = playbook(host, play, *words, **options)
    assert result.code == 0, result.out + result.err
    return result


def receipt(host):
    return json.loads(host.run(f"cat {RECEIPT}"))


def verify(role):
    return {"include_role": {"name": f"gpuprov.stack.{role}", "tasks_from": "verify"}}


def molecule(*words, cwd):
    result = execute(["molecule", "test", *words], cwd=cwd, env={"NO_COLOR": "1", "GPUPROV_CHECKOUT": str(ROOT)})
    said = result.out + result.err
    assert result.code == 0, "\n".join(re.findall(r"^fatal: .*", said, re.M)) or said[-6000:]
    return said


@pytest.mark.lab
@pytest.mark.parametrize("role", ROLES)
def test_molecule_scenario(role):
    said = molecule("-s", role, cwd=ROOT)
    assert said.count("without gpuprov's help") == 2 and "It has failed on every host" in said


@pytest.mark.lab
def test_the_example_of_a_wrapper_role_with_its_own_scenario(tmp_path):
    role = shutil.copytree(ROOT / "examples/wrapper_role", tmp_path / "wrapper_role")
    assert "The handler has run" in molecule(cwd=role)


def test_gpu_access_alone_needs_no_vendor_and_says_what_it_checked(machine, vendors):
    host = machine(MI300X, system="ubuntu:24.04")
    before, dead = host.state(), vendors.variables | {"gpuprov_frameworks": ["tensorflow"], "gpuprov_containers": True}
    vendors.replaced.update({f"/{name}/": 503 for name in dead["gpuprov_mirrors"]})
    handler = {"name": "Count", "shell": "echo once >> /run/notified"}
    play = {"roles": [ACCESS | {"gpuprov_notify": "Count"}], "handlers": [handler]}
    for changes in (True, False):
        result = passes(host, play, variables=dead)
        assert recap(result, "skipped") <= 5 and (recap(result, "changed") > 0) == changes, result.out
        assert "alice can open /dev/kfd" in result.out and "70-kfd.rules is in place" in result.out
    assert host.run("cat /run/notified") == "once\n"
    recorded = receipt(host)
    assert recorded["roles"] == ["gpu_access"] and not re.search("rocm\\d|tensorflow|http", json.dumps(recorded))
    assert on(host, "check").expect("unproven").causes("error") == []

    # A second user, and a group, for which it must fetch a package of the distribution's.
    more = ACCESS | {"gpuprov_users": ["alice", "bob"], "gpuprov_groups": ["staff"]}
    result = passes(host, {"roles": [more], "post_tasks": [SHOW_FACTS]}, variables=dead)
    assert recap(result, "skipped") <= 5 and "not checked: whether the members of staff" in result.out
    facts = json.loads(host.run("cat /run/facts"))
    assert facts.keys() == on(host, "check").host.keys() and facts["host"] == host.name
    assert {"role": "gpu_access", "what": "add bob to render"} in facts["changes"]

    passes(host, {"roles": ["gpuprov.stack.gpu_access"], "vars": {"gpuprov_state": "absent"}})
    assert host.state() == before and not host.path("/var/lib/gpuprov").exists()


def test_verification_alone_looks_afresh_and_fails_only_for_its_own_part(provisioned):
    host = provisioned("amd")
    damage = {"command": "gpasswd -d alice render"}
    caught = {"block": [verify("gpu_access")], "rescue": [SHOW_FACTS]}
    result = passes(host, {"roles": [ACCESS], "tasks": [damage, caught]})
    assert recap(result, "rescued") == 1 and "alice may not open /dev/kfd" in result.out
    assert json.loads(host.run("cat /run/facts"))["status"] == "fault"

    host.run("gpasswd -a alice render; dpkg --purge --force-depends rocminfo")
    result = playbook(host, {"tasks": [verify("gpu_access"), verify("rocm")]})
    assert "alice can open /dev/kfd" in result.out and "rocm has drifted" in result.out.partition("fatal:")[2]


def test_a_role_that_is_skipped_is_neither_planned_nor_recorded(machine, vendors):
    host = machine(A100)
    asked = {"gpuprov_driver": "595", "gpuprov_users": ["alice"], "gpuprov_containers": True, "gpuprov_monitor": True}
    variables = vendors.variables | asked | {"gpuprov_frameworks": ["torch==0.1"], "wanted": False}
    vendors.replaced["/nvidia-container/"] = 503
    roles = [
        "gpuprov.stack.nvidia_driver",
        {"role": "gpuprov.stack.containers", "when": "wanted"},
        {"role": "gpuprov.stack.frameworks", "when": "ansible_facts.gpuprov.status != 'ok'"},
        {"role": "gpuprov.stack.gpu_access", "tags": ["access"]},
    ]
    result = passes(host, {"roles": roles}, "--skip-tags", "access", variables=variables)
    assert "the module is built for kernel" in result.out
    assert recap(passes(host, "provision", "--tags", "nvidia_driver", variables=variables), "changed") == 0
    recorded = receipt(host)
    assert recorded["roles"] == ["repositories", "nvidia_driver"] and recorded["stacks"][0]["toolkit"] is None
    assert not any(recorded["request"][name] for name in ("users", "containers", "monitor", "frameworks"))
    assert on(host, "check").expect("ok").causes() == []

    # The other roles' turn comes, and the driver stays.
    assert {change["role"] for change in on(host, "apply").expect("ok").host["changes"]} >= {"cuda"}
    assert receipt(host)["stacks"][0]["driver"] == recorded["stacks"][0]["driver"] and not receipt(host)["previous"]


def test_a_role_does_not_plan_for_a_neighbour_that_will_do_otherwise(machine):
    host, monitor = machine(RX580), {"role": "gpuprov.stack.monitor"}
    neighbours = [
        monitor | {"check_mode": True},
        monitor | {"when": "first_time"},
        monitor | {"gpuprov_state": "{{ 'absent' if ansible_facts.gpuprov.gpus else 'present' }}"},
    ]
    variables = {"first_time": "{{ ansible_facts.gpuprov is not defined }}"}
    for neighbour in neighbours:
        passes(host, {"roles": [ACCESS, neighbour], "vars": variables})
        assert (receipt(host)["roles"], receipt(host)["request"]["monitor"]) == (["gpu_access"], False)

    # Within someone's loop, and then taken back while another role stays.
    (host.folder / "each.json").write_text(
        json.dumps([{"import_role": {"name": ACCESS["role"]}, "vars": {"gpuprov_users": "bob"}, "when": "item.on"}])
    )
    passes(host, {"roles": [monitor], "tasks": [{"include_tasks": "each.json", "loop": [{"on": True}]}]})
    assert "render" in host.run("id bob")
    passes(host, {"roles": [{"role": ACCESS["role"], "gpuprov_state": "absent"}]})
    assert receipt(host)["request"]["users"] == []
    asking = passes(host, {"tasks": [verify("containers")], "vars": {"gpuprov_containers": True}})
    assert "has not been run here with what gpuprov_containers asks for" in asking.out


def test_a_role_leaves_the_toolkit_of_one_that_does_not_run():
    def planned(snapshot, roles, **flags):
        request = Request.of(validate.from_flags(flags | {"gpus": ["a100"]}))
        return entry.plan("present", replace(request, own_play=True), snapshot, roles)

    fresh = imagined("ubuntu:24.04", tables.load(), boards.cards_called("a100", tables.load()))
    first = planned(fresh, ["cuda"]).host.goal
    snapshot = replace(fresh, files=fresh.files | {RECEIPT: first.text()})
    [kept] = planned(snapshot, ["nvidia_driver"], driver="595").host.stacks
    assert (kept.driver.version, kept.toolkit) == ("595", first.stacks[0].toolkit)
    with pytest.raises(Refusal, match="also change what cuda set up"):
        planned(snapshot, ["nvidia_driver"], driver="570")
    assert planned(snapshot, ["nvidia_driver", "cuda"], driver="570").host.stacks[0].toolkit.version.startswith("12.")


@pytest.mark.parametrize("role", ROLES)
def test_a_roles_tasks_cover_all_that_its_plans_ask_for(role):
    tasks = [path.read_text() for path in (ROOT / "roles" / role / "tasks").glob("*.yml")]
    parts = set(re.findall(r"__gpuprov_step\.work\.(\w+)", "".join(tasks)))
    lists = re.findall(r'work\.(\w+) }}"\n +only: \[(.*)\]', "".join(tasks))
    programs = {(stage, program) for stage, listed in lists for program in listed.split(", ")}
    works = [task_args.forward(plan, role) for plan in varied_plans()]
    for work in works:
        assert {name for name in task_args.nothing() if name != "packages" and getattr(work, name, None)} <= parts
        assert "packages" in parts or not work.packages.is_due
        late = [*work.activation, *work.late]
        assert {("late", command["argv"][0]) for command in late} <= programs
    assert any(plan.changes_of(role) for plan in varied_plans())


@functools.cache
def varied_plans():
    plans = []
    for card in ("hgx-h100", "gh200", "v100", "mi300x", "rx580"):
        for system in ("debian:13", "ubuntu:24.04"):
            flags = {"gpus": [card], "users": ["alice"], "groups": ["staff"], "containers": True, "monitor": True}
            flags |= {"power_limit": ["200"], "module_options": ["a=1"]}
            snapshot = imagined(system, tables.load(), boards.cards_called(card, tables.load()))
            for frameworks in ([], ["torch"]):
                with contextlib.suppress(Refusal):
                    plans.append(entry.plan("present", Request.of(flags | {"frameworks": frameworks}), snapshot, ROLES))
    return plans


def test_roles_run_alone_record_their_own_part_and_take_it_back(machine):
    host = machine(RX580)
    before = host.state()
    access = {"role": "gpuprov.stack.gpu_access", "gpuprov_users": "alice", "tags": ["access"]}
    play = {"roles": [access, {"role": "gpuprov.stack.rocm", "tags": ["rocm"]}]}
    tagged = playbook(host, play, "--tags", "access", "--diff")
    assert tagged.code == 0 and "+KERNEL" in tagged.out, tagged.out
    assert "render" in host.run("id alice") and not host.path("/usr/bin/rocminfo").exists()

    included = playbook(host, {"tasks": [{"include_role": {"name": "gpuprov.stack.rocm"}}]})
    assert included.code == 0, included.out
    assert on(host, "check").expect("ok").causes() == []

    assert playbook(host, {"roles": [access | {"gpuprov_state": "absent"}]}).code == 0
    assert "render" not in host.run("id alice") and host.path("/usr/bin/rocminfo").exists()
    assert playbook(host, "remove").code == 0
    assert host.state() == before and not host.path("/var/lib/gpuprov").exists()


@pytest.mark.slow
def test_absent_takes_away_only_the_users_that_it_names(provisioned):
    host = provisioned("amd")
    on(host, "apply", "--user", "bob").expect("ok")
    role = {"role": "gpuprov.stack.gpu_access", "gpuprov_state": "absent"}
    for changed in (True, False):
        result = playbook(
            host, {"roles": [role | {"role": "gpuprov.stack.monitor"}, role | {"gpuprov_users": ["bob"]}]}
        )
        assert result.code == 0 and ("changed=0" not in result.out) == changed, result.out
    assert "render" in host.run("id alice") and "render" not in host.run("id bob")
    assert "gpu_access" in json.loads(host.run("cat /var/lib/gpuprov/receipt.json"))["roles"]
    assert "that stay in gpuprov_groups" in playbook(host, {"roles": [role | {"gpuprov_groups": "staff"}]}).out
    assert "ok, 1 x RX 580 computed" in playbook(host, "check").out
    assert playbook(host, "remove", variables={"gpuprov_users": ["bob"]}).code == 0
    assert not host.path("/var/lib/gpuprov").exists(), (
        "the remove playbook takes everything, whatever the inventory says"
    )


def test_a_playbook_is_refused_as_the_command_is(machine):
    host = machine(RX580)
    assert "Did you mean gpuprov_toolkit" in playbook(host, "provision", variables={"gpuprov_tolkit": "none"}).out
    unprivileged = playbook(host, {"roles": ["gpuprov.stack.rocm"]}, variables={"ansible_user": "bob"})
    assert unprivileged.code == 2 and "become: true" in unprivileged.out
