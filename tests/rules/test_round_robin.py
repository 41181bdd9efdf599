"""The round robin's schedule, its late arrivals, and its ladder against one that is written out slowly."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

import c8site
from c8site.model import Player, Round, Table
from c8site.problems import Problems
from c8site.rules.results import Results
from c8site.rules.standings import figure_by_round
from c8site.validate import validate
from c8site.validate.pairing import check_late_arrivals, check_pairing
from tests.rules.reference import round_robin_ladder
from tests.simulate import THOROUGH, paired, results_of, score, seated_late, start, with_players


def league(players, seed=0, **settings):
    return paired(start(players, seed, format="round robin", **settings))


def meetings(event):
    return Counter(frozenset(table.players) for round_ in event.rounds for table in round_.tables)


def everyone(event, times=1):
    return {frozenset((a.name, b.name)): times for a, b in combinations(event.players, 2)}


def with_results(event, dice, is_played):
    """`is_played` takes the number of a table's round."""
    terms = Results(event).rounds[0].terms

    def table(old, number):
        return score(old, terms, dice, 0.2, 0.05) if not old.has_outcome and is_played(number) else old

    rounds = (replace(r, tables=tuple(table(old, r.number) for old in r.tables)) for r in event.rounds)
    return replace(event, rounds=tuple(rounds))


def joined(event, *names):
    return seated_late(replace(event, players=(*event.players, *map(Player, names))))


@pytest.mark.parametrize("times", [1, 2])
def test_every_field_meets_in_the_fewest_rounds_or_is_refused_at_the_limit(times):
    for size in range(4, 52):
        results = Results(start(size, size, format="round robin", meetings=times, decks="personal"))
        fewest = times * (size if size % 2 else size - 1)
        if fewest > 50:
            (problem,) = check_pairing(results)
            assert results.next_round is None and problem.code == "limit" and "limit on rounds" in problem.message
            continue
        event = results.with_proposal(results.next_round)
        assert meetings(event) == everyone(event, times) and len(event.rounds) == fewest
        assert all(len(set(r.players)) == len(r.players) == size - size % 2 and not r.byes for r in event.rounds)
        first_seats = Counter(table.players[0] for round_ in event.rounds for table in round_.tables)
        assert max(first_seats.values()) - min(first_seats.values()) <= 2 - times


def test_the_schedule_comes_from_the_seed():
    schedules = [league(list("ABCDEFGH"), seed).rounds for seed in (1, 1, 2)]
    assert schedules[0] == schedules[1] != schedules[2]


def test_a_late_arrival_meets_each_player_in_the_round_in_which_they_rest():
    before = with_results(league(7), random.Random(0), lambda number: number < 3)
    after = joined(before, "Late")
    assert meetings(after) == everyone(after)
    for old, new in zip(before.rounds, after.rounds, strict=True):
        assert new.tables[:-1] == old.tables and len(set(new.players)) == 8 and new.table_numbers == [1, 2, 3, 4]


@pytest.mark.parametrize(("times", "late"), [(1, ["X"]), (2, ["X"]), (1, ["X", "Y"])])
def test_where_nobody_rests_late_matches_are_spread_over_the_rounds_that_are_open(times, late):
    before = with_results(league(8, meetings=times), random.Random(0), lambda number: number in (1, 2, 5))
    after = joined(before, *late)
    assert meetings(after) == everyone(after, times) and len(after.rounds) == len(before.rounds)
    for name in late:
        load = {round_.number: round_.players.count(name) for round_ in after.rounds}
        assert [load.pop(number) for number in (1, 2, 5)] == [0, 0, 0]
        assert max(load.values()) - min(load.values()) <= 1


def test_a_late_arrival_gets_no_match_against_a_leaver_and_reopens_a_league_that_was_over():
    over = with_results(league(list("ABCD")), random.Random(0), lambda number: True)
    after = joined(with_players(over, {"D": {"dropped_after": 3}}), "X")
    assert meetings(after) - meetings(over) == {frozenset(("X", name)): 1 for name in "ABC"}
    assert [Results(event).status for event in (over, after)] == ["finished", "running"]


