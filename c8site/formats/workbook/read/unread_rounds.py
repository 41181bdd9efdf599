"""Whether what was left on a round's sheet could be a result or a player."""

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

from c8site.formats.workbook.grid import CellRow
from c8site.formats.workbook.read import resemblance as looks
from c8site.formats.workbook.read.headers import OUTCOMES, meaning
from c8site.formats.workbook.read.leftovers import Cells, Doubt, Known, Leftovers
from c8site.formats.workbook.read.rounds import STANDINGS
from c8site.formats.workbook.source_map import RoundBlock, SourceMap
from c8site.names import name_key, nearest
from c8site.parse.players import is_bye
from c8site.parse.round_names import is_stage, round_in_heading
from c8site.parse.values import is_placeholder
from c8site.problems import Suggestion
from c8site.wording import quoted

_SPELT = (
    "Table", "Draws", "Winner", "Sudden death", "Forfeit", "Deck owner", "Game points", "Result", "Round",
    *(f"{word} {n}" for word in ("Wins", "Game", "Game points", "Cards", "Player") for n in (1, 2)), "Game 3",
)  # fmt: skip
_LARGEST_HAND = 40
_NOT_A_TABLE = "this row looks like part of a table, but is not read. Put each name and score under its own header."
_NOT_A_BYE = 'this bye is not read. Give the name a cell of its own, with "BYE" as the opponent or the table.'


@lru_cache(maxsize=256)
def _nearly(title: str) -> str | None:
    """The header that this one misspells. Another number is no misspelling."""
    near = nearest(title, _SPELT, 0.8) if title and not meaning(title) else None
    return near if near and re.findall("[0-9]", near) == re.findall("[0-9]", title) else None


def _is_remark(title: str) -> bool:
    return looks.LABEL.fullmatch(title) is not None


