"""The screen about an event's file: its problems with the ways to mend them, and what was read from it."""

from io import BytesIO
from typing import NamedTuple

from flask import Response, request, send_file, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import mend
from c8site.formats.kinds import is_yaml
from c8site.load import Loaded
from c8site.problems import Problem, Suggestion, column_letters, field_place, refuse
from c8site.storage import digest, read_bytes
from c8site.web.desk.forms import attempt, text_to_retype
from c8site.web.desk.frame import blueprint, event_heading, render_page, session
from c8site.web.site import current_site
from c8site.wording import counted, listed

MOST_SHOWN = 200
MOST_BYTES_TO_EDIT = 500_000


class ProblemRow(NamedTuple):
    """A problem, with the ways to mend it."""

    id: str
    problem: Problem
    fix: Suggestion | None
    table: str  # the address of the table that it is about, if any
    cell: str | None  # what its cell holds, if it is in one


class FilePart(NamedTuple):
    """A sheet, column or stretch of lines, and what it holds."""

    where: str
    what: str


def _id(problem: Problem) -> str:
    return digest(str(problem).encode())


def _problems(slug: str, loaded: Loaded) -> list[ProblemRow]:
    tables = {
        (place.sheet, place.line): (round_.number, number)
        for round_ in (loaded.event.rounds if loaded.event and loaded.problems else ())
        for number, table in zip(round_.table_numbers, round_.tables, strict=True)
        for place in (table.place, *table.places.values())
    }
    rows = []
    own = (problem for problem in loaded.problems if problem.code != "private-data")  # the frame says when that matters
    for problem in sorted(own, key=lambda problem: problem.severity != "error")[:MOST_SHOWN]:
        at = tables.get((problem.place.sheet, problem.place.line))
        address = url_for("desk.table", slug=slug, round=at[0], table=at[1]) if at else ""
        cell = mend.cell_text(loaded, problem.place)
        rows.append(ProblemRow(_id(problem), problem, mend.applicable_suggestion(problem), address, cell))
    return rows


def _parts_read(loaded: Loaded) -> list[FilePart]:
    if (event := loaded.event) is None:
        return []
    parts = []
    if event.stated:
        place = next(iter(event.stated.values()))
        parts.append(FilePart(place.sheet or place.within, f"Settings: {listed(event.stated, most=40)}"))
    if event.players:
        place, keys = event.players[0].place, dict.fromkeys(key for p in event.players for key in p.places)
        where = (place.sheet or place.within) if event.listed else "The rounds"
        parts.append(
            FilePart(where, counted(len(event.players), "player") + (f", with {listed(keys)}" if keys else ""))
        )
    for round_ in event.rounds:
        counts = [counted(len(round_.tables), "table"), counted(sum(t.has_outcome for t in round_.tables), "result")]
        counts += [counted(len(round_.byes), "bye")] if round_.byes else []
        parts.append(FilePart(round_.place.sheet or round_.place.within, f"Round {round_.number}: {listed(counts)}"))
    return parts


def _parts_left(loaded: Loaded) -> list[FilePart]:
    """The sheets and columns that are the organizer's own. On the sheet of settings they are lines."""
    if (source := loaded.source) is None:
        return []
    settings = source.settings.sheet.name if source.settings else None
    parts = []
    for own in source.own:
        column = f"column {column_letters(own.column)}"
        what = own.title if own.sheet == settings and own.title else f"{own.title} ({column})"
        parts.append(FilePart(own.sheet, what if own.column else "The whole sheet"))
    return parts


@blueprint.get("/events/<slug>/file")
def file(slug: str) -> str:
    head, loaded = event_heading(slug), current_site().event(slug)
    return render_page(
        "file",
        event=head,
        path=current_site().name_of(loaded.path),
        problems=_problems(slug, loaded),
        more=max(0, len(loaded.problems) - MOST_SHOWN),
        text=_editable_text(loaded),
        seen=digest(loaded.data),
        read=_parts_read(loaded),
        left=_parts_left(loaded),
    )


@blueprint.post("/events/<slug>/mend")
def mend_problem(slug: str) -> ResponseReturnValue:
    form = request.form

    def change() -> None:
        problems, its = current_site().event(slug).problems, session(slug)
        problem = next((each for each in problems if _id(each) == form.get("problem")), None)
        if problem is None:
            raise refuse(field_place("problem"), "stale", "the file no longer has that problem.")
        match form.get("how"):
            case "ignore":
                mend.add_to_ignore(its, problem)
            case "retype":
                mend.retype(its, problem, form.get("text", ""))
            case "one person":
                mend.merge_entries(its, problem)
            case "two people":
                mend.rename_namesake(its, problem, form.get("name", ""))
            case _:
                mend.apply_suggestion(its, problem)

    return attempt(change, lambda: file(slug), url_for("desk.file", slug=slug))


@blueprint.post("/events/<slug>/text")
def edit_text(slug: str) -> ResponseReturnValue:
    """Saves a YAML file as it was retyped, which mends what no other form can."""

    def change() -> None:
        loaded, text = current_site().event(slug), request.form.get("text", "")
        if _editable_text(loaded) is None or request.form.get("seen") != digest(loaded.data):
            raise refuse(
                field_place("text"), "stale", "the file has changed since this was shown. Copy your text, and reload."
            )
        typed = text if b"\r\n" in loaded.data else text.replace("\r\n", "\n")
        session(slug).replace(typed.encode(), "Edited the file's text.")

    return attempt(change, lambda: file(slug), url_for("desk.file", slug=slug))


def _editable_text(loaded: Loaded) -> str | None:
    """A YAML file's text, if it has problems and is small enough for a form."""
    may_retype = loaded.problems and is_yaml(loaded.path) and len(loaded.data) < MOST_BYTES_TO_EDIT
    return text_to_retype(loaded.data) if may_retype else None


@blueprint.get("/events/<slug>/download")
def download(slug: str) -> Response:
    path = current_site().event(slug).path
    return send_file(BytesIO(read_bytes(path)), "application/octet-stream", True, path.name)
