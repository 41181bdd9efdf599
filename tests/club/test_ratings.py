import csv
import sys
from pathlib import Path

import pytest
from openskill.models import PlackettLuce

from tests.club.events import event
from tests.helpers import c8, text_of, write


def built():
    write("c8site.yaml", "ratings: yes")
    c8("build")
    with Path("site/ratings/ratings.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["player"]: (float(row["mu"]), float(row["sigma"])) for row in csv.DictReader(file)}


def directly(*matches):
    model, known = PlackettLuce(), {}
    for names, ranks in matches:
        after = model.rate([[known.get(name) or model.rating()] for name in names], ranks=ranks)
        known |= {name: team[0] for name, team in zip(names, after, strict=True)}
    return {name: pytest.approx((one.mu, one.sigma), abs=1e-8) for name, one in known.items()}


@pytest.mark.parametrize(("old_result", "ranks"), [("2-1", [1, 2]), ("1-2", [2, 1])])
def test_ratings_are_openskills_own_and_follow_a_corrected_result(old_result, ranks):
    write(
        "events/z-first.yaml",
        f"""
        date: 2026-01-01
        round 1: [{{players: [A, B], result: {old_result}}}, {{players: [C, D], result: draw}}, {{bye: E}}]
        round 2: [{{players: [A, C], forfeit: C}}, {{players: [B, D]}}, {{bye: E}}]
        """,
    )
    write(
        "events/a/y-third.yaml",
        """
        date: 2026-01-08
        table size: 4
        round 1: [{players: [A, B, C, D], games: [[1, 2, W, 3]]}]
        round 2: [{players: [A, B, C, D], games: [[W, 2, "", 3]], forfeit: C}]
        round 3: [{players: [A, B, C, D], games: [[2, 2, 3, 4]]}]
        """,
    )
    write("events/x-second.yaml", "date: 2026-01-08\nround 1: [{players: [D, A], result: 2-0}, {players: [B, C]}]")
    write("events/undated.yaml", "round 1: [{players: [A, B], result: 2-0}, {players: [C, F], result: 2-0}]")
    assert built() == directly(
        ("AB", ranks), ("CD", [1, 1]), ("DA", [1, 2]), ("ABCD", [2, 2, 1, 2]), ("ABD", [1, 2, 2]), ("ABCD", [1] * 4)
    )


def test_few_matches_are_provisional_and_a_page_shows_the_way_there():
    for day, first in enumerate(("Sol", "Sol", "Sol", "Wes"), 1):
        event(f"e{day}", first, f"date: 2026-01-0{day}")
    mu = built()["Uma"][0]
    page = text_of("site/ratings/index.html")
    assert f"1 Uma 12 matches {mu:.1f}" in page and page.index("Vic") < page.index("Sol 9 matches, provisional")
    own = text_of("site/players/uma/index.html")
    assert "after 12 matches: 1st in the club" in own and own.count("Jan 2026 +") + own.count("Jan 2026 −") == 4


def test_openskill_is_not_loaded_without_ratings(monkeypatch):
    monkeypatch.setitem(sys.modules, "openskill.models", None)
    monkeypatch.setattr("c8site.club.ratings._model", None)
    event("e", more="date: 2026-01-01")
    c8("build")
    assert not Path("site/ratings").exists() and "Rating" not in text_of("site/players/sol/index.html")


def test_one_days_events_are_rated_in_the_order_of_their_times():
    from tests.club.events import event

    write("c8site.yaml", "ratings: yes")

    def ratings(**times):
        for path in Path("events").glob("*"):
            path.unlink()
        for (name, more), first in zip(times.items(), ("Sol", "Wes", "Xan"), strict=False):
            event(name, first, f"date: 2026-03-06\n{more}")
        c8("build")
        return Path("site/ratings/ratings.csv").read_bytes()

    in_order = ratings(a="", b="time: 19:00")
    assert ratings(b="time: 10:00", a="time: 19:00", c="rated: no") == in_order != ratings(a="time: 19:00", b="")
