"""Passive health. The probe reads folders of files, and an NVML built on NVIDIA's header; check judges that."""

import copy
import json
import struct
import xml.etree.ElementTree as ElementTree

import pytest

import gpuprov
from gpuprov.diagnose.checks import health
from gpuprov.host import parse
from gpuprov.probe import layout, proof, read_kernel_log, shell
from gpuprov.probe.readers import Context
from gpuprov.probe.tree import Tree
from gpuprov.request.request import Request
from gpuprov.state.host import Host

from .lab import gpu, headers, real_calls
from .lab.host import write_files
from .test_hosts import DATA, h100  # noqa: F401
from .trees import PCI, card, evidence, replay

FIRST, SECOND = "0000:01:00.0", "0000:02:00.0"
DEV, PORT = f"{PCI}/{FIRST}", "/sys/class/infiniband/mlx5_0/ports/1"
HEALTHY = (
    "recovery 0 uncorrected 0 corrected 9000 rows_corrected 3 rows 2 rows_pending 0 rows_failed 0 pages_single 40 "
    "pages_double 16 pages_pending 0 sram 0 repair_channel 0 repair_tpc 0 throttle 0x15 degrees 80 slowdown 89 "
    "replays 5000 fabric 3 fabric_status 0 fabric_health 2 links 18 links_down 0 link_replay 9 link_recovery 9 "
    "link_flit 9 link_data 9 link_ecc 9 link_failed 9 link_effective 9 link_symbol 9"
)
BAD_PAGES = "0x00000001 : 0x00001000 : R\n0x00000002 : 0x00001000 : {}\n"


def aer(kind, count):
    return f"RxErr {count}\nBadTLP 0\nTOTAL_ERR_{kind} {count}\n"


def port(name, rate=400, layer="InfiniBand"):
    """As drivers/infiniband/core/sysfs.c writes them."""
    texts = {"state": "4: ACTIVE", "phys_state": "5: LinkUp", "rate": f"{rate} Gb/sec (4X NDR)", "link_layer": layer}
    counters = ("link_downed", "local_link_integrity_errors", "excessive_buffer_overrun_errors", "symbol_error")
    texts |= {f"counters/{each}": "2" for each in counters}
    top = f"/sys/class/infiniband/{name}"
    return {f"{top}/ports/1/{path}": f"{text}\n" for path, text in texts.items()} | {f"{top}/hca_type": "MT4129\n"}


def instinct(address):
    """As amdgpu_ras.c, amdgpu_xgmi.c and amdgpu_pm.c write them in Linux 6.12."""
    texts = {"ras/umc_err_count": "ue: 0\nce: 4\nde: 0\n", "ras/gfx_err_count": "ue: 0\nce: 0\n"}
    texts |= {"ras/gpu_vram_bad_pages": BAD_PAGES.format("R"), "xgmi_num_links": "00 01 01 01 01 01 01 01 \n"}
    texts |= {"hwmon/hwmon3/temp2_input": "47000\n", "hwmon/hwmon3/temp2_crit": "100000\n", "pcie_replay_count": "7\n"}
    return card(address, "1002:74a1", "amdgpu", "0x120000", **texts)


def acs(control):
    """A bridge's configuration space, with AER and then ACS."""
    return (
        bytes(0x100) + struct.pack("<I", 0x14020001).ljust(0x40, b"\0") + struct.pack("<IHH", 0x1000D, 0x5F, control)
    ).ljust(4096, b"\0")


COMMON = {
    "/proc/uptime": "90000.00 1.00\n",
    "/proc/sys/kernel/random/boot_id": "one\n",
    "/proc/sys/kernel/numa_balancing": "0\n",
    "/proc/self/limits": "Max locked memory         8388608              unlimited            bytes\n",
    "/sys/module/nvidia_peermem/version": "580.178.04\n",
    f"{DEV}/aer_dev_correctable": aer("COR", 900),
    f"{DEV}/aer_dev_fatal": aer("FATAL", 0),
    f"{DEV}/iommu_group/type": "identity\n",
    f"{DEV}/max_link_speed": "32.0 GT/s PCIe\n",
    f"{DEV}/max_link_width": "16\n",
    **port("mlx5_0"),
    **port("mlx5_1"),
    **port("mlx5_2", 25, "Ethernet"),
}
NODES = {
    "nvidia": card(FIRST, "10de:2330", "nvidia")
    | card(SECOND, "10de:2330", "nvidia")
    | {"/sys/module/nvidia/version": "580.178.04\n"},
    "amd": instinct(FIRST) | instinct(SECOND) | {"/sys/module/amdgpu/refcnt": "0\n"},
}
# What the stack's own checks say of a folder is beside the point here.
ABOUT_THE_STACK = ("device-node-missing", "not-computed", "next-boot", "library-missing", "driver-not-loaded")


