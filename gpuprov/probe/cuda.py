"""The CUDA driver API and cuBLAS, as the compute proof uses them."""

from ctypes import byref, c_float, c_int, c_size_t, c_void_p
from typing import Any, Dict, Optional, Tuple

from .native import TOO_NEW, Failed, Library, pci_address, pointers, result, suppress, text

# out[i] = in[i] * in[i] + i. PTX, so that the driver's own compiler has to work.
PTX = """.version 6.0
.target %s
.address_size 64
.visible .entry prove(.param .u64 source, .param .u64 destination) {
  .reg .b64 from, to, offset;
  .reg .b32 index, value;
  ld.param.u64 from, [source];
  ld.param.u64 to, [destination];
  cvta.to.global.u64 from, from;
  cvta.to.global.u64 to, to;
  mov.u32 index, %%tid.x;
  mul.wide.u32 offset, index, 4;
  add.u64 from, from, offset;
  add.u64 to, to, offset;
  ld.global.u32 value, [from];
  mad.lo.u32 value, value, value, index;
  st.global.u32 [to], value;
  ret;
}
"""
# Named as in NVIDIA's headers, against which a test compiles them.
CU_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20
CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75
CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76
CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED = 124
CU_COMPUTEMODE_PROHIBITED = 2
CU_JIT_TARGET = 9
CU_JIT_INPUT_PTX = 1
CU_TARGET_COMPUTE_75 = 75
CU_TARGET_COMPUTE_80 = 80
CUDA_ERROR_DEVICE_UNAVAILABLE = 46
CUBLAS_OP_N = 0
CUBLAS_DEFAULT_MATH = 0
CUBLAS_TF32_TENSOR_OP_MATH = 3


