"""A new workbook explains itself, and holds every fact."""

import datetime as dt
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

import c8site
from c8site.editing.create import create
from c8site.load import load
from c8site.parse.keys import PLAYER_KEYS, SETTINGS
from tests.helpers import c8, document, editing, rows_of, type_scores, write

NAMES = ["=Ace", "+1", "007", "<b>Bo</b> & co", "李雷", "_x0041_", "Player 1"]


def new(*options):
    c8("new", "test.xlsx", "--players", ",".join(NAMES), "--seed", "fixed", *options)
    return "test.xlsx"


def test_a_new_workbook_explains_itself():
    book = openpyxl.load_workbook(new("--rounds", "4", "--top-cut", "4", "--date", "2026-11-06"))
    assert book.sheetnames == ["Start here", "Event", "Players", *(f"Round {n}" for n in range(1, 7))]
    assert all(sheet.freeze_panes == "A2" and sheet.sheet_properties.pageSetUpPr.fitToPage for sheet in book)
    assert [(cell.value, cell.data_type) for cell in book["Players"]["A"][1:3]] == [("=Ace", "s"), ("+1", "s")]
    assert any("double elimination" in str(check.formula1) for check in book["Event"].data_validations.dataValidation)
    checks = {str(check.sqref)[:2]: check for check in book["Round 1"].data_validations.dataValidation}
    assert checks["B2"].formula1.startswith("'Players'!$A$2") and "D2<=2" in checks["D2"].formula1
    event = c8site.read("test.xlsx")
    assert ([p.name for p in event.players], event.settings.date, event.rounds) == (NAMES, dt.date(2026, 11, 6), ())


@pytest.mark.parametrize(
    ("decks", "titles", "sheets"),
    [
        ("random", ["Brought deck", "Shown as"], []),
        ("draft", ["Shown as", "Pod", "Seat", "Colors"], ["Decks", "Pools"]),
    ],
)
def test_it_starts_with_what_the_event_needs(decks, titles, sheets):
    assert rows_of(new("--decks", decks), "Players")[0] == ["Name", "Joined", "Dropped after", *titles]
    assert openpyxl.load_workbook("test.xlsx").sheetnames[3:-3] == sheets


EVERY_KEY = """
    name: =Night
    date: 2026-11-06
    time: "19:05"
    venue: "007"
    season: "2026"
    notes: "One\\n\\n- two"
    fee: "5.50"
    capacity: 8
    first table: 11
    weight: 1.5
    rated: no
    sign up: https://example.org/form?a=1&b=2
    format: swiss
    decks: draft
    table size: 2
    best of: 1
    points: no
    rounds: 4
    meetings: 1
    days per round: 7
    top cut: 4
    cut format: single elimination
    cut best of: 3
    third place: yes
    draw: seeded
    tie breakers: no
    repeat byes: yes
    avoid rounds: 0
    pod rounds: 2
    matching discards: yes
    constructed: yes
    minutes: 45
    finished: no
    ignore: [Costs, "Paid, or not"]
    seed: "1e5"
    players:
      - {name: Ada, checked in: yes, sits out: [2, 10], avoid: ["Lee, Bo", Cy], pod: 1, seat: 2, colors: [red, blue]}
      - {name: "Lee, Bo", checked in: yes, table: 3, brought deck: no, shown as: "=B", pod: 1, seat: 1}
      - {name: Cy, checked in: yes, disqualified: yes, deck: [{card: "007", colors: [red], count: 2}], pool: [Ace]}
      - {name: Dee, checked in: yes, dropped after: 0}
      - {name: Eve, checked in: yes, joined: 2}
      - {name: Fay, checked in: yes, place: 1}
"""


def test_every_key_survives_both_ways_and_a_save_in_libreoffice(resave, folder):
    event = load(write("first.yaml", EVERY_KEY)).require_valid().event
    assert event.stated.keys() == {key.key for key in SETTINGS}
    assert {key for player in event.players for key in player.places} >= {key.key for key in PLAYER_KEYS}
    c8("convert", "first.yaml", "second.xlsx")
    c8("convert", resave(folder / "second.xlsx"), "third.yaml")
    for path in ("second.xlsx", "third.yaml"):
        copy = load(Path(path)).event
        assert (copy, copy.stated.keys()) == (event, event.stated.keys())


def test_a_player_whose_name_looks_like_an_empty_cell_keeps_their_seat():
    text = 'players: [A, B, C, "/"]\nround 1: [{players: [A, "/"], result: 1-2}, {players: [B, C], result: 2-0}]'
    c8("convert", write("first.yaml", text), "second.xlsx")
    c8("pair", "second.xlsx")
    assert c8site.read("second.xlsx").rounds[0] == c8site.read("first.yaml").rounds[0]


def test_a_cell_that_a_spreadsheet_could_take_for_a_number_is_text():
    event = load(write("first.yaml", "players: [A, B, C, {name: D, sits out: [2, 3]}]")).event
    create(Path("test.xlsx"), replace(event, settings=replace(event.settings, fee="5.50")), ["fee"])
    book = openpyxl.load_workbook("test.xlsx")
    fee = next(row[1] for row in book["Event"] if row[0].value == "Fee")
    column = next(cell.column_letter for cell in book["Players"][1] if cell.value == "Sits out")
    assert (fee.value, fee.number_format) == ("5.50", "@")
    assert book["Players"][f"{column}5"].number_format == book["Players"].column_dimensions[column].number_format == "@"


def test_whole_events_through_libreoffice(resave, folder):
    names = [name for name in NAMES if name != "_x0041_"]  # openpyxl, which types the scores here, would unescape it
    rounds = {folder / "swiss.xlsx": 4, folder / "cup.xlsx": 3}
    c8("new", "swiss.xlsx", "--players", ",".join(names), "--points", "--top-cut", "2")
    c8("new", "cup.xlsx", "--players", ",".join(names), "--format", "single elimination", "--draw", "seeded")
    for number in range(1, 5):
        running = [path for path, count in rounds.items() if number <= count]
        for path in running:
            c8("pair", path)
        resave(*running)
        for path in running:
            with editing(path) as book:
                type_scores(book, number)
    resave(*rounds)
    for path in rounds:
        results = document(path)
        assert (results["status"], [row["rank"] for row in results["standings"]][:2]) == ("finished", [1, 2])
        assert sorted(row["player"] for row in results["standings"]) == sorted(names)
        assert c8site.check(path) == []
