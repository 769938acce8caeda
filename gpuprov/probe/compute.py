"""The compute proof. It runs in a child process, and announces each step first, so a crash or hang names its step.

It and its modules do without `re`, and so without `json`, `glob` and `contextlib`: those cost more than the proof.
"""

import itertools
import os
import sys
import time
from ctypes import c_float, c_uint32, c_void_p, create_string_buffer, sizeof
from typing import TYPE_CHECKING, Callable, Dict, List, Sequence, Union

from . import occupancy
from .events import reply
from .native import ABSENT, UNFIT_CODE, WRONG_ANSWER, Failed, paths_in, suppress

if TYPE_CHECKING:
    from .cuda import Cublas, Cuda
    from .hip import Hip, Rocblas
    from .shapes import ProofRequest, SurveyedGpu

    Runtime = Union[Cuda, Hip]

LEAST_FREE = 1 << 30
_MOST_FOR_ALL_PAIRS = 16
# After one of these, every later call in the process fails too, whichever GPU it is for.
_STICKY = {
    700: "CUDA_ERROR_ILLEGAL_ADDRESS",
    702: "CUDA_ERROR_LAUNCH_TIMEOUT",
    714: "CUDA_ERROR_HARDWARE_STACK_ERROR",
    715: "CUDA_ERROR_ILLEGAL_INSTRUCTION",
    716: "CUDA_ERROR_MISALIGNED_ADDRESS",
    717: "CUDA_ERROR_INVALID_ADDRESS_SPACE",
    718: "CUDA_ERROR_INVALID_PC",
    719: "CUDA_ERROR_LAUNCH_FAILED",
    721: "CUDA_ERROR_TENSOR_MEMORY_LEAK",
}
MAKING_A_FAULT = "make the fault"
_THREADS = 256
_ORDER = 16
_BUFFER = 1 << 20
_TIMED_COPY = 128 << 20
_LINK = ("current_link_speed", "max_link_speed", "current_link_width", "max_link_width")


def main(request: "ProofRequest") -> None:
    gpus = _survey(request)
    if request["compute"]:
        try:
            _prove_all(request, {gpu["address"]: gpu for gpu in gpus})
        except Failed as failure:
            reply(failed=failure.code, detail=failure.detail)
    reply(libraries=_loaded_libraries(), finished=True)
    sys.stderr.flush()
    os._exit(0)  # tearing a runtime down takes time, and can hang on a sick driver


def _survey(request: "ProofRequest") -> List["SurveyedGpu"]:
    reply(step="survey")
    gpus: List["SurveyedGpu"] = []
    try:
        gpus = occupancy.nvidia() if request["vendor"] == "nvidia" else occupancy.amd(request["root"], request["apus"])
        reply(survey=gpus)
    except Failed as failure:
        reply(survey_failed=failure.code)
    return gpus


def open_runtime(request: "ProofRequest") -> "Runtime":
    if request["vendor"] == "nvidia":
        from .cuda import Cuda

        return Cuda()
    from .hip import Hip

    cores = [core for top in paths_in("/opt", "rocm") for core in paths_in(top, "core-")]
    folders = sorted(filter(os.path.lexists, [top + "/lib" for top in ["/opt/rocm"] + cores]))
    for pattern in request["folders"]:
        import glob

        folders += glob.glob(pattern)
    return Hip(folders)


def _is_busy(gpu: "SurveyedGpu") -> bool:
    return gpu.get("free", LEAST_FREE) < LEAST_FREE or any(holder["compute"] for holder in gpu["holders"])


