"""Every release since 2021 gets a plan or the true reason, and so does one that the catalog lacks."""

import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
from packaging.version import Version

from gpuprov.catalog import tables
from gpuprov.catalog.rows import WheelRow
from gpuprov.choose import choice
from gpuprov.choose.imagined import imagined
from gpuprov.choose.inputs import Inputs, system_row
from gpuprov.choose.stack import Card
from gpuprov.errors import Refusal
from gpuprov.request.request import Request

from .commands import ROOT
from .test_plan import plan

# Cards and systems, by the last year of the releases that they are tried for.
OF_THEIR_TIME = {
    "nvidia": {
        "2021": [("sm_86", "ubuntu:20.04"), ("sm_70", "ubuntu:18.04")],
        "2022": [("sm_86", "ubuntu:20.04")],
        "2024": [("sm_80", "ubuntu:22.04"), ("sm_80", "ubuntu:20.04")],
        "9999": [("sm_90", "ubuntu:24.04")],
    },
    "amd": {
        "2021": [("gfx908", "ubuntu:20.04"), ("gfx906", "ubuntu:18.04")],
        "2022": [("gfx90a", "ubuntu:20.04")],
        "2024": [("gfx90a", "ubuntu:22.04")],
        "9999": [("gfx942", "ubuntu:24.04")],
    },
}
REFUSED = {
    "jax==0.3.18": "the jaxlib that it requires was never released",
    "jax==0.9.0": "lacks the jax-rocm7-pjrt",
    "jax==0.12.1": "lacks the jax-rocm7-pjrt",
    "jax==0.12.2": "no wheel of jax-cuda12-plugin",
}


def stack(arch, system, *frameworks, indexes=None, **flags):
    catalog = tables.load()
    cards = (Card("amd" if arch.startswith("gfx") else "nvidia", "", arch, arch, fitted=False),)
    snapshot, request = imagined(system, catalog, cards), Request(frameworks=frameworks, **flags)
    inputs = Inputs(request, snapshot, catalog, system_row(snapshot, catalog), cards, "2026-12", indexes=indexes)
    return choice.stacks(inputs, ())[0]


def refusal(*words, **flags):
    with pytest.raises(Refusal) as caught:
        stack(*words, **flags)
    return caught.value.message


def outcome(requirement, hosts):
    """The build on the first host that can have one, or else the last refusal."""
    for host in hosts:
        try:
            return stack(*host, requirement).frameworks[0]
        except Refusal as error:
            why = error.message
    return why


def test_the_releases_on_pypi_are_planned_or_refused_with_the_reason():
    asked, refused = Counter(), {}
    for project, version, day, *_ in map(str.split, (ROOT / "tests/data/releases.txt").read_text().splitlines()):
        vendor, name = "amd" if "rocm" in project else "nvidia", project.replace("paddlepaddle-gpu", "paddle")
        version = Version(version).base_version if project.endswith("-plugin") else version
        requirement = f"{name.split('-')[0]}=={version}"
        build = outcome(requirement, next(hosts for last, hosts in OF_THEIR_TIME[vendor].items() if day[:4] <= last))
        asked[vendor] += 1
        if isinstance(build, str):
            refused[vendor, requirement] = build
        else:
            assert re.fullmatch(rf"{re.escape(version)}(\+\w+|\.post1\d\d)?", build.version), requirement
    assert {requirement for _, requirement in refused} == REFUSED.keys(), refused
    assert all(REFUSED[requirement] in why for (_, requirement), why in refused.items()), refused
    for vendor, count in asked.items():
        assert count > 50 and sum(each == vendor for each, _ in refused) <= 0.05 * count


def test_each_build_on_a_vendors_index_is_marked_unconfirmed_and_is_planned_by_its_version():
    rows = [row for row in tables.load().all(WheelRow) if row.index or row.find_links]
    assert [row.id for row in rows if not row.unconfirmed] == []
    for row in (row for row in rows if row.index and "x86_64" in row.machines):
        hosts = [(row.archs[-1], f"ubuntu:{year}.04") for year in (22, 20, 18)]
        build = outcome(f"{row.framework}=={row.version}", hosts)
        assert not isinstance(build, str), build
        assert Version(build.version).release[:3] == Version(row.version).release[:3]


