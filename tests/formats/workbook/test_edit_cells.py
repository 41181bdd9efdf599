"""A fact goes into the sheet's own columns in their own form, and never over a formula or an unread cell."""

import datetime as dt
import re
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from c8site.editing.session import file_with_event
from c8site.formats.workbook.edit.book import retype_cell
from c8site.load import load
from c8site.problems import Place, Refused
from tests.formats.workbook import layouts
from tests.formats.workbook.layouts import ADA, BEN, CY, DEE, GUS, PLAYERS, SETTINGS, WINS
from tests.helpers import c8, rezip, rows_of, write

MATCH, PAD = ["Player 1", "Player 2"], ["Table", "Player"]


def filled(row):
    return [cell for cell in row if cell is not None]


@pytest.mark.parametrize(
    ("had", "typed", "expected"),
    [
        (["Wins 1", "Wins 2"], "--result 2-1-1", {"Wins 1": 2, "Wins 2": 1, "Draws": 1}),
        (["Result"], "--result 1-1-1", {"Result": "1-1-1"}),
        (["Result", "Draws"], "--result 1-1-1", {"Result": "1-1", "Draws": 1}),
        (["Result"], "--winner B", {"Result": "B"}),
        (["Winner"], "--winner B", {"Winner": "B"}),
        (["Winner"], "--result draw", {"Winner": "draw"}),
        (["Winner"], "--result 0-2", {"Winner": "B", "Wins 1": 0, "Wins 2": 2}),
        (["Game 1", "Game 2", "Game 3"], "--games W,L;D,D;W,L", {"Game 1": "A", "Game 2": "draw", "Game 3": "A"}),
        (["Score", "Score"], "--games W,4;2,W;W,3", {"Score": 1, "Game points 1": 2, "Game points 2": 7}),
        (["Wins 1", "Wins 2"], "--forfeit both", {"Forfeit": "both"}),
    ],
)
def test_a_row_a_match(had, typed, expected):
    path = write_round([[*MATCH, *had], ["A", "B"], ["C", "D"]])
    c8("score", path, "--table", "1", *typed.split())
    header, first, second = rows_of(path, "Round 1")
    assert {title: cell for title, cell in zip(header[2:], first[2:], strict=True) if cell is not None} == expected
    assert header[: 2 + len(had)] == [*MATCH, *had] and filled(second) == ["C", "D"]
    c8("score", path, "--table", "1", "--clear")
    assert filled(rows_of(path, "Round 1")[1]) == ["A", "B"]


@pytest.mark.parametrize(
    ("had", "typed", "expected"),
    [
        (["Game 1"], "--games W,4;W,3", {"Game 1": ["W", 4], "Game 2": ["W", 3]}),
        (["Game 1", "Game 2"], "--games W,?;W,3", {"Game 1": ["W", "?"], "Game 2": ["W", 3]}),
        (["Game 1"], "--result 2-1", {"Game 1": [None, None], "Wins": [2, 1]}),
        (["Result"], "--winner B", {"Result": ["L", "W"]}),
        (["Result"], "--result draw", {"Result": ["D", "D"]}),
        (["Wins"], "--forfeit B", {"Wins": [None, None], "Forfeit": [None, "x"]}),
    ],
)
def test_a_score_pad(had, typed, expected):
    path = write_round([[*PAD, *had], [1, "A"], [None, "B"], [2, "C"], [None, "D"]])
    c8("score", path, "--table", "1", *typed.split())
    columns = {title: cells[:2] for title, *cells in zip(*rows_of(path, "Round 1"), strict=True)}
    assert columns == {"Table": [1, None], "Player": ["A", "B"], **expected}


def write_round(rows, touch=None, **sheets):
    return layouts.book({"Round 1": rows}, touch, **{"Players": [["Name"], *([name] for name in "ABCD")], **sheets})


def test_a_result_follows_the_others_in_its_column():
    c8("score", layouts.result_column(), "--round", "1", "--table", "1", "--result", "2-0")
    assert rows_of("night.xlsx", "Round 1")[1][3] == "2:0"
    path = write_round([[*MATCH, "Wins 1", "Wins 2", "Result"], ["A", "B"], ["C", "D", 2, 0, "2 - 0"]])
    c8("score", path, "--table", "1", "--result", "1-2")
    assert rows_of(path, "Round 1")[1] == ["A", "B", 1, 2, "1 - 2"]