class Cuda:
    def __init__(self) -> None:
        self.api = Library(["libcuda.so.1"])
        self.contexts: Dict[int, c_void_p] = {}

    def start(self) -> int:
        self.api.cuInit(0)
        return int(result(c_int, self.api.cuDeviceGetCount).value)

    def address(self, index: int) -> str:
        return pci_address(text(self.api.cuDeviceGetPCIBusId, self._device(index)))

    def use(self, index: int) -> None:
        if index not in self.contexts:
            # Asked first, since the next call may only say "unknown error".
            if self._attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, index) == CU_COMPUTEMODE_PROHIBITED:
                raise Failed(CUDA_ERROR_DEVICE_UNAVAILABLE, "the compute mode is prohibited")
            self.contexts[index] = result(c_void_p, self.api.cuDevicePrimaryCtxRetain, self._device(index))
        self.api.cuCtxSetCurrent(self.contexts[index])

    def allocate(self, size: int) -> c_void_p:
        pointer: c_void_p = result(c_void_p, self.api.cuMemAlloc_v2, c_size_t(size))
        return pointer

    def allocate_pinned(self, size: int) -> c_void_p:
        pointer: c_void_p = result(c_void_p, self.api.cuMemHostAlloc, c_size_t(size), 0)
        return pointer

    def memory(self) -> Tuple[int, int]:
        """Free and total."""
        free, total = c_size_t(), c_size_t()
        self.api.cuMemGetInfo_v2(byref(free), byref(total))
        return free.value, total.value

    def upload(self, pointer: c_void_p, data: Any, size: int) -> None:
        self.api.cuMemcpyHtoD_v2(pointer, data, c_size_t(size))

    def download(self, data: Any, pointer: c_void_p, size: int) -> None:
        self.api.cuMemcpyDtoH_v2(data, pointer, c_size_t(size))

    def copy(self, destination: c_void_p, source: c_void_p, size: int) -> None:
        self.api.cuMemcpyDtoD_v2(destination, source, c_size_t(size))

    def wait(self) -> None:
        self.api.cuCtxSynchronize()

    def compile(self, index: int) -> c_void_p:
        return self.load(self._ptx(index))

    def load(self, code: Any) -> c_void_p:
        module = result(c_void_p, self.api.cuModuleLoadData, code)
        kernel: c_void_p = result(c_void_p, self.api.cuModuleGetFunction, module, b"prove")
        return kernel

    def unfit_code(self, index: int, kind: str) -> Any:
        """For selftest: the kernel in a PTX that no driver knows yet, or built for another generation of card."""
        ptx = self._ptx(index)
        if kind == TOO_NEW:
            return ptx.replace(b".version 6.0", b".version 99.9")
        target = CU_TARGET_COMPUTE_80 if self._major(index) == 7 else CU_TARGET_COMPUTE_75
        linker, binary, size = c_void_p(), c_void_p(), c_size_t()
        self.api.cuLinkCreate_v2(1, byref(c_int(CU_JIT_TARGET)), byref(c_void_p(target)), byref(linker))
        self.api.cuLinkAddData_v2(linker, CU_JIT_INPUT_PTX, ptx, c_size_t(len(ptx) + 1), b"prove", 0, None, None)
        self.api.cuLinkComplete(linker, byref(binary), byref(size))
        return binary

    def launch(self, kernel: c_void_p, threads: int, source: c_void_p, destination: c_void_p) -> None:
        self.api.cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, None, pointers(source, destination), None)

    def open_blas(self, index: int, preferred: Optional[str]) -> "Cublas":
        """Only a cuBLAS that this driver can run, and that has code for this card."""
        newest = result(c_int, self.api.cuDriverGetVersion).value // 1000
        capability = (self._major(index), self._attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, index))
        newest = min(newest, 11 if capability < (5, 0) else 12 if capability < (7, 5) else newest)
        versions = [version for version in range(newest, 9, -1) if version > 11 or capability < (10, 0)] or [newest]
        versions.sort(key=lambda version: str(version) != preferred)
        return Cublas(Library(["libcublas.so.%d" % version for version in versions]))

    def has_dma_buf(self, index: int) -> bool:
        """Whether a network card can reach its memory without nvidia-peermem. An older driver knows no such thing."""
        with suppress(Failed):
            return bool(self._attribute(CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED, index))
        return False

    def can_reach(self, index: int, peer: int) -> bool:
        return bool(result(c_int, self.api.cuDeviceCanAccessPeer, self._device(index), self._device(peer)).value)

    def enable_peer(self, peer: int) -> None:
        self.api.cuCtxEnablePeerAccess(self.contexts[peer], 0)

    def disable_peer(self, peer: int) -> None:
        self.api.cuCtxDisablePeerAccess(self.contexts[peer])

    def copy_peer(self, destination: c_void_p, peer: int, source: c_void_p, index: int, size: int) -> None:
        self.api.cuMemcpyPeer(destination, self.contexts[peer], source, self.contexts[index], c_size_t(size))

    def _device(self, index: int) -> c_int:
        device: c_int = result(c_int, self.api.cuDeviceGet, index)
        return device

    def _attribute(self, attribute: int, index: int) -> int:
        return int(result(c_int, self.api.cuDeviceGetAttribute, attribute, self._device(index)).value)

    def _major(self, index: int) -> int:
        return self._attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, index)

    def _ptx(self, index: int) -> bytes:
        return (PTX % ("sm_50" if self._major(index) >= 5 else "sm_30")).encode()


class Cublas:
    def __init__(self, api: Library) -> None:
        self.api = api

    def start(self) -> None:
        self.handle = result(c_void_p, self.api.cublasCreate_v2)

    def use_tensor_cores(self, wanted: bool) -> None:
        with suppress(Failed):  # before CUDA 11
            self.api.cublasSetMathMode(self.handle, CUBLAS_TF32_TENSOR_OP_MATH if wanted else CUBLAS_DEFAULT_MATH)

    def multiply(self, n: int, a: c_void_p, b: c_void_p, c: c_void_p, adds: bool = False) -> None:
        one, beta = byref(c_float(1)), byref(c_float(adds))
        self.api.cublasSgemm_v2(self.handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, one, a, n, b, n, beta, c, n)
