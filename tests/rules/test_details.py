"""Exact values of the rules that the case files can't state."""

import json
from dataclasses import replace
from hashlib import sha256
from itertools import combinations

import pytest

import c8site
from c8site.editing.actions import record_result
from c8site.model import Bye, Card, Player, Round, Table
from c8site.rules.attendance import attendance
from c8site.rules.bracket import Bracket, EmptySeat, build_tree, recorded_slots, rounds_to_one_winner, seeds_as_recorded
from c8site.rules.decks import deck_colors
from c8site.rules.match import MatchTerms, PlayedRound, decide
from c8site.rules.pods import pod_seatings
from c8site.rules.results import Results
from c8site.rules.schedule import decide_rounds, expected_rounds, round_minutes, terms_of
from tests.simulate import paired, played, results_of, seated_late, start, steps, with_arrivals


@pytest.mark.parametrize(("text", "length"), [("", 50), ("best of: 1", 30), ("minutes: 45", 45)])
def test_a_rounds_length(text, length):
    event = c8site.read_yaml(text)
    assert round_minutes(event, terms_of(event, 1)) == length


@pytest.mark.parametrize(
    ("players", "settings", "rounds"),
    [
        (0, {}, 3),
        (0, {"top_cut": 8}, 6),
        (5, {"top_cut": 16}, 6),
        (17, {}, 5),
        (0, {"format": "single elimination"}, 2),
        (9, {"format": "single elimination"}, 4),
        (8, {"format": "double elimination"}, 6),
        (8, {"top_cut": 2, "cut_format": "double elimination"}, 5),
        (16, {"format": "single elimination", "table_size": 4}, 2),
        (8, {"rounds": 50, "top_cut": 8}, 53),
        (8, {"finished": True}, 0),
    ],
)
def test_the_rounds_that_an_event_is_expected_to_take(players, settings, rounds):
    assert expected_rounds(start(players, **settings)) == rounds


def test_the_results_document():
    text = """
        name: Cup
        date: 2026-11-06
        decks: personal
        players: [A, {name: B, dropped after: 1}, C, {name: D, dropped after: 1}]
        round 1: [{players: [A, C], result: 2-1}, {players: [B, D], result: 1-1}]
    """
    results = c8site.results(c8site.read_yaml(text))
    figures = dict.fromkeys(("draws", "losses", "game_points", "secondary_points"), 0)
    figures |= {
        "match_points": 3,
        "wins": 1,
        "tiebreak_points": 2,
        "defeated_match_points": 0,
        "defeated_tiebreak_points": 0,
    }
    assert results.pop("standings")[0] == {"rank": 1, "player": "A", **figures}
    assert results == {
        "schema": 1,
        "name": "Cup",
        "date": "2026-11-06",
        "format": "swiss",
        "status": "running",
        "rounds_recorded": 1,
        "next_round": {"round": 2, "tables": [{"table": 1, "players": ["A", "C"], "rematch": True}], "byes": []},
    }


def test_the_final_rematch_is_in_the_tree_only_when_it_is_played():
    finals = set()
    for seed in range(8):
        event = played(6, seed=seed, format="double elimination", draw="bracket")
        nodes = [node for node in Results(event).knockout.bracket.nodes if node.side == "final"]
        assert len(nodes) == sum(len(round_.tables) for round_ in event.rounds) - 9 and all(
            node.match for node in nodes
        )
        finals.add(len(nodes))
    assert finals == {1, 2}


@pytest.mark.parametrize(
    ("slots", "players", "tree"),
    [
        ((1, 2), 9, "AB CD E F G H I -"),
        ((1, 2), 6, None),
        ((1, 4), 6, "AB E F CD"),
        ((1, 16), 9, "AB E F G H I - - - - - - - - - CD"),
        ((1, 17), 9, None),
    ],
)
def test_slots_give_the_tree_its_size(slots, players, tree):
    tables = tuple(Table(tuple(two), slot=slot) for two, slot in zip(("AB", "CD"), slots, strict=False))
    found = recorded_slots(Round(1, tables), list("ABCDEFGHI"[:players]))
    assert (found and " ".join("".join(names) or "-" for names in found)) == tree


