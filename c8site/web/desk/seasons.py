"""The desk's screens about seasons: their list, and each one's scoring beside the table that it gives."""

from typing import NamedTuple

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.load import Club
from c8site.club.seasons import SeasonStanding
from c8site.club.seasons import seasons as seasons_of
from c8site.club.settings import Scoring, SiteSettings
from c8site.editing import events
from c8site.editing.site_settings import SettingsFile, set_season
from c8site.editing.typed import Typed
from c8site.names import clean, name_key
from c8site.parse.keys import as_written
from c8site.problems import Refused, field_place, refuse
from c8site.render.seasons import scoring_in_words
from c8site.web.desk.forms import as_sentence, attempt
from c8site.web.desk.frame import blueprint, change_club, change_files, render_club_page
from c8site.web.site import current_site
from c8site.wording import quoted

MOST_OFFERED = 40  # of the events that are in no season
_USUAL = {"win": "3", "draw": "1", "attendance": "0", "tie breakers": "no"}


class Preview(NamedTuple):
    """A season's table under some scoring."""

    words: str
    rows: list[tuple[str, SeasonStanding]]  # each with the player's name on the site


def season_names() -> list[str]:
    """The seasons that an event can be in, the latest first: those in c8site.yaml, and those that events name."""
    site = current_site()
    used = [event.settings.season for event in reversed(site.directory_without("").events.values())]
    keys = set(map(name_key, used))
    names = [*(name for name in reversed(list(site.settings().seasons)) if name_key(name) not in keys), *used]
    spelt = {name_key(name): name for name in reversed(names) if name}
    return [spelt[key] for key in dict.fromkeys(map(name_key, names)) if key]


def season_choices(own: str = "") -> tuple[tuple[str, str], ...]:
    """The choices of an event's Season field. Its `own` season is offered as it spells it."""
    others = (name for name in season_names() if name_key(name) != name_key(own))
    return ("", "None"), *((name, name) for name in (own, *others) if name)


def _scoring(settings: SiteSettings, name: str) -> Scoring:
    return next((scoring for key, scoring in settings.seasons.items() if name_key(key) == name_key(name)), Scoring())


def _preview(club: Club, settings: SiteSettings, name: str) -> Preview:
    every = seasons_of(club.events, club.redactor.settings(settings).seasons)
    table = next((each.table for each in every if name_key(each.name) == name_key(club.redactor.text(name))), {})
    return Preview(
        scoring_in_words(_scoring(settings, name)), [(club.people[who].name, row) for who, row in table.items()]
    )


def _typed_scoring() -> Typed:
    """The form's scoring as keys. What is usual is left out, and so is the way of scoring that was not chosen."""
    form, by_place = request.form, request.form.get("by") == "place"
    typed = {key: clean(form.get(key, "")) for key in ("win", "draw", "bye", "points by place", "best", "attendance")}
    typed |= dict.fromkeys(("win", "draw", "bye") if by_place else ("points by place",), "")
    if by_place and not typed["points by place"]:
        raise refuse(
            field_place("points by place"), "bad-value", "enter the points for 1st, 2nd and so on, as in 10, 7, 5."
        )
    typed["tie breakers"] = form.get("tie breakers", "no")
    typed["includes"] = str(as_written(tuple(form.getlist("includes"))))
    return {key: "" if text == _USUAL.get(key) else text for key, text in typed.items()}


@blueprint.get("/seasons")
def seasons() -> str:
    club = current_site().club()
    tables = {name_key(each.name): each for each in seasons_of(club.events, club.settings.seasons)}
    rows = [(name, tables.get(name_key(club.redactor.text(name)))) for name in season_names()]
    return render_club_page("seasons", rows=rows, people=club.people)


@blueprint.post("/seasons")
def add_season() -> ResponseReturnValue:
    name = clean(request.form.get("name", ""))

    def change() -> None:
        if name_key(name) in map(name_key, season_names()):
            raise refuse(field_place("name"), "exists", f"there is a season called {quoted(name)} already.")
        change_files(lambda: set_season(current_site().root, name, {}))

    return attempt(change, seasons, url_for("desk.season", name=name))


@blueprint.get("/season")
def season() -> ResponseReturnValue:
    club, settings, names = current_site().club(), current_site().settings(), season_names()
    key = name_key(request.args.get("name", ""))
    if (name := next((name for name in names if name_key(name) == key), None)) is None:
        return redirect(url_for("desk.seasons")) if request.method == "GET" else seasons()
    newest = list(reversed(club.directory.events.items()))
    free = {slug for slug, _ in [pair for pair in newest if not pair[1].settings.season][:MOST_OFFERED]}
    scoring = _scoring(settings, name)
    return render_club_page(
        "season",
        name=name,
        scoring=scoring,
        others=[(other, name_key(other) in map(name_key, scoring.includes)) for other in names if other != name],
        events=[(slug, e.settings) for slug, e in newest if slug in free or name_key(e.settings.season) == key],
        preview=_preview(club, settings, name),
    )


@blueprint.post("/season")
def change_season() -> ResponseReturnValue:
    name, form = request.args.get("name", ""), request.form

    def change() -> None:
        if "by" in form:
            change_files(lambda: set_season(current_site().root, name, _typed_scoring()))
        else:
            ticked, was = set(form.getlist("event")), set(form.getlist("was event"))
            seasons = dict.fromkeys(ticked - was, name) | dict.fromkeys(was - ticked, "")
            change_club(lambda club: events.set_seasons(club, seasons))

    return attempt(change, season, url_for("desk.season", name=name, note="saved"))


@blueprint.post("/season/preview")
def preview_season() -> str:
    """The table under the scoring that is being typed. Nothing is saved."""
    name, file = request.args.get("name", ""), SettingsFile(current_site().root)
    try:
        file.set_season(name, _typed_scoring())
        preview = _preview(current_site().club(), file.settings, name)
    except Refused as refusal:
        preview = Preview(as_sentence(refusal.problems[0]), [])
    return render_template("desk/parts/season_table.html", preview=preview)
