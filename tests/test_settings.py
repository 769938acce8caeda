"""The cards' settings: planned, made, kept over boots, repaired and taken back."""

import json

import pytest
import yaml

from gpuprov.request import validate

from .commands import ROOT, gpuprov, on, playbook
from .conftest import MI300X, RECEIPT
from .test_health import FIRST, SECOND, Node
from .trees import card, evidence, replay

A100 = "watts 400 least_watts 100 most_watts 400 mode 0 clock 210 least_clock 210 most_clock 1410 mig 0 next_mig 0"
SMI = "cat /run/standin/smi.log"


def settings(host):
    return [gpu["settings"] for gpu in on(host, "check", "--no-compute").host["gpus"]]


def reboot(host):
    host.cut_power()
    host.boot()
    host.attempt("systemctl is-system-running --wait")


def test_nvidias_settings_through_a_boot_a_reload_a_drift_and_remove(provisioned):
    host = provisioned("nvidia")
    host.run("nvidia-smi -i 0000:01:00.0 -pl 350")  # the site's own, which `remove` brings back
    host.run("echo gigabytes 40 >> /run/standin/card2")
    layout = f"{SECOND}=1g.5gb,3g.20gb,2g.10gb"
    asked = ["--power-limit", "300", "--power-limit", "02:00.0=250", "--lock-clocks", "1200,1410", "--mig", layout]
    asked += ["--compute-mode", f"{FIRST}=exclusive", "--default-runtime"]
    assert "--allow gpu-reset" in on(host, "apply", *asked).expect("refused").refusal
    host.run("mkdir /run/cdi; echo old > /var/run/cdi/nvidia.yaml")
    on(host, "apply", *asked, "--allow", "gpu-reset").expect("ok")
    wanted = [
        {"power_limit": "300", "compute_mode": "exclusive", "mig": "off"},
        {"power_limit": "250", "compute_mode": "default", "mig": "3g.20gb,2g.10gb,1g.5gb"},
    ]
    assert settings(host) == wanted and "cdiVersion" in host.run("cat /var/run/cdi/nvidia.yaml")
    assert json.loads(host.run("cat /etc/docker/daemon.json"))["default-runtime"] == "nvidia"
    assert on(host, "apply", *asked).expect("ok").changes == []
    assert json.loads(host.run("gpuprov check --json", "alice"))["hosts"][0]["status"] == "unproven", (
        "MIG is root's to see"
    )

    reboot(host)
    assert on(host, "check").expect("ok").causes() == [] and settings(host) == wanted
    host.run("modprobe -r nvidia")
    on(host, "repair").expect("ok")
    assert settings(host) == wanted

    host.run("nvidia-smi -i 0000:01:00.0 -pl 200; nvidia-smi -i 0000:01:00.0 -rgc")
    [drift] = on(host, "check").expect("fault").findings()
    assert (drift["gpu"], drift["action"], len(drift["evidence"])) == (FIRST, "repair", 2)
    assert on(host, "check", "--fail-on", "compute").code == 0
    assert len(on(host, "repair").expect("ok").changes) == 2

    host.run(f"systemctl stop nvidia-persistenced; nvidia-smi mig -i {SECOND} -dgi; nvidia-smi -i {SECOND} -mig 0")
    host.run(f"nvidia-smi -i {FIRST} -pl 200; echo gigabytes 40 >> /run/standin/card2")
    partly = on(host, "repair").expect("fault")
    assert "Consent with --allow gpu-reset" in str(partly.host["notes"]) and settings(host)[0] == wanted[0]
    host.run("touch /run/cpuinfo; mount --bind /run/cpuinfo /proc/cpuinfo")  # no guest, whatever runs the tests
    host.attempt("systemctl start nvidia-persistenced gpuprov-settings")  # which leaves the mode pending
    on(host, "repair", "--allow", "gpu-reset").expect("ok")
    assert settings(host) == wanted
    assert not [each for each in on(host, "plan", "--ignore-gpu", SECOND).changes if "back to" in each]

    failed = on(host, "apply", "--mig", f"{FIRST}=2g.5gb", "--allow", "gpu-reset").expect("fault")
    assert "was rolled back" in failed.host["notes"][0] and settings(host) == wanted
    assert host.run("systemctl is-active nvidia-persistenced").strip() == "active"

    on(host, "remove", "--allow", "gpu-reset").expect("ok")
    last = [host.run(f"tac /run/standin/card{n} | awk '!seen[$1]++'").splitlines() for n in (1, 2)]
    assert {"watts 350", "clock 210", "mode 0"} <= set(last[0]) and {"watts 400", "mig 0"} <= set(last[1])
    assert host.run("find /etc /usr/local -name '*gpuprov*'; cat /etc/docker/daemon.json") == '{"debug": true}'


