"""Real driver builds, real frameworks and virtual machines. Run by `invoke slow`, outside CI."""

import json
import re

import pytest

from gpuprov.probe import cuda

from .commands import ROOT, on, playbook
from .conftest import A100
from .lab import gpu, images
from .lab.cache import run
from .lab.vm import VirtualMachine

pytestmark = pytest.mark.slow
DEBIANS_DRIVER = ["--gpu", "a100", "--source", "distro", "--toolkit", "none"]


def test_debian_12_builds_nvidias_real_module(boot):
    host = boot(images.with_kernel(12))
    on(host, "apply", *DEBIANS_DRIVER).expect("unproven")
    assert re.fullmatch(r"nvidia-current.*/535\..*: installed\n", host.run("dkms status"))
    assert on(host, "apply").changes == []
    sources = "".join((ROOT / f"gpuprov/probe/{name}.py").read_text() for name in ("cuda", "compute", "occupancy"))
    names = set(re.findall(r"\.((?:cu|nvml)[A-Z]\w+)", sources)) | {
        f"nvmlDeviceGet{kind}RunningProcesses" for kind in ("Compute", "Graphics")
    }
    symbols = host.run(
        "nm -D /usr/lib/x86_64-linux-gnu/libcuda.so.1 /usr/lib/x86_64-linux-gnu/libnvidia-ml.so.1"
    ).split()
    assert names - set(symbols) == set()


def test_debian_13s_module_is_refused_or_rolled_back_and_apt_still_works(boot):
    host = boot(images.with_kernel(13))
    before = host.run("dpkg-query -W")
    assert on(host, "apply", *DEBIANS_DRIVER).expect("refused").causes() == ["dkms-build-failed"]
    [failure] = on(host, "apply", *DEBIANS_DRIVER, "--allow", "known-bad-build").expect("fault").findings()
    assert failure["cause"] == "dkms-build-failed" and "pci_resize_resource" in failure["summary"]
    assert host.run("dpkg --audit; apt-get -qq check") == "" and host.run("dpkg-query -W") == before


def add_python_3_11(host):
    """PyPI's tensorflow-rocm for Debian 13's ROCm needs it, and the site has taken it from Debian 12."""
    for layer in reversed(images.with_ansible("oldest")):
        for source, folder in (
            ("bin/python3.11", "local/bin"),
            ("lib/python3.11", "local/lib"),
            ("share/python-wheels", "share"),
        ):
            if (layer / "usr" / source).exists():
                run("cp", "-a", layer / "usr" / source, host.path(f"/usr/{folder}"))


def test_real_rocm_and_a_real_wheel_come_and_go_and_her_work_stays(boot, tmp_path):
    host = boot(images.fresh(13), files=images.network_settings())
    add_python_3_11(host)
    before = host.state()
    request = ["--gpu", "mi250", "--source", "distro", "--framework", "tensorflow", "--venv", "/home/alice/ml"]
    # Debian 13 has no MIOpen, which this wheel opens for convolutions. The site's catalog does without those.
    assert "libMIOpen.so" in on(host, "apply", *request).refusal
    (tmp_path / "site.yml").write_text("wheels: [{id: tensorflow-rocm-2.13.0.570, opens: [librocblas.so]}]")
    assert on(host, "apply", *request, "--user", "alice", "--catalog", tmp_path).expect("unproven").findings() == []
    assert "ROCk module is NOT loaded" in host.attempt("rocminfo").stdout
    assert host.run("cat ml/lib/*/site-packages/tensorflow_rocm*/INSTALLER", "alice").strip() == "uv"
    work = (
        "import numpy, tensorflow as tf; assert tf.test.is_built_with_rocm(); numpy.save('ml/weights', numpy.ones(3))"
    )
    host.run(f'echo "{work}" > ml/train.py; ml/bin/python ml/train.py; ml/bin/f2py -v', "alice")
    hers = host.run("md5sum ml/train.py ml/weights.npy", "alice")

    host.run("gpasswd -d alice render; rm /etc/udev/rules.d/70-kfd.rules; dpkg -P clinfo")
    host.run("ml/bin/pip uninstall -y tensorflow-rocm", "alice")
    assert on(host, "check").causes() == ["drift"] * 3
    assert on(host, "repair").findings() == []
    host.run("cp ml/weights.npy /tmp; ml/bin/python ml/train.py; cmp ml/weights.npy /tmp/weights.npy", "alice")

    print(on(host, "remove").expect("ok").host["notes"])
    assert host.run("md5sum ml/train.py ml/weights.npy", "alice") == hers
    assert host.run("find ml -mindepth 1 | sort", "alice").split() == ["ml/train.py", "ml/weights.npy"]
    assert host.state() ^ before == set() and not host.path("/var/lib/gpuprov").exists()


