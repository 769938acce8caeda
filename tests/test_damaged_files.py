"""Modules and libraries that are spoilt or gone, and drivers that were changed by hand."""

import json
import lzma
import struct

import pytest

from .commands import on
from .lab.packages import KERNEL, LIB
from .trees import card, evidence, replay

FOLDER = "/lib/modules/6.12.1-amd64/updates/dkms"
ELF = b"\x7fELF".ljust(40, b"\0") + struct.pack("<Q10xHH2x", 64, 64, 1) + bytes(64)
ZSTD = b"\x28\xb5\x2f\xfd\x20\x80" + (1 | len(ELF) << 3).to_bytes(3, "little") + ELF  # one raw block
WHOLE = {"nvidia.ko": ELF, "nvidia.ko.xz": lzma.compress(ELF), "nvidia.ko.zst": ZSTD}


def forecast(folder, modules=None, files=None):
    """What check says of the next boot, on a host whose driver is loaded."""
    (folder / f"root{FOLDER}").mkdir(parents=True)
    for name, content in (modules or {"nvidia.ko": ELF}).items():
        (folder / f"root{FOLDER}/{name}").write_bytes(content)
    tree = card("0000:01:00.0", "10de:2684") | {
        "/proc/sys/kernel/osrelease": "6.12.1-amd64\n",
        "/boot/vmlinuz-6.12.1-amd64": "",
        "/sys/module/nvidia/version": "595.58.03\n",
    }
    found = evidence(folder, tree | (files or {}), {"nvidia-kernel-open-dkms": "595.58.03-1"})
    found |= {"libraries": {"libcuda.so.1": ["/usr/lib/libcuda.so.595.58.03"]}}
    findings = replay(folder, found, "check").findings()
    return [(each["severity"], each["evidence"][0]) for each in findings if each["cause"] == "next-boot"]


@pytest.mark.parametrize("name", WHOLE)
def test_a_module_that_is_cut_short_is_forecast(tmp_path, name):
    assert forecast(tmp_path / "whole", {name: WHOLE[name]}) == []
    assert forecast(tmp_path / "short", {name: WHOLE[name][:-9]}) == [("error", f"{FOLDER}/{name} is cut short")]


def test_the_modules_beside_the_main_one_count(tmp_path):
    modules = {"nvidia.ko": ELF, "nvidia-uvm.ko": bytes(99)}
    assert forecast(tmp_path, modules) == [("error", f"{FOLDER}/nvidia-uvm.ko is not a kernel module")]


def test_settings_that_keep_the_driver_from_loading_are_forecast(tmp_path):
    harmless = "blacklist nvidiafb\ninstall nvidia modprobe -i nvidia-current\n# install nvidia /bin/false\n"
    files = {
        "/etc/modprobe.d/a.conf": harmless + "install nvidia /bin/false\n",
        "/etc/modprobe.d/b.conf": "alias nvidia_uvm off\n",
        "/etc/modprobe.d/c.conf": "blacklist nvidia  # for now\n",
        "/etc/default/grub": 'GRUB_CMDLINE_LINUX="module_blacklist=i915,nvidia modprobe.blacklist=nvidiafb"\n',
    }
    assert forecast(tmp_path, files=files) == [
        ("error", "install nvidia /bin/false"),
        ("error", "alias nvidia_uvm off"),
        ("error", "module_blacklist=i915,nvidia"),
        ("warning", "blacklist nvidia"),
    ]


def test_an_emptied_module_is_built_again(provisioned):
    host = provisioned("driver")
    host.run(f"truncate -s 0 /lib/modules/{KERNEL}/updates/dkms/nvidia.ko* /var/lib/dkms/nvidia/*/{KERNEL}/*/module/*")
    assert on(host, "check").expect("fault").causes() == ["next-boot"]
    on(host, "repair").expect("ok")
    assert host.run(f"modinfo -F version /lib/modules/{KERNEL}/updates/dkms/nvidia.ko*") == "595.58.03\n"


def test_a_driver_changed_by_hand_within_its_branch_is_mentioned(provisioned):
    host, path = provisioned("driver"), "/var/lib/gpuprov/receipt.json"
    host.run(f"cd {LIB}; mv libcuda.so.595.58.03 libcuda.so.595.45.04; ln -sf libcuda.so.595.45.04 libcuda.so.1")
    said = [finding["summary"] for finding in on(host, "check", "--no-compute").findings("info")]
    assert "The driver is 595.45.04, and gpuprov installed 595.58.03: it was changed outside gpuprov." in said
    earlier = {key: value for key, value in json.loads(host.run(f"cat {path}")).items() if key != "nvidia_version"}
    host.write({path: json.dumps(earlier)})
    assert not {"drift", "receipt"} & set(on(host, "check", "--no-compute").causes("error", "warning", "info"))


def test_a_lost_library_is_an_error_with_or_without_a_proof_or_a_card_and_is_repaired(provisioned):
    host = provisioned("amd")
    host.run(f"rm {LIB}/librocblas.so.5")
    for flags in ((), ("--no-compute",)):
        assert on(host, "check", *flags).expect("fault").causes() == ["library-missing"]
    host.run("mv /srv/standin/pci/0000:01:00.0 /srv")
    assert "library-missing" in on(host, "check").causes("error")
    host.run("mv /srv/0000:01:00.0 /srv/standin/pci")
    repaired = on(host, "repair").expect("ok")
    assert repaired.changes == ["reinstall libamdhip64-5"] and repaired.host["gpus"][0]["blas"]


def test_a_proof_that_found_no_blas_where_the_stack_installed_one_is_an_error(provisioned):
    host = provisioned("nvidia")
    host.run("mv /etc/ld.so.conf.d /etc/aside; ldconfig; mv /etc/aside /etc/ld.so.conf.d")
    [finding] = on(host, "check").expect("fault").findings()
    assert finding["summary"] == "The loader does not find libcublas.so, which the stack installed."
    assert finding["repairable"]
