"""Removing, renaming and replacing events, and changes to many files that are all or nothing."""

import contextlib
import errno
import os
from pathlib import Path

import pytest

from c8site import transaction
from c8site.club.remembered import Removals
from c8site.problems import Refused
from c8site.transaction import Write, settle_cut_off_change, site_lock, write_all
from tests.club.events import event
from tests.helpers import c8, document, text_of, tree, write


def own_files():
    return {name: data for name, data in tree(".").items() if not name.startswith((".c8site/", "site/"))}


def test_a_removed_event_comes_back_and_its_hidden_names_stay_hidden():
    event("one", "Ada Quill", "players: [{name: Ada Quill, shown as: Ace}, Tia, Uma, Vic]")
    event("two", "Ada Quill")
    before = own_files()
    c8("remove", "one")
    c8("build", "--strict")
    assert "Quill" not in text_of("site/events/two/index.html") and not Path("site/events/one").exists()
    assert Removals.load(Path.cwd()).has_event("one") and Removals.load(Path.cwd()).has_file("events/one.yaml")
    c8("undo", "one")
    assert own_files() == before and not Removals.load(Path.cwd()).has_event("one")


def test_an_event_comes_back_after_other_changes_but_never_over_a_new_file():
    event("one", "Ada Quill", "players: [{name: Ada Quill, shown as: Ace}, Tia, Uma, Vic]")
    event("two")
    c8("remove", "events/one.yaml")
    c8("people", "hide", "Tia", "--as", "Guest")
    new = write("events/one.yaml", "name: Another")
    c8("undo", "one", status=1)
    assert new.read_text("utf-8") == "name: Another"
    new.unlink()
    c8("undo", "one")
    assert document("events/one.yaml")["standings"][0]["player"] == "Ada Quill"
    assert "Guest" in Path("c8site.yaml").read_text("utf-8")


def test_undo_with_no_file_takes_back_what_was_done_last():
    c8("new", "events/tonight.yaml", "--players", "A,B,C,D")
    event("old", more="date: 2020-01-01")
    c8("pair", "tonight")
    c8("remove", "old")
    assert "Removed old.yaml" in c8("undo").stdout and Path("events/old.yaml").exists()
    assert "Paired round 1" in c8("undo", "tonight").stdout


def test_a_repeated_undo_goes_back_through_events_and_the_site_in_order():
    event("one")
    event("old", "Wes", "date: 2020-01-01")
    states = []
    for command in (
        ("remove", "old"),
        ("people", "hide", "Uma", "--as", "Guest"),
        ("score", "one", "--table", "1", "--result", "0-2"),
        ("rename", "one", "Cup", "--file", "events/cup.yaml"),
        ("people", "hide", "Tia", "--as", "Ace"),
        ("score", "cup", "--table", "2", "--result", "2-0"),
    ):
        states.append(own_files())
        c8(*command)
    for state in reversed(states):
        c8("undo")
        assert own_files() == state
    assert "no change" in c8("undo", "c8site.yaml", status=1).stderr
    assert 'Did you mean "one"?' in c8("undo", "onee", status=1).stderr


def test_no_file_is_made_under_a_hidden_name():
    write("c8site.yaml", "players: [{name: Ada Quill, shown as: Ace}]")
    source = event("one", "Ada Quill").rename("ada-quill-cup.yaml")
    for target in ("events/AdaQuill.xlsx", "events"):
        assert "[name-in-address]" in c8("convert", source, target, status=1).stderr and not tree("events")


@pytest.mark.parametrize("ending", ["yaml", "xlsx"])
def test_a_renamed_event_keeps_its_draws_and_its_file_holds_no_hidden_name(ending):
    write("c8site.yaml", "players: [{name: Ada Quill, shown as: Ace}]")
    write("plain/friday.yaml", "date: 2026-03-06\nplayers: [Ada Quill, B, C, D, E, F]")
    c8("convert", "plain/friday.yaml", f"events/friday.{ending}")
    drawn, before = document(f"events/friday.{ending}")["next_round"], own_files()
    c8("rename", "friday", "Ada Quill Cup")
    renamed = document(f"events/ace-cup-2026-03-06.{ending}")
    assert (renamed["name"], renamed["next_round"]) == ("Ada Quill Cup", drawn) and len(tree("events")) == 1
    c8("build")
    c8("undo", "ace-cup-2026-03-06")
    assert own_files() == before