class Node:
    """Two healthy cards. `look` changes the first: with text for NVML's names, and with a mapping for files."""

    def __init__(self, folder, vendor="nvidia"):
        self.folder, self.vendor, self.looks, self.kept = folder, vendor, 0, {}
        write_files(folder, {"lib/libnvidia-ml.so.1": ""})
        (folder / "lib/libnvidia-ml.so.1").write_bytes(gpu.library("nvml", "libnvidia-ml.so.1"))

    def counters(self, folder, *cards, seconds=20):
        write_files(folder, {f"card{number}": text for number, text in enumerate(cards, 1)})
        return proof.read_counters(
            None, {"LD_LIBRARY_PATH": f"{self.folder}/lib", "STANDIN_CARDS": str(folder)}, seconds
        )

    def look(self, change="", log=(), second=""):
        self.looks += 1
        folder = self.folder / str(self.looks)
        files = COMMON | NODES[self.vendor] | self.kept | (change if isinstance(change, dict) else {})
        found = evidence(folder, {path: text for path, text in files.items() if text is not None})
        found["health"]["time"] = 300.0 * self.looks
        found["kernel_log"] = {"seen": True, "lines": list(log)}
        if self.vendor == "nvidia":
            own = change if isinstance(change, str) else ""
            found["nvidia_counters"] = self.counters(folder, f"{HEALTHY} {own}", f"{HEALTHY} {second}")
        return found

    def monitor(self, *change, **more):
        host = Host.as_found(parse.snapshot(self.look(*change, **more)), Request())
        self.kept[layout.READINGS] = health.readings(host).text()
        return self

    def judge(self, found):
        (self.folder / "saved").write_text(json.dumps({"hosts": [{"host": "saved", "evidence": found}]}))
        [report] = gpuprov.check(snapshot=self.folder / "saved")
        assert not report.refusal, report.refusal
        return [each for each in report.findings if each.cause not in ABOUT_THE_STACK]

    def check(self, *change, **more):
        return [(each.severity, each.action, each.gpu) for each in self.judge(self.look(*change, **more))]


