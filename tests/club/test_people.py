"""Players across events."""

import json
import re
from pathlib import Path

import pytest

from tests.club.events import event
from tests.helpers import c8, document, text_of, tree, write


def test_spellings_are_joined_into_one_record():
    event("one", "Solveig Berg")
    event("two", "Solveig B.")
    c8("check", "--strict")  # no season or rating counts her twice
    assert "Solveig Berg and Solveig B." in c8("people").stdout
    event("one", "Solveig Berg", "season: Fall")
    event("two", "Solveig B.", "season: Fall")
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
    event("one", one, "season: Fall")
    event("two", other, "season: Fall")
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
    write(".git/HEAD", "")
    assert "public repository" in c8("check").stderr and "public repository" not in c8("build").stderr
    write(".gitignore", "/events/\n")
    c8("check", "--strict")


def test_two_people_cannot_share_a_public_name():
    write("events/one.yaml", "players: [{name: Solveig, shown as: S.}]")
    write("events/two.yaml", "players: [{name: Sam, shown as: s.}]")
    assert "both shown as" in c8("build", status=1).stderr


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


def test_head_to_head_adds_up_at_a_larger_table():
    text = """
        table size: 4
        players: [A, B, C, D]
        round 1: [{players: [A, B, C, D], games: [[W, 1, 2, 3]]}]
        round 2: [{players: [A, B, C, D], games: [[1, W, 2, 3]]}]
        round 3: [{players: [A, B, C, D], games: [[2, 2, 5, ""]], forfeit: D}]
    """
    write("events/e.yaml", text)
    c8("build")
    assert "Matches Won Lost Drew Other B 3 1 1 1 0 C 3 1 0 1 1 D 3 1 0 0 2" in text_of("site/players/a/index.html")


def test_players_are_listed_as_people_sort_them():
    write("events/e.yaml", "players: [Zoe, Player 10, Łukasz, Player 2, Øyvind, Đức, Mia]")
    c8("build")
    names = re.findall(r'class="who"[^>]*>(.*?)<', Path("site/players/index.html").read_text("utf-8"))
    assert names == ["Đức", "Łukasz", "Mia", "Øyvind", "Player 2", "Player 10", "Zoe"]
