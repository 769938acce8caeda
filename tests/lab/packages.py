"""The parts that stand-in packages are made of, and Debian's stand-ins, some of which fail on purpose."""

from pathlib import Path

from .debs import Deb
from .gpu import SMI, library

KERNEL, NEWER_KERNEL, HOSTILE_KERNEL = (f"6.12.{number}+lab-amd64" for number in (10, 11, 200))
LIB = "/usr/lib/x86_64-linux-gnu"
# Branch 610 does not compile, and branch 615 has a maintainer script that fails.
VENDOR_BUILDS = ("595.45.04", "595.58.03", "610.57.04", "615.10.01", "620.10.01")
_MODULE = """#include <linux/module.h>
%s
MODULE_LICENSE("GPL");
MODULE_DESCRIPTION("a stand-in");
MODULE_VERSION("%s");
"""
_SERVICE = "[Service]\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=multi-user.target\n"
_CTK = f"""#!/bin/sh -e
[ "$1" = cdi ] || exec echo stand-in
mkdir -p /var/run/cdi
exec > /var/run/cdi/nvidia.yaml
printf 'cdiVersion: 0.5.0\\nkind: nvidia.com/gpu\\ndevices:\\n- name: all\\n  containerEdits:\\n    deviceNodes:\\n'
for node in /dev/nvidia*; do echo "    - path: $node"; done
echo '    mounts:'
for name in {LIB}/libcuda.so.1 {LIB}/libnvidia-*.so.1; do
  echo "    - {{hostPath: $name, containerPath: $name, options: [ro, bind]}}"
done
"""
CONTAINER_PROGRAMS = {"/usr/bin/nvidia-ctk": _CTK, "/usr/bin/nvidia-container-runtime": '#!/bin/sh\nexec runc "$@"\n'}
# DKMS falls back on the system's compiler, which fails thus on a kernel that a newer one built.
_COMPILER_CHECK = """! grep -qs 'CONFIG_CC_VERSION_TEXT=.*gcc-12 ' "/boot/config-$1" ||
  [ -x /usr/bin/gcc-12 -a -x /usr/bin/g++-12 ] && exit 0
echo "cc: error: unrecognized command-line option '-ftrivial-auto-var-init=zero'"; exit 1
"""
_MAKE = (
    'MAKE[0]="sh compiler.sh $kernelver && '
    'make -C $kernel_source_dir M=$dkms_tree/$PACKAGE_NAME/$PACKAGE_VERSION/build modules"\n'
)
# Until it has started, CUDA answers 802. On NVLink 5 it will not start without ib_umad.
_START_FABRIC = """#!/bin/sh -e
if grep -qs SW_MNG /sys/bus/pci/devices/*/vpd && [ ! -d /sys/module/ib_umad ]; then
  echo 'Kernel module "ib_umad" has not been loaded, fabric manager cannot be started' >&2; exit 1
fi
[ ! -e /run/standin/faults ] || sed -i '/^cuInit 802$/d' /run/standin/faults
"""


def tool(says, status=0):
    return f"#!/bin/sh\necho '{says}'\nexit {status}\n"


def shared(source, soname, folder=LIB, version=""):
    real = f"{soname.rpartition('.')[0]}.{version}" if version else soname
    return {f"{folder}/{real}": library(source, soname, version)} | (
        {f"{folder}/{soname}": Path(real)} if version else {}
    )


def dkms(package, version, name, module, conflicts="", depends="", component="main"):
    number = version.split("-")[0].split(":")[-1]
    folder, flaw = (
        f"/usr/src/{name}-{number}",
        "#error this branch is too old for the kernel" * number.startswith("610"),
    )
    conf = f'PACKAGE_NAME="{name}"\nPACKAGE_VERSION="{number}"\nBUILT_MODULE_NAME[0]="{module}"\n'
    files = {
        f"{folder}/dkms.conf": conf + 'DEST_MODULE_LOCATION[0]="/updates/dkms"\nAUTOINSTALL=yes\n' + _MAKE,
        f"{folder}/compiler.sh": _COMPILER_CHECK,
        f"{folder}/Makefile": f"obj-m := {module}.o\n",
        f"{folder}/{module}.c": _MODULE % (flaw, number),
    }
    scripts = {
        "postinst": (
            f'[ "$1" != configure ] || /usr/lib/dkms/common.postinst {name} {number} /usr/share/{package} "" "$2"'
        ),
        "prerm": f"dkms remove -m {name} -v {number} --all || true",
    }
    return Deb(package, version, ", ".join(filter(None, ["dkms", depends])), files, conflicts, scripts, component)


