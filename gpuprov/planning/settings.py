"""Reasons not to give the cards a setting, or not to reset one: their own limits, consent, and their jobs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ..choose.card_names import architecture
from ..errors import Refusal
from ..host.health import CardState
from ..probe import read_module_options
from ..probe.layout import MODULE_OPTIONS
from ..request.options import CARD_OPTIONS, SETTINGS
from ..request.settings import cards_named, of_card
from ..state.card_commands import VENDORS_OF
from ..state.host import Host
from ..state.items import Item
from ..state.items.action import Action, does
from ..state.items.card_setting import CardSetting
from ..state.receipt import BLANK
from ..state.roles import gpu_settings
from ..vendors import VENDORS

_FLAGS = {option.name: option.flag for option in SETTINGS}
_MIG_SLICES = 7
_ROUNDING = 1.1  # of the gigabytes in profiles' names
_TOO_FEW_PARTS = ("SPX,NPS2", "SPX,NPS4", "SPX,NPS8", "DPX,NPS4", "DPX,NPS8")


def check_request(host: Host) -> None:
    """Of what is new in it, so that a card that has gone blocks no repair."""
    request, former, snapshot = host.request, (host.receipt or BLANK).request, host.snapshot
    new = [each.name for each in SETTINGS if getattr(request, each.name) not in ("", (), getattr(former, each.name))]
    if new and snapshot.platform != "host" and any(card.fitted for card in host.cards):
        raise Refusal(f"{_FLAGS[new[0]]} needs a host whose own kernel drives the cards, and this one's does not.")
    for name in (option.name for option in CARD_OPTIONS if option.name in new):
        _check_cards(host, name)
    for setting in gpu_settings.card_settings(host):
        if setting.name in new or not host.goal.entry(setting):
            _check_limits(host, setting)
    if "gtt_size" in new:
        _check_gtt(host)
    vendors = {card.vendor for card in host.cards}
    for module, name, _ in gpu_settings.module_options(host) if "module_options" in new else ():
        vendor = "nvidia" if module.startswith("nvidia") else "amd" if re.fullmatch("amd.*|ttm", module) else ""
        if vendor not in vendors:
            raise Refusal(f"The option {name} is for the module {module}, which drives none of this host's GPUs.")
    if request.default_runtime and not former.default_runtime and not (request.containers and "nvidia" in vendors):
        raise Refusal("--default-runtime needs --containers and an NVIDIA card; AMD's need no runtime.")


def check_consent(host: Host, changes: Sequence[Item]) -> None:
    for each in (item for item in changes if isinstance(item, CardSetting) and item.resets(host.snapshot)):
        if host.drives_monitor(each.vendor):
            raise Refusal(f"To {each.what} takes a reset, and the driver runs this host's display.")
        if "gpu-reset" not in host.request.allow:
            what = "reloads amdgpu, which resets every AMD card" if each.vendor == "amd" else "resets the card"
            raise Refusal(f"To {each.what} {what}.", "Consent with --allow gpu-reset.")


def disturbed(host: Host, changes: Sequence[Item]) -> list[str]:
    """The cards that these changes take away for a while."""
    addresses = [item.target for item in changes if isinstance(item, Action) and does(item, "reset")]
    return addresses + [
        item.address for item in changes if isinstance(item, CardSetting) and item.rearranges(host.snapshot)
    ]


def jobs_in_the_way(host: Host, addresses: Sequence[str]) -> list[str]:
    """AMD's driver resets and partitions its cards only all together."""
    holders = [
        holder
        for card in host.cards
        for gpu in host.proof(card.vendor).occupancy
        for holder in gpu.holders
        if card.address in addresses and (gpu.address == card.address or card.vendor == "amd")
    ]
    return list(dict.fromkeys(f"{each.name or 'a process'} ({each.pid})" for each in holders))


def objection_to_reset(host: Host, address: str) -> str:
    if "gpu-reset" not in host.request.allow:
        return "that needs --allow gpu-reset"
    if jobs := jobs_in_the_way(host, [address]):
        return f"{', '.join(jobs)} would be killed"
    is_display = any(device.address == address and device.drives_monitor for device in host.snapshot.devices)
    return "it drives a display; reboot instead" if is_display else ""


def objection_to_setting(host: Host, setting: CardSetting) -> str:
    """Why a repair must pass this one over, and do the rest."""
    try:
        _check_limits(host, setting)
        check_consent(host, [setting])
    except Refusal as refusal:
        return f"{refusal.message} {refusal.nearest}".strip()
    jobs = jobs_in_the_way(host, disturbed(host, [setting]))
    return f"{', '.join(jobs)} would be killed" if jobs else ""


def notes(host: Host, changes: Sequence[Item]) -> Iterator[str]:
    snapshot, settings = host.snapshot, [item for item in changes if isinstance(item, CardSetting)]
    if any(each.present and not each.is_driven(snapshot) for each in settings):
        yield "no driver answers for the cards yet, so their settings could not be held against their limits"
    if any(item.subject == MODULE_OPTIONS and not item.present for item in changes):
        yield "the module keeps its present options until it is next loaded, as at a reboot"
    if any(each.rearranges(snapshot) for each in settings):
        theirs = [path for vendor in VENDORS for path in snapshot.paths(f"/etc/cdi/{vendor}*")]
        yield from (f"{path} is not gpuprov's, and must be written again for the new layout" for path in theirs)


