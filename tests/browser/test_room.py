"""Phones and the projector in a real browser, beside the app or a real `c8site serve`."""

import contextlib
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from c8site.web.app import create_app
from tests.browser.accessibility import faults_of
from tests.helpers import c8, write
from tests.simulate import paired, played, save
from tests.web.browsers import value
from tests.web.remote import Client, server

PLAYERS = "players: [Ada, Ben, Cy, {name: Dee Real, shown as: Dee}]\n"
ROUND = "round 1:\n- {table: 1, players: [Ada, Ben], deck owner: Ada}\n- {table: 2, players: [Cy, Dee Real]}\n"


@pytest.fixture
def screen(browser, serve_app):
    """Opens a page as someone in the room, whom a proxy's header keeps from being the organizer."""
    errors = []
    with contextlib.ExitStack() as contexts:

        def screen(port, page, name=None, *, organizer=False, width=360, **options):
            headers = {} if organizer else {"Via": "the room"}
            context = browser.new_context(
                viewport={"width": width, "height": 740}, extra_http_headers=headers, **options
            )
            opened = contexts.enter_context(context).new_page()
            opened.on("pageerror", errors.append)
            opened.goto(f"http://127.0.0.1:{port}/events/e/{page}")
            if name:
                opened.get_by_role("button", name=name, exact=True).click()
                expect(opened.locator("h1")).to_have_text(name)
            return opened

        yield screen
    assert errors == []


@pytest.fixture
def port(serve_app):
    Path("events").mkdir()
    return urlsplit(serve_app(create_app(Path.cwd()))).port


def assert_accessible(page):
    assert faults_of(page) == []


def accept_all(port):
    desk = Client(port)
    page = desk.ask("/desk/events/e/")
    assert desk.ask("/desk/events/e/reports", csrf=value(page, "csrf"), accept=value(page, "accept")).status == 303


def test_a_round_from_the_phones(screen, port):
    write("events/e.yaml", PLAYERS)
    assert_accessible(screen(port, "me/"))
    ada, ben = screen(port, "me/", "Ada"), screen(port, "me/", "Ben")
    wall = screen(port, "projector.html", organizer=True, width=1280)
    ada.evaluate("window.neverReloaded = true")
    ada.click("text=check me in")
    expect(ada.locator("#now")).to_contain_text("You are checked in")
    write("events/e.yaml", PLAYERS + ROUND)
    expect(ada.locator("#now")).to_contain_text("Ada’s deck. Ben goes first.")
    expect(wall.locator(".out li")).to_have_text(["1", "2"])
    wall.click("text=−1")
    expect(ben.locator(".countdown")).to_have_text("49:00")
    wall.click("text=Start")
    expect(ben.locator(".countdown")).to_contain_text("48:")
    assert_accessible(wall)
    ada.get_by_role("button", name="2–1, Ada wins").dblclick()
    expect(ben.locator(".report")).to_contain_text("Ada won 2–1")
    assert_accessible(ben)
    ben.click("text=Confirm")
    expect(ada.locator(".report")).to_contain_text("Everyone agrees")
    accept_all(port)
    expect(ada.locator("#now")).to_contain_text("Won 2–1 against Ben")
    expect(wall.locator(".out li")).to_have_text(["2"])
    assert_accessible(ada)
    assert ada.evaluate("window.neverReloaded")


def test_half_typed_input_outlasts_news_and_a_refusal(screen, port):
    write("events/e.yaml", "points: yes\nbest of: 1\n" + PLAYERS + ROUND)
    ada, ben = screen(port, "me/", "Ada"), screen(port, "me/", "Ben")
    (cards := ada.get_by_label("Ben, cards left")).fill("x")
    ben.get_by_label("Ben won").check()
    ben.get_by_label("Ada, cards left").fill("4")
    ben.click("text=Send the report")
    expect(ada.locator(".report")).to_contain_text("Cards left: Ada 4, Ben 0")
    expect(cards).to_be_focused()
    cards.press("Enter")
    expect(ada.locator(".error")).to_contain_text("is not a number")
    c8("score", "--table", 2, "--games", "W,3")
    expect(ada.locator("#who")).to_contain_text("1 table playing")
    expect(cards).to_have_value("x")
    expect(cards).to_have_attribute("aria-invalid", "true")
    assert_accessible(ada)
    ada.get_by_label("Ada won").check()
    cards.fill("2")
    cards.press("Enter")
    expect(ben.locator(".report h2")).to_have_text("The reports differ")
    assert_accessible(ben)


