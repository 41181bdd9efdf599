import re
from itertools import combinations

import pytest

from c8site.model import Player
from tests.helpers import c8, document, editing, write
from tests.web.browsers import Phone
from tests.web.desk.organizer import NAMES, Organizer, at_desk, facts, files, player, the_file


def played(count, **settings):
    desk = at_desk(**settings).play_round()
    for number in range(2, count + 1):
        desk.press(f"Pair round {number}").play_round()
    return desk


def test_round_1_asks_for_the_number_of_rounds_and_one_undo_takes_both_back():
    desk, before = at_desk(paired=False), files()
    assert desk.page.forms["pair"]["fields"]["rounds"] == "3"
    assert desk.refused("Pair round 1", rounds="2").page.invalid == {"rounds"}
    desk.press("Pair round 1", rounds="5")
    assert (facts().settings.rounds, len(facts().rounds)) == (5, 1)
    desk.press("Undo")
    assert files() == before


def test_the_button_comes_with_the_last_result_and_a_double_tap_pairs_once():
    desk = at_desk()
    assert "pair" not in desk.page.forms
    tap = desk.play_round().form("Pair round 2")
    desk.send(tap).send(tap).play_round().send(tap)
    assert len(facts().rounds) == 2


def test_warnings_stand_beside_the_button_and_name_no_command():
    desk = at_desk().press("Draw", "table-1-2").press("Enter", table="1", slip="1-0").play_round()
    assert desk.text.count("That is fine if time ran out") == 1
    assert "c8site pair" not in desk.text


def test_pair_again_after_a_correction():
    desk = played(1).press("Pair round 2")
    assert "came out the same" in desk.follow("Change the pairing").press("Pair round 2 again").text
    desk.follow("Round 1").follow("Change for table 1").press("0–2").go("/desk/events/e/pairing")
    desk.press("Pair round 2 again")
    points = {row["player"]: row["match_points"] for row in document(the_file())["standings"]}
    assert all(len({points[name] for name in table.players}) == 1 for table in facts().rounds[1].tables)


def test_a_swap_is_not_undone_by_a_double_tap():
    desk = at_desk().follow("Change the pairing")
    one, other = (table.players[0] for table in facts().rounds[0].tables[:2])
    assert desk.refused("Swap", one=one, other="Adda").page.invalid == {"other"}
    assert f"{one} (table 1)" in desk.text
    assert desk.refused("Swap", one=one, other=one).page.invalid == {"other"}
    tap = desk.form("Swap", one=one, other=other)
    desk.send(tap).send(tap, 422)
    assert [table.players[0] for table in facts().rounds[0].tables[:2]] == [other, one]


def test_a_chosen_bye_before_and_after_pairing():
    desk = at_desk(NAMES[:7], paired=False).follow("Change the pairing").press("Give the bye", name="cy")
    desk.press("Pair round 1")
    assert [bye.player for bye in facts().rounds[0].byes] == ["Cy"]
    desk.follow("Change the pairing").press("Give the bye", name="Dee")
    assert ([bye.player for bye in facts().rounds[0].byes], len(facts().rounds[0].tables)) == (["Dee"], 3)


def test_a_late_arrival_is_offered_a_seat():
    desk = at_desk(NAMES[:5]).follow("Players").press("Add", name="Zed")
    assert "Zed has no table" in desk.text
    assert "no longer has the bye" in desk.text
    desk.press("Seat late arrivals")
    assert "Zed" in facts().rounds[0].tables[-1].players
    assert "wait for the next one" in desk.follow("Players").press("Add", name="Yan").text


def test_a_late_arrival_at_a_knock_out_is_offered_a_new_draw():
    desk = at_desk(NAMES[:5], format="single elimination").follow("Players")
    assert "has no table" not in desk.text
    assert "Zed has no table" in desk.press("Add", name="Zed").text
    assert "has no table" not in desk.press("Pair round 1 again").text
    assert "Zed" in facts().rounds[0].players


