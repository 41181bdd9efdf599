from collections import Counter
from dataclasses import replace

import pytest

from c8site.load import evaluate
from c8site.problems import Problems
from c8site.rules.results import Results
from c8site.rules.round_names import round_name
from tests.simulate import THOROUGH, played, start, steps, with_players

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