@pytest.mark.parametrize("size", [5, 6, 9, 12])
def test_a_schedule_that_was_typed_in_part_is_completed_in_the_fewest_rounds(size):
    for seed in range(6):
        other = league(size, seed)
        kept = other.rounds[: 1 + seed % 2] if seed < 4 else (Round(1, other.rounds[0].tables[:1]),)
        typed = replace(other, settings=replace(other.settings, seed="another", rounds=None), rounds=kept)
        whole = seated_late(typed)
        assert meetings(whole) == everyone(whole) and len(whole.rounds) == len(other.rounds)
        assert all(len(set(round_.players)) == len(round_.players) for round_ in whole.rounds), seed
        assert all(new.tables[: len(old.tables)] == old.tables for old, new in zip(kept, whole.rounds, strict=False))
        assert seated_late(replace(other, rounds=other.rounds[:2])) == other


def test_the_ladder_equals_a_slow_one_with_open_tables_leavers_and_late_arrivals():
    by_head_to_head = 0
    for seed in range(2000 if THOROUGH else 90):
        dice = random.Random(seed)
        settings = {"meetings": 1 + (seed % 4 == 0), "points": seed % 3 == 0, "best_of": 1 if seed % 5 < 2 else 3}
        event = league(dice.randint(4, 8), seed, tie_breakers=seed % 7 > 0, **settings)
        for sitting in range(3):
            event = with_results(event, dice, lambda _, dice=dice: dice.random() < 0.55)
            if dice.random() < 0.3:
                event = joined(event, f"Late {sitting}")
            if dice.random() < 0.3:
                how = dice.choice([{"dropped_after": dice.randint(0, 12)}, {"disqualified": True}])
                event = with_players(event, {dice.choice(event.players).name: how})
        results = Results(event)
        validate(results, problems := Problems())
        assert not problems, seed
        assert {row.pop("player"): row for row in c8site.results(event)["standings"]} == round_robin_ladder(event), seed
        rows = {row.player: row for row in results.standings}
        for row in rows.values():
            assert [sum(figure_by_round(row, step, rows)) for step in results.steps] == [
                s.of(row.figures) for s in results.steps
            ]
            by_head_to_head += bool(row.figures.head_to_head_points)
    assert by_head_to_head > 50


def test_the_current_round_passes_over_a_match_that_was_put_off_but_not_one_that_was_played_early():
    event = league(6)

    def current(*played):
        """Each argument is a round's number and the position of a table in it."""
        rounds = (
            Round(r.number, tuple(Table(t.players, wins=(2, 0) if (r.number, n) in played else None) for n, t in enumerate(r.tables)))
            for r in event.rounds
        )  # fmt: skip
        return Results(replace(event, rounds=tuple(rounds))).current.number

    first = [(1, 0), (1, 1), (1, 2)]
    assert [current(), current(*first[:2]), current(*first)] == [1, 1, 2]
    late = event.rounds[0].tables[2].players[0]
    moved_on = next((2, n) for n, table in enumerate(event.rounds[1].tables) if late in table.players)
    assert current(*first[:2], moved_on) == 2
    assert current(*first, (2, 0), (5, 0)) == 2
    assert current(*((r, n) for r in range(1, 6) for n in range(3))) == 5


def test_who_rests_and_who_lacks_matches():
    event = league(list("ABCDE"))
    results = Results(with_players(replace(event, players=(*event.players, Player("X"))), {"E": {"dropped_after": 1}}))
    assert sorted(name for played in results.rounds for name in results.resting(played)) == list("ABCD")
    assert results.unseated == ["X"]
    assert Results(replace(event, rounds=event.rounds[:1])).unseated == list("ABCDE")


