"""Workbooks as people keep them give what the clean one gives. Where that can't be sure, the cell is named."""

import datetime as dt
import re

import pytest
from openpyxl.styles import PatternFill

import c8site
from c8site.formats.kinds import read_tree
from c8site.problems import Problems
from tests.helpers import c8, document, rezip, workbook, write

CLEAN = """
name: Test
date: 2026-11-06
players: [Sol, Tia, Uma, Vic, "7"]
round 1: [{players: [Sol, Tia], result: 2-1}, {players: [Uma, Vic], result: 0-2}, {bye: "7"}]
round 2: [{players: [Sol, "7"], result: 1-1-1}, {players: [Vic, Tia], result: 2-0}, {bye: Uma}]
"""
HEAD = ["Table", "Player 1", "Player 2", "Wins 1", "Wins 2", "Draws"]
ONE = [[1, "Sol", "Tia", 2, 1], [2, "Uma", "Vic", 0, 2], [None, 7, "BYE"]]
TWO = [[1, "Sol", 7, 1, 1, 1], [2, "Vic", "Tia", 2, 0], [None, "Uma", "BYE"]]
BASE = {
    "Event": [["Name", "Test"], ["Date", dt.date(2026, 11, 6)]],
    "Players": [["Name"], ["Sol"], ["Tia"], ["Uma"], ["Vic"], [7]],
    "Round 1": [HEAD, *ONE],
    "Round 2": [HEAD, *TWO],
}
NO_ROUNDS = {"Round 1": None, "Round 2": None}


def make(changes, touch=None):
    return workbook("test.xlsx", {title: rows for title, rows in (BASE | changes).items() if rows is not None}, touch)


def shifted(rows):
    return [[], ["Friday night"], [], *([None, None, row[0], None, *row[1:]] for row in rows)]


