"""Imports a match list, with a row a match or a row a seat. `match_columns` guesses the roles of its columns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from c8site.formats.workbook.grid import BrokenCell, DateCell
from c8site.formats.workbook.read.classify import LABEL
from c8site.formats.workbook.read.tables import figures_by_seat, table_number
from c8site.importing.cells import (
    BOTH_FORFEITED,
    DRAW,
    DRAWN,
    FORFEITED,
    LOST,
    OPEN,
    WON,
    Outcome,
    outcome_of_figures,
    read_number,
    read_outcome,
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
from c8site.importing.roles import GAMES, SEATS, read_title
from c8site.names import clean, name_key, squash
from c8site.parse.players import is_bye
from c8site.parse.tree import Items, Node, Text
from c8site.parse.values import YES, is_placeholder, whole_number
from c8site.problems import Place, Problems
from c8site.wording import quoted

TRUTHS = {"true": "W", "yes": "W", "false": "L", "no": "L"}  # under a header such as "Won"
_RATING = re.compile(r"(?<=.) ?[(\[][0-9][0-9.,½ ]*[)\]]$")
_HALF = re.compile(r"½|1/2|0?[.,]5")
# What a bare figure under "Result" may stand for: the first player's points, or who won.
_POINTS = {"3": "W", "2": "W", "1": "D", "0": "L"}
_SEAT_CODES = {"1": "W", "2": "L", "0": "D", "3": "D", "x": "D"}


class _ListNotation(NamedTuple):
    """How a list writes its results, which only all of its rows can show."""

    codes: Mapping[str, str]  # results that mean something else here, such as 2 for the second player's win
    winner_first: bool  # a score starts with the winner's games, whichever player that is
    nil_is_lost: bool  # 0-0 is a loss for both, since a draw is written as ½ or each player has a result


def read_match_list(draft: DraftEvent, problems: Problems) -> None:
    """Reads a match list's rows into the draft's matches."""
    rows = draft.rows
    results = {row.get("Result") for row in rows}
    outcomes = filter(None, map(read_outcome, results))
    has_halves = any(_HALF.match(row.get(role)) for row in rows for role in ("Result", "Wins 1"))
    has_own_results = any(
        read_title(rows[0].block.header.get(n, "")).role == "Result" for n in rows[0].columns.get("Wins 1", ())
    )
    notation = _ListNotation(
        _result_codes(rows), all(outcome.leader != 1 for outcome in outcomes), has_halves or has_own_results
    )
    winners = {row.get("Winner") for row in rows if not row.is_one_seat} - {""}
    if winners == {"0", "1"} and not any(row.get("Player 1") in winners for row in rows):
        fault = "this column has only 0 and 1, which does not say whose win each of them is."
        advice = 'Give it the role "Result", and "Player 1" to the column of those who won where it has a 1.'
        problems.error(rows[0].at("Winner"), "bad-score", fault, advice)
        return
    tables: dict[tuple[str, object], list[RoleRow]] = {}
    round_ = table = ""
    for row in rows:  # an empty cell of Round or Table continues the one above
        round_, table = round_ if is_placeholder(row.round or "-") else row.round, row.get("Table") or table
        is_seat = row.is_one_seat and not (is_bye(row.get("Table")) or is_bye(row.get("Result")))
        tables.setdefault((round_, table if is_seat else id(row)), []).append(row)
    rounds = {round_ for round_, _ in tables}
    for (round_, _), seats in tables.items():
        match = _match_in_rows(seats, problems) if seats[0].is_one_seat else _match_in_row(seats[0], notation, problems)
        if match:
            # R16 is the last sixteen of a knock-out, unless there is a round before it.
            is_last = re.fullmatch("R(16|32|64|128|256)", round_) and not rounds & {"R1", "R15"}
            draft.matches.append(match._replace(round=f"Last {round_[1:]}" if is_last else round_))
    matches = _without_victory_points(_without_ratings(draft.matches), problems)
    draft.matches = _each_match_once(matches, problems)


def _result_codes(rows: Sequence[RoleRow]) -> Mapping[str, str]:
    """Finds out what bare figures under "Result" stand for, going by this: draws are fewer than wins or losses."""
    if {row.get("Result") for row in rows} - {""} in ({"def"}, {"d"}):  # not every match was a default or a draw
        return {"def": "W", "d": "W"}
    times = Counter(figure for row in rows if (figure := read_number(row.get("Result"))) is not None)
    if times.keys() <= {-1, 0, 1} and times[-1] > times[0]:
        return {"-1": "L", "0": "D"} if times[0] else TRUTHS
    if not times.keys() <= {0, 1, 2, 3} or times.keys() <= {0, 1}:
        return TRUTHS
    are_points = not times[2] or (not times[3] and times[0] > times[1])
    return _POINTS if are_points else _SEAT_CODES


def _without_victory_points(matches: list[DraftMatch], problems: Problems) -> list[DraftMatch]:
    """Takes out game points of which the winners mostly have more. They are another game's, and not cards left."""
    has_most = []
    for match in matches:
        if isinstance(totals := match.more.get("gamepoints"), Items) and (seat := match.outcome.winner) is not None:
            figures = [read_number(cell.text) or 0 for cell in totals.items if isinstance(cell, Text)]
            has_most += [figures[seat] > min(figures)] if seat != DRAW else []
    if sum(has_most) * 4 <= len(has_most) * 3:
        return matches
    fault = "the winners have more game points than the losers, so these are not cards in hand, and are left out."
    problems.warn(matches[0].place, "left-out", fault, 'To be rid of this warning, give them the role "Ignore".')
    return [match._replace(more={k: v for k, v in match.more.items() if k != "gamepoints"}) for match in matches]


