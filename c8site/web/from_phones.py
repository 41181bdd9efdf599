"""What the phones have sent, and how it gets into the event's file: reports, check-ins and requests for a place."""

import contextlib
from functools import partial
from typing import NamedTuple

from c8site.editing.actions import add_players, change_player, record_result
from c8site.editing.session import ChangeResult
from c8site.editing.typed import Typed, read_name, read_table
from c8site.model import Event, Player
from c8site.names import name_key
from c8site.problems import Refused, field_place, refuse
from c8site.room.follow import OpenTable, asking_to_drop, open_tables
from c8site.room.state import Claim, Report, RoomState, WalkIn
from c8site.rules.attendance import has_begun
from c8site.rules.match import Match, decide
from c8site.storage import digest
from c8site.web.site import LiveSite

PHONES = "the players’ phones"


class ReportedResult(NamedTuple):
    """One result that players have given for a table."""

    key: str
    typed: Typed
    match: Match  # as it would be
    by: tuple[str, ...]  # who gave it first, then who confirmed it


class TableReports(NamedTuple):
    """Everything that has been reported for one table."""

    table: OpenTable
    versions: tuple[ReportedResult, ...]  # more than one if the reports differ

    @property
    def agreed(self) -> bool:
        return set(self.versions[0].by) == set(self.table.match.table.players)


class Requests(NamedTuple):
    """The players who ask from their phones to drop, and the walk-ins who ask for a place."""

    drops: list[str]
    walk_ins: list[WalkIn]

    @property
    def total(self) -> int:
        return len(self.drops) + len(self.walk_ins)


def waiting_requests(site: LiveSite, slug: str) -> Requests:
    """The requests that the organizer has yet to answer. A finished event has none."""
    loaded, state = site.event(slug), site.room(slug).state
    if loaded.event is None or (loaded.results and loaded.results.status == "finished"):
        return Requests([], [])
    return Requests(asking_to_drop(state, loaded.event), state.walk_ins)


def reports_for(
    event: Event, table: OpenTable, reports: list[Report], *, dismissed: bool = False
) -> TableReports | None:
    """Groups a table's waiting reports, or its dismissed ones, by the result that they come to."""
    versions: dict[str, ReportedResult] = {}
    for report in reports:
        if report.table == table.key and report.dismissed == dismissed:
            with contextlib.suppress(Refused):
                match = decide(read_table(event, table.match.table, report.typed), table.terms)
                key = digest(repr((table.key, match.score, match.outcome, match.table.forfeits)).encode())
                version = versions.get(key) or ReportedResult(key, report.typed, match, ())
                versions[key] = version._replace(by=(*version.by, report.by))
    return TableReports(table, tuple(versions.values())) if versions else None


def waiting_reports(site: LiveSite, slug: str) -> list[TableReports]:
    """The reports that wait for the organizer, in the order in which each table first reported."""
    event, reports = site.event(slug).event, site.room(slug).state.reports
    if event is None or not reports:
        return []
    tables, keys = open_tables(event), dict.fromkeys(report.table for report in reports if not report.dismissed)
    return list(filter(None, (reports_for(event, tables[key], reports) for key in keys if key in tables)))


def accept_report(site: LiveSite, slug: str, table: str, version: str, device: str) -> ChangeResult:
    """Records a report. It goes by the keys that the organizer was shown, so one that has changed since is refused."""
    room = site.room(slug)

    def record(event: Event) -> Event:
        out = open_tables(event).get(table)
        if out is None:
            raise refuse(field_place("report"), "stale", "that table has a result by now, or was paired again.")
        its = reports_for(event, out, room.state.reports)
        chosen = next((each for each in (its.versions if its else ()) if each.key == version), None)
        if chosen is None:
            raise refuse(
                field_place("report"), "stale", f"table {out.number}'s report was changed just now. Look again."
            )
        return record_result(event, out.number, chosen.typed, out.round)

    change = site.session(slug, device).apply(record)
    site.room(slug)  # the table's reports expire now, before an undo could reopen it
    return change


def accept_walk_in(site: LiveSite, slug: str, phone: str, name: str, device: str) -> None:
    """Adds someone who asked for a place, under the name that the organizer confirms, and gives their phone that name.

    If that name is on the list already, nobody is added, and the phone gets it unless another holds it.
    """
    room = site.room(slug)
    walk_in = next((each for each in room.state.walk_ins if each.phone == phone), None)
    if walk_in is None:
        raise refuse(field_place("name"), "stale", "that request for a place was withdrawn or answered just now.")

    def listed_as(event: Event) -> str:
        key = name_key(read_name(name, field_place("name")))
        return next((p.name for p in event.players if key in (name_key(p.name), name_key(p.shown_as or ""))), "")

    def add(event: Event) -> Event:
        if (listed := listed_as(event)) in room.state.claims:
            message = f"{listed} is on the list already, and on another phone. Enter a name that tells the two apart."
            raise refuse(field_place("name"), "bad-name", message)
        event = add_players(event, [name])
        # Where nobody uses check-in, a first tick would leave everyone else out.
        return _with_check_in(listed_as(event), True, event) if any(p.checked_in for p in event.players) else event

    event = site.session(slug, device).apply(add).loaded.require_event()
    with room.changing() as state:
        state.remove_walk_in(phone)
        state.claims[listed_as(event)] = Claim(phone, walk_in.device, approved=True)


def record_without_asking(site: LiveSite, slug: str) -> None:
    """Records what needs no tap: check-ins, and agreed reports if the organizer chose so. What is refused waits."""
    room, session = site.room(slug), site.session(slug, PHONES)
    state = room.state
    if not (state.check_ins or (state.auto_accept and state.reports)) or session.open_in_office():
        return
    for name, is_here in state.check_ins.items():
        with contextlib.suppress(Refused):
            session.apply(partial(_with_check_in, name, is_here))
            with room.changing() as new:
                if new.check_ins.get(name) == is_here:
                    del new.check_ins[name]
    for each in waiting_reports(site, slug) if state.auto_accept else ():
        if needs_no_tap(state, each):
            with contextlib.suppress(Refused):
                accept_report(site, slug, each.table.key, each.versions[0].key, PHONES)


def may_check_in(event: Event, player: Player) -> bool:
    """Whether a phone may tick this player. In an event that began without check-in, a tick leaves the others out."""
    is_in_use = not has_begun(event) or any(other.checked_in for other in event.players)
    return is_in_use and not (player.checked_in or player.disqualified or event.settings.finished)


def _with_check_in(name: str, is_here: bool, event: Event) -> Event:
    """Sets or clears a player's tick where that is allowed. One who has been paired keeps theirs."""
    player = next((player for player in event.players if player.name == name), None)
    if player and is_here and may_check_in(event, player):
        return change_player(event, name, {"checked in": "yes"})
    if player and not is_here and player.checked_in and not any(name in round_.players for round_ in event.rounds):
        return change_player(event, name, {"checked in": ""})
    return event


def needs_no_tap(state: RoomState, each: TableReports) -> bool:
    """Whether a report is recorded by itself. Without approved claims, one person could speak for both seats."""
    claims = [state.claims.get(name) for name in each.table.match.table.players]
    return state.auto_accept and each.agreed and all(claim and claim.approved for claim in claims)
