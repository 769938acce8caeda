"""Vendor repositories, and moving between stacks. Ubuntu here is a Debian host with Ubuntu's os-release."""

import json

import pytest

from .commands import on
from .conftest import A100, MI300X
from .lab import gpu
from .lab.packages import KERNEL, container_toolkit
from .lab.vendors import PASSWORD


def test_a_wrong_key_is_refused_and_leaves_no_source(machine, vendors):
    host = machine(A100)
    before = host.state()
    vendors.replaced["8793F200.pub"] = vendors.keys["impostor"][1]
    result = on(host, "apply", *vendors.flags).expect("refused")
    assert result.causes() == ["repo-key"] and vendors.keys["impostor"][0] in result.refusal
    # A mirror keeps the pinned key: without the site's catalog, the stand-in's key is a wrong one too.
    vendors.replaced.clear()
    assert on(host, "apply", *vendors.flags[:2]).causes() == ["repo-key"]
    assert host.state() == before


def test_only_the_pinned_key_of_a_key_file_is_trusted(machine, vendors):
    vendors.replaced["packages.gpg"] = vendors.keys["impostor"][1] + vendors.keys["vendor"][1]
    host = machine()
    on(host, "apply", *vendors.flags, "--gpu", "mi300x", "--driver", "none").expect("unproven")
    keyrings = on(host, "snapshot").host["evidence"]["keyrings"]
    assert keyrings["/etc/apt/keyrings/gpuprov-amdrocm.asc"] == [vendors.keys["vendor"][0]]


def test_credentials_reach_apt_and_pip_and_nothing_else(machine, vendors, tmp_path):
    host = machine()
    private = vendors.url.replace("://", f"://lab:{PASSWORD}@") + "/private"
    flags = ["--mirror", f"cuda={private}/cuda", "--pip-index", f"{private}/pypi", "--catalog", vendors.catalog]
    request = [*flags, "--gpu", "a100", "--driver", "none", "--toolkit", "13.2", "--framework", "torch"]
    result = on(host, "apply", *request, env={"XDG_STATE_HOME": str(tmp_path)}).expect("unproven")
    said = result.out + result.err + next(tmp_path.glob("gpuprov/*.log")).read_text() + on(host, "snapshot").out
    assert PASSWORD not in said + host.run("journalctl -a")
    holders = host.run(f"grep -rl {PASSWORD} /etc /var/lib/gpuprov /var/log /opt /root | xargs stat -c '%a %n'")
    assert all(line.startswith("600 /etc/apt/auth.conf.d/gpuprov-") for line in holders.splitlines())
    assert on(host, "apply", *request).changes == on(host, "apply").changes == []


def test_a_proxy_carries_the_key_and_the_packages(machine, vendors):
    host = machine()
    flags = [
        "--mirror",
        "cuda=http://vendor.invalid/cuda",
        "--catalog",
        vendors.catalog,
        "--gpu",
        "a100",
        "--driver",
        "none",
    ]
    assert on(host, "apply", *flags).causes() == ["repo-unavailable"]
    on(host, "apply", *flags, "--proxy", vendors.url).expect("unproven")
    assert host.path("/usr/local/cuda-13.5").is_dir()


@pytest.mark.slow
def test_changing_branch_going_back_and_changing_source(provisioned, vendors):
    host = provisioned("driver")
    planned = on(host, "plan", "--driver", "620", "--catalog", vendors.catalog).changes
    assert {
        "install nvidia-kernel-open-dkms 620",
        "remove nvidia-driver-pinning-595",
        "reload the nvidia module",
    } <= set(planned)
    assert on(host, "apply", "--driver", "620", "--catalog", vendors.catalog).expect("ok").changes == planned
    assert host.run("cat /sys/module/nvidia/version").startswith("620.")
    assert "--dkmstree" in host.run("cat /var/log/gpuprov-packages.log"), "the new module was not tried first"

    on(host, "apply", "--previous").expect("ok")
    assert host.run("cat /sys/module/nvidia/version").startswith("595.")
    assert on(host, "apply", "--previous").changes == on(host, "apply").changes == []

    on(host, "apply", "--source", "distro", "--driver", "auto").expect("ok")
    assert host.run("cat /sys/module/nvidia/version") == "550.163.01\n"
    assert host.run("dpkg-query -W -f '${Version} ' libcuda1 nvidia-smi") == "550.163.01-2 550.163.01-2 "
    assert not host.path("/etc/apt/sources.list.d/gpuprov-cuda.sources").exists()
    assert on(host, "apply").changes == []


