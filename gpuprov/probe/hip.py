"""HIP, hipRTC and rocBLAS, as the compute proof uses them."""

from ctypes import byref, c_char_p, c_float, c_int, c_size_t, c_void_p, create_string_buffer
from typing import Any, Optional, Sequence, Tuple

from .native import Failed, Library, pci_address, pointers, result, text

# out[i] = in[i] * in[i] + i. No #include, so that no header package is needed.
KERNEL = b"""
extern "C" __attribute__((global)) void prove(const unsigned *source, unsigned *destination) {
    unsigned index = __builtin_amdgcn_workitem_id_x();
    destination[index] = source[index] * source[index] + index;
}
"""
_TO_DEVICE, _TO_HOST, _ON_DEVICE = 1, 2, 3
_NO_TRANSPOSE = 111
_ROOM_FOR_PROPERTIES, _NAME_LENGTH = 16384, 256


def _versions(library: str, majors: Sequence[int]) -> Sequence[str]:
    return ["%s.so.%d" % (library, major) for major in majors] + [library + ".so"]


class Hip:
    def __init__(self, folders: Sequence[str] = ()) -> None:
        """`folders` are searched too: AMD's packages do not always register with the loader."""
        self.folders = folders
        self.api = self._library("libamdhip64", (7, 6, 5, 4, 3), "libhip_hcc.so")

    def start(self) -> int:
        self.api.hipInit(0)
        return int(result(c_int, self.api.hipGetDeviceCount).value)

    def address(self, index: int) -> str:
        return pci_address(text(self.api.hipDeviceGetPCIBusId, index))

    def use(self, index: int) -> None:
        self.api.hipSetDevice(index)

    def allocate(self, size: int) -> c_void_p:
        pointer: c_void_p = result(c_void_p, self.api.hipMalloc, c_size_t(size))
        return pointer

    def allocate_pinned(self, size: int) -> c_void_p:
        pointer: c_void_p = result(c_void_p, self.api.hipHostMalloc, c_size_t(size), 0)
        return pointer

    def memory(self) -> Tuple[int, int]:
        """Free and total."""
        free, total = c_size_t(), c_size_t()
        self.api.hipMemGetInfo(byref(free), byref(total))
        return free.value, total.value

    def upload(self, pointer: c_void_p, data: Any, size: int) -> None:
        self.api.hipMemcpy(pointer, data, c_size_t(size), _TO_DEVICE)

    def download(self, data: Any, pointer: c_void_p, size: int) -> None:
        self.api.hipMemcpy(data, pointer, c_size_t(size), _TO_HOST)

    def copy(self, destination: c_void_p, source: c_void_p, size: int) -> None:
        self.api.hipMemcpy(destination, source, c_size_t(size), _ON_DEVICE)

    def wait(self) -> None:
        self.api.hipDeviceSynchronize()

    def target(self, index: int) -> bytes:
        """Such as gfx90a:sramecc+:xnack-. It is searched for, since its offset differs between releases."""
        is_recent = hasattr(self.api.raw, "hipGetDevicePropertiesR0600")
        properties = create_string_buffer(_ROOM_FOR_PROPERTIES)
        (self.api.hipGetDevicePropertiesR0600 if is_recent else self.api.hipGetDeviceProperties)(properties, index)
        for rest in properties.raw[_NAME_LENGTH:].split(b"gfx")[1:]:
            if not rest[:3].strip(b"0123456789abcdef"):
                return b"gfx" + rest.partition(b"\0")[0]
        return b""

    def code_object(self, target: bytes) -> Any:
        """Left to find the target, hipRTC opens libamdhip64.so, which only Debian's -dev package has."""
        options = [b"--gpu-architecture=" + target] if target else []
        compiler = self.api  # Debian keeps hipRTC inside libamdhip64
        if not hasattr(compiler.raw, "hiprtcCreateProgram"):
            major = result(c_int, self.api.hipRuntimeGetVersion).value // 10000000
            compiler = self._library("libhiprtc", (major,))
        program = result(c_void_p, compiler.hiprtcCreateProgram, KERNEL, b"prove.hip", 0, None, None)
        size = c_size_t()
        try:
            compiler.hiprtcCompileProgram(program, len(options), (c_char_p * len(options))(*options))
        except Failed as failure:
            compiler.hiprtcGetProgramLogSize(program, byref(size))
            log = create_string_buffer(size.value + 1)
            if size.value:
                compiler.hiprtcGetProgramLog(program, log)
            said = log.value.decode("utf-8", "replace")[:500]
            raise Failed(failure.code, (failure.detail + " " + said).strip()) from None
        compiler.hiprtcGetCodeSize(program, byref(size))
        code = create_string_buffer(size.value)
        compiler.hiprtcGetCode(program, code)
        return code

    def compile(self, index: int) -> c_void_p:
        return self.load(self.code_object(self.target(index)))

    def unfit_code(self, index: int, kind: str) -> Any:
        """For selftest: the kernel, built for another generation of card. AMD has nothing like PTX to be too new."""
        return self.code_object(b"gfx906" if self.target(index).startswith(b"gfx1") else b"gfx1030")

    def load(self, code: Any) -> c_void_p:
        self.code = code  # HIP may read the image again at launch
        module = result(c_void_p, self.api.hipModuleLoadData, self.code)
        kernel: c_void_p = result(c_void_p, self.api.hipModuleGetFunction, module, b"prove")
        return kernel

    def launch(self, kernel: c_void_p, threads: int, source: c_void_p, destination: c_void_p) -> None:
        self.api.hipModuleLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, None, pointers(source, destination), None)

    def open_blas(self, index: int, preferred: Optional[str]) -> "Rocblas":
        return Rocblas(self._library("librocblas", (5, 4, 3, 0)))

    def has_dma_buf(self, index: int) -> Optional[bool]:
        """HIP does not say."""
        return None

    def can_reach(self, index: int, peer: int) -> bool:
        return bool(result(c_int, self.api.hipDeviceCanAccessPeer, index, peer).value)

    def enable_peer(self, peer: int) -> None:
        self.api.hipDeviceEnablePeerAccess(peer, 0)

    def disable_peer(self, peer: int) -> None:
        self.api.hipDeviceDisablePeerAccess(peer)

    def copy_peer(self, destination: c_void_p, peer: int, source: c_void_p, index: int, size: int) -> None:
        self.api.hipMemcpyPeer(destination, peer, source, index, c_size_t(size))

    def _library(self, name: str, majors: Sequence[int], *older_names: str) -> Library:
        names = list(_versions(name, majors)) + list(older_names)
        return Library([folder + name for name in names for folder in [""] + [each + "/" for each in self.folders]])


class Rocblas:
    def __init__(self, api: Library) -> None:
        self.api = api

    def start(self) -> None:
        self.handle = result(c_void_p, self.api.rocblas_create_handle)

    def use_tensor_cores(self, wanted: bool) -> None:
        """rocBLAS uses the matrix cores by itself."""

    def multiply(self, n: int, a: c_void_p, b: c_void_p, c: c_void_p, adds: bool = False) -> None:
        one, beta = byref(c_float(1)), byref(c_float(adds))
        self.api.rocblas_sgemm(self.handle, _NO_TRANSPOSE, _NO_TRANSPOSE, n, n, n, one, a, n, b, n, beta, c, n)
