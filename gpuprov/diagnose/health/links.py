"""What joins the cards to each other and to the host: NVLink, its fabric, XGMI and PCIe."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...catalog.rows import BoardRow
from ...choose import boards
from ...choose.stack import Card
from ...host.health import Numbers
from ...state.host import Host
from .faults import Fault, Growth, last_reading, title

_FABRIC_DONE = 3
_REPLAYS_PER_LANE = 0.06  # in a minute, for each GT/s
_USUAL_LINK = {"speed": 16.0, "width": 16.0}
_MOST_AER_ERRORS = (480, 900)  # so many in so many seconds
_MOST_CRC_ERRORS = (100, 1)
_NVLINK_ERRORS = tuple(
    f"nvlink_{name}" for name in "replays recoveries crc_errors ecc_errors effective_errors symbol_errors".split()
)
_RESEAT = "Reseat the card and its riser; if it goes on, call the vendor."


def faults(host: Host) -> Iterator[Fault]:
    has_switch = bool(boards.fabric((), host.snapshot, host.catalog))
    for card in (card for card in host.cards if card.fitted):
        numbers = host.snapshot.health.card(card.address).numbers
        growth = Growth.of(host, card.address, numbers)
        yield from _nvlinks(host, card, numbers, has_switch)
        yield from _nvlink_errors(host, card.address, growth)
        yield from _fabric(host, card.address, numbers, has_switch)
        yield from _xgmi(host, card, numbers)
        yield from _pcie(host, card.address, growth)


def _most(host: Host, card: Card, name: str) -> float:
    """Among the cards of its model."""
    siblings = [each.address for each in host.cards if each.pci_id == card.pci_id]
    return max(host.snapshot.health.card(address).numbers.get(name, 0) for address in siblings)


def _nvlinks(host: Host, card: Card, numbers: Numbers, has_switch: bool) -> Iterator[Fault]:
    links, active = numbers.get("nvlinks", 0), numbers.get("nvlinks_active", 0)
    if active >= links or host.snapshot.health.card(card.address).mig:  # MIG turns them off
        return
    most = _most(host, card, "nvlinks_active")
    is_on_a_board = any(row.fabric and card.pci_id in row.pci_ids for row in host.catalog.all(BoardRow))
    if host.snapshot.virtual:  # the hypervisor turns off the links to other guests' cards
        lacks_its_share = has_switch and active < most
    else:  # with every link of every card down, the fabric manager or a module option is the cause
        lacks_its_share = (has_switch and most > 0) or (is_on_a_board and active < most)
    has_lost_some = active < last_reading(host).most_links.get(card.address, 0)
    # A bridge that is not fitted takes a third or more. A guest with some of a V100 board's cards may lack any number.
    lacks_a_few = active > links * 3 / 4 and not (host.snapshot.virtual and card.arch == "sm_70")
    if lacks_its_share or has_lost_some or lacks_a_few:
        summary = f"{title(host, card.address)} has only {active:.0f} of its {links:.0f} NVLinks up."
        yield Fault(summary, (), "reset", card.address, name="nvlinks")


def _nvlink_errors(host: Host, gpu: str, growth: Growth) -> Iterator[Fault]:
    evidence = growth.told("nvlink_failed_recoveries", *_NVLINK_ERRORS)
    if growth["nvlink_failed_recoveries"] or growth.exceeds("nvlink_crc_errors", *_MOST_CRC_ERRORS):
        yield Fault(
            f"An NVLink of {host.label(gpu)} is failing.", evidence, "reset", gpu, name="nvlink errors", grew_on=gpu
        )
    elif evidence:
        fix = "Watch it; if the counts go on growing, reset the card when it is free."
        yield Fault(f"The NVLinks of {host.label(gpu)} have new errors.", evidence, "none", gpu, fix, "link-degraded")


def _fabric(host: Host, gpu: str, numbers: Numbers, has_switch: bool) -> Iterator[Fault]:
    state, status = numbers.get("fabric_state", _FABRIC_DONE), numbers.get("fabric_status", 0)
    if state != _FABRIC_DONE or status:
        # A guest with one card of such a board may never join, and compute all the same.
        computes = any(each.address == gpu and (each.passed or each.busy) for each in host.proof("nvidia").gpus)
        is_needed = (has_switch or state == _FABRIC_DONE) and not computes
        yield Fault(
            f"{title(host, gpu)} has not joined its NVLink fabric.",
            (f"fabric_state is {state:.0f}, and fabric_status {status:.0f}",),
            gpu=gpu,
            fix="See why in `journalctl -u nvidia-fabricmanager`, and in /var/log/fabricmanager.log.",
            cause="fabric-manager",
            severity="error" if is_needed else "warning",
        )
    elif numbers.get("fabric_degraded"):
        fix = "Reset the card when it is free; if that does not help, call the vendor."
        yield Fault(
            f"The NVLink fabric gives {host.label(gpu)} too little bandwidth.", (), "none", gpu, fix, "link-degraded"
        )


def _xgmi(host: Host, card: Card, numbers: Numbers) -> Iterator[Fault]:
    most = _most(host, card, "xgmi_links")
    if numbers.get("xgmi_links", most) < most:
        summary = (
            f"{title(host, card.address)} has {numbers['xgmi_links']:.0f} XGMI links, where others have {most:.0f}."
        )
        yield Fault(summary, (), "reboot", card.address, name="xgmi")


def _pcie(host: Host, gpu: str, growth: Growth) -> Iterator[Fault]:
    if fatal := growth.now.get("aer_fatal"):
        summary, fix = f"The PCIe link of {host.label(gpu)} has had a fatal error.", f"Power the host off. {_RESEAT}"
        yield Fault(summary, (f"aer_fatal is {fatal:.0f}",), "replace", gpu, fix)
    most_replays = _REPLAYS_PER_LANE * _link(host, gpu, "speed") * _link(host, gpu, "width")
    if growth.exceeds("pcie_replays", most_replays, 60) or growth.exceeds("aer_errors", *_MOST_AER_ERRORS):
        summary = f"The PCIe link of {host.label(gpu)} has too many errors."
        yield Fault(summary, growth.told("pcie_replays", "aer_errors"), "none", gpu, _RESEAT, "link-degraded")


def _link(host: Host, gpu: str, what: str) -> float:
    number = re.match(r"[1-9]\d*(\.\d+)?", host.snapshot.files.get(f"/sys/bus/pci/devices/{gpu}/max_link_{what}", ""))
    return float(number[0]) if number else _USUAL_LINK[what]