def test_a_knockout_is_over_only_after_its_final():
    each = steps(start(4, format="single elimination"))
    assert [results.knockout.over for results in each] == [False, False, True]


def test_only_those_in_round_one_draft():
    event = c8site.read_yaml("players: [A, B, C, D, {name: E, joined: 2}, {name: F, dropped after: 1}]")
    assert sorted(pod_seatings(event)[0].seats.values()) == list("ABCDF")
    event = played(list("ABCDEFGHIJKL"), 2, drops=0.3)
    assert pod_seatings(event) == pod_seatings(start(list("ABCDEFGHIJKL")))


def test_the_tie_on_a_cut_line_names_only_those_in_it():
    results = Results(played(list("ABCDEFGH"), 3, top_cut=2, tie_breakers=False, draws=0))
    assert sorted(results.cut.tied) == sorted(row.player for row in results.standings if row.rank == 2) != []


@pytest.mark.slow
def test_the_search_finds_three_rounds_without_a_repeat_for_sixteen_at_tables_of_four():
    for seed in range(5):
        event = played(16, 3, seed, table_size=4)
        assert len({frozenset(two) for r in event.rounds for t in r.tables for two in combinations(t.players, 2)}) == 72


DRAWS = {
    "6b77f1e3bb4f": (9, {"rounds": 5, "points": True}),
    "073e9e4da935": (41, {"rounds": 7, "top_cut": 6}),
    "63989f1d602f": (10, {"table_size": 3, "rounds": 4}),
    "54897f46208e": (21, {"table_size": 4, "rounds": 5, "top_cut": 9}),
    "6a00662dc2b7": (70, {"table_size": 3, "rounds": 5}),
    "90cce6459464": (19, {"format": "double elimination"}),
    "bdf9794a61d4": (70, {"format": "double elimination", "draw": "bracket"}),
    "7610dbac220b": (7, {"format": "round robin", "meetings": 2, "top_cut": 4}),
    "94025d67aabe": (23, {"format": "double elimination", "table_size": 3}),
}


@pytest.mark.parametrize("digest", DRAWS)
def test_the_same_facts_give_the_same_draws_on_every_machine(digest):
    """The digests are c8site's own output, pinned: other tests show that the rounds are right."""
    players, settings = DRAWS[digest]
    event = played([f"P{n}" for n in range(players)], drops=0.02, forfeits=0.05, draws=0.2, **settings)
    assert digest_of(event) == digest


def test_late_arrivals_get_the_same_schedule_on_every_machine():
    """The digests are c8site's own output too."""
    leagues = (paired(start(list("ABCDE"), format="round robin", meetings=times)) for times in (1, 2))
    events = (seated_late(with_arrivals(event, late)) for event, late in zip(leagues, (2, 3), strict=True))
    assert list(map(digest_of, events)) == ["a9f8429a7c2a", "1d51bbfa4f29"]


def digest_of(event):
    rounds = [
        ([(t.number, t.players, t.deck_owner, t.slot) for t in r.tables], [b.player for b in r.byes])
        for r in event.rounds
    ]
    return sha256(json.dumps(rounds).encode()).hexdigest()[:12]


def ranks(results):
    return {row.player: row.rank for row in results.standings if row.ranked}


@pytest.mark.parametrize(("decks", "waiting"), [("draft", ("A",)), ("random", ("E",))])
def test_only_in_a_draft_does_a_pod_hold_a_place(decks, waiting):
    pods = ", ".join(f"{{name: {name}, pod: 1, seat: {n}}}" for n, name in enumerate("BCDE", 1))
    event = c8site.read_yaml(f"decks: draft\ncapacity: 4\nplayers: [A, {pods}]")
    assert attendance(replace(event, settings=replace(event.settings, decks=decks))).waiting_list == waiting


def test_a_list_that_just_fits_has_nobody_waiting_once_round_one_is_typed_in_part():
    assert not results_of("capacity: 4\nplayers: [A, B, C, D]\nround 1: [{players: [A, B]}]").waiting_list


