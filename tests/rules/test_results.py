"""What the pages ask of the rules, beyond the results document."""

from dataclasses import replace

import pytest

import c8site
from c8site.model import Bye, Player, Round, Table
from c8site.rules.results import Results
from c8site.rules.seating import first_player
from c8site.rules.standings import SECONDARY_POINTS, STEPS, Figures, figure_by_round, separating_step
from tests.simulate import paired, played, results_of, start, steps, with_last_round


@pytest.mark.parametrize(
    "settings", [{"rounds": 3, "top_cut": 8, "points": True}, {"format": "double elimination"}], ids=["cut", "double"]
)
def test_the_standings_after_a_round_are_those_shown_at_the_time(settings):
    _, *each = steps(start(11, **settings))
    assert [each[-1].standings_after(n) for n, _ in enumerate(each, 1)] == [results.standings for results in each]


def test_a_ranks_sums_add_up_and_its_deciding_step_is_the_first_that_differs():
    results = Results(played(15, points=True, forfeits=0.1))
    rows = {row.player: row for row in results.standings}
    for row in rows.values():
        assert tuple(sum(figure_by_round(row, step, rows)) for step in STEPS) == row.figures[:6]
    one, other = row._replace(figures=Figures(6, 4, 2, 1, 3, 0, 0)), row._replace(figures=Figures(6, 4, 2, 0, 9, 0, 0))
    assert [separating_step(one, its, results.steps) for its in (one, other)] == [None, SECONDARY_POINTS]


def test_a_history_has_the_cut_and_no_missed_rounds():
    results = Results(played(8, rounds=3, top_cut=4))
    rounds = [[line.round for line in results.histories[row.player]] for row in results.standings]
    assert rounds == [[1, 2, 3, 4, 5]] * 2 + [[1, 2, 3, 4]] * 2 + [[1, 2, 3]] * 4


@pytest.mark.parametrize(("points", "result"), [("yes", "forfeit: both"), ("yes", ""), ("no", "result: 2-0")])
def test_a_missed_round_costs_no_game_points_where_nobody_took_any(points, result):
    text = f"""
        points: {points}
        players: [A, B, C, D, {{name: E, joined: 2}}]
        round 1: [{{players: [A, B], {result}}}, {{players: [C, D], {result}}}]
    """
    assert {row.figures.game_points for row in Results(c8site.read_yaml(text)).standings} == {0}


def test_those_who_will_join_late_add_no_round():
    assert Results(c8site.read_yaml("players: [A, B, C, D, E, F, G, H, {name: I, joined: 2}]")).group_rounds == 3


def test_a_cut_starts_after_the_last_swiss_result_unless_the_event_ends_there():
    assert Results(paired(played(8, 2, rounds=3, top_cut=4))).knockout is None
    assert Results(played(8, 3, rounds=3, top_cut=4)).knockout.first_round == 4
    for rounds, has_cut in ((3, False), (4, True)):
        event = played(8, rounds, rounds=3, top_cut=4)
        assert bool(Results(replace(event, settings=replace(event.settings, finished=True))).cut) is has_cut


def test_a_player_who_will_leave_during_the_cut_is_in_it():
    event = played(8, 3, rounds=3, top_cut=4)
    leaving = replace(event, players=tuple(replace(player, dropped_after=4) for player in event.players))
    assert Results(leaving).cut.seeds == Results(event).cut.seeds


def test_six_players_meet_each_other_once_in_five_rounds():
    for seed in range(12):
        results = Results(played(6, seed=seed, rounds=5))
        tables = [(table.players, round_.number) for round_ in results.event.rounds for table in round_.tables]
        assert len({frozenset(names) for names, _ in tables}) == 15
        assert not any(results.have_met(names, number) for names, number in tables)
        assert all(results.have_met(names, number + 1) for names, number in tables)


def test_tables_come_in_order_of_number():
    event = start(8)
    last = Results(event).next_round.round.tables[-1].players[0]
    event = replace(event, players=tuple(replace(p, table=2) if p.name == last else p for p in event.players))
    tables = Results(event).next_round.round.tables
    assert [table.number for table in tables] == [1, 2, 3, 4] and last in tables[1].players


def test_nobody_is_said_to_start_until_a_deck_is_chosen():
    players = {"A": Player("A", brought_deck=False), "B": Player("B"), "C": Player("C", brought_deck=False)}
    assert [first_player(Table(names), players) for names in (("A", "B"), ("C", "A"))] == [None, "C"]


