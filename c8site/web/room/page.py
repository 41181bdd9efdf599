"""The page that a player has on their phone, and which name that phone holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from flask import abort, make_response, render_template, request

from c8site.model import Event, Player
from c8site.names import sort_key
from c8site.render.event import EventView
from c8site.render.league import Meeting
from c8site.render.rounds import PlayerSeat
from c8site.render.site import Site
from c8site.render.standings import StandingRow
from c8site.room.clock import read_clock
from c8site.room.follow import OpenTable, open_tables
from c8site.room.state import Notice, Room
from c8site.rules.match import Match
from c8site.storage import digest
from c8site.web import guard
from c8site.web.from_phones import ReportedResult, may_check_in, reports_for
from c8site.web.result_form import result_form_for
from c8site.web.site import FOLDER_AGE, current_host, current_site
from c8site.wording import listed, score_best_first

PAUSE = 0.7  # seconds between a phone's polls
POLLS_A_SECOND = 300  # for the whole room, so that a large one leaves the desk some time
NOTICES: dict[Notice, str] = {
    "drop declined": "The organizer has kept you in the event. If you do have to leave, go to the desk.",
    "place declined": "The organizer could not give you a place. Ask at the desk.",
    "name released": "The organizer has taken the name from this phone. Pick yours again, or ask at the desk.",
    "table changed": "Your table has changed, so your report no longer counts. Report again.",
}


@dataclass(frozen=True)
class PhoneEventView:
    """An event as the phones know it. Real names are used to look things up, and only public ones are shown."""

    site: Site
    private: Event  # as it last was without errors
    view: EventView  # the public one

    @cached_property
    def players(self) -> dict[str, Player]:
        return {player.name: player for player in self.private.players}

    @cached_property
    def shown(self) -> dict[str, str]:
        """Public names, by real ones."""
        return {name: self.site.club.redactor.name(name) for name in self.players}

    @cached_property
    def tables(self) -> dict[str, list[OpenTable]]:
        """The tables that are still out, by the real names of their players. Only a round robin gives them several."""
        found: dict[str, list[OpenTable]] = {}
        for table in open_tables(self.private).values():
            for name in table.match.table.players:
                found.setdefault(name, []).append(table)
        return found

    @cached_property
    def seats(self) -> dict[str, PlayerSeat]:
        """Each player's place in the current round, by public name."""
        return {seat.who.name: seat for seat in reversed(self.view.seats)}

    @cached_property
    def rows(self) -> dict[str, StandingRow]:
        """The standings by public name, once there is a result to rank by."""
        has_result = any(match.over for played in self.view.results.rounds for match in played.matches)
        return {row.who.name: row for row in self.view.standings} if has_result else {}


@lru_cache(maxsize=8)
def _phone_event_view(public: Site, slug: str) -> PhoneEventView | None:
    path = next((path for path, event in public.club.published.items() if event.slug == slug), None)
    view = public.event(slug)
    if path is None or view is None:
        return None
    event = PhoneEventView(public, public.club.good[path].event, view)
    # A file whose names can't be published stays up as it was before, and then the two may not match.
    return event if list(event.shown.values()) == [player.name for player in view.results.event.players] else None


@dataclass(frozen=True, kw_only=True)
class PhoneReportView:
    """A report, as the players at its table see it."""

    key: str
    words: str
    details: list[str]
    by: str
    is_mine: bool


class OpenMatch(NamedTuple):
    """One of a player's open matches in a round robin."""

    key: str
    meeting: Meeting
    state: str  # what a tap on it leads to


