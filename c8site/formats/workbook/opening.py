"""Turns the bytes of any spreadsheet or CSV file into sheets of cells. `read_sheets` is the way in."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from xml.parsers import expat

from c8site.formats.text import decode
from c8site.formats.workbook.grid import Address, BrokenCell, CellRow, Sheet, address, cell_text
from c8site.formats.workbook.package import DAMAGE, Package, damage_refusal, each_element
from c8site.parse import limits
from c8site.problems import Place, Problems, Refused, refuse

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# A formula or a cell outside a box that is within the limit: a wide one up to DZ9999, and a tall one up to T99999.
_OUTSIDE = [re.compile(rb'<(?:f|c(?! r="%s"))[\s/>]' % box) for box in (rb"[A-D]?[A-Z][0-9]{1,4}", rb"[A-T][0-9]{1,5}")]
_SHARED_PARTS = ("xl/sharedstrings.xml", "xl/styles.xml")
_PREFIXED = re.compile(rb":[cf][\s/>]")
_SEPARATORS = "\t;,|"  # of a CSV file, the likeliest first


def read_sheets(data: bytes, file: str, problems: Problems, earlier: Sequence[Sheet] = ()) -> Iterator[Sheet]:
    """Reads a file of the kind that its ending says. An `earlier` sheet whose bytes are the same is given again."""
    place, ending = Place(file), file.rpartition(".")[2].lower()
    limits.WORKBOOK_SIZE.check(len(data), place)
    if ending in ("csv", "tsv"):
        yield read_delimited(decode(data, place, problems).text, place)
        return
    try:
        yield from _open_workbook(data, ending, place, earlier)
    except (Refused, GeneratorExit, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # calamine reports some damage as a Rust panic, which is no Exception
        if isinstance(error, DAMAGE) or type(error).__module__ in ("python_calamine", "pyo3_runtime"):
            raise damage_refusal(place) from None
        raise


def _open_workbook(data: bytes, ending: str, place: Place, earlier: Sequence[Sheet]) -> Iterator[Sheet]:
    """Has calamine read each sheet, after a scan for what calamine would leave out or be swamped by."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    package = Package(data, place) if data.startswith(b"PK") else None
    _check_kind(data, package, ending, place)
    scans: dict[str, _Scan] = {}
    parts: dict[str, str] = {}
    if package and ending == "ods":
        scans = _scan_ods(package.read("content.xml"), place.file)
    elif package:
        parts = {sheet.name: sheet.path for sheet in package.sheets if sheet.is_grid}
        for path in filter(package.has, _SHARED_PARTS):
            package.read(path)  # for its checks, before calamine sees it
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    has_merges = ending != "ods"  # calamine does not read merged cells from an .ods file
    for index, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        here = place._replace(sheet=about.name)
        stamp = package.stamp(parts[about.name], *_SHARED_PARTS) if package and parts else None
        if same := next((old for old in earlier if stamp and (old.place, old.stamp) == (here, stamp)), None):
            yield same
            continue
        try:
            if package and parts:
                scans[about.name] = _scan_xlsx(package.read(parts[about.name]), here)
            sheet = book.get_sheet_by_index(index, load_merged_cells=has_merges)
            limits.SPAN.check(sheet.height * sheet.width, here)
        except Refused as refusal:
            if not refusal.problems[0].place.sheet:
                raise
            yield Sheet(here, {}, too_large=refusal)
            continue
        formulas = scans[about.name].formulas if about.name in scans else {}
        corners = sheet.merged_cell_ranges if has_merges else ()
        merged = [((r + 1, c + 1), (to_r + 1, to_c + 1)) for (r, c), (to_r, to_c) in corners]
        yield Sheet(here, _with_unsaved_formulas(_filled_rows(sheet), formulas), formulas, merged, stamp=stamp)


def _filled_rows(sheet: "CalamineSheet") -> dict[int, CellRow]:
    from python_calamine import CellError

    top, left = sheet.start or (0, 0)
    rows = (
        {
            column: text
            for column, value in enumerate(values, left + 1)
            if value != "" and (text := _error_cell(value.value) if isinstance(value, CellError) else cell_text(value))
        }
        for values in sheet.to_python(preserve_errors=True)
    )
    return {line: row for line, row in enumerate(rows, top + 1) if row}


def _error_cell(error: str) -> BrokenCell:
    return BrokenCell(f"this cell shows {error or 'an error'}. Mend its formula, or type the value.")


def _with_unsaved_formulas(rows: dict[int, CellRow], formulas: dict[Address, bool]) -> dict[int, CellRow]:
    """Adds a broken cell for each formula that has no saved value."""
    unsaved = [(row, n) for (row, n), is_text in formulas.items() if not is_text and n not in rows.get(row, ())]
    for row, column in unsaved:
        message = "this formula has no saved value. Open the workbook in a spreadsheet program and save it."
        rows.setdefault(row, {})[column] = BrokenCell(message)
    return {line: dict(sorted(row.items())) for line, row in sorted(rows.items())} if unsaved else rows


