"""Finds the tables on a sheet: past any titles, each header with the rows below it."""

from dataclasses import dataclass, field
from itertools import islice, pairwise

from c8site.formats.workbook.grid import CellRow, Sheet
from c8site.importing.cells import is_date, is_number, read_number, read_outcome, read_outcomes
from c8site.importing.roles import read_title, round_of
from c8site.names import name_key, squash
from c8site.problems import Place


@dataclass
class _Panel(Sheet):
    """One of several tables that stand side by side, moved to where the first one is."""

    shift: int = 0

    def at(self, row: int, column: int) -> Place:
        return super().at(row, column + self.shift)


@dataclass(eq=False)
class Block:
    """Rows that stand together under one header or heading."""

    sheet: Sheet
    top: int  # the header's row, or 0 if there is none
    titles: list[str]  # what stands above these rows, such as "Spring Cup" and "Round 2"
    lines: list[int] = field(default_factory=list)

    @property
    def round(self) -> str:
        """The round that a heading or the sheet's name gives these rows, if any."""
        return next(filter(None, map(round_of, [*self.titles[-1:], self.sheet.name])), "")

    @property
    def place(self) -> Place:
        return self.sheet.at(self.top or self.lines[0], min(self.header, default=1))

    @property
    def header(self) -> CellRow:
        return self.sheet.rows.get(self.top, {})


def find_blocks(sheet: Sheet) -> list[Block]:
    """Cuts a sheet into blocks of rows, at each header and heading."""
    rows = sheet.rows
    widths = sorted(map(len, rows.values()), reverse=True)
    if len(rows) < 2:
        return []
    start = _first_row(sheet, widths[min(2, len(widths) - 1)])
    if panels := _side_by_side(sheet, rows[start]):
        return [block for panel in panels for block in find_blocks(panel)]
    titles = [" ".join(row.values()) for line, row in rows.items() if line < start]
    top = start if _is_header(sheet, start) else 0
    blocks, is_list = [Block(sheet, top, titles)], len(rows[start]) == 1
    width = len(rows[start])
    for line, row in rows.items():
        if line <= top or line < start:
            continue
        last = blocks[-1]
        is_apart = not last.lines or line - 1 not in rows
        if top and (_repeats(row, last.header) or (is_apart and _heads_another_table(row))):
            blocks.append(Block(sheet, line, [] if last.lines else last.titles))
        elif len(row) == 1 and not is_list and _is_heading(row, last, width):
            blocks.append(Block(sheet, last.top, [*([] if last.lines else last.titles), *row.values()]))
        else:
            last.lines.append(line)
    return [block for block in blocks if block.lines]


