"""One evening, as many organizers would type it. It is read as they meant it, or a problem shows them where."""

import datetime as dt
from pathlib import Path

import pytest

import c8site
from c8site.load import load
from tests.formats.workbook.test_unread import BASE, HEAD, NAMES, ONE, OPEN, PAD, TWO, make, players, round_two, said
from tests.helpers import c8, document, rows_of

SEATS = "Table/Player 1/Player 2"
NO_ROUNDS = {"Round 1": None, "Round 2": None}
BOTH = [[number, *row] for number, rows in enumerate((ONE, TWO), 1) for row in rows]


def typed(titles, cells):
    """Round 2. `cells` has a format for each column, over a table's number, names, wins, winner and loser."""

    def row(table, a, b, x, y, _):
        known = {"t": table, "a": a, "b": b, "x": x, "y": y, "w": a if x > y else b, "l": b if x > y else a}
        texts = (cell.format(**known) for cell in cells.split("/"))
        return [int(text) if text.isdigit() else text or None for text in texts]

    return {"Round 2": [[title or None for title in titles.split("/")], *(row(*table) for table in TWO)]}


def after_names(titles, cells):
    return typed(f"{SEATS}/{titles}", f"{{t}}/{{a}}/{{b}}/{cells}")


def scored(titles, cells):
    return after_names(f"Wins 1/Wins 2/{titles}", f"{{x}}/{{y}}/{cells}")


def pad(titles, **marks):
    return {"Round 2": [titles.split("/"), *([marks.get(cell, cell) for cell in row] for row in PAD[1:])]}


def tia(title, hers, others=None):
    return players([title, *(hers if name == "Tia" else others for name in NAMES)])


def moved(title, rows=BASE["Round 2"]):
    return {"Round 2": None, title: rows}


def listed(*rows):
    return {"Players": [*BASE["Players"], *rows]} | NO_ROUNDS


def each(make_case, *texts):
    return {f"{make_case.__name__} {text}": make_case(text) for text in texts}


def two_scores(titles):
    return after_names(titles, "{x}/{y}")


def one_score(title):
    return after_names(title, "{x}-{y}")


def a_name(title):
    return after_names(title, "{w}")


def third_game(title):
    return pad(f"Table/Player/Game 1/Game 2/{title}")


def nearly_all(title):
    return tia(title, None, "x")


def only_one(title):
    return tia(title, "x")


def remark(text):
    return tia("Notes", text)


def last_in_list(text):
    return listed([], [text])


