"""The page, in a real Chromium that has no network, and the sheet."""

import contextlib
import csv
import io
import json
import os
import re
import shlex

import pytest
from playwright.sync_api import sync_playwright

from . import fleets
from .commands import gpuprov
from .lab import images
from .lab.host import Host

MARKUP = '<img src=x onerror="document.title=1"></script>{{7*7}}'
FORMULA = "=cmd|' /C calc'!A0"
VISIBLE = "#{} .entry:not([hidden])"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with Host(images.browser(), own_network=True) as host, sync_playwright() as driver:
        program = tmp_path_factory.mktemp("browser") / "chromium"
        program.write_text(
            f'#!/bin/sh\nexec nsenter -t {host.pid} -a -r -w chromium "$@" --user-data-dir=/tmp/profile\n'
        )
        program.chmod(0o755)
        with contextlib.closing(driver.chromium.launch(executable_path=program)) as browser:
            yield host, browser


@pytest.fixture
def show(chromium):
    """Opens a folder's page. The test fails if the page asks for anything, or a script complains."""
    host, browser = chromium
    trouble = []

    def opened(folder, scripts=True):
        host.write({"/srv/fleet.html": gpuprov("check", "--snapshot", folder, "--format", "html").out})
        page = contexts.enter_context(browser.new_context(java_script_enabled=scripts)).new_page()
        page.on("request", lambda request: request.url.endswith("/srv/fleet.html") or trouble.append(request.url))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.goto("file:///srv/fleet.html")
        return page

    with contextlib.ExitStack() as contexts:
        yield opened
    assert trouble == []


def picture(page, name, **options):
    """For a person to look at: GPUPROV_PICTURES names a folder."""
    if folder := os.environ.get("GPUPROV_PICTURES"):
        page.screenshot(path=f"{folder}/{name}.png", **options)


@pytest.mark.lab
def test_one_healthy_host_with_and_without_scripts(show, tmp_path):
    fleets.write(tmp_path, 1)
    for scripts in (False, True):
        page = show(tmp_path, scripts)
        assert page.inner_text("h1") == "Nothing needs attention on 1 GPU host"
        assert page.locator("#cards tbody tr").count() == 8 and page.is_visible("#filter") == scripts
    picture(page, "one", full_page=True)


@pytest.mark.lab
def test_a_thousand_hosts_by_keyboard_and_on_paper(show, tmp_path):
    page = show(fleets.write(tmp_path, 1000))
    assert page.inner_text("h1") == "30 of 1,000 GPU hosts need attention"
    assert page.locator("h2").all_inner_texts()[:3] == ["Needs action", "Cards and stacks", "Odd ones out"]
    assert page.locator("#action .badge:first-child").all_inner_texts() == ["stops jobs", "not checked", "warning"]
    assert page.locator(VISIBLE.format("odd")).count() == 10 and page.locator(VISIBLE.format("hosts")).count() == 1000
    picture(page, "thousand")

    for _ in range(6):
        page.keyboard.press("Tab")
    page.keyboard.insert_text("GPU903")
    assert page.locator(VISIBLE.format("cards")).count() == 8 and "1 of the hosts" in page.inner_text("#shown")
    while page.evaluate("document.activeElement.textContent") != "Copy":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    words = shlex.split(page.evaluate("getSelection().toString()"))
    assert words[:5] == ["gpuprov", "repair", "--allow", "gpu-reset", "-H"] and len(words[5].split(",")) == 10
    picture(page, "filtered", full_page=True)

    page.fill("#filter", "gpu11 h100")
    heat = page.locator("#cards th button", has_text="°C")
    heat.press("Enter"), heat.press("Space")
    degrees = [int(each) for each in page.locator(VISIBLE.format("cards") + " td:nth-child(5)").all_text_contents()]
    assert degrees[0] == 91 and degrees == sorted(degrees, reverse=True)

    page.emulate_media(media="print")
    assert not page.is_visible("nav") and page.is_visible("#shown"), "a filtered print says that it is one"
    assert page.evaluate(
        "[...document.querySelectorAll('pre, .names, .wide')].every(e => e.scrollHeight <= e.clientHeight + 1)"
    )
    paper = page.pdf(prefer_css_page_size=True)
    assert paper.startswith(b"%PDF")
    if folder := os.environ.get("GPUPROV_PICTURES"):
        with open(f"{folder}/paper.pdf", "wb") as file:
            file.write(paper)


