"""The round robin, in which everyone meets everyone, in any order: c8site's addition to the guidelines."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from c8site.model import MOST_ROUNDS, Round
from c8site.rules.attendance import FEWEST_PLAYERS, Attendance, attendance
from c8site.rules.format import Draw, Format
from c8site.rules.lots import Lots
from c8site.rules.match import Match, PlayedRound, decide
from c8site.rules.seating import Group
from c8site.rules.standings import (
    DEFEATED_MATCH_POINTS,
    GAME_POINTS,
    HEAD_TO_HEAD_POINTS,
    MATCH_POINTS,
    SECONDARY_POINTS,
    Standing,
)

Pair = tuple[str, str]
Schedule = dict[int, list[Pair]]  # by round
ATTEMPTS = 60  # at completing a typed schedule so that nobody has two tables in a round


def fewest_rounds(players: int, meetings: int) -> int:
    """Count the rounds in which everyone can meet everyone. An odd field needs one more, as someone always rests."""
    return meetings * max(0, players - 1 + players % 2)


def count_meetings(rounds: Iterable[Round]) -> Counter[frozenset[str]]:
    """Count the tables of each two players, played or not."""
    return Counter(frozenset(table.players) for round_ in rounds for table in round_.tables)


class RoundRobin(Format):
    """The round robin format: its schedule, its leavers and its late arrivals."""

    stage = "the round robin"
    # The guidelines' step for early wins is left out, since nobody chooses the order of their matches.
    ladder = (MATCH_POINTS, GAME_POINTS, HEAD_TO_HEAD_POINTS, SECONDARY_POINTS, DEFEATED_MATCH_POINTS)
    any_order = True

    @cached_property
    def field(self) -> list[str]:
        """The players who are in, in list order."""
        return [player.name for player in attendance(self.event).event.players if player.dropped_after is None]

    @property
    def rounds_needed(self) -> int:
        """How many rounds a schedule for those who are in has."""
        return fewest_rounds(len(self.field), self.event.settings.meetings)

    @property
    def is_too_large(self) -> bool:
        """Whether the schedule would pass the limit on rounds. Late arrivals add no rounds, so they may double it."""
        is_laid_out = self._rounds_to_fill <= len(self.event.rounds)
        return self.rounds_needed > 2 * MOST_ROUNDS if is_laid_out else self._rounds_to_fill > MOST_ROUNDS

    @cached_property
    def _rounds_to_fill(self) -> int:
        """The planned rounds, and more if `meetings` was raised after the schedule was drawn."""
        lacks_second_half = self.event.settings.meetings > max(count_meetings(self._recorded).values(), default=0)
        return max(self.group_rounds, self.rounds_needed if lacks_second_half else 0)

    @cached_property
    def group_rounds(self) -> int:
        rounds, stated = self.event.rounds, self.event.settings.rounds
        if not rounds:
            return self.rounds_needed
        if stated:
            return stated if stated <= len(rounds) or self._lacking(self.field, rounds) else len(rounds)
        if self.event.settings.top_cut:
            rounds = rounds[: self._rounds_before_a_repeat()]
        written = list({name: None for round_ in rounds for table in round_.tables for name in table.players})
        if len(written) >= FEWEST_PLAYERS and not self._lacking(written, rounds):
            return len(rounds)
        return max(len(rounds), self.rounds_needed)

    def _rounds_before_a_repeat(self) -> int:
        """Find where a typed cut begins, if `rounds` does not say: its players have all met already."""
        met: Counter[frozenset[str]] = Counter()
        for n, round_ in enumerate(self.event.rounds):
            here = count_meetings([round_])
            if all(met[two] >= self.event.settings.meetings for two in here):
                return n
            met += here
        return len(self.event.rounds)

    def _lacking(self, names: Sequence[str], rounds: Iterable[Round]) -> dict[str, int]:
        """Count how many tables against the others each of these players lacks, if any."""
        meetings = self.event.settings.meetings
        lacking = dict.fromkeys(names, meetings * (len(names) - 1))
        for two, count in count_meetings(rounds).items():
            for name in two if len(two) == 2 and all(name in lacking for name in two) else ():
                lacking[name] -= min(count, meetings)
        return {name: count for name, count in lacking.items() if count}

    @cached_property
    def _recorded(self) -> tuple[Round, ...]:
        return self.event.rounds[: self.group_rounds]

    @cached_property
    def leavers(self) -> set[str]:
        """The players who are out, whatever round they give. Leaving during the cut changes nothing before it."""
        in_cut = {name for round_ in self.event.rounds[self.group_rounds :] for name in round_.players}
        later = (p.name for p in self.event.players if in_cut and (p.dropped_after or 0) > self.group_rounds)
        return {player.name for player in self.event.players} - in_cut.union(self.field, later)

    @cached_property
    def attendance(self) -> Attendance:
        """Who takes part. Nobody joins late or sits out, and a leaver stays to the end, forfeiting each table."""
        found = attendance(self.event)
        written = {name for round_ in self._recorded for name in round_.players}
        ends = {name: len(self._recorded) if name in written else 0 for name in self.leavers}
        players = (
            replace(player, joined=None, sits_out=(), dropped_after=ends.get(player.name, player.dropped_after))
            for player in found.event.players
        )
        return found._replace(event=replace(found.event, players=tuple(players)))

    def settle(self, rounds: list[PlayedRound]) -> list[PlayedRound]:
        """Count each open table of a leaver as forfeited, and drop written byes, which are only rests."""

        def settled(match: Match, played: PlayedRound) -> Match:
            table = match.table
            if match.over or table.misread or self.leavers.isdisjoint(table.players):
                return match
            return decide(replace(table, forfeits=tuple(n for n in table.players if n in self.leavers)), played.terms)

        return [
            played
            if played.terms.knockout
            else PlayedRound(
                replace(played.round, byes=()), played.terms, tuple(settled(m, played) for m in played.matches)
            )
            for played in rounds
        ]

    @cached_property
    def unseated(self) -> list[str]:
        """The players who lack a table. If newcomers explain every missing meeting, it is they alone."""
        written = {name for round_ in self._recorded for table in round_.tables for name in table.players}
        if not self._recorded or not (lacking := self._lacking(self.field, self._recorded)):
            return []
        if self._lacking([name for name in self.field if name in written], self._recorded):
            return list(lacking)
        return [name for name in lacking if name not in written]

    def pair(self, number: int, before: Sequence[Standing]) -> Draw:
        """Draw all the tables that the schedule lacks."""
        schedule = {} if self.is_too_large else self._rest_of_the_draw() or self._fitted()
        return {n: list(map(Group, pairs)) for n, pairs in sorted(schedule.items()) if pairs}

    def pair_late(self, before: Sequence[Standing]) -> Draw:
        return self.pair(1, before)

    def _rest_of_the_draw(self) -> Schedule | None:
        """Give the seeded schedule less what is recorded, provided that the recorded tables all belong to it."""
        drawn = circle_schedule(Lots(self.event, "schedule").shuffled(self.field), self.event.settings.meetings)
        if len(drawn) != self._rounds_to_fill:
            return None
        for round_ in self._recorded:
            tables, pairs = count_meetings([round_]), drawn.get(round_.number, [])
            drawn[round_.number] = [two for two in pairs if frozenset(two) not in tables]
            if len(drawn[round_.number]) + tables.total() != len(pairs):
                return None
        return drawn

    def _fitted(self) -> Schedule:
        """Put each missing table into a round in which both players are free, and spread the others evenly."""
        met, meetings = count_meetings(self._recorded), self.event.settings.meetings
        everyone = combinations(Lots(self.event, "schedule").shuffled(self.field), 2)
        missing = [(b, a) if n else (a, b) for a, b in everyone for n in range(met[frozenset((a, b))], meetings)]
        load: dict[int, Counter[str]] = {n: Counter() for n in range(1, self._rounds_to_fill + 1)}
        for round_ in self._recorded:
            load[round_.number] = Counter(name for table in round_.tables for name in table.players)
        over = (r for r in self._recorded if all(t.has_outcome or self.leavers & {*t.players} for t in r.tables))
        closed = {round_.number for round_ in over}
        is_partial = self._rounds_to_fill > len(self._recorded)

        best: tuple[Schedule, list[Pair]] | None = None
        for attempt in range(ATTEMPTS if is_partial else 1):
            found = _where_free(missing, load, set() if is_partial else closed, Lots(self.event, f"fit {attempt}"))
            best = found if best is None or len(found[1]) < len(best[1]) else best
            if not found[1]:
                break
        assert best is not None
        schedule, left = best
        for number, pairs in schedule.items():
            load[number].update(name for two in pairs for name in two)
        open_rounds = [n for n in load if n not in closed] or [n for n in load if schedule[n]] or [max(load)]
        lacking = Counter(name for two in missing for name in two)
        for two in left:
            late, other = sorted(two, key=lacking.__getitem__, reverse=True)
            # Of equal rounds the latest is taken, which leaves the most time to play.
            *_, number = min((load[n][late], two[::-1] in schedule[n], load[n][other], -n, n) for n in open_rounds)
            schedule[number].append(two)
            load[number].update(two)
        return schedule


def circle_schedule(names: Sequence[str], meetings: int) -> Schedule:
    """Lay out a whole schedule by the circle method: one seat stays, and the others move on by one each round."""
    ring, fixed = (names, []) if len(names) % 2 else (names[:-1], names[-1:])
    size, rounds = len(ring), []
    for turn in range(size):
        pairs = [(name, ring[turn]) if turn % 2 else (ring[turn], name) for name in fixed]
        for step in range(1, size // 2 + 1):
            ahead, behind = ring[(turn + step) % size], ring[turn - step]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        rounds.append(pairs)
    rounds += [[(b, a) for a, b in pairs] for pairs in rounds] * (meetings - 1)
    return dict(enumerate(rounds, 1))


def _where_free(
    missing: Sequence[Pair], load: dict[int, Counter[str]], closed: set[int], lots: Lots
) -> tuple[Schedule, list[Pair]]:
    """Fill each round with as many missing tables as have both players free. Also gives the tables that are left.

    Those who lack the most go first. Two newcomers are not put into a round that is over, as neither rested in it.
    """
    import rustworkx

    known = {name for counts in load.values() for name in counts}
    left, schedule = dict(enumerate(missing)), {}
    for number, busy in load.items():
        lacking = Counter(name for two in left.values() for name in two)
        node = {name: n for n, name in enumerate(lacking)}
        graph: rustworkx.PyGraph[None, tuple[int, int]] = rustworkx.PyGraph(multigraph=False)
        graph.add_nodes_from([None] * len(node))
        for n, (a, b) in reversed(left.items()):
            if not (busy[a] or busy[b]) and (number not in closed or a in known or b in known):
                weight = (lacking[a] + lacking[b] << 32) + lots.number(n * MOST_ROUNDS + number) % (1 << 24)
                graph.add_edge(node[a], node[b], (weight, n))
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda edge: edge[0])
        schedule[number] = [left.pop(n) for n in sorted(graph.get_edge_data(*ends)[1] for ends in matching)]
    return schedule, list(left.values())
