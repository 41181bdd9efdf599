"""Results as people and programs write them. Every file here is made up, in the manner of a real one."""

import itertools
import re
import textwrap

import pytest

from c8site.importing.plan import Choices
from c8site.importing.recognise import plan_import
from c8site.problems import Problems


def planned(text, *columns, shape=None, name="old.csv", **settings):
    choices = Choices(shape, tuple(tuple(column.split("=")) for column in columns), settings)
    return plan_import(textwrap.dedent(text).lstrip("\n").encode(), name, choices, Problems())


def imported(text, *columns, warnings=(), **options):
    plan = planned(text, *columns, **options)
    events = list(plan.events())
    assert [(problem.severity, problem.code) for problem in plan.all_problems(events)] == [
        ("warning", w) for w in warnings
    ]
    return [event.results for event in events if event.results]


def points(results):
    return {row.player: row.figures.match_points for row in results.standings}


def ranks(results):
    return {row.player: row.rank for row in results.standings}


# Round, the two players, and the games of each.
EVENING = [
    (1, "Sol", "Tia", 2, 0), (1, "Uma", "Vic", 1, 2), (1, "Wes", None, 2, 0),
    (2, "Wes", "Sol", 1, 1), (2, "Tia", "Vic", 0, 2), (2, "Uma", None, 2, 0),
    (3, "Vic", "Sol", 1, 2), (3, "Uma", "Wes", 2, 1), (3, "Tia", None, 2, 0),
]  # fmt: skip
POINTS = {"Sol": 7, "Vic": 6, "Uma": 6, "Wes": 4, "Tia": 3}


def rows(header, row, bye, draw=None, matches=EVENING):
    """Writes the evening with a format for a match, a bye and a draw."""
    lines = [header]
    for n, (number, a, b, x, y) in enumerate(matches):
        known = {"r": number, "t": n % 3 + 1, "a": a, "b": b, "x": x, "y": y, "hi": max(x, y), "lo": min(x, y), "n": n}
        known |= {"w": a if x >= y else b, "l": b if x >= y else a, "p": int(x > y), "q": int(y > x), "s": 1 + (y > x)}
        known |= {"W": "W" if x > y else "L", "V": "L" if x > y else "W"}
        lines.append((bye if b is None else draw if x == y and draw else row).format(**known))
    return "\n".join(lines) + "\n"