def service(name, version, depends="", unit=None):
    return Deb(name, version, depends, {f"/usr/lib/systemd/system/{unit or name}.service": _SERVICE})


def fabric_manager(name, version, depends=""):
    start = "/usr/bin/nvidia-fabricmanager-start.sh"
    unit = _SERVICE.replace("ExecStart=", f"ExecStartPre={start}\nExecStart=")
    files = {"/usr/lib/systemd/system/nvidia-fabricmanager.service": unit, start: _START_FABRIC}
    return Deb(name, version, depends, files)


def kernel(release, flavour, headers_need_image, compiler=""):
    version, image = release.split("+")[0].split("-")[0] + "-1", f"linux-image-{release}"
    files = {f"/boot/vmlinuz-{release}": "a stand-in", f"/usr/lib/modules/{release}/modules.dep": ""}
    files |= {f"/usr/lib/modules/{release}/modules.{name}": "" for name in ("order", "builtin", "builtin.modinfo")}
    files |= {f"/boot/config-{release}": f'CONFIG_CC_VERSION_TEXT="{compiler}"\n'} if compiler else {}
    build = {f"/usr/lib/modules/{release}/build": Path("/usr/src/real-headers")}
    hook = {"postinst": f"/etc/kernel/header_postinst.d/dkms {release}"}
    return [
        Deb(image, version, files=files),
        Deb(f"linux-headers-{release}", version, image * headers_need_image, build, scripts=hook),
        Deb(f"linux-image-{flavour}", version, image),
        Deb(f"linux-headers-{flavour}", version, f"linux-headers-{release}"),
    ]


def build_tools():
    """For trials with nothing installed. Lab hosts have the real ones, which are newer."""
    return [Deb(name, "0-1") for name in ("dkms", "gcc", "make")]


def nvidia_libraries(number):
    sonames = {"cuda": "libcuda.so.1", "nvml": "libnvidia-ml.so.1", "blas": "libnvidia-ptxjitcompiler.so.1"}
    return [shared(source, soname, version=number) for source, soname in sonames.items()]


def driver_libraries(number):
    return {path: content for files in nvidia_libraries(number) for path, content in files.items()}


def debian_style_driver(version, open_name, component="main"):
    number, same = version.split("-")[0], f"(= {version})"
    cuda, nvml, jit = nvidia_libraries(number)
    modules = "nvidia-open-kernel-dkms, nvidia-kernel-open-dkms, nvidia-kernel-dkms"
    failing = {"postinst": "echo 'the daemon refuses to start' >&2; exit 1"} if number.startswith("615") else {}
    debs = [
        dkms(open_name, version, "nvidia", "nvidia", modules, f"firmware-nvidia-gsp {same}"),
        dkms("nvidia-kernel-dkms", version, "nvidia", "nvidia", modules, f"firmware-nvidia-gsp {same}"),
        Deb("libcuda1", version, f"libnvidia-ptxjitcompiler1 {same}", cuda),
        Deb("libnvidia-ml1", version, files=nvml),
        Deb("libnvidia-ptxjitcompiler1", version, files=jit),
        Deb("nvidia-smi", version, f"libnvidia-ml1 {same}", {"/usr/bin/nvidia-smi": SMI}, scripts=failing),
        *(Deb(name, version) for name in ("libnvidia-cfg1", "firmware-nvidia-gsp", "nvidia-driver")),
        service("nvidia-persistenced", version),
    ]
    for deb in debs:
        deb.component = component
    return debs


def rocm_files(prefix):
    lib = f"{prefix}/lib" if prefix else LIB
    files = shared("hip", "libamdhip64.so.7" if prefix else "libamdhip64.so.5", lib) | shared(
        "blas", "librocblas.so.5", lib
    )
    return files | {f"{prefix}/bin/rocminfo": tool("ROCk module is loaded")} if prefix else files