def _without_ratings(matches: list[DraftMatch]) -> list[DraftMatch]:
    """Takes off the rating or running total in `Ada (1650)`, if most names have one and so it tells nobody apart."""
    names = [name for match in matches for name in match.players]
    if sum(map(bool, map(_RATING.search, names))) * 2 <= len(names):
        return matches
    return [match._replace(players=tuple(_RATING.sub("", name) for name in match.players)) for match in matches]


def _match_in_row(row: RoleRow, notation: _ListNotation, problems: Problems) -> DraftMatch | None:
    """Reads a row that holds a whole match. A note, or a row that has been reported, gives None."""
    roles = row.seats
    for role in (role for role in roles if type(row.get(role)) in (BrokenCell, DateCell)):
        report_unreadable(row.text(role), "a name", problems)
    seats = [seat for seat, role in enumerate(roles, 1) if not is_no_player(row.get(role))]
    names, place = [row.player(roles[seat - 1]) for seat in seats], row.at(roles[0])
    if row.get("Winner") == "-1":  # a service's code for nobody
        return DraftMatch(tuple(names), BOTH_FORFEITED, place) if len(names) == 2 else None
    if len(seats) < 2:
        said = (
            read_outcome(text)
            if (text := row.get("Result"))
            else outcome_of_figures([row.get("Wins 1"), row.get("Wins 2")])
        )
        said = said.turned() if said and seats == [2] else said
        said = LOST if notation.nil_is_lost and seats and read_outcome(row.get(f"Wins {seats[0]}")) == LOST else said
        return _bye_if_any(row, roles[seats[0] - 1], said, problems) if seats else None
    outcome = _written_outcome(row, names, seats, notation, problems)
    if outcome is None or (outcome == OPEN and (LABEL.fullmatch(names[0]) or names[0].endswith(":"))):
        return None
    if notation.nil_is_lost and outcome == Outcome((0, 0)) and not row.get("Winner"):
        outcome = BOTH_FORFEITED
    if roles[0] == "Winner":  # a draw has to go under these two headers too
        outcome = outcome.turned() if outcome.leader == 1 and row.get("Result") and not row.get("Wins 1") else outcome
        is_draw = outcome.named == DRAW or (outcome.leader == DRAW and (any(outcome.score) or outcome.drawn_games))
        outcome = outcome if is_draw else outcome._replace(named=0)
    elif (named := _named_winner(row, names, problems)) is not None:
        is_turned = notation.winner_first and named == 1 and len(names) == 2 and not row.get("Wins 1")
        outcome = (outcome.turned() if is_turned else outcome)._replace(named=named)
    if forfeit := name_key(row.get("Forfeit")):
        named_seats = (seat for seat, name in enumerate(names) if forfeit in (name_key(name), "both", "all"))
        losers = (seat for seat in range(len(names)) if forfeit in YES and outcome.winner not in (None, DRAW, seat))
        outcome = outcome._replace(absent=outcome.absent.union(named_seats, losers))
    more = _plain_keys(row, "Sudden death", "Deck owner")
    for role in ("Game points", "Cards"):
        more |= _figures(role, [row.get(f"{role} {seat}") for seat in seats], row.at(f"{role} 1"))
    if not outcome.score and (games := _named_games(row, names)):
        won = [[mark.text for mark in game.items if isinstance(mark, Text)] for game in games]
        score = tuple(sum(marks[seat] == "W" for marks in won) for seat in range(len(names)))
        outcome = outcome._replace(score=score, drawn_games=len(won) - sum(score))
        more |= {"games": Items([*games], games[0].place)} if max(score) <= 2 else {}
    return DraftMatch(tuple(names), outcome, place, more=more)


