"""An edit changes its own cells, and nothing else in the workbook."""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.styles import Font
from PIL import Image as Picture

from c8site.formats.workbook.edit.scrub import scrub_workbook
from c8site.formats.workbook.opening import read_sheets
from c8site.problems import Place, Problems
from tests.formats.workbook import layouts
from tests.formats.workbook.layouts import ADA, GUS
from tests.helpers import ROOT, c8, editing, parts, rezip, rows_of, workbook, write

LISTING = {"xl/_rels/workbook.xml.rels", "[Content_Types].xml"}


def decorate(sheet):
    sheet["J1"], sheet["K1"], sheet["L1"] = 3, 4, "=J1+K1"
    sheet["J1"].comment, sheet["K1"].font = Comment("Ask Kim", "Me"), Font(italic=True, color="FF0000")
    chart = BarChart()
    chart.add_data(Reference(sheet, 10, 1, 12, 1))
    sheet.add_chart(chart, "N2")
    Picture.new("RGB", (9, 9), "red").save(picture := io.BytesIO(), "png")
    sheet.add_image(Image(picture), "J9")


@pytest.fixture(scope="module")
def decorated(resave, tmp_path_factory):
    """Saved by LibreOffice, so that its formulas have values. It was left on a sheet of the organizer's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("decorated"))
        with editing(layouts.plain()) as book:
            decorate(book["Round 2"])
            decorate(own := book.create_sheet("Costs"))
            own["A1"] = "=SUM('Round 2'!D2:E4)"
            book["Event"].sheet_view.tabSelected, own.sheet_view.tabSelected, book.active = False, True, own
        return resave(Path("night.xlsx").resolve()).read_bytes()


def cells(path):
    """Each one's formula, saved value and style."""
    formulas, values = openpyxl.load_workbook(path), openpyxl.load_workbook(path, data_only=True)
    return {
        f"{sheet.title}!{cell.coordinate}": (cell.value, values[sheet.title][cell.coordinate].value, cell.style_id)
        for sheet in formulas
        for row in sheet
        for cell in row
        if cell.value is not None
    }


@pytest.mark.parametrize(
    ("command", "sheets", "written"),
    [
        (["score", "--table", "2", "--result", "2-1"], [4], {"Round 2!D3", "Round 2!E3"}),
        (["score", "--table", "2", "--forfeit", GUS], [4], {"Round 2!M1", "Round 2!M3"}),
        (["set", "--rounds", "4"], [1], {"Event!B3"}),
        (["add", "--players", "Hal"], [2], {"Players!A9", "Players!C1", "Players!C9"}),
        (["player", "--name", ADA, "--rename", "Ida"], [2, 3, 4], {"Players!A2", "Round 1!B2", "Round 2!B2"}),
    ],
)
def test_every_other_part_and_cell_stays(decorated, command, sheets, written):
    path = write("night.xlsx", decorated)
    old_parts, old_cells = parts(path), cells(path)
    assert all(any(kind in name for name in old_parts) for kind in ("chart", "media", "comments"))
    c8(command[0], path, *command[1:])
    new_parts, new_cells = parts(path), cells(path)
    assert list(new_parts) == list(old_parts)
    changed = {name for name in new_parts if new_parts[name] != old_parts[name]}
    strings = ["xl/sharedStrings.xml"] if "--rename" in command else []  # which the old name leaves
    assert changed == {"xl/workbook.xml", *strings, *(f"xl/worksheets/sheet{n}.xml" for n in sheets)}
    assert {cell for cell in old_cells | new_cells if old_cells.get(cell) != new_cells.get(cell)} == written
    assert all(new_cells[cell][2] == old_cells[cell][2] for cell in written & old_cells.keys())
    flagged = ElementTree.canonicalize(new_parts["xl/workbook.xml"])
    assert (
        flagged.replace(' fullCalcOnLoad="1"', "") == ElementTree.canonicalize(old_parts["xl/workbook.xml"]) != flagged
    )


