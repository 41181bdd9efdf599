"""Changes to who sits where: the round that is due, a chosen bye, and a swap."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from c8site.editing.actions import with_round
from c8site.editing.typed import field, find_players
from c8site.formats.difference import difference
from c8site.load import Loaded, evaluate, load
from c8site.model import Bye, Event, Round, Table
from c8site.parse import limits
from c8site.problems import Problems, Refused, refuse
from c8site.rules.results import Results
from c8site.rules.seating import Proposal
from c8site.validate.pairing import check_late, check_pairing
from c8site.wording import listed

if TYPE_CHECKING:
    from c8site.formats.workbook.edit.book import Paste

Mode = Literal["next", "redo", "rest"]


class Due(NamedTuple):
    """What `pair` would record."""

    results: Results  # that it was worked out from
    proposal: Proposal
    problems: Problems  # warnings for whoever pairs
    event: Event  # with the round in it
    kept_tables: int = 0  # how many of its tables were there before


def due(loaded: Loaded, mode: Mode = "next") -> Due:
    """`redo` replaces a last round that has no results, and `rest` seats late arrivals in it."""
    if mode != "redo":
        return _rest(loaded) if mode == "rest" else _next(loaded)
    found, old = _next(load(loaded.path, loaded.data, without_last_round=True)), loaded.require_event()
    return _warned_of_byes(found._replace(event=replace(found.event, listed=old.listed)), old)


def _warned_of_byes(found: Due, old: Event) -> Due:
    if old.rounds and old.rounds[-1].byes and not found.proposal.terms.knockout:
        had = listed(bye.player for bye in old.rounds[-1].byes)
        message = f"the bye, which {had} had, is drawn again with the tables. A chosen bye must be given again."
        found.problems.warn(old.place, "bye-redrawn", message)
    return found


def _rest(loaded: Loaded) -> Due:
    results = loaded.require_valid()
    problems, proposal = check_late(results), results.late_round
    if proposal is None:
        raise Refused(problems)
    return Due(results, proposal, problems, with_round(results.event, proposal.round), len(results.rounds[-1].matches))


def _next(loaded: Loaded) -> Due:
    results = loaded.require_valid()
    problems, proposal = Problems(loaded.problems + check_pairing(results)).in_order(), results.next_round
    if proposal is None:
        raise Refused(p for p in problems if p.severity == "error" or p.code != "no-result")
    event, round_ = results.event, proposal.round
    limits.ROUNDS.check(round_.number, event.place)
    loaded.require_unplayed(round_.number)
    chosen = tuple(bye for recorded in event.rounds if recorded.number == round_.number for bye in recorded.byes)
    return Due(results, proposal, problems, with_round(event, replace(round_, byes=chosen + round_.byes)))


def may_pair_again(event: Event) -> bool:
    """The last round is paired, and has no results yet."""
    return any(r.tables and not any(table.has_outcome for table in r.tables) for r in event.rounds[-1:])


def due_again(loaded: Loaded, changed: Event) -> Due:
    """The last round anew, in one step with a change that it can't stand beside: another winner, or a drop."""
    load(loaded.path, loaded.data, without_last_round=True).require_event()  # refuses whatever may be a result
    if any(table.has_outcome for table in changed.rounds[-1].tables):
        message = f"round {changed.rounds[-1].number} can't both get a result and be paired again. Name an earlier one."
        raise refuse(field("round"), "cannot-redo", message)
    return _warned_of_byes(
        _next(evaluate(loaded.path, replace(changed, rounds=changed.rounds[:-1]), Problems())), changed
    )


def paste(loaded: Loaded, found: Due) -> "Paste":
    """The round as rows for a workbook that is open."""
    from c8site.formats.workbook.edit.book import paste_for

    assert loaded.source is not None
    return paste_for(loaded.source, difference(loaded.require_event(), found.event))


def with_bye(loaded: Loaded, name: str) -> tuple[Event, Problems]:
    """In the round to come. If that is already paired, and has no results, it is paired again around the bye."""
    again = may_pair_again(loaded.require_event())
    found = due(loaded, "redo" if again else "next")
    event, number = found.results.event, found.proposal.round.number
    (player,) = find_players(event, [name])
    if found.proposal.terms.knockout:
        raise refuse(field("name"), "cannot-edit", "a bye can be chosen only in a Swiss round.")
    chosen = [bye for round_ in event.rounds if round_.number == number for bye in round_.byes]
    event = with_round(event, Round(number, (), tuple(dict.fromkeys([*chosen, Bye(player.name, place=field("name"))]))))
    event = replace(event, listed=found.event.listed)
    if not again:
        return event, Problems()
    around = _next(evaluate(loaded.path, event, Problems()))
    return around.event, around.problems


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
