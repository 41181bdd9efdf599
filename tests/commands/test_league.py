"""A round robin by command, in both kinds of file."""

import openpyxl
import pytest

import c8site
from tests.helpers import c8, document, editing, paste, rows_of, workbook, write

KINDS = pytest.mark.parametrize("path", ["league.yaml", "league.xlsx"])


def league(path, players="Ada,Ben,Cy,Dee,Eve,Finn", *options):
    c8("new", path, "--format", "round robin", "--players", players, "--date", "2026-11-02", *options)
    return c8("pair", path)


def tables(path):
    return [(round_.number, table) for round_ in c8site.read(path).rounds for table in round_.tables]


def points(path):
    return {row["player"]: row["match_points"] for row in document(path)["standings"]}


@KINDS
@pytest.mark.parametrize("result", [("--result", "2-1"), ("--games", "W,4 2,W W,1")], ids=["wins", "score pad"])
def test_a_league_out_of_order_with_a_late_arrival_a_leaver_and_a_cut(path, result):
    said = league(
        path, "Ada,Ben,Cy,Dee", "--top-cut", "2", "--days-per-round", "7", *["--points"] * ("--games" in result)
    )
    assert "round 3 of 3, due 2026-11-23" in said.stdout and c8site.read(path).settings.rounds == 3
    for names in ("Ada,Ben", "dee, cy", "Ada,Dee"):
        c8("score", path, "--players", names, *result)
    assert points(path) == {"Ada": 6, "Dee": 3, "Ben": 0, "Cy": 0}
    assert "Give the round too" in c8("score", path, "--table", "1", *result, status=1).stderr

    before = tables(path)
    assert "pair --rest" in c8("add", path, "--players", "Eve").output
    c8("pair", path, "--rest")
    assert [entry for entry in tables(path) if "Eve" not in entry[1].players] == before and len(tables(path)) == 10
    c8("score", path, "--players", "Eve,Ben", *result)
    c8("player", path, "--name", "Cy", "--dropped-after", "1")
    assert points(path) == {"Ada": 9, "Eve": 6, "Ben": 3, "Dee": 3, "Cy": 0} and not c8site.check(path)
    assert "cannot-redo" in c8("pair", path, "--redo", status=1).stderr

    assert "pair --cut" in c8("pair", path, status=1).stderr
    assert "round 4, Final" in c8("pair", path, "--cut").stdout
    assert "as it is recorded" in c8("pair", path, "--redo").stdout
    c8("score", path, "--table", "1", "--winner", "Eve")
    assert [row["player"] for row in document(path)["standings"][:2]] == ["Eve", "Ada"] and not c8site.check(path)
    c8("convert", path, other := "other.xlsx" if path.endswith("yaml") else "other.yaml")
    assert document(other) == document(path) and document(path)["status"] == "finished"
    if path.endswith("xlsx"):
        assert openpyxl.load_workbook(path).sheetnames == ["Start here", "Event", "Players", "Matches", "Round 4"]


@KINDS
def test_a_schedule_with_no_result_is_drawn_again_whole(path):
    league(path)
    c8("add", path, "--players", "Gus")
    c8("pair", path, "--redo")
    assert len(tables(path)) == 21 and c8site.read(path).settings.rounds == 7
    for name in ("Ada", "Ben", "Cy"):
        c8("player", path, "--name", name, "--dropped-after", "0", "--redo")
    assert [number for number, _ in tables(path)] == [1, 1, 2, 2, 3, 3] and not c8site.check(path)
    if path.endswith("xlsx"):
        assert [row[0] for row in rows_of(path, "Matches")] == ["Round", 1, 1, 2, 2, 3, 3]


def test_two_players_who_meet_twice_need_the_round_once_one_match_has_a_result():
    league("league.yaml", "Ada,Ben,Cy,Dee", "--meetings", "2")
    c8("score", "league.yaml", "--players", "Ben,Ada", "--result", "2-0")
    (first, _), (second, _) = (entry for entry in tables("league.yaml") if {*entry[1].players} == {"Ada", "Ben"})
    said = c8("score", "league.yaml", "--players", "Ben,Ada", "--result", "0-2", status=1).stderr
    assert f"round {first}, table" in said and "Give the round too" in said
    c8("score", "league.yaml", "--players", "Ben,Ada", "--round", second, "--result", "0-2")
    assert points("league.yaml") == {"Ada": 3, "Ben": 3, "Cy": 0, "Dee": 0}


@pytest.mark.slow
def test_the_largest_league_has_one_sheet_and_the_next_is_refused():
    c8("new", "big.xlsx", "--format", "round robin", "--players", ",".join(f"Player {n}x" for n in range(50)))
    c8("set", "big.xlsx", "--meetings", "2")
    assert "98 rounds to meet twice, which is past the limit on rounds" in c8("pair", "big.xlsx", status=1).stderr
    c8("set", "big.xlsx", "--meetings", "1")
    c8("pair", "big.xlsx")
    assert len(tables("big.xlsx")) == 1225 and len(openpyxl.load_workbook("big.xlsx", read_only=True).sheetnames) == 4