@pytest.mark.parametrize(
    ("card", "system", "asked", "version", "toolkit", "python", "package"),
    [
        ("RTX 3090", "ubuntu:20.04", "paddlepaddle-gpu==2.1.2", "2.1.2.post112", "11.2", "3.8", "libcudnn8-dev"),
        ("V100", "ubuntu:18.04", "paddle==2.1.2", "2.1.2", "10.2", "3.6", "libcudnn7-dev"),
        ("RTX 3090", "ubuntu:20.04", "tensorflow==2.5.0", "2.5.0", "11.2", "3.8", "libcudnn8"),
        ("RTX 3090", "ubuntu:20.04", "tensorflow==2.4.1", "2.4.1", "11.0", "3.8", "libcudnn8"),
        ("RTX 4090", "ubuntu:22.04", "tensorflow==2.10.1", "2.10.1", "11.8", "3.10", "libcudnn8"),
        ("MI210", "ubuntu:22.04", "tensorflow-rocm==2.12.0.560", "2.12.0.560", "5.6.1", "3.10", "rccl5.6.1"),
        ("A100", "ubuntu:20.04", "jax==0.3.25", "0.3.25", "11.4", "3.8", "cuda-toolkit-11-4"),
    ],
)
def test_an_old_release_gets_its_toolkit_and_python(card, system, asked, version, toolkit, python, package):
    found = plan(card, system, "--framework", asked).expect("ok").host["stack"]
    assert (found["frameworks"][0]["version"], found["toolkit"]["version"]) == (version, toolkit)
    assert found["python"] == python and package in found["packages"]


@pytest.mark.parametrize(
    ("arch", "asked", "version", "index"),
    [
        ("sm_86", "torch==2.1.0+cu121", "2.1.0", ""),
        ("sm_86", "torch==2.1.0+cu118", "2.1.0+cu118", "cu118"),
        ("sm_70", "torch==1.12.1", "1.12.1", ""),
        ("sm_86", "torch==1.12.1", "1.12.1+cu113", "cu113"),
        ("gfx90a", "torch==2.4.1+rocm6.1", "2.4.1+rocm6.1", "rocm6.1"),
    ],
)
def test_pypi_serves_where_its_build_is_the_one_meant(arch, asked, version, index):
    [build] = stack(arch, "ubuntu:22.04", asked).frameworks
    assert (build.version, build.index.rpartition("/")[2]) == (version, index)


def test_old_releases_do_not_win_a_plain_request_by_taking_the_systems_python():
    assert stack("sm_86", "ubuntu:20.04", "tensorflow").frameworks[0].version == "2.22.0"
    assert stack("sm_86", "ubuntu:20.04", "tensorflow", python="3.8").frameworks[0].version == "2.13.1"


def test_a_refusal_names_only_the_nearest_versions():
    why = refusal("sm_86", "ubuntu:22.04", "torch==2.3.7")
    assert "the nearest 2.3.0, 2.3.1, 2.4.0, 2.4.1" in why and len(why) < 200
    assert "has code for" in refusal("sm_120", "ubuntu:24.04", "torch==1.13.1")


def test_a_build_that_cannot_load_on_a_newer_glibc_is_refused():
    assert "glibc 2.35: it uses private functions" in refusal("sm_86", "ubuntu:22.04", "paddle==2.1.2")


