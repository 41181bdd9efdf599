"""Plans the cells under one header of a round: the header itself, and each table's rows."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from c8site.formats.workbook.edit.plan import CellStyle, EditPlan, Heading, Validation
from c8site.formats.workbook.grid import LAST_ROW, is_empty_cell
from c8site.formats.workbook.layout import Cells, RoundColumns, table_cells, title_of
from c8site.formats.workbook.read.tables import rows_by_table
from c8site.formats.workbook.source_map import NAMING_FIELDS, OUTCOMES, Column, RoundBlock
from c8site.model import Event, Round, Table
from c8site.names import name_key
from c8site.parse.values import whole_number
from c8site.problems import column_letters
from c8site.rules.match import written_score

_ORDER = (
    "table", "player", "game", "wins", "draws", "result", "gamepoints", "cards", "winner", "suddendeath", "forfeit",
    "deckowner", "slot",
)  # fmt: skip
_NUMBERING = ("round", "table")  # a formula there numbers the rows, and may do so on an empty one too
_HELP = {
    "wins": "The games that this player won.",
    "draws": "Games that nobody won. Usually empty.",
    "game": "W for the winner. For the others, the cards left in hand. If nobody won, everyone's cards.",
    "gamepoints": "The cards left in this player's hand, over all the games that they did not win.",
    "cards": "Only if level on games when time ends: the cards in this player's hand.",
    "winner": "Who won the match.",
    "suddendeath": "Only if level on games and on cards: who won sudden death.",
    "forfeit": "Who did not turn up.",
    "deckowner": "Whose deck this table uses. c8site draws it.",
    "slot": "The place in the bracket, from the top. Leave it as it is.",
}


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
        """What stands between the figures of a score in the `Result` column, if any is typed there."""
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
        """Plans a field's header in the column `at`. Beside the players, a name is chosen from among those two."""
        names = self.names
        if column[0] != "player":
            seats = sorted(n for (field, _), n in self.columns.items() if field == "player")
            together = len(seats) == seats[-1] - seats[0] + 1
            names = (
                ":".join(f"${column_letters(n)}{self.top + 1}" for n in (seats[0], seats[-1])) if together else names
            )
        self.columns[column] = at
        self.edits.head(self.top, at, _heading(column, self.by_seat, self.event, names))

    def add_column(self, column: Column) -> None:
        if column not in self.columns:
            below = min((b.header.row for b in self._others if b.header.row > self.top), default=LAST_ROW)
            self.head(column, self.edits.next_column(range(self.top, below), self.columns.values()))

    def write_headers(self) -> None:
        """Writes c8site's own headers, with their widths, help and validations."""
        self.is_plain = True
        for column, n in list(self.columns.items()):
            if column[0] != "round":
                self.head(column, n)

    def add_result_columns(self, form: RoundColumns) -> None:
        """Adds the columns for results to a header that has only the players."""
        if self.by_seat == form.by_seat and not any(field in OUTCOMES for field, _ in self.columns):
            for column in form.columns:
                self.add_column(column)

    def needs_new_headers(self, form: RoundColumns, round_: Round) -> bool:
        """Tells whether a round needs other headers than its sheet has.

        c8site's own headers follow the settings. The organizer's go only if they can't hold what the round needs.
        """
        edits, had = self.edits, self.columns
        fixed = (*edits.sheet.formulas, *edits.covered, *edits.table_headers)
        if any(row >= self.top and column in had.values() for row, column in fixed):
            return False
        if self.is_plain:
            return not had.keys() >= set(form.columns) if self.block.rows else True
        seats = max((len(table.players) for table in round_.tables), default=2)
        lacks_points = form.by_seat and not self.block.rows and not self.form.has("gamepoints")
        return not self.by_seat and (("player", seats) not in had or lacks_points)

    def replace_headers(self, form: RoundColumns) -> None:
        """Replaces a round's headers and empties the rows under them. The organizer's own columns stay in place."""
        edits, had = self.edits, {column: n for column, n in self.columns.items() if column[0] != "round"}
        self.clear(self.block.rows)
        filled = {n for row, cells in edits.sheet.rows.items() if row >= self.top for n in cells}
        theirs = filled.union(n for row, n in edits.sheet.formulas if row >= self.top).difference(had.values())
        for column, n in had.items():
            edits.head(self.top, n, None)
            del self.columns[column]
        self.columns.update(zip(form.columns, (n for n in count(min(had.values())) if n not in theirs), strict=False))
        self.by_seat = form.by_seat
        self.write_headers()

    def free_rows(self, after: int, freed: Collection[int]) -> Iterator[int]:
        """Gives the rows that a removed entry left, and then the empty ones as far as the next round on this sheet."""
        last = max([self.top, *self.block.rows])
        starts = (line for b in self._others for line in (b.header.row, b.place.line, *b.rows[:1]) if line > last)
        end = min(starts, default=LAST_ROW)
        return (row for row in range(after + 1, end) if row in freed or (row > last and self._is_free(row)))

    def _is_free(self, row: int) -> bool:
        """Tells whether a row can take a table. It may hold its round's and table's number, and formulas that wait."""
        if row not in self.edits.sheet.rows and not self.edits.covered:
            return True
        for (field, _), column in self.columns.items():
            text = self.edits.text(row, column)
            if field == "player" and (text or (row, column) in self.edits.covered):
                return False
            numbers = (field == "table" and whole_number(text)) or (
                field == "round" and whole_number(text) == self.block.number
            )
            if not (is_empty_cell(text) or numbers or (row, column) in self.edits.sheet.formulas):
                return False
        return True

    def can_start_table(self, row: int) -> bool:
        return not self.by_seat or (row, self.columns["table", 0]) not in self.edits.covered

    def clear(self, rows: Iterable[int]) -> None:
        for row in rows:
            for column, n in self.columns.items():
                if column[0] != "round" and not self._is_numbering_formula(row, column):
                    self.edits.put(row, n, None, derived=column[0] in OUTCOMES)

    def write(self, rows: Sequence[int], cells: Sequence[Cells], fields: Collection[str] | None = None) -> None:
        """Plans the given fields of these rows, or all their fields. Any that `cells` doesn't give is emptied."""
        needed = {column for row in cells for column, value in row.items() if value is not None}
        for column in sorted(needed - self.columns.keys(), key=lambda column: (_ORDER.index(column[0]), column[1])):
            if fields is None or column[0] in fields:
                self.add_column(column)
        wanted = [(c, n) for c, n in self.columns.items() if c[0] != "round" and (fields is None or c[0] in fields)]
        for row, values in zip(rows, cells, strict=True):
            for column, n in wanted:
                field, value = column[0], values.get(column)
                repeats = row != rows[0] and value == cells[0].get(column) and field in ("table", "slot", "draws")
                if (repeats and (row, n) in self.edits.covered) or (
                    value is None and self._is_numbering_formula(row, column)
                ):
                    continue
                self.edits.put(row, n, value, derived=value is None and field in OUTCOMES)
                if field == "result" and value is not None:
                    self.edits.styles[row, n] = "text"  # or editing 2-1 there would make it a date

    def _is_numbering_formula(self, row: int, column: Column) -> bool:
        return column[0] in _NUMBERING and (row, self.columns[column]) in self.edits.sheet.formulas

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
        seats = [n for n, name in names.items() if not is_empty_cell(name)]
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


