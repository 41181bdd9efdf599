"""Only the changed node's text is replaced, whatever the style that the file is typed in."""

import json
from pathlib import Path

import pytest

import c8site
from tests.helpers import c8, write

FOUR = "players: [Ada, Ben, Cy, Dee]\n"
OPEN = FOUR + "round 1:\n  - {players: [Ada, Ben]}\n  - {players: [Cy, Dee]}\n"
SCORE = "score --table 1 --result 2-1"
# The command, the file, and each piece of text that it replaces.
CASES = {
    "a result in brackets": (SCORE, OPEN, {"Ben]}": "Ben], result: 2-1}"}),
    "an empty result with a comment": (
        SCORE,
        FOUR + "round 1:\n- players: [Ada, Ben]\n  result:   # late\n- players: [Cy, Dee]\n",
        {"result:   #": "result: 2-1   #"},
    ),
    "a result on a new line": (
        SCORE,
        FOUR + "Round_1:\n    -   players: [Ada, Ben]  # top\n    -   players: [Cy, Dee]",
        {"# top\n": "# top\n        result: 2-1\n"},
    ),
    "quotes stay": (SCORE, OPEN.replace("Ben]}", "Ben], Result: '0-2'}"), {"'0-2'": "'2-1'"}),
    "a result replaces a winner": (
        SCORE,
        OPEN.replace("{players: [Ada, Ben]}", "{winner: draw, players: [Ada, Ben], table: 1}"),
        {"winner: draw, ": "", "table: 1}": "table: 1, result: 2-1}"},
    ),
    "the comments of a replaced score pad stay": (
        SCORE,
        FOUR
        + "round 1:\n  - players: [Ada, Ben]\n    games:  # pad\n      - [W, 4]\n      - [W, 1]\n  - players: [Cy, Dee]\n",
        {"games:  # pad\n      - [W, 4]\n      - [W, 1]": "# pad\n    result: 2-1"},
    ),
    "one figure of a score pad": (
        "score --table 1 --games W,4;W,2",
        FOUR
        + "round 1:\n  - players: [Ada, Ben]\n    games:\n      - [W, 4] # a\n      - [W, 1] # b\n  - players: [Cy, Dee]\n",
        {"W, 1]": "W, 2]"},
    ),
    "an unreadable score is mended": (SCORE, OPEN.replace("Ben]}", "Ben], result: two-one}"), {"two-one": "2-1"}),
    "a cleared result leaves its key": (
        "score --table 1 --clear",
        FOUR + "round 1:\n  - players: [Ada, Ben]\n    result: 2-0\n  - players: [Cy, Dee]\n",
        {" 2-0": ""},
    ),
    "an alias gets a value of its own": (
        "score --table 3 --result 2-1",
        "round 1:\n- {players: [A, B], result: &r 2-0}\n- {players: [C, D], result: *r}\n- {players: [E, F], result: *r }\n",
        {"*r }": "2-1 }"},
    ),
    "a bare name becomes a mapping": (
        "player --name ben --dropped-after 2",
        "players:\n- Ada\n- Ben  # leaves early\n",
        {"Ben": "{name: Ben, dropped after: 2}"},
    ),
    "a player's key is taken out": (
        "player --name Ben --brought-deck",
        "players:\n  - brought deck: no\n    name: Ben\n    table: 2\n",
        {"brought deck: no": ""},
    ),
    "a rename reaches every round": (
        "player --name Ada --rename No",
        "players: [Ada, {name: Ben, avoid: [ada]}, Cy, Dee]  # Ada\nround 1:\n- {players: [ADA, Ben], winner: Ada}\n- bye: [Cy, Dee]\n",
        {"[Ada": '["No"', "[ada": '["No"', "ADA": '"No"', "winner: Ada": 'winner: "No"'},
    ),
    "a renamed anchor takes its aliases along": (
        "player --name Ada --rename Al",
        "players: [&a Ada, Ben, Cy, Dee]\nround 1:\n- {players: [*a, Ben]}\n- {players: [Cy, Dee]}\n",
        {"Ada": "Al"},
    ),
    "the first is removed": ("player --name Ada --remove", FOUR, {"Ada, ": ""}),
    "the last is removed": ("player --name Dee --remove", FOUR, {", Dee": ""}),
    "a line is removed": ("player --name B --remove", "players:\n  - A\n  - B\n  - C\n", {"  - B\n": ""}),
    "players join in brackets": ("add --players Eve,007,ada", FOUR, {"Dee": 'Dee, Eve, "007"'}),
    "players join an empty list": ("add --players A", "players:  # none\nname: X\n", {"none\n": "none\n  - A\n"}),
    "the list is written out when it is needed": (
        "add --players Eve",
        "name: X\nround 1:\n- {players: [B, A], result: 2-0}\n- {players: [C, D], result: 2-0}\n",
        {"X\n": "X\nplayers:\n  - B\n  - A\n  - C\n  - D\n  - {name: Eve, joined: 2}\n"},
    ),
    "a setting follows the others": ("set --rounds 4", "seed: s  # mine\n\n" + FOUR, {"mine\n": "mine\nrounds: 4\n"}),
    "a first setting": ("set --points", "# Hi\n" + FOUR, {"# Hi\n": "# Hi\npoints: yes\n"}),
    "a new name writes the seed out": ("set --name New", "name: Old\n", {"Old\n": "New\nseed: Old\n"}),
    "a cleared setting": ("set --top-cut=", "Top_Cut: 4 # ?\n", {" 4": ""}),
    "notes are replaced whole": ("set --notes=Short", "notes: |\n  a\n  # b\n\nseed: s\n", {"|\n  a\n  # b": "Short"}),
}


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16"), ("\r", "utf-8-sig")])
@pytest.mark.parametrize("case", CASES)
def test_the_smallest_edit(case, ending, encoding):
    command, text, replaced = CASES[case]
    path = write("e.yaml", before := f"# Zoé 🎴\n{text}".replace("\n", ending).encode(encoding))
    c8(command.split()[0], path, *command.split()[1:])
    for old, new in replaced.items():
        text = text.replace(old, new, 1)
    assert path.read_bytes().decode(encoding) == f"# Zoé 🎴\n{text}".replace("\n", ending)
    c8("undo", path)
    assert path.read_bytes() == before


