from collections import Counter
from dataclasses import replace

import pytest

from c8site.load import evaluate
from c8site.model import Round, Table
from c8site.problems import Problems
from c8site.rules.knockout import Exit
from c8site.rules.results import Results
from c8site.rules.round_names import round_name
from tests.simulate import THOROUGH, played, results_of, start, steps, with_last_round, with_players

KINDS = [
    {"format": format_, **more}
    for format_ in ("single elimination", "double elimination")
    for more in ({"draw": "each round"}, {"draw": "bracket"}, {"draw": "seeded"}, {"table_size": 3}, {"table_size": 5})
] + [{"top_cut": 6}, {"top_cut": 7, "cut_format": "double elimination"}]


def label(settings):
    return " ".join(map(str, settings.values()))


@pytest.mark.parametrize("settings", KINDS, ids=label)
@pytest.mark.parametrize("upsets", [0, 0.08])
def test_every_size_plays_to_its_end(settings, upsets, folder):
    lives = 2 if "double" in label(settings) else 1
    for players in range(4, 41) if THOROUGH else (4, 5, 6, 7, 8, 9, 12, 16, 17, 33):
        for count, results in enumerate(steps(start(players, players, **settings), players, upsets, forfeits=upsets)):
            assert count < 30
            if results.knockout and results.knockout.fixed and results.next_round:
                assert results.knockout.bracket is not None
        event, losses, matches = results.event, Counter(), 0
        assert results.status == "finished"
        assert not evaluate(folder, event, Problems()).problems.failed
        for one in results.knockout_rounds:
            names = one.round.players
            assert one.round.tables and len(names) == len(set(names))
            assert all(losses[name] < lives and results.players[name].is_in(one.number) for name in names)
            losses.update(name for match in one.matches for name in match.table.players if name != match.winner)
            matches += len(one.matches)
        ranks = [row.rank for row in results.standings]
        assert ranks == sorted(ranks) and ranks[-1] <= players
        if not upsets:
            field = min(players, settings.get("top_cut", players))
            assert ranks[:2] == [1, 2] and losses[results.standings[0].player] < lives
            if "table_size" not in settings:
                assert matches in ((field - 1,) if lives == 1 else (2 * field - 2, 2 * field - 1))


@pytest.mark.parametrize(
    ("format_", "places"),
    [
        ("single elimination", [1, 2, 3, 3, 5, 5, 5, 5, *[9] * 8]),
        ("double elimination", [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13, 13, 13, 13]),
    ],
)
def test_places_of_sixteen(format_, places):
    assert [row.rank for row in Results(played(16, format=format_, draw="bracket")).standings] == places


def test_a_double_bracket_runs_losers_one_round_behind():
    event = played(16, format="double elimination", draw="seeded")
    assert [len(round_.tables) for round_ in event.rounds][:8] == [8, 4 + 4, 2 + 4, 1 + 2, 2, 1, 1, 1]


def test_seeds_one_and_two_are_in_different_halves():
    for players in range(4, 41):
        event = start(players, format="single elimination", draw="seeded")
        first = Results(event).next_round.round
        slots = {name: t.slot for t in first.tables for name in t.players} | {b.player: b.slot for b in first.byes}
        names, size = [player.name for player in event.players], max(slots.values())
        assert sorted(set(slots.values())) == list(range(1, size + 1))
        assert slots[names[0]] <= size // 2 < slots[names[1]]
        assert {bye.player for bye in first.byes} == set(names[: 2 * size - players])


def test_a_bye_goes_to_someone_with_the_fewest():
    for seed in range(30):
        event = played(17, seed=seed, format="single elimination")
        lucky = [bye.player for round_ in event.rounds for bye in round_.byes]
        assert len(lucky) == 4 and len(set(lucky[:3])) == 3


def test_a_random_bracket_is_not_the_seeded_one():
    firsts = {
        Results(start(list("ABCDEFGH"), seed, format="single elimination", draw="bracket"))
        .next_round.round.tables[0]
        .players
        for seed in range(20)
    }
    assert len(firsts) > 10


def test_two_odd_brackets_share_a_table_and_nobody_has_a_bye():
    results = Results(played(6, 1, format="double elimination"))
    losses, round_ = results.knockout.losses, results.next_round.round
    assert sorted(sorted(losses[name] for name in table.players) for table in round_.tables) == [[0, 0], [0, 1], [1, 1]]


