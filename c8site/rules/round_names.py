"""What players call a knock-out's rounds and tables. Most have no name, which is "" here, and go by their number."""

from collections import Counter
from typing import NamedTuple

from c8site.model import Table
from c8site.rules.bracket import Bracket, TreeMatch
from c8site.rules.knockout import Knockout
from c8site.rules.results import Results

FINAL, REMATCH, THIRD_PLACE = "Final", "Final rematch", "Third place"
WINNERS_FINAL, LOSERS_FINAL = "Winners' final", "Losers' final"


class RoundName(NamedTuple):
    """The name of a round and of one table in it, such as "Semi-finals" and "Semi-final"."""

    round: str = ""
    table: str = ""


_BEFORE_THE_FINAL = {
    0: RoundName(FINAL, FINAL),
    1: RoundName("Semi-finals", "Semi-final"),
    2: RoundName("Quarter-finals", "Quarter-final"),
}


def round_name(results: Results, number: int) -> str:
    """Name a recorded round, or the one that is proposed."""
    names = {names.round for names in _names(results, number)}
    names = names - {THIRD_PLACE} or names
    return names.pop() if len(names) == 1 else ""


def table_names(results: Results, number: int) -> list[str]:
    """Name each table of a recorded round, or of the one that is proposed, in their order."""
    return [names.table for names in _names(results, number)]


def tree_names(bracket: Bracket) -> dict[TreeMatch, RoundName]:
    """The matches of a fixed bracket that have a name, those still to come too."""
    finals = [node for node in bracket.nodes if node.side == "final"]
    if not finals:
        last = bracket.nodes[-1].stage
        return {node: names for node in bracket.nodes if (names := _BEFORE_THE_FINAL.get(last - node.stage))}
    last_of = {node.side: node for node in sorted(bracket.nodes, key=lambda node: node.stage)}
    named = [(last_of["winners"], WINNERS_FINAL), (last_of.get("losers"), LOSERS_FINAL)]
    named += zip(finals, (FINAL, REMATCH), strict=False)
    return {node: RoundName(name, name) for node, name in named if node}


def _names(results: Results, number: int) -> list[RoundName]:
    if number < results.next_number:
        tables = results.rounds[number - 1].round.tables
    else:
        tables = results.next_round.round.tables if results.next_round and number == results.next_number else ()
    knockout = results.knockout
    if knockout is None or number < knockout.first_round:
        return [RoundName()] * len(tables)
    losses = [*knockout.losses_before, knockout.losses][min(number, knockout.next_number) - knockout.first_round]
    sides = Counter(losses[name] for name in _still_in(results, knockout, number))
    if knockout.double:
        again = len(_still_in(results, knockout, number - 1)) == 2  # the last two have met already
        return [RoundName(name, name) for name in (_in_double(table, losses, sides, again) for table in tables)]
    names = _BEFORE_THE_FINAL.get(_rounds_to_final(knockout, number, sides.total()), RoundName())
    return [RoundName(THIRD_PLACE, THIRD_PLACE) if losses[table.players[0]] else names for table in tables]


def _still_in(results: Results, knockout: Knockout, number: int) -> list[str]:
    not_out = (name for name in knockout.seeds if name not in knockout.exits or knockout.exits[name].round >= number)
    return [name for name in not_out if results.players[name].is_in(number)]


def _rounds_to_final(knockout: Knockout, number: int, players: int) -> int:
    size, rounds = knockout.event.settings.table_size, 0
    if players > 2 and (bracket := knockout.bracket):  # drops may leave a tree with few players but as many rounds
        stage = max((node.stage for node in bracket.nodes if node.round == number), default=bracket.stage)
        return bracket.nodes[-1].stage - stage
    while players > size:
        players, rounds = -(-players // size), rounds + 1
    return rounds


def _in_double(table: Table, losses: Counter[str], sides: Counter[int], again: bool) -> str:
    """Name a table of a double elimination. `sides` counts those who are still in, by their losses."""
    here = Counter(losses[name] for name in table.players)
    if here == sides and (len(table.players) == 2 or here[1]):
        return REMATCH if again and not here[0] else FINAL
    if not here[1] and here[0] == sides[0]:
        return WINNERS_FINAL
    return LOSERS_FINAL if not here[0] and here[1] == sides[1] and sides[0] == 1 else ""
