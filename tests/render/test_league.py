"""A round robin, and an event with placings only, on the public site."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from icalendar import Calendar

import c8site
from tests.helpers import c8, text_of, write
from tests.render.days import changed, text, view_of
from tests.simulate import paired, played, start

LEAGUE = """
name: Winter
date: 2026-11-02
format: round robin
days per round: 7
players: [Ada, Ben, Cy, Dee, Eve]
round 1: [{players: [Ada, Ben], result: 1-2}, {players: [Cy, Dee]}]
round 2: [{players: [Cy, Ada], result: 0-2}, {players: [Ben, Eve], result: 1-1}]
round 3: [{players: [Ben, Cy]}, {players: [Dee, Eve], forfeit: Eve}]
round 4: [{players: [Ada, Eve], result: 1-1}, {players: [Ben, Dee]}]
round 5: [{players: [Ada, Dee]}, {players: [Cy, Eve]}]
"""


def cells(event):
    (table,) = view_of(event).crosstables
    return {
        name: " ".join("/".join(m.score for m in cell) if cell else "." for cell in row) for name, row in table.rows
    }


def test_the_crosstable_has_each_match_from_both_sides_in_the_order_of_the_standings():
    assert cells(c8site.read_yaml(LEAGUE)) == {
        "Ben": ". 2–1 R4 1–1 R3",
        "Ada": "1–2 . R5 1–1 2–0",
        "Dee": "R4 R5 . W R1",
        "Eve": "1–1 1–1 F . R5",
        "Cy": "R3 0–2 R1 R5 .",
    }
    assert cells(c8site.read_yaml(f"finished: yes{LEAGUE}"))["Dee"] == "– – . W –"
    assert cells(paired(start(list("ABCD"), format="round robin", meetings=2)))["A"].count("/") == 3


def test_a_large_crosstable_is_cut_into_widths_that_fit_on_paper():
    tables = view_of(paired(start(39, format="round robin"))).crosstables
    assert [(len(table.opponents), len(table.rows)) for table in tables] == [(13, 39)] * 3


def test_remaining_opponents_and_their_dates_are_on_the_pages_and_in_the_calendar():
    write("events/winter.yaml", LEAGUE.replace("Dee, Eve]\n", "{name: Dee, shown as: Guest}, Eve]\n"))
    c8("build", "--strict")
    page = text_of("site/events/winter/index.html")
    assert "5 of 10 matches played" in page and "Find my matches" in page and "Counts as a win" not in page
    assert "Still to play Cy round 3, due 23 Nov 2026 Guest round 4, due 30 Nov 2026" in page
    assert "Still to play: Winter Guest round 5, due 7 Dec 2026" in text_of("site/players/ada/index.html")
    assert "Due by Monday 9 November 2026" in (first := text_of("site/events/winter/round-1.html"))
    assert "Rest Eve" in first and "Ada Guest round 5, due" in text_of("site/events/winter/pairings.html")
    entries = Calendar.from_ical(Path("site/events.ics").read_bytes()).walk("VEVENT")
    assert [(str(e["dtstart"].dt), str(e["summary"]), e["description"].splitlines()[1:]) for e in entries[1:]] == [
        ("2026-11-09", "Winter: round 1 is due", ["Cy v Guest"]),
        ("2026-11-23", "Winter: round 3 is due", ["Ben v Cy"]),
        ("2026-11-30", "Winter: round 4 is due", ["Ben v Guest"]),
        ("2026-12-07", "Winter: round 5 is due", ["Ada v Guest", "Cy v Eve"]),
    ]
    assert len({str(entry["uid"]) for entry in entries}) == 5
    assert not any(re.search(rb"\bDee\b", path.read_bytes()) for path in Path("site").rglob("*") if path.is_file())
    assert "Head-to-head points. The match points from" in text_of("site/rules/index.html")


def test_a_rank_is_explained_by_the_round_robins_own_steps():
    event = c8site.read_yaml(LEAGUE)
    why = view_of(event).reasons["Ada"]
    assert why.text.startswith("Level with Ben on 4 match points; behind on head-to-head points, 0 to 3.")
    assert why.sums[:2] == [("match points", "0 + 3 + 1 = 4", True), ("head-to-head points", "0 + 0 + 0 = 0", True)]
    assert why.notes == ["Head-to-head points come from the matches among Ben and Ada."]
    assert not re.search("Swiss|bye|tie-breaker points", text(event))
    left = view_of(changed(event, "Cy", dropped_after=1))
    assert left.reasons["Cy"].notes[-1].startswith("Left the event") and left.standings[-1].tags == "dropped"


def test_on_one_evening_it_goes_round_by_round():
    first, *later = (event := paired(start(list("ABCDE"), format="round robin", top_cut=2))).rounds
    event = replace(event, rounds=(replace(first, tables=tuple(replace(t, wins=(2, 0)) for t in first.tables)), *later))
    view = view_of(event)
    assert view.card.progress == "Round 2 of 5: 2 tables playing" and view.clock.round == 2
    assert [seat.state for seat in view.seats if not seat.table] == ["Rests in round 2"]
    assert text(event, "slips.html").count("Round 2 ·") == 2 and "Round 2 : find your table" in text(
        event, "projector.html"
    )
    assert "The figures are those of the round robin." in text(played(5, format="round robin", top_cut=2))


OLD = """
name: Old Cup
date: 2021-05-08
season: Past
finished: yes
players: [{name: Ben, place: 3}, {name: Ada, place: 1}, Cy, Dee]
"""


def test_placings_show_on_the_events_page_and_its_players():
    write("events/old.yaml", OLD)
    write("c8site.yaml", "ratings: yes\nseasons: {Past: {points by place: [9, 7, 5, 3], attendance: 1}}")
    c8("build", "--strict")
    page = text_of("site/events/old/index.html")
    assert "Final results Old Cup Saturday 8 May 2021 · Placings only 1st Ada 3rd Ben Results card" in page
    assert "4 Cy no place on record Took part" in page and not re.search("Swiss|Rounds|best of", page)
    assert "Events played 1 Events won 1" in text_of("site/players/ada/index.html")
    assert "Old Cup 8 May 2021 took part" in text_of("site/players/cy/index.html")
    assert "Head to head" not in text_of("site/players/ada/index.html") and "Won by Ada" in text_of("site/feed.xml")
    assert Path("site/ratings/ratings.csv").read_text("utf-8-sig").count("\n") == 1
    table = [line.split(",")[:3] for line in Path("site/seasons/past/standings.csv").read_text("utf-8-sig").split()]
    assert table[1:] == [["1", "Ada", "10"], ["2", "Ben", "6"], ["3", "Cy", "1"], ["3", "Dee", "1"]]
    assert json.loads(Path("site/events/old/results.json").read_bytes())["standings"][0] == {"rank": 1, "player": "Ada"}


def test_those_with_no_place_are_not_on_the_podium():
    event = c8site.read_yaml(OLD.replace("{name: Ben, place: 3}", "Ben"))
    assert [row.rank for row in view_of(event).standings] == [1, 2, 2, 2] and "2nd" not in text(event)


@pytest.mark.parametrize(
    ("second", "status", "said"),
    [(OLD.replace("2021", "2022"), 0, "this event and 1 other have placings only"), (OLD, 1, "[same-event]")],
    ids=["a season by wins", "a copy"],
)
def test_placings_are_checked_across_the_club(second, status, said):
    write("events/old.yaml", OLD)
    write("events/other.yaml", second)
    assert said in c8("check", status=status).stderr
