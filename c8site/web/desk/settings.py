"""The desk's screen for an event's settings."""

from dataclasses import replace

from flask import url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions
from c8site.editing.events import require_own_name
from c8site.editing.typed import field
from c8site.model import Event
from c8site.parse.keys import SETTINGS
from c8site.problems import Refused
from c8site.web.context import current_site
from c8site.web.desk.forms import attempt, changed, fields_of
from c8site.web.desk.frame import blueprint, heading, page, session
from c8site.web.desk.seasons import season_choices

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
    head, event = heading(slug), current_site().event(slug).event
    fields = {each.name: each for each in fields_of(event.settings, SETTINGS)} if event else {}
    if season := fields.get("season"):
        choices = season_choices(season.value)
        fields["season"] = replace(season, kind="choice", choices=choices, help="Make a new one under Seasons.")
    groups = {title: [fields.pop(key) for key in keys if key in fields] for title, keys in GROUPS.items()}
    return page("settings", event=head, groups=groups | {"More": list(fields.values())} if event else {})


@blueprint.post("/events/<slug>/settings")
def change_settings(slug: str) -> ResponseReturnValue:
    others = [loaded for other, loaded in current_site().events().items() if other != slug]

    def action(event: Event) -> Event:
        new = actions.change_settings(event, changed(fields_of(event.settings, SETTINGS)))
        if (new.settings.name, new.settings.date) != (event.settings.name, event.settings.date):
            require_own_name(new.settings.name, new.settings.date, others)
        return new

    def change() -> None:
        event = current_site().event(slug).require_event()
        fields = {place: field(key) for key, place in event.stated.items()}
        try:
            session(slug).apply(action)
        except Refused as refused:  # a setting that was left as it is may be the one at fault
            raise Refused(p._replace(place=fields.get(p.place, p.place)) for p in refused.problems) from None

    return attempt(change, lambda: settings(slug), url_for("desk.settings", slug=slug))
