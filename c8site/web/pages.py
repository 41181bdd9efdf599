"""The public site, at the addresses that a build gives it. Nothing is served but what a build would write."""

from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import wrappers

from c8site.problems import Problem
from c8site.render.site import Site
from c8site.room.clock import press_clock_button, read_clock
from c8site.room.follow import open_tables
from c8site.storage import digest
from c8site.web import assets, guard
from c8site.web.site import FOLDER_AGE, PHONE_PAGE, current_host, current_site

# The club's own templates may use scripts and fonts from anywhere, as they can on the published site.
SITE_PAGES = "frame-ancestors 'self'"
# An SVG or a PDF can hold a script, which would run with the desk's rights.
SITE_FILES = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"

PAUSE, PROJECTOR_PAUSE = 1.0, 0.4  # seconds between a page's polls
MOST_PROBLEMS = 100

blueprint = Blueprint("pages", __name__)


class ServedFile(NamedTuple):
    """A file of the public site, or the page that stands in for it."""

    public: Site
    status: int
    name: str
    content: bytes


def _slug_in(path: str) -> str:
    return path.split("/")[1] if path.startswith("events/") else ""


def _find(path: str, age: float) -> ServedFile:
    name = f"{path}index.html" if path.endswith("/") or not path else path
    site, slug = current_site(), _slug_in(name)
    public = site.public(slug, whole=not (slug or name == "index.html" or name.startswith("assets/")), age=age)
    if not public.club.held_back and (content := site.page(public, name)) is not None:
        return ServedFile(public, 200, name, content)
    is_unpublished = slug in site.files.folder.events and public.event(slug) is None
    if public.club.held_back or is_unpublished:
        return ServedFile(public, 503, "waiting.html", render_template("serve/waiting.html").encode())
    return ServedFile(public, 404, "404.html", site.page(public, "404.html") or b"")


@blueprint.get("/", defaults={"path": ""})
@blueprint.get("/<path:path>")
@guard.open_to_all
def page(path: str) -> wrappers.Response:
    if path == "desk":
        return redirect(f"{request.script_root}/desk/")
    if path.startswith("desk/"):
        abort(404 if guard.is_organizer() else 403)
    is_refresh = "v" in request.args  # of what a poll has seen already
    found = _find(path, age := 0 if guard.is_organizer() and not is_refresh else FOLDER_AGE)
    if found.status == 404 and not path.endswith("/") and _find(f"{path}/", age).status == 200:
        return redirect(f"{request.script_root}/{quote(path)}/", 301)
    is_page = found.name.endswith(".html")
    response = Response(_with_additions(path, found) if is_page else found.content, found.status)
    response.mimetype = assets.media_type(found.name)
    may_hold_script = found.name.lower().endswith((".svg", ".pdf"))
    response.headers["Content-Security-Policy"] = SITE_FILES if may_hold_script else SITE_PAGES
    return response


def _is_projected(path: str) -> bool:
    return path in (f"events/{_slug_in(path)}/{name}.html" for name in ("projector", "clock"))


def _problems_under(path: str) -> list[Problem]:
    """The problems that the organizer is shown under a page. The whole room sees a projected one, so it has none."""
    if not guard.is_organizer() or _is_projected(path):
        return []
    slug = _slug_in(path)
    found = (p for p in current_site().problems() if p.severity == "error" or slug in ("", Path(p.place.file).stem))
    return list(found)[:MOST_PROBLEMS]


def _version(path: str, found: ServedFile) -> str:
    additions = current_host().room_url, bool(found.public.club.pending), _problems_under(path)
    return digest(found.content + repr(additions).encode())


def _with_additions(path: str, found: ServedFile) -> bytes:
    """Adds to a page what only a served site has: the script that keeps it fresh, problems, and the phones' link."""
    slug, content = _slug_in(found.name), found.content
    is_on_wall = _is_projected(path) and not current_host().in_browser
    script = render_template(
        "serve/additions.html",
        poll=url_for(".state", page=f"/{path}"),
        version=_version(path, found),
        pause=PROJECTOR_PAUSE if _is_projected(path) else PAUSE,
        has_clock=_is_projected(path),
        on_hold=found.status == 503,
        desk=url_for("desk.home") if found.status != 200 and guard.is_organizer() and not is_on_wall else "",
        problems=_problems_under(path),
    )
    if found.name == "index.html" and found.public.club.pending:
        content = _after_main(content, Markup('<p class="meta">The other events are still being read.</p>'))
    elif current_host().room_url and found.name == f"events/{slug}/index.html":
        line = Markup('<p class="pills screen"><a href="{}">Playing here? Open your own page</a></p>')
        content = _after_main(content, line.format(PHONE_PAGE))
    head, end, rest = content.rpartition(b"</body>")
    return head + script.encode() + end + rest if end else content + script.encode()


def _after_main(content: bytes, line: Markup) -> bytes:
    at = content.find(b">", start) + 1 if (start := content.find(b"<main")) >= 0 else len(content)
    return content[:at] + line.encode() + content[at:]


@blueprint.get("/_c8/state")
@guard.open_to_all
def state() -> dict[str, object]:
    """Answers a page's poll with the version that it should have, and a projector's with the clock too."""
    path = request.args.get("page", "/").removeprefix("/")
    found = _find(path, FOLDER_AGE)
    shared_clock = _clock(found.public, _slug_in(path)) if found.status == 200 and _is_projected(path) else {}
    return {"version": _version(path, found), **shared_clock}


def _clock(public: Site, slug: str) -> dict[str, object]:
    site = current_site()
    path = site.files.find(slug)
    if path is None or path not in public.club.good:
        return {}
    event = public.club.good[path].event
    clock = asdict(read_clock(site.room(slug), event))
    if clock["extra"]:
        out = {table.number for table in open_tables(event).values() if table.round == clock["number"]}
        for key in ("extra", "later"):
            clock[key] = {table: time for table, time in clock[key].items() if table in out}
    if guard.is_organizer():
        clock |= {"address": url_for(".clock", slug=slug), "csrf": guard.csrf_token()}
    else:
        del clock["round"]  # it follows from the seed, which may hold a hidden name
    return {"clock": clock}


@blueprint.post("/_c8/clock/<slug>")
def clock(slug: str) -> dict[str, object]:
    """Does what one of the projector's own buttons asks."""
    site = current_site()
    public, path = site.public(slug), site.event(slug).path
    results = public.club.good.get(path)
    if results and request.form.get("round") == read_clock(site.room(slug), results.event).round:
        press_clock_button(site.room(slug), results.event, request.form.get("action", ""))
    return _clock(public, slug)
