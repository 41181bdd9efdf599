"""Where each fact stands in a workbook, and which cells the reader used or left alone."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from c8site.formats.workbook.grid import Address, CellRow, Sheet
from c8site.model import Round
from c8site.names import squash
from c8site.parse.values import split_list
from c8site.problems import Place, Problem, column_letters

# A field, as the tree calls it, and its seat or game from 1. A field that a row has once has the number 0.
Column = tuple[str, int]
NAMING_FIELDS = ("winner", "suddendeath", "forfeit", "deckowner")  # each of these names a player at the table
OUTCOMES = ("wins", "draws", "result", "winner", "suddendeath", "forfeit", "gamepoints", "cards", "game")
GUIDE = "Start here"  # the sheet that explains a workbook which c8site made


@dataclass
class Header:
    """The header row of a round, with the column of each field."""

    row: int
    columns: dict[Column, int]
    repeated: list[int]  # columns that mean the same as one before them
    totals: list[int] = field(default_factory=list)  # columns that turned out to be the organizer's running totals

    def __post_init__(self) -> None:
        self.fields: dict[str, list[int]] = {}  # the columns of each
        for (name, _), column in sorted(self.columns.items()):
            self.fields.setdefault(name, []).append(column)
        self.seats = sorted(seat for name, seat in self.columns if name == "player")

    @property
    def outcomes(self) -> list[int]:
        """The columns that hold any part of a result."""
        return [column for name in OUTCOMES for column in self.of(name)]

    def set_aside(self, name: str) -> None:
        """Stops a field's columns from being read, since they hold running totals."""
        self.totals += self.fields.pop(name)
        self.columns = {key: column for key, column in self.columns.items() if key[0] != name}

    def of(self, name: str) -> list[int]:
        """Lists a field's columns, in the order of their seats or games."""
        return self.fields.get(name, [])

    @property
    def by_seat(self) -> bool:
        """Whether the round is a score pad, with a row for each seat in place of a row for each match."""
        return len(self.of("player")) == 1


class SettingCells(NamedTuple):
    """Where one setting's name and value stand."""

    name: Address
    value: Address  # may be empty; the name's own cell, if that holds both, as in "Format: swiss"


@dataclass
class SettingsSheet:
    """Where a workbook's settings stand."""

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

    def cell(self, row: CellRow, key: str) -> str:
        """Gives a row's cell under a key. It is empty if the list has no such column."""
        return row.get(self.columns.get(key, 0), "")

    def name_in(self, row: CellRow) -> str:
        """Gives a row's name, with the last name if that has a column of its own."""
        name, last = self.cell(row, "name"), row.get(self.last_name or 0, "")
        return f"{name} {last}" if last and not name.endswith(f" {last}") else name


@dataclass
class RoundBlock:
    """The rows of one round under one header. With no rows, the round is not yet recorded."""

    sheet: Sheet
    number: int
    place: Place
    header: Header
    rows: list[int] = field(default_factory=list)
    parsed: Round | None = None  # its tables, if they are the whole round and were read with no problem

    @property
    def header_row(self) -> int:
        return self.header.row


class OwnArea(NamedTuple):
    """A sheet, or one column of it, that was left as the organizer's own."""

    sheet: str
    column: int = 0
    title: str = ""


class Ignored:
    """The sheets, columns and rows that the setting `ignore` names.

    A column goes by its header, or by its sheet and its header or letter: `Side bet`, `Players!Seat`, `Round 2!G`.
    """

    def __init__(self, settings: Iterable[str] = ()) -> None:
        names = (squash(name).strip("'") for text in settings for name in (text, *split_list(text)))
        self.names = {name.replace("'!", "!") for name in names if name}

    def has(self, title: str) -> bool:
        return bool(self.names) and squash(title) in self.names

    def has_column(self, sheet: Sheet, column: int, title: str) -> bool:
        return self.has(title) or self.has_on(sheet, column, title)

    def has_on(self, sheet: Sheet, column: int, title: str) -> bool:
        """Tells whether a column is ignored on this sheet in particular."""
        return bool(self.names) and any(self.has(f"{sheet.name}!{name}") for name in (title, column_letters(column)))

    def has_row(self, sheet: Sheet, line: int) -> bool:
        """Tells whether a row is ignored, by its first cell or as `Round 2!9`."""
        return self.has(next(iter(sheet.rows[line].values()))) or self.has(f"{sheet.name}!{line}")

    def without(self, sheet: Sheet, row: CellRow) -> CellRow:
        """Gives a row that may be a header, less the columns that are ignored."""
        if not self.names:
            return row
        return {column: title for column, title in row.items() if not self.has_column(sheet, column, title)}


@dataclass
class SourceMap:
    """Where the reader found each part of an event in a workbook. The editor writes by it."""

    sheets: list[Sheet] = field(default_factory=list)
    settings: SettingsSheet | None = None
    players: list[ListBlock] = field(default_factory=list)  # in the order of the list
    cards: dict[str, ListBlock] = field(default_factory=dict)  # under `deck` and `pool`
    rounds: list[RoundBlock] = field(default_factory=list)
    ignored: Ignored = field(default_factory=Ignored)
    names: Collection[str] = ()  # the key of each player
    own: list[OwnArea] = field(default_factory=list)
    unread_results: dict[int, Place] = field(default_factory=dict)  # by round, a cell left that may be a result
    unread_cut: Place | None = None  # a sheet left that has tables, and a name such as "Top 8"
    used: dict[str, dict[int, frozenset[int]]] = field(default_factory=dict)  # by sheet and row, the columns

    @property
    def recorded(self) -> set[int]:
        """The numbers of the rounds that have a table or a bye."""
        return {block.number for block in self.rounds if block.rows}

    def reads_rounds_like(self, other: "SourceMap") -> bool:
        """Tells whether another reading had the same players and ignored the same, which is all a round depends on."""
        mine, theirs = ([(block.sheet.stamp, block.rows) for block in each.players] for each in (self, other))
        return bool(self.names) and mine == theirs and self.ignored.names == other.ignored.names

    def note_parsed(self, rounds: Iterable[Round], problems: Iterable[Problem]) -> None:
        """Keeps the rounds that were read with no problem, so that reading an edit back can pass them by."""
        by_number, spoken_of = {round_.number: round_ for round_ in rounds}, {p.place.sheet for p in problems}
        blocks = Counter(block.number for block in self.rounds if block.rows)
        for block in self.rounds:
            if block.rows and blocks[block.number] == 1 and block.sheet.name not in spoken_of:
                block.parsed = by_number.get(block.number)

    def use(self, sheet: Sheet, rows: Iterable[int], columns: Iterable[int]) -> None:
        """Notes that the reader looked at these cells, filled or not, for a fact or a header."""
        used, new = self.used.setdefault(sheet.name, {}), frozenset(columns)
        for row in rows:
            used[row] = used[row] | new if row in used else new

    def was_read(self, sheet: Sheet, row: int, column: int) -> bool:
        return column in self.used.get(sheet.name, {}).get(row, ())