class RoundJudge:
    def __init__(self, left: Leftovers, source: SourceMap, known: Known) -> None:
        self.left, self.sheet, self.source, self.names = left, left.sheet, source, known.names
        self.blocks = [block for block in left.blocks if isinstance(block, RoundBlock)]
        self.header = self.blocks[0].header
        self.round_of = {line: block.number for block in self.blocks for line in block.rows}
        self._lines = sorted(self.round_of)
        self._outcomes = [column for name in OUTCOMES for column in self.header.of(name)]

    def column(self, column: int, cells: Cells) -> Doubt | None:
        left, title = self.left, self.left.title(column)
        if column in self._side_list or column in self.header.repeated or column in self.header.totals:
            return None
        suspects = [line for line, cell in cells.items() if self._could_count(line, column, cell)]
        near = _nearly(title)
        if near and (meaning(near) in self.header.columns or (looks.is_own_title(title) and not suspects)):
            near = None
        for line in suspects:
            self.source.unread_results.setdefault(self.round_of[line], self.sheet.at(line, column))
        if near:
            message = f"{left.called(column)} is not read."
            return left.about_column(left.top, column, "column-not-read", message, Suggestion(title, near))
        if suspects:
            message = (
                f"{quoted(cells[suspects[0]])} looks like part of a result, but {left.called(column)} is not read."
            )
            return left.about_column(
                suspects[0], column, "stray-result", f"{message} {self._advice(cells[suspects[0]])}"
            )
        return None

    def _could_count(self, line: int, column: int, cell: str) -> bool:
        title, row = self.left.title(column), self.sheet.rows[line]
        if is_placeholder(cell) or (column < min(self.header.of("player")) and column in self._counters):
            return False
        is_open = line not in self._decided and not any(map(is_bye, row.values()))
        at_table = bool(looks.names_in(cell, self._seated(line)))
        if looks.is_own_title(title):
            is_verdict = at_table and (
                looks.tells_outcome(cell) or (name_key(cell) in self.names and _is_remark(title))
            )
            on_the_pad = (
                self.header.by_seat
                and cell.upper() in ("W", "L")
                and not {column - 1, column + 1}.isdisjoint(self.header.of("game"))
            )
            return (
                on_the_pad
                or (is_open and (is_verdict or column in self._placings))
                or (is_open and looks.holds_score(cell) and not re.search("time|dur|min|date", title, re.I))
            )
        is_figure = looks.is_figure(cell, _LARGEST_HAND)
        is_mark = looks.holds_score(cell) or looks.is_outcome(cell) or looks.is_tick(cell)
        if looks.is_total_title(title) or (line, column) in self.sheet.formulas:
            return is_open and cell != "0" and (is_figure or is_mark or at_table or cell.isdecimal())
        if name_key(cell) in self.names and not is_figure:
            return at_table or name_key(cell) not in self._in_round(self.round_of[line])
        return is_figure or is_mark or (is_open and at_table) or looks.says_gone(cell)

    def _advice(self, cell: str) -> str:
        if looks.says_gone(cell):
            return 'Use "Forfeit" here, or "Dropped after" in the list of players.'
        if self.header.by_seat:
            game = max((n for field, n in self.header.columns if field == "game"), default=0) + 1
            return f'Head it "Game {game}", "Wins", "Draws", "Game points" or "Winner", or move the cell.'
        if name_key(cell) in self.names:
            return 'Head it "Winner", "Forfeit", "Game 1" or "Player 3", or move the cell.'
        return 'Games won go under "Wins 1" and "Wins 2", and drawn games under "Draws".'

    def row(self, line: int, row: CellRow) -> Doubt | None:
        cells = {column: cell for column, cell in row.items() if column not in self._side_list}
        number = (
            self.round_of[self._lines[max(bisect_right(self._lines, line) - 1, 0)]]
            if self._lines
            else self.blocks[-1].number
        )
        named = {column: found for column, cell in cells.items() if (found := looks.names_in(cell, self.names))}
        named = {column: found for column, found in named.items() if not cells[column].isdecimal()}
        everyone = set().union(*named.values())
        if len(everyone) > 1:
            figures = sum(looks.is_figure(cell, 2) for cell in cells.values())
            scored = figures > 1 or any(looks.holds_score(cell) for cell in cells.values())
            paired = len(named) > 1 or re.search(r" (vs?\.?|versus|-|–) ", cells[min(named)], re.I)
            seated = self._in_round(number)
            if (scored and not all(map(seated.get, everyone))) or (paired and not everyone <= seated.keys()):
                self.source.unread_results.setdefault(number, self.sheet.at(line, min(named)))
                return self.left.about_row(line, min(named), "stray-result", _NOT_A_TABLE)
        if len(everyone) == 1 and not everyone <= self._in_round(number).keys() and not self._has_standings:
            if any(re.search(r"\bbye\b", cell[:200], re.I) for cell in cells.values()):
                return self.left.about_row(line, min(named), "row-not-read", _NOT_A_BYE)
            marks = [cell for cell in cells.values() if looks.is_outcome(cell) or looks.is_figure(cell, _LARGEST_HAND)]
            if marks and name_key(cells[min(named)]) in everyone:
                self.source.unread_results.setdefault(number, self.sheet.at(line, min(named)))
                return self.left.about_row(line, min(named), "stray-result", _NOT_A_TABLE)
        for column in self.header.of("player") if line > self.left.top and len(cells) == 1 else ():
            cell = cells.get(column, "")
            is_heading = is_stage(cell) or round_in_heading(cell) or STANDINGS.fullmatch(cell) or meaning(cell)
            if looks.is_name(cell) and not (is_heading or named):
                message = f"{quoted(cell)} is taken for a note. If it is a player, add them to the list of players."
                return self.left.about_row(line, column, "row-not-read", message)
        return None

    @cached_property
    def _has_standings(self) -> bool:
        cells = (cell for row in self.left.rows.values() for cell in row.values() if len(cell) < 40)
        return any(STANDINGS.fullmatch(cell) or meaning(cell) == ("player", 0) for cell in cells)

    def _seated(self, line: int) -> set[str]:
        row = self.sheet.rows[line]
        return {name_key(row[column]) for column in self.header.of("player") if column in row}

    @cached_property
    def _tables(self) -> list[list[int]]:
        """The rows of each table."""
        rows, tables = self.sheet.rows, dict[tuple[int, str], list[int]]()
        table, numbers = "", self.header.of("table") if self.header.by_seat else []
        for line in self._lines:
            table = rows[line].get(numbers[0], table) if numbers else str(line)
            tables.setdefault((self.round_of[line], table), []).append(line)
        return list(tables.values())

    @cached_property
    def _decided(self) -> set[int]:
        """The rows of tables that have a result. On a score pad, one row may bear the mark for its whole table."""
        rows = self.sheet.rows
        marked = {n for n in self._lines if not all(is_placeholder(rows[n].get(c, "-")) for c in self._outcomes)}
        return {line for lines in self._tables if not marked.isdisjoint(lines) for line in lines}

    @cached_property
    def _placings(self) -> set[int]:
        """Columns with a 1 and a 2 at more than one table, whatever they are called."""
        return {
            column
            for column, cells in self.left.columns.items()
            if sum({"1", "2"} <= set(map(cells.get, lines)) for lines in self._tables) > 1
            and not re.search("seat|order|turn|deck", self.left.title(column), re.I)
        }

    def _in_round(self, number: int) -> dict[str, bool]:
        return self._by_round.get(number, {})

    @cached_property
    def _by_round(self) -> dict[int, dict[str, bool]]:
        """Who is seated in each round, and whether their table has a result."""
        rounds: dict[int, dict[str, bool]] = {}
        for line, number in self.round_of.items():
            rounds.setdefault(number, {}).update(dict.fromkeys(self._seated(line), line in self._decided))
        return rounds

    @cached_property
    def _counters(self) -> set[int]:
        """Columns that count 1, 2, 3 down the rows."""
        counters = set()
        for column, cells in self.left.columns.items():
            figures = [int(cell) if looks.is_figure(cell, 999) else -9 for cell in cells.values()]
            if (
                figures
                and figures[0] > 0
                and all(b - a in (0, 1) or b == 1 for a, b in pairwise(figures))
                and (len(set(figures)) > 1 or len(figures) == 1)
            ):
                counters.add(column)
        return counters

    @cached_property
    def _side_list(self) -> set[int]:
        """A list of the players beside the tables, such as standings: unread columns around one column of names."""
        unread = sorted(
            {*self.left.columns, *(column for row in self.left.rows.values() for column in row)} - self.left.read
        )
        runs = [[n for _, n in run] for _, run in groupby(enumerate(unread), lambda pair: pair[1] - pair[0])]
        found: set[int] = set()
        for run in runs:
            lists = [column for column in run if self._lists_players(column)]
            if len(lists) == 1:
                is_apart = run[0] - 1 not in self.left.read
                found.update(column for column in run if is_apart or column >= lists[0])
        return found

    def _lists_players(self, column: int) -> bool:
        """A column of winners ends with the tables, and a list runs on below them."""
        cells = self.left.columns.get(column, {}) | {
            n: row[column] for n, row in self.left.rows.items() if column in row
        }
        named = {line: name_key(cell) for line, cell in cells.items() if name_key(cell) in self.names}
        if meaning(self.left.title(column)) == ("player", 0):
            is_seated = all(any(key in seats for seats in self._by_round.values()) for key in named.values())
            return len(named) > 3 or is_seated or not self._lines
        is_seated = not {key for seats in self._by_round.values() for key in seats}.isdisjoint(named.values())
        return is_seated and len(set(named.values())) > 3 and any(line not in self.round_of for line in named)
