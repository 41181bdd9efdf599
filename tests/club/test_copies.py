"""One event never counts twice, and two events are not taken for one."""

from pathlib import Path

import pytest

from c8site.club.load import load_club
from tests.club.events import event
from tests.helpers import c8, write

FRIDAY = "name: Friday\ndate: 2026-03-06\nseason: Fall"


@pytest.mark.parametrize(
    "name", ["friday (Ann's conflicted copy)", "friday-DESKTOP-AB12", "friday 2", "old/final", "Copy of friday"]
)
def test_a_copy_is_an_error_that_names_both_whatever_it_is_called(name):
    event("friday", more=FRIDAY)
    event(name, more=f"{FRIDAY}\nseed: another")
    for command in ("check", "build"):
        said = c8(command, status=1).stderr
        assert said.count("\n") < 3 and "[same-event]" in said and "friday.yaml" in said and f"{name}.yaml" in said
    assert len(load_club(Path.cwd()).events) == 1


@pytest.mark.parametrize(
    ("one", "other", "first", "is_copy"),
    [
        ("date: 2026-03-06", "date: 2026-03-06", "Sol", True),  # by the files' names
        (FRIDAY, FRIDAY, "Wes", True),  # half of round 1
        (f"{FRIDAY}\nseed: s", "name: Other\ndate: 2026-03-06\nseed: s", "Sol", True),
        (FRIDAY, FRIDAY.replace("06", "13"), "Sol", False),
        (FRIDAY, FRIDAY.replace("Friday", "Friday Late"), "Sol", False),
    ],
)
def test_what_makes_two_files_one_event(one, other, first, is_copy):
    event("friday", more=one)
    event("friday 2", first, other)
    assert ("[same-event]" in c8("check", status=int(is_copy)).stderr) == is_copy


def test_a_copy_from_earlier_in_the_evening_is_one_too_and_an_unplayed_one_is_not():
    event("friday", more=FRIDAY)
    path = write("events/early.yaml", f"{FRIDAY}\nround 1: [{{players: [Tia, Sol]}}, {{players: [Vic, Uma]}}]")
    assert "[same-event]" in c8("check", "friday", "early", status=1).stderr
    write(path, f"{FRIDAY}\nplayers: [Sol, Tia, Uma, Vic]")
    c8("check")


def test_an_event_that_icloud_has_taken_off_the_computer_stops_the_build():
    event("friday", more=FRIDAY)
    write("events/2025/.sunday.xlsx.icloud", b"bplist00")
    assert "sunday.xlsx: error: iCloud" in c8("build", status=1).stderr


def test_a_command_that_gives_an_event_anothers_name_and_date_says_so():
    event("friday", more=FRIDAY)
    assert "[same-name]" in c8("new", "events/again.yaml", "--name", "friday", "--date", "2026-03-06").stderr
    assert "[same-name]" not in c8("set", "again", "--date", "2026-03-13").stderr
    assert "[same-name]" in c8("set", "again", "--date", "2026-03-06").stderr


def test_a_copy_with_no_name_of_its_own_under_any_file_name_is_asked_about():
    for name in ("friday", "backup"):
        event(name, more="date: 2026-03-06")
    assert "[same-results]" in c8("build").stderr
    event("backup", "Wes", "date: 2026-03-06")
    assert "no problems" in c8("check").stdout
