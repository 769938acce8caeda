"""States of apt and dpkg that real hosts have, and that a fresh one lacks."""

from gpuprov.probe import signing
from gpuprov.probe.tree import Tree

from . import jobs
from .commands import on
from .conftest import A100
from .lab.debs import Deb
from .lab.host import free_port, write_files


def test_a_32_bit_twin_neither_blocks_a_purge_nor_serves_a_64_bit_package(machine):
    host = machine()
    for architecture in ("amd64", "i386"):
        folder = host.path(f"/srv/{architecture}")
        folder.mkdir()
        for name in ("libspare", "libneeded"):
            Deb(name, fields={"Architecture": architecture, "Multi-Arch": "same"}).build(folder)
    Deb("application", depends="libneeded").build(folder)
    host.run("dpkg --add-architecture i386; dpkg -i /srv/amd64/*.deb /srv/i386/*.deb")
    jobs.release(host, "libspare", "libneeded")
    listing = host.run("dpkg-query -W -f '${binary:Package} ' 'libspare*' 'libneeded*'")
    assert listing.split() == ["libneeded:amd64", "libneeded:i386", "libspare:i386"]


def test_remove_leaves_a_package_that_is_on_hold(provisioned):
    host = provisioned("amd")
    host.run("apt-mark hold librocblas0")
    assert "librocblas0 stays: someone has put it on hold" in on(host, "remove").expect("ok").host["notes"]
    assert host.run("apt-mark showhold") == "librocblas0\n" and not host.path("/usr/bin/rocminfo").exists()


def test_only_a_source_that_is_gone_counts_as_dead(machine, vendors):
    entries = {
        "gone": f"{vendors.url}/graphics/7.2.9/ubuntu noble main",
        "unsigned": f"{vendors.url}/rocm/apt/7.2.4 noble main",
        "overloaded": f"{vendors.url}/graphics/7.2.8/ubuntu noble main",
        "forbidden": f"{vendors.url}/graphics/7.2.7/ubuntu noble main",
        "down": f"http://127.0.0.2:{free_port()}/cuda/repos/ubuntu2404/x86_64 /",
    }
    host = machine(files={f"/etc/apt/sources.list.d/{name}.list": f"deb {text}\n" for name, text in entries.items()})
    vendors.replaced |= {"/7.2.8/": 503, "/7.2.7/": 403}
    changes = on(host, "plan", "--gpu", "rx580", "--toolkit", "none").expect("ok").changes
    assert sorted(what.rpartition("/")[2] for what in changes if "dead" in what) == ["gone.list", "unsigned.list"]

    vendors.replaced["/cuda/debian13/x86_64/InRelease"] = 503
    assert on(host, "plan", *vendors.flags, "--gpu", "a100").expect("refused").causes() == ["repo-unavailable"]


def test_nvidias_own_container_source_is_adopted(machine, vendors):
    key = "/usr/share/keyrings/nvidia-container-toolkit-keyring.asc"
    entry = f"deb [signed-by={key}] {vendors.url}/nvidia-container/stable/deb/$(ARCH) /\n"
    host = machine(A100, files={key: vendors.keys["vendor"][1], "/etc/apt/sources.list.d/nvidia.list": entry})
    changes = on(host, "plan", *vendors.flags, "--containers").expect("ok").changes
    assert "install nvidia-container-toolkit" in changes and "gpuprov-nvidia-container" not in " ".join(changes)


def test_the_key_to_enrol_is_the_one_that_dkms_signs_with(tmp_path):
    keys = ["/var/lib/dkms/mok.pub", "/var/lib/shim-signed/mok/MOK.der", "/etc/site.der"]
    write_files(tmp_path, dict.fromkeys(keys, ""))
    settings = [
        {"/etc/os-release": "ID=debian\n", "/etc/dkms/framework.conf": "# mok_certificate=/etc/site.der\n"},
        {"/etc/os-release": 'ID=pop\nID_LIKE="ubuntu debian"\n'},
        {"/etc/dkms/framework.conf.d/site.conf": 'mok_certificate="/etc/site.der"\n'},
    ]
    for files, key in zip(settings, keys, strict=True):
        write_files(tmp_path, files)
        assert signing.certificate(Tree(str(tmp_path))) == key
