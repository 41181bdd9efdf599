"""Changes to who sits where: the round that is due, a chosen bye, a swap, and the seat of someone who leaves."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from c8site.club.folder import enclosing_root
from c8site.editing.actions import change_player, change_settings, find_table, with_round
from c8site.editing.lost_results import lost_problems
from c8site.editing.typed import Typed, find_players
from c8site.formats.difference import difference
from c8site.load import Loaded, load
from c8site.model import Bye, Event, Round, Table
from c8site.parse import limits
from c8site.problems import Hint, Problem, Problems, Refused, field_place, refuse
from c8site.room.follow import waiting_drops
from c8site.rules.attendance import attendance
from c8site.rules.results import Results
from c8site.rules.schedule import decide_rounds, format_of
from c8site.rules.seating import Proposal
from c8site.rules.swiss_round import FEWEST_ROUNDS
from c8site.validate.pairing import check_late_arrivals, check_pairing
from c8site.validate.phrases import seat_late_advice
from c8site.wording import listed

if TYPE_CHECKING:
    from c8site.formats.workbook.edit.book import Paste

Mode = Literal["next", "redo", "rest", "cut"]


class DuePairing(NamedTuple):
    """A pairing that is ready to be recorded, with the event that holds it."""

    results: Results  # that it was worked out from
    proposal: Proposal
    problems: Problems  # warnings for whoever pairs
    event: Event  # with the round in it
    unanswered: tuple[Problem, ...] = ()  # what the organizer has to answer first


def due_pairing(
    loaded: Loaded, mode: Mode = "next", settings: Typed | None = None, *, anyway: bool = False
) -> DuePairing:
    """Works out what to record: by default the next round, or a round robin's whole schedule.

    `redo` replaces the last such pairing if it has no results, `rest` seats late arrivals, and `cut` starts a round
    robin's top cut while some of its tables are open. `settings` are changed in the same step.

    Whatever stops a pairing is refused here, for the desk and the command alike. With `anyway`, what merely waits for
    the organizer's answer is given as `unanswered` instead.
    """
    changed = loaded.with_event(change_settings(loaded.require_valid().event, settings)) if settings else loaded
    found = _due_in_mode(changed, mode)
    unanswered = _unanswered(loaded, found.proposal)
    if unanswered and not anyway:
        raise Refused(problem._replace(severity="error") for problem in unanswered)
    return found._replace(unanswered=unanswered)


def _due_in_mode(loaded: Loaded, mode: Mode) -> DuePairing:
    if mode == "rest":
        return _late_tables(loaded)
    if mode != "redo":
        return _next_round(loaded, mode == "cut")
    old = loaded.require_event()
    if _is_schedule(old):
        return pair_again_after(loaded, old)
    found = _pair_again(load(loaded.path, loaded.data, without_last_round=True), old)
    return _with_redo_warnings(found._replace(event=replace(found.event, listed=old.listed)), old)


def _pair_again(before: Loaded, old: Event) -> DuePairing:
    """Pairs `before`, which is `old` without its last pairing. Sorting the list since then costs nobody their place."""
    event = before.require_valid().event
    had_place, waiting = {name for round_ in old.rounds for name in round_.players}, attendance(event).waiting_list
    if event.rounds or had_place.isdisjoint(waiting):
        return _next_round(before, _opens_cut(old))
    in_turn = replace(event, players=tuple(sorted(event.players, key=lambda player: player.name not in had_place)))
    found = _next_round(before.with_event(in_turn))
    return found._replace(event=replace(found.event, players=event.players))


def _unanswered(loaded: Loaded, proposal: Proposal) -> tuple[Problem, ...]:
    """What would make this pairing wrong, though the file does not show it: lost results, and requests to drop."""
    problems, root = Problems(lost_problems(loaded)), enclosing_root(loaded.path.absolute().parent)
    seated = {name for round_ in proposal.rounds for name in round_.players}
    for name in waiting_drops(root, loaded.path, loaded.require_event()) if root else ():
        if name in seated:
            advice = 'Drop them with "c8site player --drop", answer at the desk, or pair with --anyway to keep them in.'
            fault = f"{name} has asked from their phone to drop, and would be paired."
            problems.warn(loaded.require_event().place, "asks-to-drop", fault, Hint(advice, desk="Drop or keep them."))
    return tuple(problems)


def _is_schedule(event: Event) -> bool:
    """Whether the recorded rounds are a round robin's, which were all paired at once."""
    format_ = format_of(event)
    return format_.any_order and 0 < len(event.rounds) <= format_.group_rounds


def _opens_cut(event: Event) -> bool:
    format_ = format_of(event)
    return format_.any_order and len(event.rounds) == format_.group_rounds + 1


