"""What the pages call rounds and matches."""

from c8site.rules.results import Results
from c8site.rules.round_names import round_name, table_names


def round_title(results: Results, number: int) -> str:
    return (round_name(results, number) if number > results.swiss_rounds else "") or f"Round {number}"


def match_names(results: Results) -> dict[tuple[int, str], str]:
    """The knock-out's matches that have a name, by round and player."""
    return {
        (played.number, player): name
        for played in results.knockout_rounds
        for table, name in zip(played.round.tables, table_names(results, played.number), strict=True)
        for player in table.players
        if name
    }


def exits_in_words(results: Results) -> dict[str, str]:
    """Where each beaten player went out, to follow "in": `round 2`, `the semi-final`."""
    names = match_names(results)
    return {
        player: f"the {name.lower()}" if (name := names.get((exit_.round, player))) else f"round {exit_.round}"
        for player, exit_ in (results.knockout.exits.items() if results.knockout else ())
        if not exit_.dropped
    }
