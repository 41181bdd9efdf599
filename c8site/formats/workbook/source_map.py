"""Where each fact stands in a workbook, and which cells the reader left."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.headers import Header
from c8site.formats.workbook.scan import Address
from c8site.problems import Place


class SettingCells(NamedTuple):
    name: Address
    value: Address  # may be empty; the name's own cell, if that holds both, as in "Format: swiss"


@dataclass
class SettingsSheet:
    sheet: Sheet
    across: bool  # names side by side with the values below them, and not a name a row
    name_line: int  # the column that holds the names; the row, if `across`
    value_line: int
    cells: dict[str, SettingCells] = field(default_factory=dict)  # by key, as in `best of`


@dataclass
class ListBlock:
    """Players, or cards, under one header."""

    sheet: Sheet
    header_row: int
    columns: dict[str, int]  # by key: `name` and a player's keys, or `name`, `card`, `colors` and `count`
    last_name: int | None = None  # if so, the column `name` holds first names
    rows: list[int] = field(default_factory=list)


@dataclass
class Block:
    """The rows of one round under one header. With no rows, the round is not yet recorded."""

    sheet: Sheet
    number: int
    place: Place
    header: Header
    rows: list[int] = field(default_factory=list)


class Own(NamedTuple):
    """A sheet, or one column of it, that was left as the organizer's own."""

    sheet: str
    column: int = 0
    title: str = ""


@dataclass
class SourceMap:
    sheets: list[Sheet] = field(default_factory=list)
    settings: SettingsSheet | None = None
    players: list[ListBlock] = field(default_factory=list)  # in the order of the list
    cards: dict[str, ListBlock] = field(default_factory=dict)  # under `deck` and `pool`
    rounds: list[Block] = field(default_factory=list)
    own: list[Own] = field(default_factory=list)
    unread_results: dict[int, Place] = field(default_factory=dict)  # by round, a cell left that may be a result
    used: dict[str, dict[int, frozenset[int]]] = field(default_factory=dict)  # by sheet and row, the columns

    @property
    def recorded(self) -> set[int]:
        return {block.number for block in self.rounds if block.rows}

    def use(self, sheet: Sheet, rows: Iterable[int], columns: Iterable[int]) -> None:
        """The reader looked at these cells, filled or not, for a fact or a header."""
        used, new = self.used.setdefault(sheet.name, {}), frozenset(columns)
        for row in rows:
            used[row] = used[row] | new if row in used else new

    def was_read(self, sheet: Sheet, row: int, column: int) -> bool:
        return column in self.used.get(sheet.name, {}).get(row, ())

    def may_write(self, sheet: Sheet, row: int, column: int) -> bool:
        """A formula, or a filled cell that was not read, is never written over."""
        is_free = column not in sheet.rows.get(row, ()) or self.was_read(sheet, row, column)
        return is_free and (row, column) not in sheet.formulas
