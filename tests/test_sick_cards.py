"""A card with a fault on a lab host: the monitor, Slurm's health check, the reset and the burn."""

import json
import re
import signal
import subprocess
import time

import pytest
import yaml

from .commands import GPUPROV, ROOT, gpuprov, heed_ctrl_c, on, playbook
from .lab import images
from .test_health import BAD_PAGES, FIRST, SECOND, xid

METRICS = "/var/lib/prometheus/node-exporter/gpuprov.prom"
BURNING = "cat /proc/[0-9]*/maps 2>/dev/null | grep -c libcublas || true"


def log(host, *lines):
    host.write({"/usr/local/bin/dmesg": "#!/bin/sh\ncat /run/kernel.log\n", "/run/kernel.log": "\n".join(lines) + "\n"})


def test_the_monitor_slurm_and_the_reset(provisioned, boot):
    host = provisioned("nvidia")
    host.write({
        "/srv/health": (ROOT / "examples/slurm/health-check.sh").read_text(),
        "/usr/local/bin/scontrol": '#!/bin/sh\necho "$*"\n',
    })  # fmt: skip
    host.run("mkdir /etc/slurm; rm /etc/profile.d/gpuprov-cuda.sh")
    log(host, xid(45, at=1), xid(31, at=0))
    assert host.run("/srv/health") == "", "neither a job's bug nor drift drains the node"
    on(host, "apply", "--power-limit", "300").expect("ok")
    assert playbook(host, ROOT / "examples/slurm/gres.yml").code == 0
    assert re.findall("Name=gpu Type=a100 File=(.*)", host.run("cat /etc/slurm/gres.conf")) == [
        "/dev/nvidia0",
        "/dev/nvidia1",
    ]

    host.run("systemctl stop gpuprov-check.timer; echo replays 1 >> /run/standin/card2; systemctl start gpuprov-check")
    host.run("echo replays 9000 >> /run/standin/card2; echo uncorrected 2 >> /run/standin/card1")
    log(host, xid(95, at=5))
    assert "State=DRAIN Reason=gpuprov: error (hardware-fault): The A100 at 0000:01:00.0" in host.run("/srv/health")
    metrics = host.run(f"systemctl start gpuprov-check gpuprov-check.timer; cat {METRICS}")
    assert f'gpuprov_gpu_action{{host="localhost",gpu="{FIRST}",action="reset"}} 1' in metrics
    assert f'gpuprov_gpu_pcie_replays_total{{host="localhost",gpu="{SECOND}"}} 9000' in metrics
    assert 'cause="link-degraded"' in metrics and 'gpuprov_fit{host="localhost"} 0' in metrics

    rules = (ROOT / "examples/prometheus/alerts.yml").read_text()
    promtool = boot(images.promtool(), files={"/srv/metrics": metrics, "/srv/rules.yml": rules})
    promtool.run("promtool check metrics < /srv/metrics; promtool check rules /srv/rules.yml")
    named = {
        name
        for rule in yaml.safe_load(rules)["groups"][0]["rules"]
        for name in re.findall(r"gpuprov_\w+", rule["expr"])
    }
    assert {name for name in named if name not in metrics} == {"gpuprov_gpu_rows_uncorrected_total"}, "not this card's"

    assert "needs --allow gpu-reset" in on(host, "repair").expect("fault").host["notes"][0]
    host.write({"/run/standin/holder": "1 2000 c"})
    busy = on(host, "repair", "--allow", "gpu-reset", "--allow", "busy-gpu").expect("fault")
    assert "would be killed" in busy.host["notes"][0] and "reset" not in host.run("cat /run/standin/smi.log")
    host.run("rm /run/standin/holder; touch /srv/standin/guest")
    failed = on(host, "repair", "--allow", "gpu-reset").expect("fault")
    assert "needs a reboot" in str(failed.host["notes"]) and failed.changes == []
    host.run(f"rm /srv/standin/guest; nvidia-smi -i {FIRST} -c EXCLUSIVE_PROCESS")
    repaired = on(host, "repair", "--allow", "gpu-reset").expect("ok")
    assert repaired.changes == [f"reset the GPU at {FIRST}"]
    assert repaired.host["gpus"][0]["settings"] == {"power_limit": "300", "compute_mode": "exclusive", "mig": "off"}
    assert host.run("systemctl is-active nvidia-persistenced gpuprov-check.timer").split() == ["active"] * 2
    log(host, xid(95, at=5), xid(95, at=6))
    on(host, "check").expect("fault")


