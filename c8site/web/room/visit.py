"""One phone's request: whose it is, and the page that it gets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from flask import abort, make_response, render_template, request

from c8site.names import sort_key
from c8site.render.theme import digest
from c8site.room.clock import read_clock
from c8site.room.follow import OpenTable
from c8site.room.state import Room
from c8site.rules.match import Match
from c8site.web import guard
from c8site.web.context import current_host, current_site
from c8site.web.from_phones import ReportedResult, may_check_in, reported
from c8site.web.result_form import Pad, pad_for
from c8site.web.room.floor import Floor, floor_of
from c8site.web.site import FOLDER_AGE
from c8site.wording import listed

PAUSE = 0.7  # seconds between a phone's polls
POLLS_A_SECOND = 300  # for the whole room, so that a large one leaves the desk some time


@dataclass(frozen=True, kw_only=True)
class Account:
    """A report, as the players at its table see it."""

    key: str
    words: str
    details: list[str]
    by: str
    is_mine: bool


@dataclass(frozen=True)
class Visit:
    slug: str
    floor: Floor
    room: Room
    phone: str

    @cached_property
    def name(self) -> str | None:
        """The real name that this phone holds."""
        name = self.room.state.name_of(self.phone)
        return name if name in self.floor.players else None

    @property
    def table(self) -> OpenTable | None:
        return self.floor.tables.get(self.name or "")

    @property
    def version(self) -> str:
        """It does not change with what other tables report, so that a poll seldom leads to a page."""
        state, name, key = self.room.state, self.name, self.table and self.table.key
        own = [report for report in state.reports if report.table == key], name in state.drops, name in state.check_ins
        return digest(repr((self.floor.now.frame.club.version, name, name and (own, state.clock))).encode())

    def page(self, errors: Mapping[str, str] | None = None, *, unfinished: Match | None = None) -> str:
        """`errors` go by field. With them a report's form keeps what was typed; `unfinished` is what that came to."""
        floor, name, table, state = self.floor, self.name, self.table, self.room.state
        shared = {
            "slug": self.slug,
            "site": floor.now.frame.site,
            "view": floor.view,
            "version": self.version,
            "errors": errors or {},
            "pause": round(max(PAUSE, len(state.claims) / POLLS_A_SECOND), 1),
        }
        if name is None:
            taken = {floor.shown.get(other) for other in state.claims}
            return render_template(
                "room/names.html", **shared, names=sorted(floor.shown.values(), key=sort_key), taken=taken
            )
        reports = reported(floor.event, table, state.reports) if table else None
        at_fields = {key: text for key, text in (errors or {}).items() if key != "page"}
        pad = table and pad_for(
            unfinished or table.match,
            table.terms,
            names=[floor.shown[player] for player in table.match.table.players],
            typed=request.form if at_fields else None,
            errors=at_fields,
        )
        player, me = floor.players[name], floor.shown[name]
        return render_template(
            "room/phone.html",
            **shared,
            who=floor.view.event.who[me],
            placing=floor.placings.get(me),
            row=floor.rows.get(me),
            clock=read_clock(self.room, floor.event),
            table_key=table and sealed(table.key),
            pad=pad and (_from_second_seat(pad) if pad.names[0] != me else pad),
            unfinished=bool(unfinished),
            accounts=[self._account(version) for version in reports.versions] if reports else [],
            agreed=bool(reports and reports.agreed),
            checked_in=player.checked_in or state.check_ins.get(name, False),
            may_check_in=may_check_in(floor.event, player),
            may_drop=floor.view.results.status != "finished" and player.dropped_after is None,
            has_dropped=player.dropped_after is not None,
            asks_to_drop=name in state.drops,
        )

    def _account(self, version: ReportedResult) -> Account:
        shown, match = self.floor.shown, version.match
        names, score = [shown[name] for name in match.table.players], match.score
        wins = [*sorted(score.wins, reverse=True), *filter(None, [score.drawn_games])]
        figures = f" {'–'.join(map(str, wins))}" if len(names) == 2 and not match.table.forfeits else ""
        counts = {
            "Games won": score.wins if len(names) > 2 else None,
            "Cards left": None if match.table.forfeits and len(names) == 2 else score.game_points,
            "Cards at time": match.table.cards,
        }
        details = [
            f"{title}: {', '.join(f'{name} {n}' for name, n in zip(names, figures_, strict=True))}"
            for title, figures_ in counts.items()
            if figures_
        ]
        details += [f"Sudden death: {shown[match.table.sudden_death]}"] if match.table.sudden_death else []
        details += [f"Did not play: {listed(shown[n] for n in match.table.forfeits)}"] if match.table.forfeits else []
        return Account(
            key=sealed(version.key),
            words=f"{shown[match.winner]} won{figures}" if match.winner else f"No winner{figures and ','}{figures}",
            details=details,
            by=listed("you" if name == self.name else shown[name] for name in version.by),
            is_mine=self.name in version.by,
        )


def _from_second_seat(pad: Pad) -> Pad:
    """Whoever won 2–0 looks for 2–0, whichever seat they have."""
    quick = [
        each._replace(label=like.label, spoken=each.spoken.replace(each.label, like.label, 1))
        for each, like in zip(reversed(pad.quick), pad.quick, strict=True)
    ]
    return replace(pad, quick=quick)


def sealed(key: str) -> str:
    """A key is a digest of real names, against which a phone could try its guesses."""
    return current_site().keys.sign(f"key {key}")


def visit(slug: str) -> Visit:
    site = current_site()
    if current_host().in_browser:
        abort(404, "Phones on the room’s network need the installed program.")
    # A name that someone else controls could be pointed at this computer, and its pages then act as a phone.
    if not (guard.is_direct() or re.fullmatch(r"[0-9.]+|.*:.*|.*\.local", guard.asked_host())):
        abort(403, "Scan the code in the room to open this page.")
    site.event(slug)
    with site.lock:
        floor = floor_of(site.public(slug, age=FOLDER_AGE), slug)
    if floor is None:
        abort(make_response(render_template("serve/waiting.html", poll=True), 503))
    return Visit(slug, floor, site.room(slug), guard.phone())
