"""The cases come from the app's own table of routes, so that a new route is tried without anyone remembering to."""

import os
from pathlib import Path

import pytest

from c8site.web import guard
from c8site.web.app import create_app
from c8site.web.site import Host
from tests.helpers import tree, write
from tests.web.browsers import ROOM, Browser, Phone, keys_of, room_app, value

EVENT = "players: [Ada, Ben, Cy, {name: Dee Real, shown as: Dee}]\nround 1: [{players: [Ada, Ben]}, {players: [Cy, Dee Real]}]"
OPEN = {
    "assets.file", "guard.enter", "pages.page", "pages.state", "phone.page", "phone.version",
    "phone.claim", "phone.leave", "phone.check_in", "phone.drop", "phone.report", "phone.confirm",
    "phone.ask_for_place",
}  # fmt: skip
FORM = {"score": "2-0", "name": "Ben", "action": "start"}


@pytest.fixture
def app():
    write("events/e.yaml", EVENT)
    return room_app()


def routes(app, changing=None):
    """Each route's endpoint, an address that leads to it, and each of its methods."""
    addresses = app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        values = {name: "e" if name == "slug" else example(rule._converters.get(name)) for name in rule.arguments}
        for method in sorted(rule.methods - {"OPTIONS"}):
            if changing in (None, method not in ("GET", "HEAD")):
                yield rule.endpoint, addresses.build(rule.endpoint, values | (rule.defaults or {}), method), method


def example(converter):
    return min(getattr(converter, "items", [1]))


def outsiders(app):
    player = Phone(app, "Ada")
    yield "a player", player, {"headers": {"X-CSRF-Token": player.token}}
    token = {"X-CSRF-Token": keys_of(app).sign("organizer")}
    yield "a stranger", Browser(app, "192.0.2.77", ROOM), {"headers": token}
    yield "a stranger who asks for localhost", Browser(app, "192.0.2.77"), {"headers": token}
    for host in ("club.example", "localhost.club.example", "127.0.0.1.club.example", "192.0.2.99"):
        yield host, Browser(app, url=f"http://{host}:8000/"), {"headers": token}
    for header in ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via"):
        yield header, Browser(app), {"headers": {header: "127.0.0.1", **token}}


def test_only_these_routes_are_open_to_all(app):
    assert {name for name, view in app.view_functions.items() if getattr(view, "open_to_all", False)} == OPEN
    assert any(address.startswith("/desk/") for _, address, _ in routes(app))


@pytest.mark.slow
def test_every_other_route_is_refused_to_everyone_but_the_organizer(app):
    everyone = list(outsiders(app))
    before = tree(".")
    for who, browser, options in everyone:
        for endpoint, address, method in routes(app):
            if endpoint not in OPEN:
                answer = browser.open(address, method, data=FORM, **options)
                assert answer.status_code == 403 and "Real" not in answer.text, (who, method, address)
    assert tree(".") == before


def test_every_change_needs_its_own_token_and_this_origin(app):
    player = Phone(app, "Ada")
    organizers = keys_of(app).sign("organizer")
    before = tree(".")
    for endpoint, address, method in routes(app, changing=True):
        browser, own, other = (
            (player, player.token, Phone(app).token) if endpoint in OPEN else (Browser(app), organizers, player.token)
        )
        for token, headers in [
            ("", {}),
            (other, {}),
            ("é", {}),
            (own, {"Origin": "https://club.example"}),
            (own, {"Origin": "null"}),
            (own, {"Origin": browser.url.replace("8000/", "8001")}),
            (own, {"Sec-Fetch-Site": "same-site"}),
        ]:
            answer = browser.open(address, method, data={"csrf": token, **FORM}, headers=headers)
            assert answer.status_code == 403, (address, token, headers)
    assert tree(".") == before


def test_the_organizer_is_refused_nothing(app):
    """Or the tests above could pass with a guard that lets nobody in."""
    headers = {"X-CSRF-Token": keys_of(app).sign("organizer"), "Origin": "http://127.0.0.1:8000"}
    for endpoint, address, method in routes(app, changing=False):
        if endpoint != "guard.enter":
            assert Browser(app).open(address, method).status_code not in (403, 500), address
    assert Browser(app).open("/_c8/clock/e", "POST", headers=headers).status_code == 200


def test_no_other_origin_may_frame_any_answer(app):
    for _, address, method in routes(app, changing=False):
        headers = Browser(app).open(address, method).headers
        assert (
            "frame-ancestors 'self'" in headers["Content-Security-Policy"]
            and headers["X-Frame-Options"] == "SAMEORIGIN"
        )


def test_the_secret_link_outlasts_a_restart_until_it_is_renewed_or_old(app):
    link = f"/_c8/key/{keys_of(app).link}"
    helper = Browser(app := room_app(), "192.0.2.8", ROOM)
    assert helper.get("/_c8/key/guess").status_code == helper.get("/desk/").status_code == 403
    assert helper.get(link).location == "/desk/" and helper.get("/desk/").status_code == 200
    assert helper.get("/desk/", headers={"X-Forwarded-For": "192.0.2.8"}).status_code == 403
    keys_of(app).renew_link()
    assert helper.get("/desk/").status_code == helper.get(link).status_code == 403
    link = f"/_c8/key/{keys_of(app).link}"
    os.utime(".c8site/link.key", (0, 0))
    assert Browser(room_app(), "192.0.2.8", ROOM).get(link).status_code == 403


def test_a_name_that_someone_else_controls_is_no_way_to_play(app):
    assert Browser(app, "192.0.2.8", "http://club.example:8000/").get("/events/e/me/").status_code == 403
    assert Browser(app, "192.0.2.8", "http://laptop.local:8000/").get("/events/e/me/").status_code == 200


def test_a_request_past_its_limit(app):
    answer = Phone(app).send("claim", name="x" * guard.PLAYER_BYTES)
    assert answer.status_code == 413 and "At most 8 kB" in answer.text
    length = {"CONTENT_LENGTH": str(guard.ORGANIZER_BYTES + 1)}
    answer = Browser(app).open("/_c8/clock/e", "POST", data=FORM, environ_overrides=length)
    assert answer.status_code == 413 and "At most 50 MB" in answer.text


def test_inside_a_browser_everyone_is_the_organizer_under_any_prefix():
    write("events/e.yaml", EVENT)
    user = Browser(create_app(Path.cwd(), Host(in_browser=True)), "", "https://club.example/app/run/")
    assert 'data-poll="/app/run/_c8/state?page=/events/e/"' in user.get("/events/e/").text
    clock = user.get("/_c8/state?page=/events/e/projector.html").json["clock"]
    assert clock["address"] == "/app/run/_c8/clock/e"
    assert user.open("/_c8/clock/e", "POST", data=clock | FORM).json["clock"]["running"]
    for missing in ("/events/e/me/", "/desk/events/gone/", "/events/gone/"):
        assert (answer := user.get(missing)).status_code == 404 and '"/app/run/desk/">Back to the desk' in answer.text


def test_a_token_outlasts_a_restart(app):
    phone = Phone(app, "Ada")
    phone.client.application = room_app()
    assert value(phone.page(), "csrf") == phone.token
