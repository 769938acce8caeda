"""The roles frameworks, containers and monitor, with stand-in wheels and real pip, uv, Podman and Docker."""

import json
import re
import subprocess

import pytest

from .commands import gpuprov, on
from .conftest import A100, RX580, WHEELS_ONLY
from .lab import images
from .lab.vendors import files as archive


@pytest.mark.parametrize("index", ["pypi", pytest.param("pypi-with-uv", marks=pytest.mark.slow)])
def test_a_users_venv_is_written_as_its_owner_from_the_vendors_index(machine, vendors, index):
    host = machine()
    host.run(f"python3 -m venv ml; ml/bin/pip install -q -i {vendors.url}/pypi paddlepaddle extra", "alice")
    host.run(
        'echo \'import os; open(f"/tmp/ran-as-{os.getuid()}", "w")\' > ml/lib/python3.13/site-packages/spy.pth', "alice"
    )
    request = [
        *vendors.flags,
        "--pip-index",
        f"{vendors.url}/{index}",
        *WHEELS_ONLY,
        "--framework",
        "paddle==3.3.0",
        "--venv",
        "/home/alice/ml",
    ]
    [cpu] = on(host, "check", "--env", "/home/alice/ml").findings()
    assert cpu["cause"] == "cpu-only-wheel"
    on(host, "apply", *request, "--user", "alice").expect("unproven")
    installed = host.run("ls ml/lib/python3.13/site-packages", "alice")
    assert "paddlepaddle_gpu-3.3.0" in installed and "paddlepaddle-3" not in installed and "a_stub" not in installed
    assert host.run("cat ml/lib/*/site-packages/paddlepaddle_gpu*/INSTALLER", "alice").strip() == (
        "uv" if "uv" in index else "pip"
    )
    assert host.run("find /home/alice ! -user alice") == "" and not host.path("/tmp/ran-as-0").exists()
    assert on(host, "apply").changes == []

    on(host, "remove", "--framework", "paddle").expect("ok")
    restored = host.run("ls ml/lib/python3.13/site-packages", "alice")
    assert "paddlepaddle-3" in restored and "paddlepaddle_gpu" not in restored and "extra.py" in restored


def test_apply_makes_a_new_framework_compute(provisioned, vendors):
    host = provisioned("driver")
    installed = on(host, "apply", *vendors.flags, "--framework", "torch").expect("ok")
    assert "torch in /opt/gpuprov/venv computed on 1 GPU" in installed.host["notes"]


@pytest.mark.slow
def test_a_library_that_a_wheel_links_is_named_and_installed(machine, vendors):
    host = machine()
    request = [*vendors.flags, "--gpu", "mi300x", "--driver", "none", "--framework", "jax"]
    [missing] = on(host, "apply", *request, "--toolkit", "none").expect("unproven").findings()
    assert (
        missing["cause"] == "library-missing"
        and "librccl.so.1" in missing["summary"]
        and "rccl" in missing["evidence"][0]
    )
    on(host, "remove").expect("ok")
    assert not host.path("/opt/gpuprov").exists()

    result = on(host, "apply", *request).expect("unproven")
    assert result.changes[-1] == "install amdrocm-rccl10.1" and result.causes() == []
    assert (
        host.run("/opt/gpuprov/venv/bin/python -c 'import os; print(os.environ[\"ROCM_PATH\"])'", "bob")
        == "/opt/rocm/core-10.1\n"
    )
    assert "ROCM_PATH" not in host.run("sh -lc env")
    host.run("dpkg -P amdrocm-rccl10.1")
    assert "library-missing" in on(host, "check").causes()
    assert on(host, "repair").expect("unproven").changes == ["install amdrocm-rccl10.1"]


def test_venvs_and_wheels_that_cannot_work_are_refused_first(machine, vendors):
    host = machine(files={"/srv/data/keep": ""})
    before, request = host.state(), [*vendors.flags, *WHEELS_ONLY, "--framework"]
    assert "is not a venv" in on(host, "apply", *request, "torch", "--venv", "/srv/data").refusal
    assert "bob cannot enter" in on(host, "apply", *request, "torch", "--venv", "/root/venv", "--user", "bob").refusal
    assert "has no torch 2.10.0" in on(host, "apply", *request, "torch==2.10.0").refusal
    assert "Install Python 3.10 to 3.14" in on(host, "apply", *request, "torch==2.14.1", "--python", "3.12").refusal
    assert host.state() == before


def test_a_failed_wheel_leaves_no_venv(machine, vendors):
    host = machine()
    vendors.replaced["/helper/"] = 404
    on(host, "apply", *vendors.flags, *WHEELS_ONLY, "--framework", "torch").expect("fault")
    assert not host.path("/opt/gpuprov").exists()


def test_a_shared_venv_cannot_serve_hosts_that_need_different_wheels(machine, vendors, tmp_path):
    hosts = [machine(name=name) for name in ("gpu1", "gpu2")]
    reports = []
    for host, version in zip(hosts, ("2.14.1", "2.13.0"), strict=True):
        host.run("mkdir /srv/share")
        snapshot = on(host, "snapshot", "--env", "/srv/share/venv").host
        snapshot["evidence"]["environments"]["/srv/share/venv"] |= {"filesystem": "nfs4", "share": "files:/export/venv"}
        receipt = {"format": 1, "request": {"frameworks": [f"torch=={version}"]}, "stacks": [], "entries": []}
        snapshot["evidence"]["files"]["/var/lib/gpuprov/receipt.json"] = json.dumps(receipt)
        reports.append(snapshot)
    (tmp_path / "fleet.json").write_text(json.dumps({"hosts": reports}))
    result = gpuprov("plan", "--snapshot", tmp_path / "fleet.json", *WHEELS_ONLY, "--venv", "/srv/share/venv")
    assert result.code == 2 and "gpu1 and gpu2 share /srv/share/venv" in result.out


