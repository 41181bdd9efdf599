"""What a row under a round's header is: a table, or a note, a total or the start of something else."""

import re
from collections.abc import Collection

from c8site.formats.workbook.grid import Fault, Row, Sheet
from c8site.formats.workbook.read import suspect_cells
from c8site.formats.workbook.read.headers import OUTCOMES, Header, meaning, read_header
from c8site.formats.workbook.read.resemblance import LABEL, is_total_title
from c8site.names import name_key, nearest, squash
from c8site.parse.players import is_bye
from c8site.parse.values import whole
from c8site.problems import Problems

STANDINGS = re.compile(
    r"((current|final|overall|round \w+) )?(standings?|rankings?|leaderboard|league table)( after.*| so far)?:?", re.I
)


def is_header(row: Row) -> bool:
    return read_header(0, row, again=True) is not None


def starts_standings(row: Row, header: Header, names: Collection[str]) -> bool:
    """Their title or their header, below the tables."""
    cells = [cell for column, cell in row.items() if column <= max(header.columns.values())]
    if not cells or name_key(cells[0]) in names:
        return False
    if len(cells) == 1:
        return bool(STANDINGS.fullmatch(cells[0]))
    has_names = sum(len(cell) < 40 and meaning(cell) == ("player", 0) for cell in cells) == 1
    return has_names and not is_header(row) and any(is_total_title(cell) or squash(cell) == "rank" for cell in cells)


def is_complete(row: Row, header: Header) -> bool:
    return all(map(row.__contains__, header.of("player")[:2]))


def has_table(sheet: Sheet, line: int, header: Header, names: Collection[str], problems: Problems) -> bool:
    """False for a title, a note, a total or a table number with nobody at it. A stray result is an error."""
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
    if any(name_key(name) in names or is_bye(name) or type(name) is Fault for name in seated):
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
