"""Questions the cells of a round that were read, but may not mean what their place says."""

import re
from collections.abc import Collection, Sequence

from c8site.formats.workbook.grid import CellRow, Sheet
from c8site.formats.workbook.read.headers import OUTCOMES
from c8site.formats.workbook.source_map import Header, RoundBlock
from c8site.names import name_key, squash
from c8site.parse.players import is_bye
from c8site.parse.values import is_placeholder, whole
from c8site.problems import Problems, column_letters
from c8site.wording import quoted

RESULT = re.compile(r"[0-9]{1,3}( ?[-–:] ?[0-9]{1,2}){0,2}|[wldx]|draw", re.I)


def check_stray_tables(
    sheet: Sheet, header: Header, lines: Sequence[int], names: Collection[str], problems: Problems
) -> None:
    """Reports a table among these lines, which are above the header or belong to no round."""
    for line in lines:
        row = sheet.rows[line]
        seated = [row.get(column, "") for column in header.of("player")[:2]]
        scored = any(RESULT.fullmatch(row.get(column, "")) for name in OUTCOMES for column in header.of(name))
        if all(seated) and (scored or line > header.row or all(name_key(name) in names for name in seated)):
            what = "is above the headers. Move it below them" if line < header.row else "has no round number. Enter one"
            problems.error(sheet.at(line, header.of("player")[0]), "stray-result", f"this table {what}.")
            return


def set_running_totals_aside(sheet: Sheet, header: Header, lines: Sequence[int], problems: Problems) -> None:
    """Stops two `Score` columns beside a `Result` from being read, if they hold the totals so far.

    Pairing programs print a round in that way.
    """
    titles, scores = sheet.rows[header.row], header.of("wins")
    if not (header.of("result") and len(scores) == 2 and all("score" in titles.get(n, "").lower() for n in scores)):
        return
    result = header.of("result")[0]
    rows = {line: row for line in lines if not (row := sheet.rows[line]).keys().isdisjoint(scores)}
    figures = {line: [whole(row.get(column, "0")) for column in scores] for line, row in rows.items()}
    typed = {line: found for line, row in rows.items() if (found := re.findall(r"\d{1,3}|½", row.get(result, "")))}
    differing = sum([*map(whole, found[:2])] != figures[line] for line, found in typed.items())
    is_zeros = all(pair == [0, 0] for pair in figures.values()) and (
        len(rows) > 1 or any(result in r for r in rows.values())
    )
    if is_zeros or (differing > 1 and differing * 2 > len(typed)):
        header.set_aside("wins")
    elif (
        min(scores) < result < max(scores)
        and not typed
        and (rest := [n for n in rows if is_placeholder(rows[n].get(result, "-"))])
    ):
        message = (
            'with no result beside them, these scores are read as games won. If so, head them "Wins 1" and "Wins 2".'
        )
        problems.warn(
            sheet.at(rest[0], min(scores)), "doubtful-score", f'{message} If they are totals so far, head them "Total".'
        )


def check_block(block: RoundBlock, problems: Problems) -> None:
    """Reports a round's headers that repeat or lack a partner, and its scores that look mistyped."""
    sheet, header = block.sheet, block.header
    titles = sheet.rows[header.row]
    is_second_round = (
        sum(titles.get(column) in (titles.get(n) for n in header.of("player")) for column in header.repeated) > 1
    )
    for column in header.repeated[:1] if is_second_round else header.repeated:
        advice = f"Give each round a {sheet.noun} of its own." if is_second_round else "Rename or move one of them."
        message = f"{quoted(titles.get(column, ''))} means the same as a column before it. {advice}"
        problems.error(sheet.at(header.row, column), "unknown-headers", message)
    for name in ("wins", "gamepoints", "cards"):
        if (columns := header.of(name)) and len(columns) != len(header.of("player")):
            message = f"there should be one column like {quoted(titles.get(columns[0], name))} for each player column."
            problems.error(sheet.at(header.row, columns[0]), "unknown-headers", f"{message} Add or rename one.")
    seats, results = header.of("player"), header.of("result")
    if results and len(seats) == 2 and seats[1] < seats[0] and squash(titles[seats[1]]) in ("away", "black"):
        message = f"a score's first figure goes to {quoted(titles[seats[0]])}, though that column stands second."
        advice = 'If it is the other way round, head the names "Player 1" and "Player 2".'
        problems.warn(sheet.at(header.row, results[0]), "doubtful-score", message, advice)
    if len(header.of("wins")) == 2:
        _check_shifted(block, problems)
    if header.of("wins") or header.of("result"):
        _check_zeros(block, problems)
    if header.by_seat:
        _check_ones(block, problems)


