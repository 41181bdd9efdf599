"""The desk's screens about the whole club: its people, its events' files and its seasons."""

import datetime
from pathlib import Path

import pytest

from tests.club.events import event
from tests.helpers import c8, eventually, tree, workbook, write
from tests.web.browsers import Phone, words
from tests.web.desk.organizer import Organizer, at_desk, facts

SETTINGS = Path("c8site.yaml")
FRIDAY = "name: Friday\ndate: 2026-03-06\nseason: Fall"


def weeks(*winners):
    for week, winner in enumerate(winners, 1):
        event(f"week{week}", winner, f"name: Week {week}\ndate: 2026-03-{week:02}\nseason: Fall")


def test_doubles_stand_at_the_top_and_each_answer_can_be_undone():
    weeks("Katherine Moss", "Kate Moss", "Sam Reed", "Samuel Reed")
    desk = Organizer()
    assert "2 pairs of names may be one person" in desk.text
    desk.follow("People").press("Same person")
    assert "also Kate Moss" in desk.text and "Merged Kate Moss into Katherine Moss" in desk.text
    desk.press("Two people")
    assert "may be one person" not in desk.text and "no problems" in c8("check").stdout
    assert "may be one person" in desk.press("Undo").text
    assert "Tia" in desk.go("/desk/people?find=kate").text and desk.response.text.count('" hidden><a') == 5


def test_a_person_is_merged_split_hidden_shown_and_erased_from_their_page():
    weeks("Chris Lee", "Chris Lee", "Kit")
    desk = Organizer(path="/desk/people").follow("Chris Lee")
    assert "two people" in desk.refused("Merge", other="Tia").text
    assert "as Kit" in desk.press("Merge", other="kit").text
    desk.press("Split them off", new_name="Chris Lee B", **{"in": "week1"})
    assert "2 events" in desk.text and "Chris Lee B" in Path("events/week1.yaml").read_text("utf-8")
    assert "in text" in desk.refused("Hide their name", **{"as": "Guest"}).response.text
    desk.press("Hide their name", in_text="keep", **{"as": "Guest"})
    assert "Guest" in desk.get("/events/week3/").text and "Kit" not in desk.get("/events/week3/").text
    assert "Kit" in desk.press("Show their own name").get("/events/week3/").text
    desk.follow("Erase").refused("Erase for good", typed="yes", in_text="keep")
    assert "Former player 1 in 2 events" in desk.press("Erase for good", typed="chris lee", in_text="keep").text
    assert "Kit" not in desk.follow("Back to everyone").text
    assert not any(b"Kit" in data for data in tree(".").values())


def test_an_import_that_was_left_open_forgets_someone_who_is_erased():
    weeks("Chris Lee")
    desk = Organizer().press("Bring it in", upload=("old.csv", b"Place,Name\n1,Chris Lee\n2,Tia\n3,Uma\n4,Val\n"))
    assert "Chris Lee" in desk.go("/desk/import").text
    desk.go("/desk/person/erase?name=Chris Lee").press("Erase for good", typed="Chris Lee")
    assert "Chris Lee" not in desk.go("/desk/import").text


def test_someone_who_is_only_in_an_undo_copy_is_erased():
    weeks("Chris Lee", "Kit")
    c8("remove", "week1")
    desk = Organizer(path="/desk/people")
    assert "nobody called" in desk.refused("Look for them", former="Chris Leek").text
    desk.press("Look for them", former="chris lee").press("Erase for good", typed="Chris Lee")
    assert not any(b"Chris Lee" in data for data in tree(".").values())


@pytest.mark.slow
def test_the_desk_asks_about_a_hidden_name_whose_file_has_gone_and_about_a_word():
    event("open", "May", "name: May Open")
    path = write("events/hides.yaml", "players: [{name: May, shown as: Guest}]")
    desk = Organizer(path="/desk/people")
    path.unlink()
    eventually(lambda: "was shown as Guest" in desk.go("/desk/people").text)
    assert desk.get("/events/open/").status_code == 503
    desk.go("/desk/people").press("Hide it again").press("No, keep the word")
    page = desk.get("/events/open/").text
    assert "May Open" in page and ">May<" not in page and "no problems" in c8("check").stdout


