"""Names for an event: from a list with a name a line, or from a sign-up form's export. Only names are kept."""

import re
from itertools import islice

from c8site.formats.kinds import CONVERTIBLE
from c8site.formats.text import decode
from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.opening import read_delimited, read_sheets
from c8site.formats.workbook.read.headers import PLAYER_COLUMNS, bare, find_header
from c8site.formats.workbook.read.players import entries_of, find_players
from c8site.formats.workbook.read.resemblance import EMAIL, is_name, is_own_title, says_gone
from c8site.formats.workbook.source_map import Ignored
from c8site.names import folded
from c8site.parse.tree import Text
from c8site.problems import Place, Problems, refuse
from c8site.wording import quoted

_BULLET = re.compile(r"^\s*(?:[0-9]+[.)]\s+|[0-9]+[.)](?=[^\W\d])|[0-9]+ [-–] |[-*•–·◦▪☐✓✅]\ufe0f?\s+|•)")
_SOMETHING_ELSE = re.compile(r"user|event|file|form|order|buyer|purchaser|company|display|public|shown|stage")
# How forms ask, in the order of trying.
_QUESTIONS = (
    (
        "Name",
        re.compile(r"\b(full name|first (name )?(and|&|\+) (last|sur) ?name|name (and|&) surname|vor und nachname)\b"),
    ),
    ("First name", re.compile(r"\b((first|given|christian) ?name|forename|vorname|prenom)\b")),
    ("Last name", re.compile(r"\b((last|family) ?name|surname|nachname|apellidos?)\b")),
    ("Name", re.compile(r"\b(name|nom|nombre|nome|naam)\b|^(attendee|spieler)s?$")),
)


def read_names(data: bytes, file: str, problems: Problems) -> list[Text]:
    place = Place(file)
    if file.lower().endswith((".xlsx", *CONVERTIBLE)):
        sheets = list(read_sheets(data, file, problems))
    else:
        sheets = [_typed_list(decode(data, place, problems).text, place)]
    for prepare in (_by_header, _by_contents):
        for sheet in sheets:
            if listed := prepare(sheet):
                blocks = find_players(listed, lambda _: False, Ignored(), problems)
                entries = (entry.values.get("name") for block in blocks for entry in entries_of(block, problems))
                names = (Text(_without_email(name.text), name.place) for name in entries if isinstance(name, Text))
                return [name for name in names if _is_coming(name, sheet, problems)]
    raise refuse(place, "unknown-headers", 'no column of names was found. Put "Name" above it.')


def _typed_list(text: str, place: Place) -> Sheet:
    """A name a line; or rows from a spreadsheet or a CSV file; or one line with commas between the names."""
    lines = text.splitlines()
    first = next(filter(str.strip, lines), "")
    has_header = len(cells := re.split("[,;]", first)) > 1 and any(_question(cell.strip('" ')) for cell in cells)
    if has_header or any("\t" in line.strip() for line in lines):
        return read_delimited(text, place, "" if has_header and "\t" not in first else "\t")
    if len(cells) > 2 and text.strip() == first.strip():
        lines = cells
    return Sheet(place, {n: {1: name} for n, line in enumerate(lines, 1) if (name := _BULLET.sub("", line).strip())})


def _question(title: str) -> str | None:
    """Which of `Name`, `First name` and `Last name` a form's question asks for."""
    if part := re.fullmatch(r"name\W+(first|last)\W*", title, re.I):
        return f"{part[1].capitalize()} name"
    if key := PLAYER_COLUMNS.get(bare(title)):
        return key.capitalize() if key.endswith("name") else None
    words = " ".join(re.findall(r"[^\W_]+|[&+]", folded(title[:200])))
    asked = re.split(r"[(?]| as | for ", title)[0]
    if (
        (is_own_title(asked) and not re.search("family ?name", words))
        or _SOMETHING_ELSE.search(folded(asked))
        or re.search("parent|guardian", words)
    ):
        return None
    return next((header for header, pattern in _QUESTIONS if pattern.search(words)), None)


def _by_header(sheet: Sheet) -> Sheet | None:
    """The sheet with only its names, under plain headers. What else a form asked is not for the event."""
    found = find_header(sheet, PLAYER_COLUMNS, Ignored(), "name")
    if found and any(found.columns["name"] in row for line, row in sheet.rows.items() if line > found.header_row):
        top, wanted = found.header_row, (found.columns["name"], found.last_name)
        headers = {column: title for column, title in sheet.rows[top].items() if column in wanted}
        parts = {n: part for n, title in sheet.rows[top].items() if (part := _question(title)) not in (None, "Name")}
        headers = {n: str(part) for n, part in parts.items()} if parts.get(found.columns["name"]) else headers
    else:
        asked = (
            (line, {n: h for n, title in row.items() if (h := _question(title))})
            for line, row in islice(sheet.rows.items(), 5)
        )
        top, headers = next(
            ((line, headers) for line, headers in asked if set(headers.values()) - {"Last name"}), (0, {})
        )
    rows = {
        line: {n: cell for n, cell in row.items() if n in headers} for line, row in sheet.rows.items() if line > top
    }
    return (
        Sheet(sheet.place, {top: headers, **{n: row for n, row in rows.items() if row}}, sheet.formulas)
        if headers
        else None
    )


def _by_contents(sheet: Sheet) -> Sheet | None:
    """With no header: the only column of text, or the only one that holds names."""
    columns: dict[int, dict[int, str]] = {}
    for line, row in sheet.rows.items():
        for column, cell in row.items():
            columns.setdefault(column, {})[line] = cell
    found = [cells for cells in columns.values() if not any(map(EMAIL.fullmatch, cells.values()))]
    if len(found) > 1:
        found = [cells for cells in found if sum(map(is_name, cells.values())) * 2 > len(sheet.rows)]
    if len(found) != 1:
        return None
    column = next(n for n, cells in columns.items() if cells is found[0])
    return Sheet(sheet.place, {0: {column: "Name"}, **{line: {column: cell} for line, cell in found[0].items()}})


def _is_coming(name: Text, sheet: Sheet, problems: Problems) -> bool:
    cells = [cell for column, cell in sheet.rows[name.place.line].items() if column != name.place.column]
    if said := next(
        (cell for cell in cells if says_gone(cell) or cell.lower() in ("refunded", "not attending", "declined")), None
    ):
        message = f"{quoted(name.text)} is left out, since this row says {quoted(said)}. Add them by name if they play."
        problems.warn(name.place, "row-not-read", message)
    return not said and bool(name.text)


def _without_email(text: str) -> str:
    return " ".join(word for word in text.split() if not EMAIL.fullmatch(word.strip("<>(),;"))).rstrip(" ,;-")
