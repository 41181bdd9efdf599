"""The desk's screen for importing a club's own spreadsheet: the role of each column, a preview, and one button."""

import re
import time
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.folder import event_slug
from c8site.editing import actions
from c8site.editing.create import NewFiles
from c8site.formats.workbook.opening import read_sheets
from c8site.importing.events import ImportedEvent
from c8site.importing.plan import Choices, ImportPlan
from c8site.importing.roles import ROLES, SHAPES, may_repeat, read_role, read_shape
from c8site.model import Player
from c8site.parse.keys import SETTINGS
from c8site.problems import Place, Problems, Refused, refuse
from c8site.web.desk.forms import as_sentence, attempt
from c8site.web.desk.frame import blueprint, change_files, keep_for_next_page, memory, render_page, session
from c8site.web.site import current_site
from c8site.wording import counted

STEP_SECONDS = 1.0  # of work in one request. A long import takes many, since a browser's Python has no threads.
ROWS_SHOWN, EVENTS_SHOWN, NAMES_ASKED = 6, 20, 200
_SETTINGS = [key for key in SETTINGS if key.key in ("name", "date", "season", "format", "meetings", "finished")]


@dataclass
class Import:
    """The file that is being imported. It is kept in memory only, so that no copy of it stays in the folder."""

    plan: ImportPlan
    of_file: Problems  # those found on opening it
    for_event: str = ""  # the slug of the event that a list of players is for
    ending: str = ""
    same_people: dict[str, str] = field(default_factory=dict)
    new: NewFiles | None = None  # once the button has been pressed
    done: int = 0  # events that are in `new`
    serial: int = field(default_factory=time.time_ns)  # by which a form says what it was drawn from

    @cached_property
    def previewed(self) -> list[ImportedEvent]:
        """The first events, and as many more as can be worked out at once."""
        stop, events = time.monotonic() + STEP_SECONDS, []
        for event in self.plan.events():
            events.append(event)
            if len(events) >= max(EVENTS_SHOWN, self.done + 1) and time.monotonic() > stop:
                break
        return events


def start_import(plan: ImportPlan, problems: Problems, for_event: str = "") -> str:
    """Gives the address of the screen for this file."""
    memory().importing = Import(plan, problems, for_event)
    return url_for("desk.importing")


def ask_for_names(data: bytes, file: str, slug: str) -> str:
    """Gives the address of the screen that asks which column of a list has the names."""
    problems = Problems()
    sheets = list(read_sheets(data, file, problems))
    return start_import(ImportPlan(file, sheets, Choices("list of players")), problems, slug)


def _current() -> Import:
    return memory().importing or abort(404, "Bring the file in again.")


def _may_be_members(upload: Import) -> list[tuple[str, list[str]]]:
    """Finds the file's names that the club does not have, each with the members whom it may mean."""
    directory = current_site().club().directory
    if not directory.members:
        return []
    names = upload.plan.names()
    here = {directory.find(name) for name in names}
    alike = (
        (name, [m.name for m in directory.like(name) if m not in here]) for name in names if not directory.find(name)
    )
    return list(islice((pair for pair in alike if pair[1]), NAMES_ASKED))


