"""Loads one card, in a process of its own, and checks every value that it computes or stores.

The matrices hold small whole numbers, so each product is exact in any order and on any card, and their rows and columns
repeat, so the host can work out the right answer. That settles which card is wrong, even where there is only one.
"""

import os
import random
import threading
import time
from array import array
from ctypes import CDLL, c_size_t, c_void_p, string_at
from typing import TYPE_CHECKING, List, Tuple

from .compute import open_runtime
from .events import reply
from .native import Failed, suppress

if TYPE_CHECKING:
    from .shapes import ProofRequest

_LIBC = CDLL(None)
_SHARE_OF_MEMORY = 0.9
_LARGEST_ORDER = 4096
_PRODUCTS_IN_A_SUM = 16  # a wrong value in any of them stays in the sum
_ROWS, _COLUMNS = 13, 17  # after which they repeat; no tile of a GPU's has such a size
_LARGEST_ENTRY = 15  # the sums stay far below 2**24


def main(request: "ProofRequest") -> None:
    try:
        reply(step="start")
        _Burn(request).run(request["burn"])
    except Failed as failure:
        reply(failed=failure.code, detail=failure.detail)
    reply(finished=True)
    os._exit(0)


def _matrices(n: int) -> Tuple[bytes, bytes, bytes]:
    """A, B and the sum of their products, by columns. They are the same for every card."""
    chance = random.Random(0)
    rows, columns = (
        [[chance.randint(-_LARGEST_ENTRY, _LARGEST_ENTRY) for _ in range(n)] for _ in range(count)]
        for count in (_ROWS, _COLUMNS)
    )

    def column(values: List[int]) -> bytes:
        return (array("f", values) * (n // len(values) + 1))[:n].tobytes()

    def matrix(repeated: List[bytes]) -> bytes:
        return b"".join(repeated[number % len(repeated)] for number in range(n))

    sums = [[_PRODUCTS_IN_A_SUM * sum(map(int.__mul__, row, each)) for row in rows] for each in columns]
    a = matrix([column([row[number] for row in rows]) for number in range(n)])
    return a, matrix(list(map(column, columns))), matrix(list(map(column, sums)))


def _available() -> int:
    with open("/proc/meminfo") as file:
        return sum(int(line.split()[1]) for line in file if line.startswith("MemAvailable"))


class _Burn:
    def __init__(self, request: "ProofRequest") -> None:
        runtime = self.runtime = open_runtime(request)
        runtime.start()
        runtime.use(request["index"])
        self.blas = runtime.open_blas(request["index"], request["toolkit"])
        self.blas.start()
        self.n = _LARGEST_ORDER  # by its whole memory, so that the cards of one model do the same work
        while self.n > 64 and 4 * self.n**2 * 32 > runtime.memory()[1]:
            self.n //= 2
        self.size = 4 * self.n**2
        a, b, self.right = _matrices(self.n)
        self.a, self.b, self.fetched = self._stored(a), self._stored(b), runtime.allocate_pinned(self.size)
        self.sums = [self._stored(self.right)]
        self.products = self.wrong = 0
        self.busy = self.told = 0.0

    def run(self, seconds: float) -> None:
        self._fill()
        reply(step="burn")
        began, turn = time.monotonic(), 0
        while time.monotonic() - began < seconds or turn < 2:
            self._turn(self.sums[turn % len(self.sums)], uses_tensor_cores=turn % 2 == 1)
            turn += 1
            self._tell()
        reply(step="read back")
        for buffer in self.sums:
            self.runtime.download(self.fetched, buffer, self.size)
            self._compare()
            self._tell()
        self.told = 0
        self._tell()

    def _stored(self, data: bytes) -> c_void_p:
        buffer = self.runtime.allocate(self.size)
        self.runtime.upload(buffer, data, self.size)
        return buffer

    def _fill(self) -> None:
        """With right answers. Where the card's memory is the host's, the host keeps half of what it had."""
        for wanted in (True, False):  # the library takes its own memory at its first use
            self._turn(self.sums[0], wanted)
        self.busy, self.products, least = 0.0, 0, _available() / 2
        with suppress(Failed):  # a desktop may have taken some since
            for _ in range(int(self.runtime.memory()[0] * _SHARE_OF_MEMORY) // self.size):
                if _available() > least:
                    self.sums.append(self._stored(self.right))
                    self._tell()

    def _turn(self, buffer: c_void_p, uses_tensor_cores: bool) -> None:
        """The host checks what the buffer held while the card fills it anew."""
        self.runtime.download(self.fetched, buffer, self.size)
        self.blas.use_tensor_cores(uses_tensor_cores)
        differences: List[int] = []
        checking = threading.Thread(target=lambda: differences.append(self._differs()))
        checking.start()
        began = time.perf_counter()
        for number in range(_PRODUCTS_IN_A_SUM):
            self.blas.multiply(self.n, self.a, self.b, buffer, adds=number > 0)
        self.runtime.wait()
        self.busy += time.perf_counter() - began
        self.products += _PRODUCTS_IN_A_SUM
        checking.join()
        if any(differences):
            self._compare()

    def _differs(self) -> int:
        """Through libc, which leaves the interpreter free, so that the host's speed is no part of the card's."""
        return int(_LIBC.memcmp(self.fetched, self.right, c_size_t(self.size)))

    def _compare(self) -> None:
        if self._differs():
            found, step = string_at(self.fetched, self.size), 4 * self.n
            pairs = [(found[at : at + step], self.right[at : at + step]) for at in range(0, self.size, step)]
            differing = [(array("f", ours), array("f", right)) for ours, right in pairs if ours != right]
            # As numbers, since -0 is as right as 0.
            self.wrong += sum(sum(map(float.__ne__, ours, right)) for ours, right in differing)

    def _tell(self) -> None:
        """Each second. With nobody left to read it, this ends the process."""
        if time.monotonic() - self.told > 1:
            self.told = time.monotonic()
            tflops = 2 * self.n**3 * self.products / self.busy / 1e12 if self.busy else 0.0
            bytes_held = len(self.sums) * self.size
            reply(burnt={"products": self.products, "wrong": self.wrong, "memory_bytes": bytes_held, "tflops": tflops})
