"""Recording one table's result: by a tap, in its full form, or from a slip typed at the keyboard."""

import contextlib
import re
from collections.abc import Callable

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions, pairing
from c8site.editing.typed import Typed
from c8site.load import Loaded
from c8site.model import Event, Table
from c8site.problems import Refused, field_place, refuse
from c8site.rules.match import MatchTerms, decide
from c8site.rules.schedule import format_of, terms_of
from c8site.web.desk import rounds
from c8site.web.desk.forms import TableStamp, attempt, problems_at_field, sent_fields
from c8site.web.desk.frame import blueprint, event_heading, render_page, session
from c8site.web.desk.pairing import Paired, change_pairing
from c8site.web.result_form import counts_cards, read_result, typed_names
from c8site.web.site import current_site
from c8site.wording import counted, listed, quoted

TABLE = "/events/<slug>/rounds/<int:round>/tables/<int:table>"
Reader = Callable[[Table, MatchTerms], Typed]
_OF_THE_SCORE = ("bad-score", "bad-value", "impossible-hand", "points-missing", "points-swapped", "contradiction")


def _record(event: Event, round: int, number: int, seen: TableStamp, read: Reader, if_stale: Refused) -> Event:
    """Records a result over the state that the form was drawn from. The same again, from a double tap, is no change."""
    _, table = actions.find_table(event, number, round)
    if seen.seats != TableStamp.of(table).seats:
        message = f"table {number} has been paired again, and now seats {listed(table.players)}. Check the result."
        raise refuse(field_place("seen"), "stale", message)

    def recorded() -> Event:
        return actions.record_result(event, number, read(table, terms_of(event, round)), round)

    if seen == TableStamp.of(table):
        return recorded()
    with contextlib.suppress(Refused):
        if recorded() == event:
            return event
    raise if_stale


def _is_league_round(event: Event, round: int) -> bool:
    return format_of(event).any_order and not terms_of(event, round).knockout


def _may_pair_again(event: Event, round: int) -> bool:
    """Whether the round after this one is the last, and has no results yet."""
    is_last = event.rounds[-1].number == round + 1
    return is_last and not _is_league_round(event, round + 1) and pairing.may_pair_again(event)


def _paired_again(loaded: Loaded, corrected: Event, round: int) -> Paired:
    """Pairs the next round again with a correction, since a knock-out's new winner can't stand beside the old one."""
    if not _may_pair_again(corrected, round):
        raise refuse(
            field_place("pair again"), "cannot-redo", f"round {round + 1} has a result by now, or was taken back."
        )
    due = pairing.pair_again_after(loaded, corrected)
    return due.event, due.problems


def _round_url(slug: str, round: int, table: int | None = None, typing: int | None = None) -> str:
    """The address to go back to after a result. A round robin's round stays up when its last result is in."""
    if "grid" in request.args:
        return url_for("desk.round", slug=slug, grid=1)
    event = current_site().event(slug).event
    earlier = (
        round
        if event and event.rounds and (round != event.rounds[-1].number or _is_league_round(event, round))
        else None
    )
    anchor = f"table-{round}-{table}" if table else None
    return url_for("desk.round", slug=slug, round=earlier, typing=typing, _anchor=anchor)


@blueprint.get(TABLE, endpoint="table")
def table_page(slug: str, round: int, table: int) -> ResponseReturnValue:
    head, loaded = event_heading(slug), current_site().event(slug)
    played = [each for each in rounds.rounds_of(loaded) if each.number == round]
    views = rounds.table_cards(loaded, played[0], table, request.args.get("grid", "")) if played else []
    if not views:
        return redirect(url_for("desk.round", slug=slug)) if request.method == "GET" else rounds.round(slug)
    clock = rounds.clock_of(slug, loaded, round)
    return render_page(
        "table",
        event=head,
        table=views[0],
        back=_round_url(slug, round, table),
        clock=clock,
        in_league=_is_league_round(loaded.require_event(), round),
        may_pair_again=_may_pair_again(loaded.require_event(), round),
    )


