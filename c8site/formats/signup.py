"""Reads players' names from a typed list or from a sign-up form's export. Nothing else in it is kept."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from c8site.formats.kinds import CONVERTIBLE
from c8site.formats.text import decode
from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.opening import read_delimited, read_sheets
from c8site.formats.workbook.read.classify import EMAIL, LABEL, cell_kind, is_harmless_title, is_name
from c8site.formats.workbook.read.headers import PLAYER_COLUMNS, TAG_COLUMNS, find_list_header, header_word
from c8site.formats.workbook.read.players import find_players, looks_like_no_player, player_entries
from c8site.formats.workbook.source_map import Ignored
from c8site.names import in_plain_letters, squash
from c8site.parse.tree import Text
from c8site.problems import Hint, Place, Problems, refuse
from c8site.wording import quoted

_BULLET = re.compile(r"^\s*(?:[0-9]+[.)]\s+|[0-9]+[.)](?=[^\W\d])|[0-9]+ [-–] |[-*•–·◦▪☐✓✅]\ufe0f?\s+|•)")
_NOT_A_PERSON = re.compile(
    r"user|screen|event|file|form|order|buyer|company|display|public|shown|stage|emergency|school"
)
_TAG = re.compile(r"\b((gamer ?)?tag|handle|nick(name)?|alias|ign|(user|screen|display) ?name|discord)s?\b")
_NEVER_A_NAME = re.compile(r"reserves|wait|cancel|drop|withdr|absent|unconfirmed|^totals?$|^names?$", re.I)
_DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}")  # as a form's column of timestamps has
_NOT_COMING = ("refunded", "not attending", "declined")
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


def read_names(data: bytes, file: str, problems: Problems, column: str = "") -> list[Text]:
    """Finds the names in a list. `column` is the header of the column that has them, if the organizer has said."""
    place, is_typed = Place(file), not file.lower().endswith((".xlsx", *CONVERTIBLE))
    sheets = (
        [_typed_list(decode(data, place, problems).text, place)]
        if is_typed
        else list(read_sheets(data, file, problems))
    )
    for prepare in [partial(_by_title, column)] if column else [_by_header, _by_tags, _by_contents]:
        for sheet in sheets:
            if listed := prepare(sheet):
                return _names(listed, sheet, _plain_lines(listed) if is_typed else set(), problems)
    fault = f"no column is called {quoted(column)}." if column else "no column of names was found."
    advice = Hint('Name their column with --column, or put "Name" above it.', desk="Choose their column.")
    raise refuse(place, "unknown-headers", fault, advice)


def names_in_columns(sheet: Sheet, top: int, name: int, last_name: int | None, problems: Problems) -> list[Text]:
    """Reads the names in the columns that the organizer has chosen. `top` is the header's row, or 0."""
    listed = _only_columns(sheet, top, {name: "First name", last_name: "Last name"} if last_name else {name: "Name"})
    return _names(listed, sheet, set(), problems) if listed else []


def _names(listed: Sheet, sheet: Sheet, plain: set[str], problems: Problems) -> list[Text]:
    """Reads `listed`, which is `sheet` with only its names."""
    blocks = find_players(listed, plain.__contains__, Ignored(), problems)
    entries = (entry.values.get("name") for block in blocks for entry in player_entries(block, problems))
    names = [Text(_without_email(name.text), name.place) for name in entries if isinstance(name, Text)]
    for name in (name for name in names if not name.text):
        problems.warn(
            name.place, "row-not-read", "this is an e-mail address, so the row is left out. Add the player by name."
        )
    names += _nameless_rows(sheet, listed, blocks[0].columns["name"] if blocks else 0, problems)
    return [name for name in sorted(names, key=lambda name: name.place) if _is_coming(name, sheet, problems)]


def _plain_lines(listed: Sheet) -> set[str]:
    """Gives the lines of a typed list that nothing sets apart as a heading, so that a player may be called Maybe."""
    lines = (text for line, row in listed.rows.items() if line - 1 in listed.rows for text in row.values())
    return {text for text in lines if text.isalpha() and looks_like_no_player(text) and not _NEVER_A_NAME.search(text)}


def _nameless_rows(sheet: Sheet, listed: Sheet, column: int, problems: Problems) -> list[Text]:
    """Warns of each row that has no name, and gives the tags that stand in for those names."""
    top, found = min(listed.rows), []
    titles = sheet.rows.get(top, {})
    tags = [n for n, title in titles.items() if _is_tag(title)]
    for line, row in sheet.rows.items():
        texts = [n for n, cell in row.items() if n in titles and cell_kind(cell) == "text" and not cell.isdecimal()]
        lacks_name = line > top and column not in listed.rows.get(line, ())
        if lacks_name and texts and not any(map(LABEL.fullmatch, row.values())):
            tag = next((n for n in tags if n in row), None)
            found += [Text(row[tag], sheet.at(line, tag))] if tag else []
            outcome = f"{quoted(row[tag])} is added in its place" if tag else "it is left out. Add the player by name"
            problems.warn(sheet.at(line, tag or texts[0]), "row-not-read", f"this row has no name, so {outcome}.")
    return found


def _typed_list(text: str, place: Place) -> Sheet:
    """Makes a sheet of typed text, which may have a name a line, pasted rows, or names with commas between them."""
    lines = text.splitlines()
    first = next(filter(str.strip, lines), "")
    has_header = len(cells := re.split("[,;]", first)) > 1 and any(_is_header(cell.strip('" ')) for cell in cells)
    if has_header or any("\t" in line.strip() for line in lines):
        return read_delimited(text, place, "" if has_header and "\t" not in first else "\t")
    if len(cells) > 2 and text.strip() == first.strip():
        lines = cells
    return Sheet(place, {n: {1: name} for n, line in enumerate(lines, 1) if (name := _BULLET.sub("", line).strip())})