def test_a_score_that_became_a_date_is_mended():
    path = write_round([WINS, [1, "A", "B", dt.date(2026, 2, 1)], [2, "C", "D"]])
    c8("score", path, "--table", "1", "--result", "2-1")
    assert rows_of(path, "Round 1")[1] == [1, "A", "B", 2, 1]


def with_saved(path, **values):
    """Gives formulas the values that a spreadsheet would have saved."""

    def change(name, xml):
        for cell, value in values.items():
            start = xml.find(f'<c r="{cell}"><f')
            if start > 0:
                end = xml.index("</c>", start)
                formula = xml[start : xml.rindex("<v", start, end)].replace("><f", ' t="str"><f', 1)
                xml = f"{xml[:start]}{formula}<v>{value}</v>{xml[end:]}"
        return xml

    return rezip(path, change)


def formula_and_value(path, sheet, cell):
    return tuple(openpyxl.load_workbook(path, data_only=only)[sheet][cell].value for only in (False, True))


def with_winner_formula(formula='=IF(D{0}>E{0},B{0},IF(E{0}>D{0},C{0},""))'):
    rows = [[*WINS, "Winner"], [1, "A", "B", 2, 0, formula.format(2)], [2, "C", "D", 2, 1, formula.format(3)]]
    return with_saved(write_round(rows), F2="A", F3="C")


@pytest.mark.parametrize(
    ("typed", "saved"), [(["--result", "0-2"], "B"), (["--result", "1-1"], None), (["--clear"], None)]
)
def test_a_winner_that_is_worked_out_from_the_score_follows_it(typed, saved):
    c8("score", path := with_winner_formula(), "--table", "1", *typed)
    assert formula_and_value(path, "Round 1", "F2") == ('=IF(D2>E2,B2,IF(E2>D2,C2,""))', saved)


def test_so_does_a_formula_that_was_filled_down():
    def share(_, xml):
        return xml.replace("<f>IF(D2", '<f t="shared" ref="F2:F3" si="0">IF(D2').replace(
            '<f>IF(D3&gt;E3,B3,IF(E3&gt;D3,C3,""))</f>', '<f t="shared" si="0"/>'
        )

    c8("score", path := rezip(with_winner_formula(), share), "--table", "2", "--result", "0-2")
    assert formula_and_value(path, "Round 1", "F3") == ('=IF(D3>E3,B3,IF(E3>D3,C3,""))', "D")


def test_names_that_are_taken_from_the_list_follow_a_new_name():
    rows = [WINS, [1, "=Players!A2", "=Players!$A$3", 2, 0], [2, "C", "D"]]
    c8("player", path := with_saved(write_round(rows), B2="A", C2="B"), "--name", "B", "--rename", "Bo")
    assert formula_and_value(path, "Round 1", "C2") == ("=Players!$A$3", "Bo")


@pytest.mark.parametrize(
    ("make", "command", "message"),
    [
        (with_winner_formula, "score --table 1 --winner B", 'Round 1!F2: error: a formula .* type "B" there'),
        (lambda: with_winner_formula("=Slips!A{0}"), "score --table 1 --result 0-2", "Round 1!F2: error: a formula"),
        (
            lambda: with_saved(write_round([WINS, [1, "A", "B", "=1+1", 0], [2, "C", "D"]]), D2=2),
            "score --table 1 --clear",
            "Round 1!D2: error: a formula .* clear it",
        ),
        (
            lambda: with_saved(write_round([WINS, [1, '="A"', "B"], [2, "C", "D"]]), B2="A"),
            "player --name A --rename Al",
            'Round 1!B2: error: a formula .* type "Al" there',
        ),
        (
            lambda: write_round(
                [WINS, [1, "A", "B"], [2, "C", "D"]], lambda book: book["Round 1"].merge_cells("D2:E2")
            ),
            "score --table 1 --result 0-2",
            'Round 1!E2: error: this cell is hidden .* type "2" there',
        ),
    ],
)
def test_what_is_in_the_way_is_named_and_the_file_stays(make, command, message):
    before, (name, *options) = make().read_bytes(), command.split()
    assert re.search(message, c8(name, "night.xlsx", *options, status=1).stderr)
    assert Path("night.xlsx").read_bytes() == before


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (SETTINGS, [*SETTINGS[:2], ["Rounds", 4], ["Venue", "=Inn"]]),
        ([["Seed: fixed"], ["Rounds: 5"]], [["Seed: fixed"], ["Rounds: 4"], ["Venue", "=Inn"]]),
        ([["Name", "Seed", "Rounds"], ["N", "s", 5]], [["Name", "Seed", "Rounds", "Venue"], ["N", "s", 4, "=Inn"]]),
        (None, [["Setting", "Value"], ["Venue", "=Inn"], ["Rounds", 4]]),
    ],
)
def test_settings(rows, expected):
    c8("set", path := layouts.book({}, Event=rows), "--rounds", "4", "--venue", "=Inn")
    assert list(map(filled, rows_of(path, "Event"))) == expected
    assert all(cell.data_type != "f" for row in openpyxl.load_workbook(path)["Event"] for cell in row)


