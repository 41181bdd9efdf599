"""The desk's list of events, and the screen that starts one."""

import contextlib
import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from flask import request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.folder import SETTINGS_FILE, event_slug
from c8site.club.load import Club
from c8site.club.same_day import first_free_table
from c8site.editing import create
from c8site.editing.create import require_unique_name_and_date, slug_for
from c8site.load import Loaded
from c8site.model import ELIMINATIONS
from c8site.names import name_key
from c8site.parse.dates import parse_date
from c8site.problems import Problem, field_place, refuse
from c8site.render import sentences
from c8site.render.event_card import count_players_with_a_place
from c8site.web.desk.forms import attempt, pasted_players
from c8site.web.desk.frame import blueprint, polled_version, render_club_page
from c8site.web.desk.seasons import season_choices
from c8site.web.site import current_site
from c8site.wording import DAYS, listed

MOST_PROBLEMS = 20


@dataclass(frozen=True, kw_only=True)
class EventRow:
    """A line of the list of events."""

    slug: str
    name: str
    date: datetime.date
    about: str
    state: str
    players: int
    group: str
    status: str  # "broken" for a file with errors


class SiteProblem(NamedTuple):
    """A problem that belongs to no one event, with the way out of it at the desk."""

    problem: Problem
    label: str = ""  # of a link
    address: str = ""
    removable: str = ""  # the file, if taking it away is the way out


@dataclass(frozen=True, kw_only=True)
class Home:
    """The desk's first screen."""

    rows: list[EventRow]
    last: EventRow | None  # which "same as last time" copies
    unread: int
    version: str
    problems: list[SiteProblem]
    doubles: int


def _row(slug: str, loaded: Loaded, today: datetime.date) -> EventRow:
    event, results = loaded.event, loaded.results
    date, status = event.settings.date if event else None, results.status if results else "broken"
    is_now = date in (today, today - datetime.timedelta(1)) or status in ("running", "broken")
    is_coming = status == "upcoming" and (date or today) >= today
    state = sentences.progress_in_words(results) if results else "Needs mending"
    if results and status == "finished":
        state = f"Won by {listed((row.player for row in results.standings if row.rank == 1 and row.ranked), most=2)}"
    about = [sentences.short_date(date), sentences.short_format(results) if results else loaded.path.name]
    return EventRow(
        slug=slug,
        name=event.settings.name if event else slug,
        date=date or today,
        about=" · ".join(filter(None, about)),
        state=state,
        players=count_players_with_a_place(results)
        if results and results.rounds
        else len(event.players)
        if event
        else 0,
        group="now" if is_now or (is_coming and not date) else "coming" if is_coming else "past",
        status=status,
    )


def _site_problems() -> list[SiteProblem]:
    """The problems for the desk's first screen. An event's own are on its screens, and doubles under People."""
    club = current_site().club()
    own = {problem for loaded in club.loaded for problem in loaded.problems}
    found = [problem for problem in current_site().problems() if problem not in own]
    found.sort(key=lambda problem: problem.severity != "error")
    return [_with_way_out(club, problem) for problem in found[:MOST_PROBLEMS]]


def _with_way_out(club: Club, problem: Problem) -> SiteProblem:
    name_of = current_site().name_of
    events, path = current_site().files.folder.events, Path(problem.place.file).absolute()
    twin = next((other for slug, other in events.items() if name_key(slug) == name_key(path.stem)), None)
    originals = {copy.copy: copy.original for copy in club.copies}
    if original := {"same-event": originals.get(path), "same-slug": twin}.get(problem.code):
        return SiteProblem(
            problem, "Compare", url_for("desk.compare_versions", file=name_of(original), copy=name_of(path))
        )
    if problem.code == "needs-import":
        return SiteProblem(problem, "Import", url_for("desk.import_file", file=name_of(path)), name_of(path))
    if problem.code in ("was-hidden", "name-or-word", "same-person", "given-twice") and path.name != SETTINGS_FILE:
        return SiteProblem(problem, "People", url_for("desk.people"))
    if path == club.root / SETTINGS_FILE:
        return SiteProblem(problem, "Open", url_for("desk.people" if problem.code == "name-or-word" else "desk.site"))
    if twin == path:
        return SiteProblem(problem, "Open", url_for("desk.settings", slug=event_slug(path)))
    return SiteProblem(problem, removable=name_of(path) if path.is_relative_to(club.root) and path.is_file() else "")


