"""Which cells of which sheet a round goes into. Whatever else the organizer keeps on that sheet stays where it is."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.layout import Layout, Value, for_pasting
from c8site.formats.workbook.read.headers import Column, Header, read_header
from c8site.formats.workbook.read.rounds import find_blocks
from c8site.formats.workbook.scan import Address
from c8site.parse.tree import round_number
from c8site.parse.values import whole
from c8site.problems import Place, Problems, refuse

_OWN_TITLE = re.compile(r"Table|Draws|Sudden death|Forfeit|Deck owner|Slot|Player|(Player|Wins|Cards|Game) [0-9]+")


class Plan(NamedTuple):
    sheet: Sheet
    exists: bool
    header_row: int
    columns: dict[str, int]  # by title
    new_columns: dict[str, int]  # those that the sheet did not have there, and that need widths and drop-downs
    cells: dict[Address, Value]  # None empties a cell
    firsts: set[int]

    @property
    def corner(self) -> Place:
        """Where the pasted rows go."""
        return self.sheet.at(self.header_row, min(column for _, column in self.cells))

    @property
    def pastes_over_formulas(self) -> bool:
        rows, columns = zip(*self.cells, strict=True)
        return any(min(rows) <= r <= max(rows) and min(columns) <= c <= max(columns) for r, c in self.sheet.formulas)

    def for_pasting(self) -> str:
        """A space stands in a cell that must be emptied, since LibreOffice skips empty ones when it pastes."""
        rows, columns = zip(*self.cells, strict=True)
        cells = {at: " " if value is None else value for at, value in self.cells.items()}
        return for_pasting(
            [
                cells.get((row, column), self.sheet.rows.get(row, {}).get(column))
                for column in range(min(columns), max(columns) + 1)
            ]
            for row in range(min(rows), max(rows) + 1)
        )


def plan_round(sheets: Sequence[Sheet], names: Collection[str], number: int, layout: Layout, file: str) -> Plan:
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
    columns, cleared = _columns(sheet, header, had, layout, top)
    titles = sheet.rows.get(top, {})
    new_columns = {title: column for title, column in columns.items() if cleared or column not in titles}

    ours = {*had.values(), *columns.values()}
    stale = {line for _, block in blocks for line in block.rows}
    occupied = {
        line
        for (first, left), (last, right) in sheet.merged
        for line in range(first, min(last, top + 2 * len(layout.rows)) + 1)
        if any(left <= n <= right and (line, n) != (first, left) for t, n in columns.items() if t.startswith("Player"))
    }
    for line, row in sheet.rows.items():
        filled = [
            column
            for column in row
            if column in ours and (column in columns.values() or (line, column) not in sheet.formulas)
        ]
        if line > top and line not in stale and filled:
            numbered = filled == [had.get(("table", 0))] and whole(row[filled[0]]) is not None
            (stale if numbered else occupied).add(line)
    cells: dict[Address, Value] = {(top, column): None for column in cleared}
    for line in stale:
        cells |= {(line, n): None for n in sheet.rows[line] if n in ours and (line, n) not in sheet.formulas}
    cells |= {(top, column): title if title in new_columns else titles[column] for title, column in columns.items()}
    lines = dict(zip(range(len(layout.rows)), (n for n in count(top + 1) if n not in occupied), strict=False))
    for n, values in enumerate(layout.rows):
        cells |= {(lines[n], columns[t]): v for t, v in zip(layout.titles, values, strict=True) if v is not None}
    return Plan(sheet, bool(own), top, columns, new_columns, cells, set())


def _columns(
    sheet: Sheet, header: Header | None, had: dict[Column, int], layout: Layout, top: int
) -> tuple[dict[str, int], list[int]]:
    """Each title's column, and the columns whose old headers go.

    Headers that c8site made for other settings are replaced. The organizer's own stay, and what they lack is added.
    """
    wanted = read_header(top, dict(enumerate(layout.titles)))
    assert wanted is not None
    computed = {column for line, column in sheet.formulas if line > top}
    is_ours = not computed and all(_OWN_TITLE.fullmatch(sheet.rows[top].get(column, "")) for column in had.values())
    stays = header and header.by_seat == wanted.by_seat and (not is_ours or had.keys() == wanted.columns.keys())
    used = {column for line, row in sheet.rows.items() if line >= top for column in row} | computed
    if stays:
        free = count(max(used) + 1)
        return {layout.titles[n]: had.get(key) or next(free) for key, n in wanted.columns.items()}, []
    theirs = used.difference(had.values()) | computed
    places = (column for column in count(min(had.values(), default=1)) if column not in theirs)
    return dict(zip(layout.titles, places, strict=False)), list(had.values())