def _check_kind(data: bytes, package: Package | None, ending: str, place: Place) -> None:
    """Refuses a workbook that has a password, or is not of the kind that its ending says."""
    old_format = data.startswith(b"\xd0\xcf\x11\xe0")
    manifest = package.read("meta-inf/manifest.xml") if package and package.has("meta-inf/manifest.xml") else b""
    if (old_format and "EncryptedPackage".encode("utf-16-le") in data) or b"encryption-data" in manifest:
        raise refuse(place, "password", "this workbook has a password. Open it, and save it again without one.")
    if package:
        kind = "xlsx" if package.has("xl/workbook.xml") else "ods" if package.has("content.xml") else None
    elif not data:
        raise damage_refusal(place)
    else:
        kind = "xls" if old_format else None
    if kind != ("xlsx" if ending == "xlsm" else ending):
        really = f"an .{kind} workbook" if kind else "not a workbook"
        advice = 'Open it in your spreadsheet program and use "Save as" with the type .xlsx.'
        raise refuse(place, "wrong-ending", f"this file ends in .{ending}, but it is {really}. {advice}")


@dataclass
class _Scan:
    """What calamine does not tell about a sheet: its formulas, and how far its cells spread."""

    place: Place
    formulas: dict[Address, bool] = field(default_factory=dict)  # True if its saved value is text, which may be empty
    box: tuple[int, int, int, int] = (1 << 62, 1 << 62, 0, 0)

    def note_filled(self, row: int, column: int) -> None:
        """Widens the box around the filled cells, and refuses the sheet once that is past the limit."""
        top, left, bottom, right = self.box
        if not (top <= row <= bottom and left <= column <= right):
            self.box = top, left, bottom, right = min(top, row), min(left, column), max(bottom, row), max(right, column)
            if (bottom - top + 1) * (right - left + 1) > limits.SPAN.most:
                raise limits.SPAN.refusal(self.place._replace(line=row, column=column))


def _needs_no_scan(xml: bytes) -> bool:
    """Tells without parsing that a sheet has no formula, and no cell beyond the limit.

    Parsing every sheet to learn that makes a workbook of 1,024 players take 45% longer to read, and the organizer waits
    for that at each tap. Whatever this is unsure of goes to the parser.
    """
    if b"<sheetData>" not in xml:
        return False
    return not (_PREFIXED.search(xml) or all(outside.search(xml) for outside in _OUTSIDE))


def _scan_xlsx(xml: bytes, place: Place) -> _Scan:
    scan = _Scan(place)
    if _needs_no_scan(xml):
        return scan
    parser = expat.ParserCreate()
    row = column = 0
    kind: str | None = None

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, kind
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "c":
            row, column = address(attributes["r"]) if "r" in attributes else (row, column + 1)
            kind = attributes.get("t")
        elif tag == "v" or tag == "is":
            scan.note_filled(row, column)
            if kind in ("str", "s", "inlineStr") and (row, column) in scan.formulas:
                scan.formulas[row, column] = True
        elif tag == "row":
            row, column = int(attributes.get("r") or row + 1), 0
        elif tag == "f":
            scan.note_filled(row, column)
            scan.formulas[row, column] = False

    parser.StartElementHandler = start
    end = xml.rfind(b"sheetData>")  # what follows the cells has <f> elements of its own
    parser.Parse(xml[: end + 10] if end > 0 else xml, end < 0)
    return scan


def _scan_ods(xml: bytes, file: str) -> dict[str, _Scan]:
    """Scans every sheet of an .ods file. calamine opens them all at once, so each must be within the limit."""
    scans: dict[str, _Scan] = {}
    scan = _Scan(Place(file))
    row = column = last_row = last_column = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal scan, row, column, last_row, last_column
        if tag == "table":
            name = attributes.get("table:name", "")
            scan = scans[name] = _Scan(Place(file, sheet=name))
            last_row = 0
        elif tag == "table-row":
            row, last_column = last_row + 1, 0
            last_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table-cell", "covered-table-cell"):
            column = last_column + 1
            last_column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "table:formula" in attributes:
                scan.note_filled(row, column)
                scan.note_filled(last_row, last_column)
            if "table:formula" in attributes:
                scan.formulas[row, column] = True

    each_element(xml, start)
    return scans


def read_delimited(text: str, place: Place, separator: str = "") -> Sheet:
    """Reads the text of a CSV file, or rows that were pasted, as a sheet."""
    if named := re.match(r"sep=(.)(?=[\r\n])", text, re.I):  # Excel's way to name it
        separator, text = named[1], text[named.end() :]
    rows, widths, cells = {}, {}, 0
    try:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator or separator_of(text))
        for values in lines:
            limits.SPAN.check(cells := cells + len(values), place._replace(line=lines.line_num))
            if row := {n: cell for n, value in enumerate(values, 1) if (cell := cell_text(value))}:
                rows[lines.line_num], widths[lines.line_num] = row, len(values)
    except (csv.Error, ValueError):
        raise refuse(place, "unreadable", "this is not a CSV file that can be read. Export it again.") from None
    return Sheet(place, rows, widths=widths)


def separator_of(text: str) -> str:
    """Guesses a CSV file's separator from its plainest full row. Titles and short rows mislead `csv.Sniffer`."""
    lines = re.sub(r'"[^"]*"|, ', "x", text[:20_000]).splitlines()[:200]  # a comma with a space is prose
    marks = [[c for c in line if c in _SEPARATORS] for line in lines]
    most = max(map(len, marks), default=0)
    if not most:
        return ","
    row = min((found for found in marks if len(found) * 2 >= most), key=lambda found: len(set(found)))
    return min(row, key=_SEPARATORS.index)
