"""A new workbook that explains itself, holding an event's facts."""

import datetime
import io
from collections.abc import Collection, Sequence

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from c8site.formats.workbook.edit import patch
from c8site.formats.workbook.edit.plan import plan_round
from c8site.formats.workbook.edit.sheet_xml import cell_text
from c8site.formats.workbook.edit.styles import BLANK_SHEET, HEADER_FILL, SPARE_ROWS
from c8site.formats.workbook.layout import lay_out
from c8site.formats.workbook.package import Package
from c8site.model import COLORS, Event, Round
from c8site.parse.keys import SETTINGS, as_written
from c8site.problems import column_letters
from c8site.rules.schedule import expected_rounds, terms_of

_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RULE = Border(top=Side("thin", "FF8A8499"))
_HOW_TO = (
    ("Before you start", "Check the Event sheet. List everyone on the Players sheet, a name a row. Save."),
    ("Each round", "Run  c8site pair . It fills in the next Round sheet. If this file is open, it tells you where to "
     "paste the round instead. Type the results, save, and run it again."),
    ("Results", "Wins 1 and Wins 2 are the games that each player won. When playing for points, each player has a "
     "row instead: under each Game, type W for its winner and the cards left in hand for the others. Click a header "
     "to see what its column takes."),
    ("Out of time", "Enter the games as they stand. When playing for points, give everyone's cards for the "
     "unfinished game. A level knock-out match goes to the fewest cards, then to sudden death."),
    ("Someone is late", "Add them to Players, with their first round under Joined."),
    ("Someone leaves", "On Players, put the last round that they played under Dropped after."),
    ("A wrong score", "Correct it and save. If the next round is paired but not begun, run  c8site pair --redo ."),
    ("Standings", "Run  c8site standings  with this file's name, or  c8site serve  to see the site as you type."),
    ("Your own notes", "Add any sheets and columns that you like. c8site keeps them and never publishes them."),
)  # fmt: skip
_PLAYER_COLUMNS = (
    ("Name", 28, "A name a row. For a seeded draw, the best first."),
    ("Joined", 10, "Only for a late arrival: their first round."),
    ("Dropped after", 16, "Only for someone who leaves: the last round that they played."),
    ("Table", 9, "Only for someone who must keep one table: its number."),
    ("Brought deck", 15, "With random decks: no, if they have none."),
    ("Shown as", 22, "The name that the site shows instead of the real one."),
    ("Colors", 16, "A deck's one or two colours. Optional."),
)


