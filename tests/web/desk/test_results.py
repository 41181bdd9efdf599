import pytest

from c8site.load import load
from tests.helpers import editing, write
from tests.web.desk.organizer import NAMES, Organizer, at_desk, facts, files, the_file


def table(number=1, round_=1):
    return facts().rounds[round_ - 1].tables[number - 1]


def match(number=1):
    return load(the_file()).require_valid().rounds[-1].matches[number - 1]


@pytest.mark.parametrize("ending", [".yaml", ".xlsx"])
def test_a_usual_result_is_one_tap_and_another_tap_corrects_it(ending):
    desk = at_desk(ending=ending)
    for label, wins in {"2–0": (2, 0), "2–1": (2, 1), "Draw": (1, 1), "1–2": (1, 2), "0–2": (0, 2)}.items():
        desk.press(label, "table-1-2")
        assert table(2).wins == wins
    assert "3 of 4 tables still out" in desk.text
    assert not table(1).has_outcome


def test_a_double_tap_records_once():
    desk = at_desk()
    tap = desk.form("2–1", "table-1-1")
    desk.send(tap).send(tap).press("Undo")
    assert not table().has_outcome
    assert len(facts().rounds) == 1


def test_a_stale_form_is_refused_but_other_tables_are_no_matter():
    desk = at_desk()
    stale, other = desk.form("2–0", "table-1-1"), desk.form("2–0", "table-1-2")
    Organizer(desk.app, desk.address).press("0–2", "table-1-1")
    desk.send(other).send(stale, 422)
    assert "newer result is shown" in desk.text
    assert (table(1).wins, table(2).wins) == ((0, 2), (2, 0))
    desk.press("2–0", "table-1-1")
    assert table(1).wins == (2, 0)


def test_a_stale_pad_says_so_although_the_pad_is_gone():
    desk = at_desk(table_size=4)
    stale = desk.form("Record", "table-1-1", **{"won0-0": "yes", "game0-1": "x"})
    desk.press("Enter", table="1", slip="3 W 5 2").send(stale, 422)
    assert "newer result is shown" in desk.text


@pytest.mark.parametrize("form", [("2–0", "table-1-1", {}), ("Enter", "slip", {"table": "1", "slip": "2-0"})])
def test_a_result_for_a_table_that_was_paired_again_is_refused(form):
    desk = at_desk()
    stale = desk.form(form[0], form[1], **form[2])
    desk.follow("Change the pairing").press("Swap", one=table(1).players[0], other=table(2).players[0])
    desk.send(stale, 422)
    assert "has been paired again" in desk.text
    assert not table().has_outcome


@pytest.mark.parametrize(
    ("settings", "slip", "wins", "points"),
    [
        ({}, "2-1", (2, 1), None),
        ({}, "02", (0, 2), None),
        ({}, "1 2", (1, 2), None),
        ({}, "1 – 1 – 1", (1, 1), None),
        ({}, "2:0", (2, 0), None),
        ({}, "D", (1, 1), None),
        ({"best_of": 1}, "draw", (0, 0), None),
        ({"points": "yes"}, "w,4 2,W W,13", (2, 1), (2, 17)),
        ({"points": "yes"}, "2-1 3 7", (2, 1), (3, 7)),
        ({"table_size": 4}, "12 W 5 0", (0, 1, 0, 0), (12, 0, 5, 0)),
        ({"table_size": 8}, "1 2 3 4 5 6 7 w", (0,) * 7 + (1,), (1, 2, 3, 4, 5, 6, 7, 0)),
    ],
)
def test_a_typed_slip(settings, slip, wins, points):
    at_desk(**settings).press("Enter", table="1", slip=slip)
    assert (match().score.wins, match().score.game_points) == (wins, points)


def test_a_slip_may_be_typed_into_the_first_field_alone():
    at_desk().press("Enter", table="3 2-1")
    assert table(3).wins == (2, 1)


@pytest.mark.parametrize(
    ("number", "slip", "said"),
    [
        ("2", "2-2", "not possible in best of three"),
        ("2", "1 2-1", "not a score"),
        ("2", "banana", "not a score"),
        ("2", "W 3 5", "3 values, and each game needs 2"),
        ("2", "", "Enter the score of table 2"),
        ("9", "2-0", "no table 9"),
        ("Ada", "2-0", "not a table’s number"),
        ("", "2 0", "Start with a table’s number"),
        ("1", "0-2", "another result already"),
    ],
)
def test_a_refused_slip_is_quoted_and_leaves_the_boxes_empty(number, slip, said):
    desk = at_desk().press("2–0", "table-1-1").refused("Enter", table=number, slip=slip)
    assert said in desk.text
    assert f"“{f'{number} {slip}'.strip()}” was not recorded" in desk.text
    assert [desk.page.forms["slip"]["fields"][name] for name in ("table", "slip")] == ["", ""]


