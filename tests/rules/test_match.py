import pytest

from c8site.model import Table
from c8site.rules.match import MatchTerms, NoWinner, Score, Undecided, Won, decide, looks_half_typed

TWO, THREE = ("A", "B"), ("A", "B", "C")
SWISS, KNOCKOUT, POD = MatchTerms(3, False, False), MatchTerms(3, False, True), MatchTerms(1, True, True)


@pytest.mark.parametrize(
    ("table", "terms", "score", "outcome"),
    [
        (Table(TWO), SWISS, Score((0, 0), 0), Undecided("a result")),
        (Table(TWO, forfeits=TWO), SWISS, Score((0, 0), 0), NoWinner(())),
        (Table(TWO, forfeits=("A",)), SWISS, Score((0, 2), 0, (0, 0)), Won("B", "forfeit")),
        (Table(TWO, winner="A"), SWISS, Score((2, 0), 0), Won("A", "name")),
        (Table(TWO, wins=(1, 1)), SWISS, Score((1, 1), 0), NoWinner(TWO)),
        (Table(TWO, cards=(4, 2)), KNOCKOUT, Score((0, 0), 0, None, (4, 2)), Won("B", "cards")),
        (Table(TWO, games=(("W", 3), (4, "W"))), KNOCKOUT, Score((1, 1), 0, (4, 3)), Undecided("cards")),
        (Table(TWO, games=(("D", "D"),)), KNOCKOUT, Score((0, 0), 1), Undecided("cards")),
        (
            Table(THREE, games=((3, 2, ""),), forfeits=("C",)),
            POD,
            Score((0, 0, 0), 1, (3, 2, 0), (3, 2, 0)),
            Won("B", "cards"),
        ),
    ],
)
def test_the_score_and_outcome(table, terms, score, outcome):
    assert decide(table, terms) == (table, score, outcome)


@pytest.mark.parametrize(("key", "by"), [("sudden_death", "sudden death"), ("winner", "name")])
def test_only_a_player_who_is_level_can_win_a_decider(key, by):
    outcomes = [decide(Table(THREE, games=((2, 2, 5),), **{key: name}), POD).outcome for name in "BC"]
    assert outcomes == [Won("B", by), Undecided("sudden death")]


@pytest.mark.parametrize(
    ("written", "half_typed"),
    [
        ({"wins": (1, 0)}, True),
        ({"wins": (1, 1)}, True),
        ({"games": (("W", 3),)}, True),
        ({"wins": (0, 0)}, False),
        ({"wins": (2, 0)}, False),
        ({"wins": (1, 0), "drawn_games": 1}, False),
        ({"games": (("W", 3), (2, 4))}, False),
        ({"wins": (1, 0), "winner": "A"}, False),
        ({"wins": (1, 1), "cards": (1, 2)}, False),
        ({"wins": (1, 1), "sudden_death": "A"}, False),
    ],
)
def test_a_half_typed_match(written, half_typed):
    assert looks_half_typed(decide(Table(TWO, **written), KNOCKOUT), KNOCKOUT) is half_typed
