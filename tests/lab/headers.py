"""NVIDIA's own headers, from this month's wheels on PyPI."""

import shutil
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from .cache import cached, run


def nvml():
    return _of("nvml-header", "nvidia-nvml-dev")


def everything():
    """cuBLAS's headers include the compiler's, which come in the last two."""
    return _of(
        "nvidia-headers",
        "nvidia-cuda-runtime",
        "nvidia-cublas",
        "nvidia-nvml-dev",
        "nvidia-cuda-crt",
        "nvidia-cuda-cccl",
    )


def _of(name, *wheels):
    def build(folder):
        with tempfile.TemporaryDirectory() as fetched:
            run(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "-d", fetched, *wheels)
            for wheel in Path(fetched).iterdir():
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(fetched, [each for each in archive.namelist() if "/include/" in each])
            for include in Path(fetched).glob("nvidia/*/include"):
                shutil.copytree(include, folder, dirs_exist_ok=True)

    return cached(name, f"{wheels} {time.strftime('%Y-%m')}", build)
