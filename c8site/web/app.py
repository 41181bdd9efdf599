"""The one app under the site, the desk and the phones."""

import time
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import jinja2
from flask import Flask, Response, render_template, request, url_for
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from c8site.names import search_spellings
from c8site.problems import Refused
from c8site.publish.background import Publisher
from c8site.publish.connections import Connections
from c8site.render.theme import BUILT_IN
from c8site.web import assets, desk, guard, pages
from c8site.web.room import forms as phone_forms
from c8site.web.site import Host, LiveSite, current_host
from c8site.wording import capitalized, counted, listed, ordinal

_TITLES = {403: "Not allowed", 404: "Not found", 413: "Too large", 429: "Too fast", 500: "Something went wrong"}


def create_app(root: Path, host: Host | None = None) -> Flask:
    """Makes the app for a site folder. The default host has no room."""
    app, host = Flask(__name__, static_folder=None, template_folder=BUILT_IN), host or Host()
    site = LiveSite(root, host)
    publisher = Publisher(site.files, Connections(root, host.github))
    app.extensions.update({"c8site.site": site, "c8site.host": host, "c8site.publisher": publisher})
    app.extensions["c8site.keys"] = guard.SiteSecrets(root)
    app.config["MAX_FORM_PARTS"] = 20_000  # a tick for each player
    app.jinja_options = {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(
        counted=counted, listed=listed, ordinal=ordinal, capitalized=capitalized, search_words=_search_words
    )
    app.jinja_env.globals.update(asset=assets.asset, csrf_token=guard.csrf_token, csrf_field=_csrf_field, host=host)
    app.before_request(guard.check_request)
    app.after_request(guard.protect_response)
    app.after_request(_tell_time)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Refused, _refusal)
    app.register_blueprint(assets.blueprint)
    app.register_blueprint(guard.blueprint)
    app.register_blueprint(phone_forms.blueprint)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(desk.blueprint, url_prefix="/desk")
    return app


def _search_words(names: Iterable[str]) -> str:
    """The text in which a search box finds these names, however their accents are typed."""
    return " | ".join(map(_spellings, names))


@lru_cache(maxsize=4096)  # each tap draws every name of the round again
def _spellings(name: str) -> str:
    return " | ".join(search_spellings(name))


def _tell_time(response: Response) -> Response:
    """Sends the server's time of day, by which a page's clock counts however long the page took to come."""
    response.headers["X-Time"] = f"{time.time():.2f}"
    return response


def _csrf_field() -> Markup:
    return Markup(f'<input type="hidden" name="csrf" value="{guard.csrf_token()}">')  # the token is hexadecimal


def _http_error(error: HTTPException) -> tuple[str, int]:
    status, said = error.code or 500, error.description
    if isinstance(error, RequestEntityTooLarge):
        most = request.max_content_length or 0
        said = f"At most {f'{most // 10**6} MB' if most > 10**6 else f'{most // 1000} kB'} can be sent at once."
    elif status == 500:
        said = "c8site could not finish that. Go back, and look whether it was recorded."
    elif said == NotFound.description:
        said = "There is no such page."
    return render_template(
        "serve/error.html", title=_TITLES.get(status, error.name), lines=[said], back=_way_back()
    ), status


def _way_back() -> tuple[str, str]:
    """The link on an error page, and its words. It leads back to where the visitor was at work."""
    slug = (request.view_args or {}).get("slug", "")
    if (guard.is_organizer() and request.blueprint != "phone") or current_host().in_browser:
        return url_for("desk.home"), "Back to the desk"
    if request.blueprint == "phone" and request.method == "POST":
        return url_for("phone.page", slug=slug), "Back to your page"
    return f"{request.script_root}/", "Go to the events"


def _refusal(refusal: Refused) -> tuple[str, int]:
    """Shows a refusal that no view has caught. Its words may hold a file's name or a hidden one."""
    lines = map(str, refusal.problems) if guard.is_organizer() else ["That can’t be done just now. See the organizer."]
    return render_template("serve/error.html", title="Nothing was changed", lines=lines, back=_way_back()), 409
