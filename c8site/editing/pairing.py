"""Changes to who sits where: the round that is due, a chosen bye, and a swap."""

from dataclasses import replace
from typing import Literal, NamedTuple

from c8site.editing.actions import with_round
from c8site.editing.typed import field, find_players
from c8site.load import Loaded, evaluate, load
from c8site.model import Bye, Event, Round, Table
from c8site.parse import limits
from c8site.problems import Problems, Refused, refuse
from c8site.rules.results import Results
from c8site.rules.seating import Proposal
from c8site.validate.pairing import check_pairing

Mode = Literal["next", "redo", "rest"]


class Due(NamedTuple):
    """What `pair` would record."""

    results: Results  # that it was worked out from
    proposal: Proposal
    problems: Problems  # warnings for whoever pairs
    event: Event  # with the round in it


def due(loaded: Loaded, mode: Mode = "next") -> Due:
    """`redo` replaces a last round that has no results, and `rest` seats late arrivals in it."""
    basis = load(loaded.path, loaded.data, without_last_round=True) if mode == "redo" else loaded
    found = _next(basis)
    return found._replace(event=replace(found.event, listed=loaded.require_event().listed))


def _next(loaded: Loaded) -> Due:
    results = loaded.require_valid()
    problems, proposal = Problems(loaded.problems + check_pairing(results)).in_order(), results.next_round
    if proposal is None:
        raise Refused(p for p in problems if p.severity == "error" or p.code != "no-result")
    event, round_ = results.event, proposal.round
    limits.ROUNDS.check(round_.number, event.place)
    chosen = tuple(bye for recorded in event.rounds if recorded.number == round_.number for bye in recorded.byes)
    return Due(results, proposal, problems, with_round(event, replace(round_, byes=chosen + round_.byes)))


def give_bye(loaded: Loaded, name: str) -> Event:
    """In the round to come. If that is already paired, and has no results, it is paired again around the bye."""
    last = loaded.require_event().rounds[-1:]
    again = any(round_.tables and not any(table.has_outcome for table in round_.tables) for round_ in last)
    found = due(loaded, "redo" if again else "next")
    event, number = found.results.event, found.proposal.round.number
    (player,) = find_players(event, [name])
    if found.proposal.terms.knockout:
        raise refuse(field("name"), "cannot-edit", "a bye can be chosen only in a Swiss round.")
    chosen = [bye for round_ in event.rounds if round_.number == number for bye in round_.byes]
    event = with_round(event, Round(number, (), tuple(dict.fromkeys([*chosen, Bye(player.name, place=field("name"))]))))
    if again:
        event = _next(evaluate(loaded.path, event, Problems())).event
    return replace(event, listed=found.event.listed)


def swap_players(event: Event, one: str, other: str) -> Event:
    """In the last round, each takes the other's seat or bye."""
    first, second = (player.name for player in find_players(event, [one, other]))
    swapped = {first: second, second: first}
    if not event.rounds or swapped.keys().isdisjoint(event.rounds[-1].players):
        raise refuse(field("name"), "cannot-edit", "neither of them is in the last round. Choose someone who is.")
    brought = {player.name for player in event.players if player.brought_deck}

    def reseat(table: Table) -> Table:
        if swapped.keys().isdisjoint(table.players):
            return table
        if table.has_outcome:
            raise refuse(table.place, "cannot-edit", "this table has a result. Clear it before moving its players.")
        players, owner = tuple(swapped.get(name, name) for name in table.players), table.deck_owner
        if event.settings.decks == "random" and owner not in players:
            owner = next((name for name in (swapped.get(owner or ""), *players) if name in brought), None)
        return replace(table, players=players, deck_owner=owner if owner in players else None)

    last = event.rounds[-1]
    byes = tuple(replace(bye, player=swapped.get(bye.player, bye.player)) for bye in last.byes)
    return with_round(event, replace(last, tables=tuple(map(reseat, last.tables)), byes=byes))
