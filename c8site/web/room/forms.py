"""What a player can do from a phone. Nothing here changes a result: a report waits for the organizer."""

import re
import time
from collections import Counter
from collections.abc import Callable
from functools import wraps
from threading import Lock

from flask import Blueprint, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing.actions import find_table, record_result
from c8site.editing.session import checked_difference
from c8site.editing.typed import Typed, read_name
from c8site.load import Loaded
from c8site.names import name_key
from c8site.problems import Problems, Refused, field_place, refuse
from c8site.room.follow import OpenTable
from c8site.room.state import Claim, Report, WalkIn
from c8site.rules.match import Match, Undecided, decide
from c8site.web import guard
from c8site.web.from_phones import may_check_in, record_without_asking, reports_for
from c8site.web.result_form import read_result
from c8site.web.room.page import PhoneRequest, phone_request, signed_key
from c8site.web.site import PHONE_PAGE, current_host, current_site
from c8site.wording import capitalized

PER_MINUTE = 20
# A new cookie makes a new phone, which has to pick a name first. A router may put many true ones behind one address.
NAMELESS_PER_MINUTE = 40
MOST_WALK_INS = 30  # that wait at one time
_PRIVATE_CODES = ("cannot-write", "busy")  # their words are about this computer's files


class RateLimit:
    """Counts the forms that each phone or address has sent in this minute."""

    def __init__(self) -> None:
        self._lock, self._since, self._sent = Lock(), time.monotonic(), Counter[str]()

    def allows(self, sender: str, per_minute: int) -> bool:
        with self._lock:
            if time.monotonic() - self._since > 60:
                self._since, self._sent = time.monotonic(), Counter()
            self._sent[sender] += 1
            return self._sent[sender] <= per_minute


blueprint = Blueprint("phone", __name__, url_prefix=f"/events/<slug>/{PHONE_PAGE}")


class _StillLevel(Exception):
    """A level knock-out match, which is asked for its cards or its sudden death next."""

    def __init__(self, match: Match) -> None:
        self.match = match


@blueprint.get("/")
@guard.open_to_all
def page(slug: str) -> str:
    return phone_request(slug).page()


@blueprint.get("/version")
@guard.open_to_all
def version(slug: str) -> dict[str, str]:
    return {"version": phone_request(slug).version}


def _form(handle: Callable[[PhoneRequest], None]) -> Callable[[str], ResponseReturnValue]:
    """Makes a form's handler into a route that answers with the phone's page."""

    @blueprint.post(f"/{handle.__name__.replace('_', '-')}")
    @guard.open_to_all
    @wraps(handle)
    def view(slug: str) -> ResponseReturnValue:
        asker = phone_request(slug)
        _limit_rate(asker)
        try:
            handle(asker)
        except _StillLevel as level:
            return asker.page(unfinished=level.match)
        except Refused as refusal:
            first = refusal.problems[0]
            if first.code in _PRIVATE_CODES:
                abort(503, "That could not be saved. Tell the organizer.")
            errors = {first.place.field or "result": capitalized(first.message)}
            return asker.page(errors), 409 if first.code == "stale" else 422
        if asker.phone in asker.room.state.notices:
            with asker.room.changing() as state:
                state.notices.pop(asker.phone, None)
        picked = request.form.get("table") if asker.event.view.results.in_any_order else None
        return redirect(url_for(".page", slug=slug, match=picked), 303)

    return view


def _limit_rate(asker: PhoneRequest) -> None:
    rate, address = current_app.extensions.setdefault("c8site.rate", RateLimit()), guard.visitor_address()
    if not rate.allows(asker.phone, PER_MINUTE):
        abort(429, f"That was not sent: a phone may send {PER_MINUTE} forms a minute. Wait a little.")
    if asker.name is None and address and not rate.allows(address, NAMELESS_PER_MINUTE):
        abort(429, "That was not sent: too many names were picked from this network address. Wait a minute.")


def _held_name(asker: PhoneRequest) -> str:
    if asker.name is None:
        raise refuse(field_place("page"), "stale", "this phone holds no name, so that was not sent. Pick yours.")
    return asker.name


def _reported_table(asker: PhoneRequest) -> OpenTable:
    _held_name(asker)
    if asker.table is None or signed_key(asker.table.key) != request.form.get("table"):
        message = "your table has a result by now, or was paired again, so that was not sent."
        raise refuse(field_place("page"), "stale", message)
    return asker.table