@pytest.mark.slow
def test_upgrade_takes_a_newer_build_and_nothing_else_does(machine, vendors):
    host = machine(A100)
    on(host, "apply", *vendors.flags, "--driver", "595.45.04", "--toolkit", "none").expect("ok")
    assert "nvidia" not in host.run("apt-get -s dist-upgrade | grep ^Inst || true")
    on(host, "apply", "--driver", "595", "--catalog", vendors.catalog).expect("ok")
    assert host.run("cat /sys/module/nvidia/version") == "595.45.04\n"
    on(host, "apply", "--upgrade", "--catalog", vendors.catalog).expect("ok")
    assert host.run("cat /sys/module/nvidia/version") == "595.58.03\n"


@pytest.mark.slow
def test_changing_rocm_line_is_one_step(machine, vendors):
    host = machine(MI300X)
    on(host, "apply", *vendors.flags, "--toolkit", "7.2.4").expect("reboot")
    assert f"amdgpu/6.16.13.30300400, {KERNEL}" in host.run("dkms status")
    host.cut_power()
    host.boot()
    on(host, "check").expect("ok")
    on(host, "apply", *vendors.flags, "--toolkit", "10.1", "--driver", "31.60").expect("reboot")
    assert host.run("dkms status").startswith("amdgpu/7.1.9")
    assert host.run("ls /opt /etc/apt/sources.list.d").split() == [
        "/etc/apt/sources.list.d:",
        "gpuprov-amdgpu.sources",
        "gpuprov-amdrocm.sources",
        "/opt:",
        "rocm",
    ]


@pytest.mark.slow
def test_nvswitch_hosts_get_the_fabric_manager_at_the_drivers_version(machine, vendors):
    host = machine(A100, gpu.SWITCH)
    result = on(host, "apply", *vendors.flags, "--driver", "595.45.04", "--toolkit", "none").expect("ok")
    assert len(result.host["gpus"]) == 1
    assert host.run("dpkg-query -W -f '${Version}' nvidia-fabricmanager") == "595.45.04-1"
    host.run("systemctl stop nvidia-fabricmanager")
    assert on(host, "check").causes() == ["fabric-manager"]
    on(host, "repair").expect("ok")


def set_up_by_another_installer(host, vendors):
    """As NVIDIA's keyring package, or its Ansible role with NVIDIA's own repository, leaves a host."""
    entry = f"deb [signed-by=/usr/share/keyrings/cuda-archive-keyring.asc] {vendors.url}/cuda/debian13/x86_64/ /\n"
    host.write(
        {
            "/usr/share/keyrings/cuda-archive-keyring.asc": vendors.keys["vendor"][1],
            "/etc/apt/sources.list.d/cuda.list": entry,
        }
    )
    host.run(f"""apt-get update; apt-get install -y linux-headers-{KERNEL} nvidia-driver-pinning-595
        apt-get install -y nvidia-kernel-open-dkms nvidia-driver-cuda; modprobe nvidia; modprobe nvidia-uvm""")


@pytest.mark.slow
def test_someone_elses_driver_is_adopted_replaced_only_with_consent_and_put_back(machine, vendors):
    host = machine(A100)
    set_up_by_another_installer(host, vendors)
    assert on(host, "check").expect("ok").causes() == []
    adopted = on(host, "apply", *vendors.flags).expect("ok")
    assert [what for what in adopted.changes if "install" in what] == [
        "install linux-headers-amd64",
        "install cuda-libraries-13-2",
    ]
    assert not any("gpuprov-cuda.sources" in what for what in adopted.changes)

    assert "--allow replace-driver" in on(host, "apply", *vendors.flags, "--driver", "620").refusal
    on(host, "apply", *vendors.flags, "--driver", "620", "--allow", "replace-driver").expect("ok")
    on(host, "remove").expect("ok")
    assert host.run("dkms status").startswith("nvidia/595.58.03")
    assert host.run("dpkg --audit") == ""


def test_a_host_without_a_receipt_is_repaired_with_its_own_versions(machine, vendors):
    host = machine(A100)
    set_up_by_another_installer(host, vendors)
    host.run(f"apt-get purge -y linux-headers-{KERNEL}; dkms remove nvidia/595.58.03 --all; modprobe -r nvidia")
    assert on(host, "check").causes() == ["kernel-headers-missing"]
    on(host, "repair").expect("ok")
    assert host.run("cat /sys/module/nvidia/version") == "595.58.03\n"


def test_a_host_set_up_by_nvidias_two_roles_with_their_defaults_is_adopted(machine, vendors):
    runtime = {"path": "/usr/bin/nvidia-container-runtime", "runtimeArgs": []}
    daemon = {"default-runtime": "nvidia", "default-shm-size": "1G", "runtimes": {"nvidia": runtime}}
    files = {"/usr/bin/dockerd": "#!/bin/sh\n", "/etc/docker/daemon.json": json.dumps(daemon)}
    host = machine(A100, system="ubuntu:24.04", files=files)
    container_toolkit().pop().build(host.path("/srv"))
    host.run("""apt-get update
        apt-get install -y linux-headers-generic
        apt-get install -y /srv/*.deb $(printf 'nvidia-%s-580-server ' headless utils headless-no-dkms kernel-source)
        modprobe nvidia; modprobe nvidia-uvm""")
    before = host.run("dpkg-query -W")
    result = on(host, "apply", *vendors.flags, "--toolkit", "none", "--containers").expect("ok")
    assert host.run("dpkg-query -W") == before and result.host["stack"]["driver"]["version"] == "580"
    assert json.loads(host.run("cat /etc/docker/daemon.json")) == daemon | {"features": {"cdi": True}}