def test_a_draft_is_seated():
    desk = at_desk(paired=False, decks="draft").press("Seat the draft")
    seats = sorted((player(name).seat, name) for name in NAMES)
    assert [seat for seat, _ in seats] == list(range(1, 9))

    def shown():
        return [(int(n), name) for n, name in re.findall(r'<li value="(\d+)"[^>]*><bdi>(\w+)', desk.response.text)]

    assert "Pod 1" in desk.text and shown() == seats
    desk.follow("Players").press("Add", name="Zed").press("Seat the draft")
    assert shown()[-1] == (9, "Zed")
    assert "Pod 1" not in desk.press("Pair round 1").text


def seven_of_eight(**settings):
    return at_desk([Player(name, checked_in=name != "Hana") for name in NAMES], **settings)


def test_the_warnings_of_pairing_again_stand_until_the_next_change():
    desk = seven_of_eight().follow("Change the pairing").press("Give the bye", name="Cy")
    assert "left out of round 1: Hana" in desk.text
    desk.follow("Change the pairing").press("Pair round 1 again")
    assert "left out of round 1: Hana" in desk.text
    assert "The bye, which Cy had, is drawn again" in desk.go("/desk/events/e/").text
    assert "drawn again" not in desk.follow("Change the pairing").press("Pair round 1 again").text
    assert "left out" not in desk.press("2–0").text


def test_a_correction_and_an_early_cut_show_their_warnings_too():
    desk, warning = at_desk(rounds=5).press("Enter", table="2", slip="1-0"), "That is fine if time ran out"
    assert warning not in desk.play_round().press("Pair round 2").text  # it stood above the button
    assert warning in desk.follow("Round 1").follow("Change for table 1").press("0–2", pair_again="yes").text
    desk.play_round().press("Pair round 3").press("Enter", table="2", slip="1-0").play_round()
    tap = desk.follow("Change the pairing").form("Start the cut", top_cut="4")
    assert warning in desk.send(tap).send(tap).text


def test_a_table_says_what_is_amiss_however_it_came_about():
    write(
        "events/e.yaml",
        "avoid rounds: 2\nplayers: [Ada, Ben, {name: Cy, avoid: [Dee]}, {name: Dee, dropped after: 2}]\n"
        "round 1:\n- {players: [Ada, Ben], result: 2-0}\n- {players: [Cy, Dee], result: 2-0}\n"
        "round 2:\n- {players: [Ada, Ben]}\n- {players: [Cy, Dee]}\n",
    )
    first, second = Organizer(path="/desk/events/e/").text.split("Table 2")
    assert "Rematch" in first
    assert "kept apart" not in first
    assert "Rematch Not kept apart Dee has dropped" in second


def test_a_double_elimination_names_its_sides_and_can_end_early():
    desk = played(1, format="double elimination").press("Pair round 2")
    assert (desk.text.count("Winners' bracket"), desk.text.count("Losers' bracket")) == (2, 2)
    desk.play_round().follow("Standings")
    assert [desk.text.count(tag) for tag in ("unbeaten", "one loss", "out in")] == [2, 4, 2]
    assert "shares first place" in desk.go("pairing").text
    assert "6 players share first place" in desk.press("End the event now").text


def test_the_cut_starts_early():
    desk = played(3, rounds=5).follow("Change the pairing").press("Start the cut", top_cut="4")
    assert (facts().settings.rounds, len(facts().rounds[3].tables)) == (3, 2)
    assert "Semi-finals" in desk.text


def test_the_end_shows_the_winners_and_a_round_can_be_added():
    desk = played(3)
    assert f"1st {document(the_file())['standings'][0]['player']}" in desk.text
    tap = desk.follow("Play on").form("Make it 4 rounds")
    desk.send(tap).send(tap).press("Pair round 4")
    assert facts().settings.rounds == 4


def test_ending_early_and_playing_on():
    desk = played(1).follow("Change the pairing").press("End the event now")
    assert "The winners" in desk.text
    assert document(the_file())["status"] == "finished"
    desk.follow("Play on").press("Play on").press("Pair round 2")


