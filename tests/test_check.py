"""What check makes of a GPU that misbehaves, alone and in a fleet."""

import json
import socket
import time

import pytest

from .commands import gpuprov, on
from .lab.host import free_port, ssh_settings
from .lab.packages import LIB


def here(host, words="", user="alice", env=""):
    """gpuprov.pyz on the host itself, with a caller's own variables."""
    done = host.attempt(f"{env} gpuprov check --json {words}", user)
    [report] = json.loads(done.stdout)["hosts"]
    return report["status"], [each["cause"] for each in report["findings"] if each["severity"] != "info"], report


CALLS = {
    "cuDevicePrimaryCtxRetain 2": "gpu-memory-held",
    "cublasCreate_v2 3": "gpu-memory-held",
    "cuModuleLoadData 221": "jit-compiler-missing",
    "cuModuleLoadData 222": "driver-too-old",
    "cuModuleLoadData 209": "arch-unsupported",
    "cuInit 802": "fabric-manager",
    "cuLaunchKernel -2": "hardware-fault",
    "cuCtxSynchronize 214": "hardware-fault",
    "cuMemAlloc_v2 -3": "proof-failed",
    "cuMemcpyPeer -2": "peer-access",
}


def test_each_failing_call_gets_its_step_code_and_cause(provisioned):
    host = provisioned("nvidia")
    for fault, cause in CALLS.items():
        host.write({"/run/standin/faults": fault})
        status, causes, report = here(host)
        assert (status, set(causes)) == ("fault", {cause}), fault
        assert "the proof failed at step" in report["findings"][0]["evidence"][0]
    host.write({"/run/standin/faults": "cuDeviceCanAccessPeer 1"})
    status, causes, report = here(host)
    assert (status, causes) == ("ok", []) and "no peer access" in json.dumps(report)
    host.write({"/run/standin/faults": "cuMemcpyPeer -1"})
    assert here(host, "--timeout 4")[:2] == ("fault", ["peer-access"])


def test_a_fault_that_spoils_the_process_is_not_blamed_on_the_next_gpu(provisioned):
    host = provisioned("nvidia")
    host.write({"/run/standin/faults": "cuCtxSynchronize 719"})
    status, causes, report = here(host)
    assert (status, causes) == ("fault", ["hardware-fault"]) and "0000:01:00.0" in report["findings"][0]["summary"]
    assert report["findings"][1]["fix"] == "Run `gpuprov check --ignore-gpu 0000:01:00.0`."
    assert "0000:02:00.0" in here(host, "--ignore-gpu 0000:01:00.0")[2]["findings"][0]["summary"]
    host.write({"/run/standin/faults": "computeMode 2\ncuDevicePrimaryCtxRetain 999"})
    assert here(host)[:2] == ("unproven", [])


def test_the_callers_variables_count(provisioned):
    host = provisioned("nvidia")
    host.run(f"mkdir /opt/stubs; cp {LIB}/libcuda.so.1 /opt/stubs; sed -i s/595.58.03/535.26.03/ /opt/stubs/*")
    status, causes, report = here(host, env="LD_LIBRARY_PATH=/opt/stubs")
    assert (status, causes) == ("fault", ["driver-library-mismatch"]) and "/opt/stubs" in report["findings"][0]["fix"]
    for value in ("2", "", "0,0", "all"):
        assert here(host, env=f"CUDA_VISIBLE_DEVICES={value}")[:2] == ("fault", ["device-selection"]), value
    assert here(host, env="CUDA_VISIBLE_DEVICES=0,1,2,3")[:2] == ("ok", ["device-selection"])
    assert here(host, env="SLURM_JOB_ID=7 CUDA_VISIBLE_DEVICES=1")[:2] == ("ok", [])
    assert here(host, env="SLURM_JOB_ID=7 CUDA_VISIBLE_DEVICES=")[:2] == ("unproven", [])


def test_a_busy_gpu_is_left_alone_and_its_holder_named(provisioned):
    host = provisioned("nvidia")
    pid = host.run("cp /bin/sleep /tmp/firefox; /tmp/firefox 600 >/dev/null 2>&1 & echo $!", "bob").strip()
    host.write({"/run/standin/holder": f"{pid} 16000 g"})
    status, causes, report = here(host)
    assert (status, causes) == ("unproven", ["gpu-memory-held"])
    assert f"firefox (pid {pid}, user bob) holds 15.6 GiB for graphics" in report["findings"][0]["summary"]
    assert [gpu["proven"] for gpu in report["gpus"]] == [False, True]
    host.write({"/run/standin/holder": f"{pid} 2000 c"})
    assert here(host)[:2] == ("unproven", [])
    host.write({"/run/standin/holder": f"{pid} 16000 c", "/.dockerenv": ""})
    assert "may be outside this container" in json.dumps(here(host)[2]["findings"])


def test_no_compute_opens_no_context_and_check_writes_nothing(provisioned):
    host = provisioned("nvidia")
    host.run("echo cuInit -3 > /run/standin/faults; touch /run/mark; sleep 0.01")
    assert on(host, "check", "--no-compute").expect("unproven").code == 0
    on(host, "check", "--deep").expect("fault")
    changed = host.run(
        "find / -xdev -type f -newer /run/mark ! -path '/var/log/*' ! -name '*.prom' ! -path '/var/lib/systemd/*'"
    )
    assert changed == ""