def test_check_in_offers_the_regulars_and_asks_about_a_new_name_that_is_like_a_known_one():
    weeks("Katherine Moss", "Michael Smith")
    desk = at_desk([], paired=False).follow("Players")
    desk.press("Tia", "regular").press("Uma", "regular")
    assert "Tia" not in [label for label, _ in desk.page.buttons]  # it stays in its place, switched off
    for name in ("Kate Moss", "Mike Smith"):
        desk.press("Add", "add", name=name)
    assert "Is Kate Moss the same as Katherine Moss" in desk.text
    desk.press("Same person").press("Two people")
    assert "the same as" not in desk.text and "Katherine Moss" not in [label for label, _ in desk.page.buttons]
    assert [player.name for player in facts().players] == ["Tia", "Uma", "Kate Moss", "Mike Smith"]
    assert "already listed, as Kate Moss" in desk.refused("Add", "add", name="Katherine Moss").text
    assert "May be one person" not in c8("people").stdout


def test_a_name_that_is_hidden_in_one_event_goes_into_the_register():
    desk = at_desk(["Ada Quill", "B", "C", "D"], paired=False).follow("Players").follow("Ada Quill")
    desk.press("Save", shown_as="Ace")
    assert "shown as: Ace" in SETTINGS.read_text("utf-8") and "Shown as Ace" in desk.text
    assert "Ada Quill" not in desk.get("/events/e/").text
    assert "Ada Quill" in desk.follow("Ada Quill").press("Save", shown_as="").get("/events/e/").text


def test_an_event_is_removed_brought_back_and_renamed():
    weeks("Sol", "Wes")
    before = tree("events")
    desk = Organizer(path="/desk/events/week1/settings").press("Remove this event")
    assert (
        "Week 1" not in desk.text
        and "Removed week1.yaml" in desk.text
        and desk.get("/events/week1/").status_code == 404
    )
    desk.follow("Last change").press("Bring it back")
    assert tree("events") == before
    desk.go("/desk/events/week1/settings").press("Rename", name="Opening night")
    assert set(tree("events")) == {"opening-night-2026-03-01.yaml", "week2.yaml"} and "Opening night" in desk.text


@pytest.mark.parametrize("name", ["friday 2.yaml", "old/friday.yaml"])
def test_two_copies_are_compared_and_the_chosen_one_keeps_the_address(name):
    text = event("friday", more=FRIDAY).read_text("utf-8").replace("result: draw", "result: 0-2")
    write(f"events/{name}", text)
    desk = Organizer().follow("Compare")
    assert "Tia v Vic Drawn 0–0 Vic won 2–0" in desk.text
    desk.press(f"Keep {name}")
    assert tree("events") == {"friday.yaml": text.encode()} and "Problems in the site" not in desk.text
    assert len(tree("events")) == 1 and desk.press("Undo") and len(tree("events")) == 2


def test_a_phone_keeps_its_name_when_the_event_is_renamed():
    desk = at_desk(date="2026-03-06")
    phone = Phone(desk.app, "Ada")
    desk.follow("Settings").press("Rename", name="Cup")
    assert "Round 1, against" in words(phone.get("/events/cup-2026-03-06/me/"))


def test_two_events_with_one_file_name_are_both_kept():
    event("2025/friday", "Wes", "date: 2025-03-07")
    event("friday", more="date: 2026-03-06")
    Organizer().follow("Compare").press("Keep both")
    assert set(tree("events")) == {"2025/friday.yaml", "friday-2026-03-06.yaml"} and "no problems" in c8("check").stdout


@pytest.mark.parametrize("name", ["c8site (Ann's conflicted copy).yaml", "c8site.yaml.txt"])
def test_a_name_that_only_a_copy_of_the_settings_hides_stays_hidden(name):
    weeks("Ada Quill")
    write(SETTINGS, "title: Club\n")
    write(name, "title: Club\nplayers: [{name: A. Q., also: [Ada Quill], shown as: Ace}]\n")
    assert "Only this one hides" in c8("build", status=1).stderr
    desk = Organizer()
    assert desk.get("/events/week1/").status_code == 503
    page = desk.press("Remove this file").get("/events/week1/").text
    assert "Ace" in page and "Quill" not in page and not Path(name).exists()


def test_an_event_that_has_a_copy_says_so_on_its_own_screens():
    event("friday", more=FRIDAY)
    event("friday 2", more=FRIDAY)
    desk = Organizer().follow("Friday")
    assert "holds this event too" in desk.text and "Two files hold one event" in desk.follow("Compare").text


def test_a_file_that_holds_an_event_of_the_club_is_offered_as_its_replacement():
    theirs = event("friday", more=FRIDAY).read_bytes().replace(b"result: draw", b"result: 0-2")
    desk = Organizer().press("Bring it in", upload=("corrected (1).yaml", theirs))
    assert "has this event already" in desk.text and "another event" not in desk.text and len(tree("events")) == 1
    assert theirs not in tree(".").values()  # it waits in memory
    form = desk.form("Replace it with mine")
    c8("score", "friday", "--round", "1", "--table", "1", "--result", "2-1")
    assert "has changed since" in desk.send(form, 422).text
    desk.press("Replace it with mine")
    assert tree("events") == {"friday.yaml": theirs}