def drop(desk, name):
    return desk.go(f"/desk/events/e/player?name={name}").press("Drop")


@pytest.mark.parametrize("ending", [".yaml", ".xlsx"])
def test_someone_who_leaves_now_is_not_paired_again(ending):
    desk = at_desk(NAMES[:7], ending=ending)
    seated = facts().rounds[0].tables[0].players[0]
    assert "leave now, or after this round?" in drop(desk, seated).text and player(seated).dropped_after is None
    tap = desk.form("Drop now and pair again")
    desk.send(tap).send(tap)
    assert sorted(facts().rounds[0].players) == sorted({*NAMES[:7]} - {seated})
    assert (player(seated).dropped_after, facts().rounds[0].byes) == (0, ())


@pytest.mark.parametrize("ending", [".yaml", ".xlsx"])
def test_once_a_result_is_in_a_leaver_forfeits_or_loses_the_bye(ending):
    desk = at_desk(NAMES[:7], ending=ending).press("2–0", "table-1-1")
    first = facts().rounds[0]
    leaver, with_bye = first.tables[1].players[0], first.byes[0].player
    assert "pair again" not in drop(desk, leaver).text
    drop(desk.press("Drop now with a forfeit"), with_bye).press("Drop now without the bye")
    assert (facts().rounds[0].tables[1].forfeits, facts().rounds[0].byes) == ((leaver,), ())
    assert "leave now" not in drop(desk, done := first.tables[0].players[0]).text
    assert [player(name).dropped_after for name in (leaver, with_bye, done)] == [1, 0, 1]
    desk.follow("Round").play_round().press("Pair round 2")
    assert len(facts().rounds[1].players) == 4


def test_a_leaver_gives_up_a_chosen_bye_and_a_late_arrival_can_leave_again():
    desk = at_desk(NAMES[:7], paired=False).follow("Change the pairing").press("Give the bye", name="Cy")
    drop(desk, "Cy").press("Drop now without the bye").play_round().press("Pair round 1").play_round()
    desk.follow("Players").press("Add", name="Zed").press("Pair round 2")
    drop(desk, "Zed").press("Drop now and pair again")
    assert not {"Cy", "Zed"} & {name for round_ in facts().rounds for name in round_.players}


def test_pairing_again_says_that_someone_who_drops_after_the_round_is_in_it():
    desk = drop(at_desk(), "Ada").press("Drop after round 1").follow("Change the pairing").press("Pair round 1 again")
    assert "Ada drops after round 1, and so is still paired" in desk.text
    desk.follow("Players").follow("Ada").press("Leaves now").press("Drop now and pair again")
    assert "Ada" not in facts().rounds[0].players


def test_the_others_at_a_larger_table_play_on_without_a_leaver():
    desk = at_desk(table_size=4)
    for table in facts().rounds[0].tables:
        drop(desk, table.players[1]).press("Drop now with a forfeit")
    desk.press("Enter", table="1", slip="3 W 5")
    desk.press("Record", "table-1-2", **{"game0-0": "3", "won0-2": "yes", "game0-3": "5"})
    assert [(t.games, t.forfeits == t.players[1:2]) for t in facts().rounds[0].tables] == [
        (((3, "", "W", 5),), True)
    ] * 2


@pytest.mark.slow
def test_a_leavers_place_in_the_cut_goes_to_the_next_and_the_final_is_forfeited():
    desk = played(3, top_cut=4).press("Start the top cut")
    ranks = [row["player"] for row in document(the_file())["standings"]]
    assert "takes the free place" in drop(desk, ranks[0]).text
    desk.press("Drop now and pair again")
    assert set(ranks[1:4]) < set(facts().rounds[3].players) and ranks[0] not in facts().rounds[3].players
    desk.play_round().press("Pair round 5")
    leaver, winner = facts().rounds[4].tables[0].players
    assert "pair again" not in drop(desk, leaver).text
    assert f"1st {winner} 2nd {leaver}" in desk.press("Drop now with a forfeit").text


