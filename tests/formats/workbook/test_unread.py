"""Nothing is passed over in silence, and an organizer's harmless additions are left in peace."""

import datetime as dt

import pytest

import c8site
from tests.helpers import c8, workbook

NAMES = ["Sol", "Tia", "Uma", "Vic", "Wes", "Xia"]
HEAD = ["Table", "Player 1", "Player 2", "Wins 1", "Wins 2", "Draws"]
ONE = [[1, "Sol", "Tia", 2, 1, None], [2, "Uma", "Vic", 0, 2, None], [3, "Wes", "Xia", 2, 0, None]]
TWO = [[1, "Sol", "Vic", 1, 2, None], [2, "Wes", "Tia", 2, 0, None], [3, "Uma", "Xia", 2, 1, None]]
PAD = [
    ["Table", "Player", "Game 1", "Game 2", "Game 3"],
    [1, "Sol", "W", "L", "L"], [1, "Vic", "L", "W", "W"],
    [2, "Wes", "W", "W", None], [2, "Tia", "L", "L", None],
    [3, "Uma", "W", "L", "W"], [3, "Xia", "L", "W", "L"],
]  # fmt: skip
BASE = {
    "Event": [["Name", "Test"], ["Rounds", 3]],
    "Players": [["Name"], *([name] for name in NAMES)],
    "Round 1": [HEAD, *ONE],
    "Round 2": [HEAD, *TWO],
}
OPEN = [row[:3] for row in BASE["Round 2"]]
STANDINGS = [
    ["Rank", "Player", "Wins", "Losses", "Draws"],
    *([n, name, n % 3, 1, 0] for n, name in enumerate(NAMES, 1)),
]


def make(changes):
    return workbook("test.xlsx", {title: rows for title, rows in (BASE | changes).items() if rows is not None})


def beside(rows, *columns):
    width, height = max(map(len, rows)), max(map(len, (rows, *columns)))
    padded = [[*row, *[None] * (width - len(row))] for row in (*rows, *[[]] * (height - len(rows)))]
    return [[*row, *(column[n] if n < len(column) else None for column in columns)] for n, row in enumerate(padded)]


def players(*columns):
    return {"Players": beside(BASE["Players"], *columns)}


def below_players(*rows):
    return {"Players": [*BASE["Players"], *rows]}


def round_two(*columns, rows=BASE["Round 2"]):
    return {"Round 2": beside(rows, *columns)}


def settings(*rows):
    return {"Event": [*BASE["Event"], *rows]}


def said(changes):
    return [problem for problem in c8site.check(make(changes)) if problem.code != "private-data"]