SAME = {
    "clean": {},
    "zeros left out": {
        "Round 1": [HEAD, ONE[0], [2, "Uma", "Vic", None, 2], ONE[2]],
        "Round 2": [HEAD, TWO[0], [2, "Vic", "Tia", 2], TWO[2]],
    },
    "titles, blank rows and columns": {title: shifted(rows) for title, rows in BASE.items()},
    "other names": {"Round 1": None, " rd. 1": [["TBL", "player a", "Player_B", "score A", "Score B"], *ONE]},
    "moved and extra columns": {
        "Round 1": [
            ["Wins 2", "Judge", "Player 2", "Player 1", "Wins 1"],
            [1, "Kim", "Tia", "Sol", 2],
            [2, 5, "Vic", "Uma", 0],
            [None, None, "bye", 7],
        ]
    },
    "text for numbers": {
        "Round 1": [HEAD, ["1", " sol\xa0", "TIA", "2.0", " 1 "], ["Table 2", "Uma", "Vic", "-", "2,0"], ["BYE", "7"]]
    },
    "one result column": {
        "Round 1": [
            ["Player", "Opponent", "Score"],
            ["Sol", "Tia", "2 – 1"],
            ["Uma", "Vic", dt.time(0, 2)],
            [7, "BYE", "2-0"],
        ]
    },
    "a duration for a score": {
        "Round 2": [
            ["P1", "P2", "Result"],
            ["Sol", 7, dt.timedelta(seconds=3661)],
            ["Vic", "Tia", "2:0"],
            ["Uma", None, "bye"],
        ]
    },
    "name, score, name, score": {
        "Round 1": [["Name", "Score", "Name", "Score"], ["Sol", 2, "Tia", 1], ["Uma", 0, "Vic", 2], [7, None, "BYE"]]
    },
    "wins and losses": {"Round 1": [["Player", "Opponent", "Wins", "Losses"], *(row[1:] for row in ONE)]},
    "the winner's name": {
        "Round 1": [[*HEAD, "Winner"], [*ONE[0], None, "Sol"], [2, "Uma", "Vic", None, None, None, "vic"], ONE[2]]
    },
    "each game's winner": {
        "Round 1": [
            ["Player 1", "Player 2", "Game 1", "Game 2", "Game 3"],
            ["Sol", "Tia", "Sol", "Tia", "Sol"],
            ["Uma", "Vic", "Vic", "Vic"],
            [7, "BYE"],
        ]
    },
    "a score pad": {
        "Round 1": [
            ["Table", "Player", "Game 1", "Game 2", "Game 3"],
            [1, "Sol", "w", 3, 0],
            [None, "Tia", 4, "W", 2],
            [],
            [2, "Uma", "L", 1],
            [2, "Vic", "W", 0],
            ["Bye", 7],
        ]
    },
    "seat totals": {
        "Round 2": [
            ["Table", "Player", "Wins", "Draws"],
            [1, "Sol", 1, 1],
            [2, "Vic", 2],
            [1, 7, 1],
            [2, "Tia"],
            ["BYE", "Uma"],
        ]
    },
    "totals and notes below": {
        "Round 1": [
            HEAD,
            *ONE,
            [3],
            ["Total", None, None, 2, 3],
            [None, None, None, 2, 3],
            [None, "Pizza comes at eight, says Kim"],
            [None, "Notes:", "none"],
        ],
        "Players": [*BASE["Players"], [], ["Total: 5"]],
    },
    "a round column": NO_ROUNDS
    | {"Matches": [["Round", *HEAD], [1, *ONE[0]], [None, *ONE[1]], *(["R2", *row] for row in TWO), [1, *ONE[2]]]},
    "stacked blocks": NO_ROUNDS
    | {"All": [["Round 1"], HEAD, *ONE, [], ["Round 2 - 8pm"], HEAD, *TWO, [], ["Round 3"], HEAD]},
    "stacked under one header": NO_ROUNDS | {"All": [HEAD, ["Round 1"], *ONE, [None, "Round 2"], *TWO]},
    "a mix": {"Round 2": [HEAD], "Later": [["Rd", *HEAD], *([2, *row] for row in TWO)]},
    "empty rounds and sheets of one's own": {
        "Round 3": [HEAD],
        "Round 4": [],
        "Costs": [["Table", "Name", "Paid"], [1, "Sol", "=1/0"]],
    },
    "settings side by side": {"Event": [["Name", "Date", "Format"], ["Test", "Friday 6th Nov 2026", "SWISS"]]},
    "settings with a header and help": {
        "Event": [
            ["Setting", "Value", "Help"],
            ["name:", "Test"],
            ["Date", "2026/11/06"],
            ["Rounds", None, "3 or more"],
        ]
    },
    "a title over the players": {
        "Players": [
            ["Players"],
            ["#", "Player", "Paid"],
            *([n, row[0], "yes"] for n, row in enumerate(BASE["Players"][1:])),
        ]
    },
}
SAME |= {
    "the second seat first": {
        "Round 1": [
            ["Player 2", "Score", "Player 1", "Score"],
            ["Tia", 1, "Sol", 2],
            ["Vic", 2, "Uma", 0],
            ["BYE", None, 7],
        ]
    },
    "a name as the result": {
        "Round 1": [[*HEAD, "Result"], [*ONE[0], None, "Sol"], [2, "Uma", "Vic", None, None, None, "Vic"], ONE[2]]
    },
    "a list beside the tables": {
        "Round 1": [[*HEAD, None, "Name", "Points"], [*ONE[0], None, None, "Uma", 3], *ONE[1:]]
    },
    "notes among the tables": {
        "Round 1": [
            HEAD,
            ONE[0],
            ["Round 2 - starts 8pm"],
            *ONE[1:],
            [None, "Pizza at 8"],
            ["Note:", "Sol", "leaves at 9"],
            [None, "Total games won", None, 2, 3],
        ]
    },
    "other headings": NO_ROUNDS
    | {"All": [["Swiss Round One"], HEAD, *ONE, ["Round 2 starts at 8"], ["2nd round, Friday"], *TWO]},
    "penalties": {"Penalties": [["Round", "Table", "Player", "Reason"], [1, 1, "Sol", "late"]]},
    "a title and a count on the players": {
        "Players": [["Players", "Friday"], *BASE["Players"], ["Total"], [], ["Total players: 5"]]
    },
    "a setting in one cell": {"Event": None, "Event details": [["Name: Test"], ["Date", "2026-11-06"]]},
}