@pytest.fixture
def hostile(tmp_path):
    for number, text in enumerate((MARKUP, FORMULA)):
        found = fleets.host("10de:fff0", 1)
        survey = {"address": "0000:01:00.0", "holders": [], "name": text, "arch": "sm_90"}
        found["proofs"]["nvidia"]["events"].insert(0, {"survey": [survey]})
        found["kernel_log"]["lines"] = [f"{text} NVRM: Xid (PCI:0000:01:00): 79, \x1b[2J"]
        fleets.save(tmp_path, text, found, f"file{number}")
    return tmp_path


@pytest.mark.lab
def test_markup_stays_text_in_the_page(show, hostile):
    page = show(hostile)
    assert page.locator("img").count() == 0 and page.locator("script").count() == 1 and page.title().startswith("GPU")
    assert page.locator("#cards tbody th, #cards tbody td:nth-child(3)").all_inner_texts()[:2] == [MARKUP, MARKUP]
    assert page.inner_text(".evidence").startswith(MARKUP) and shlex.split(page.inner_text("pre"))[-1] == MARKUP
    picture(page, "hostile", full_page=True)


def sheet(folder):
    return list(csv.DictReader(io.StringIO(gpuprov("check", "--snapshot", folder, "--format", "csv").out)))


def test_formulas_stay_text_in_the_sheet(hostile):
    rows = sheet(hostile)
    assert [(row["host"], row["name"]) for row in rows] == [(MARKUP, MARKUP), (f"'{FORMULA}", f"'{FORMULA}")]


def test_the_sheet_has_a_row_for_each_card_and_for_each_host_without_one(tmp_path):
    rows = sheet(fleets.write(tmp_path, 42))
    assert len(rows) == 33 * 8 + 8 * 4 + 1
    assert [(row["host"], row["gpu"]) for row in rows if row["action"] == "reset"] == [("gpu3", "0000:04:00.0")]
    assert [row["findings"] for row in rows if row["status"] == "unreachable"] == [
        "When the snapshot was made: No route to host."
    ]
    assert (rows[0]["temperature"], rows[0]["nvlinks"], rows[0]["driver"]) == ("41", "", "580.178.04")


def test_commands_on_the_page_name_hosts_that_can_be_reached(tmp_path):
    found = fleets.host(count=1)
    found["files"]["/proc/sys/kernel/hostname"] = "gpu7\n"
    [gpu] = gpuprov("check", "--snapshot", _saved(tmp_path, found, 0), "--json").host["gpus"]
    line = f"NVRM: Xid (PCI:{gpu['address'][:-2]}): 95, a detail"
    found["kernel_log"] = {"seen": True, "lines": [line]}
    newest = _saved(tmp_path, found, 1)
    _saved(tmp_path, found | {"kernel_log": {"seen": True, "lines": [3]}}, 2)
    (tmp_path / "gone.json").symlink_to("nowhere")
    for source in (newest, tmp_path):
        page = gpuprov("check", "--snapshot", source, "--format", "html").out
        assert re.findall("<code>([^<]*)</code></pre>", page) == ["gpuprov repair --allow gpu-reset -H gpu7"]
    hosts = gpuprov("check", "--snapshot", tmp_path, "--json").document["hosts"]
    assert {each["host"]: each["status"] for each in hosts} == {
        "gpu7 (0.json)": "ok",
        "gpu7": "fault",
        "gpu7 (2.json)": "refused",
        "gone.json": "refused",
    }


def _saved(folder, found, number):
    dated = found | {"health": found["health"] | {"time": 1000 + number % 2}}
    (folder / f"{number}.json").write_text(json.dumps({"hosts": [{"host": "localhost", "evidence": dated}]}))
    return folder / f"{number}.json"


def test_a_folder_loses_no_host(tmp_path):
    found = fleets.host(count=1)
    for name in ("a", "b"):  # as ansible-pull saves them, and `fetch` files them
        found["files"]["/proc/sys/kernel/hostname"] = f"node-{name}\n"
        fleets.save(tmp_path / name / "tmp", "localhost", found, "snapshot")
    fleets.save(tmp_path / "old", "node-a", found)
    (tmp_path / "torn.json").write_text(json.dumps({"hosts": [{"host": "c", "evidence": found}]})[:999])
    (tmp_path / "notes.txt").write_text("not a snapshot")
    result = gpuprov("check", "--snapshot", tmp_path, "--json")
    statuses = {each["host"]: each["status"] for each in result.document["hosts"]}
    assert statuses == {"node-a": "ok", "node-b": "ok", "node-a (old/node-a.json)": "ok", "torn.json": "refused"}
    (tmp_path / "empty").mkdir()
    assert "holds no .json file" in gpuprov("check", "--snapshot", tmp_path / "empty").err
    assert gpuprov("check", "--snapshot", tmp_path / "a", "--format", "csv", "--output", tmp_path / "out.csv").code == 0
    assert (tmp_path / "out.csv").read_text().startswith("host,status,")
