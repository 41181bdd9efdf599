"""The desk's screens for an event's settings, and for the site's title, colour, logo and the like."""

from dataclasses import replace

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.settings import ACCENTS, SITE_KEYS
from c8site.editing import actions
from c8site.editing.create import require_unique_name_and_date
from c8site.editing.site_change import SiteChange
from c8site.editing.site_settings import SettingsFile, replace_settings_text, set_logo, set_settings
from c8site.model import Event
from c8site.parse.keys import SETTINGS
from c8site.problems import Refused, field_place
from c8site.web import guard
from c8site.web.desk.forms import Field, attempt, changed_fields, field_text, fields_of, label_of, text_to_retype
from c8site.web.desk.frame import blueprint, change_files, event_heading, render_club_page, render_page, session
from c8site.web.desk.seasons import season_choices
from c8site.web.site import current_site

# A setting that is in none of these comes last, under "More".
GROUPS = {
    "The event": ("name", "date", "time", "venue", "fee", "capacity", "sign up", "notes"),
    "How it is played": ("format", "decks", "table size", "best of", "rounds", "minutes", "points"),
    "Season and room": ("season", "weight", "rated", "first table"),
    "Round robins": ("meetings", "days per round"),
    "Knock-outs": ("top cut", "cut format", "cut best of", "draw", "third place"),
}


@blueprint.get("/events/<slug>/settings")
def settings(slug: str) -> str:
    head, event = event_heading(slug), current_site().event(slug).event
    fields = {each.name: each for each in fields_of(event.settings, SETTINGS)} if event else {}
    if season := fields.get("season"):
        choices = season_choices(season.value)
        fields["season"] = replace(season, kind="choice", choices=choices, help="Make a new one under Seasons.")
    groups = {title: [fields.pop(key) for key in keys if key in fields] for title, keys in GROUPS.items()}
    return render_page("settings", event=head, groups=groups | {"More": list(fields.values())} if event else {})


@blueprint.post("/events/<slug>/settings")
def change_settings(slug: str) -> ResponseReturnValue:
    def action(event: Event) -> Event:
        new = actions.change_settings(event, changed_fields(fields_of(event.settings, SETTINGS)))
        if (new.settings.name, new.settings.date) != (event.settings.name, event.settings.date):
            others = (loaded for other, loaded in current_site().events().items() if other != slug)
            require_unique_name_and_date(new.settings.name, new.settings.date, others)
        return new

    def change() -> None:
        event = current_site().event(slug).require_event()
        fields = {place: field_place(key) for key, place in event.stated.items()}
        try:
            session(slug).apply(action)
        except Refused as refused:  # a setting that was left as it is may be the one at fault
            raise Refused(p._replace(place=fields.get(p.place, p.place)) for p in refused.problems) from None

    return attempt(change, lambda: settings(slug), url_for("desk.settings", slug=slug))


def _site_fields() -> list[Field]:
    """The site's settings as fields. The logo, people, seasons and publishing have forms of their own."""
    now = current_site().settings()
    named = replace(now, accent=next((name for name, code in ACCENTS.items() if code == now.accent), now.accent))
    return [
        Field(
            name=key.key, label=label_of(key.key), value=field_text(named, key.attribute), kind=key.kind, help=key.help
        )
        for key in SITE_KEYS
        if key.kind not in ("picture", "people", "seasons", "remote")
    ]


@blueprint.get("/site")
def site() -> str:
    file = SettingsFile(current_site().root)
    text = (text_to_retype(file.data) or "") if file.errors else ""
    return render_club_page("site", fields=_site_fields(), accents=ACCENTS, errors=file.errors, text=text)


@blueprint.post("/site")
def change_site_settings() -> ResponseReturnValue:
    def plan() -> SiteChange:
        root, logo = current_site().root, request.files.get("logo")
        if "text" in request.form:
            if not guard.is_at_computer():  # the file also says where the club's own files are sent
                abort(403, "This file can be edited only on the organizer’s computer.")
            return replace_settings_text(root, request.form["text"])
        if "no logo" in request.form:
            return set_settings(root, {"logo": ""})
        if logo is not None:
            return set_logo(root, logo.filename or "", logo.read())
        typed = changed_fields(_site_fields())
        if typed.get("accent") == "own":
            typed["accent"] = request.form.get("own accent", "")
        return set_settings(root, typed)

    return attempt(lambda: change_files(plan), site, url_for("desk.site", note="saved"))