@pytest.mark.parametrize(("cards", "colors"), [("red red", ("red",)), ("blue green blue red green", ("blue", "green"))])
def test_a_decks_colours_are_the_fewest_that_fit_most_of_it(cards, colors):
    deck = tuple(Card(f"Card {n}", (color,)) for n, color in enumerate(cards.split()))
    assert deck_colors(Player("A", deck=deck), {}, draft=False) == colors
    two_coloured = Player("A", deck=(Card("Card", ("red", "blue")),))
    assert deck_colors(two_coloured, {}, draft=True) == ("red",)


def test_a_cut_at_tables_of_three_is_dealt_by_seed():
    *_, before, after = (each for each in steps(start(12, table_size=3, rounds=3, top_cut=6)) if len(each.rounds) <= 4)
    seed = {name: n for n, name in enumerate(after.cut.seeds, 1)}
    tables = [sorted(seed[name] for name in table.players) for table in after.rounds[3].round.tables]
    assert len(before.rounds) == 3 and tables == [[1, 4, 5], [2, 3, 6]]


def test_a_first_final_decides_a_double_elimination_only_if_it_is_ended_there():
    text = """
        format: double elimination
        players: [A, B, C, D]
        round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]
        round 2: [{players: [A, C], result: 2-0}, {players: [B, D], result: 2-0}]
        round 3: [{players: [B, C], result: 2-0}, {bye: A}]
        round 4: [{players: [A, B], result: 0-2}]
    """
    assert ranks(results_of(text)) == {"A": 1, "B": 1, "C": 3, "D": 4}
    assert ranks(results_of(f"{text}    finished: yes")) == {"B": 1, "A": 2, "C": 3, "D": 4}


def test_numbered_tables_fill_a_tree_by_their_numbers_and_others_as_written():
    def slots(*numbers):
        tables = (Table(tuple(names), number) for names, number in zip(("AB", "CD"), numbers, strict=True))
        return recorded_slots(Round(1, tuple(tables)), "ABCD")

    assert slots(2, 1) == [("C", "D"), ("A", "B")]
    assert slots(2, None) == slots(None, None) == [("A", "B"), ("C", "D")]


def test_a_typed_first_round_with_byes_fills_the_tree_only_with_as_many_tables_as_it_has():
    one, two = Table(("A", "B")), Table(("C", "D"))
    assert recorded_slots(Round(1, (one,)), "ABCDE") == [("C",), ("A", "B"), ("D",), ("E",)]
    assert recorded_slots(Round(1, (one, two)), "ABCDE") is None


def test_a_double_bracket_of_two_has_a_second_final_only_if_the_first_ones_winner_loses():
    def stages(*winners):
        terms = MatchTerms(1, False, True)
        tables = (Table(("A", "B"), winner=winner) for winner in winners)
        rounds = [PlayedRound(Round(n, (t,)), terms, (decide(t, terms),)) for n, t in enumerate(tables, 1)]
        return [node.stage for node in Bracket([("A", "B")], True, rounds, lambda *_: False).nodes]

    assert (stages("A", "A"), stages("A", "B")) == ([1, 2], [1, 2, 3])


SWISS = """
    players: [A, B, C, D, E]
    round 1: [{players: [A, B], result: 2-0}, {players: [C, D], forfeit: D}]
    round 2: [{players: [A, C], result: 2-0}, {players: [B, D], forfeit: D}]
    round 3: [{players: [A, D], forfeit: D}, {players: [B, C], result: 2-0}]
"""


def test_the_podium_who_only_forfeited_and_who_never_came():
    results = results_of(SWISS)
    assert [row.player for row in results.podium] == list("ABC")
    assert (results.only_forfeited, results.never_came) == (["D"], ["E"])
    assert [row.player for row in results.standings] == list("ABCD")
    assert sorted(row.player for row in results.standings_after(1)) == list("ABCD")
    assert not results_of(f"{SWISS}    rounds: 4").podium