def test_no_event_is_renamed_to_anothers_name_and_date():
    event("one", more="name: Open\ndate: 2026-03-06")
    event("two", "Wes", "name: Cup\ndate: 2026-03-06")
    assert "one.yaml is an event of this name" in c8("rename", "two", "open", status=1).stderr


def test_replacing_lists_the_differences_and_keeps_a_name_hidden():
    path = event("one", "Ada Quill", "players: [{name: Ada Quill, shown as: Ace}, Tia, Uma, Vic]")
    before, text = own_files(), path.read_text("utf-8").partition("\n")[2]
    write("theirs/one.yaml", text.replace("result: draw", "result: 2-1"))
    c8("convert", "theirs/one.yaml", "theirs/one.xlsx")
    said = " ".join(c8("replace", "one", "theirs/one.xlsx").stdout.split())
    assert "Tia v Vic Drawn 0–0 Tia won 2–1" in said and list(tree("events")) == ["one.xlsx"]
    c8("build")
    assert "Quill" not in text_of("site/events/one/index.html")
    c8("undo", "one")
    assert {name: data for name, data in own_files().items() if "theirs" not in name} == before


def test_only_files_in_events_are_removed():
    event("one")
    write("notes.yaml", "a: b")
    assert "not one of this site's events" in c8("remove", "notes.yaml", status=1).stderr
    assert "no such" in c8("remove", "events/none.yaml", status=1).stderr


class Killed(BaseException):
    pass


def three_writes(root):
    write("events/a.xlsx", b"old a")
    write("events/b.yaml", b"old b")
    return {
        root / "events/a.xlsx": Write(b"old a", b"new a"),
        root / "events/b.yaml": Write(b"old b", None),
        root / "events/c.yaml": Write(None, b"new c"),
    }


@pytest.mark.parametrize("mishap", ["killed", "full"])
def test_a_change_is_all_or_nothing_wherever_it_is_cut_off(folder, monkeypatch, mishap):
    """Each call that changes the disk fails in turn. A killed program makes none after it, and a full disk no new file."""
    outcomes = set()
    for calls_left in range(200):
        for path in Path("events").glob("*"):
            path.unlink()
        writes, left = three_writes(folder), [calls_left]
        before = own_files()

        def failing(real, left=left):
            def call(*arguments, **options):
                left[0] -= 1
                if left[0] < 0 and mishap == "killed":
                    raise Killed
                if left[0] < 0 and real.__name__ == "fsync":
                    raise OSError(errno.ENOSPC, "No space left on device")
                return real(*arguments, **options)

            return call

        with site_lock(folder), monkeypatch.context() as patch, contextlib.suppress(Killed, Refused):
            for name in ("fsync", "replace", "rename", "unlink", "rmdir"):
                patch.setattr(os, name, failing(getattr(os, name)))
            write_all(folder, writes)
        if mishap == "killed":
            settle_cut_off_change(folder)
        is_done = own_files() == {"events/a.xlsx": b"new a", "events/c.yaml": b"new c"}
        assert is_done or own_files() == before, calls_left
        assert set(tree(".c8site")) <= {".gitignore"}
        outcomes.add(is_done)
        if left[0] >= 0:
            break
    assert outcomes == {True, False} and left[0] >= 0


def test_a_file_that_was_saved_after_a_kill_is_not_put_back(folder, monkeypatch):
    def killed(*_):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(transaction, "_settle", lambda root: None)
        patch.setattr(Path, "rename", killed)
        write_all(folder, three_writes(folder))
    write("events/a.xlsx", b"typed since")
    c8("check", status=1)
    assert tree("events") == {"a.xlsx": b"typed since", "b.yaml": b"old b"}


def test_one_open_workbook_refuses_it_all(folder):
    writes = dict(reversed(three_writes(folder).items()))
    write("events/~$a.xlsx", b"")
    before = tree("events")
    with pytest.raises(Refused, match=r"a\.xlsx.*open in a spreadsheet"):
        write_all(folder, writes)
    assert tree("events") == before
