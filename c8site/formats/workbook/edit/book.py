"""Makes the smallest edit of a workbook's bytes, or gives the same edit as text to paste while the workbook is open.

The changed settings, players and rounds fill an `EditPlan` with cells, and `save` writes that plan into the zip.
"""

from collections.abc import Iterable
from typing import NamedTuple

from c8site.formats.difference import ChangedEntry, Difference, difference
from c8site.formats.workbook.edit.obstacles import table_headers
from c8site.formats.workbook.edit.plan import EditPlan, Heading, SheetEdits, validation_for
from c8site.formats.workbook.edit.players import PlayerSheets
from c8site.formats.workbook.edit.rounds import RoundSheets
from c8site.formats.workbook.edit.save import EditedPackage
from c8site.formats.workbook.grid import Address
from c8site.formats.workbook.layout import Value, rows_for_pasting
from c8site.formats.workbook.package import Package, refusing_damage
from c8site.formats.workbook.source_map import SettingsSheet, SourceMap
from c8site.model import Event, Player
from c8site.parse.keys import Key, as_written
from c8site.parse.values import whole_number
from c8site.problems import Place, refuse


class Paste(NamedTuple):
    """Cells for the organizer to paste into an open workbook."""

    sheet: str
    exists: bool  # if not, the organizer must add a sheet of this name first
    corner: Place
    text: str  # for the clipboard
    over_formulas: bool  # pasting would replace formulas with their values
    new_headers: bool  # it replaces headers that were made for other settings


def edit_workbook(data: bytes, source: SourceMap, change: Difference) -> bytes:
    """Gives a workbook's bytes with this change made in them."""
    parts, plan = _open(data, source, change.old.place.file)
    _write_settings(plan, change.new, change.settings)
    players = PlayerSheets(plan)
    players.write(change.players)
    _write_rounds(plan, change, players.names_range())
    return _saved(parts, plan, forget=bool(change.settings) or any(map(_takes_a_name_away, change.players)))


def _takes_a_name_away(change: ChangedEntry[Player]) -> bool:
    old, new = change.old, change.new
    return bool(old and (not new or (old.name, old.shown_as, old.avoid) != (new.name, new.shown_as, new.avoid)))


def retype_cell(data: bytes, source: SourceMap, place: Place, text: str) -> bytes:
    """Puts text into one cell that the organizer chose, whether it was read or not. A formula is still refused."""
    parts, plan = _open(data, source, place.file)
    edits = plan.edits_of(place.sheet)
    if not (edits.exists and place.line and place.column):
        raise refuse(place, "cannot-write", "this is not a cell of the workbook. Make the change there by hand.")
    edits.put(place.line, place.column, _as_value(text))
    edits.chosen.add((place.line, place.column))
    return _saved(parts, plan, forget=True)


def paste_for(source: SourceMap, change: Difference) -> Paste:
    """Gives a change to one round as text to paste.

    A cell to be emptied gets a space, as LibreOffice skips empty ones.
    """
    plan = EditPlan(source, change.old.place.file)
    _write_rounds(plan, change, None)
    if len(plan.changed) != 1:
        message = (
            "this round is spread over several sheets." if plan.changed else "the workbook has this round already."
        )
        raise refuse(change.old.place, "cannot-write", f"{message} There is nothing to paste in one go.")
    (edits,) = plan.changed
    rows, columns = (range(min(line), max(line) + 1) for line in zip(*edits.cells, *edits.headings, strict=True))

    def value(row: int, column: int) -> Value:
        if (row, column) not in edits.cells:
            return _as_value(edits.text(row, column))
        content = edits.cells[row, column]
        return " " if content is None else content if isinstance(content, int) else str(content)

    return Paste(
        edits.sheet.name,
        edits.exists,
        edits.sheet.at(rows.start, columns.start),
        rows_for_pasting([value(row, column) for column in columns] for row in rows),
        any(row in rows and column in columns for row, column in edits.sheet.formulas),
        any(at in edits.cells and edits.text(*at) for at in edits.headings),
    )


def _write_rounds(plan: EditPlan, change: Difference, names: str | None) -> None:
    """Plans the changed rounds. A new name goes into the cells that hold the old one, so each result keeps its form."""
    old, new, rounds = change.old, change.new, RoundSheets(plan, change.new, names)
    staying, renamed = {player.name for player in new.players}, {}
    for was, now in zip(old.players, new.players, strict=False) if len(new.players) >= len(old.players) else ():
        if was.name not in staying:
            renamed[was.name] = now.name
            rounds.respell(old, was.name, was.name, now.name)
        if was.shown_as not in ("", now.shown_as):  # a round may call them by that name
            rounds.respell(old, was.name, was.shown_as, now.name)
    if renamed:
        change = difference(old.renamed(renamed), new)
    rounds.write_all(change)


def _as_value(text: str) -> Value:
    """Gives a text as a number, if writing that number gives the same text."""
    number = whole_number(text)
    return number if number is not None and str(number) == text else text


def _open(data: bytes, source: SourceMap, file: str) -> tuple[EditedPackage, EditPlan]:
    """Opens a workbook for editing. A part that the reader did not need may only now turn out to be damaged."""
    with refusing_damage(Place(file)):
        package = Package(data, Place(file))
        return EditedPackage(package), EditPlan(source, file, table_headers(package))


def _saved(parts: EditedPackage, plan: EditPlan, forget: bool) -> bytes:
    """Gives the edited bytes. With `forget`, text that no cell shows any more leaves the file too."""
    with refusing_damage(parts.package.place):
        parts.apply(plan)
        if forget:
            parts.empty_unused_strings()
        return parts.to_bytes()


def _write_settings(plan: EditPlan, event: Event, keys: Iterable[Key]) -> None:
    found = plan.source.settings
    for key in keys:
        value = as_written(getattr(event.settings, key.attribute)) if key.key in event.stated else None
        if found and (cells := found.cells.get(key.key)):
            edits = plan.edits_of(found.sheet.name)
            if cells.value == cells.name:
                value = f"{edits.text(*cells.name).partition(':')[0]}: {'' if value is None else value}".strip()
            edits.put(*cells.value, value)
        elif value is not None:
            found = found or plan_settings_header(plan)
            edits = plan.edits_of(found.sheet.name)
            edits.put(*add_setting(edits, found, key), value)


def plan_settings_header(plan: EditPlan) -> SettingsSheet:
    """Plans the header of a sheet of settings, for a workbook that has none."""
    edits = plan.edits_of("Event")
    for column, heading in enumerate((Heading("Setting", 20), Heading("Value", 34)), 1):
        edits.head(edits.last_row + (column == 1), column, heading)
    return SettingsSheet(edits.sheet, False, 1, 2)


def add_setting(edits: SheetEdits, found: SettingsSheet, key: Key) -> Address:
    """Adds a setting's name after all the others, and gives the cell for its value."""
    if found.across:
        column = edits.next_column(range(found.name_line, found.value_line + 1))
        name, value = (found.name_line, column), (found.value_line, column)
    else:
        row = max((edits.last_row, *(row for row, _ in (*edits.covered, *edits.sheet.formulas)))) + 1
        name, value = (row, found.name_line), (row, found.value_line)
        edits.models[row] = max((cells.name[0] for cells in found.cells.values()), default=0)
    edits.put(*name, key.key.capitalize())
    if check := validation_for(key):
        edits.checks[value] = check
    elif key.kind != "date":
        edits.styles[value] = "text"
    return value
