"""The standings as rows of a table, each player's neighbours in them, and the chart of ranks by round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from c8site.club.privacy import PublicEvent, PublicName
from c8site.render.sentences import exits_in_words
from c8site.rules.results import Results
from c8site.rules.standings import MATCH_POINTS, Figures, Standing, Step, separating_step
from c8site.wording import ordinal


@dataclass(slots=True, kw_only=True)
class StandingRow:
    rank: int | str  # a dash for someone who is not ranked
    ranked: bool
    who: PublicName
    record: str
    figures: list[str]  # one for each step in use
    decisive: list[int]  # the columns of the tie-breaks that settle this rank
    tie_break: str  # the same in words, for a screen too narrow for the columns
    tags: str
    cut_line: bool  # it is drawn under this row


def with_minus_sign(number: int) -> str:
    """Writes a figure with a true minus sign."""
    return f"−{-number}" if number < 0 else str(number)


def standing_rows(event: PublicEvent, standings: Sequence[Standing], number: int) -> list[StandingRow]:
    """The standings after round `number`."""
    results = event.results
    steps = results.steps
    tags, deciding = _Tags(results, number), tie_breaks(results, standings, number)
    if tags.losses is not None:  # among those who are still in, the unbeaten come first
        lost = tags.losses
        standings = sorted(standings, key=lambda row: (row.rank, row.rank == 1 and lost[row.player]))
    cut = set(results.cut.seeds) if results.cut and number >= len(results.group_stage) > 0 else set()
    line = max((n for n, row in enumerate(standings) if row.player in cut and row.ranked), default=None)
    rows, places = [], [Figures._fields.index(step.key) for step in steps]
    for n, row in enumerate(standings):
        figures = [with_minus_sign(row.figures[place]) for place in places]
        decisive, tie_break = [], ""
        if row.player in deciding:
            decisive = sorted(map(steps.index, deciding[row.player]))
            tie_break = ", ".join([f"{steps[column].label} {figures[column]}" for column in decisive])
        wins, losses, draws = row.record
        rows.append(
            StandingRow(
                rank=row.rank if row.ranked else "–",
                ranked=row.ranked,
                who=event.who[row.player],
                record=f"{wins}–{losses}–{draws}",
                figures=figures,
                decisive=decisive,
                tie_break=tie_break,
                tags=", ".join(tags.of(row)) if row.ranked else "not ranked",
                cut_line=n == line and n + 1 < len(standings),
            )
        )
    return rows


class _Tags:
    """Works out the few words under a name in the standings, such as "dropped"."""

    def __init__(self, results: Results, number: int) -> None:
        self.results, self.number = results, number
        self.knockout = knockout = results.knockout if number > len(results.group_stage) else None
        self.seeds = set(knockout.seeds if knockout else ())
        self.where = exits_in_words(results) if knockout else {}
        self.tied = results.cut.tied if results.knockout and results.cut and number >= len(results.group_stage) else []
        self.byes: dict[str, list[str]] = {}
        for played in results.group_stage[:number]:
            for bye in played.round.byes:
                self.byes.setdefault(bye.player, []).append(f"bye in round {played.number}")
        self.losses: Counter[str] | None = None  # while a double elimination runs
        if knockout and knockout.double and (number < len(results.rounds) or results.status == "running"):
            self.losses = [*knockout.losses_before, knockout.losses][number + 1 - knockout.first_round]

    def of(self, row: Standing) -> list[str]:
        tags = [state] if (state := self._state(row.player)) else []
        if row.player in self.tied:
            tags.append("level on the cut line")
        return tags + self.byes.get(row.player, [])

    def _state(self, name: str) -> str:
        results, knockout, player = self.results, self.knockout, self.results.players[name]
        if results.placings_only:
            return "" if player.final_place else "no place on record"
        if knockout and name in self.where and knockout.exits[name].round <= self.number:
            if name in knockout.playing_for_third and self.number == len(results.rounds):
                if knockout.third_place and knockout.third_place.over:
                    return f"{'won' if name == knockout.third else 'lost'} the match for third"
                if results.status == "running":
                    return "plays for third"
            return f"out in {self.where[name]}"
        if player.left_before(self.number + 1):
            return "dropped"
        if self.losses is not None and name in self.seeds and player.is_in(self.number):
            return "one loss" if self.losses[name] else "unbeaten"
        return f"sits out round {self.number}" if self.number in player.sits_out and not knockout else ""


class Rival(NamedTuple):
    """Another player's row, and the step of the ranking that parts the two."""

    row: Standing
    step: Step | None  # the first that parts the two


class RankAndRivals(NamedTuple):
    """The players who share a rank, and the rivals on either side of it."""

    level: list[Standing]  # everyone on this rank
    neighbours: list[Rival]  # the next above, then the next below