MATCH_LISTS = {
    "snake case": rows("round,player1,player2,player1_wins,player2_wins,draws", "{r},{a},{b},{x},{y},0", "{r},{a},BYE,2,0,0"),
    "the seat last": rows("round;player1;player2;wins_p1;wins_p2;g1_on_play", "{r};{a};{b};{x};{y};{b}", "{r};{a};;;;"),
    "decks between": rows(
        "Round,Player 1,Player 1 Deck,Player 2,Player 2 Deck,Result",
        "Round {r},{a},Red,{b},Blue,{w} won {hi}-{lo}-0", "Round {r},{a},Red,-,,{a} was awarded a bye",
        "Round {r},{a},Red,{b},Red,1-1-0 Draw",
    ),
    "a chess program": rows(
        "Round;Board;WhiteNr;WhiteName;WhiteElo;WhitePoints;Result;BlackPoints;BlackElo;BlackName;BlackNr",
        '{r};{t};{n};"{a}";0;1.0;{p}-{q};0.5;0;"{b}";{n}', '{r};-;{n};"{a}";0;0.0;1;;;pairing allocated bye',
        '{r};{t};{n};"{a}";0;1.0;1/2-1/2;0.5;0;"{b}";{n}',
    ),
    "totals so far": rows(
        "Rd,White player,Score,Result,Score,Black player", "{r},{a},2,{p} - {q},1,{b}", '{r},{a},0,"1 - ",,BYE', "{r},{a},1,½ - ½,1,{b}"
    ),
    "winner and loser": rows("Date,Round,Winner,Loser,Score", "2024-05-03,{r},{w},{l},{hi}-{lo}", "2024-05-03,{r},{a},bye,"),
    "their scores": rows("winner_name,winner_score,loser_name,loser_score", "{w},{hi},{l},{lo}", "{a},2,BYE,0"),
    "the winner named": rows("Rnd,Home,Away,Winner", "{r},{a},{b},{w}", "{r},{a},Bye,{a}", "{r},{a},{b},Draw"),
    "the winner's games first": rows("Round,P1,P2,Winner,Score", "{r},{a},{b},{w},{hi}-{lo}", "{r},{a},,,", "{r},{a},{b},,1-1"),
    "the winner's side": rows("Round,White,Black,Winner", "{r},{a},{b},{s}", "{r},{a},BYE,white", "{r},{a},{b},draw"),
    "the seat as the result": rows("round,player_a,player_b,result", "{r},{a},{b},{s}", "{r},{a},BYE,1", "{r},{a},{b},0"),
    "one for a win": rows("Round,Player,Opponent,Result", "{r},{a},{b},{p}", "{r},{a},BYE,1", "{r},{a},{b},0.5"),
    "from both sides": rows(
        "Player,Round,Opponent,Result", "{a},{r},{b},{W}\n{b},{r},{a},{V}", "{a},{r},BYE,W", "{a},{r},{b},D\n{b},{r},{a},D"
    ),
    "wins and losses": rows("Round,Player,Opponent,W,L,D", "{r},{a},{b},{x},{y},0", "{r},{a},BYE,2,0,0"),
    "German": rows("Turnier;Runde;Tisch;Spieler 1;Spieler 2;Ergebnis", "Pokal;{r};{t};{a};{b};{x}:{y}", "Pokal;{r};;{a};spielfrei;+"),
    "French": rows("Ronde;Joueur A;Score A;Score B;Joueur B", "{r};{a};{x};{y};{b}", "{r};{a};;;"),
    "Spanish": rows("Ronda,Blancas,Resultado,Negras", "{r},{a},{p}-{q},{b}", "{r},{a},1,bye", '{r},{a},"0,5-0,5",{b}'),
    "codes beside the names": rows(
        "match_id,round,player1_id,player1_name,player2_id,player2_name,scores_csv,winner_id",
        "9{n},{r},7{a},{a},7{b},{b},{x}-{y},7{w}", "9{n},{r},7{a},{a},,BYE,,", "9{n},{r},7{a},{a},7{b},{b},1-1,",
    ),
    "who won, as a side": rows("Round,Home,Away,Result", "{r},{a},{b},P{s} win", "{r},{a},BYE,", "{r},{a},{b},Tie"),
    "a row a game": rows(
        "Round,Player 1,Player 2,Winner", "{r},{a},{b},{w}\n{r},{b},{a},{w}", "{r},{a},BYE,", "{r},{a},{b},{a}\n{r},{a},{b},{b}"
    ),
    "each game's winner": rows(
        "Round,Table,Player 1,Player 2,Game 1,Game 2", "{r},Table {t},{a},{b},{w},{w}", "{r},,{a},BYE,,", "{r},{t},{a},{b},{a},{b}"
    ),
    "a row a seat": rows(
        "Round,Match,Player,Games won", "{r},{n},{a},{x}\n{r},{n},{b},{y}", "{r},{n},{a},2"
    ),
    "the winner and an opponent": rows("Round,Winner,Winners Score,Opponent,Opponents Score", "{r},{w},{hi},{l},{lo}", "{r},{a},2,Bye,0"),
    "both players in one cell": rows("Round,Match,Result", "{r},{a} vs {b},{x}-{y}", "{r},{a} vs BYE,2-0"),
    "a table of totals beside it": rows("Player 1,P1 Games,VS,P2 Games,Player 2,,Total Wins", "{a},{x},VS,{y},{b},,4-5", "{a},2,VS,0,BYE"),
    "who beat whom": rows("Round,Player 1,Result,Player 2", "{r},{w},beat,{l}", "{r},{a},,BYE", "{r},{a},drew,{b}"),
    "who lost to whom": rows("Round,Player 1,Result,Player 2", "{r},{l},lost to,{w}", "{r},{a},,BYE", "{r},{a},drew,{b}"),
    "the initial of a header": rows("Round,Home,Away,Result", "{r},{w},{l},H", "{r},{a},BYE,", "{r},{a},{b},D").replace("1,Sol,Tia,H", "1,Tia,Sol,A"),
    "a colour and a margin": rows("Round,Black,White,Result", "{r},{w},{l},B+R", "{r},{a},BYE,", "{r},{a},{b},Jigo").replace("1,Sol,Tia,B+R", "1,Tia,Sol,W+3.5"),
    "true for a win": rows("round,player,opponent,won", "{r},{l},{w},FALSE", "{r},{a},BYE,TRUE", "{r},{a},{b},draw").replace("1,Tia,Sol,FALSE", "1,Sol,Tia,TRUE"),
    "ratings beside the names": rows("Round,White,Result,Black", "{r},{a} (15{n}0),{x}-{y},{b} (14{n}0)", "{r},{a} (900),,BYE"),
    "each set's score": rows("Round,P1,P2,Set 1,Set 2", "{r},{l},{w},3-11,9-11", "{r},{a},BYE,,", "{r},{a},{b},11-4,4-11"),
    "titles and notes": "Club night,,,\nVenue:,The back room,,\n,,,\n"
    + rows("Round,Player 1,Player 2,Result", "{r},{a},{b},{x}-{y}", "{r},{a},BYE,") + ",,,\n,Thanks to all who came,,\nTotal,,,9\n",
    "rounds as headings": "".join(
        f"Round {n}\n" + rows("Bo.,Name,Pts.,Result,Pts.,Name", "{t},{a},0,{x}:{y},0,{b}", "{t},{a},0,1,,bye", None, EVENING[3 * n - 3 : 3 * n])
        for n in (1, 2, 3)
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", MATCH_LISTS)
def test_a_match_list(name):
    assert planned(MATCH_LISTS[name]).is_sure
    (results,) = imported(MATCH_LISTS[name])
    assert (points(results), len(results.rounds), results.status) == (POINTS, 3, "finished")


GUESSED = {
    "unknown headers": rows("Kierr,Eka,Toka,E,T", "{r},{a},{b},{x},{y}", "{r},{a},BYE,2,0"),
    "no header": rows("", "{a};{b};{x}:{y}", "{a};BYE;2:0"),
    "teams, and the winner's number": rows("t1,t2,winner", "{a},{b},{s}", "{a},BYE,1", "{a},{b},0"),
    "the visitor first": rows("Round,Away,Home,Score", "{r},{a},{b},{x}-{y}", "{r},{a},BYE,"),
    "the winner under an unknown header": rows("x,y,z", "{a},{b},{w}", "{a},BYE,{a}", "{a},{b},draw"),
}


@pytest.mark.parametrize("name", GUESSED)
def test_columns_that_only_their_cells_explain_are_a_guess(name):
    assert not planned(GUESSED[name]).is_sure
    assert points(imported(GUESSED[name])[0]) == POINTS


WALL_CHARTS = {
    "letters": """
        #,Place,Name,Rtng,Rd 1,Rd 2,Rd 3,Tot
        1,1,Sol,1800,W5,D4,W2,2.5
        2,2-3,Vic,1700,W3,W5,L1,2.0
        3,,Uma,1600,L2,B---,W4,2.0
        4,4,Wes,unr.,B---,D1,L3,1.5
        5,5,Tia,900,L1,L2,BYE,1.0
    """,
    "colours, and a shared rank with no number": """
        From the tournament database https://example.org;;;;;;;;
        Spring Rapid;;;;;;;;
        Last update 06.09.2025 12:00:00;;;;;;;;
        Rk.;;Name;FED;1.Rd;2.Rd;3.Rd;Pts.; TB1
        1;CM;Sol;AUT;  5w1;  4b½;  2b1;2,5;4
        2;;Vic;AUT;  3b1;  5b+;  1w0;2;5
        ;;Uma;AUT;  2w0;   -1;  4w1;2;5
        4;;Wes;AUT;   -1;  1w½;  3b0;1,5;3
        5;;Tia;AUT;  1b0;  2w-;   -1;1;2
        ;;;;;;;;
        Annotation:;;;;;;;;
        Tie Break1: Buchholz;;;;;;;;
    """,
    "start numbers in another order": """
        Rank,SNo,Name,1,2,3,Score
        1,4,Sol,+W1,=B2,+B5,2½
        2,5,Vic,+B3,+B1,-W4,2
        3,3,Uma,-W5,+BYE,+W2,2
        4,2,Wes,+BYE,=W4,-B3,1½
        5,1,Tia,-B4,-W5,+BYE,1
    """,
    "three cells a round": """
        Nr.,Name,1.Rd,,,2.Rd,,,3.Rd,,,Pkt
        1,Sol,5,w,1,4,s,½,2,s,1,2.5
        2,Vic,3,s,1,5,s,1,1,w,0,2
        3,Uma,2,w,0,-,-,1,4,w,1,2
        4,Wes,-,-,1,1,w,½,3,s,0,1.5
        5,Tia,1,s,0,2,w,0,-,-,1,1
    """,
    "signs after the number": """
        Pl,Name,R1,R2,R3
        1,Sol,5+/w,4=/b,2+/b
        2,Vic,3+/b,5+/b,1-/w
        3,Uma,2-/w,0+,4+/w
        4,Wes,0+,1=/w,3-/b
        5,Tia,1-/b,2-/w,0+
    """,
    "opponents by name": """
        Player,Round 1 opponent,Round 1 result,Round 2 opponent,Round 2 result,Round 3 opponent,Round 3 result
        Sol,Tia,2-0,Wes,1-1,Vic,2-1
        Vic,Uma,2-1,Tia,2-0,Sol,1-2
        Uma,Vic,1-2,Bye,,Wes,2-1
        Wes,Bye,2-0,Sol,1-1,Uma,1-2
        Tia,Sol,0-2,Vic,0-2,BYE,W
    """,
    "a row for the bye": "No,Name,R1,R2,R3\n1,Sol,W6,D5,W3\n2,BYE,,,\n3,Vic,W4,W6,L1\n4,Uma,L3,W2,W5\n5,Wes,W2,D1,L4\n6,Tia,L1,L3,W2\n",
    "a second line with the colours": "Pair,Name,R1,R2,R3\n1,Sol,W 5,D 4,W 2\n,R: 1800,W,B,W\n2,Vic,W 3,W 5,L 1\n,R: 1700,B,W,B\n"
    "3,Uma,L 2,B,W 4\n,R: 1600,W,,B\n4,Wes,B,D 1,L 3\n,R: 1500,,W,W\n5,Tia,L 1,L 2,B\n,R: 900,B,B,\n",
    "a second line with running totals": "#,Name,Rd 1,Rd 2,Rd 3\n1,Sol,W 5,B 4,W 2\n,1800,1.0,1.5,2.5\n2,Vic,B 3,W 5,B 1\n,1700,1.0,2.0,2.0\n"
    "3,Uma,W 2,BYE,B 4\n,1600,0.0,1.0,2.0\n4,Wes,BYE,W 1,W 3\n,1500,1.0,1.5,1.5\n5,Tia,B 1,B 2,BYE\n,900,0.0,0.0,1.0\n",
    "a colon": "No,Name,1,2,3\n1.,Sol,5:W,4:D,2:W\n2.,Vic,3:W,5:W,1:L\n3.,Uma,2:L,0:W,4:W\n4.,Wes,0:W,1:D,3:L\n5.,Tia,1:L,2:L,0:W\n",
}


def chart(header, win, loss, draw, bye):
    """Writes the evening as a wall chart, with a format for each result against the opponent's number."""
    cells = {name: [] for name in POINTS}
    for _, a, b, x, y in EVENING:
        for one, other, lead in ((a, b, x - y), (b, a, y - x)) if b else ():
            cells[one].append((draw if not lead else win if lead > 0 else loss).format(list(POINTS).index(other) + 1))
        cells[a] += [] if b else [bye]
    return "\n".join([header, *(",".join([name, *its]) for name, its in cells.items())]) + "\n"


WALL_CHARTS |= {
    "the result first": chart("Name,1,2,3", "1 {}", "0 {}", "½ {}", "1 BYE"),
    "the result, the colour and the opponent": chart("Name,1,2,3", "1W{}", "0S{}", "½W{}", "+"),
    "the opponent in brackets": chart("Name,1,2,3", "1 ({})", "0 ({})", "½ ({})", "free"),
    "two figures a round": chart("Name,Opp1,Res1,Opp2,Res2,Opp3,Res3", "{},1", "{},0", "{},0.5", "0,1"),
    "each player's own games": chart("Name,1.Rd,2.Rd,3.Rd", "{}w2", "{}b0", "{}w1", "-1"),
    "French, with forfeits": chart("Nom,R 1,R 2,R 3", "> {}B", "< {}N", "= {}B", "EXE"),
    "forfeits after a sign": chart("Name,1,2,3", "+F{}", "-F{}", "=W{}", "+PAB"),
    "go, with games by default": chart("Name,R1,R2,R3", "{}+!w0", "{}-!b0", "{}=/w2", "0+"),
    "a slash": chart("Name,1,2,3", "W/{}", "L/{}", "D/{}", "BYE"),
    "a word between": chart("Name,1,2,3", "W vs #{}", "L vs #{}", "D vs #{}", "BYE"),
    "bare signs after the number": chart("Name,1,2,3", "{}+", "{}-", "{}=", "0000 - U"),
    "a sign and a space": chart("Name,1,2,3", "+ {}", "- {}", "= {}", "BYE"),
    "a dash": chart("Name,1,2,3", "{}-W", "{}-L", "{}-D", "BYE"),
    "each player's own points": chart(
        "Name,Opp 1,Score 1,Opp 2,Score 2,Opp 3,Score 3", "{},2", "{},0", "{},1", "BYE,2"
    ),
    "Russian": chart("ФИО,Тур 1,Тур 2,Тур 3", "{}б1", "{}ч0", "{}б½", "+"),
    "Japanese": chart("氏名,1回戦,2回戦,3回戦", "○{}", "●{}", "△{}", "BYE"),
}


@pytest.mark.parametrize("name", WALL_CHARTS)
def test_a_wall_chart(name):
    plan = planned(WALL_CHARTS[name])
    (results,) = imported(WALL_CHARTS[name])
    assert (plan.shape, plan.is_sure, points(results), results.status) == ("wall chart", True, POINTS, "finished")
    assert not any(row.points_differ for row in plan.event(0).compared)


def test_what_a_wall_chart_has_and_c8site_has_not_is_named():
    text = WALL_CHARTS["letters"].replace("L2,B---", "L2,H---").replace("L2,BYE", "L2,U---")
    (results,) = imported(text, warnings=["left-out"])
    assert points(results) == POINTS | {"Uma": 3, "Tia": 0}
    assert (results.players["Uma"].sits_out, results.players["Tia"].dropped_after) == ((2,), 2)
    assert [row.standing.player for row in planned(text).event(0).compared if row.points_differ] == ["Uma", "Tia"]


def test_a_colour_with_no_result_is_a_game_still_to_be_played():
    text = "No,Name,1.Rd,2.Rd,3.Rd\n1,Sol,4w1,2b½,3w\n2,Tia,3b,1w½,4b\n3,Uma,2w,4b1,1b\n4,Vic,1b0,3w0,2w\n"
    (results,) = imported(text, warnings=["left-out"])
    assert points(results) == {"Sol": 4, "Uma": 3, "Tia": 1, "Vic": 0}
    assert (results.status, len(list(results.open_matches))) == ("running", 2)


def test_a_half_point_bye_is_named_among_other_things_that_are_left_out():
    text = "No,Name,R1,R2,R3\n1,Sol,2w,3w,4w1\n2,Tia,1b,4w,3w1\n3,Uma,4w,1b,2b0\n4,Vic,3b,2b,1b0\n5,Wes,-½,-1,-1\n"
    plan = planned(text)
    messages = [problem.message for problem in plan.all_problems(list(plan.events()))]
    assert [("no result" in each, "Wes's half-point" in each) for each in messages] == [(True, False), (False, True)]


LEAGUE = {"Sol": 7, "Tia": 6, "Vic": 3, "Uma": 1}
CROSSTABLES = {
    "by number": """
        Club championship;;;;;;;;
        Rk.;;Name;Rtg;1;2;3;4;Pts.;TB1
        1;FM;Sol;2100;*;1;1;½;2,5;3,25
        2;;Tia;2000;0;*;+;1;2;1,5
        3;;Vic;1900;0;-;*;1;1;0,5
        4;;Uma;1800;½;0;0;*;0,5;1,25
    """,
    "letters, in another order across": ",Uma,Sol,Tia,Vic\nSol,D,,W,W\nTia,W,L,,W\nVic,W,L,L,\nUma,,D,L,L\n",
    "scores": "Player,Sol,Tia,Vic,Uma,Total\nSol,X,2-1,2-0,1-1,7\nTia,1-2,X,2-0,2-1,6\nVic,0-2,0-2,X,2-0,3\nUma,1-1,1-2,0-2,X,1\nTotal,3,5,6,7,\n",
    "one half": "vs,Sol,Tia,Vic,Uma\nSol,,2:1,2:0,1:1\nTia,,,2:0,2:1\nVic,,,,2:0\nUma,,,,\n",
    "each player's own games": ",Sol,Tia,Vic,Uma\nSol,-,2,2,1\nTia,1,-,2,2\nVic,0,0,-,2\nUma,1,1,0,-\n",
    "initials across": "Nom,S,T,V,U,Pts\nSol,0,1,1,0.5,2.5\nTia,0,0,1,1,2\nVic,0,0,0,1,1\nUma,0.5,0,0,0,0.5\n",
    "numbers and no header for the names": ",,1,2,3,4\n1,Sol,x,1,1,=\n2,Tia,0,x,1,1\n3,Vic,0,0,x,1\n4,Uma,=,0,0,x\n",
    "a cell for each figure": "Name,Sol,,Tia,,Vic,,Uma,,Pts\nSol,,,2,1,2,0,1,1,7\nTia,1,2,,,2,0,2,1,6\nVic,0,2,0,2,,,2,0,3\nUma,1,1,1,2,0,2,,,1\n",
    "a row for the bye, and a note": "Nr,Name,1,2,3,4,5\n1,Sol,x,1,+,1,½\n2,Tia,0,x,+,1,1\n3,spielfrei,-,-,x,-,-\n4,Vic,0,0,+,x,1\n5,Uma,½,0,+,0,x\n\nBy,Kim Lund\n",
    "the winner's name": ",Sol,Tia,Vic,Uma\nSol,,Sol,Sol,draw\nTia,Sol,,Tia,Tia\nVic,,,,Vic\nUma,,,,\n",
    "the winner's name, twice": ",Sol,Tia,Vic,Uma\nSol,-,Sol,Sol,draw\nTia,Sol,-,Tia,Tia\nVic,Sol,Tia,-,Vic\nUma,draw,Tia,Vic,-\n",
    "rows that were sorted": "Lot,Name,1,2,3,4\n3,Sol,1,½,x,1\n1,Tia,x,1,0,1\n4,Vic,0,1,0,x\n2,Uma,0,x,½,0\n",
    "no header": "Sol,*,1,1,½\nTia,0,*,1,1R\nVic,0,0,*,1\nUma,½,0R,0,*\n",
    "a word and a score": ",Sol,Tia,Vic,Uma\nSol,,W 2-1,W 2-0,D 1-1\nTia,L 1-2,,W 2-0,W 2-1\nVic,L 0-2,L 0-2,,W 2-0\nUma,D 1-1,L 1-2,L 0-2,\n",
}


@pytest.mark.parametrize("name", CROSSTABLES)
def test_a_crosstable(name):
    plan = planned(CROSSTABLES[name])
    (results,) = imported(CROSSTABLES[name])
    assert (plan.shape, plan.is_sure, points(results)) == ("crosstable", True, LEAGUE)
    assert (results.settings.format, results.status) == ("round robin", "finished")
    assert not any(row.points_differ for row in plan.event(0).compared)


@pytest.mark.parametrize("gap", [" ", "", ", "])
def test_a_crosstable_in_which_all_met_twice(gap):
    text = "No;Name;1;2;3;4\n1;Sol;**;1_1;1_0;½_½\n2;Tia;0_0;**;1_1;1_½\n3;Vic;0_1;0_0;**;0_1\n4;Uma;½_½;0_½;1_0;**\n"
    (results,) = imported(text.replace("_", gap))
    assert (points(results), results.settings.meetings) == ({"Sol": 11, "Tia": 10, "Vic": 6, "Uma": 6}, 2)


def test_a_crosstable_of_home_and_away_matches():
    (results,) = imported(
        ",Sol,Tia,Uma,Vic\nSol,X,2-0,2-1,1-1\nTia,2-1,X,2-0,0-2\nUma,0-2,2-0,X,2-1\nVic,1-1,2-0,2-1,X\n", meetings="2"
    )
    assert points(results) == {"Sol": 11, "Vic": 11, "Tia": 6, "Uma": 6}


def test_a_crosstable_with_gaps_is_a_league_that_goes_on():
    text = CROSSTABLES["one half"].replace("Tia,,,2:0", "Tia,,,")
    (results,) = imported(text)
    assert [sorted(match.table.players) for _, match in results.open_matches] == [["Tia", "Vic"]]
    assert (results.status, imported(text, finished="yes")[0].status) == ("running", "finished")


def test_crosstables_below_one_another_are_an_event_each():
    one = CROSSTABLES["one half"].replace("vs", "")
    events = imported(
        f"Group A\n{one}\nGroup B\n{one.replace('Sol', 'Yan').replace('Tia', 'Zed').replace('Vic', 'Ali')}"
    )
    assert [(each.settings.name, each.standings[0].player) for each in events] == [
        ("Group A", "Sol"),
        ("Group B", "Yan"),
    ]


PLACES = {"Sol": 1, "Tia": 2, "Uma": 3, "Vic": 3, "Wes": 5}
PLACINGS = {
    "a service's export": "Participant Name,Seed,Final Rank,Challonge Username\nTia,1,2,t\nSol,2,1,s\nWes,3,5,\nUma,4,3,u\nVic,5,3,v\n",
    "tags": "placement,gamerTag,team\n1,Sol,North\n2,Tia,\n3,Uma,North\n3,Vic,\n5,Wes,\n",
    "ranges": "Platz;Spieler;Punkte\n1.;Sol;9\n2.;Tia;6\n3-4;Uma;3\n;Vic;3\n5.;Wes;0\n\n;Stand: Freitag;\n",
    "words": "Name,Finish\nSol,Champion\nTia,Runner-up\nUma,Top 4\nVic,Semi-finalist\nWes,5th\n",
    "one with no place": "Pos,Player\n1st,Sol\n2nd,Tia\nT3,Uma\nT3,Vic\n,Wes\n",
    "a record beside": "Rank,Name,Points,W-L-D,OMW%\n1,Sol,9,3-0-0,55%\n2,Tia,6,2-1-0,60%\n3,Uma,3,1-2-0,50%\n3,Vic,3,1-2-0,50%\n5,Wes,0,0-3-0,41%\n",
    "a streak beside": "Rank,Name,Streak\n1,Sol,W3\n2,Tia,W1\n3,Uma,L1\n3,Vic,W2\n5,Wes,L3\n",
    "a header that could be a side": "placing,name,local\n1,Sol,Hall\n2,Tia,Hall\n3,Uma,Hall\n3,Vic,Hall\n5,Wes,Hall\n",
    "grades in go": "Rank,Name,Pl\n2d,Sol,1\n1k,Tia,2\n3d,Uma,3\n5k,Vic,(3)\n9k,Wes,5\n",
    "results with no opponents": "Rank,Name,R1,R2,R3,Total\n1,Sol,1,1,1,3\n2,Tia,1,1,0,2\n3,Uma,0,0,1,1\n3,Vic,0,1,0,1\n5,Wes,0,0,0,0\n",
}


@pytest.mark.parametrize("name", PLACINGS)
def test_placings(name):
    (results,) = imported(PLACINGS[name])
    assert (planned(PLACINGS[name]).is_sure, results.placings_only, ranks(results)) == (True, True, PLACES)


@pytest.mark.parametrize(
    "text",
    [
        "Year,Winner,Runner-up,3rd place\n2019,Sol,Tia,Uma\n2020,Tia,Uma,\n",
        "Date,Venue,1st,2nd,3rd\n2019-05-03,Hall,Sol,Tia,Uma\n2020-05-03,Hall,Tia,Uma,-\n",
        "Player,2019,2020\nUma,3,2\nSol,1,\nTia,2,1\n",
        "Date,Player,Record\n2019-05-03,Uma,1-2\n2019-05-03,Sol,2-0-1\n2019-05-03,Tia,2-1\n2020-05-03,Uma,0-1\n2020-05-03,Tia,1-0\n",
        "Event,Player,W,D,L\nA,Uma,1,0,2\nA,Tia,2,0,1\nA,Sol,2,1,0\nB,Uma,0,0,1\nB,Tia,1,0,0\n",
    ],
)
def test_placings_by_a_row_or_a_column_for_each_event_or_by_records(text):
    assert [ranks(each) for each in imported(text)] == [{"Sol": 1, "Tia": 2, "Uma": 3}, {"Tia": 1, "Uma": 2}]


def test_a_season_that_tells_events_apart_is_still_their_season():
    events = imported('Name,Season,Event,Place\n"Sol,",2019,Cup,1\nTia,2019,Cup,2\nTia,2020,Cup,1\nSol,2020,Cup,2\n')
    assert [(each.settings.season, each.standings[0].player) for each in events] == [("2019", "Sol"), ("2020", "Tia")]


def test_divisions_with_their_own_places_are_an_event_each():
    text = "season,division,position,name,club\n2024,A,1,Sol,N\n2024,A,2,Tia,S\n2024,B,1,Uma,S\n2024,B,2,Vic,S\n2025,A,1,Uma,S\n2025,A,2,Sol,N\n"
    assert [ranks(each) for each in imported(text)] == [
        {"Sol": 1, "Tia": 2},
        {"Uma": 1, "Vic": 2},
        {"Uma": 1, "Sol": 2},
    ]


def test_a_long_league_that_is_listed_a_player_at_a_time():
    names = [
        a + b
        for a in ("Sol", "Tia", "Uma", "Vic")
        for b in (" Moss", " Reed", " Lund", " Hale", " Voss", " Park", " Dunn")
    ]
    text = "White,Black,Result\n" + "".join(f"{a},{b},1-0\n" for a, b in itertools.combinations(names, 2))
    assert 'Set "format" to round robin' in planned(text).event(0).problems[0].message
    (results,) = imported(text, format="round robin")
    assert (len(results.rounds), points(results)) == (27, {name: 3 * (27 - n) for n, name in enumerate(names)})


def test_first_and_last_names_are_joined():
    (results,) = imported("Rang;Vorname;Nachname\n1;Sol;Reed\n2;Sol;Moss\n")
    assert ranks(results) == {"Sol Reed": 1, "Sol Moss": 2}


def test_with_no_places_the_order_counts_if_the_organizer_says_so():
    assert not planned("Name,Pts\nSol,9\nTia,9\nUma,3\n").is_sure
    assert ranks(imported("Name\nSol\nTia\nUma\n", shape="placings")[0]) == {"Sol": 1, "Tia": 2, "Uma": 3}
    assert ranks(imported("Name,Pts\nUma,3\nSol,9\nTia,9\n", shape="placings")[0]) == {"Sol": 1, "Tia": 1, "Uma": 3}


def twice(header, first, second, row="{r},{a},{b},{x},{y}"):
    one, two = (rows(header, f"{key},{row}", f"{key},{row}".replace("{b}", "BYE")) for key in (first, second))
    return one + two.partition("\n")[2]


SCORES = "Player 1,Player 2,Wins 1,Wins 2"
SEVERAL = {
    "by name": (twice(f"Tournament,Round,{SCORES}", "Spring", "Autumn"), [("Spring", None), ("Autumn", None)]),
    "by date": (twice(f"Date,Round,{SCORES}", "03/05/2024", "17/05/2024"), [("Old 2024-05-03", "2024-05-03"), ("Old 2024-05-17", "2024-05-17")]),
    "one name on two days": (
        twice(f"Event,Date,Round,{SCORES}", "Friday,5/3/24", "Friday,5/17/24"), [("Friday", "2024-05-03"), ("Friday", "2024-05-17")]
    ),
    "by a spreadsheet's count of days": (
        twice(f"Date,Round,{SCORES}", 45415, 45429), [("Old 2024-05-03", "2024-05-03"), ("Old 2024-05-17", "2024-05-17")]
    ),
    "by an unknown header": (twice(f"cube_no,Round,{SCORES}", 7, 8), [("Old 7", None), ("Old 8", None)]),
    "by the day, with no rounds": (
        twice(f"played_at,{SCORES}", "2024-05-03 19:1{n}", "2024-05-10 19:1{n}", "{a},{b},{x},{y}"),
        [("Old 2024-05-03", "2024-05-03"), ("Old 2024-05-10", "2024-05-10")],
    ),
    "by the week, with no rounds": (twice(f"Week,{SCORES}", 1, 2, "{a},{b},{x},{y}"), [("Old 1", None), ("Old 2", None)]),
    "under headings": (
        "".join(f"{title}\n{MATCH_LISTS['snake case']}\n" for title in ("Spring Cup, 3 May 2024".replace(",", ""), "Autumn Cup")),
        [("Spring Cup 3 May 2024", "2024-05-03"), ("Autumn Cup", None)],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SEVERAL)
def test_several_events_in_one_list(name):
    text, expected = SEVERAL[name]
    events = imported(text)
    assert [(each.settings.name, each.settings.date and str(each.settings.date)) for each in events] == expected
    assert [points(each) for each in events] == [POINTS, POINTS]


@pytest.mark.parametrize(
    "text",
    [
        "season,player,seed,placement\n1,Sol,2,1\n1,Tia,1,2\n2,Tia,1,1\n2,Sol,2,2\n",
        "Place,Name\nSpring\n1,Sol\n2,Tia\nAutumn\n1,Tia\n2,Sol\n",
        "Year,Place,Name\n2019,1,Sol\n,2,Tia\n2020,1,Tia\n,2,Sol\n",
        "Place,Name,Club,Pts\n2019\n1,Sol,North,3\n2,Tia,South,0\n2020\n1,Tia,South,3\n2,Sol,North,0\n",
    ],
)
def test_several_events_in_one_list_of_placings(text):
    assert [ranks(each) for each in imported(text)] == [{"Sol": 1, "Tia": 2}, {"Tia": 1, "Sol": 2}]


# A double elimination of six, in which the two top seeds have byes: its round, the winner and the loser.
DOUBLE = [
    ("1", "Winners Quarter-Final", "Vic", "Wes"), ("1", "Winners Quarter-Final", "Uma", "Xia"),
    ("2", "Winners Semi-Final", "Sol", "Vic"), ("2", "Winners Semi-Final", "Tia", "Uma"),
    ("-1", "Losers Quarter-Final", "Vic", "Xia"), ("-1", "Losers Quarter-Final", "Uma", "Wes"),
    ("3", "Winners Final", "Sol", "Tia"), ("-2", "Losers Semi-Final", "Uma", "Vic"), ("-3", "Losers Final", "Tia", "Uma"),
    ("4", "Grand Final", "Tia", "Sol"), ("4", "Grand Final Reset", "Sol", "Tia"),
]  # fmt: skip


@pytest.mark.parametrize("label", [0, 1, None])
@pytest.mark.parametrize("order", ["as played", "the final first", "a bracket at a time"])
def test_a_double_elimination(label, order):
    matches = DOUBLE[::-1] if order == "the final first" else DOUBLE
    if order == "a bracket at a time" and label is not None:
        matches = sorted(DOUBLE, key=lambda match: match[0].startswith("-"))
    lines = (f"{'' if label is None else match[label] + ','}{match[2]},{match[3]},3-1\n" for match in matches)
    (results,) = imported(
        "Round," * (label is not None) + "Winner,Loser,Score\n" + "".join(lines), warnings=["score-capped"]
    )
    assert (results.settings.format, results.status) == ("double elimination", "finished")
    assert ranks(results) == {"Sol": 1, "Tia": 2, "Uma": 3, "Vic": 4, "Wes": 5, "Xia": 5}


def test_brackets_that_each_count_their_rounds_are_one_event():
    lines = (f"{n.lstrip('-')},{'Losers' if '-' in n else 'Winners'},{a},{b}\n" for n, _, a, b in DOUBLE)
    (results,) = imported("Round,Bracket,Winner,Loser\n" + "".join(lines))
    assert ranks(results) == {"Sol": 1, "Tia": 2, "Uma": 3, "Vic": 4, "Wes": 5, "Xia": 5}


def test_a_single_elimination_with_byes_has_two_third_places():
    (results,) = imported("Winner,Loser\nVic,Wes\nTia,Uma\nSol,Vic\nSol,Tia\n")
    assert (results.settings.format, results.settings.best_of, ranks(results)) == ("single elimination", 1, PLACES)


def test_a_knock_out_as_tennis_writes_it():
    text = "round,winner,loser,score\nR32,Yan,Zed,6-4 2-1 RET\nR16,Xia,Yan,6-5(4)\nQF,Vic,Xia,6-1 6-1\nSF,Sol,Vic,W/O\nSF,Tia,Uma,6-1 6-1\nF,Sol,Tia,6-1 6-2\n"
    (results,) = imported(text, warnings=["score-capped"])
    winners = [[match.winner for match in round_.matches if len(match.table.players) > 1] for round_ in results.rounds]
    assert winners == [["Yan"], ["Xia"], ["Vic"], ["Sol", "Tia"], ["Sol"]]


def test_divisions_that_never_meet_are_an_event_each():
    header = "match_id,edition_id,category_id,round,winner1_id,winner2_id,loser1_id,loser2_id,notes\n"
    draw = "m,1,{0},SF,p{0}1,,p{0}2\nm,1,{0},SF,p{0}3,,p{0}4\nm,1,{0},F,p{0}1,,p{0}3\n"
    events = imported(header + draw.format(1) + draw.format(2))
    assert [ranks(each) for each in events] == [{f"p{n}1": 1, f"p{n}3": 2, f"p{n}2": 3, f"p{n}4": 3} for n in (1, 2)]


def test_with_no_header_an_event_that_passes_midnight_goes_by_its_name():
    night = (
        "{0},Sol,Tia,2,0,2024-0{1}-03 23:00\n{0},Uma,Vic,2,1,2024-0{1}-03 23:00\n{0},Sol,Uma,0,2,2024-0{1}-04 00:10\n"
    )
    events = imported(night.format("Spring", 4) + night.format("Autumn", 9), "B=Player 1", "C=Player 2")
    assert [(each.settings.name, each.standings[0].player) for each in events] == [("Spring", "Uma"), ("Autumn", "Uma")]


def test_a_match_for_third_place():
    text = "Round,Winner,Loser\n1,Vic,Wes\n2,Sol,Vic\n2,Tia,Uma\n3,Sol,Tia\n0,Vic,Uma\n"
    assert ranks(imported(text)[0]) == PLACES | {"Uma": 4}


def test_two_rounds_of_swiss_are_no_knock_out_and_not_finished():
    (results,) = imported("Round,Winner,Loser\n1,Sol,Tia\n1,Uma,Vic\n2,Sol,Uma\n2,Tia,Vic\n")
    assert (results.settings.format, results.status) == ("swiss", "running")


@pytest.mark.parametrize(("semi", "final"), [("Semifinals", "Finals"), (4, 5)])
def test_a_top_cut_leaves_the_swiss_points_alone(semi, final):
    cut = [(semi, "Sol", "Wes", 2, 0), (semi, "Uma", "Vic", 2, 1), (final, "Sol", "Uma", 0, 2)]
    (results,) = imported(rows(f"Round,{SCORES}", "{r},{a},{b},{x},{y}", "{r},{a},BYE,,", None, EVENING + cut))
    assert (points(results), results.settings.top_cut, results.standings[0].player) == (POINTS, 4, "Uma")


def test_a_top_cut_that_a_column_of_stages_shows():
    swiss = rows(f"Stage,Round,{SCORES}", "Swiss,{r},{a},{b},{x},{y}", "Swiss,{r},{a},BYE,,")
    (results,) = imported(swiss + "Top 4,1,Sol,Wes,2,0\nTop 4,1,Uma,Vic,2,1\nTop 4,2,Sol,Uma,0,2\n")
    assert (points(results), results.settings.top_cut, results.standings[0].player) == (POINTS, 4, "Uma")


def test_a_cut_is_not_looked_for_if_the_organizer_says_that_there_was_none():
    cut = [(4, "Sol", "Wes", 2, 0), (4, "Uma", "Vic", 2, 1), (5, "Sol", "Uma", 0, 2)]
    text = rows(f"Round,{SCORES}", "{r},{a},{b},{x},{y}", "{r},{a},BYE,,", None, EVENING + cut)
    assert points(imported(text, **{"top cut": "no"})[0])["Uma"] == 12


def test_larger_tables_with_a_row_each():
    text = "Round,Player 1,Player 2,Player 3,Player 4,Winner\n1,Sol,Tia,Uma,Vic,Uma\n1,Wes,Xia,Yan,,Wes\n"
    (results,) = imported(text, warnings=["lost-slip"] * 2)
    assert [(match.table.players, match.winner) for match in results.rounds[0].matches] == [
        (("Sol", "Tia", "Uma", "Vic"), "Uma"),
        (("Wes", "Xia", "Yan"), "Wes"),
    ]


def test_an_event_that_is_too_small_is_named_and_left_out():
    (results,) = imported(SEVERAL["by name"][0].partition("Autumn,1,Uma")[0], warnings=["left-out"])
    assert results.settings.name == "Spring"


@pytest.mark.parametrize(
    ("slip", "code"), [(("3,Uma", "3,Uma."), "same-person"), (("1,Sol", "#REF!,Sol"), "round-missing")]
)
def test_a_slip_in_a_match_list_is_named(slip, code):
    (results,) = imported(MATCH_LISTS["snake case"].replace(*slip), warnings=[code])
    assert (points(results)["Sol"], results.settings.top_cut) == (7, None)


def test_a_name_has_its_most_common_spelling():
    assert points(imported(MATCH_LISTS["snake case"].replace("1,Sol", "1,SOL"))[0]) == POINTS


def test_more_rounds_may_be_to_come():
    assert imported(MATCH_LISTS["snake case"], rounds="4")[0].next_number == 4


@pytest.mark.parametrize(
    ("result", "forfeits"),
    [("0--1", ("Tia",)), ("DQ-0", ("Sol",)), ("+/-", ("Tia",)), ("0F-1F", ("Sol",)), ("Tia forfeited the match", ("Tia",)),
     ('"Sol forfeited the match, Tia forfeited the match"', ("Sol", "Tia")), ("Sol won by forfeit", ("Tia",)), ("2-0 (forfeit)", ("Tia",)),
     ("w/o-def", ("Tia",)), ("def-w/o", ("Sol",)), ("bye-1", ("Sol",))],
)  # fmt: skip
def test_forfeits(result, forfeits):
    (results,) = imported(f"Round,Player 1,Player 2,Result\n1,Sol,Tia,{result}\n1,Uma,Vic,2-0\n")
    assert results.event.rounds[0].tables[0].forfeits == forfeits


@pytest.mark.parametrize(("mark", "forfeits"), [("yes", ("Tia",)), ("Tia", ("Tia",)), ("no", ())])
def test_a_column_of_forfeits(mark, forfeits):
    (results,) = imported(f"Winner,Loser,Forfeit\nSol,Tia,{mark}\nUma,Vic,\n")
    assert results.event.rounds[0].tables[0].forfeits == forfeits


def test_each_games_own_score():
    (results,) = imported(
        'date,winner,loser,score\n2024-05-03,Sol,Tia,"11-3, 9-11, 11-8"\n2024-05-03,Uma,Vic,"11-7, 11-7"\n'
    )
    assert [table.wins for table in results.event.rounds[0].tables] == [(2, 1), (2, 0)]


@pytest.mark.parametrize(("cell", "warnings"), [("0:", []), (":", []), ("-BYE", []), ("=BYE", ["left-out"])])
def test_a_round_with_no_opponent_and_no_win(cell, warnings):
    (results,) = imported(WALL_CHARTS["a colon"].replace("2:L,0:W,", f"2:L,{cell},"), warnings=warnings)
    assert points(results) == POINTS | {"Uma": 3}


def test_a_round_that_cannot_be_read_is_not_passed_over():
    plan = planned("Name,R1,R2,R3\nSol,4~,W2,W3\nTia,3~,L1,W4\nUma,2~,W4,L1\nVic,1~,L3,L2\n")
    assert [problem.code for problem in plan.all_problems(list(plan.events()))] == ["bad-score"]


def test_a_total_may_say_what_it_is_out_of():
    plan = planned("Name,1,2,3,4,Points\nSol,X,1,1,1/2,2.5/3\nTia,0,X,1,1,2/3\nVic,0,0,X,1,1/3\nUma,1/2,0,0,X,0.5/3\n")
    assert [(row.points, row.file_points) for row in plan.event(0).compared] == [(2.5, 2.5), (2, 2), (1, 1), (0.5, 0.5)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,1,1,2,2,3,3,4,4\nSol,*,*,1,1,1,0,½,½\nTia,0,0,*,*,1,1,1,½\nVic,0,1,0,0,*,*,0,1\nUma,½,½,0,½,1,0,*,*\n",
        "Sol,* *,1 1,1 0,½ ½\nTia,0 0,* *,1 1,1 ½\nVic,0 1,0 0,* *,0 1\nUma,½ ½,0 ½,1 0,* *\n",
    ],
)
def test_two_meetings_under_a_doubled_header_or_none(text):
    assert points(imported(text)[0]) == {"Sol": 11, "Tia": 10, "Vic": 6, "Uma": 6}


def test_groups_whose_headers_share_only_their_ends():
    group = "Participants,{0}So,{0}Ti,{0}Vi,{0}Um,Points\n{0}Sol,,1,1,½,2.5\n{0}Tia,0,,1,1,2\n{0}Vic,0,0,,1,1\n{0}Uma,½,0,0,,0.5\n"
    events = imported(f"Group 1\n{group.format('')}Group 2\n{group.format('4')}")
    assert [points(each) for each in events] == [LEAGUE, {f"4{name}": its for name, its in LEAGUE.items()}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Club,Pts\nSol,North,9\nTia,South,9\nUma,North,3\n", [1, 1, 3]),
        ("Name,Pts,Buchholz\nSol,9,12\nTia,9,10\nUma,3,10\n", [1, 2, 3]),
        ("Name,LastRank,Points\nSol,1st,9\nTia,3rd,6\nUma,2nd,3\n", [1, 2, 3]),
        ("Seed,Name,Wins\n1,Uma,0\n2,Sol,2\n3,Tia,1\n", [1, 2, 3]),
        ("player_id,Name,Pts\n1,Uma,0\n2,Sol,6\n3,Tia,3\n", [1, 2, 3]),
        ("player1,win,loss,draw\nUma,0,2,0\nTia,1,1,0\nSol,2,0,0\n", [1, 2, 3]),
    ],
)
def test_with_no_places_only_results_part_the_players(text, expected):
    assert ranks(imported(text)[0]) == dict(zip(("Sol", "Tia", "Uma"), expected, strict=True))


def test_a_number_that_groups_boards_is_no_round():
    (results,) = imported("matchId,home,away,result\n1,Sol,Tia,1-0\n1,Uma,Vic,0-1\n2,Wes,Xia,1-0\n2,Yan,Zed,0-1\n")
    assert len(results.rounds) == 1


def test_last_names_in_a_match_list():
    header = "P1 First Name,P1 Last Name,P2 First Name,P2 Last Name,Result\n"
    (results,) = imported(header + "Sol,Reed,Tia,Lund,2-0\nSol,Moss,Vic,Hale,0-2\n")
    assert points(results) == {"Sol Reed": 3, "Vic Hale": 3, "Tia Lund": 0, "Sol Moss": 0}


def test_a_figure_that_tells_two_players_apart_stays():
    assert "Sol (2)" in points(imported(MATCH_LISTS["snake case"].replace("Tia", "Sol (2)"))[0])


@pytest.mark.parametrize("word", ["def", "def.", "d", "bt"])
def test_a_word_for_defeated(word):
    text = "Player 1,Result,Player 2\nVic,{0},Wes\nTia,{0},Uma\nSol,{0},Vic\nSol,{0},Tia\n"
    assert ranks(imported(text.format(word))[0]) == PLACES


CUP = "Round,Home,Away,Score\n1,Vic,Wes,2-0\n2,Tia,Uma,1-1\n2,Uma,Tia,0-2\n2,Sol,Vic,2-1\n3,Sol,Tia,2-0\n"


def test_of_a_drawn_match_in_a_knock_out_the_replay_is_kept():
    (results,) = imported(CUP, warnings=["left-out"])
    assert (results.settings.format, ranks(results)) == ("single elimination", PLACES)


def test_a_knock_out_may_have_its_final_to_come():
    (results,) = imported(CUP.replace("2,Tia,Uma,1-1\n", "").replace("Sol,Tia,2-0", "Sol,Tia,"))
    assert (results.settings.format, results.status) == ("single elimination", "running")


@pytest.mark.parametrize(
    ("header", "main", "plate"), [("Round", "Round ", "Plate round "), ("Draw,Round", "Main,", "Plate,")]
)
def test_a_plate_is_an_event_of_its_own(header, main, plate):
    matches = (
        "M1,Sol,Zed M1,Tia,Yan M1,Uma,Xia M1,Vic,Wes P1,Wes,Zed P1,Xia,Yan M2,Sol,Vic M2,Tia,Uma P2,Wes,Xia M3,Sol,Tia"
    )
    lines = (f"{main if match[0] == 'M' else plate}{match[1:]}\n" for match in matches.split())
    cup, second = imported(f"{header},Winner,Loser\n" + "".join(lines))
    assert ranks(cup) == PLACES | {"Xia": 5, "Yan": 5, "Zed": 5}
    assert (second.settings.name, ranks(second)) == ("Old Plate", {"Wes": 1, "Xia": 2, "Yan": 3, "Zed": 3})


@pytest.mark.parametrize("title", ["Season", "Draft"])
def test_a_column_about_each_player_splits_no_ranking(title):
    (results,) = imported(f"Rank,Name,{title}\n1,Sol,40\n2,Tia,31\n3,Uma,12\n3,Vic,12\n5,Wes,2\n")
    assert ranks(results) == PLACES


def test_a_host_is_no_opponent_and_a_shared_place_may_be_an_average():
    nights = (
        "Home,Game,Place,Player,Prize,Bounty\nSol,1,1,Sol,9,2\nSol,1,2.5,Tia,3,0\nSol,1,2.5,Uma,3,1\nSol,1,4,Vic,0,0\n"
    )
    first, second = imported(nights + "Tia,2,1,Tia,9,2\nTia,2,2,Sol,3,1\n", "Game=Event")
    assert (ranks(first), ranks(second)) == ({"Sol": 1, "Tia": 2, "Uma": 2, "Vic": 4}, {"Tia": 1, "Sol": 2})


@pytest.mark.parametrize("bye", ["3,Wes,,,", ",Wes,-,-,-"])
def test_a_player_who_sits_alone_has_a_bye(bye):
    (results,) = imported(f"Table,Player 1,P1 Wins,Player 2,P2 Wins\n1,Sol,2,Tia,0\n2,Uma,1,Vic,2\n{bye}\n")
    assert points(results) == {"Sol": 3, "Vic": 3, "Wes": 3, "Tia": 0, "Uma": 0}


@pytest.mark.parametrize(
    ("header", "won", "drawn", "lost"),
    [
        ("P1 result,P2 result", "win,loss", "tie,tie", "loss,loss"),
        ("P1 result,P2 result", "2.0,0.0", "1.0,1.0", "0.0,0.0"),
        ("Result", "1 - 0", "½ - ½", "0 - 0"),
    ],
)
def test_both_may_lose(header, won, drawn, lost):
    (results,) = imported(f"Round,P1,P2,{header}\n1,Sol,Tia,{won}\n1,Uma,Vic,{drawn}\n1,Wes,Xia,{lost}\n")
    assert points(results) == {"Sol": 3, "Tia": 0, "Uma": 1, "Vic": 1, "Wes": 0, "Xia": 0}


def test_another_games_points_are_left_out():
    text = rows("Round,P1,P2,Score,P1 game points,P2 game points", "{r},{a},{b},{x}-{y},1{x},1{y}", "{r},{a},BYE")
    (results,) = imported(text, warnings=["left-out"])
    assert (points(results), results.settings.points) == (POINTS, False)


def test_the_rounds_of_a_wall_chart_need_no_numbers():
    (results,) = imported("Pair,Name,Round,Round\n1,Sol,W 3,W 2\n2,Tia,W 4,L 1\n3,Uma,L 1,D 4\n4,Vic,L 2,D 3\n")
    assert points(results) == {"Sol": 6, "Tia": 3, "Uma": 1, "Vic": 1}


def test_four_columns_of_names_are_not_taken_for_two():
    seats = itertools.islice(itertools.cycle(["Sol", "Tia", "Uma", "Vic", "Wes"]), 24)
    plan = planned("E,S,W,N,x,y\n" + ("{},{},{},{},2,0\n{},{},{},{},0,2\n" * 3).format(*seats))
    assert (len(plan.main.columns("Player 3", "Player 4")), plan.missing_roles) == (2, ["Result"])


@pytest.mark.parametrize("finals", ["Sol,Tia", "Tia,Sol Sol,Tia"])
def test_a_grand_final_may_be_listed_before_the_losers_side(finals):
    matches = f"Sol,Vic Tia,Uma Sol,Tia {finals} Uma,Vic Tia,Uma"
    (results,) = imported("\n".join(["Winner,Loser", *matches.split()]))
    assert (results.settings.format, ranks(results)) == ("double elimination", {"Sol": 1, "Tia": 2, "Uma": 3, "Vic": 4})


def duels(header, won, lost, drawn):
    return f"Round,P1,P2,{header}\n1,Sol,Tia,{won}\n1,Uma,Vic,{lost}\n2,Vic,Sol,{lost}\n2,Tia,Uma,{drawn}\n"


TWO_ROUNDS = {
    "3, 1 and 0 points": duels("Result", 3, 0, 1),
    "2, 1 and 0 points": duels("Result", 2, 0, 1),
    "1, 0 and -1": duels("Result", 1, -1, 0),
    "results beside tallies": duels("P1 result,P1 score,P2 result,P2 score", "Win,90,Loss,90", "Loss,9,Win,75", "Draw,70,Draw,60"),
    "a code beside the games": duels("Winner,Score 1,Score 2", "0,2,0", "1,1,2", ",1,1"),
    "rounds side by side": "Round 1,,,,Round 2\nP1,P2,Score,,P1,P2,Score\nSol,Tia,2-0,,Sol,Vic,2-1\nUma,Vic,1-2,,Tia,Uma,1-1\n",
    "an opponent for each round": ",Round 1,,Round 2\nPlayer,Opponent,Result,Opponent,Result\nSol,Tia,W,Vic,W\nTia,Sol,L,Uma,D\nUma,Vic,L,Tia,D\nVic,Uma,W,Sol,L\n",
    "numbered opponents": "Player,Opponent 1,Result 1,Opponent 2,Result 2\nSol,Tia,W,Vic,W\nTia,Sol,L,Uma,D\nUma,Vic,L,Tia,D\nVic,Uma,W,Sol,L\n",
    "a name and a team for each": "Name,Team,Score,Name,Team,Score\nSol,A,2,Tia,B,0\nUma,A,1,Vic,B,2\nSol,A,2,Vic,B,1\nTia,B,1,Uma,A,1\n",
    "games as each seat's result": "Round,Table,Player,Result\n1,1,Sol,2\n1,1,Tia,0\n1,2,Uma,1\n1,2,Vic,2\n2,1,Sol,2\n2,1,Vic,1\n2,2,Tia,1\n2,2,Uma,1\n",
    "totals below a crosstable": ",Sol,Tia,Uma,Vic\nSol,,W,,W\nTia,L,,D,\nUma,,D,,L\nVic,L,,W,\nLosses,0,1,1,1\n",
}  # fmt: skip


@pytest.mark.parametrize("name", TWO_ROUNDS)
def test_two_rounds(name):
    (results,) = imported(TWO_ROUNDS[name])
    assert points(results) == {"Sol": 6, "Vic": 3, "Tia": 1, "Uma": 1}


@pytest.mark.parametrize("cells", [("P1 won", 1, 0, ""), ("Winner", "Sol", 2, -1)])
def test_a_figure_for_who_won(cells):
    assert points(imported(duels(*cells))[0]) == {"Sol": 6, "Vic": 3, "Tia": 0, "Uma": 0}


def test_a_place_at_each_table_names_its_winner():
    seats = "1,1,Sol,1 1,1,Tia,2 1,1,Uma,3 1,2,Vic,2 1,2,Wes,1 1,2,Xia,3"
    (results,) = imported("\n".join(["Round,Table,Player,Place", *seats.split()]), warnings=["lost-slip"] * 2)
    assert points(results) == {"Sol": 3, "Wes": 3, "Tia": 0, "Uma": 0, "Vic": 0, "Xia": 0}


@pytest.mark.parametrize(
    "text",
    [
        "Rank,Name,,Rank,Name\n1,Sol,,3,Vic\n2,Tia,,5,Wes\n3,Uma\n",
        "Rank,Name,Place\n1,Tia,2\n2,Sol,1\n3,Wes,5\n4,Uma,3\n5,Vic,3\n",
        "TeamID,TeamPlayers1Name,Rank\n71,Sol,1\n72,Tia,2\n73,Uma,3\n74,Vic,3\n75,Wes,5\n",
    ],
)
def test_places_among_columns_like_them(text):
    assert [ranks(results) for results in imported(text)] == [PLACES]


def test_a_year_a_month_and_a_game_are_no_date():
    lines = (f"2015,9,{game},{place}\n" for game in (1, 2) for place in ("1,Sol", "2,Tia"))
    events = imported("Year,Month,Game,Place,Name\n" + "".join(lines), "Year=Event", "Month=Event", "Game=Event")
    assert [(each.settings.name, each.settings.date) for each in events] == [
        ("Old 2015 9 1", None),
        ("Old 2015 9 2", None),
    ]


def test_a_table_at_the_side_that_is_not_read_is_named():
    imported(TWO_ROUNDS["rounds side by side"].replace("Score\n", "Score,Notes\n"), warnings=["left-out"])


def test_each_section_of_a_wall_chart_has_its_own_numbers():
    chart = "{0},1,Sol {0},W3,W2\n{0},2,Tia {0},W4,L1\n{0},3,Uma {0},L1,D4\n{0},4,Vic {0},L2,D3\n"
    events = imported("Section,No,Name,R1,R2\n" + chart.format("Open") + chart.format("Minor"))
    assert [(each.settings.name, list(points(each).values())) for each in events] == [
        (name, [6, 3, 1, 1]) for name in ("Open", "Minor")
    ]


def test_a_dash_between_the_games_is_no_result():
    assert points(imported(rows("Round,Home,,,,Away", "{r},{a},{x},-,{y},{b}", "{r},{a},2,-,0,BYE"))[0]) == POINTS


def test_a_round_that_ends_with_a_loss_for_both_is_no_knock_out():
    assert imported("P1,P2,Result\nSol,Tia,1-0\nUma,Vic,L-L\n")[0].settings.format == "swiss"


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (("24-09-27", "24-10-04"), ["2024-09-27", "2024-10-04"]),
        (("27/09/24", "04/10/24"), ["2024-09-27", "2024-10-04"]),
        (("98-09-27", "99-10-04"), ["1998-09-27", "1999-10-04"]),
        (("27.09.24", "04.10.25"), ["2024-09-27", "2025-10-04"]),
        (("24-09-27", "25-10-26"), ["None", "None"]),
        (("14/05/19", "13/05/22"), ["None", "None"]),
    ],
)
def test_a_year_of_two_figures_counts_only_if_the_column_shows_where_it_stands(cells, dates):
    text = "Date,Place,Name\n" + "".join(f"{cell},1,Sol\n{cell},2,Tia\n" for cell in cells)
    events = imported(text, warnings=["bad-date"] * dates.count("None"))
    assert [str(each.settings.date) for each in events] == dates


