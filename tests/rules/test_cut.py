import random
from collections import Counter
from dataclasses import replace

import pytest

import c8site
from c8site.rules.match import MatchTerms
from c8site.rules.results import Results
from tests.rules.reference import outlooks
from tests.simulate import paired, played, score, signed_up, start, steps, with_last_round, with_players


def last_round_open(seed):
    """Some tables have finished, someone is about to leave, and in every other event someone is disqualified."""
    dice, rounds = random.Random(seed), 3 + seed % 3
    event = start(5 + seed % 12, seed, rounds=rounds, top_cut=dice.randint(2, 8))
    event = signed_up(event, seed, no_shows=0.1 * (seed % 5 == 0), sitting_out=0.04)
    each = steps(event, seed, drops=0.04, chosen_byes=0.1, draws=0.25, forfeits=0.05)
    results = next((results for results in each if results.next_number == rounds and results.next_round), None)
    if results is None:
        return None
    event = paired(results.event)
    last, terms = event.rounds[-1], MatchTerms(3, False, False)
    still_open = dice.sample(last.tables, min(len(last.tables), dice.randint(1, 5)))
    tables = tuple(table if table in still_open else score(table, terms, dice) for table in last.tables)
    leaving, barred = dice.sample(last.players, 2)
    changes = {leaving: {"dropped_after": rounds}, barred: {"disqualified": seed % 2 == 0}}
    return with_players(with_last_round(event, replace(last, tables=tables)), changes)


@pytest.mark.slow
def test_it_equals_playing_out_every_outcome():
    seen = Counter()
    for event in filter(None, map(last_round_open, range(160))):
        rows = c8site.results(event)["standings"]
        ours = {row["player"]: row["cut_outlook"] for row in rows if "cut_outlook" in row}
        ours |= {row["player"]: {"done": row["cut_status"]} for row in rows if "cut_status" in row}
        assert ours == outlooks(event)
        seen.update(tuple(outlook.values()) for outlook in ours.values())
    assert len(seen) >= 9 + 3  # of the ten ways that three results can stand, and each verdict for those who are done


def test_in_and_out_come_true_whatever_the_tie_breakers():
    told = Counter()
    for seed, event in enumerate(filter(None, map(last_round_open, range(60)))):
        dice, last, outlook = random.Random(seed), event.rounds[-1], Results(event).outlook
        tables = tuple(t if t.has_outcome else score(t, MatchTerms(3, False, False), dice, 0.3) for t in last.tables)
        after = Results(with_last_round(event, replace(last, tables=tables)))
        for name, chances in outlook.items() if after.cut else ():
            chance = getattr(chances, after.histories[name][-1].result)
            assert chance in ("depends", "in" if name in after.cut.seeds else "out")
            told[chance] += 1
    assert min(told[chance] for chance in ("in", "out", "depends")) > 5


@pytest.mark.parametrize(
    ("before", "settings", "has_one"),
    [
        (2, {"top_cut": 4}, True),
        (1, {"top_cut": 4}, False),
        (3, {"top_cut": 4}, False),
        (2, {}, False),
        (2, {"top_cut": 4, "table_size": 4}, False),
    ],
)
def test_only_in_the_last_swiss_round_at_tables_of_two_before_a_cut(before, settings, has_one):
    event = played(8, before, rounds=3, **settings)
    finished = replace(paired(event), settings=replace(event.settings, finished=True))
    assert [bool(Results(e).outlook) for e in (event, paired(event), finished)] == [False, has_one, False]
