"""Events that come in several files, or beside others like them."""

import os
import shutil

import pytest

import c8site
from tests.helpers import c8, document, workbook, write

ONE = "Player 1;Player 2;Wins 1;Wins 2\nSol;Tia;2;0\nUma;Vic;1;2\n"
TWO = "Club night, week 3\nPlayer 1,Player 2,Result\nSol,Vic,2-1\nTia,Uma,0-2\n"
PLAYERS = {"Players": [["Name"], ["Sol"], ["Tia"], ["Uma"], ["Vic"]]}


@pytest.mark.parametrize("prefix", ["", "Friday 2 - ", "friday_"])
def test_a_csv_file_a_sheet(prefix):
    texts = {"Round 1": ONE, "Round 2": TWO, "Players": "Name,DQ\nVic\nUma,x\nTia\nSol\n", "Event": "Rounds,4\n"}
    files = [write(f"old/{prefix}{title}.csv", text) for title, text in texts.items()]
    c8("convert", "old", "a.yaml", "--name", "Old")
    c8("convert", *files, "b.xlsx", "--name", "Old")
    event = c8site.read("a.yaml")
    assert (event.settings.rounds, len(event.rounds), event.players[1].disqualified) == (4, 2, True)
    assert document("a.yaml") == document("b.xlsx")


def test_a_problem_names_its_own_file():
    write("old/Round 1.csv", ONE)
    write("old/Round 2.csv", TWO.replace("2-1", "2-2"))
    assert "old/Round 2.csv: Round 2!C3: error: 2-2" in c8("convert", "old", "a.yaml", status=1).stderr


def test_a_message_about_csv_files_speaks_of_no_sheet():
    write("old/Round 1.csv", f"Round 2\n{ONE}")
    write("old/Sign-ups.csv", "Name\nYan\n")
    write("old/Week 2.csv", TWO)
    done = c8("convert", "old", "a.yaml")
    assert done.stderr.count("warning") == 3 and "sheet" not in done.output.replace("[sheet-not-read]", "")


def test_one_round_and_a_workbook_with_macros():
    c8("convert", write("Round 1.csv", ONE), "a.xlsx")
    c8("convert", shutil.copy("a.xlsx", "a.xlsm"), "b.yaml")
    assert len(c8site.read("b.yaml").rounds) == 1


@pytest.mark.parametrize("ending", ["ods", "numbers", "xlsm"])
def test_a_newer_file_of_another_kind(ending):
    saved = workbook("events/friday.xlsx", PLAYERS).stat().st_mtime
    os.utime(other := write(f"events/friday.{ending}", "x"), (saved - 60, saved - 60))
    c8("check", "--strict")
    os.utime(other, (saved + 60, saved + 60))
    assert f"friday.{ending}: warning: this file is newer than friday.xlsx" in c8("check").stderr


@pytest.mark.parametrize("name", ["friday (1)", "friday(2)", "friday - Copy", "friday copy 2", "Copy of friday"])
def test_a_downloads_copy(name):
    shutil.copy(workbook("events/friday.xlsx", PLAYERS), f"events/{name}.xlsx")
    assert f"{name}.xlsx: warning: this looks like a copy of friday.xlsx" in c8("check", "events/friday.xlsx").stderr