READ = {
    **each(two_scores, "Score 1/Score 2", "P1 wins/P2 wins", "Games won/Games won", "Home score/Away score", "W/L", "Won/Lost"),
    **each(one_score, "Outcome", "Final score", "Match result"),
    **each(third_game, "Game 3*", "Game #3 - optional", "3rd game", "G3"),
    **each(moved, "R2", "Rd. 2", "Runde 2", "2nd Round", "Round #2", "Round 2 results", "Swiss 2", "Round02"),
    **each(nearly_all, "Paid", "Bezahlt", "Photo consent", "Newsletter", "Member?"),
    **each(only_one, "Pizza", "Vegetarian", "First time?"),
    "W, L and D": typed("Table/Player/Opponent/W/L/D", "{t}/{a}/{b}/{x}/{y}/0"),
    "wins, losses and ties": typed("Table/Player/Opponent/Wins/Losses/Ties", "{t}/{a}/{b}/{x}/{y}/0"),
    "a record beside the wins": scored("W/L/D", "1/1/0") | {"Event": [*BASE["Event"], ["Ignore", "W, L, D"]]},
    "a chess program's print": typed("Bo./No./Name/Rtg/Pts./Result/Pts./Name/Rtg", "{t}/{t}/{a}/1500/1/{x} - {y}/0/{b}/1400"),
    "vs": typed("Table/Player 1/vs/Player 2/Wins 1/Wins 2", "{t}/{a}/vs/{b}/{x}/{y}"),
    "a dash between": typed("Player 1/Score//Score/Player 2", "{a}/{x}/-/{y}/{b}"),
    "decks": typed("Table/Player 1/Deck 1/Player 2/Deck 2/Wins 1/Wins 2", "Table {t}/{a}/Red/{b}/Green/{x}/{y}"),
    "the judge's": scored("Judge/Notes/Duration (min)/Status", "Mr Pike/close one!/3{t}/Done"),
    "who entered it": scored("Entered by/Verified/Bemerkung", "{w}/x/schönes Spiel"),
    "a footer": {"Round 2": [HEAD, *TWO, [], ["Please hand your slips to the desk"], ["Next round starts at 8:15"]]},
    "rooms": {"Round 2": [["Friday, round 2"], [], HEAD, ["Front room"], *TWO[:2], ["Back room"], HEAD, TWO[2]]},
    "spare tables": {"Round 2": [HEAD, *TWO, [4], [5, None, None, 0, 0]]},
    "the next round below": moved("Round 1", [HEAD, *ONE, [], ["Round 2"], HEAD, *TWO]),
    "headings in words": NO_ROUNDS | {"Results": [["First round"], HEAD, *ONE, [], ["Second round"], HEAD, *TWO]},
    "a template": {"Template": [HEAD]},
    "lifts": {"Lifts": [["Driver", "Passenger"], ["Sol", "Tia"], ["Uma", "Vic"]]},
    "past winners": {"Past winners": [["Year", "Winner", "Runner-up"], [2024, "Sol", "Tia"], [2025, "Uma", "Sol"]]},
    "a timetable": {"Schedule": [["Round", "Starts"], [1, dt.time(19)], [2, dt.time(20)]]},
    "everyone marked": tia("Mug", "x", "x"),
}  # fmt: skip


@pytest.mark.parametrize("name", READ)
def test_read_as_meant(name):
    assert said(READ[name]) == []
    assert document("test.xlsx")["standings"] == document(make({}))["standings"]


def at(place, cases):
    return {name: (case, place) for name, case in cases.items()}


UNREAD_RESULTS = {
    **at("Round 2!D2", each(two_scores, "GW1/GW2", "Siege 1/Siege 2", "A/B", "Pts/Pts", "For/Against")),
    **at("Round 2!D2", each(one_score, "Ergebnis", "Res.", "結果", "W-L-D", "")),
    **at("Round 2!D2", each(a_name, "Sieger", "Advances", "Comment", "")),
    **at("Round 2!E2", each(third_game, "Tiebreak", "Rubber", "Extra")),
    **{f"a sheet {title}": (moved(title), title) for title in ("Tour 2", "2", "Week 2", "Sheet2", "Round 1 (2)", "Semis")},
    "a forfeit in the notes": (round_two(["Notes", None, "Tia no-show"], rows=OPEN), "Round 2!D3"),
    "a match in one cell": (typed("Match/Score", "{a} vs {b}/{x}-{y}"), "Round 2"),
    "winner and loser": (typed("Winner/Loser/Score", "{w}/{l}/2-0"), "Round 2!A1"),
    "no headers between": (typed("Home///Away", "{a}/{x}/{y}/{b}"), "Round 2!B2"),
    "scores with the names": (typed(SEATS, "{t}/{a} ({x})/{b} ({y})"), "Round 2!B2"),
    "a star for the winner": (typed(SEATS, "{t}/{w}*/{l}"), "Round 2!B2"),
    "scores under the names": ({"Round 2": [*OPEN[:2], [None, 1, 2], *OPEN[2:]]}, "Round 2!B3"),
    "two cells to the right": (after_names("Wins 1/Wins 2//", "//{x}/{y}"), "Round 2!F2"),
    "ones and zeros": (pad("Table/Player/Game 1/Game 2/Game 3", W=1, L=0), "Round 2!C2"),
    "in Polish": (moved("Kolejka 2", [["Stół", "Gracz A", "Gracz B", "Wynik A", "Wynik B"], *TWO]), "Kolejka 2"),
    "by the week": (NO_ROUNDS | {"Matches": [["Week", *HEAD], *BOTH]}, "Matches"),
    "a form": (
        NO_ROUNDS | {"Form Responses 1": [["Which round?", "Table", "You", "Your opponent", "You won", "They won"], *BOTH]},
        "Form Responses 1",
    ),
    "a wall chart": (NO_ROUNDS | players(["R1", "W2", "L1", "L4", "W3", "W6", "L5"]), "Players!B1"),
}  # fmt: skip
NAMED = {
    **UNREAD_RESULTS,
    **at("Players!B1", each(nearly_all, "Still in?", "Aktiv", "Here?", "Signed in", "Showed up", "Da", "")),
    **at("Players!B1", each(only_one, "Dropped out", "Ausgestiegen", "Retired")),
    **at("Players!B3", each(remark, "went home", "WD", "dropped after round 2")),
    **at("Players!A9", each(last_in_list, "TBD", "???", "(empty)", "Yan (dropped)", "Yan; Zed", "Count")),
    "ja and nein": (tia("Dabei", "nein", "ja"), "Players!B1"),
    "1 for yes": (tia("In", 0, 1), "Players!B1"),
    "1 for withdrawn": (tia("Withdrawn", 1, 0), "Players!B1"),
    "moved under Dropped": ({"Players": [*BASE["Players"][:-1], ["Dropped"], ["Xia"]]}, "Players!A8"),
    "names along the header": ({"Players": [["Name", *NAMES]]} | NO_ROUNDS, "Players!B1"),
    "a bye in a sentence": ({"Players": listed(["Yan"])["Players"], "Round 2": [HEAD, *TWO, ["Bye: Yan"]]}, "Round 2!A5"),
}  # fmt: skip