@pytest.mark.parametrize(
    ("card", "framework", "lacks"),
    [
        ("mi250", "tensorflow==2.14.0.600", ["librccl.so.1", "libamdhip64.so.6"]),
        ("v100", "paddle==2.6.2", ["libcublas.so", "libcudnn.so"]),
    ],
)
def test_real_wheels_install_and_name_what_they_lack(boot, card, framework, lacks):
    host = boot(images.fresh(12), files=images.network_settings())
    result = on(host, "apply", "--gpu", card, "--driver", "none", "--toolkit", "none", "--framework", framework).expect(
        "unproven"
    )
    [finding] = result.findings()
    print(finding)
    assert finding["cause"] == "library-missing" and all(name in finding["summary"] for name in lacks)
    assert on(host, "apply").changes == []
    host.run("rm -r /opt/gpuprov")
    by_role = playbook(host, {"roles": ["gpuprov.stack.frameworks"]})
    assert by_role.code == 0 and f"{framework.partition('==')[2]} is installed in /opt/gpuprov/venv" in by_role.out
    [ran] = on(host, "snapshot", "--deep").host["evidence"]["environments"]["/opt/gpuprov/venv"]["frameworks"].values()
    print(ran["run"]["events"])
    said = json.dumps(ran["run"]["events"])
    if at_import := re.findall(r"(lib\S+): cannot open shared object", said):
        assert at_import[0] in finding["summary"]
    else:
        assert '"gpu_build": true, "archs": [], "devices": 0' in said


def test_the_proofs_ptx_assembles(boot):
    host = boot(images.with_ansible("oldest"), files=images.network_settings() | {"/srv/proof.ptx": cuda.PTX % "sm_50"})
    host.run("/opt/tool/bin/pip install -q nvidia-cuda-nvcc-cu12")
    for arch in ("sm_50", "sm_90", "sm_120"):
        host.run(f"/opt/tool/lib/*/site-packages/nvidia/cuda_nvcc/bin/ptxas -arch {arch} /srv/proof.ptx -o /srv/{arch}")
        assert b"prove" in host.path(f"/srv/{arch}").read_bytes()


# In the virtual machine the modules, udev and /dev/kfd are real. The NVIDIA card, its nodes and its libraries stand in.
IN_THE_MACHINE = gpu.sysfs([A100]) | {
    "/etc/fstab": "/srv/standin/pci /sys/bus/pci/devices none bind,x-systemd.after=systemd-udev-trigger.service 0 0\n",
    "/etc/tmpfiles.d/gpu.conf": "".join(
        f"c /dev/{node} 0666 - - - 1:3\n" for node in ("nvidiactl", "nvidia-uvm", "nvidia0")
    ),
    "/etc/initramfs-tools/update-initramfs.conf": "update_initramfs=no\n",
}


def staged(boot, vendors):
    """Emulation is too slow to compile in, so a container host builds the module on the disk that will boot."""
    host = boot(images.for_machines())
    on(
        host,
        "apply",
        *vendors.flags,
        "--gpu",
        "a100",
        "--gpu",
        "rx580",
        "--driver",
        "595",
        "--toolkit",
        "none",
        "--no-future-users",
    ).expect("unproven")
    return host


def test_in_a_virtual_machine(boot, vendors):
    host = staged(boot, vendors)
    # An update brings a kernel, and nothing brings its headers.
    host.run("apt-get purge -y linux-headers-amd64 || true; apt-get install -y linux-image-amd64")
    assert on(host, "check").expect("fault").causes()[:2] == ["next-boot", "kernel-headers-missing"]
    on(host, "repair").expect("unproven")
    host.run("rm /etc/modprobe.d/gpuprov-nouveau.conf")
    host.write(IN_THE_MACHINE | {"/etc/modules-load.d/lab.conf": "amdgpu\nnouveau\n"})
    slowly = ["--timeout", "300"]
    with VirtualMachine(host) as machine:
        opens = "su alice -c 'exec 3<>/dev/kfd'"
        assert "Permission denied" in machine.attempt(opens).stderr
        assert on(machine, "apply", "--user", "alice", *slowly).expect("reboot").causes() == ["nouveau-loaded"]
        boot_id = machine.attempt(
            "echo nvidia >> /etc/modules-load.d/lab.conf; cat /proc/sys/kernel/random/boot_id"
        ).stdout
        result = on(machine, "apply", "--reboot", *slowly).expect("unproven")
        assert [gpu["proven"] for gpu in result.host["gpus"]] == [True, False]
        assert machine.attempt("cat /proc/sys/kernel/random/boot_id").stdout != boot_id
        loaded = machine.attempt("lsmod").stdout.split()
        assert "nvidia" in loaded and "nouveau" not in loaded
        assert machine.attempt(opens).returncode == 0


def test_secure_boot_in_a_virtual_machine(boot, vendors):
    host = staged(boot, vendors)
    host.write(IN_THE_MACHINE | {"/etc/modules-load.d/lab.conf": "nvidia\n"})
    with VirtualMachine(host, secure_boot=True) as machine:
        assert on(machine, "check", "--timeout", "300").expect("fault").causes() == ["secure-boot"]
        result = on(machine, "repair", "--reboot", "--timeout", "300").expect("reboot")
        assert "Enroll MOK" in result.findings()[0]["fix"] and "enrolled at the console" in " ".join(
            result.host["notes"]
        )
        assert "DKMS" in machine.attempt("mokutil --list-new").stdout
