"""Root trees for lab hosts. An image is a list of overlay layers, the topmost first."""

import os
import shlex
import shutil
import tempfile
import time
from pathlib import Path

import ansible
from ansible.release import __version__

from .cache import cached, run

CODENAMES = {12: "bookworm", 13: "trixie"}
PACKAGES = "systemd,systemd-sysv,udev,dbus,openssh-server,sudo,python3,kmod,ca-certificates"
# With Debian 13's systemd, a container that ends takes folders there away from another of the same name.
OWN_NSPAWN_STATE = "mkdir -p /run/systemd/nspawn; mount -t tmpfs -o mode=755 tmpfs /run/systemd/nspawn"
HOST_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
# The real kernel's headers, unpacked outside dpkg, so that stand-in kernels of any name can build real modules.
BUILDER = """
apt-get update
apt-get install -y --no-install-recommends dkms gcc make libc6-dev python3-venv
headers=$(apt-cache depends linux-headers-amd64 | awk '/Depends: linux-headers/ {print $2}')
needs=$(apt-cache depends "$headers" | awk '/Depends: (linux-kbuild|linux-headers|gcc)/ {print $2}')
apt-get install -y --no-install-recommends $needs
cd /tmp && apt-get download "$headers" && dpkg -x ./*.deb unpacked
cp -a "unpacked/usr/src/$headers" /usr/src/ && ln -s "$headers" /usr/src/real-headers
rm -f /usr/src/real-headers/vmlinux
mkdir /srv/real-packages && cd /srv/real-packages && apt-get download acl adduser
rm -rf /tmp/* /var/lib/apt/lists/*_* && apt-get clean
"""
ENGINES = """
apt-get update
apt-get install -y --no-install-recommends podman crun docker.io docker-cli
systemctl disable docker.service docker.socket containerd.service
rm -rf /var/lib/apt/lists/*_* && apt-get clean
"""
KERNEL = """
apt-get update
apt-get install -y --no-install-recommends linux-image-amd64
apt-get clean
"""


def fresh(release=13):
    """Debian as it comes: main only, no kernel, nothing of any GPU."""

    def build(folder):
        with tempfile.TemporaryDirectory() as keys:
            options = ["--variant=apt", f"--include={PACKAGES}", f"--keyring={_archive_keyring(Path(keys))}"]
            run("mmdebstrap", "--mode=root", *options, CODENAMES[release], folder)
        for path in [folder / "etc/machine-id", folder / "etc/hostname", *folder.glob("etc/ssh/ssh_host_*")]:
            path.unlink(missing_ok=True)
        run("chroot", folder, "sh", "-ec", "useradd -m alice; useradd -m -G sudo -s /bin/bash admin; useradd -m bob")

    return [cached(f"debian{release}", PACKAGES, build)]


def layer(name, script, below, bind=None):
    """What `script` changes in the image below. It sees the folder `bind` as /mnt."""

    def build(folder):
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            mount = mount_command(below, folder, Path(scratch))
            enter = f"systemd-nspawn -q --register=no --keep-unit --console=pipe -D {scratch}/root"
            options = "-E DEBIAN_FRONTEND=noninteractive" + (f" --bind-ro={bind}:/mnt" if bind else "")
            inside = f'{mount}; {OWN_NSPAWN_STATE}; {enter} {options} sh -ec "$0"'
            run("unshare", "-m", "sh", "-ec", inside, script, input="")

    return [cached(name, script + str(below) + str(bind or ""), build), *below]


def builder():
    return layer("builder", BUILDER, fresh())


def engines():
    return layer("engines", ENGINES, builder())


def with_bytecode(below):
    """Ansible's modules start in half the time on it. The benchmark's hosts do without."""
    script = f"""
        cd /usr/lib/python3/dist-packages; echo 'import lab_bytecode' > lab_bytecode.pth
        echo {shlex.quote(Path(__file__).with_name("bytecode.py").read_text())} > lab_bytecode.py
        python3 -m compileall -q lab_bytecode.py
        python3 lab_bytecode.py /mnt/module_utils /mnt/modules  # of {__version__}"""
    return layer("bytecode", script, below, bind=Path(ansible.__file__).parent)


