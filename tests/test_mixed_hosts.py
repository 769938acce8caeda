"""With both vendors' cards in a host, a version goes to the vendor that has it."""

import json

import pytest

from .commands import gpuprov

PLAN = ["plan", "--gpu", "a100", "--gpu", "mi300x", "--os", "ubuntu:22.04", "--json"]


def versions(result, part):
    return {stack["vendor"]: (stack[part] or {}).get("version") for stack in result.host["stacks"]}


def catalog_with_rocm(folder, version):
    rows = {
        "toolkits": [{"id": "rocm-next", "like": "rocm-10.1", "version": version}],
        "amd_drivers": [{"id": "31.60", "last_rocm": version}],
    }
    (folder / "site.yml").write_text(json.dumps(rows))
    return ["--catalog", folder]


@pytest.mark.parametrize(
    ("part", "version", "vendor"),
    [
        ("toolkit", "12.9", "nvidia"),
        ("toolkit", "7.2.4", "amd"),
        ("driver", "580", "nvidia"),
        ("driver", "30.30", "amd"),
    ],
)
def test_a_version_goes_to_its_vendor(part, version, vendor):
    assert versions(gpuprov(*PLAN, f"--{part}", version), part)[vendor].startswith(version)


def test_rocm_11_is_not_taken_for_cuda(tmp_path):
    chosen = versions(gpuprov(*PLAN, *catalog_with_rocm(tmp_path, "11.0"), "--toolkit", "11.0"), "toolkit")
    assert chosen["amd"] == "11.0" and chosen["nvidia"] != "11.0"


def test_a_version_that_both_have_is_refused(tmp_path):
    assert (
        "both NVIDIA's and AMD's" in gpuprov(*PLAN, *catalog_with_rocm(tmp_path, "11.8"), "--toolkit", "11.8").refusal
    )
