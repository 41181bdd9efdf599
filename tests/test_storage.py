"""Files as Windows treats them: held by Excel, held for a moment by a scanner, or with a name that it forbids."""

import errno
import os
from collections import Counter
from pathlib import Path

import pytest

from c8site.problems import Refused
from c8site.publish.status import publish_status, record_published_by_hand
from c8site.storage import create_file, read_bytes, read_shared
from tests.helpers import c8, document, held_open, tree, write


@pytest.fixture
def scanner(monkeypatch):
    """Refuses to have each file replaced or removed as many times as it is told."""

    def hold(times, only=""):
        tries = Counter()

        def reluctant(real):
            def step(*paths, **options):
                tries[target := str(paths[-1])] += 1
                if (
                    tries[target] <= times
                    and target.endswith(only)
                    and not {"c8site-draft", "lock"} & {*target.split(".")}
                ):
                    raise PermissionError(errno.EACCES, "Access is denied", target)
                return real(*paths, **options)

            return step

        monkeypatch.setattr("time.sleep", lambda _: None)
        for name in ("replace", "unlink"):
            monkeypatch.setattr(os, name, reluctant(getattr(os, name)))

    return hold


def test_a_path_in_any_script_is_read(folder):
    assert read_bytes(write(folder / "Zoé 李" / "Köln.yaml", b"a\r\n\x1ab")) == b"a\r\n\x1ab"
    with pytest.raises(FileNotFoundError):
        read_shared(folder / "gone.yaml")


def test_a_workbook_that_excel_holds_is_read_and_counts_as_published(folder):
    c8("new", path := folder / "events/e.xlsx", "--players", "A,B,C,D")
    record_published_by_hand(folder)
    os.utime(path, (1e9, 1e9))  # so that it is read again
    with held_open(path):
        assert len(document(path)["standings"]) == 4
        assert not publish_status(folder).with_file(folder, path).is_site_behind


def test_a_change_and_a_build_wait_for_a_scanner(scanner):
    c8("new", "events/e.yaml", "--players", "A,B,C,D")
    write("pages/old.md", "Old")
    c8("build")
    Path("pages/old.md").unlink()
    scanner(3)
    c8("pair")
    c8("build")
    c8("build", "--out", "clean")
    assert document("events/e.yaml")["rounds_recorded"] == 1 and tree("site") == tree("clean")


def test_a_file_that_stays_held_is_refused_in_true_words(scanner):
    c8("new", "events/e.yaml", "--players", "A,B,C,D")
    c8("build")
    write("c8site.yaml", "title: Changed")
    before = tree("events")
    scanner(1000, only="e.yaml")
    assert "no program has it open" in c8("pair", status=1).stderr and tree("events") == before
    scanner(1000, only="index.html")
    assert "did not finish" in c8("build", status=1).stderr


@pytest.mark.parametrize("name", ["Friday 19:00.xlsx", "who?.yaml", 'the "cup".yaml', "con.yaml", "NUL .xlsx"])
def test_a_name_that_windows_forbids(name, folder, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Refused, match="Windows allows no file of this name"):
        patch.setattr("sys.platform", "win32")
        create_file(folder / name, b"")
    assert not list(folder.iterdir())
