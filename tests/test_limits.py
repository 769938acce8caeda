"""Input past a stated limit is refused, and input within it works."""

import json

import pytest

from .commands import gpuprov

PLAN = ["plan", "--gpu", "a100", "--os", "ubuntu:24.04", "--json"]
HUGE = "9" * 5000
HOSTS = "all:\n  hosts:\n    here: {ansible_connection: local}\n"
LEVELS = [f"&a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
BOMB = f"[&a0 [x], {', '.join(LEVELS)}]"
MERGES = "[&m0 {a: b}, " + ", ".join(f"&m{n} {{<<: [{', '.join([f'*m{n - 1}'] * 9)}]}}" for n in range(1, 12)) + "]"


def refusal(*words):
    result = gpuprov(*words, timeout=20)
    assert result.code == 2 and len(result.err) < 3000
    return result.refusal


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("files", "source"),
    [
        ({"hosts.yml": f"{HOSTS}  vars:\n    gpuprov_users: {BOMB}\n"}, "hosts.yml"),
        ({"hosts.yml": f"{HOSTS}  vars:\n    unused: {MERGES}\n"}, "."),
        ({"hosts.yml": HOSTS, "group_vars/all.yml": f"gpuprov_users: {BOMB}\n"}, "hosts.yml"),
        ({"hosts.yml": HOSTS, "host_vars/here": f"gpuprov_users: {'[' * 500}\n"}, "hosts.yml"),
        ({"hosts.yml": f"{HOSTS}  vars:\n    gpuprov_driver: '{HUGE}'\n"}, "hosts.yml"),
        ({"hosts.yml": HOSTS, "group_vars/all.yml": f"gpuprov_dev: 0x{HUGE}\n"}, "hosts.yml"),
    ],
    ids=["aliases", "merges in a folder", "group_vars", "nesting", "version", "hexadecimal"],
)
def test_an_inventory_past_a_limit(tmp_path, files, source):
    write(tmp_path, files)
    assert "limit" in refusal("check", "--no-compute", "--json", "-i", tmp_path / source)


@pytest.mark.parametrize(
    "text",
    [
        f"cards:\n  - {{id: x, pci_ids: {BOMB}}}",
        f"cards:\n  - {{id: x, pci_ids: [], memory_gb_s: {HUGE}}}",
        f"branches:\n  - {{id: '580', cuda: '{HUGE}'}}",
        "cards:\n" + "".join(f"  - {{id: c{n}, like: c{n + 1}}}\n" for n in range(2000)) + "  - {id: c2000}",
    ],
    ids=["aliases", "number", "version", "like"],
)
def test_a_catalog_past_a_limit(tmp_path, text):
    write(tmp_path, {"site.yml": text})
    assert "limit" in refusal(*PLAN, "--catalog", tmp_path)


def test_ordinary_anchors_work(tmp_path):
    hosts = "".join(f"    h{n}: {{<<: *common}}\n" for n in range(500))
    common = "all:\n  vars:\n    common: &common {ansible_connection: local, gpuprov_user: x}\n  hosts:\n"
    cards = "cards:\n  - {id: One, pci_ids: ['10de:fff1'], arch: &arch sm_80}\n"
    cards += "  - {id: Other, pci_ids: ['10de:fff2'], arch: *arch}\n"
    write(tmp_path, {"hosts.yml": common + hosts, "catalog/site.yml": cards})
    assert "Did you mean gpuprov_users" in refusal("check", "--json", "-i", tmp_path / "hosts.yml", "-l", "h499")
    result = gpuprov("plan", "--gpu", "other", *PLAN[3:], "--catalog", tmp_path / "catalog")
    assert result.host["gpus"][0]["arch"] == "sm_80"


@pytest.mark.parametrize(
    "flag",
    [
        f"--driver={HUGE}",
        f"--toolkit=12.{HUGE}",
        f"--framework=torch=={HUGE}",
        f"--forks={HUGE}",
        f"--catalog={'x' * 5000}",
    ],
    ids=lambda flag: flag[:12],
)
def test_a_flag_past_a_limit(flag):
    assert "limit" in refusal(*PLAN, flag)


@pytest.mark.parametrize("value", [f'"{HUGE}"', "9" * 400, "1e999", "NaN"], ids=["text", "number", "infinity", "NaN"])
def test_a_snapshot_past_a_limit(tmp_path, value):
    write(tmp_path, {"saved": json.dumps({"hosts": [{"host": "a", "evidence": {"x": 0}}]}).replace("0", value)})
    assert "limit" in refusal("check", "--json", "--snapshot", tmp_path / "saved")
