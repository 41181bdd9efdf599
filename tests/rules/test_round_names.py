import pytest

import c8site
from c8site.rules.results import Results
from c8site.rules.round_names import round_name, table_names, tree_names
from tests.simulate import played, results_of, start, steps, with_players

SINGLE, DOUBLE = {"format": "single elimination"}, {"format": "double elimination"}
LAST_THREE = ["Quarter-finals", "Semi-finals", "Final"]


def names(event):
    results = Results(event)
    return [round_name(results, played.number) for played in results.rounds]


@pytest.mark.parametrize(
    ("players", "settings", "expected"),
    [
        (16, SINGLE, ["", *LAST_THREE]),
        (5, {**SINGLE, "draw": "seeded"}, LAST_THREE),
        (6, {**SINGLE, "third_place": True}, LAST_THREE),
        (12, {"rounds": 3, "top_cut": 4}, ["", "", "", "Semi-finals", "Final"]),
        (16, {**SINGLE, "table_size": 4}, ["Semi-finals", "Final"]),
        (8, {}, ["", "", ""]),
    ],
)
def test_rounds(players, settings, expected):
    assert names(played(players, **settings)) == expected


def test_the_finals_round_has_the_match_for_third_place():
    results = Results(played(8, third_place=True, **SINGLE))
    assert [table_names(results, n) for n in (2, 3)] == [["Semi-final"] * 2, ["Final", "Third place"]]


@pytest.mark.parametrize("draw", ["each round", "seeded"])
def test_double_elimination(draw):
    endings = set()
    for seed in range(8):
        results = Results(played(4, seed=seed, draw=draw, **DOUBLE))
        assert [table_names(results, n) for n in (1, 2, 3)] == [["", ""], ["Winners' final", ""], ["Losers' final"]]
        endings.add(tuple(names(results.event)))
    assert endings == {("", "", "Losers' final", "Final"), ("", "", "Losers' final", "Final", "Final rematch")}


def test_drops_leave_a_fixed_tree_its_rounds():
    event = c8site.read_yaml("""
        format: single elimination
        draw: seeded
        players: [A, B, C, D, E, F, G, H]
        round 1: [{players: [A, H], forfeit: both}, {players: [D, E], result: 2-0},
                  {players: [B, G], result: 2-0}, {players: [C, F], result: 2-0}]
    """)
    assert [round_name(Results(event), number) for number in (1, 2, 3)] == ["Quarter-finals", "Semi-finals", ""]


@pytest.mark.parametrize("settings", [SINGLE, DOUBLE, {**SINGLE, "third_place": True}, {"top_cut": 6}], ids=str)
def test_a_name_holds_from_the_proposal_on_and_is_the_one_in_the_tree(settings):
    for seed in range(16):
        *each, end = steps(start(5 + seed, seed, draw="bracket", **settings), seed, drops=0.05 * (seed % 2))
        for number, results in enumerate(each, 1):
            assert table_names(results, number) == table_names(end, number)
        if seed % 2 == 0:
            in_tree = {
                (node.round, node.match.table): n.table
                for node, n in tree_names(end.knockout.bracket).items()
                if node.match
            }
            for one in end.knockout_rounds:
                for table, name in zip(one.round.tables, table_names(end, one.number), strict=True):
                    assert name in (in_tree.get((one.number, table), ""), "Third place")


def test_a_round_is_named_after_its_final_or_else_after_the_match_for_third_place():
    assert round_name(Results(played(4, third_place=True, **SINGLE)), 2) == "Final"
    event = played(list("ABCD"), 1, third_place=True, **SINGLE)
    finalist = Results(event).knockout.present[0]
    assert round_name(Results(with_players(event, {finalist: {"dropped_after": 1}})), 2) == "Third place"


def test_the_last_two_play_the_final_wherever_they_stand_in_the_tree():
    event = played(16, 1, draw="seeded", **SINGLE)
    two = Results(event).next_round.round.tables[0].players
    gone = {player.name: {"dropped_after": 1} for player in event.players if player.name not in two}
    assert round_name(Results(with_players(event, gone)), 2) == "Final"


def test_a_match_that_was_put_off_does_not_rename_the_round_in_which_it_is_played():
    results = results_of("""
        format: single elimination
        draw: seeded
        players: [A, B, C, D, E, F, G, H, I]
        round 1: [{players: [H, I], winner: H}]
        round 2: [{players: [A, H], winner: A}, {players: [D, E], winner: D}, {players: [B, G], winner: B}]
        round 3: [{players: [C, F], winner: C}, {players: [A, D], winner: A}]
    """)
    assert round_name(results, 3) == "Semi-finals"


FIRST_ROUND = "round 1: [{players: [A, B], winner: A}, {players: [C, D], winner: C}]"


@pytest.mark.parametrize(
    ("gone", "more", "name"),
    [
        ("BD", FIRST_ROUND, "Final"),
        ("AC", FIRST_ROUND, "Final"),
        ("C", FIRST_ROUND + "\nround 2: [{players: [A, B]}]", ""),
        ("A", "table size: 4\nround 1: [{players: [A, B, C, D], winner: A}]", "Final"),
        ("", "table size: 4", "Winners' final"),
    ],
)
def test_the_finals_of_a_double_elimination_after_drops_or_at_larger_tables(gone, more, name):
    event = c8site.read_yaml(f"format: double elimination\nplayers: [A, B, C, D]\n{more}")
    results = Results(with_players(event, {name: {"dropped_after": 1} for name in gone}))
    assert table_names(results, 2 if event.rounds else 1) == [name]
