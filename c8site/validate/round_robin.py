"""Checks a round robin's schedule, and says what stands in the way of pairing one."""

from collections import Counter

from c8site.model import MOST_ROUNDS
from c8site.problems import Hint, Place, Problems
from c8site.rules.results import Results
from c8site.rules.round_robin import RoundRobin
from c8site.rules.schedule import expected_rounds
from c8site.validate.phrases import describe_table, see_also, what_to_enter
from c8site.wording import counted, listed

_NAMED = 6  # open matches that one message names
_MEET_TWICE = 'Correct a name, or set "meetings" to 2 if everyone meets twice.'


def check_round_robin(results: Results, format_: RoundRobin, problems: Problems) -> None:
    event, settings = results.event, results.settings
    if settings.table_size > 2:
        problems.error(event.place_of("table size"), "contradiction", "a round robin has tables of two. Set it to 2.")
    if settings.days_per_round and not settings.date:
        problems.warn(event.place_of("days per round"), "not-used", '"days per round" counts from a "date". Enter one.')
    if not event.rounds and format_.is_too_large:
        problems.warn(event.place_of("format"), "limit", _too_large(format_))
    rounds = event.rounds[: len(results.group_stage)]
    if bye := next((bye for round_ in rounds for bye in round_.byes), None):
        message = f"a round robin has no byes, so {bye.player} rests here and gets no points. Delete its byes."
        problems.warn(bye.place, "not-used", message)
    met: Counter[frozenset[str]] = Counter()
    first: dict[frozenset[str], Place] = {}
    for table in (table for round_ in rounds for table in round_.tables if not table.misread):
        met[two := frozenset(table.players)] += 1
        first.setdefault(two, table.place)
        if met[two] > settings.meetings:
            again = f"{listed(table.players)} have met already{see_also(first[two])}"
            problems.error(
                table.place,
                "met-too-often",
                f'{again}, and "meetings" is {settings.meetings}.',
                "Correct a name, or delete this table." if settings.meetings > 1 else _MEET_TWICE,
            )
    for round_ in event.rounds[len(rounds) : len(rounds) + 1]:
        for table in (t for t in round_.tables if not (t.slot or t.misread or met[frozenset(t.players)])):
            fault = f"round {round_.number} begins the top cut, and {listed(table.players)} have no match before it."
            problems.warn(table.place, "not-met", fault, f"If this is that match, give it a round up to {len(rounds)}.")


def _too_large(format_: RoundRobin) -> str:
    twice = format_.event.settings.meetings > 1
    return (
        f"{counted(len(format_.field), 'player')} need {format_.rounds_needed} rounds to meet "
        f"{'twice' if twice else 'each other'}, which is past the limit on rounds, {MOST_ROUNDS} in an event. "
        + ('Set "meetings" to 1, or split the league.' if twice else "Split the league, or play Swiss.")
    )


def check_schedule_length(format_: RoundRobin, problems: Problems) -> None:
    """Refuse a schedule that would pass the limit on rounds, by itself or with its top cut."""
    event = format_.event
    if format_.is_too_large:
        problems.error(event.place_of("format"), "limit", _too_large(format_))
    elif not event.rounds and expected_rounds(event) > MOST_ROUNDS:
        message = f"the top cut could pass the limit on rounds, {MOST_ROUNDS} in an event."
        problems.error(event.place_of("top cut"), "limit", message, "Clear it, and play it as an event of its own.")


def check_open_tables(results: Results, problems: Problems) -> None:
    """Say why a round robin that is under way has no next round."""
    matches = [match for _, match in results.open_matches]
    advice = [Hint("Give the new players their matches.", "c8site pair --rest")] if results.unseated else []
    if results.settings.top_cut:
        advice.append(Hint("The top cut can start without them.", "c8site pair --cut"))
    if len(matches) == 1:
        fault = what_to_enter(matches[0])
    else:
        named = listed((describe_table(match.table, number=False) for match in matches), most=_NAMED)
        fault = f"every round is paired, and {len(matches)} matches have no result yet: {named}."
    problems.error(matches[0].table.place, "no-result", fault, *advice)
