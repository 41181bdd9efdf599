"""Where a new round goes: into a closed workbook, and pasted into an open one."""

from pathlib import Path

import openpyxl
import pytest
from openpyxl.worksheet.datavalidation import DataValidation

import c8site
from c8site.editing import actions, pairing
from c8site.editing.pairing import due_pairing
from c8site.editing.session import Session
from c8site.formats.difference import difference
from c8site.formats.workbook.edit.book import paste_for
from c8site.formats.workbook.layout import rows_for_pasting
from c8site.load import load
from tests.formats.workbook import layouts
from tests.formats.workbook.test_create import new
from tests.helpers import c8, document, editing, paste, rezip, rows_of, workbook


def selected(path):
    book = openpyxl.load_workbook(path)
    return [sheet.title for sheet in book if sheet.sheet_view.tabSelected], book.active.title


@pytest.mark.parametrize(
    ("options", "titles"),
    [
        ([], "Table,Player 1,Player 2,Wins 1,Wins 2,Draws,Forfeit,Deck owner"),
        (["--points", "--decks", "personal"], "Table,Player,Game 1,Game 2,Game 3,Game 4,Forfeit"),
        (
            ["--table-size", "4", "--format", "single elimination"],
            "Table,Player,Game 1,Game 2,Sudden death,Forfeit,Deck owner",
        ),
        (
            ["--format", "double elimination", "--draw", "bracket", "--decks", "draft"],
            "Table,Player 1,Player 2,Wins 1,Wins 2,Draws,Cards 1,Cards 2,Sudden death,Forfeit,Slot",
        ),
    ],
)
def test_pair_records_the_proposal_under_the_columns_that_it_needs(options, titles):
    proposed = document(new(*options))["next_round"]
    c8("pair", "test.xlsx")
    assert rows_of("test.xlsx", "Round 1")[0] == titles.split(",")
    assert [list(t.players) for t in c8site.read("test.xlsx").rounds[0].tables] == [
        t["players"] for t in proposed["tables"]
    ]
    assert selected("test.xlsx") == (["Round 1"], "Round 1")
    assert all(cell.data_type != "f" for row in openpyxl.load_workbook("test.xlsx")["Round 1"] for cell in row)


def test_changed_settings_change_the_columns_and_keep_the_organizers_own():
    c8("new", "test.xlsx", "--players", "A,B,C,D")
    with editing("test.xlsx") as book:
        next(row for row in book["Event"] if row[0].value == "Points")[1].value = "yes"
        book["Round 1"]["J1"], book["Round 1"]["J2"] = "Judge", "Kim"
    c8("pair", "test.xlsx")
    rows = rows_of("test.xlsx", "Round 1")
    assert rows[0] == ["Table", "Player", *(f"Game {n}" for n in (1, 2, 3, 4)), "Forfeit", "Deck owner", None, "Judge"]
    assert rows[1][-1] == "Kim"
    checks = openpyxl.load_workbook("test.xlsx")["Round 1"].data_validations.dataValidation
    assert [check.type for check in checks if "D2" in check.sqref] == ["custom"]


def test_titles_and_notes_on_an_empty_round_sheet_stay():
    sheet = [["Our night"], [], [None, "Table", "Player A", "Player B"], [None, 1], [None, "Note: bring sleeves"]]
    workbook("test.xlsx", {"Players": [["Name"], *([name] for name in "ABCDEF")], "Rd 1": sheet})
    c8("pair", "test.xlsx")
    assert [row[1] or row[0] for row in rows_of("test.xlsx", "Rd 1")] == [
        "Our night",
        "Table",
        1,
        "Note: bring sleeves",
        2,
        3,
    ]


def test_pair_never_overwrites_a_formula():
    head = ["Table", "Player 1", "Player 2"]
    path = workbook(
        "test.xlsx", {"Players": [["Name"], *([name] for name in "ABCD")], "Round 1": [head, [None, '=""']]}
    )
    before = rezip(path, lambda name, xml: xml.replace('<c r="B2">', '<c r="B2" t="str">')).read_bytes()
    assert "Round 1!B2: error: a formula is in the way" in c8("pair", path, status=1).stderr
    assert path.read_bytes() == before