RESET, REBOOT, REPLACE = (("error", action, FIRST) for action in ("reset", "reboot", "replace"))
WARNING, HINT = ("warning", "none", FIRST), ("info", "none", None)
OF_THE_HOST, CABLE = ("warning", "none", None), ("error", "replace", None)
DOWN = {f"{PORT}/state": "1: DOWN\n", f"{PORT}/phys_state": "2: Polling\n"}
# The vendor, a change that fails the check, one just short of that, and the finding.
CHECKS = {
    "verdict: reset": ("nvidia", "recovery 1", "recovery 0", RESET),
    "verdict: reboot": ("nvidia", "recovery 2", "recovery 0", REBOOT),
    "verdict: drain peers": ("nvidia", "recovery 3", "recovery 0", RESET),
    "verdict: IMEX": ("nvidia", "recovery 5", "recovery 0", ("error", "none", FIRST)),
    "verdict: system": ("nvidia", "recovery 7", "recovery 0", REBOOT),
    "a call says lost": ("nvidia", "degrees !15", "degrees !999", REBOOT),
    "a call says reset": ("nvidia", "degrees !16", "degrees !999", RESET),
    "no handle": ("nvidia", "handle !15", "handle !4", REBOOT),
    "ECC": ("nvidia", "uncorrected 1", "uncorrected 0", RESET),
    "corrected ECC": ("nvidia", "corrected 20000001", "corrected 20000000", WARNING),
    "remap pending": ("nvidia", "rows_pending 1", "rows_pending 0", RESET),
    "remap failed": ("nvidia", "rows_failed 1", "rows_failed 0", REPLACE),
    "rows used up": ("nvidia", "rows 512", "rows 511", REPLACE),
    "page pending": ("nvidia", "pages_pending 1", "pages_pending 0", RESET),
    "pages in all": ("nvidia", "pages_single 47", "pages_single 46", REPLACE),
    "more pages than room": ("nvidia", "pages_single 2000", "pages_single 0", REPLACE),
    "double-bit pages": ("nvidia", "pages_double 17", "pages_double 16", REPLACE),
    "SRAM": ("nvidia", "sram 1", "sram 0", REPLACE),
    "channel repair": ("nvidia", "repair_channel 1", "repair_channel 0", RESET),
    "TPC repair": ("nvidia", "repair_tpc 1", "repair_tpc 0", RESET),
    "hardware slowdown": ("nvidia", "throttle 0x8", "throttle 0x7", WARNING),
    "thermal slowdown": ("nvidia", "throttle 0x20", "throttle 0x21", WARNING),
    "power brake": ("nvidia", "throttle 0x80", "throttle 0x4", WARNING),
    "heat": ("nvidia", "degrees 89", "degrees 88", WARNING),
    "heat by margin": ("nvidia", "margin -1", "margin 1", WARNING),
    "NVLink down": ("nvidia", "links_down 1", "links_down 0", RESET),
    "NVLink replay": ("nvidia", "link_replay 10", "link_replay 0", WARNING),
    "NVLink recovery": ("nvidia", "link_recovery 10", "link_recovery 9", WARNING),
    "NVLink ECC": ("nvidia", "link_ecc 10", "link_ecc 9", WARNING),
    "NVLink CRC": ("nvidia", "link_flit 30010", "link_flit 9", RESET),
    "NVLink data CRC": ("nvidia", "link_data 30009", "link_data 9", WARNING),
    "NVLink failed recovery": ("nvidia", "link_failed 10", "link_failed 9", RESET),
    "NVLink effective": ("nvidia", "link_effective 10", "link_effective 9", WARNING),
    "NVLink symbols": ("nvidia", "link_symbol 10", "link_symbol 9", WARNING),
    "fabric not joined": ("nvidia", "fabric 2", "fabric 0", WARNING),
    "fabric failed": ("nvidia", "fabric_status 999", "fabric_status 0", ("error", "none", FIRST)),
    "fabric degraded": ("nvidia", "fabric_health 0xa9", "fabric_health 0xaa", WARNING),
    "PCIe replays": ("nvidia", "replays 5154", "replays 5153", WARNING),
    "AMD's PCIe replays": (
        "amd",
        {f"{DEV}/pcie_replay_count": "161\n"},
        {f"{DEV}/pcie_replay_count": "160\n"},
        WARNING,
    ),
    "AER fatal": ("nvidia", {f"{DEV}/aer_dev_fatal": aer("FATAL", 1)}, {}, REPLACE),
    "AER rate": (
        "amd",
        {f"{DEV}/aer_dev_correctable": aer("COR", 1061)},
        {f"{DEV}/aer_dev_correctable": aer("COR", 1060)},
        WARNING,
    ),
    "RAS": (
        "amd",
        {f"{DEV}/ras/gfx_err_count": "ue: 1\nce: 0\n"},
        {f"{DEV}/ras/gfx_err_count": "ue: 0\nce: 9\n"},
        REBOOT,
    ),
    "bad page pending": ("amd", {f"{DEV}/ras/gpu_vram_bad_pages": BAD_PAGES.format("P")}, {}, RESET),
    "bad page failed": ("amd", {f"{DEV}/ras/gpu_vram_bad_pages": BAD_PAGES.format("F")}, {}, REPLACE),
    "XGMI": ("amd", {f"{DEV}/xgmi_num_links": "00 01 01 00 01 01 01 01 \n"}, {}, REBOOT),
    "AMD's heat": (
        "amd",
        {f"{DEV}/hwmon/hwmon3/temp2_input": "100000\n"},
        {f"{DEV}/hwmon/hwmon3/temp2_input": "99000\n"},
        WARNING,
    ),
    "IOMMU": ("amd", {f"{DEV}/iommu_group/type": "DMA-FQ\n"}, {"/proc/cmdline": "amd_iommu=on"}, OF_THE_HOST),
    "NUMA": ("amd", {"/proc/sys/kernel/numa_balancing": "1\n"}, {}, HINT),
    "memlock": ("nvidia", {"/proc/self/limits": "Max locked memory  65536  65536  bytes\n"}, {}, HINT),
    "port down": ("nvidia", DOWN, {}, OF_THE_HOST),
    "no subnet manager": ("nvidia", {f"{PORT}/state": "2: INIT\n"}, {}, OF_THE_HOST),
    "port slow": ("nvidia", {f"{PORT}/rate": "200 Gb/sec (2X NDR)\n"}, {}, OF_THE_HOST),
    "one flap": (
        "nvidia",
        {f"{PORT}/counters/link_downed": "3\n"},
        {f"{PORT}/counters/link_downed": "0\n"},
        OF_THE_HOST,
    ),
    "three flaps": ("nvidia", {f"{PORT}/counters/link_downed": "5\n"}, {}, CABLE),
    "link integrity": ("amd", {f"{PORT}/counters/local_link_integrity_errors": "3\n"}, {}, CABLE),
    "overruns": ("amd", {f"{PORT}/counters/excessive_buffer_overrun_errors": "3\n"}, {}, CABLE),
    "symbols": ("amd", {f"{PORT}/counters/symbol_error": "13\n"}, {f"{PORT}/counters/symbol_error": "12\n"}, CABLE),
}


