"""Finds what the organizer should hear before a round, or a draft's seats, are recorded."""

from collections.abc import Callable

from c8site.problems import Advice, Hint, Problems
from c8site.rules import pods
from c8site.rules.attendance import FEWEST_PLAYERS, is_to_be_paired
from c8site.rules.match import looks_half_typed
from c8site.rules.results import Results
from c8site.rules.round_robin import RoundRobin
from c8site.rules.schedule import count_entered, has_enough_players
from c8site.rules.seating import Proposal
from c8site.rules.swiss_round import kept_apart
from c8site.validate.phrases import PLAY_ON, describe_table, pair_again_advice, seat_late_advice, what_to_enter
from c8site.validate.round_robin import check_open_tables, check_schedule_length
from c8site.validate.settings import too_few_players
from c8site.wording import listed, score_text

MOST_NAMES = 60  # in one message: the organizer reads them out


def check_pairing(results: Results) -> Problems:
    """Give the errors that say why there is no next round, or warnings about the one that there is."""
    problems, event, proposal = Problems(), results.event, results.next_round
    if isinstance(results.format, RoundRobin) and not (results.settings.finished or results.knockout_rounds):
        check_schedule_length(results.format, problems)
        if results.playing:
            check_open_tables(results, problems)
        if problems.failed:
            return problems
    for played in results.open_rounds:
        for match in played.matches:
            if not match.over and not results.settings.finished:
                problems.error(match.table.place, "no-result", what_to_enter(match))
            elif proposal and looks_half_typed(match, played.terms):
                problems.warn(
                    match.table.place,
                    "half-typed",
                    f"{describe_table(match.table)} stands at {score_text(match.score.wins)}. That is fine if time ran "
                    "out.",
                    pair_again_advice("If a game is missing, enter it and"),
                )
    if proposal:
        problems += check_proposal(results)
        _say_who_is_missing(results, proposal, problems)
    elif not has_enough_players(event):
        problems.error(event.place, "too-few-players", _too_few(results))
    elif results.settings.finished:
        message = f"the event is marked finished{_won_by(results)}."
        problems.error(event.place_of("finished"), "event-over", message, PLAY_ON)
    elif results.status == "finished":
        longer = 'set "meetings" to 2' if results.format.any_order else 'raise "rounds"'
        more = f' To play on, {longer} or set a "top cut".' if results.knockout is None else ""
        problems.error(event.place, "event-over", f"the event is over{_won_by(results)}.{more}")
    elif not problems:
        message = f'round {results.next_number} needs two players who are in it. Check "joined" and "sits out".'
        problems.error(event.place, "too-few-players", message)
    return problems


def check_proposal(results: Results) -> Problems:
    """Warn where the next round falls short of what was asked for."""
    problems, proposal = Problems(), results.next_round
    if proposal is None:
        return problems
    _check_tables(results, proposal, problems)
    for field in _fields(results, proposal):
        for player in (results.players[name] for name in field.players):
            if field.pods and not player.pod:
                message = f"{player.name} has no pod, and is paired with pod {listed(field.pods)}."
                problems.warn(player.place_of("pod"), "no-pod", f'{message} Fill in "pod" to keep them in one.')
    return problems


def check_late_arrivals(results: Results) -> Problems:
    """Give the errors that say why no late arrival can be seated, or warnings about their tables."""
    problems, event, proposal = Problems(), results.event, results.late_round
    if not results.unseated:
        problems.error(event.place, "nobody-to-seat", *_nobody_late(results))
        return problems
    if isinstance(results.format, RoundRobin):
        check_schedule_length(results.format, problems)
        return problems
    last = results.rounds[-1].round
    table_of = {name: table for table in (proposal.round.tables if proposal else ()) for name in table.players}
    for bye in last.byes:
        if table := table_of.get(bye.player):
            others = listed(name for name in table.players if name != bye.player)
            message = f"{bye.player} no longer has the bye, and plays {others} at table {table.number}. Tell them."
            problems.warn(bye.place, "bye-taken", message)
    for name in results.unseated:
        if name not in table_of:
            (problems.warn if proposal else problems.error)(
                results.players[name].place,
                "waits",
                f"{name} has no opponent in round {last.number} and no bye to share, so waits for the next round. "
                f'If they have only just come, set "joined" to {last.number + 1}.',
            )
    if proposal:
        _check_tables(results, proposal, problems)
    return problems


def check_draft_seating(results: Results) -> Problems:
    """Give the errors that say why a draft can't be seated, or warnings about who gets no seat."""
    problems, event = Problems(), results.event
    if results.settings.decks != "draft":
        problems.error(event.place_of("decks"), "not-a-draft", 'only a draft has pods. Set "decks" to draft first.')
    elif not has_enough_players(event):
        problems.error(event.place, "too-few-players", _too_few(results))
    else:
        _say_who_is_kept_out(
            results, results.next_number, "the pods", lambda start: Hint(f"{start} seat the draft again."), problems
        )
    return problems


