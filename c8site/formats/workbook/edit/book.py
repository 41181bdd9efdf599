"""The smallest edit of a workbook's bytes, and the same edit as text to paste while the workbook is open."""

from typing import NamedTuple

from c8site.formats.difference import Difference, difference
from c8site.formats.workbook.edit.draft import Draft
from c8site.formats.workbook.edit.players import PlayerSheets
from c8site.formats.workbook.edit.rounds import RoundSheets
from c8site.formats.workbook.edit.save import Parts
from c8site.formats.workbook.edit.settings import write_settings
from c8site.formats.workbook.edit.tables import table_headers
from c8site.formats.workbook.layout import Value, for_pasting
from c8site.formats.workbook.package import DAMAGE, Package, damaged
from c8site.formats.workbook.source_map import SourceMap
from c8site.parse.values import whole
from c8site.problems import Place, refuse


class Paste(NamedTuple):
    sheet: str
    exists: bool  # if not, the organizer must add a sheet of this name first
    corner: Place
    text: str  # for the clipboard
    over_formulas: bool  # pasting would replace formulas with their values
    new_headers: bool  # it replaces headers that were made for other settings


def edit_workbook(data: bytes, source: SourceMap, change: Difference) -> bytes:
    parts, draft = _open(data, source, change.old.place.file)
    write_settings(draft, change.new, change.settings)
    players = PlayerSheets(draft)
    players.write(change.players)
    _write_rounds(draft, change, players.names_range())
    return _saved(parts, draft)


def retype_cell(data: bytes, source: SourceMap, place: Place, text: str) -> bytes:
    """The organizer chose this cell, so it need not have been read. A formula still stays."""
    parts, draft = _open(data, source, place.file)
    page = draft.page(place.sheet)
    if not (page.exists and place.line and place.column):
        raise refuse(place, "cannot-write", "this is not a cell of the workbook. Make the change there by hand.")
    page.put(place.line, place.column, _as_value(text))
    page.chosen.add((place.line, place.column))
    return _saved(parts, draft)


def paste_for(source: SourceMap, change: Difference) -> Paste:
    """For a change to one round. A space stands in a cell to be emptied, as LibreOffice skips empty ones."""
    draft = Draft(source, change.old.place.file)
    _write_rounds(draft, change, None)
    if len(draft.changed) != 1:
        message = (
            "this round is spread over several sheets." if draft.changed else "the workbook has this round already."
        )
        raise refuse(change.old.place, "cannot-write", f"{message} There is nothing to paste in one go.")
    (page,) = draft.changed
    rows, columns = (range(min(line), max(line) + 1) for line in zip(*page.cells, *page.headings, strict=True))

    def value(row: int, column: int) -> Value:
        if (row, column) not in page.cells:
            return _as_value(page.text(row, column))
        content = page.cells[row, column]
        return " " if content is None else content if isinstance(content, int) else str(content)

    return Paste(
        page.sheet.name,
        page.exists,
        page.sheet.at(rows.start, columns.start),
        for_pasting([value(row, column) for column in columns] for row in rows),
        any(row in rows and column in columns for row, column in page.sheet.formulas),
        any(at in page.cells and page.text(*at) for at in page.headings),
    )


def _write_rounds(draft: Draft, change: Difference, names: str | None) -> None:
    """A new name is put into the cells that hold the old one, which keeps the form of each result."""
    old, new, rounds = change.old, change.new, RoundSheets(draft, change.new, names)
    staying, renamed = {player.name for player in new.players}, {}
    for was, now in zip(old.players, new.players, strict=False) if len(new.players) >= len(old.players) else ():
        if was.name not in staying:
            renamed[was.name] = now.name
            rounds.respell(old, was.name, was.name, now.name)
        if was.shown_as not in ("", now.shown_as):  # a round may call them by that name
            rounds.respell(old, was.name, was.shown_as, now.name)
    if renamed:
        change = difference(old.renamed(renamed), new)
    for changed in change.rounds:
        rounds.write(changed)


def _as_value(text: str) -> Value:
    number = whole(text)
    return number if number is not None and str(number) == text else text


def _open(data: bytes, source: SourceMap, file: str) -> tuple[Parts, Draft]:
    """The reader needs only some of the parts, so another may still turn out to be damaged."""
    try:
        package = Package(data, Place(file))
        return Parts(package), Draft(source, file, table_headers(package))
    except DAMAGE:
        raise damaged(Place(file)) from None


def _saved(parts: Parts, draft: Draft) -> bytes:
    try:
        parts.carry_out(draft)
        return parts.to_bytes()
    except DAMAGE:
        raise damaged(parts.package.place) from None
