"""Each card's memory and heat, and what its driver asks for."""

from __future__ import annotations

from collections.abc import Iterator

from ...host.health import Numbers
from ...probe.nvidia_counters import NVML_ERROR_GPU_IS_LOST, NVML_ERROR_RESET_REQUIRED
from ...request.settings import of_card
from ...state.host import Host
from ...state.items.card_setting import live_settings
from ..findings import Action
from ..xids import RECOVERY_ACTIONS
from .faults import Fault, Growth, last_reading, title

# A counter, the least that is a fault, the action, and what the card has.
_LIMITS: tuple[tuple[str, float, Action, str], ...] = (
    ("ecc_uncorrected", 1, "reset", "memory errors that ECC could not correct"),
    ("ras_uncorrected", 1, "reboot", "errors that ECC could not correct"),
    ("ecc_corrected", 20_000_001, "none", "a great many corrected memory errors"),
    ("remap_pending", 1, "reset", "a bad memory row that waits to be remapped"),
    ("remap_failed", 1, "replace", "a bad memory row that it could not remap"),
    ("rows_uncorrected", 512, "replace", "used up its spare memory rows"),
    ("pages_pending", 1, "reset", "a bad memory page that waits to be retired"),
    ("pages_failed", 1, "replace", "a bad memory page that it could not retire"),
    ("sram_threshold_exceeded", 1, "replace", "more SRAM errors than NVIDIA allows"),
    ("repair_pending", 1, "reset", "a repair of a memory channel or processor that waits for a reset"),
)
_MOST_RETIRED_PAGES, _MOST_DOUBLE_BIT_PAGES = 62, 15
# The other reasons, such as a power cap, are a card's normal life.
SLOWDOWNS = {
    "nvmlClocksThrottleReasonHwSlowdown": (0x8, "hardware slowdown"),
    "nvmlClocksEventReasonSwThermalSlowdown": (0x20, "heat"),
    "nvmlClocksThrottleReasonHwThermalSlowdown": (0x40, "extreme heat"),
    "nvmlClocksThrottleReasonHwPowerBrakeSlowdown": (0x80, "the power supply's brake"),
}
_IDLE, _SOFT_THERMAL = 0x1, 0x20
COOL_IT = "Check its fans, the airflow and its power supply."


def faults(host: Host) -> Iterator[Fault]:
    health = host.snapshot.health
    for card in (card for card in host.cards if card.fitted):
        numbers = health.card(card.address).numbers
        for part in (_verdict, _memory, _heat, _closed):
            yield from part(host, card.address, numbers)
    yield from _silent(host)


def slowdowns(numbers: Numbers) -> list[str]:
    reasons = int(numbers.get("throttle_reasons", 0))
    reasons &= ~_SOFT_THERMAL if reasons & _IDLE else reasons  # some cards show it whenever they rest
    return [words for bit, words in SLOWDOWNS.values() if reasons & bit]


def _verdict(host: Host, gpu: str, numbers: Numbers) -> Iterator[Fault]:
    code, asked = numbers.get("driver_error"), numbers.get("recovery_action", 0)
    if code == NVML_ERROR_GPU_IS_LOST:
        yield Fault(f"The driver has lost {host.label(gpu)}.", (f"NVML's code {code}",), "reboot", gpu)
    elif code == NVML_ERROR_RESET_REQUIRED:
        yield Fault(f"{title(host, gpu)} does not answer until it is reset.", (f"NVML's code {code}",), "reset", gpu)
    elif asked in RECOVERY_ACTIONS:
        action, words = RECOVERY_ACTIONS[asked]
        fix = "Restart nvidia-imex on the hosts of that domain." if action == "none" else ""
        summary, evidence = f"{title(host, gpu)} needs {words}, says its driver.", (f"recovery_action is {asked}",)
        yield Fault(summary, evidence, action, gpu, fix, severity="error")


def _silent(host: Host) -> Iterator[Fault]:
    """NVML gives no address for a card that it cannot open, but the others have given theirs."""
    health = host.snapshot.health
    if health.hung_at in [card.address for card in host.cards]:
        summary = f"The driver hangs when it is asked about {host.label(health.hung_at)}."
        yield Fault(summary, ("NVML gave no answer within the time limit",), "reboot", health.hung_at)
    codes = [code for code in health.unanswered if code in (NVML_ERROR_GPU_IS_LOST, NVML_ERROR_RESET_REQUIRED)]
    bound = [each.address for each in host.snapshot.devices if each.driver in ("nvidia", "") and each.is_gpu]
    silent = [each.address for each in host.fitted("nvidia") if each.address in bound]
    silent = [address for address in silent if address not in health.answered]
    if codes and len(silent) == len(health.unanswered) == len(codes):
        for address, code in zip(silent, codes, strict=True):
            yield from _verdict(host, address, {"driver_error": code})
    elif codes and silent:
        yield Fault("The driver has lost a card.", (f"NVML's code {codes[0]}",), "reboot")


def _memory(host: Host, gpu: str, numbers: Numbers) -> Iterator[Fault]:
    for name, least, action, words in _LIMITS:
        if numbers.get(name, 0) >= least:
            fix = "Watch it, and tell the vendor if the count goes on growing." if action == "none" else ""
            summary, evidence = f"{title(host, gpu)} has {words}.", (f"{name} is {numbers[name]:.0f}",)
            yield Fault(summary, evidence, action, gpu, fix, name=name, boots_to_blame=1 + (name != "ras_uncorrected"))
    single, double = numbers.get("pages_single_bit", 0), numbers.get("pages_double_bit", 0)
    is_decaying = double > _MOST_DOUBLE_BIT_PAGES and Growth.of(host, gpu, numbers)["pages_double_bit"]
    if single + double > _MOST_RETIRED_PAGES or is_decaying:
        evidence = (f"{single:.0f} for single-bit and {double:.0f} for double-bit errors",)
        summary = f"{title(host, gpu)} has retired too many memory pages."
        yield Fault(summary, evidence, "replace", gpu, grew_on=gpu)


def _closed(host: Host, gpu: str, numbers: Numbers) -> Iterator[Fault]:
    """Only a warning, since a site may keep a card for its display, or make instances as jobs come."""
    live = live_settings(host.snapshot.health.card(gpu))
    for name, value, why in (("compute_mode", "prohibited", "its compute mode"), ("mig", "on", "MIG with no instance")):
        if live.get(name) == value and not of_card(getattr(host.request, name), gpu):
            fix = f"If that is not meant, set it with `gpuprov apply --{name.replace('_', '-')}`."
            yield Fault(f"{title(host, gpu)} takes no jobs, because of {why}.", (), "none", gpu, fix, "host-tuning")


def _heat(host: Host, gpu: str, numbers: Numbers) -> Iterator[Fault]:
    degrees = (f"it is at {numbers['temperature']:.0f} C",) if "temperature" in numbers else ()
    if reasons := slowdowns(numbers):
        again = ", as it was at the monitor's last reading" * bool(slowdowns(last_reading(host).numbers.get(gpu, {})))
        summary = f"{title(host, gpu)} is held back by {' and '.join(reasons)}{again}."
        yield Fault(summary, degrees, gpu=gpu, fix=COOL_IT, cause="gpu-throttled")
    elif numbers.get("temperature_margin", 1) <= 0:
        summary = f"{title(host, gpu)} has reached the temperature at which it slows down."
        yield Fault(summary, degrees, gpu=gpu, fix=COOL_IT, cause="gpu-throttled")
