"""Guesses the roles of a match list's columns. `match_list` reads its rows."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from c8site.formats.workbook.grid import DateCell
from c8site.formats.workbook.read.classify import is_harmless_title
from c8site.importing.cells import LOST, OPEN, is_number, outcome_of_figures, read_outcome, read_two_names
from c8site.importing.guess import LayoutGuess, MissingRoles, count_double_bookings, guess_event_columns
from c8site.importing.match_list import TRUTHS
from c8site.importing.placings import find_winners_columns
from c8site.importing.roles import GAMES, LOSER, SEATS, WINNER, read_title
from c8site.names import name_key, squash
from c8site.parse.players import is_bye
from c8site.parse.round_names import is_stage, round_in_heading

NO_PLAYERS = MissingRoles('the players ("Player 1" and "Player 2")', SEATS[:2])
_STAGE = re.compile(
    r"(swiss|main|plate|consolation|winner|loser|upper|lower|grand|final|semi|quarter|play-?off|top ?[0-9]).{0,15}",
    re.I,
)
_USUAL_SCORES: list[list[float]] = [[], [0, 1], [1, 1], [0, 2], [1, 2], [0, 3]]


def guess_match_list(guess: LayoutGuess) -> None:
    """Guesses the roles of a match list's columns: the players, then the results, the events and the rounds."""
    if not guess.given and find_winners_columns(guess) and not guess.titled("Round"):
        guess.layout.lacks = NO_PLAYERS
        return
    _guess_players(guess)
    flags = [column for column in guess.titled("Draws") if guess.holds(column, lambda cell: cell.lower() in TRUTHS)]
    guess.give("Draws", (column for column in guess.titled("Draws") if column in flags or column not in guess.texts))
    for role in ("Forfeit", "Sudden death", "Deck owner", "Slot", "Table", *GAMES):
        guess.give(role, guess.titled(role))
    guess.give("Round", sorted(guess.titled("Round"), key=lambda column: not guess.cells(column)))
    if guess.has("Player"):
        is_match = re.compile("(match|game|pod)(id|no|#)?").fullmatch
        guess.give("Table", (column for column in guess.free if is_match(squash(guess.title(column)))))
    if guess.has("Player", "Player 1", "Player 2", "Loser", "Both players"):
        for role in ("Game points", "Cards"):
            _give_each(guess, role, guess.titled(role, None))
        for seat in (1, 2) if guess.has("Player 2") else ():
            guess.give(f"Last name {seat}", guess.titled("Last name", seat))
        _guess_results(guess)
        _guess_who_is_first(guess)
    guess.layout.lacks = _lacking(guess)
    if guess.layout.lacks != NO_PLAYERS and not (guess.layout.lacks and guess.has("Player")):
        _guess_stage(guess)
        guess_event_columns(guess)
        _guess_round(guess)


def _lacking(guess: LayoutGuess) -> MissingRoles | None:
    """Says what a match list needs that no column gives yet."""
    has = guess.has
    has_two = has("Player 1") and has("Player 2")
    if not (has_two or has("Player", "Both players") or (has("Loser") and not has(*SEATS))):
        return NO_PLAYERS
    if has("Loser") and not has("Winner", "Player 1"):
        return MissingRoles('the winners ("Winner")', ("Winner",))
    if has("Wins 1") != has("Wins 2"):
        return MissingRoles(f'the other player\'s games ("Wins {1 + has("Wins 1")}")', ("Wins 1", "Wins 2"))
    if not has("Wins 1", "Wins", "Result", "Winner", "Game 1"):
        return MissingRoles('the results ("Wins 1" and "Wins 2", "Result" or "Winner")', ("Result",))
    if has("Player"):  # with a row a seat, the rows must stand in tables, and in rounds
        times = Counter(cell for column in guess.layout.columns("Player") for cell in guess.cells(column))
        has_rounds = has("Game 1", "Round") or any(block.round for block in guess.layout.blocks)
        if not (has("Table") and (has_rounds or max(times.values(), default=0) > 1)):
            return MissingRoles(
                'the opponents ("Player 2"), or the table that players share ("Table")', ("Table", "Round")
            )
    return None