@pytest.mark.slow
def test_a_job_keeps_its_layout_and_a_guest_waits_for_its_reboot(provisioned):
    host = provisioned("driver")
    host.write({"/run/standin/holder": "1 2000 c", "/srv/standin/guest": ""})
    host.run("echo gigabytes 40 >> /run/standin/card1")
    asked = ["--mig", "7g.40gb", "--allow", "gpu-reset", "--allow", "busy-gpu"]
    assert (
        on(host, "apply", *asked).expect("unproven").causes() == ["gpu-busy"] and "mig" not in host.attempt(SMI).stdout
    )
    host.run("rm /run/standin/holder; echo hypervisor > /run/cpuinfo; mount --bind /run/cpuinfo /proc/cpuinfo")
    assert on(host, "apply", *asked).expect("reboot").code == 3
    reboot(host)
    assert on(host, "check").expect("ok").host["gpus"][0]["settings"]["mig"] == "7g.40gb"


def test_amds_partitions_and_module_options(machine, vendors):
    texts = {"current_compute_partition": "SPX", "current_memory_partition": "NPS1", "drm/renderD128/dev": "226:128"}
    texts["available_memory_partition"] = "NPS1, NPS4"
    host = machine(MI300X, files={f"/srv/standin/pci/{FIRST}/{name}": f"{text}\n" for name, text in texts.items()})
    asked = [
        *vendors.flags,
        "--driver",
        "kernel",
        "--containers",
        "--partition",
        "cpx,nps4",
        "--module-option",
        "noretry=1",
    ]
    assert "reloads amdgpu" in on(host, "apply", *asked).expect("refused").refusal
    on(host, "apply", *asked, "--allow", "gpu-reset").expect("ok")
    assert on(host, "apply", "--module-option", "noretry=0").expect("reboot").causes() == ["reboot-pending"]
    reboot(host)
    assert on(host, "check").expect("ok").host["gpus"][0]["settings"] == {"partition": "CPX,NPS4"}
    assert host.path("/run/cdi/gpuprov-amd.json").exists(), "with no udev here, the script has described the partitions"
    host.run("echo 1 > /sys/module/amdgpu/parameters/noretry")
    assert "has noretry=1, and should have 0" in on(host, "check").findings("warning")[0]["summary"]
    on(host, "apply", "--partition", "none", "--module-option", "none", "--allow", "gpu-reset").expect("ok")
    assert settings(host) == [{"partition": "SPX,NPS1"}] and '"partition"' not in host.run(f"cat {RECEIPT}")

    host.run("mkdir /etc/slurm")
    assert playbook(host, ROOT / "examples/slurm/gres.yml", variables=vendors.variables).code == 0
    assert (
        host.run("tail -1 /etc/slurm/gres.conf") == "Name=gpu Type=mi300x File=/dev/dri/renderD128 Flags=amd_gpu_env\n"
    )


def planned(folder, *flags, files=None, nvml=A100):
    found = evidence(folder, files or card(FIRST, "10de:20b0", "nvidia"))
    if not files:
        found["nvidia_counters"] = Node(folder).counters(folder, nvml)
        survey = [{"address": FIRST, "holders": [], "total": 40 << 30, "free": 40 << 30}]
        found["proofs"] = {"nvidia": {"events": [{"survey": survey}, {"finished": True}], "rc": 0, "err": ""}}
    return replay(folder, found, "plan", "--toolkit", "none", "--allow", "gpu-reset", *flags)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--power-limit 401", "It takes 100 to 400 W"),
        ("--power-limit 99.5", "It takes 100 to 400 W"),
        ("--power-limit 3e2", "a number of watts"),
        ("--power-limit 200 --power-limit 300", "both 200 and 300"),
        ("--power-limit 0000:09:00.0=200", f"There are: {FIRST}"),
        ("--power-limit gpu0=200", "a PCI address"),
        ("--lock-clocks 100,1410", "It takes 210 to 1410 MHz"),
        ("--lock-clocks 1410,1200", "the lower clock first"),
        ("--compute-mode shared", "default, exclusive or prohibited"),
        ("--mig 4g.20gb,4g.20gb", "more than 7 slices"),
        ("--mig 7g.80gb", "more memory than the 40 GB"),
        ("--mig 1g.5gb;reboot", "profiles such as"),
        ("--partition CPX", "is for AMD cards"),
        ("--gtt-size 16", "is for an AMD APU"),
        ("--module-option NVreg_A=$(id)", "NAME=VALUE"),
        ("--module-option kvm.nested=1", "drives none of this host's GPUs"),
        ("--default-runtime --no-containers", "needs --containers"),
    ],
)
def test_what_the_card_cannot_take_is_refused_in_the_plan(tmp_path, flags, said):
    result = planned(tmp_path, *flags.split())
    assert result.code == 2 and said in result.refusal


