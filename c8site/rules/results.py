"""Everything that follows from an event's facts."""

from functools import cached_property
from typing import Literal

from c8site.model import Event
from c8site.rules import cut, larger_tables, standings, swiss
from c8site.rules.knockout import Group, Knockout
from c8site.rules.lots import Lots
from c8site.rules.schedule import has_enough_players, play, swiss_rounds, terms_of
from c8site.rules.seating import Proposal, arrange
from c8site.rules.standings import Line, Standing


class Results:
    """Each part is worked out when first asked for. Only `rounds` may be read before the event is found valid."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.settings = event.settings
        self.players = {player.name: player for player in event.players}
        self.rounds = play(event)
        self.swiss = [played for played in self.rounds if not played.terms.knockout]
        self.knockout_rounds = self.rounds[len(self.swiss) :]
        self.playing = bool(self.rounds) and not self.rounds[-1].over
        self.next_number = len(self.rounds) + 1
        left = sum(not player.left_before(self.next_number) for player in event.players)
        self._ends_here = bool(self.rounds) and (self.settings.finished or (left < 2 and not self.playing))
        # Ruling: tie-breaker points count down to the planned last round, or to the last one played if it ended early.
        self.swiss_rounds = len(self.swiss) if self._ends_here else swiss_rounds(event)

    @cached_property
    def _ledger(self) -> dict[str, list[Line]]:
        return standings.ledger(list(self.players), self.swiss, self.swiss_rounds)

    @cached_property
    def swiss_standings(self) -> list[Standing]:
        return standings.rank(self._ledger, self.settings)

    @cached_property
    def cut(self) -> cut.Cut | None:
        """Who is in the top cut, or would be if it began now."""
        if self.settings.format != "swiss" or not self.settings.top_cut:
            return None
        if self._ends_here and not self.knockout_rounds:
            return None
        return cut.choose(self.event, self.swiss_standings, self.swiss_rounds + 1, self.knockout_rounds)

    @cached_property
    def knockout(self) -> Knockout | None:
        """The knock-out, once its field is known."""
        if self.settings.format != "swiss":
            return Knockout(self.event, list(self.players), self.rounds, 1)
        if self.cut and len(self.swiss) == self.swiss_rounds and self.swiss[-1].over:
            return Knockout(self.event, self.cut.seeds, self.knockout_rounds, self.swiss_rounds + 1)
        return None

    @cached_property
    def standings(self) -> list[Standing]:
        """Best first, by final place. Once a cut has begun its players come first; all figures stay the Swiss ones."""
        return self._placed(self.knockout) if self.knockout and self.knockout_rounds else self.swiss_standings

    def standings_after(self, number: int) -> list[Standing]:
        if number >= len(self.rounds):
            return self.standings
        if self.knockout and number > len(self.swiss):
            rounds = self.knockout_rounds[: number - len(self.swiss)]
            return self._placed(Knockout(self.event, self.knockout.seeds, rounds, self.knockout.first_round))
        lines = {name: [line for line in its if line.round <= number] for name, its in self._ledger.items()}
        return standings.rank(lines, self.settings)

    @cached_property
    def histories(self) -> dict[str, list[Line]]:
        """Each player's matches and byes in all rounds, the knock-out's too."""
        later = standings.ledger(list(self.players), self.knockout_rounds, 0)
        return {name: [n for n in its + later[name] if n.result != "missed"] for name, its in self._ledger.items()}

    def _placed(self, knockout: Knockout) -> list[Standing]:
        places = knockout.places()
        first = [row._replace(rank=places[row.player]) for row in self.swiss_standings if row.player in places]
        ranks: dict[int, int] = {}
        rest = enumerate((row for row in self.swiss_standings if row.player not in places), len(first) + 1)
        return sorted(first, key=lambda row: row.rank) + [
            row._replace(rank=ranks.setdefault(row.rank, n)) for n, row in rest
        ]

    @cached_property
    def status(self) -> Literal["upcoming", "running", "finished"]:
        if not self.rounds:
            return "upcoming"
        if self.settings.finished:
            return "finished"
        return "running" if self.playing or len(self._field) > 1 else "finished"

    @cached_property
    def _field(self) -> list[str]:
        """Who would take part in the next round."""
        if self.knockout:
            return self.knockout.present
        if self.next_number > self.swiss_rounds:
            return []
        return [player.name for player in self.event.players if player.is_in(self.next_number)]

    @cached_property
    def next_round(self) -> Proposal | None:
        if self.playing or self.settings.finished or len(self._field) < 2 or not has_enough_players(self.event):
            return None
        groups = self.knockout.draw() if self.knockout else self._swiss_groups()
        round_, moved = arrange(self.event, self.next_number, groups)
        rematches = () if self.knockout else tuple(t for t in round_.tables if self.have_met(t.players, round_.number))
        return Proposal(round_, terms_of(self.event, round_.number), rematches, moved)

    def have_met(self, names: tuple[str, ...], before: int) -> bool:
        """Whether any two of these players shared a table in an earlier Swiss round."""
        lines = (line for name in names[1:] for line in self._ledger[name] if line.round < before)
        return not {other for line in lines for other in line.opponents}.isdisjoint(names)

    def _swiss_groups(self) -> list[Group]:
        lots = Lots(self.event, f"round {self.next_number}")
        playing = set(self._field)
        rows = [row for row in self.swiss_standings if row.player in playing]
        field = swiss.entrants(rows, lots)
        if self.settings.table_size > 2:
            tables = larger_tables.seat(field, self.settings.table_size, lots)
        else:
            pairs = swiss.pair(field, self.swiss_rounds - self.next_number, self.settings.repeat_byes)
            tables = [[entrant.name for entrant in both if entrant] for both in pairs]
        rank = {row.player: row.rank for row in rows}
        lead = {entrant.name: (rank[entrant.name], entrant.lot) for entrant in field}
        tables = [sorted(names, key=lead.__getitem__) for names in tables]
        return [Group(names) for names in sorted(tables, key=lambda ns: ([rank[n] for n in ns], lead[ns[0]]))]