def test_without_scripts(screen, port):
    write("events/e.yaml", "format: single elimination\n" + PLAYERS + ROUND)
    dee = screen(port, "me/", "Dee", java_script_enabled=False)
    dee.get_by_role("button", name="Level").click()
    for name in ("Cy", "Dee"):
        dee.get_by_label(f"{name}, cards in hand").fill("3")
    dee.keyboard.press("Enter")
    dee.get_by_role("button", name="Dee", exact=True).click()
    expect(dee.locator(".report")).to_contain_text("Sudden death: Dee")
    accept_all(port)
    assert "sudden death: Dee Real" in Path("events/e.yaml").read_text()


def test_the_server_stops_and_comes_back_on_a_bad_file(screen):
    write("events/e.yaml", PLAYERS + ROUND)
    with server() as (_, port):
        ada, wall = screen(port, "me/", "Ada"), screen(port, "projector.html", organizer=True, width=1280)
        wall.click("text=−1")
        expect(ada.locator(".countdown")).to_have_text("49:00")
    expect(wall.locator("#offline")).to_be_visible()
    ada.get_by_role("button", name="2–0, Ada wins").click()
    expect(ada.get_by_role("alert")).to_contain_text("That was not sent")
    write("events/e.yaml", "players: [oops")
    with server(port):
        expect(wall.locator("#c8-on-hold")).to_be_visible()
        expect(wall.locator(".seats")).to_contain_text("Ada")
        wall.reload()
        expect(wall.locator("h1")).to_have_text("Back in a moment")
        assert_accessible(wall)
        expect(wall.locator("#c8-organizer")).to_have_count(0)
        write("events/e.yaml", PLAYERS + ROUND)
        expect(wall.locator(".time")).to_have_text("49:00")
        expect(ada.locator("#offline")).to_be_hidden()
        expect(ada.get_by_role("alert")).to_contain_text("That was not sent")
        ada.get_by_role("button", name="2–0, Ada wins").click()
        expect(ada.locator(".report h2")).to_have_text("Your report is sent")
        expect(ada.get_by_role("alert")).to_have_count(0)


def test_a_name_from_far_down_a_long_list(screen, port):
    write("events/e.yaml", f"players: {[f'Player {n}' for n in range(70)] + ['Zoë O’Brien-Łuk']}")
    phone = screen(port, "me/")
    phone.get_by_label("Find your name").fill("luk  obrien")
    expect(phone.locator("#names button:visible")).to_have_text(["Zoë O’Brien-Łuk"])
    phone.get_by_label("Find your name").fill("")
    phone.set_viewport_size({"width": 360, "height": 400})
    phone.get_by_role("button", name="Player 69").click()
    expect(phone.get_by_role("heading", name="Player 69")).to_be_focused()
    assert phone.evaluate("scrollY") == 0


def test_time_is_called_and_a_slip_goes_to_the_desk_instead(screen, port):
    write("events/e.yaml", PLAYERS + ROUND)
    ben, wall = screen(port, "me/"), screen(port, "projector.html", organizer=True, width=1280)
    ben.get_by_role("button", name="Ben", exact=True).click()
    expect(wall.locator("html")).to_contain_class("shared-clock")
    wall.click("text=Start")
    expect(ben.locator("#time")).to_contain_text("left")
    ben.route("**/report", lambda route: route.abort())
    ben.get_by_role("button", name="2–0, Ben wins").click()
    expect(ben.get_by_role("alert")).to_contain_text("That was not sent")
    c8("set", "--minutes", 1)
    wall.click("text=−1")
    expect(ben.locator("#time")).to_have_text("Time", use_inner_text=True)
    expect(ben.locator("#at-time")).to_be_visible()
    c8("score", "--table", 1, "--result", "0-2")
    expect(ben.locator("#now")).to_contain_text("Won 2–0 against Ada")
    expect(ben.get_by_role("alert")).to_have_count(0)


def test_the_word_on_the_cut_is_on_the_first_screen_and_a_projector_stays_awake(screen, port):
    save(event := paired(played(9, 2, rounds=3, top_cut=4)), Path("events/e.yaml"))
    for name in (event.rounds[-1].tables[0].players[0], event.rounds[-1].byes[0].player):
        phone = screen(port, "me/", name)
        phone.set_viewport_size({"width": 360, "height": 640})
        expect(phone.get_by_text("For the top 4:")).to_be_in_viewport(ratio=1)
    phone.add_init_script("delete Navigator.prototype.wakeLock")  # as on the room's plain HTTP
    phone.goto(phone.url.replace("me/", "projector.html"))
    phone.wait_for_function("(film = document.querySelector('video')) && !film.paused && film.videoWidth > 0")
