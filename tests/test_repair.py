"""Breaks a provisioned host in one way at a time: check names the cause, and one repair undoes just that."""

import pytest

from .commands import on, playbook
from .lab.packages import KERNEL, LIB, NEWER_KERNEL

SITE = "/opt/gpuprov/venv/lib/python3.13/site-packages"
# What is broken: the host to start from, the damage, the cause, and the roles that may change something.
FAULTS = {
    "source deleted": ("nvidia", "rm /etc/apt/sources.list.d/gpuprov-cuda.sources", "drift", "repositories"),
    "key swapped": (
        "nvidia",
        "cp /etc/apt/trusted.gpg.d/lab.asc /etc/apt/keyrings/gpuprov-nvidia-debian13.asc",
        "drift",
        "repositories",
    ),
    "pin edited": ("nvidia", "sed -i s/595/620/ /etc/apt/preferences.d/gpuprov.pref", "drift", "repositories"),
    "components deleted": ("amd", "rm /etc/apt/sources.list.d/zz-gpuprov*", "drift", "repositories"),
    "toolkit purged": ("nvidia", "dpkg -P cuda-libraries-13-2", "drift", "cuda"),
    "runtime purged": ("amd", "dpkg -P libamdhip64-5", "library-missing", "rocm"),
    "half configured": (
        "driver",
        "cd /tmp; apt-get download libcuda1; dpkg --unpack libcuda1*.deb",
        "drift",
        "nvidia_driver",
    ),
    "user out of render": ("amd", "gpasswd -d alice render", "device-permission", "gpu_access"),
    "udev rule deleted": ("amd", "rm /etc/udev/rules.d/70-kfd.rules", "drift", "gpu_access"),
    "kfd closed": ("amd", "chmod 600 /dev/kfd", "device-permission", "gpu_access"),
    "future users off": (
        "amd",
        "sed -i s/^ADD_EXTRA_GROUPS=1/ADD_EXTRA_GROUPS=0/ /etc/adduser.conf",
        "drift",
        "gpu_access",
    ),
    "loader file deleted": ("nvidia", "rm /etc/ld.so.conf.d/gpuprov-cuda.conf; ldconfig", "drift", "cuda"),
    "profile edited": ("nvidia", "echo PATH=/ >> /etc/profile.d/gpuprov-cuda.sh", "drift", "cuda"),
    "blacklist deleted": ("driver", "rm /etc/modprobe.d/gpuprov-nouveau.conf", "drift", "nvidia_driver"),
    "service masked": ("driver", "systemctl mask --now nvidia-persistenced", "drift", "nvidia_driver"),
    "timer disabled": ("nvidia", "systemctl disable --now gpuprov-check.timer", "drift", "monitor"),
    "daemon.json reset": ("nvidia", "printf '{\"debug\": true}' > /etc/docker/daemon.json", "drift", "containers"),
    "wheel deleted": ("nvidia", f"rm -r {SITE}/torch*", "drift", "frameworks"),
    "cpu wheel": (
        "nvidia",
        "/opt/gpuprov/venv/bin/pip install -q --no-deps --force-reinstall -i URL/pytorch/cpu torch",
        "cpu-only-wheel",
        "frameworks",
    ),
    "module unloaded": ("driver", "modprobe -r nvidia", "driver-not-loaded", "nvidia_driver"),
    "module deleted": (
        "driver",
        "dkms remove nvidia/595.58.03 --all; modprobe -r nvidia",
        "dkms-build-failed",
        "nvidia_driver",
    ),
    "headers and module gone": (
        "driver",
        f"dkms remove nvidia/595.58.03 --all; modprobe -r nvidia; dpkg -P linux-headers-amd64 linux-headers-{KERNEL}",
        "kernel-headers-missing",
        "nvidia_driver",
    ),
    "old module loaded": (
        "driver",
        "echo 595.45.04 > /sys/module/nvidia/version",
        "driver-library-mismatch",
        "nvidia_driver",
    ),
    "uvm node gone": ("driver", "rm /dev/nvidia-uvm", "device-node-missing", "nvidia_driver"),
    "jit library deleted": (
        "driver",
        f"rm {LIB}/libnvidia-ptxjitcompiler.so.5*",
        "jit-compiler-missing",
        "nvidia_driver",
    ),
    "libcuda deleted": ("driver", f"rm {LIB}/libcuda.so.5*", "library-missing", "nvidia_driver"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_one_repair_undoes_the_fault_and_nothing_else(provisioned, vendors, fault):
    kind, damage, cause, role = FAULTS[fault]
    host = provisioned(kind)
    healthy = host.state()
    host.run(damage.replace("URL", vendors.url))
    checked = on(host, "check").expect("fault")
    assert checked.code == 1
    finding = next(each for each in checked.findings("error") if each["cause"] == cause)
    assert finding["evidence"] and any(each["repairable"] for each in checked.findings("error"))
    repaired = on(host, "repair").expect("ok")
    assert repaired.causes() == []
    assert {change["role"] for change in repaired.host["changes"]} == {role}
    # Someone's own build is kept aside, not deleted.
    assert {line for line in host.state() ^ healthy if "/.gpuprov/kept" not in line} == set()


def test_a_new_kernel_without_a_module_is_forecast_and_repaired(provisioned):
    host = provisioned("driver")
    host.run(f"apt-get install -y linux-image-{NEWER_KERNEL}")
    assert on(host, "check").expect("fault").causes() == ["next-boot", "kernel-headers-missing"]
    assert playbook(host, "check").code == 2
    result = playbook(host, "repair")
    assert result.code == 0, result.out
    assert playbook(host, "check").code == 0
    host.cut_power()
    host.boot()
    assert host.run("cat /proc/sys/kernel/osrelease").strip() == NEWER_KERNEL
    on(host, "check").expect("ok")


def test_cards_that_vanish_or_arrive_are_for_apply_not_repair(provisioned):
    host = provisioned("nvidia")
    host.run("mv /srv/standin/pci/0000:02:00.0 /srv/; rm /dev/nvidia1")
    [vanished] = on(host, "repair").expect("fault").findings()
    assert "0000:02:00.0 has vanished" in vanished["summary"] and not vanished["repairable"]
    on(host, "apply").expect("ok")
    host.run("mv /srv/0000:02:00.0 /srv/standin/pci; mknod -m 666 /dev/nvidia1 c 1 3")
    assert "was added" in on(host, "check").findings("warning")[0]["summary"]


@pytest.mark.parametrize("kind", ["nvidia", "amd"])
def test_a_healthy_host_has_no_warning_and_needs_no_repair(provisioned, kind):
    host = provisioned(kind)
    assert on(host, "check", "--deep").expect("ok").causes() == []
    assert on(host, "repair").expect("ok").changes == []
