"""The plan of an edit: the cells and column headings to write, sheet by sheet, before any XML is touched."""

import datetime
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from c8site.formats.workbook.grid import Address, BrokenCell, DateCell, Sheet
from c8site.formats.workbook.source_map import SourceMap
from c8site.model import COLORS
from c8site.parse.keys import Key
from c8site.problems import Place

Content = str | int | datetime.date | None  # None empties a cell
# The first four are looked for in any workbook. Ruled is centred, with a line above.
CellStyle = Literal["header", "text", "centred", "ruled", "help", "field", "text field", "date field"]
SPARE_ROWS = 200  # that a column's check reaches below the last filled one
_DASHES = ("-", "–", "—")


class Validation(NamedTuple):
    """A data validation. In a custom one's formula, CELL stands for the cell and HEAD for the header above it."""

    kind: str
    formulas: tuple[str, ...]
    error: str = ""  # with none, it only offers its list


class Heading(NamedTuple):
    """A new column's header, with the width, help and validation that make the column easy to fill in."""

    title: str
    width: float
    help: str = ""
    style_name: CellStyle | None = None
    check: Validation | None = None


class SheetEdits:
    """One sheet, and what is to change on it."""

    def __init__(self, sheet: Sheet, exists: bool, table_headers: Collection[Address]) -> None:
        self.sheet, self.exists, self.table_headers = sheet, exists, table_headers
        self.cells: dict[Address, Content] = {}
        self.styles: dict[Address, CellStyle] = {}
        self.models: dict[int, int] = {}  # for a new entry's row, the row whose styles its new cells take
        self.headings: dict[Address, Heading | None] = {}  # new headers; None takes an old one away
        self.checks: dict[Address, Validation] = {}  # of single cells
        self.derived: set[Address] = set()  # a formula there would give the new value, if it follows a changed cell
        self.chosen: set[Address] = set()  # by the organizer, so they may change although they were not read

    @cached_property
    def covered(self) -> set[Address]:
        """The cells that are hidden under a merged one, as far down and across as anything could be written."""
        rows, columns = self.last_row + 10_000, max(map(max, filter(None, self.sheet.rows.values())), default=0) + 50
        return {
            (row, column)
            for (top, left), (bottom, right) in self.sheet.merged
            for row in range(top, min(bottom, rows) + 1)
            for column in range(left, min(right, columns) + 1)
            if (row, column) != (top, left)
        }

    @property
    def last_row(self) -> int:
        return max((*self.sheet.rows, *(row for row, _ in self.cells)), default=0)

    def text(self, row: int, column: int) -> str:
        """Gives a cell's text as the file has it, whatever is planned for it."""
        return self.sheet.rows.get(row, {}).get(column, "")

    def put(self, row: int, column: int, content: Content, *, derived: bool = False) -> None:
        """Plans a cell's content.

        A cell that says so already is left alone, and so is a dash that stands for nothing. `derived` says that the
        cell follows from others, so that a formula may stand in it.
        """
        old, new = self.text(row, column), "" if content is None else str(content)
        new = new.upper() if isinstance(content, bool) else new
        is_same = old == new and not (isinstance(old, BrokenCell) or (isinstance(old, DateCell) and old.time))
        if is_same or (not new and old in _DASHES):
            self.cells.pop((row, column), None)
            return
        self.cells[row, column] = content if new else None
        if derived:
            self.derived.add((row, column))

    def head(self, row: int, column: int, heading: Heading | None) -> None:
        """Plans a column's header, or with None its removal."""
        self.put(row, column, heading.title if heading else None)
        self.headings[row, column] = heading

    def next_column(self, rows: range, taken: Iterable[int] = ()) -> int:
        """Gives the first column to the right of everything in these rows."""
        filled = (max(cells, default=0) for row, cells in self.sheet.rows.items() if row in rows)
        others = (column for row, column in (*self.sheet.formulas, *self.covered, *self.cells) if row in rows)
        return max((*filled, *others, *taken), default=0) + 1

    def is_blank(self, row: int, columns: Collection[int]) -> bool:
        """Tells whether these cells of a row are empty, both in the file and in the plan."""
        return not any(self.text(row, column) or (row, column) in self.cells for column in columns)


class EditPlan:
    """All that one change will write into a workbook."""

    def __init__(self, source: SourceMap, file: str, table_headers: Mapping[str, Collection[Address]] = {}) -> None:
        self.source, self.file, self._table_headers = source, file, table_headers
        self.sheets: dict[str, SheetEdits] = {}
        self.opens_at: SheetEdits | None = None

    def edits_of(self, name: str) -> SheetEdits:
        """Gives the edits of the sheet with this name, which will be added if the workbook has none."""
        if (key := name.casefold()) not in self.sheets:
            sheet = next((sheet for sheet in self.source.sheets if sheet.name.casefold() == key), None)
            headers = self._table_headers.get(sheet.name, ()) if sheet else ()
            self.sheets[key] = SheetEdits(sheet or Sheet(Place(self.file, 0, name), {}), sheet is not None, headers)
        return self.sheets[key]

    @property
    def changed(self) -> list[SheetEdits]:
        return [edits for edits in self.sheets.values() if edits.cells or edits.headings]


def validation_for(key: Key) -> Validation | None:
    """Gives the data validation for a setting's or a player's cell, if its values are few or are numbers."""
    if choices := ("yes", "no") if key.kind == "flag" else key.choices:
        return Validation("list", (f'"{",".join(choices)}"',), "Choose from the list.")
    if key.kind == "number":
        return Validation("whole", tuple(map(str, key.span)), "Enter a whole number from {} to {}.".format(*key.span))
    return Validation("list", (f'"{",".join(COLORS)}"',)) if key.kind == "colors" else None
