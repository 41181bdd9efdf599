"""Plans a round robin's schedule as one list with a `Round` column, so that a league needs no sheet for each round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice

from c8site.formats.workbook.edit.plan import EditPlan
from c8site.formats.workbook.edit.round_rows import RoundRows
from c8site.formats.workbook.layout import bye_cells, table_cells
from c8site.formats.workbook.source_map import Header, RoundBlock
from c8site.model import Round

ROUND = ("round", 0)


def find_list(plan: EditPlan) -> list[RoundBlock]:
    """Give the blocks under the workbook's last header with a `Round` column, if that list can grow downwards."""
    lowest = {block.sheet.name: block.header for block in plan.source.rounds}
    header = next((header for header in reversed(lowest.values()) if ROUND in header.columns), None)
    return [block for block in plan.source.rounds if block.header is header]


def new_list(plan: EditPlan, columns: Sequence[tuple[str, int]]) -> RoundBlock:
    """Give the block of a list that is to be started on a new sheet."""
    taken = {sheet.name.casefold() for sheet in plan.source.sheets}
    names = chain(["Matches", "Schedule"], (f"Schedule {letter}" for letter in map(chr, count(ord("B")))))
    sheet = plan.edits_of(next(name for name in names if name.casefold() not in taken)).sheet
    return RoundBlock(sheet, 0, sheet.place, Header(1, {c: n for n, c in enumerate((ROUND, *columns), 1)}, []))


class MatchList:
    """The end of such a list, where tables of any round are added."""

    def __init__(self, blocks: Sequence[RoundBlock], rows_of: Callable[[RoundBlock], RoundRows]) -> None:
        self.blocks, self.rows = blocks, rows_of(blocks[-1])
        self._rows_of, self._lines = rows_of, sorted(line for block in blocks for line in block.rows)
        self._free: Iterator[int] = filter(self._is_free, count(max([self.rows.top, *self._lines]) + 1))

    def _is_free(self, row: int) -> bool:
        edits = self.rows.edits
        cells = [(row, column) for column in self.rows.columns.values()]
        return edits.covered.isdisjoint(cells) and not any(
            edits.text(*at) and at not in edits.sheet.formulas for at in cells
        )

    def empty(self) -> None:
        """Clear every table, so that a new schedule takes the same rows."""
        lines = self._lines
        self.rows.clear(lines)
        for line in lines:
            self.rows.edits.put(line, self.rows.columns[ROUND], None)
        self._free = chain(lines, self._free)

    def append(self, round_: Round) -> None:
        rows = self._rows_of(replace(self.blocks[-1], number=round_.number))
        rows.by_seat, rows.is_plain = self.rows.by_seat, self.rows.is_plain
        entries = [table_cells(table, rows.form) for table in round_.tables]
        for cells in (*entries, *([bye_cells(bye, rows.form)] for bye in round_.byes)):
            rows.place(lines := list(islice(self._free, len(cells))), cells)
            for line in lines:
                rows.edits.put(line, rows.columns[ROUND], round_.number)
