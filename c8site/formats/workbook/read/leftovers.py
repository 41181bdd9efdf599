"""What the judging of unread cells works on."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from c8site.formats.workbook.grid import CellRow, Sheet
from c8site.formats.workbook.source_map import Ignored, ListBlock, RoundBlock
from c8site.problems import Advice, Place, column_letters
from c8site.wording import quoted

Cells = dict[int, str]  # a column's filled cells, by row


class Known(NamedTuple):
    names: Collection[str]  # the key of each player, listed or seated
    settings: Collection[str]  # those that are stated, squashed
    ignored: Ignored


class Doubt(NamedTuple):
    place: Place
    code: str
    message: str  # with how to have it read
    name: str  # by which `ignore` silences it
    advice: tuple[Advice, ...] = ()


@dataclass
class Leftovers:
    """The filled cells under one header that were not read."""

    sheet: Sheet
    top: int
    read: frozenset[int]  # the header's columns
    blocks: list[RoundBlock | ListBlock]
    columns: dict[int, Cells] = field(default_factory=dict)  # beside the header and the rows that were read
    rows: dict[int, CellRow] = field(default_factory=dict)  # of which nothing was read

    def title(self, column: int) -> str:
        return self.sheet.rows[self.top].get(column, "")

    def called(self, column: int) -> str:
        return f"the column {quoted(title)}" if (title := self.title(column)) else "a column with no header"

    def about_column(self, line: int, column: int, code: str, message: str, *advice: Advice) -> Doubt:
        name = self.title(column) or f"{self.sheet.name}!{column_letters(column)}"
        return Doubt(self.sheet.at(line, column), code, message, name, advice)

    def about_row(self, line: int, column: int, code: str, message: str) -> Doubt:
        return Doubt(self.sheet.at(line, column), code, message, f"{self.sheet.name}!{line}")
