"""Items of the role `gpu_settings`: the cards' settings now, and what brings them back after a boot."""

from __future__ import annotations

from collections.abc import Iterator

from ...choose.stack import Card
from ...probe.layout import MODULE_OPTIONS, OPTIONS_MARK, SETTINGS_UNIT
from ...request.settings import of_card
from .. import card_commands
from ..card_commands import LAYOUTS, NAMES, VENDORS_OF
from ..host import Host
from ..items import HEADER, Item
from ..items.action import Action
from ..items.card_setting import CardSetting, live_settings
from ..items.file import File
from ..items.service import Service

ROLE = "gpu_settings"
SCRIPT = "/usr/local/lib/gpuprov/set-gpus"
_PAGES_IN_A_GIB = 1 << 18
_UNIT = f"""[Unit]
Description=Give the GPUs their settings
After=nvidia-persistenced.service nvidia-fabricmanager.service
Before=nvidia-cdi-refresh.service docker.service kubelet.service slurmd.service

[Service]
Type=oneshot
ExecStart={SCRIPT}
TimeoutStartSec=10min

[Install]
WantedBy=multi-user.target nvidia-persistenced.service
"""
_RULE = (
    'ACTION=="bind", SUBSYSTEM=="pci", DRIVER=="nvidia|amdgpu", '
    f'RUN+="/bin/systemctl --no-block start {SETTINGS_UNIT}"\n'
)


def items(host: Host) -> Iterator[Item]:
    if lines := [f"options {module} {name}={value}\n" for module, name, value in module_options(host)]:
        options = File(ROLE, MODULE_OPTIONS, HEADER + "".join(lines), why="the module's options")
        yield options
        if not options.holds(host.snapshot):
            yield Action(
                ROLE, "mark", "options", "note that they wait for the module's next load", (("touch", OPTIONS_MARK),)
            )
    if script := _script(host):
        yield File(ROLE, SCRIPT, script, "0755", "sets the cards")
        yield File(ROLE, f"/etc/systemd/system/{SETTINGS_UNIT}", HEADER + _UNIT, why="runs it at each boot")
        yield File(ROLE, "/etc/udev/rules.d/99-gpuprov-settings.rules", HEADER + _RULE, why="and when the driver loads")
        yield Service(ROLE, SETTINGS_UNIT)
        yield from card_settings(host)


def card_settings(host: Host) -> Iterator[CardSetting]:
    """Only the script can reach a card that is not fitted yet."""
    return (setting for setting in _asked(host) if setting.address)


def sites_own(host: Host, card: Card) -> Iterator[str]:
    """The lines that make anew what someone else has set on the card, which a reset loses."""
    state = host.snapshot.health.card(card.address)
    live, usual = live_settings(state), f"{state.numbers.get('default_power_limit', 0):g}"
    for name in (name for name in NAMES if not of_card(getattr(host.request, name), card.address)):
        value = live.get(name, "").partition(",NPS")[0]  # the memory's partition outlives a reset
        if value not in ("", "off", "on", "SPX", card_commands.DEFAULT, usual):
            yield card_commands.at_boot(card.vendor, card.address, name, value)


def module_options(host: Host) -> Iterator[tuple[str, str, str]]:
    """Module, name and value. An option holds only under the name of the module's file."""
    request, system = host.request, host.snapshot.system
    has_amd = any(card.vendor == "amd" for card in host.cards)
    for key, _, value in (option.partition("=") for option in request.module_options):
        module, _, name = key.rpartition(".")
        module = module or ("amdgpu" if has_amd and not name.startswith("NVreg_") else "nvidia")
        yield module, name, value
        if module.startswith("nvidia") and not system.is_like("ubuntu"):  # as Debian's own packages call it
            ending = module.removeprefix("nvidia").replace("_", "-")
            yield from ((f"nvidia-current{kind}{ending}", name, value) for kind in ("", "-open"))
    for module in ("ttm", "amdttm") if request.gtt_size else ():  # the second is amdgpu-dkms's
        yield module, "pages_limit", f"{float(request.gtt_size) * _PAGES_IN_A_GIB:.0f}"


def _asked(host: Host) -> Iterator[CardSetting]:
    for name in NAMES:
        for card in (card for card in host.cards if card.vendor in VENDORS_OF[name]):
            if value := of_card(getattr(host.request, name), card.address):
                needs_reset = name == "mig" and card.arch == "sm_80"
                yield CardSetting(ROLE, card.vendor, card.address, name, value, needs_reset)


def _script(host: Host) -> str:
    asked = list(_asked(host))
    lines = []
    for each in asked:
        line = card_commands.at_boot(each.vendor, each.address or "$gpu", each.name, each.value) + " || failed=1"
        lines.append(line if each.address else f"for gpu in {card_commands.EVERY_CARD[each.vendor]}; do {line}; done")
    lines += [card_commands.DESCRIBE[each.vendor] for each in asked if each.name in LAYOUTS]
    return "\n".join([f"#!/bin/sh\n{HEADER}failed=0", *dict.fromkeys(lines), "exit $failed\n"]) if lines else ""