def make_workbook(event: Event, stated: Collection[str]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    _how_to(book)
    _settings(book, event, stated)
    names = _players(book, event)
    settings = event.settings
    for title, wanted in (("Decks", settings.constructed), ("Pools", False)):
        cards = [(p.name, card) for p in event.players for card in (p.deck if title == "Decks" else p.pool)]
        if cards or wanted or settings.decks == "draft":
            sheet = _sheet(book, title, [("Player", 24), ("Card", 30), ("Colors", 18), ("Count", 9)])
            for row, (name, card) in enumerate(cards, 2):
                _put(sheet, row, [name, card.name, ", ".join(card.colors), card.count])
            last = len(cards) + 2000
            _check(sheet, f"A2:A{last}", "list", "Choose one of the players.", names)
            _check(sheet, f"C2:C{last}", "list", "", f'"{",".join(COLORS)}"')
            _check(sheet, f"D2:D{last}", "whole", "Enter how many of this card.", "0", "99")
    rounds = [*event.rounds, *map(Round, range(len(event.rounds) + 1, expected_rounds(event) + 1))]
    for round_ in rounds:
        book.create_sheet(f"Round {round_.number}").print_title_rows = "1:1"
    out = io.BytesIO()
    book.save(out)

    # The rounds go in the way that `pair` writes them.
    package = Package(out.getvalue(), event.place)
    paths, styles = {sheet.name: sheet.path for sheet in package.sheets()}, patch.styles_of(package)
    parts = {}
    for round_ in rounds:
        plan = plan_round([], (), round_.number, lay_out(event, round_), event.place.file)
        blank, terms = BLANK_SHEET.format(namespace=_NAMESPACE), terms_of(event, round_.number)
        parts[paths[plan.sheet.name]] = patch.filled(blank, plan, event, terms, styles, names).encode()
    return package.with_parts(parts)


def _sheet(book: Workbook, title: str, columns: Sequence[tuple[str, int]]) -> Worksheet:
    sheet: Worksheet = book.create_sheet(title)
    for n, (header, width) in enumerate(columns, 1):
        cell = sheet.cell(1, n, header)
        cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFFFF")
        cell.fill = PatternFill("solid", fgColor=HEADER_FILL)
        cell.alignment = Alignment(horizontal="center")
        column = sheet.column_dimensions[column_letters(n)]
        column.width = width
        if header in ("Name", "Shown as", "Player", "Card"):
            column.number_format = "@"  # so that a typed 007 or =Ace stays as typed
    sheet.freeze_panes = "A2"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.fitToHeight = 0
    if sheet.sheet_properties.pageSetUpPr:
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
    return sheet


def _put(sheet: Worksheet, row: int, values: Sequence[str | int | datetime.date | None]) -> None:
    for column, value in enumerate(values, 1):
        if isinstance(value, str) and value:
            cell = sheet.cell(row, column, cell_text(value))
            cell.data_type, cell.number_format = "s", "@"  # openpyxl would take =Ace for a formula
        elif isinstance(value, int | datetime.date):
            sheet.cell(row, column, value)


def _check(sheet: Worksheet, cells: str, kind: str, error: str, *formulas: str) -> None:
    check = DataValidation(allow_blank=True, showErrorMessage=bool(error), error=error or None, sqref=cells)
    check.type = kind  # type: ignore[assignment]
    check.formula1, check.formula2 = (*formulas, None)[:2]
    sheet.add_data_validation(check)


def _how_to(book: Workbook) -> None:
    sheet = _sheet(book, "Start here", [("How to", 20), ("Run a Crazier Eights event with c8site", 96)])
    sheet.sheet_view.showGridLines = False
    for row, (when, what) in enumerate(_HOW_TO, 2):
        _put(sheet, row, [when, what])
        sheet.cell(row, 1).font = Font(name="Calibri", size=11, bold=True)
        for cell in sheet[row]:
            cell.alignment = Alignment(wrap_text=True, vertical="center")
        sheet.row_dimensions[row].height = 15 * (len(what) // 95 + 1) + 12
    # The round sheets take their styles from those in the workbook, so the closing line plants the two that they need.
    for below in (2, 3):
        for column in (1, 2):
            cell = sheet.cell(len(_HOW_TO) + below, column)
            cell.alignment, cell.border = Alignment(horizontal="center"), _RULE if below == 2 else Border()


def _settings(book: Workbook, event: Event, stated: Collection[str]) -> None:
    sheet = _sheet(
        book, "Event", [("Setting", 20), ("Value", 34), ("What it does (leave a value empty for the default)", 82)]
    )
    for row, setting in enumerate(SETTINGS, 2):
        value = as_written(getattr(event.settings, setting.attribute)) if setting.key in stated else None
        _put(sheet, row, [setting.key.capitalize(), value, setting.explained])
        sheet.cell(row, 3).font = Font(name="Calibri", size=10, color="FF5A5566")
        cell = sheet.cell(row, 2)
        cell.alignment = Alignment(horizontal="left", wrap_text=setting.kind == "notes")
        cell.fill = PatternFill("solid", fgColor="FFFFF8E1")
        cell.number_format = {"date": "yyyy-mm-dd", "text": "@", "notes": "@"}.get(setting.kind, "General")
        choices = ("yes", "no") if setting.kind == "flag" else setting.choices
        if choices:
            _check(sheet, f"B{row}", "list", "Choose from the list.", f'"{",".join(choices)}"')
        elif setting.kind == "number":
            _check(sheet, f"B{row}", "whole", setting.explained, *map(str, setting.span))


def _players(book: Workbook, event: Event) -> str:
    """Gives the range of their names."""
    sheet = _sheet(book, "Players", [column[:2] for column in _PLAYER_COLUMNS])
    for row, p in enumerate(event.players, 2):
        joined, brought = p.joined, None if p.brought_deck else "no"
        _put(sheet, row, [p.name, joined, p.dropped_after, p.table, brought, p.shown_as, ", ".join(p.colors)])
    for n, (_, _, prompt) in enumerate(_PLAYER_COLUMNS, 1):
        sheet.add_data_validation(DataValidation(showInputMessage=True, prompt=prompt, sqref=f"{column_letters(n)}1"))
    last = len(event.players) + SPARE_ROWS
    _check(sheet, f"B2:C{last}", "whole", "Enter a round's number.", "0", "50")
    _check(sheet, f"D2:D{last}", "whole", "Enter a table's number.", "1", "9999")
    _check(sheet, f"E2:E{last}", "list", "Choose yes or no.", '"yes,no"')
    return f"Players!$A$2:$A${last}"
