"""Names for a new event: from a list with a name a line, or from a sign-up form's export. Only names are kept."""

from pathlib import Path

from c8site.files.source import read_bytes, shown
from c8site.files.text import decode
from c8site.files.tree import Text
from c8site.files.workbook.grid import read_sheets
from c8site.files.workbook.lists import PLAYER_COLUMNS, find_columns
from c8site.problems import Place, Problems, refuse
from c8site.words import clean


def read_names(path: Path, problems: Problems) -> list[Text]:
    data, file = read_bytes(path), shown(path)
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        lines = decode(data, Place(file), problems).text.splitlines()
        return [Text(line, Place(file, n)) for n, line in enumerate(lines, 1) if clean(line)]
    for sheet in read_sheets(data, file, problems):
        top, columns = find_columns(sheet, PLAYER_COLUMNS, "name") or (0, {})
        used = {column for row in sheet.rows.values() for column in row}
        if not columns and len(used) != 1:
            continue
        name = columns.get("name") or used.pop()
        parts = [name, columns["lastname"]] if columns.get("firstname") == name and "lastname" in columns else [name]
        names = []
        for line in (line for line, row in sheet.rows.items() if line > top and name in row):
            cells = [sheet.node(line, column, problems) for column in parts]
            names.append(Text(" ".join(cell.text for cell in cells if isinstance(cell, Text)), cells[0].place))
        return names
    raise refuse(Place(file), "unknown-headers", 'no column of names was found. Put "Name" above it.')
