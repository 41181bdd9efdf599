"""Whether what was left beside the players could change who plays."""

from collections import Counter
from functools import cached_property

from c8site.formats.workbook.grid import CellRow
from c8site.formats.workbook.read import resemblance as looks
from c8site.formats.workbook.read.headers import PLAYER_COLUMNS, bare
from c8site.formats.workbook.read.leftovers import Cells, Doubt, Known, Leftovers
from c8site.formats.workbook.read.players import is_heading
from c8site.formats.workbook.source_map import ListBlock, SourceMap
from c8site.names import name_key, nearest, squash
from c8site.parse.keys import PLAYER_KEYS
from c8site.parse.round_names import round_number
from c8site.parse.values import is_placeholder
from c8site.problems import Advice, Suggestion
from c8site.wording import quoted

_SPELT = tuple(key.key.capitalize() for key in PLAYER_KEYS if len(key.key) > 4 and key.kind != "cards")
_CARD_SPELT = ("Colors", "Count")
_CROSSTABLE = 'It looks like a crosstable. Put each round on a sheet such as "Round 1".'
_USE = (
    'For someone who leaves, put their last round under "Dropped after". '
    'There are also "Joined", "Checked in", "Sits out", "Disqualified" and "Avoid".'
)


class ListJudge:
    def __init__(self, left: Leftovers, block: ListBlock, source: SourceMap, known: Known) -> None:
        self.left, self.block, self.source, self.names = left, block, source, known.names
        self.is_cards = "card" in block.columns
        self.recorded = source.recorded
        self.told: set[int] = set()

    def column(self, column: int, cells: Cells) -> Doubt | None:
        left, title = self.left, self.left.title(column)
        filled = {line: cell for line, cell in cells.items() if not is_placeholder(cell)}
        if message := self._about_header(title, filled):
            self.told.add(column)
            if message == _CROSSTABLE:
                self.source.unread_results.setdefault(round_number(title) or 1, left.sheet.at(left.top, column))
            return left.about_column(
                left.top, column, "column-not-read", f"{left.called(column)} is not read.", message
            )
        for line, cell in filled.items() if not self.is_cards else ():
            if looks.says_gone(cell) and not self._is_out(line):
                message = f"this says {quoted(cell)}, but {left.called(column)} is not read, so they are still paired."
                return left.about_column(line, column, "row-not-read", f"{message} {_USE}")
        return None

    def _about_header(self, title: str, cells: Cells) -> Advice | None:
        key = PLAYER_COLUMNS.get(bare(title))
        near = nearest(title, _CARD_SPELT if self.is_cards else _SPELT, 0.8) if title and not key else None
        if near and near.lower() not in self.block.columns:
            return Suggestion(title, near)
        if not (self.is_cards or self.block.rows or key) and self._is_across:
            return None if self.told else f"If {quoted(title)} and the others play, give each a row of their own."
        if self.is_cards or not cells:
            return None
        is_list = not title and sum(map(looks.is_name, cells.values())) * 2 > max(len(cells), 2)
        if is_list or key in ("name", "first name"):
            return self._about_names(key, cells)
        if key in self.block.columns:
            return f"Another column is read as {quoted(key.capitalize())}. Keep one of them."
        if key:  # a last name beside full names, or a column whose values have been spoken of
            return None
        if name_key(title) in self.names or round_number(title):
            return self._about_crosstable(round_number(title), cells)
        return self._about_marks(title, cells)

    def _about_crosstable(self, number: int | None, cells: Cells) -> str | None:
        """A column for a round, or for an opponent, is the organizer's own summary once that round is recorded."""
        if (number in self.recorded if number else self.recorded) or not any(map(self._is_result, cells.values())):
            return None
        return _CROSSTABLE

    def _is_result(self, cell: str) -> bool:
        has_figure = cell != "0" and cell[-1].isdecimal()
        return has_figure or looks.holds_score(cell) or looks.is_outcome(cell) or bool(looks.names_in(cell, self.names))

    def _about_marks(self, title: str, cells: Cells) -> str | None:
        """Under an unknown header, a round beside a few players could be a drop, and a mark beside some a check-in."""
        marked = [line for line, cell in cells.items() if not looks.is_no(cell) and not self._is_out(line)]
        if looks.bears_on_who_plays(title):
            says_no = len(set(map(squash, cells.values()))) > 1 and not any(map(self._is_out, cells))
            return _USE if marked or says_no else None
        playing = sum(not self._is_out(line) for line in self.block.rows)
        if looks.is_own_title(title) or looks.is_total_title(title) or not 0 < len(marked) < playing:
            return None
        is_few = len(marked) * 2 <= len(self.block.rows)
        is_marks = all(
            looks.is_tick(cell) or looks.is_figure(cell, 9 if is_few else 1) or (is_few and round_number(cell))
            for cell in map(cells.__getitem__, marked)
        )
        return f"It marks some of the players. {_USE}" if is_marks else None

    def _about_names(self, key: str | None, cells: Cells) -> str | None:
        """Names that are parts of the players' own, or theirs again in another order, are nobody new."""
        rows, own = self.left.sheet.rows, self.block.columns["name"]
        strangers = [
            cell
            for line, cell in cells.items()
            if name_key(cell) not in self.names
            and set(name_key(cell).split()).isdisjoint(name_key(rows[line].get(own, "")).split())
        ]
        if not strangers or (key == "first name" and len(strangers) < len(cells)):
            return None
        return f"If {quoted(strangers[0])} and the others play, move them under the other players' names."

    def _is_out(self, line: int) -> bool:
        row, columns = self.left.sheet.rows[line], self.block.columns
        return any(not is_placeholder(row.get(columns.get(key, 0), "-")) for key in ("dropped after", "disqualified"))

    def row(self, line: int, row: CellRow) -> Doubt | None:
        """A name in the wrong column. Rows with something in the right one were judged as they were read."""
        if self.is_cards or line < self.left.top or self.block.columns["name"] in row:
            return None
        name_column = self.block.columns["name"]
        is_alone = sum(not cell.isdecimal() for cell in row.values()) == 1
        for column, cell in row.items():
            if column in self.told or not looks.is_name(cell) or is_heading(cell):
                continue
            if self.block.rows and name_key(cell) in self.names:
                continue
            is_for_names = PLAYER_COLUMNS.get(bare(self.left.title(column)), "").endswith("name")
            is_a_list = is_for_names or not self.block.rows or self._names_in[column] > 1
            if is_for_names or (is_alone and (is_a_list or abs(column - name_column) == 1)):
                self.told.update([column] if is_a_list else ())
                message = (
                    f"{quoted(cell)} is not read as a player. Move it under {quoted(self.left.title(name_column))}."
                )
                return self.left.about_row(line, column, "row-not-read", message)
        return None

    @cached_property
    def _is_across(self) -> bool:
        """Names typed along the header's row."""
        titles = [title for title in map(self.left.title, self.left.columns) if not looks.bears_on_who_plays(title)]
        return sum(map(looks.is_name, titles)) > 3

    @cached_property
    def _names_in(self) -> Counter[int]:
        return Counter(n for row in self.left.rows.values() for n, cell in row.items() if looks.is_name(cell))
