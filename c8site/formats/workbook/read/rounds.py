"""Finds the rounds on a sheet: their headers, their headings, and which rows are tables. `tables` reads those rows."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from c8site.formats.workbook.grid import BrokenCell, CellRow, Sheet
from c8site.formats.workbook.read import suspect_cells
from c8site.formats.workbook.read.classify import LABEL, topic_of
from c8site.formats.workbook.read.headers import OUTCOMES, header_meaning, read_header
from c8site.formats.workbook.read.tables import match_row, seat_rows
from c8site.formats.workbook.source_map import Header, Ignored, RoundBlock
from c8site.names import name_key, nearest, squash
from c8site.parse.players import is_bye
from c8site.parse.round_names import is_stage, round_in_heading, round_number
from c8site.parse.tree import Node, Unreadable
from c8site.parse.values import whole
from c8site.problems import Place, Problems

HEADERS = 'Put "Table", "Player 1", "Player 2", "Wins 1" and "Wins 2" above the columns.'
_ENOUGH = 1000  # problems; more would only take time
_ROUND_SHEETS = ("matches", "results", "rounds", "pairings", "games", "scores")


def must_be_read(sheet: Sheet) -> bool:
    """Tells whether a sheet's name says that it holds rounds."""
    return round_number(sheet.name) is not None or squash(sheet.name) in _ROUND_SHEETS


def tables_in(block: RoundBlock, names: Collection[str], problems: Problems) -> Sequence[Node]:
    sheet, header = block.sheet, block.header
    if header.repeated:  # reported, and until it is mended no cell's meaning is sure
        return [Unreadable(sheet.at(row, header.repeated[0])) for row in block.rows]
    if header.by_seat:
        return seat_rows(sheet, header, block.rows, problems)
    return [match_row(sheet, header, row, names, problems) for row in block.rows]


def find_blocks(
    sheet: Sheet, own: int | None, names: Collection[str], ignored: Ignored, problems: Problems
) -> list[RoundBlock]:
    """Finds the rounds on a sheet.

    `own` is the round that the sheet is named for, and `names` has the key of each listed player.
    """
    finder = _RoundFinder(sheet, own, names, ignored, problems)
    for line, row in sheet.rows.items():
        if len(problems) > _ENOUGH and problems[-1].severity == "error":
            break
        finder.take(line, row)
    header = finder.header
    if header is None or (finder.number is None and not header.of("round")):
        return []
    if header.by_seat and not must_be_read(sheet) and not any(header.of(name) for name in OUTCOMES):
        return []  # a list of the organizer's own, such as penalties
    suspect_cells.check_stray_tables(sheet, finder.blocks[0].header, finder.passed, names, problems)
    for _, group in groupby(finder.blocks, lambda block: block.header.row):
        blocks = list(group)
        suspect_cells.set_running_totals_aside(sheet, blocks[0].header, [n for b in blocks for n in b.rows], problems)
    return finder.blocks


