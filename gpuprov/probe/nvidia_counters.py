"""Reads each NVIDIA card's counters and settings. It runs in a child process, since a sick driver may hang it.

What a card does not support, or the caller may not read, is left out.
"""

import os
from ctypes import Structure, byref, c_char, c_int, c_longlong, c_ubyte, c_uint, c_ulonglong, c_void_p, sizeof
from typing import TYPE_CHECKING, Any, Callable, Iterator, List, Sequence, Tuple

from .events import reply
from .native import Failed, suppress
from .nvml import Nvml

if TYPE_CHECKING:
    from .shapes import CardFound

    Numbers = Iterator[Tuple[str, float]]

NVML_ERROR_INSUFFICIENT_SIZE = 7
NVML_ERROR_GPU_IS_LOST = 15
NVML_ERROR_RESET_REQUIRED = 16
NVML_MEMORY_ERROR_TYPE_CORRECTED = 0
NVML_MEMORY_ERROR_TYPE_UNCORRECTED = 1
NVML_VOLATILE_ECC = 0
NVML_PAGE_RETIREMENT_CAUSE_MULTIPLE_SINGLE_BIT_ECC_ERRORS = 0
NVML_PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR = 1
NVML_TEMPERATURE_GPU = 0
NVML_TEMPERATURE_THRESHOLD_SLOWDOWN = 1
NVML_CLOCK_GRAPHICS = 0
NVML_NVLINK_ERROR_DL_REPLAY = 0
NVML_NVLINK_ERROR_DL_RECOVERY = 1
NVML_NVLINK_ERROR_DL_CRC_FLIT = 2
NVML_NVLINK_ERROR_DL_CRC_DATA = 3
NVML_NVLINK_ERROR_DL_ECC_DATA = 4
NVML_NVLINK_MAX_LINKS = 36
NVML_FI_DEV_NVLINK_LINK_COUNT = 91
NVML_FI_DEV_NVLINK_COUNT_LINK_RECOVERY_FAILED_EVENTS = 214
NVML_FI_DEV_NVLINK_COUNT_EFFECTIVE_ERRORS = 219
NVML_FI_DEV_NVLINK_COUNT_SYMBOL_ERRORS = 221
NVML_FI_DEV_GET_GPU_RECOVERY_ACTION = 230
NVML_VALUE_TYPE_UNSIGNED_INT = 1
NVML_VALUE_TYPE_UNSIGNED_LONG = 2
NVML_VALUE_TYPE_UNSIGNED_LONG_LONG = 3
NVML_GPU_FABRIC_STATE_NOT_SUPPORTED = 0
NVML_GPU_FABRIC_HEALTH_MASK_WIDTH_DEGRADED_BW = 3
NVML_GPU_FABRIC_HEALTH_MASK_DEGRADED_BW_TRUE = 1
NVML_GPU_INSTANCE_PROFILE_COUNT = 18
_MOST_CLOCKS = 1024


class _Field(Structure):
    _fields_ = (
        ("id", c_uint),
        ("link", c_uint),
        ("times", c_longlong * 2),
        ("kind", c_int),
        ("code", c_int),
        ("value", c_ulonglong),  # a union, whose spare bytes hold anything
    )


class _Sram(Structure):
    VERSION = "nvmlEccSramErrorStatus_v1"
    _fields_ = (("version", c_uint), ("counts", c_ulonglong * 11), ("exceeded", c_uint))


class _Repairs(Structure):
    VERSION = "nvmlRepairStatus_v1"
    _fields_ = (("version", c_uint), ("channel", c_uint), ("tpc", c_uint))


class _Margin(Structure):
    VERSION = "nvmlMarginTemperature_v1"
    _fields_ = (("version", c_uint), ("degrees", c_int))


class _Fabric(Structure):
    VERSION = "nvmlGpuFabricInfo_v2"
    _fields_ = (
        ("version", c_uint),
        ("cluster", c_ubyte * 16),
        ("status", c_int),
        ("clique", c_uint),
        ("state", c_ubyte),
        ("health", c_uint),
    )


class _Profile(Structure):
    VERSION = "nvmlGpuInstanceProfileInfo_v2"
    _fields_ = (
        ("version", c_uint),
        ("unused", c_uint * 3),
        ("most", c_uint),
        ("engines", c_uint * 6),
        ("megabytes", c_ulonglong),
        ("name", c_char * 96),
    )


def version_of(kind: Any) -> int:
    return sizeof(kind) | int(kind.VERSION[-1]) << 24


def main(request: object) -> None:
    with suppress(Failed):  # the proof says why
        nvml = Nvml()
        for index in nvml.indexes():
            try:
                handle, address, _ = nvml.card(index)
            except Failed as failure:
                reply(unanswered=failure.code)
            else:
                reply(step=address)
                reply(card=_Card(nvml, handle).read(address))
    reply(finished=True)
    os._exit(0)


