"""Public projects' own requirements, out of their source releases on PyPI, with PyPI's real wheels."""

import io
import re
import tarfile
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest

from .commands import on
from .lab import images

VENV = "/home/alice/project"
NO_STACK = ["--gpu", "a100", "--source", "distro", "--driver", "none", "--toolkit", "none"]


def unpacked(name, version, folder):
    page = f"https://pypi.org/simple/{name}/"
    [link] = re.findall(rf'href="([^"#]*-{re.escape(version)}\.tar\.gz)', urlopen(page).read().decode())
    with tarfile.open(fileobj=io.BytesIO(urlopen(urljoin(page, link)).read())) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has no filters
        archive.extractall(folder)
    return next(folder.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "version", "file", "more", "framework", "program"),
    [
        # visdom's setup.py needs a pkg_resources that today's setuptools lacks.
        ("openai-whisper", "20250625", "pyproject.toml", "visdom==0.2.4", "torch", "import numba, tiktoken, visdom"),
        ("spleeter", "2.4.2", "pyproject.toml", "none", "tensorflow", "import ffmpeg, norbert, pandas"),
        ("tts", "0.22.0", "requirements.txt", "none", "torch", "import torchaudio, librosa, encodec, gruut"),
    ],
    ids=["whisper", "spleeter", "tts"],
)
def test_a_real_projects_wheels_are_installed(boot, tmp_path, name, version, file, more, framework, program):
    host = boot(images.fresh(12), files=images.network_settings())
    request = [*NO_STACK, "--venv", VENV, "--requirements", unpacked(name, version, tmp_path) / file, "--package", more]
    [environment] = on(host, "apply", *request).expect("unproven").host["environments"]
    assert [build["name"] for build in environment["frameworks"]] == [framework]
    installed = host.run(f"{VENV}/bin/pip list --format freeze", "alice").lower().split()
    assert set(environment["packages"]) <= {re.sub(r"[_.](?=.*==)", "-", line) for line in installed}
    host.run(f"{VENV}/bin/pip check; {VENV}/bin/python -c 'import {framework}; {program}'", "alice")
    assert on(host, "apply", *request).changes == []

    # With no card, the proof trains as far as the CPU's answers.
    found = on(host, "snapshot", "--deep").host["evidence"]["environments"][VENV]["frameworks"][framework]
    events = found["run"]["events"]
    assert {"gpu_build": True, "archs": [], "devices": 0} in events and events[-1] == {"finished": True}
    on(host, "remove", "--venv", VENV).expect("ok")
    assert not host.path(VENV).exists()