@pytest.mark.parametrize("name", SAME)
def test_same_as_clean(name):
    assert document(make(SAME[name])) == document(write("clean.yaml", CLEAN))
    assert {problem.code for problem in c8site.check("test.xlsx")} <= {"score-assumed"}


def test_merged_hidden_and_formatted_cells():
    def touch(book):
        book["Round 1"].merge_cells("A2:A3")
        book["Round 2"].row_dimensions[2].hidden = True
        book["Round 2"]["Z1048576"].fill = PatternFill("solid", fgColor="FFFF00")
        book.epoch = dt.datetime(1904, 1, 1)

    assert document(make(SAME["a score pad"], touch)) == document(write("clean.yaml", CLEAN))


def strict(name, xml):
    xml = xml.replace("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main")
    return xml.replace(
        "schemas.openxmlformats.org/officeDocument/2006/relationships",
        "purl.oclc.org/ooxml/officeDocument/relationships",
    )


def prefixed(name, xml):
    if not re.match(r"xl/(work|shared|styles)", name):
        return xml
    return re.sub(r"<(/?)(?=\w+[ />])", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")


DIALECTS = {
    "strict": strict,
    "prefixed": prefixed,
    "wrong dimension": lambda name, xml: re.sub(r'<dimension ref="[^"]*"', '<dimension ref="A1"', xml),
    "no views": lambda name, xml: re.sub(r"<sheetViews>.*?</sheetViews>|<bookViews>.*?</bookViews>", "", xml),
}


@pytest.mark.parametrize("planned", [{}, {"Round 3": [["Player A", "Player B"]]}], ids=["added", "filled"])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_other_programs_files_are_read_and_paired(dialect, planned):
    clean = write("clean.yaml", CLEAN)
    assert document(rezip(make(planned), DIALECTS[dialect])) == document(clean)
    c8("pair", "test.xlsx")
    c8("pair", clean)
    assert c8site.read("test.xlsx").rounds[2] == c8site.read(clean).rounds[2]


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_libreoffice_files_with_formulas(ending, resave):
    formulas = [
        [1, "=Players!A2", "=Players!A3", "=1+1", 1, '=IF(1>2,1,"")'],
        *ONE[1:],
        [None, None, None, "=SUM(D2:D4)"],
    ]
    c8("convert", resave(make({"Round 1": [HEAD, *formulas]}), ending=ending), "out.yaml")
    assert document("out.yaml") == document(write("clean.yaml", CLEAN))


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_an_error_is_not_read_as_an_empty_cell(ending, resave):
    path = resave(make(first_row(1, "Sol", "Tia", "=1/0", 1)), ending=ending)
    read_tree(path.read_bytes(), path.name, problems := Problems())
    assert [(problem.place.within, problem.code) for problem in problems] == [("Round 1!D2", "bad-cell")]
    assert "#DIV/0!" in problems[0].message


def first_row(*cells, head=HEAD):
    return {"Round 1": [head, list(cells), *ONE[1:]]}


UNSURE = {
    "a date": (
        {"Round 1": [["Player 1", "Player 2", "Result"], ["Sol", "Tia", dt.date(2026, 2, 1)]]},
        "Round 1!C2",
        "became-date",
    ),
    "an error": (first_row(1, "Sol", "Tia", "#N/A", 1), "Round 1!D2", "bad-cell"),
    "no saved value": (first_row(1, "Sol", "Tia", 2, 1, "=0+0"), "Round 1!F2", "bad-cell"),
    "half a game": (first_row(1, "Sol", "Tia", 1.5, 1), "Round 1!D2", "bad-value"),
    "a misspelling": (first_row(1, "Sol", "Tiia", 2, 1), "Round 1!C2", "unknown-player"),
    "no opponent": (first_row(1, "Sol", None, 2, 1), "Round 1!B2", "no-opponent"),
    "a result without names": ({"Round 1": [HEAD, *ONE, [3, None, None, 2, 0]]}, "Round 1!D5", "stray-result"),
    "a table above the header": ({"Round 1": [ONE[0], HEAD, *ONE[1:]]}, "Round 1!B1", "stray-result"),
    "a table without a round": (
        NO_ROUNDS | {"All": [["Round", *HEAD], [None, *ONE[0]], [1, *ONE[1]]]},
        "All!C2",
        "stray-result",
    ),
    "unknown headers": ({"Round 2": [list("abcdef"), *TWO]}, "Round 2!A1", "unknown-headers"),
    "two scores that disagree": (
        first_row(1, "Sol", "Tia", 2, 1, None, "0:2", head=[*HEAD, "Result"]),
        "Round 1!G2",
        "contradiction",
    ),
    "two winners": (
        {"Round 2": [["Table", "Player", "Winner"], [1, "Sol", "x"], [1, 7, "x"]]},
        "Round 2!C3",
        "contradiction",
    ),
    "a bye with a score": (
        {"Round 2": [["Table", "Player", "Game 1"], ["BYE", "Sol", 4]]},
        "Round 2!C2",
        "stray-result",
    ),
    "a result that repeats the row above": (
        {"Round 1": [HEAD, ONE[0], [None, None, None, 2, 1], *ONE[1:]]},
        "Round 1!D3",
        "stray-result",
    ),
    "a name against the score": (
        first_row(1, "Sol", "Tia", 2, 1, None, "Tia", head=[*HEAD, "Result"]),
        "Round 1!G2",
        "contradiction",
    ),
    "a draw against the score": (
        first_row(1, "Sol", "Tia", 2, 1, None, "draw", head=[*HEAD, "Result"]),
        "Round 1!G2",
        "contradiction",
    ),
    "two dates": ({"Event": [["Date", "03/04/2026"]]}, "Event!B1", "bad-date"),
    "a misspelt setting": ({"Event": [["Name", "Test"], ["Best off", 1]]}, "Event!A2", "unknown-key"),
    "no header over the players": ({"Players": BASE["Players"][1:]}, "Players", "unknown-headers"),
}


@pytest.mark.parametrize("name", UNSURE)
def test_says_why_it_cannot_be_sure(name):
    changes, place, code = UNSURE[name]
    said = c8("check", make(changes), status=1).stderr
    assert re.search(rf"test.xlsx: {place}: error: .*\[{code}\]", said), said


@pytest.mark.parametrize("first", ["Table", "Notes"])
@pytest.mark.parametrize("command", [["check"], ["pair", "--redo"]])
def test_a_header_typed_twice_is_one_error(first, command):
    path = make({"Round 2": [[first, "Player 1", "Player 1", "Result"], [1, "Sol", "Uma", "2-0"]]})
    said = c8(*command, path, status=1).stderr
    assert re.findall(r"(\S+): error: .*\[(.*)\]", said) == [("2!C1", "unknown-headers")]


@pytest.mark.parametrize(
    ("changes", "place", "code"),
    [
        (
            {"Other": [["Light", "Dark", "End"], ["Sol", "Uma", "2-0"], ["Tia", "Vic", "1-2"]]},
            "Other",
            "sheet-not-read",
        ),
        ({"Players": [*BASE["Players"], [], ["Entry fee 5 each"]]}, "Players!A8", "row-not-read"),
        (
            {"Players": [["Name", "Handy"], ["Sol", "+49 170 5550123"], *BASE["Players"][2:]]},
            "Players!B2",
            "private-data",
        ),
        ({"Event": [["Setting", "Value"], *BASE["Event"], ["Points", None, "yes"]]}, "Event!C4", "column-not-read"),
        ({"Final": [HEAD, TWO[0]]}, "Final", "sheet-not-read"),
        ({"Round 2": [["Round 1"], HEAD, *TWO]}, "Round 2!A1", "contradiction"),
        ({"Round 2": [[*HEAD, "Forfiet"], *TWO[1:], [*TWO[0], "Sol"]]}, "Round 2!G1", "column-not-read"),
        ({"Players": [["Name", "Droped after"], *BASE["Players"][1:]]}, "Players!B1", "column-not-read"),
        (
            {"Players": [["Name", "E-mail"], ["Sol", "sol@example.org"], *BASE["Players"][2:]]},
            "Players!B1",
            "private-data",
        ),
        ({"Decks": [["Player", "Card", "Colours", "Count"], ["Soll", "Spark", "red", 3]]}, "Decks!A2", "deck-list"),
    ],
)
def test_warnings_leave_the_results_alone(changes, place, code):
    assert [(p.place.within, p.severity, p.code) for p in c8site.check(make(changes))] == [(place, "warning", code)]
    assert document("test.xlsx") == document(write("clean.yaml", CLEAN))
    c8("check", "test.xlsx", "--strict", status=int(code != "private-data"))  # which counts only in a public site


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda data: data[: len(data) // 2], "unreadable"),
        (lambda data: b"", "unreadable"),
        (lambda data: b"Round,Player 1\n", "wrong-ending"),
        (lambda data: b"\xd0\xcf\x11\xe0" + bytes(600), "wrong-ending"),
        (lambda data: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_files_that_are_no_workbook(spoil, code):
    write("test.xlsx", spoil(make({}).read_bytes()))
    assert [problem.code for problem in c8site.check("test.xlsx")] == [code]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_csv(encoding, separator):
    rows = [["Round", *HEAD], *([1, *row] for row in ONE), *([2, *row] for row in TWO)]
    text = "".join(separator.join("" if cell is None else str(cell) for cell in row) + "\r\n" for row in rows)
    c8(
        "convert",
        write("test.csv", text.replace("Sol", "José Núñez").encode(encoding)),
        "out.yaml",
        "--date",
        "6 Nov 2026",
    )
    assert document("out.yaml") == document(write("clean.yaml", CLEAN.replace("Sol", "José Núñez")))


def test_one_score_header_over_two_columns():
    rounds = {"Round 1": [["Table", "Player 1", "Player 2", "Score"], *ONE]}
    assert document(make(rounds, lambda book: book["Round 1"].merge_cells("D1:E1"))) == document(
        write("clean.yaml", CLEAN)
    )


@pytest.mark.parametrize("listed", [True, False])
def test_names_that_look_like_labels_are_players(listed):
    names = ["Sum Yi", "Count Olaf", "NB", "Player"]
    sheets = {"Players": [["Name", "Paid"], *([name, "yes"] for name in names)]}
    rounds = {"Round 1": [HEAD[1:], [*names[:2], 2, 0], [*names[2:], 2, 0]]}
    assert [player.name for player in c8site.read(workbook("test.xlsx", sheets if listed else rounds)).players] == names


def test_scores_in_unread_columns_are_named_and_stop_a_redo():
    make({"Round 2": [["Player 1", None, "Player 2"], ["Sol", 2, 7, 1], ["Vic", None, "Tia"], ["Uma", None, "BYE"]]})
    assert [(p.place.within, p.code) for p in c8site.check("test.xlsx")] == [
        ("Round 2!B2", "stray-result"),
        ("Round 2!D2", "stray-result"),
    ]
    assert "Round 2!B2: error: this may be a result" in c8("pair", "test.xlsx", "--redo", status=1).stderr
