"""The leaders' ranks, round by round, as coordinates for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from c8site.rules.standings import Standing
from c8site.wording import ordinal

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
    """`after` has the standings after each round. The scale is widest at the top, where the leaders are."""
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
