"""Imports a wall chart: a row a player, and for each round the opponent's number with the result."""

import re
from itertools import zip_longest

from c8site.formats.workbook.grid import CellRow
from c8site.importing.cells import (
    DRAWN,
    FORFEITED,
    OPEN,
    WALK_OVER,
    WON,
    ChartNotation,
    is_number,
    notation_of,
    read_chart_entry,
    read_number,
)
from c8site.importing.draft import (
    DraftEvent,
    DraftMatch,
    RoleRow,
    is_no_player,
    join_entries,
    report_half_bye,
    report_unreadable,
)
from c8site.importing.guess import (
    LayoutGuess,
    MissingRoles,
    guess_event_columns,
    guess_name_column,
    guess_standings_columns,
)
from c8site.importing.placings import read_entrants
from c8site.importing.roles import WALL_ROUNDS, read_title, round_of_column
from c8site.names import name_key, squash
from c8site.problems import Problems
from c8site.wording import quoted

_SCORE = re.compile(r"[0-9.,]* ?½|[0-9.,]+|[0-9.,½ ]+([-:/][0-9.,½ ]+)+|-1")
_RESULTS = (("Result", 0), ("Wins", 0))


def guess_wall_chart(guess: LayoutGuess) -> None:
    """Guesses the roles of a wall chart's columns. A round's are those whose cells name opponents."""
    groups = _by_round(guess)
    notation = notation_of(_entry(row, columns) for row in guess.rows for columns in groups)
    everyone = {name_key(cell) for column in guess.texts for cell in guess.cells(column)}

    def names_opponent(text: str) -> bool:
        pairing = None if _SCORE.fullmatch(text) else read_chart_entry(text, notation)
        if not pairing or (pairing.outcome == OPEN and not notation.colours):
            return False
        return pairing.opponent.isdigit() or name_key(pairing.opponent) in everyone

    def is_round(columns: list[int]) -> bool:
        entries = list(filter(None, (_entry(row, columns) for row in guess.rows)))
        if not re.search("[^0-9.,½ ]", "".join(entries)) and not _has_each_once(entries, notation):
            return False  # such as a score in two cells
        return sum(map(names_opponent, entries)) >= max(2, len(entries) * (0.3 if numbers[columns[0]] else 0.6))

    numbers = {columns[0]: round_of_column(guess.title(columns[0])) or 0 for columns in groups}
    found = [columns[0] for columns in groups if is_round(columns)]
    last = max((numbers[column] for column in found), default=0)
    for columns in groups:
        role, free = f"Round {numbers[columns[0]]}", [role for role in WALL_ROUNDS if not guess.has(role)]
        # An earlier round that can't be read must give an error, and not be passed over.
        is_earlier = role in free and numbers[columns[0]] < last and role not in (f"Round {numbers[n]}" for n in found)
        if free and (columns[0] in found or is_earlier):
            guess.roles.update(dict.fromkeys(columns, role if role in free else free[0]))
    if not last and not guess.has(*WALL_ROUNDS[1:]):  # a match list, a streak such as W3, or a division such as D1
        for column in guess.guessed(WALL_ROUNDS[0]):
            del guess.roles[column]
    if not guess.has(*WALL_ROUNDS):
        guess.layout.lacks = MissingRoles('the rounds ("Round 1", "Round 2" and so on)', WALL_ROUNDS[:3])
    guess_name_column(guess)
    guess.layout.unsure.clear()  # each match stands twice, which bears out the guess
    if not guess.layout.lacks:
        _guess_number(guess, notation)
        guess_standings_columns(guess)
        guess_event_columns(guess)


def _has_each_once(entries: list[str], notation: ChartNotation) -> bool:
    """Tells whether bare figures can be a round, in which no two players have the same opponent."""
    opponents = [
        pairing.opponent for text in entries if (pairing := read_chart_entry(text, notation)) and pairing.opponent
    ]
    return len(set(opponents)) >= max(4, min(len(opponents), 8))


def _entry(row: CellRow, columns: list[int]) -> str:
    """Joins a row's cells for one round."""
    return " ".join(row[column] for column in columns if column in row)


def _is_opponent(title: str) -> bool:
    return squash(title) in ("opponent", "opp", "gegner")


def _by_round(guess: LayoutGuess) -> list[list[int]]:
    """Groups the columns that may be one round's, since its opponent, colour and result may each have a cell."""
    groups: list[list[int]] = []
    for column in guess.free:
        title, last = guess.title(column), groups[-1] if groups else [-1]
        number = round_of_column(guess.title(last[0]))
        is_same = (
            number and column == last[-1] + 1 and len(last) < 3 and (not title or round_of_column(title) == number)
        )
        if is_same or (_is_opponent(guess.title(last[0])) and len(last) == 1 and read_title(title)[:2] in _RESULTS):
            last.append(column)
        elif round_of_column(title) or _is_opponent(title) or read_title(title).role in ("", "Round"):
            groups.append([column])
    return groups