def test_someone_who_will_leave_is_not_scheduled_and_does_not_make_up_the_four():
    event = with_players(start(list("ABCD"), format="round robin"), {"D": {"dropped_after": 2}})
    assert [problem.code for problem in check_pairing(Results(event))] == ["too-few-players"]


def test_raising_meetings_adds_the_second_half_that_would_have_been_drawn():
    once = league(5, top_cut=2)
    twice = seated_late(replace(once, settings=replace(once.settings, meetings=2)))
    assert twice.rounds == league(5, meetings=2).rounds


def test_a_flood_of_late_arrivals_is_refused_at_the_limit():
    event = league(4)
    results = Results(replace(event, players=(*event.players, *(Player(f"L{n}") for n in range(3000)))))
    assert results.late_round is None and [problem.code for problem in check_late_arrivals(results)] == ["limit"]


def typed(*rounds, players="A, B, C, D", more=""):
    """A round is its tables, such as "AB* CD", where a star means that the first player won."""
    lines = ["format: round robin", f"players: [{players}]", more]
    for number, round_ in enumerate(rounds, 1):
        tables = (f"{{players: [{t[0]}, {t[1]}]{', result: 2-0' * ('*' in t)}}}" for t in round_.split())
        lines.append(f"round {number}: [{', '.join(tables)}]")
    return results_of("\n".join(lines))


def test_the_current_round_is_the_first_that_is_open_if_every_open_match_was_put_off():
    assert typed("AB CD*", "AC BD*", "AD* BC*").current.number == 1


def test_a_second_match_in_the_same_round_does_not_put_the_first_off():
    assert typed("AB* CD* AE", "AC BD", players="A, B, C, D, E").current.number == 1


def test_a_second_meeting_is_no_rematch():
    assert not typed("AB* CD*", "AB CD", more="meetings: 2").have_met(("A", "B"), 2)


def test_a_league_with_no_players_has_no_rounds_and_no_cut():
    results = typed(players="", more="top cut: 2")
    assert (results.group_rounds, results.knockout) == (0, None)


def test_a_league_that_drops_end_after_one_round_goes_on_to_its_cut():
    players = "A, B, {name: C, dropped after: 1}, {name: D, dropped after: 1}"
    assert typed("AB* CD*", players=players, more="top cut: 2").knockout.seeds == ["A", "B"]


def test_late_arrivals_may_double_the_players_that_a_schedule_can_hold():
    event = league(4)
    crowds = (replace(event, players=(*event.players, *(Player(f"L{n}") for n in range(late)))) for late in (96, 97))
    assert [Results(crowd).format.is_too_large for crowd in crowds] == [False, True]


def test_a_late_arrival_adds_no_round_though_a_second_meeting_was_deleted():
    event = league(4, meetings=2)
    event = replace(event, rounds=(*event.rounds[:5], Round(6, event.rounds[5].tables[:1])))
    assert len(joined(event, "X").rounds) == 6


def test_rounds_that_hold_no_table_yet_are_filled_in_as_many_rounds_as_it_takes():
    event = start(6, format="round robin", rounds=3)
    assert len(seated_late(replace(event, rounds=(Round(1),))).rounds) == 5


@pytest.mark.parametrize(("second", "load"), [("", [1, 1, 2]), ("*", [0, 0, 4])])
def test_late_matches_go_into_each_round_with_an_open_table_or_else_into_the_last(second, load):
    event = joined(typed(f"AB* CD{second}", f"AC* BD{second}", f"AD* BC{second}").event, "X")
    assert [round_.players.count("X") for round_ in event.rounds] == load


def test_a_late_arrival_does_not_meet_anyone_twice_in_one_round():
    for size in (4, 5):
        event = joined(league(list("ABCDE"[:size]), meetings=2), "X", "Y", "Z")
        assert all(len({frozenset(t.players) for t in r.tables}) == len(r.tables) for r in event.rounds)
