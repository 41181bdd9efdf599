"""What the desk's pages share: the club's look, an event's heading, the ways to make a change, and its memory."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, abort, current_app, render_template, request, url_for

from c8site.club.copies import is_same_event
from c8site.club.load import Club
from c8site.club.same_day import warn_of_clashes
from c8site.editing.history import UndoStep
from c8site.editing.lost_results import LostFact, lost_in_words
from c8site.editing.session import Session
from c8site.editing.site_change import SiteChange, change_site, site_steps
from c8site.load import Loaded
from c8site.problems import Problem, Refused
from c8site.render import sentences
from c8site.render.theme import Accent, accent_shades
from c8site.storage import digest, read_bytes
from c8site.web import guard
from c8site.web.assets import media_type
from c8site.web.desk.forms import MOST_SHOWN, as_sentence, form_state, is_searched_for, refused_form
from c8site.web.from_phones import Requests, waiting_requests
from c8site.web.site import current_publisher, current_site

if TYPE_CHECKING:
    from c8site.web.desk.importing import Import

blueprint = Blueprint("desk", __name__)
for _global in (form_state, refused_form, is_searched_for):
    blueprint.add_app_template_global(_global)
for _filter in (as_sentence, sentences.short_date):
    blueprint.add_app_template_filter(_filter)
blueprint.add_app_template_filter(lambda text: digest(text.encode()), "id")

MOST_UPLOADS = 5
TABS = ("round", "players", "standings", "phones", "share", "settings", "file", "changes")
# What a change that wrote nothing has to say. An address names one, so that no cookie is needed.
NOTES = {
    "same": "The draw came out the same, as nothing that it depends on has changed. To move someone, swap two players.",
    "listed": "Everyone there is already listed.",
    "undone": "The last change was taken back.",
    "saved": "Saved.",
}


@dataclass(frozen=True, kw_only=True)
class Brand:
    """The club's own title, logo and colour."""

    title: str
    logo: str
    accent: Accent | None


@dataclass(frozen=True, kw_only=True)
class EventHeading:
    """What every page of one event shows of it."""

    slug: str
    name: str
    about: str
    file: str
    version: str
    path: str  # from the site's top
    copy: str  # the path of another file that holds this event
    clashes: list[Problem]  # with another event of the same day
    locked_by: str  # the lock file of a spreadsheet program that has it open
    errors: int
    warnings: int  # but for level tables, which the round's screen asks about
    lost: list[LostFact]
    requests: Requests
    last: UndoStep | None
    edited_since: bool  # by hand, which an undo would lose

    @property
    def lost_count(self) -> str:
        return lost_in_words(self.lost)


@blueprint.app_template_filter()
def left_to_right(sentence: object) -> str:
    """Ends each Arabic or Hebrew name with an unseen mark, or a browser would show the 2-1 after it as 1-2."""
    return re.sub(r"(?<=[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc])(?=\W+\d)", "\N{LEFT-TO-RIGHT MARK}", str(sentence))


def session(slug: str) -> Session:
    return current_site().session(slug, guard.device_name())


@dataclass
class Memory:
    """What the desk keeps between requests. It may hold real names, so it is in no file, and an erasure drops it."""

    notes: dict[str, str] = field(default_factory=dict)  # for the next page, by the key in its address
    # A pairing's warnings, by the event's slug and the digest of its file with that pairing.
    warnings: dict[tuple[str, str], list[Problem]] = field(default_factory=dict)
    uploads: deque[Loaded] = field(default_factory=lambda: deque(maxlen=MOST_UPLOADS))  # that wait to be compared
    importing: "Import | None" = None


def memory() -> Memory:
    kept: Memory = current_app.extensions.setdefault("c8site.memory", Memory())
    return kept


def forget_everything() -> None:
    """Drops all that the app has read or kept, after an erasure."""
    current_site().forget()
    current_app.extensions["c8site.memory"] = Memory()


def keep_for_next_page(lines: list[str]) -> str | None:
    """Keeps what the next page is to say, and gives the key by which its address asks for that."""
    text = " ".join(lines[:MOST_SHOWN])
    memory().notes = {(key := digest(text.encode())): text}
    return key if text else None