@blueprint.get("/import")
def importing() -> ResponseReturnValue:
    if (upload := memory().importing) is None:
        return redirect(url_for("desk.home"))
    plan = upload.plan
    if upload.new:
        return render_page("import_progress", upload=upload, plan=plan)
    in_use = [column.role for column in plan.columns]
    # Rounds, games and seats are offered only as far as the file has columns for them.
    most = len(in_use) if plan.shape == "wall chart" else max(2, len(in_use) // 2)
    roles = [role for role in ROLES[plan.shape] if role in in_use or int(re.sub(r"\D", "", role) or 0) <= most]
    return render_page(
        "import",
        upload=upload,
        plan=plan,
        shapes=SHAPES,
        roles=["Ignore", *roles],
        rows=[row for _, _, row in islice(plan.main.rows(), ROWS_SHOWN)],
        events=[event for event in upload.previewed if event.results][:EVENTS_SHOWN],
        count=len(plan.drafts) - sum(not event.results for event in upload.previewed),
        problems=Problems(upload.of_file + plan.all_problems(upload.previewed)),
        alike=_may_be_members(upload),
    )


def _chosen(upload: Import) -> Choices:
    """Reads the form. Only a role that was changed is the organizer's word, and c8site guesses again around it."""
    plan, form = upload.plan, request.form
    settings = {key.key: text for key in _SETTINGS if (text := form.get(key.key, "").strip())}
    settings = {key: text for key, text in settings.items() if text != form.get(f"found {key}")}
    if (shape := read_shape(form.get("shape", plan.shape))) != plan.shape:
        return Choices(shape, (), settings)
    typed = ((column, read_role(form.get(f"role {column.number}", column.role))) for column in plan.columns)
    changed = {column.name: role for column, role in typed if role != column.role}
    moved = {role for role in changed.values() if not may_repeat(role, shape)}
    kept = {name: role for name, role in plan.choices.columns if role not in moved}
    return Choices(shape if changed else plan.choices.shape, tuple((kept | changed).items()), settings)


@blueprint.post("/import")
def choose_roles() -> ResponseReturnValue:
    def choose() -> str:
        upload, form = _current(), request.form
        if form.get("serial") != str(upload.serial):
            raise refuse(
                Place(), "stale", "the file or its columns' roles have changed since this was shown. Look again."
            )
        upload.ending = ".xlsx" if form.get("ending") == ".xlsx" else ".yaml"
        upload.same_people = {name: member for name in upload.plan.names() if (member := form.get(f"same {name}"))}
        choices, shown = _chosen(upload), upload.plan.choices
        has_same_roles = (choices.shape, choices.columns) == (shown.shape, shown.columns)
        if choices != shown:
            plan, serial = (
                ImportPlan(upload.plan.file, upload.plan.sheets, choices),
                upload.serial + (not has_same_roles),
            )
            memory().importing = upload = replace(upload, plan=plan, done=0, serial=serial)
        if "make" in form and has_same_roles:  # or else the organizer has yet to see what the new roles give
            return _add_players(upload) if upload.for_event else _make_files(upload)
        return url_for("desk.importing")

    return attempt(choose, importing)


@blueprint.post("/import/go-on")
def go_on_importing() -> ResponseReturnValue:
    def step() -> str:
        upload = _current()
        if "stop" in request.form:
            upload.new, upload.done = None, 0
        return _make_files(upload) if upload.new else url_for("desk.importing")

    return attempt(step, importing)


def _make_files(upload: Import) -> str:
    """Prepares some more of the files. After the last, it writes them all at once."""
    site, plan, stop = current_site(), upload.plan, time.monotonic() + STEP_SECONDS
    if plan.problems.failed:
        raise Refused(plan.problems)
    if upload.new is None:
        club = site.club()
        upload.new, upload.done = NewFiles(site.root / "events", upload.ending, club.loaded, club.redactor), 0
    new = upload.new
    try:
        while upload.done < len(plan.drafts):
            if (event := plan.event(upload.done)).problems.failed:
                vars(upload).pop("previewed", None)  # it must now reach this event
                raise Refused(event.problems)
            if event.results:
                new.add(event.results.event, upload.same_people)
            upload.done += 1
            if time.monotonic() > stop and upload.done < len(plan.drafts):
                return url_for("desk.importing")
        change_files(lambda: new.change(plan.file))
    except Refused:
        upload.new = None
        raise
    memory().importing = None
    if len(new.files) == 1 and len(plan.drafts) == 1:
        tab = "players" if plan.shape == "list of players" else "standings"
        return url_for(f"desk.{tab}", slug=event_slug(next(iter(new.files))))
    had = len(new.there_already)
    said = [f"The club had {counted(had, 'event')} of this file already."] if had else []
    said += [as_sentence(p) for p in plan.all_problems(list(plan.events())) if len(upload.previewed) < len(plan.drafts)]
    return url_for("desk.home", note=keep_for_next_page(said))


def _add_players(upload: Import) -> str:
    """Adds the file's names to the event that it was uploaded for."""
    events = list(upload.plan.events())
    if (problems := upload.plan.all_problems(events)).failed:
        raise Refused(problems)
    entrants = (entrant for event in events for entrant in event.draft.entrants)
    players = [Player(upload.same_people.get(each.name, each.name), shown_as=each.shown_as) for each in entrants]
    session(upload.for_event).apply(lambda event: actions.add_players(event, players))
    memory().importing = None
    return url_for("desk.players", slug=upload.for_event)
