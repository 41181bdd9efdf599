"""The public site as the app serves it."""

import os
from pathlib import Path

import pytest

from c8site.club import files
from c8site.club.folder import event_files
from c8site.web import pages
from c8site.web.room import page as phone_page
from tests.helpers import c8, eventually, posix, tree, write
from tests.web.browsers import ROOM, Browser, Phone, room_app, site_of, words


@pytest.fixture(autouse=True)
def events(folder):
    write("events/one.yaml", "players: [A, B, C, {name: Real Name, shown as: D}]")
    write("events/two.yaml", "players: [A, B]")


@pytest.fixture
def own(events):
    return Browser(room_app())


def problems(browser):
    return words(browser.get("/")).partition("Only you see this")[2]


@pytest.mark.slow
def test_a_broken_event_keeps_its_pages_while_the_others_update(own):
    own.get("/")
    write("events/one.yaml", "players: [oops")
    write("events/two.yaml", "name: Renamed\nplayers: [Real Name]")
    assert "Renamed" in own.get("/").text and "events/one.yaml:1: error" in problems(own)
    assert "4 players" in own.get("/events/one/").text and "Real Name" not in own.get("/events/two/").text
    Path("events/two.yaml").unlink()
    eventually(lambda: own.get("/events/two/").status_code == 404)


@pytest.mark.parametrize(("name", "text"), [("c8site.yaml", "players: [{name: A, also: B}]"), ("events/two.yaml", "")])
def test_other_bad_saves_keep_the_last_pages_too(own, name, text):
    own.get("/")
    write(name, text)
    assert "2 players" in own.get("/events/two/").text and ": error:" in problems(own)


def test_a_broken_template_gives_way_to_the_last_that_worked(own):
    write("templates/home.html", '{% extends "c8site/home.html" %}{% block footer %}Our own{% endblock %}')
    assert "Our own" in own.get("/").text
    write("templates/home.html", "{{ broken")
    write("events/two.yaml", "name: Renamed\nplayers: [A, B]")
    page = own.get("/").text
    assert "Our own" in page and "Renamed" in page and "templates/home.html:1" in problems(own)
    assert "Renamed" in Browser(room_app()).get("/").text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c8site.yaml", "players: [{name: A, shown as: X}"),
        ("events/one.yaml", "players: [{name: Real Name, shown as: D}"),
        ("events/three.xlsx", "PK\x03\x04 cut off"),
        ("events/two.yaml", "players: [A, B]\nrounds: many"),
    ],
)
def test_started_on_a_bad_file_the_projector_waits(own, name, text):
    before = tree(".")
    write(name, text)
    page = own.get("/events/two/projector.html")
    assert page.status_code == 503 and "Back in a moment" in page.text and name not in page.text
    assert own.get("/_c8/state?page=/events/two/projector.html").json.keys() == {"version"}
    assert own.get("/events/two/me/").status_code == 503 and name in problems(own)
    write(name, before[name]) if name in before else Path(name).unlink()
    eventually(lambda: own.get("/events/two/projector.html").status_code == 200)


def test_a_file_that_is_away_for_a_moment_still_hides_its_names(own, monkeypatch):
    monkeypatch.setattr(files, "RENAME_SECONDS", 600)
    write("events/two.yaml", "players: [Real Name]")
    own.get("/")
    Path("events/one.yaml").rename("away")
    assert "Real Name" not in own.get("/events/two/").text and own.get("/events/one/me/").status_code == 200


def test_so_does_one_that_goes_while_the_folder_is_looked_over(own, monkeypatch):
    write("events/two.yaml", "players: [Real Name]")
    own.get("/")

    def saving(*arguments):
        Path("events/one.yaml").rename("away")
        monkeypatch.setattr("c8site.club.files.event_files", event_files)
        found = event_files(*arguments)
        Path("away").rename("events/one.yaml")
        return found

    monkeypatch.setattr("c8site.club.files.event_files", saving)
    assert "Real Name" not in own.get("/events/two/").text


def test_a_second_save_within_the_files_own_tick_is_noticed(own, monkeypatch):
    stamp = Path("events/two.yaml").stat().st_mtime_ns
    monkeypatch.setattr("c8site.club.files.file_stamp", lambda _: (stamp,))
    monkeypatch.setattr(files, "COARSE_SECONDS", 600)
    own.get("/")
    write("events/two.yaml", "players: [A, Q]")
    assert ">Q<" in own.get("/events/two/").text


def test_a_first_page_reads_few_events_but_all_that_hide_a_name(own):
    for n in range(files.FEW):
        write(f"events/week-{n}.yaml", "players: [Real Name, B]")
    os.utime("events/one.yaml", (0, 0))
    os.utime("events/week-0.yaml", (0, 0))
    Browser(room_app()).get("/")  # an earlier run
    page = own.get("/events/week-0/")
    assert page.status_code == 200 and "Real Name" not in page.text and "still being read" in own.get("/").text
    site = site_of(own.client.application)
    assert sum(bool(site.files.cached(path)) for path in site.paths().values()) == files.FIRST_READ + 2
    assert own.get("/feed.xml").status_code == 200 and own.get("/").text.count("events/week-") == files.FEW


def test_polls_and_their_pages_look_at_one_event_alone(own, monkeypatch):
    for module in (pages, phone_page):
        monkeypatch.setattr(module, "FOLDER_AGE", 600)
    phone = Phone(own.client.application, "A", "one")
    before = phone.version()
    c8("pair", "events/one.yaml")
    monkeypatch.setattr(files, "event_files", None)
    assert phone.version() != before and "2 tables playing" in phone.page().text
    version = own.get("/_c8/state?page=/events/one/projector.html").json["version"]
    assert "2 tables playing" in own.get(f"/events/one/projector.html?v={version}").text


def test_an_address_that_the_desk_does_not_have(own):
    assert "There is no such page." in own.get("/desk/nothing").text


def test_a_drop_in_mid_round_refreshes_open_pages(own):
    c8("pair", "events/one.yaml")
    before = own.get("/_c8/state?page=/events/one/").json["version"]
    c8("player", "events/one.yaml", "--name", "A", "--dropped-after", "1")
    eventually(lambda: own.get("/_c8/state?page=/events/one/").json["version"] != before)


def test_the_codes_lead_to_the_players_own_page(own):
    assert f"{ROOM}events/one/me/" in own.get("/events/one/poster.html").text
    assert all("Wi-Fi" in own.get(f"/events/one/{page}.html").text for page in ("poster", "projector"))
    assert 'href="me/"' in own.get("/events/one/").text
    c8("build")
    assert not [name for name, data in tree("site").items() if b"<form" in data or b'"me/"' in data]


@posix
def test_a_clubs_own_files(own):
    write("pages/map.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write("pages/rules.PDF", "%PDF-1.4")
    Path("pages/list.pdf").symlink_to(Path("events/one.yaml").absolute())
    for name in ("map.svg", "rules.PDF"):
        answer = own.get(f"/pages/{name}")
        assert answer.status_code == 200 and answer.headers["Content-Security-Policy"].startswith("sandbox;")
    assert own.get("/pages/list.pdf").status_code == 404
    for name in ("desk/base.html", "../c8site/model.py", "starter/c8site.yaml"):
        assert own.get(f"/_c8/files/{name}").status_code == 404