@pytest.mark.parametrize("size", range(2, 9))
def test_the_pad_takes_w_and_cards_left_and_shows_them_again(size):
    names = [f"{name} {n}" for n in (1, 2) for name in NAMES][: 2 * size]
    desk = at_desk(names, table_size=size, best_of=1, points="yes")
    cards = {f"game0-{seat}": str(seat) for seat in range(1, size)}
    desk.press("Record", "table-1-1", **{"won0-0": "yes", **cards})
    assert table().games == (("W", *range(1, size)),)
    before = files()
    desk.follow("Change for table 1").press("Record the result")
    assert files() == before


@pytest.mark.parametrize(("third", "said"), [("", "cards left in this hand"), ("x", "not a number")])
def test_a_pad_with_a_gap_marks_that_hand(third, said):
    typed = {"won0-0": "yes", "game0-1": "3", "game0-2": third, "game0-3": "1"}
    desk = at_desk(table_size=4).refused("Record", "table-1-1", **typed)
    assert said in desk.text
    assert desk.page.invalid == {"game0-2"}
    assert typed.items() <= desk.page.forms["table-1-1-pad"]["fields"].to_dict().items()


def test_a_level_knockout_asks_for_cards_and_then_sudden_death():
    desk = at_desk(format="single elimination").press("Level", "table-1-1").press("Level", "table-1-2")
    desk.press("Record the cards", "table-1-2", cards0="5", cards1="2")
    assert match(2).outcome == (table(2).players[1], "cards")
    desk.press("Record the cards", "table-1-1", cards0="3", cards1="3")
    assert not match().over
    desk.press(table().players[1], "table-1-1")
    assert match().outcome == (table().players[1], "sudden death")
    assert (table().wins, table().cards) == ((1, 1), (3, 3))


def test_a_level_knockout_at_a_larger_table_asks_only_among_the_fewest():
    desk = at_desk(format="single elimination", table_size=4).press("Enter", table="1", slip="2 5 2 7")
    first, _, third, _ = table().players
    assert [label for label, button in desk.page.buttons if button.get("name") == "sudden"] == [first, third]
    desk.press(third, "table-1-1")
    assert match().outcome == (third, "sudden death")


def test_forfeits_and_clearing():
    desk = at_desk(["Quill, Ada", "both", "Cy", "Dee"])
    for number in (1, 2):
        for name in table(number).players:
            desk.go(f"/desk/events/e/rounds/1/tables/{number}").press(f"{name} forfeits")
            assert table(number).forfeits == (name,)
        desk.follow(f"Change for table {number}").press("Both forfeit")
        assert table(number).forfeits == table(number).players
    desk.follow("Change for table 1").press("Clear the result")
    assert not table().has_outcome


def test_one_forfeit_at_a_larger_table_is_not_called_level():
    desk = at_desk(table_size=4).follow("More for table 1").press("Record the result", away0="yes")
    assert f"{table(1).players[0]} forfeited, and the others play on" in desk.text


def test_a_lost_slip_and_an_absentee_at_a_larger_table():
    desk = at_desk(table_size=4).follow("More for table 1").press("Record the result", winner="2", lost="yes")
    assert (match().winner, table().game_points) == (table().players[2], "unknown")
    desk.follow("More for table 2")
    desk.press("Record the result", away1="yes", **{"won0-0": "yes", "game0-2": "4", "game0-3": "6"})
    assert (table(2).forfeits, match(2).winner) == (table(2).players[1:2], table(2).players[0])