def debian():
    cuda = ["libcudart12", "libnvrtc12", "libcufft11", "libcurand10", "libcusolver11", "libcusparse12"]
    return [
        *(deb for release in (KERNEL, NEWER_KERNEL) for deb in kernel(release, "amd64", True)),
        *build_tools(),
        Deb("g++-14"),  # the real headers name gcc-14
        *kernel(HOSTILE_KERNEL, "amd64", True)[:2],
        *debian_style_driver("550.163.01-2", "nvidia-open-kernel-dkms", "non-free"),
        # As in Debian 12: security updates have moved libcuda1 on, and left the open module behind.
        *debian_style_driver("550.200.01-1", "unused", "non-free")[1:],
        *(Deb(name, "12.4.127-1", component="non-free") for name in cuda),
        Deb("libcublas12", "12.4.5-1", files=shared("blas", "libcublas.so.12"), component="non-free"),
        Deb("nvidia-cuda-toolkit", files={"/usr/bin/nvcc": tool("release 12.4")}, component="non-free"),
        Deb("firmware-amd-graphics", component="non-free-firmware"),
        Deb("rocminfo", "6.1.2-2", files={"/usr/bin/rocminfo": tool("ROCk module is NOT loaded", 1)}),
        Deb("libamdhip64-5", "5.7.1-6", files=rocm_files("")),
        *(Deb(name) for name in ("clinfo", "rocm-smi", "rocm-opencl-icd", "librocblas0", "librccl1", "librocblas-dev")),
        Deb("hipcc", files={"/usr/bin/hipcc": tool("HIP version: 5.7")}),
        *(Deb(name) for name in ("libatomic1", "libquadmath0", "bystander")),
        Deb("python3.13-dev", files={"/usr/include/python3.13/Python.h": ""}),
        Deb("needs-rocminfo", depends="rocminfo"),
        Deb("hates-firmware", conflicts="firmware-amd-graphics"),
    ]


def cuda(*releases):
    return [
        deb
        for release in releases
        for dashed, prefix in [(release.replace(".", "-"), f"/usr/local/cuda-{release}")]
        for deb in (
            Deb(
                f"cuda-libraries-{dashed}",
                files=shared("blas", f"libcublas.so.{release[:2]}", f"{prefix}/lib64")
                | shared("blas", f"libcudart.so.{release[:2]}", f"{prefix}/lib64"),
            ),
            Deb(f"cuda-toolkit-{dashed}", files={f"{prefix}/bin/nvcc": tool(f"release {release}")}),
        )
    ]


def nvidia_for_debian():
    debs = [
        *cuda("13.1", "13.2", "13.3", "13.4", "13.5"),
        Deb("libcudnn9-cuda-13"),
        Deb("libnccl2", "2.28.3-1+cuda13.5"),
        Deb("libnccl2", "2.29.0-1+cuda13.6"),
    ]
    for number in VENDOR_BUILDS:
        version = f"{number}-1"
        needs = ", ".join(f"{name} (= {version})" for name in ("libcuda1", "nvidia-smi", "nvidia-persistenced"))
        debs += [*debian_style_driver(version, "nvidia-kernel-open-dkms"), Deb("nvidia-driver-cuda", version, needs)]
        debs += [fabric_manager("nvidia-fabricmanager", version), Deb("libnvidia-nscq", version)]
    for branch in {number[:3] for number in VENDOR_BUILDS}:
        pin = {
            "/etc/apt/preferences.d/nvidia-driver-pin": (
                f"Package: *nvidia* libcuda1\nPin: version {branch}.*\nPin-Priority: 1000\n"
            )
        }
        debs.append(Deb(f"nvidia-driver-pinning-{branch}", files=pin))
    return debs


def container_toolkit():
    return [Deb("nvidia-container-toolkit", "1.20.0-1", files=CONTAINER_PROGRAMS)]


def xenial():
    files = rocm_files("/opt/rocm-3.5.1") | {"/opt/rocm-3.5.1/bin/hipcc": tool("HIP version")}
    return [
        dkms("rocm-dkms", "3.5.1-34", "amdgpu", "amdgpu"),
        Deb("rocm-dev", files=files),
        Deb("rocm-libs"),
        Deb("rccl"),
    ]
