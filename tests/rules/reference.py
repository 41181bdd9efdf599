"""The pairing criteria written out plainly from docs/rules.md. It shares no code with the engine's pairing."""

from collections import Counter
from itertools import combinations

import rustworkx

import c8site


class Field:
    def __init__(self, event):
        results = c8site.results(event)
        self.event, self.proposed = event, results["next_round"]
        number = len(event.rounds) + 1
        self.names = [p.name for p in event.players if p.joined <= number and (p.dropped_after or 99) >= number]
        self.rows = {row["player"]: row for row in results["standings"]}
        self.met, self.byes = Counter(), Counter()
        for round_ in event.rounds:
            came = {name for table in round_.tables for name in table.players if name not in table.forfeits}
            self.byes.update(set(self.names) - came)
            self.met.update(frozenset(two) for table in round_.tables for two in combinations(table.players, 2))

    def points(self, name):
        return self.rows[name]["match_points"]

    def record(self, name):
        return [self.rows[name][key] for key in ("wins", "losses", "draws")]

    def chosen(self):
        return [tuple(table["players"]) for table in self.proposed["tables"]] + [(n,) for n in self.proposed["byes"]]

    def cost(self, groups, dead_end=False):
        pairs = [two for group in groups for two in combinations(group, 2)]
        bye = next((group[0] for group in groups if len(group) == 1), None)
        rematches = sum(self.met[frozenset(two)] for two in pairs)
        squares = sum((self.points(a) - self.points(b)) ** 2 for a, b in pairs)
        if self.event.settings.table_size > 2:
            return rematches, squares
        unequal = sum(self.record(a) != self.record(b) for a, b in pairs)
        byes, height = (self.byes[bye], (self.points(bye), -self.rows[bye]["game_points"])) if bye else (0, ())
        if bye and self.event.settings.repeat_byes:
            return height, byes, rematches, squares, unequal
        return rematches, byes, dead_end, height, squares, unequal

    def whole_graph(self):
        """The best pairing by one matching over every possible table."""
        names, big = self.names, 10**6
        heights = sorted({(self.points(n), -self.rows[n]["game_points"]) for n in names})
        literal = self.event.settings.repeat_byes and len(names) % 2
        rematch, byes, height = (big**2, big**3, big**4) if literal else (big**4, big**3, big**2)
        graph = rustworkx.PyGraph()
        graph.add_nodes_from([(name,) for name in names] + [()] * (len(names) % 2))
        for i, a in enumerate(names):
            for j, b in enumerate(names[:i]):
                squares, unequal = (self.points(a) - self.points(b)) ** 2, self.record(a) != self.record(b)
                graph.add_edge(i, j, self.met[frozenset((a, b))] * rematch + squares * 10**4 + unequal)
            if len(names) % 2:
                rank = heights.index((self.points(a), -self.rows[a]["game_points"]))
                graph.add_edge(i, len(names), self.byes[a] * byes + rank * height)
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: big**5 - cost)
        return [graph[i] + graph[j] for i, j in matching]


def partitions(names, sizes):
    if not names:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for others in combinations(names[1:], size - 1):
            for later in partitions([name for name in names[1:] if name not in others], rest):
                yield [(names[0], *others), *later]


def can_play(rounds, options, used):
    """Whether so many of these pairings share no table or bye, with each other or with `used`."""
    options = [option for option in options if not option & used]
    return not rounds or any(can_play(rounds - 1, options[n + 1 :], option) for n, option in enumerate(options))
