"""Finds which rows of a round belong to a table and which are free, and plans writing into them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from c8site.formats.workbook.edit.plan import CellStyle, EditPlan, round_heading
from c8site.formats.workbook.layout import Cells, RoundColumns, table_cells, title_of
from c8site.formats.workbook.read.tables import rows_by_table
from c8site.formats.workbook.source_map import NAMING_FIELDS, OUTCOMES, Column, RoundBlock
from c8site.model import Event, Table
from c8site.names import name_key
from c8site.parse.values import is_placeholder, whole
from c8site.problems import column_letters
from c8site.rules.match import written_score

_ORDER = (
    "table", "player", "game", "wins", "draws", "result", "gamepoints", "cards", "winner", "suddendeath", "forfeit",
    "deckowner", "slot",
)  # fmt: skip
_NO_END = 1 << 20
_KEPT = ("round", "table")  # a formula there numbers the rows, and may do so on an empty one too


class RoundRows:
    """The rows of one round under one header. `names` is the range of cells that holds the list of players."""

    def __init__(self, plan: EditPlan, block: RoundBlock, event: Event, names: str | None) -> None:
        self.block, self.event, self.names = block, event, names
        self.edits, self.top = plan.edits_of(block.sheet.name), block.header.row
        self.columns, self.by_seat = dict(block.header.columns), block.header.by_seat
        self.is_plain = self._has_plain_headers()
        self._others = [b for b in plan.source.rounds if b.sheet is block.sheet and b is not block]

    def _has_plain_headers(self) -> bool:
        """Tells whether the headers are the ones that c8site writes."""
        columns = self.columns
        titled = all(title_of(column, self.by_seat) == self.edits.text(self.top, n) for column, n in columns.items())
        first = min(n for (field, _), n in columns.items() if field != "round")
        return titled and ("forfeit", 0) in columns and columns.get(("table", 0)) == first

    @property
    def form(self) -> RoundColumns:
        return RoundColumns(self.columns, self.by_seat, self._dash)

    @cached_property
    def _dash(self) -> str:
        column = self.columns.get(("result", 0), 0)
        if not column or any(n == column for _, n in self.edits.sheet.formulas):
            return ""
        scores = (
            re.fullmatch(r"[0-9]+( ?[-–:] ?)[0-9].*", row.get(column, "")) for row in self.edits.sheet.rows.values()
        )
        return next((score[1] for score in scores if score), "")

    @cached_property
    def _tables(self) -> dict[int, list[int]]:
        return {row: rows for rows in rows_by_table(self.block) for row in rows}

    def rows_of(self, line: int) -> list[int]:
        """Gives all the rows of the table or bye that has this one."""
        return self._tables[line]

    def head(self, column: Column, at: int) -> None:
        names = self.names
        if column[0] != "player":
            seats = sorted(n for (field, _), n in self.columns.items() if field == "player")
            together = len(seats) == seats[-1] - seats[0] + 1
            names = (
                ":".join(f"${column_letters(n)}{self.top + 1}" for n in (seats[0], seats[-1])) if together else names
            )
        self.columns[column] = at
        self.edits.head(self.top, at, round_heading(column, self.by_seat, self.event, names))

    def add_column(self, column: Column) -> None:
        if column not in self.columns:
            below = min((b.header.row for b in self._others if b.header.row > self.top), default=_NO_END)
            self.head(column, self.edits.next_column(range(self.top, below), self.columns.values()))

    def free_rows(self, after: int, freed: Collection[int]) -> Iterator[int]:
        """Gives the rows that a removed entry left, and then the empty ones as far as the next round on this sheet."""
        last = max([self.top, *self.block.rows])
        starts = (
            line for b in self._others for line in (b.header.row, b.place.line, *b.rows[:1]) if line > last
        )  # fmt: skip
        end = min(starts, default=_NO_END)
        for row in count(after + 1):
            if row >= end:
                return
            if row in freed or (row > last and self._is_free(row)):
                yield row

    def _is_free(self, row: int) -> bool:
        """Tells whether a row can take a table. It may hold its round's and table's number, and formulas that wait."""
        for (field, _), column in self.columns.items():
            text = self.edits.text(row, column)
            if field == "player" and (text or (row, column) in self.edits.covered):
                return False
            numbers = (field == "table" and whole(text)) or (field == "round" and whole(text) == self.block.number)
            if text and not numbers and (row, column) not in self.edits.sheet.formulas and not is_placeholder(text):
                return False
        return True

    def can_start_table(self, row: int) -> bool:
        return not self.by_seat or (row, self.columns["table", 0]) not in self.edits.covered

    def clear(self, rows: Iterable[int]) -> None:
        for row in rows:
            for (field, _), column in self.columns.items():
                if field != "round" and not (field in _KEPT and (row, column) in self.edits.sheet.formulas):
                    self.edits.put(row, column, None, derived=field in OUTCOMES)

    def write(self, rows: Sequence[int], cells: Sequence[Cells], fields: Collection[str] | None = None) -> None:
        """Plans the given fields of these rows, or all their fields. Any that `cells` doesn't give is emptied."""
        needed = {column for row in cells for column, value in row.items() if value is not None}
        for column in sorted(needed - self.columns.keys(), key=_place_in_row):
            if fields is None or column[0] in fields:
                self.add_column(column)
        for row, values in zip(rows, cells, strict=True):
            for column, n in self.columns.items():
                field, value = column[0], values.get(column)
                if field == "round" or (fields is not None and field not in fields):
                    continue
                repeats = row != rows[0] and value == cells[0].get(column) and field in ("table", "slot", "draws")
                if (repeats and (row, n) in self.edits.covered) or (
                    value is None and self._is_numbering_formula(row, column)
                ):
                    continue
                self.edits.put(row, n, value, derived=value is None and field in OUTCOMES)
                if field == "result" and value is not None:
                    self.edits.styles[row, n] = "text"  # or editing 2-1 there would make it a date

    def _is_numbering_formula(self, row: int, column: Column) -> bool:
        return column[0] in _KEPT and (row, self.columns[column]) in self.edits.sheet.formulas

    def place(self, rows: Sequence[int], cells: Sequence[Cells]) -> None:
        """Plans a new table or bye in these rows."""
        self.write(rows, cells)
        for row in rows:
            column = self.columns.get(("round", 0))
            if (
                column
                and row not in self.block.rows
                and not self.edits.text(row, column)
                and (row, column) not in self.edits.covered
            ):
                self.edits.put(row, column, self.block.number)
            if self.is_plain:
                style_name: CellStyle = "ruled" if self.by_seat and row == rows[0] else "centred"
                self.edits.styles |= {(row, n): style_name for n in self.columns.values()}
            elif self.block.rows:
                self.edits.models[row] = self.block.rows[-1]

    def change(self, old: Table, new: Table) -> None:
        """Plans only those cells of a table that differ."""
        rows = self.rows_of(old.place.line)
        moved = old.players != new.players
        bare = replace(old, players=new.players, number=new.number, deck_owner=new.deck_owner, slot=new.slot)
        differs = {
            "player": moved,
            "table": old.number != new.number,
            "deckowner": moved or old.misread or old.deck_owner != new.deck_owner,
            "slot": old.misread or old.slot != new.slot,
            **dict.fromkeys(OUTCOMES, old.misread or bare != new),
        }
        merged = [column for column, n in self.columns.items() if (rows[-1], n) in self.edits.covered]
        cells = table_cells(new, self.form._replace(merged=merged))
        if not self.by_seat and not moved:
            cells = [self._at_their_seats(rows[0], cells[0])]
        self.write(rows, cells, [field for field, changed in differs.items() if changed])
        score, column = written_score(new), self.columns.get(("winner", 0))
        if column and score and score.wins.count(max(score.wins)) == 1:  # so a formula can tell who won
            self.edits.derived.update((row, column) for row in rows)

    def _at_their_seats(self, row: int, cells: Cells) -> Cells:
        """Moves the cells to the players' own columns, which may be any, if there are columns for more players."""
        names = {n: self.edits.text(row, at) for (field, n), at in sorted(self.columns.items()) if field == "player"}
        seats = [n for n, name in names.items() if name and not is_placeholder(name)]
        if len(seats) != sum(field == "player" for field, _ in cells):
            return cells
        return {(field, seats[n - 1] if n and field != "game" else n): value for (field, n), value in cells.items()}

    def _holds(self, row: int, column: int, name: str) -> bool:
        return name_key(self.edits.text(row, column)).removeprefix("'") == name_key(name).removeprefix("'")

    def rename(self, line: int, old: str, new: str) -> None:
        """Replaces a name in every cell of a table or bye. A mark such as x or W is not one."""
        named = ("player", "result", *NAMING_FIELDS)
        for row in self.rows_of(line):
            for (field, _), column in self.columns.items():
                if self._holds(row, column, old):
                    is_mark = self.by_seat and field != "player" and len(old) == 1
                    if not is_mark and (field in named or (field == "game" and not self.by_seat)):
                        self.edits.put(row, column, new, derived=True)


def _place_in_row(column: Column) -> tuple[int, int]:
    return _ORDER.index(column[0]), column[1]