def _written_outcome(
    row: RoleRow, names: list[str], seats: list[int], notation: _ListNotation, problems: Problems
) -> Outcome | None:
    """Reads the games won by each and the result, which must agree."""
    result, sides = row.get("Result"), [row.get(f"Wins {seat}") for seat in seats]
    result = notation.codes.get(str(whole_number(result) or result).lower(), result)
    if row.get("Winner") and re.search(r"(?i)[0-9)] ?(ret|def|abd)\w*\.?$", result):
        result = ""  # the score when one of them gave up
    drawn = int(read_number(row.get("Draws")) or 0)
    result = result or ("D" if TRUTHS.get(row.get("Draws").lower()) == "W" else "")
    by_sides = outcome_of_figures(sides, drawn)
    by_result = OPEN if is_placeholder(result) else read_outcome(result, names) or _by_side(result, row)
    if by_sides is None or by_result is None or len(by_result.score) not in (0, len(names)):
        odd = (
            f"Wins {seat}" for seat, side in zip(seats, sides, strict=True) if outcome_of_figures([side, "0"]) is None
        )
        report_unreadable(row.text("Result" if by_sides else next(odd, "Wins 1")), "a result", problems)
        return None
    if by_sides.leader not in (None, DRAW) and by_result.winner not in (None, by_sides.leader):
        problems.error(row.at("Result"), "contradiction", "this and the games won have different winners. Correct one.")
    outcome = by_result if by_result.score or by_result.absent or by_sides == OPEN else by_sides
    named = outcome.named if by_result.named is None else by_result.named
    return outcome._replace(drawn_games=outcome.drawn_games or drawn, named=named)


def _by_side(text: str, row: RoleRow) -> Outcome | None:
    """Reads `White`, `Away wins` or `Player 2` as that player's win, and so a header's initial: `H` or `B+3.5`."""
    initials = [row.block.header.get(row.at(role).column, "")[:1].lower() for role in SEATS[:2]]
    if initials.count(letter := text.partition("+")[0].lower()) == 1:
        return Outcome(named=initials.index(letter))
    seat = read_title("player " + re.sub(r"(?i) ?w[io]ns?$", "", text)).seat
    return Outcome(named=seat - 1) if seat in (1, 2) else None