def test_a_schedule_begun_in_the_organizers_own_sheets_is_completed():
    sheets = {
        "Event": [["Format", "Round robin"]],
        "Players": [["Name", "Place"], ["Ada", "Leeds"], ["Ben", "York"], ["Cy", 2], ["Dee"]],
        "Round 1": [["Home", "Away", "Winner"], ["Ada", "Ben", None]],
        "Matches": [["Notes to self"], ["buy milk"]],
    }
    c8("pair", path := workbook("own.xlsx", sheets), "--rest")
    assert len(tables(path)) == 6 and rows_of(path, "Matches") == sheets["Matches"]
    assert len(rows_of(path, "Round 1")) == 3 and len(rows_of(path, "Schedule")) == 5 and not c8site.check(path)


def test_a_swiss_workbook_becomes_a_league_and_an_open_one_takes_it_by_pasting(clipboard):
    c8("new", "league.xlsx", "--players", "Ada,Ben,Cy,Dee,Eve")
    c8("set", "league.xlsx", "--format", "round robin")
    lock = write("~$league.xlsx", "open")
    assert 'Add a sheet called "Matches"' in c8("pair", "league.xlsx", status=1).stdout
    with editing("league.xlsx") as book:
        paste(book, "Matches!A1", clipboard[0])
    lock.unlink()
    assert len(tables("league.xlsx")) == 10 and not c8site.check("league.xlsx")


def test_a_league_of_an_earlier_date_comes_after_tonights_event():
    league("events/league.yaml", "Ada,Ben,Cy,Dee", "--date", "2020-01-06")
    assert "League" in c8("standings").stdout
    c8("new", "events/tonight.yaml", "--players", "Ada,Ben,Cy,Dee")
    assert "tonight.yaml" in c8("pair").stdout and "Tonight" in c8("standings").stdout


@pytest.mark.parametrize("path", ["cup.yaml", "cup.xlsx"])
def test_the_next_change_writes_the_slots_of_a_typed_seeded_round(path):
    typed = "format: single elimination\ndraw: seeded\nplayers: [A, B, C, D, E, F]\n"
    write("cup.yaml", f"{typed}round 1:\n  - players: [C, F]\n  - players: [D, E]\n")
    c8("convert", "cup.yaml", "cup.xlsx")
    assert [problem.code for problem in c8site.check(path)] == ["no-slots"]
    assert c8("score", path, "--table", "1", "--winner", "F").stdout.startswith(f"{path}: Round 1, table 1: F beat C")
    (first,) = c8site.read(path).rounds
    assert [t.slot for t in first.tables] == [4, 2] and [(b.player, b.slot) for b in first.byes] == [("A", 1), ("B", 3)]
    assert not c8site.check(path)


def test_a_leaver_is_not_seated_again_and_keeps_no_bye_in_a_cut():
    c8("new", "open.yaml", "--players", "Ada,Ben,Cy,Dee", "--top-cut", "3", "--format", "round robin")
    c8("pair", "open.yaml")
    for names in ("Ada,Ben", "Ada,Cy", "Ada,Dee", "Ben,Cy", "Ben,Dee", "Cy,Dee"):
        c8("score", "open.yaml", "--players", names, "--result", "2-0")
    c8("pair", "open.yaml")
    assert c8site.read("open.yaml").rounds[-1].byes[0].player == "Ada"
    c8("player", "open.yaml", "--name", "Ada", "--dropped-after", "3", "--redo")
    assert c8site.read("open.yaml").rounds[-1].players == ["Cy", "Dee", "Ben"]


@pytest.mark.parametrize("points", [[], ["--points"]], ids=["a row a match", "score pad"])
def test_the_sheet_of_matches_can_be_sorted_by_name_and_still_be_added_to(points):
    league(path := "league.xlsx", "Ada,Ben,Cy,Dee", *points)
    c8("score", path, "--players", "Dee,Ada", "--games", "W,4 W,2")
    before = document(path)
    with editing(path) as book:
        sheet = book["Matches"]
        for line, row in enumerate(sorted(rows_of(path, "Matches")[1:], key=lambda row: row[2]), 2):
            for column, value in enumerate(row, 1):
                sheet.cell(line, column).value = value
    assert document(path) == before and not c8site.check(path)
    c8("add", path, "--players", "Eve")
    c8("pair", path, "--rest")
    for names in ("Eve,Ben", "Cy,Ada"):
        c8("score", path, "--players", names, "--games", "W,4 W,2")
    assert {row["player"] for row in document(path)["standings"] if row["wins"]} == {"Dee", "Eve", "Cy"}
    assert len(tables(path)) == 10 and not c8site.check(path)


def test_a_match_that_is_missing_or_typed_into_the_cut_is_named():
    def typed(number, *pairs):
        return f"round {number}:\n" + "".join(f"  - {{players: [{a}, {b}], result: 2-0}}\n" for a, b in pairs)

    text = "format: round robin\nrounds: 3\ntop cut: 2\nplayers: [A, B, C, D]\n"
    text += typed(1, "AB", "CD") + typed(2, "AC", "BD") + typed(3, "AD")
    assert "0 matches still to play, and more" in c8("standings", write("l.yaml", text)).stdout
    assert "B and C have no match before it" in c8("check", write("l.yaml", text + typed(4, "BC"))).stderr