def _check_cards(host: Host, name: str) -> None:
    entries, able = getattr(host.request, name), [card for card in host.cards if card.vendor in VENDORS_OF[name]]
    makers = " or ".join(VENDORS[vendor].name for vendor in VENDORS_OF[name])
    earlier = getattr((host.receipt or BLANK).request, name)
    for address in cards_named(set(entries) - set(earlier)):
        if all(card.address != address for card in able):
            known = ", ".join(card.address for card in able if card.address) or "none"
            raise Refusal(f"{_FLAGS[name]} names {address}, where no {makers} card is managed.", f"There are: {known}.")
    if not able:
        raise Refusal(f"{_FLAGS[name]} is for {makers} cards, and this host has none.")
    if name == "partition" and len({of_card(entries, card.address).partition(",")[2] for card in able} - {""}) > 1:
        raise Refusal("The cards of a host share one memory partition.", "Give them all the same.")
    for card, value in ((card, of_card(entries, card.address)) for card in able):
        if value in _TOO_FEW_PARTS:
            raise Refusal(
                f"{value} has more memory partitions than compute partitions.", "NPS2 needs DPX, and NPS4 QPX or CPX."
            )
        if name == "mig" and sum(map(int, re.findall(r"(\d)g\.", value))) > _MIG_SLICES:
            raise Refusal(
                f"{value} does not fit {host.label(card.address)}: no card has more than {_MIG_SLICES} slices."
            )


def _check_limits(host: Host, setting: CardSetting) -> None:
    snapshot, label, flag = host.snapshot, host.label(setting.address), _FLAGS[setting.name]
    card = snapshot.health.card(setting.address)
    if not setting.is_driven(snapshot):
        return
    has_it = {"mig": card.mig is not None, "lock_clocks": "most_clock" in card.numbers}
    if not has_it.get(setting.name, bool(setting.live(snapshot))):
        raise Refusal(
            f"{flag} cannot be set on {label}, which has no such setting.",
            f"Leave it out with {flag} {setting.address}=none.",
        )
    if setting.name in ("power_limit", "lock_clocks"):
        what, unit = ("clock", "MHz") if setting.name == "lock_clocks" else (setting.name, "W")
        least, most = card.numbers.get(f"least_{what}", 0), card.numbers.get(f"most_{what}", 1e9)
        if not all(least <= float(each) <= most for each in setting.value.split(",")):
            raise Refusal(
                f"{flag} {setting.value} is outside the limits of {label}.", f"It takes {least:g} to {most:g} {unit}."
            )
    if setting.name == "mig" and setting.value != "off":
        _check_layout(host, setting, card)
    if setting.name == "power_limit" and setting.vendor == "amd" and "." in setting.value:
        raise Refusal(f"{flag} {setting.value} cannot be set on {label}, which takes only whole watts.")
    if setting.name == "partition" and setting.resets(snapshot) and "available_memory_partition" not in card.texts:
        raise Refusal(
            f"This amdgpu cannot change the memory partition of {label}.",
            "Use a newer amdgpu, one that has available_memory_partition in sysfs, or the firmware's setup.",
        )
    if setting.name == "partition":
        for kind, mode in zip(("compute", "memory"), setting.value.split(","), strict=False):
            if mode not in (offered := card.texts.get(f"available_{kind}_partition", mode)):
                raise Refusal(f"{flag} {mode} is not a mode of {label}.", f"It has {offered}.")


def _check_layout(host: Host, setting: CardSetting, card: CardState) -> None:
    label, profiles = host.label(setting.address), setting.value.split(",")
    for profile, count in Counter(profiles).items() if card.profiles else ():
        if count > card.profiles.get(profile, 0):
            offered = ", ".join(f"{most} x {name}" for name, most in card.profiles.items())
            raise Refusal(f"{count} x {profile} is more than {label} has.", f"It has at most {offered}.")
    totals = [gpu.total for gpu in host.proof("nvidia").occupancy if gpu.address == setting.address and not gpu.mig]
    sizes = [int(size) for name in card.profiles for size in re.findall(r"(\d+)gb", name)]
    whole = max(sizes, default=max(filter(None, totals), default=0) / (1 << 30))
    if whole and sum(map(int, re.findall(r"(\d+)gb", setting.value))) > whole * _ROUNDING:
        raise Refusal(f"{setting.value} needs more memory than the {whole:.0f} GB of {label}.")


def _check_gtt(host: Host) -> None:
    if not any(card.vendor == "amd" and architecture(card.arch, host.catalog).market == "apu" for card in host.cards):
        raise Refusal("--gtt-size is for an AMD APU, and this host manages none.")
    found = host.snapshot.reading(read_module_options.read, None)
    memory = found["memory"] / (1 << 30) if found else 0
    if 0 < memory < float(host.request.gtt_size):
        raise Refusal(
            f"--gtt-size {host.request.gtt_size} is more than the host's {memory:.1f} GiB.",
            "Leave it a tenth at least.",
        )
