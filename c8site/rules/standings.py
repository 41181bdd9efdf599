"""Swiss standings (guidelines: Swiss-style tournaments). The six steps are data: see `STEPS`."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from c8site.model import Settings
from c8site.rules.match import Match, Won
from c8site.rules.schedule import Played

WIN, DRAW = 3, 1
GAME_WON, GAME_LOST, BYE = 1, -2, 2


class Step(NamedTuple):
    key: str  # its name in the results document
    label: str
    short: str
    more_is_better: bool
    meaning: str


STEPS = (
    Step("match_points", "match points", "Pts", True, f"{WIN} for a match win or a bye, {DRAW} for a draw."),
    Step("game_points", "game points", "GP", False, "Cards left in hand in games not won. Fewer is better."),
    Step(
        "tiebreak_points", "tie-breaker points", "TB", True,
        "Early wins count more: a win earns one for each round that is still to come.",
    ),
    Step(
        "secondary_points", "secondary points", "Sec", True,
        f"+{GAME_WON} for a game won, −{-GAME_LOST} for a game lost, +{BYE} for a bye.",
    ),
    Step(
        "defeated_match_points", "beaten opponents' match points", "OppPts", True,
        "The match points of everyone this player beat. A bye counts as their best-ranked opponent.",
    ),
    Step(
        "defeated_tiebreak_points", "beaten opponents' tie-breaker points", "OppTB", True,
        "The tie-breaker points of the same opponents.",
    ),
)  # fmt: skip
OWN_STEPS = 4  # the first four come from a player's own matches; the last two from their opponents'


class Line(NamedTuple):
    """What one round did for one player."""

    round: int
    result: Literal["win", "loss", "draw", "bye", "forfeit", "missed"]
    figures: tuple[int, int, int, int]
    opponents: tuple[str, ...] = ()
    match: Match | None = None


class Standing(NamedTuple):
    rank: int
    player: str
    record: tuple[int, int, int]  # wins, losses, draws
    figures: tuple[int, ...]  # one for each of STEPS
    lines: tuple[Line, ...]
    bye_counts_as: str | None


def steps_in_use(settings: Settings) -> list[int]:
    return [n for n in range(len(STEPS)) if (n != 1 or settings.points) and (n < 2 or settings.tie_breakers)]


def order(figures: Sequence[int], steps: Sequence[int]) -> tuple[int, ...]:
    """A key that sorts the better figures first."""
    return tuple([-figures[n] if STEPS[n].more_is_better else figures[n] for n in steps])


def deciding_step(one: Standing, other: Standing, settings: Settings) -> int | None:
    return next((n for n in steps_in_use(settings) if one.figures[n] != other.figures[n]), None)


def ledger(names: Sequence[str], rounds: Sequence[Played], last_round: int) -> dict[str, list[Line]]:
    """Each player's lines. A table that is still playing gives none.

    Ruling: staying away must not beat playing. A round missed or forfeited costs the games of a straight loss and the
    most game points that anyone took in it. A lost slip costs everyone but its winner those game points too.
    """
    lines: dict[str, list[Line]] = {name: [] for name in names}
    for played in rounds:
        number, terms = played.number, played.terms
        over = [match for match in played.matches if match.over]
        worst = max((max(m.score.game_points or (0,)) for m in over), default=0) if terms.points else 0
        away = (0, worst, 0, GAME_LOST * terms.to_win)
        for match in over:
            table, score, winner = match.table, match.score, match.winner
            games = sum(score.wins)
            for seat, name in enumerate(table.players):
                opponents = table.players[:seat] + table.players[seat + 1 :]
                if name in table.forfeits:
                    lines[name].append(Line(number, "forfeit", away, opponents, match))
                    continue
                points = score.game_points[seat] if score.game_points and terms.points else 0
                if table.game_points == "unknown" and name != winner:
                    points = worst
                secondary = GAME_WON * score.wins[seat] + GAME_LOST * (games - score.wins[seat])
                if name == winner:
                    line = Line(number, "win", (WIN, points, last_round - number, secondary), opponents, match)
                elif isinstance(match.outcome, Won):
                    line = Line(number, "loss", (0, points, 0, secondary), opponents, match)
                else:
                    line = Line(number, "draw", (DRAW, points, 0, secondary), opponents, match)
                lines[name].append(line)
        for bye in played.round.byes:
            lines[bye.player].append(Line(number, "bye", (WIN, 0, last_round - number, BYE)))
        for name in lines.keys() - played.round.players:
            lines[name].append(Line(number, "missed", away))
    return lines


def record_of(lines: Sequence[Line]) -> tuple[int, int, int]:
    """Wins, losses and draws. A bye is a win and a forfeit a loss; a missed round is neither."""
    count = [line.result for line in lines].count
    return count("win") + count("bye"), count("loss") + count("forfeit"), count("draw")


def beaten(line: Line, bye_counts_as: str | None) -> tuple[str, ...]:
    """Whose points this line brings into steps 5 and 6."""
    if line.result == "bye" and bye_counts_as:
        return (bye_counts_as,)
    return line.opponents if line.result == "win" else ()


def sums(row: Standing, step: int, rows: Mapping[str, Standing]) -> list[int]:
    """What each round added to one of a player's figures."""
    if step < OWN_STEPS:
        return [line.figures[step] for line in row.lines]
    source = 0 if step == OWN_STEPS else 2
    return [sum(rows[name].figures[source] for name in beaten(line, row.bye_counts_as)) for line in row.lines]


def rank(lines: Mapping[str, Sequence[Line]], settings: Settings) -> list[Standing]:
    """Best first. Players whom no step separates share a rank, and keep the order of the player list."""
    own = {
        name: tuple(map(sum, zip((0, 0, 0, 0), *[line.figures for line in its], strict=True)))
        for name, its in lines.items()
    }
    steps = steps_in_use(settings)
    rows = []
    for name, its in lines.items():
        stand_in = None
        if "bye" in [line.result for line in its]:
            # Ruling: a bye stands for the best opponent met, by steps 1 to 4, whatever the result.
            met = (other for line in its for other in line.opponents)
            stand_in = min(met, key=lambda other: (order(own[other], range(OWN_STEPS)), other), default=None)
        defeated = [own[other] for line in its for other in beaten(line, stand_in)]
        figures = (*own[name], sum([d[0] for d in defeated]), sum([d[2] for d in defeated]))
        rows.append((order(figures, steps), name, record_of(its), figures, tuple(its), stand_in))
    rows.sort(key=lambda row: row[0])
    ranks: dict[tuple[int, ...], int] = {}
    return [Standing(ranks.setdefault(row[0], n), *row[1:]) for n, row in enumerate(rows, 1)]
