import datetime
import os
from pathlib import Path

import pytest

from c8site.editing.create import new_event
from c8site.load import load
from c8site.parse.keys import SETTINGS
from tests.helpers import workbook, write
from tests.web.desk.organizer import NAMES, Organizer, at_desk, facts, files

LIST = "\n".join(NAMES)


@pytest.fixture(autouse=True)
def empty_site():
    Path("events").mkdir()


def made():
    return [load(path).require_event() for path in sorted(files())]


def test_an_empty_site_opens_on_the_questions():
    desk = Organizer().press("Create", name="Friday", date="2026-11-06", players=LIST, top_cut="4")
    assert list(files()) == [Path("events/friday-2026-11-06.xlsx")]
    assert (made()[0].settings.top_cut, len(made()[0].players)) == (4, 8)
    desk.press("Pair round 1")


def test_answers_that_no_longer_apply_are_left_out():
    Organizer().press("Create", table_size="4", best_of="3", format="double elimination", top_cut="8", ending=".yaml")
    settings = made()[0].settings
    assert (settings.best_of, settings.points, settings.top_cut) == (1, True, None)


@pytest.mark.parametrize(
    ("field", "typed"), [("name", " "), ("date", "03/04/2026"), ("players", "Ada\nBen\nada"), ("players", "Ada\nBYE")]
)
def test_a_refused_event_keeps_what_was_typed(field, typed):
    desk = Organizer().refused("Create", **{"players": LIST, "format": "single elimination", field: typed})
    assert desk.page.invalid == {field}
    kept = desk.page.forms["new"]["fields"]
    assert (kept[field], kept["format"]) == (typed, "single elimination")


@pytest.mark.parametrize("name", ["../../x", "CON", "?!", "金曜日", "🎴" * 60, "é" * 190, "𠀀" * 190])
def test_any_name_makes_a_file_among_the_events(name):
    desk = Organizer().press("Create", name=name, ending=".yaml")
    assert [event.settings.name for event in made()] == [name]
    assert desk.go("/desk/new").refused("Create", name=name).page.invalid == {"name"}


def test_same_as_last_time():
    desk = at_desk(name="League", date="2020-01-03", points="yes", venue="Shop")
    desk.follow("Players").follow("Ada").press("Save", shown_as="Q", dropped_after="1")
    desk.follow("Events").follow("Same as last time").press("Create", same_players="yes", players="Zed\nada")
    new = made()[1]
    assert (new.settings.name, new.settings.date, new.settings.venue) == ("League", datetime.date.today(), "Shop")
    assert (new.settings.points, new.rounds, len(new.players)) == (True, (), 9)
    assert new.players[0].dropped_after is None and "Shown as Q" in desk.text
    assert new.settings.seed != facts().settings.seed


def test_tonights_event_comes_first():
    for name, days in (("Aged", -30), ("Coming", 7), ("Tonight", 0)):
        new_event(Path(f"events/{name}.yaml"), {"date": str(datetime.date.today() + datetime.timedelta(days))})
    text = Organizer().text
    assert text.index("Tonight") < text.index("Coming up") < text.index("Aged")


def test_a_workbook_is_brought_in_byte_for_byte_and_never_over_another():
    data = workbook("mine.xlsx", {"Round 1": [["Player 1", "Player 2"], ["Ada", "Ben"], ["Cy", "Dee"]]}).read_bytes()
    desk = Organizer().press("Bring it in", upload=("C:\\club\\../Cup #1.XLSX", data))
    assert files() == {Path("events/cup-1.xlsx"): data}
    assert "Replace cup-1.xlsx?" in desk.go("/desk/").press("Bring it in", upload=("Cup-1.yaml", b"name: x")).text
    desk.press("Add mine as another event")
    assert files() == {Path("events/cup-1.xlsx"): data, Path("events/cup-1-2.yaml"): b"name: x"}


@pytest.mark.parametrize("upload", [("a.xlsx", b"junk"), ("a.pdf", b"%PDF"), ("a.yaml", b"[: ["), ("", b"")])
def test_what_is_no_event_is_not_brought_in(upload):
    assert Organizer().refused("Bring it in", upload=upload).page.invalid == {"upload"}


def test_every_setting_has_a_field_and_only_changed_ones_are_written():
    desk, before = at_desk(notes="One\n\nTwo").follow("Settings"), files()
    assert {key.key for key in SETTINGS} <= desk.page.forms["settings"]["names"]
    desk.press("Save", notes="One\r\n\r\nTwo")
    assert files() == before
    desk.press("Save", venue="Shop", tie_breakers=None, time="19:00")
    assert (facts().settings.venue, facts().settings.tie_breakers) == ("Shop", False)
    assert "best of" not in facts().stated


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"minutes": "soon"}, "minutes"), ({"time": "25:00"}, "time"), ({"table_size": "4"}, "best of")],
)
def test_a_refused_setting_shows_at_its_field(typed, field):
    desk = at_desk(paired=False, best_of=3).follow("Settings").refused("Save", venue="Shop", **typed)
    assert desk.page.invalid == {field}
    assert desk.page.forms["settings"]["fields"]["venue"] == "Shop"


def test_the_sites_title_colour_and_logo():
    settings = write("c8site.yaml", "# mine\ntitle: Old\n")
    desk = Organizer().follow("Site").press("Save", title="Corner Shop", accent="own", own_accent="#0a7d55")
    assert "Corner Shop" in desk.text
    assert "--brand:#0a7d55" in desk.response.text
    assert desk.refused("Save", url="shop").page.invalid == {"url"}
    assert desk.refused("Use this logo", logo=("logo.exe", b"x")).page.invalid == {"logo"}
    desk.press("Use this logo", logo=("mine.svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>'))
    assert "sandbox" in desk.get("/desk/logo").headers["Content-Security-Policy"]
    desk.press("Use no logo")
    assert desk.get("/desk/logo").status_code == 404
    assert settings.read_text().startswith("# mine\n")


def test_the_sites_own_problems_are_on_the_list_of_events():
    desk = at_desk()
    write("events/old.xls", b"x")
    write("c8site.yaml", "titel: x\n")
    assert "old.xls" in desk.follow("Events").text
    assert "Did you mean “title”?" in desk.text


def test_a_long_list_opens_with_tonight_and_the_first_poll_brings_the_rest():
    write(f"events/night-{datetime.date.today()}.yaml", "name: Tonight\nplayers: [A, B, C, D]\n")
    os.utime(next(Path("events").iterdir()), (1e9, 1e9))
    for n in range(40):
        write(f"events/old-{n}.yaml", f"name: Old {n}\ndate: 2020-01-01\nplayers: [A, B, C, D]\n")
    desk = Organizer()
    assert "Now Tonight" in desk.text
    assert "Reading 37 more events" in desk.text
    assert 'data-version=""' in desk.response.text
    version = desk.get("/desk/version").json["version"]
    assert desk.go("/desk/").text.count("Old ") == 40
    assert f'data-version="{version}"' in desk.response.text
    assert Organizer().follow("Show them").text.count("Old ") == 40
