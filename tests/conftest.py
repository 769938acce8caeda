import contextlib
import os

import pytest

from .lab import gpu, images, projects
from .lab import vendors as stand_ins
from .lab.host import Host
from .lab.provisioned import layers

A100, MI300X, RX580 = "10de:20b0", "1002:74a1", "1002:67df"
RECEIPT = "/var/lib/gpuprov/receipt.json"
WHEELS_ONLY = ["--gpu", "a100", "--driver", "none", "--toolkit", "none"]


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    os.environ.update(
        XDG_STATE_HOME=str(tmp_path_factory.mktemp("state")), ANSIBLE_HOME=str(tmp_path_factory.mktemp("ansible"))
    )
    os.environ.update(LC_ALL="C.UTF-8")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_modifyitems(items):
    for item in items:
        if "boot" in item.fixturenames:
            item.add_marker(pytest.mark.lab)


@pytest.fixture(scope="session")
def _server():
    with stand_ins.Vendors() as server:
        yield server


@pytest.fixture
def vendors(_server):
    yield _server
    _server.replaced.clear()
    _server.republished.clear()
    _server.stalled.clear()


@pytest.fixture
def indexes(tmp_path):
    with projects.Indexes(tmp_path / "indexes") as server:
        yield server


@pytest.fixture
def boot():
    """Boots hosts that are gone when the test ends, however it ends."""
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Host(*arguments, **options))


@pytest.fixture
def machine(boot, vendors):
    """A host whose archives are the stand-ins. With cards it passes for real hardware."""

    def make(*cards, system="debian", name="gpu1", files=None, below=images.builder, **options):
        extra = vendors.system(system) | (gpu.fitted(*cards) if cards else {}) | (files or {})
        return boot(stand_ins.image(system, below), name, extra, **options)

    return make


@pytest.fixture
def provisioned(boot, vendors, tmp_path_factory, worker_id):
    """A fresh copy of a host that gpuprov has set up: `nvidia` with everything, `driver` alone, or `amd`."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent
    return lambda kind, name="gpu1": boot(layers(kind, vendors, shared), name)