def _named_winner(row: RoleRow, names: Sequence[str], problems: Problems) -> int | None:
    """Reads the winner's name, their side, or the code that stands beside their name."""
    text, keys = row.get("Winner"), [name_key(name) for name in names]
    if name_key(text) in keys:
        return keys.index(name_key(text))
    if is_placeholder(text or "-") or read_outcome(text) == OPEN:
        return None
    by_code = (read_title(row.block.header.get(n, "")) for n, cell in row.cells.items() if cell == text)
    if seat := next((title.seat for title in by_code if title.is_id and 0 < title.seat <= len(names)), None):
        return seat - 1
    if (
        outcome := DRAWN
        if text == "0" or read_outcome(text) == DRAWN
        else _by_side(str(whole_number(text) or text), row)
    ):
        return outcome.named
    problems.error(row.at("Winner"), "not-at-table", f"the winner is {quoted(text)}, who is not in this match.")
    return None


def _named_games(row: RoleRow, names: list[str]) -> list[Items]:
    """Reads a column for each game, with its winner's name or its own score, as the marks of a score pad."""
    cells = [row.text(role) for role in GAMES if role in row.columns]
    games = []
    for cell in cells:
        if (game := read_outcome(cell.text, names)) is None:
            return []
        if game.winner is not None and not is_placeholder(cell.text):
            marks = ("D" if game.winner == DRAW else "W" if game.winner == seat else "L" for seat in range(len(names)))
            games.append(Items([Text(mark, cell.place) for mark in marks], cell.place))
    return games


def _plain_keys(row: RoleRow, *more: str) -> dict[str, Node]:
    """Gives the keys of a table that the usual parser reads as they stand."""
    keys: dict[str, Node] = {squash(role): row.text(role) for role in ("Slot", *more) if row.get(role)}
    number = _table_number(row)
    return keys | ({"table": Text(str(number), row.at("Table"))} if number else {})


def _table_number(row: RoleRow) -> int | None:
    """Reads a row's table. A figure that is too large for one is some service's code for the match."""
    number = table_number(row.get("Table"))
    return number if number and number < 100_000 else None


def _figures(role: str, figures: Sequence[str], place: Place) -> dict[str, Node]:
    """Gives a key that has a figure for each seat, if any is filled in."""
    node = figures_by_seat([Text(figure, place) if figure else None for figure in figures])
    return {squash(role): node} if node else {}


def _bye_if_any(row: RoleRow, role: str, said: Outcome | None, problems: Problems) -> DraftMatch | None:
    """Reads a row with one player: a bye, a round that they missed, or a note."""
    name = row.player(role)
    others = " | ".join(text[:200] for text in row.cells.values() if text != row.get(role)).lower()
    is_called_bye = re.search(r"\bbye\b", others) or any(map(is_bye, row.cells.values()))
    is_half = said and (said == DRAWN or 0.5 in said.score)
    if is_half or "½" in row.get("Result") or re.search(r"half\W?point", others):
        report_half_bye(name, row.at(role), problems)
        return None
    if (said and said.winner == 1 and said != FORFEITED) or re.search(r"zero|not paired|ausgelost|\btbd\b", others):
        return None
    is_seated = row.get("Round") or _table_number(row) or "-" in map(row.get, SEATS)
    is_bare_name = is_seated and len(name.split()) < 5 and not LABEL.fullmatch(name)
    has_bye = is_called_bye or (said and said.winner == 0 and not LABEL.fullmatch(name)) or is_bare_name
    return DraftMatch((name,), WON, row.at(role)) if has_bye else None


