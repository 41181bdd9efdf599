"""Third place, and a knock-out that is finished early. The expected places are counted from the tables alone."""

from collections import Counter
from dataclasses import replace

import pytest

from c8site.problems import Problems
from c8site.rules.results import Results
from c8site.validate import validate
from tests.simulate import paired, start, steps, with_last_round


def ranks(event):
    return {row.player: row.rank for row in Results(event).standings}


def codes(event):
    validate(Results(event), problems := Problems())
    return [problem.code for problem in problems if problem.code != "cut-tie"]


def with_settings(event, **changes):
    return replace(event, settings=replace(event.settings, **changes))


def losers(played):
    return [name for match in played.matches for name in match.table.players if name != match.winner]


@pytest.mark.parametrize("drops", [0, 0.12])
@pytest.mark.parametrize(
    "settings",
    [{"format": "single elimination", "draw": draw} for draw in ("each round", "bracket", "seeded")] + [{"top_cut": 7}],
    ids=str,
)
def test_third_place_changes_only_the_places_of_the_beaten_semi_finalists(settings, drops):
    ways = Counter()
    for seed in range(60 if drops else 20):
        each = list(steps(start(4 + seed % 14, seed, third_place=True, **settings), seed, drops))
        end, event, out = each[-1], each[-1].event, set()
        assert end.status == "finished" and codes(event) == []
        semis = None
        for one in end.knockout_rounds:
            if not semis and len(one.round.players) in (3, 4) and len(one.round.players) - len(one.matches) == 2:
                semis = one
            extra = [match for match in one.matches if out & set(match.table.players)]
            out.update(losers(one))
        beaten = losers(semis) if semis else []
        there = [name for name in beaten if end.players[name].is_in(semis.number + 1)]
        plain = event
        if len(there) == 2:
            (match,), last = extra, event.rounds[-1]
            assert (set(match.table.players), last.number) == (set(there), semis.number + 1)
            assert match.table == last.tables[-1] and each[-2].status == "running"
            assert ranks(with_settings(event, third_place=False)) == ranks(event)
            assert [ranks(paired(each[-2].event))[name] for name in there] == [3, 3]
            plain, there = with_last_round(event, replace(last, tables=last.tables[:-1])), [match.winner]
            if len(last.tables) == 1:
                plain = replace(event, rounds=event.rounds[:-1])
        expected = ranks(with_settings(plain, third_place=False))
        expected.update({name: 3 if name in there else 4 for name in beaten if there})
        assert ranks(event) == expected
        ways[len(beaten), plain is not event] += 1
    assert ways[2, True] and (ways[2, False] or not drops)


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "single elimination"},
        {"format": "double elimination"},
        {"format": "double elimination", "draw": "bracket"},
        {"format": "double elimination", "table_size": 3},
        {"top_cut": 5, "cut_format": "double elimination"},
    ],
    ids=str,
)
def test_finishing_after_any_round(settings):
    lives, decided = 2 if "double" in str(settings) else 1, 0
    for seed in range(24):
        for results in steps(start(4 + seed % 9, seed, **settings), seed, drops=0.04 * (seed % 2)):
            if not results.knockout_rounds:
                continue
            lost = Counter(name for one in results.knockout_rounds for name in losers(one))
            left = {
                n for n in results.knockout.seeds if lost[n] < lives and results.players[n].is_in(results.next_number)
            }
            expected, warned = ranks(results.event), len(left) > 1
            for match in results.rounds[-1].matches:
                if lives == len(left) == 2 and left <= set(match.table.players):
                    expected.update({name: 2 for name in left if name != match.winner})
                    warned, decided = False, decided + 1
            ended = with_settings(results.event, finished=True)
            assert (ranks(ended), codes(ended)) == (expected, ["finished-early"] if warned else [])
            assert Results(ended).standings_after(len(ended.rounds) - 1) == results.standings_after(
                len(ended.rounds) - 1
            )
    assert bool(decided) == (lives == 2)
