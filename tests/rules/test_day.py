"""What a real day brings, each part alone and all mixed, against the reference."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

import c8site
from c8site.model import Player
from c8site.problems import Problems
from c8site.rules.results import Results
from c8site.validate import validate
from tests.rules.reference import Field, kept_out, partitions
from tests.simulate import THOROUGH, paired, seated_late, signed_up, start, steps, with_arrivals, with_players

# The settings, the sign-up and what happens during play.
PARTS = {
    "check-in": ({}, {"no_shows": 0.2}, {}),
    "capacity": ({"capacity": 6}, {}, {}),
    "sitting out": ({}, {"sitting_out": 0.15}, {}),
    "keeping apart": ({"avoid_rounds": 2}, {"avoiding": 0.7}, {}),
    "chosen byes": ({}, {}, {"chosen_byes": 0.7}),
    "late arrivals": ({}, {}, {"arrivals": 0.4}),
    "disqualification": ({}, {}, {"disqualified": 0.08}),
    "pods": ({"decks": "draft"}, {"seated": True}, {}),
}
PARTS["all"] = tuple({k: v for part in PARTS.values() for k, v in part[n].items()} for n in range(3))
PARTS["all"][0]["capacity"] = 18
SEEDS = 60 if THOROUGH else 14


def days(part, seeds=SEEDS, **more):
    """Even seeds have the part alone. Odd ones mix it with drops, forfeits and a cut."""
    settings, sign_up, play = PARTS[part]
    for seed in range(seeds):
        mixed = {"top_cut": 3 + seed % 4, "third_place": seed % 3 == 0, "points": True} if seed % 2 else {}
        players = 12 + seed % 14 if "decks" in settings else 5 + seed % 9
        event = start(players, seed, rounds=3 + seed % 3, **settings, **mixed, **more)
        chances = {"drops": 0.08, "forfeits": 0.05} if mixed else {}
        yield from steps(signed_up(event, seed, **sign_up), seed, **play, **chances)


def assert_optimal(results):
    field, settings = Field(results.event), results.settings
    assert field.proposed["round"] == field.number
    chosen = field.chosen()
    assert sorted(name for group in chosen for name in group) == sorted(field.names)
    last = min(settings.rounds, settings.pod_rounds) if field.in_pods else settings.rounds
    for pod in field.pods():
        own = [group for group in chosen if group[0] in pod]
        assert sorted(name for group in own for name in group) == sorted(pod)
        if len(pod) <= 8:
            assert field.is_best(own, last - field.number + 1)
        elif len(pod) > 10 and settings.table_size == 2:
            assert field.cost(own) == field.cost(field.whole_graph(pod))


@pytest.mark.parametrize("part", PARTS)
def test_every_swiss_round_is_the_best_for_those_who_are_in(part):
    checked = 0
    for results in days(part):
        validate(results, problems := Problems())
        assert not problems.failed
        assert (list(results.left_out), list(results.waiting_list)) == kept_out(results.event)
        if results.next_round and not results.next_round.terms.knockout:
            assert_optimal(results)
            checked += 1
        if not PARTS[part][2].get("arrivals"):  # one who finds no opponent does miss the round
            assert {problem.code for problem in problems} <= {"cut-tie", "not-used"}
    assert checked > 3 * SEEDS


@pytest.mark.parametrize("size", [3, 4])
def test_the_same_at_larger_tables(size):
    for results in days("all", 10, table_size=size):
        if results.next_round and not results.next_round.terms.knockout:
            assert_optimal(results)


@pytest.mark.parametrize("part", ["check-in", "capacity"])
def test_being_kept_out_is_having_dropped_before_round_one(part):
    kept = 0
    for results in days(part, 16):
        names = [name for names in kept_out(results.event) for name in names]
        plain = with_players(results.event, {name: {"dropped_after": 0} for name in names})
        plain = with_players(plain, {player.name: {"checked_in": False} for player in plain.players})
        plain = replace(plain, settings=replace(plain.settings, capacity=None))
        assert c8site.results(plain) == c8site.results(results.event)
        kept += len(names)
    assert kept


def test_sitting_out_is_a_missed_round():
    for results in days("sitting out", 10):
        plain = with_players(results.event, {player.name: {"sits_out": ()} for player in results.event.players})
        assert Results(plain).standings == results.standings


KNOCKOUTS = [
    {"format": f"{kind} elimination", "draw": draw, "third_place": kind == "single"}
    for kind in ("single", "double")
    for draw in ("each round", "seeded")
]


@pytest.mark.parametrize("settings", [{}, {"top_cut": 4}, {"top_cut": 6, "table_size": 3}, *KNOCKOUTS], ids=str)
def test_a_disqualification_is_a_drop_after_which_the_others_move_up(settings):
    seen = 0
    for seed in range(12):
        for results in steps(start(6 + seed % 9, seed, **settings), seed, drops=0.03, disqualified=0.08):
            event, ours = results.event, c8site.results(results.event)
            last = {name: round_.number for round_ in event.rounds for name in round_.players}
            barred = [player.name for player in event.players if player.disqualified]
            drops = {name: {"disqualified": False, "dropped_after": last[name]} for name in barred}
            theirs = c8site.results(with_players(event, drops))
            ranks = {row["player"]: row["rank"] for row in theirs["standings"]}
            for row in theirs["standings"]:
                if row["player"] in barred:
                    row.update(rank=len(ranks) - len(barred) + 1, ranked=False)
                else:
                    row["rank"] -= sum(ranks[name] < row["rank"] for name in barred)
            theirs["standings"].sort(key=lambda row: barred.index(row["player"]) if row["player"] in barred else -1)
            assert ours == theirs
            validate(results, problems := Problems())
            assert {problem.code for problem in problems} <= {"cut-tie"}
            seen += len(barred)
    assert seen


@pytest.mark.parametrize("part", ["late arrivals", "keeping apart", "all"])
def test_late_arrivals_are_seated_and_nothing_recorded_changes(part):
    shared = 0
    for n, results in enumerate(days(part, 14)):
        if not results.next_round or results.next_round.terms.knockout or not results.next_round.round.tables:
            continue
        event = with_arrivals(paired(results.event), 1 + n % 5)
        dice, before = random.Random(n), event.rounds[-1]
        late = [player.name for player in event.players[len(results.event.players) :]]
        event = with_players(event, {name: {"avoid": (dice.choice(late + before.players),)} for name in late})
        field = Field(event, late=True)
        assert set(late) <= set(field.names)
        after = seated_late(event).rounds[-1]
        added = after.tables[len(before.tables) :]
        assert after.tables[: len(before.tables)] == before.tables
        assert len(set(after.table_numbers)) == len(after.tables) and len(set(after.players)) == len(after.players)
        takes_the_bye = len(field.names) % 2 and before.byes
        assert after.byes == (before.byes[:-1] if takes_the_bye else before.byes)
        assert len(set(field.names) - set(after.players)) == (len(field.names) % 2 and not before.byes)
        assert all(table.deck_owner in table.players for table in added) or event.settings.decks == "draft"
        seated = [name for table in added for name in table.players]

        def rematches(groups, met=field.met):
            return sum(met[frozenset(two)] for group in groups for two in combinations(group, 2))

        every = partitions(seated, [2] * len(added))
        assert rematches(table.players for table in added) == min(map(rematches, every))
        shared += bool(takes_the_bye)
    assert shared


def test_no_draw_hangs_on_a_name():
    for results in days("all", 6):
        event = results.event
        names = {player.name: f"P{900 - n}" for n, player in enumerate(event.players)}
        shown = str(c8site.results(event.renamed(names)))
        for name, public in names.items():
            shown = shown.replace(repr(public), repr(name))
        assert shown == str(c8site.results(event))


def test_keeping_apart_touches_only_the_pairing_and_never_shows_as_a_rematch():
    event = replace(start(list("BCD")), players=(Player("A", avoid=tuple("BCD")), *map(Player, "BCD")))
    assert not any("rematch" in table for table in c8site.results(event)["next_round"]["tables"])
    for results in days("keeping apart", 6):
        plain = with_players(results.event, {player.name: {"avoid": ()} for player in results.event.players})
        assert Results(plain).standings == results.standings


def test_why_someone_is_not_in_a_round():
    event = c8site.read_yaml("""
        rounds: 3
        capacity: 6
        players:
          - {name: A, checked in: yes}
          - {name: B, checked in: yes, sits out: 2}
          - {name: C, checked in: yes, dropped after: 1}
          - {name: D, checked in: yes, disqualified: yes}
          - E
          - {name: F, checked in: yes}
          - {name: G, checked in: yes}
          - {name: H, checked in: yes}
          - {name: I, checked in: yes, joined: 3}
        round 1: [{players: [A, B]}, {players: [C, D]}, {players: [F, G]}]
    """)
    results = Results(event)
    assert [results.absence(name, 2) for name in "ABCDEHI"] == [
        None, "sits out", "dropped", "disqualified", "not checked in", "waiting list", "not joined",
    ]  # fmt: skip
    assert [results.absence(name, 1) for name in "ABCD"] == [None] * 4


@pytest.mark.parametrize("part", ["disqualification", "all"])
def test_those_without_a_reason_to_be_absent_are_the_next_round(part):
    for results in days(part, 12):
        if proposal := results.next_round:
            due = [name for name in results.players if not results.absence(name, proposal.round.number)]
            chosen = [bye.player for played in results.rounds if not played.paired for bye in played.round.byes]
            assert sorted(due) == sorted(proposal.round.players + chosen)


def test_a_place_is_held_until_round_one_is_paired():
    event = start(list("ABCDEFG"), capacity=8)
    arrived = with_players(event, {name: {"checked_in": True} for name in "ABCDE"})
    full = start(list("ABCDEFG"), capacity=4)
    assert [Results(e).places_left for e in (event, arrived, paired(arrived), full, start(4))] == [1, 1, 3, 0, None]


def test_the_default_rounds_count_those_who_get_a_seat():
    assert [Results(start(9, **settings)).group_rounds for settings in ({}, {"capacity": 8})] == [4, 3]
    assert Results(c8site.read_yaml("players: [A, B, C, D, E, F, G, H, I]\nround 1: [bye: A]")).group_rounds == 4