@blueprint.get("/")
def home() -> str:
    today = datetime.date.today()
    events, unread = (current_site().events(), 0) if "all" in request.args else current_site().events_at_hand()
    if not events:
        return new()
    rows = [_row(slug, loaded, today) for slug, loaded in events.items()]
    rows.sort(key=lambda row: (abs(row.date - today), row.status == "finished", row.slug))
    view = Home(
        rows=rows,
        last=next((row for row in rows if row.date <= today and row.status != "broken"), None),
        unread=unread,
        version="" if unread else polled_version(),
        problems=[] if unread else _site_problems(),
        doubles=0 if unread else len(current_site().club().directory.doubles),
    )
    return render_club_page("home", home=view)


_USUAL = {"format": "swiss", "decks": "random", "table size": "2", "best of": "3", "meetings": "1"}


@blueprint.get("/new")
def new() -> str:
    site, today, like = current_site(), datetime.date.today(), request.args.get("like", "")
    model = site.event(like).require_valid() if like else None
    season = model.settings.season if model else ""
    begun = (loaded.results for loaded in site.events_at_hand()[0].values() if loaded.results)
    under_way = [each.event for each in begun if each.status == "running" and each.settings.date == today]
    return render_club_page(
        "new",
        is_first=not site.paths(),
        name=model.settings.name if model else f"{DAYS[today.weekday()]} Eights",
        today=today.isoformat(),
        like=like,
        seasons=season_choices(season),
        season=season,
        first_table=first_free_table(under_way) if under_way else 0,
        like_words=sentences.format_in_words(model, as_planned=True) if model else [],
        like_players=len(model.players) if model else 0,
        ending=".yaml" if like and site.event(like).source is None else ".xlsx",
    )


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    def make() -> str:
        form, like = request.form, request.args.get("like")
        model = current_site().event(like).require_event() if like else None
        typed = {key: form[key] for key in ("name", "date") if form.get(key, "").strip()}
        # A model's own are cleared too, since they belong to that day.
        typed |= {key: form.get(key, "") for key in ("season", "first table", "weight") if model or form.get(key)}
        if "name" not in typed:
            raise refuse(field_place("name"), "bad-name", "give the event a name.")
        regulars = model.players if model and form.get("same players") else ()
        players = [player.returning(field_place("players")) for player in regulars]
        known = {name_key(player.name) for player in players}
        players += [player for player in pasted_players() if name_key(player.name) not in known]
        path = _new_path(typed["name"], typed.get("date", datetime.date.today().isoformat()))
        create.new_event(path, typed if model else typed | _answers(), players, model)
        return url_for("desk.players", slug=path.stem)

    return attempt(make, new)


def _answers() -> dict[str, str]:
    """The settings chosen for a new event. The usual ones are left out, so a change of plan meets no leftover."""
    typed = {key: request.form.get(key, "") for key in (*_USUAL, "points", "top cut", "days per round")}
    if typed["format"] == "round robin":
        typed["table size"] = ""
    else:
        del typed["meetings"], typed["days per round"]
    if typed["table size"] not in ("", "2"):
        del typed["best of"], typed["points"]
    if typed["format"] in ELIMINATIONS:
        del typed["top cut"]
    return {key: text for key, text in typed.items() if text and text != _USUAL.get(key)}


def _new_path(name: str, date: str) -> Path:
    site = current_site()
    with contextlib.suppress(ValueError):  # a date that can't be read is refused with the other settings
        require_unique_name_and_date(name, parse_date(date), site.events().values())
    slug = slug_for(name, date, site.public().club.redactor, site.paths())
    return site.root / "events" / f"{slug}{'.yaml' if request.form.get('ending') == '.yaml' else '.xlsx'}"
