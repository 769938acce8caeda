"""One loopback server that stands in for Debian, Ubuntu, NVIDIA, AMD and the package indexes."""

import base64
import functools
import json
import re
import shutil
import sys
import tempfile
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from gpuprov.change.venv import uv

from . import debs, images, packages, wheels
from .cache import cached, run
from .published import amd, jetson, nvidia, ubuntu

PASSWORD = "s3cr3t-pass"
_KEY_FILES = (
    "cuda/debian13/x86_64/8793F200.pub",
    "cuda/ubuntu2404/x86_64/3bf863cc.pub",
    "cuda/ubuntu2204/x86_64/3bf863cc.pub",
    "jetson/jetson-ota-public.asc",
    "nvidia-container/gpgkey",
    "rocm/rocm.gpg.key",
    "amdrocm/gpg/packages.gpg",
)
_MIRRORS = (
    "cuda",
    "nvidia-container",
    "rocm",
    "amdgpu",
    "graphics",
    "amdrocm",
    "amd-frameworks",
    "pytorch",
    "paddle",
    "jetson",
    "jetson-wheels",
    "jetson-ai-lab",
    "python",
)
# These answer 403, not 404, for a name that they do not host (ROCm/rocm-cli, runtimes/uv.toml).
_FORBIDDING = ("/amd-frameworks/", "/amdrocm/whl-next/")
_NVIDIA, _RADEON = {"origin": "NVIDIA", "label": "NVIDIA CUDA"}, {"origin": "repo.radeon.com"}
# Folder: its suite, its packages, and what its Release file says of it.
REPOSITORIES = {
    "cuda/debian13/x86_64": ("", packages.nvidia_for_debian, _NVIDIA),
    "cuda/ubuntu2404/x86_64": ("", nvidia.repository, _NVIDIA),
    "cuda/ubuntu2204/x86_64": ("", nvidia.repository, _NVIDIA),
    "nvidia-container/stable/deb/amd64": ("", packages.container_toolkit, {}),
    "jetson/common": (jetson.SUITE, jetson.common, {"origin": "Nvidia"}),
    "jetson/t234": (jetson.SUITE, jetson.t234, {"origin": "Nvidia"}),
    "rocm/apt/7.2.4": ("noble", amd.rocm, _RADEON),
    "rocm/apt/3.5.1": ("xenial", packages.xenial, _RADEON),
    "graphics/7.2.4/ubuntu": ("noble", list, _RADEON),
    **{f"amdgpu/{each}/ubuntu": ("noble", functools.partial(amd.driver, each), _RADEON) for each in amd.DRIVERS},
    "amdrocm/core/packages/debian13": ("stable", amd.core_sdk, {}),
    "amdrocm/core/packages/ubuntu2404": ("stable", amd.core_sdk, {}),
}


@functools.cache
def files():
    sources = [Path(module.__file__) for module in (debs, packages, wheels, sys.modules[__name__])]
    sources += sorted(Path(__file__).parent.glob("published/*.py"))
    recipe = "".join(path.read_text() for path in [*sources, *sorted(Path(__file__).parent.glob("gpu/*.*[ch]"))])
    return cached("vendors", recipe + uv.VERSION + str(images.builder()), _build)


def _build(top):
    with tempfile.TemporaryDirectory() as home:
        keys = {name: debs.make_key(home, name) for name in ("vendor", "distribution", "impostor")}
        real = list(images.builder()[0].glob("srv/real-packages/*.deb"))
        debs.publish(top / "debian", "trixie", packages.debian(), (home, "distribution"), "Debian", real=real)
        for suite in ubuntu.KERNELS:
            own = real if suite != "focal" else ()
            debs.publish(top / "ubuntu", suite, ubuntu.archive(suite), (home, "distribution"), "Ubuntu", real=own)
        for folder, (suite, contents, facts) in REPOSITORIES.items():
            debs.publish(top / folder, suite, contents(), (home, "vendor"), **facts)
        (top / "vendor.key").write_text(run("gpg", "--homedir", home, "--armor", "--export-secret-keys", "vendor"))
        run("gpgconf", "--homedir", home, "--kill", "all")
    for name in _KEY_FILES:
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(keys["vendor"][1])
    (top / "keys.json").write_text(json.dumps(keys))
    (top / "catalog").mkdir()
    rows = [
        {"id": name, "fingerprint": keys["vendor"][0]}
        for name in ("nvidia", "nvidia-debian13", "nvidia-container", "radeon", "amdrocm", "jetson")
    ]
    rows.append({"id": "old", "fingerprint": keys["impostor"][0], "retired": "true"})
    (top / "catalog/keys.yml").write_text(json.dumps({"keys": rows}))
    wheels.publish(top / "pypi", wheels.pypi())
    wheels.publish(top / "amd-frameworks/whl-multi-arch", wheels.amd_frameworks())
    wheels.publish(top / "amdrocm/whl-next", wheels.amd_torch())
    wheels.publish(top / "jetson-ai-lab", [wheels.torch("2.8.0", "12.6", ["sm_87"])])
    wheels.publish(top / "paddle/cu126", wheels.paddle())
    wheels.publish(top / "pytorch/cpu", [wheels.torch("2.14.1+cpu", None)])
    shutil.copytree(top / "pypi", top / "pypi-with-uv")
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run(*download, "-d", top / "pypi-with-uv/uv", f"uv=={uv.VERSION}")