def test_amd_is_reset_only_while_nothing_has_it_open(provisioned):
    host, pages = provisioned("amd"), f"/srv/standin/pci/{FIRST}/ras/gpu_vram_bad_pages"
    host.run("mkdir -p /sys/class/kfd/kfd/proc/7; mount -t tmpfs none /sys/kernel")
    host.write({pages: BAD_PAGES.format("P"), f"/srv/standin/pci/{FIRST}/drm/card1/dev": "226:1"})
    host.run("mkdir -p /sys/kernel/debug/dri/1; mkfifo /sys/kernel/debug/dri/1/amdgpu_gpu_recover")
    kernel = f"exec 3> /sys/kernel/debug/dri/1/amdgpu_gpu_recover; sed -i s/P/R/ {pages}; echo 0 >&3"
    host.run(f"setsid sh -c '{kernel}' >/dev/null 2>&1 &")
    assert "/dev/kfd open" in on(host, "repair", "--allow", "gpu-reset").expect("fault").host["notes"][0]
    vulkan = host.run("rmdir /sys/class/kfd/kfd/proc/7; sleep 300 3</dev/dri/renderD128 >/dev/null 2>&1 & echo $!")
    assert "renderD128 open" in on(host, "repair", "--allow", "gpu-reset").expect("fault").host["notes"][0]
    host.run(f"kill {vulkan}")
    on(host, "repair", "--allow", "gpu-reset").expect("ok")


def weak(result):
    return [(each["gpu"], each["action"], each["summary"]) for each in result.findings("error")]


def test_the_burn_names_the_weak_card(provisioned):
    host = provisioned("nvidia")
    healthy = on(host, "bench", "--burn", "2").expect("ok")
    for gpu, other in zip(healthy.host["gpus"], (SECOND, FIRST), strict=True):
        assert (
            gpu["burn"]["wrong"] == 0
            and gpu["burn"]["memory_bytes"] > 0.85 * (2 << 20)
            and gpu["burn"]["hottest"] == 40
        )
        assert list(gpu["burn"]["peers"]) == [other]
    assert re.search("gpu1: burning, [12] of 2 s", healthy.err)

    host.write({"/run/standin/faults": "wrongOneIn2 1000000"})
    [(gpu, action, summary)] = weak(on(host, "bench", "--burn", "2").expect("fault"))
    assert (gpu, action) == (SECOND, "replace") and "wrong value" in summary
    host.write({"/run/standin/faults": "speed1 60"})
    [(gpu, action, summary)] = weak(on(host, "bench", "--burn", "2").expect("fault"))
    assert (gpu, action) == (FIRST, "replace") and "of its siblings' speed" in summary

    host.write({"/run/standin/faults": "underLoad2 13"})
    heats = "until grep -qs libcublas /proc/[0-9]*/maps; do sleep .1; done; sleep 1; "
    heats += "printf 'throttle 0x40\\ncorrected 5\\n'"
    host.run(f"({heats}) >> /run/standin/card1 2>&1 &")
    result = on(host, "bench", "--burn", "3").expect("fault")
    told = json.dumps([each for each in result.findings() if each["gpu"] == FIRST])
    assert weak(result)[0][0] == SECOND and "% of the burn" in told and "ecc_corrected grew by 5" in told

    host.write({"/run/standin/faults": "", "/run/standin/holder": "1 2000 c"})
    assert f"is using {FIRST}" in on(host, "bench", "--burn", "600").expect("refused").refusal
    assert [gpu["address"] for gpu in on(host, "bench", "--burn", "1", "--ignore-gpu", FIRST).host["gpus"]] == [SECOND]


@pytest.mark.slow
def test_the_burn_on_amd_and_without_blas(provisioned):
    host = provisioned("amd")
    host.write({"/run/standin/faults": "wrongOneIn1 100000"})
    assert "wrong values" in gpuprov("bench", *host.target, "--burn", "1").out
    assert "needs cuBLAS" in on(provisioned("driver"), "bench", "--burn", "1").expect("refused").refusal


def test_ctrl_c_frees_the_cards_even_behind_sudo(provisioned):
    host = provisioned("nvidia")
    command = [*GPUPROV, "bench", "--burn", "600", "-F", host.ssh_config, "-H", "admin@gpu1", "-K"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c
    ) as burn:
        burn.stdin.write("unused\n")
        burn.stdin.flush()
        while "burning" not in (line := burn.stderr.readline()):
            assert line
        while not int(host.run(BURNING)):
            time.sleep(0.1)
        burn.send_signal(signal.SIGINT)
        assert burn.wait(30) == 130
    deadline = time.monotonic() + 60
    while int(host.run(BURNING)) or host.run("find /tmp -name 'gpuprov-*'"):
        assert time.monotonic() < deadline, "the burn goes on"
        time.sleep(0.2)
