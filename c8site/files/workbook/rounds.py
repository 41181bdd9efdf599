"""Finding the rounds in a sheet: its headers, its headings, and which rows are tables."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

from c8site.files.tree import Fields, round_number
from c8site.files.values import whole
from c8site.files.workbook.grid import Fault, Row, Sheet
from c8site.files.workbook.headers import OUTCOMES, Header, meaning, read_header
from c8site.files.workbook.rows import match_row, seat_rows
from c8site.problems import Place, Problems
from c8site.words import name_key, nearest, quoted, squash

LABEL = re.compile(
    r"(grand |sub)?(totals?|sum|count|average|notes?|nb|n\.b\.|comments?|remarks?)(\s*:|$| \w+:?$)", re.I
)
_HEADING = re.compile(r"(?:.*\W )?round ([0-9]{1,3})(?: ?[^\w ].*| (?:of [0-9]+|results|pairings|matches))?")
_RESULT = re.compile(r"[0-9]{1,3}( ?[-–:] ?[0-9]{1,2}){0,2}|[wldx]|draw", re.I)
_ROUND_SHEETS = ("matches", "results", "rounds", "pairings", "games", "scores")
_SPELT = ("Table", "Draws", "Winner", "Sudden death", "Forfeit", "Deck owner", "Game points", "Result")


@dataclass
class Block:
    """The rows of one round under one header."""

    number: int
    place: Place
    header: Header
    rows: list[int] = field(default_factory=list)


def must_be_read(sheet: Sheet) -> bool:
    return round_number(sheet.name) is not None or squash(sheet.name) in _ROUND_SHEETS


def tables_in(sheet: Sheet, block: Block, problems: Problems) -> list[Fields]:
    if block.header.by_seat:
        return seat_rows(sheet, block.header, block.rows, problems)
    return [match_row(sheet, block.header, row, problems) for row in block.rows]


def find_blocks(sheet: Sheet, names: Container[str], problems: Problems) -> list[Block]:
    """`names` has the key of each listed player."""
    own = round_number(sheet.name)
    number, place = own, sheet.place
    header: Header | None = None
    blocks: list[Block] = []
    above: list[int] = []
    unnumbered: list[int] = []
    for line, row in sheet.rows.items():
        first, text = next(iter(row.items()))
        is_table = header is not None and _is_complete(row, header) and name_key(row[header.of("player")[0]]) in names
        heading = None if is_table or name_key(text) in names else _heading(text)
        if heading is not None and own is not None and header is None:
            if heading != own:
                message = f"this says round {heading}, but the sheet's name makes it round {own}. Correct one of them."
                problems.warn(sheet.at(line, first), "contradiction", message)
        elif heading is not None:
            number, place = heading, sheet.at(line, first)
        if not is_table and (new := read_header(line, row, again=header is not None)):
            header = new
            blocks.append(Block(number or 0, place, header))
            continue
        if header is None:
            above.append(line)
            continue
        if heading is not None and not _is_complete(row, header):
            continue
        for column in header.of("round"):
            if column in row and (is_table or _has_table(sheet, line, header, names, Problems())):
                typed = whole(row[column]) or round_number(row[column])
                if not typed or own not in (None, typed):
                    expected = f"{own}, as in the sheet's name" if own else "a number"
                    message = row[column] if type(row[column]) is Fault else f"the round should be {expected}."
                    problems.error(sheet.at(line, column), "bad-value", message)
                elif typed != number:
                    number, place = typed, sheet.at(line, column)
        if number is None:
            unnumbered.append(line)
        elif is_table or _has_table(sheet, line, header, names, problems):
            if blocks[-1].number != number:
                blocks.append(Block(number, place, header))
            blocks[-1].rows.append(line)
    if not blocks:
        _no_header(sheet, own is not None, names, problems)
    elif number is None and not (header and header.of("round") and unnumbered):
        if unnumbered and not (header and header.by_seat and not any(header.of(f) for f in OUTCOMES)):
            message = 'this sheet has a round\'s headers but no round number, so it is not read. Name it "Round N"'
            problems.warn(sheet.place, "sheet-not-read", f"{message} if it should be.")
        return []
    else:
        _check_strays(sheet, blocks[0].header, above + unnumbered, names, problems)
        for block in blocks:
            if block.rows:
                _check_header(sheet, block, problems)
    return blocks


def _heading(text: str) -> int | None:
    found = _HEADING.fullmatch(name_key(text)) if len(text) < 120 else None
    return int(found[1]) if found else round_number(text)


def _is_complete(row: Row, header: Header) -> bool:
    return all(column in row for column in header.of("player")[:2])


def _has_table(sheet: Sheet, line: int, header: Header, names: Container[str], problems: Problems) -> bool:
    """False for a title, a note, a total or a table number with nobody at it. A stray result is an error."""
    row = sheet.rows[line]
    seated = [row[column] for column in header.of("player") if column in row]
    outcomes = [column for name in OUTCOMES for column in header.of(name) if column in row]
    results = [c for c in outcomes if _RESULT.fullmatch(row[c]) or name_key(row[c]) in names]
    if any(name_key(name) in names or name_key(name) == "bye" or type(name) is Fault for name in seated):
        return True
    if LABEL.match(next(iter(row.values()))) or any(LABEL.match(name) for name in seated):
        return False
    table = next((row[column] for column in header.of("table") if column in row), "")
    if len(seated) > 1 or (seated and (results or whole(table) is not None or name_key(table) == "bye")):
        return True
    if seated:  # a lone piece of text: a note, unless it could be a name
        return len(seated[0].split()) < 4 and not seated[0].endswith((":", ".", "!"))
    for column in results:
        column_above = (other.get(column, "") for n, other in sheet.rows.items() if header.row < n < line)
        is_total = not table and whole(row[column]) == sum(whole(cell) or 0 for cell in column_above)
        if (line, column) not in sheet.formulas and not is_total:
            message = "this row has a result but no player. Enter who played, or clear the row."
            problems.error(sheet.at(line, column), "stray-result", message)
            break
    return False


def _check_strays(sheet: Sheet, header: Header, lines: list[int], names: Container[str], problems: Problems) -> None:
    for line in lines:
        row = sheet.rows[line]
        seated = [row.get(column, "") for column in header.of("player")[:2]]
        scored = any(_RESULT.fullmatch(row.get(column, "")) for name in OUTCOMES for column in header.of(name))
        if all(seated) and (scored or line > header.row or all(name_key(name) in names for name in seated)):
            what = "is above the headers. Move it below them" if line < header.row else "has no round number. Enter one"
            problems.error(sheet.at(line, header.of("player")[0]), "stray-result", f"this table {what}.")
            return


def _check_header(sheet: Sheet, block: Block, problems: Problems) -> None:
    header = block.header
    titles = sheet.rows[header.row]
    for column in header.repeated:
        message = f"{quoted(titles[column])} means the same as a column before it. Rename or move one of them."
        problems.error(sheet.at(header.row, column), "unknown-headers", message)
    for name in ("wins", "gamepoints", "cards"):
        if (columns := header.of(name)) and len(columns) != len(header.of("player")):
            message = f"there should be one column like {quoted(titles[columns[0]])} for each player column."
            problems.error(sheet.at(header.row, columns[0]), "unknown-headers", f"{message} Add or rename one.")
    used = {column for line in block.rows for column in sheet.rows[line]}
    has_outcomes = any(column in used for name in OUTCOMES for column in header.of(name))
    for column, title in titles.items():
        if column in used and not meaning(title):
            scores = any(_RESULT.fullmatch(sheet.rows[line].get(column, "")) for line in block.rows)
            if near := nearest(title, _SPELT + tuple(f"{word} {n}" for word in ("Wins", "Game") for n in (1, 2)), 0.8):
                message = f"the column {quoted(title)} is not read. Did you mean {quoted(near)}?"
                problems.warn(sheet.at(header.row, column), "column-not-read", message)
            elif scores and not has_outcomes and not any(header.of(name) for name in OUTCOMES):
                message = f'the column {quoted(title)} is not read. For results, use "Wins 1" and "Wins 2".'
                problems.warn(sheet.at(header.row, column), "column-not-read", message)


def _no_header(sheet: Sheet, is_round: bool, names: Container[str], problems: Problems) -> None:
    advice = 'Put "Table", "Player 1", "Player 2", "Wins 1" and "Wins 2" above the columns.'
    seated = {line: sum(name_key(cell) in names for cell in row.values()) for line, row in sheet.rows.items()}
    if is_round:
        if wide := [line for line, row in sheet.rows.items() if len(row) > 2 or seated[line]]:
            place = sheet.at(wide[0], min(sheet.rows[wide[0]]))
            problems.error(place, "unknown-headers", f"this round has no headers that c8site knows. {advice}")
    elif list(seated.values()).count(2) > 1 and (
        must_be_read(sheet) or any(_heading(next(iter(row.values()))) for row in sheet.rows.values())
    ):
        message = f"this sheet looks like results, but has no known headers and is not read. {advice}"
        problems.warn(sheet.place, "sheet-not-read", message)