def _side_by_side(sheet: Sheet, header: CellRow) -> list[Sheet]:
    """Cuts a sheet apart where it has the same header several times across, each for whole matches or places."""
    columns, titles = list(header), [name_key(title) for title in header.values()]
    size = next((n for n in range(2, len(titles)) if titles[n] == titles[0]), len(titles))
    if size == len(titles) or titles != titles[:size] * (len(titles) // size):
        return []
    said = [read_title(header[column]) for column in columns[:size]]
    is_ranking = any(title.role == "Place" for title in said) and columns[size] - 1 not in header
    if len({title.seat for title in said if title.role == "Name"}) + is_ranking < 2:
        return []  # such as a name and a score for each player of one match
    panels: list[Sheet] = []
    for first, last in zip(columns[::size], columns[size - 1 :: size], strict=True):
        shift = first - columns[0]
        rows = {line: {n - shift: row[n] for n in row if first <= n <= last} for line, row in sheet.rows.items()}
        filled = {line: row for line, row in rows.items() if row}
        panels.append(_Panel(sheet.place, filled, shift=shift))
    return panels


def _first_row(sheet: Sheet, width: int) -> int:
    """Finds the header, or else the first row of data. `width` is the number of cells in a full row."""
    wide = [line for line, row in sheet.rows.items() if len(row) >= min(width, max(2, width * 0.6))]
    for line, row in islice(sheet.rows.items(), 2000):
        known = [title.role for title in map(read_title, row.values()) if title.role]
        is_label = next(iter(row.values())).endswith(":")
        is_titled = "Name" in known and len(known) >= min(2, width) and not is_label and line < max(sheet.rows)
        if is_titled and _is_header(sheet, line):
            return line
        if len(wide) > 12 and line > wide[12] and len(row) > 2:
            break
    rest = [line for line in wide if not next(iter(sheet.rows[line].values())).endswith(":")] or wide
    return next((line for line, below in pairwise(rest) if _lines_up(sheet.rows[line], sheet.rows[below])), rest[0])


def _lines_up(row: CellRow, below: CellRow) -> bool:
    """Tells whether two rows mostly fill the same columns."""
    return len(row.keys() & below.keys()) * 2 >= max(len(row), len(below)) - 2


def _is_header(sheet: Sheet, line: int) -> bool:
    """Tells a header from a first row of data, which has figures, or text that comes again in its column."""
    row = sheet.rows[line]
    roles = [read_title(cell) for cell in row.values()]
    if sum(bool(title.role) for title in roles) * 2 > len(row) or any(t.role == "Name" and not t.seat for t in roles):
        return True
    figures = [figure for cell in row.values() if (figure := read_number(cell)) is not None]
    if len(figures) > 2 and figures == list(range(1, len(figures) + 1)):  # rounds, or opponents
        return True
    has_results = any(cell[0].isdigit() and read_outcomes(cell) for cell in row.values())
    if len(row) == 1 or figures or has_results or any(map(is_date, row.values())):
        return False
    below = [other for n, other in islice(sheet.rows.items(), 300) if n > line and not _is_alike(other, row)]
    if len(row) > 3 and set(row.values()) <= {other.get(min(row) - 1) for other in below}:  # the players, across
        return True
    return sum(any(other.get(column) == cell for other in below) for column, cell in row.items()) * 3 < len(row)


def _is_alike(row: CellRow, header: CellRow) -> bool:
    """Tells whether two rows are the same, but for a group's name that may stand in the corner."""
    return row == header or (len(row) > 4 and list(row.items())[1:] == list(header.items())[1:])


def _heads_another_table(row: CellRow) -> bool:
    """Tells whether a row is plainly a header, as that of the pairings is below the standings."""
    roles = {read_title(cell).role for cell in row.values()}
    return "Name" in roles and bool(roles & {"Place", "Result", "Table"}) and not any(map(is_number, row.values()))


def _repeats(row: CellRow, header: CellRow) -> bool:
    """Tells whether a row is the header again. A further crosstable's has other names, in the same places."""
    first = next(iter(row))
    if first != next(iter(header)):
        return False
    if squash(row[first]) == squash(header[first]):
        same = sum(name_key(row.get(column, "")) == name_key(title) for column, title in header.items())
        return same * 2 >= len(header) or _is_all_names(row) or read_title(row[first]).role == "Name"
    if _is_alike(row, header):
        return True
    return first > 1 and _is_all_names(row) and _is_all_names(header) and not read_title(header[first]).role


def _is_all_names(row: CellRow) -> bool:
    return len(row) > 3 and all(len(cell) > 1 and cell[0].isalpha() and not read_outcome(cell) for cell in row.values())


def _is_heading(row: CellRow, block: Block, width: int) -> bool:
    """Tells a heading from a player who is named across the top, or is right below the others in a narrow list."""
    (column, text), *_ = row.items()
    if width > 3:
        return text not in block.header.values()
    above = block.sheet.rows[block.lines[-1]] if block.lines else {}
    follows = bool(above) and block.sheet.rows.get(block.lines[-1] + 1) is row
    is_like = column in above and read_number(above[column]) is None and above[column][0].isalpha()
    return not (follows and is_like and len(text.split()) < 4 and not any(c.isdigit() or c == ":" for c in text))
