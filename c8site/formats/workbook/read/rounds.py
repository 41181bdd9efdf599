"""Finds the rounds on a workbook's sheets: their headers, their headings, and which rows are tables.

`tables` then reads those rows.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from c8site.formats.workbook.grid import BrokenCell, CellRow, Sheet, is_empty_cell
from c8site.formats.workbook.read.classify import LABEL, STANDINGS, topic_of
from c8site.formats.workbook.read.headers import header_meaning, is_round_header, read_header
from c8site.formats.workbook.source_map import Header, RoundBlock, SourceMap
from c8site.names import name_key, nearest_choice, squash
from c8site.parse.players import is_bye
from c8site.parse.round_names import is_stage, round_in_figures, round_in_heading, round_number
from c8site.parse.values import whole_number
from c8site.problems import Place, Problems

HEADERS_ADVICE = 'Put "Table", "Player 1", "Player 2", "Wins 1" and "Wins 2" above the columns.'
_MOST_PROBLEMS = 1000  # more would only take time
_ROUND_SHEETS = ("matches", "results", "rounds", "pairings", "games", "scores")
_RESULT = re.compile(r"[0-9]{1,3}( ?[-–:] ?[0-9]{1,2}){0,2}|[wldx]|draw", re.I)


def find_rounds(
    sheets: list[Sheet], source: SourceMap, known: list[RoundBlock], problems: Problems
) -> Iterator[RoundBlock]:
    """Finds the rounds on these sheets. Those that are `known` and parsed are given again, if their sheet is the same.

    `Round One` is read last, and only for a round that no other sheet has: beside `Round 1`, it is a copy.
    """
    for sheet in sorted(sheets, key=lambda sheet: round_number(sheet.name) != round_in_figures(sheet.name)):
        number, spelt = round_in_figures(sheet.name), round_number(sheet.name)
        if number and (same := [b for b in known if b.sheet is sheet]) and all(block.parsed for block in same):
            yield from same
            continue
        if number is None and spelt and spelt not in source.recorded and not numbers_its_rounds(sheet, source):
            number = spelt
        blocks = _rounds_on(sheet, number, source, problems)
        if not blocks and round_in_figures(sheet.name) is not None:
            _report_no_headers(sheet, source.names, problems)
        yield from blocks


def is_named_for_rounds(sheet: Sheet) -> bool:
    """Tells whether a sheet's name says that it holds rounds."""
    return round_number(sheet.name) is not None or squash(sheet.name) in _ROUND_SHEETS


def numbers_its_rounds(sheet: Sheet, source: SourceMap) -> bool:
    """Tells whether a sheet has tables whose round it gives itself, in a heading or a `Round` column."""
    return any(block.rows for block in _rounds_on(sheet, None, source, Problems()))


def texts_in_rounds(sheets: list[Sheet]) -> set[str]:
    """Collects the keys of the texts on the rounds' sheets, leaving out rows of totals and notes.

    A row that starts with a bare "Total" and has a name too is a table.
    """
    texts: set[str] = set()
    for row in (row for sheet in sheets if is_named_for_rounds(sheet) for row in sheet.rows.values()):
        words = [cell for cell in row.values() if not cell.isdigit()]
        first = next(iter(row.values()))
        is_table = not LABEL.fullmatch(first) or (first.lower() == "total" and len(words) > 1)
        if is_table and not (len(row) > 1 and is_round_header(row)):
            texts.update(words)
    return set(map(name_key, texts))