def test_someone_outside_the_cut_is_absent_only_from_the_cut():
    results = Results(played(8, 3, rounds=3, top_cut=4))
    assert [results.absence(results.standings[-1].player, number) for number in (3, 4)] == [None, "not in the cut"]


def test_two_players_with_one_fixed_table_share_it_when_they_meet():
    event = c8site.read_yaml(
        "format: single elimination\ndraw: seeded\nplayers: [{name: A, table: 7}, B, C, {name: D, table: 7}]"
    )
    proposal = Results(event).next_round
    assert [(table.number, table.players) for table in proposal.round.tables] == [(1, ("B", "C")), (7, ("A", "D"))]
    assert not proposal.moved


def test_before_the_first_result_every_figure_is_zero():
    assert {row.figures for row in Results(start(4)).standings} == {(0,) * len(Figures._fields)}


def test_nobody_rests_in_swiss():
    results = results_of("""
        players: [A, B, C, D, E]
        round 1: [{players: [A, B], winner: A}, {players: [C, D], winner: C}]
        round 2: [{players: [A, E]}]
    """)
    assert results.resting(results.rounds[0]) == []


def test_a_player_is_out_only_from_the_round_after_their_loss():
    results = Results(played(4, 1, format="single elimination"))
    assert [results.absence(results.standings[-1].player, number) for number in (1, 2)] == [None, "out"]


def test_an_event_that_is_ended_in_round_one_keeps_that_round():
    event = paired(start(4))
    assert Results(replace(event, settings=replace(event.settings, finished=True))).status == "finished"


@pytest.mark.parametrize(("more", "second"), [("finished: yes", 2), ("round 5: [{players: [A, B]}]", 1)])
def test_the_standings_after_a_first_final_have_a_winner_only_if_the_event_ended_there(more, second):
    results = results_of(f"""
        format: double elimination
        players: [A, B, C, D]
        round 1: [{{players: [A, B], winner: A}}, {{players: [C, D], winner: C}}]
        round 2: [{{players: [A, C], winner: A}}, {{players: [B, D], winner: B}}]
        round 3: [{{players: [B, C], winner: B}}, {{bye: A}}]
        round 4: [{{players: [A, B], winner: B}}]
        {more}
    """)
    assert [row.rank for row in results.standings_after(4)] == [1, second, 3, 4]


def late_tables(text):
    proposal = results_of(text).late_round
    return sorted("".join(sorted(table.players)) for table in (proposal.round.tables if proposal else ()))


def test_those_who_are_seated_late_are_paired_by_the_standings_before_the_round():
    for seed in range(6):
        text = f"""
            seed: {seed}
            players: [A, B, C, D, W, X, Y, Z]
            round 1: [{{players: [A, W], result: 2-0}}, {{players: [B, X], result: 1-1}},
                      {{players: [C, Y], result: 0-2}}, {{players: [D, Z], result: 0-2}}]
            round 2: [{{players: [W, X]}}, {{players: [Y, Z]}}, {{bye: D}}]
        """
        assert late_tables(text) == ["AB", "CD"]


@pytest.mark.parametrize(("last_round", "tables"), [(1, []), (2, ["EF"])])
def test_a_late_arrival_meets_the_holder_of_the_bye_unless_that_player_has_left(last_round, tables):
    text = f"""
        players: [A, B, C, D, {{name: E, dropped after: {last_round}}}, F]
        round 1: [{{players: [A, B]}}, {{players: [C, D]}}, {{bye: E}}]
    """
    assert late_tables(text) == tables


@pytest.mark.parametrize(("late", "tables"), [("F", ["EF"]), ("F, G", ["FG"])])
def test_at_larger_tables_only_a_lone_arrival_takes_a_bye_away(late, tables):
    text = f"table size: 4\nplayers: [A, B, C, D, E, {late}]\nround 1: [{{players: [A, B, C, D]}}, {{bye: E}}]"
    assert late_tables(text) == tables


def test_a_chosen_bye_does_not_count_for_the_order_of_its_own_rounds_tables():
    event = played(list("ABCDEFG"), 1, seed=2)
    rank = {row.player: row.rank for row in Results(event).standings}
    tables = Results(with_last_round(event, Round(2, (), (Bye("A"),)))).next_round.round.tables
    assert [[rank[name] for name in table.players] for table in tables] == [[1, 1], [1, 4], [5, 6]]
