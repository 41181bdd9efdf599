"""A league of six at the desk, over three sittings, with a late arrival, a leaver and a phone, and then published."""

import contextlib
import datetime
import json
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import c8, git, write
from tests.web.remote import server

BY_STRENGTH = ["Finn", "Ada", "Gus", "Ben", "Cy", "Dee", "Eve"]


def assert_usable(page):
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def play(desk, one, other):
    """Two taps: the cell, and the stronger player's 2–0."""
    desk.get_by_role("link", name=f"{one}: To play {other}").click()
    winner = min(one, other, key=BY_STRENGTH.index)
    desk.get_by_role("button", name=f", {winner} wins").filter(has_text="0").click()
    expect(
        desk.get_by_role("link", name=f"{winner}: Won 2–0 against {one if winner == other else other}")
    ).to_be_visible()


def test_a_league_over_three_sittings(visit, host, tmp_path_factory):
    git("init", "--bare", remote := tmp_path_factory.mktemp("remote"))
    write("c8site.yaml", f"publish to: '{remote}'")
    Path("events").mkdir()
    desk, began = visit("", 1280, 800), datetime.date.today() - datetime.timedelta(days=10)
    desk.on("dialog", lambda question: question.accept())

    @contextlib.contextmanager
    def sitting(page):
        with server() as (_, port):
            desk.goto(f"http://127.0.0.1:{port}/desk/{page}")
            yield f"http://127.0.0.1:{port}"
            desk.goto("data:,")

    with sitting("new"):
        desk.get_by_label("Name").fill("League")
        desk.get_by_label("Date").fill(str(began))
        desk.get_by_label("Players", exact=True).fill("Ada\nBen\nCy\nDee\nEve\nFinn")
        desk.get_by_label("Round robin").check()
        desk.get_by_label("A round is due").select_option("7")
        press(desk, "Create the event")
        press(desk, "Draw the schedule")
        expect(desk.locator("#overdue h3")).to_have_text("3 overdue")
        for pair in ("Eve Ada", "Ben Finn", "Cy Dee", "Dee Ada"):
            play(desk, *pair.split())

    with sitting(f"events/league-{began}/players") as address:
        desk.locator("input[name=name]").fill("Gus")
        desk.keyboard.press("Enter")
        press(desk, "Add their matches")
        expect(desk.locator("#still-out")).to_have_text("17 of 21 matches still to play")
        phone = visit(f"{address}/events/league-{began}/me/", extra_http_headers={"Via": "the room"})
        press(phone, "Gus")
        phone.locator("#matches a", has_text="Dee").click()
        press(phone, "2–0, Gus wins")
        expect(phone.locator("#report-title")).to_have_text("Your report is sent")
        assert_usable(phone)
        press(desk, "Accept")
        expect(phone.locator("#now")).to_contain_text("5 matches to play")
        phone.close()
        desk.set_viewport_size({"width": 360, "height": 740})
        for pair in ("Gus Finn", "Ada Finn", "Cy Eve"):
            play(desk, *pair.split())
        assert_usable(desk)

    with sitting(f"events/league-{began}/player?name=Cy"):
        press(desk, "Drop")
        desk.get_by_role("link", name="Round", exact=True).click()
        expect(desk.locator("#still-out")).to_have_text("9 of 21 matches still to play")
        for stronger_first in ("Ada,Ben", "Ada,Gus", "Ben,Dee", "Ben,Eve", "Gus,Ben", "Dee,Eve", "Finn,Dee"):
            c8("score", "--players", stronger_first, "--result", "2-0")
        expect(desk.locator("#still-out")).to_have_text("2 of 21 matches still to play")
        play(desk, "Eve", "Finn")
        play(desk, "Eve", "Gus")
        expect(desk.locator("#winners .podium strong")).to_have_text(BY_STRENGTH[:3])

    c8("check", "--strict")
    c8("publish")
    published = json.loads(git("show", f"gh-pages:events/league-{began}/results.json", cwd=remote))
    assert [(row["player"], row["match_points"]) for row in published["standings"]] == list(
        zip(BY_STRENGTH, (18, 15, 12, 9, 6, 3, 0), strict=True)
    )
    git("clone", "--branch", "gh-pages", remote, host[0])
    site = visit(f"{host[1]}events/league-{began}/")
    expect(site.locator(".cross tbody tr", has_text="Cy").locator("abbr")).to_have_text([*"FFFF", "2–0", "2–0"])
    assert_usable(site)