def _rounds_on(sheet: Sheet, own: int | None, source: SourceMap, problems: Problems) -> list[RoundBlock]:
    """Finds the rounds on one sheet. `own` is the round that the sheet is named for."""
    finder = _RoundFinder(sheet, own, source, problems)
    for line, row in sheet.rows.items():
        if len(problems) > _MOST_PROBLEMS and problems[-1].severity == "error":
            break
        finder.take(line, row)
    header = finder.header
    if header is None or (finder.number is None and not header.of("round")):
        return []
    if header.by_seat and not is_named_for_rounds(sheet) and not header.outcomes:
        return []  # a list of the organizer's own, such as penalties
    _report_stray_table(sheet, finder.blocks[0].header, finder.passed, source.names, problems)
    for _, group in groupby(finder.blocks, lambda block: block.header_row):
        blocks = list(group)
        _set_running_totals_aside(sheet, blocks[0].header, [n for block in blocks for n in block.rows], problems)
    return finder.blocks


class _RoundFinder:
    """Goes down a sheet, keeping the header and the round number that are in force."""

    def __init__(self, sheet: Sheet, own: int | None, source: SourceMap, problems: Problems) -> None:
        self.sheet, self.names, self.ignored, self.problems = sheet, source.names, source.ignored, problems
        self.own = self.number = own
        self.place = sheet.place  # where the number came from
        self.header: Header | None = None
        self.blocks: list[RoundBlock] = []
        self.passed: list[int] = []  # rows before any header, or before any round number
        self.stage: Place | None = None  # a heading such as "Final", until the first table below it
        self.in_standings = False

    def take(self, line: int, row: CellRow) -> None:
        """Takes the next row as a table, a heading or a header, or passes it by."""
        if self.header and self._is_plainly_a_table(row, self.header):
            self.in_standings = False
            self._take_table(line, row, self.header)
            return
        if self.header and _starts_standings(row, self.header, self.names):
            self.in_standings = True
            return
        is_heading = self._take_heading(line, row)
        if header := self._header_in(line, row):
            self.header, self.in_standings = header, False
            self.blocks.append(RoundBlock(self.sheet, self.number or 0, self.place, header))
        elif self.header is None:
            self.passed.append(line)
        elif not self.in_standings and (not is_heading or _has_players(row, self.header)):
            # A sheet that never gets a round number is the organizer's own, and its rows are not questioned.
            problems = self.problems if self.number is not None or self.header.of("round") else Problems()
            if _is_table(self.sheet, line, self.header, self.names, problems):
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

    def _is_plainly_a_table(self, row: CellRow, header: Header) -> bool:
        if not _has_players(row, header):
            return False
        if self.in_standings:  # whose rows have a name each
            return sum(name_key(row.get(column, "")) in self.names for column in header.of("player")) > 1
        first = next(iter(row.values()))
        is_note = not first.isdecimal() and LABEL.fullmatch(first) and name_key(first) not in self.names
        return name_key(row[header.of("player")[0]]) in self.names and not is_note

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
            typed = whole_number(row[column]) or round_number(row[column])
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


def _starts_standings(row: CellRow, header: Header, names: Collection[str]) -> bool:
    """Tells whether a row below the tables is the title or the header of standings."""
    cells = [cell for column, cell in row.items() if column <= max(header.columns.values())]
    if not cells or name_key(cells[0]) in names:
        return False
    if len(cells) == 1:
        return bool(STANDINGS.fullmatch(cells[0]))
    has_names = sum(len(cell) < 40 and header_meaning(cell) == ("player", 0) for cell in cells) == 1
    return has_names and not is_round_header(row) and any(topic_of(cell) == "total" for cell in cells)


def _has_players(row: CellRow, header: Header) -> bool:
    """Tells whether a row has its first two players, or on a score pad its one."""
    seats = header.of("player")
    return seats[0] in row and (len(seats) == 1 or seats[1] in row)


