import datetime as dt

import pytest
import yaml

import c8site
from c8site.parse.dates import parse_date
from tests.helpers import c8, document, write

TEXT = "# Our night\nname: Café   # the one by the park\nplayers: [Zoé, No, '007', 'A, B']\n\n# the end"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_pair_only_adds_text_in_the_files_own_encoding_and_line_ends(encoding, ending):
    before = TEXT.replace("\n", ending).encode(encoding)
    path = write("test.yaml", before)
    assert document(path) == document(write("clean.yaml", TEXT))
    c8("pair", path)
    assert path.read_bytes().startswith(before)
    text = path.read_bytes().decode(encoding)
    assert {line[len(line.rstrip("\r\n")) :] for line in text.splitlines(keepends=True)} == {ending}
    assert sorted(n for table in yaml.safe_load(text)["round 1"] for n in table["players"]) == [
        "007",
        "A, B",
        "No",
        "Zoé",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "players: [A, B, C, D]\nround 1:  # keep\nvenue: Here\n",
        "players: [A, B, C, D]\nRound_1: []  # keep\n",
        "---\nplayers: [A, B, C, D]  # keep\n...\n",
        "players: [A, B, C, D]  # keep\n---\n",
        "  players: [A, B, C, D]  # keep\n  notes: |\n    Hello",
    ],
)
def test_pair_fits_into_any_layout(text):
    settings = c8site.read(path := write("test.yaml", text.encode())).settings
    c8("pair", path)
    event = c8site.read(path)
    assert (len(event.rounds[0].tables), event.settings) == (2, settings) and "# keep" in path.read_text()


def test_aliases_share_a_deck():
    event = c8site.read_yaml("players:\n- {name: A, deck: &d [{card: X, count: 2}]}\n- {name: B, deck: *d}")
    assert [card.count for player in event.players for card in player.deck] == [2, 2]


@pytest.mark.parametrize(
    "text",
    ["2026-11-16", "2026/11/16", "20261116", "16.11.2026", "11/16/2026", "16 Nov 2026", "Monday, November 16th, 2026",
     "2026-11-16T19:00:00", "16 November 2026 at 7pm", "2026年11月16日"],
)  # fmt: skip
def test_dates_with_one_meaning(text):
    assert parse_date(text) == dt.date(2026, 11, 16)


@pytest.mark.parametrize("text", ["03/04/2026", "16/11/26", "2026-02-30", "November 2026", "soon", "46342"])
def test_dates_without(text):
    with pytest.raises(ValueError, match="Write"):
        parse_date(text)


def test_redo_without_a_player_list_loses_nobody():
    c8("pair", path := write("test.yaml", "round 1: [{players: [A, B]}, {players: [C, D]}, {bye: E}]"), "--redo")
    assert sorted(c8site.read(path).rounds[0].players) == list("ABCDE")


@pytest.mark.parametrize("name", ["Cy O’Neil", "Émile", "Siobhán", "Çelik", "José O’Neil"])
def test_a_lone_windows_letter(name):
    path = write("test.yaml", f"name: Club\nplayers:\n  - Sol\n  - {name}\n".encode("cp1252"))
    assert c8site.read(path).players[1].name == name


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("  - Uma,", "counts as a player's name"),
        ("  - name:Uma", "counts as a player's name"),
        ("  - Uma - dropped", "counts as a player's name"),
        ("  - Uma, Vic", "If it is two"),
        ("  - Group B", "If it is a heading"),
        ("notes: |\n  Welcome.\n  round 1: [{players: [Sol, Tia], result: 2-1}]", "part of the notes"),
        ("notes: |\n  Round 1\n  Sol 2-1 Tia", "part of the notes"),
        ("notes: Welcome.\n  Round 1 Sol vs Tia", "part of the notes"),
        ("notes: |\n  Welcome.\n  top cut: 2", "so it sets nothing"),
        ("  - TBA", "counts as a player's name"),
        ("top cut: #4", 'drops "#4"'),
        ("  -\xa0Uma", "no-break space"),
        ("rounds:\xa03\nvenue: Hall", "no-break space"),
        ("```", "copied along"),
        ("    Uma", "joins this line"),
        ("  – Uma", 'with "- "'),
    ],
)
def test_a_slip_is_named_at_its_line(slip, cause):
    problems = c8site.check(write("test.yaml", f"players:\n  - Sol\n  - Tia\n{slip}\n".encode()))
    assert [cause in problem.message for problem in problems if problem.place.line == 4] == [True]


def test_a_result_in_a_comment_is_named():
    text = "round 1:\n- players: [Sol, Tia]\n  result:  # 2-1\n- {players: [Uma, Vic]}  # Uma won 2:0\n"
    assert [(p.place.line, p.code) for p in c8site.check(write("test.yaml", text))] == [
        (3, "stray-result"),
        (4, "stray-result"),
    ]


def test_a_report_in_the_notes_or_a_comment_is_left_alone():
    notes = "notes: In round 1, Sol beat Tia 2-1. Round 2 starts at 8:15.\n"
    tables = "round 1:\n- players: [Sol, Tia]  # from 0-1 down\n  result: 2-1\n- players: [Uma, Vic]  # until 20:15\n"
    assert c8site.check(write("test.yaml", notes.replace("Round 2", "The next") + tables)) == []
    assert c8site.check(write("test.yaml", notes + tables)) == []
