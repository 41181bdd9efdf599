"""The standings of a group stage (guidelines: Swiss-style tournaments).

Each step of a ranking is data. A format lists its steps as its ladder, and sorting, columns and reasons follow that.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from c8site.model import Settings
from c8site.rules.match import Match, PlayedRound, Won

WIN, DRAW = 3, 1
GAME_WON, GAME_LOST, BYE = 1, -2, 2


class OwnFigures(NamedTuple):
    """The figures that come from a player's own matches."""

    match_points: int = 0
    game_points: int = 0
    tiebreak_points: int = 0
    secondary_points: int = 0


class Figures(NamedTuple):
    """Every figure that a ladder can rank by."""

    match_points: int
    game_points: int
    tiebreak_points: int
    secondary_points: int
    defeated_match_points: int
    defeated_tiebreak_points: int
    head_to_head_points: int


class PlayerRound(NamedTuple):
    """What one round did for one player."""

    round: int
    result: Literal["win", "loss", "draw", "bye", "forfeit", "missed"]
    figures: OwnFigures
    opponents: tuple[str, ...] = ()
    match: Match | None = None


class Standing(NamedTuple):
    """One player's row of the standings."""

    rank: int
    player: str
    record: tuple[int, int, int]  # wins, losses, draws
    figures: Figures
    lines: tuple[PlayerRound, ...]
    bye_counts_as: str | None
    ranked: bool = True


class Step(NamedTuple):
    """One step of a ranking: a figure, whether more is better, and how to explain it."""

    key: str  # its name in `Figures` and in the results document
    label: str
    short: str
    more_is_better: bool
    definition: str
    for_a_bye: str = ""
    adds_up: "Step | None" = None  # this figure of the opponents beaten

    @property
    def meaning(self) -> str:
        """The step's definition, with what a bye counts as."""
        return f"{self.definition} {self.for_a_bye}".rstrip()

    def of(self, figures: Figures | OwnFigures) -> int:
        figure: int = getattr(figures, self.key)
        return figure


MATCH_POINTS = Step(
    "match_points", "match points", "Pts", True, f"{WIN} for a match win, {DRAW} for a draw.", "A bye is a win."
)
GAME_POINTS = Step("game_points", "game points", "GP", False, "Cards left in hand in games not won. Fewer is better.")
TIEBREAK_POINTS = Step(
    "tiebreak_points", "tie-breaker points", "TB", True,
    "Early wins count more: a win earns one for each round that is still to come.",
)  # fmt: skip
SECONDARY_POINTS = Step(
    "secondary_points", "secondary points", "Sec", True,
    f"+{GAME_WON} for a game won, −{-GAME_LOST} for a game lost.", f"A bye is +{BYE}.",
)  # fmt: skip
DEFEATED_MATCH_POINTS = Step(
    "defeated_match_points", "beaten opponents' match points", "OppPts", True,
    "The match points of everyone this player beat.", "A bye counts as their best-ranked opponent.", MATCH_POINTS,
)  # fmt: skip
DEFEATED_TIEBREAK_POINTS = Step(
    "defeated_tiebreak_points", "beaten opponents' tie-breaker points", "OppTB", True,
    "The tie-breaker points of the same opponents.", "", TIEBREAK_POINTS,
)  # fmt: skip
HEAD_TO_HEAD_POINTS = Step(
    "head_to_head_points", "head-to-head points", "H2H", True,
    "The match points from the matches among all who are level so far.",
)  # fmt: skip
STEPS = (MATCH_POINTS, GAME_POINTS, TIEBREAK_POINTS, SECONDARY_POINTS, DEFEATED_MATCH_POINTS, DEFEATED_TIEBREAK_POINTS)


def ranking_steps(ladder: Sequence[Step], settings: Settings) -> list[Step]:
    """Pick the steps of a ladder that count under these settings."""
    return [
        step
        for step in ladder
        if (settings.points if step == GAME_POINTS else settings.tie_breakers or step == MATCH_POINTS)
    ]


def figures_sort_key(figures: Figures | OwnFigures, steps: Sequence[Step]) -> tuple[int, ...]:
    """A key that sorts the better figures first."""
    return tuple([-getattr(figures, s.key) if s.more_is_better else getattr(figures, s.key) for s in steps])


def separating_step(one: Standing, other: Standing, steps: Sequence[Step]) -> Step | None:
    """Find the first step on which two players differ."""
    for step in steps:
        if step.of(one.figures) != step.of(other.figures):
            return step
    return None