def test_the_organizers_own_columns_checks_and_merges_stay(resave):
    def touch(book):
        book["Round 1"].merge_cells("A3:E3")
        book["Round 1"].add_data_validation(DataValidation("whole", "1", "9", sqref="A2:K20"))

    own = [
        ["Player A", "Score", "Player B", "Score", "Winner"],
        [None, None, None, None, '=IF(B2>D2,A2,IF(D2>B2,C2,""))'],
    ]
    path = workbook("test.xlsx", {"Players": [["Name"], *([name] for name in "ABCD")], "Round 1": own}, touch)
    c8("pair", resave(path))
    sheet = openpyxl.load_workbook(path)["Round 1"]
    assert [cell.value for cell in sheet[1]][:7] == [*own[0], "Table", "Deck owner"]
    assert [cell.value for cell in sheet["F"]][1:4] == [1, None, 2] and sheet["E2"].value == own[1][4]
    assert "A2:K20" in [str(check.sqref) for check in sheet.data_validations.dataValidation]


def test_late_tables_take_the_row_of_a_bye_and_nothing_else_moves():
    session = Session(layouts.round_column())
    session.apply(lambda event: actions.add_players(event, ["Hal"]))
    before = rows_of(session.path, "Matches")
    session.change(lambda loaded: due_pairing(loaded, "rest").event)
    *kept, added = rows_of(session.path, "Matches")
    assert [row[:7] for row in kept] == before[:-1]
    assert (added[:2], {*added[2:4]}, added[6]) == ([2, 4], {layouts.FAY, "Hal"}, "checked")


def test_a_round_with_no_room_below_it_is_refused():
    rounds = [["Round 1"], layouts.WINS, [1, "A", "B"], [2, "C", "D"], ["Round 2"], layouts.WINS]
    path = workbook("test.xlsx", {"Players": [["Name"], *([name] for name in "ABCDEF")], "Results": rounds})
    assert "Results!A4: error: round 1 needs more rows" in c8("pair", path, "--redo", status=1).stderr


def pasted(path, mode="next"):
    """Does as it says, and checks that the round is then in the file."""
    loaded = load(Path(path))
    wanted = pairing.due_pairing(loaded, mode).event
    found = paste_for(loaded.source, difference(loaded.event, wanted))
    with editing(path) as book:
        assert found.exists == (found.sheet in book)
        paste(book, found.corner.within, found.text)
    assert load(Path(path)).require_valid().event == wanted
    return found


@pytest.mark.parametrize(
    ("sheet", "corner"),
    [
        (None, "Round 1!A1"),
        ([["Our night"], ["in the back room"]], "Round 1!A4"),
        ([["Our night"], [], [None, *layouts.WINS, "Deck owner"]], "Round 1!B4"),
    ],
)
def test_a_paste_names_its_true_corner(sheet, corner):
    assert pasted(layouts.book({"Round 1": sheet})).corner.within == corner


@pytest.mark.parametrize("setting", [["--points"], ["--table-size", "4"]])
def test_a_paste_after_a_change_of_settings_meets_no_old_header_or_check(setting):
    c8("set", layouts.made_by_c8site(), *setting)
    found = pasted("night.xlsx")
    assert found.new_headers and not found.over_formulas
    sheet = openpyxl.load_workbook("night.xlsx")["Round 1"]
    assert not any("Wins" in str(cell.value) for cell in sheet[1])
    insisting = [check for check in sheet.data_validations.dataValidation if check.showErrorMessage]
    assert len(insisting) == 3
    for check in insisting:
        header = check.formula1.removeprefix("IF(").partition(",")[0]
        cell, title = header.replace("$", "").replace('"', "").split("=")
        assert sheet[cell].value != title and check.formula1.endswith(",TRUE)")


def test_a_round_paired_again_is_pasted_over_the_old_one():
    with editing(layouts.titled()) as book:
        book["Players"]["D3"], book["Players"]["D10"] = "Dropped after", 1
    assert pasted("night.xlsx", "redo").sheet == "Round 2"


def test_pasted_names_stay_text():
    names = ["=1+1", "@Ada", "-Bo", "007", "£5", "May 5", "TRUE", "＝Ace"]
    assert rows_for_pasting([[*names, "Ada", 2, None]]) == "\t".join(
        [*(f"'{name}" for name in names), "Ada", "2", "\n"]
    )


def test_the_organizers_headers_outlast_a_swap_when_playing_for_points():
    rows = [["Player A", "Score", "Player B", "Score"], ["A", None, "B"], ["C", None, "D"]]
    session = Session(workbook("test.xlsx", {"Event": [["Points", "yes"], ["Decks", "personal"]], "Round 1": rows}))
    session.apply(lambda event: pairing.swap_players(event, "B", "D"))
    assert rows_of("test.xlsx", "Round 1") == [rows[0], ["A", None, "D", None], ["C", None, "B", None]]
