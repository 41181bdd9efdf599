import re
from pathlib import Path

import pytest

from c8site.publish.workflow import PINS
from tests.helpers import c8, tree, write

WORKFLOW = Path(".github/workflows/pages.yml")
SOURCE = ("--from", "https://example.org/c8site-0.2.0.tar.gz")


@pytest.fixture(autouse=True)
def old_site(folder):
    """As an older c8site left it, on another computer."""
    c8("init", "--public", "--from", "https://example.org/c8site-0.1.0.tar.gz")
    old = WORKFLOW.read_text().replace(
        f'"c8site @ https://example.org/c8site-0.1.0.tar.gz" -r {PINS}', '"./vendor/c8site-0.1.0-py3-none-any.whl"'
    )
    old = re.sub("python-version: .*", 'python-version: "3.9"', old)
    Path(PINS).unlink()
    write(
        WORKFLOW, old.replace("configure-pages@v6", "configure-pages@v5").replace("deploy-pages@v5", "deploy-pages@v4")
    )
    write("vendor/c8site-0.1.0-py3-none-any.whl", b"old")
    write(".gitignore", "/site/\r\n/mine")
    python = "'/old one/python'"
    write(
        "Desk.command",
        f'#!/bin/sh\ncd "$(dirname "$0")" || exit 1\n[ -x {python} ] && exec {python} -m c8site desk\nexec c8site desk\n',
    )
    python = r'"C:\Old (x86)\python.exe"'
    write(
        "Desk.bat",
        f'@echo off\r\nchcp 65001 >nul\r\npushd "%~dp0"\r\nif exist {python} ({python} -m c8site desk) else (c8site desk)\r\npause\r\n',
    )


def test_it_becomes_as_a_new_site_is(monkeypatch):
    assert c8("init", "--update", *SOURCE).stderr == ""
    updated = tree(".")
    assert "Nothing was changed" in c8("init", "--update", *SOURCE).stdout
    c8("init", "new", "--public", *SOURCE)
    assert updated.pop(".gitignore").startswith(b"/site/\r\n/mine\r\n/.c8site/\r\n")
    assert updated == {name: data for name, data in tree("new").items() if name != ".gitignore"}


def test_a_clubs_own_changes_stay():
    write(WORKFLOW, WORKFLOW.read_text().replace("[main]", "[trunk]").replace("checkout@v5", "checkout@v9"))
    own = write(
        "Desk.bat", Path("Desk.bat").read_bytes().replace(b"c8site desk", b"c8site desk --port 9000")
    ).read_bytes()
    assert "Desk.bat: warning: this has changes of your own" in c8("init", "--update").stderr
    workflow = WORKFLOW.read_text()
    assert all(words in workflow for words in ("[trunk]", "checkout@v9", "deploy-pages@v5"))
    (wheel,) = Path("vendor").iterdir()
    assert wheel.name in workflow and wheel.read_bytes() != b"old"
    assert Path("Desk.bat").read_bytes() == own


def test_a_workflow_that_installs_in_its_own_way_is_named():
    write(WORKFLOW, "jobs: {build: {steps: [{run: ./install.sh}]}}")
    assert "no line here installs c8site" in c8("init", "--update").stderr
    assert set(tree("vendor")) == {"c8site-0.1.0-py3-none-any.whl"}


def test_it_adds_no_workflow_and_starts_no_site():
    WORKFLOW.unlink()
    Path("Desk.bat").unlink()
    c8("init", "--update")
    assert not WORKFLOW.exists() and Path("Desk.bat").exists()
    assert "no site folder" in c8("init", "elsewhere", "--update", status=1).stderr
