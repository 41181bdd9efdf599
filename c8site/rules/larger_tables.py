"""A Swiss round at tables of three or more.

Ruling: the fewest repeated opponents, then the smallest squared match-point differences within tables, then the fewest
earlier sittings at a short table among those now put at one. That is exact in a small field, and a seeded search in a
larger one.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, count, islice
from typing import TypeVar

from c8site.rules.lots import Lots
from c8site.rules.swiss import SMALL_FIELD, Entrant

T = TypeVar("T")
NEARBY = 6  # tables to each side that the search tries first
EFFORT = 60_000  # swaps that it may weigh after its first descent; a count, so every machine stops at the same point


def table_sizes(players: int, table_size: int) -> list[int]:
    """Give the size of each table. Ruling: they are as few and as even as possible, with the smaller ones last."""
    tables = -(-players // table_size)
    return [players // tables + (n < players % tables) for n in range(tables)]


def split_into_tables(names: Sequence[T], table_size: int) -> list[list[T]]:
    """Cut a list of players into tables of those sizes, keeping their order."""
    queue = iter(names)
    return [list(islice(queue, size)) for size in table_sizes(len(names), table_size)]


def seat_at_tables(field: Sequence[Entrant], table_size: int, lots: Lots) -> list[list[Entrant]]:
    """Seat a field for one round, at tables of up to this size."""
    field = sorted(field, key=lambda entrant: -entrant.points)
    search = _Search(field, table_sizes(len(field), table_size))
    tables = search.exact() if len(field) <= SMALL_FIELD else search.seeded(lots)
    return [[field[n] for n in table] for table in tables]


class _Search:
    """A search for the cheapest seating. It knows players by their positions in the field, leaders first."""

    def __init__(self, field: Sequence[Entrant], sizes: list[int]) -> None:
        position = {entrant.name: n for n, entrant in enumerate(field)}
        self.points = [entrant.points for entrant in field]
        repeat = (self.points[0] - self.points[-1] + 1) ** 2 * len(field) * sizes[0]
        self.repeat = repeat  # outweighs all score differences together
        self.met = [{position[name]: n * repeat for name, n in e.met.items() if name in position} for e in field]
        self.sizes = sizes
        self.short_tables = [entrant.short_tables for entrant in field]
        queue = iter(range(len(field)))
        self.tables = [list(islice(queue, size)) for size in sizes]
        self.weighed = 0

    def cost_with(self, player: int, others: Sequence[int]) -> int:
        """Give the cost of seating a player with these others."""
        points, met, own = self.points, self.met[player], self.points[player]
        total = 0
        for other in others:
            total += (own - points[other]) ** 2 + met.get(other, 0)
        return total

    def cost(self, table: Sequence[int]) -> int:
        return sum(self.cost_with(player, table[:n]) for n, player in enumerate(table))

    def turns(self, table: Sequence[int]) -> int:
        """Count the earlier sittings at a short table of those at this one, if it is short itself."""
        return sum(self.short_tables[player] for player in table) if len(table) < self.sizes[0] else 0

    def exact(self) -> list[list[int]]:
        """Try every seating, and give the best."""

        @cache
        def best(left: tuple[int, ...], n: int) -> tuple[int, int, int, tuple[tuple[int, ...], ...]]:
            if not left:
                return 0, 0, 0, ()
            options = []
            for table in combinations(left, self.sizes[n]):
                cost, turns, low, rest = best(tuple(p for p in left if p not in table), n + 1)
                low -= len(table) * sum(self.points[p] for p in table)  # between equals, leaders get the full tables
                options.append((cost + self.cost(table), turns + self.turns(table), low, (table, *rest)))
            return min(options)

        *_, tables = best(tuple(range(len(self.points))), 0)
        return [list(table) for table in tables]

    def seeded(self, lots: Lots) -> list[list[int]]:
        """Swap players while that helps. Then shake a costly table, and keep the outcome unless it is worse."""
        self.descend(list(range(len(self.tables))))
        costs = [self.cost(table) for table in self.tables]
        dice: Iterator[int] = (lots.number(-n) for n in count(1))
        self.weighed = 0
        while any(costs):
            repeats = [n for n, cost in enumerate(costs) if cost >= self.repeat]
            if self.weighed > (EFFORT * 4 if repeats else min(EFFORT, 300 * len(self.points)) // 3):
                break
            before = [list(table) for table in self.tables]
            costly = repeats or [n for n, cost in enumerate(costs) if cost]
            shaken = [costly[next(dice) % len(costly)]]
            for _ in range(2):
                near = self.around(shaken[-1], NEARBY)
                shaken.append(near[next(dice) % len(near)])
                one, other = self.tables[shaken[-2]], self.tables[shaken[-1]]
                i, j = next(dice) % len(one), next(dice) % len(other)
                one[i], other[j] = other[j], one[i]
            self.weighed += len(costs)
            self.descend(shaken)
            after = [c if t == b else self.cost(t) for c, t, b in zip(costs, self.tables, before, strict=True)]
            if sum(after) <= sum(costs):
                costs = after
            else:
                self.tables = before
        while any(self.take_turn(n) for n, table in enumerate(self.tables) if self.turns(table)):
            pass
        return self.tables

    def take_turn(self, n: int) -> bool:
        """Spare someone at short table n another turn there, if a swap or a move from a full table costs nothing."""
        short = self.tables[n]
        for m, full in reversed(list(enumerate(self.tables))):
            if len(full) == len(short):
                continue
            now = self.cost(short) + self.cost(full), self.turns(short)
            for j, incoming in enumerate(full):
                rest = full[:j] + full[j + 1 :]
                swaps = [([*short[:i], incoming, *short[i + 1 :]], [*rest, out]) for i, out in enumerate(short)]
                for smaller, larger in (*swaps, (rest, [*short, incoming])):
                    turns = self.turns(smaller)
                    if turns < self.turns(short) and (self.cost(smaller) + self.cost(larger), turns) < now:
                        self.tables[n], self.tables[m] = smaller, larger
                        return True
        return False

    def around(self, n: int, reach: int) -> list[int]:
        """List the tables within reach of table n."""
        return [m for m in range(max(0, n - reach), min(len(self.tables), n + reach + 1)) if m != n]

    def descend(self, todo: list[int]) -> None:
        """Make swaps from these tables until none helps."""
        while todo:
            n = todo.pop()
            cost = self.cost(self.tables[n])
            if not cost:
                continue
            changed = self.swap(n, self.around(n, NEARBY))
            if changed is None and cost >= self.repeat and len(self.tables) > NEARBY:
                changed = self.swap(n, self.around(n, NEARBY * 8))
            if changed is not None:
                todo += [m for m in (changed, n) if m not in todo]

    def swap(self, n: int, others: list[int]) -> int | None:
        """Make the best swap between table n and one of the others, and say which; None if none helps."""
        table, cost_with = self.tables[n], self.cost_with
        rests = [table[:i] + table[i + 1 :] for i in range(len(table))]
        now = [cost_with(player, rest) for player, rest in zip(table, rests, strict=True)]
        best = (0, 0, 0, 0)
        for m in others:
            other = self.tables[m]
            self.weighed += len(table) * len(other)
            for j, incoming in enumerate(other):
                rest = other[:j] + other[j + 1 :]
                there = cost_with(incoming, rest)
                for i, player in enumerate(table):
                    change = cost_with(incoming, rests[i]) - now[i] - there
                    if change < best[0] and (change := change + cost_with(player, rest)) < best[0]:
                        best = (change, m, i, j)
        change, m, i, j = best
        if not change:
            return None
        table[i], self.tables[m][j] = self.tables[m][j], table[i]
        return m
