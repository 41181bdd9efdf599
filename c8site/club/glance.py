"""A look into a workbook's XML for a filled column, at a small part of the cost of reading its cells."""

import html
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from c8site.formats.workbook.package import DAMAGE, Package
from c8site.problems import Place, Refused

_NO_CELLS = re.compile(
    r"styles|theme|drawing|chart|comment|pivot|calcchain|/tables/|docprops|content_types|workbook\.xml"
)
_TEXT = re.compile(rb">([^<]{5,400})<")
_CELL = re.compile(rb'<c r="([A-Z]+)[0-9]+"([^>]*)(?<!/)>(.*?)</c>', re.S)
_BETWEEN_RUNS = re.compile(rb"</t>\s*</r>\s*<r>.*?<t(?: [^>]*)?>", re.S)  # of a text in several styles
_UNUSUAL = (b"\0", b"<![CDATA[", b":sheetData", b":sst", b"_x00")


def may_have_column(data: bytes, is_header: Callable[[str], bool]) -> bool:
    """Whether such a header shares its column with another filled cell. True of whatever can't be seen clearly."""
    try:
        package = Package(data, Place())
        parts = [package.read(path) for path in package.paths if path.endswith(".xml") and not _NO_CELLS.search(path)]
    except (Refused, *DAMAGE):
        return True
    if any(mark in part for part in parts for mark in _UNUSUAL):
        return True

    def has_header(xml: bytes) -> bool:
        return any(_is_header(text, is_header) for text in set(_TEXT.findall(xml)))

    parts = [_BETWEEN_RUNS.sub(b"", part) if b"<r>" in part else part for part in parts]
    sheets = [part for part in parts if b"<sheetData" in part]
    shared = [  # as a cell refers to them
        b"<v>%d</v>" % n
        for part in parts
        if b"<sst" in part and has_header(part)
        for n, entry in enumerate(part.split(b"<si")[1:])
        if has_header(entry)
    ]
    for sheet in sheets:
        if has_header(sheet) or any(number in sheet for number in shared):
            cells = _CELL.findall(sheet)
            filled = Counter(column for column, _, _ in cells)
            headed = (
                column for column, kind, xml in cells if (xml.strip() in shared if b'"s"' in kind else has_header(xml))
            )
            if len(cells) != sheet.count(b"</c>") or any(filled[column] > 1 for column in headed):
                return True
    return not sheets


@lru_cache(maxsize=8192)
def _is_header(text: bytes, is_header: Callable[[str], bool]) -> bool:
    return is_header(html.unescape(text.decode(errors="replace")).strip())
