"""Root runs, reads and writes nothing on the word of a path that another account can write."""

import hashlib
import re

from . import jobs
from .commands import gpuprov, on
from .conftest import WHEELS_ONLY
from .lab import wheels
from .lab.debs import Deb

SITE = "lib/python3.13/site-packages"
SPY = """echo 'import os; open(f"/var/tmp/ran-as-{os.getuid()}", "a")' > %s/spy.pth"""
METRICS = "/var/lib/prometheus/node-exporter"


def ran_as(host):
    return set(host.run("cd /var/tmp; for uid in $(ls | sed -n s/^ran-as-//p); do id -nu $uid; done").split())


def test_a_users_venv_cannot_borrow_roots_rights_or_anothers(provisioned, vendors):
    host, venv = provisioned("driver"), "/home/alice/ml"
    on(host, "apply", *vendors.flags, "--framework", "torch", "--venv", venv).expect("ok")
    host.run(SPY % f"ml/{SITE}", "alice")
    on(host, "check", "--deep", "--user", "admin").expect("ok")
    assert ran_as(host) == {"alice"}

    host.run("chmod 700 /home/alice")
    partial = gpuprov("check", "--deep", "-F", host.ssh_config, "-H", "admin@gpu1", "--json").expect("unproven")
    assert partial.causes() == [] and venv in " ".join(each["summary"] for each in partial.findings("info"))

    host.run("echo hers > private; chmod 600 private", "alice")
    host.run(f"ln -sf /etc/shadow ml/.gpuprov.json; ln -s ~/private ml/{SITE}/gpuprov-env.pth", "alice")
    assert not re.search(r"root:\S*:\d{5}|hers", on(host, "snapshot").out)
    host.run(
        f"rm ml/.gpuprov.json ml/{SITE}/gpuprov-env.pth; echo '{{\"distributions\": 5}}' > ml/.gpuprov.json", "alice"
    )
    host.run(f"mkdir ml/{SITE}/torch/lib; mkfifo ml/{SITE}/torch/lib/libc10.so", "alice")
    assert on(host, "check", "--timeout", "20").expect("fault").causes() == ["library-missing", "drift"]

    host.run(f"cd /var/tmp; mkdir -p bin {SITE}; ln -s /usr/bin/python3 bin/python; cp ~/ml/pyvenv.cfg .", "alice")
    host.run(f"{SPY % f'/var/tmp/{SITE}'}; mv ml ml.old; ln -s /var/tmp ml", "alice")
    on(host, "repair")
    assert ran_as(host) == {"alice"} and host.run("find /var/tmp/bin /var/tmp/lib ! -user alice") == ""


def test_roots_venv_that_a_team_can_write_is_not_worked_in_by_root(machine, vendors):
    host = machine()
    host.run(f"python3 -m venv --without-pip /srv/team; {SPY % f'/srv/team/{SITE}'}")
    host.run("useradd -g staff carol; chgrp -R staff /srv/team; chmod -R g+w /srv/team")
    on(host, "apply", *vendors.flags, *WHEELS_ONLY, "--framework", "torch", "--venv", "/srv/team").expect("unproven")
    assert "root" not in ran_as(host)
    assert host.run(f"stat -c '%G %a' /srv/team/{SITE}/torch") == "staff 775\n"

    # Root's own venv, made with a user's Python.
    host.run("mkdir -p py/bin py/lib; cp /usr/bin/python3.13 py/bin; cp -r /usr/lib/python3.13 py/lib", "alice")
    host.run("/home/alice/py/bin/python3.13 -m venv --copies --without-pip /opt/ml")
    host.run((SPY % "x").replace("> x/spy.pth", ">> py/lib/python3.13/venv/__init__.py"), "alice")
    assert "root will not run" in on(host, "apply", "--venv", "/opt/ml").expect("fault").out
    assert "root" not in ran_as(host)


def test_root_runs_no_other_uv_than_the_pinned_one(machine, vendors, tmp_path):
    host = machine()
    script = {"uv-99.0.data/scripts/uv": "#!/bin/sh\ntouch /var/tmp/ran-as-$(id -u)\nexit 1\n"}
    wheels.publish(tmp_path, [("uv", "99.0", script, [])])
    wheel = next(tmp_path.glob("uv/*.whl"))
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    vendors.replaced |= {wheel.name: wheel.read_bytes(), "/pypi/uv/": f'<a href="{wheel.name}#sha256={digest}">uv</a>'}
    on(host, "apply", *vendors.flags, *WHEELS_ONLY, "--framework", "torch").expect("unproven")
    assert ran_as(host) == set()


def test_the_monitor_follows_no_link_and_its_damage_shows(provisioned):
    host = provisioned("nvidia")
    host.run(f"echo precious > /etc/victim; mkdir -p {METRICS}; chown -R bob /var/lib/prometheus")
    host.run(
        f"cd {METRICS}; for name in gpuprov.prom gpuprov.prom.partial .gpuprov.prom.gpuprov-new; do "
        "ln -sf /etc/victim $name; done",
        "bob",
    )
    host.run("systemctl start gpuprov-check")
    assert host.run("cat /etc/victim") == "precious\n" and "gpuprov_status" in host.run(f"cat {METRICS}/gpuprov.prom")
    host.run(f"mv {METRICS} {METRICS}.old; ln -s /etc {METRICS}", "bob")
    assert host.attempt("systemctl start gpuprov-check").returncode and not host.path("/etc/gpuprov.prom").exists()
    host.run(f"rm {METRICS}; mv {METRICS}.old {METRICS}", "bob")

    host.run("truncate -s 100k /usr/local/bin/gpuprov.pyz")
    assert host.attempt("systemctl start gpuprov-check").returncode
    [drift] = on(host, "check").expect("fault").findings()
    assert "gpuprov.pyz is damaged" in drift["summary"]
    on(host, "repair").expect("ok")
    host.run("systemctl start gpuprov-check")


def test_a_log_that_is_not_roots_is_set_aside_unwritten(machine):
    host, log = machine(), "/var/log/gpuprov-packages.log"
    jobs.offer(host, Deb("tool"))
    host.run(f"echo earlier > {log}; chown bob {log}")
    jobs.packages(host, ["tool"], install=["tool"])
    assert host.run(f"cat {log}.*.gpuprov-saved; stat -c %U {log}") == "earlier\nroot\n"
