"""Finds what is wrong with an event's facts."""

from c8site.problems import Problems
from c8site.rules.results import Results
from c8site.rules.round_robin import RoundRobin
from c8site.validate.knockout import check_knockout
from c8site.validate.players import check_decks, check_players
from c8site.validate.round_robin import check_round_robin
from c8site.validate.rounds import check_rounds
from c8site.validate.settings import check_settings
from c8site.validate.tables import check_table


def validate(results: Results, problems: Problems) -> None:
    """Add an event's errors and warnings to the problems that were found while reading it."""
    check_settings(results, problems)
    check_players(results.event, problems)
    check_decks(results.event, problems)
    for played in results.rounds:
        for match in played.matches:
            if not match.table.misread:
                check_table(match, played.terms, problems)
    check_rounds(results, problems)
    if isinstance(results.format, RoundRobin):
        check_round_robin(results, results.format, problems)
    if not problems.failed:  # who is out follows from the results, so they must be sound first
        check_knockout(results, problems)
