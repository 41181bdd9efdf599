"""A look at a sheet's XML for what calamine can't tell: how far its cells spread, and which blanks are not blank.

calamine fills the whole span in memory, and gives an error cell or a formula with no saved value as an empty one.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from xml.parsers import expat

from c8site.formats.workbook.package import each_element
from c8site.parse import limits
from c8site.problems import Place

Address = tuple[int, int]  # row and column, from 1
# A formula or a cell outside a box that is within the limit: a wide one up to DZ9999, and a tall one up to T99999.
_OUTSIDE = [re.compile(rb'<(?:f|c(?! r="%s"))[\s/>]' % box) for box in (rb"[A-D]?[A-Z][0-9]{1,4}", rb"[A-T][0-9]{1,5}")]
_PREFIXED = re.compile(rb":[cf][\s/>]")


@dataclass
class Scan:
    place: Place
    errors: dict[Address, str] = field(default_factory=dict)
    formulas: dict[Address, bool] = field(default_factory=dict)  # True if its saved value is text, which may be empty
    box: tuple[int, int, int, int] = (1 << 62, 1 << 62, 0, 0)

    def filled(self, row: int, column: int) -> None:
        top, left, bottom, right = self.box
        if not (top <= row <= bottom and left <= column <= right):
            self.box = top, left, bottom, right = min(top, row), min(left, column), max(bottom, row), max(right, column)
            if (bottom - top + 1) * (right - left + 1) > limits.SPAN.most:
                raise limits.SPAN.refusal(self.place._replace(line=row, column=column))


@lru_cache(maxsize=1024)
def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - 64
    return number


def address(reference: str) -> Address:
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]), column_number(letters[:4])


def _is_plain(xml: bytes) -> bool:
    """The usual sheet, told at a glance: no formula, no error, and even its empty cells within the limit."""
    if b"<sheetData>" not in xml or b'"e"' in xml or b"'e'" in xml:
        return False
    return not (_PREFIXED.search(xml) or all(outside.search(xml) for outside in _OUTSIDE))


def scan_xlsx(xml: bytes, place: Place) -> Scan:
    scan = Scan(place)
    if _is_plain(xml):
        return scan
    parser = expat.ParserCreate()
    row = column = 0
    kind: str | None = None

    def error_text(text: str) -> None:
        scan.errors[row, column] = text
        parser.CharacterDataHandler = None

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, kind
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "c":
            row, column = address(attributes["r"]) if "r" in attributes else (row, column + 1)
            kind = attributes.get("t")
        elif tag == "v" or tag == "is":
            scan.filled(row, column)
            if kind == "e":
                scan.errors[row, column] = "an error"
                parser.CharacterDataHandler = error_text
            elif kind in ("str", "s", "inlineStr") and (row, column) in scan.formulas:
                scan.formulas[row, column] = True
        elif tag == "row":
            row, column = int(attributes.get("r") or row + 1), 0
        elif tag == "f":
            scan.filled(row, column)
            scan.formulas[row, column] = False

    parser.StartElementHandler = start
    end = xml.rfind(b"sheetData>")  # what follows the cells has <f> elements of its own
    parser.Parse(xml[: end + 10] if end > 0 else xml, end < 0)
    return scan


def scan_ods(xml: bytes, file: str) -> dict[str, Scan]:
    """calamine opens every sheet of an .ods at once, so each of them must be within the limit."""
    scans: dict[str, Scan] = {}
    scan = Scan(Place(file))
    row = column = last_row = last_column = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal scan, row, column, last_row, last_column
        if tag == "table":
            name = attributes.get("table:name", "")
            scan = scans[name] = Scan(Place(file, sheet=name))
            last_row = 0
        elif tag == "table-row":
            row, last_column = last_row + 1, 0
            last_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table-cell", "covered-table-cell"):
            column = last_column + 1
            last_column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "table:formula" in attributes:
                scan.filled(row, column)
                scan.filled(last_row, last_column)
            if attributes.get("calcext:value-type") == "error":
                scan.errors[row, column] = "an error"
            elif "table:formula" in attributes:
                scan.formulas[row, column] = True

    each_element(xml, start)
    return scans