def _prove_all(request: "ProofRequest", gpus: Dict[str, "SurveyedGpu"]) -> None:
    reply(step="load")
    runtime = open_runtime(request)
    reply(step="initialise")
    addresses = [runtime.address(index) for index in range(runtime.start())]
    reply(visible=addresses)
    proven = {}
    for index, address in enumerate(addresses):
        gpu = gpus.get(address[:-1] + "0") or gpus.get(address)
        if address[:-1] in [each[:-1] for each in request["skip"]]:  # partitions differ in the function alone
            reply(gpu=index, ignored=True)
            continue
        if gpu and _is_busy(gpu):
            reply(gpu=index, busy=True)
            continue
        try:
            proven[index] = _prove(runtime, index, request)
            reply(gpu=index, passed=True, link=read_link(request["root"], address), dma_buf=runtime.has_dma_buf(index))
            if request["bench"]:
                _bench(runtime, index, request)
        except Failed as failure:
            reply(gpu=index, failed=failure.code, detail=failure.detail)
            if failure.code in _STICKY:
                return
    _prove_pairs(runtime, proven, bool(request.get("burn")))


def _prove_pairs(runtime: "Runtime", proven: Dict[int, List[c_void_p]], is_timed: bool) -> None:
    order = list(proven)
    large = {}
    for index in order if is_timed and len(order) > 1 else ():
        runtime.use(index)
        large[index] = runtime.allocate(_TIMED_COPY)
    ring = list(zip(order, order[1:] + order[:1]))  # partitioned cards have thousands of pairs
    for index, peer in itertools.permutations(order, 2) if len(order) <= _MOST_FOR_ALL_PAIRS else ring:
        reply(pair=[index, peer], step="peer copy")
        try:
            direct = _copy_to_peer(runtime, index, peer, proven)
            speeds = {"peer_gb_s": _peer_speed(runtime, index, peer, large, direct)} if large else {}
            reply(pair=[index, peer], passed=True, direct=direct, speeds=speeds)
        except Failed as failure:
            reply(pair=[index, peer], failed=failure.code, detail=failure.detail)
            if failure.code in _STICKY:
                return


def _prove(runtime: "Runtime", index: int, request: "ProofRequest") -> List[c_void_p]:
    reply(gpu=index, step="context")
    runtime.use(index)
    reply(gpu=index, step="allocate")
    buffers = [runtime.allocate(_BUFFER) for _ in range(3)]
    numbers = (c_uint32 * _THREADS).from_buffer_copy(os.urandom(4 * _THREADS))
    runtime.upload(buffers[0], numbers, sizeof(numbers))
    kernel = _kernel(runtime, index)
    reply(gpu=index, step="launch")
    runtime.launch(kernel, _THREADS, buffers[0], buffers[1])
    runtime.wait()
    reply(gpu=index, step="compare")
    answer = (c_uint32 * _THREADS)()
    runtime.download(answer, buffers[1], sizeof(answer))
    _compare(list(answer), [(number * number + place) % 2**32 for place, number in enumerate(numbers)])
    reply(gpu=index, step="blas")
    try:
        blas = runtime.open_blas(index, request["toolkit"])
    except Failed as failure:
        if failure.code == ABSENT:
            return buffers
        raise
    blas.start()
    _multiply(runtime, blas, buffers)
    reply(gpu=index, blas=True)
    return buffers


def _kernel(runtime: "Runtime", index: int) -> c_void_p:
    unfit = None
    if UNFIT_CODE in os.environ:
        reply(gpu=index, step=MAKING_A_FAULT)
        unfit = runtime.unfit_code(index, os.environ[UNFIT_CODE])
    reply(gpu=index, step="compile")
    return runtime.compile(index) if unfit is None else runtime.load(unfit)


def _multiply(runtime: "Runtime", blas: Union["Cublas", "Rocblas"], buffers: List[c_void_p]) -> None:
    """Small whole numbers, so that the product is exact in any precision the library picks."""
    n = _ORDER
    a, b = ([byte % 8 for byte in os.urandom(n * n)] for _ in range(2))
    for buffer, matrix in zip(buffers, (a, b)):
        runtime.upload(buffer, (c_float * (n * n))(*matrix), 4 * n * n)
    blas.multiply(n, buffers[0], buffers[1], buffers[2])
    runtime.wait()
    product = (c_float * (n * n))()
    runtime.download(product, buffers[2], sizeof(product))
    rows, columns = [a[row::n] for row in range(n)], [b[column * n : column * n + n] for column in range(n)]
    _compare(list(product), [sum(x * y for x, y in zip(row, column)) for column in columns for row in rows])