def promtool():
    return layer("promtool", "apt-get update; apt-get install -y --no-install-recommends promtool", fresh())


def browser():
    script = "apt-get update; apt-get install -y --no-install-recommends chromium fonts-dejavu-core; apt-get clean"
    return layer("browser", script, fresh())


def with_kernel(release):
    return layer(f"kernel{release}", KERNEL, fresh(release))


def mount_command(layers, upper, scratch):
    options = f"lowerdir={':'.join(map(str, layers))},upperdir={upper},workdir={scratch}/work"
    return f"mkdir -p {scratch}/work {scratch}/root; mount -t overlay overlay -o {options} {scratch}/root"


def network_settings():
    """Files that let a lab host reach package indexes as this machine does."""
    named = [os.environ.get(name) for name in ("SSL_CERT_FILE", "PIP_CERT", "REQUESTS_CA_BUNDLE")]
    bundles = [Path(path) for path in (*named, "/etc/ssl/certs/ca-certificates.crt") if path and Path(path).is_file()]
    bundle = "\n".join(path.read_text() for path in dict.fromkeys(bundles))
    pip = "[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n"
    pip += f"index-url = {os.environ['PIP_INDEX_URL']}\n" if "PIP_INDEX_URL" in os.environ else ""
    return {
        "/etc/ssl/certs/ca-certificates.crt": bundle,
        "/usr/local/share/ca-certificates/lab.crt": bundle,
        "/etc/pip.conf": pip,
        "/etc/hosts": Path("/etc/hosts").read_text(),
    }


def _archive_keyring(folder):
    """An older system's keyring may lack Debian 13's keys; Debian 12's current package has them."""
    if "trixie" in run("gpg", "--homedir", folder, "--show-keys", HOST_KEYRING):
        return HOST_KEYRING
    options = ["--variant=extract", "--include=debian-archive-keyring", f"--keyring={HOST_KEYRING}"]
    run("mmdebstrap", "--mode=root", *options, "bookworm", folder / "tree", "http://deb.debian.org/debian")
    return shutil.copy(folder / "tree" / HOST_KEYRING.relative_to("/"), folder)


def with_ansible(core):
    """The oldest ansible-core needs Debian 12's Python, and the newest Debian 13's."""
    release, requirement = {"oldest": (12, "ansible-core==2.16.*"), "newest": (13, "ansible-core")}[core]
    script = f"""
        apt-get update; apt-get install -y --no-install-recommends python3-venv git; cp -r /mnt/etc /
        python3 -m venv /opt/tool; /opt/tool/bin/pip install '{requirement}'  # as of week {time.strftime("%G-%V")}"""

    def settings(folder):
        for name, text in network_settings().items():
            (folder / name[1:]).parent.mkdir(parents=True, exist_ok=True)
            (folder / name[1:]).write_text(text)

    return layer(f"ansible-{core}", script, fresh(release), bind=cached("network", str(network_settings()), settings))


def for_machines():
    """A real kernel that is not the newest, its headers, and what Secure Boot needs."""
    script = """
        apt-get update; export APT="apt-get install -y --no-install-recommends"
        $APT initramfs-tools zstd mokutil; echo MODULES=list > /etc/initramfs-tools/conf.d/lab
        printf 'virtio_pci\\nvirtio_blk\\next4\\ncrc32c\\n' >> /etc/initramfs-tools/modules
        older=$(apt-cache search -n '^linux-headers-6.*deb13-amd64$' | cut -d' ' -f1 | sort -V | tail -2 | head -1)
        $APT "$older" "$(echo $older | sed s/headers/image/)"
        cd /tmp; apt-get download shim-signed shim-helpers-amd64-signed grub-efi-amd64-signed
        for deb in *.deb; do dpkg -x $deb unpacked; done; cp -r unpacked/usr/lib/shim unpacked/usr/lib/grub /usr/lib
        rm -r /tmp/*; apt-get clean"""
    return layer("machine", script, builder())
