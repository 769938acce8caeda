"""One loopback server that stands in for Debian, Ubuntu, NVIDIA, AMD and the package indexes."""

import base64
import functools
import json
import re
import shutil
import sys
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from gpuprov.change.venv import uv

from . import debs, images, packages, wheels
from .cache import cached, run

PASSWORD = "s3cr3t-pass"
_KEY_FILES = (
    "cuda/debian13/x86_64/8793F200.pub",
    "cuda/ubuntu2404/x86_64/3bf863cc.pub",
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
    "python",
)
_SYSTEMS = {"debian": ("trixie", packages.KERNEL, "amd64"), "ubuntu": ("noble", packages.UBUNTU_KERNEL, "generic")}


@functools.cache
def files():
    sources = [Path(module.__file__) for module in (debs, packages, wheels, sys.modules[__name__])]
    recipe = "".join(path.read_text() for path in [*sources, *sorted(Path(__file__).parent.glob("gpu/*.[ch]"))])
    return cached("vendors", recipe + uv.VERSION + str(images.builder()), _build)


def _build(top):
    with tempfile.TemporaryDirectory() as home:
        keys = {name: debs.make_key(home, name) for name in ("vendor", "distribution", "impostor")}
        vendor, radeon = (home, "vendor"), {"origin": "repo.radeon.com"}
        real = list(images.builder()[0].glob("srv/real-packages/*.deb"))
        debs.publish(top / "debian", "trixie", packages.debian(), (home, "distribution"), real=real)
        debs.publish(top / "ubuntu", "noble", packages.ubuntu(), (home, "distribution"), real=real)
        debs.publish(top / "ubuntu", "focal", packages.ubuntu(), (home, "distribution"))
        debs.publish(top / "cuda/debian13/x86_64", "", packages.nvidia_for_debian(), vendor, label="NVIDIA CUDA")
        debs.publish(top / "cuda/ubuntu2404/x86_64", "", packages.nvidia_for_ubuntu(), vendor, label="NVIDIA CUDA")
        debs.publish(top / "nvidia-container/stable/deb/amd64", "", packages.container_toolkit(), vendor)
        debs.publish(top / "rocm/apt/7.2.4", "noble", packages.rocm("7.2.4"), vendor, **radeon)
        debs.publish(top / "rocm/apt/3.5.1", "xenial", packages.xenial(), vendor, **radeon)
        debs.publish(top / "graphics/7.2.4/ubuntu", "noble", [], vendor, **radeon)
        debs.publish(top / "amdgpu/30.30.4/ubuntu", "noble", packages.amdgpu("1:6.16.13-1"), vendor, **radeon)
        debs.publish(top / "amdgpu/31.60/ubuntu", "noble", packages.amdgpu("1:7.1.0-1"), vendor, **radeon)
        debs.publish(top / "amdrocm/core/packages/debian13", "stable", packages.core_sdk(), vendor)
        run("gpgconf", "--homedir", home, "--kill", "all")
    for name in _KEY_FILES:
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(keys["vendor"][1])
    (top / "keys.json").write_text(json.dumps(keys))
    (top / "catalog").mkdir()
    rows = [
        {"id": name, "fingerprint": keys["vendor"][0]}
        for name in ("nvidia", "nvidia-debian13", "nvidia-container", "radeon", "amdrocm")
    ]
    rows.append({"id": "old", "fingerprint": keys["impostor"][0], "retired": "true"})
    (top / "catalog/keys.yml").write_text(json.dumps({"keys": rows}))
    wheels.publish(top / "pypi", wheels.pypi())
    wheels.publish(top / "paddle/cu126", wheels.paddle())
    wheels.publish(top / "pytorch/cpu", [wheels.torch("2.14.1+cpu", None)])
    shutil.copytree(top / "pypi", top / "pypi-with-uv")
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run(*download, "-d", top / "pypi-with-uv/uv", f"uv=={uv.VERSION}")


class Vendors:
    """Under /private the same files need a password. `replaced` maps part of a path to a status or a body."""

    def __init__(self):
        self.replaced = {}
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

    def system(self, name="debian"):
        """Files that make the stand-in the host's only archive. `ubuntu:20.04` and the like also rename the system."""
        family, _, version = name.partition(":")
        suite = {"20.04": "focal"}.get(version, _SYSTEMS[family][0])
        release = (
            f'ID=ubuntu\nID_LIKE=debian\nVERSION_ID="{version}"\n'
            f'VERSION_CODENAME={suite}\nPRETTY_NAME="Ubuntu {version}"\n'
        )
        return {
            "/etc/apt/sources.list": f"deb {self.url}/{family} {suite} main\n",
            "/etc/apt/trusted.gpg.d/lab.asc": self.keys["distribution"][1],
        } | ({"/usr/lib/os-release": release} if version else {})


def image(name="debian", below=images.builder):
    """The builder's tree with a stand-in kernel, and no headers for it."""
    family = name.partition(":")[0]
    _, kernel, flavour = _SYSTEMS[family]
    version = kernel.split("+")[0].split("-")[0] + "-1"
    names = [f"linux-image-{kernel}_{version}.deb", f"linux-image-{flavour}_{version}.deb"]
    script = "dpkg -i " + " ".join(f"/mnt/{family}/pool/main/{each}" for each in names)
    return images.layer(f"{below.__name__}-{family}", script, below(), bind=files())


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
        for part, reply in list(self.vendors.replaced.items()):
            if part in self.path:
                body = reply.encode() if isinstance(reply, str) else reply
                return self._answer(reply, b"") if isinstance(reply, int) else self._answer(200, body)
        return super().send_head()

    def _answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), "Content-Type": "text/html", **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