QUIET = {
    "fees and food": players(["Paid?", "x", None, "x"], ["Vegan", None, "yes"], ["Left to pay", 0, 5], ["Late fee", 1]),
    "a parent's name": {
        "Players": [["Name (parent)", "Player", "Came with"], *(["Pat", name, "Sol"] for name in NAMES)]
    },
    "a parent under Name": {"Players": [["Player", "Name"], *([name, "Sol"] for name in NAMES)]},
    "notes on players": players(["Notes", "dropped his phone", "leaves at 9", "Tia's brother"]),
    "totals by round": players(["R1", 3, 0, 0, 3, 3, 0], ["R2", 0, 0, 3, 3, 3, 0], ["Total", 3, 0, 3, 6, 6, 0]),
    "nothing, typed": players(["Joined", *["n/a"] * 6], ["Dropped after", "-", "no"], ["Shown as", *["-"] * 6]),
    "nobody withdrawn": players(["Withdrawn", *["no"] * 6]),
    "the header again": {"Players": [["Name"], ["Sol"], ["Tia"], ["Name"], ["Uma"], [], ["Walk-ins"], *([n] for n in NAMES[3:])]},
    "reserves, ignored": below_players([], ["Reserves"], ["Yan"]) | settings(["Ignore", "reserves"]),
    "a reserve who came in": below_players([], ["Reserves"], ["Xia"]),
    "a sum of the fees": {"Players": [["Name", "Paid"], *([name, 5] for name in NAMES), ["Total", 30]]},
    "who ran the table": round_two(["Judge", "Kim", "Uma"], ["Minutes", 12, 35, 50], ["Goes first", "Sol", "Tia"]),
    "the same, still playing": round_two(["First player", "Sol"], ["Room", 1, 2, 2], ["Slip in", "x"], rows=OPEN),
    "match points": round_two(["Pts 1", 0, 3, 3], ["Pts 2", 3, 0, 0], ["Loser", "=IF(D2>E2,C2,B2)"]),
    "numbered rows": {"Round 2": [[number, *row] for number, row in zip([None, 1, 2, 3], BASE["Round 2"], strict=True)]},
    "a remark with the score": round_two(["Comment", "Vic came back from 0-1"]),
    "a report below": {"Round 2": [*BASE["Round 2"], [], ["Vic beat Sol 2-1, the best match yet"]]},
    "standings beside": round_two([None], *zip(*STANDINGS, strict=True)),
    "standings beside a pad": round_two([None], *zip(*STANDINGS, strict=True), rows=PAD),
    "standings below": {"Round 2": [*BASE["Round 2"], [], ["Standings"], *STANDINGS]},
    "standings below a pad": {"Round 2": [*PAD, [], *STANDINGS]},
    "standings apart": {"Standings after round 2": STANDINGS},
    "a relative on a pad": round_two(["Name", "Tia", None, "Sol"], rows=PAD),
    "a crosstable as well": {"Grid": [[None, *NAMES], *([name, *["2:0"] * 6] for name in NAMES)]},
    "members and prizes": {"Members": [["Name"], ["Yan"], ["Zed"]], "Prizes": [["Place", "Winner"], [1, "Vic"]]},
    "trades and rules": {"Trades": [["Sol", "Tia", 2, 1]], "Rules": [["Best of", 3]], "Late fees": [["Name"], ["Kim"]]},
    "the judge below": {"Round 2": [*BASE["Round 2"], ["Judge:", "Uma"]]},
    "the same sign-ups": {"Sign-ups": BASE["Players"]},
    "a title above the names": {"Players": [["Friday Night Eights"], ["Spring Cup"], [], *BASE["Players"]]},
    "only tags": {"Players": [["Gamertag", "Paid"], *([name, 5] for name in NAMES)]},
    "places of one's own": players(["Place", "North", "=RANK(1,A1:A2)", "tbc"]),
    "standings beside the names": players([None], ["Place"], ["Points"]),
    "own settings": settings(["Organizer", "Kim"], ["Prizes", "3 packs"], ["Wifi password", "eights"], ["Fee", "-"]),
    "a needless game": {"Round 2": [[*PAD[0][:2], "1st game", "Game two", "Game 3 (if needed)"], *PAD[1:]]},
    "ignored by header and letter": round_two(["Bet", 2, 1], [None, "W"]) | settings(["Ignore", "Bet, Round 2!H"]),
    "an ignored sheet": {"Round 3": [HEAD, [1, "No", "Body"]]} | settings(["Ignore", "Round 3"]),
    "an ignored fact": players(["Checked in", "x"], ["DQ", None, "x"]) | settings(["Ignore", "checked in, DQ"]),
    "rounds in words": {"Round 1": None, "Round 2": None, "1st round": BASE["Round 1"], "Round II": BASE["Round 2"]},
    "words beside an empty sheet": {"Round 2": [HEAD], "Round Two": BASE["Round 2"]},
    "totals so far": {
        "Round 2": [["Player 1", "Score", "Result", "Score", "Player 2"], *([r[1], 3, f"{r[3]}:{r[4]}", 3, r[2]] for r in TWO)]
    },
    "n/a": round_two(["Forfeit", "n/a", "none"], ["Winner", "-", "N/A"], ["Game points 1", "n/a"], ["Game points 2", "–"]),
}  # fmt: skip


@pytest.mark.parametrize("name", QUIET)
def test_harmless_additions_change_nothing_and_are_quiet(name):
    clean = c8site.read(make({}))
    assert said(QUIET[name]) == []
    event = c8site.read("test.xlsx")
    assert event.players == clean.players
    if "still playing" not in name:
        assert c8("standings", "test.xlsx").stdout == c8("standings", make({})).stdout


