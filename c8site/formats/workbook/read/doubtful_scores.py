"""Warns of scores that can be read, but may not mean what their place says."""

from collections.abc import Sequence

from c8site.formats.workbook.grid import CellRow, is_empty_cell
from c8site.formats.workbook.source_map import Header, RoundBlock
from c8site.names import name_key
from c8site.parse.players import is_bye
from c8site.problems import Problems, column_letters
from c8site.wording import quoted


def check_scores(block: RoundBlock, problems: Problems) -> None:
    """Warns of the doubtful scores under one header."""
    _check_shifted(block, problems)
    _check_zeros(block, problems)
    if block.header.by_seat:
        _check_ones(block, problems)


def _check_shifted(block: RoundBlock, problems: Problems) -> None:
    """Warns of a score that is typed one cell to the side.

    An empty cell counts as 0, so such a score would give the other player the match.
    """
    sheet, header = block.sheet, block.header
    if len(header.of("wins")) != 2:
        return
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
    cells = {(line, n): rows[line][n] for line in block.rows for n in games if not is_empty_cell(rows[line].get(n))}
    ones = [address for address, cell in cells.items() if cell == "1"]
    if len(ones) > 2 and set(cells.values()) == {"0", "1"}:
        message = "1 is read as one card left, so whoever has 0 won that game. Type W for each game's winner."
        problems.warn(block.sheet.at(*ones[0]), "doubtful-score", message)


def _check_zeros(block: RoundBlock, problems: Problems) -> None:
    """Warns of scores of 0-0 that may be left from a template or a formula, since they count as agreed draws."""
    sheet, header = block.sheet, block.header
    columns, outcomes = header.of("wins") or header.of("result"), header.outcomes
    nil = {"0", "0-0", "0:0"}
    rows = {line: row for line in block.rows if columns and (row := sheet.rows[line]).get(columns[0]) in nil}
    blank = [line for line, row in rows.items() if nil.issuperset(map(row.get, row.keys() & outcomes))]
    if not blank:
        return
    filled = [line for line in block.rows if not sheet.rows[line].keys().isdisjoint(outcomes)]
    computed = [] if header.by_seat else [line for line in blank if (line, columns[0]) in sheet.formulas]
    if suspects := computed or (blank if len(blank) == len(filled) > (4 if header.by_seat else 2) else []):
        message = "0-0 counts as an agreed draw. If these tables are still playing, leave their scores empty."
        problems.warn(sheet.at(suspects[0], columns[0]), "doubtful-score", message)
