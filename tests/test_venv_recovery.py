"""After a power cut, a venv's owner goes on working in it, and the next run takes nothing from under her."""

import subprocess
import time

import pytest

from .commands import GPUPROV, on
from .conftest import WHEELS_ONLY

pytestmark = pytest.mark.slow
SITE = "ml/lib/python3.13/site-packages"
_PAUSE = "/usr/lib/python3/dist-packages/pause"
_HOOK = """import os, sys, time
def pause(event, arguments):
    if event == "os.rename" and str(arguments[0]).startswith(".gpuprov/work/") and arguments[1].endswith(%r):
        open("/tmp/paused", "w").close()
        time.sleep(600)
sys.addaudithook(pause)
"""


def apply_until(host, vendors, name):
    """Cuts the power just before the swap puts this file in its place."""
    host.write({f"{_PAUSE}.py": _HOOK % name, f"{_PAUSE}.pth": "import pause\n"})
    request = [*vendors.flags, *WHEELS_ONLY, "--framework", "torch==2.14.1", "--venv", "/home/alice/ml", "--yes"]
    with subprocess.Popen([*GPUPROV, "apply", *host.target, *request], stdout=subprocess.PIPE, text=True) as run:
        while not host.path("/tmp/paused").exists():
            assert run.poll() is None
            time.sleep(0.2)
        host.run(f"rm {_PAUSE}.*")
        host.cut_power()
        said = run.communicate()[0]
    assert "The connection was lost" in said and "All items completed" not in said
    host.boot()


@pytest.mark.parametrize("is_hers", [False, True])
def test_what_she_installed_since_keeps_what_it_needs(machine, vendors, is_hers):
    host = machine()
    host.run("python3 -m venv ml" * is_hers, "alice")
    apply_until(host, vendors, "record.json")
    host.run(f"ml/bin/pip install -q -i {vendors.url}/pypi torch==2.13.0 extra", "alice")
    on(host, "remove").expect("ok")
    host.run("ml/bin/pip check; ml/bin/python -c 'import torch, helper, extra'", "alice")
    assert host.run(f"cd {SITE}; ls -d torch-*", "alice") == "torch-2.13.0.dist-info\n"


@pytest.mark.parametrize("version", ["2.13.0", "2.14.1"])
def test_a_build_that_she_installed_since_is_not_mixed_with_her_earlier_one(machine, vendors, version):
    host, install = machine(), f"ml/bin/pip install -q -i {vendors.url}/pypi"
    host.run(f"python3 -m venv ml; {install} torch==2.13.0", "alice")
    apply_until(host, vendors, "torch-2.14.1.dist-info")
    host.run(f"{install} torch=={version}", "alice")
    listing = f"find {SITE}/torch* -type f -exec md5sum {{}} + | sort"
    hers = host.run(listing, "alice")
    notes = " ".join(on(host, "remove").expect("ok").host["notes"])
    assert host.run(listing, "alice") == hers
    assert ".gpuprov/kept holds" in notes and "no copy was kept" not in notes
    host.run("ls ml/.gpuprov/kept/torch/1/lib/*/site-packages/torch/version.py", "alice")
