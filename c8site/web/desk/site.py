"""The desk's screen for the site's own title, colour, logo and other settings."""

from dataclasses import replace

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.settings import ACCENTS, SITE_KEYS
from c8site.editing.site_change import SiteChange
from c8site.editing.site_settings import SettingsFile, set_logo, set_settings, set_text
from c8site.formats.text import decode
from c8site.problems import Place, Problems, Refused
from c8site.web import guard
from c8site.web.context import current_site
from c8site.web.desk.club import change_files, club_page
from c8site.web.desk.forms import Field, attempt, changed, label, written
from c8site.web.desk.frame import blueprint


def _fields() -> list[Field]:
    """The logo has its own form, and people, seasons and publishing have their own screens."""
    now = current_site().settings()
    named = replace(now, accent=next((name for name, code in ACCENTS.items() if code == now.accent), now.accent))
    return [
        Field(name=key.key, label=label(key.key), value=written(named, key.attribute), kind=key.kind, help=key.help)
        for key in SITE_KEYS
        if key.kind not in ("picture", "people", "seasons", "remote")
    ]


@blueprint.get("/site")
def site() -> str:
    file, text = SettingsFile(current_site().root), ""
    if file.errors:
        try:
            text = decode(file.data, Place(), Problems()).text
        except Refused:
            text = ""
    return club_page("site", fields=_fields(), accents=ACCENTS, errors=file.errors, text=text)


@blueprint.post("/site")
def change_look() -> ResponseReturnValue:
    def plan() -> SiteChange:
        root, logo = current_site().root, request.files.get("logo")
        if "text" in request.form:
            if not guard.is_at_computer():  # the file also says where the club's own files are sent
                abort(403, "This file can be edited only on the organizer’s computer.")
            return set_text(root, request.form["text"])
        if "no logo" in request.form:
            return set_settings(root, {"logo": ""})
        if logo is not None:
            return set_logo(root, logo.filename or "", logo.read())
        typed = changed(_fields())
        if typed.get("accent") == "own":
            typed["accent"] = request.form.get("own accent", "")
        return set_settings(root, typed)

    return attempt(lambda: change_files(plan), site, url_for("desk.site", note="saved"))