def _guess_number(guess: LayoutGuess, notation: ChartNotation) -> None:
    """Finds the numbers by which the cells name the opponents: those under which most matches stand twice."""
    block = guess.layout.blocks[0]
    rows = [block.sheet.rows[line] for line in block.lines]
    rounds = list(filter(None, map(guess.layout.columns, WALL_ROUNDS)))[:3]
    met = [[read_chart_entry(_entry(row, columns), notation) for columns in rounds] for row in rows]

    def agreement(column: int) -> int:
        numbers = [row.get(column, "").rstrip(".") or str(n) for n, row in enumerate(rows, 1)]
        seen = {(n, own, p.opponent) for own, its in zip(numbers, met, strict=True) for n, p in enumerate(its) if p}
        return sum((n, other, own) in seen for n, own, other in seen)

    figures = [column for column in guess.free if guess.holds(column, lambda cell: cell.rstrip(".").isdecimal())]
    guess.give("Number", [max([*guess.titled("Number"), 0, *figures], key=agreement)])  # 0 is the order of the rows


def _one_row_each(rows: list[RoleRow], rounds: list[str], notation: ChartNotation) -> list[RoleRow]:
    """Takes out each player's second line, if the chart has them. Its running totals may be the only results."""
    below = (row.get(role) for row in rows[1::2] for role in rounds if not is_number(row.get(role)))
    if len(rows) < 5 or any((pairing := read_chart_entry(text, notation)) and pairing.opponent for text in below):
        return rows

    def with_results(row: RoleRow, second: RoleRow) -> RoleRow:
        results, before = {}, 0.0
        for role in rounds:
            if (total := read_number(second.get(role))) is not None:
                if (
                    (pairing := read_chart_entry(row.get(role), notation))
                    and pairing.opponent
                    and pairing.outcome == OPEN
                ):
                    results[role] = f"{pairing.opponent}:{total - before:g}"
                before = total
        return row._replace(derived=results)

    return [with_results(row, second) for row, second in zip_longest(rows[::2], rows[1::2], fillvalue=rows[-1])]


def read_wall_chart(draft: DraftEvent, problems: Problems) -> None:
    """Reads a wall chart's players and matches. Each match stands twice, and the two must agree."""
    rounds = [role for role in WALL_ROUNDS if role in draft.rows[0].columns]
    notation = notation_of(row.get(role) for row in draft.rows for role in rounds)
    draft.rows = _one_row_each(draft.rows, rounds, notation)
    read_entrants(draft, problems)
    rows, known = draft.rows[: len(draft.entrants)], draft.numbering()
    for role in rounds:
        cells = [row.text(role) for row in rows]
        entries = [read_chart_entry(cell.text, notation) if type(cell.text) is str else None for cell in cells]
        for n, (cell, entry) in enumerate(zip(cells, entries, strict=True)):
            name, other = draft.entrants[n].name, known.get(name_key(entry.opponent)) if entry else None
            if entry is None:
                report_unreadable(cell, "an opponent with a result", problems)
            elif not entry.opponent and entry.outcome == DRAWN:
                report_half_bye(name, cell.place, problems)
            elif not entry.opponent or (other is None and entry.outcome in (WALK_OVER, FORFEITED)):
                # An opponent who never came may have been struck off the chart.
                draft.matches += [DraftMatch((name,), WON, cell.place, role)] if entry.outcome.winner == 0 else []
            elif other is None or other == n:
                fault = f"{quoted(cell.text)} names an opponent whom the chart does not have."
                problems.error(cell.place, "unknown-player", fault, 'Correct it, or check the role "Number".')
            elif theirs := entries[other]:
                is_mutual = known.get(name_key(theirs.opponent)) == n
                # The row of a BYE, or of someone who stayed away, may be empty.
                is_silent = theirs == ("", OPEN) and (
                    entry.outcome == WALK_OVER or is_no_player(draft.entrants[other].name)
                )
                outcome = join_entries(entry.outcome, theirs.outcome) if is_mutual or is_silent else None
                if is_mutual and other < n:
                    continue
                if outcome:
                    draft.matches.append(DraftMatch((name, draft.entrants[other].name), outcome, cell.place, role))
                else:
                    draft.report_disagreement(n, other, (cell, cells[other]), problems)
    draft.take_out_byes()
