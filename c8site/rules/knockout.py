"""Who is still in a knock-out, their places, and the next draw (guidelines: the two elimination tournaments)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from c8site.model import Bye, Event, Round
from c8site.rules.attendance import in_no_round
from c8site.rules.bracket import Bracket, recorded_slots, rounds_to_one_winner, seeded_slots, seeds_as_recorded
from c8site.rules.larger_tables import split_into_tables
from c8site.rules.lots import Lots
from c8site.rules.match import Match, PlayedRound
from c8site.rules.schedule import has_fixed_bracket, is_double_elimination
from c8site.rules.seating import Group


class Exit(NamedTuple):
    """How far a player got. Ruling: dropping after a round is further than losing in it."""

    round: int
    dropped: bool


class SemiFinals(NamedTuple):
    """The round that left two players in a single elimination, and who lost and won in it."""

    round: int
    beaten: list[str]
    finalists: list[str]


class Knockout:
    """The state of a knock-out after these rounds, whether it is a whole event or a top cut.

    Any history is taken as it happened. `ranks` are the ranks by which a top cut was seeded.
    """

    def __init__(
        self,
        event: Event,
        seeds: Sequence[str],
        rounds: Sequence[PlayedRound],
        first_round: int,
        ranks: Mapping[str, int],
        ended: bool,
    ) -> None:
        settings = event.settings
        self.event, self.seeds, self.rounds, self.first_round = event, seeds, rounds, first_round
        self.entered = set(seeds)
        self.is_cut = not settings.is_knockout
        self.double, self.fixed = is_double_elimination(settings), has_fixed_bracket(settings)
        self._ranks, self._seeded_by_list = ranks, self.fixed and not self.is_cut and settings.draw == "seeded"
        self.places_by_round = not self.double and settings.table_size == 2
        self.next_number = first_round + len(rounds)
        self._players = {player.name: player for player in event.players}
        self.losses: Counter[str] = Counter()
        self.losses_before: list[Counter[str]] = []  # one for each round
        self.exits: dict[str, Exit] = {}
        self.semi_finals: SemiFinals | None = None
        self.third_place: Match | None = None  # as recorded. It is no part of the tree, and counts as no loss
        self._main: list[PlayedRound] = []  # the rounds without it
        self._replay(ended)
        self.still_in = [name for name in seeds if name not in self.exits]
        unseen = in_no_round(event) & self.entered
        expected = (name for name in self.still_in if not (ended and name in unseen))
        self.present = [name for name in expected if self._players[name].is_in(self.next_number)]
        due = self.semi_finals and self.semi_finals.round == self.next_number - 1 and len(self._for_third) == 2
        self.third_place_due: list[str] = self._for_third if due and not ended else []
        self.over = bool(rounds) and rounds[-1].over and len(self.present) < 2 and not self.third_place_due
        self.ended_early = ended and bool(rounds) and len(self.present) > 1
        self.never_came = unseen if self.over or ended else unseen & self.exits.keys()

    def _replay(self, ended: bool) -> None:
        """Count the losses and exits. A leaver stays in while their table is open, unless the event has ended."""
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
            if player.left_before(self.next_number) and (ended or name not in playing):
                self.exits.setdefault(name, Exit(player.dropped_after or 0, True))

    def _as_semi_finals(self, number: int) -> SemiFinals | None:
        """Take a round for the semi-finals if it put one or two players out, and two came through it."""
        beaten = [name for name in self.seeds if self.exits.get(name) == Exit(number, False)]
        unbeaten = (self._players[name] for name in self.seeds if name not in self.exits)
        through = [player.name for player in unbeaten if player.is_in(number) or player.is_in(number + 1)]
        return SemiFinals(number, beaten, through) if len(through) == 2 and len(beaten) in (1, 2) else None

    def _match_for_third(self, semis: SemiFinals, played: PlayedRound) -> Match | None:
        """Find the match for third place in the final's round.

        With no final beside it, such a match may be a final whose semi-finals were corrected, so it does not count.
        """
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
        """Who is third. Ruling: the winner of the match for it, or the only one who is there to play that match."""
        if self.third_place:
            return self.third_place.winner
        return self._for_third[0] if len(self._for_third) == 1 else None

    @cached_property
    def decider(self) -> Match | None:
        """The match that decides a double elimination that was ended just after its last two met. That is a ruling."""
        if not (self.ended_early and self.double and len(self.present) == 2):
            return None
        last_two = set(self.present)
        decided = (match for played in reversed(self.rounds) for match in played.matches if match.over)
        last = next((match for match in decided if last_two.intersection(match.table.players)), None)
        return last if last and last.winner in last_two and last_two.issubset(last.table.players) else None

    @cached_property
    def seed_numbers(self) -> dict[str, int]:
        """Each player's seed, in a top cut or a seeded bracket."""
        names = self._tree_seeds if self.fixed else self.seeds
        return {name: n for n, name in enumerate(names, 1)} if self.is_cut or self._seeded_by_list else {}

    @cached_property
    def _tree_seeds(self) -> list[str]:
        """The players of a fixed bracket's first round, best seed first."""
        players = [self._players[name] for name in self.seeds]
        starters = [player.name for player in players if player.is_in(self.first_round)]
        if not self.rounds:
            return starters if self.is_cut or self._seeded_by_list else Lots(self.event, "bracket").shuffled(starters)
        first = self.rounds[0].round
        if not recorded_slots(first, starters):
            # Someone disqualified who is written nowhere may have had a bye that was not written down.
            starters = [player.name for player in players if player.is_in(self.first_round) or player.disqualified]
        if self._seeded_by_list and (
            not _has_slots(first) or recorded_slots(first, starters) == seeded_slots(starters)
        ):
            return starters
        return seeds_as_recorded(first, starters, self._ranks)

    @cached_property
    def tree(self) -> Bracket | None:
        """The fixed bracket with the recorded rounds played into it, even if the event has since left it."""
        if not self.fixed or len(seeds := self._tree_seeds) < 2:
            return None
        slots = recorded_slots(self.rounds[0].round, seeds) if self.rounds else seeded_slots(seeds)
        if slots is None:
            return None
        return Bracket(slots, self.double, self._main, self._left_before)

    def _left_before(self, name: str, number: int) -> bool:
        return self._players[name].left_before(number)

    @cached_property
    def with_slots(self) -> Round | None:
        """The first round with every slot and bye written in, if without them the tree hangs on the players' order."""
        if not (self.rounds and self.bracket):
            return None
        first = self.rounds[0].round
        slot_of = {name: slot for slot, names in enumerate(self.bracket.slots, 1) for name in names}
        left_out = slot_of.keys() - first.players
        unwritten = [name for name in slot_of if name in left_out and name not in self.never_came]
        tied = Counter(self._ranks.values())
        by_lot = any(tied[self._ranks.get(name, 0)] > 1 for name in unwritten)
        if not (by_lot if self.is_cut else len(unwritten) > 1 or (self._seeded_by_list and not _has_slots(first))):
            return None
        byes = (*first.byes, *map(Bye, unwritten))
        return replace(
            first,
            tables=tuple(replace(table, slot=slot_of[table.players[0]]) for table in first.tables),
            byes=tuple(replace(bye, slot=slot_of[bye.player]) for bye in byes),
        )

    @property
    def bracket(self) -> Bracket | None:
        """The fixed tree, for as long as the event keeps to it."""
        if self.tree is None or self.tree.strays:
            return None
        seated = {seat for node in self.tree.nodes for seat in node.seats}
        return self.tree if seated.issuperset(self.present) else None

    def places(self) -> dict[str, int]:
        """Give the place of each player who came. Those still in share first place.

        The guidelines give 2nd, 3rd, 5th by the round of a single elimination. Ruling: any other place is one more
        than the number who lasted longer, and none is better than that.
        """
        came = [name for name in self.seeds if name not in self.never_came]
        exits = {name: self.exits[name] for name in came if name in self.exits}
        places = {name: 1 for name in came if name not in exits}
        final = self._final_round()
        last, last_dropped = 0, False
        for exit_, names in groupby(sorted(exits, key=exits.__getitem__, reverse=True), exits.__getitem__):
            place = len(places) + 1
            if self.places_by_round:
                by_round = 0 if exit_.dropped else 2 ** max(0, final - exit_.round) + 1
                place = max(place, min(len(came), max(by_round, last + (exit_.dropped or last_dropped))))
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
        return self.next_number - 1 + rounds_to_one_winner(len(self.present) - playing)

    def draw(self) -> list[Group]:
        """Draw the next round. A match for third place comes after the final, or after a lone finalist's bye."""
        return [*self._draw(), Group(self.third_place_due)] if self.third_place_due else self._draw()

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
            return [
                Group(t) for side in sides if side for t in (_deal if self.is_cut else split_into_tables)(side, size)
            ]
        return self._draw_pairs(sides)

    def _draw_pairs(self, sides: list[list[str]]) -> list[Group]:
        """Pair each bracket at random. Ruling: two odd brackets share a table, and a single odd one has the bye."""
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


def _has_slots(first: Round) -> bool:
    return any(table.slot for table in first.tables) or any(bye.slot for bye in first.byes)


def _deal(seeds: Sequence[str], table_size: int) -> list[list[str]]:
    """Deal the seeds back and forth across the tables: 1-4-5-8 and 2-3-6-7."""
    tables: list[list[str]] = [[] for _ in split_into_tables(seeds, table_size)]
    sweep = [*tables, *reversed(tables)]
    for n, name in enumerate(seeds):
        sweep[n % len(sweep)].append(name)
    return tables
