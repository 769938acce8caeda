"""What others have edited, linked or come to rely on is there after `remove` as it was before."""

import json

import pytest

from .commands import on


@pytest.mark.slow
def test_an_edited_source_keeps_its_key_and_a_default_runtime_its_program(provisioned):
    host = provisioned("nvidia")
    settings = json.loads(host.run("cat /etc/docker/daemon.json")) | {"default-runtime": "nvidia"}
    host.write({"/etc/docker/daemon.json": json.dumps(settings)})
    host.run("echo '# ours now' >> /etc/apt/sources.list.d/gpuprov-cuda.sources")
    notes = " ".join(on(host, "remove").expect("ok").host["notes"])
    assert "gpuprov-nvidia-debian13.asc is left" in notes and "default-runtime is nvidia" in notes
    assert host.attempt("rm /var/lib/apt/lists/*_*; apt-get update").returncode == 0
    assert "nvidia" in json.loads(host.run("cat /etc/docker/daemon.json"))["runtimes"]
    assert host.path("/usr/bin/nvidia-container-runtime").exists() and not host.path("/opt/gpuprov").exists()


def test_a_link_comes_back_as_a_link(machine):
    host = machine(files={"/srv/site/kfd.rules": "# the site's\n"})
    host.run("ln -s /srv/site/kfd.rules /etc/udev/rules.d/70-kfd.rules")
    before = host.state()
    on(host, "apply", "--gpu", "rx580", "--source", "distro", "--toolkit", "none", "--driver", "none").expect(
        "unproven"
    )
    on(host, "remove").expect("ok")
    assert host.state() == before and host.run("cat /srv/site/kfd.rules") == "# the site's\n"


@pytest.mark.slow
def test_an_empty_folder_that_no_package_owns_stays_if_it_was_there_first(machine, vendors):
    host = machine()
    host.run("sed -i '\\|^/etc/udev/rules.d$|d' /var/lib/dpkg/info/*.list; rm -f /etc/udev/rules.d/*")
    request = [*vendors.flags, "--gpu", "rx580", "--toolkit", "none", "--source", "distro"]
    for was_there in (True, False):
        on(host, "apply", *request).expect("unproven")
        on(host, "remove").expect("ok")
        assert (host.attempt("rmdir /etc/udev/rules.d").returncode == 0) == was_there
