"""Headers that suit the round about to go under them, on a sheet that may have been made for other settings."""

from itertools import count

from c8site.formats.workbook.edit.round_rows import Rows
from c8site.formats.workbook.read.headers import OUTCOMES
from c8site.formats.workbook.table_cells import Form
from c8site.model import Round


def write_headers(rows: Rows) -> None:
    """With their widths, help and checks."""
    rows.is_plain = True
    for column, n in list(rows.columns.items()):
        if column[0] != "round":
            rows.head(column, n)


def add_result_columns(rows: Rows, form: Form) -> None:
    """To a header that has only the players."""
    if rows.by_seat == form.by_seat and not any(field in OUTCOMES for field, _ in rows.columns):
        for column in form.columns:
            rows.add_column(column)


def must_replace(rows: Rows, form: Form, round_: Round) -> bool:
    """c8site's own headers follow the settings. The organizer's go only if they can't hold what the round needs."""
    page, had = rows.page, rows.columns
    fixed = (*page.sheet.formulas, *page.covered, *page.table_headers)
    if any(row >= rows.top and column in had.values() for row, column in fixed):
        return False
    if rows.is_plain:
        return not had.keys() >= set(form.columns) if rows.block.rows else True
    seats = max((len(table.players) for table in round_.tables), default=2)
    lacks_points = form.by_seat and not rows.block.rows and not rows.form.has("gamepoints")
    return not rows.by_seat and (("player", seats) not in had or lacks_points)


def replace_headers(rows: Rows, form: Form) -> None:
    """The rows under them are emptied. The organizer's own columns stay where they are."""
    page, had = rows.page, {column: n for column, n in rows.columns.items() if column[0] != "round"}
    rows.clear(rows.block.rows)
    filled = {n for row, cells in page.sheet.rows.items() if row >= rows.top for n in cells}
    theirs = filled.union(n for row, n in page.sheet.formulas if row >= rows.top).difference(had.values())
    for column, n in had.items():
        page.head(rows.top, n, None)
        del rows.columns[column]
    rows.columns.update(zip(form.columns, (n for n in count(min(had.values())) if n not in theirs), strict=False))
    rows.by_seat = form.by_seat
    write_headers(rows)