@pytest.mark.parametrize("epoch", [dt.datetime(1899, 12, 30), dt.datetime(1904, 1, 1)])
def test_a_date_stays_a_date(epoch):
    path = layouts.book(
        {}, lambda book: setattr(book, "epoch", epoch), Event=[*SETTINGS, ["Date", dt.date(2026, 1, 2)]]
    )
    c8("set", path, "--date", "2026-11-06")
    assert rows_of(path, "Event")[-1] == ["Date", dt.datetime(2026, 11, 6)]


def test_a_new_player_never_inherits_the_cells_of_a_removed_one():
    c8("player", path := layouts.book({}), "--name", GUS, "--remove")
    c8("add", path, "--players", "Hal")
    assert rows_of(path, "Players")[-2:] == [[None, "cash"], ["Hal", None]]


def test_a_players_column_is_added_with_its_check_and_tick_boxes_stay_so():
    listed = [["Name", "Checked in"], *([row[0], False] for row in PLAYERS[1:])]
    c8("player", path := layouts.book({}, Players=listed), "--name", ADA, "--checked-in", "--table", "4")
    assert rows_of(path, "Players")[:3] == [["Name", "Checked in", "Table"], [ADA, True, 4], [BEN, False, None]]
    checks = openpyxl.load_workbook(path)["Players"].data_validations.dataValidation
    assert [check.type for check in checks if "C2" in check.sqref] == ["whole"]


def test_a_new_name_reaches_every_cell_that_holds_the_old():
    header = [*MATCH, "Game 1", "Game 2", "Forfeit", "Deck owner", "Notes"]
    rows = [header, [ADA, BEN, ADA.upper(), ADA, None, ADA, f"{ADA} was late"], [CY, DEE]]
    listed = [["Name", "Avoid"], [ADA], [BEN], [CY, f"{DEE}, {ADA}"], [DEE]]
    decks = [["Player", "Card"], [ADA, "Ace"], [None, "Two"]]
    c8("player", path := write_round(rows, Players=listed, Decks=decks), "--name", ADA, "--rename", "Ida")
    assert filled(rows_of(path, "Round 1")[1]) == ["Ida", BEN, "Ida", "Ida", "Ida", f"{ADA} was late"]
    assert (rows_of(path, "Players")[3][1], rows_of(path, "Decks")[1:]) == (
        f"{DEE}, Ida",
        [["Ida", "Ace"], [None, "Two"]],
    )


def test_a_round_that_uses_the_shown_name_survives_its_change():
    listed = [["Name", "Shown as"], ["A", "Guest"], ["B"], ["C"], ["D"]]
    path = write_round([WINS, [1, "Guest", "B"], [2, "C", "D"]], Players=listed)
    c8("player", path, "--name", "A", "--shown-as", "Visitor")
    assert rows_of(path, "Round 1")[1][1] == "A"


def test_a_cell_is_retyped_unless_it_is_a_formula():
    path = with_saved(write_round([[*WINS, "Forfiet"], [1, "Al", '="B"'], [2, "C", "D"]]), C2="B")
    for row, column, text in ((2, 2, "A"), (1, 6, "Forfeit")):
        loaded = load(path)
        write(path, retype_cell(loaded.data, loaded.source, Place(path.name, row, "Round 1", column), text))
    assert rows_of(path, "Round 1")[0][5] == "Forfeit" and load(path).require_valid()
    with pytest.raises(Refused, match="a formula is in the way"):
        retype_cell(loaded.data, loaded.source, Place(path.name, 2, "Round 1", 3), "Bo")


