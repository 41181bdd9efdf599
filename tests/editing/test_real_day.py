"""Changes that meet a file's own mistakes, or a round that is already paired."""

from pathlib import Path

import pytest

from c8site.editing.actions import change_settings
from c8site.editing.session import Session
from c8site.load import load
from c8site.problems import Refused
from tests.helpers import c8, rows_of, workbook, write

FOUR = "players: [Ada, Ben, Cy, Dee]\n"
OPEN = "round 1:\n- {players: [Ada, Ben]}\n- {players: [Cy, Dee]}\n"
PLAYED = OPEN.replace("]}", "], result: 2-0}")
FINAL = f"format: single elimination\n{FOUR}{PLAYED}round 2:\n- {{players: [Ada, Cy]}}\n"
FILE = Path("e.yaml")


def run(command, *options, status=0):
    """A refusal leaves every byte."""
    before = FILE.read_bytes()
    output = c8(command, FILE, *options, status=status).output
    assert not status or FILE.read_bytes() == before
    return output


def event(path=FILE):
    return load(path).require_valid().event


@pytest.mark.parametrize(
    ("text", "command", "mended"),
    [
        ("rounds: many\n", ["set", "--rounds", ""], "rounds:\n"),
        ("best of: 5\n", ["set", "--best-of", "3"], "best of: 3\n"),
        ("players: [{name: A, joined: soon}]", ["player", "--name", "A", "--joined", ""], "players: [{name: A}]"),
        ("players: [{name: A, checked in: eh}]", ["player", "--name", "A", "--no-checked-in"], "players: [{name: A}]"),
        ("players: [{name: A, avoid: Zed}]", ["player", "--name", "A", "--avoid", ""], "players: [{name: A}]"),
        ("players: [{name: A, avoid: Z}]", ["add", "--players", "Z"], "players: [{name: A, avoid: Z}, Z]"),
        ("notes: | # own\n  a\n", ["set", "--notes", "b\nc"], "notes: |- # own\n  b\n  c\n"),
        ("notes: > # own\n  a\n", ["set", "--notes", ""], "notes: # own\n"),
        ("notes: a\n  # own\n", ["set", "--notes", "b\nc"], 'notes: "b\\nc"\n  # own\n'),
        ("fee: a\n  # own\n", ["set", "--notes", "b\nc"], 'fee: a\nnotes: "b\\nc"\n  # own\n'),
        ("seed: s\n", ["set", "--date", "2026-11-06 7pm"], 'seed: s\ndate: 2026-11-06\ntime: "19:00"\n'),
    ],
)
def test_the_edit_is_made_and_leaves_no_problem(text, command, mended):
    write(FILE, text)
    run(*command)
    assert FILE.read_text("utf-8") == mended and not load(FILE).problems


def test_an_unreadable_cell_is_cleared():
    players = [["Name", "Joined"], ["Ada", "soon"]]
    path = workbook("e.xlsx", {"Event": [["Rounds", "many"], ["Name", "E"]], "Players": players})
    c8("set", path, "--rounds", "")
    assert "joined: cleared" in c8("player", path, "--name", "Ada", "--joined", "").stdout
    assert rows_of(path, "Players")[1] == ["Ada", None] and not load(path).problems


@pytest.mark.parametrize("name", ["Finn", "Adam"])  # the reader takes Adam for a misspelt Ada
def test_someone_written_into_a_round_is_added_from_that_round(name):
    write(FILE, f"players: [Ada, Ben, Cy, Dee, Eve]\n{PLAYED}- {{players: [Eve, {name}], result: 2-0}}\n")
    run("add", "--players", name)
    assert event().players[-1].joined == 1 and event().rounds[0].tables[2].players == ("Eve", name)


def test_a_misspelling_in_the_list_is_renamed():
    write(FILE, FOUR.replace("Ada", "Adda") + OPEN.replace("Ben]", "Ben], winner: Ada"))
    said = run("player", "--name", "Adda", "--rename", "Ada", "--table", "1")
    assert "Renamed Adda to Ada; changed Ada (table: 1)." in said and event().rounds[0].tables[0].winner == "Ada"


def test_a_result_does_not_turn_a_guessed_name_into_a_fact():
    write(FILE, FOUR + OPEN.replace("Ben", "Bem"))
    assert 'no player is called "Bem"' in run("score", "--table", "1", "--result", "2-0")
    assert "[Ada, Bem], result: 2-0" in FILE.read_text("utf-8")


def test_a_shown_name_that_the_rounds_use_can_change():
    players = "players: [{name: Ada, shown as: A}, {name: Ben, avoid: [A]}, Cy, Dee]\n"
    write(FILE, players + OPEN.replace("Ada, Ben]", "A, Ben], winner: a"))
    run("player", "--name", "Ada", "--shown-as", "Z")
    assert event().players[1].avoid == ("Ada",) and event().rounds[0].tables[0].winner == "Ada"