@pytest.mark.parametrize("cell", ["#N/A", "-"])
def test_a_player_may_have_no_place(cell):
    text = f"Season,Name,Place\n1,Sol,1\n1,Tia,2\n1,Uma,{cell}\n" + "".join(f"2,{name},{cell}\n" for name in POINTS)
    (results,) = imported(text, warnings=["left-out"])
    assert [player.final_place for player in results.event.players] == [1, 2, None]


def under_headings(heading, numbers=(1, 2, 3)):
    """Writes the evening with a heading and a header for each round."""
    each = {n: [match for match in EVENING if match[0] == n] for n in numbers}
    return "".join(
        rows(f"{heading.format(n)}\nWhite,Black,Result", "{a},{b},{x}-{y}", "{a},BYE,", None, its)
        for n, its in each.items()
    )


@pytest.mark.parametrize("heading", ["{}. Runde am 9. Mai", "Uitslagen ronde {}", "2024-05-0{}", ""])
def test_rounds_under_their_own_headers_are_one_event(heading):
    (results,) = imported(under_headings(heading, (3, 2, 1) if "nde" in heading else (1, 2, 3)))
    assert (points(results), {*results.event.rounds[0].tables[0].players}) == (POINTS, {"Sol", "Tia"})


def test_pairings_below_the_standings_are_read():
    standings = "Place,Name,Points\n" + "".join(
        f"{n},{name},{its}\n" for n, (name, its) in enumerate(POINTS.items(), 1)
    )
    (results,) = imported(standings + under_headings("Round {}"), warnings=["left-out"])
    assert points(results) == POINTS


