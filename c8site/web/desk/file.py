"""The screens about an event's file: its problems, what was read from it, and the changes made to it."""

from io import BytesIO
from typing import NamedTuple

from flask import Response, request, send_file, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import lost_results, mend
from c8site.editing.history import MOST_KEPT
from c8site.editing.typed import field
from c8site.load import Loaded
from c8site.problems import Problem, Suggestion, column_letters, refuse
from c8site.storage import digest, read_bytes
from c8site.web.context import current_site
from c8site.web.desk.forms import attempt
from c8site.web.desk.frame import blueprint, draw_sending_tab, heading, page, sending_tab, session
from c8site.wording import counted, listed

MOST_SHOWN = 200


class ProblemRow(NamedTuple):
    id: str
    problem: Problem
    fix: Suggestion | None
    table: str  # the address of the table that it is about, if any


class Part(NamedTuple):
    where: str
    what: str


def _id(problem: Problem) -> str:
    return digest(str(problem).encode())


def _problems(slug: str, loaded: Loaded) -> list[ProblemRow]:
    tables = {
        place: (round_.number, number)
        for round_ in (loaded.event.rounds if loaded.event and loaded.problems else ())
        for number, table in zip(round_.table_numbers, round_.tables, strict=True)
        for place in (table.place, *table.places.values())
    }
    rows = []
    for problem in sorted(loaded.problems, key=lambda problem: problem.severity != "error")[:MOST_SHOWN]:
        at = tables.get(problem.place)
        address = url_for("desk.table", slug=slug, round=at[0], table=at[1]) if at else ""
        rows.append(ProblemRow(_id(problem), problem, mend.suggestion(problem), address))
    return rows


def _read(loaded: Loaded) -> list[Part]:
    if (event := loaded.event) is None:
        return []
    parts = []
    if event.stated:
        place = next(iter(event.stated.values()))
        parts.append(Part(place.sheet or place.within, f"Settings: {listed(event.stated, most=40)}"))
    if event.players:
        place, keys = event.players[0].place, dict.fromkeys(key for p in event.players for key in p.places)
        where = (place.sheet or place.within) if event.listed else "The rounds"
        parts.append(Part(where, counted(len(event.players), "player") + (f", with {listed(keys)}" if keys else "")))
    for round_ in event.rounds:
        counts = [counted(len(round_.tables), "table"), counted(sum(t.has_outcome for t in round_.tables), "result")]
        counts += [counted(len(round_.byes), "bye")] if round_.byes else []
        parts.append(Part(round_.place.sheet or round_.place.within, f"Round {round_.number}: {listed(counts)}"))
    return parts


def _left(loaded: Loaded) -> list[Part]:
    """On the sheet of settings, what is left is a line of the organizer's own and not a column."""
    if (source := loaded.source) is None:
        return []
    settings = source.settings.sheet.name if source.settings else None
    parts = []
    for own in source.own:
        column = f"column {column_letters(own.column)}"
        what = own.title if own.sheet == settings and own.title else f"{own.title} ({column})"
        parts.append(Part(own.sheet, what if own.column else "The whole sheet"))
    return parts


@blueprint.get("/events/<slug>/file")
def file(slug: str) -> str:
    head, loaded = heading(slug), current_site().event(slug)
    return page(
        "file",
        event=head,
        path=loaded.path.relative_to(current_site().root).as_posix(),
        problems=_problems(slug, loaded),
        more=max(0, len(loaded.problems) - MOST_SHOWN),
        read=_read(loaded),
        left=_left(loaded),
    )


@blueprint.post("/events/<slug>/mend")
def mend_problem(slug: str) -> ResponseReturnValue:
    def change() -> None:
        problems = current_site().event(slug).problems
        problem = next((each for each in problems if _id(each) == request.form.get("problem")), None)
        if problem is None:
            raise refuse(field("problem"), "stale", "the file no longer has that problem.")
        mend.mend(session(slug), problem)

    return attempt(change, lambda: file(slug), url_for("desk.file", slug=slug))


@blueprint.get("/events/<slug>/download")
def download(slug: str) -> Response:
    path = current_site().event(slug).path
    return send_file(BytesIO(read_bytes(path)), "application/octet-stream", True, path.name)


@blueprint.get("/events/<slug>/changes")
def changes(slug: str) -> str:
    head = heading(slug)
    return page("changes", event=head, steps=session(slug).steps(MOST_KEPT) if current_site().event(slug).data else [])


@blueprint.post("/events/<slug>/undo")
def undo(slug: str) -> ResponseReturnValue:
    return attempt(
        lambda: session(slug).undo(request.form.get("step", 0, type=int)),
        lambda: draw_sending_tab(slug),
        url_for(sending_tab(), slug=slug, note="undone"),
    )


@blueprint.post("/events/<slug>/lost-results")
def answer_lost(slug: str) -> ResponseReturnValue:
    """Puts back the results that an older copy overwrote, or leaves them out for good."""

    def change() -> None:
        if "discard" in request.form:
            lost_results.accept_as_it_is(current_site().event(slug))
        else:
            session(slug).put_back_lost()

    return attempt(change, lambda: draw_sending_tab(slug), url_for(sending_tab(), slug=slug))
