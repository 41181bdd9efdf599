"""An event's settings, and the site's own title, colour and logo."""

from dataclasses import replace

from flask import request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.settings import ACCENTS, SITE_KEYS
from c8site.editing import actions
from c8site.editing.site_change import change_site
from c8site.editing.site_settings import set_logo, set_settings
from c8site.editing.typed import field
from c8site.model import Event
from c8site.parse.keys import SETTINGS
from c8site.problems import Refused
from c8site.web.context import current_site
from c8site.web.desk.forms import Field, attempt, changed, fields_of, label, written
from c8site.web.desk.frame import blueprint, heading, page, session

# A setting that is in none of these comes last, under "More".
GROUPS = {
    "The event": ("name", "date", "time", "venue", "season", "fee", "capacity", "sign up", "notes"),
    "How it is played": ("format", "decks", "table size", "best of", "rounds", "minutes", "points"),
    "Knock-outs": ("top cut", "cut format", "cut best of", "draw", "third place"),
}


@blueprint.get("/events/<slug>/settings")
def settings(slug: str) -> str:
    head, event = heading(slug), current_site().event(slug).event
    fields = {each.name: each for each in fields_of(event.settings, SETTINGS)} if event else {}
    groups = {title: [fields.pop(key) for key in keys if key in fields] for title, keys in GROUPS.items()}
    return page("settings", event=head, groups=groups | {"More": list(fields.values())} if event else {})


@blueprint.post("/events/<slug>/settings")
def change_settings(slug: str) -> ResponseReturnValue:
    def action(event: Event) -> Event:
        return actions.change_settings(event, changed(fields_of(event.settings, SETTINGS)))

    def change() -> None:
        event = current_site().event(slug).require_event()
        fields = {place: field(key) for key, place in event.stated.items()}
        try:
            session(slug).apply(action)
        except Refused as refused:  # a setting that was left as it is may be the one at fault
            raise Refused(p._replace(place=fields.get(p.place, p.place)) for p in refused.problems) from None

    return attempt(change, lambda: settings(slug), url_for("desk.settings", slug=slug))


def _site_fields() -> list[Field]:
    """The logo has its own form, and people and seasons are typed in the file."""
    now = current_site().settings()
    named = replace(now, accent=next((name for name, code in ACCENTS.items() if code == now.accent), now.accent))
    return [
        Field(name=key.key, label=label(key.key), value=written(named, key.attribute), kind=key.kind, help=key.help)
        for key in SITE_KEYS
        if key.kind not in ("picture", "people", "seasons", "remote")
    ]


@blueprint.get("/site")
def site() -> str:
    return page("site", fields=_site_fields(), accents=ACCENTS)


@blueprint.post("/site")
def change_look() -> ResponseReturnValue:
    def change() -> None:
        root, logo = current_site().root, request.files.get("logo")
        if "no logo" in request.form:
            change_site(root, lambda: set_settings(root, {"logo": ""}))
        elif logo is not None:
            change_site(root, lambda: set_logo(root, logo.filename or "", logo.read()))
        else:
            typed = changed(_site_fields())
            if typed.get("accent") == "own":
                typed["accent"] = request.form.get("own accent", "")
            change_site(root, lambda: set_settings(root, typed))

    return attempt(change, site, url_for("desk.site", note="saved"))