def _is_table(sheet: Sheet, line: int, header: Header, names: Collection[str], problems: Problems) -> bool:
    """Tells whether a row is a table, and reports a result that has no players.

    A title, a note, a total and a table number with nobody at it are not tables.
    """
    row = sheet.rows[line]
    seated = [row[column] for column in header.of("player") if column in row]
    results = [n for n in header.outcomes if n in row and (_RESULT.fullmatch(row[n]) or name_key(row[n]) in names)]
    table = next((row[column] for column in header.of("table") if column in row), "")
    numbered = whole_number(table) is not None or is_bye(table)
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
        return could_be and (
            not names or len(sheet.rows) * len(names) > 10**6 or nearest_choice(seated[0], names) is not None
        )
    typed = [column for column in results if (line, column) not in sheet.formulas]
    if any(row[column] != "0" for column in typed) and (numbered or not _is_total(sheet, line, header, typed)):
        message = "this row has a result but no player. Enter who played, or clear the row."
        problems.error(sheet.at(line, typed[0]), "stray-result", message)
    return False


def _is_total(sheet: Sheet, line: int, header: Header, columns: list[int]) -> bool:
    """Tells whether these cells of a last row are the sums of the tables above them."""
    above = [row for n in range(header.row + 1, line) if (row := sheet.rows.get(n)) and _has_players(row, header)]
    sums = [sum(whole_number(row.get(column, "")) or 0 for row in above) for column in columns]
    is_last = not _has_players(sheet.rows.get(line + 1, {}), header)
    return is_last and len(above) > 1 and sums == [whole_number(sheet.rows[line][column]) for column in columns]


def _report_no_headers(sheet: Sheet, names: Collection[str], problems: Problems) -> None:
    """Reports a round's sheet that seems to have tables, though no header was found on it."""
    for line, row in sheet.rows.items():
        if len(row) > 2 or any(name_key(cell) in names for cell in row.values()):
            message = f"this round has no headers that c8site knows. {HEADERS_ADVICE}"
            problems.error(sheet.at(line, min(row)), "unknown-headers", message)
            return


def _report_stray_table(
    sheet: Sheet, header: Header, lines: Sequence[int], names: Collection[str], problems: Problems
) -> None:
    """Reports a table among these lines, which are above the header or belong to no round."""
    for line in lines:
        row = sheet.rows[line]
        seated = [row.get(column, "") for column in header.of("player")[:2]]
        scored = any(_RESULT.fullmatch(row.get(column, "")) for column in header.outcomes)
        if all(seated) and (scored or line > header.row or all(name_key(name) in names for name in seated)):
            what = "is above the headers. Move it below them" if line < header.row else "has no round number. Enter one"
            problems.error(sheet.at(line, header.of("player")[0]), "stray-result", f"this table {what}.")
            return


def _set_running_totals_aside(sheet: Sheet, header: Header, lines: Sequence[int], problems: Problems) -> None:
    """Stops two `Score` columns beside a `Result` from being read, if they hold the totals so far.

    Pairing programs print a round in that way.
    """
    titles, scores = sheet.rows[header.row], header.of("wins")
    if not (header.of("result") and len(scores) == 2 and all("score" in titles.get(n, "").lower() for n in scores)):
        return
    result = header.of("result")[0]
    rows = {line: row for line in lines if not (row := sheet.rows[line]).keys().isdisjoint(scores)}
    figures = {line: [whole_number(row.get(column, "0")) for column in scores] for line, row in rows.items()}
    typed = {line: found for line, row in rows.items() if (found := re.findall(r"\d{1,3}|½", row.get(result, "")))}
    differing = sum([*map(whole_number, found[:2])] != figures[line] for line, found in typed.items())
    is_zeros = all(pair == [0, 0] for pair in figures.values()) and (
        len(rows) > 1 or any(result in r for r in rows.values())
    )
    if is_zeros or (differing > 1 and differing * 2 > len(typed)):
        header.set_aside("wins")
    elif (
        min(scores) < result < max(scores)
        and not typed
        and (rest := [n for n in rows if is_empty_cell(rows[n].get(result))])
    ):
        message = (
            'with no result beside them, these scores are read as games won. If so, head them "Wins 1" and "Wins 2".'
        )
        problems.warn(
            sheet.at(rest[0], min(scores)), "doubtful-score", f'{message} If they are totals so far, head them "Total".'
        )
