"""What each player needs in the last Swiss round to make the top cut: c8site's addition."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from c8site.rules.standings import DRAW, WIN

Chance = Literal["in", "depends", "out"]
OUTCOMES = ((WIN, 0), (DRAW, DRAW), (0, WIN))
NOBODY = -WIN - 1  # the points of someone who can't be in the cut: no result lifts them level with anyone


class Outlook(NamedTuple):
    """A player's chance of making the cut after each result of their last match."""

    win: Chance
    draw: Chance
    loss: Chance


class Prospects(NamedTuple):
    """Each player's chance of making the cut, by name."""

    playing: dict[str, Outlook]  # for those at an open table
    done: dict[str, Chance]  # for those whose match points can no longer change


def prospects(points: Mapping[str, int], open_tables: Sequence[Sequence[str]], places: int) -> Prospects:
    """Work out who is in or out of the cut by match points alone, over every outcome of the open tables.

    `points` has the players who may be in the cut. Tables don't depend on each other, so the most and the fewest
    players who can reach a score are sums over tables.
    """
    opponent = {name: other for a, b in open_tables for name, other in ((a, b), (b, a))}
    settled = Counter(score for name, score in points.items() if name not in opponent)
    tables = Counter((points.get(a, NOBODY), points.get(b, NOBODY)) for a, b in open_tables)

    @cache
    def reach(score: int) -> tuple[int, int]:
        """The fewest and the most players who can end on this score or more."""
        fewest = most = sum(count for other, count in settled.items() if other >= score)
        for (a, b), count in tables.items():
            at_table = _reaching(a, b, score)
            fewest, most = fewest + count * min(at_table), most + count * max(at_table)
        return fewest, most

    def verdict(most_level: int, fewest_above: int) -> Chance:
        return "in" if most_level < places else "out" if fewest_above >= places else "depends"

    @cache
    def outlook(own: int, other: int) -> Outlook:
        def chance(score: int, opponents_score: int) -> Chance:
            most_level = reach(score)[1] - max(_reaching(own, other, score)) + (opponents_score >= score)
            fewest_above = reach(score + 1)[0] - min(_reaching(own, other, score + 1)) + (opponents_score > score)
            return verdict(most_level, fewest_above)

        return Outlook(*(chance(own + gained, other + given) for gained, given in OUTCOMES))

    return Prospects(
        {name: outlook(points[name], points.get(other, NOBODY)) for name, other in opponent.items() if name in points},
        {name: verdict(reach(own)[1] - 1, reach(own + 1)[0]) for name, own in points.items() if name not in opponent},
    )


def _reaching(a: int, b: int, score: int) -> list[int]:
    """For each outcome of a table, how many of its two players end on this score or more."""
    return [(a + to_a >= score) + (b + to_b >= score) for to_a, to_b in OUTCOMES]
