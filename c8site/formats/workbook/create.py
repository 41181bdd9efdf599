"""Makes a new workbook that explains itself and holds an event's facts, by editing a blank one like any other."""

import io
from collections.abc import Collection
from functools import cache

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.properties import PageSetupProperties

from c8site.formats.difference import ChangedEntry
from c8site.formats.workbook.edit.book import add_setting, plan_settings_header
from c8site.formats.workbook.edit.plan import CellStyle, EditPlan, Heading
from c8site.formats.workbook.edit.players import PlayerSheets
from c8site.formats.workbook.edit.rounds import RoundSheets
from c8site.formats.workbook.edit.save import EditedPackage
from c8site.formats.workbook.edit.worksheet import HEADER_FILL
from c8site.formats.workbook.edit.xml_tree import add, ensure
from c8site.formats.workbook.layout import columns_for, with_table_numbers
from c8site.formats.workbook.package import Package
from c8site.formats.workbook.source_map import GUIDE, SourceMap
from c8site.model import MOST_ROUNDS, Event, Round
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, Key, as_written
from c8site.problems import refuse
from c8site.rules.schedule import expected_rounds

_GUIDE_WIDTH = 96
_HOW_TO = (
    ("Two ways to work", "Run  c8site desk  and tap in the results, with this file closed: the desk writes them here. "
     "Or type them here and save. You can change between the two at any time."),
    ("Before you start", "Check the Event sheet. List everyone on the Players sheet, a name a row. Save."),
    ("Each round", "Pair at the desk, or run  c8site pair . That fills in the next Round sheet. If this file is open, "
     "you are told where to paste the round instead. Enter the results, save, and pair again."),
    ("A round robin", "Pairing writes every match on the sheet Matches at once. Enter the results in any order."),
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
_STYLES: dict[CellStyle, dict[str, object]] = {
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


@cache
def _blank_workbook() -> tuple[bytes, dict[CellStyle, int]]:
    """Makes a workbook with only the sheet that explains it. Gives its bytes, and the number of each style."""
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
    named = {style_name: _styled(Cell(sheet, 1, 1), style_name).style_id for style_name in _STYLES}
    book.save(out := io.BytesIO())
    return out.getvalue(), named


def _styled(cell: Cell, style_name: CellStyle) -> Cell:
    for name, value in _STYLES[style_name].items():
        setattr(cell, name, value)
    return cell


def make_workbook(event: Event, stated: Collection[str]) -> bytes:
    """Makes the workbook of an event, with the `stated` settings filled in and a sheet for each round to come."""
    plan = EditPlan(SourceMap(), event.place.file)
    _plan_settings(plan, event, stated)
    players = PlayerSheets(plan)
    players.start(key for key in PLAYER_KEYS if _is_needed(key, event))
    players.write([ChangedEntry(n, None, player) for n, player in enumerate(event.players)])
    if event.settings.constructed or event.settings.decks == "draft":
        players.start_cards("deck")
    if event.settings.decks == "draft":
        players.start_cards("pool")
    rounds = RoundSheets(plan, event, players.names_range())
    to_come = range(len(event.rounds) + 1, min(expected_rounds(event), MOST_ROUNDS) + 1)
    if rounds.is_listed(1):  # the numbers of a top cut's rounds depend on how many will play
        to_come = to_come[: not event.rounds]
    for round_ in (*event.rounds, *map(Round, to_come)):
        form = rounds.match_list.rows.form if rounds.is_listed(round_.number) else columns_for(event, round_)
        rounds.add(with_table_numbers(round_) if form.by_seat else round_)

    try:
        data, named = _blank_workbook()
    except OSError as error:  # openpyxl passes each sheet through a temporary file
        raise refuse(event.place, "cannot-write", f"{error.strerror}. Make room on the disk, and try again.") from None
    parts = EditedPackage(Package(data, event.place), named)
    parts.apply(plan)
    _repeat_headers_in_print(parts)
    return parts.to_bytes()


def _is_needed(key: Key, event: Event) -> bool:
    """Tells whether a new workbook's list of players needs a column for this key."""
    for_decks = {"random": ("brought deck",), "personal": ("colors",), "draft": ("pod", "seat", "colors")}
    usual = key.key in ("joined", "dropped after", "shown as", *for_decks[event.settings.decks])
    return usual or (key.kind != "cards" and any(getattr(p, key.attribute) != key.default for p in event.players))


def _plan_settings(plan: EditPlan, event: Event, stated: Collection[str]) -> None:
    found = plan_settings_header(plan)
    edits = plan.edits_of(found.sheet.name)
    edits.head(1, 3, Heading("What it does (leave a value empty for the default)", 82))
    for key in SETTINGS:
        row, column = add_setting(edits, found, key)
        edits.put(row, column, as_written(getattr(event.settings, key.attribute)) if key.key in stated else None)
        edits.put(row, 3, key.explained)
        style_name: CellStyle = (
            "text field" if edits.styles.get((row, column)) else "date field" if key.kind == "date" else "field"
        )
        edits.styles |= {(row, column): style_name, (row, 3): "help"}


def _repeat_headers_in_print(parts: EditedPackage) -> None:
    names = ensure(parts.open(parts.book_path), "definedNames", ["sheets"])
    for position, name in enumerate(parts.paths):
        add(names, "definedName", {"name": "_xlnm.Print_Titles", "localSheetId": position}).text = f"'{name}'!$1:$1"