def _is_header(title: str) -> bool:
    return bool(_question(title)) or TAG_COLUMNS.get(header_word(title)) == "name"


def _question(title: str) -> str | None:
    """Says which of `Name`, `First name` and `Last name` a form's question asks for."""
    if part := re.fullmatch(r"name\W+(first|last)\W*", title, re.I):
        return f"{part[1].capitalize()} name"
    if key := PLAYER_COLUMNS.get(header_word(title)):
        return key.capitalize() if key in ("name", "first name", "last name") else None
    words = " ".join(re.findall(r"[^\W_]+|[&+]", in_plain_letters(title[:200])))
    asked = re.split(r"[(?]| as | for ", title)[0]
    if (
        is_harmless_title(re.sub("(?i)first", "", asked))
        or _NOT_A_PERSON.search(in_plain_letters(asked))
        or re.search("parent|guardian", words)
    ):
        return None
    return next((header for header, pattern in _QUESTIONS if pattern.search(words)), None)


def _by_header(sheet: Sheet) -> Sheet | None:
    """Finds the names under a header that a workbook could have, or else under a form's question."""
    found = find_list_header(sheet, PLAYER_COLUMNS, Ignored(), "name")
    if found and any(found.columns["name"] in row for line, row in sheet.rows.items() if line > found.header_row):
        titles = sheet.rows[found.header_row]
        parts = {n: asked for n, title in titles.items() if (asked := _question(title)) and asked != "Name"}
        whole = {n: title for n, title in titles.items() if n in (found.columns["name"], found.last_name)}
        return _only_columns(sheet, found.header_row, parts if found.columns["name"] in parts else whole)
    for line, row in islice(sheet.rows.items(), 5):
        headers = {n: asked for n, title in row.items() if (asked := _question(title))}
        if set(headers.values()) - {"Last name"}:
            return _only_columns(sheet, line, headers)
    return None


def _only_columns(sheet: Sheet, top: int, headers: dict[int, str]) -> Sheet | None:
    """Gives the sheet with only these columns, under these headers, unless they are empty and others are not."""
    below = {line: row for line, row in sheet.rows.items() if line > top}
    rows = {line: kept for line, row in below.items() if (kept := {n: row[n] for n in row if n in headers})}
    return Sheet(sheet.place, {top: headers, **rows}, sheet.formulas) if rows or not below else None


def _is_tag(title: str) -> bool:
    return len(title) < 60 and _TAG.search(in_plain_letters(title)) is not None


def _by_tags(sheet: Sheet) -> Sheet | None:
    """Takes the column of tags or handles, for a list that has no names."""
    if max(map(len, sheet.rows.values()), default=0) < 2:
        return _first_titled(sheet, lambda title: TAG_COLUMNS.get(header_word(title)) == "name", 1)
    return _first_titled(sheet, _is_tag, 5)


def _by_title(title: str, sheet: Sheet) -> Sheet | None:
    """Takes the column that the organizer has named."""
    return _first_titled(
        sheet, lambda text: squash(text) in (squash(title), squash(title).removesuffix("=name")), len(sheet.rows)
    )


def _first_titled(sheet: Sheet, fits: Callable[[str], bool], lines: int) -> Sheet | None:
    """Takes the first column whose header `fits`, within so many lines from the top."""
    cells = ((line, n) for line, row in islice(sheet.rows.items(), lines) for n, title in row.items() if fits(title))
    return next(filter(None, (_only_columns(sheet, line, {column: "Name"}) for line, column in cells)), None)


def _by_contents(sheet: Sheet) -> Sheet | None:
    """Finds the names where there is no header: in the only column of text, or the only one that holds names."""
    columns: dict[int, dict[int, str]] = {}
    for line, row in sheet.rows.items():
        for column, cell in row.items():
            columns.setdefault(column, {})[line] = cell
    found = [cells for cells in columns.values() if not any(map(EMAIL.fullmatch, cells.values()))]
    found = [cells for cells in found if sum(bool(_DATE.match(cell)) for cell in cells.values()) * 2 < len(cells)]
    if len(found) > 1:
        found = [cells for cells in found if sum(map(is_name, cells.values())) * 2 > len(sheet.rows)]
    if len(found) != 1:
        return None
    column = next(n for n, cells in columns.items() if cells is found[0])
    return Sheet(sheet.place, {0: {column: "Name"}, **{line: {column: cell} for line, cell in found[0].items()}})


def _is_coming(name: Text, sheet: Sheet, problems: Problems) -> bool:
    """Tells whether a name's row lets them be entered, and warns of one that says they have cancelled."""
    cells = (cell for column, cell in sheet.rows[name.place.line].items() if column != name.place.column)
    if said := next((cell for cell in cells if cell_kind(cell) == "gone" or cell.lower() in _NOT_COMING), None):
        message = f"{quoted(name.text)} is left out, since this row says {quoted(said)}. Add them by name if they play."
        problems.warn(name.place, "row-not-read", message)
    return not said and bool(name.text)


def _without_email(text: str) -> str:
    return " ".join(word for word in text.split() if not EMAIL.fullmatch(word.strip("<>(),;"))).rstrip(" ,;-")
