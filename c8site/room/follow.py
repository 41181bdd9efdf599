"""How a room follows its event's file: which tables are open to reports, and what expires when the file changes."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import event_slug
from c8site.model import Event
from c8site.parse.keys import OUTCOME_KEYS
from c8site.room.clock import reset_if_unpaired
from c8site.room.state import EventFingerprint, Room, RoomState
from c8site.rules.match import Match, MatchTerms, PlayedRound, decide
from c8site.rules.results import Results
from c8site.rules.schedule import format_of, terms_of
from c8site.storage import digest


class OpenTable(NamedTuple):
    """A table that has no result yet. Its key changes when it is paired again or anything is written for it."""

    key: str
    round: int
    number: int
    match: Match
    terms: MatchTerms


def open_tables(event: Event) -> dict[str, OpenTable]:
    """The tables that phones may report, by key: those with no result in the last round, or in a round robin."""
    found = {}
    for played in () if event.settings.finished else _open_rounds(event):
        for number, match in zip(played.round.table_numbers, played.matches, strict=True):
            if not (match.over or match.table.misread):
                written = [getattr(match.table, key.attribute) for key in OUTCOME_KEYS]
                key = digest(repr((event.settings.seed, played.number, number, match.table.players, written)).encode())
                found[key] = OpenTable(key, played.number, number, match, played.terms)
    return found


def _open_rounds(event: Event) -> Sequence[PlayedRound]:
    if format_of(event).any_order:
        return Results(event).open_rounds
    terms = terms_of(event, len(event.rounds))  # the earlier rounds of a large event would take long, and hold none
    return [
        PlayedRound(last, terms, tuple(decide(table, terms) for table in last.tables)) for last in event.rounds[-1:]
    ]


def asking_to_drop(state: RoomState, event: Event) -> list[str]:
    """The players whose request to drop the organizer has not answered, in the order in which they asked."""
    playing = {player.name for player in event.players if player.dropped_after is None}
    return [name for name in state.drops if name in playing]


def waiting_drops(root: Path, path: Path, event: Event) -> list[str]:
    """The unanswered requests to drop, read from the site's folder. Nothing is written."""
    state = Room(root, event_slug(path)).state
    names = asking_to_drop(state, event)
    return [] if names and _is_another_event(state.fingerprint, event, is_over=False) else names


def reports_overtaken(root: Path, path: Path, old: Event, new: Event) -> list[tuple[str, OpenTable]]:
    """The waiting reports, each by who gave it, whose table a change would close with no result of its own.

    A drop, a cut or the event's end can do that. Nothing is written.
    """
    if not (reports := [report for report in Room(root, event_slug(path)).state.reports if not report.dismissed]):
        return []
    tables, still_open = open_tables(old), {(t.round, t.match.table.players) for t in open_tables(new).values()}
    stay = {(round_.number, table.players) for round_ in new.rounds for table in round_.tables}
    return [
        (report.by, table)
        for report in reports
        if (table := tables.get(report.table))
        and (seats := (table.round, table.match.table.players)) not in still_open
        and (seats in stay or new.settings.finished)
    ]


def update_room_from_event(room: Room, results: Results) -> None:
    """Brings a room up to date with its event, so that an undo does not bring back what has expired."""
    if _is_another_event(room.state.fingerprint, results.event, is_over=results.status == "finished"):
        room.start_over()
    _follow(trial := deepcopy(room.state), results)
    if trial != room.state:  # most changes of the file leave the room alone, and need no lock
        with room.changing() as state:
            _follow(state, results)


def _follow(state: RoomState, results: Results) -> None:
    event = results.event
    _follow_undone_renames(state, {player.name for player in event.players})
    if state.reports:
        _expire_reports(state, event)
    state.drops = asking_to_drop(state, event)
    reset_if_unpaired(state, event)
    state.chosen_round = state.chosen_round if results.in_any_order else 0
    state.fingerprint = _fingerprint(event, results.status == "finished")


def _follow_undone_renames(state: RoomState, listed: set[str]) -> None:
    for name, claim in list(state.claims.items()):
        free = [former for former in claim.former_names if former in listed and former not in state.claims]
        if name not in listed and free:
            state.rename(name, free[0])


def _expire_reports(state: RoomState, event: Event) -> None:
    """Removes the reports of tables that have changed, and tells those who still have a result to give."""
    tables = open_tables(event)
    # In a round robin nobody is paired again, and a player's other table in that round is another match.
    again = () if format_of(event).any_order and not terms_of(event, len(event.rounds)).knockout else tables.values()
    playing = {(table.round, name) for table in again for name in table.match.table.players}
    for report in state.reports:
        if report.table not in tables and not report.dismissed and (report.round, report.by) in playing:
            state.notify(report.by, "table changed")
    state.reports = [report for report in state.reports if report.table in tables]


def _is_another_event(old: EventFingerprint, event: Event, *, is_over: bool) -> bool:
    """Whether the file now holds another event than the one that its room was stored for."""
    new = _fingerprint(event, is_over)
    # A name or a date that is corrected by hand changes the seed too, but not who met in round 1.
    is_redrawn = old.seed != new.seed and old.opening not in ("", new.opening)
    has_result = any(table.has_outcome for round_ in event.rounds for table in round_.tables)
    return is_redrawn or (old.finished and not new.finished and not has_result)


def _fingerprint(event: Event, is_over: bool) -> EventFingerprint:
    tables = [table.players for round_ in event.rounds[:1] for table in round_.tables]
    opening = digest(repr(tables).encode()) if tables else ""
    return EventFingerprint(event.settings.seed, opening, is_over)
