"""Everything that follows from an event's facts."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Literal

from c8site.model import Event, Player, Round
from c8site.rules import cut, standings
from c8site.rules.attendance import first_round_players, has_begun, in_no_round
from c8site.rules.cut import Chance, CutOutlook, CutProspects, cut_prospects
from c8site.rules.format import Draw
from c8site.rules.knockout import Knockout
from c8site.rules.match import Match, PlayedRound
from c8site.rules.placings import Placings
from c8site.rules.schedule import decide_rounds, format_of, has_enough_players, terms_of
from c8site.rules.seating import Proposal, arrange_tables
from c8site.rules.standings import PlayerRound, Standing

Absence = Literal[
    "disqualified", "not checked in", "waiting list", "dropped", "not joined", "sits out", "not in the cut", "out"
]


class Results:
    """An event's rounds, standings and next round, each worked out when it is first asked for.

    Only what `__init__` sets may be read before the event is found valid. With `cut_now`, a round robin's open tables
    no longer hold up its top cut. `earlier` are the results before a change, which spare some of the work.
    """

    def __init__(self, event: Event, cut_now: bool = False, earlier: "Results | None" = None) -> None:
        self.event = event
        self.settings = event.settings
        self.format = format_of(event)
        self.placings_only = isinstance(self.format, Placings)
        self.counted, self.left_out, self.waiting_list = self.format.attendance
        self.players = {player.name: player for player in self.counted.players}
        self.rounds: tuple[PlayedRound, ...] = decide_rounds(event, self.format, earlier.rounds if earlier else ())
        if self.settings.finished and len(self.rounds) > 1 and not self.format.any_order:
            self.rounds = _without_unplayed_end(self.rounds)
        self.group_stage = [played for played in self.rounds if not played.terms.knockout]
        self.knockout_rounds = self.rounds[len(self.group_stage) :]
        self.steps = standings.ranking_steps(self.format.ladder, self.settings) if self.group_stage else []
        # Whether a round robin is under way, in which any round may have open tables.
        self.in_any_order = self.format.any_order and bool(self.rounds) and not (self.knockout_rounds or cut_now)
        self.open_rounds = self.rounds if self.in_any_order else () if cut_now else self.rounds[-1:]
        self.playing = not all(played.over for played in self.open_rounds)
        self._chosen_round = 0
        self.next_number = sum(played.paired for played in self.rounds) + 1
        left = sum(not player.left_before(self.next_number) for player in self.players.values())
        self._ends_here = bool(self.rounds) and (self.settings.finished or (left < 2 and not self.playing))
        # Ruling: tie-breaker points count down to the planned last round, or to the last one played if it ended early.
        self.group_rounds = len(self.group_stage) if self._ends_here else self.format.group_rounds

    @cached_property
    def open_matches(self) -> list[tuple[PlayedRound, Match]]:
        """The tables that still wait for a result, each with its round."""
        return [(played, match) for played in self.open_rounds for match in played.matches if not match.over]

    @cached_property
    def current(self) -> PlayedRound | None:
        """The round that is being played, or else the last one.

        In a round robin it is the first with an open table, passing over those whose players have gone on without it,
        unless the organizer has chosen another.
        """
        if not (self.in_any_order and self.playing):
            return self.rounds[-1] if self.rounds else None
        played_in = {
            name: played.number
            for played in self.rounds
            for table in played.round.tables
            if table.has_outcome and not table.forfeits
            for name in table.players
        }
        for played, match in self.open_matches:
            is_put_off = any(played_in.get(name, 0) > played.number for name in match.table.players)
            if played.number == self._chosen_round or (played.number > self._chosen_round and not is_put_off):
                return played
        return self.open_matches[0][0]

    def from_round(self, number: int) -> "Results":
        """Give the same results, for a round robin in which the organizer has gone on to this round."""
        chosen = copy(self)
        chosen._chosen_round = number
        vars(chosen).pop("current", None)
        return chosen

    def resting(self, played: PlayedRound) -> list[str]:
        """List the players who are in a round robin but have no table in this round of it."""
        if not self.format.any_order or played.terms.knockout:
            return []
        away = {*played.round.players, *self._without_tables}
        return [name for name, player in self.players.items() if name not in away and player.dropped_after is None]

    @cached_property
    def _without_tables(self) -> set[str]:
        return in_no_round(self.event)

    @property
    def places_left(self) -> int | None:
        """How many places are free. Until round 1 is paired, someone who has yet to check in still holds theirs."""
        if self.settings.capacity is None:
            return None
        return max(
            0, self.settings.capacity - len(first_round_players(self.counted if has_begun(self.event) else self.event))
        )

    def absence(self, name: str, number: int) -> Absence | None:
        """Why a player is not due in this round, or None if they are."""
        player, knockout = self.players[name], self.knockout if number > self.group_rounds else None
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
        return "sits out" if number in player.sits_out and number <= self.group_rounds else None

    @cached_property
    def _kept_out(self) -> dict[str, Absence]:
        return {**dict.fromkeys(self.left_out, "not checked in"), **dict.fromkeys(self.waiting_list, "waiting list")}

    @cached_property
    def _group_stage_by_player(self) -> dict[str, list[PlayerRound]]:
        return standings.rounds_by_player(
            list(self.players), self.group_stage, self.group_rounds, not self.format.any_order
        )

    @cached_property
    def _by_figures(self) -> list[Standing]:
        """The group stage's order with the disqualified in their places, so that a recorded cut keeps its seeds."""
        return self.format.rank(self._group_stage_by_player)

    def _by_figures_after(self, number: int) -> list[Standing]:
        if number >= len(self.group_stage):
            return self._by_figures
        lines = {
            name: [line for line in its if line.round <= number] for name, its in self._group_stage_by_player.items()
        }
        return self.format.rank(lines)

    @cached_property
    def never_came(self) -> list[str]:
        """The players who are in no recorded round and will not be. No standings have them."""
        unseen = self._without_tables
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
        return standings.with_unranked_last(rows, barred + self.never_came)

    def _shown(self, rows: list[Standing]) -> list[Standing]:
        return self._unranked_last(rows)[: len(rows) - len(self.never_came)]

    @cached_property
    def group_standings(self) -> list[Standing]:
        """The order by the group stage alone, whatever came of a top cut."""
        return self._shown(self._by_figures)

    @cached_property
    def cut(self) -> cut.Cut | None:
        """Who is in the top cut, or would be if it began now."""
        if not (self.format.ladder and self.settings.top_cut):
            return None
        if self._ends_here and not self.knockout_rounds:
            return None
        unscheduled = self._without_tables if self.format.any_order else ()
        rows = [row for row in self._by_figures if row.player not in unscheduled]
        return cut.choose_cut(self.counted, rows, self.group_rounds + 1, self.knockout_rounds)

    @cached_property
    def outlook(self) -> dict[str, CutOutlook]:
        """What a win, a draw and a loss mean for the cut, for those still playing in the last Swiss round."""
        return self._prospects.playing

    @cached_property
    def cut_status(self) -> dict[str, Chance]:
        """Whether they make the cut, for those who have finished the last Swiss round while others still play."""
        seated = set(self.rounds[-1].round.players) if self._prospects.done else set()
        return {name: chance for name, chance in self._prospects.done.items() if name in seated}

    @cached_property
    def _prospects(self) -> CutProspects:
        last_round = self.playing and len(self.rounds) == self.group_rounds and not self.settings.finished
        if not (last_round and self.settings.top_cut and self.settings.table_size == 2) or self.in_any_order:
            return CutProspects({}, {})
        rows = (row for row in self._by_figures if self.players[row.player].is_in(self.next_number))
        tables = [match.table.players for match in self.rounds[-1].matches if not match.over]
        return cut_prospects({row.player: row.figures.match_points for row in rows}, tables, self.settings.top_cut)

    @cached_property
    def knockout(self) -> Knockout | None:
        """The knock-out, once its field is known."""
        ended = self.settings.finished
        if self.settings.is_knockout and not self.placings_only:
            return self._knockout_of(list(self.players), self.rounds, ended)
        has_ended = self.knockout_rounds or not (self.playing or self._unscheduled)
        if self.next_number > self.group_rounds > 0 and has_ended and self.cut:
            return self._knockout_of(self.cut.seeds, self.knockout_rounds, ended)
        return None

    def _knockout_of(self, seeds: Sequence[str], rounds: Sequence[PlayedRound], ended: bool = False) -> Knockout:
        ranks = {row.player: row.rank for row in self._by_figures} if self.group_stage else {}
        return Knockout(self.counted, seeds, rounds, self.group_rounds + 1, ranks, ended)

    @cached_property
    def standings(self) -> list[Standing]:
        """The players who came, best first. A top cut's players come first, with the figures of the Swiss rounds."""
        return self.every_row[: len(self.players) - len(self.never_came)]

    @cached_property
    def every_row(self) -> list[Standing]:
        """The standings, followed by a row with no rank for each player who never came."""
        begun = self.knockout if self.knockout_rounds else None
        return self._unranked_last(self._placed(begun) if begun else self._by_figures)

    @cached_property
    def podium(self) -> list[Standing]:
        """The first three places of a finished event. With placings only, just those that are on record."""
        rows = (row for row in self.standings if row.ranked and row.rank <= 3) if self.status == "finished" else ()
        return [row for row in rows if self.players[row.player].final_place or not self.placings_only]

    def standings_after(self, number: int) -> list[Standing]:
        """Give the standings as they were after a round."""
        if number >= len(self.rounds):
            return self.standings
        if self.knockout and number > len(self.group_stage):
            rounds = self.knockout_rounds[: number - len(self.group_stage)]
            return self._shown(self._placed(self._knockout_of(self.knockout.seeds, rounds)))
        return self._shown(self._by_figures_after(number))

    @cached_property
    def histories(self) -> dict[str, list[PlayerRound]]:
        """Each player's matches and byes in all rounds, the knock-out's too."""
        later = standings.rounds_by_player(list(self.players), self.knockout_rounds, 0, missed=False)
        return {
            name: [n for n in its if n.result != "missed"] + later[name]
            for name, its in self._group_stage_by_player.items()
        }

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
            return "finished" if self.placings_only else "upcoming"
        if self.settings.finished:
            return "finished"
        return "running" if self.playing or len(self._field) > 1 else "finished"

    @cached_property
    def _field(self) -> list[str]:
        """Who is still in for the next round, even if they sit it out."""
        if self.knockout:
            return self.knockout.present + self.knockout.third_place_due
        if self.next_number > self.group_rounds and not self._unscheduled:
            return []
        return [name for name, player in self.players.items() if player.is_in(self.next_number)]

    @cached_property
    def next_round(self) -> Proposal | None:
        """What pairing would record now. For a round that holds only chosen byes, it is what would be added."""
        number = self.next_number
        if self.playing or self.settings.finished or len(self._field) < 2 or not has_enough_players(self.event):
            return None
        if self.knockout:
            return self._propose({number: self.knockout.draw()}, number)
        return self._propose(self.format.pair(number, self._by_figures_after(number - 1)))

    @cached_property
    def unseated(self) -> list[str]:
        """The players who lack a table in the last Swiss round or in a round robin, and can still be given one."""
        return [] if self.knockout_rounds or self.settings.finished else self.format.unseated

    @property
    def _unscheduled(self) -> bool:
        return self.in_any_order and bool(self.unseated)

    @cached_property
    def late_round(self) -> Proposal | None:
        """The tables to add for the unseated players, if any can be seated. Whoever gets one gives up their bye."""
        before = self._by_figures_after(len(self.rounds) - 1) if self.unseated else None
        return self._propose(self.format.pair_late(before)) if before else None

    def _propose(self, draw: Draw, played_as: int = 1) -> Proposal | None:
        """Seat a draw, whose matches have the terms of the round `played_as`."""
        in_use = {played.number: played.round.table_numbers for played in self.rounds}
        rounds: list[Round] = []
        moved: list[Player] = []
        for number, groups in draw.items():
            round_, displaced = arrange_tables(self.counted, number, groups, in_use.get(number, ()))
            rounds.append(round_)
            moved += displaced
        if not rounds:
            return None
        first, *later = rounds
        terms = terms_of(self.event, played_as)
        rematches = (t for t in first.tables if not terms.knockout and self.have_met(t.players, first.number))
        return Proposal(first, terms, tuple(rematches), tuple(dict.fromkeys(moved)), tuple(later))

    def with_proposal(self, proposal: Proposal) -> Event:
        """Give the event with a proposal's tables and byes added to its rounds."""
        rounds = {round_.number: round_ for round_ in self.event.rounds}
        for added in proposal.rounds:
            old, seated = rounds.get(added.number, Round(added.number)), set(added.players)
            byes = tuple(bye for bye in old.byes if bye.player not in seated)
            rounds[added.number] = replace(old, tables=old.tables + added.tables, byes=byes + added.byes)
        return replace(self.event, rounds=tuple(rounds.values()))

    def have_met(self, names: tuple[str, ...], before: int) -> bool:
        """Whether any two of these players shared a table in an earlier Swiss round. A round robin has no rematches."""
        if self.format.any_order:
            return False
        lines = (line for name in names[1:] for line in self._group_stage_by_player[name] if line.round < before)
        return not {other for line in lines for other in line.opponents}.isdisjoint(names)


def _without_unplayed_end(rounds: tuple[PlayedRound, ...]) -> tuple[PlayedRound, ...]:
    """Ruling: if an event is ended before its last Swiss round has a result, that round's bye must not count."""
    last = rounds[-1]
    counts = last.terms.knockout or any(table.has_outcome or table.misread for table in last.round.tables)
    return rounds if counts else rounds[:-1]
