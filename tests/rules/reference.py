"""The rules written out plainly from docs/rules.md. It shares no code with the engine's pairing or attendance."""

from collections import Counter
from itertools import combinations, product

import rustworkx

import c8site


def kept_out(event):
    """Those not checked in, and the waiting list."""
    written = {name for round_ in event.rounds for name in round_.players}
    first = event.rounds[0].players if event.rounds else []
    check_in = any(p.checked_in for p in event.players)
    has_begun = any(round_.tables for round_ in event.rounds)
    absent, waiting, seats = [], [], event.settings.capacity or len(event.players)
    for p in event.players:
        if p.name in first:
            seats -= 1
        elif p.disqualified or p.dropped_after == 0:
            continue
        elif check_in and not p.checked_in and p.name not in written:
            absent.append(p.name)
        elif p.joined in (None, 1) and not (1 in p.sits_out and event.settings.format == "swiss"):
            seats -= 1
            if (seats < 0 or has_begun) and p.joined is None and p.name not in written:
                waiting.append(p.name)
    return absent, waiting if seats < 0 else []


def still_in(event, number):
    gone = {name for names in kept_out(event) for name in names}
    there = (
        p for p in event.players if (p.joined or 1) <= number and (p.dropped_after is None or p.dropped_after >= number)
    )
    return [p for p in there if p.name not in gone and not p.disqualified]