@pytest.mark.parametrize(
    ("settings", "written"),
    [
        ("", "result: 2-1-1"),
        ("", "winner: Ben"),
        ("", "forfeit: Ada"),
        ("", "result: draw"),
        ("", "games: [[W, L], [L, W], [W, L]]"),
        ("points: yes", "result: 2-1, game points: [3, 7]"),
        ("points: yes", "games: [[0, 4], [2, W], [3, 5]]"),
        ("points: yes", "games: [[W, '?'], [W, 3]]"),
        ("points: yes", "result: 1-1, game points: unknown, winner: Ben"),
        ("format: single elimination", "result: 1-1, cards: [3, 3], sudden death: Ben"),
        ("format: single elimination", "games: [[W, 4], [2, W], [3, 5]]"),
    ],
)
def test_sending_a_result_as_it_is_shown_changes_no_figure(settings, written):
    write("events/e.yaml", f"{settings}\nround 1:\n- {{players: [Ada, Ben], {written}}}\n- {{players: [Cy, Dee]}}\n")
    before = match()
    Organizer(path="/desk/events/e/rounds/1/tables/1").press("Record the result")
    assert (match().outcome, match().score.wins) == (before.outcome, before.score.wins)
    assert "points" not in settings or match().score.game_points == before.score.game_points


def test_an_earlier_round_is_corrected_and_later_ones_stay():
    desk = at_desk().play_round().press("Pair round 2")
    second = facts().rounds[1]
    desk.follow("Round 1").follow("Change for table 3").press("1–2")
    assert (table(3).wins, facts().rounds[1]) == ((1, 2), second)
    assert "Round 1 of 3" in desk.text


@pytest.mark.parametrize("ending", [".yaml", ".xlsx"])
def test_a_knockouts_corrected_winner_takes_the_place_in_the_next_round(ending):
    desk = at_desk(format="single elimination", draw="bracket", ending=ending).play_round().press("Pair round 2")
    wrong, right = table().players
    desk.follow("Round 1").follow("Change for table 1").refused("0–2", pair_again=None)
    assert f"{wrong} went out in round 1" in desk.text
    desk.press("0–2", pair_again="yes")
    assert {wrong, right} & set(facts().rounds[1].players) == {right}
    assert "Round 2: Semi-finals" in desk.text


def test_a_name_or_number_finds_a_table_without_scripts():
    desk = at_desk([*NAMES, "Łukasz", "Zoë"])
    number = next(t.number for t in facts().rounds[0].tables if "Łukasz" in t.players)
    for wanted in ("luk", str(number)):
        cards = desk.go(f"/desk/events/e/?find={wanted}").response.text.split('<li class="card table')[1:]
        assert [n for n, card in enumerate(cards, 1) if " hidden>" not in card.split("\n")[0]] == [number]


def test_an_open_workbook_takes_no_change_until_it_is_closed():
    desk = at_desk(ending=".xlsx")
    tap, lock = desk.form("2–0"), write("events/~$e.xlsx", "x")
    assert "open in a spreadsheet program" in desk.send(tap, 422).text
    assert not [label for label, _ in desk.page.buttons if label.startswith(("2–0", "Undo"))]
    assert not table().has_outcome
    lock.unlink()
    assert "open in a spreadsheet program" not in desk.send(tap).text


def test_a_slip_completes_a_level_knockout():
    at_desk(format="single elimination").press("Level", "table-1-1").press("Enter", table="1", slip="1-1 3 5")
    assert match().outcome == (table().players[0], "cards")


def test_a_score_that_cannot_be_read_is_not_drawn_as_a_result():
    desk = at_desk(ending=".xlsx")
    with editing(the_file()) as book:
        sheet = book["Round 1"]
        sheet.cell(2, [cell.value for cell in sheet[1]].index("Wins 1") + 1, "2-1")
    first = desk.go(desk.address).text.split("Table 1")[1].split("Table 2")[0]
    assert "4 of 4 tables still out" in desk.text and "2-1" in first and "aria-pressed" not in desk.response.text
    desk.press("2–1", "table-1-1")
    assert match().score.wins == (2, 1)


def test_results_that_an_older_copy_overwrote_are_offered_back():
    desk = at_desk(ending=".xlsx")
    older = the_file().read_bytes()
    desk.play_round()
    write(the_file(), older)
    winner, loser = table(4).players
    assert "without 4 results" in desk.follow("Players").text and f"table 4, {winner} beat {loser} 2-0" in desk.text
    assert "without 3 results" in desk.follow("Round").press("0–2", "table-1-1").text
    assert "Every result is in" in desk.press("Put them back").text and "come back" not in desk.text
    assert [table(n).wins for n in (1, 2, 3, 4)] == [(0, 2), (2, 0), (2, 0), (2, 0)]
    write(the_file(), older)
    assert "come back" not in desk.follow("Round").press("Leave them out").text and files() == {the_file(): older}
