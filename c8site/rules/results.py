"""Everything that follows from an event's facts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

from c8site.model import Event, Player, Round
from c8site.rules import cut, standings
from c8site.rules.attendance import attendance, has_begun, in_no_round, plays, starters, unseated
from c8site.rules.knockout import Knockout
from c8site.rules.outlook import Chance, Outlook, Prospects, prospects
from c8site.rules.schedule import Played, has_enough_players, play, swiss_rounds, terms_of
from c8site.rules.seating import Proposal, arrange
from c8site.rules.standings import Line, Standing
from c8site.rules.swiss_round import SwissRound

Absence = Literal[
    "disqualified", "not checked in", "waiting list", "dropped", "not joined", "sits out", "not in the cut", "out"
]


class Results:
    """Each part is worked out when first asked for. Only `rounds` may be read before the event is found valid."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.settings = event.settings
        self.counted, self.left_out, self.waiting_list = attendance(event)
        self.players = {player.name: player for player in self.counted.players}
        self.rounds = play(event)
        self.swiss = [played for played in self.rounds if not played.terms.knockout]
        self.knockout_rounds = self.rounds[len(self.swiss) :]
        self.playing = bool(self.rounds) and not self.rounds[-1].over
        self.next_number = sum(played.paired for played in self.rounds) + 1
        self.chosen_byes = [bye.player for played in self.rounds if not played.paired for bye in played.round.byes]
        left = sum(not player.left_before(self.next_number) for player in self.players.values())
        self._ends_here = bool(self.rounds) and (self.settings.finished or (left < 2 and not self.playing))
        # Ruling: tie-breaker points count down to the planned last round, or to the last one played if it ended early.
        self.swiss_rounds = len(self.swiss) if self._ends_here else swiss_rounds(event)

    @property
    def places_left(self) -> int | None:
        """Until round 1 is paired, someone who has yet to check in still holds their place."""
        if self.settings.capacity is None:
            return None
        return max(0, self.settings.capacity - len(starters(self.counted if has_begun(self.event) else self.event)))

    def absence(self, name: str, number: int) -> Absence | None:
        """Why a player is not due in this round, or None if they are."""
        player, knockout = self.players[name], self.knockout if number > self.swiss_rounds else None
        if knockout and not player.disqualified and (exit_ := knockout.exits.get(name)) and not exit_.dropped:
            for_third = name in knockout.playing_for_third and number == exit_.round + 1
            return "out" if exit_.round < number and not for_third else None
        if player.left_before(number):
            if player.disqualified:
                return "disqualified"
            return self._kept_out.get(name, "dropped")
        if number < player.first_round:
            return "not joined"
        if knockout:
            return None if name in knockout.entered else "not in the cut"
        return "sits out" if number in player.sits_out and number <= self.swiss_rounds else None

    @cached_property
    def _kept_out(self) -> dict[str, Absence]:
        return {**dict.fromkeys(self.left_out, "not checked in"), **dict.fromkeys(self.waiting_list, "waiting list")}

    @cached_property
    def _ledger(self) -> dict[str, list[Line]]:
        return standings.ledger(list(self.players), self.swiss, self.swiss_rounds)

    @cached_property
    def _by_figures(self) -> list[Standing]:
        """The Swiss order with the disqualified still in their places, so that a recorded cut keeps its seeds."""
        return standings.rank(self._ledger, self.settings)

    def _by_figures_after(self, number: int) -> list[Standing]:
        if number >= len(self.swiss):
            return self._by_figures
        lines = {name: [line for line in its if line.round <= number] for name, its in self._ledger.items()}
        return standings.rank(lines, self.settings)

    @cached_property
    def never_came(self) -> list[str]:
        """The players who are in no recorded round and will not be. No standings have them."""
        unseen = in_no_round(self.event)
        over = bool(unseen) and self.status == "finished"
        return [
            name for name, p in self.players.items() if name in unseen and (over or p.left_before(self.next_number))
        ]

    @cached_property
    def only_forfeited(self) -> list[str]:
        """The players who forfeited every match that they had. They are ranked, but earn nothing in a season."""
        return [name for name, lines in self.histories.items() if {line.result for line in lines} == {"forfeit"}]

    def _unranked_last(self, rows: list[Standing]) -> list[Standing]:
        """Take the ranks from the disqualified, and after them from those who never came."""
        absent = set(self.never_came)
        barred = [name for name, player in self.players.items() if player.disqualified and name not in absent]
        return standings.unrank(rows, barred + self.never_came)

    def _shown(self, rows: list[Standing]) -> list[Standing]:
        return self._unranked_last(rows)[: len(rows) - len(self.never_came)]

    @cached_property
    def swiss_standings(self) -> list[Standing]:
        """The order by the Swiss rounds alone, whatever came of a top cut."""
        return self._shown(self._by_figures)

    @cached_property
    def cut(self) -> cut.Cut | None:
        """Who is in the top cut, or would be if it began now."""
        if self.settings.format != "swiss" or not self.settings.top_cut:
            return None
        if self._ends_here and not self.knockout_rounds:
            return None
        return cut.choose(self.counted, self._by_figures, self.swiss_rounds + 1, self.knockout_rounds)

    @cached_property
    def outlook(self) -> dict[str, Outlook]:
        """What a win, a draw and a loss mean for the cut, for those still playing in the last Swiss round."""
        return self._prospects.playing

    @cached_property
    def cut_status(self) -> dict[str, Chance]:
        """Whether they make the cut, for those who have finished the last Swiss round while others still play."""
        seated = set(self.rounds[-1].round.players) if self._prospects.done else set()
        return {name: chance for name, chance in self._prospects.done.items() if name in seated}

    @cached_property
    def _prospects(self) -> Prospects:
        last_round = self.playing and len(self.rounds) == self.swiss_rounds and not self.settings.finished
        if not (last_round and self.settings.top_cut and self.settings.table_size == 2):
            return Prospects({}, {})
        rows = (row for row in self._by_figures if self.players[row.player].is_in(self.next_number))
        tables = [match.table.players for match in self.rounds[-1].matches if not match.over]
        return prospects({row.player: row.figures.match_points for row in rows}, tables, self.settings.top_cut)

    @cached_property
    def knockout(self) -> Knockout | None:
        """The knock-out, once its field is known."""
        ended = self.settings.finished
        if self.settings.format != "swiss":
            return self._knockout_of(list(self.players), self.rounds, ended)
        if self.next_number > self.swiss_rounds and self.cut and self.swiss[-1].over:
            return self._knockout_of(self.cut.seeds, self.knockout_rounds, ended)
        return None

    def _knockout_of(self, seeds: Sequence[str], rounds: Sequence[Played], ended: bool = False) -> Knockout:
        ranks = {row.player: row.rank for row in self._by_figures} if self.swiss else {}
        return Knockout(self.counted, seeds, rounds, self.swiss_rounds + 1, ranks, ended)

    @cached_property
    def standings(self) -> list[Standing]:
        """The players who came, best first. A top cut's players come first, with the figures of the Swiss rounds."""
        return self.every_row[: len(self.players) - len(self.never_came)]

    @cached_property
    def every_row(self) -> list[Standing]:
        """The standings, followed by a row with no rank for each player who never came."""
        begun = self.knockout if self.knockout_rounds else None
        return self._unranked_last(self._placed(begun) if begun else self._by_figures)

    def standings_after(self, number: int) -> list[Standing]:
        if number >= len(self.rounds):
            return self.standings
        if self.knockout and number > len(self.swiss):
            rounds = self.knockout_rounds[: number - len(self.swiss)]
            return self._shown(self._placed(self._knockout_of(self.knockout.seeds, rounds)))
        return self._shown(self._by_figures_after(number))

    @cached_property
    def histories(self) -> dict[str, list[Line]]:
        """Each player's matches and byes in all rounds, the knock-out's too."""
        later = standings.ledger(list(self.players), self.knockout_rounds, 0)
        return {name: [n for n in its + later[name] if n.result != "missed"] for name, its in self._ledger.items()}

    def _placed(self, knockout: Knockout) -> list[Standing]:
        places = knockout.places()
        first = [row._replace(rank=places[row.player]) for row in self._by_figures if row.player in places]
        first.sort(key=lambda row: row.rank)
        ranks: dict[int, int] = {}
        others = enumerate((row for row in self._by_figures if row.player not in places), len(first) + 1)
        rest = [row._replace(rank=ranks.setdefault(row.rank, n)) for n, row in others]
        return first + rest

    @cached_property
    def status(self) -> Literal["upcoming", "running", "finished"]:
        if not self.rounds:
            return "upcoming"
        if self.settings.finished:
            return "finished"
        return "running" if self.playing or len(self._field) > 1 else "finished"

    @cached_property
    def _field(self) -> list[str]:
        """Who is still in for the next round, even if they sit it out."""
        if self.knockout:
            return self.knockout.present + self.knockout.third_place_due
        if self.next_number > self.swiss_rounds:
            return []
        return [name for name, player in self.players.items() if player.is_in(self.next_number)]

    @cached_property
    def next_round(self) -> Proposal | None:
        """For a round that holds only chosen byes, just what would be added to it."""
        number = self.next_number
        if self.playing or self.settings.finished or len(self._field) < 2 or not has_enough_players(self.event):
            return None
        if self.knockout:
            return self._propose(*arrange(self.counted, number, self.knockout.draw()))
        playing = {name for name in self._field if plays(self.players[name], number)}.difference(self.chosen_byes)
        if len(playing) + len(self.chosen_byes) < 2:
            return None
        return self._propose(*arrange(self.counted, number, self._swiss_round(number).pair(playing)))

    @cached_property
    def unseated(self) -> list[str]:
        """Who could still be seated in the last round: a Swiss one that has its tables, but not them."""
        is_open = self.swiss and self.swiss[-1].matches and not self.knockout_rounds and not self.settings.finished
        return unseated(self.counted) if is_open else []

    @cached_property
    def late_round(self) -> Proposal | None:
        """The whole last round with tables added for those who came late, if any of them can be seated."""
        if not self.unseated or not (groups := self._swiss_round(len(self.rounds)).pair_late()):
            return None
        last = self.rounds[-1].round
        added = self._propose(*arrange(self.counted, last.number, groups, last.table_numbers))
        seated = set(added.round.players)
        byes = tuple(bye for bye in last.byes if bye.player not in seated)
        return added._replace(round=replace(last, tables=last.tables + added.round.tables, byes=byes))

    def _swiss_round(self, number: int) -> SwissRound:
        return SwissRound(self.counted, self._by_figures_after(number - 1), number, self.swiss_rounds)

    def _propose(self, round_: Round, moved: tuple[Player, ...]) -> Proposal:
        terms = terms_of(self.event, round_.number)
        rematches = () if terms.knockout else tuple(t for t in round_.tables if self.have_met(t.players, round_.number))
        return Proposal(round_, terms, rematches, moved)

    def have_met(self, names: tuple[str, ...], before: int) -> bool:
        """Whether any two of these players shared a table in an earlier Swiss round."""
        lines = (line for name in names[1:] for line in self._ledger[name] if line.round < before)
        return not {other for line in lines for other in line.opponents}.isdisjoint(names)