def rounds_by_player(
    names: Sequence[str], rounds: Sequence[PlayedRound], last_round: int, missed: bool
) -> dict[str, list[PlayerRound]]:
    """List each player's lines. An open table gives none, and without `missed` nor does a round that they are not in.

    Ruling: staying away must not beat playing. A round missed or forfeited costs the games of a straight loss and the
    most game points that anyone took in it. A lost slip costs everyone but its winner those game points too.
    """
    lines: dict[str, list[PlayerRound]] = {name: [] for name in names}
    for played in rounds:
        number, terms = played.number, played.terms
        over = [match for match in played.matches if match.over]
        worst = max((max(m.score.game_points or (0,)) for m in over), default=0) if terms.points else 0
        away = OwnFigures(0, worst, 0, GAME_LOST * terms.to_win)
        for match in over:
            table, score, winner = match.table, match.score, match.winner
            games = sum(score.wins)
            for seat, name in enumerate(table.players):
                opponents = table.players[:seat] + table.players[seat + 1 :]
                if name in table.forfeits:
                    lines[name].append(PlayerRound(number, "forfeit", away, opponents, match))
                    continue
                points = score.game_points[seat] if score.game_points and terms.points else 0
                if table.game_points == "unknown" and name != winner:
                    points = worst
                secondary = GAME_WON * score.wins[seat] + GAME_LOST * (games - score.wins[seat])
                if name == winner:
                    line = PlayerRound(
                        number, "win", OwnFigures(WIN, points, last_round - number, secondary), opponents, match
                    )
                elif isinstance(match.outcome, Won):
                    line = PlayerRound(number, "loss", OwnFigures(0, points, 0, secondary), opponents, match)
                else:
                    line = PlayerRound(number, "draw", OwnFigures(DRAW, points, 0, secondary), opponents, match)
                lines[name].append(line)
        for bye in played.round.byes:
            lines[bye.player].append(PlayerRound(number, "bye", OwnFigures(WIN, 0, last_round - number, BYE)))
        for name in lines.keys() - played.round.players if missed and played.paired else ():
            lines[name].append(PlayerRound(number, "missed", away))
    return lines


def record_of(lines: Sequence[PlayerRound]) -> tuple[int, int, int]:
    """Count wins, losses and draws. A bye is a win and a forfeit a loss, and a missed round is neither."""
    count = [line.result for line in lines].count
    return count("win") + count("bye"), count("loss") + count("forfeit"), count("draw")


def beaten_opponents(line: PlayerRound, bye_counts_as: str | None) -> tuple[str, ...]:
    """List the opponents whom a line counts as beaten."""
    if line.result == "bye" and bye_counts_as:
        return (bye_counts_as,)
    return line.opponents if line.result == "win" else ()


def figure_by_round(row: Standing, step: Step, rows: Mapping[str, Standing]) -> list[int]:
    """What each of a player's lines added to one of their figures."""
    if step == HEAD_TO_HEAD_POINTS:
        return [_among_equals(line, row.figures, [rows[name].figures for name in line.opponents]) for line in row.lines]
    if (source := step.adds_up) is None:
        return [getattr(line.figures, step.key) for line in row.lines]
    added = [0] * len(row.lines)
    for n, line in enumerate(row.lines):
        for name in beaten_opponents(line, row.bye_counts_as):
            added[n] += source.of(rows[name].figures)
    return added


def _among_equals(line: PlayerRound, own: Figures | OwnFigures, opponents: Sequence[Figures | OwnFigures]) -> int:
    """Give a line's match points if its opponent is level on match points and game points, and otherwise 0."""
    return line.figures.match_points if any(own[:2] == other[:2] for other in opponents) else 0


def rank(lines: Mapping[str, Sequence[PlayerRound]], ladder: Sequence[Step], settings: Settings) -> list[Standing]:
    """Rank the players, best first. Those whom no step separates share a rank, and keep the order of the list."""
    own = {
        name: OwnFigures(*map(sum, zip(*[line.figures for line in its], strict=True))) for name, its in lines.items()
    }
    steps, own_steps = ranking_steps(ladder, settings), [step for step in ladder if step.key in OwnFigures._fields]
    head_to_head = HEAD_TO_HEAD_POINTS in ladder
    rows = []
    for name, its in lines.items():
        stand_in, their_match_points, their_tiebreak_points = None, 0, 0
        if "bye" in [line.result for line in its]:
            # Ruling: a bye stands for the best opponent met, by steps 1 to 4, whatever the result.
            met = (other for line in its for other in line.opponents)
            stand_in = min(met, key=lambda other: (figures_sort_key(own[other], own_steps), other), default=None)
        for line in its:
            for other in beaten_opponents(line, stand_in):
                their_match_points += own[other].match_points
                their_tiebreak_points += own[other].tiebreak_points
        equals = (_among_equals(line, own[name], [own[other] for other in line.opponents]) for line in its)
        figures = Figures(*own[name], their_match_points, their_tiebreak_points, sum(equals) if head_to_head else 0)
        rows.append((figures_sort_key(figures, steps), name, record_of(its), figures, tuple(its), stand_in))
    rows.sort(key=lambda row: row[0])
    ranks: dict[tuple[int, ...], int] = {}
    return [Standing(ranks.setdefault(row[0], n), *row[1:]) for n, row in enumerate(rows, 1)]


def with_unranked_last(rows: list[Standing], names: Sequence[str]) -> list[Standing]:
    """Put these players last, with no rank. Ruling: everyone else rises by the number of them strictly above."""
    if not names:
        return rows
    others = {row.player: row for row in rows}
    removed = [others.pop(name) for name in names]
    vacated = sorted(row.rank for row in removed)
    risen = [row._replace(rank=row.rank - bisect_left(vacated, row.rank)) for row in others.values()]
    return risen + [row._replace(rank=len(risen) + 1, ranked=False) for row in removed]
