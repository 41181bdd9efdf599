"""An older copy of an event's file is saved over results that c8site recorded."""

from pathlib import Path

import pytest

import c8site
from tests.helpers import c8, editing, type_scores, write


@pytest.fixture(params=["xlsx", "yaml"])
def path(request):
    c8("new", path := Path(f"events/e.{request.param}"), "--players", "Ada,Ben,Cy,Dee,Eve,Finn,Gus", "--seed", "s")
    c8("pair")
    return path


def score(*tables, result="2-1"):
    return [c8("score", "--table", table, "--result", result).stderr for table in tables][-1]


def wins(path):
    return [table.wins for table in c8site.read(path).rounds[0].tables]


def test_every_command_names_them_until_they_are_put_back(path):
    older = path.read_bytes()
    score(1, 2, 3)
    winner, loser = c8site.read(path).rounds[0].tables[2].players
    write(path, older)
    for command in ("check", "standings", "build", "pair"):
        assert f"table 3, {winner} beat {loser} 2-1" in c8(command, status=int(command == "pair")).stderr
    c8("set", "--venue", "Hall")
    assert "without 3 results" in score(1, result="0-2")
    assert "Put back 2 results" in c8("recover").stdout
    assert wins(path) == [(0, 2), (2, 1), (2, 1)] and c8site.read(path).settings.venue == "Hall"
    assert "no problems" in c8("check").stdout and "every result" in c8("recover").stdout


def test_rounds_arrivals_and_drops_come_back_with_them(path):
    states = [path.read_bytes()]
    for command in (
        "add --players Hana", "pair --rest", *(f"score --table {n} --result 2-0" for n in (1, 2, 3, 4)),
        "player --name Ada --drop", "set --rounds 4", "pair", "score --table 2 --forfeit both",
    ):  # fmt: skip
        states.append(path.read_bytes())
        c8(*command.split())
    latest = c8site.read(path)
    for older in states:
        write(path, older)
        assert "[results-lost]" in c8("pair", status=1).stderr
        c8("recover")
        assert c8site.read(path) == latest


def test_a_correction_that_was_overwritten_is_lost_too(path):
    score(1)
    older = path.read_bytes()
    score(1, result="0-2")
    write(path, older)
    assert "without 1 result " in c8("check").stderr
    c8("recover")
    assert wins(path)[0] == (0, 2)


def test_two_stale_saves_in_a_row(path):
    older = path.read_bytes()
    for table in (1, 2):
        score(table)
        write(path, older)
    c8("recover")
    assert wins(path) == [(2, 1), (2, 1), None]


def test_what_the_organizer_meant_is_no_loss(path):
    older = path.read_bytes()
    score(1, 2, 3)
    c8("undo")
    c8("score", "--table", 2, "--clear")
    c8("player", "--name", c8site.read(path).rounds[0].tables[0].players[0], "--rename", "Zed")
    assert "no problems" in c8("check").stdout
    write(path, older)
    assert "without 1 result" in c8("recover", "--discard").stdout and path.read_bytes() == older
    assert "no problems" in c8("check").stdout
    score(1)
    path.unlink()
    c8("new", path, "--players", "Ada,Ben,Cy,Dee,Eve,Finn,Gus", "--seed", "s")
    assert "no problems" in c8("check").stdout


@pytest.mark.parametrize("path", ["xlsx"], indirect=True)
def test_a_forgotten_window_is_saved_with_changes_of_its_own(path):
    with editing(path) as book:
        score(1, 3)
        name = book["Round 1"]["B2"].value
        for cell in (cell for sheet in book for row in sheet.rows for cell in row if cell.value == name):
            cell.value = "Respelt"
        book["Round 1"]["E3"] = 2
    assert "table 1, Respelt beat" in c8("check").stderr
    c8("recover")
    assert wins(path) == [(2, 1), (0, 2), (2, 1)]
    with editing(path) as book:
        type_scores(book, 1)
        book["Round 1"]["E2"] = book["Round 1"]["E3"] = 0
    assert "no problems" in c8("check").stdout


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("player --name Ada --drop after", "Players: dropped Ada after round 1."),
        ("player --name Ada --disqualified", "disqualified Ada"),
        ("player --name Ada --sits-out 2", "Ada (sits out: 2)"),
        ("add --players Hana", "Players: added Hana."),
        ("player --name Ada --drop now --redo", "Round 1: a change of who plays whom."),
    ],
)
def test_a_change_of_who_plays_is_missed_as_a_result_is(path, command, said):
    older = path.read_bytes()
    c8(*command.split())
    latest = c8site.read(path)
    write(path, older)
    assert said in c8("check").stderr and "[results-lost]" in c8("pair", "--redo", status=1).stderr
    assert "change" in c8("recover").stdout and c8site.read(path) == latest
    assert "results-lost" not in c8("check").stderr


def test_check_ins_are_missed_only_until_the_first_round(path):
    c8("undo")
    older = path.read_bytes()
    for name in ("Ada", "Ben", "Cy", "Dee"):
        c8("player", "--name", name, "--checked-in")
    write(path, older)
    assert "without 4 changes" in c8("pair", status=1).stderr
    c8("pair", "--anyway")
    assert "no problems" in c8("check").stdout


def test_a_drop_or_an_arrival_that_is_taken_back_or_respelt_is_no_loss(path):
    c8("player", "--name", "Ada", "--drop", "after")
    c8("player", "--name", "Ada", "--dropped-after", "")
    c8("add", "--players", "Hana")
    c8("undo")
    c8("add", "--players", "Ivo")
    if path.suffix == ".yaml":
        write(path, path.read_text("utf-8").replace("Ivo", "Ivor"))
    else:
        with editing(path) as book:
            next(cell for cell in book["Players"]["A"] if cell.value == "Ivo").value = "Ivor"
    assert "results-lost" not in c8("check").stderr