class Folder:
    """Indexes whose pages are files."""

    def __init__(self, root):
        self.root, self.asked = root, []

    def read(self, url):
        self.asked.append(url)
        path = self.root / urlsplit(url).path.lstrip("/")
        path = path / "index.html" if path.is_dir() else path
        return path.read_text() if path.exists() else None

    def ready(self):
        return ()

    def publish(self, index, name, version, *requires, tags=("cp312-cp312", "cp313-cp313"), attributes=""):
        folder = self.root / index / name
        folder.mkdir(parents=True, exist_ok=True)
        for tag in tags:
            file = f"{name.replace('-', '_')}-{version}-{tag}{'' if 'any' in tag else '-manylinux_2_34_x86_64'}.whl"
            (folder / f"{file}.metadata").write_text("".join(f"Requires-Dist: {each}\n" for each in requires))
            with (folder / "index.html").open("a") as page:
                page.write(f'<a href="{file}#sha256=00" data-requires-python=">=3.12" {attributes}>{file}</a>\n')


@pytest.fixture
def indexes(tmp_path):
    return Folder(tmp_path)


def test_a_new_release_is_planned_from_its_own_metadata(indexes):
    needs = ("cuda-toolkit[cublas]==13.4.1; platform_system == 'Linux'", "nvidia-cudnn-cu13==9.30.0.1")
    indexes.publish("simple", "torch", "2.30.0", *needs)
    indexes.publish("simple", "torch", "2.30.1", *needs, attributes="data-yanked")
    found = stack("sm_90", "ubuntu:22.04", "torch>=2.30", indexes=indexes)
    assert (found.frameworks[0].version, found.python) == ("2.30.0", "3.12")
    assert "built for CUDA 13.4" in found.reasons[-1]
    assert any("torch-2.30.0: its architectures" in doubt for doubt in found.unconfirmed)
    assert "glibc 2.31" in refusal("sm_90", "ubuntu:20.04", "torch==2.30.0", indexes=indexes)
    assert "has code for" in refusal("sm_70", "ubuntu:22.04", "torch==2.30.0", indexes=indexes)


@pytest.mark.parametrize(("arch", "tag", "built"), [("sm_90", "cu136", "CUDA 13.6"), ("gfx942", "rocm7.3", "ROCm 7.3")])
def test_a_new_tag_is_looked_for_at_the_vendors_index(indexes, arch, tag, built):
    indexes.publish(f"whl/{tag}", "torch", f"2.30.0+{tag}")
    found = stack(arch, "ubuntu:24.04", f"torch==2.30.0+{tag}", indexes=indexes)
    assert found.frameworks[0].index == f"https://download.pytorch.org/whl/{tag}" and built in found.reasons[-1]


def test_a_new_jax_needs_its_plugin_on_the_sites_index(indexes):
    flags = {"indexes": indexes, "pip_index": "https://index.example/ours"}
    plugins = [f"jax-cuda{n}-plugin[with-cuda]==0.30.0; extra == 'cuda{n}'" for n in (12, 13)]
    indexes.publish("ours", "jax", "0.30.0", *plugins, tags=["py3-none-any"])
    assert "no wheel of jax-cuda13-plugin" in refusal("sm_90", "ubuntu:24.04", "jax==0.30.0", **flags)
    cudnn = "nvidia-cudnn-cu12>=9.10,<10; extra == 'with-cuda'"
    indexes.publish("ours", "jax-cuda12-plugin", "0.30.0", cudnn, tags=["cp313-cp313"])
    found = stack("sm_90", "ubuntu:24.04", "jax==0.30.0", **flags)
    assert (found.frameworks[0].extras, found.python) == ("cuda12", "3.13")


def test_a_new_cpu_build_or_broken_metadata_is_refused(indexes):
    indexes.publish("simple", "torch", "2.30.0", "filelock")
    indexes.publish("simple", "torch", "2.31.0", "not a requirement")
    assert "CPU build" in refusal("sm_90", "ubuntu:24.04", "torch==2.30.0", indexes=indexes)
    assert "no GPU build of torch==2.31.0" in refusal("sm_90", "ubuntu:24.04", "torch==2.31.0", indexes=indexes)


def test_a_release_in_the_catalog_asks_no_index(indexes):
    assert stack("sm_86", "ubuntu:22.04", "torch==2.2.2", "jax", indexes=indexes).frameworks[0].version == "2.2.2"
    assert indexes.asked == []