def test_a_host_set_up_by_amdgpu_install_is_adopted(machine, vendors):
    key = "/etc/apt/keyrings/rocm.asc"
    entries = "".join(
        f"deb [signed-by={key}] {vendors.url}/{path} noble main\n"
        for path in ("amdgpu/30.30.4/ubuntu", "rocm/apt/7.2.4")
    )
    host = machine(MI300X, files={key: vendors.keys["vendor"][1], "/etc/apt/sources.list.d/rocm.list": entries})
    host.run("apt-get update; apt-get install -y linux-headers-amd64=6.12.10-1 amdgpu-dkms rocm-ml-libraries7.2.4")
    host.run("echo /opt/rocm/lib > /etc/ld.so.conf.d/rocm.conf; ldconfig")
    result = on(host, "apply", *vendors.flags, "--user", "alice").expect("ok")
    assert not [what for what in result.changes if what.startswith("install")]
    assert result.host["stack"]["toolkit"] == {"version": "7.2.4"}


@pytest.mark.slow
def test_duplicates_and_retired_keys_are_named_cleared_and_brought_back(machine, vendors):
    files = {
        "/etc/apt/sources.list.d/old.list": f"# mine\ndeb {vendors.url}/cuda/debian13/x86_64 /\n",
        "/etc/apt/trusted.gpg.d/cuda.asc": vendors.keys["impostor"][1],
    }
    host = machine(files=files)
    before = host.state()
    changes = " ".join(
        on(host, "apply", *vendors.flags, "--gpu", "a100", "--driver", "none").expect("unproven").changes
    )
    assert "comment out a duplicate of" in changes and "take the retired key" in changes
    assert host.attempt("apt-get update").stderr == ""
    assert on(host, "apply", *vendors.flags).changes == []
    on(host, "remove").expect("ok")
    assert host.state() == before


def test_ubuntus_prebuilt_modules_need_no_build(machine):
    host = machine(A100, system="ubuntu:24.04")
    result = on(host, "apply", "--source", "distro", "--toolkit", "none").expect("ok")
    assert "linux-modules-nvidia-580-server-open-generic" in result.host["stack"]["packages"]
    assert host.run("dkms status") == ""
    assert on(host, "apply").changes == []

    host.run("rm /lib/modules/*/kernel/nvidia-*/nvidia.ko /var/lib/gpuprov/receipt.json")  # someone else's, too
    assert "next-boot" in on(host, "check").expect("fault").causes()
    assert "reinstall linux-modules-nvidia-580-server-open-6.8.0-147-generic" in on(host, "repair").expect("ok").changes
    host.run("rm /lib/modules/*/kernel/nvidia-*/nvidia.ko")
    on(host, "apply", "--source", "distro", "--toolkit", "none").expect("ok")
    host.run("ls /lib/modules/*/kernel/nvidia-*/nvidia.ko")


@pytest.mark.parametrize(
    ("flags", "has_dkms"), [((), True), pytest.param(("--driver", "none", "--dev"), False, marks=pytest.mark.slow)]
)
def test_the_legacy_recipe(machine, vendors, flags, has_dkms):
    host = machine(system="ubuntu:20.04")
    result = on(host, "apply", *vendors.flags, "--gpu", "RX 580", *flags).expect("unproven")
    assert {"libnuma-dev", "rocm-libs", "rccl"} <= set(result.host["stack"]["packages"])
    assert any("unconfirmed" in reason for reason in result.host["stack"]["reasons"])
    assert ("amdgpu/3.5.1" in host.run("dkms status")) == has_dkms
    assert 'GROUP="video"' in host.run("cat /etc/udev/rules.d/70-kfd.rules")


def test_a_newer_catalog_changes_nothing(provisioned, tmp_path, vendors):
    host = provisioned("amd")
    receipt = host.run("cat /var/lib/gpuprov/receipt.json")
    (tmp_path / "new.yml").write_text(
        json.dumps({"toolkits": [{"id": "rocm-new", "like": "rocm-debian13", "version": "6.9.0"}]})
    )
    checked = on(host, "check", "--catalog", tmp_path).expect("ok")
    assert (
        "ROCm 6.9.0"
        in next(each for each in checked.findings("info") if each["cause"] == "update-available")["summary"]
    )
    assert on(host, "plan", "--catalog", tmp_path).host["stack"]["toolkit"] == {"version": "5.7.1"}
    assert host.run("cat /var/lib/gpuprov/receipt.json") == receipt