def _heading(column: Column, by_seat: bool, event: Event, names: str | None) -> Heading:
    """Gives the heading of a round's column. `names` is the range of cells to choose a name from.

    A round that is pasted after a change of settings puts other headers over these columns. So no list insists, and
    each other check holds only while its own header stands.
    """
    field, title = column[0], title_of(column, by_seat)
    help_, width, check = _HELP.get(field, ""), max(9, len(title) + 3), None

    def under_title(rule: str, error: str) -> Validation:
        return Validation("custom", (f'IF(HEAD="{title}",{rule},TRUE)',), error)

    if field == "player" or (field in NAMING_FIELDS and not by_seat):
        width = min(40, max([16, *(len(player.name) + 3 for player in event.players)]))
        help_ += ' Their name, or "both".' if field == "forfeit" else ""
        check = Validation("list", (names,)) if names else None
    elif field in NAMING_FIELDS:
        help_, check = f"{help_} Put an x on their row.", Validation("list", ('"x"',))
    elif most := {"wins": 2, "draws": 9, "cards": 200}.get(field):
        rule = f"IF(ISNUMBER(CELL),AND(CELL>=0,CELL<={most},CELL=INT(CELL)),FALSE)"
        check = under_title(rule, f"Enter a whole number from 0 to {most}. {help_}")
    elif field == "game" and by_seat:
        marks = ",".join(f'CELL="{mark}"' for mark in "WLD?")
        check = under_title(f"IF(ISNUMBER(CELL),AND(CELL>=0,CELL<=200),OR({marks}))", help_)
    return Heading(title, width, help_, "centred", check)