@pytest.mark.parametrize("name", CHECKS)
def test_a_failing_a_healthy_and_an_unsupported_case(tmp_path, name):
    vendor, failing, healthy, finding = CHECKS[name]
    node = Node(tmp_path, vendor).monitor()

    def five_minutes_later(change):
        node.looks, node.folder = 1, node.folder / "next"
        node.folder.mkdir()
        (node.folder / "lib").symlink_to(tmp_path / "lib")
        return node.check(change)

    assert five_minutes_later(failing) == [finding]
    assert five_minutes_later(healthy) == []
    if isinstance(failing, str):
        unsupported = [f"{failing.split()[0]} !{code}" for code in (3, 4)]
    else:
        unsupported = [dict.fromkeys(failing), {path: "N/A (no PMA)\n" for path in failing if "count" in path}]
    assert [five_minutes_later(each) for each in unsupported] == [[], []]


def test_every_nvml_call_constant_and_structure_fits_nvidias_header(tmp_path):
    calls = [call for call in real_calls.record() if call[0].startswith("nvml")]
    numbers = {name: value for name, value in real_calls.constants().items() if name.lower().startswith("nvml")}
    assert {name for name in real_calls.named_in_the_source() if name.startswith("nvml")} <= {name for name, _ in calls}
    assert {"nvmlGpuFabricInfo_v2", "NVML_FI_DEV_GET_GPU_RECOVERY_ACTION"} <= numbers.keys()
    real_calls.judge(calls, numbers, headers.nvml(), tmp_path)


def test_the_real_h100s_counters_raise_no_alarm(h100, tmp_path):  # noqa: F811
    captured = ElementTree.parse(DATA / "h100/nvidia-smi-q.xml")
    tags = {
        "address": "pci_bus_id", "recovery": "gpu_recovery_action", "uncorrected": "volatile/dram_uncorrectable",
        "corrected": "volatile/dram_correctable", "rows_corrected": "remapped_row_corr", "rows": "remapped_row_unc",
        "rows_pending": "remapped_row_pending", "rows_failed": "remapped_row_failure", "pages_single": "retired_count",
        "sram": "sram_threshold_exceeded", "repair_channel": "channel_repair_pending",
        "repair_tpc": "tpc_repair_pending",
        "throttle": "clocks_event_reason_gpu_idle", "degrees": "gpu_temp", "slowdown": "gpu_temp_slow_tlimit_threshold",
        "margin": "gpu_temp_tlimit", "replays": "replay_counter", "fabric": "fabric/state", "minor": "minor_number",
    }  # fmt: skip
    words = {"None": "0", "No": "0", "Active": "1", "N/A": "!3"}
    said = {name: captured.find(f".//{tag}").text.split()[0] for name, tag in tags.items()}
    text = " ".join(f"{name} {words.get(word, word)}" for name, word in said.items())
    result = replay(tmp_path, h100 | {"nvidia_counters": Node(tmp_path).counters(tmp_path, text)}, "check").expect("ok")
    [found] = result.host["gpus"]
    assert result.causes() == [] and found["device"] == "/dev/nvidia0"
    assert (found["health"]["temperature_margin"], found["health"]["remap_pending"]) == (51, 0)
    assert "pages_single_bit" not in found["health"] and "fabric_state" not in found["health"]


