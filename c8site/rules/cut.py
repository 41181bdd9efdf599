"""Who plays the top cut after the Swiss rounds: c8site's addition to the guidelines."""

from collections.abc import Sequence
from typing import NamedTuple

from c8site.model import Event
from c8site.rules.lots import Lots
from c8site.rules.match import Played
from c8site.rules.standings import Standing


class Cut(NamedTuple):
    """The players of a top cut, best seed first."""

    seeds: list[str]
    earned: list[str]  # by the standings; other than `seeds` when the recorded cut has other players
    tied: list[str]  # level across the line, so that the draw chose among them


def choose(event: Event, swiss: Sequence[Standing], first_round: int, rounds: Sequence[Played]) -> Cut:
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
