"""The vendors' own headers and libraries, from PyPI and Debian. They need no card."""

import subprocess
import tempfile
from pathlib import Path

from . import gpu, images
from .cache import cached, run
from .host import write_files

HIP_PACKAGES = "python3,libamdhip64-6,libhiprtc6"


def hip_6():
    """A tree with HIP 6 and no -dev package, as a host has them. Only Debian's unstable suite carries that release."""

    def build(folder):
        with tempfile.TemporaryDirectory() as keys:
            options = ["--variant=apt", f"--include={HIP_PACKAGES}", f"--keyring={images._archive_keyring(Path(keys))}"]
            # A cache may hold a copy of the suite that is more than a week old.
            run("mmdebstrap", "--mode=root", *options, '--aptopt=Acquire::Check-Valid-Until "false"', "sid", folder)

    return cached("hip6", HIP_PACKAGES, build)


def kfd_card():
    """Files that show ROCr a processor and one MI210, for real_kfd.c to answer for."""
    processor = {"cpu_cores_count": 1, "simd_count": 0, "mem_banks_count": 1, "io_links_count": 1}
    card = {"cpu_cores_count": 0, "simd_count": 416, "mem_banks_count": 1, "io_links_count": 1, "caches_count": 1}
    card |= {"simd_id_base": 1 << 31, "max_waves_per_simd": 8, "lds_size_in_kb": 64, "wave_front_size": 64}
    card |= {"array_count": 8, "simd_arrays_per_engine": 1, "cu_per_simd_array": 14, "simd_per_cu": 4, "num_xcc": 1}
    card |= {"max_slots_scratch_cu": 32, "gfx_target_version": 90010, "vendor_id": 0x1002, "device_id": 0x740F}
    card |= {"location_id": 0x100, "drm_render_minor": 128, "num_cp_queues": 24, "max_engine_clk_fcompute": 1700}
    card |= {"fw_version": 78, "capability": 2 << 12, "unique_id": 1234567890123456789}  # doorbells of the AQL kind
    link = {"type": 2, "weight": 20, "flags": 1}
    tables = {
        "system_properties": {"platform_oem": 0, "platform_id": 0, "platform_rev": 0},
        "nodes/0/properties": processor,
        "nodes/0/mem_banks/0/properties": {"heap_type": 0, "size_in_bytes": 8 << 30},
        "nodes/0/io_links/0/properties": link | {"node_from": 0, "node_to": 1},
        "nodes/1/properties": card,
        "nodes/1/mem_banks/0/properties": {"heap_type": 2, "size_in_bytes": 8 << 30, "width": 4096},
        "nodes/1/caches/0/properties": {"level": 1, "size": 16, "cache_line_size": 64, "type": 9},
        "nodes/1/io_links/0/properties": link | {"node_from": 1, "node_to": 0},
    }
    texts = {name: "".join(f"{key} {value}\n" for key, value in table.items()) for name, table in tables.items()}
    texts |= {"generation_id": "1\n", "nodes/0/gpu_id": "0\n", "nodes/1/gpu_id": "4321\n"}
    tops = ("/sys/devices/virtual/kfd/kfd/topology", "/sys/class/kfd/kfd/topology")
    files = {f"{top}/{name}": text for top in tops for name, text in texts.items()}
    files |= gpu.sysfs(["1002:740f"], "/sys/bus/pci/devices")
    return files | {"/dev/kfd": "", "/dev/dri/renderD128": "", "/sys/module/amdgpu/refcnt": "0\n"}


def with_hip_6(folder, argv, card=False):
    """Runs a command in a throwaway copy of the tree, with this checkout at /mnt."""
    upper = Path(tempfile.mkdtemp(dir=folder), "upper")
    (upper / "sys/devices/system").mkdir(parents=True)
    if card:
        write_files(upper, kfd_card())
        # Debian 12's kfd_ioctl.h includes a header that it does not ship, for the basic types alone.
        write_files(upper, {"/etc/ld.so.preload": "/kfd.so\n", "/drm/drm.h": "#include <linux/types.h>\n"})
        source = Path(__file__).with_name("real_kfd.c")
        run("gcc", "-shared", "-fPIC", "-pthread", "-I", upper, source, "-o", upper / "kfd.so")
    root = upper.parent / "root"
    mounts = f"{images.mount_command([hip_6()], upper, upper.parent)}; mount -t proc proc {root}/proc"
    for source, place in ((Path(__file__).parents[2], "mnt"), ("/sys/devices/system", "sys/devices/system")):
        mounts += f"; mount --bind -o ro {source} {root}/{place}"
    enter = f'exec chroot {root} env -i -C /mnt "$@"'
    command = ["unshare", "-m", "sh", "-ec", f"{mounts}; {enter}", "sh", *argv]
    return subprocess.run(command, capture_output=True, text=True, timeout=400)
