"""Finds what stands in the way of an edit: a formula, a cell that was not read, or one hidden under a merged cell.

A formula that refers to a changed cell, such as a `Winner` worked out from the score or a name taken from the list of
players, is no obstacle. It stays, and only its saved value is brought in line until a spreadsheet recalculates it.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.plan import EditPlan, SheetEdits
from c8site.formats.workbook.edit.worksheet import Worksheet
from c8site.formats.workbook.edit.xml_tree import children
from c8site.formats.workbook.grid import LAST_COLUMN, LAST_ROW, Address, column_number, rows_and_columns
from c8site.formats.workbook.package import Package, elements
from c8site.problems import Problems, Refused
from c8site.wording import quoted

_CORNER = r"(\$?)([A-Z]{1,3})(?:(\$?)([0-9]{1,7}))?"
_REFERENCE = re.compile(rf"(?:'((?:[^']|'')+)'!|([\w.]+)!|(?<![\w$.]))(?:{_CORNER})(?::{_CORNER})?(?![\w(])")


class ReferencedCells(NamedTuple):
    """The cells that a reference in a formula stands for."""

    sheet: str
    rows: range
    columns: range


def refuse_obstacles(plan: EditPlan, sheets: Mapping[str, Worksheet]) -> None:
    """Refuses a plan that would write over something. `sheets` has each changed sheet's XML, by its name."""
    following = _dependent_formulas(plan, sheets)
    problems = Problems()
    for edits in plan.changed:
        arrays = _arrays(edits, sheets[edits.sheet.name])
        for at, content in edits.cells.items():
            if cause := _obstacle(plan, edits, at, arrays, (edits.sheet.name, at) in following):
                by_hand = "clear it yourself" if content is None else f"type {quoted(str(content))} there yourself"
                problems.error(edits.sheet.at(*at), "cannot-write", f"{cause}, or {by_hand}.")
    if problems:
        raise Refused(problems.in_order()[:20])


def _obstacle(plan: EditPlan, edits: SheetEdits, at: Address, arrays: list[tuple[range, range]], follows: bool) -> str:
    """Says what keeps a cell from being written, if anything. `follows` says that its formula refers to the change."""
    row, column = at
    if at in edits.table_headers:
        return "this header is part of an Excel table's definition. Convert the table to a range"
    if at in edits.sheet.formulas or (arrays and any(row in rows and column in columns for rows, columns in arrays)):
        return "" if follows else "a formula is in the way, and c8site never writes over one. Change what it refers to"
    if text := edits.text(row, column):
        is_read = at in edits.chosen or plan.source.was_read(edits.sheet, row, column)
        return "" if is_read else f"{quoted(text)} is in the way, and c8site did not read it. Move it"
    return "this cell is hidden under a merged one. Unmerge them" if at in edits.covered else ""


def _formulas(edits: SheetEdits, sheet: Worksheet) -> Iterator[tuple[Address, Element]]:
    for row, column in sorted(edits.sheet.formulas):
        for formula in children(sheet.cells(row)[column], "f"):
            yield (row, column), formula


def _arrays(edits: SheetEdits, sheet: Worksheet) -> list[tuple[range, range]]:
    """Gives the rows and columns of each array formula, whose cells all look typed, except for the first."""
    arrays = (formula for _, formula in _formulas(edits, sheet) if formula.get("t") in ("array", "dataTable"))
    return [rows_and_columns(formula.attrib["ref"]) for formula in arrays if formula.get("ref")]


def _dependent_formulas(plan: EditPlan, sheets: Mapping[str, Worksheet]) -> set[tuple[str, Address]]:
    """Finds the formulas that refer to a changed cell, directly or through other formulas."""
    changed = {p.sheet.name.casefold(): {at for at in p.cells if at not in p.sheet.formulas} for p in plan.changed}
    waiting = {
        (edits.sheet.name, at): areas
        for edits in plan.changed
        for at, areas in _areas(edits, sheets[edits.sheet.name], edits.derived.intersection(edits.sheet.formulas))
    }
    found: set[tuple[str, Address]] = set()

    def touches(area: ReferencedCells) -> bool:
        return any(row in area.rows and column in area.columns for row, column in changed.get(area.sheet, ()))

    while new := [key for key, areas in waiting.items() if key not in found and any(map(touches, areas))]:
        for name, at in new:
            found.add((name, at))
            changed[name.casefold()].add(at)
    return found


def _areas(
    edits: SheetEdits, sheet: Worksheet, wanted: Collection[Address]
) -> Iterator[tuple[Address, list[ReferencedCells]]]:
    """Gives the areas that each wanted formula refers to. One that was filled down is stored only at its first cell."""
    if not wanted:
        return
    own, shared = edits.sheet.name.casefold(), {}
    for at, formula in _formulas(edits, sheet):
        if formula.text:
            shared[formula.get("si")] = formula.text, at
        if at in wanted:
            text, (top, left) = shared.get(formula.get("si"), ("", at))
            text = re.sub(r'"[^"]*"', "", text)
            areas = [_area(found, own, at[0] - top, at[1] - left) for found in _REFERENCE.finditer(text)]
            if "[" in text:  # a column of an Excel table, on this row
                areas.append(ReferencedCells(own, range(at[0], at[0] + 1), range(1, LAST_COLUMN + 1)))
            yield at, areas


def _area(found: re.Match[str], own: str, down: int, across: int) -> ReferencedCells:
    """Reads a reference in a formula that was filled this far down and across. `own` is the formula's sheet."""
    quoted_name, name, *corners = found.groups()
    rows, columns = [], []
    for fixed_column, letters, fixed_row, digits in (corners[:4], corners[4:]):
        if letters:
            columns.append(column_number(letters) + (0 if fixed_column else across))
            rows += [int(digits) + (0 if fixed_row else down)] if digits else []
    if not rows:  # whole columns, as in A:B; letters alone are some name
        rows = [1, LAST_ROW] if len(columns) == 2 else [0]
    sheet = (quoted_name or "").replace("''", "'") or name or own
    return ReferencedCells(sheet.casefold(), range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))


def table_headers(package: Package) -> dict[str, list[Address]]:
    """Gives the header cells of Excel tables, by sheet. A table's definition repeats them, so they must not change."""
    found: dict[str, list[Address]] = {}
    for sheet in package.sheets:
        parts = package.attached_to(sheet.path, "table")
        for table in (table for path in parts for table in elements(package.read(path), "table")):
            rows, columns = rows_and_columns(table["ref"])
            if table.get("headerRowCount") != "0":
                found.setdefault(sheet.name, []).extend((rows.start, column) for column in columns)
    return found