def test_no_file_is_named_after_someone_who_is_hidden():
    write(SETTINGS, "players: [{name: Ada Quill, shown as: Ace}]")
    desk = Organizer().press("Create", name="Ada Quill Cup", date="2026-03-06", players="Ada Quill")
    desk.go("/desk/").press("Bring it in", upload=("ada_quill party.yaml", b"name: Party"))
    assert set(tree("events")) == {"ace-cup-2026-03-06.xlsx", "ace-party.yaml"}
    assert "hides" in c8("new", "events/ada-quill.yaml", status=1).stderr and len(tree("events")) == 2


def test_every_file_that_holds_the_site_back_can_be_dealt_with_at_the_desk():
    event("friday")
    write("events/cut-off.xlsx", workbook("w.xlsx", {"Players": [["Name"]]}).read_bytes()[:900])
    write("events/bad\u200bname.yaml", "players: [A]")
    write("templates/home.html", "{% if %}")
    write(SETTINGS, "title: [oops")
    desk = Organizer(path="/desk/site")
    assert "Line 1" in desk.refused("Save the file", text="ratings: perhaps").text
    desk.press("Save the file", text="title: Club\r\n").get("/")
    desk.go("/desk/").follow("cut-off").press("Remove this event")
    for _ in range(2):
        desk.get("/")
        desk.go("/desk/").press("Remove this file")
    assert "no problems" in c8("check").stdout


def test_a_season_is_made_scored_previewed_and_picked():
    event("one", "Sol")
    event("two", "Wes", "weight: 2")
    desk = Organizer(path="/desk/seasons").press("Make the season", name="Spring: 2027")
    action, data = desk.form("Save the events")
    data.setlist("event", ["one", "two"])
    assert "1 Wes 1 18 1 Uma 2 18" in desk.send((action, data)).text.replace(
        "1 Uma 2 18 1 Wes 1 18", "1 Wes 1 18 1 Uma 2 18"
    )
    action, data = desk.form("Save the scoring", by="place", points_by_place="10, 4")
    before = SETTINGS.read_bytes()
    preview = desk.open(action.replace("season?", "season/preview?"), "POST", data=data).text
    assert "<td>20</td>" in preview and SETTINGS.read_bytes() == before
    desk.send((action, data))
    assert SETTINGS.read_text("utf-8") == 'seasons:\n  "Spring: 2027": {points by place: [10, 4]}\n'
    assert "whole number" in desk.refused("Save the scoring", by="matches", win="lots").text
    desk.press("Save the scoring", by="matches", win="2", bye="1")
    assert SETTINGS.read_text("utf-8") == 'seasons:\n  "Spring: 2027": {win: 2, bye: 1}\n'
    assert '<option value="Spring: 2027"' in desk.go("/desk/new").response.text
    assert "already" in desk.go("/desk/seasons").refused("Make the season", name="spring: 2027").text


def test_a_second_event_of_the_day_is_offered_the_next_tables_and_warned_of_a_clash():
    today = datetime.date.today().isoformat()
    desk = at_desk(date=today).go("/desk/new")
    assert desk.form("Create")[1]["first table"] == "5"
    desk.press("Create", name="Side", players="Ada\nW\nX\nY", first_table="")
    assert "is using tables 1 and 2 too" in desk.text and "Ada is also at a table" in desk.text
    desk.follow("Settings").press("Save the settings", first_table="5")
    assert "using table" not in desk.text and "[player-in-use]" in c8("check").stderr
    assert "of this name on that day" in desk.refused("Save the settings", name=facts().settings.name).text


def test_the_sites_settings_can_be_undone():
    write(SETTINGS, "title: Old\n")
    desk = Organizer(path="/desk/site").press("Save", title="New")
    assert "Changed the site’s title" in desk.text.replace("'", "’")
    desk.press("Undo")
    assert SETTINGS.read_text("utf-8") == "title: Old\n"


def test_someone_who_was_erased_and_is_back_is_asked_about():
    weeks("Chris Lee")
    c8("people", "hide", "Chris Lee", "--as", "Guest")
    c8("people", "erase", "Chris Lee", "--yes")
    event("later", "Chris Lee", FRIDAY)
    desk = Organizer(path="/desk/people")
    assert "Chris Lee was erased" in desk.text
    assert "was hidden" not in desk.press("Show the name").text and "Built" in c8("build").stdout
