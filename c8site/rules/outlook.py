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
    win: Chance
    draw: Chance
    loss: Chance


def outlooks(points: Mapping[str, int], open_tables: Sequence[Sequence[str]], places: int) -> dict[str, Outlook]:
    """By match points alone, over every outcome of the other open tables. `points` has those who may be in the cut.

    Tables don't depend on each other, so the most and the fewest players who can reach a score are sums over tables.
    """
    playing = {name for table in open_tables for name in table}
    settled = Counter(score for name, score in points.items() if name not in playing)
    tables = Counter((points.get(a, NOBODY), points.get(b, NOBODY)) for a, b in open_tables)

    @cache
    def reach(score: int) -> tuple[int, int]:
        """The fewest and the most players who can end on this score or more."""
        fewest = most = sum(count for other, count in settled.items() if other >= score)
        for (a, b), count in tables.items():
            at_table = _reaching(a, b, score)
            fewest, most = fewest + count * min(at_table), most + count * max(at_table)
        return fewest, most

    @cache
    def outlook(own: int, other: int) -> Outlook:
        def chance(score: int, opponent: int) -> Chance:
            most_level = reach(score)[1] - max(_reaching(own, other, score)) + (opponent >= score)
            fewest_above = reach(score + 1)[0] - min(_reaching(own, other, score + 1)) + (opponent > score)
            return "in" if most_level < places else "out" if fewest_above >= places else "depends"

        return Outlook(*(chance(own + gained, other + given) for gained, given in OUTCOMES))

    seats = (seat for a, b in open_tables for seat in ((a, b), (b, a)))
    return {name: outlook(points[name], points.get(other, NOBODY)) for name, other in seats if name in points}


def _reaching(a: int, b: int, score: int) -> list[int]:
    """For each outcome of a table, how many of its two players end on this score or more."""
    return [(a + to_a >= score) + (b + to_b >= score) for to_a, to_b in OUTCOMES]
