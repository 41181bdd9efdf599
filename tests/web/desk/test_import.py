"""The import's screen, with no script."""

from pathlib import Path

import pytest

from c8site.load import load
from tests.helpers import tree, workbook, write
from tests.importing.test_convert import as_sheet
from tests.importing.test_shapes import GUESSED, POINTS, SEVERAL, WALL_CHARTS, points
from tests.web.desk.organizer import Organizer, at_desk, facts


@pytest.fixture(autouse=True)
def in_one_step(monkeypatch):
    monkeypatch.setattr("c8site.web.desk.importing.STEP_SECONDS", 600)


def dropped(text, name="old.csv"):
    Path("events").mkdir(exist_ok=True)
    return Organizer().press("Bring it in", upload=(name, text.encode()))


def test_roles_are_changed_and_the_preview_follows():
    desk = dropped(GUESSED["unknown headers"])
    assert "Swiss, best of 3, 5 players, 3 rounds, finished" in desk.text and "1 Sol 2-0-1 7" in desk.text
    desk.press("Make the event", role_4="Wins 2", role_5="Wins 1")  # which only shows what the new roles give
    assert "1 Tia 2-0-0 6" in desk.text and tree("events") == {}
    desk.press("Show what this gives", role_2="Ignore")
    assert "which columns hold the players" in desk.text and "Make the event" not in dict(desk.page.buttons)
    desk.press("Show what this gives", role_2="Player 1", role_4="Wins 1", role_5="Wins 2")
    desk.press("Make the event", name="Spring Cup", date="2024-05-03")
    assert points(load(Path("events/spring-cup-2024-05-03.xlsx")).results) == POINTS and "standings" in desk.address


def test_the_files_own_points_and_the_clubs_people():
    write("events/e.yaml", "players: [Solomon Reed, Ben, Cy, Dee]\n")
    desk = dropped(WALL_CHARTS["letters"].strip().replace("Sol", "S. Reed").replace("W2,2.5", "W2,3"))
    assert "The points differ for 1 player" in desk.text and "2.5 3 (differs)" in desk.text
    desk.press("Make the event", **{"same S. Reed": "Solomon Reed", "ending": ".yaml"})
    assert load(Path("events/old.yaml")).results.standings[0].player == "Solomon Reed"


def test_a_long_import_shows_its_progress_and_writes_at_the_end(monkeypatch):
    monkeypatch.setattr("c8site.web.desk.importing.STEP_SECONDS", 0)
    desk = dropped(SEVERAL["by name"][0]).press("Make 2 events")
    assert "1 of 2 events are ready" in desk.text and tree("events") == {}
    desk.press("Stop").press("Make 2 events").press("Go on")
    assert sorted(tree("events")) == ["autumn.yaml", "spring.yaml"] and "Imported 2 events from old.csv" in desk.text
    desk.press("Bring it in", upload=("again.csv", SEVERAL["by name"][0].encode())).press("Make 2 events").press(
        "Go on"
    )
    assert "had 2 events of this file already" in desk.text and len(tree("events")) == 2
    desk.press("Undo")
    assert tree("events") == {}


def test_a_list_with_a_services_own_header_asks_for_its_column():
    desk = at_desk(paired=False).follow("Players")
    desk.press("Add them all", upload=("list.csv", b"Verein,Wer\nNorth End,Yan Moss\nSouth End,Zed Reed\n"))
    desk.press("Show what this gives", role_1="Ignore", role_2="Name").press("Add these players")
    assert [player.name for player in facts().players][-2:] == ["Yan Moss", "Zed Reed"]
    desk.press("Add them all", upload=("list.csv", b"Name,Tag\nAli Lund,ali\n,xx_8s\n"))
    assert "Line 3: This row has no name, so “xx_8s” is added in its place" in desk.text


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_spreadsheet_among_the_events_leads_to_the_import(ending):
    text = SEVERAL["by name"][0]
    write("events/e.yaml", "players: [Ada, Ben, Cy, Dee]\n")
    write("events/old.csv", text) if ending == "csv" else workbook("events/old.xlsx", {"Sheet1": as_sheet(text)})
    desk = Organizer(path="/desk/" if ending == "csv" else "/desk/events/old/file")
    desk.follow("Import").press("Make 2 events")
    assert {"autumn.yaml", "spring.yaml"} < tree("events").keys()


def test_an_event_with_another_ending_becomes_a_workbook():
    data = workbook("a.xlsx", {"Event": [["Name", "Cup"]], "Players": [["Name"], ["Ada"], ["Ben"]]}).read_bytes()
    Path("events").mkdir()
    Organizer().press("Bring it in", upload=("cup.xlsm", data))
    assert [player.name for player in load(Path("events/cup.xlsx")).event.players] == ["Ada", "Ben"]
