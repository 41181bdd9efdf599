"""The desk's list of events, and the screens that start an event or bring one in."""

import datetime
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PureWindowsPath

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import create
from c8site.editing.typed import field
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.load import Loaded
from c8site.model import Player
from c8site.names import clean, folded, name_key
from c8site.problems import Problem, Refused, refuse
from c8site.render import sentences
from c8site.web.context import current_site
from c8site.web.desk.forms import attempt, pasted_players
from c8site.web.desk.frame import blueprint, page, polled_version
from c8site.wording import DAYS, listed

MOST_PROBLEMS = 20


@dataclass(frozen=True, kw_only=True)
class EventRow:
    slug: str
    name: str
    date: datetime.date
    about: str
    state: str
    players: int
    group: str
    status: str  # "broken" for a file with errors


@dataclass(frozen=True, kw_only=True)
class Home:
    rows: list[EventRow]
    last: EventRow | None  # which "same as last time" copies
    unread: int
    version: str
    problems: list[Problem]


def _row(slug: str, loaded: Loaded, today: datetime.date) -> EventRow:
    event, results = loaded.event, loaded.results
    date, status = event.settings.date if event else None, results.status if results else "broken"
    is_now = date in (today, today - datetime.timedelta(1)) or status in ("running", "broken")
    is_coming = status == "upcoming" and (date or today) >= today
    state = sentences.progress(results) if results else "Needs mending"
    if results and status == "finished":
        state = f"Won by {listed((row.player for row in results.standings if row.rank == 1 and row.ranked), most=2)}"
    about = [sentences.short_date(date), sentences.short_format(results) if results else loaded.path.name]
    return EventRow(
        slug=slug,
        name=event.settings.name if event else slug,
        date=date or today,
        about=" · ".join(filter(None, about)),
        state=state,
        players=len(event.players) if event else 0,
        group="now" if is_now or (is_coming and not date) else "coming" if is_coming else "past",
        status=status,
    )


def _site_problems() -> list[Problem]:
    """An event's own are on its page."""
    club = current_site().club()
    own = {problem for loaded in club.loaded for problem in loaded.problems}
    return [p for p in club.problems.in_order() if p not in own and p.code != "private-data"][:MOST_PROBLEMS]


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
    )
    return page("home", home=view)


@blueprint.get("/version")
def home_version() -> Response:
    """It reads every file, so the first poll brings the rest of a long list."""
    return Response(polled_version(), mimetype="text/plain")


_USUAL = {"format": "swiss", "decks": "random", "table size": "2", "best of": "3"}
_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)  # on Windows


@blueprint.get("/new")
def new() -> str:
    site, today, like = current_site(), datetime.date.today(), request.args.get("like", "")
    model = site.event(like) if like else None
    return page(
        "new",
        is_first=not site.paths(),
        name=model.require_event().settings.name if model else f"{DAYS[today.weekday()]} Eights",
        today=today.isoformat(),
        like=like,
        like_words=sentences.format_in_words(model.require_valid()) if model else [],
        like_players=len(model.require_event().players) if model else 0,
        ending=".yaml" if model and model.source is None else ".xlsx",
    )


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    def make() -> str:
        form, like = request.form, request.args.get("like")
        model = current_site().event(like).require_event() if like else None
        typed = {key: form[key] for key in ("name", "date") if form.get(key, "").strip()}
        if "name" not in typed:
            raise refuse(field("name"), "bad-name", "give the event a name.")
        # What belongs to the person carries over, and what belongs to that day does not.
        regulars = model.players if model and form.get("same players") else ()
        players = [Player(p.name, table=p.table, shown_as=p.shown_as, place=field("players")) for p in regulars]
        known = {name_key(player.name) for player in players}
        players += [player for player in pasted_players() if name_key(player.name) not in known]
        path = _new_path(typed["name"], typed.get("date", datetime.date.today().isoformat()))
        create.new_event(path, typed if model else typed | _answers(), players, model)
        return url_for("desk.players", slug=path.stem)

    return attempt(make, new)


def _answers() -> dict[str, str]:
    """Only what differs from the usual is written, so that a later change of plan meets no leftover."""
    typed = {key: request.form.get(key, "") for key in (*_USUAL, "points", "top cut")}
    if typed["table size"] not in ("", "2"):
        del typed["best of"], typed["points"]
    if typed["format"] not in ("", "swiss"):
        del typed["top cut"]
    return {key: text for key, text in typed.items() if text and text != _USUAL.get(key)}


def _new_path(name: str, date: str) -> Path:
    site = current_site()
    words = re.sub(r"[\W_]+", "-", folded(f"{name[:40]} {date[:20]}")).strip("-") or "event"
    taken = {name_key(slug): slug for slug in site.paths()}
    if (twin := words in taken and site.event(taken[words]).event) and name_key(twin.settings.name) == name_key(name):
        raise refuse(
            field("name"), "exists", "there is an event of this name on that day already. Choose another name."
        )
    stem = next(s for n in count(1) if (s := words if n == 1 else f"{words}-{n}") not in taken)
    return site.root / "events" / f"{stem}{'.yaml' if request.form.get('ending') == '.yaml' else '.xlsx'}"


@blueprint.post("/bring-in")
def bring_in() -> ResponseReturnValue:
    def make() -> str:
        site, file = current_site(), request.files.get("upload")
        name = PureWindowsPath(file.filename or "" if file else "")
        if file is None or name.suffix.lower() not in EVENT_ENDINGS:
            raise refuse(field("upload"), "wrong-ending", "choose a workbook (.xlsx) or a .yaml file.")
        stem = re.sub(r'[<>:"|?*#%]', "-", clean(name.stem))[:60].strip(" .~")
        stem = f"event-{stem}".rstrip("-") if not stem or _RESERVED.fullmatch(stem) else stem
        if name_key(stem) in map(name_key, site.paths()):
            raise refuse(field("upload"), "exists", f"there is an event called {stem} already. Rename your file first.")
        try:
            loaded = create.bring_in(site.root / "events" / f"{stem}{name.suffix.lower()}", file.read())
        except Refused as refused:
            raise Refused(problem._replace(place=field("upload")) for problem in refused.problems) from None
        return url_for("desk.file" if loaded.problems else "desk.round", slug=stem)

    return attempt(make, new)