@pytest.mark.parametrize(("header", "cells"), [("Result", "–"), ("Wins 1,Wins 2", "–,–")])
def test_a_long_dash_is_no_forfeit(header, cells):
    won = "2-0" if header == "Result" else "2,0"
    (results,) = imported(f"Round,Home,Away,{header}\n1,Sol,Tia,{won}\n1,Uma,Vic,{cells}\n")
    assert (points(results), len(list(results.open_matches))) == ({"Sol": 3, "Tia": 0, "Uma": 0, "Vic": 0}, 1)


def test_a_double_elimination_from_which_someone_went_home():
    pairs = "Sol Zed,Tia Yan,Uma Xi,Vic Wes,Zed Yan,Wes Xi,Sol Tia,Uma Vic,Tia Wes,Sol Uma,Vic Tia,Uma Vic,Sol Uma"
    (results,) = imported("Winner,Loser\n" + pairs.replace(",", "\n").replace(" ", ","))
    assert results.settings.format == "double elimination"
    assert [row.player for row in results.standings][:5] == ["Sol", "Uma", "Vic", "Tia", "Wes"]


def test_a_draw_may_be_replayed_in_its_round():
    text = "Round,White,Black,Result\n1,Sol,Tia,½-½\n1,Uma,Vic,1-0\n1,Wes,Xi,1-0\n1,Tia,Sol,0-1\n"
    (results,) = imported(text, warnings=["left-out"])
    assert points(results) == {"Sol": 3, "Uma": 3, "Wes": 3, "Tia": 0, "Vic": 0, "Xi": 0}


