"""Writes one sheet's planned cells, column widths and data validations into its XML.

Cells get only the styles that the workbook already has, so its list of styles stays untouched.
"""

import datetime
import re
from bisect import bisect
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.plan import SPARE_ROWS, CellStyle, Content, SheetEdits, Validation
from c8site.formats.workbook.edit.xml_tree import add, children, ensure, is_on, name_of, parse
from c8site.formats.workbook.grid import GUARDED, Address, address, reference, rows_and_columns
from c8site.problems import column_letters

HEADER_FILL = "FF3B2A6B"
_DAYS = {*range(14, 18), 22, *range(27, 37), *range(50, 59)}  # the built-in number formats, by ECMA-376 18.8.30
_TIMES = {*range(18, 22), *range(45, 48)}
_TEXT = 49
_UNWRITABLE = re.compile("_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]")


class Styles:
    """The numbers of a workbook's styles: those that match one of c8site's, and those that show a date or a time."""

    def __init__(self, root: Element) -> None:
        self.named: dict[CellStyle, int] = {}
        self.days: set[int] = set()  # those that show a number as a date
        self.times: set[int] = set()
        codes = {
            int(code.get("numFmtId", 0)): code.get("formatCode", "") for code in children(root, "numFmts", "numFmt")
        }
        styles = children(root, "cellXfs", "xf")
        pieces = {name: children(root, f"{name}s", name) for name in ("font", "fill", "border")}

        def piece(style: Element, name: str) -> Element:
            return next(iter(pieces[name][int(style.get(f"{name}Id", 0)) :]), Element(name))

        def lettering(style: Element) -> list[object]:
            font = piece(style, "font")
            marks = [e for name in ("b", "i", "u", "strike") for e in children(font, name)]
            plain = all(mark.get("val") in ("0", "false", "none") for mark in marks)
            return [plain, *(size.get("val") for size in children(font, "sz"))]

        for n, style in enumerate(styles):
            number = int(style.get("numFmtId", 0))
            code = re.sub(r'"[^"]*"|\\.|\[(?![hms]+\])[^]]*\]', "", codes.get(number, "").lower())
            if re.search("[dy]", code) or (not code and number in _DAYS):
                self.days.add(n)
            elif re.search("[hms]", code) or (not code and number in _TIMES):
                self.times.add(n)
            fill = piece(style, "fill")
            filled = any(e.get("patternType", "none") != "none" or "gradient" in e.tag for e in fill)
            lines = [side.tag for side in piece(style, "border") if side.get("style", "none") != "none"]
            centred = any(e.get("horizontal") == "center" for e in children(style, "alignment"))
            general = number == 0 or code == "general"
            if any(color.get("rgb") == HEADER_FILL for color in children(fill, "patternFill", "fgColor")):
                self.named.setdefault("header", n)
            elif filled or lettering(style) != lettering(styles[0]):
                continue
            elif (number == _TEXT or code == "@") and not (lines or centred):
                self.named.setdefault("text", n)
            elif general and centred and not lines:
                self.named.setdefault("centred", n)
            elif general and centred and len(lines) == 1 and lines[0].endswith("top"):
                self.named.setdefault("ruled", n)


@lru_cache(maxsize=4)
def read_styles(xml: bytes) -> Styles:
    """Reads a workbook's part of styles. No edit changes it, so the next tap at the desk finds it read."""
    return Styles(parse(xml))


