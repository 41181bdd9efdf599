"""Any spreadsheet file as sheets of cells. Everything else that reads a workbook works on these."""

import datetime
import io
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from c8site.formats.text import decode
from c8site.formats.workbook.package import DAMAGE, Package, damaged
from c8site.formats.workbook.scan import Address, Scan, scan_ods, scan_xlsx
from c8site.names import clean
from c8site.parse import limits
from c8site.parse.tree import Node, Text, Unreadable
from c8site.problems import Place, Problems, Refused, refuse

Row = dict[int, str]  # the filled cells, by column
Span = tuple[Address, Address]  # two opposite corners
GUARDED = re.compile("'+[=+@-]")


class Date(str):
    """A cell that holds a date, as 2026-11-06."""


class Fault(str):
    """A cell with no value to read. The text is what is wrong with it."""


@dataclass
class Sheet:
    place: Place
    rows: dict[int, Row]
    formulas: Collection[Address] = ()
    merged: Sequence[Span] = ()
    too_large: Refused | None = None  # if so, it has no rows

    @property
    def name(self) -> str:
        return self.place.sheet

    def at(self, row: int, column: int) -> Place:
        return Place(self.place.file, row, self.place.sheet, column)

    def node(self, row: int, column: int, problems: Problems, date_advice: str | None = "") -> Node:
        """A cell for the parser. A date is a mistake, unless `date_advice` is None."""
        cell, place = self.rows[row].get(column, ""), Place(self.place.file, row, self.place.sheet, column)
        if type(cell) is Fault:
            problems.error(place, "bad-cell", cell)
        elif type(cell) is Date and date_advice is not None:
            advice = date_advice or "Format the cell as text, and type it again."
            problems.error(place, "became-date", f"the spreadsheet has turned this into a date ({cell}). {advice}")
        else:
            return Text(cell, place)
        return Unreadable(place)


def read_sheets(data: bytes, file: str, problems: Problems) -> Iterator[Sheet]:
    """The file's ending says what it must be."""
    place, ending = Place(file), file.rpartition(".")[2].lower()
    limits.WORKBOOK_SIZE.check(len(data), place)
    if ending in ("csv", "tsv"):
        yield _csv(decode(data, place, problems).text, place)
        return
    try:
        yield from _workbook(data, ending, place)
    except (Refused, GeneratorExit, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # calamine reports some damage as a Rust panic, which is no Exception
        if isinstance(error, DAMAGE) or type(error).__module__ in ("python_calamine", "pyo3_runtime"):
            raise damaged(place) from None
        raise


def _workbook(data: bytes, ending: str, place: Place) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    package = Package(data, place) if data.startswith(b"PK") else None
    _check_kind(data, package, ending, place)
    scans: dict[str, Scan] = {}
    parts: dict[str, str] = {}
    if package and ending == "ods":
        scans = scan_ods(package.read("content.xml"), place.file)
    elif package:
        parts = {sheet.name: sheet.path for sheet in package.sheets() if sheet.is_grid}
        for path in ("xl/sharedstrings.xml", "xl/styles.xml"):
            if path in package.paths:
                package.read(path)  # for its checks, before calamine sees it
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for index, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        here = place._replace(sheet=about.name)
        try:
            scan = scan_xlsx(package.read(parts[about.name]), here) if package and parts else scans.get(about.name)
            sheet = book.get_sheet_by_index(index)
            limits.SPAN.check(sheet.height * sheet.width, here)
        except Refused as refusal:
            if not refusal.problems[0].place.sheet:
                raise
            yield Sheet(here, {}, too_large=refusal)
            continue
        top, left = sheet.start or (0, 0)
        rows = {}
        for number, values in enumerate(sheet.to_python(), top + 1):
            if row := {n: text for n, value in enumerate(values, left + 1) if value != "" and (text := _text(value))}:
                rows[number] = row
        merged = [((r + 1, c + 1), (to_r + 1, to_c + 1)) for (r, c), (to_r, to_c) in sheet.merged_cell_ranges or ()]
        yield Sheet(here, _with_faults(rows, scan), scan.formulas, merged) if scan else Sheet(here, rows, (), merged)


def _check_kind(data: bytes, package: Package | None, ending: str, place: Place) -> None:
    old_format = data.startswith(b"\xd0\xcf\x11\xe0")
    manifest = package.read("meta-inf/manifest.xml") if package and "meta-inf/manifest.xml" in package.paths else b""
    if (old_format and "EncryptedPackage".encode("utf-16-le") in data) or b"encryption-data" in manifest:
        raise refuse(place, "password", "this workbook has a password. Open it, and save it again without one.")
    if package:
        kind = "xlsx" if "xl/workbook.xml" in package.paths else "ods" if "content.xml" in package.paths else None
    elif not data:
        raise damaged(place)
    else:
        kind = "xls" if old_format else None
    if kind != ending:
        really = f"an .{kind} workbook" if kind else "not a workbook"
        advice = 'Open it in your spreadsheet program and use "Save as" with the type .xlsx.'
        raise refuse(place, "wrong-ending", f"this file ends in .{ending}, but it is {really}. {advice}")


def _with_faults(rows: dict[int, Row], scan: Scan) -> dict[int, Row]:
    for (row, column), is_text in scan.formulas.items():
        if not is_text and column not in rows.get(row, ()):
            message = "this formula has no saved value. Open the workbook in a spreadsheet program and save it."
            rows.setdefault(row, {})[column] = Fault(message)
    for (row, column), error in scan.errors.items():
        rows.setdefault(row, {})[column] = Fault(f"this cell shows {error}. Mend its formula, or type the value.")
    if scan.errors or scan.formulas:
        rows = {number: dict(sorted(row.items())) for number, row in sorted(rows.items())}
    return rows


def _text(value: object) -> str:
    if isinstance(value, str):
        text = value.strip()
        if text[:1].isalnum():
            return text
        # The apostrophe that keeps `=Ace` from being a formula stays in the cell when rows are pasted or exported.
        return text[1:] if GUARDED.match(text) else text if clean(text) else ""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e16 else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.date):
        return Date(value.isoformat()[:10])
    if isinstance(value, datetime.time):  # a typed 2:1
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60}" + (f":{seconds}" if seconds else "")
    return str(value)


def _csv(text: str, place: Place) -> Sheet:
    import csv

    first, _, rest = text.partition("\n")
    if first.lower().startswith("sep=") and len(first.rstrip("\r")) == 5:
        separators, text = first[4], "\n" + rest
    else:
        separators = "\t;,|"

    def evenness(separator: str) -> int:
        """How many cells the first lines have in rows of their commonest width."""
        widths = [len(row) for row in csv.reader(io.StringIO(text[:20_000], newline=""), delimiter=separator)]
        return max((widths.count(width) * (width - 1) for width in set(widths)), default=0)

    rows, cells = {}, 0
    try:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=max(separators, key=evenness))
        for values in lines:
            limits.SPAN.check(cells := cells + len(values), place._replace(line=lines.line_num))
            if row := {n: cell for n, value in enumerate(values, 1) if (cell := _text(value))}:
                rows[lines.line_num] = row
    except (csv.Error, ValueError):
        raise refuse(place, "unreadable", "this is not a CSV file that can be read. Export it again.") from None
    return Sheet(place, rows)
