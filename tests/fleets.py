"""Folders of snapshots, made from one real probe's evidence, with the faults and oddities of a fleet."""

import copy
import json
import stat
import tempfile
from pathlib import Path

from .trees import card, evidence

NODES = ["/dev/nvidiactl", "/dev/nvidia-uvm", *(f"/dev/nvidia{number}" for number in range(8))]
STEPS = ("load", "initialise")


def host(pci_id="10de:2330", count=8, driver="580.178.04"):
    addresses = [f"0000:{number:02x}:00.0" for number in range(1, count + 1)]
    files = {path: text for address in addresses for path, text in card(address, pci_id, "nvidia").items()}
    with tempfile.TemporaryDirectory() as folder:
        found = evidence(Path(folder), files | {"/sys/module/nvidia/version": driver})
    events = [*({"step": step} for step in STEPS), {"visible": addresses}]
    events += [*({"gpu": index, "passed": True} for index in range(count)), {"finished": True}]
    numbers = {"temperature": 41, "power_limit": 700, "ecc_uncorrected": 0, "ecc_corrected": 0, "pcie_replays": 0}
    cards = [{"card": {"address": address, "numbers": dict(numbers)}} for address in addresses]
    found["stats"] |= {node: [stat.S_IFCHR | 0o666, 0, 0] for node in NODES}
    found["libraries"]["libcuda.so.1"] = [f"/usr/lib/libcuda.so.{driver}"]
    return found | {
        "proofs": {"nvidia": {"events": events, "rc": 0, "err": ""}},
        "nvidia_counters": {"events": cards, "rc": 0, "err": ""},
        "kernel_log": {"seen": True, "lines": []},
    }


def numbers(found, index):
    return found["nvidia_counters"]["events"][index]["card"]["numbers"]


def save(folder, name, found, file=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{file or name}.json").write_text(
        json.dumps({"schema": 1, "hosts": [{"host": name, "evidence": found}]})
    )


def write(folder, count):
    """Of each hundred hosts, one is sick, one hot, one on an older driver and one unreachable. A fifth have A100s."""
    usual, older, small = host(), host(driver="570.211.01"), host("10de:20b0", 4)
    for number in range(1, count + 1):
        found = copy.deepcopy({7: older}.get(number % 100, usual if number % 5 else small))
        numbers(found, 1)["temperature"] = 35 + number % 40
        if number % 100 == 3:
            found["kernel_log"]["lines"] = ["[812.5] NVRM: Xid (PCI:0000:04:00): 95, pid=7, Uncontained: FBHUB"]
        if number % 100 == 11:
            numbers(found, 2).update(temperature=91, throttle_reasons=0x40)
        save(folder, f"gpu{number}", found)
        if number % 100 == 42:
            lost = {"host": f"gpu{number}", "status": "unreachable", "refusal": {"message": "No route to host."}}
            (folder / f"gpu{number}.json").write_text(json.dumps({"hosts": [lost]}))
    return folder
