import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest

import c8site
from c8site.model import Bye, Round, Table
from c8site.rules.larger_tables import seat_at_tables, table_sizes
from c8site.rules.lots import Lots
from c8site.rules.results import Results
from c8site.rules.swiss import LOT, Costs, Entrant, pair
from tests.rules.reference import Field, partitions
from tests.simulate import THOROUGH, played, start, steps


def fields(players, seed, rounds, **options):
    chances = {"draws": (0, 0.2, 0.5, 1)[seed % 4], "drops": 0.06 * (seed % 3 == 1), "forfeits": 0.1 * (seed % 5 == 2)}
    for results in steps(start(players, seed, rounds=rounds, **options), seed, **chances):
        if results.next_round:
            field = Field(results.event)
            assert sorted(name for group in field.chosen() for name in group) == sorted(field.names)
            yield field


@pytest.mark.parametrize("players", range(4, 11))
def test_brute_force_finds_no_better_pairing(players):
    for seed in range(24 if THOROUGH else 12 if players < 9 else 4):
        rounds = 3 + seed % 4
        for field in fields(players, seed, rounds, points=seed % 2 == 1, repeat_byes=seed % 7 == 3):
            assert field.is_best(field.chosen(), rounds - len(field.event.rounds))


@pytest.mark.parametrize(
    ("players", "rounds"), [(11, 13), (12, 14), (17, 9), (24, 20), (45, 8), (64, 12), (129, 8), (300, 6)]
)
def test_the_whole_graph_has_no_better_pairing(players, rounds):
    for seed in range(12) if THOROUGH else range(4) if players < 50 else [players % 3]:
        for field in fields(players, seed, rounds, points=seed % 2 == 1, repeat_byes=seed % 4 == 2):
            if len(field.names) > 10:
                assert field.cost(field.chosen()) == field.cost(field.whole_graph())


@pytest.mark.parametrize("repeat_byes", [False, True])
def test_no_amount_of_one_criterion_outweighs_a_higher_one(repeat_byes):
    """Histories paired by hand, in which the same tables and byes pile up."""
    for seed in range(300):
        dice, names, rounds = random.Random(seed), list("ABCDE"), []
        for _ in range(dice.randint(1, 5)):
            a, b, c, d, e = dice.sample(names, 5)
            tables = tuple(Table(two, wins=dice.choice([(2, 0), (1, 1)])) for two in ((a, b), (c, d)))
            rounds += [Round(len(rounds) + n, tables, (Bye(e),)) for n in range(1, dice.choice([2, 2, 10]))]
        field = Field(replace(start(names, seed, rounds=50, repeat_byes=repeat_byes), rounds=tuple(rounds)))
        assert field.cost(field.chosen()) == min(map(field.cost, partitions(names, [2, 2, 1])))


@pytest.mark.parametrize("players", [5, 6])
def test_small_fields_are_never_cornered(players):
    for seed in range(40):
        event = played(players, seed=seed, rounds=5)
        groups = [frozenset(t.players) for r in event.rounds for t in r.tables] + [
            b.player for r in event.rounds for b in r.byes
        ]
        assert len(groups) == len(set(groups)) == 15


def test_the_literal_bye_rule_can_repeat_a_bye():
    def most_byes(**settings):
        events = (played(5, seed=seed, rounds=4, **settings) for seed in range(20))
        return max(max(Counter(bye.player for r in event.rounds for bye in r.byes).values()) for event in events)

    assert (most_byes(), most_byes(repeat_byes=True)) == (1, 2)


def test_under_the_literal_rule_one_bye_outweighs_any_number_of_rematches():
    def entrant(name):
        met = Counter({other: 1 if "A" in (name, other) else 20 for other in "ABCDE" if other != name})
        return Entrant(name, 0, (0, 0, 0), int(name != "A"), (0, 0), met, ord(name), 0)

    field = list(map(entrant, "ABCDE"))
    assert [(field[0], None) in pair(field, 0, literal) for literal in (True, False)] == [True, False]


def test_round_one_is_a_fair_draw():
    draws = [Results(start(list("ABCDE"), seed)).next_round.round for seed in range(600)]
    for tally in (Counter(r.byes[0].player for r in draws), Counter(r.tables[0].deck_owner for r in draws)):
        assert len(tally) == 5 and min(tally.values()) > 85
    assert len({frozenset(frozenset(t.players) for t in r.tables) for r in draws}) == 15


@pytest.mark.parametrize("settings", [{}, {"table_size": 4}, {"format": "double elimination", "draw": "bracket"}])
def test_a_corrected_spelling_moves_nobody(settings):
    event = start(list("ABCDEFGHIJKLM"), **settings)
    respelt = replace(event, players=(replace(event.players[0], name="Z"), *event.players[1:]))
    assert str(c8site.results(respelt)).replace("'Z'", "'A'") == str(c8site.results(event))


@pytest.mark.parametrize(
    ("players", "size", "sizes"),
    [
        (5, 4, [3, 2]),
        (6, 4, [3, 3]),
        (9, 4, [3, 3, 3]),
        (10, 4, [4, 3, 3]),
        (4, 3, [2, 2]),
        (7, 8, [7]),
        (17, 8, [6, 6, 5]),
    ],
)
def test_table_sizes(players, size, sizes):
    assert table_sizes(players, size) == sizes
    assert [len(t.players) for t in Results(start(players, table_size=size)).next_round.round.tables] == sizes


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("players", range(4, 11))
def test_larger_tables_are_optimal_in_small_fields(players, size):
    for seed in range(3) if THOROUGH or players < 9 else [1]:
        for field in fields(players, seed, 4, table_size=size):
            assert field.is_best(field.chosen(), 0)


