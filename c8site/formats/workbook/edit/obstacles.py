"""What stands in the way of a draft: a formula, a cell that was not read, or one hidden under a merged cell.

A formula that refers to a changed cell, such as a `Winner` worked out from the score or a name taken from the list of
players, is no obstacle. It stays, and only its saved value is brought in line until a spreadsheet recalculates it.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.draft import Draft, Page
from c8site.formats.workbook.edit.markup import children
from c8site.formats.workbook.edit.worksheet import Worksheet
from c8site.formats.workbook.scan import Address, column_number
from c8site.problems import Problems, Refused
from c8site.wording import quoted

_CORNER = r"(\$?)([A-Z]{1,3})(?:(\$?)([0-9]{1,7}))?"
_REFERENCE = re.compile(rf"(?:'((?:[^']|'')+)'!|([\w.]+)!|(?<![\w$.]))(?:{_CORNER})(?::{_CORNER})?(?![\w(])")


class Area(NamedTuple):
    sheet: str
    rows: range
    columns: range


def require_clear(draft: Draft, sheets: Mapping[str, Worksheet]) -> None:
    """`sheets` has each changed page's XML, by the sheet's name."""
    following = _following(draft, sheets)
    problems = Problems()
    for page in draft.changed:
        arrays = list(_arrays(page, sheets[page.sheet.name]))
        for at, content in page.cells.items():
            by_hand = "clear it yourself" if content is None else f"type {quoted(str(content))} there yourself"
            if at in page.table_headers:
                cause, is_clear = (
                    "this header is part of an Excel table's definition. Convert the table to a range",
                    False,
                )
            elif at in page.sheet.formulas or any(at[0] in a.rows and at[1] in a.columns for a in arrays):
                cause = "a formula is in the way, and c8site never writes over one. Change what it refers to"
                is_clear = (page.sheet.name, at) in following
            elif page.text(*at):
                cause = f"{quoted(page.text(*at))} is in the way, and c8site did not read it. Move it"
                is_clear = at in page.chosen or draft.source.may_write(page.sheet, *at)
            else:
                cause, is_clear = "this cell is hidden under a merged one. Unmerge them", at not in page.covered
            if not is_clear:
                problems.error(page.sheet.at(*at), "cannot-write", f"{cause}, or {by_hand}.")
    if problems:
        raise Refused(problems.in_order()[:20])


def _formulas(page: Page, sheet: Worksheet) -> Iterator[tuple[Address, Element]]:
    for row, column in sorted(page.sheet.formulas):
        for formula in children(sheet.cells(row)[column], "f"):
            yield (row, column), formula


def _arrays(page: Page, sheet: Worksheet) -> Iterator[Area]:
    """An array formula stands in its first cell alone, and the others that it fills look like typed ones."""
    for _, formula in _formulas(page, sheet):
        if formula.get("t") in ("array", "dataTable") and (found := _REFERENCE.fullmatch(formula.get("ref", ""))):
            yield _area(found, "", 0, 0)


def _following(draft: Draft, sheets: Mapping[str, Worksheet]) -> set[tuple[str, Address]]:
    """The formulas that refer to a changed cell, or to another of these."""
    changed = {p.sheet.name.casefold(): {at for at in p.cells if at not in p.sheet.formulas} for p in draft.changed}
    waiting = {
        (page.sheet.name, at): areas
        for page in draft.changed
        for at, areas in _areas(page, sheets[page.sheet.name], page.derived.intersection(page.sheet.formulas))
    }
    found: set[tuple[str, Address]] = set()

    def touches(area: Area) -> bool:
        return any(row in area.rows and column in area.columns for row, column in changed.get(area.sheet, ()))

    while new := [key for key, areas in waiting.items() if key not in found and any(map(touches, areas))]:
        for name, at in new:
            found.add((name, at))
            changed[name.casefold()].add(at)
    return found


def _areas(page: Page, sheet: Worksheet, wanted: Collection[Address]) -> Iterator[tuple[Address, list[Area]]]:
    """A formula that was filled down is stored once, at its first cell."""
    if not wanted:
        return
    own, shared = page.sheet.name.casefold(), {}
    for at, formula in _formulas(page, sheet):
        if formula.text:
            shared[formula.get("si")] = formula.text, at
        if at in wanted:
            text, (top, left) = shared.get(formula.get("si"), ("", at))
            text = re.sub(r'"[^"]*"', "", text)
            areas = [_area(found, own, at[0] - top, at[1] - left) for found in _REFERENCE.finditer(text)]
            if "[" in text:  # a column of an Excel table, on this row
                areas.append(Area(own, range(at[0], at[0] + 1), range(1, 16385)))
            yield at, areas


def _area(found: re.Match[str], own: str, down: int, across: int) -> Area:
    quoted_name, name, *corners = found.groups()
    rows, columns = [], []
    for fixed_column, letters, fixed_row, digits in (corners[:4], corners[4:]):
        if letters:
            columns.append(column_number(letters) + (0 if fixed_column else across))
            rows += [int(digits) + (0 if fixed_row else down)] if digits else []
    if not rows:  # whole columns, as in A:B; letters alone are some name
        rows = [1, 1 << 20] if len(columns) == 2 else [0]
    sheet = (quoted_name or "").replace("''", "'") or name or own
    return Area(sheet.casefold(), range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))
