"""The best two-player Swiss round, exactly (guidelines: Swiss-style tournaments, Uneven player count).

Best means, in this order (the order is a ruling):
1. the fewest rematches;
2. the bye to someone with the fewest byes;
3. in a small field, no dead end for the rounds to come;
4. the bye to as low a rank as possible;
5. the smallest sum of squared match-point differences;
6. the fewest tables with unequal records;
7. the seeded draw.
With `repeat byes`, an odd field goes by 4, 2, 1, 5, 6, 7.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

SMALL_FIELD = 10
LOT = 1 << 24


class Entrant(NamedTuple):
    """All that pairing needs to know about one player."""

    name: str
    points: int
    record: tuple[int, int, int]
    byes: int  # rounds missed or forfeited count too
    standing: tuple[int, ...]  # steps 1 and 2; lower is better
    met: Counter[str]
    lot: int
    short_tables: int  # earlier sittings at a table smaller than the largest of its round


# A table, or with None a bye.
Pair = tuple[Entrant, Entrant | None]


class Costs:
    """The criteria packed into one number, each worth more than any possible total of those below it.

    Within c8site's limits a cost stays under 2**100. rustworkx is exact up to 2**120.
    """

    def __init__(self, field: Sequence[Entrant], repeat_byes: bool) -> None:
        tables = len(field) // 2 + 2
        self._from_last = {s: n for n, s in enumerate(sorted({e.standing for e in field}, reverse=True))}
        ranks = len(self._from_last) + 1
        byes = max(e.byes for e in field) + 2
        spread = max(e.points for e in field) - min(e.points for e in field)
        self._record = LOT * tables
        self._square = self._record * tables
        rest = self._square * (spread**2 + 1) * tables
        if repeat_byes:
            self.rematch = rest
            self._bye = rest * tables * (max(max(e.met.values(), default=0) for e in field) + 1)
            self._rank = self._bye * byes
        else:
            self._rank, self._bye, self.rematch = rest, rest * ranks, rest * ranks * byes

    def of(self, a: Entrant, b: Entrant | None) -> int:
        if b is None:
            return a.byes * self._bye + self._from_last[a.standing] * self._rank + a.lot % LOT
        return a.met.get(b.name, 0) * self.rematch + self.as_strangers(a, b)

    def as_strangers(self, a: Entrant, b: Entrant) -> int:
        gap = a.points - b.points
        return gap * gap * self._square + (a.record != b.record) * self._record + (a.lot * b.lot >> 48) % LOT


def pair(field: Sequence[Entrant], rounds_after: int, repeat_byes: bool) -> list[Pair]:
    """Find the best pairing of a field, which has this many rounds still to play afterwards."""
    repeat_byes = repeat_byes and len(field) % 2 == 1
    costs = Costs(field, repeat_byes)
    if len(field) <= SMALL_FIELD:
        return _pair_small(field, costs, None if repeat_byes else rounds_after)
    return _pair_large(field, costs)


def _pair_small(field: Sequence[Entrant], costs: Costs, rounds_after: int | None) -> list[Pair]:
    """Try every pairing, of which there are 945 at most. A pairing is a set of bits, one for each possible table."""
    seats: list[Entrant | None] = [*field, *[None] * (len(field) % 2)]
    pairs = {(i, j): (a, seats[j]) for i, a in enumerate(field) for j in range(i + 1, len(seats))}
    bit = {key: 1 << n for n, key in enumerate(pairs)}
    cost = {key: costs.of(*both) for key, both in pairs.items()}
    spent = sum(bit[key] for key, (a, b) in pairs.items() if (b.name in a.met if b else a.byes))
    reach = [sum(bit[key] for key in pairs if seat in key) for seat in range(len(seats))]

    def pairings(left: tuple[int, ...]) -> Iterator[tuple[int, int]]:
        if not left:
            yield 0, 0
        for n in range(1, len(left)):
            key = left[0], left[n]
            for total, bits in pairings(left[1:n] + left[n + 1 :]):
                yield total + cost[key], bits | bit[key]

    ranked = [bits for _, bits in sorted(pairings(tuple(range(len(seats)))))]
    fresh = [bits for bits in ranked if not bits & spent]

    @cache
    def can_play(used: int, rounds: int) -> bool:
        if not rounds:
            return True
        tightest = min((tables & ~used for tables in reach), key=int.bit_count)
        if tightest.bit_count() < rounds:
            return False
        table = tightest & -tightest  # one of the rounds to come has this table, or none has
        with_it = (bits for bits in fresh if bits & table and not bits & used)
        return any(can_play(used | bits, rounds - 1) for bits in with_it) or can_play(used | table, rounds)

    best = ranked[0]
    if rounds_after is not None and can_play(spent, rounds_after + 1):
        best = next(bits for bits in fresh if can_play(spent | bits, rounds_after))
    return [both for key, both in pairs.items() if best & bit[key]]


def _pair_large(field: Sequence[Entrant], costs: Costs) -> list[Pair]:
    """Solve an easier problem whose optimum can only be lower, then show that real players reach it.

    Players with one record differ only in whom they have met. Forget that for a large group, and a few stand-ins can
    speak for it. If two of them end up together, more would change nothing: a better pairing would differ by a cycle
    of swaps, and one that broke up two such pairs splits into two cycles that break up one each. Where the stand-ins
    run out, or real players can't take their seats without a rematch, the group gets more detail and we go again.
    """
    groups: dict[tuple[int, int, int], list[Entrant]] = {}
    for entrant in field:
        groups.setdefault(entrant.record, []).append(entrant)
    stand_ins = {record: 4 - len(group) % 2 for record, group in groups.items()}
    while True:
        vague = {record for record, group in groups.items() if stand_ins[record] < len(group)}
        outline = _match_stand_ins(groups, stand_ins, costs)
        short = vague - {a.record for a, b in outline if b and a.record == b.record}
        for record in short:
            stand_ins[record] += stand_ins[record] // 2 * 2
        if short:
            continue
        pairs, stuck = _replace_stand_ins(
            outline, {record: list(g) for record, g in groups.items() if record in vague}, costs
        )
        if not stuck:
            return pairs
        stand_ins.update({record: len(groups[record]) for record in stuck})


def _match_stand_ins(
    groups: dict[tuple[int, int, int], list[Entrant]], stand_ins: dict[tuple[int, int, int], int], costs: Costs
) -> list[Pair]:
    """Find the cheapest matching of each group's stand-ins, whose earlier opponents are left out of the count."""
    import rustworkx

    nodes = [entrant for record, group in groups.items() for entrant in group[: stand_ins[record]]]
    real = [stand_ins[node.record] >= len(groups[node.record]) for node in nodes]
    edges = [
        (i, j, costs.of(a, nodes[j]) if real[i] and real[j] else costs.as_strangers(a, nodes[j]))
        for i, a in enumerate(nodes)
        for j in range(i)
    ]
    if len(nodes) % 2:
        cheapest = {record: min(costs.of(e, None) for e in group) for record, group in groups.items()}
        edges += [(i, len(nodes), costs.of(a, None) if real[i] else cheapest[a.record]) for i, a in enumerate(nodes)]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    top = max(edge[2] for edge in edges) + 1
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: top - cost)
    return [(nodes[i], nodes[j] if j < len(nodes) else None) for i, j in sorted(map(sorted, matching))]


