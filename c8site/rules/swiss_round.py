"""The Swiss format, and who meets whom in one of its rounds: pod by pod, keeping players apart, and seating late."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

from c8site.model import Event
from c8site.rules import larger_tables, pods, swiss
from c8site.rules.attendance import first_round_players, has_begun, is_to_be_paired, missing_from_last_round
from c8site.rules.bracket import rounds_to_one_winner
from c8site.rules.format import Draw, Format
from c8site.rules.lots import Lots
from c8site.rules.match import PlayedRound
from c8site.rules.seating import Group
from c8site.rules.standings import GAME_POINTS, MATCH_POINTS, STEPS, Standing, figures_sort_key
from c8site.rules.swiss import Entrant

FEWEST_ROUNDS = 3


class Swiss(Format):
    """The Swiss format, whose rounds are paired one at a time from the standings."""

    stage = "the Swiss rounds"
    ladder = STEPS

    @cached_property
    def group_rounds(self) -> int:
        """The planned rounds, three at least. Ruling: by default, enough to leave one player unbeaten."""
        event, settings = self.event, self.event.settings
        if settings.rounds:
            return settings.rounds
        players = event.rounds[0].players if has_begun(event) else first_round_players(self.attendance.event)
        return max(FEWEST_ROUNDS, rounds_to_one_winner(len(players)), 0 if settings.top_cut else len(event.rounds))

    def settle(self, rounds: list[PlayedRound]) -> list[PlayedRound]:
        """Mark a last round that holds only byes as not yet paired, unless nobody else is in it."""
        if rounds and not (rounds[-1].matches or rounds[-1].terms.knockout or self.event.settings.finished):
            return [*rounds[:-1], rounds[-1]._replace(paired=not missing_from_last_round(self.attendance.event))]
        return rounds

    @cached_property
    def unseated(self) -> list[str]:
        return (
            missing_from_last_round(self.attendance.event) if self.event.rounds and self.event.rounds[-1].tables else []
        )

    def pair(self, number: int, before: Sequence[Standing]) -> Draw:
        event = self.attendance.event
        chosen = [bye.player for round_ in event.rounds[number - 1 :] for bye in round_.byes]
        playing = {player.name for player in event.players if is_to_be_paired(player, number)}.difference(chosen)
        if len(playing) + len(chosen) < 2:
            return {}
        return {number: SwissRound(event, before, number, self.group_rounds).pair(playing)}

    def pair_late(self, before: Sequence[Standing]) -> Draw:
        number = len(self.event.rounds)
        groups = SwissRound(self.attendance.event, before, number, self.group_rounds).pair_late()
        return {number: groups} if groups else {}


def kept_apart(event: Event, number: int) -> dict[str, set[str]]:
    """Give those whom each player is kept apart from in a round. Ruling: they count as having met once."""
    apart: dict[str, set[str]] = {}
    for player in event.players if number <= event.settings.avoid_rounds else ():
        for other in player.avoid:
            apart.setdefault(player.name, set()).add(other)
            apart.setdefault(other, set()).add(player.name)
    return apart


class SwissRound:
    """One round to be paired, from the standings before it."""

    def __init__(self, event: Event, rows: Sequence[Standing], number: int, last_round: int) -> None:
        self.event, self.number, self.last_round = event, number, last_round
        self.rows = {row.player: row for row in rows}
        self.lots = Lots(event, f"round {number}")
        self.apart = kept_apart(event, number)
        self.short_tables: Counter[str] = Counter()
        for round_ in event.rounds[: number - 1] if event.settings.table_size > 2 else ():
            full = max((len(table.players) for table in round_.tables), default=0)
            self.short_tables.update(name for t in round_.tables if len(t.players) < full for name in t.players)

    def pair(self, playing: Collection[str]) -> list[Group]:
        """Pair these players. The leaders' tables come first, and between equals it goes pod by pod."""
        return self._in_order([self._tables(field) for field in pods.pairing_pools(self.event, self.number, playing)])

    def pair_late(self) -> list[Group]:
        """Pair the players who are missing from the last round, within their pods.

        Ruling: one left over meets the holder of the last bye there, unless that player has left the event.
        """
        round_, players = self.event.rounds[-1], {player.name: player for player in self.event.players}
        late = set(missing_from_last_round(self.event))
        fields = pods.pairing_pools(self.event, self.number, {*round_.players, *(n for n in late if players[n].pod)})
        podless = [name for name, player in players.items() if name in late and not player.pod]
        byes = [bye.player for bye in round_.byes if not players[bye.player].left_before(self.number + 1)]
        tables = []
        for field in fields:
            names = [name for name in field.players if name in late]
            if not field.pods:
                names, podless = names + podless, []
            if self._leaves_one_over(names):
                if holders := [name for name in byes if name in field.players]:
                    names.append(holders[-1])
                    byes.remove(holders[-1])
                elif self._leaves_one_over(podless):
                    names.append(podless.pop())
            tables.append(self._tables(field._replace(players=names)))
        if self._leaves_one_over(podless):
            podless += byes[-1:]
        tables.append(self._tables(pods.PairingPool((), podless)))
        return [group for group in self._in_order(tables) if len(group.players) > 1]

    def _leaves_one_over(self, names: Sequence[str]) -> bool:
        return len(names) % 2 == 1 if self.event.settings.table_size == 2 else len(names) == 1

    def _tables(self, field: pods.PairingPool) -> list[list[Entrant]]:
        settings = self.event.settings
        entrants = sorted(map(self._entrant, field.players), key=lambda entrant: entrant.lot)
        if not entrants:
            return []
        if settings.table_size > 2:
            return larger_tables.seat_at_tables(entrants, settings.table_size, self.lots)
        last_round = min(self.last_round, settings.pod_rounds) if field.pods else self.last_round
        pairs = swiss.pair(entrants, last_round - self.number, settings.repeat_byes)
        return [[entrant for entrant in both if entrant] for both in pairs]

    def _entrant(self, name: str) -> Entrant:
        row = self.rows[name]
        return Entrant(
            name=name,
            points=row.figures.match_points,
            record=row.record,
            byes=len([line for line in row.lines if line.result in ("bye", "missed", "forfeit")]),
            standing=figures_sort_key(row.figures, (MATCH_POINTS, GAME_POINTS)),
            met=Counter([*(other for line in row.lines for other in line.opponents), *self.apart.get(name, ())]),
            lot=self.lots.of(name),
            short_tables=self.short_tables[name],
        )

    def _in_order(self, fields: list[list[list[Entrant]]]) -> list[Group]:
        keyed = []
        for n, tables in enumerate(fields):
            for table in tables:
                ranks, lots, names = zip(*sorted((self.rows[e.name].rank, e.lot, e.name) for e in table), strict=True)
                keyed.append((ranks, n, lots, names))
        return [Group(names) for *_, names in sorted(keyed)]
