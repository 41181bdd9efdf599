from pathlib import Path

import pytest

from c8site.web.app import create_app
from c8site.web.site import Host
from tests.helpers import c8
from tests.web.browsers import ROOM, Browser, Phone, keys_of, site_of, words
from tests.web.desk.organizer import Organizer, at_desk, facts, player


def phones(desk, number=1):
    return [Phone(desk.app, name) for name in facts().rounds[0].tables[number - 1].players]


def wins(number=1):
    return facts().rounds[0].tables[number - 1].wins


def test_a_report_waits_for_one_tap():
    desk = at_desk()
    phones(desk)[0].report(score="2-1")
    assert "Not confirmed" in desk.follow("Round").text
    assert wins() is None
    tap = desk.form("Accept")
    desk.send(tap).send(tap, 422)
    assert wins() == (2, 1)
    assert "From the phones" not in desk.text


@pytest.mark.parametrize("command", ["set --finished", "player --drop --name", "player --disqualified --name"])
def test_nothing_closes_a_table_while_its_report_waits(command):
    desk = at_desk(format="round robin")
    reporter = facts().rounds[0].tables[0].players[0]
    Phone(desk.app, reporter).report(score="2-1")
    arguments = [*command.split(), *([reporter] if command.endswith("name") else [])]
    assert f"{reporter} has reported a result" in c8(*arguments, status=1).stderr
    assert "Accept or dismiss" in desk.follow("Round").follow("Change the pairing").refused("End the event").text
    desk.follow("Round").press("Accept")
    c8(*arguments)
    assert wins() == (2, 1)


def test_reports_that_differ_stand_side_by_side():
    desk = at_desk()
    for phone, score in zip(phones(desk), ("2-1", "1-2"), strict=True):
        phone.report(score=score)
    assert "Reports differ" in desk.follow("Round").text
    desk.press(f"Accept table 1 from {facts().rounds[0].tables[0].players[1]}")
    assert wins() == (1, 2)


def test_all_confirmed_reports_are_accepted_at_once_and_another_is_dismissed():
    desk = at_desk()
    for number in (1, 2, 3):
        for phone in phones(desk, number)[: 1 if number == 3 else 2]:
            phone.report(score="2-0")
    desk.follow("Round").press("Accept all 2").press("Dismiss")
    assert [wins(number) for number in (1, 2, 3)] == [(2, 0), (2, 0), None]
    assert "From the phones" not in desk.text


def test_confirmed_reports_record_themselves_only_from_approved_phones():
    desk = at_desk()
    for phone in phones(desk):
        phone.report(score="2-0")
    desk.follow("Phones").press("Record confirmed reports at once")
    assert wins() is None
    desk.press("Approve all 2")
    assert wins() == (2, 0)


def test_a_claim_follows_a_rename_and_can_be_released():
    desk = at_desk()
    phone = Phone(desk.app, "Ada")
    desk.follow("Players").follow("Ada").press("Save", rename="Ada Q")
    assert "Not Ada Q?" in words(phone.page())
    desk.follow("Phones").press("Release Ada Q")
    assert site_of(desk.app).room("e").state.claims == {}


def test_a_request_to_drop():
    desk = at_desk()
    for name in ("Ada", "Ben"):
        Phone(desk.app, name).send("drop")
    desk.follow("Round").press("Drop Ada").press("Drop after round 1").press("Keep Ben")
    assert (player("Ada").dropped_after, player("Ben").dropped_after) == (1, None)
    assert "asks to drop" not in desk.text


def test_the_clock_and_extra_time():
    desk = at_desk().press("Start the clock").press("Pause").press("+1 min")
    assert "Resume" in desk.text
    desk.follow("More for table 2")
    assert desk.refused("Give extra time", minutes="lots").page.invalid == {"minutes"}
    assert "Table 2 +5 min" in desk.press("Give extra time", minutes="5").text
    stale = desk.form("Resume")
    desk.play_round().press("Pair round 2").send(stale, 422)
    assert "50:00 Start the clock" in desk.text


def test_letting_the_room_in_and_the_secret_link():
    at_desk()
    host = Host(let_room_in=lambda: setattr(host, "room_url", ROOM))
    desk = Organizer(create_app(Path.cwd(), host), "/desk/events/e/phones").press("Let the room in")
    secret = keys_of(desk.app).link
    assert f"{ROOM}_c8/key/{secret}" in desk.text
    helper = Browser(desk.app, "192.0.2.9", ROOM)
    helper.get(f"/_c8/key/{secret}")
    page = helper.get("/desk/events/e/phones")
    assert (page.status_code, secret in page.text) == (200, False)
    desk.press("Renew the link")
    assert helper.get("/desk/events/e/phones").status_code == 403


def test_a_reset_of_the_clock_can_be_undone_and_an_undone_pairing_stops_it():
    desk = at_desk().press("Start the clock").press("Pause").press("+1 min")
    desk.follow("More for table 2").press("Give extra time", minutes="5")
    assert "50:00" in desk.press("Reset").text and "+5 min" not in desk.text
    assert "51:00" in desk.press("Undo the reset").text and "+5 min" in desk.text
    desk.press("Resume").press("Undo", "undo").press("Pair round 1")
    assert "50:00 Start the clock" in desk.text


def test_a_walk_in_asks_for_a_place():
    desk = at_desk(paired=False)
    zed, yan = Phone(desk.app), Phone(desk.app)
    assert "That name is on the list" in words(zed.send("ask-for-place", name="ada"))
    assert zed.send("ask-for-place", name=" ").status_code == 422
    assert "You have asked for a place as zed" in words(zed.send("ask-for-place", name="zed"))
    yan.send("ask-for-place", name="Yan")
    assert "zed" not in words(yan.page()) and len(facts().players) == 8
    desk.follow("Players").press("Add zed", name="Zed Moss").press("Decline Yan").press("Pair round 1")
    assert "Not Zed Moss?" in words(zed.page()) and "could not give you a place" in words(yan.page())
    assert "Zed Moss" in facts().rounds[0].players and len(facts().players) == 9


def test_a_phone_is_told_what_the_desk_did():
    desk = at_desk()
    phone = Phone(desk.app, "Ada")
    phone.report(score="2-1")
    phone.send("drop")
    desk.follow("Round").press("Dismiss").press("Keep Ada")
    assert "did not accept your report" in words(phone.page()) and "has kept you in" in words(phone.page())
    assert "The organizer" not in words(phone.report(score="2-0"))
    desk.follow("Players").follow("Ada").press("Save", rename="Ada Q")
    assert "no longer counts" in words(phone.page())
    desk.press("Undo")
    assert "Not Ada?" in words(phone.page())
