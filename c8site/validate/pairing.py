"""What the organizer should hear before the next round is recorded."""

from c8site.problems import Problems
from c8site.rules.match import looks_half_typed
from c8site.rules.results import Results
from c8site.rules.schedule import has_enough_players
from c8site.validate.history import describe, still_needs
from c8site.validate.setup import too_few_players
from c8site.validate.tables import score_text
from c8site.wording import listed


def check_pairing(results: Results) -> Problems:
    """Errors that say why there is no next round, or warnings about the one that there is."""
    problems, event, proposal = Problems(), results.event, results.next_round
    last = results.rounds[-1:]
    for played in last:
        for match in played.matches:
            if not match.over and not results.settings.finished:
                problems.error(match.table.place, "no-result", still_needs(match))
            elif proposal and looks_half_typed(match, played.terms):
                problems.warn(
                    match.table.place,
                    "half-typed",
                    f"{describe(match.table)} stands at {score_text(match.score.wins, 0)}. That is fine if time ran "
                    'out. If a game is missing, enter it and run "c8site pair --redo".',
                )
    if proposal:
        problems += check_proposal(results)
    elif not has_enough_players(event):
        problems.error(event.place, "too-few-players", too_few_players(event))
    elif results.settings.finished:
        problems.error(
            event.place_of("finished"), "event-over", 'the event is marked finished. Clear "finished" to go on.'
        )
    elif not last:
        problems.error(event.place, "too-few-players", 'round 1 needs two players who are in it. Check "joined".')
    elif not problems:
        more = ' To play on, raise "rounds" or set a "top cut".' if results.knockout is None else ""
        winners = [row.player for row in results.standings if row.rank == 1]
        first = f", and first place goes to {listed(winners)}" if winners else ""
        problems.error(event.place, "event-over", f"the event is over{first}.{more}")
    return problems


def check_proposal(results: Results) -> Problems:
    problems, event, proposal = Problems(), results.event, results.next_round
    if proposal is None:
        return problems
    number = proposal.round.number
    for table in proposal.rematches:
        kind = "is a rematch" if len(table.players) == 2 else "has players who have met before"
        problems.warn(
            event.place, "rematch", f"in round {number}, {describe(table)} {kind}. No better pairing was found."
        )
    for player in proposal.moved:
        message = f"{player.name} can't have table {player.table} in round {number}: another fixed table comes first."
        problems.warn(player.place, "table-clash", f"{message} Swap the table numbers if that won't do.")
    return problems