@pytest.mark.parametrize("players", [32, 33, 34, 35, 40, 57, 128])
def test_four_rounds_at_tables_of_four_repeat_nobody(players):
    for seed in range(3):
        event = played(players, seed=seed, table_size=4, rounds=4, draws=seed / 2)
        pairs = [frozenset(two) for r in event.rounds for t in r.tables for two in combinations(t.players, 2)]
        assert len(event.rounds) == 4 and len(pairs) == len(set(pairs))


def test_larger_tables_keep_equal_scores_together():
    field = Field(played(64, 1, table_size=4, draws=0))
    assert field.cost(field.chosen()) == (0, 0, 0)


@pytest.mark.parametrize(("players", "size"), [(5, 4), (7, 4), (14, 3), (23, 4), (39, 5)])
def test_no_swap_spares_someone_a_second_turn_at_a_short_table_for_free(players, size):
    turns = 0
    for seed in range(3):
        for field in fields(players, seed, 3, table_size=size):
            tables = field.chosen()
            full = max(map(len, tables))
            turns += sum(field.short.values())
            for short, other in product([t for t in tables if len(t) < full], [t for t in tables if len(t) == full]):
                now = field.cost([short, other])
                swaps = ([(*set(short) ^ {a, b},), (*set(other) ^ {a, b},)] for a in short for b in other)
                assert not any(new < now and new[2] < now[2] for new in map(field.cost, swaps))
    assert turns


def field_of(points, met="", **more):
    """Players A, B, C and so on, with these points. `met` is as in "AB CD", and `more` gives a figure for each."""
    field = []
    for n, own in enumerate(points):
        name = chr(65 + n)
        others = Counter(two.replace(name, "") for two in met.split() if name in two)
        entrant = Entrant(name, own, (own // 3, 0, own % 3), 0, (-own,), others, n, 0)
        field.append(entrant._replace(**{key: figures[n] for key, figures in more.items()}))
    return field


def test_one_unequal_record_outweighs_every_lot_and_one_point_outweighs_every_record():
    field = field_of([3] * 60)
    costs, a = Costs(field, False), field[0]._replace(lot=1 << 48)
    equal, other_record, one_point_more = field[1], field[1]._replace(record=(0, 0, 3)), field_of([4, 4])[1]
    best, worst = {"lot": 0}, {"lot": LOT - 1}
    assert costs.of(a, other_record._replace(**best)) > 30 * costs.of(a, equal._replace(**worst))
    assert costs.of(a, one_point_more._replace(**best)) > 30 * costs.of(a, other_record._replace(**worst))


def test_in_a_large_field_the_bye_is_chosen_before_anyone_is_paired_up():
    field = field_of([3] * 5 + [0] * 8, byes=[1] * 5 + [0] + [1] * 7)
    assert [a.name for a, b in pair(field, 0, False) if b is None] == ["F"]


@pytest.mark.parametrize(("players", "looks_ahead"), [(10, True), (11, False)])
def test_only_a_field_of_ten_or_fewer_is_kept_out_of_a_dead_end(players, looks_ahead):
    """The closest pairing has AB, CD and EF, after which A, C and E could only meet each other."""
    unplayed = ["AB", "CD", "EF", "AC", "CE", "AE", "BD", "DF", "BF", "GH", "IJ", "GI", "HJ", "GJ", "HI"]
    met = " ".join(a + b for a, b in combinations("ABCDEFGHIJ", 2) if a + b not in unplayed)
    met += " AK BK CK DK EK FK"
    field = field_of([9, 9, 6, 6, 3, 3, 0, 0, 0, 0, 0][:players], met, byes=[1] * 6 + [0] * 5)
    tables = {a.name + b.name for a, b in pair(field, 1, False) if b}
    assert (tables >= {"AB", "CD", "EF"}) != looks_ahead


@pytest.mark.parametrize(
    ("points", "size", "met"),
    [
        ([12] * 5 + [0] * 5, 5, "AB AF AG BH BI"),
        ([1, 1, 1, 0, 0, 0], 3, "AB"),
        ([9, 0, 0, 0, 0], 3, "BC DE"),
        ([9, 9, 9, 9, 0], 3, "AB CD"),
    ],
)
def test_at_larger_tables_no_gap_in_points_is_worth_a_repeat(points, size, met):
    tables = seat_at_tables(field_of(points, met), size, Lots(start(0), ""))
    assert not any(b.name in a.met for table in tables for a, b in combinations(table, 2))


def test_between_equal_seatings_the_leaders_get_the_full_tables():
    tables = seat_at_tables(field_of([6, 3, 3, 3, 0]), 3, Lots(start(0), ""))
    assert [[entrant.points for entrant in table] for table in tables] == [[6, 3, 3], [3, 0]]
    tables = seat_at_tables(field_of([6, 6, 6, 3, 3, 3, 0], "AC AF CD CG FG"), 4, Lots(start(0), ""))
    assert [[entrant.points for entrant in table] for table in tables] == [[6, 6, 3, 3], [6, 3, 0]]


def test_a_second_turn_at_a_short_table_goes_to_someone_level_though_the_full_table_is_mixed():
    field = field_of([6, 6, 6, 6, 3, 3, 3, 0, 0, 0, 0], "AF EH", short_tables=[int(n in "FI") for n in "ABCDEFGHIJK"])
    (short,) = (table for table in seat_at_tables(field, 4, Lots(start(0), "")) if len(table) == 3)
    assert sorted(entrant.name for entrant in short) == list("HJK")
