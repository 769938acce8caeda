"""Passwords and tokens reach no message, log, snapshot or lasting file."""

import contextlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from gpuprov.probe.redact import redact

from .commands import GPUPROV, gpuprov

YAML = "all:\n  hosts:\n    here:\n      ansible_connection: local\n      %s\n"


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("hosts.ini", 'gpu7 ansible_become_password="hunter2 gpuprov_proxy=http://a:hunter2@b', "gpu7"),
        ("hosts.ini", "gpu6\ngpu7 ansible_become_password=my hunter2", "hosts.ini:2"),
        ("hosts.yml", YAML % "ansible_become_password: !hunter2", "tag"),
        ("hosts.yml", YAML % "gpuprov_proxy: http://a:hunter2@b\n      ansible_password: hunter2: x", "hosts.yml"),
        ("hosts.yml", YAML % "ansible_become_password: '{{ hunter2 }}'", "ansible_become_password"),
    ],
    ids=["open quote", "space", "tag", "neighbouring line", "template"],
)
def test_a_broken_inventory_is_not_quoted(tmp_path, name, text, said):
    (tmp_path / name).write_text(text + "\n")
    result = gpuprov("check", "--no-compute", "--json", "-i", tmp_path / name)
    assert result.code == 2 and said in result.err and "hunter2" not in result.err + result.out


@pytest.mark.parametrize(
    ("url", "left"),
    [
        ("https://me:hun/ter2@host/apt", "https://host/apt"),
        ("https://me:12/ter2@host/apt", "https://host/apt"),
        ("https://me:hun'ter2@host/apt", "https://host/apt"),
        ("https://me@corp:h@un/ter2@host:8080/apt", "https://host:8080/apt"),
        ("https://host/apt?token=hunter2&arch=amd64", "https://host/apt?token=hidden&arch=amd64"),
        ("https://host/apt?a=1&X-Amz-Signature=hunter2", "https://host/apt?a=1&X-Amz-Signature=hidden"),
    ],
)
def test_a_url_loses_its_secrets(url, left):
    assert redact(f"deb {url} stable main\n") == f"deb {left} stable main\n" and redact(left) == left


def test_text_without_secrets_is_left_as_it_is():
    for text in (
        json.dumps({"url": "http://host:8080/apt", "user": "me@corp", "text": "URIs: http://host:80/a\nme@corp"}),
        "http://[::1]:8080/a,http://host:8080/@scope/b https://host/a@b",
        "https://keys.example/pks/lookup?op=get&search=0xA4B469963BF863CC",
        *(start + piece * 100_000 for start in ("", "http://", "http://a?") for piece in ("://", "a:", "&a", "a:1/")),
    ):
        assert redact(text) == text


def test_a_catalog_cannot_put_a_token_in_the_receipt(tmp_path):
    (tmp_path / "site.yml").write_text("mirrors: [{id: cuda, url: 'https://host/cuda?token=hunter2'}]")
    result = gpuprov("plan", "--gpu", "a100", "--os", "debian:13", "--catalog", tmp_path, "--json")
    assert "token in a URL" in result.refusal and "hunter2" not in result.out + result.err


def files_holding(secret, folder):
    found = []
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(OSError):  # gone already
                found += [name] if secret in Path(parent, name).read_bytes() else []
    return found


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_no_secret_outlasts_a_signal(tmp_path, number):
    """The inventory's own ssh makes this go through a playbook, and hangs in place of connecting."""
    temporary, ssh = tmp_path / "temporary", tmp_path / "ssh"
    temporary.mkdir()
    ssh.write_text(
        f"#!/bin/sh\ntouch {tmp_path}/reached\nwhile test -e {tmp_path}/reached; do sleep 0.1; done\nexit 1\n"
    )
    ssh.chmod(0o755)
    # Its line ends make gpuprov work from a copy.
    (tmp_path / "hosts").write_text(f"gpu1 ansible_ssh_executable={ssh} gpuprov_proxy=http://me:hunter2@proxy\r\n")
    command = [*GPUPROV, "check", "-K", "-i", tmp_path / "hosts"]
    env = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=env, start_new_session=True) as child:
        try:
            child.stdin.write(b"open sesame\n")
            child.stdin.close()
            wait_for((tmp_path / "reached").exists)
            assert files_holding(b"hunter2", temporary) and not files_holding(b"open sesame", temporary)
            os.killpg(child.pid, number)
            assert child.wait(30) == -number
            wait_for(lambda: not list(temporary.iterdir()))
        finally:
            child.kill()
            (tmp_path / "reached").unlink(missing_ok=True)