@pytest.mark.parametrize(
    ("pci_id", "sensors", "texts"),
    [
        # The values that rocm-smi gives in influxdata/telegraf's test data, and amd-smi in ROCm/amdsmi's manual.
        (
            "1002:73df",
            {"temp1_input": 45, "temp2_input": 47, "temp3_input": 46, "power1_cap": 211_000},
            {"pcie_replay_count": "0"},
        ),
        (
            "1002:74a0",
            {
                "temp2_crit": 100,
                "temp3_crit": 105,
                "power1_cap": 550_000,
                "power1_cap_min": 0,
                "power1_cap_max": 550_000,
            },
            {"current_compute_partition": "SPX", "current_memory_partition": "NPS1"},
        ),
    ],
)
def test_a_real_rx_6700_xts_and_mi300as_values_raise_no_alarm(tmp_path, pci_id, sensors, texts):
    files = texts | {f"hwmon/hwmon1/{name}": f"{value * 1000}\n" for name, value in sensors.items()}
    found = evidence(tmp_path, card(FIRST, pci_id, "amdgpu", **files) | {"/sys/module/amdgpu/refcnt": "0\n"})
    assert Node(tmp_path, "amd").judge(found) == []
    assert replay(tmp_path, found, "check").host["gpus"][0]["health"]["power_limit"] * 1000 == sensors["power1_cap"]


def test_growth_is_unknown_without_a_reading_of_this_boot(tmp_path):
    node = Node(tmp_path)
    assert node.check("link_failed 99 replays 99999") == []
    node.monitor().kept["/proc/sys/kernel/random/boot_id"] = "two\n"
    assert node.check("link_failed 99 replays 99999") == []
    for damaged in ("{", "[]", '{"numbers": 3}', '{"boot": "two", "numbers": {"0000:01:00.0": {"pcie_replays": "x"}}}'):
        node.kept[layout.READINGS] = damaged
        assert node.check("replays 99999") == []


def test_links_that_were_never_meant_to_be_up(tmp_path):
    node = Node(tmp_path)
    assert node.check("links_down 18", second="links_down 18") == [], "cards without bridges"
    assert node.check("links_down 6", second="links_down 6") == [], "with two bridges of three"
    assert node.check("links_down 6") == [RESET], "but an SXM card has none"
    assert node.monitor().check("links_down 18 mig 1 next_mig 1 instances 7g.40gb") == [], "MIG turns them off"
    assert node.check("links_down 6") == [RESET], "but these were up"
    uncabled = DOWN | {f"{PORT}/counters/link_downed": "0\n"}
    assert Node(tmp_path / "b").monitor(uncabled).monitor(uncabled).check(uncabled) == []
    switched = Node(tmp_path / "c")
    switched.kept |= card("0000:03:00.0", gpu.SWITCH, kind="0x068000")
    assert RESET in switched.check("links_down 18") and ("error", "none", FIRST) in switched.check("fabric 1")
    switched.kept["/proc/cpuinfo"] = "flags: hypervisor"
    assert RESET not in switched.check("links_down 6", second="links_down 6") and RESET in switched.check(
        "links_down 6"
    )