def test_a_framework_that_computes_wrongly_fails_only_the_deep_check(provisioned):
    host = provisioned("nvidia")
    host.run("sed -i 's/a \\* b/a + b/' /opt/gpuprov/venv/lib/*/site-packages/torch/__init__.py")
    on(host, "check").expect("ok")
    [finding] = on(host, "check", "--deep").expect("fault").findings()
    assert "the product is wrong" in " ".join(finding["evidence"])


def test_daemon_json_keeps_its_keys_and_a_malformed_one_is_left_alone(provisioned):
    host = provisioned("nvidia")
    settings = json.loads(host.run("cat /etc/docker/daemon.json"))
    assert settings["debug"] is True and settings["runtimes"]["nvidia"]["path"] == "nvidia-container-runtime"
    host.write({"/etc/docker/daemon.json": '{"debug": true,}'})
    assert "daemon.json is malformed" in on(host, "apply").refusal
    assert host.run("cat /etc/docker/daemon.json") == '{"debug": true,}'


PODMAN = {
    "/etc/containers/storage.conf": (
        '[storage]\ndriver = "vfs"\nrunroot = "/run/containers/storage"\ngraphroot = "/var/lib/containers/storage"\n'
    ),
    "/etc/containers/containers.conf": (
        '[containers]\nkeyring = false\ncgroups = "disabled"\n[engine]\nruntime = "crun"\n'
    ),
}
DOCKER = dict.fromkeys(("iptables", "ip6tables", "ip-forward", "ip-masq"), False) | {
    "bridge": "none",
    "storage-driver": "vfs",
}


@pytest.mark.parametrize("card", [pytest.param(A100, marks=pytest.mark.slow), RX580])
def test_the_proof_runs_in_a_podman_container(machine, vendors, card):
    host = machine(card, below=images.engines, files=PODMAN)
    result = on(host, "apply", *vendors.flags, "--containers", *(["--toolkit", "none"] if card == A100 else [])).expect(
        "ok"
    )
    assert any(re.search(r"podman run --device \w+.com/gpu=all", note) for note in result.host["notes"])
    assert "remove" in host.run("podman events --stream=false") and host.run("podman images -q") == ""
    assert on(host, "apply").changes == []
    if card == RX580:
        [kfd, _] = json.loads(host.run("cat /run/cdi/gpuprov-amd.json"))["devices"][0]["containerEdits"]["deviceNodes"]
        assert kfd == {"path": "/dev/kfd", "fileMode": 0o660, "gid": int(host.run("stat -c %g /dev/kfd"))}
    else:
        host.run("sed -i /ptxjit/d /var/run/cdi/nvidia.yaml; echo {} > /etc/docker/daemon.json")
        assert on(host, "apply").causes() == ["jit-compiler-missing"]


def test_docker_is_reloaded_not_restarted_and_a_users_container_is_examined(machine, vendors):
    files = PODMAN | {"/etc/docker/daemon.json": json.dumps(DOCKER)}
    host = machine(RX580, below=images.engines, files=files, own_network=True)
    # The host has a network of its own, so SSH enters it, and its packages come from a folder.
    host.ssh_config.write_text(
        host.ssh_config.read_text() + f"  ProxyCommand nsenter -t {host.pid} -a /usr/sbin/sshd -i\n"
    )
    subprocess.run(["cp", "-r", archive() / "debian", host.path("/srv/debian")], check=True)
    host.write({"/etc/apt/sources.list": "deb file:/srv/debian trixie main\n"})
    libraries = "lib lib64 usr/lib64 usr/lib/x86_64-linux-gnu/libc.so.6 usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2"
    host.run(f"systemctl start docker; tar -C / -c usr/bin/sleep {libraries} | docker import - job")
    host.run("docker run -d --network=none --name train job sleep 600")
    daemon = host.run("cat /run/docker.pid")
    result = on(host, "apply", "--containers").expect("ok")
    assert host.run("cat /run/docker.pid") == daemon and "train" in host.run("docker ps")
    assert json.loads(host.run("cat /etc/docker/daemon.json")) == DOCKER | {"features": {"cdi": True}}
    assert any("docker run --device /dev/kfd --device /dev/dri --group-add" in note for note in result.host["notes"])
    [finding] = on(host, "check", "--container", "train").expect("fault").findings()
    assert finding["cause"] == "container-gpu-missing" and "line: --device /dev/kfd" in finding["fix"]
    host.run("docker stop -t 0 train")
    assert on(host, "check", "--container", "train").causes() == ["container-gpu-missing"]
    assert "No running container" in on(host, "check", "--container", "other").refusal


def test_the_monitor_writes_the_metrics_that_check_prints(provisioned, boot):
    host = provisioned("nvidia")
    host.run("systemctl start gpuprov-check.service")
    written = host.run("cat /var/lib/prometheus/node-exporter/gpuprov.prom")
    printed = host.run("gpuprov check --no-compute --format prometheus", "alice")
    assert 'gpuprov_status{host="localhost",status="unproven"} 1' in written
    assert re.findall("gpuprov_(?:status|gpus|stack).*", written) == re.findall(
        "gpuprov_(?:status|gpus|stack).*", printed
    )
    boot(images.promtool(), files={"/srv/metrics": written}).run("promtool check metrics < /srv/metrics")
    assert json.loads(host.run("python3 -S /usr/local/bin/gpuprov.pyz check --json"))["hosts"][0]["status"] == "ok"
    assert "ansible-core" in host.attempt("gpuprov apply --user bob --yes").stdout