class Worksheet:
    """One sheet's XML, with its rows and cells found by number."""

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
        self._column_styles: dict[int, str | None] = {}

    def cells(self, row: int) -> dict[int, Element]:
        """Gives a row's cells by their column. One with no reference follows the one before."""
        if row not in self._cells:
            found, column = self._cells.setdefault(row, {}), 0
            for cell in children(self.rows[row], "c") if row in self.rows else ():
                column = address(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                found[column] = cell
        return self._cells[row]

    def fill(self, edits: SheetEdits) -> None:
        """Writes the planned cells.

        A style replaces only the default or one of c8site's: the organizer's formatting stays.
        """
        named, ours = self.styles.named, {0, *self.styles.named.values()}
        self._set_widths(edits)
        styles = {at: str(named[name]) for at, name in edits.styles.items() if name in named}
        for row, group in groupby(sorted({*edits.cells, *edits.styles}), itemgetter(0)):
            addresses = list(group)
            cells = self._with_cells(row, [column for _, column in addresses], edits.models.get(row, 0))
            for at in addresses:
                cell = cells[at[1]]
                if at in edits.headings:
                    self._style_header(cell, at, edits)
                elif at in styles and int(cell.get("s", 0)) in ours:
                    cell.set("s", styles[at])
                if at in edits.cells:
                    self.write(cell, edits.cells[at])
            if any(edits.cells.get(at) is not None and at not in edits.sheet.formulas for at in addresses):
                self.rows[row].attrib.pop("hidden", None)
        for dimension in children(self.root, "dimension"):
            rows, columns = zip(
                address(dimension.get("ref", "A1").rpartition(":")[2]), *edits.cells, *edits.styles, strict=True
            )
            dimension.set("ref", f"A1:{reference(max(rows), max(columns))}")

    def _with_cells(self, row: int, columns: list[int], model: int) -> dict[int, Element]:
        """Gives a row's cells, after adding those that it lacks in these columns.

        As in Excel, a new one takes its style from the entry in the row `model`, or from its row or its column.
        """
        cells = self.cells(row)
        if row not in self.rows:
            position = bisect(self._numbers, row)
            self.rows[row] = add(self._data, "row", {"r": row}, position)
            self._numbers.insert(position, row)
        line, above, had = self.rows[row], self.cells(model), sorted(cells)
        is_styled = is_on(line, "customFormat")
        for added, column in enumerate([column for column in columns if column not in cells]):
            line.attrib.pop("spans", None)
            cells[column] = cell = add(line, "c", {"r": reference(row, column)}, bisect(had, column) + added)
            style = line.get("s") if is_styled else self._style_of_column(column)
            style = above[column].get("s", style) if column in above else style
            if style and style != "0":
                cell.set("s", style)
        return cells

    def _style_of_column(self, column: int) -> str | None:
        if column not in self._column_styles:
            spans = (span for span in children(self.root, "cols", "col") if column in _columns_of(span))
            self._column_styles[column] = next((span.get("style") for span in spans), None)
        return self._column_styles[column]

    def _style_header(self, cell: Element, at: Address, edits: SheetEdits) -> None:
        """Styles a new header like the one to its left."""
        row, column = at
        if edits.headings[at] is None:
            cell.attrib.pop("s", None)
        elif not edits.text(*at):
            before = (self.cells(row).get(n) for n in sorted(edits.sheet.rows.get(row, ()), reverse=True) if n < column)
            style = next((c.get("s", 0) for c in before if c is not None), self.styles.named.get("header", 0))
            cell.set("s", str(style))

    def write(self, cell: Element, content: Content) -> None:
        """Sets a cell's value. Text goes in as an inline string, which is never a formula and needs no other part."""
        if len(cell):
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
            if style in self.styles.days or style in self.styles.times:  # as a typed 2-1 leaves it
                cell.set("s", str(self.styles.named.get("centred", 0)))
            add(cell, "v", at=0).text = str(content)
        elif content is not None:
            cell.set("t", "inlineStr")
            add(add(cell, "is", at=0), "t", {"xml:space": "preserve"}).text = _escaped(str(content))

    def _set_widths(self, edits: SheetEdits) -> None:
        """Sets the width of each column that gets a new header, splitting an entry that it shares with others."""
        headings = {
            column: new for (row, column), new in edits.headings.items() if new and (row, column) in edits.cells
        }
        if not headings:
            return
        columns = ensure(self.root, "cols", ("sheetPr", "dimension", "sheetViews", "sheetFormatPr"))
        spans: dict[tuple[int, int], dict[str, str]] = {}
        for column, heading in headings.items():
            spans[column, column] = {"width": f"{heading.width:g}", "customWidth": "1"}
            if heading.style_name in self.styles.named:
                spans[column, column]["style"] = str(self.styles.named[heading.style_name])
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
    """Escapes a cell's text so that it is read back as it is.

    Spreadsheets read `_x0041_` as a letter, and c8site's reader takes one apostrophe off `'=`.
    """
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", f"'{text}" if GUARDED.match(text) else text)


_BEFORE_VALIDATIONS = (
    "sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState",
    "dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr", "conditionalFormatting",
)  # fmt: skip
_LONGEST_MESSAGE = 255  # Excel calls a workbook damaged if a message is longer


def set_validations(root: Element, edits: SheetEdits) -> None:
    """Adds the planned data validations, and removes those that were made for a header which is replaced."""
    if not (edits.headings or edits.checks):
        return
    group = ensure(root, "dataValidations", _BEFORE_VALIDATIONS)
    _remove_replaced(group, edits)
    for extensions in children(root, "extLst"):  # where Excel keeps those that refer to another sheet
        for extension in list(extensions):
            for inner in children(extension, "dataValidations"):
                _remove_replaced(inner, edits)
                _tidy(extension, inner)
                _tidy(extensions, extension)
        _tidy(root, extensions)
    theirs = [cells for old in children(root, "dataValidations", "dataValidation") for cells in _ranges(old)]
    last = edits.last_row + SPARE_ROWS
    for (row, column), heading in edits.headings.items():
        if heading is None or any(column in columns and rows.stop > row for rows, columns in theirs):
            continue  # a cell can have only one
        if heading.check:
            first, head = reference(row + 1, column), f"{column_letters(column)}${row}"
            check = heading.check
            if check.kind == "custom":
                check = check._replace(formulas=(check.formulas[0].replace("CELL", first).replace("HEAD", head),))
            _add_validation(group, check, f"{first}:{reference(last, column)}")
        if heading.help:
            prompt = {"showInputMessage": 1, "prompt": heading.help[:_LONGEST_MESSAGE], "sqref": reference(row, column)}
            add(group, "dataValidation", prompt)
    for at, check in edits.checks.items():
        if not any(at[0] in rows and at[1] in columns for rows, columns in theirs):
            _add_validation(group, check, reference(*at))
    _tidy(root, group)


def _add_validation(group: Element, check: Validation, cells: str) -> None:
    insists = {"showErrorMessage": 1, "error": check.error[:_LONGEST_MESSAGE]} if check.error else {}
    validation = add(group, "dataValidation", {"type": check.kind, "allowBlank": 1, **insists, "sqref": cells})
    for n, formula in enumerate(check.formulas, 1):
        add(validation, f"formula{n}").text = formula


def _ranges(validation: Element) -> list[tuple[range, range]]:
    """Gives the rows and columns of each range that a validation covers."""
    ranges = validation.get("sqref") or "".join(each.text or "" for each in children(validation, "sqref"))
    return list(map(rows_and_columns, ranges.split()))


def _remove_replaced(group: Element, edits: SheetEdits) -> None:
    """Removes the validations that start at a replaced header, or right below one."""
    replaced = {at for at in edits.headings if edits.text(*at)}

    def is_replaced(rows: range, columns: range) -> bool:
        return all(not replaced.isdisjoint([(rows.start, n), (rows.start - 1, n)]) for n in columns)

    group[:] = [old for old in group if not all(is_replaced(*cells) for cells in _ranges(old))]


def _tidy(parent: Element, group: Element) -> None:
    """Removes a group that is empty, which the schema forbids, or else corrects its count."""
    if not len(group):
        parent.remove(group)
    elif group.tag.endswith("dataValidations"):
        group.set("count", str(len(group)))