def test_a_new_round_adds_its_sheet_and_libreoffice_opens_the_result(decorated, resave, folder):
    path = write(folder / "night.xlsx", decorated)
    for table in "123":
        c8("score", path, "--table", table, "--result", "2-1")
    before = parts(path)
    c8("pair", path)
    after = parts(path)
    assert {name for name in after if after[name] != before.get(name)} == {
        "xl/workbook.xml",
        "xl/worksheets/sheet6.xml",
        *LISTING,
    }
    standings = c8("standings", path).stdout
    assert c8("standings", resave(path)).stdout == standings
    assert cells(path)["Costs!A1"][0] == "=SUM('Round 2'!D2:E4)"
    assert all(
        sum(kind in name and "_rels" not in name for name in parts(path)) for kind in ("chart", "media", "comments")
    )


def test_prefixes_and_escapes_are_written_back_as_they_were():
    marked = 'xmlns:mc="urn:mc" xmlns:x14ac="urn:ac" mc:Ignorable="x14ac"'
    check = '<dataValidations count="1"><dataValidation prompt="a&#10;b" sqref="J1" /></dataValidations>'

    def as_excel(name, xml):
        xml = xml.replace("<worksheet ", f"<worksheet {marked} ").replace("</sheetData>", f"</sheetData>{check}")
        return re.sub(r'(<row r="\d+")', r'\1 x14ac:dyDescent="0.25"', xml)

    c8("score", rezip(layouts.plain(), as_excel), "--table", "1", "--result", "2-0")
    xml = parts("night.xlsx")["xl/worksheets/sheet4.xml"].decode()
    assert marked in xml and check in xml and xml.count(' x14ac:dyDescent="0.25"') == 5


def test_a_workbook_that_was_zipped_as_a_stream_stays_whole():
    class Stream(io.BytesIO):
        def tell(self):
            raise OSError

    with zipfile.ZipFile(out := Stream(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts(layouts.plain()).items():
            archive.writestr(name, data)
    c8("score", write("night.xlsx", out.getvalue()), "--table", "1", "--result", "2-0")
    with zipfile.ZipFile("night.xlsx") as archive:
        assert archive.testzip() is None and archive.getinfo("xl/styles.xml").flag_bits & 8


def test_editing_does_not_load_openpyxl():
    code = "import sys, c8site.formats.workbook.edit.book; sys.exit('openpyxl' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_text_that_is_replaced_leaves_the_shared_strings(resave):
    players = [["Name", "Shown as"], ["Adalind Quill"], ["Benedikt"], ["Cy", "Cyrano"], ["Dee"], ["Eve"]]
    path = workbook("e.xlsx", {"Event": [["Notes", "Ask Rosalind"]], "Players": players, "Costs": [["Tea", "Dee"]]})
    resave(path.resolve())
    for gone, command in {
        b"Adalind": ["player", "--name", "Adalind Quill", "--rename", "Addy"],
        b"Benedikt": ["player", "--name", "Benedikt", "--remove"],
        b"Cyrano": ["player", "--name", "Cy", "--shown-as", ""],
        b"Rosalind": ["set", "--notes", ""],
    }.items():
        assert gone in parts(path)["xl/sharedStrings.xml"]
        c8(command[0], path, *command[1:])
        assert not any(gone in part for part in parts(path).values())
    assert rows_of(path, "Costs") == [["Tea", "Dee"]]
    assert [row[0] for row in rows_of(path, "Players")] == ["Name", "Addy", "Cy", "Dee", "Eve"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda name, xml: (name.replace("sheet1", "Sheet1"), xml),
        lambda name, xml: (name, re.sub(r'<c r="\w+"', "<c", xml)),
    ],
    ids=["a path in another case", "cells with no reference"],
)
def test_a_cell_is_scrubbed_however_its_sheet_is_stored(spoil):
    path = workbook("list.xlsx", {"Players": [["Name", "Phone"], ["Ada", "555 0101"], ["Ben", "with Ada"]]})
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, xml in parts(path).items():
            archive.writestr(*spoil(name, xml.decode()))
    phone = Place("list.xlsx", 2, "Players", 2)
    new = scrub_workbook(data.getvalue(), Place("list.xlsx"), lambda text: text.replace("Ada", "X"), {phone: ""}, ())
    (sheet,) = read_sheets(new.data, "list.xlsx", Problems())
    assert sheet.rows == {1: {1: "Name", 2: "Phone"}, 2: {1: "X"}, 3: {1: "Ben", 2: "with X"}}
