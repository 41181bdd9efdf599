"""Checks a table for a score that can't have happened, and for facts that disagree."""

from typing import NamedTuple

from c8site.model import Table
from c8site.problems import Problems
from c8site.rules.match import Match, MatchTerms, Undecided, Won, add_up_games, game_winner, written_score
from c8site.wording import listed, score_text

LARGE_HAND = 30
IMPOSSIBLE_HAND = 200
_SCORE = ("result", "games")
_POINTS = ("game points", "games")


class _Error(NamedTuple):
    code: str
    message: str
    keys: tuple[str, ...] = _SCORE  # it is reported at the first of these that the table states


def check_table(match: Match, terms: MatchTerms, problems: Problems) -> None:
    """Check one table's result, and report one error at most, as the later checks rely on the earlier ones."""
    table = match.table
    is_bare = not (table.games or table.game_points or table.cards or table.winner or table.sudden_death)
    if is_bare and not (table.forfeits or terms.points or _score_error(table, terms)):
        return  # as most tables are: a possible score, and nothing for it to disagree with
    error = (
        (table.games and _pad_error(table, terms))
        or _score_error(table, terms)
        or _hand_error(match, terms, problems)
        or _outcome_error(match, terms)
        or _points_error(match, terms)
    )
    if error:
        problems.error(table.place_of(*error.keys), error.code, error.message)
        return
    if terms.knockout or not match.over:
        return
    assumed = isinstance(match.outcome, Won) and match.outcome.by == "name" and written_score(table) is None
    if assumed and terms.best_of > 1:
        message = f"{table.winner} won with no score, so 2-0 is assumed. Enter the score: games count in tie-breakers."
        problems.warn(table.place_of("winner"), "score-assumed", message)
    if terms.points and table.game_points == "unknown":
        message = "the game points are unknown, so whoever did not win gets the round's highest. Enter them if you can."
        problems.warn(table.place_of(*_POINTS), "lost-slip", message)
    points = match.score.game_points
    if assumed and terms.points and points and match.winner and points[table.players.index(match.winner)] > min(points):
        message = f"{match.winner} won, but not with the fewest game points. Check that they are in seat order."
        problems.warn(table.place_of(*_POINTS), "points-swapped", message)
    if table.cards:
        message = "cards in hand only settle a knock-out match. In other rounds, play for points and enter game points."
        problems.warn(table.place_of("cards"), "not-used", message)


def _pad_error(table: Table, terms: MatchTerms) -> _Error | None:
    wins = [0] * len(table.players)
    for n, game in enumerate(table.games, 1):
        winner = game_winner(game)
        seats = list(zip(table.players, game, strict=True))
        if max(wins) == terms.to_win:
            leader = table.players[wins.index(max(wins))]
            return _Error("bad-score", f'{leader} had won the match before game {n}. Delete it, or check "best of".')
        if game.count("W") > 1:
            return _Error("bad-score", f"game {n} has more than one W. Only its winner gets one.")
        if "W" in game and "D" in game:
            return _Error("bad-score", f"game {n} has both a W and a D. A drawn game has no winner.")
        if winner is None and any(mark == "L" and name not in table.forfeits for name, mark in seats):
            return _Error("bad-score", f"game {n} has a loser but no winner. Enter W for whoever won it.")
        if "W" not in game and (blank := [name for name, mark in seats if mark == "" and name not in table.forfeits]):
            return _Error("bad-score", f"game {n} has nothing for {listed(blank)}. Enter W, or the cards left in hand.")
        if winner is not None:
            wins[winner] += 1
    pad = add_up_games(table)
    if table.wins is not None and table.wins != pad.wins:
        said, added = score_text(table.wins), score_text(pad.wins)
        return _Error("contradiction", f"the result is {said}, but the games add up to {added}. Correct one of them.")
    for what, total, counted in (
        ("game points", table.game_points, pad.game_points),
        ("cards", table.cards, pad.cards),
    ):
        if isinstance(total, tuple) and counted and total != counted:
            message = f"the {what} are {listed(total)}, but the games give {listed(counted)}. Correct one."
            return _Error("contradiction", message, (what,))
    return None


def _score_error(table: Table, terms: MatchTerms) -> _Error | None:
    if table.wins is None or (max(table.wins) <= terms.to_win and sum(table.wins) <= terms.best_of):
        return None
    score = score_text(table.wins, table.drawn_games)
    impossible = f"{score} is not possible in best of {'one' if terms.best_of == 1 else 'three'}."
    return _Error("bad-score", f"{impossible} {_score_advice(table.wins, table.drawn_games, terms)}")


