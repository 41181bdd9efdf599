import pytest

import c8site
from c8site.rules.results import Results
from c8site.rules.round_names import round_name, table_names, tree_names
from tests.simulate import played, start, steps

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
