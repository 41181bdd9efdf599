"""Events that share a room on one day: which tables and players they both want, and where a further one can sit."""

from collections.abc import Iterable
from math import ceil

from c8site.model import Event, Round
from c8site.names import name_key
from c8site.problems import Hint, Problems
from c8site.rules.results import Results
from c8site.wording import listed


def warn_of_clashes(results: Results, others: Iterable[Results]) -> Problems:
    """Warns of each table and player that this event has in use, or is about to, while another event has too."""
    problems, event = Problems(), results.event
    busy = [(other, tables) for other in others if (tables := _in_use(other))]
    own = _in_use(results) if busy else {}
    if busy and not own and (proposal := results.next_round):
        own = _tables(proposal.round)
    for other, theirs in busy:
        name, seated = other.settings.name, {name_key(player) for players in theirs.values() for player in players}
        if shared := sorted(own.keys() & theirs.keys()):
            fault = f"{name} is using table{'s' * (len(shared) > 1)} {listed(shared, most=4)} too."
            free = first_free_table([other.event])
            advice = f'Set "first table" to {free}.' if event.settings.first_table < free else ""
            again = Hint("To move a round that is paired already, pair it again.", "c8site pair --redo")
            problems.warn(event.place_of("first table"), "table-in-use", fault, *filter(None, [advice]), again)
        if both := [player for players in own.values() for player in players if name_key(player) in seated]:
            fault = f"{listed(both, most=4)} {'are' if both[1:] else 'is'} also at a table in {name}."
            problems.warn(event.place, "player-in-use", fault, "Wait for that match, or drop them from one event.")
    return problems


def first_free_table(events: Iterable[Event]) -> int:
    """The number after the last table that any of these events needs."""

    def last(event: Event) -> int:
        needed = event.settings.first_table - 1 + ceil(len(event.players) / event.settings.table_size)
        return max([needed, *(number for round_ in event.rounds[-1:] for number in round_.table_numbers)])

    return max(map(last, events), default=0) + 1


def _in_use(results: Results) -> dict[int, tuple[str, ...]]:
    current = results.current if results.status == "running" else None
    if current is None:
        return {}
    numbered = zip(current.round.table_numbers, current.matches, strict=True)
    return {number: match.table.players for number, match in numbered if not match.over}


def _tables(round_: Round) -> dict[int, tuple[str, ...]]:
    return {number: table.players for number, table in zip(round_.table_numbers, round_.tables, strict=True)}