def test_the_header_of_an_excel_table_is_never_retyped():
    loaded = load(layouts.excel_tables())
    with pytest.raises(Refused, match=r"Players!B1: error: this header is part of an Excel table"):
        retype_cell(loaded.data, loaded.source, Place("night.xlsx", 1, "Players", 2), "Pod")


def test_a_cell_that_an_array_formula_fills_is_in_the_way():
    def spill(name, xml):
        cell = '<c r="D2"><f t="array" ref="D2:E3">Slips!A1:B2</f>'
        return re.sub(r'<c r="D2"[^>]*>', cell, xml)

    path = rezip(write_round([WINS, [1, "A", "B", 2, 0], [2, "C", "D", 2, 1]]), spill)
    assert "Round 1!E3: error: a formula is in" in c8("score", path, "--table", "2", "--result", "2-0", status=1).stderr


def test_a_new_player_goes_below_formulas_that_wait_for_sign_ups_and_looks_like_the_others():
    def style(book):
        book["Players"]["A8"].font = Font(name="Georgia", size=14)

    path = with_saved(layouts.book({}, style, Players=[*PLAYERS, ['=Form!A9&""']]), A9="")
    c8("add", path, "--players", "Hal")
    waiting, added = openpyxl.load_workbook(path)["Players"]["A"][8:]
    assert (waiting.value, added.value, added.font.name) == ('=Form!A9&""', "Hal", "Georgia")


@pytest.mark.parametrize("date", [dt.datetime(2026, 11, 6, 19), "7pm 6 Nov 2026"])
def test_a_time_that_stood_in_the_date_gets_its_own_cell(date):
    c8("set", path := layouts.book({}, Event=[*SETTINGS, ["Date", date]]), "--time", "18:30")
    assert [str(row[1])[:16] for row in rows_of(path, "Event")[-2:]] in (
        ["2026-11-06 00:00", "18:30"],
        ["2026-11-06", "18:30"],
    )


def test_a_new_player_does_not_join_the_reserves():
    c8("add", path := layouts.book({}, Players=[*PLAYERS, [], ["Reserves"], ["Hal Ro"]]), "--players", "Ivy,Jo")
    assert [row[0] for row in rows_of(path, "Players")[-5:]] == ["Ivy", "Reserves", "Hal Ro", "More players", "Jo"]


def test_a_column_of_the_organizers_with_a_header_that_is_needed_is_named():
    path = layouts.book({}, Players=[["Name", "Seat"], *([name, "by the door"] for name in layouts.NAMES)])
    refusal = c8("player", path, "--name", ADA, "--seat", "1", status=1).stderr
    assert 'Players!B1: error: c8site needs a column "Seat"' in refusal


def test_a_reserve_who_is_added_can_be_paired():
    c8("add", path := layouts.book({}, Players=[*PLAYERS, [], ["Reserves"], ["Hal Ro"]]), "--players", "Hal Ro")
    c8("pair", path)
    assert load(path).event.rounds[0].players.count("Hal Ro") == 1


def test_a_column_can_be_ignored_by_command():
    path = layouts.book({}, Players=[["Name", "Checked in"], *([name, "yes"] for name in layouts.NAMES)])
    c8("set", path, "--ignore", "Checked in")
    assert not any(player.checked_in for player in load(path).event.players)


@pytest.mark.parametrize("bye", ["BYE", "(bye)", "Freilos"])
def test_taking_away_one_of_two_byes_on_a_score_pad_leaves_the_other(bye):
    pad = [["Table", "Player", "Game 1"], [1, ADA], [1, BEN], [bye, CY], [bye, DEE]]
    before = load(layouts.book({"Round 1": pad}))
    round_ = before.event.rounds[0]
    after = file_with_event(before, replace(before.event, rounds=(replace(round_, byes=round_.byes[:1]),)))
    assert [each.player for each in after.event.rounds[0].byes] == [CY]
