from c8site.model import Player
from tests.helpers import document, write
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
    assert "Pod 1 " + " ".join(f"{seat} {name}" for seat, name in seats) in desk.text
    assert "9 Zed" in desk.follow("Players").press("Add", name="Zed").press("Seat the draft").text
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
    desk = seven_of_eight(rounds=5).play_round().press("Pair round 2")
    assert "left out" not in desk.text  # it stood above the button
    desk.follow("Round 1").follow("Change for table 1").press("0–2", pair_again="yes")
    assert "left out of round 2: Hana" in desk.text
    desk.play_round().press("Pair round 3").play_round().follow("Change the pairing")
    tap = desk.form("Start the cut", top_cut="4")
    assert "left out of round 4: Hana" in desk.send(tap).send(tap).text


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
    assert (desk.text.count("2–0–0"), desk.text.count("out 0–2–0")) == (2, 2)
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