def ranks_and_rivals(rows: Sequence[Standing], steps: Sequence[Step]) -> dict[str, RankAndRivals]:
    """Finds each player's neighbours in the standings, and what parts them.

    Players who share a rank share their figures too, so each gap is looked at once.
    """
    groups = [RankAndRivals(level, []) for level in _levels(rows)]
    for upper, lower in pairwise(groups):
        step = separating_step(upper.level[-1], lower.level[0], steps)
        upper.neighbours.append(Rival(lower.level[0], step))
        lower.neighbours.append(Rival(upper.level[-1], step))
    return {row.player: group for group in groups for row in group.level}


def rivals_across_the_cut(results: Results) -> dict[str, Rival]:
    """Pairs each player who missed the cut with the last player who made it."""
    if not (results.knockout and results.cut):
        return {}
    seeds, steps = set(results.cut.seeds), results.steps
    rows = [row for row in results.group_standings if row.ranked]
    last = next((row for row in reversed(rows) if row.player in seeds), None)
    outside = (row for row in rows if row.player not in seeds)
    there = (row for row in outside if results.players[row.player].is_in(results.group_rounds + 1))
    return {row.player: Rival(last, separating_step(row, last, steps)) for row in there if last}


def tie_breaks(results: Results, rows: Sequence[Standing], number: int) -> dict[str, list[Step]]:
    """The steps after match points that settle each player's rank after round `number`, or their place in the cut."""
    found: dict[str, list[Step]] = {}
    for names, step in _gaps(results, rows, number) if results.group_stage else ():
        if step and step != MATCH_POINTS:
            for name in names:
                if step not in found.setdefault(name, []):
                    found[name].append(step)
    return found


def _gaps(results: Results, rows: Sequence[Standing], number: int) -> Iterator[tuple[list[str], Step | None]]:
    """Finds the rows on either side of each, and what parts them."""
    if results.knockout and number > len(results.group_stage):
        seeds = set(results.knockout.seeds)
        rows = [row for row in rows if row.player not in seeds]
    for upper, lower in pairwise(_levels(rows)):
        yield [row.player for row in upper + lower], separating_step(upper[-1], lower[0], results.steps)
    for name, rival in rivals_across_the_cut(results).items() if number >= len(results.group_stage) else ():
        yield [name, rival.row.player], rival.step


def _levels(rows: Sequence[Standing]) -> list[list[Standing]]:
    """The ranked players, in a list for each rank."""
    return [list(level) for _, level in groupby([row for row in rows if row.ranked], attrgetter("rank"))]


LEADERS = 5
LEFT, RIGHT, TOP, BOTTOM = 34, 330, 14, 170


@dataclass(frozen=True, kw_only=True)
class ChartLine:
    name: str
    style: int
    points: str
    path: str  # the same in words


@dataclass(frozen=True, kw_only=True)
class Chart:
    lines: list[ChartLine]
    ranks: list[tuple[int, float]]
    rounds: list[tuple[int, float]]
    left: int = LEFT
    right: int = RIGHT


def rank_chart(after: Sequence[Sequence[Standing]]) -> Chart | None:
    """Plots the leaders' ranks, from the standings `after` each round. The scale is widest at the top."""
    if len(after) < 2:
        return None
    ranks = [{row.player: row.rank for row in rows} for rows in after]
    leaders = [row.player for row in after[-1][:LEADERS] if row.ranked]
    worst = max([2, *(round_[name] for round_ in ranks for name in leaders)])

    def y(rank: int) -> float:
        return round(TOP + (BOTTOM - TOP) * (sqrt(rank) - 1) / (sqrt(worst) - 1), 1)

    xs = [round(LEFT + (RIGHT - LEFT) * n / (len(after) - 1), 1) for n in range(len(after))]
    lines = []
    for n, name in enumerate(leaders):
        points = []
        for x, round_ in zip(xs, ranks, strict=True):
            level = [other for other in leaders if round_[other] == round_[name]]  # side by side, not on top
            points.append(f"{x},{y(round_[name]) + 3 * level.index(name) - 1.5 * (len(level) - 1):g}")
        path = ", ".join(ordinal(round_[name]) for round_ in ranks)
        lines.append(ChartLine(name=name, style=n, points=" ".join(points), path=path))
    marks = [1]
    for rank in range(2, worst + 1):
        if y(rank) - y(marks[-1]) > 17:
            marks.append(rank)
    rounds = list(enumerate(xs, 1))[:: len(xs) // 14 + 1]
    return Chart(lines=lines, ranks=[(rank, y(rank)) for rank in marks], rounds=rounds)
