"""A CSV file, or pasted rows, as a sheet."""

import csv
import io
import re

from c8site.formats.workbook.grid import Sheet, cell_text
from c8site.parse import limits
from c8site.problems import Place, refuse

_SEPARATORS = "\t;,|"


def read_delimited(text: str, place: Place, separator: str = "") -> Sheet:
    if named := re.match(r"sep=(.)(?=[\r\n])", text, re.I):  # Excel's way to name it
        separator, text = named[1], text[named.end() :]
    rows, cells = {}, 0
    try:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator or _separator(text))
        for values in lines:
            limits.SPAN.check(cells := cells + len(values), place._replace(line=lines.line_num))
            if row := {n: cell for n, value in enumerate(values, 1) if (cell := cell_text(value))}:
                rows[lines.line_num] = row
    except (csv.Error, ValueError):
        raise refuse(place, "unreadable", "this is not a CSV file that can be read. Export it again.") from None
    return Sheet(place, rows)


def _separator(text: str) -> str:
    """Titles and short rows would mislead the sniffer, so it is shown one full row: the plainest, such as a header."""
    lines = re.sub(r'"[^"]*"', "x", text[:20_000]).splitlines()[:50]
    marks = [[c for c in line if c in _SEPARATORS] for line in lines]
    most = max(map(len, marks), default=0)
    if not most:
        return ","
    row = min((found for found in marks if len(found) * 2 >= most), key=lambda found: len(set(found)))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    return sniffer.sniff("x".join(row), _SEPARATORS).delimiter
