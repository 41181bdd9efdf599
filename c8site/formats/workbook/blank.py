"""What every new workbook starts from: the sheet that explains it, and the styles for the others."""

import io
import zipfile
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.writer.excel import ExcelWriter

from c8site.formats.workbook.edit.cell_styles import HEADER_FILL, Look
from c8site.formats.workbook.edit.save import GUIDE

_GUIDE_WIDTH = 96
_HOW_TO = (
    ("Two ways to work", "Run  c8site desk  and tap in the results, with this file closed: the desk writes them here. "
     "Or type them here and save. You can change between the two at any time."),
    ("Before you start", "Check the Event sheet. List everyone on the Players sheet, a name a row. Save."),
    ("Each round", "Pair at the desk, or run  c8site pair . That fills in the next Round sheet. If this file is open, "
     "you are told where to paste the round instead. Enter the results, save, and pair again."),
    ("Results", "Wins 1 and Wins 2 are the games that each player won. When playing for points, each player has a "
     "row instead: under each Game, type W for its winner and the cards left in hand for the others. Click a header "
     "to see what its column takes."),
    ("Out of time", "Enter the games as they stand. When playing for points, give everyone's cards for the "
     "unfinished game. A level knock-out match goes to the fewest cards, then to sudden death."),
    ("Someone is late", "Add them to Players, with their first round under Joined. To seat them in the round that is "
     "being played, run  c8site pair --rest ."),
    ("Someone leaves", "On Players, put the last round that they played under Dropped after."),
    ("More about a player", "Add a column to Players with one of these headers: Checked in or Disqualified (yes), "
     "Sits out (rounds), Avoid (names), Table (a number to keep). The desk adds them as it needs them."),
    ("A wrong score", "Correct it and save. If the next round is paired but not begun, run  c8site pair --redo . "
     "To take back c8site's own last change, run  c8site undo ."),
    ("Standings", "The desk shows them. Or run  c8site serve  to see the site as you type."),
    ("Your own notes", "Add any sheets and columns that you like. c8site keeps them and never publishes them. If it "
     "asks about one, name it beside Ignore on the Event sheet."),
)  # fmt: skip
_CENTRED, _CREAM = Alignment(horizontal="center"), PatternFill("solid", fgColor="FFFFF8E1")
_FIELD: dict[str, object] = {"fill": _CREAM, "alignment": Alignment(horizontal="left", vertical="top", wrap_text=True)}
_LOOKS: dict[Look, dict[str, object]] = {
    "header": {
        "font": Font(name="Calibri", size=11, bold=True, color="FFFFFFFF"),
        "fill": PatternFill("solid", fgColor=HEADER_FILL),
        "alignment": _CENTRED,
    },
    "text": {"number_format": "@"},  # so that a typed 007 or =Ace stays as typed
    "centred": {"alignment": _CENTRED},
    "ruled": {"alignment": _CENTRED, "border": Border(top=Side("thin", "FF8A8499"))},
    "help": {"font": Font(name="Calibri", size=10, color="FF5A5566")},
    "field": _FIELD,
    "text field": _FIELD | {"number_format": "@"},
    "date field": _FIELD | {"number_format": "yyyy-mm-dd"},
}


class _InMemory(ExcelWriter):
    """openpyxl would pass each sheet through a temporary file, and on a full disk end in a traceback."""

    _archive: zipfile.ZipFile

    def write_worksheet(self, ws: Any) -> None:
        writer = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        self._archive.writestr(ws.path.lstrip("/"), writer.read())
        self.manifest.append(ws)


def blank_workbook() -> tuple[bytes, dict[Look, int]]:
    """Its bytes, and the number of each look's style."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes, sheet.sheet_view.showGridLines = GUIDE, "A2", False
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 22, _GUIDE_WIDTH
    sheet.append(
        [_styled(Cell(sheet, 1, 1, title), "header") for title in ("How to", "Run a Crazier Eights event with c8site")]
    )
    for row, (when, what) in enumerate(_HOW_TO, 2):
        sheet.cell(row, 1, when).font = Font(name="Calibri", size=11, bold=True)
        sheet.cell(row, 2, what)
        for cell in sheet[row]:
            cell.alignment = Alignment(wrap_text=True, vertical="center")
        sheet.row_dimensions[row].height = 15 * (len(what) // _GUIDE_WIDTH + 1) + 12
    # A spreadsheet program drops a style that no cell has, so the closing line keeps the one that score pads need.
    sheet.append([_styled(Cell(sheet, 1, 1), "ruled") for _ in "AB"])
    looks = {look: _styled(Cell(sheet, 1, 1), look).style_id for look in _LOOKS}
    _InMemory(book, zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED)).save()
    return out.getvalue(), looks


def _styled(cell: Cell, look: Look) -> Cell:
    for name, value in _LOOKS[look].items():
        setattr(cell, name, value)
    return cell