class _RoundFinder:
    """Goes down a sheet, keeping the header and the round number that are in force."""

    def __init__(
        self, sheet: Sheet, own: int | None, names: Collection[str], ignored: Ignored, problems: Problems
    ) -> None:
        self.sheet, self.names, self.ignored, self.problems = sheet, names, ignored, problems
        self.own = self.number = own
        self.place = sheet.place  # where the number came from
        self.header: Header | None = None
        self.blocks: list[RoundBlock] = []
        self.passed: list[int] = []  # rows before any header, or before any round number
        self.stage: Place | None = None  # a heading such as "Final", until the first table below it
        self.in_standings = False

    def take(self, line: int, row: CellRow) -> None:
        if self.header and self._is_plainly_a_table(row):
            self.in_standings = False
            self._take_table(line, row, self.header)
            return
        if self.header and starts_standings(row, self.header, self.names):
            self.in_standings = True
            return
        is_heading = self._take_heading(line, row)
        if header := self._header_in(line, row):
            self.header, self.in_standings = header, False
            self.blocks.append(RoundBlock(self.sheet, self.number or 0, self.place, header))
        elif self.header is None:
            self.passed.append(line)
        elif not self.in_standings and (not is_heading or is_complete(row, self.header)):
            # A sheet that never gets a round number is the organizer's own, and its rows are not questioned.
            problems = self.problems if self.number is not None or self.header.of("round") else Problems()
            if has_table(self.sheet, line, self.header, self.names, problems):
                self._take_table(line, row, self.header)

    def _header_in(self, line: int, row: CellRow) -> Header | None:
        """Reads a row as a header, less its ignored columns.

        `ignore: Table` is about the players' column of that name, unless it names this sheet too.
        """
        if len(row) < 2:
            return None
        tables = [n for n, title in row.items() if len(title) < 40 and header_meaning(title) == ("table", 0)][:1]
        kept = self.ignored.without(self.sheet, row)
        row = {n: t for n, t in row.items() if n in kept or (n in tables and not self.ignored.has_on(self.sheet, n, t))}
        first, second = (self.sheet.rows.get(line + n, {}) for n in (1, 2))
        is_pad = any(n in first and second.get(n, first[n]) == first[n] for n in tables) and bool(second)
        is_pad = is_pad and not any(map(is_bye, second.values()))
        return read_header(line, row, self.header is not None, self.sheet.merged, is_pad)

    def _is_plainly_a_table(self, row: CellRow) -> bool:
        if not (self.header and is_complete(row, self.header)):
            return False
        if self.in_standings:  # whose rows have a name each
            return sum(name_key(row.get(column, "")) in self.names for column in self.header.of("player")) > 1
        first = next(iter(row.values()))
        is_note = not first.isdecimal() and LABEL.fullmatch(first) and name_key(first) not in self.names
        return name_key(row[self.header.of("player")[0]]) in self.names and not is_note

    def _take_heading(self, line: int, row: CellRow) -> bool:
        column, text = next(iter(row.items()))
        # Among the rows of a sheet that is named for a round, only a bare "Round 2" starts another.
        number = round_number(text) if self.own is not None and self.header else round_in_heading(text)
        if name_key(text) in self.names:
            return False
        if is_stage(text) and self.header and len(row) == 1:
            self.stage, self.in_standings = self.sheet.at(line, column), False
            return True
        if number is None:
            return False
        self.stage, self.in_standings = None, False
        if self.own is None or self.header:
            self.number, self.place = number, self.sheet.at(line, column)
        elif number != self.own:
            message = (
                f"this says round {number}, but the {self.sheet.noun}'s name says {self.own}. Correct one of them."
            )
            self.problems.warn(self.sheet.at(line, column), "contradiction", message)
        return True

    def _take_table(self, line: int, row: CellRow, header: Header) -> None:
        rounds = header.of("round")
        for column in filter(row.__contains__, rounds):
            typed = whole(row[column]) or round_number(row[column])
            if is_stage(row[column]) and self.own is None:
                self.stage, self.number = self.sheet.at(line, column), self.number or 1
            elif not typed or self.own not in (None, typed):
                expected = f"{self.own}, as in the {self.sheet.noun}'s name" if self.own else "a number"
                message = row[column] if type(row[column]) is BrokenCell else f"the round should be {expected}."
                self.problems.error(self.sheet.at(line, column), "bad-value", message)
            elif typed != self.number:
                self.number, self.place = typed, self.sheet.at(line, column)
        if self.number is None:
            self.passed.append(line)
            return
        # So "Final" starts a round after the semi-finals, but shares one with "Third place".
        if self.stage and self._seats_again(row, header):
            self.number, self.place = self.number + 1, self.stage
            if not self.blocks[-1].rows:
                self.blocks.pop()
        self.stage = None
        # Under a Round column, a round's rows may be anywhere, as they are once the sheet is sorted by name.
        for block in self.blocks if rounds else self.blocks[-1:]:
            if block.number == self.number and (block.header is header or not rounds):
                block.rows.append(line)
                return
        self.blocks.append(block := RoundBlock(self.sheet, self.number, self.place, header))
        block.rows.append(line)

    def _seats_again(self, row: CellRow, header: Header) -> bool:
        """Tells whether one of a row's players has a table in the round that is in force."""

        def players(row: CellRow, header: Header) -> set[str]:
            return {name_key(row[n]) for n in header.of("player") if n in row and not is_bye(row[n])}

        blocks, own = (block for block in self.blocks if block.number == self.number), players(row, header)
        return any(own & players(self.sheet.rows[line], block.header) for block in blocks for line in block.rows)


