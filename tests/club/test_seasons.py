import c8site
from c8site.club.model import Scoring
from c8site.club.seasons import Entry, league, meetings
from c8site.rules.results import Results
from c8site.rules.standings import Line


def test_the_best_events_count_and_equal_totals_share_a_rank():
    places = {"A": (3, 1, 4), "B": (1, 3), "C": (4, 2), "D": (5,)}
    lines = [Line(1, "loss", (0, 0, 0, 0))]
    people = {name: [Entry(f"e{n}", place, lines) for n, place in enumerate(its)] for name, its in places.items()}
    rows = league(people | {"E": [Entry("e0", 1, [])]}, Scoring(by_place=(10, 6, 3), best=2))
    assert [(row.rank, row.person, row.total) for row in rows] == [(1, "A", 13), (1, "B", 13), (3, "C", 6), (4, "D", 0)]
    assert rows[0].counted == ["e1", "e0"]


def test_head_to_head_at_a_larger_table():
    text = """
        table size: 4
        players: [A, B, C, D]
        round 1: [{players: [A, B, C, D], games: [[W, 1, 2, 3]]}]
        round 2: [{players: [A, B, C, D], games: [[1, W, 2, 3]]}]
        round 3: [{players: [A, B, C, D], games: [[2, 2, 5, ""]], forfeit: D}]
    """
    tally = meetings(Results(c8site.read_yaml(text)).histories["A"])
    assert tally == {(name, "beaten"): 1 for name in "BCD"} | {
        ("B", "lost to"): 1,
        ("B", "drawn"): 1,
        ("C", "drawn"): 1,
        ("C", "met"): 1,
        ("D", "met"): 2,
    }