def _guess_players(guess: LayoutGuess) -> None:
    """Finds the players by their headers, or else as the two columns that share most names."""

    def are_apart(pair: Sequence[int]) -> bool:
        return sum(row.get(pair[0], 0) == row.get(pair[1]) for row in guess.rows) <= max(1, len(guess.rows) / 20)

    def overlap(pair: Sequence[int]) -> int:
        """Counts the names that two columns share, if that is many and hardly a row has one name in both."""
        first, second = ({name_key(cell) for cell in guess.cells(column)} for column in pair)
        return len(first & second) if are_apart(pair) and len(first & second) * 4 >= len(first | second) else 0

    if guess.has("Player", "Both players"):
        return
    for seat, role in (*enumerate(SEATS, 1), (WINNER, "Winner"), (LOSER, "Loser")):
        guess.give(role, sorted(guess.titled("Name", seat), key=lambda column: column not in guess.texts))
    if guess.has("Winner") and guess.has("Loser") and not guess.has("Player 2"):
        return
    plain = [column for column in guess.titled("Name") if column in guess.texts]
    for role in SEATS[:2] if guess.has(*SEATS) else ():  # as "Player" is beside "Opponent"
        guess.give(role, (n for n in plain if are_apart((n, *guess.layout.columns(*SEATS)))))
    known = guess.layout.columns(*SEATS[:2])
    if len(known) == 1 and known[0] not in guess.given and _is_never_the_winner(guess, known[0]):
        guess.roles[known[0]] = "Loser"  # as "Opponent" is beside "Winner"
        return
    others = [n for n in guess.texts if n in known or (n in guess.free and not is_harmless_title(guess.title(n)))]
    pairs = [pair for pair in combinations(others[:20], 2) if set(known) <= set(pair)]
    alike = next((pair for pair in combinations(plain, 2) if guess.title(pair[0]) == guess.title(pair[1])), None)
    if pair := alike or max(filter(overlap, pairs), key=overlap, default=None):
        for role in SEATS[:2]:
            guess.give(role, pair, unsure=not alike)
        for role in SEATS[2:] if set(pair) <= guess.layout.unsure else ():
            seats = guess.layout.columns(*SEATS)
            guess.give(role, (n for n in others if all(overlap((n, seat)) for seat in seats)), unsure=True)
    elif not guess.has(*SEATS):
        both = [column for column in guess.texts if column in guess.free and guess.holds(column, read_two_names)]
        if both and not set(plain) - set(both):
            guess.give("Both players", both, unsure=not guess.holds(both[0], re.compile(r" vs?\.? ", re.I).search))
        else:
            guess.give("Player", plain)


def _is_never_the_winner(guess: LayoutGuess, column: int) -> bool:
    winners = guess.layout.columns("Winner")
    is_named = bool(winners) and winners[0] in guess.texts
    return is_named and not any(row[column] == row.get(winners[0]) for row in guess.rows if column in row)


def _give_each(guess: LayoutGuess, role: str, columns: Sequence[int], unsure: bool = False) -> None:
    """Gives a role to a column for each player. With no seat in their headers, they are in the players' order."""
    if guess.has("Player"):
        guess.give(role, columns)
        return
    seats = [SEATS.index(guess.roles[column]) + 1 for column in sorted(guess.layout.columns(*SEATS))] or [1, 2]
    for seat in seats:
        sides = (seat,) if guess.has(*SEATS) else (seat, (WINNER, LOSER)[seat - 1])
        guess.give(f"{role} {seat}", (n for n in columns if read_title(guess.title(n)).seat in sides), unsure)
    plain = sorted(n for n in columns if not read_title(guess.title(n)).seat and n not in guess.roles)
    for seat in seats if len(plain) > 1 or guess.has(f"{role} 1", f"{role} 2") else ():
        guess.give(f"{role} {seat}", plain, unsure)


def _guess_results(guess: LayoutGuess) -> None:
    """Finds the results by their headers, and only then by their cells."""

    def is_score(cell: str) -> bool:
        return type(cell) is DateCell or (len(cell) > 2 and not is_number(cell) and read_outcome(cell) is not None)

    def is_games(cell: str) -> bool:
        return outcome_of_figures([cell, "0"]) is not None or read_outcome(cell) == LOST

    each = [next((n for n in guess.titled("Result", seat) if guess.holds(n, is_games)), 0) for seat in (1, 2)]
    has_games = any(guess.holds(n, re.compile("[0-3]").fullmatch) for n in guess.titled("Wins", None))
    if all(each) and not (guess.has("Result", "Wins 1", "Wins 2") or has_games):
        _give_each(guess, "Wins", each)  # both may have lost
        return
    guess.give("Result", [*guess.titled("Result"), *guess.titled("Result", 1)])
    if not (guess.titled("Wins", 1) and guess.titled("Wins", 2)):
        guess.give("Result", (column for column in guess.titled("Wins") if guess.holds(column, is_score)))
    figures = [n for n in guess.titled("Wins", None) if guess.holds(n, is_games) or not guess.cells(n)]
    for result in guess.layout.columns("Result"):
        if not guess.cells(result) or guess.holds(result, lambda cell: is_score(cell) and re.search("[0-9½]", cell)):
            figures = [n for n in figures if "score" not in guess.title(n).lower()]  # each player's total so far
    won = [*guess.titled("Wins"), *guess.titled("Wins", 1)]
    guess.give("Result", (n for n in won if guess.holds(n, lambda cell: cell.lower() in TRUTHS)))
    if len(guess.titled("Wins", None)) == 1 and not (guess.has("Player", "Wins 2") or guess.titled("Losses")):
        guess.give("Result", (n for n in won if set(guess.cells(n)) == {"0", "1"}))
    _give_each(guess, "Wins", figures)
    if guess.has("Player"):
        guess.give("Winner", guess.titled("Name", WINNER))
        for column in (n for n in guess.guessed("Result") if "2" in guess.cells(n) and not guess.has("Wins")):
            guess.roles[column] = "Wins"
        if guess.has("Round") and guess.has("Table") and not guess.has("Wins", "Result", "Winner", "Game 1"):
            guess.give("Winner", guess.titled("Place"))  # first at the table
            guess.give("Wins", () if guess.has("Winner") else guess.titled("Points"), unsure=True)
    elif guess.has("Wins 1") and guess.has("Wins 2"):
        for column in (n for n in guess.guessed("Winner") if set(guess.cells(n)) == {"0", "1"}):
            del guess.roles[column]  # a code that could mean either player
    elif figures and guess.titled("Losses"):
        guess.give("Wins 1", figures)
        guess.give("Wins 2", guess.titled("Losses"))
    if not guess.has("Player", "Result", "Game 1") and not (guess.has("Wins 1") and guess.has("Wins 2")):
        _guess_results_by_cells(guess, figures)


