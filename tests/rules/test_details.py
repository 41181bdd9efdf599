"""Exact values of the rules that the case files can't state."""

import pytest

import c8site
from c8site.rules.schedule import expected_rounds, minutes, terms_of
from tests.simulate import start


@pytest.mark.parametrize(("text", "length"), [("", 50), ("best of: 1", 30), ("minutes: 45", 45)])
def test_a_rounds_length(text, length):
    event = c8site.read_yaml(text)
    assert minutes(event, terms_of(event, 1)) == length


@pytest.mark.parametrize(
    ("players", "settings", "rounds"),
    [
        (0, {}, 3),
        (0, {"top_cut": 8}, 6),
        (5, {"top_cut": 16}, 6),
        (17, {}, 5),
        (0, {"format": "single elimination"}, 2),
        (9, {"format": "single elimination"}, 4),
        (8, {"format": "double elimination"}, 6),
        (8, {"top_cut": 2, "cut_format": "double elimination"}, 5),
        (16, {"format": "single elimination", "table_size": 4}, 2),
        (8, {"rounds": 50, "top_cut": 8}, 50),
        (8, {"finished": True}, 0),
    ],
)
def test_the_rounds_that_get_a_sheet(players, settings, rounds):
    assert expected_rounds(start(players, **settings)) == rounds
