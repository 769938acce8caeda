"""Evidence about Secure Boot: who signed the modules, and whether DKMS's key is enrolled."""

import glob
import re
from typing import Any, Dict

from .shell import run
from .tree import Tree

_SECURE_BOOT = "/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"
_UBUNTUS_KEY, _DKMS_KEY = "/var/lib/shim-signed/mok/MOK.der", "/var/lib/dkms/mok.pub"


def is_enforced(tree: Tree) -> bool:
    return (tree.peek(_SECURE_BOOT) or b"")[4:] == b"\x01"


def certificate(tree: Tree) -> str:
    """Of the key that DKMS signs with, chosen as DKMS chooses it; empty until it exists."""
    settings = tree.find("/etc/dkms/framework.conf") + tree.find("/etc/dkms/framework.conf.d/*.conf")
    named = re.findall(r"""^\s*mok_certificate=["']?([^"'\s]+)""", "\n".join(map(tree.text, settings)), re.M)
    is_ubuntu = re.search(r'^ID(_LIKE)?="?ubuntu', tree.text("/etc/os-release"), re.M)
    candidates = named[-1:] or ([_UBUNTUS_KEY, _DKMS_KEY] if is_ubuntu else [_DKMS_KEY])
    return next((path for path in candidates if tree.find(glob.escape(path))), "")


def collect(tree: Tree) -> Dict[str, Any]:
    modules = [path for path in tree.stats if re.search(r"/(nvidia(-current)?(-open)?|amdgpu)\.ko", path)]
    tests = {path: run(["mokutil", "--test-key", tree.root + path]) for path in [certificate(tree)] if path}
    return {
        "modules": {path: run(["modinfo", "-F", "signer", tree.root + path])["out"].strip() for path in modules},
        "keys": {path: (said["out"] + said["err"]).strip() for path, said in tests.items()},
    }