def test_an_error_that_growth_showed_stands_until_it_is_dealt_with(tmp_path):
    node = Node(tmp_path).monitor().monitor("link_failed 50").monitor("link_failed 50")
    assert node.check("link_failed 50") == [RESET]
    node.kept[layout.RESET_MARK + FIRST] = "89000.0"
    assert node.check("link_failed 50") == [] and '"faults": {}' in node.monitor().kept[layout.READINGS]
    noisy = {f"{PORT}/counters/local_link_integrity_errors": "3\n"}
    assert node.monitor(noisy).monitor(noisy).check(noisy) == [CABLE]
    assert node.check(noisy | {f"{PORT}/counters/link_downed": "3\n"}) == [OF_THE_HOST]


def test_a_card_that_is_closed_to_jobs_is_a_warning(tmp_path):
    assert Node(tmp_path).check("mode 2") == [WARNING]


def test_a_port_that_stays_down_is_an_error(tmp_path):
    node = Node(tmp_path).monitor().monitor(DOWN)
    assert node.check(DOWN) == [CABLE] and node.check() == []
    for physical in ("3: Disabled", "5: LinkUp"):
        assert node.check(DOWN | {f"{PORT}/phys_state": physical}) == [OF_THE_HOST]


def test_acs_and_aer_on_the_bridge_above(tmp_path):
    def look(name, control, **more):
        node, bridge = Node(tmp_path / name, "amd"), tmp_path / name / "1/root/sys/devices/pci0/0000:00:01.0"
        (bridge / FIRST).mkdir(parents=True)
        (bridge / "config").write_bytes(control)
        write_files(bridge, more)
        (link := tmp_path / name / f"1/root{DEV}").parent.mkdir(parents=True)
        link.symlink_to(bridge / FIRST)
        return node.check()

    assert look("on", acs(0x1D)) == [OF_THE_HOST] and look("off", acs(0)) == []
    assert look("without root", acs(0x1D)[:64]) == []
    assert look("aer", b"", aer_dev_fatal=aer("FATAL", 1)) == [REPLACE]


def test_tuning_is_not_asked_of_a_guest_and_rdma_needs_one_of_two_ways(tmp_path):
    node, version = Node(tmp_path), "/proc/driver/nvidia/version"
    assert node.check({f"{DEV}/iommu_group/type": "DMA\n", "/proc/cpuinfo": "flags: hypervisor"}) == []
    assert node.check({f"{DEV}/iommu_group/type": None, "/proc/cmdline": "intel_iommu=on"}) == [OF_THE_HOST]
    assert node.check({f"{DEV}/iommu_group/type": None, "/proc/cmdline": "intel_iommu=on iommu=pt"}) == []
    closed = {version: "NVRM version: NVIDIA UNIX x86_64 Kernel Module  580.178.04  \n"}
    node.kept["/proc/sys/kernel/osrelease"] = "6.8.0\n"
    assert node.check(closed) == []
    node.kept["/sys/module/nvidia_peermem/version"] = None
    assert node.check(closed) == [OF_THE_HOST] and node.check() == []
    assert node.check({version: "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  580.178.04  \n"}) == []


def test_xgmi_error_is_never_read_and_an_inaccessible_counter_is_unknown(tmp_path):
    node = Node(tmp_path, "amd")
    found = node.look({f"{DEV}/xgmi_error": "1\n", f"{DEV}/ras/umc_err_count": "Query currently inaccessible\n"})
    assert "xgmi_error" not in json.dumps(found) and node.judge(found) == []


def test_a_driver_that_hangs_is_named(tmp_path):
    node = Node(tmp_path)
    found = node.look() | {"nvidia_counters": node.counters(tmp_path, HEALTHY, "degrees hang", seconds=3)}
    assert [(each.action, each.gpu) for each in node.judge(found)] == [("reboot", SECOND)]


def xid(number, rest="pid=7, name=python, a detail", at=89000, place="0000:01:00"):
    return f"[{at}.000001] " * bool(at) + f"NVRM: Xid (PCI:{place}): {number}, {rest}"


def amdgpu(text, at=89000):
    return f"[{at}.000001] amdgpu {FIRST}: amdgpu: {text}"


