"""What the phones report. A report is not a result until it is accepted."""

import contextlib
from functools import partial
from typing import NamedTuple

from c8site.editing.actions import change_player, record_result
from c8site.editing.session import Change
from c8site.editing.typed import Typed, field, read_table
from c8site.model import Event
from c8site.problems import Refused, refuse
from c8site.render.theme import digest
from c8site.rules.match import Match, decide
from c8site.web.room.floor import may_check_in
from c8site.web.room.state import Report, State
from c8site.web.room.tables import OpenTable, open_tables
from c8site.web.site import LiveSite

PHONES = "the players’ phones"


class Version(NamedTuple):
    """One account of a table's result."""

    key: str
    typed: Typed
    match: Match  # as it would be
    by: tuple[str, ...]  # who gave it first, then who confirmed it


class Reported(NamedTuple):
    table: OpenTable
    versions: tuple[Version, ...]  # more than one if the reports differ

    @property
    def agreed(self) -> bool:
        return set(self.versions[0].by) == set(self.table.match.table.players)


def reported(event: Event, table: OpenTable, reports: list[Report]) -> Reported | None:
    versions: dict[str, Version] = {}
    for report in reports:
        if report.table == table.key:
            with contextlib.suppress(Refused):
                match = decide(read_table(event, table.match.table, report.typed), table.terms)
                key = digest(repr((table.key, match.score, match.outcome, match.table.forfeits)).encode())
                version = versions.get(key) or Version(key, report.typed, match, ())
                versions[key] = version._replace(by=(*version.by, report.by))
    return Reported(table, tuple(versions.values())) if versions else None


def waiting(site: LiveSite, slug: str) -> dict[int, Reported]:
    """The reports for the last round, by the table's number."""
    event, reports = site.event(slug).event, site.room(slug).state.reports
    if event is None or not reports:
        return {}
    found = (reported(event, table, reports) for table in open_tables(event).values())
    return {each.table.number: each for each in found if each}


def accept(site: LiveSite, slug: str, table: str, version: str, device: str) -> Change:
    """By the keys that the organizer was shown, so that a report changed since is not taken for it."""
    room = site.room(slug)

    def record(event: Event) -> Event:
        out = open_tables(event).get(table)
        if out is None:
            raise refuse(field("report"), "stale", "that table has a result by now, or was paired again.")
        its = reported(event, out, room.state.reports)
        chosen = next((each for each in (its.versions if its else ()) if each.key == version), None)
        if chosen is None:
            raise refuse(field("report"), "stale", f"table {out.number}'s report was changed just now. Look again.")
        return record_result(event, out.number, chosen.typed, out.round)

    change = site.session(slug, device).apply(record)
    site.room(slug)  # lets the table's reports lapse
    return change


def asking_to_drop(site: LiveSite, slug: str) -> list[str]:
    event, names = site.event(slug).event, site.room(slug).state.drops
    return [p.name for p in event.players if p.name in names and p.dropped_after is None] if event and names else []


def catch_up(site: LiveSite, slug: str) -> None:
    """Records what needs no tap: check-ins, and agreed reports if the organizer chose so. What is refused waits."""
    room, session = site.room(slug), site.session(slug, PHONES)
    state = room.state
    if not (state.arrivals or (state.auto_accept and state.reports)) or session.open_in_office():
        return
    for name in state.arrivals:
        with contextlib.suppress(Refused):
            session.apply(partial(_checked_in, name))
            with room.changing() as new:
                new.arrivals = [other for other in new.arrivals if other != name]
    for each in waiting(site, slug).values() if state.auto_accept else ():
        if needs_no_tap(state, each):
            with contextlib.suppress(Refused):
                accept(site, slug, each.table.key, each.versions[0].key, PHONES)


def _checked_in(name: str, event: Event) -> Event:
    is_due = any(player.name == name and may_check_in(event, player) for player in event.players)
    return change_player(event, name, {"checked in": "yes"}) if is_due else event


def needs_no_tap(state: State, each: Reported) -> bool:
    """Without approved claims, one person with two browsers could speak for both seats."""
    claims = [state.claims.get(name) for name in each.table.match.table.players]
    return state.auto_accept and each.agreed and all(claim and claim.approved for claim in claims)