@pytest.mark.parametrize(
    "text",
    [
        "Pool,Name,1,2,3,4\nA,Sol,x,1,1,½\nA,Tia,0,x,1,1\nA,Vic,0,0,x,1\nA,Uma,½,0,0,x\n"
        "B,Wes,x,1,1,1\nB,Xi,0,x,1,1\nB,Yan,0,0,x,1\nB,Zed,0,0,0,x\n",
        "Box 1,,A,B,C,D\nA,Sol,,1,1,½\nB,Tia,0,,1,1\nC,Vic,0,0,,1\nD,Uma,½,0,0,\n"
        "Box 2,,A,B,C,D\nA,Wes,,1,1,1\nB,Xi,0,,1,1\nC,Yan,0,0,,1\nD,Zed,0,0,0,\n",
    ],
)
def test_groups_that_a_column_or_a_corner_names(text):
    assert list(map(points, imported(text))) == [LEAGUE, {"Wes": 9, "Xi": 6, "Yan": 3, "Zed": 0}]


@pytest.mark.parametrize(("title", "yes", "no"), [("Draw", "TRUE", "FALSE"), ("Tie?", "yes", "")])
def test_a_column_that_marks_the_draws(title, yes, no):
    (results,) = imported(rows(f"Winner,Loser,{title}", "{w},{l}," + no, "{a},BYE," + no, "{a},{b}," + yes))
    assert points(results) == POINTS


