"""Recording one table's result: by a tap, on its pad, or from a slip typed at the keyboard."""

from collections.abc import Callable

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions
from c8site.editing.typed import Typed, field
from c8site.model import Event, Table
from c8site.problems import Refused, refuse
from c8site.rules.match import Terms
from c8site.rules.schedule import terms_of
from c8site.web.context import current_site
from c8site.web.desk import rounds
from c8site.web.desk.fields import sent
from c8site.web.desk.frame import blueprint, heading, page, session
from c8site.web.desk.refusals import attempt
from c8site.web.desk.result_form import read_result
from c8site.web.desk.slips import read_slip
from c8site.web.desk.tables import stamp, table_views
from c8site.wording import listed, quoted

TABLE = "/events/<slug>/rounds/<int:round>/tables/<int:table>"


def record(event: Event, round: int, number: int, seen: str, read: Callable[[Table, Terms], Typed]) -> Event:
    """Only over the state that the form was drawn from. The same result again, as from a double tap, is no change."""
    _, table = actions.find_table(event, number, round)
    if seen.partition(".")[0] != stamp(table).partition(".")[0]:
        message = f"table {number} has been paired again, and now seats {listed(table.players)}. Check the result."
        raise refuse(field("seen"), "changed", message)
    new = actions.record_result(event, number, read(table, terms_of(event, round)), round)
    if seen != stamp(table) and new != event:
        message = (
            f"someone else has changed table {number} meanwhile, and theirs is shown. Enter yours again to replace it."
        )
        raise refuse(field("seen"), "changed", message)
    return new


def _round_url(slug: str, round: int, **more: str | None) -> str:
    is_last = round == max((each.number for each in rounds.rounds_of(current_site().event(slug))), default=0)
    return url_for("desk.round", slug=slug, round=None if is_last else round, **more)  # type: ignore[arg-type]


@blueprint.get(TABLE)
def table(slug: str, round: int, table: int) -> ResponseReturnValue:
    head, loaded = heading(slug), current_site().event(slug)
    played = [each for each in rounds.rounds_of(loaded) if each.number == round]
    views = table_views(loaded.require_event(), played[0], only=table) if played else []
    if not views:
        return redirect(url_for("desk.round", slug=slug)) if request.method == "GET" else rounds.round(slug)
    return page(
        "table", event=head, table=views[0], back=_round_url(slug, round), clock=rounds.clock_of(slug, loaded, round)
    )


@blueprint.post(TABLE)
def score(slug: str, round: int, table: int) -> ResponseReturnValue:
    form = request.form

    def read(old: Table, terms: Terms) -> Typed:
        return {} if "clear" in form else sent(["deck owner"]) or read_result(form, old, terms)

    return attempt(
        lambda: session(slug).apply(lambda event: record(event, round, table, form.get("seen", ""), read)),
        lambda: _table_page(slug, round, table) if "full" in request.args else rounds.round(slug, round),
        _round_url(slug, round, _anchor=f"table-{round}-{table}"),
    )


_table_page = table


@blueprint.post("/events/<slug>/rounds/<int:round>/slip")
def slip(slug: str, round: int) -> ResponseReturnValue:
    """A slip never replaces a result: a wrong table number would do that unseen."""
    typed = f"{request.form.get('table', '')} {request.form.get('slip', '')}"
    number, _, text = " ".join(typed.split()).partition(" ")
    stamps = dict(each.partition("=")[::2] for each in request.form.get("seen", "").split())

    def enter(event: Event) -> Event:
        if not number.isdecimal() or len(number) > 6:
            raise refuse(field("table"), "no-table", f"{quoted(typed.strip())} does not start with a table’s number.")
        _, old = actions.find_table(event, int(number), round)
        if not text.strip(",; "):
            raise refuse(field("slip"), "bad-score", f"enter the score of table {number}.")
        try:
            new = actions.record_result(event, int(number), read_slip(text, old, terms_of(event, round)), round)
        except Refused as refused:
            raise Refused(problem._replace(place=field("slip")) for problem in refused.problems) from None
        if old.has_outcome and new != event:
            message = f"table {number} has another result already. Check the number, or correct it on the table."
            raise refuse(field("table"), "changed", message)
        seats = stamps.get(str(int(number)), "").partition(".")[0]
        return record(event, round, int(number), f"{seats}.", lambda table, terms: read_slip(text, table, terms))

    return attempt(
        lambda: session(slug).apply(enter), lambda: rounds.round(slug, round), _round_url(slug, round, typing="1")
    )
