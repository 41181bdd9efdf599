"""The cells that a change would write, sheet by sheet, before any XML is touched."""

import datetime
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from c8site.formats.workbook.edit.cell_styles import Look
from c8site.formats.workbook.edit.columns import Check, Heading
from c8site.formats.workbook.grid import Date, Fault, Sheet
from c8site.formats.workbook.scan import Address
from c8site.formats.workbook.source_map import SourceMap
from c8site.problems import Place

Content = str | int | datetime.date | None  # None empties a cell
SPARE_ROWS = 200  # that a column's check reaches below the last filled one
_DASHES = ("-", "–", "—")


class Page:
    """One sheet, and what is to change on it."""

    def __init__(self, sheet: Sheet, exists: bool, table_headers: Collection[Address]) -> None:
        self.sheet, self.exists, self.table_headers = sheet, exists, table_headers
        self.cells: dict[Address, Content] = {}
        self.looks: dict[Address, Look] = {}
        self.models: dict[int, int] = {}  # for a new entry's row, the row whose styles its new cells take
        self.headings: dict[Address, Heading | None] = {}  # new headers; None takes an old one away
        self.checks: dict[Address, Check] = {}  # of single cells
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
        """As the file has it."""
        return self.sheet.rows.get(row, {}).get(column, "")

    def put(self, row: int, column: int, content: Content, *, derived: bool = False) -> None:
        """A cell that already says so is left as it is, and so is a dash that stands for nothing."""
        old, new = self.text(row, column), "" if content is None else str(content)
        new = new.upper() if isinstance(content, bool) else new
        says_more = isinstance(old, Fault) or (isinstance(old, Date) and old.time)
        if (old == new and not says_more) or (not new and old in _DASHES):
            self.cells.pop((row, column), None)
            return
        self.cells[row, column] = content if new else None
        if derived:
            self.derived.add((row, column))

    def head(self, row: int, column: int, heading: Heading | None) -> None:
        self.put(row, column, heading.title if heading else None)
        self.headings[row, column] = heading

    def next_column(self, rows: range, taken: Iterable[int] = ()) -> int:
        """The first one to the right of everything in these rows."""
        filled = (max(cells, default=0) for row, cells in self.sheet.rows.items() if row in rows)
        others = (column for row, column in (*self.sheet.formulas, *self.covered, *self.cells) if row in rows)
        return max((*filled, *others, *taken), default=0) + 1

    def is_blank(self, row: int, columns: Collection[int]) -> bool:
        """Whether these cells can take a new entry, as far as anything in them shows."""
        return not any(self.text(row, column) or (row, column) in self.cells for column in columns)


class Draft:
    def __init__(self, source: SourceMap, file: str, table_headers: Mapping[str, Collection[Address]] = {}) -> None:
        self.source, self.file, self._table_headers = source, file, table_headers
        self.pages: dict[str, Page] = {}
        self.opens_at: Page | None = None

    def page(self, name: str) -> Page:
        """The sheet of this name, which is added if there is none."""
        if (key := name.casefold()) not in self.pages:
            sheet = next((sheet for sheet in self.source.sheets if sheet.name.casefold() == key), None)
            headers = self._table_headers.get(sheet.name, ()) if sheet else ()
            self.pages[key] = Page(sheet or Sheet(Place(self.file, 0, name), {}), sheet is not None, headers)
        return self.pages[key]

    @property
    def changed(self) -> list[Page]:
        return [page for page in self.pages.values() if page.cells or page.headings]
