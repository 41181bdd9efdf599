"""`new` and `pair` make workbooks that work, and `pair` changes nothing but its round."""

import datetime as dt
import io
import re
from xml.etree import ElementTree

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image as Picture

import c8site
from tests.helpers import c8, document, editing, parts, rezip, rows_of, type_scores, workbook

NAMES = ["=Ace", "+1", "007", "<b>Bo</b> & co", "李雷", "_x0041_", "Player 1"]


def new(*options):
    c8("new", "test.xlsx", "--players", ",".join(NAMES), "--seed", "fixed", *options)
    return "test.xlsx"


def selected(path):
    book = openpyxl.load_workbook(path)
    return [sheet.title for sheet in book if sheet.sheet_view.tabSelected], book.active.title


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


@pytest.mark.parametrize("planned", [True, False])
def test_every_other_part_stays_byte_for_byte(planned, resave, folder):
    new()
    with editing("test.xlsx") as book:
        own = book.create_sheet("Costs", 0)
        own.append([3, 4, "=A1+B1"])
        own["A1"].comment = Comment("Ask Kim", "Me")
        chart = BarChart()
        chart.add_data(Reference(own, 1, 1, 3, 1))
        own.add_chart(chart, "E2")
        Picture.new("RGB", (9, 9), "red").save(picture := io.BytesIO(), "png")
        own.add_image(Image(picture), "A9")
        book["Start here"].sheet_view.tabSelected, own.sheet_view.tabSelected = False, True
        if not planned:
            del book["Round 1"]
    before = parts(resave(folder / "test.xlsx"))
    assert all(any(kind in name for name in before) for kind in ("chart", "media", "comments"))
    c8("pair", "test.xlsx")
    after = parts("test.xlsx")
    changed = {name for name in after if before.get(name) != after[name]}
    round_part = next(name for name in changed if b"inlineStr" in after[name])
    listing = {"xl/workbook.xml"} | (set() if planned else {"xl/_rels/workbook.xml.rels", "[Content_Types].xml"})
    assert before.keys() <= after.keys() and changed == {round_part, "xl/worksheets/sheet1.xml", *listing}
    assert after["xl/worksheets/sheet1.xml"] == re.sub(rb' tabSelected="\w+"', b"", before["xl/worksheets/sheet1.xml"])
    assert all(ElementTree.fromstring(after[name]) is not None for name in changed)
    assert openpyxl.load_workbook("test.xlsx", data_only=True)["Costs"]["C1"].value == 7
    assert selected("test.xlsx") == (["Round 1"], "Round 1")


@pytest.mark.parametrize(
    "options", [["--points", "--top-cut", "2"], ["--format", "single elimination", "--draw", "seeded"]]
)
def test_a_whole_event_through_libreoffice(options, resave, folder):
    names = [name for name in NAMES if name != "_x0041_"]  # openpyxl, which types the scores here, would unescape it
    c8("new", "test.xlsx", "--players", ",".join(names), *options)
    number = 0
    while document("test.xlsx")["status"] != "finished":
        c8("pair", "test.xlsx")
        with editing(resave(folder / "test.xlsx")) as book:
            type_scores(book, number := number + 1)
    results = document(resave(folder / "test.xlsx"))
    assert number == (4 if "--points" in options else 3)
    assert [row["rank"] for row in results["standings"]][:2] == [1, 2]
    assert sorted(row["player"] for row in results["standings"]) == sorted(names)
    assert c8site.check("test.xlsx") == []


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
    assert [cell.value for cell in sheet[1]][:9] == [*own[0], "Table", "Draws", "Forfeit", "Deck owner"]
    assert [cell.value for cell in sheet["F"]][1:4] == [1, None, 2] and sheet["E2"].value == own[1][4]
    assert "A2:K20" in [str(check.sqref) for check in sheet.data_validations.dataValidation]
