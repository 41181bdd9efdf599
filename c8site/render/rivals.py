"""Whom each player's rank is measured against: those next to them, and the last player into the top cut."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from c8site.model import Settings
from c8site.rules.results import Results
from c8site.rules.standings import MATCH_POINTS, Standing, Step, separating_step


class Rival(NamedTuple):
    row: Standing
    step: Step | None  # the first that parts the two


class Position(NamedTuple):
    level: list[Standing]  # everyone on this rank
    neighbours: list[Rival]  # the next above, then the next below


def positions(rows: Sequence[Standing], settings: Settings) -> dict[str, Position]:
    """Players who share a rank share their figures too, so each gap is looked at once."""
    groups = [Position(level, []) for level in _levels(rows)]
    for upper, lower in pairwise(groups):
        step = separating_step(upper.level[-1], lower.level[0], settings)
        upper.neighbours.append(Rival(lower.level[0], step))
        lower.neighbours.append(Rival(upper.level[-1], step))
    return {row.player: group for group in groups for row in group.level}


def across_the_cut(results: Results) -> dict[str, Rival]:
    """Once the cut is known: for each who was there for it and is not in it, the last player who is."""
    if not (results.knockout and results.cut):
        return {}
    seeds, settings = set(results.cut.seeds), results.settings
    rows = [row for row in results.swiss_standings if row.ranked]
    last = next((row for row in reversed(rows) if row.player in seeds), None)
    outside = (row for row in rows if row.player not in seeds)
    there = (row for row in outside if results.players[row.player].is_in(results.swiss_rounds + 1))
    return {row.player: Rival(last, separating_step(row, last, settings)) for row in there if last}


def tie_breaks(results: Results, rows: Sequence[Standing], number: int) -> dict[str, list[Step]]:
    """The steps after match points that settle each player's rank after round `number`, or their place in the cut."""
    found: dict[str, list[Step]] = {}
    for names, step in _gaps(results, rows, number) if results.swiss else ():
        if step and step is not MATCH_POINTS:
            for name in names:
                if step not in found.setdefault(name, []):
                    found[name].append(step)
    return found


def _gaps(results: Results, rows: Sequence[Standing], number: int) -> Iterator[tuple[list[str], Step | None]]:
    """Those on either side of each, and what parts them."""
    if results.knockout and number > len(results.swiss):
        seeds = set(results.knockout.seeds)
        rows = [row for row in rows if row.player not in seeds]
    for upper, lower in pairwise(_levels(rows)):
        yield [row.player for row in upper + lower], separating_step(upper[-1], lower[0], results.settings)
    for name, rival in across_the_cut(results).items() if number >= len(results.swiss) else ():
        yield [name, rival.row.player], rival.step


def _levels(rows: Sequence[Standing]) -> list[list[Standing]]:
    """The ranked players, in a list for each rank."""
    return [list(level) for _, level in groupby([row for row in rows if row.ranked], attrgetter("rank"))]
