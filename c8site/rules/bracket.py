"""A fixed bracket for two-player knock-outs: c8site's addition to the guidelines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import count, filterfalse
from typing import Literal, TypeVar

from c8site.model import Round
from c8site.rules.match import Match, PlayedRound

T = TypeVar("T")
Side = Literal["winners", "losers", "final"]


class EmptySeat(Enum):
    """A seat of the tree that holds no player."""

    NOBODY = "nobody will come"
    UNKNOWN = "not yet known"


Seat = str | EmptySeat


@dataclass(eq=False)
class TreeMatch:
    """A match of the tree. A stage is a round, if no round is skipped for want of a table."""

    side: Side
    stage: int
    sources: "tuple[Seat | tuple[Literal['winner', 'loser'], TreeMatch], ...]"
    winner: Seat = EmptySeat.UNKNOWN
    loser: Seat = EmptySeat.UNKNOWN
    match: Match | None = None
    round: int | None = None
    seats: tuple[Seat, ...] = field(default=(EmptySeat.UNKNOWN, EmptySeat.UNKNOWN))

    @property
    def ready(self) -> bool:
        return self.winner is EmptySeat.UNKNOWN and all(isinstance(seat, str) for seat in self.seats)


def rounds_to_one_winner(players: int) -> int:
    """Count the rounds of two-player matches that leave one player unbeaten."""
    return max(players - 1, 0).bit_length()


def seeded_slots(seeds: Sequence[T]) -> list[tuple[T, ...]]:
    """Lay out a seeded first round: 1 meets the last, byes go to the best, and 1 and 2 can meet only in the final."""
    line = [0]
    for _ in range(max(1, rounds_to_one_winner(len(seeds)))):
        line = [n for seed in line for n in (seed, 2 * len(line) - 1 - seed)]
    return [tuple(seeds[n] for n in line[top : top + 2] if n < len(seeds)) for top in range(0, len(line), 2)]


def _entries(first: Round) -> list[tuple[int | None, tuple[str, ...]]]:
    """List each table and bye with its slot. Numbered tables go by their numbers, so their rows may be sorted."""
    tables = first.tables
    if all(table.number for table in tables):
        tables = tuple(sorted(tables, key=lambda table: table.number or 0))
    return [(table.slot, table.players) for table in tables] + [(bye.slot, (bye.player,)) for bye in first.byes]


def seeds_as_recorded(first: Round, seeds: Sequence[str], ranks: Mapping[str, int]) -> list[str]:
    """Order the seeds that share a rank by where the recorded first round put them. With no ranks, all are equal.

    Their order was a draw, or that of the list of players, and neither survives a sorting of that list.
    """
    rank = {name: ranks.get(name, 0) for name in seeds}
    standard = seeded_slots(range(len(seeds)))
    free: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
    for positions in reversed(standard):
        free.setdefault(tuple(rank[seeds[n]] for n in positions), []).append(positions)
    position: dict[str, int] = {}
    for slot, written in _entries(first):
        names = sorted((name for name in written if name in rank), key=rank.__getitem__)
        fitting = standard[slot - 1 : slot] if slot else free.get(tuple(rank[name] for name in names))
        position.update(zip(names, fitting.pop() if fitting else (), strict=False))
    spare = filterfalse(set(position.values()).__contains__, count())
    for name in (*first.players, *seeds):
        if name not in position:
            position[name] = next(spare)
    return sorted(seeds, key=lambda name: (rank[name], position[name]))


def recorded_slots(first: Round, seeds: Sequence[str]) -> list[tuple[str, ...]] | None:
    """Read the tree's first round from the recorded one. Gives None if that fits no tree."""
    standard = seeded_slots(seeds)
    position = {name: n for n, name in enumerate(seeds)}
    listed = set(first.players)
    if listed - position.keys():
        return None
    entries = [(slot, tuple(sorted(names, key=position.__getitem__))) for slot, names in _entries(first)]
    entries += [(None, (name,)) for name in seeds if name not in listed]
    given = {slot: names for slot, names in entries if slot}
    rest = [names for slot, names in entries if not slot]
    if given:
        size = 1 << rounds_to_one_winner(max(*given, len(first.tables) + len(first.byes)))
        if len(given) < max(size, len(standard) // 2):  # else the tree is full, and a newcomer has no place in it
            size = max(size, len(standard))
        if len(entries) > size or size > 2 * len(standard):
            return None
        rest.reverse()
        return [given.get(slot) or (rest.pop() if rest else ()) for slot in range(1, size + 1)]
    if set(standard).issuperset(names for names in rest if names[0] in listed):
        return standard
    queues = {size: [names for names in reversed(rest) if len(names) == size] for size in (1, 2)}
    if len(queues[2]) != sum(len(names) == 2 for names in standard):
        return None
    return [queues[len(names)].pop() for names in standard]


def build_tree(slots: Sequence[tuple[str, ...]], double: bool) -> list[TreeMatch]:
    """Build the tree's matches, each after those that feed it.

    Stage k holds winners' round k and losers' round k - 1.
    """
    upper = [[TreeMatch("winners", 1, (*names, *[EmptySeat.NOBODY] * (2 - len(names)))) for names in slots]]
    while len(upper[-1]) > 1:
        upper.append(_halve(upper[-1], "winner", "winners"))
    nodes = [node for level in upper for node in level]
    if not double:
        return nodes
    if len(upper) == 1:
        return [*nodes, TreeMatch("final", 2, (("winner", nodes[0]), ("loser", nodes[0])))]
    lower = _halve(upper[0], "loser", "losers")
    for n, dropping in enumerate(upper[1:]):
        nodes += lower
        # Each wave drops into a part of the tree that the waves before it did not, which puts off rematches.
        everything, half = len(lower) - 1, len(lower) // 2
        flip = (everything, half, everything ^ half, 0)[n % 4]
        lower = [
            TreeMatch("losers", node.stage + 1, (("loser", dropping[i ^ flip]), ("winner", node)))
            for i, node in enumerate(lower)
        ]
        if len(lower) > 1:
            nodes += lower
            lower = _halve(lower, "winner", "losers")
    final = TreeMatch("final", lower[0].stage + 1, (("winner", upper[-1][0]), ("winner", lower[0])))
    return sorted([*nodes, *lower, final], key=lambda node: node.stage)


def _halve(level: list[TreeMatch], who: Literal["winner", "loser"], side: Side) -> list[TreeMatch]:
    return [TreeMatch(side, a.stage + 1, ((who, a), (who, b))) for a, b in zip(level[::2], level[1::2], strict=True)]


class Bracket:
    """A tree with the recorded rounds played into it. `strays` are the matches that took the event off the tree."""

    def __init__(
        self,
        slots: Sequence[tuple[str, ...]],
        double: bool,
        rounds: Sequence[PlayedRound],
        gone: Callable[[str, int], bool],
    ) -> None:
        self.nodes = build_tree(slots, double)
        self.slots = slots
        self.strays: list[Match] = []
        self._double, self._gone = double, gone
        for played in rounds:
            self._advance(played.number)
            ready = {frozenset(node.seats): node for node in self.nodes if node.ready}
            for match in played.matches:
                if node := ready.get(frozenset(match.table.players)):
                    self._record(node, match, played.number)
                else:
                    self.strays.append(match)
        self._next = rounds[-1].number + rounds[-1].over if rounds else 0
        self._advance(self._next)

    def _advance(self, number: int) -> None:
        """Fill in the seats known before this round. Whoever faces nobody, or someone who left, walks on."""
        for node in self.nodes:
            if node.winner is not EmptySeat.UNKNOWN or node.match:
                continue
            node.seats = tuple(getattr(s[1], s[0]) if isinstance(s, tuple) else s for s in node.sources)
            coming = [
                s for s in node.seats if s is EmptySeat.UNKNOWN or (isinstance(s, str) and not self._gone(s, number))
            ]
            if len(coming) < 2:
                node.winner, node.loser = (*coming, EmptySeat.NOBODY)[0], EmptySeat.NOBODY

    def _record(self, node: TreeMatch, match: Match, number: int) -> None:
        node.match, node.round = match, number
        if not match.over:
            return
        losers = [name for name in match.table.players if name != match.winner]
        if len(losers) == 2:  # neither came
            losers = [name for name in losers if not self._gone(name, number + 1)]
        node.winner, node.loser = match.winner or EmptySeat.NOBODY, losers[0] if losers else EmptySeat.NOBODY
        if node.side == "final" and node.winner == node.seats[1] and sum(n.side == "final" for n in self.nodes) == 1:
            # Guidelines, Double-elimination tournaments: the unbeaten finalist lost, so they play again.
            self.nodes.append(TreeMatch("final", node.stage + 1, (("loser", node), ("winner", node))))
        elif len(losers) == 2 and self._double and node.side == "winners":
            # Ruling: the losing bracket has one seat for the two, so they meet there to settle who takes it.
            heir = next(other for other in self.nodes if ("loser", node) in other.sources)
            play_in = TreeMatch("losers", node.stage + 1, tuple(losers))
            heir.sources = tuple(("winner", play_in) if s == ("loser", node) else s for s in heir.sources)
            self.nodes.insert(self.nodes.index(node) + 1, play_in)

    @property
    def stage(self) -> int:
        """The next stage that has a match to play. Matches left over from earlier stages are played with it."""
        played = max((node.stage for node in self.nodes if node.match), default=0)
        return max(played + 1, min((node.stage for node in self.nodes if node.ready), default=0))

    def next_stage(self) -> list[TreeMatch]:
        """The matches to play now, and the walk-overs that fall in the same round."""
        stage = self.stage
        ready = [node for node in self.nodes if node.ready and node.stage <= stage]
        busy = {seat for node in ready for seat in node.seats}
        on_time = any(node.stage == stage for node in ready)

        def walks_on(node: TreeMatch) -> bool:
            return isinstance(node.winner, str) and node.winner not in busy and not self._gone(node.winner, self._next)

        due = set(ready)
        return [node for node in self.nodes if node in due or (on_time and node.stage == stage and walks_on(node))]
