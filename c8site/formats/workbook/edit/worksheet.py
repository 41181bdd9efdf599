"""Carrying out a page of the draft on its sheet's XML."""

import datetime
import re
from bisect import bisect
from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.cell_styles import Styles
from c8site.formats.workbook.edit.draft import Content, Page
from c8site.formats.workbook.edit.markup import add, children, ensure, is_on, name_of
from c8site.formats.workbook.grid import GUARDED
from c8site.formats.workbook.scan import Address, address
from c8site.problems import column_letters

_UNWRITABLE = re.compile("_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def reference(row: int, column: int) -> str:
    return f"{column_letters(column)}{row}"


class Worksheet:
    def __init__(self, root: Element, styles: Styles, day_zero: datetime.date) -> None:
        self.root, self.styles, self.day_zero = root, styles, day_zero
        self._data = children(root, "sheetData")[0]
        self.rows: dict[int, Element] = {}
        number = 0
        for row in children(self._data, "row"):  # one with no number follows the one before
            number = int(row.get("r") or number + 1)
            self.rows[number] = row
        self._numbers = sorted(self.rows)
        self._cells: dict[int, dict[int, Element]] = {}

    def cells(self, row: int) -> dict[int, Element]:
        if row not in self._cells:
            found, column = self._cells.setdefault(row, {}), 0
            for cell in children(self.rows[row], "c") if row in self.rows else ():
                column = address(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                found[column] = cell
        return self._cells[row]

    def fill(self, page: Page) -> None:
        """A look replaces only the default style or another look: the organizer's formatting stays."""
        looks, ours = self.styles.looks, {0, *self.styles.looks.values()}
        self._set_widths(page)
        for at in sorted({*page.cells, *page.looks}):
            cell = self._cell(*at, page.models.get(at[0], 0))
            if at in page.headings:
                self._style_header(cell, at, page)
            elif at in page.looks and page.looks[at] in looks and int(cell.get("s", 0)) in ours:
                cell.set("s", str(looks[page.looks[at]]))
            if at in page.cells:
                self._write(cell, page.cells[at])
                if page.cells[at] is not None and not children(cell, "f"):
                    self.rows[at[0]].attrib.pop("hidden", None)
        for dimension in children(self.root, "dimension"):
            rows, columns = zip(
                address(dimension.get("ref", "A1").rpartition(":")[2]), *page.cells, *page.looks, strict=True
            )
            dimension.set("ref", f"A1:{reference(max(rows), max(columns))}")

    def _cell(self, row: int, column: int, model: int) -> Element:
        """A new cell takes the style that a spreadsheet would give it: the entry's above, its row's or its column's."""
        cells = self.cells(row)
        if row not in self.rows:
            position = bisect(self._numbers, row)
            self.rows[row] = add(self._data, "row", {"r": row}, position)
            self._numbers.insert(position, row)
        if column not in cells:
            line = self.rows[row]
            line.attrib.pop("spans", None)
            cell = add(line, "c", {"r": reference(row, column)}, sum(other < column for other in cells))
            spans = (span for span in children(self.root, "cols", "col") if column in _columns_of(span))
            style = line.get("s") if is_on(line, "customFormat") else next((s.get("style") for s in spans), None)
            style = self.cells(model).get(column, cell).get("s", style)
            if style not in (None, "0"):
                cell.set("s", str(style))
            cells[column] = cell
        return cells[column]

    def _style_header(self, cell: Element, at: Address, page: Page) -> None:
        """Like the header before it."""
        row, column = at
        if page.headings[at] is None:
            cell.attrib.pop("s", None)
        elif not page.text(*at):
            before = (self.cells(row).get(n) for n in sorted(page.sheet.rows.get(row, ()), reverse=True) if n < column)
            style = next((c.get("s", 0) for c in before if c is not None), self.styles.looks.get("header", 0))
            cell.set("s", str(style))

    def _write(self, cell: Element, content: Content) -> None:
        """Text goes in as an inline string, which is never a formula and needs no other part."""
        cell[:] = [child for child in cell if name_of(child) not in ("v", "is")]
        if children(cell, "f"):  # it stays, with the value that recalculation is expected to give
            cell.set("t", "str")
            add(cell, "v", at=1).text = _escaped(str(content or ""))
            return
        for attribute in ("t", "cm", "vm"):
            cell.attrib.pop(attribute, None)
        style = int(cell.get("s", 0))
        if isinstance(content, datetime.date) and style in self.styles.days and content.year > 1904:
            add(cell, "v", at=0).text = str((content - self.day_zero).days)
        elif isinstance(content, bool):
            cell.set("t", "b")
            add(cell, "v", at=0).text = str(int(content))
        elif isinstance(content, int):
            if style in self.styles.days | self.styles.times:  # left by a typed 2-1, and it would make a date of this
                cell.set("s", str(self.styles.looks.get("centred", 0)))
            add(cell, "v", at=0).text = str(content)
        elif content is not None:
            cell.set("t", "inlineStr")
            add(add(cell, "is", at=0), "t", {"xml:space": "preserve"}).text = _escaped(str(content))

    def _set_widths(self, page: Page) -> None:
        """Only where the column is new, or gets another header. Others may share one entry with it."""
        headings = {column: new for (row, column), new in page.headings.items() if new and (row, column) in page.cells}
        if not headings:
            return
        columns = ensure(self.root, "cols", ("sheetPr", "dimension", "sheetViews", "sheetFormatPr"))
        spans: dict[tuple[int, int], dict[str, str]] = {}
        for column, heading in headings.items():
            spans[column, column] = {"width": f"{heading.width:g}", "customWidth": "1"}
            if heading.look in self.styles.looks:
                spans[column, column]["style"] = str(self.styles.looks[heading.look])
        for old in columns:
            first, stop = _columns_of(old).start, _columns_of(old).stop
            for edge in (*sorted(n for n in headings if first <= n < stop), stop):
                if first < edge:
                    spans[first, edge - 1] = old.attrib
                first = edge + 1
        columns.clear()
        for (first, last), attributes in sorted(spans.items()):
            add(columns, "col", attributes | {"min": str(first), "max": str(last)})


def _columns_of(span: Element) -> range:
    return range(int(span.get("min", 1)), int(span.get("max", 1)) + 1)


def _escaped(text: str) -> str:
    """Spreadsheets read `_x0041_` as an escaped letter, and c8site's reader takes one apostrophe off `'=`."""
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", f"'{text}" if GUARDED.match(text) else text)
