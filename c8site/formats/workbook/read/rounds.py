"""Finding the rounds in a sheet: its headers, its headings, and which rows are tables."""

import re
from collections.abc import Collection, Sequence

from c8site.formats.workbook.grid import Fault, Row, Sheet
from c8site.formats.workbook.read import suspect_cells
from c8site.formats.workbook.read.headers import OUTCOMES, Header, read_header
from c8site.formats.workbook.read.rows import match_row, seat_rows
from c8site.formats.workbook.source_map import Block
from c8site.names import name_key, nearest, squash
from c8site.parse.tree import Node, Unreadable, round_number
from c8site.parse.values import whole
from c8site.problems import Problems

LABEL = re.compile(
    r"(grand |sub-?)?totals?\b.*|(sum|count|average|notes?|nb|n\.b\.|comments?|remarks?)( ?:.*)?", re.I | re.S
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_HEADING = re.compile(
    rf"\b(?:round|rnd|rd)\.? ?([0-9]{{1,3}}|{'|'.join(_NUMBERS)})\b|\b([0-9]{{1,2}})(?:st|nd|rd|th) round"
)
_SENTENCE = re.compile(r"\b(starts?|begins?|ends?|is|was|will|after|before|in|for)\b")
_ENOUGH = 1000  # problems; more would only take time
_ROUND_SHEETS = ("matches", "results", "rounds", "pairings", "games", "scores")


def must_be_read(sheet: Sheet) -> bool:
    return round_number(sheet.name) is not None or squash(sheet.name) in _ROUND_SHEETS


def tables_in(sheet: Sheet, block: Block, problems: Problems) -> Sequence[Node]:
    if block.header.repeated:  # reported, and until it is mended no cell's meaning is sure
        return [Unreadable(sheet.at(row, block.header.repeated[0])) for row in block.rows]
    if block.header.by_seat:
        return seat_rows(sheet, block.header, block.rows, problems)
    return [match_row(sheet, block.header, row, problems) for row in block.rows]


def find_blocks(sheet: Sheet, names: Collection[str], problems: Problems) -> list[Block]:
    """`names` has the key of each listed player."""
    walk = _Walk(sheet, names, problems)
    for line, row in sheet.rows.items():
        if len(problems) > _ENOUGH and problems[-1].severity == "error":
            break
        walk.take(line, row)
    header = walk.header
    if header is None:
        starts = (next(iter(row.values())) for row in sheet.rows.values())
        suggests_rounds = must_be_read(sheet) or any(re.match(r"round\b", t, re.I) for t in (sheet.name, *starts))
        suspect_cells.check_headless(sheet, walk.own is not None, suggests_rounds, names, problems)
        return []
    if header.by_seat and not must_be_read(sheet) and not any(header.of(name) for name in OUTCOMES):
        return []  # a list of the organizer's own, such as penalties
    if walk.number is None and not header.of("round"):
        if walk.passed and walk.passed[-1] > header.row:
            message = 'this sheet has a round\'s headers but no round number, so it is not read. Name it "Round N"'
            problems.warn(sheet.place, "sheet-not-read", f"{message} if it should be.")
        return []
    suspect_cells.check_strays(sheet, walk.blocks[0].header, walk.passed, names, problems)
    for block in walk.blocks:
        if block.rows:
            suspect_cells.check_columns(sheet, block.header, block.rows, names, problems)
    return walk.blocks


class _Walk:
    """Goes down a sheet, keeping the header and the round number that are in force."""

    def __init__(self, sheet: Sheet, names: Collection[str], problems: Problems) -> None:
        self.sheet, self.names, self.problems = sheet, names, problems
        self.own = self.number = round_number(sheet.name)
        self.place = sheet.place  # where the number came from
        self.header: Header | None = None
        self.blocks: list[Block] = []
        self.passed: list[int] = []  # rows before any header, or before any round number

    def take(self, line: int, row: Row) -> None:
        plainly_a_table = self._is_plainly_a_table(row)
        is_heading = not plainly_a_table and self._take_heading(line, row)
        if not plainly_a_table and (header := read_header(line, row, self.header is not None, self.sheet.merged)):
            self.header = header
            self.blocks.append(Block(self.sheet, self.number or 0, self.place, header))
        elif self.header is None:
            self.passed.append(line)
        elif not is_heading or _is_complete(row, self.header):
            # A sheet that never gets a round number is the organizer's own, and its rows are not questioned.
            problems = self.problems if self.number is not None or self.header.of("round") else Problems()
            if plainly_a_table or _has_table(self.sheet, line, self.header, self.names, problems):
                self._take_table(line, row, self.header)

    def _is_plainly_a_table(self, row: Row) -> bool:
        if not (self.header and _is_complete(row, self.header)):
            return False
        first = next(iter(row.values()))
        is_note = LABEL.fullmatch(first) and name_key(first) not in self.names
        return name_key(row[self.header.of("player")[0]]) in self.names and not is_note

    def _take_heading(self, line: int, row: Row) -> bool:
        column, text = next(iter(row.items()))
        # Among the rows of a sheet that is named for a round, only a bare "Round 2" starts another.
        number = round_number(text) if self.own is not None and self.header else _heading(text)
        if number is None or name_key(text) in self.names:
            return False
        if self.own is None or self.header:
            self.number, self.place = number, self.sheet.at(line, column)
        elif number != self.own:
            message = f"this says round {number}, but the sheet's name makes it round {self.own}. Correct one of them."
            self.problems.warn(self.sheet.at(line, column), "contradiction", message)
        return True

    def _take_table(self, line: int, row: Row, header: Header) -> None:
        for column in (column for column in header.of("round") if column in row):
            typed = whole(row[column]) or round_number(row[column])
            if not typed or self.own not in (None, typed):
                expected = f"{self.own}, as in the sheet's name" if self.own else "a number"
                message = row[column] if type(row[column]) is Fault else f"the round should be {expected}."
                self.problems.error(self.sheet.at(line, column), "bad-value", message)
            elif typed != self.number:
                self.number, self.place = typed, self.sheet.at(line, column)
        if self.number is None:
            self.passed.append(line)
            return
        if self.blocks[-1].number != self.number:
            self.blocks.append(Block(self.sheet, self.number, self.place, header))
        self.blocks[-1].rows.append(line)


def _heading(text: str) -> int | None:
    """2 for `Swiss round two` or `Round 2 - 8pm`, but not for a sentence that mentions it."""
    found = _HEADING.search(key := name_key(text[:120]))
    if not found or _SENTENCE.search(key):
        return round_number(text)
    return _NUMBERS.index(found[1]) + 1 if found[1] in _NUMBERS else int(found[1] or found[2])


def _is_complete(row: Row, header: Header) -> bool:
    return all(column in row for column in header.of("player")[:2])


def _has_table(sheet: Sheet, line: int, header: Header, names: Collection[str], problems: Problems) -> bool:
    """False for a title, a note, a total or a table number with nobody at it. A stray result is an error."""
    row = sheet.rows[line]
    seated = [row[column] for column in header.of("player") if column in row]
    outcomes = [column for name in OUTCOMES for column in header.of(name) if column in row]
    results = [c for c in outcomes if suspect_cells.RESULT.fullmatch(row[c]) or name_key(row[c]) in names]
    table = next((row[column] for column in header.of("table") if column in row), "")
    numbered = whole(table) is not None or name_key(table) == "bye"
    if len(seated) > 1 and (results or numbered):
        return True
    first = next(iter(row.values()))
    if LABEL.fullmatch(first) and name_key(first) not in names:
        return False
    if any(name_key(name) in names or name_key(name) == "bye" or type(name) is Fault for name in seated):
        return True
    if any(map(LABEL.fullmatch, seated)) and not numbered:
        return False
    if len(seated) > 1 or (seated and (results or numbered)):
        return True
    if seated:  # a lone piece of text: a note, unless it could be a name
        could_be = len(seated[0].split()) < 4 and not seated[0].endswith((":", ".", "!"))
        return could_be and (not names or len(sheet.rows) * len(names) > 10**6 or nearest(seated[0], names) is not None)
    typed = [column for column in results if (line, column) not in sheet.formulas]
    if typed and (numbered or not _is_total(sheet, line, header, typed)):
        message = "this row has a result but no player. Enter who played, or clear the row."
        problems.error(sheet.at(line, typed[0]), "stray-result", message)
    return False


def _is_total(sheet: Sheet, line: int, header: Header, columns: list[int]) -> bool:
    above = [row for n in range(header.row + 1, line) if (row := sheet.rows.get(n)) and _is_complete(row, header)]
    sums = [sum(whole(row.get(column, "")) or 0 for row in above) for column in columns]
    is_last = not _is_complete(sheet.rows.get(line + 1, {}), header)
    return is_last and len(above) > 1 and sums == [whole(sheet.rows[line][column]) for column in columns]