@dataclass(frozen=True)
class PhoneRequest:
    """One request from a phone: the event that it is about, and the name that the phone holds."""

    slug: str
    event: PhoneEventView
    room: Room
    phone: str

    @cached_property
    def name(self) -> str | None:
        """The real name that this phone holds."""
        name = self.room.state.name_of(self.phone)
        return name if name in self.event.players else None

    @property
    def tables(self) -> list[OpenTable]:
        return self.event.tables.get(self.name or "", [])

    @cached_property
    def table(self) -> OpenTable | None:
        """The table that the page is about: the one that was picked, or else that of the round in play."""
        picked, view = request.form.get("table") or request.args.get("match"), self.event.view
        if table := next((table for table in self.tables if signed_key(table.key) == picked), None):
            return table
        in_play = (table for table in self.tables if not view.by_date and table.round == view.clock.round)
        return min(in_play, key=lambda table: table.number, default=None)

    def _open_matches(self) -> list[OpenMatch]:
        league, matches = self.event.view.league, []
        meetings = league.to_play.get(self.event.shown[self.name or ""], []) if league else []
        keys = {(table.round, table.number): table.key for table in self.tables}
        for meeting in meetings:
            key = keys[meeting.round, meeting.table]
            by = {report.by for report in self.room.state.reports if report.table == key and not report.dismissed}
            matches.append(
                OpenMatch(signed_key(key), meeting, "Sent" if self.name in by else "Confirm" if by else "Report")
            )
        return matches

    @property
    def version(self) -> str:
        """A digest of what this phone shows. Other tables' reports don't change it, so a poll seldom brings a page."""
        state, name, keys = self.room.state, self.name, {table.key for table in self.tables}
        reports = [report for report in state.reports if report.table in keys]
        own = reports, name in state.drops, name in state.check_ins, state.chosen_round
        shown = self.event.site.club.version, name, self._asked_as, self._notice, name and (own, state.clock)
        return digest(repr(shown).encode())

    def page(self, errors: Mapping[str, str] | None = None, *, unfinished: Match | None = None) -> str:
        """Draws the page. With `errors`, by field, a form keeps what was typed; `unfinished` is a level match."""
        event, name, table, state = self.event, self.name, self.table, self.room.state
        shared = {
            "slug": self.slug,
            "site": event.site.frame.site,
            "view": event.view,
            "version": self.version,
            "errors": errors or {},
            "notice": self._notice,
            "pause": round(max(PAUSE, len(state.claims) / POLLS_A_SECOND), 1),
        }
        if name is None:
            taken = {event.shown.get(other) for other in state.claims}
            names, may_ask = sorted(event.shown.values(), key=sort_key), event.view.results.status != "finished"
            return render_template(
                "room/names.html", **shared, names=names, taken=taken, may_ask=may_ask, asked=self._asked_as
            )
        reports = reports_for(event.private, table, state.reports) if table else None
        mine, dismissed = self._own_report(dismissed=False), self._own_report(dismissed=True)
        at_fields = {key: text for key, text in (errors or {}).items() if key != "page"}
        pad = table and result_form_for(
            unfinished or (mine.match if mine else table.match),
            table.terms,
            key=f"pad-{signed_key(table.key)}",
            names=[event.shown[player] for player in table.match.table.players],
            typed=request.form if at_fields else None,
            errors=at_fields,
            first=name,  # whoever won 2–0 looks for 2–0
        )
        player, me = event.players[name], event.shown[name]
        return render_template(
            "room/phone.html",
            **shared,
            who=event.view.event.who[me],
            my_seat=event.seats.get(me),
            matches=self._open_matches(),
            row=event.rows.get(me),
            clock=read_clock(self.room, event.private),
            table_key=table and signed_key(table.key),
            pad=pad,
            unfinished=bool(unfinished),
            reports=[self._report_view(version) for version in reports.versions] if reports else [],
            dismissed=dismissed and self._report_view(dismissed),
            agreed=bool(reports and reports.agreed),
            checked_in=player.checked_in or state.check_ins.get(name, False),
            may_check_in=may_check_in(event.private, player),
            may_drop=event.view.results.status != "finished" and player.dropped_after is None,
            has_dropped=player.dropped_after is not None,
            asks_to_drop=name in state.drops,
        )

    @property
    def _asked_as(self) -> str:
        """The name under which this phone has asked for a place."""
        return next((walk_in.name for walk_in in self.room.state.walk_ins if walk_in.phone == self.phone), "")

    @property
    def _notice(self) -> str:
        notice = self.room.state.notices.get(self.phone)
        is_past = notice == "table changed" and self.table is None
        return NOTICES.get(notice, "") if notice and not is_past else ""

    def _own_report(self, *, dismissed: bool) -> ReportedResult | None:
        table = self.table
        its = reports_for(self.event.private, table, self.room.state.reports, dismissed=dismissed) if table else None
        return next((version for version in (its.versions if its else ()) if self.name in version.by), None)

    def _report_view(self, version: ReportedResult) -> PhoneReportView:
        shown, match = self.event.shown, version.match
        names, score = [shown[name] for name in match.table.players], match.score
        figures = (
            f" {score_best_first(score.wins, score.drawn_games)}"
            if len(names) == 2 and not match.table.forfeits
            else ""
        )
        counts = {
            "Games won": score.wins if len(names) > 2 else None,
            "Cards left": None if match.table.forfeits and len(names) == 2 else score.game_points,
            "Cards at time": match.table.cards,
        }
        details = [
            f"{title}: {', '.join(f'{name} {n}' for name, n in zip(names, by_seat, strict=True))}"
            for title, by_seat in counts.items()
            if by_seat
        ]
        details += [f"Sudden death: {shown[match.table.sudden_death]}"] if match.table.sudden_death else []
        details += [f"Did not play: {listed(shown[n] for n in match.table.forfeits)}"] if match.table.forfeits else []
        return PhoneReportView(
            key=signed_key(version.key),
            words=f"{shown[match.winner]} won{figures}" if match.winner else f"No winner{figures and ','}{figures}",
            details=details,
            by=listed("you" if name == self.name else shown[name] for name in version.by),
            is_mine=self.name in version.by,
        )


def signed_key(key: str) -> str:
    """Signs a key for a phone. A bare one is a digest of real names, against which a phone could try its guesses."""
    return guard.current_secrets().sign(f"key {key}")


def phone_request(slug: str) -> PhoneRequest:
    """Works out who asks, and about which event. While that is on hold, the answer is a page that waits."""
    site = current_site()
    if current_host().in_browser:
        abort(404, "Phones on the room’s network need the installed program.")
    # A name that someone else controls could be pointed at this computer, and its pages then act as a phone.
    if not (guard.is_direct() or re.fullmatch(r"[0-9.]+|.*:.*|.*\.local", guard.asked_host())):
        abort(403, "Scan the code in the room to open this page.")
    site.event(slug)
    with site.lock:
        event = _phone_event_view(site.public(slug, age=FOLDER_AGE), slug)
    if event is None:
        abort(make_response(render_template("serve/waiting.html", poll=True), 503))
    return PhoneRequest(slug, event, site.room(slug), guard.phone_id())