def test_results_that_are_made_from_earlier_ones_are_the_same():
    earlier = results_of(f"{SWISS}    top cut: 2\n    round 4: [{{players: [A, B], result: 1-1}}]")
    event = earlier.event
    corrected = record_result(event, 1, {"result": "0-2"}, 1)
    longer = replace(event, settings=replace(event.settings, rounds=4))
    for changed in (corrected, longer, replace(event, rounds=event.rounds[:2])):
        assert Results(changed, earlier=earlier).rounds == Results(changed).rounds != earlier.rounds


def test_someone_who_leaves_with_a_leagues_last_round_forfeits_though_its_cut_has_begun():
    text = """
        format: round robin
        rounds: 3
        top cut: 2
        players: [A, B, C, {name: D, dropped after: %d}]
        round 1: [{players: [A, B], result: 2-0}, {players: [C, D]}]
        round 2: [{players: [A, C], result: 2-0}, {players: [B, D], result: 2-0}]
        round 3: [{players: [A, D], result: 2-0}, {players: [B, C], result: 2-0}]
        round 4: [{players: [A, B], slot: 1}]
    """
    assert [results_of(text % last).rounds[0].matches[1].winner for last in (3, 4)] == ["C", None]


def test_a_draft_in_which_only_some_have_a_pod_has_just_their_circle():
    event = c8site.read_yaml("decks: draft\nplayers: [{name: A, pod: 1, seat: 1}, B, C, D]")
    assert [list(circle.seats.values()) for circle in pod_seatings(event)] == [["A"]]


def test_a_disqualified_player_is_out_from_the_round_after_their_last():
    results = results_of("""
        players: [A, B, C, {name: D, disqualified: yes, dropped after: 2}, {name: E, disqualified: yes}]
        round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]
    """)
    assert [results.absence("D", 1), results.absence("D", 2)] == [None, "disqualified"]
    assert results.absence("E", 1) == "disqualified"


def test_byes_alone_begin_an_event_only_once_a_second_round_is_recorded():
    text = "finished: yes\nformat: double elimination\nplayers: [A, B, C, D]\nround 1: [{bye: [A, B, C]}]"
    assert [results_of(text + more).never_came for more in ("", "\nround 2: [{bye: A}]")] == [[], ["D"]]


def test_the_shape_of_a_small_tree():
    assert [rounds_to_one_winner(players) for players in range(6)] == [0, 0, 1, 2, 2, 3]
    nodes = build_tree([("A",), ("B", "C")], double=True)
    assert [node.sources for node in nodes[:2]] == [("A", EmptySeat.NOBODY), ("B", "C")]
    assert [(node.side, node.stage) for node in nodes[2:]] == [
        ("winners", 2),
        ("losers", 2),
        ("losers", 3),
        ("final", 4),
    ]


def test_byes_with_no_slot_count_towards_the_size_of_the_tree():
    first = Round(1, (Table(("A", "B"), slot=1), Table(("C", "D"), slot=2)), (Bye("E"), Bye("F")))
    assert recorded_slots(first, "ABCDEF") == [("A", "B"), ("C", "D"), ("E",), ("F",)]


def test_level_seeds_are_numbered_by_their_slots():
    first = Round(1, (Table(("D", "A"), slot=1), Table(("B", "C"), slot=2)))
    assert seeds_as_recorded(first, "ADCB", {"A": 1, "B": 2, "C": 2, "D": 2}) == list("ABCD")


@pytest.mark.parametrize(("left", "stages"), [("", "winners 1, losers 2, final 2"), ("B", "winners 1, final 2")])
def test_two_who_both_forfeit_meet_for_the_one_seat_in_the_losing_bracket_if_both_stay(left, stages):
    table, terms = Table(("A", "B"), forfeits=("A", "B")), MatchTerms(1, False, True)
    rounds = [PlayedRound(Round(1, (table,)), terms, (decide(table, terms),))]
    nodes = Bracket([("A", "B")], True, rounds, lambda name, number: name == left and number > 1).nodes
    assert ", ".join(f"{node.side} {node.stage}" for node in nodes) == stages


def test_rounds_can_be_decided_without_the_rest_of_the_results():
    results = results_of(SWISS)
    assert decide_rounds(results.event) == results.rounds