def render_page(template: str, **values: Any) -> str:
    """Draws one of the desk's templates inside the frame."""
    settings = current_site().settings()
    brand = Brand(
        title=settings.title,
        logo=url_for("desk.logo", v=settings.logo) if settings.logo else "",
        accent=accent_shades(settings.accent),
    )
    note = (NOTES | memory().notes).get(request.args.get("note", ""), "")
    return render_template(f"desk/{template}.html", site=brand, note=note, **_publishing(), **values)


def _publishing() -> dict[str, Any]:
    """What the frame says about the public site and the backup. An event's page looks again at its own file alone."""
    site, publisher, slug = current_site(), current_publisher(), (request.view_args or {}).get("slug")
    path = site.files.folder.events.get(slug or "")
    status = publisher.status().with_file(site.root, path) if path else publisher.status(fresh=True)
    return {"publisher": publisher, "published": status, "at_computer": guard.is_at_computer()}


def polled_version(slug: str = "") -> str:
    """A text that changes whenever a page of this event, or with no slug of the whole club, must be drawn again."""
    return f"{current_site().version(slug)}-{current_publisher().version()}"


def event_heading(slug: str) -> EventHeading:
    """An event's heading. Ask for it before the rest of a page: a change in between then shows at the next poll."""
    site, its = current_site(), session(slug)
    version, loaded, lock = polled_version(slug), site.event(slug), its.open_in_office()
    try:
        last = next(iter(its.steps(1)), None)
    except Refused:  # the file can't be read just now, which its problems say
        last = None
    date = sentences.short_date(loaded.event.settings.date) if loaded.event else ""
    errors = sum(problem.severity == "error" for problem in loaded.problems)
    is_ended = loaded.event and loaded.event.settings.finished
    passed_over = ("private-data",) if is_ended else ("private-data", "no-result")
    same_day = site.files.same_day(loaded.path)
    others = [file.identity for file in same_day if file.identity]
    own = site.files.get(loaded.path).identity if others else None
    copy = next((other.path for other in others if own and is_same_event(own, other) and other.path.exists()), None)
    beside = (file.good for file in same_day if file.good)
    return EventHeading(
        slug=slug,
        name=loaded.event.settings.name if loaded.event else slug,
        about=" · ".join(filter(None, [date, sentences.short_format(loaded.results) if loaded.results else ""])),
        file=loaded.path.name,
        version=version,
        path=site.name_of(loaded.path),
        copy=site.name_of(copy) if copy else "",
        clashes=warn_of_clashes(loaded.results, beside) if loaded.results and not copy else [],
        locked_by=lock.name if lock else "",
        errors=errors,
        warnings=sum(p.severity == "warning" and p.code not in passed_over for p in loaded.problems),
        lost=its.lost(loaded),
        requests=waiting_requests(site, slug),
        last=last,
        edited_since=bool(last and last.after != digest(loaded.data)),
    )


def sending_tab() -> str:
    """The endpoint of the tab that sent a form. Those at the foot of the screen are on several, and say which."""
    tab = request.form.get("tab", "")
    return f"desk.{tab if tab in TABS else 'round'}"


def draw_sending_tab(slug: str) -> str:
    """Draws the tab that sent a form again, to show its refusal."""
    return str(current_app.view_functions[sending_tab()](slug))


@blueprint.get("/version")
@blueprint.get("/events/<slug>/version")
def version(slug: str = "") -> dict[str, str]:
    """Answers a page's poll. The whole club's reads every file, so the first brings the rest of a long list."""
    return {"version": polled_version(slug)}


@blueprint.get("/logo")
def logo() -> Response:
    site = current_site()
    name = site.settings().logo or abort(404)
    headers = {"Content-Security-Policy": "sandbox", "Cache-Control": "max-age=60"}
    return Response(read_bytes(site.root / name), mimetype=media_type(name), headers=headers)


def render_club_page(template: str, **values: Any) -> str:
    """Draws a screen that has the club's last change, and Undo, at its foot."""
    return render_page(template, last_step=next(iter(site_steps(current_site().root, 1)), None), **values)


def change_files(plan: Callable[[], SiteChange]) -> None:
    """Makes a change to the site's files, in the visitor's name."""
    change_site(current_site().root, plan, guard.device_name())


def change_club(plan: Callable[[Club], SiteChange]) -> None:
    """Makes a change that is worked out from the whole club, as its files are at that moment."""
    change_files(lambda: plan(current_site().club()))
