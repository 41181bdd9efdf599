"""Finding the rounds in a sheet: its headers, its headings, and which rows are tables."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from c8site.files.tree import Fields, round_number
from c8site.files.values import whole
from c8site.files.workbook import doubts
from c8site.files.workbook.grid import Fault, Row, Sheet
from c8site.files.workbook.headers import OUTCOMES, Header, read_header
from c8site.files.workbook.rows import match_row, seat_rows
from c8site.problems import Place, Problems
from c8site.words import name_key, nearest, squash

LABEL = re.compile(
    r"(grand |sub-?)?totals?\b.*|(sum|count|average|notes?|nb|n\.b\.|comments?|remarks?)( ?:.*)?", re.I | re.S
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_HEADING = re.compile(
    rf"\b(?:round|rnd|rd)\.? ?([0-9]{{1,3}}|{'|'.join(_NUMBERS)})\b|\b([0-9]{{1,2}})(?:st|nd|rd|th) round"
)
_SENTENCE = re.compile(r"\b(starts?|begins?|ends?|is|was|will|after|before|in|for)\b")
_ENOUGH = 1000  # problems; more would only take time
_ROUND_SHEETS = ("matches", "results", "rounds", "pairings", "games", "scores")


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


def find_blocks(sheet: Sheet, names: Collection[str], problems: Problems) -> list[Block]:
    """`names` has the key of each listed player."""
    own = round_number(sheet.name)
    number, place = own, sheet.place
    header: Header | None = None
    blocks: list[Block] = []
    above: list[int] = []
    unnumbered: list[int] = []
    for line, row in sheet.rows.items():
        if len(problems) > _ENOUGH and problems[-1].severity == "error":
            break
        first, text = next(iter(row.items()))
        is_table = header is not None and _is_complete(row, header) and name_key(row[header.of("player")[0]]) in names
        is_table = is_table and (name_key(text) in names or not LABEL.fullmatch(text))
        # Among the rows of a sheet that is named for a round, only a bare "Round 2" starts another.
        reads_heading = round_number if own is not None and header else _heading
        heading = None if is_table or name_key(text) in names else reads_heading(text)
        if heading is not None and own is not None and header is None:
            if heading != own:
                message = f"this says round {heading}, but the sheet's name makes it round {own}. Correct one of them."
                problems.warn(sheet.at(line, first), "contradiction", message)
        elif heading is not None:
            number, place = heading, sheet.at(line, first)
        if not is_table and (new := read_header(line, row, header is not None, sheet.merged)):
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
    if header is None:
        starts = (next(iter(row.values())) for row in sheet.rows.values())
        suggests_rounds = must_be_read(sheet) or any(re.match(r"round\b", t, re.I) for t in (sheet.name, *starts))
        doubts.check_headless(sheet, own is not None, suggests_rounds, names, problems)
    elif header.by_seat and not must_be_read(sheet) and not any(header.of(name) for name in OUTCOMES):
        return []  # a list of the organizer's own, such as penalties
    elif number is None and not (header.of("round") and unnumbered):
        if unnumbered:
            message = 'this sheet has a round\'s headers but no round number, so it is not read. Name it "Round N"'
            problems.warn(sheet.place, "sheet-not-read", f"{message} if it should be.")
        return []
    else:
        doubts.check_strays(sheet, blocks[0].header, above + unnumbered, names, problems)
        for block in blocks:
            if block.rows:
                doubts.check_columns(sheet, block.header, block.rows, names, problems)
    return blocks


def _heading(text: str) -> int | None:
    """2 for `Swiss round two` or `Round 2 - 8pm`, but not for a sentence that mentions it."""
    found = _HEADING.search(key := name_key(text[:120]))
    if not found or _SENTENCE.search(key):
        return round_number(text)
    return _NUMBERS.index(found[1]) + 1 if found[1] in _NUMBERS else int(found[1] or found[2])


def _is_complete(row: Row, header: Header) -> bool:
    return all(column in row for column in header.of("player")[:2])


def _has_table(sheet: Sheet, line: int, header: Header, names: Collection[str], problems: Problems) -> bool:
    """False for a title, a note, a total or a table number with nobody at it. A stray result is an error."""
    row = sheet.rows[line]
    seated = [row[column] for column in header.of("player") if column in row]
    outcomes = [column for name in OUTCOMES for column in header.of(name) if column in row]
    results = [c for c in outcomes if doubts.RESULT.fullmatch(row[c]) or name_key(row[c]) in names]
    table = next((row[column] for column in header.of("table") if column in row), "")
    numbered = whole(table) is not None or name_key(table) == "bye"
    if len(seated) > 1 and (results or numbered):
        return True
    first = next(iter(row.values()))
    if LABEL.fullmatch(first) and name_key(first) not in names:
        return False
    if any(name_key(name) in names or name_key(name) == "bye" or type(name) is Fault for name in seated):
        return True
    if any(map(LABEL.fullmatch, seated)) and not numbered:
        return False
    if len(seated) > 1 or (seated and (results or numbered)):
        return True
    if seated:  # a lone piece of text: a note, unless it could be a name
        could_be = len(seated[0].split()) < 4 and not seated[0].endswith((":", ".", "!"))
        return could_be and (not names or len(sheet.rows) * len(names) > 10**6 or nearest(seated[0], names) is not None)
    typed = [column for column in results if (line, column) not in sheet.formulas]
    if typed and (numbered or not _is_total(sheet, line, header, typed)):
        message = "this row has a result but no player. Enter who played, or clear the row."
        problems.error(sheet.at(line, typed[0]), "stray-result", message)
    return False


def _is_total(sheet: Sheet, line: int, header: Header, columns: list[int]) -> bool:
    above = [row for n in range(header.row + 1, line) if (row := sheet.rows.get(n)) and _is_complete(row, header)]
    sums = [sum(whole(row.get(column, "")) or 0 for row in above) for column in columns]
    is_last = not _is_complete(sheet.rows.get(line + 1, {}), header)
    return is_last and len(above) > 1 and sums == [whole(sheet.rows[line][column]) for column in columns]