def _replace_stand_ins(
    outline: list[Pair], waiting: dict[tuple[int, int, int], list[Entrant]], costs: Costs
) -> tuple[list[Pair], set[tuple[int, int, int]]]:
    """Put real players in the stand-ins' seats. Also gives the groups where that would take a rematch."""
    pairs: list[Pair] = []
    stuck = set()
    for a, b in sorted(outline, key=lambda both: both[1] is not None):  # the bye has the first pick
        vague = {e.record for e in (a, b) if e and e.record in waiting}
        found: Pair | None = (a, b)
        if b is None:
            found = min(waiting.get(a.record, [a]), key=lambda e: costs.of(e, None)), None
        elif vague and a.record == b.record:
            continue
        elif vague:
            options = ((x, y) for x in waiting.get(a.record, [a]) for y in waiting.get(b.record, [b]))
            found = next(((x, y) for x, y in options if y.name not in x.met), None)
        if found is None:
            stuck |= vague
            continue
        pairs.append(found)
        for entrant in found:
            if entrant and entrant.record in waiting:
                waiting[entrant.record].remove(entrant)
    for record, group in waiting.items():
        inside = None if record in stuck else _pair_strangers(group)
        if inside is None:
            stuck.add(record)
        pairs += inside or []
    return pairs, stuck


def _pair_strangers(group: list[Entrant]) -> list[tuple[Entrant, Entrant]] | None:
    """Pair equals in the order of the draw. Two who have met at the end swap with an earlier table."""
    pairs: list[tuple[Entrant, Entrant]] = []
    left = group[::-1]
    while left:
        a = left.pop()
        n = next((n for n in reversed(range(len(left))) if left[n].name not in a.met), None)
        if n is not None:
            pairs.append((a, left.pop(n)))
            continue
        b = left.pop()
        swaps = ((n, x, y) for n, both in enumerate(pairs) for x, y in (both, both[::-1]))
        swap = next(((n, x, y) for n, x, y in swaps if x.name not in a.met and y.name not in b.met), None)
        if swap is None:
            return None
        pairs[swap[0]] = (a, swap[1])
        pairs.append((b, swap[2]))
    return pairs