def test_an_anchor_is_not_changed_for_its_aliases():
    path = write("e.yaml", text := "round 1:\n- {players: [A, B], result: &r 2-0}\n- {players: [C, D], result: *r}\n")
    assert "e.yaml:2: error: *r uses this too" in c8("score", path, "--table", 1, "--result", "0-2", status=1).stderr
    assert path.read_text() == text


def test_a_name_that_the_files_encoding_lacks_is_escaped():
    path = write("e.yaml", "players: [Zoé Müller, José García, Renée]\n".encode("cp1252"))
    c8("add", path, "--players", "Łukasz")
    assert path.read_bytes().endswith(b'Ren\xe9e, "\\u0141ukasz"]\n') and c8site.read(path).players[-1].name == "Łukasz"


def test_an_event_in_json_is_paired_and_scored():
    path = write("e.yaml", json.dumps({"players": list("ABCD")}, indent=2))
    c8("pair", path)
    c8("score", path, "--table", 2, "--result", "0-2")
    assert [table.wins for table in c8site.read(path).rounds[0].tables] == [None, (0, 2)]


def test_pairing_again_keeps_the_rounds_comments_and_the_draw_of_a_file_with_no_list():
    first = "round 1:\n- {players: [D, A], result: 2-0}\n- bye: E\n- {players: [C, B], result: 2-1}\n"
    c8("pair", path := write("e.yaml", first))
    paired = c8site.read(path)
    write(path, first + "round 2: # hot\n- players: [A, B] # one\n- bye: D\n- players: [E, C]\n")
    c8("pair", path, "--redo")
    assert c8site.read(path) == paired and all(note in Path(path).read_text() for note in ("# hot", "# one"))
