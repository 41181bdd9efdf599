"""Which cells of which sheet a round goes into. Whatever else the organizer keeps on that sheet stays where it is."""

from collections.abc import Container, Sequence
from itertools import count
from typing import NamedTuple

from c8site.files.layout import Layout, Value, for_pasting
from c8site.files.tree import round_number
from c8site.files.values import whole
from c8site.files.workbook.grid import Sheet
from c8site.files.workbook.headers import read_header
from c8site.files.workbook.rounds import find_blocks
from c8site.files.workbook.scan import Address
from c8site.problems import Place, Problems, refuse


class Plan(NamedTuple):
    sheet: Sheet
    exists: bool
    header_row: int
    columns: dict[str, int]  # by title
    new_columns: bool  # so the sheet needs new widths and drop-downs too
    cells: dict[Address, Value]  # None empties a cell
    firsts: set[int]

    @property
    def corner(self) -> Place:
        """Where the pasted rows go."""
        return self.sheet.at(self.header_row, min(column for _, column in self.cells))

    def for_pasting(self) -> str:
        rows, columns = zip(*self.cells, strict=True)
        return for_pasting(
            [
                self.cells.get((row, column), self.sheet.rows.get(row, {}).get(column))
                for column in range(min(columns), max(columns) + 1)
            ]
            for row in range(min(rows), max(rows) + 1)
        )


def plan_round(sheets: Sequence[Sheet], names: Container[str], number: int, layout: Layout, file: str) -> Plan:
    blocks = [(s, block) for s in sheets for block in find_blocks(s, names, Problems()) if block.number == number]
    own = [sheet for sheet in sheets if round_number(sheet.name) == number]
    sheet = next(
        (s for s, block in blocks if block.rows), own[0] if own else Sheet(Place(file, 0, f"Round {number}"), {})
    )
    for other, block in blocks:
        if block.rows and (other is not sheet or round_number(sheet.name) != number):
            message = (
                f'c8site only writes on a sheet called "Round {number}". Delete these rows, and pair without --redo.'
            )
            raise refuse(other.at(block.rows[0], 1), "cannot-redo", message)
    blocks = [(s, block) for s, block in blocks if s is sheet]
    header = blocks[0][1].header if blocks else None
    top = header.row if header else max(sheet.rows, default=-1) + 2
    had = {key: column for key, column in (header.columns if header else {}).items() if key[0] != "round"}
    wanted = read_header(top, dict(enumerate(layout.titles)))
    assert wanted is not None
    has_formulas = any((row, column) in sheet.formulas for row in (top + 1, top + 2) for column in had.values())
    keep = had.keys() == wanted.columns.keys() or (has_formulas and had.keys() > wanted.columns.keys())
    if keep:
        columns = {layout.titles[n]: had[key] for key, n in wanted.columns.items()}
    else:
        theirs = {c for line, row in sheet.rows.items() if line >= top for c in row}.difference(had.values())
        free = (column for column in count(min(had.values(), default=1)) if column not in theirs)
        columns = dict(zip(layout.titles, free, strict=False))

    ours = {*had.values(), *columns.values()}
    stale = {line for _, block in blocks for line in block.rows}
    occupied: set[int] = set()
    for line, row in sheet.rows.items():
        filled = [column for column in row if column in ours and not (keep and (line, column) in sheet.formulas)]
        if line > top and line not in stale and filled:
            numbered = filled == [had.get(("table", 0))] and whole(row[filled[0]]) is not None
            (stale if numbered else occupied).add(line)
    cells: dict[Address, Value] = {
        (line, column): None
        for line in (*stale, *([] if keep else [top]))
        for column in sheet.rows.get(line, ())
        if column in ours and (line, column) not in sheet.formulas
    }
    cells |= {(top, column): sheet.rows[top][column] if keep else title for title, column in columns.items()}
    lines = dict(zip(range(len(layout.rows)), (n for n in count(top + 1) if n not in occupied), strict=False))
    for n, values in enumerate(layout.rows):
        cells |= {(lines[n], columns[t]): v for t, v in zip(layout.titles, values, strict=True) if v is not None}
    return Plan(sheet, bool(own), top, columns, not keep, cells, {lines[n] for n in layout.firsts})