@pytest.mark.parametrize(
    ("text", "command", "words"),
    [
        ("players: Ada, Ben\n", ["add", "--players", "Cy"], "this is not a list"),
        (FOUR, ["player", "--name", "Ada", "--avoid", "ada"], "can't avoid themselves"),
        (FOUR + PLAYED, ["score", "--table", "1", "--result", "-"], "is no result for this table"),
        (FOUR + OPEN, ["score", "--table", "1", "--result", "2-0", "--redo"], "can't both get a result"),
        (FOUR + PLAYED, ["player", "--name", "Ada", "--dropped-after", "0", "--redo"], "has a result"),
        (FOUR, ["player", "--name", "Ada", "--dropped-after", "0", "--redo"], "no round is recorded"),
    ],
)
def test_refusals(text, command, words):
    write(FILE, text)
    said = run(*command, status=1)
    assert words in said and said.endswith("Nothing was changed.\n")


def test_a_knock_out_winner_is_corrected_together_with_the_next_round():
    write(FILE, FINAL)
    correction = ["score", "--round", "1", "--table", "1", "--result", "0-2"]
    assert "add --redo" in run(*correction, status=1)
    assert "Final" in run(*correction, "--redo")
    assert sorted(event().rounds[1].players) == ["Ben", "Cy"]
    run("undo")
    assert FILE.read_text("utf-8") == FINAL


def test_a_no_show_is_dropped_together_with_a_new_pairing():
    write(FILE, f"players: [Ada, Ben, Cy, Dee, Eve]\n{OPEN}- bye: Eve\n")
    assert "add --redo" in run("player", "--name", "Ada", "--dropped-after", "0", status=1)
    run("player", "--name", "Ada", "--dropped-after", "0", "--redo")
    assert sorted(event().rounds[0].players) == ["Ben", "Cy", "Dee", "Eve"]


def test_a_late_arrival_can_be_drawn_into_a_knock_out_that_has_no_result():
    write(FILE, f"format: single elimination\n{FOUR}{OPEN}")
    assert "pair --redo" in run("add", "--players", "Eve")
    run("pair", "--redo")
    assert "Eve" in event().rounds[0].players


def test_adding_to_a_finished_knock_out_says_that_it_opens_again():
    write(FILE, FINAL.replace("Cy]}", "Cy], result: 2-0}"))
    said = run("add", "--players", "Eve")
    assert "was finished, and now it is not" in said and "join in round 3" in said


def test_checking_in_does_not_jump_the_waiting_list():
    here = ", ".join(f"{{name: {name}, checked in: yes}}" for name in ("Ada", "Ben", "Cy", "Dee"))
    write(FILE, f"capacity: 4\nplayers: [{here}, Eve]\n{OPEN}")
    assert "On the waiting list: Eve." in run("player", "--name", "Eve", "--checked-in")
    assert event().players[-1].joined is None


def test_a_level_knock_out_match_says_how_it_is_settled():
    write(FILE, FINAL)
    assert "same score again" in run("score", "--table", "1", "--result", "1-1")
    assert "Cy beat Ada on cards" in run("score", "--table", "1", "--result", "1-1", "--cards", "4,3")


def test_nothing_is_changed_without_its_copy_for_undo():
    write(FILE, FOUR)
    write(".c8site", "in the way")
    with pytest.raises(Refused, match="cannot-write"):
        Session(FILE).apply(lambda old: change_settings(old, {"fee": "5"}))
    assert FILE.read_text("utf-8") == FOUR


def test_undo_says_why_it_cannot():
    write(FILE, FOUR)
    run("set", "--fee", "5")
    next(Path(".c8site/undo/e.yaml").glob("*.yaml")).unlink()
    assert "edited or deleted" in run("undo", status=1)
    assert "renamed or moved" in c8("undo", FILE.rename("f.yaml"), status=1).stderr


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["player", "--name", "Ada", "--checked-in"], "Checked in Ada."),
        (["player", "--name", "Ada", "--dropped-after", "1"], "Dropped Ada after round 1."),
        (["player", "--name", "Eve", "--dropped-after", ""], "Brought Eve back."),
        (["player", "--name", "Ada", "--disqualified", "--table", "1"], "Disqualified Ada; changed Ada (table: 1)."),
        (["set", "--finished", "--fee", "5"], 'Set fee to "5"; ended the event.'),
        (["set", "--notes", ""], "That is what the file says already, so nothing changes."),
    ],
)
def test_each_change_is_said_in_a_line(command, said):
    write(FILE, f"players: [Ada, Ben, Cy, Dee, {{name: Eve, dropped after: 0}}]\n{PLAYED}")
    assert run(*command).splitlines()[0] == f"e.yaml: {said}"


def test_the_file_may_follow_a_yes_or_no_option():
    c8("new", "--players", "Ada", "--points", FILE)
    c8("set", "--tie-breakers", "no", "--repeat-byes", FILE)
    c8("player", "--name", "Ada", "--checked-in", FILE)
    settings = event().settings
    assert settings.points and settings.repeat_byes and not settings.tie_breakers and event().players[0].checked_in