@blueprint.post(TABLE)
def score(slug: str, round: int, table: int) -> ResponseReturnValue:
    """Records or clears a result, from a table's card or from its own page."""
    form = request.form
    advice = f"table {table} was changed meanwhile, and the newer result is shown. Enter yours again to replace it."
    stale = refuse(field_place("seen"), "stale", advice)

    def read(old: Table, terms: MatchTerms) -> Typed:
        return {} if "clear" in form else sent_fields(["deck owner"]) or read_result(form, old, terms)

    def make(loaded: Loaded) -> Paired:
        event = _record(loaded.require_event(), round, table, TableStamp.read(form.get("seen", "")), read, stale)
        return _paired_again(loaded, event, round) if form.get("pair again") else (event, ())

    def change() -> None:
        with problems_at_field("result", lambda problem: problem.code in _OF_THE_SCORE and problem.place.line):
            change_pairing(slug, make)

    def again() -> ResponseReturnValue:
        return table_page(slug, round, table) if "full" in request.args else rounds.round(slug, round)

    return attempt(
        change, again, url_for("desk.round", slug=slug) if form.get("pair again") else _round_url(slug, round, table)
    )


@blueprint.post("/events/<slug>/rounds/<int:round>/slip")
def slip(slug: str, round: int) -> ResponseReturnValue:
    """Records a typed slip. It never replaces a result, since a wrong table number would do that unseen."""
    typed = " ".join(f"{request.form.get('table', '')} {request.form.get('slip', '')}".split())
    first, _, text = typed.partition(" ")
    seats = dict(each.partition("=")[::2] for each in request.form.get("seen", "").split())

    def enter(event: Event) -> Event:
        if not (request.form.get("table", "").strip() and first.isdecimal() and len(first) < 7):
            said = f"{quoted(first)} is not" if request.form.get("table", "").strip() else "start with"
            raise refuse(field_place("table"), "no-table", f"{said} a table’s number.")
        its_round, table = actions.find_table(event, number := int(first), round)
        if not text.strip(",; "):
            raise refuse(field_place("slip"), "bad-score", f"enter the score of table {number}.")
        advice = f"table {number} has another result already. Check the number, or change it on the table."
        stale = refuse(field_place("table"), "stale", advice)
        if table.misread:
            raise stale
        now = TableStamp.of(table)
        is_open = not decide(table, terms_of(event, round)).over  # a level knock-out has its games written already
        if all(decide(each, terms_of(event, round)).over for each in its_round.tables):
            message = f"round {round} has all its results. Go on to the next round, or change one on its table."
            raise refuse(field_place("table"), "stale", message)
        seen = TableStamp(seats.get(str(number), now.seats), now.result if is_open else "")
        return _record(event, round, number, seen, lambda table, terms: read_slip(text, table, terms), stale)

    def change() -> None:
        with problems_at_field("slip", lambda problem: problem.code in _OF_THE_SCORE):
            session(slug).apply(enter)

    return attempt(change, lambda: rounds.round(slug, round), _round_url(slug, round, typing=1))


_DASHES = r"\s*[-‐‑‒–—−:]\s*"


def read_slip(text: str, table: Table, terms: MatchTerms) -> dict[str, str]:
    """Reads the score of a slip. What is not plainly a score pad goes to the file's parser, which explains a fault."""
    words = re.sub(_DASHES, "-", text).replace(",", " ").replace(";", " ").split()
    seats, cards = len(table.players), counts_cards(table, terms)
    if [word.lower() for word in words] in (["d"], ["draw"]):  # as the button does
        return {"result": "1-1" if terms.best_of == 3 and not cards else "draw"}
    if "-" in words[0]:
        figures = {"cards" if terms.knockout else "game points": ",".join(words[1:])} if words[1:] else {}
        return {"result": words[0], **figures}
    if any("-" in word for word in words):  # perhaps a whole slip, typed into the box for its score
        raise refuse(field_place("slip"), "bad-score", f"{quoted(text)} is not a score. Enter one such as 2-1.")
    if table.forfeits and not decide(table, terms).over:  # the others at a larger table played on
        marks = iter(words)
        game = ["" if name in table.forfeits else next(marks, "") for name in table.players]
        return {"games": ",".join([*game, *marks]), "forfeit": typed_names(table.forfeits)}
    if cards or "w" in text.lower():
        if len(words) % seats:
            message = f"{quoted(text)} has {counted(len(words), 'value')}, and each game needs {seats}."
            raise refuse(
                field_place("slip"), "bad-score", message, "Give W or the cards left for each player, in seat order."
            )
        return {"games": " ".join(",".join(words[n : n + seats]) for n in range(0, len(words), seats))}
    return {"result": "-".join(words[0] if len(words) == 1 and words[0].isdecimal() else words)}
