"""python -m tests.lab demo | play [CARD...] | up FOLDER lab.yml | down FOLDER"""

import contextlib
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

from ..commands import inventory
from . import gpu, images, vendors
from .host import Host
from .scenarios import LIFETIME, down, hold, up


def demo():
    print("Building a Debian 13 host; later runs reuse it.", flush=True)
    with Host(images.fresh()) as host:
        request = ["--gpu", "RX 580", "--user", "alice", "--yes"]
        for words in (["apply", *request], ["apply"], ["!", "gpasswd -d alice render"], ["check"], ["repair", "--yes"]):
            if words[0] == "!":
                print(f"\n# Someone runs this on the host: {words[1]}", flush=True)
                host.run(words[1])
                continue
            print(f"\n$ gpuprov {words[0]} -H {host.name} {shlex.join(words[1:])}", flush=True)
            status = subprocess.call([sys.executable, "-m", "gpuprov", *words, *host.target])
            if status != (words == ["check"]):
                sys.exit(f"The demo went wrong: gpuprov exited with {status}.")
    print("\nThe host is gone again.")


def play(*cards):
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        vendors.Vendors() as server,
        Host(vendors.image(), files=server.system() | (gpu.fitted(*cards) if cards else {})) as host,
    ):
        hosts = inventory(host, server.variables)
        print("Ready; Ctrl-C ends it. Its users are alice, bob and admin, who has sudo.")
        print("Its package index holds only a few stand-ins, such as torch and numpy. From another terminal:")
        print(f"  {Path(sys.executable).parent}/gpuprov apply -i {hosts} --user alice --framework torch")
        print(f"  ssh -F {host.ssh_config} {host.name}", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            time.sleep(LIFETIME)


if __name__ == "__main__":
    {"demo": demo, "play": play, "up": up, "hold": hold, "down": down}[sys.argv[1]](*sys.argv[2:])
