"""The addresses that the desk and the projector show as QR codes, and the way in by the secret one."""

from urllib.parse import quote

from flask import Blueprint, abort, redirect, request
from werkzeug.wrappers import Response

from c8site.web import guard
from c8site.web.site import PHONE_PAGE, current_host, current_site

blueprint = Blueprint("links", __name__)


def phone_link(slug: str) -> str:
    """The address of a player's own page, or nothing until the room is let in."""
    room = current_host().room_url
    return f"{room}events/{quote(slug)}/{PHONE_PAGE}" if room else ""


def secret_link() -> str:
    """The address that makes a device the organizer's, or nothing until the room is let in."""
    room = current_host().room_url
    return f"{room}_c8/key/{current_site().keys.link}" if room else ""


@blueprint.get("/_c8/key/<secret>")
@guard.open_to_all
def enter(secret: str) -> Response:
    if not (guard.is_direct() and guard.is_same(secret, current_site().keys.link)):
        abort(403, "This link no longer opens the desk. Scan the one that the organizer’s computer shows now.")
    response = redirect(f"{request.script_root}/desk/", 303)
    guard.set_cookie(response, guard.LINK_COOKIE, secret)
    return response