def _check_shifted(block: RoundBlock, problems: Problems) -> None:
    """Warns of a score that is typed one cell to the side.

    An empty cell counts as 0, so such a score would give the other player the match.
    """
    sheet, header = block.sheet, block.header
    first, second = sorted(header.of("wins"))
    others = set(header.columns.values()).difference(header.of("draws"))
    for empty, kept, beside in ((first, second, second + 1), (second, first, first - 1)):
        for line in block.rows if beside not in others else ():
            row = sheet.rows[line]
            if empty in row or row.get(beside) not in ("0", "1", "2") or (line, beside) in sheet.formulas:
                continue
            is_draws = beside in header.of("draws")
            if (kept in row or (is_draws and row[beside] != "1")) and not any(
                name_key(c) == "bye" for c in row.values()
            ):
                message = (
                    f"this is empty, so the score may be typed one cell to the {'right' if empty == first else 'left'}."
                )
                advice = f"Move it, or type 0 in {column_letters(empty)}{line}."
                problems.warn(sheet.at(line, empty), "doubtful-score", f"{message} {advice}")


def check_lone_scores(blocks: Sequence[RoundBlock], problems: Problems) -> None:
    """Asks about a score with one figure, where the habit is to type both. It may be under the wrong player.

    A lone 0 is always asked about, as it is more likely half of a win than a draw.
    """
    whole_scores, lone = 0, []
    for block in blocks:
        for line in block.rows if len(columns := block.header.of("wins")) == 2 else ():
            row = block.sheet.rows[line]
            if columns[0] in row and columns[1] in row:
                whole_scores += 1
            elif (columns[0] in row or columns[1] in row) and _rests_on_one_figure(row, block.header):
                lone.append((block, line, int(columns[0] not in row)))
    asked = {problem.place[:3] for problem in problems}
    for block, line, seat in lone:
        row, header = block.sheet.rows[line], block.header
        place, name = block.sheet.at(line, header.of("wins")[1 - seat]), row[header.of("player")[seat]]
        wins = row[header.of("wins")[seat]]
        if place[:3] in asked:
            continue
        if wins == "0":
            message = "this is empty and the other player has 0, so the match counts as a draw."
            problems.warn(place, "doubtful-score", message, "Type the games that this player won, even if it is 0.")
        elif len(lone) * 2 <= whole_scores:
            message = f"this is empty, so {quoted(name)} wins {wins}-0."
            problems.warn(place, "doubtful-score", message, "If that is right, type 0 here. If not, move the score.")


def _rests_on_one_figure(row: CellRow, header: Header) -> bool:
    """Tells whether nothing else in a row says who won, as a bye or the winner's name would."""
    names = [row.get(column, "bye") for column in header.of("player")]
    said = any(column in row for name in ("winner", "result", "forfeit") for column in header.of(name))
    figures = ("1", "2") if any(column in row for column in header.of("draws")) else ("0", "1", "2")
    return (
        any(row.get(column) in figures for column in header.of("wins"))
        and len(names) == 2
        and not (said or any(map(is_bye, names)))
    )


def _check_ones(block: RoundBlock, problems: Problems) -> None:
    """Warns of a score pad that holds only ones and zeros.

    A figure there is the cards left in hand, so 1 for a win and 0 for a loss would reverse each game.
    """
    rows, games = block.sheet.rows, block.header.of("game")
    cells = {
        (line, n): rows[line][n] for line in block.rows for n in games if not is_placeholder(rows[line].get(n, "-"))
    }
    ones = [address for address, cell in cells.items() if cell == "1"]
    if len(ones) > 2 and set(cells.values()) == {"0", "1"}:
        message = "1 is read as one card left, so whoever has 0 won that game. Type W for each game's winner."
        problems.warn(block.sheet.at(*ones[0]), "doubtful-score", message)


def _check_zeros(block: RoundBlock, problems: Problems) -> None:
    """Warns of scores of 0-0 that may be left from a template or a formula, since they count as agreed draws."""
    sheet, header = block.sheet, block.header
    columns = header.of("wins") or header.of("result")
    zeros = [line for line in block.rows if sheet.rows[line].get(columns[0]) in ("0", "0-0", "0:0")]
    if not zeros:
        return
    outcomes = [column for name in OUTCOMES for column in header.of(name)]
    filled = [line for line in block.rows if not sheet.rows[line].keys().isdisjoint(outcomes)]
    blank = [n for n in zeros if all(sheet.rows[n].get(column, "0") in ("0", "0-0", "0:0") for column in outcomes)]
    computed = [] if header.by_seat else [line for line in blank if (line, columns[0]) in sheet.formulas]
    if suspects := computed or (blank if len(blank) == len(filled) > (4 if header.by_seat else 2) else []):
        message = "0-0 counts as an agreed draw. If these tables are still playing, leave their scores empty."
        problems.warn(sheet.at(suspects[0], columns[0]), "doubtful-score", message)