def _check_tables(results: Results, proposal: Proposal, problems: Problems) -> None:
    event, number = results.event, proposal.round.number
    for table in proposal.rematches:
        kind = "is a rematch" if len(table.players) == 2 else "has players who have met before"
        problems.warn(
            event.place, "rematch", f"in round {number}, {describe_table(table)} {kind}. No better pairing was found."
        )
    apart = kept_apart(event, number) if _is_swiss(results, proposal) else {}
    for table in proposal.round.tables if apart else ():
        if names := [name for name in table.players if not apart.get(name, set()).isdisjoint(table.players)]:
            message = f"in round {number}, {listed(names)} could not be kept apart, and meet at table {table.number}."
            problems.warn(event.place, "not-kept-apart", f"{message} No better pairing was found.")
    for player in proposal.moved:
        when = "every round" if proposal.later else f"round {number}"
        message = f"{player.name} can't have table {player.table} in {when}: another match has it first."
        problems.warn(player.place_of("table"), "table-clash", f"{message} Swap the table numbers if that won't do.")


def _is_swiss(results: Results, proposal: Proposal) -> bool:
    return not (proposal.terms.knockout or results.format.any_order)


def _fields(results: Results, proposal: Proposal) -> list[pods.PairingPool]:
    if not _is_swiss(results, proposal):
        return []
    return pods.pairing_pools(results.counted, proposal.round.number, set(proposal.round.players))


def _say_who_is_missing(results: Results, proposal: Proposal, problems: Problems) -> None:
    number = proposal.round.number
    remedy = seat_late_advice if not proposal.terms.knockout else pair_again_advice if number == 1 else None
    _say_who_is_kept_out(results, number, "the schedule" if proposal.later else f"round {number}", remedy, problems)
    for field in _fields(results, proposal):
        if len(field.pods) > 1:
            message = f"pods {listed(field.pods)} are paired together in round {number}: a pod needs four players."
            problems.warn(results.event.place, "pods-joined", message)


def _say_who_is_kept_out(
    results: Results, number: int, what: str, remedy: Callable[[str], Hint] | None, problems: Problems
) -> None:
    """Name those who are left out or waiting, before the first round that they would have played and never again.

    There is no remedy once a knock-out's field is closed.
    """
    event, swiss = results.event, number <= results.group_rounds
    due = (player for player in event.players if is_to_be_paired(player, number, swiss))
    expected = {player.name for player in due if not any(is_to_be_paired(player, n, swiss) for n in range(1, number))}
    if names := [name for name in results.left_out if name in expected]:
        message = f"not checked in, so left out of {what}: {listed(names, most=MOST_NAMES)}."
        advice = remedy("If they turn up, check them in and") if remedy else ""
        problems.warn(event.place, "left-out", message, advice)
    if remedy and (names := [name for name in results.waiting_list if name in expected]):
        at_desk = remedy("To let someone in, give them a place under Players, and").text
        problems.warn(
            event.place_of("capacity"),
            "waiting-list",
            f"the event is full at {results.settings.capacity}. On the waiting list: {listed(names, most=MOST_NAMES)}.",
            remedy(f'To let someone in, set their "joined" to {number} and')._replace(desk=at_desk),
        )


def _too_few(results: Results) -> str:
    if not results.left_out:
        return too_few_players(results.counted)
    return (
        f"an event needs {FEWEST_PLAYERS} players or more, and the check-in has only {count_entered(results.counted)}. "
        f"Not checked in: {listed(results.left_out, most=MOST_NAMES)}. Check in those who are here."
    )


def _won_by(results: Results) -> str:
    winners = [row.player for row in results.standings if row.rank == 1 and row.ranked]
    return f", and first place goes to {listed(winners)}" if winners and results.status == "finished" else ""


def _nobody_late(results: Results) -> tuple[str, Advice]:
    """Say why nobody can be seated late, and what to do."""
    number = len(results.rounds)
    if results.settings.finished:
        return "the event is marked finished.", PLAY_ON
    if results.settings.is_knockout or results.knockout_rounds:
        return "late arrivals can't be seated in a knock-out.", pair_again_advice("To change who plays in this one,")
    if not results.rounds or not results.rounds[-1].matches:
        return f"round {results.next_number} is not paired yet.", "Pair it, and everyone who is in gets a seat."
    later = [name for name, player in results.players.items() if player.is_in(number + 1) and not player.is_in(number)]
    hints = (
        (results.left_out, "Check in {} first, if they are here."),
        (results.waiting_list, f'To let {{}} in from the waiting list, set "joined" to {number}.'),
        (later, f'To seat {{}} now, set "joined" to {number}.'),
    )
    advice = " ".join(hint.format(listed(names, "or")) for names, hint in hints if names)
    seated = "has all their matches" if results.format.any_order else f"round {number} has a seat"
    return f"everyone who is in {seated}.", advice or "Add the late arrivals to the players first."
