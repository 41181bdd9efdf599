import time

import pytest

from tests.helpers import write
from tests.web.browsers import ROOM, Browser, Phone, room_app, words

EVENT = "players: [Ada, Ben, Cy, Dee]\nround 1: [{players: [Ada, Ben]}, {players: [Cy, Dee]}]\n"
STATE = "/_c8/state?page=/events/e/projector.html"


@pytest.fixture(autouse=True)
def wait(monkeypatch, folder):
    write("events/e.yaml", EVENT)
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda minutes: now.insert(0, now[0] + 60 * minutes)


def seen():
    """After a restart, on a projector that is not the organizer's."""
    return Browser(room_app(), "192.0.2.9", ROOM).get(STATE).json["clock"]


def press(action, **stale):
    organizer = Browser(room_app())
    organizer.open("/_c8/clock/e", "POST", data=organizer.get(STATE).json["clock"] | {"action": action, **stale})


def give_minutes(app, table, typed):
    organizer = Browser(app)
    clock = organizer.get(STATE).json["clock"]
    form = {"csrf": clock["csrf"], "seen": clock["round"], "round": 1, "minutes": typed}
    return organizer.open(f"/desk/events/e/clock?table={table}", "POST", data=form)


@pytest.mark.slow
def test_it_outlasts_a_restart_and_follows_its_minutes(wait):
    press("start")
    wait(10)
    press("start")
    assert (seen()["left"], seen()["running"]) == (40 * 60, True) and not {"csrf", "round"} & seen().keys()
    press("pause")
    wait(10)
    press("more")
    write("events/e.yaml", "minutes: 30\n" + EVENT)
    assert seen()["left"] == 21 * 60
    press("reset", round="an earlier one")
    assert seen()["left"] == 21 * 60
    press("reset")
    assert seen()["left"] == 30 * 60


def test_a_minute_more_after_time_is_a_whole_minute(wait):
    press("start")
    wait(58)
    press("more")
    assert seen()["left"] == 60


def test_next_weeks_event_inherits_nothing(wait):
    press("start")
    wait(10)
    write("events/e.yaml", "date: 2027-01-08\n" + EVENT)
    assert (seen()["left"], seen()["running"]) == (50 * 60, False)


def test_extra_time_is_for_one_table(wait):
    app = room_app()
    ada, cy = Phone(app, "Ada"), Phone(app, "Cy")
    press("start")
    for typed in ("-1", "1.5", "100", "²"):
        assert "whole number" in give_minutes(app, 2, typed).text
    give_minutes(app, 2, "+5")
    wait(52)
    assert "3:00 left 5 extra minutes included" in words(cy.page())
    assert " Time " in words(ada.page())
    assert seen()["extra"] == {"2": 5}
    wait(10)
    give_minutes(app, 2, "7")
    assert "2:00 left" in words(cy.page())