def _score_advice(wins: tuple[int, ...], drawn: int, terms: MatchTerms) -> str:
    best, others = max(wins), sum(wins) - max(wins)
    if best > 3:
        return "Enter the games that each player won, not cards or points."
    if best == 3 and not others:
        meant = score_text(tuple(min(won, terms.to_win) for won in wins), drawn)
        return f"If 3 stands for the match points, enter the games won instead, as in {meant}."
    if terms.best_of == 1:
        return 'Only one game can be won. Correct it, or check "best of".'
    if wins == (2, 2) and not drawn:
        return "Was one game drawn (2-1-1)?"
    if best == 3 and others < 3:
        meant = score_text(tuple(2 if won == 3 else min(won, 1) for won in wins), drawn)
        return f"A match ends at two wins. Was it {meant}?"
    return "A match ends when a player has two wins, so at most three games are won. Check the slip."


def _hand_error(match: Match, terms: MatchTerms, problems: Problems) -> _Error | None:
    table, score = match.table, match.score
    if not (table.games or table.cards or table.game_points):
        return None
    rows = [("games", game, [1] * len(game)) for game in table.games]
    rows.append(("cards", table.cards or (), [1] * len(table.players)))
    if isinstance(table.game_points, tuple):  # a total is over the games not won, and perhaps an unfinished one
        games = sum(score.wins) + score.drawn_games + (max(score.wins) < terms.to_win)
        rows.append(("game points", table.game_points, [max(1, games - wins) for wins in score.wins]))
    for key, figures, counts in rows:
        for name, figure, hands in zip(table.players, figures, counts, strict=False):
            if isinstance(figure, int) and figure > LARGE_HAND * hands:
                held = f"{figure} cards" if hands == 1 else f"{figure} cards over {hands} games"
                if figure > IMPOSSIBLE_HAND * hands:
                    message = f"{name} can't have held {held}. Check the slip and correct the number."
                    return _Error("impossible-hand", message, (key,))
                problems.warn(table.place_of(key), "large-hand", f"{name} held {held}, which is a lot. Check the slip.")
    return None


def _outcome_error(match: Match, terms: MatchTerms) -> _Error | None:
    table = match.table
    if not (table.forfeits or table.sudden_death or table.winner or table.game_points or table.cards):
        return None
    score = written_score(table)
    for seat, name in enumerate(table.players):
        if name in table.forfeits and score and score.wins[seat] >= terms.to_win:
            return _Error(
                "contradiction", f"{name} forfeited, yet the score has them win. Correct one of the two.", ("forfeit",)
            )
    if table.sudden_death and not terms.knockout:
        message = "sudden death is only played in a knock-out. In other rounds, a level match is a draw."
        return _Error("contradiction", message, ("sudden death",))
    for key, named, said in (
        ("winner", table.winner, "the winner"),
        ("sudden death", table.sudden_death, "the winner of sudden death"),
    ):
        if named and named != match.winner:
            if named in table.forfeits:
                found = "they forfeited"
            elif isinstance(match.outcome, Won):
                by = "the score" if match.outcome.by in ("games", "name") else f"the {match.outcome.by}"
                found = f"by {by} {match.winner} won"
            else:
                found = "the score does not show that they won" if terms.knockout else "the score makes it a draw"
            return _Error("contradiction", f"{named} is named as {said}, but {found}. Correct one of the two.", (key,))
    if match.outcome == Undecided("a result") and (table.game_points or table.cards):
        what = "game points" if table.game_points else "cards"
        message = f"this table has {what} but no score. Enter the games won: 0 each if none was finished."
        return _Error("bad-score", message, (what,))
    return None


def _points_error(match: Match, terms: MatchTerms) -> _Error | None:
    table, score = match.table, match.score
    if len(table.forfeits) >= len(table.players) - 1 or isinstance(match.outcome, Undecided):
        return None
    if (table.wins or table.games) and isinstance(table.game_points, tuple) and not table.sudden_death:
        seat = score.wins.index(max(score.wins))
        if score.wins[seat] == sum(score.wins) == terms.to_win and not score.drawn_games and table.game_points[seat]:
            return _Error(
                "points-swapped",
                f"{table.players[seat]} won every game, so can't have {table.game_points[seat]} game points. "
                "Swap the game points, or add the drawn game that was left out.",
                _POINTS,
            )
    agreed = not any(score.wins) and not score.drawn_games
    if terms.points and not terms.knockout and not (agreed or score.game_points or table.game_points):
        return _Error(
            "points-missing",
            f"the game points of {listed(table.players)} are missing. Enter the cards left in hand. "
            'If the slip is lost, enter "unknown" as the game points, or ? for a hand on a score pad.',
        )
    return None
