"""Names for a new event: from a list with a name a line, or from a sign-up form's export. Only names are kept."""

import re

from c8site.formats.text import decode
from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.opening import read_sheets
from c8site.formats.workbook.read.book import EMAIL
from c8site.formats.workbook.read.lists import PLAYER_COLUMNS, find_columns, read_players
from c8site.formats.workbook.source_map import SourceMap
from c8site.parse.tree import Fields, Text
from c8site.problems import Place, Problems, refuse

_BULLET = re.compile(r"^\s*(?:[0-9]+[.)]|[-*•])\s+")


def read_names(data: bytes, file: str, problems: Problems) -> list[Text]:
    place = Place(file)
    if file.lower().endswith((".csv", ".tsv", ".xlsx", ".xls", ".ods")):
        sheets = list(read_sheets(data, place.file, problems))
    else:
        lines = enumerate(decode(data, place, problems).text.splitlines(), 1)
        cells = ((n, _BULLET.sub("", line).strip().split("\t")) for n, line in lines if line.strip())
        sheets = [Sheet(place, {n: {c: text for c, text in enumerate(row, 1) if text} for n, row in cells})]
    for sheet in sheets:
        if not find_columns(sheet, PLAYER_COLUMNS, "name"):
            used = {c for row in sheet.rows.values() for c, text in row.items() if not EMAIL.fullmatch(text)}
            if len(used) != 1 or any(EMAIL.fullmatch(row.get(min(used), "")) for row in sheet.rows.values()):
                continue
            sheet.rows = {0: {used.pop(): "Name"}, **sheet.rows}
        entries = [
            entry.values.get("name")
            for entry in read_players(sheet, lambda _: False, SourceMap(), problems).items
            if isinstance(entry, Fields)
        ]
        return [Text(_without_email(name.text), name.place) for name in entries if isinstance(name, Text)]
    raise refuse(place, "unknown-headers", 'no column of names was found. Put "Name" above it.')


def _without_email(text: str) -> str:
    return " ".join(word for word in text.split() if not EMAIL.fullmatch(word.strip("<>(),;"))).rstrip(" ,;-")
