"""Signs that a sheet holds results that were not read. None may be passed over in silence."""

import re
from collections.abc import Collection, Sequence

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.headers import OUTCOMES, Header, meaning
from c8site.names import name_key, nearest
from c8site.problems import Problems
from c8site.wording import quoted

RESULT = re.compile(r"[0-9]{1,3}( ?[-–:] ?[0-9]{1,2}){0,2}|[wldx]|draw", re.I)
_SCORE = re.compile(r"[0-2]( ?[-–:] ?[0-9]){1,2}|w", re.I)
_SPELT = ("Table", "Draws", "Winner", "Sudden death", "Forfeit", "Deck owner", "Game points", "Result")
_SPELT_IN_PAIRS = tuple(f"{word} {n}" for word in ("Wins", "Game") for n in (1, 2))
_HEADERS = 'Put "Table", "Player 1", "Player 2", "Wins 1" and "Wins 2" above the columns.'


def check_strays(
    sheet: Sheet, header: Header, lines: Sequence[int], names: Collection[str], problems: Problems
) -> None:
    """`lines` are above the header, or belong to no round."""
    for line in lines:
        row = sheet.rows[line]
        seated = [row.get(column, "") for column in header.of("player")[:2]]
        scored = any(RESULT.fullmatch(row.get(column, "")) for name in OUTCOMES for column in header.of(name))
        if all(seated) and (scored or line > header.row or all(name_key(name) in names for name in seated)):
            what = "is above the headers. Move it below them" if line < header.row else "has no round number. Enter one"
            problems.error(sheet.at(line, header.of("player")[0]), "stray-result", f"this table {what}.")
            return


def check_columns(
    sheet: Sheet, header: Header, lines: Sequence[int], names: Collection[str], problems: Problems
) -> None:
    titles = sheet.rows[header.row]
    for column in header.repeated:
        message = f"{quoted(titles[column])} means the same as a column before it. Rename or move one of them."
        problems.error(sheet.at(header.row, column), "unknown-headers", message)
    for name in ("wins", "gamepoints", "cards"):
        if (columns := header.of(name)) and len(columns) != len(header.of("player")):
            message = f"there should be one column like {quoted(titles.get(columns[0], name))} for each player column."
            problems.error(sheet.at(header.row, columns[0]), "unknown-headers", f"{message} Add or rename one.")
    unread = {column for line in lines for column in sheet.rows[line]}.difference(header.columns.values())
    for column in sorted(unread & titles.keys()):
        if not meaning(titles[column]) and (near := nearest(titles[column], _SPELT + _SPELT_IN_PAIRS, 0.8)):
            message = f"the column {quoted(titles[column])} is not read. Did you mean {quoted(near)}?"
            problems.warn(sheet.at(header.row, column), "column-not-read", message)
    outcomes = {column for name in OUTCOMES for column in header.of(name)}
    for line in lines if unread else ():
        row = sheet.rows[line]
        seated = [name_key(row.get(column, "")) for column in header.of("player")]
        if outcomes.isdisjoint(row) and "bye" not in map(name_key, row.values()):
            aside = [column for column in row if column in unread]
            scores = [
                c for c in aside if _SCORE.fullmatch(row[c]) or (not header.by_seat and name_key(row[c]) in seated)
            ]
            wins = [column for column in aside if row[column] in ("0", "1", "2")]
            if found := scores or (wins if len(wins) == 2 else None):
                message = f"this looks like a result, but its column has no header that c8site knows. {_HEADERS}"
                problems.warn(sheet.at(line, found[0]), "stray-result", message)
                return


def check_headless(
    sheet: Sheet, is_round: bool, suggests_rounds: bool, names: Collection[str], problems: Problems
) -> None:
    """A sheet with no known header: a round by its name, or perhaps by what it holds."""
    seated = {line: sum(name_key(cell) in names for cell in row.values()) for line, row in sheet.rows.items()}
    if is_round:
        if wide := [line for line, row in sheet.rows.items() if len(row) > 2 or seated[line]]:
            place = sheet.at(wide[0], min(sheet.rows[wide[0]]))
            problems.error(place, "unknown-headers", f"this round has no headers that c8site knows. {_HEADERS}")
        return
    pairs = [sheet.rows[line] for line, count in seated.items() if count == 2]
    if len(pairs) > 1 and (suggests_rounds or all(any(map(_SCORE.fullmatch, row.values())) for row in pairs)):
        message = f"this sheet looks like results, but has no known headers and is not read. {_HEADERS}"
        problems.warn(sheet.place, "sheet-not-read", message)
