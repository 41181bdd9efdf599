"""What the desk's screens about the whole club share, and the list of changes to it with their undo."""

from collections.abc import Callable
from typing import Any

from flask import request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.load import Club
from c8site.editing.site_change import SiteChange, change_site, site_steps, undo_site_step
from c8site.web import guard
from c8site.web.context import current_site
from c8site.web.desk.forms import attempt
from c8site.web.desk.frame import blueprint, page

_RETURNS = ("home", "people", "seasons", "site", "club_changes")


def club_page(template: str, **values: Any) -> str:
    """Draws a screen that has the club's last change, and Undo, at its foot."""
    return page(template, last_step=next(iter(site_steps(current_site().root, 1)), None), **values)


def change_files(plan: Callable[[], SiteChange]) -> None:
    change_site(current_site().root, plan, guard.device())


def change_club(plan: Callable[[Club], SiteChange]) -> None:
    """Makes a change that is worked out from the whole club, as its files are at that moment."""
    change_files(lambda: plan(current_site().club()))


@blueprint.get("/changes")
def club_changes() -> str:
    return club_page("club_changes", steps=site_steps(current_site().root))


@blueprint.post("/undo")
def undo_club_change() -> ResponseReturnValue:
    def undo() -> None:
        undo_site_step(current_site().root, request.form.get("step", 0, type=int))

    section = request.form.get("section", "")
    return attempt(undo, club_changes, url_for(f"desk.{section if section in _RETURNS else 'home'}", note="undone"))
