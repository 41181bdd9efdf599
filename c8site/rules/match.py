"""Who won a match (guidelines: Matches, Playing for points, Single-elimination tournaments)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from c8site.model import Mark, Round, Table


class MatchTerms(NamedTuple):
    """What a round's matches are played under."""

    best_of: int
    points: bool
    knockout: bool

    @property
    def to_win(self) -> int:
        return self.best_of // 2 + 1


class Score(NamedTuple):
    """A table's totals, in seat order. None stands for figures that nobody counted."""

    wins: tuple[int, ...]
    drawn_games: int = 0
    game_points: tuple[int, ...] | None = None
    cards: tuple[int, ...] | None = None


class Undecided(NamedTuple):
    """The outcome of a table that is not decided, with what it still needs."""

    needs: Literal["a result", "cards", "sudden death"]


class Won(NamedTuple):
    """The outcome of a table that has a winner, with what decided it."""

    winner: str
    by: Literal["games", "game points", "cards", "sudden death", "forfeit", "name"]


class NoWinner(NamedTuple):
    """The outcome of a table that was drawn among those who came, who may be nobody."""

    drew: tuple[str, ...]


class Match(NamedTuple):
    """A table, with its score and outcome worked out."""

    table: Table
    score: Score
    outcome: Undecided | Won | NoWinner

    @property
    def winner(self) -> str | None:
        return self.outcome.winner if isinstance(self.outcome, Won) else None

    @property
    def over(self) -> bool:
        return not isinstance(self.outcome, Undecided)


class PlayedRound(NamedTuple):
    """A recorded round, with each table decided as far as it can be."""

    round: Round
    terms: MatchTerms
    matches: tuple[Match, ...]
    paired: bool = True  # not yet, if it is the last Swiss round and holds only the byes that were chosen for it

    @property
    def number(self) -> int:
        return self.round.number

    @property
    def over(self) -> bool:
        return all(match.over for match in self.matches)


def game_winner(game: Sequence[Mark]) -> int | None:
    """Find the seat that won a game: the one marked W or, failing that, the only empty hand."""
    if "W" in game:
        return game.index("W")
    return game.index(0) if game.count(0) == 1 and "D" not in game else None


def add_up_games(table: Table) -> Score:
    """Add up a score pad. Whoever did not win a game takes a game point for each card in hand."""
    seats = range(len(table.players))
    wins, points, counted = [0] * len(seats), [0] * len(seats), True
    cards: tuple[int, ...] | None = None
    for game in table.games:
        winner = game_winner(game)
        complete = True
        for seat, mark in enumerate(game):
            if seat == winner:
                wins[seat] += 1
            elif isinstance(mark, int):
                points[seat] += mark
            elif table.players[seat] not in table.forfeits:
                complete = counted = False
        cards = tuple(m if isinstance(m, int) else 0 for m in game) if winner is None and complete else None
    return Score(tuple(wins), len(table.games) - sum(wins), tuple(points) if counted else None, cards)


def written_score(table: Table) -> Score | None:
    """Give a table's score as written, from its games or its result, if it has either."""
    points = table.game_points if isinstance(table.game_points, tuple) else None
    if table.games:
        pad = add_up_games(table)
        counted = None if table.game_points == "unknown" else points or pad.game_points
        return Score(pad.wins, pad.drawn_games, counted, table.cards or pad.cards)
    if table.wins is not None:
        return Score(table.wins, table.drawn_games, points, table.cards)
    return None


def decide(table: Table, terms: MatchTerms) -> Match:
    """Work out who won a table, as far as its facts tell."""
    present = [seat for seat, name in enumerate(table.players) if name not in table.forfeits]
    zeros = (0,) * len(table.players)
    if not present:
        return Match(table, Score(zeros), NoWinner(()))
    if len(present) == 1:
        name = table.players[present[0]]
        return Match(table, Score(_straight_win(table, name, terms), 0, zeros), Won(name, "forfeit"))
    score = written_score(table)
    if score is None:
        points = table.game_points if isinstance(table.game_points, tuple) else None
        if terms.knockout and (table.cards or table.sudden_death):
            score = Score(zeros, 0, points, table.cards)
        elif table.winner:
            return Match(table, Score(_straight_win(table, table.winner, terms), 0, points), Won(table.winner, "name"))
        else:
            return Match(table, Score(zeros), Undecided("a result"))
    most = max(score.wins)
    leaders = [seat for seat in present if score.wins[seat] == most] or present
    if len(leaders) == 1:
        return Match(table, score, Won(table.players[leaders[0]], "games"))
    if terms.knockout:
        return Match(table, score, _level_knockout(table, score, leaders))
    return Match(table, score, _level_match(table, score, leaders, terms))


def _straight_win(table: Table, winner: str, terms: MatchTerms) -> tuple[int, ...]:
    """Give the games of a forfeit, or of a winner with no score. Ruling: 2-0, or 1-0 in best of one."""
    return tuple(terms.to_win * (name == winner) for name in table.players)


def seats_with_fewest(figures: Sequence[int], seats: Sequence[int]) -> list[int]:
    """Pick, among these seats, those with the lowest figure."""
    least = min(figures[seat] for seat in seats)
    return [seat for seat in seats if figures[seat] == least]


def _level_match(table: Table, score: Score, leaders: list[int], terms: MatchTerms) -> Won | NoWinner:
    """Settle a level match outside a knock-out, where the fewest game points win.

    Ruling: if they are shared, the whole table draws. If the slip is lost, `winner` settles it.
    """
    if terms.points and score.game_points and len(best := seats_with_fewest(score.game_points, leaders)) == 1:
        return Won(table.players[best[0]], "game points")
    if table.game_points == "unknown" and table.winner:
        return Won(table.winner, "name")
    return NoWinner(tuple(name for name in table.players if name not in table.forfeits))


def _level_knockout(table: Table, score: Score, leaders: list[int]) -> Won | Undecided:
    """Settle a level knock-out match by the fewest cards in hand, and then by sudden death.

    Ruling: the hand is that of the last, unfinished game.
    """
    if score.cards and len(leaders := seats_with_fewest(score.cards, leaders)) == 1:
        return Won(table.players[leaders[0]], "cards")
    level = [table.players[seat] for seat in leaders]
    if table.sudden_death and table.sudden_death in level:
        return Won(table.sudden_death, "sudden death")
    if table.winner and table.winner in level:
        return Won(table.winner, "name")
    return Undecided("sudden death" if score.cards else "cards")


def looks_half_typed(match: Match, terms: MatchTerms) -> bool:
    """Whether a match stops short of the wins needed, with no drawn or unfinished game to show that time ran out."""
    table, score = match.table, match.score
    timed_out = game_winner(table.games[-1]) is None if table.games else score.drawn_games > 0
    settled = table.winner or table.cards or table.sudden_death
    return 0 < max(score.wins) < terms.to_win and not (timed_out or settled)
