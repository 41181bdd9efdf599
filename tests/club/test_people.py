"""Players and seasons across events."""

import json
from pathlib import Path

import pytest

from tests.helpers import c8, document, text_of, tree, write


def event(name, first="Sol", more=""):
    """The first player wins all three rounds; then come Uma with two wins, and Tia and Vic with a draw each."""
    return write(
        f"events/{name}.yaml",
        f"""{more}
round 1: [{{players: [{first}, Tia], result: 2-0}}, {{players: [Uma, Vic], result: 2-0}}]
round 2: [{{players: [{first}, Uma], result: 2-0}}, {{players: [Tia, Vic], result: draw}}]
round 3: [{{players: [{first}, Vic], result: 2-0}}, {{players: [Tia, Uma], result: 0-2}}]
""",
    )


def test_spellings_are_joined_into_one_record():
    event("one", "Solveig Berg")
    event("two", "Solveig B.")
    assert '"Solveig B." may be "Solveig Berg"' in c8("check").stderr
    write("c8site.yaml", "players: [{name: Solveig Berg, also: Solveig B.}]")
    c8("check", "--strict")
    c8("build")
    page = text_of("site/players/solveig-berg/index.html")
    assert "Events played 2 Events won 2 Matches won–lost–drawn 6–0–0" in page and "Tia 2 2 0 0" in page
    assert "Vic 2 0 0 2" in text_of("site/players/tia/index.html") and len(list(Path("site/players").iterdir())) == 5


@pytest.mark.parametrize(
    ("one", "other", "likely"),
    [("José", "Jose", True), ("Katherine", "Katharine", True), ("Berg Sol", "Sol Berg", True), ("Dan", "Don", False),
     ("Player 10", "Player 11", False), ("Sol Berg", "Sol Bright", False), ("Martin B", "Martin K", False)],
)  # fmt: skip
def test_likely_twins(one, other, likely):
    event("one", one)
    event("two", other)
    assert ("[same-person]" in c8("check").stderr) == likely
    write("c8site.yaml", f"players: [{one}, {other}]")
    c8("check", "--strict")


@pytest.mark.parametrize("where", ["site", "event"])
def test_a_hidden_name_is_in_no_file_or_address(where):
    event(
        "one", "Solveig Berg", "name: Solveig Berg's cup\ndate: 2026-01-02\nseason: Fall\nnotes: Thanks, SOLVEIG  berg!"
    )
    write("pages/about.md", "Ask **Solveig** Berg [here](https://example.org/Solveig%20Berg).")
    hidden = "{name: solveig berg, shown as: Ace}"
    write("events/two.yaml", f"players: [{hidden if where == 'event' else 'Solveig Berg'}, Tia, Uma, Vic]")
    write(
        "c8site.yaml", f"show next round: yes\nurl: https://example.org\nplayers: [{hidden if where == 'site' else ''}]"
    )
    c8("build")
    assert not any(b"solveig" in (name.encode() + data).lower() for name, data in tree("site").items())
    for name in ("one", "two"):
        real = json.dumps(document(f"events/{name}.yaml")).replace("Solveig Berg", "Ace").replace("solveig berg", "Ace")
        assert json.loads(Path(f"site/events/{name}/results.json").read_bytes()) == json.loads(real)
    event("solveig-berg-party")
    assert "[name-in-address]" in c8("build", status=1).stderr


def test_check_warns_of_what_a_public_repository_would_show():
    write("events/e.yaml", "players: [{name: Solveig, shown as: S.}]")
    assert "public repository" in c8("check").stderr and "public repository" not in c8("build").stderr
    write(".gitignore", "/events/\n")
    c8("check", "--strict")


def test_two_people_cannot_share_a_public_name():
    write("events/one.yaml", "players: [{name: Solveig, shown as: S.}]")
    write("events/two.yaml", "players: [{name: Sam, shown as: s.}]")
    assert "both shown as" in c8("build", status=1).stderr


@pytest.mark.parametrize(
    ("scoring", "table", "words"),
    [
        ("", "1 Uma 3 18 1 Sol 2 18 3 Wes 1 9 4 Tia 3 3 4 Vic 3 3", "earns 3 points and a draw 1"),
        ("{best: 2, win: 2, draw: 0}", "1 Sol 2 12 2 Uma 3 8 3 Wes 1 6 4 Tia 3 0 4 Vic 3 0", "best 2 count"),
        ("{points by place: [10, 4, 1]}", "1 Sol 2 20 2 Uma 3 12 3 Wes 1 10 4 Tia 3 3 4 Vic 3 3", "10 for 1st"),
    ],
)
def test_a_league_table(scoring, table, words):
    import re

    for name, first in (("one", "Sol"), ("two", "Sol"), ("three", "Wes")):
        event(name, first, "season: Fall 2026" if name == "one" else "season: fall  2026")
    event("running", "Sol", "season: Fall 2026\nrounds: 4")
    write("c8site.yaml", f"seasons:\n  Fall 2026: {scoring}")
    c8("build", "--strict")
    html = Path("site/seasons/fall-2026/index.html").read_text("utf-8")
    rows = [" ".join(re.sub("<.*?>", "", row).split()) for row in re.findall("<summary.*?</summary>", html)]
    assert sorted(rows) == sorted(re.findall(r"\d \w+ \d \d+", table)) and words in html


@pytest.mark.parametrize(
    ("other", "alike"),
    [("Autum 2026", True), ("2026 Autumn", True), ("Autumn 26", True), ("Autumn 2025", False), ("Spring 2026", False)],
)
def test_nearly_equal_seasons(other, alike):
    write("events/one.yaml", "season: Autumn 2026")
    write("events/two.yaml", f"season: {other}")
    assert ("[same-season]" in c8("check").stderr) == alike


def test_a_copied_file_is_noticed():
    write("events/one.yaml", "seed: x")
    write("events/two.yaml", "seed: x")
    assert "two.yaml:1: warning: this event has the same seed as events/one.yaml" in c8("check").stderr


def test_settings_that_match_nothing_are_noticed():
    event("one", "Solveig", "season: Fall 2026")
    write("c8site.yaml", "players: [{name: Solvieg, shown as: S.}]\nseasons: {Fall: {best: 2}}")
    said = c8("build").stderr
    assert 'hides nobody. Did you mean "Solveig"?' in said and "[same-season]" in said


def test_a_hidden_name_in_a_card_or_a_folder():
    event("one", "Sol Berg", "players: [{name: Sol Berg, shown as: S., deck: [Sol Berg's Dragon]}, Tia, Uma, Vic]")
    c8("build")
    assert "S.'s Dragon" in text_of("site/events/one/index.html")
    write("pages/sol_berg/life.md", "")
    assert "[name-in-address]" in c8("build", status=1).stderr