SXID = "[89000.1] nvidia-nvswitch0: SXid (PCI:0000:05:00.0): {}, {}, Link 3"
CHANGED = "GPU recovery action changed from 0x{} (a state) to 0x{} (another)"
INFO, LOADED = ("info", "none", FIRST), "[89500.0] NVRM: loading NVIDIA UNIX Open Kernel Module for x86_64  580.178.04"
BEGIN, RECOVERED = amdgpu("GPU reset begin!"), amdgpu("GPU reset(2) succeeded!", 89005)
LOGS = {
    **{f"Xid {number}": ([xid(number)], [INFO]) for number in (13, 31, 43, 45, 92, 94)},
    **{f"Xid {number}": ([xid(number)], [RESET]) for number in (48, 74, 95, 109, 119)},
    "Xid 79": ([xid(79)], [REBOOT]),
    "Xid 54": ([xid(54)], [REPLACE]),
    "an unknown Xid": ([xid(999)], [WARNING]),
    "an old harmless one": ([xid(45, at=100), xid(999, at=100)], []),
    "an old grave one": ([xid(95, at=100)], [RESET]),
    "one of unknown age": ([xid(95, at=0), xid(999, at=0)], [RESET, WARNING]),
    "the other card's": ([xid(95, place="0000:02:00")], [("error", "reset", SECOND)]),
    "a card that is not ours": ([xid(95, place="0000:09:00")], []),
    "an old form": (["NVRM: Xid (0000:01:00): 48, An uncorrectable double bit error"], [RESET]),
    "before a reload": ([xid(95), xid(79), LOADED], [REBOOT]),
    "after a reload": ([LOADED, xid(95, at=89600)], [RESET]),
    "NVLink 5": ([xid(149, "NETIR_LINK_EVT Fatal XC0"), xid(149, "NETIR_LINK_EVT Nonfatal XC0")], [RESET, WARNING]),
    "NVLink 5, not fatal": ([xid(145, "RLW_REMAP Nonfatal XC0")], [WARNING]),
    "Xid 154": ([xid(154, CHANGED.format(0, 2))], [REBOOT]),
    "Xid 154, back to none": ([xid(95), xid(154, CHANGED.format(0, 1)), xid(154, CHANGED.format(1, 0))], []),
    "SXid 22003": ([SXID.format(22003, "Fatal")], [("error", "reboot", None)]),
    "SXid 23017": ([SXID.format(23017, "Fatal"), SXID.format(23017, "Data {0x1}")], [("error", "reboot", None)]),
    "SXid 12028": ([SXID.format(12028, "Non-fatal")], [OF_THE_HOST]),
    "amdgpu hangs": ([BEGIN], [REBOOT]),
    "amdgpu is at it": ([amdgpu("GPU reset begin!", 89990)], [WARNING]),
    "amdgpu recovers": ([BEGIN, amdgpu("GPU reset succeeded, trying to resume"), RECOVERED], [WARNING]),
    "amdgpu recovered long ago": ([amdgpu("GPU reset begin!", 5), amdgpu("GPU reset(1) succeeded!", 9)], []),
    "amdgpu hangs again": ([BEGIN, RECOVERED, amdgpu("GPU reset begin!", 89100)], [REBOOT]),
    "amdgpu fails": ([BEGIN, amdgpu("GPU reset(2) failed"), amdgpu("GPU reset end with ret = -62")], [REBOOT]),
    "amdgpu's job faults": (
        [amdgpu("[gfxhub] page fault (src_id:0 ring:24)"), amdgpu("ring gfx timeout, but soft recovered")],
        [],
    ),
    "amdgpu's ECC": (
        [amdgpu("socket: 0, die: 1, 10 new uncorrectable hardware errors detected in umc block")],
        [REBOOT],
    ),
    "amdgpu's bad pages": ([amdgpu("Saved bad pages 300 reaches threshold value 256"), RECOVERED], [REPLACE, WARNING]),
    "amdgpu's verdict": ([amdgpu("RAS records:300 exceed threshold:256, GPU will not be initialized.")], [REPLACE]),
    "amdgpu's clean count": ([amdgpu("0 uncorrectable hardware errors detected in umc block")], []),
    "amdgpu's init": ([amdgpu("Fatal error during GPU init")], [REBOOT]),
    "amdgpu's second init": (
        [amdgpu("Fatal error during GPU init"), f"[drm] Initialized amdgpu 3.61.0 for {FIRST} on minor 1"],
        [],
    ),
}