class Vendors:
    """Under /private the same files need a password. `replaced` maps part of a path to a status or a body."""

    def __init__(self):
        self.replaced = {}
        self.republished = {}
        self.stalled = set()  # parts of paths that get no answer meanwhile
        self.keys = json.loads((files() / "keys.json").read_text())
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Handler, self))
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.catalog = str(files() / "catalog")

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    @property
    def variables(self):
        mirrors = {name: f"{self.url}/{name}" for name in _MIRRORS}
        return {"gpuprov_mirrors": mirrors, "gpuprov_catalog": self.catalog, "gpuprov_pip_index": f"{self.url}/pypi"}

    @property
    def flags(self):
        mirrors = ",".join(f"{name}={self.url}/{name}" for name in _MIRRORS)
        return ["--mirror", mirrors, "--catalog", self.catalog, "--pip-index", f"{self.url}/pypi"]

    def republish(self, folder, contents, scratch):
        """Serves other packages in one of the REPOSITORIES, as on another day."""
        suite, usual, facts = REPOSITORIES[folder]
        copy, home = Path(tempfile.mkdtemp(dir=scratch)), tempfile.mkdtemp()
        shutil.copytree(files() / folder, copy, dirs_exist_ok=True, copy_function=shutil.copy)
        for deb in (deb for deb in usual() if deb not in contents):
            next(copy.rglob(deb.file_name)).unlink()
        next(copy.rglob("InRelease")).unlink()
        run("gpg", "--homedir", home, "--import", files() / "vendor.key")
        debs.publish(copy, suite, contents, (home, "vendor"), **facts)
        run("gpgconf", "--homedir", home, "--kill", "all")
        shutil.rmtree(home, ignore_errors=True)
        self.republished[folder] = copy

    def system(self, name="debian"):
        """Files that make the stand-in the host's only archive. `ubuntu:20.04` and the like also rename the system."""
        family, _, version = name.partition(":")
        release = (
            f'ID=ubuntu\nID_LIKE=debian\nVERSION_ID="{version}"\n'
            f'VERSION_CODENAME={_suite(name)}\nPRETTY_NAME="Ubuntu {version}"\n'
        )
        components = "main restricted universe multiverse" if version else "main"
        return {
            "/etc/apt/sources.list": f"deb {self.url}/{family} {_suite(name)} {components}\n",
            "/etc/apt/trusted.gpg.d/lab.asc": self.keys["distribution"][1],
        } | ({"/usr/lib/os-release": release} if version else {})


def _suite(system):
    return ubuntu.RELEASES.get(system.partition(":")[2], "trixie")


def image(name="debian", below=images.builder):
    return images.with_bytecode(plain_image(name, below))


def plain_image(name="debian", below=images.builder):
    """The builder's tree with a stand-in kernel, and no headers for it."""
    family, suite = name.partition(":")[0], _suite(name)
    kernel, flavour = ubuntu.KERNELS.get(suite, (packages.KERNEL, "amd64"))[:2]
    version = kernel.split("+")[0].split("-")[0] + "-1"
    names = [f"linux-image-{kernel}_{version}.deb", f"linux-image-{flavour}_{version}.deb"]
    names += ["g++-14_99.0-1.deb"] if family == "debian" else []  # beside the builder's real gcc-14
    script = "dpkg -i " + " ".join(f"/mnt/{family}/pool/{suite}/main/{each}" for each in names)
    script += "; mkdir -p /usr/include/python3.13; touch /usr/include/python3.13/Python.h"  # so that torch needs no apt
    return images.layer(f"{below.__name__}-{suite}", script, below(), bind=files())


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def __init__(self, vendors, *arguments):
        self.vendors = vendors
        super().__init__(*arguments, directory=files())

    def send_head(self):
        self.path = re.sub(r"^http://[^/]+", "", self.path)  # as a proxy gets it
        if self.path.startswith("/private/"):
            if self.headers["Authorization"] != "Basic " + base64.b64encode(f"lab:{PASSWORD}".encode()).decode():
                return self._answer(401, b"", {"WWW-Authenticate": 'Basic realm="lab"'})
            self.path = self.path.removeprefix("/private")
        while any(part in self.path for part in list(self.vendors.stalled)):
            time.sleep(0.1)
        for part, reply in list(self.vendors.replaced.items()):
            if part in self.path:
                body = reply.encode() if isinstance(reply, str) else reply
                return self._answer(reply, b"") if isinstance(reply, int) else self._answer(200, body)
        if self.path.startswith(_FORBIDDING) and not Path(self.translate_path(self.path)).exists():
            return self._answer(403, b"")
        return super().send_head()

    def translate_path(self, path):
        found = super().translate_path(path)
        for folder, copy in list(self.vendors.republished.items()):
            found = found.replace(str(files() / folder), str(copy))
        return found

    def _answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), "Content-Type": "text/html", **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
