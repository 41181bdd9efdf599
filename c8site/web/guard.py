"""Who may do what. Every route is the organizer's alone, unless it is marked `open_to_all`."""

import contextlib
import hmac
import re
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, g, redirect, request, url_for
from werkzeug.wrappers import Response

from c8site.parse import limits
from c8site.problems import Refused
from c8site.storage import STATE_FOLDER, atomic_write, state_folder
from c8site.web.site import current_host

ORGANIZER_BYTES = limits.WORKBOOK_SIZE.most + 100_000  # a workbook, and the form around it
PLAYER_BYTES = 8_000
LINK_COOKIE, PHONE_COOKIE = "c8site-desk", "c8site-phone"
COOKIE_SECONDS = 30 * 24 * 3600
LINK_SECONDS = 18 * 3600  # an older link is not taken up at a start, so last week's helpers are shut out
OWN_PAGES = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
_LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_FORWARDING = re.compile(r"HTTP_(.*FORWARDED.*|VIA|.*(REAL|CLIENT|CONNECTING)_IP)")
_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")

View = TypeVar("View", bound=Callable[..., object])

blueprint = Blueprint("guard", __name__)


class SiteSecrets:
    """This computer's secrets for a site: that of the helpers' link, and the one that signs forms and phones.

    They are kept in files, so that open pages and helpers' phones outlast a restart.
    """

    def __init__(self, root: Path) -> None:
        self._root, self._lock = root, Lock()
        self._known: dict[str, str] = {}

    @property
    def link(self) -> str:
        """The secret in the link that makes another device the organizer's."""
        return self._get("link")

    def renew_link(self) -> None:
        """Makes a new secret link, which shuts out every device that came in by the old one."""
        with self._lock:
            self._known["link"] = self._make("link")

    def sign(self, text: str) -> str:
        return hmac.new(self._get("forms").encode(), text.encode(), "sha256").hexdigest()[:32]

    def _get(self, name: str) -> str:
        with self._lock:
            if name not in self._known:
                with contextlib.suppress(OSError, ValueError):
                    path = self._root / STATE_FOLDER / f"{name}.key"
                    if name != "link" or time.time() - path.stat().st_mtime < LINK_SECONDS:
                        self._known[name] = path.read_text("ascii").strip()
            if len(self._known.get(name, "")) < 32:
                try:
                    self._known[name] = self._make(name)
                except (OSError, Refused):  # a folder that can't be written to can still be shown
                    self._known[name] = secrets.token_hex(16)
            return self._known[name]

    def _make(self, name: str) -> str:
        key = secrets.token_hex(16)
        atomic_write(state_folder(self._root) / f"{name}.key", key.encode())
        return key


def current_secrets() -> SiteSecrets:
    keys: SiteSecrets = current_app.extensions["c8site.keys"]
    return keys


def open_to_all(view: View) -> View:
    """Marks a route as open to everyone. A change still needs the visitor's own token, and this origin."""
    vars(view)["open_to_all"] = True
    return view


def check_request() -> None:
    """Refuses a stranger at the desk, and a form that another site or an older run has sent."""
    if request.endpoint is None:  # Flask answers that there is no such route
        return
    organizer = is_organizer()
    if not organizer and not getattr(current_app.view_functions[request.endpoint], "open_to_all", False):
        abort(403, "This is the organizer’s desk. It opens on their computer, or by the link that is shown there.")
    request.max_content_length = request.max_form_memory_size = ORGANIZER_BYTES if organizer else PLAYER_BYTES
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if not current_host().in_browser and _comes_from_elsewhere():
        abort(403, "This form was sent from another site, so nothing was changed.")
    if not _is_secret(request.headers.get("X-CSRF-Token") or request.form.get("csrf", ""), csrf_token()):
        abort(403, "This form is out of date, so nothing was changed. Allow cookies, reload the page and try again.")


def protect_response(response: Response) -> Response:
    """Adds the headers that keep other sites out, and a new phone's cookie."""
    response.headers.setdefault("Content-Security-Policy", OWN_PAGES)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers.update(
        {"X-Frame-Options": "SAMEORIGIN", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
    )
    if "new_phone" in g:
        _set_cookie(response, PHONE_COOKIE, g.new_phone)
    return response


def _set_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, COOKIE_SECONDS, httponly=True, samesite="Lax")


def _is_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def asked_host() -> str:
    """The host that the request names, without its port."""
    return re.sub(r":[0-9]+$", "", request.headers.get("Host", "")).strip("[]").lower()


def is_direct() -> bool:
    """Whether this machine was asked by its own name, with no proxy. Else any web page could ask in its stead."""
    names = (*_LOOPBACK_NAMES, urlsplit(current_host().room_url).hostname)
    return asked_host() in names and not any(map(_FORWARDING.fullmatch, request.environ))


def is_at_computer() -> bool:
    """Whether the request comes from the computer that runs c8site, and not from a helper's device."""
    is_local = request.remote_addr in _LOOPBACK and asked_host() in _LOOPBACK_NAMES
    return current_host().in_browser or (is_local and is_direct())


def is_organizer() -> bool:
    """Whether the request comes from this computer, or from a device that came in by the secret link."""
    link = request.cookies.get(LINK_COOKIE)
    return is_at_computer() or bool(link and is_direct() and _is_secret(link, current_secrets().link))


def secret_link() -> str:
    """The address that makes a device the organizer's, or nothing until the room is let in."""
    room = current_host().room_url
    return f"{room}_c8/key/{current_secrets().link}" if room else ""


@blueprint.get("/_c8/key/<secret>")
@open_to_all
def enter(secret: str) -> Response:
    """Takes in a device that has come by the secret link."""
    if not (is_direct() and _is_secret(secret, current_secrets().link)):
        abort(403, "This link no longer opens the desk. Scan the one that the organizer’s computer shows now.")
    response = redirect(url_for("desk.home"), 303)
    _set_cookie(response, LINK_COOKIE, secret)
    return response


def _comes_from_elsewhere() -> bool:
    own = f"{request.scheme}://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "same-origin")
    return request.headers.get("Origin", own).lower() != own.lower() or site not in ("same-origin", "none")


def phone_id() -> str:
    """The id of a browser in the room. Only that browser has the cookie from which it follows."""
    cookie = request.cookies.get(PHONE_COOKIE) or g.setdefault("new_phone", secrets.token_hex(16))
    return current_secrets().sign(f"phone {cookie}")


def visitor_address() -> str:
    """The visitor's address, or nothing if it is this computer's, which all phones behind a proxy share."""
    address = request.remote_addr or ""
    return "" if address in (*_LOOPBACK, urlsplit(current_host().room_url).hostname) else address


def csrf_token() -> str:
    """The token that this visitor's forms must carry."""
    if "csrf_token" not in g:  # a page may have hundreds of forms
        g.csrf_token = current_secrets().sign("organizer" if is_organizer() else f"form {phone_id()}")
    return str(g.csrf_token)


def device_name() -> str:
    """Names the visitor's device, for the list of changes."""
    if is_at_computer():
        return "this browser" if current_host().in_browser else "this computer"
    kind = next((name for name in _DEVICES if name in request.user_agent.string), "device")
    return f"{'Chromebook' if kind == 'CrOS' else kind} at {request.remote_addr}"