def _with_redo_warnings(found: DuePairing, old: Event) -> DuePairing:
    """Warns of what pairing again does not do by itself: leave out a leaver, or keep a chosen bye."""
    number = found.proposal.round.number
    for player in (found.results.players[name] for name in found.proposal.round.players):
        if player.dropped_after == number:
            fault = f"{player.name} drops after round {number}, and so is still paired in it."
            now = 'If they have left already, use "c8site player --drop now --redo".'
            at_desk = "If they have left already, open their page, and press Leaves now."
            found.problems.warn(player.place_of("dropped after"), "leaver-paired", fault, Hint(now, desk=at_desk))
    if old.rounds and old.rounds[-1].byes and not found.proposal.terms.knockout:
        had = listed(bye.player for bye in old.rounds[-1].byes)
        message = f"the bye, which {had} had, is drawn again with the tables. A chosen bye must be given again."
        found.problems.warn(old.place, "bye-redrawn", message)
    return found


def _late_tables(loaded: Loaded) -> DuePairing:
    results = loaded.require_valid()
    problems, proposal = check_late_arrivals(results), results.late_round
    if proposal is None:
        raise Refused(problems)
    return _recorded(loaded, results, proposal, problems)


def _next_round(loaded: Loaded, cut_now: bool = False) -> DuePairing:
    results = _closed_for_the_cut(loaded.require_valid()) if cut_now else loaded.require_valid()
    found = check_pairing(results)
    problems, proposal = Problems(loaded.problems + found).in_order(), results.next_round
    if proposal is None or found.failed:
        said = {problem.code for problem in found}
        raise Refused(p for p in problems if p.severity == "error" or p.code not in said)
    return _recorded(loaded, results, proposal, problems)


def _closed_for_the_cut(results: Results) -> Results:
    """A round robin's results as they are once it ends with the rounds that it has."""
    event = results.event
    if not results.in_any_order:
        message = "only a round robin that is under way can go to its top cut sooner."
        raise refuse(event.place, "cannot-edit", message, 'In Swiss, lower "rounds" and pair as usual.')
    if not event.settings.top_cut:
        raise refuse(event.place_of("top cut"), "cannot-edit", 'this event has no "top cut". Set one first.')
    return Results(change_settings(event, {"rounds": str(len(event.rounds))}), cut_now=True)


def _recorded(loaded: Loaded, results: Results, proposal: Proposal, problems: Problems) -> DuePairing:
    """Adds a proposal to its event. A round robin's `rounds` is written out, since that is where a top cut begins."""
    for round_ in proposal.rounds:
        limits.ROUNDS.check(round_.number, results.event.place)
        if round_.number >= results.next_number:
            loaded.require_unplayed(round_.number, opens_cut=round_.number - 1 == results.group_rounds > 0)
    event = results.with_proposal(proposal)
    if results.format.any_order:
        rounds = results.group_rounds if proposal.terms.knockout else max(FEWEST_ROUNDS, len(event.rounds))
        event = change_settings(event, {"rounds": str(rounds)})
    return DuePairing(results, proposal, problems, event)


def last_paired_round(event: Event) -> int:
    """The number of the last round that has tables, or 0."""
    return max((round_.number for round_ in event.rounds if round_.tables), default=0)


def may_pair_again(event: Event) -> bool:
    """Whether the last round, or a round robin's whole schedule, is paired and has no results yet."""
    tables = [table for r in (event.rounds if _is_schedule(event) else event.rounds[-1:]) for table in r.tables]
    return bool(tables) and not any(table.has_outcome for table in tables)


def pair_again_after(loaded: Loaded, changed: Event) -> DuePairing:
    """Pairs the last round anew, in one step with a change that it can't stand beside: another winner, or a drop."""
    if _is_schedule(changed):
        _require_no_results(loaded, changed)
        return _pair_again(loaded.with_event(replace(changed, rounds=())), changed)
    _require_last_round_unplayed(loaded)
    if any(table.has_outcome for table in changed.rounds[-1].tables):
        message = f"round {changed.rounds[-1].number} can't both get a result and be paired again. Name an earlier one."
        raise refuse(field_place("round"), "cannot-redo", message)
    if any(table.misread for round_ in changed.rounds[:-1] for table in round_.tables):
        loaded.require_valid()
    before = loaded.with_event(replace(changed, rounds=changed.rounds[:-1]))
    return _with_redo_warnings(_pair_again(before, changed), changed)


def _require_last_round_unplayed(loaded: Loaded) -> None:
    """Refuses if anything in the last round may be a result, even text that was not read."""
    load(loaded.path, loaded.data, without_last_round=True).require_event()


def _require_no_results(loaded: Loaded, event: Event) -> None:
    for round_ in event.rounds:
        loaded.require_unplayed(round_.number)
        if table := next((table for table in round_.tables if table.has_outcome or table.misread), None):
            message = "this table has a result, or may have one, so the schedule can't be drawn again."
            raise refuse(table.place, "cannot-redo", message, seat_late_advice("If someone has joined,"))


