"""Turns groups of players into a round that can be written down, with its table numbers, seats and decks."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from c8site.model import Bye, Event, Player, Round, Table
from c8site.rules.lots import Lots
from c8site.rules.match import MatchTerms


class Group(NamedTuple):
    """A table of the next round or, alone, a bye."""

    players: Sequence[str]
    slot: int | None = None


class Proposal(NamedTuple):
    """The tables and byes that pairing would add, with what the organizer should know about them."""

    round: Round
    terms: MatchTerms
    rematches: tuple[Table, ...]
    moved: tuple[Player, ...]  # who could not have their fixed table
    later: tuple[Round, ...] = ()  # a round robin's other rounds, which are paired with it

    @property
    def rounds(self) -> tuple[Round, ...]:
        return (self.round, *self.later)


def arrange_tables(
    event: Event, number: int, groups: Sequence[Group], in_use: Iterable[int] = ()
) -> tuple[Round, tuple[Player, ...]]:
    """Turn groups into a round's tables, and give the players who could not keep their fixed table.

    Ruling: tables are numbered largest first, then in the order given. Of two claims, the lower number wins.
    """
    players = {player.name: player for player in event.players}
    seats, decks = Lots(event, f"seats {number}"), Lots(event, f"deck {number}")
    playing = sorted((group for group in groups if len(group.players) > 1), key=lambda group: -len(group.players))
    claims = [(p.table, n, p) for n, g in enumerate(playing) for name in g.players if (p := players[name]).table]
    numbers: dict[int, int] = {}
    taken = set(in_use)
    for wanted, n, _ in sorted(claims, key=lambda claim: claim[:2]):
        if n not in numbers and wanted not in taken:
            numbers[n] = wanted
            taken.add(wanted)
    free = (n for n in count(event.settings.first_table) if n not in taken)
    tables = []
    for n, (names, slot) in enumerate(playing):
        random_deck = event.settings.decks == "random"
        owners = [name for name in names if random_deck and players[name].brought_deck]
        if len(names) > 2 or (random_deck and not owners):
            names = seats.shuffled(names)
        owner = min(owners, key=decks.of, default=None)
        tables.append(Table(tuple(names), numbers.get(n) or next(free), deck_owner=owner, slot=slot))
    tables.sort(key=lambda table: table.number or 0)
    byes = tuple(Bye(group.players[0], group.slot) for group in groups if len(group.players) == 1)
    return Round(number, tuple(tables), byes), tuple(p for wanted, n, p in claims if numbers.get(n) != wanted)


def first_player(table: Table, players: Mapping[str, Player]) -> str | None:
    """Name who starts with a random deck. By the guidelines it is the seat to the owner's right, before theirs.

    Ruling: where nobody brought a deck, the seats are drawn and the first one starts.
    """
    if table.deck_owner:
        return table.players[table.players.index(table.deck_owner) - 1]
    return None if any(players[name].brought_deck for name in table.players) else table.players[0]
