"""A spreadsheet file's bytes as sheets."""

import io
from collections.abc import Iterator

from c8site.formats.text import decode
from c8site.formats.workbook.delimited import read_delimited
from c8site.formats.workbook.grid import Fault, Row, Sheet, cell_text
from c8site.formats.workbook.package import DAMAGE, Package, damaged
from c8site.formats.workbook.scan import Scan, scan_ods, scan_xlsx
from c8site.parse import limits
from c8site.problems import Place, Problems, Refused, refuse


def read_sheets(data: bytes, file: str, problems: Problems) -> Iterator[Sheet]:
    """The file's ending says what it must be."""
    place, ending = Place(file), file.rpartition(".")[2].lower()
    limits.WORKBOOK_SIZE.check(len(data), place)
    if ending in ("csv", "tsv"):
        yield read_delimited(decode(data, place, problems).text, place)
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
            if row := {
                n: text for n, value in enumerate(values, left + 1) if value != "" and (text := cell_text(value))
            }:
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
    if kind != ("xlsx" if ending == "xlsm" else ending):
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