def test_limits_that_only_some_cards_tell(tmp_path):
    assert "has no such setting" in planned(tmp_path / "a", "--mig", "1g.5gb", nvml="watts 300").refusal
    on_already = f"{A100} mig 1 next_mig 1"
    assert "at most 7 x 1g.5gb" in planned(tmp_path / "b", "--mig", "2g.5gb", nvml=on_already).refusal
    mi300a = card(
        FIRST, "1002:74a0", "amdgpu", current_compute_partition="SPX", available_compute_partition="SPX, TPX, CPX"
    )
    assert "It has SPX, TPX, CPX" in planned(tmp_path / "c", "--partition", "QPX", files=mi300a).refusal
    linux_6_12 = card(FIRST, "1002:74a1", "amdgpu", current_compute_partition="SPX", current_memory_partition="NPS1")
    assert "cannot change the memory" in planned(tmp_path / "e", "--partition", "CPX,NPS4", files=linux_6_12).refusal
    capped = card(FIRST, "1002:74a1", "amdgpu", **{"hwmon/hwmon1/power1_cap": "750000000"})
    assert "whole watts" in planned(tmp_path / "f", "--power-limit", "250.5", files=capped).refusal
    undriven = evidence(tmp_path / "g", card(FIRST, "10de:20b0", ""))
    assert "--allow gpu-reset" in replay(tmp_path, undriven, "plan", "--mig", "7g.40gb").refusal
    assert "NPS4 QPX or CPX" in planned(tmp_path / "d", "--partition", "SPX,NPS4", files=mi300a).refusal


def test_an_apus_gtt_size_is_held_against_the_hosts_memory(tmp_path):
    apu = card(FIRST, "1002:1586", "amdgpu") | {"/proc/meminfo": "MemTotal:       131072000 kB\n"}
    assert "more than the host's 125.0 GiB" in planned(tmp_path / "a", "--gtt-size", "126", files=apu).refusal
    changes = planned(tmp_path / "b", "--gtt-size", "100", files=apu).expect("ok").changes
    assert "write /etc/modprobe.d/gpuprov-settings.conf (the module's options)" in changes


@pytest.mark.parametrize(
    ("variables", "change"),
    [
        ("gpuprov_mig: off", "MIG layout of 0000:01:00.0 to off"),
        ("gpuprov_mig: [1g.5gb, 3g.20gb]", "MIG layout of 0000:01:00.0 to 3g.20gb,1g.5gb"),
        ("gpuprov_lock_clocks: [1200, 1410]", "clock range of 0000:01:00.0 to 1200,1410 MHz"),
        ("gpuprov_power_limit: {all: 300, '0000:01:00.0': 250.0}", "power limit of 0000:01:00.0 to 250 W"),
    ],
)
def test_variables_as_yaml_gives_them(tmp_path, variables, change):
    [(name, entries)] = validate.from_variables(yaml.safe_load(variables)).items()
    flags = [f"--{name.replace('_', '-')}={entry}" for entry in entries]
    assert f"set the {change}" in planned(tmp_path, *flags).expect("ok").changes


def test_an_image_gets_its_settings_when_it_boots_with_cards():
    result = gpuprov("plan", "--gpu", "h100", "--os", "debian:13", "--power-limit", "500", "--json").expect("ok")
    assert "enable gpuprov-settings.service" in result.changes