def read_log(monkeypatch, folder, **programs):
    """Through the real reader, from stand-ins for dmesg and journalctl."""
    for name, lines in programs.items():
        write_files(folder, {f"{name}.txt": "\n".join(lines) + "\n", name: f"#!/bin/sh\ncat {folder}/{name}.txt\n"})
    monkeypatch.setattr(shell, "PATH", f"{folder}:/usr/bin:/bin")
    return read_kernel_log.read(Context(Tree("/"), {}, None, None, {"nvidia"}))["lines"]


@pytest.mark.parametrize("name", LOGS)
def test_the_kernels_log(tmp_path, monkeypatch, name):
    lines, expected = LOGS[name]
    node = Node(tmp_path, "amd" if name.startswith("amdgpu") else "nvidia")
    assert node.check(log=read_log(monkeypatch, tmp_path, dmesg=lines)) == expected


def test_an_xid_48_among_800000_harmless_lines(tmp_path, monkeypatch):
    flood = [xid(45, f"pid={n}, name=python, Ch {n % 99:08x}", 88000 + n // 1000) for n in range(800_000)]
    whole = ["[0.000000] Linux version 6.12", *flood[:1000], xid(48, at=88001), *flood[1000:]]
    node = Node(tmp_path)
    assert node.check(log=read_log(monkeypatch, tmp_path, dmesg=whole)) == [RESET, INFO]
    pushed_out = read_log(monkeypatch, tmp_path, dmesg=flood[-2000:], journalctl=whole[:5000])
    assert node.check(log=pushed_out) == [RESET, INFO]


def test_the_monitor_remembers_what_the_buffer_loses_without_a_programs_name(tmp_path):
    log = [
        xid(48),
        xid(149, "pid=7, name=secret, NETIR Fatal XC0"),
        xid(154, "pid=7, name=secret, " + CHANGED.format(0, 2)),
    ]
    node = Node(tmp_path).monitor(log=log).monitor()
    assert node.check() == [RESET, RESET, REBOOT] and "secret" not in node.kept[layout.READINGS]
    node.kept[layout.RESET_MARK + FIRST] = "89000.000001"
    assert node.check() == [REBOOT] and node.check(log=[xid(48, at=89001)]).count(RESET) == 1
    assert node.check(log=[xid(48, at=0)]).count(RESET) == 1


@pytest.mark.parametrize(
    ("vendor", "change", "log", "actions"),
    [
        ("nvidia", "", [xid(79)], [REBOOT, REBOOT, REPLACE]),
        ("amd", {f"{DEV}/ras/gfx_err_count": "ue: 1\nce: 0\n"}, [], [REBOOT, REPLACE]),
    ],
)
def test_a_fault_that_comes_back_after_reboots_is_the_cards(tmp_path, vendor, change, log, actions):
    node = Node(tmp_path, vendor)
    for boot, expected in enumerate(actions):
        node.kept["/proc/sys/kernel/random/boot_id"] = f"boot{boot}\n"
        assert node.monitor().check() == []
        assert node.monitor(change, log=log).check(change, log=log) == [expected]


def test_fail_on_compute_spares_upkeep_and_tuning(h100, tmp_path):  # noqa: F811
    def statuses(found):
        return [replay(tmp_path, found, "check", *flags).code for flags in ([], ["--fail-on", "compute"])]

    damaged = copy.deepcopy(h100)
    damaged["files"][layout.RECEIPT] = "{"
    assert statuses(damaged) == [1, 0]
    for number, expected in ((45, [0, 0]), (31, [0, 0]), (95, [1, 1])):
        assert statuses(h100 | {"kernel_log": {"seen": True, "lines": [xid(number, place="0000:00:06")]}}) == expected
    both = damaged | {"kernel_log": {"seen": True, "lines": [xid(79, place="0000:00:06")]}}
    assert replay(tmp_path, both, "check", "--fail-on", "compute").host["findings"][0]["action"] == "reboot"


def test_explain_gives_an_xids_action():
    assert [gpuprov.explain(xid(number))[0].action for number in (79, 95)] == ["reboot", "reset"]