class _Card:
    def __init__(self, nvml: Nvml, handle: c_void_p) -> None:
        self.nvml, self.handle = nvml, handle
        self.active: List[int] = []  # its NVLinks

    def read(self, address: str) -> "CardFound":
        card: CardFound = {"address": address, "numbers": {}}
        for part in (
            *(self._verdict, self._ecc, self._rows, self._pages, self._sram, self._repairs),
            *(self._throttling, self._heat, self._margin, self._replays, self._fabric),
            *(self._links, self._link_errors, self._newer_link_errors),
            *(self._minor, self._power, self._compute_mode, self._clock, self._clock_limits),
        ):
            try:
                for name, number in part():  # what a part has read before it fails still counts
                    card["numbers"][name] = number
            except Failed as failure:
                if failure.code in (NVML_ERROR_GPU_IS_LOST, NVML_ERROR_RESET_REQUIRED):
                    card["numbers"]["driver_error"] = failure.code
        with suppress(Failed):
            card["mig"], card["next_mig"] = self.nvml.mig_modes(self.handle)
            card["profiles"] = dict(self._profiles())
            if card["mig"] and os.geteuid() == 0:  # anyone else may have been given only some
                names = map(self.nvml.name, self.nvml.instances(self.handle))
                card["instances"] = [name.rpartition(" ")[2] for name in names]
        return card

    def _get(self, kind: Any, function: Callable[..., None], *arguments: object) -> Any:
        """Calls a function whose last parameter receives its result."""
        value = kind(version_of(kind)) if hasattr(kind, "VERSION") else kind()
        function(self.handle, *arguments, byref(value))
        return getattr(value, "value", value)

    def _fields(self, field: int, links: Sequence[int] = (0,)) -> List[int]:
        """The values of those that answered."""
        found = (_Field * len(links))(*[_Field(field, link) for link in links])
        self.nvml.nvmlDeviceGetFieldValues(self.handle, len(found), found)
        bits = {
            NVML_VALUE_TYPE_UNSIGNED_INT: 32,
            NVML_VALUE_TYPE_UNSIGNED_LONG: 64,
            NVML_VALUE_TYPE_UNSIGNED_LONG_LONG: 64,
        }
        return [each.value % 2 ** bits[each.kind] for each in found if not each.code and each.kind in bits]

    def _verdict(self) -> "Numbers":
        for action in self._fields(NVML_FI_DEV_GET_GPU_RECOVERY_ACTION):
            yield "recovery_action", action

    def _ecc(self) -> "Numbers":
        kinds = {"uncorrected": NVML_MEMORY_ERROR_TYPE_UNCORRECTED, "corrected": NVML_MEMORY_ERROR_TYPE_CORRECTED}
        for name, kind in kinds.items():
            yield "ecc_" + name, self._get(c_ulonglong, self.nvml.nvmlDeviceGetTotalEccErrors, kind, NVML_VOLATILE_ECC)

    def _rows(self) -> "Numbers":
        values = [c_uint() for _ in range(4)]
        self.nvml.nvmlDeviceGetRemappedRows(self.handle, *map(byref, values))
        names = ("rows_corrected", "rows_uncorrected", "remap_pending", "remap_failed")
        yield from zip(names, (each.value for each in values))

    def _pages(self) -> "Numbers":
        for name, cause in (
            ("pages_single_bit", NVML_PAGE_RETIREMENT_CAUSE_MULTIPLE_SINGLE_BIT_ECC_ERRORS),
            ("pages_double_bit", NVML_PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR),
        ):
            count = c_uint(1024)
            try:
                self.nvml.nvmlDeviceGetRetiredPages(self.handle, cause, byref(count), (c_ulonglong * count.value)())
            except Failed as failure:
                if failure.code != NVML_ERROR_INSUFFICIENT_SIZE:
                    raise
            yield name, count.value
        yield "pages_pending", self._get(c_uint, self.nvml.nvmlDeviceGetRetiredPagesPendingStatus)

    def _sram(self) -> "Numbers":
        yield "sram_threshold_exceeded", self._get(_Sram, self.nvml.nvmlDeviceGetSramEccErrorStatus).exceeded

    def _repairs(self) -> "Numbers":
        found = self._get(_Repairs, self.nvml.nvmlDeviceGetRepairStatus)
        yield "repair_pending", found.channel | found.tpc

    def _throttling(self) -> "Numbers":
        nvml = self.nvml
        is_recent = hasattr(nvml.raw, "nvmlDeviceGetCurrentClocksEventReasons")
        ask = (
            nvml.nvmlDeviceGetCurrentClocksEventReasons if is_recent else nvml.nvmlDeviceGetCurrentClocksThrottleReasons
        )
        yield "throttle_reasons", self._get(c_ulonglong, ask)

    def _heat(self) -> "Numbers":
        now = self._get(c_uint, self.nvml.nvmlDeviceGetTemperature, NVML_TEMPERATURE_GPU)
        yield "temperature", now
        limit = self._get(c_uint, self.nvml.nvmlDeviceGetTemperatureThreshold, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN)
        if 40 < limit < 200:  # some newer cards answer with an offset
            yield "temperature_margin", limit - now

    def _margin(self) -> "Numbers":
        """The driver's own figure, where it has one, takes the place of `_heat`'s."""
        yield "temperature_margin", self._get(_Margin, self.nvml.nvmlDeviceGetMarginTemperature).degrees

    def _replays(self) -> "Numbers":
        yield "pcie_replays", self._get(c_uint, self.nvml.nvmlDeviceGetPcieReplayCounter)

    def _fabric(self) -> "Numbers":
        found = self._get(_Fabric, self.nvml.nvmlDeviceGetGpuFabricInfoV)
        if found.state != NVML_GPU_FABRIC_STATE_NOT_SUPPORTED:
            yield "fabric_state", found.state
            yield "fabric_status", found.status
            bandwidth = found.health & NVML_GPU_FABRIC_HEALTH_MASK_WIDTH_DEGRADED_BW
            yield "fabric_degraded", int(bandwidth == NVML_GPU_FABRIC_HEALTH_MASK_DEGRADED_BW_TRUE)

    def _links(self) -> "Numbers":
        states = {}
        for link in range(min(self._fields(NVML_FI_DEV_NVLINK_LINK_COUNT) + [NVML_NVLINK_MAX_LINKS])):
            with suppress(Failed):
                states[link] = self._get(c_uint, self.nvml.nvmlDeviceGetNvLinkState, link)
        self.active = [link for link, is_active in states.items() if is_active]
        if states:
            yield "nvlinks", len(states)
            yield "nvlinks_active", len(self.active)

    def _link_errors(self) -> "Numbers":
        ask = self.nvml.nvmlDeviceGetNvLinkErrorCounter
        kinds = {
            "nvlink_replays": [NVML_NVLINK_ERROR_DL_REPLAY],
            "nvlink_recoveries": [NVML_NVLINK_ERROR_DL_RECOVERY],
            "nvlink_crc_errors": [NVML_NVLINK_ERROR_DL_CRC_FLIT, NVML_NVLINK_ERROR_DL_CRC_DATA],
            "nvlink_ecc_errors": [NVML_NVLINK_ERROR_DL_ECC_DATA],
        }
        for name, counters in kinds.items():
            counts: List[int] = []
            for counter in counters:
                with suppress(Failed):  # each generation lacks some
                    counts += [self._get(c_ulonglong, ask, link, counter) for link in self.active]
            if counts:
                yield name, sum(counts)

    def _newer_link_errors(self) -> "Numbers":
        for name, field in (
            ("nvlink_failed_recoveries", NVML_FI_DEV_NVLINK_COUNT_LINK_RECOVERY_FAILED_EVENTS),
            ("nvlink_effective_errors", NVML_FI_DEV_NVLINK_COUNT_EFFECTIVE_ERRORS),
            ("nvlink_symbol_errors", NVML_FI_DEV_NVLINK_COUNT_SYMBOL_ERRORS),
        ):
            counts = self._fields(field, self.active) if self.active else []
            if counts:
                yield name, sum(counts)

    def _minor(self) -> "Numbers":
        yield "minor", self._get(c_uint, self.nvml.nvmlDeviceGetMinorNumber)

    def _power(self) -> "Numbers":
        yield "power_limit", self._get(c_uint, self.nvml.nvmlDeviceGetPowerManagementLimit) / 1000
        least, most = c_uint(), c_uint()
        self.nvml.nvmlDeviceGetPowerManagementLimitConstraints(self.handle, byref(least), byref(most))
        yield "least_power_limit", least.value / 1000
        yield "most_power_limit", most.value / 1000
        yield "default_power_limit", self._get(c_uint, self.nvml.nvmlDeviceGetPowerManagementDefaultLimit) / 1000

    def _compute_mode(self) -> "Numbers":
        yield "compute_mode", self._get(c_uint, self.nvml.nvmlDeviceGetComputeMode)

    def _clock(self) -> "Numbers":
        yield "clock", self._get(c_uint, self.nvml.nvmlDeviceGetClockInfo, NVML_CLOCK_GRAPHICS)

    def _clock_limits(self) -> "Numbers":
        yield "most_clock", self._get(c_uint, self.nvml.nvmlDeviceGetMaxClockInfo, NVML_CLOCK_GRAPHICS)
        memory = self._clocks(self.nvml.nvmlDeviceGetSupportedMemoryClocks)
        lists = [self._clocks(self.nvml.nvmlDeviceGetSupportedGraphicsClocks, each) for each in memory]
        if any(lists):
            yield "least_clock", min(clock for clocks in lists for clock in clocks)

    def _clocks(self, function: Callable[..., None], *arguments: int) -> List[int]:
        count, clocks = c_uint(_MOST_CLOCKS), (c_uint * _MOST_CLOCKS)()
        function(self.handle, *arguments, byref(count), clocks)
        return list(clocks[: count.value])

    def _profiles(self) -> Iterator[Tuple[str, int]]:
        """Each MIG profile, with how many fit. Most drivers tell them only while MIG is on."""
        for number in range(NVML_GPU_INSTANCE_PROFILE_COUNT):
            with suppress(Failed):
                found = self._get(_Profile, self.nvml.nvmlDeviceGetGpuInstanceProfileInfoV, number)
                yield found.name.decode("utf-8", "replace").rpartition(" ")[2], found.most