def _copy_to_peer(runtime: "Runtime", index: int, peer: int, buffers: Dict[int, List[c_void_p]]) -> bool:
    sent, received = os.urandom(_BUFFER), create_string_buffer(_BUFFER)
    runtime.use(index)
    direct = runtime.can_reach(index, peer)
    if direct:
        runtime.enable_peer(peer)
    runtime.upload(buffers[index][0], sent, _BUFFER)
    runtime.copy_peer(buffers[peer][1], peer, buffers[index][0], index, _BUFFER)
    runtime.wait()
    if direct:
        runtime.disable_peer(peer)  # without NVSwitch, a card may have only eight peers at once
    runtime.use(peer)
    runtime.download(received, buffers[peer][1], _BUFFER)
    if received.raw != sent:
        raise Failed(WRONG_ANSWER, "the copy differs from what was sent")
    return direct


def _peer_speed(runtime: "Runtime", index: int, peer: int, buffers: Dict[int, c_void_p], direct: bool) -> float:
    runtime.use(index)
    if direct:
        runtime.enable_peer(peer)
    rate = _per_second(runtime, lambda: runtime.copy_peer(buffers[peer], peer, buffers[index], index, _TIMED_COPY), 0.1)
    if direct:
        runtime.disable_peer(peer)
    return rate * _TIMED_COPY / 1e9


def _bench(runtime: "Runtime", index: int, request: "ProofRequest") -> None:
    reply(gpu=index, step="bench")
    n = 4096
    size = 4 * n * n
    a, b, c = (runtime.allocate(size) for _ in range(3))
    host = runtime.allocate_pinned(size)

    def per_second(work: Callable[[], None]) -> float:
        return _per_second(runtime, work, 0.3)

    speeds = {"link_gb_s": size * per_second(lambda: runtime.upload(a, host, size)) / 1e9}
    link = read_link(request["root"], runtime.address(index))
    speeds["memory_gb_s"] = 2 * size * per_second(lambda: runtime.copy(b, a, size)) / 1e9
    with suppress(Failed):
        blas = runtime.open_blas(index, request["toolkit"])
        blas.start()
        speeds["fp32_tflops"] = 2 * n**3 * per_second(lambda: blas.multiply(n, a, b, c)) / 1e12
    reply(gpu=index, passed=True, speeds=speeds, link=link)


def _per_second(runtime: "Runtime", work: Callable[[], None], seconds: float) -> float:
    work()
    runtime.wait()
    rounds, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        for _ in range(4):
            work()
        runtime.wait()
        rounds += 4
    return rounds / (time.perf_counter() - start)


def _compare(found: Sequence[float], expected: List[int]) -> None:
    wrong = sum(left != right for left, right in zip(found, expected))
    if wrong:
        raise Failed(WRONG_ANSWER, "%d of %d values are wrong" % (wrong, len(expected)))


def read_link(root: str, address: str) -> Dict[str, str]:
    """Read while the context is open, since an idle card slows its link. The slot's own limits come too."""
    card = os.path.realpath("%s/sys/bus/pci/devices/%s" % (root, address))
    while _attribute(os.path.dirname(card), "vendor") == "0x1002":  # AMD's cards hold a PCIe switch of their own
        card = os.path.dirname(card)
    folders = (("", card), ("slot_", os.path.dirname(card)))
    found = {prefix + name: _attribute(folder, name) for prefix, folder in folders for name in _LINK}
    return {name: text for name, text in found.items() if text}


def _attribute(folder: str, name: str) -> str:
    with suppress(OSError), open(folder + "/" + name) as file:
        return file.read().strip()
    return ""


def _loaded_libraries() -> List[str]:
    with suppress(OSError), open("/proc/self/maps") as maps:
        paths = {line.split(None, 5)[-1].strip() for line in maps}
        return sorted(path for path in paths if "/libcuda.so" in path or "/libamdhip64" in path)
    return []