def test_any_column_may_split_a_list_with_no_rounds_into_whole_events():
    nights = (rows("", name + ",{a},{b},{x}-{y}", name + ",{a},BYE,").lstrip() for name in ("Red", "Blue", "Gold"))
    assert list(map(points, imported("Box,Home,Away,Result\n" + "".join(nights)))) == [POINTS] * 3


def test_an_event_begins_where_rounds_or_places_begin_again_below_an_empty_row():
    text = MATCH_LISTS["snake case"]
    assert list(map(points, imported(text + "\n" + text.partition("\n")[2]))) == [POINTS] * 2
    events = imported("Place,Name\n1,Sol\n2,Tia\n\n1,Tia\n2,Sol\n")
    assert list(map(ranks, events)) == [{"Sol": 1, "Tia": 2}, {"Tia": 1, "Sol": 2}]


def test_a_loss_to_the_tenth_player_is_no_bye():
    names = ["Sol", "Tia", "Uma", "Vic", "Wes", "Xi", "Yan", "Zed", "Ada", "Ben"]
    text = "Name,R1\n" + "".join(f"{name},{11 - n} {int(n > 5)}\n" for n, name in enumerate(names, 1))
    (results,) = imported(text, "R1=Round 1")
    assert points(results) == dict.fromkeys(names[:5], 0) | dict.fromkeys(names[5:], 3)


