import csv
import re
from pathlib import Path

import pytest

from tests.club.events import event
from tests.helpers import c8, text_of, write


def table(scoring):
    write("c8site.yaml", f"seasons:\n  Fall 2026: {scoring}")
    c8("build", "--strict")
    with Path("site/seasons/fall-2026/standings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [f"{row['rank']} {row['player']} {row['points']}" for row in csv.DictReader(file)]
    html = Path("site/seasons/fall-2026/index.html").read_text("utf-8")
    shown = re.findall(r'<summary class="row"><b>(\d+).*?<bdi>(.*?)</bdi>.*?"key">(\d+)', html)
    assert list(map(" ".join, shown)) == rows
    return ", ".join(rows)


@pytest.mark.parametrize(
    ("scoring", "expected", "words"),
    [
        ("", "1 Sol 18, 1 Uma 18, 3 Wes 9, 4 Tia 3, 4 Vic 3", "earns 3 points and a draw 1"),
        ("{tie breakers: yes}", "1 Sol 18, 2 Uma 18, 3 Wes 9, 4 Tia 3, 4 Vic 3", "Sol 2 first places, 6 match wins"),
        ("{best: 2, win: 2, draw: 0}", "1 Sol 12, 2 Uma 8, 3 Wes 6, 4 Tia 0, 4 Vic 0", "2 wins 4, not counted"),
        ("{best: 1}", "1 Sol 9, 1 Wes 9, 3 Uma 6, 4 Tia 1, 4 Vic 1", "best finished event counts"),
        ("{points by place: [10, 4, 1]}", "1 Sol 20, 2 Uma 12, 3 Wes 10, 4 Tia 3, 4 Vic 3", "10 for 1st"),
        ("{attendance: 2}", "1 Uma 24, 2 Sol 22, 3 Wes 11, 4 Tia 9, 4 Vic 9", "3 wins, +2 for coming 11"),
        # First places are level, so match wins decide, in the one event that counts.
        ("{points by place: [5], attendance: 1, best: 1, tie breakers: yes}", "1 Sol 6, 1 Wes 6, 3 Uma 1, 4 Tia 1, 4 Vic 1", "Uma 0 first places, 2 match wins"),
    ],
)  # fmt: skip
def test_a_league_table(scoring, expected, words):
    for name, first in (("one", "Sol"), ("two", "Sol"), ("three", "Wes")):
        event(name, first, "season: Fall 2026" if name == "one" else "season: fall  2026")
    event("running", "Sol", "season: Fall 2026\nrounds: 4")
    assert table(scoring) == expected
    assert words in text_of("site/seasons/fall-2026/index.html")


def test_the_disqualified_and_the_absent_earn_nothing():
    players = "players: [{name: Sol, disqualified: yes}, Tia, Uma, Vic, {name: Wes, dropped after: 0}]"
    event("one", more=f"season: Fall 2026\n{players}")
    event("two", more="season: Fall 2026")
    assert table("{points by place: [10, 4], attendance: 1}") == "1 Uma 16, 2 Sol 11, 3 Tia 6, 3 Vic 6"
    page = text_of("site/players/sol/index.html")
    assert "Events won 1" in page and "One not ranked 3–0–0" in page and "Fall 2026 2nd of 4 11" in page
    assert "isqualif" not in page and "One did not play" in text_of("site/players/wes/index.html")


def test_a_bye_in_the_losing_bracket_is_shown_with_its_points():
    text = """
        season: Fall 2026
        format: double elimination
        round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]
        round 2: [{players: [A, C], result: 2-0}, {bye: B}, {bye: D}]
        round 3: [{players: [B, D], result: 2-0}]
        round 4: [{players: [B, C], result: 0-2}]
        round 5: [{players: [A, C], result: 2-0}]
    """
    write("events/e.yaml", text)
    c8("build")
    assert "E 1 win, 1 bye 6" in text_of("site/seasons/fall-2026/index.html")


def test_weights_byes_and_included_seasons():
    event("one", more="season: September\nweight: 1.5")
    rounds = "".join(f"round {n}: [{{players: [Uma, Tia], result: 2-0}}, {{players: [Vic, Wes], forfeit: Wes}}, {{bye: Sol}}]\n" for n in (1, 2, 3))  # fmt: skip
    write("events/two.yaml", f"season: Week\nweight: 2\n{rounds}")
    write("c8site.yaml", "seasons:\n  Fall 2026: {bye: 1, attendance: 1, includes: [october, September]}\n  October: {includes: [Week, Fall 2026]}")  # fmt: skip
    c8("build")
    with Path("site/seasons/fall-2026/standings.csv").open(encoding="utf-8-sig", newline="") as file:
        totals = {row["player"]: row["points"] for row in csv.DictReader(file)}
    assert totals == {"Uma": "30.5", "Sol": "23", "Vic": "23", "Tia": "5"}  # Wes only forfeited
    assert "3 byes, +1 for coming, all times 2 8" in text_of("site/seasons/fall-2026/index.html")
    write("c8site.yaml", "seasons: {Fall: {includes: Septmber}}")
    assert 'Did you mean "September"' in c8("check").stderr
