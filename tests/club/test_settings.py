from pathlib import Path

import pytest
from icalendar import Calendar

from c8site.club.settings import read_site_settings
from c8site.problems import Problems
from tests.helpers import c8, write


def read(text):
    settings = read_site_settings(Path("c8site.yaml"), problems := Problems(), text.encode())
    return settings, " ".join(problem.message for problem in problems)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("europe/london", "Europe/London"), ("New York", "America/New_York"), ("utc", "UTC"), ("Etc/GMT-1", "Etc/GMT-1")],
)
def test_a_time_zone_as_people_type_it(typed, zone):
    assert read(f"Time Zone: {typed}")[0].time_zone == zone


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Europe/Londn", 'mean "Europe/London"'), ("UTC+2", "a large city"), ("../../x", "not a"), ("West", "not a")],
)  # fmt: skip
def test_what_is_no_time_zone(typed, advice):
    assert advice in read(f"time zone: {typed}")[1]


def test_a_logo_is_found_in_any_letter_case():
    write("Art/Logo.PNG", b"picture")
    assert read(r"logo: art\logo.png")[0].logo == "Art/Logo.PNG"
    assert all("is not a picture" in read(f"logo: {path}")[1] for path in ("art", "art/other.png", "../logo.png"))


@pytest.mark.parametrize(
    ("zone", "when", "start"),
    [
        ("America/New_York", "date: 2026-11-06\ntime: 19:00", ":20261107T000000Z"),
        ("America/New_York", "date: 2026-07-03\ntime: 19:00", ":20260703T230000Z"),
        ("Europe/Berlin", "date: 2026-07-03\ntime: 0:00", ":20260702T220000Z"),
        ("", "date: 2026-07-03\ntime: 19:00", ":20260703T190000"),
        ("Europe/Berlin", "date: 2026-07-03", ";VALUE=DATE:20260703"),
    ],
)
def test_the_calendar_has_the_real_start(zone, when, start):
    write("c8site.yaml", f"time zone: {zone}")
    write("events/e.yaml", f"{when}\nfee: 5 euros")
    c8("build")
    data = Path("site/events.ics").read_bytes()
    assert f"\r\nDTSTART{start}\r\n".encode() in data
    assert "Fee: 5 euros" in Calendar.from_ical(data).walk("VEVENT")[0]["description"]


def test_a_calendar_with_no_dated_event_still_has_a_component():
    write("events/e.yaml", "players: [A]")
    c8("build")
    (zone,) = Calendar.from_ical(Path("site/events.ics").read_bytes()).subcomponents
    assert zone["tzid"] == "UTC" and {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"} <= set(zone.subcomponents[0])