def _match_in_rows(rows: Sequence[RoleRow], problems: Problems) -> DraftMatch | None:
    """Reads the rows of one table, in a list that has a row for each seat."""
    rows = [row for row in rows if not is_no_player(row.get("Player"))]
    if len(rows) < 2:
        return _bye_if_any(rows[0], "Player", read_outcome(rows[0].get("Result")), problems) if rows else None
    first, names = rows[0], tuple(clean(row.get("Player")) for row in rows)

    def marked(role: str) -> list[int]:
        """Finds the seats that have a mark under a role, or whose name stands there."""
        texts = [name_key(row.get(role)) for row in rows]
        return [seat for seat, name in enumerate(names) if texts[seat] in (*YES, "w") or name_key(name) in texts]

    said = [OPEN if is_placeholder(row.get("Result")) else read_outcome(row.get("Result")) for row in rows]
    outcome = outcome_of_figures([row.get("Wins") for row in rows], int(read_number(first.get("Draws")) or 0))
    if outcome is None or None in said:
        cell = rows[said.index(None)].text("Result") if outcome else first.text("Wins")
        report_unreadable(cell, "a result", problems)
        return None
    if not outcome.score and said[0] and said[0].score and len(rows) == 2:
        outcome = said[0]
    winners = marked("Winner") or [seat for seat, its in enumerate(said) if its and its.winner == 0]
    if len(winners) > 1:
        problems.error(rows[winners[1]].at("Winner", "Result"), "contradiction", "two players won this table.")
    absent = outcome.absent.union(marked("Forfeit"), (seat for seat, its in enumerate(said) if its == FORFEITED))
    outcome = outcome._replace(named=winners[0] if winners else DRAW if DRAWN in said else outcome.named, absent=absent)
    more = _plain_keys(first)
    for role in ("Sudden death", "Deck owner"):
        more |= {squash(role): Text(names[seat], first.at(role)) for seat in marked(role)[:1]}
    for role in ("Game points", "Cards"):
        more |= _figures(role, [row.get(role) for row in rows], first.at(role))
    played = [role for role in GAMES if any(row.get(role) for row in rows)]
    if games := [Items([row.text(role) for row in rows], first.at(role)) for role in played]:
        more["games"] = Items([*games], games[0].place)
    return DraftMatch(names, outcome, first.at("Player"), more=more)


def _each_match_once(matches: list[DraftMatch], problems: Problems) -> list[DraftMatch]:
    """Joins the rows of a list that has each match from both sides, or a row for each game of a match."""
    groups: dict[object, tuple[list[DraftMatch], list[DraftMatch]]] = {}  # a pair's rows in one round, from either side
    for match in matches:
        mine, theirs = groups.setdefault((match.round, *sorted(match.keys)), ([], []))
        (theirs if mine and mine[0].keys != match.keys else mine).append(match)
    pairs = [(mine, theirs) for mine, theirs in groups.values() if len(mine[0].players) == 2]
    odd = [
        (mine, theirs)
        for mine, theirs in pairs
        if len(mine) != len(theirs)
        or not all(join_entries(a.outcome, b.outcome) for a, b in zip(mine, theirs, strict=True))
    ]
    has_rounds = all(whole_number(match.round) for match in matches)
    has_games = any(len(mine) > max(1, len(theirs)) for mine, theirs in odd)
    if len(pairs) > 2 and not has_games and len(odd) <= len(pairs) * (0.3 if has_rounds else 0):
        for mine, theirs in (pair for pair in odd if pair[1]):
            fault = f"this and {mine[0].place.within} are one match, but they disagree."
            problems.error(theirs[0].place, "contradiction", fault, "Correct one of them.")
        kept = [match for mine, _ in groups.values() for match in mine]
    elif has_rounds and sum(len(mine) + len(theirs) > 1 for mine, theirs in pairs) * 2 > len(pairs):
        kept = [match for mine, theirs in groups.values() for match in _games_added_up(mine, theirs)]
    else:
        return matches
    order = {match.place: n for n, match in enumerate(matches)}
    return sorted(kept, key=lambda match: order[match.place])


def _games_added_up(mine: list[DraftMatch], theirs: list[DraftMatch]) -> list[DraftMatch]:
    """Makes one match of two players' rows, if each row is a single game."""
    games = [*(match.outcome for match in mine), *(match.outcome.turned() for match in theirs)]
    if len(mine[0].players) != 2 or any(sum(game.score) > 1 or game.absent for game in games):
        return mine + theirs
    won = [game.winner for game in games]
    return [mine[0]._replace(outcome=Outcome((won.count(0), won.count(1)), won.count(DRAW)))]