HEADINGS = ("Group B", "Under 12s", "Late", "Upstairs:", "Kids", "Pod 2")
NAMED = {
    **{title: (round_two([title, 1, 2, 2], rows=OPEN), "Round 2!D2") for title in ("W", "Points", "Spiele", None)},
    **{title: (round_two([title, "Vic"], rows=OPEN), "Round 2!D2") for title in ("Victor", "Who won?", "Loser")},
    "a score in the notes": (round_two(["Notes", "Vic took it 2-1"], rows=OPEN), "Round 2!D2"),
    "a score that became a date": (round_two(["End", None], ["Ergebnis", dt.date(2026, 2, 1)], rows=OPEN), "Round 2!E2"),
    **{f"a game under {title}": (round_two([title, "L", "W"], rows=PAD), "Round 2!F2") for title in ("Decider", "Notes", None)},
    "placings": (round_two(["Rank", 2, 1, 1, 2], rows=[row[:2] for row in PAD]), "Round 2!C2"),
    "a game's points": (round_two(["Game 4 points", 0, 5], rows=PAD), "Round 2!F2"),
    "cards at time": (round_two(["Hand at time", 4]), "Round 2!G2"),
    "a third player": (round_two(["And", "Yan"]) | below_players(["Yan"]), "Round 2!G2"),
    "a drop on the slip": (round_two(["Drop", None, "Tia"]), "Round 2!G3"),
    **{title: (players([title, None, 2]), "Players!B1") for title in ("Drop round", "Last round", "Misses", "Raus")},
    **{title: (players([title, None, "x"]), "Players!B1") for title in ("Dropped out", "Withdrawn", "Gone home", "Banned")},
    "active": (players(["Active", "yes", "no", "yes"]), "Players!B1"),
    "a status": (players(["Status", "ok", "Withdrawn"]), "Players!B3"),
    "a second block": (players([None], ["Name", "Yan", "Zed"]), "Players!C1"),
    "a block with no header": (players([None, "Yan", "Zed"]), "Players!B1"),
    "a name in the wrong column": (below_players([None, "Yan"]), "Players!B8"),
    "reserves": (below_players(["Waiting list:"], ["Yan"]), "Players!A9"),
    "a player called Total": (below_players(["Total"]), "Players!A8"),
    **{title: (players([title, 3, 2, 3, 3, 3, 3]), "Players!B1") for title in ("Done after", "Ended in round", "Out in")},
    **{title: (players([title, 2, 2, 1, 2]), "Players!B1") for title in ("Finished", "End", "Stopped")},
    **{f"{name} above the header": ({"Players": [[name], *BASE["Players"]]}, "Players!A1") for name in ("Ada", "ada quill")},
    **{f"{text} among the players": (below_players([text], ["Yan"]), "Players!A8") for text in HEADINGS},
    "a heading in capitals": (below_players([], ["NORTH"], ["Yan"], ["Zed"]), "Players!A9"),
    "a heading above full rows": (
        {"Players": [["Name", "Paid"], *([name, 5] for name in NAMES), [], ["Upstairs"], ["Yan", 5]]}, "Players!A9"
    ),
    "a tag with no name": ({"Players": [["Name", "Tag"], *([n, n.lower()] for n in NAMES), [None, "xx_8s"]]}, "Players!B8"),
    "an address with no name": (
        {"Players": [["Name", "E-mail"], *([name] for name in NAMES), [None, "yan@example.org"]]}, "Players!B8"
    ),
    "sign-ups": ({"Registrations": [["Full name"], ["Yan"]]}, "Registrations"),
    "a table out of its columns": ({"Round 2": [*BASE["Round 2"][:3], [*[None] * 7, "Uma", "Xia", "2:1"]]}, "Round 2!H4"),
    "a table in one cell": ({"Round 2": [*BASE["Round 2"][:3], ["Uma beat Xia 2-1"]]}, "Round 2!A4"),
    "a lone stranger": ({"Round 2": [*BASE["Round 2"], [None, "Yan"]]}, "Round 2!B5"),
    "a copy of a round": ({"Round Two": BASE["Round 2"]}, "Round Two"),
    "one match on a sheet": ({"Play-off": [["Vic", 2, "Wes", 1]]}, "Play-off"),
    "a crosstable": (
        {"Round 1": None, "Round 2": None, "Grid": [[None, *NAMES], *([name, *["2:0"] * 6] for name in NAMES)]}, "Grid"
    ),
    "a wall chart": (players(["R3", "W 4", "L 5", "+6"]), "Players!B1"),
    "settings elsewhere": ({"Rules": [[1, "Best of", 1]]}, "Rules"),
    "settings in two pairs of columns": ({"Event": [["Name", "Test", None, "Top cut", 4], ["Rounds", 3]]}, "Event!D1"),
    "a setting as a sentence": (settings(["Top cut 4"]), "Event!A3"),
    "a seat in the hall": (players(["Seat", "A1", "A2", "B1"]), "Players!B2"),
    "a time at check-in": (players(["Checked in", "x", "18:45", *"xxxx"]), "Players!B3"),
    "a time limit": (settings(["Time", "50 minutes"]), "Event!B3"),
    "sign up at the door": (settings(["Sign up", "at the door"]), "Event!B3"),
    "nearly a new setting": (settings(["Timer", "on"]), "Event!A3"),
}  # fmt: skip


