"""A sheet of cells, from any kind of spreadsheet file. Everything else that reads a workbook works on these."""

import datetime
import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from c8site.names import clean
from c8site.parse.tree import Node, Text, Unreadable
from c8site.parse.values import is_placeholder
from c8site.problems import Place, Problems, Refused, column_letters

Address = tuple[int, int]  # row and column, from 1
CellRow = dict[int, str]  # the filled cells, by column
CellRange = tuple[Address, Address]  # two opposite corners
GUARDED = re.compile("'+[=+@-]")  # text with the apostrophe that keeps it from being taken for a formula
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384  # that a sheet can have


class DateCell(str):
    """A cell that holds a date, as 2026-11-06."""

    time = ""  # of day, if it holds that too


class BrokenCell(str):
    """A cell with no value to read. The text is what is wrong with it."""


@dataclass
class Sheet:
    """The filled cells of one sheet or CSV file, by row and column."""

    place: Place
    rows: dict[int, CellRow]
    formulas: Collection[Address] = ()
    merged: Sequence[CellRange] = ()
    too_large: Refused | None = None  # if so, it has no rows
    stamp: object = None  # equal for two readings only if the bytes that its cells come from are
    widths: Mapping[int, int] | None = None  # in a CSV file, each row's number of cells, filled or not

    @property
    def name(self) -> str:
        return self.place.sheet

    @property
    def noun(self) -> str:
        """The word for it in a message: "sheet", or "file" for a CSV file."""
        return "sheet" if self.widths is None else "file"

    def is_longer(self, row: int, header_row: int) -> bool:
        """Tells whether a CSV file's row runs past its header, as it does when a cell holds an unquoted comma."""
        return bool(self.widths and header_row) and max(self.rows[row]) > (self.widths or {})[header_row]

    def at(self, row: int, column: int) -> Place:
        return Place(self.place.file, row, self.place.sheet, column)

    def node(self, row: int, column: int, problems: Problems, date_advice: str | None = "") -> Node:
        """Gives a cell as a node of the tree. A date is reported as a mistake, unless `date_advice` is None."""
        cell, place = self.rows[row].get(column, ""), Place(self.place.file, row, self.place.sheet, column)
        if type(cell) is str:
            return Text(cell, place)
        if type(cell) is BrokenCell:
            problems.error(place, "bad-cell", cell)
        elif type(cell) is DateCell and date_advice is not None:
            advice = date_advice or "Format the cell as text, and type it again."
            problems.error(place, "became-date", f"the spreadsheet has turned this into a date ({cell}). {advice}")
        else:
            return Text(cell, place)
        return Unreadable(place)


def is_empty_cell(cell: str | None) -> bool:
    """Tells whether a cell is empty, or only shows that it is meant to be, as a dash does."""
    return not cell or is_placeholder(cell)


@lru_cache(maxsize=8192, typed=True)  # names and scores come again in every round
def cell_text(value: Hashable) -> str:
    """Gives the text that a cell's value stands for, as it was most likely typed."""
    if isinstance(value, str):
        text = value.strip()
        if text[:1].isalnum():
            return text
        # The apostrophe that keeps `=Ace` from being a formula stays in the cell when rows are pasted or exported.
        return text[1:] if GUARDED.match(text) else text if clean(text) else ""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e16 else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.date):
        date = DateCell(value.isoformat()[:10])
        if isinstance(value, datetime.datetime) and value.time() != datetime.time():
            date.time = f"{value + datetime.timedelta(seconds=1):%H:%M}"  # a float may fall just short of the minute
        return date
    if isinstance(value, datetime.time):  # a typed 2:1
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60}" + (f":{seconds}" if seconds else "")
    return str(value)


@lru_cache(maxsize=1024)
def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - 64
    return number


def address(reference: str) -> Address:
    """Gives the row and column of a reference such as `B7`."""
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]), column_number(letters[:4])


def rows_and_columns(cells: str) -> tuple[range, range]:
    """Gives the rows and columns of a range such as `B7`, `$A$1:$C$9`, `A:B` or `2:4`."""
    corners = cells.replace("$", "").split(":")
    top, left = address(corners[0] if corners[0][-1].isdigit() else f"{corners[0]}1")
    bottom, right = address(corners[-1] if corners[-1][-1].isdigit() else f"{corners[-1]}{LAST_ROW}")
    return range(top, bottom + 1), range(left or 1, (right or LAST_COLUMN) + 1)


def reference(row: int, column: int) -> str:
    """Gives a cell's reference, such as `B7`."""
    return f"{column_letters(column)}{row}"