def test_a_bye_stays_in_the_tree_when_its_holder_leaves_later():
    event = played(list("ABCDEF"), 2, format="single elimination", draw="seeded")
    top, *_ = Results(with_players(event, {"A": {"dropped_after": 2}})).knockout.bracket.nodes
    assert top.winner == "A"


def test_a_recorded_seeded_bracket_keeps_its_seed_numbers_when_the_players_are_sorted():
    event = played(list("ABCDEFG"), 1, format="single elimination", draw="seeded")
    backwards = replace(event, players=event.players[::-1])
    assert Results(backwards).knockout.seed_numbers == dict(zip("ABCDEFG", range(1, 8), strict=True))


def test_a_tree_that_drops_have_thinned_keeps_the_names_of_its_rounds():
    event = played(16, 1, format="single elimination", draw="seeded")
    a, b, *_, c = (match.winner for match in Results(event).rounds[0].matches)
    gone = {player.name: {"dropped_after": 1} for player in event.players if player.name not in (a, b, c)}
    assert round_name(Results(with_players(event, gone)), 2) == "Quarter-finals"


SEMI_FINALS = """
    format: single elimination
    third place: yes
    players: [A, B, C, D, %s]
    round 1: [{players: [A, D], winner: A}, {players: [B, C], winner: B}]
"""


@pytest.mark.parametrize(("joined", "due"), [(2, []), (3, ["C", "D"])])
def test_a_round_is_not_the_semi_finals_if_a_third_player_joins_for_the_next(joined, due):
    late = f"{{name: E, joined: {joined}, dropped after: {joined}}}"
    assert results_of(SEMI_FINALS % late).knockout.third_place_due == due


def test_the_only_beaten_semi_finalist_is_third_without_playing():
    event = played(5, 2, format="single elimination", third_place=True)
    (table,) = event.rounds[1].tables
    assert {Results(event).knockout.third, Results(event).rounds[1].matches[0].winner} == set(table.players)


def test_someone_who_never_came_has_no_place():
    assert results_of(SEMI_FINALS % "{name: E, dropped after: 0}").knockout.exits["E"] == Exit(0, True)
    assert results_of(SEMI_FINALS % "E" + "    finished: yes").knockout.places() == {"A": 1, "B": 1, "C": 3, "D": 3}


def test_an_event_that_is_marked_finished_after_its_final_has_not_ended_early():
    events = (played(4, rounds, format="single elimination") for rounds in (1, 2))
    finished = (replace(event, settings=replace(event.settings, finished=True)) for event in events)
    assert [Results(event).knockout.ended_early for event in finished] == [True, False]


def test_the_seeds_of_a_round_that_was_paired_by_hand_are_those_of_the_list():
    results = results_of("""
        format: single elimination
        draw: seeded
        players: [A, B, C, D]
        round 1: [{players: [A, B]}, {players: [C, D]}]
    """)
    assert results.knockout.seed_numbers == {"A": 1, "B": 2, "C": 3, "D": 4}


def test_a_cut_that_has_left_its_tree_is_drawn_at_random():
    event = played(16, 4, rounds=3, top_cut=16)
    first, *_, last = (match.winner for match in Results(event).rounds[3].matches)
    results = Results(with_last_round(event, Round(5, (Table((first, last), winner=first),))))
    seeds = [sorted(map(results.knockout.present.index, table.players)) for table in results.next_round.round.tables]
    assert results.knockout.bracket is None and len(seeds) == 3 and any(low - high > 1 for high, low in seeds)


def test_a_match_that_was_put_off_does_not_hold_up_a_walk_over():
    event = played(32, 2, format="single elimination", draw="seeded")
    second = event.rounds[1]
    leaver = Results(event).rounds[1].matches[0].winner
    event = with_last_round(event, replace(second, tables=second.tables[:-1]))
    third = Results(with_players(event, {leaver: {"dropped_after": 2}})).next_round.round
    assert (len(third.tables), len(third.byes)) == (3, 1)


def test_two_who_both_forfeit_in_a_double_bracket_meet_in_the_next_round():
    results = results_of("""
        format: double elimination
        draw: seeded
        players: [A, B, C, D]
        round 1: [{players: [A, D], forfeit: both, slot: 1}, {players: [B, C], winner: B, slot: 2}]
        round 2: [{players: [A, D], winner: A}]
    """)
    nodes = results.knockout.bracket.nodes
    assert [table.players for table in results.next_round.round.tables] == [("A", "C")]
    assert all(nodes.index(s[1]) < n for n, node in enumerate(nodes) for s in node.sources if isinstance(s, tuple))