STANDINGS = re.compile(
    r"((current|final|overall|round \w+) )?(standings?|rankings?|leaderboard|league table)( after.*| so far)?:?", re.I
)


def is_header(row: CellRow) -> bool:
    return read_header(0, row, again=True) is not None


def starts_standings(row: CellRow, header: Header, names: Collection[str]) -> bool:
    """Tells whether a row below the tables is the title or the header of standings."""
    cells = [cell for column, cell in row.items() if column <= max(header.columns.values())]
    if not cells or name_key(cells[0]) in names:
        return False
    if len(cells) == 1:
        return bool(STANDINGS.fullmatch(cells[0]))
    has_names = sum(len(cell) < 40 and header_meaning(cell) == ("player", 0) for cell in cells) == 1
    return has_names and not is_header(row) and any(topic_of(cell) == "total" for cell in cells)


def is_complete(row: CellRow, header: Header) -> bool:
    return all(map(row.__contains__, header.of("player")[:2]))


def has_table(sheet: Sheet, line: int, header: Header, names: Collection[str], problems: Problems) -> bool:
    """Tells whether a row is a table, and reports a result that has no players.

    A title, a note, a total and a table number with nobody at it are not tables.
    """
    row = sheet.rows[line]
    seated = [row[column] for column in header.of("player") if column in row]
    outcomes = [column for name in OUTCOMES for column in header.of(name) if column in row]
    results = [c for c in outcomes if suspect_cells.RESULT.fullmatch(row[c]) or name_key(row[c]) in names]
    table = next((row[column] for column in header.of("table") if column in row), "")
    numbered = whole(table) is not None or is_bye(table)
    if len(seated) > 1 and (results or numbered):
        return True
    first = next(iter(row.values()))
    if (
        LABEL.fullmatch(first)
        or (first.endswith(":") and not results and len(seated) < 2 and "bye" not in first.lower())
    ) and name_key(first) not in names:
        return False
    if any(name_key(name) in names or is_bye(name) or type(name) is BrokenCell for name in seated):
        return True
    if any(map(LABEL.fullmatch, seated)) and not numbered:
        return False
    if len(seated) > 1 or (seated and (results or numbered)):
        return True
    if seated:  # a lone piece of text: a note, unless it could be a name
        could_be = len(seated[0].split()) < 4 and not seated[0].endswith((":", ".", "!"))
        return could_be and (not names or len(sheet.rows) * len(names) > 10**6 or nearest(seated[0], names) is not None)
    typed = [column for column in results if (line, column) not in sheet.formulas]
    if any(row[column] != "0" for column in typed) and (numbered or not _is_total(sheet, line, header, typed)):
        message = "this row has a result but no player. Enter who played, or clear the row."
        problems.error(sheet.at(line, typed[0]), "stray-result", message)
    return False


def _is_total(sheet: Sheet, line: int, header: Header, columns: list[int]) -> bool:
    above = [row for n in range(header.row + 1, line) if (row := sheet.rows.get(n)) and is_complete(row, header)]
    sums = [sum(whole(row.get(column, "")) or 0 for row in above) for column in columns]
    is_last = not is_complete(sheet.rows.get(line + 1, {}), header)
    return is_last and len(above) > 1 and sums == [whole(sheet.rows[line][column]) for column in columns]