def test_amd_faults(provisioned):
    host = provisioned("amd")
    for fault, cause in {
        "hiprtcCompileProgram -3": "arch-unsupported",
        "hipModuleLaunchKernel 401": "pcie-atomics",
    }.items():
        host.write({"/run/standin/faults": fault})
        assert on(host, "check").causes() == [cause]
    host.run("rm /run/standin/faults; echo 8 > /srv/standin/pci/0000:01:00.0/current_link_width")
    assert "runs at 8 of its 16 lanes" in on(host, "check").expect("ok").findings("warning")[0]["summary"]
    refused = gpuprov("check", "-F", host.ssh_config, "-H", "bob@gpu1", "--json").expect("fault")
    assert refused.findings("error")[0]["fix"] == "Run `gpuprov repair --user bob`, and log in again."


def test_a_dead_and_a_hung_host_cost_only_the_time_limit(provisioned, tmp_path):
    hosts = [provisioned("driver", f"gpu{number}") for number in (1, 2, 3, 4)]
    hosts[2].write({"/run/standin/faults": "cuInit -1"})
    hosts[3].write({"/usr/local/bin/python3": "#!/bin/sh\nexec sleep 600\n"})
    with socket.create_server(("127.0.0.1", 0)) as silent:
        (tmp_path / "silent").mkdir()
        others = ssh_settings(tmp_path, "dead", free_port()) + ssh_settings(
            tmp_path / "silent", "silent", silent.getsockname()[1]
        )
        (tmp_path / "config").write_text("".join(host.ssh_config.read_text() for host in hosts) + others)
        began = time.monotonic()
        result = gpuprov(
            "check", "-F", tmp_path / "config", "-H", "gpu1,gpu2,gpu3,gpu4,dead,silent", "--timeout", "10", "--json"
        )
        assert time.monotonic() - began < 100, "the run waited for a host that sleeps for 600 seconds"
    assert [host["status"] for host in result.document["hosts"]] == ["ok", "ok", "fault", *["unreachable"] * 3]
    assert result.code == 1


def test_the_fleet_view_groups_findings_and_marks_the_odd_host(provisioned, tmp_path):
    hosts = [provisioned("nvidia", f"gpu{number}") for number in (1, 2, 3)]
    hosts[2].run("rm -r /srv/standin/pci/0000:02:00.0 /dev/nvidia1")
    for host in hosts[:2]:
        host.run("rm /etc/profile.d/gpuprov-cuda.sh")
    (tmp_path / "config").write_text("".join(host.ssh_config.read_text() for host in hosts))
    text = gpuprov("check", "-F", tmp_path / "config", "-H", "gpu1,gpu2,gpu3").out
    assert text.count("error (drift) on gpu1, gpu2: cuda has drifted") == 1
    assert [line.split()[0] for line in text.splitlines() if "odd one out: the others have 2 x A100" in line] == [
        "gpu3"
    ]


def test_bench_compares_with_the_catalog(provisioned):
    result = on(provisioned("nvidia"), "bench").expect("ok")
    speeds = result.host["gpus"][0]["speeds"]
    assert set(speeds) == {"fp32_tflops", "memory_gb_s", "link_gb_s"} and speeds["memory_gb_s"]["expected"] > 1000
    assert "memory, GB/s" in result.findings("warning")[0]["summary"], "host memory is no match for an A100's"


@pytest.mark.parametrize("unloaded", [False, True])
def test_explain_confirms_or_rules_out_from_the_host(provisioned, unloaded):
    host = provisioned("driver")
    host.run("modprobe -r nvidia" if unloaded else "true")
    result = on(
        host, "explain", stdin="NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.\n"
    )
    [finding] = result.document["findings"]
    assert (finding["confidence"], result.code) == (("confirmed", 1) if unloaded else ("ruled out", 0))


def test_run_warns_about_the_selection_and_never_blocks(provisioned):
    host = provisioned("nvidia")
    host.write({"/usr/local/bin/torchrun": "#!/bin/sh\necho started\n"})
    done = host.attempt("gpuprov run -- torchrun --nproc_per_node=8 train.py")
    assert (
        (done.returncode, done.stdout) == (0, "started\n")
        and "starts 8 workers" in done.stderr
        and "2 GPUs" in done.stderr
    )
    done = host.attempt("CUDA_VISIBLE_DEVICES=1 gpuprov run -- true -m paddle.distributed.launch --gpus 0")
    assert "CUDA_VISIBLE_DEVICES=1 does not list" in done.stderr
    hidden = host.attempt("gpuprov run -- sh -c 'echo selected_gpus: 0,1,2,3,4,5,6,7; exit 1'")
    assert "this machine has 2 GPUs" in hidden.stderr
    valid = "echo selected_gpus: 1; echo Place CUDAPlace\\(0\\) is not supported; exit 1"
    assert "the job's code uses GPU 0" in host.attempt(f"gpuprov run -- sh -c '{valid}'").stderr
