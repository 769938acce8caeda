"""NVIDIA's management library, which opens no context on a card. Names are as in nvml.h, for a test to compile."""

from ctypes import Structure, byref, c_char, c_uint, c_void_p, create_string_buffer
from typing import List, Tuple

from .native import Failed, Library, pci_address, result, suppress


class _Pci(Structure):
    _fields_ = (
        ("legacy_bus_id", c_char * 16),
        ("location", c_uint * 3),
        ("device_id", c_uint),
        ("subsystem_id", c_uint),
        ("bus_id", c_char * 32),
    )


class Nvml(Library):
    def __init__(self) -> None:
        super().__init__(["libnvidia-ml.so.1"])
        self.nvmlInit_v2()

    def indexes(self) -> range:
        return range(result(c_uint, self.nvmlDeviceGetCount_v2).value)

    def card(self, index: int) -> Tuple[c_void_p, str, str]:
        """Its handle, PCI address and device id."""
        handle, pci = c_void_p(), _Pci()
        self.nvmlDeviceGetHandleByIndex_v2(index, byref(handle))
        self.nvmlDeviceGetPciInfo_v3(handle, byref(pci))
        return handle, pci_address(pci.bus_id.decode()), "%04x" % (pci.device_id >> 16)

    def name(self, handle: c_void_p) -> str:
        name = create_string_buffer(96)
        self.nvmlDeviceGetName(handle, name, len(name))
        return name.value.decode("utf-8", "replace")

    def mig_modes(self, handle: c_void_p) -> Tuple[bool, bool]:
        """Whether MIG is on, and whether it is after the next reset."""
        current, pending = c_uint(), c_uint()
        self.nvmlDeviceGetMigMode(handle, byref(current), byref(pending))
        return bool(current.value), bool(pending.value)

    def instances(self, handle: c_void_p) -> List[c_void_p]:
        """Only root may ask a card in MIG mode about itself; its instances answer their users."""
        found, count = [], c_uint()
        with suppress(Failed):
            self.nvmlDeviceGetMaxMigDeviceCount(handle, byref(count))
        for index in range(count.value):
            with suppress(Failed):
                instance = c_void_p()
                self.nvmlDeviceGetMigDeviceHandleByIndex(handle, index, byref(instance))
                found.append(instance)
        return found