@pytest.mark.parametrize("name", NAMED)
def test_what_could_count_is_named_and_can_be_silenced(name):
    changes, place = NAMED[name]
    problems = said(changes)
    assert not [problem for problem in problems if problem.severity == "error"]
    (problem,) = (problem for problem in problems if problem.place.within == place)
    silencer = problem.ignore
    event = [*(BASE | changes)["Event"], ["Ignore", silencer]]
    assert place not in [problem.place.within for problem in said(changes | {"Event": event})]


@pytest.mark.parametrize(
    ("rows", "place", "code"),
    [
        ([HEAD, [1, "Sol", "Vic", None, 2, 0], *TWO[1:]], "D2", "doubtful-score"),
        ([HEAD[:5], [1, "Sol", "Vic", None, 2, 1], *TWO[1:]], "D2", "doubtful-score"),
        ([HEAD, [1, "Sol", "Vic", None, 2], *TWO[1:]], "D2", "doubtful-score"),
        ([["Away", "Home", "Result"], *([*row[1:3], "2-0"] for row in TWO)], "C1", "doubtful-score"),
        ([HEAD, [1, "Sol", "Vic", 0], *TWO[1:]], "E2", "doubtful-score"),
        ([HEAD, [1, "Sol", "Vic", 1], *TWO[1:]], "E2", "doubtful-score"),
        ([HEAD, *([*row[:3], 0, 0] for row in TWO)], "D2", "doubtful-score"),
        ([["Player 1", "Score", "Result", "Score", "Player 2"], *([r[1], 1, "-", 1, r[2]] for r in TWO)], "B2", "doubtful-score"),
        ([HEAD, *TWO[:2], [None, "Uma", "(bye)", 0, 0], [None, "Xia", "allotted bye", 2, 0]], "D4", "contradiction"),
        ([HEAD, [1, "Sol", "Vic", 2, 2], *TWO[1:]], "D2", "bad-score"),
        ([[*row, None, *row] for row in BASE["Round 2"]], "H1", "unknown-headers"),
    ],
)  # fmt: skip
def test_a_cell_that_is_read_but_doubtful(rows, place, code):
    assert [p.place.within for p in said({"Round 2": rows}) if p.code == code] == [f"Round 2!{place}"]


def test_totals_of_nothing_are_no_draw():
    rows = [["Player 1", "Score", "Result", "Score", "Player 2"], *([r[1], 0, "-", 0, r[2]] for r in ONE)]
    (round_,) = c8site.read(make({"Round 1": rows, "Round 2": None})).rounds
    assert [table.has_outcome for table in round_.tables] == [False] * 3


@pytest.mark.parametrize("name", ["W", "Points", "Victor", "a score in the notes", "a table in one cell"])
def test_redo_keeps_a_round_with_unread_results(name):
    changes, place = NAMED[name]
    before = (path := make(changes)).read_bytes()
    assert f"{place}: error: this may be a result" in c8("pair", "test.xlsx", "--redo", status=1).stderr
    assert path.read_bytes() == before


def test_check_lists_what_it_left_in_one_line():
    done = c8(
        "check", "--strict", make(players(["Paid", 5]) | round_two(["Notes", "late"]) | {"Costs": [["Hall", 20]]})
    )
    assert 'test.xlsx: left as your own: the sheet "Costs"; the columns "Paid" and "Notes".' in done.stdout


