"""The club's events, tonight's first."""

import datetime
from dataclasses import dataclass

from flask import Response, request

from c8site.load import Loaded
from c8site.problems import Problem
from c8site.render import sentences
from c8site.render.theme import digest
from c8site.web.context import current_site
from c8site.web.desk import new_event
from c8site.web.desk.at_hand import events_at_hand
from c8site.web.desk.frame import blueprint, page
from c8site.wording import listed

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


def _version() -> str:
    return digest(repr([(slug, file.version) for slug, file in current_site().files.scan().items()]).encode())


def _site_problems() -> list[Problem]:
    """An event's own are on its page."""
    club = current_site().club()
    own = {problem for loaded in club.loaded for problem in loaded.problems}
    return [p for p in club.problems.in_order() if p not in own and p.code != "private-data"][:MOST_PROBLEMS]


@blueprint.get("/")
def home() -> str:
    today = datetime.date.today()
    events, unread = (current_site().events(), 0) if "all" in request.args else events_at_hand()
    if not events:
        return new_event.new()
    rows = [_row(slug, loaded, today) for slug, loaded in events.items()]
    rows.sort(key=lambda row: (abs(row.date - today), row.status == "finished", row.slug))
    view = Home(
        rows=rows,
        last=next((row for row in rows if row.date <= today and row.status != "broken"), None),
        unread=unread,
        version="" if unread else _version(),
        problems=[] if unread else _site_problems(),
    )
    return page("home", home=view)


@blueprint.get("/version")
def home_version() -> Response:
    """It reads every file, so the first poll brings the rest of a long list."""
    return Response(_version(), mimetype="text/plain")