class Field:
    """The Swiss round that is due, or with `late` the last one as it stood before it was paired."""

    def __init__(self, event, late=False):
        results = c8site.results(event)
        self.event, self.proposed = event, results["next_round"]
        begun = event.rounds[-1:] if late or (event.rounds and not event.rounds[-1].tables) else ()
        if begun and not late and self.proposed["round"] != begun[0].number:  # all who were in it had a bye
            begun = ()
        self.earlier = event.rounds[: len(event.rounds) - len(begun)]
        self.number = len(self.earlier) + 1
        seated = {name for round_ in begun for name in round_.players}
        self.still_in = still_in(event, self.number)
        self.names = [p.name for p in self.still_in if self.number not in p.sits_out and p.name not in seated]
        self.rows = {row["player"]: row for row in results["standings"]}
        self.met, self.byes, self.short = Counter(), Counter(), Counter()
        for round_ in self.earlier:
            came = {name for table in round_.tables for name in table.players if name not in table.forfeits}
            self.byes.update(set(self.names) - came)
            self.met.update(frozenset(two) for table in round_.tables for two in combinations(table.players, 2))
            self.short.update(at_short_tables([table.players for table in round_.tables]))
        if self.number <= event.settings.avoid_rounds:
            self.met.update({frozenset((p.name, other)) for p in event.players for other in p.avoid})

    def points(self, name):
        return self.rows[name]["match_points"]

    def record(self, name):
        return [self.rows[name][key] for key in ("wins", "losses", "draws")]

    def chosen(self):
        return [tuple(table["players"]) for table in self.proposed["tables"]] + [(n,) for n in self.proposed["byes"]]

    @property
    def in_pods(self):
        settings = self.event.settings
        return settings.decks == "draft" and self.number <= settings.pod_rounds and any(p.pod for p in self.still_in)

    def pods(self):
        """The groups that are each paired by themselves."""
        if not self.in_pods:
            return [self.names]
        numbers = sorted({p.pod for p in self.still_in if p.pod})
        pods = [[p.name for p in self.still_in if p.pod == number] for number in numbers]
        for name in (p.name for p in self.still_in if not p.pod and p.name in self.names):
            odd = [pod for pod in pods if len(set(pod) & set(self.names)) % 2]
            min(odd or pods, key=len).append(name)
        while len(pods) > 1 and min(map(len, pods)) < 4:
            one, other = sorted(sorted(range(len(pods)), key=lambda n: len(pods[n]))[:2])
            pods[one] += pods.pop(other)
        return [names for pod in pods if (names := [name for name in pod if name in self.names])]

    def cost(self, groups, dead_end=False):
        pairs = [two for group in groups for two in combinations(group, 2)]
        bye = next((group[0] for group in groups if len(group) == 1), None)
        rematches = sum(self.met[frozenset(two)] for two in pairs)
        squares = sum((self.points(a) - self.points(b)) ** 2 for a, b in pairs)
        if self.event.settings.table_size > 2:
            return rematches, squares, sum(self.short[name] for name in at_short_tables(groups))
        unequal = sum(self.record(a) != self.record(b) for a, b in pairs)
        byes, height = (self.byes[bye], (self.points(bye), -self.rows[bye]["game_points"])) if bye else (0, ())
        if bye and self.event.settings.repeat_byes:
            return height, byes, rematches, squares, unequal
        return rematches, byes, dead_end, height, squares, unequal

    def is_best(self, groups, rounds_left):
        """Whether no other pairing of these players, ten at most, is better."""
        names = [name for group in groups for name in group]
        if self.event.settings.table_size > 2:
            return self.cost(groups) == min(map(self.cost, partitions(names, list(map(len, groups)))))
        every = list(partitions(names, [2] * (len(names) // 2) + [1] * (len(names) % 2)))
        sets = [set(map(frozenset, option)) for option in every]
        used = {*+self.met, *(frozenset([name]) for name in +self.byes)}
        possible = can_play(rounds_left, sets, used)

        def dead_end(option):
            return possible and not can_play(rounds_left - 1, sets, used | set(map(frozenset, option)))

        cost = self.cost(groups, dead_end(groups))
        return all(self.cost(option, dead_end(option)) >= cost for option in every if self.cost(option) < cost)

    def whole_graph(self, names=None):
        """The best pairing by one matching over every possible table."""
        names, big = names or self.names, 10**6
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


def at_short_tables(tables):
    return [name for names in tables if len(names) < max(map(len, tables)) for name in names]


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


def outlooks(event):
    """Play out every outcome of the last Swiss round's open tables. Whoever is done with it has the result "done"."""
    points = {row["player"]: row["match_points"] for row in c8site.results(event)["standings"]}
    rivals, cut = [p.name for p in still_in(event, len(event.rounds) + 1)], event.settings.top_cut
    tables = [table.players for table in event.rounds[-1].tables if not table.has_outcome]
    verdicts = {}
    for outcome in product([(3, 0), (1, 1), (0, 3)], repeat=len(tables)):
        gained = {
            n: gain for two, gains in zip(tables, outcome, strict=True) for n, gain in zip(two, gains, strict=True)
        }
        final = {name: points[name] + gained.get(name, 0) for name in rivals}
        for name in final.keys() & event.rounds[-1].players:
            level = sum(score >= final[name] for score in final.values()) - 1
            above = sum(score > final[name] for score in final.values())
            result = {3: "win", 1: "draw", 0: "loss", None: "done"}[gained.get(name)]
            verdict = "in" if level < cut else "out" if above >= cut else "depends"
            verdicts.setdefault(name, {}).setdefault(result, set()).add(verdict)
    return {
        name: {result: seen.pop() if len(seen) == 1 else "depends" for result, seen in its.items()}
        for name, its in verdicts.items()
    }


def round_robin_ladder(event):
    """Each player's row of the results document, from the tables as `tests.simulate.score` writes them."""
    settings, straight = event.settings, 2 if event.settings.best_of == 3 else 1
    gone = {p.name for p in event.players if p.dropped_after is not None or p.disqualified}
    matches = []  # the player, the opponent, match points, games won, games lost, game points
    for round_ in event.rounds:
        here = []
        for table in round_.tables:
            absent = set(table.forfeits) if table.has_outcome else gone.intersection(table.players)
            games = table.wins or [sum(game[seat] == "W" for game in table.games) for seat in (0, 1)]
            cards = [sum(game[seat] for game in table.games if game[seat] != "W") for seat in (0, 1)]
            for own, other in ((0, 1), (1, 0)) if table.has_outcome or absent else ():
                names = table.players[own], table.players[other]
                mine, theirs = (games[own], -cards[own]), (games[other], -cards[other])
                if names[0] in absent:
                    here.append([*names, 0, 0, straight, None])
                elif absent:
                    here.append([*names, 3, straight, 0, 0])
                else:
                    here.append(
                        [*names, 3 if mine > theirs else int(mine == theirs), games[own], games[other], cards[own]]
                    )
        worst = max((match[5] or 0 for match in here), default=0)
        matches += [(*match[:5], worst if match[5] is None else match[5]) for match in here]

    def total(name, column):
        return sum(match[column] for match in matches if match[0] == name)

    rows = {}
    for name in (player.name for player in event.players):
        own = [match for match in matches if match[0] == name]
        level = [m for m in own if (total(m[1], 2), total(m[1], 5)) == (total(name, 2), total(name, 5))]
        rows[name] = {
            "match_points": total(name, 2),
            "game_points": total(name, 5),
            "head_to_head_points": sum(match[2] for match in level),
            "secondary_points": total(name, 3) - 2 * total(name, 4),
            "defeated_match_points": sum(total(match[1], 2) for match in own if match[2] == 3),
            **{key: sum(m[2] == points for m in own) for key, points in (("wins", 3), ("losses", 0), ("draws", 1))},
        }

    def merit(row):
        figures = [row["match_points"], -row["game_points"]]
        more = [row["head_to_head_points"], row["secondary_points"], row["defeated_match_points"]]
        return figures + more if settings.tie_breakers else figures

    written = {name for round_ in event.rounds for name in round_.players}
    ranked = [p.name for p in event.players if not p.disqualified and p.name in written]
    for name, row in rows.items():
        above = [other for other in ranked if merit(rows[other]) > merit(row)]
        row |= {"rank": len(above) + 1} if name in ranked else {"rank": len(ranked) + 1, "ranked": False}
    return rows