def test_first_and_last_names_beside_an_empty_full_name():
    rows = [["First", "Last", "Full name"], *([name, "Moss"] for name in NAMES)]
    event = c8site.read(make({"Players": rows, "Round 1": None, "Round 2": None}))
    assert [player.name for player in event.players] == [f"{name} Moss" for name in NAMES]


def test_a_player_called_total_who_plays():
    def renamed(rows):
        return [["Total" if cell == "Sol" else cell for cell in row] for row in rows]

    changes = {
        "Players": renamed(BASE["Players"]),
        "Round 1": renamed(row[1:] for row in BASE["Round 1"]),
        "Round 2": None,
    }
    assert said(changes) == [] and c8site.read("test.xlsx").rounds[0].tables[0].players == ("Total", "Tia")


@pytest.mark.parametrize("two", ["Yan, Zed", "Yan & Zed", "Yan and Zed", "Yan/Zed", "Yan\nZed", "Yan Moss,Zed Reed"])
def test_two_names_in_one_cell(two):
    (problem,) = (problem for problem in said(below_players([two])) if problem.code == "bad-name")
    assert problem.place.within == "Players!A8" and "If it is two" in problem.message


def test_names_that_all_have_a_comma_are_no_pairs():
    rows = [["Name"], *([f"Moss, {name}"] for name in NAMES)]
    assert said({"Players": rows, "Round 1": None, "Round 2": None}) == []


@pytest.mark.parametrize("decks", ["random", "draft"])
def test_any_name_can_be_added_to_a_new_workbook_and_play(decks):
    names = [
        "Total Chaos",
        "Maybe",
        "Kids",
        "Total",
        "Name",
        "Notes: none",
        "Staff",
        "5 players",
        "Final",
        "Standings",
        "Sum",
    ]
    c8("new", "own.xlsx", "--players", ",".join(names[:3]), "--decks", decks)
    c8("add", "own.xlsx", "--players", ",".join([*names[3:], "Zed"]))
    c8("player", "own.xlsx", "--name", "Zed", "--rename", "Guests")
    c8("player", "own.xlsx", "--name", "Maybe", "--shown-as", "M.")
    assert [player.name for player in c8site.read("own.xlsx").players] == [*names, "Guests"]
    assert c8site.check("own.xlsx") == []
    c8("pair", "own.xlsx")
    for table in range(1, 7):
        c8("score", "own.xlsx", "--table", table, "--result", "2-1")
    assert sorted(c8site.read("own.xlsx").rounds[0].players) == sorted([*names, "Guests"])


def test_named_stages_are_rounds():
    rows = [
        ["Round 1"], HEAD[1:], ["Sol", "Tia", 2, 0], ["Uma", "Vic", 2, 0],
        ["Third place"], ["Tia", "Vic", 2, 1], ["Final"], HEAD[1:], ["Sol", "Uma", 0, 2],
    ]  # fmt: skip
    event = [["Format", "single elimination"], ["Third place", "yes"]]
    rounds = c8site.read(workbook("cup.xlsx", {"Event": event, "Cup": rows})).rounds
    assert [len(round_.tables) for round_ in rounds] == [2, 2]


def test_the_days_keys_under_their_usual_headers():
    columns = ["Check-in", *"✓✓✓✓✓", "here"], ["DQ", None, "DQ"], ["Skip", "2, 3", "R3"], ["Avoid", "tia, Uma", "-"]
    when = ["Date", dt.datetime(2026, 11, 6, 19, 5)], ["Entry fee", "€5"], ["Sign-up link", "https://example.org/f"]
    event = c8site.read(make(players(*columns) | settings(*when) | {"Round 1": None, "Round 2": None}))
    sol, tia, *_ = event.players
    assert (sol.sits_out, sol.avoid, tia.sits_out, tia.disqualified) == ((2, 3), ("Tia", "Uma"), (3,), True)
    assert all(player.checked_in for player in event.players)
    assert (event.settings.time, event.settings.fee) == (dt.time(19, 5), "€5")
    assert event.stated["time"] == event.stated["date"]


@pytest.mark.parametrize(
    ("column", "advice"), [(["Sits out", 2.4], 'type "2, 4"'), (["Avoid", "Tiia"], 'Did you mean "Tia"?')]
)
def test_a_misfit_has_its_cell_and_what_to_type(column, advice):
    (problem,) = said(players(column))
    assert (problem.place.within, problem.severity) == ("Players!B2", "warning") and advice in problem.message