def round_to_paste(loaded: Loaded, found: DuePairing) -> "Paste":
    """The round as rows for a workbook that is open."""
    from c8site.formats.workbook.edit.book import paste_for

    assert loaded.source is not None
    return paste_for(loaded.source, difference(loaded.require_event(), found.event))


def with_bye(loaded: Loaded, name: str) -> tuple[Event, Problems]:
    """Gives a player the bye in the round to come, or in one that has no results yet, which is paired again."""
    not_swiss = refuse(field_place("name"), "cannot-edit", "a bye can be chosen only in a Swiss round.")
    if loaded.require_event().settings.format != "swiss":
        raise not_swiss
    again = may_pair_again(loaded.require_event())
    found = due_pairing(loaded, "redo" if again else "next", anyway=not again)
    event, number = found.results.event, found.proposal.round.number
    (player,) = find_players(event, [name])
    if found.proposal.terms.knockout:
        raise not_swiss
    chosen = [bye for round_ in event.rounds if round_.number == number for bye in round_.byes]
    event = with_round(
        event, Round(number, (), tuple(dict.fromkeys([*chosen, Bye(player.name, place=field_place("name"))])))
    )
    event = replace(event, listed=found.event.listed)
    if not again:
        return event, Problems()
    around = _next_round(loaded.with_event(event))
    return around.event, around.problems


def swap_players(event: Event, one: str, other: str) -> Event:
    """Lets two players of the last round take each other's seat or bye."""
    first, second = (player.name for player in find_players(event, [one, other]))
    swapped = {first: second, second: first}
    if not event.rounds or swapped.keys().isdisjoint(event.rounds[-1].players):
        raise refuse(field_place("name"), "cannot-edit", "neither of them is in the last round. Choose someone who is.")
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


class UnplayedSeat(NamedTuple):
    """A player's place in a round that is still on: a table at which nothing is recorded for them, or a bye."""

    round: int
    table: int | None  # a bye has none
    may_give_up: bool  # by a forfeit, or by losing the bye; a knock-out's bye is part of its bracket


def unplayed_seat(event: Event, name: str) -> UnplayedSeat | None:
    """The seat that someone who drops would leave empty. While they have one, they may leave now or after the round."""
    if not event.rounds or event.settings.finished or _is_schedule(event):
        return None
    last = decide_rounds(event)[-1]
    for number, match in zip(last.round.table_numbers, last.matches, strict=True):
        table = match.table
        if name in table.players and name not in table.forfeits and not (match.over or table.misread):
            return None if replace(table, forfeits=()).has_outcome else UnplayedSeat(last.number, number, True)
    if any(bye.player == name for bye in last.round.byes) and not (last.over and last.paired):
        may_give_up = not last.terms.knockout
        return UnplayedSeat(last.number, None, may_give_up) if may_give_up or may_pair_again(event) else None
    return None


def absent_from_last_round(event: Event, name: str) -> Event:
    """Drops a player before the last round, which then has to be paired again with `pair_again_after`."""
    (player,) = find_players(event, [name])
    joined = {"joined": ""} if player.joined == len(event.rounds) else {}  # they never played, then
    return change_player(event, name, {"dropped after": "0" if joined else str(len(event.rounds) - 1), **joined})


def give_up_seat(event: Event, name: str) -> Event:
    """Drops a player now and leaves the pairing as it is: they forfeit their match, or lose their bye."""
    (player,) = find_players(event, [name])
    seat = unplayed_seat(event, player.name)
    if seat is None or not seat.may_give_up:
        message = f"{player.name} has no match to forfeit and no Swiss bye to give up."
        raise refuse(field_place("drop"), "cannot-edit", message, "Drop them after this round, or pair it again.")
    last = event.rounds[-1]
    if seat.table is None:
        rest = replace(last, byes=tuple(bye for bye in last.byes if bye.player != player.name))
        event = with_round(absent_from_last_round(event, name), rest)
        return event if rest.players else replace(event, rounds=event.rounds[:-1])
    _, old = find_table(event, seat.table)
    new = replace(old, forfeits=tuple(each for each in old.players if each in (player.name, *old.forfeits)))
    event = with_round(event, replace(last, tables=tuple(new if table is old else table for table in last.tables)))
    return change_player(event, name, {"dropped after": str(seat.round)})


def without_unplayed_round(loaded: Loaded) -> Event:
    """The event without a last round that was paired and never played, whose bye would count if it ended there."""
    event = loaded.require_event()
    if len(event.rounds) < 2 or _is_schedule(event) or any(table.has_outcome for table in event.rounds[-1].tables):
        return event
    _require_last_round_unplayed(loaded)
    return replace(event, rounds=event.rounds[:-1])