@pytest.mark.parametrize("name", NAMED)
def test_named_at_its_place(name):
    changes, place = NAMED[name]
    assert place in [problem.place.within for problem in said(changes)]


@pytest.mark.parametrize("name", UNREAD_RESULTS)
def test_a_round_that_is_played_is_not_paired_again(name):
    before = (path := make(UNREAD_RESULTS[name][0])).read_bytes()
    event = load(path).event
    if len(event.rounds) < 2:
        c8("pair", path, status=1)
    c8("pair", path, "--redo", status=1)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "changes",
    [
        {"Last week": BASE["Round 2"]},
        {"Week 2": BASE["Round 2"], "Event": [["Ignore", "Week 2"]]},
        {"Backup": BASE["Round 1"]},
        {"Extra": BASE["Round 2"][:2]},
    ],
)
def test_other_games_do_not_hold_up_pairing(changes):
    c8("pair", make({"Round 2": None} | changes))
    assert len(c8site.read("test.xlsx").rounds) == 2


def test_a_score_leaves_unread_results_where_they_are():
    before = rows_of(make(two_scores("Pts/Pts")), "Round 2")
    c8("score", "test.xlsx", "--table", 1, "--result", "1-2")
    assert [row[:5] for row in rows_of("test.xlsx", "Round 2")] == before


def test_a_score_for_an_unread_round_does_not_go_into_the_one_before():
    before = make(moved("Week 2")).read_bytes()
    assert "Week 2: error" in c8("score", "test.xlsx", "--table", 1, "--result", "0-2", status=1).stderr
    assert Path("test.xlsx").read_bytes() == before
    c8("score", "test.xlsx", "--round", 1, "--table", 1, "--result", "2-0")


@pytest.mark.parametrize("title", ["Dropped out", "Withdrawn", "Withdrew after", "Left after round"])
def test_a_last_round_under_a_plain_header(title):
    assert said(tia(title, 2)) == []
    c8("player", "test.xlsx", "--name", "Sol", "--dropped-after", 2)
    assert rows_of("test.xlsx", "Players")[:4] == [["Name", title], ["Sol", 2], ["Tia", 2], ["Uma", None]]


def test_a_score_goes_under_w_l_and_d():
    c8("score", make(typed("Table/Player/Opponent/W/L/D", "{t}/{a}/{b}/{x}/{y}/")), "--table", 1, "--result", "1-1-1")
    assert rows_of("test.xlsx", "Round 2")[1] == [1, "Sol", "Vic", 1, 1, 1]