@_form
def claim(asker: PhoneRequest) -> None:
    name = next((real for real, shown in asker.event.shown.items() if shown == request.form.get("name")), None)
    if name is None:
        raise refuse(field_place("page"), "stale", "that name is not on the list. Pick yours, or see the organizer.")
    with asker.room.changing() as state:
        held = state.name_of(asker.phone)
        if held == name:
            return
        if held in asker.event.players:
            raise refuse(field_place("page"), "stale", "this phone holds a name already. Give that up first.")
        if name in state.claims:
            message = f"another phone holds the name {asker.event.shown[name]}. If it is yours, see the organizer."
            raise refuse(field_place("page"), "stale", message)
        state.forget(held or "")
        state.remove_walk_in(asker.phone)
        state.claims[name] = Claim(asker.phone, guard.device_name())
        state.url = current_host().room_url


@_form
def leave(asker: PhoneRequest) -> None:
    """Gives up the phone's name, and takes back the check-in that this phone made under it."""
    with asker.room.changing() as state:
        if (name := state.name_of(asker.phone)) and state.claims[name].checked_in:
            state.check_ins[name] = False
        state.forget(name or "")
    record_without_asking(current_site(), asker.slug)


@_form
def ask_for_place(asker: PhoneRequest) -> None:
    """Asks the organizer for a place. Only public names are compared, so that no guess at a hidden one is confirmed."""
    with asker.room.changing() as state:
        state.remove_walk_in(asker.phone)
        if "withdraw" in request.form or asker.name:
            return
        name = read_name(request.form.get("name", ""), field_place("name"))
        if name_key(name) in map(name_key, asker.event.shown.values()):
            raise refuse(
                field_place("name"), "bad-name", "that name is on the list. Pick it if it is you, or add an initial."
            )
        if len(state.walk_ins) >= MOST_WALK_INS or asker.event.view.results.status == "finished":
            raise refuse(field_place("page"), "stale", "no request can be taken just now. Ask at the desk.")
        state.walk_ins.append(WalkIn(name, asker.phone, guard.device_name()))
        state.url = current_host().room_url


@_form
def check_in(asker: PhoneRequest) -> None:
    name = _held_name(asker)
    if may_check_in(asker.event.private, asker.event.players[name]):
        with asker.room.changing() as state:
            state.check_ins[name] = True
            if name in state.claims:
                state.claims[name] = state.claims[name]._replace(checked_in=True)
        record_without_asking(current_site(), asker.slug)


@_form
def drop(asker: PhoneRequest) -> None:
    name = _held_name(asker)
    with asker.room.changing() as state:
        state.drops = [other for other in state.drops if other != name]
        if not request.form.get("stay"):
            state.drops.append(name)


@_form
def report(asker: PhoneRequest) -> None:
    table, event = _reported_table(asker), asker.event.private
    if not re.fullmatch(r"([0-9]-[0-9])?", request.form.get("score", "")):
        raise refuse(field_place("result"), "bad-score", "tap one of the scores.")
    typed = read_result(request.form, table.match.table, table.terms)
    # No free text gets this far: hiding the names in it would tell a phone that it had guessed one.
    try:
        new = record_result(event, table.number, typed, table.round)
        checked_difference(Loaded(current_site().event(asker.slug).path, Problems(), event), new)
    except Refused as refusal:
        redactor = asker.event.site.club.redactor
        raise Refused(p._replace(fault=redactor.text(p.message), advice=()) for p in refusal.problems) from None
    match = decide(find_table(new, table.number, table.round)[1], table.terms)
    if match.outcome == Undecided("a result"):
        raise refuse(field_place("result"), "bad-score", "that does not say who won. Enter the games too.")
    if not match.over:
        raise _StillLevel(match)
    _store_report(asker, table, typed)


@_form
def confirm(asker: PhoneRequest) -> None:
    table = _reported_table(asker)
    its = reports_for(asker.event.private, table, asker.room.state.reports)
    chosen = next(
        (each for each in (its.versions if its else ()) if signed_key(each.key) == request.form.get("report")), None
    )
    if chosen is None:
        raise refuse(field_place("page"), "stale", "that report was changed just now. Look again.")
    _store_report(asker, table, chosen.typed)


def _store_report(asker: PhoneRequest, table: OpenTable, typed: Typed) -> None:
    new = Report(table.key, _held_name(asker), dict(typed), table.round)
    with asker.room.changing() as state:
        if state.name_of(asker.phone) != new.by:
            raise refuse(field_place("page"), "stale", "the organizer has released this name, so that was not sent.")
        state.add_report(new)
    record_without_asking(current_site(), asker.slug)