@pytest.mark.slow
def test_a_request_to_drop_holds_every_pairing_until_it_is_answered():
    desk = at_desk(paired=False, top_cut=4)
    tap = desk.form("Pair round 1")
    Phone(desk.app, "Ada").send("drop")
    assert "Ada asks to drop" in desk.follow("Players").text and "Ada has asked" in c8("pair", status=1).stderr
    assert not [label for label, _ in desk.page.buttons if label.startswith("Pair")]
    desk.send(tap, 422).press("Drop Ada").press("Pair round 1").play_round()
    for number in (2, 3):
        desk.press(f"Pair round {number}").play_round()
    Phone(desk.app, leader := document(the_file())["standings"][0]["player"]).send("drop")
    assert f"{leader} asks to drop" in desk.follow("Standings").text and "go through" not in desk.text
    assert "has asked" in desk.go("pairing").refused("Start the cut").text
    assert "has asked" in c8("pair", "--dry-run").stderr
    desk.press(f"Keep {leader}").press("Start the top cut")
    assert leader in facts().rounds[3].players and "Ada" not in facts().rounds[0].players


@pytest.mark.slow
def test_starting_the_cut_stops_at_an_unread_round_as_pair_does():
    desk = played(3, rounds=5, ending=".xlsx")
    with editing(the_file()) as book:
        sheet, names = book.create_sheet("Saturday"), [row["player"] for row in document(the_file())["standings"]]
        met = {frozenset(table.players) for round_ in facts().rounds for table in round_.tables}
        sheet.append(["Player 1", "Player 2", "Wins 1", "Wins 2"])
        for pair in (pair for pair in combinations(names, 2) if frozenset(pair) not in met):
            sheet.append([*pair, 2, 0])
    assert "may hold round 4" in c8("pair", status=1).stderr
    assert "may hold round 4" in desk.go("/desk/events/e/pairing").text
    desk.refused("Start the cut", top_cut="4")


@pytest.mark.slow
def test_a_correction_that_changes_the_cut_says_so_on_the_rounds_screen():
    desk = played(3, top_cut=2).press("Start the top cut")
    finalists = set(facts().rounds[3].players)
    loser = document(the_file())["standings"][0]["player"]
    for round_ in facts().rounds[1:3]:
        number = next(table.number for table in round_.tables if loser in table.players)
        desk.go(f"/desk/events/e/rounds/{round_.number}/tables/{number}").press("0–2")
    assert "the recorded top cut has" in desk.text and "the recorded top cut has" in desk.follow("Round 4").text
    desk.press("Pair round 4 again")
    assert set(facts().rounds[3].players) != finalists and "recorded top cut" not in desk.text


def test_a_double_elimination_is_played_to_its_end():
    desk = played(5, players=NAMES[:4], format="double elimination")  # the final is played twice
    read = document(the_file())
    assert [row["rank"] for row in read["standings"]] == [1, 2, 3, 4] and read["status"] == "finished"
    assert (
        " ".join(f"{p} {row['player']}" for p, row in zip(("1st", "2nd", "3rd"), read["standings"], strict=False))
        in desk.text
    )


def test_a_name_with_a_full_stop_ends_a_sentence_with_one():
    desk = played(2, players=[f"{name} W." for name in NAMES[:4]], format="single elimination")
    said = [desk.text, desk.go("changes").text, desk.get("/events/e/").text, desk.get("/feed.xml").text]
    assert all("W." in text and "W.." not in text for text in [*said, c8("pair", status=1).stderr])


@pytest.mark.parametrize("ending", [".yaml", ".xlsx"])
def test_ending_early_counts_no_bye_of_a_round_that_was_never_played(ending):
    desk = played(1, players=NAMES[:5], ending=ending).press("Pair round 2").follow("Change the pairing")
    assert "Round 2 has no results, and is taken out" in desk.text
    desk.press("End the event now")
    assert [row["match_points"] for row in document(the_file())["standings"]] == [3, 3, 3, 0, 0]
