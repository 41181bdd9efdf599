"""The desk's side of the room: letting phones in, answering what they send, and working the clock."""

from typing import NamedTuple
from urllib.parse import quote

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.names import sort_key
from c8site.problems import Problems, Refused, field_place, refuse
from c8site.render.frame import qr_code
from c8site.room import clock
from c8site.room.state import Claim
from c8site.storage import digest
from c8site.web import from_phones, guard
from c8site.web.desk import results, rounds
from c8site.web.desk.forms import attempt
from c8site.web.desk.frame import blueprint, draw_sending_tab, event_heading, render_page, sending_tab
from c8site.web.desk.rounds import url_of_sending_page
from c8site.web.site import PHONE_PAGE, current_host, current_site


class ClaimRow(NamedTuple):
    """A name that a phone holds."""

    id: str
    name: str
    claim: Claim


class QrLink(NamedTuple):
    """An address, with its QR code."""

    address: str
    code: str


def _link(address: str) -> QrLink | None:
    return QrLink(address, qr_code(address)) if address else None


@blueprint.get("/events/<slug>/phones")
def phones(slug: str) -> str:
    head, state, room = event_heading(slug), current_site().room(slug).state, current_host().room_url
    names = sorted(state.claims, key=lambda name: (state.claims[name].approved, sort_key(name)))
    return render_page(
        "phones",
        event=head,
        players=_link(room and f"{room}events/{quote(slug)}/{PHONE_PAGE}"),
        secret=_link(guard.secret_link()) if guard.is_at_computer() else None,
        claims=[ClaimRow(f"claim-{digest(name.encode())}", name, state.claims[name]) for name in names],
        auto_accept=state.auto_accept,
    )


@blueprint.post("/events/<slug>/phones")
def change_phones(slug: str) -> ResponseReturnValue:
    site, host, form = current_site(), current_host(), request.form

    def change() -> None:
        room = site.room(slug)
        if "let in" in form and host.let_room_in and not host.room_url:
            host.let_room_in()
        if "renew" in form:
            guard.current_secrets().renew_link()
        if "auto accept" in form:
            room.set_auto_accept(form["auto accept"] == "yes")
        if "release" in form:
            room.release(form["name"])
        if "approve" in form:
            for name, phone in zip(form.getlist("name"), form.getlist("phone"), strict=False):
                room.approve(name, phone)
        from_phones.record_without_asking(site, slug)

    return attempt(change, lambda: phones(slug), url_for("desk.phones", slug=slug))


@blueprint.post("/events/<slug>/reports")
def answer_reports(slug: str) -> ResponseReturnValue:
    """Accepts or dismisses reports. One that has expired does not hold up the others."""
    site, form = current_site(), request.form

    def change() -> None:
        if "dismiss" in form:
            site.room(slug).dismiss_reports(form["dismiss"])
        problems = Problems()
        for table, _, version in (each.rpartition(" ") for each in form.getlist("accept")):
            try:
                from_phones.accept_report(site, slug, table, version, guard.device_name())
            except Refused as refused:
                problems += refused.problems
        if problems:
            raise Refused(problems)

    return attempt(change, lambda: rounds.round(slug), url_of_sending_page(slug))


@blueprint.post("/events/<slug>/drop-request")
def decline_drop(slug: str) -> ResponseReturnValue:
    current_site().room(slug).dismiss_drop(request.form.get("name", ""))
    return redirect(url_for(sending_tab(), slug=slug), 303)


@blueprint.post("/events/<slug>/walk-in")
def answer_walk_in(slug: str) -> ResponseReturnValue:
    site, phone = current_site(), request.form.get("phone", "")

    def change() -> None:
        if "add" in request.form:
            from_phones.accept_walk_in(site, slug, phone, request.form.get("name", ""), guard.device_name())
        else:
            site.room(slug).dismiss_walk_in(phone)

    return attempt(change, lambda: draw_sending_tab(slug), url_for(sending_tab(), slug=slug))


def _extra_minutes(typed: str) -> int:
    typed = typed.strip().removeprefix("+") or "0"
    if not (typed.isdecimal() and len(typed) < 5 and int(typed) <= clock.MOST_EXTRA):
        message = f"enter the extra minutes as a whole number, 0 to {clock.MOST_EXTRA}."
        raise refuse(field_place("minutes"), "bad-value", message)
    return int(typed)


@blueprint.post("/events/<slug>/clock")
def work_clock(slug: str) -> ResponseReturnValue:
    site, form, table = current_site(), request.form, request.args.get("table", type=int)

    def change() -> None:
        room, event = site.room(slug), site.event(slug).require_event()
        if form.get("seen") != clock.read_clock(room, event).round:
            raise refuse(field_place("seen"), "stale", "the round has changed, so the clock was left alone. Try again.")
        if table is None:
            clock.press_clock_button(room, event, form.get("action", ""))
        else:
            clock.give_extra_time(room, event, table, _extra_minutes(form.get("minutes", "")))

    def again() -> ResponseReturnValue:
        return rounds.round(slug) if table is None else results.table_page(slug, form.get("round", 0, type=int), table)

    return attempt(change, again, url_of_sending_page(slug))


@blueprint.post("/events/<slug>/play-round")
def play_round(slug: str) -> ResponseReturnValue:
    """Turns the clock, the projector, the slips and the phones to another round of a round robin."""
    current_site().room(slug).choose_round(max(0, request.args.get("round", 0, type=int)))
    return redirect(url_of_sending_page(slug), 303)