def _guess_who_is_first(guess: LayoutGuess) -> None:
    """Lets a score be read from left to right where "Away" or "Black" stands first, if the organizer agrees."""
    away = [n for n in guess.guessed("Player 2") if re.search("away|black|gast|visit", guess.title(n), re.I)]
    seats = [*guess.guessed("Player 1"), *away]
    has_scores = any(guess.holds(n, re.compile("[0-9] ?[-–:]").search, 0.5) for n in guess.layout.columns("Result"))
    if len(seats) == 2 and seats[1] < seats[0] and has_scores and not guess.has("Winner", "Wins 1", "Last name 1"):
        guess.roles.update(zip(seats, ("Player 2", "Player 1"), strict=True))
        guess.layout.unsure.update(seats)


def _guess_results_by_cells(guess: LayoutGuess, figures: list[int]) -> None:
    """Looks under unknown headers for the winner's name, a result, or the two figures that most often make a score."""
    seats = guess.layout.columns(*SEATS)

    def share(column: int, test: Callable[[str, list[str]], object]) -> float:
        rows = [row for row in guess.rows if column in row and not any(map(is_bye, row.values()))]
        return sum(bool(test(row[column], [row.get(n, "") for n in seats])) for row in rows) / max(len(rows), 1)

    def is_result(cell: str, names: list[str]) -> bool:
        return not is_number(cell) and cell not in (*names, "-") and read_outcome(cell, names) not in (None, OPEN)

    def likeness(pair: tuple[int, int]) -> tuple[int, int]:
        outcomes = filter(None, (outcome_of_figures([row.get(n, "") for n in pair]) for row in guess.rows))
        return sum(sorted(outcome.score) in _USUAL_SCORES for outcome in outcomes), pair[0] - pair[1]

    unknown = [column for column in guess.unknown if not is_harmless_title(guess.title(column))]
    guess.give("Winner", (n for n in unknown if share(n, lambda cell, names: cell in names) > 0.5), unsure=True)
    guess.give("Result", (n for n in unknown if share(n, is_result) > 0.7), unsure=not guess.has("Winner"))
    is_decided = guess.has("Winner") and not guess.layout.unsure and not guess.has("Wins 1", "Wins 2")
    if is_decided or guess.has("Result", "Player 3"):
        return
    columns = {*figures, *guess.titled("Points", None), *unknown, *guess.layout.columns("Wins 1", "Wins 2")}
    few = max(5, len(guess.rows) * 0.9)  # a column with more different figures is ratings, or numbers the rows
    columns = {n for n in columns if guess.holds(n, is_number) and len(set(guess.cells(n))) < few}
    figures = sorted(column for column in columns if not _fits_as_round(guess, column))[:20]
    if pair := max(combinations(figures, 2), key=likeness, default=None):
        _give_each(guess, "Wins", pair, unsure=True)
    else:
        guess.give("Result", (column for column in figures if guess.holds(column, read_outcome, 0.9)), unsure=True)


def _fits_as_round(guess: LayoutGuess, column: int) -> bool:
    """Tells whether a column holds numbers from 1, under each of which nobody plays twice."""
    values = guess.cells(column)
    is_counted = len(values) == len(guess.rows) > len(set(values)) > 1 and all(map(str.isdecimal, values))
    return is_counted and "1" in values and "0" not in values and not count_double_bookings(guess.layout, [column])


def _guess_stage(guess: LayoutGuess) -> None:
    """Finds a column of brackets or stages, each of which counts its rounds from 1. It is part of the round's name."""
    stages = [column for column in guess.free if guess.holds(column, _STAGE.fullmatch, 1)]
    if (
        stages
        and guess.has("Round")
        and count_double_bookings(guess.layout, stages[:1]) < count_double_bookings(guess.layout)
    ):
        guess.roles[stages[0]] = "Round"


def _guess_round(guess: LayoutGuess) -> None:
    """Finds rounds under an unknown header: they have names such as "Final", or numbers in which nobody plays twice."""
    named = (n for n in guess.unknown if guess.holds(n, lambda cell: round_in_heading(cell) or is_stage(cell)))
    guess.give("Round", named)
    if not guess.has("Round") and count_double_bookings(
        guess.layout
    ):  # where nobody plays twice, any figures would fit
        guess.give("Round", (column for column in guess.unknown[:20] if _fits_as_round(guess, column)))
