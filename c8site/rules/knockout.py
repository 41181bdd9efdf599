"""Who is still in a knock-out, their places, and the next draw (guidelines: the two elimination tournaments)."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from c8site.model import Event
from c8site.rules.bracket import Bracket, recorded_slots, seeded_slots
from c8site.rules.larger_tables import split
from c8site.rules.lots import Lots
from c8site.rules.match import Match
from c8site.rules.schedule import Played, halvings, has_fixed_bracket, is_double


class Exit(NamedTuple):
    """How far a player got. Ruling: dropping after a round is further than losing in it."""

    round: int
    dropped: bool


class Group(NamedTuple):
    """A table of the next round or, alone, a bye."""

    players: Sequence[str]
    slot: int | None = None


class SemiFinals(NamedTuple):
    round: int
    beaten: list[str]
    finalists: list[str]


class Knockout:
    """A whole event, or the top cut of one. Any history is taken as it happened."""

    def __init__(
        self, event: Event, seeds: Sequence[str], rounds: Sequence[Played], first_round: int, ended: bool = False
    ) -> None:
        settings = event.settings
        self.event, self.seeds, self.rounds, self.first_round = event, seeds, rounds, first_round
        self.entered = set(seeds)
        self.is_cut = settings.format == "swiss"
        self.double, self.fixed = is_double(settings), has_fixed_bracket(settings)
        self.places_by_round = not self.double and settings.table_size == 2
        self.next_number = first_round + len(rounds)
        self._players = {player.name: player for player in event.players}
        self.losses: Counter[str] = Counter()
        self.losses_before: list[Counter[str]] = []  # one for each round
        self.exits: dict[str, Exit] = {}
        self.semi_finals: SemiFinals | None = None
        self.third_place: Match | None = None  # as recorded. It is no part of the tree, and counts as no loss
        self._main: list[Played] = []  # the rounds without it
        self._replay()
        self.still_in = [name for name in seeds if name not in self.exits]
        self.present = [name for name in self.still_in if self._players[name].is_in(self.next_number)]
        due = self.semi_finals and self.semi_finals.round == self.next_number - 1 and len(self._for_third) == 2
        self.third_place_due: list[str] = self._for_third if due and not ended else []
        self.over = bool(rounds) and rounds[-1].over and len(self.present) < 2 and not self.third_place_due
        self.ended_early = ended and bool(rounds) and len(self.present) > 1

    def _replay(self) -> None:
        playing: set[str] = set()
        for played in self.rounds:
            self.losses_before.append(self.losses.copy())
            if (semis := self.semi_finals) and played.number == semis.round + 1:
                self.third_place = self._match_for_third(semis, played)
            matches = tuple(match for match in played.matches if match is not self.third_place)
            self._main.append(played._replace(matches=matches))
            for match in matches:
                if not match.over:
                    playing.update(match.table.players)
                    continue
                for name in match.table.players:
                    if name != match.winner:
                        self.losses[name] += 1
                        if self.losses[name] > self.double:
                            self.exits.setdefault(name, Exit(played.number, False))
            if self.places_by_round and played.over and len(matches) <= 2 and not self.semi_finals:
                self.semi_finals = self._as_semi_finals(played.number)
        for name in self.seeds:
            player = self._players[name]
            if player.left_before(self.next_number) and name not in playing:
                self.exits.setdefault(name, Exit(player.dropped_after or 0, True))

    def _as_semi_finals(self, number: int) -> SemiFinals | None:
        """A round was the semi-finals if it put one or two players out, and two came through it."""
        beaten = [name for name in self.seeds if self.exits.get(name) == Exit(number, False)]
        unbeaten = (self._players[name] for name in self.seeds if name not in self.exits)
        through = [player.name for player in unbeaten if player.is_in(number) or player.is_in(number + 1)]
        return SemiFinals(number, beaten, through) if len(through) == 2 and len(beaten) in (1, 2) else None

    def _match_for_third(self, semis: SemiFinals, played: Played) -> Match | None:
        """Only in the final's round. With no final beside it, it may be one whose semi-finals were corrected."""
        matches = {frozenset(match.table.players): match for match in played.matches}
        walk_over = not all(self._players[name].is_in(played.number) for name in semis.finalists)
        return matches.get(frozenset(semis.beaten)) if walk_over or frozenset(semis.finalists) in matches else None

    @property
    def _for_third(self) -> list[str]:
        """With `third place`, the beaten semi-finalists who have stayed for it."""
        if not (self.semi_finals and self.event.settings.third_place):
            return []
        return [name for name in self.semi_finals.beaten if self._players[name].is_in(self.semi_finals.round + 1)]

    @property
    def playing_for_third(self) -> Sequence[str]:
        return self.third_place.table.players if self.third_place else self.third_place_due

    @property
    def third(self) -> str | None:
        """Ruling: the winner of the match for third place, or the only one who is there to play it."""
        if self.third_place:
            return self.third_place.winner
        return self._for_third[0] if len(self._for_third) == 1 else None

    @cached_property
    def decider(self) -> Match | None:
        """Ruling: when a double elimination is ended just after its last two have met, that match decides it."""
        if not (self.ended_early and self.double and len(self.present) == 2):
            return None
        last_two = set(self.present)
        decided = (match for played in reversed(self.rounds) for match in played.matches if match.over)
        last = next((match for match in decided if last_two.intersection(match.table.players)), None)
        return last if last and last.winner in last_two and last_two.issubset(last.table.players) else None

    @cached_property
    def tree(self) -> Bracket | None:
        starters = [name for name in self.seeds if self._players[name].is_in(self.first_round)]
        if not self.fixed or len(starters) < 2:
            return None
        if self.rounds:
            # Someone disqualified who is written nowhere may have had a bye that was not written down.
            players = map(self._players.__getitem__, self.seeds)
            everyone = [player.name for player in players if player.is_in(self.first_round) or player.disqualified]
            slots = recorded_slots(self.rounds[0].round, starters) or recorded_slots(self.rounds[0].round, everyone)
        elif self.is_cut or self.event.settings.draw == "seeded":
            slots = seeded_slots(starters)
        else:
            slots = seeded_slots(Lots(self.event, "bracket").shuffled(starters))
        if slots is None:
            return None
        return Bracket(slots, self.double, self._main, lambda name, number: self._players[name].left_before(number))

    @property
    def bracket(self) -> Bracket | None:
        """The fixed tree, for as long as the event keeps to it."""
        if self.tree is None or self.tree.strays:
            return None
        seated = {seat for node in self.tree.nodes for seat in node.seats}
        return self.tree if seated.issuperset(self.present) else None

    def places(self) -> dict[str, int]:
        """Those still in share first place. The guidelines give 2nd, 3rd, 5th by the round of a single elimination.

        Ruling: any other place is one more than the number who lasted longer, and none is better than that.
        """
        exits = dict(self.exits)
        if self.over or self.ended_early:
            exits.update({name: Exit(0, False) for name in self.still_in if name not in self.present})
        places = {name: 1 for name in self.seeds if name not in exits}
        final = self._final_round()
        last, last_dropped = min(len(places), 1), False
        for exit_, names in groupby(sorted(exits, key=exits.__getitem__, reverse=True), exits.__getitem__):
            place = len(places) + 1
            if self.places_by_round:
                by_round = 0 if exit_.dropped else 2 ** max(0, final - exit_.round) + 1
                place = max(place, min(len(self.seeds), max(by_round, last + (exit_.dropped or last_dropped))))
            places.update(dict.fromkeys(names, place))
            last, last_dropped = place, exit_.dropped
        if self.semi_finals and (third := self.third):
            places.update({name: places[third] + 1 for name in self.semi_finals.beaten if name != third})
        if self.decider:
            places.update({name: 2 for name in self.present if name != self.decider.winner})
        return places

    def _final_round(self) -> int:
        """The round of a single elimination's final: as played, or as it will fall."""
        playing = sum(not match.over for played in self._main[-1:] for match in played.matches)
        if self.rounds and not playing and len(self.present) < 2:
            return max((played.number for played in self._main if played.matches), default=self.first_round)
        return self.next_number - 1 + halvings(len(self.present) - playing)

    def draw(self) -> list[Group]:
        """A match for third place comes after the final, or beside the bye of a finalist whose opponent has left."""
        groups = self._draw() if len(self.present) > 1 else [Group([name]) for name in self.present]
        return [*groups, Group(self.third_place_due)] if self.third_place_due else groups

    def _draw(self) -> list[Group]:
        bracket = self.bracket
        if bracket and (nodes := bracket.next_stage()):
            return [
                Group(
                    [seat for seat in (node.seats if node.ready else [node.winner]) if isinstance(seat, str)],
                    None if self.rounds else slot,
                )
                for slot, node in enumerate(nodes, 1)
            ]
        if len(self.present) == 2:
            return [Group(self.present)]
        lots = Lots(self.event, f"round {self.next_number}")
        size = self.event.settings.table_size
        names = self.present if self.is_cut and size > 2 else lots.shuffled(self.present)
        sides = [[name for name in names if self.losses[name] == losses] for losses in (0, 1)]
        if size > 2:
            return [Group(t) for side in sides if side for t in (_deal if self.is_cut else split)(side, size)]
        return self._draw_pairs(sides)

    def _draw_pairs(self, sides: list[list[str]]) -> list[Group]:
        """Random opponents from one's own bracket. Ruling: two odd brackets share a table, and one has the bye."""
        odd = [side for side in sides if len(side) % 2]
        extra = [Group([side.pop() for side in odd])] if len(odd) == 2 else []
        if len(odd) == 1:
            byes = Counter(bye.player for played in self.rounds for bye in played.round.byes)
            listed = Counter(name for played in self.rounds for name in played.round.players)
            lucky = min(odd[0], key=lambda name: (byes[name], -listed[name]))
            odd[0].remove(lucky)
            extra = [Group([lucky])]
        upper, lower = ([Group(side[n : n + 2]) for n in range(0, len(side), 2)] for side in sides)
        return upper + extra + lower


def _deal(seeds: Sequence[str], table_size: int) -> list[list[str]]:
    """Back and forth across the tables: 1-4-5-8 and 2-3-6-7."""
    tables: list[list[str]] = [[] for _ in split(seeds, table_size)]
    sweep = [*tables, *reversed(tables)]
    for n, name in enumerate(seeds):
        sweep[n % len(sweep)].append(name)
    return tables
