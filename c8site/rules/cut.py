"""The top cut, which is c8site's addition: who plays it, and what each player needs in the last Swiss round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from c8site.model import Event
from c8site.rules.lots import Lots
from c8site.rules.match import PlayedRound
from c8site.rules.standings import DRAW, WIN, Standing

Chance = Literal["in", "depends", "out"]
OUTCOMES = ((WIN, 0), (DRAW, DRAW), (0, WIN))
NOBODY = -WIN - 1  # the points of someone who can't be in the cut: no result lifts them level with anyone


class Cut(NamedTuple):
    """The players of a top cut, best seed first."""

    seeds: list[str]
    earned: list[str]  # by the standings; other than `seeds` when the recorded cut has other players
    tied: list[str]  # level across the line, so that the draw chose among them


def choose_cut(event: Event, swiss: Sequence[Standing], first_round: int, rounds: Sequence[PlayedRound]) -> Cut:
    """Pick the best players who are still in. Once the cut is recorded, those who play in it are the cut."""
    size = event.settings.top_cut or 0
    lots = Lots(event, "cut")
    rank = {row.player: row.rank for row in swiss}
    ranked = sorted(rank, key=lambda name: (rank[name], lots.of(name)))
    present = {player.name for player in event.players if player.is_in(first_round)}
    eligible = [name for name in ranked if name in present]
    earned = eligible[:size]
    on_the_line = len(eligible) > size and rank[eligible[size]] == rank[earned[-1]]
    tied = [name for name in eligible if rank[name] == rank[earned[-1]]] if on_the_line else []
    listed = {name for played in rounds for name in played.round.players}
    if not listed:
        return Cut(earned, earned, tied)
    # A high seed's bye need not be written down.
    lowest = max(rank[name] for name in listed)
    waiting = [name for name in earned if name not in listed and rank[name] <= lowest]
    barred = {player.name for player in event.players if player.disqualified}
    if not listed.union(waiting).issuperset(earned):  # a place may have gone to one who was disqualified later
        waiting += [name for name in ranked if name in barred and name not in listed and rank[name] <= lowest]
    chosen = listed.union(waiting[: max(0, size - len(listed))])
    seeds = [name for name in ranked if name in chosen]
    earned = [name for name in ranked if name in present or (name in barred and name in chosen)][:size]
    same_ranks = [rank[name] for name in seeds] == [rank[name] for name in earned]
    return Cut(seeds, seeds if same_ranks else earned, tied)


class CutOutlook(NamedTuple):
    """A player's chance of making the cut after each result of their last match."""

    win: Chance
    draw: Chance
    loss: Chance


class CutProspects(NamedTuple):
    """Each player's chance of making the cut, by name."""

    playing: dict[str, CutOutlook]  # for those at an open table
    done: dict[str, Chance]  # for those whose match points can no longer change


def cut_prospects(points: Mapping[str, int], open_tables: Sequence[Sequence[str]], places: int) -> CutProspects:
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
    def outlook(own: int, other: int) -> CutOutlook:
        def chance(score: int, opponents_score: int) -> Chance:
            most_level = reach(score)[1] - max(_reaching(own, other, score)) + (opponents_score >= score)
            fewest_above = reach(score + 1)[0] - min(_reaching(own, other, score + 1)) + (opponents_score > score)
            return verdict(most_level, fewest_above)

        return CutOutlook(*(chance(own + gained, other + given) for gained, given in OUTCOMES))

    return CutProspects(
        {name: outlook(points[name], points.get(other, NOBODY)) for name, other in opponent.items() if name in points},
        {name: verdict(reach(own)[1] - 1, reach(own + 1)[0]) for name, own in points.items() if name not in opponent},
    )


def _reaching(a: int, b: int, score: int) -> list[int]:
    """For each outcome of a table, how many of its two players end on this score or more."""
    return [(a + to_a >= score) + (b + to_b >= score) for to_a, to_b in OUTCOMES]