REFUSED = {
    "namesakes, whom a figure parts": (
        "Name,R1,R2,Wins\nSol,W4,W2,2\nTia,W3,L1,1\nSol,L2,W4,1\nUma,L1,L3,0\nVic,W6,BYE,2\nWes,L5,,0\n", "given-twice", ["Sol"]
    ),
    "a winner that could be either": (duels("Winner", 0, 1, ""), "bad-score", ['the role "Result"']),
    "a slip in a table at the side": (TWO_ROUNDS["rounds side by side"].replace("1-1", "soon"), "bad-score", ["soon"]),
    "both lost": (CROSSTABLES["by number"].replace("*;1;1;½", "*;0;1;½"), "contradiction", ["Sol", "Tia", "F3", "E4"]),
    "other scores": (CROSSTABLES["scores"].replace("Tia,1-2", "Tia,0-2"), "contradiction", ["C2", "B3"]),
    "home and away": (CROSSTABLES["scores"].replace("Tia,1-2", "Tia,2-0"), "contradiction", ['"meetings"']),
    "both won a round": (WALL_CHARTS["letters"].replace("L1,L2", "W1,L2"), "contradiction", ["Sol", "Tia", "E2", "E6"]),
    "no such opponent": (WALL_CHARTS["letters"].replace("L2,BYE", "L2,W9"), "unknown-player", ["W9"]),
    "a comma in a name": (MATCH_LISTS["snake case"].replace("1,Uma", "1,Moss, Uma"), "row-too-long", ["more cells than the header"]),
    "a score that became a date": (CROSSTABLES["one half"].replace("2:1,2:0", "02-Jan,2:0"), "became-date", ["02-Jan"]),
    "a place that became a formula": ("Place,Name\n#NAME?,Sol\n2,Tia\n3,Uma\n", "bad-score", ["#NAME?", "a place"]),
    "points that decide the places": ("Name,Pts\nSol,9x\nTia,6\nUma,3\nVic,1\n", "bad-score", ["9x"]),
    "places that begin again": ("Place,Name\n1,Sol\n2,Tia\n1,Uma\n2,Vic\n", "contradiction", ["begin again", "a row above"]),
    "a word for a score": (MATCH_LISTS["snake case"].replace("Tia,2,0", "Tia,two,0"), "bad-score", ['"two"']),
    "events that nothing tells apart": (
        MATCH_LISTS["snake case"] + MATCH_LISTS["snake case"].partition("\n")[2].replace("Sol", "Yan") * 30, "seated-twice", ["several events"]
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSED)
def test_one_cause_gives_one_message(name):
    text, code, words = REFUSED[name]
    plan = planned(text)
    (problem,) = plan.all_problems(list(plan.events()))
    assert (problem.severity, problem.code, [word for word in words if word not in problem.message]) == (
        "error",
        code,
        [],
    )
    assert not re.search(r"\bsheet", problem.message)


@pytest.mark.parametrize("order", [1, -1])
def test_one_round_may_have_a_row_a_match_and_another_a_row_a_seat(order):
    by_match = "Table,Player 1,Player 2,Wins 1,Wins 2\n1,Sol,Tia,2,0\n2,Uma,Vic,1,2\n"
    by_seat = "Table,Player,Wins,Result\n1,Sol,2,W\n1,Vic,1,L\n2,Tia,0,L\n2,Uma,2,W\n"
    text = "\n".join(f"Round {n}\n{rows}" for n, rows in enumerate([by_match, by_seat][::order], 1))
    (results,) = imported(text, shape="match list")
    assert points(results) == {"Sol": 6, "Vic": 3, "Uma": 3, "Tia": 0}


@pytest.mark.parametrize("cell", ["", "n/a", "-"])
def test_a_missing_first_place_is_not_passed_over(cell):
    (results,) = imported(f"Place,Name,Pts\n{cell},Sol,9\n2,Tia,6\n3,Uma,3\n4,Vic,1\n", warnings=["left-out"])
    assert ranks(results)["Tia"] < ranks(results)["Sol"]
