"""A list of players or cards on a sheet: its columns, and its next free row."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from c8site.formats.workbook.edit.columns import Heading
from c8site.formats.workbook.edit.draft import Draft
from c8site.formats.workbook.read.list_headers import PLAYER_COLUMNS, bare
from c8site.formats.workbook.read.players import is_heading
from c8site.formats.workbook.source_map import ListBlock
from c8site.parse.keys import as_written
from c8site.problems import refuse
from c8site.wording import quoted


class Listing:
    """A list on a sheet, with the columns and rows that the draft has added to it."""

    def __init__(self, draft: Draft, block: ListBlock) -> None:
        self.page, self.block = draft.page(block.sheet.name), replace(block, columns=dict(block.columns))
        self._free = self._free_rows()

    @classmethod
    def start(cls, draft: Draft, sheet: str, heading: Heading) -> "Listing":
        page = draft.page(sheet)
        row = page.last_row + 2 if page.last_row else 1
        page.head(row, 1, heading)
        return cls(draft, ListBlock(page.sheet, row, {"name": 1}))

    def column(self, key: str, heading: Heading) -> int:
        columns, top = self.block.columns, self.block.header_row
        if key not in columns:
            for column, title in self.page.sheet.rows.get(top, {}).items():
                if PLAYER_COLUMNS.get(bare(title)) == key:
                    message = f"c8site needs a column {quoted(heading.title)}, but this one is your own. Rename it."
                    raise refuse(self.page.sheet.at(top, column), "cannot-write", message)
            columns[key] = self.page.next_column(range(top, self.page.last_row + 1), columns.values())
            self.page.head(top, columns[key], heading)
        return columns[key]

    def put(self, row: int, key: str, heading: Heading, value: object) -> None:
        """A column is added only for a value."""
        if value is not None or key in self.block.columns:
            column = self.column(key, heading)
            self.page.put(row, column, as_written(value))
            if value is not None and heading.look == "text":
                self.page.looks[row, column] = "text"

    def has_tick_boxes(self, key: str) -> bool:
        column = self.block.columns.get(key, 0)
        return any(self.page.text(row, column) in ("TRUE", "FALSE") for row in self.block.rows)

    def clear(self, row: int) -> None:
        for column in filter(None, (*self.block.columns.values(), self.block.last_name)):
            self.page.put(row, column, None, derived=True)

    def new_row(self) -> int:
        row = next(self._free)
        self.page.models[row] = max(self.block.rows, default=0)
        return row

    def _free_rows(self) -> Iterator[int]:
        """Below the last entry."""
        page, block = self.page, self.block
        for row in count(max([block.header_row, *block.rows]) + 1):
            if any(is_heading(text) for n, text in page.sheet.rows.get(row, {}).items() if n <= block.columns["name"]):
                break
            if self._is_free(row):
                yield row
        # Those under a heading such as Reserves are not players, so another heading must end that part.
        page.put(top := page.last_row + 2, block.columns["name"], "More players")
        yield from filter(self._is_free, count(top + 1))

    def _is_free(self, row: int) -> bool:
        """A running number or an empty tick box may be there already, but not someone else's address or a note."""
        page, columns = self.page, self.block.columns
        own = page.sheet.rows.get(self.block.header_row, {}).keys() - columns.values()
        theirs = [n for n in own if not page.text(row, n).isdigit() and (row, n) not in page.sheet.formulas]
        filled = [n for n in (*columns.values(), *theirs) if page.text(row, n) != "FALSE"]
        name = (row, columns["name"])
        return page.is_blank(row, filled) and name not in page.covered and name not in page.sheet.formulas
