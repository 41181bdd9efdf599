"""What the organizer hears about late arrivals and a draft's seats."""

import pytest

import c8site
from c8site.rules.results import Results
from c8site.validate.pairing import check_draft_seating, check_late_arrivals, check_pairing, check_proposal
from tests.simulate import seated_late

TABLES = "{players: [A, B], table: 3}, {players: [C, D]}"


def said(check, text):
    return [(p.severity, p.code, p.message) for p in check(Results(c8site.read_yaml(text)))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"players: [A, B, C, D, E, F]\nround 1: [{TABLES}]", []),
        (f"players: [A, B, C, D, E, F]\nround 1: [{TABLES}, bye: E]", [("warning", "bye-taken", "E no longer has the bye, and plays F at table 2")]),
        (f"players: [A, B, C, D, E, F, G]\nround 1: [{TABLES}, bye: F, bye: E]", [("warning", "bye-taken", "E no longer")]),
        (f"players: [A, B, C, D, E, F, G]\nround 1: [{TABLES}]", [("warning", "waits", "waits for the next round")]),
        (f"players: [A, B, C, D, E]\nround 1: [{TABLES}]", [("error", "waits", 'set "joined" to 2')]),
        (f"players: [A, B, C, D, {{name: E, disqualified: yes}}, F]\nround 1: [{TABLES}, bye: E]", [("error", "waits", "F has no opponent")]),
        (f"players: [A, B, C, D, E, {{name: F, table: 3}}]\nround 1: [{TABLES}]", [("warning", "table-clash", "F can't have table 3")]),
        (f"players: [A, B, C, D, {{name: E, sits out: 1}}]\nround 1: [{TABLES}]", [("error", "nobody-to-seat", "Add the late arrivals")]),
        (f"players: [{{name: A, checked in: yes}}, B, C, D, E]\nround 1: [{TABLES}]", [("error", "nobody-to-seat", "Check in E first")]),
        (f"capacity: 4\nplayers: [A, B, C, D, E]\nround 1: [{TABLES}]", [("error", "nobody-to-seat", "let E in from the waiting list")]),
        (f"players: [A, B, C, D, {{name: E, joined: 2}}]\nround 1: [{TABLES}]", [("error", "nobody-to-seat", 'seat E now, set "joined" to 1')]),
        ("players: [A, B, C, D, E]\nround 1: [bye: E]", [("error", "nobody-to-seat", "round 1 is not paired yet")]),
        ("players: [A, B, C, D]", [("error", "nobody-to-seat", "round 1 is not paired yet")]),
        (f"format: single elimination\nplayers: [A, B, C, D, E, F]\nround 1: [{TABLES}]", [("error", "nobody-to-seat", "can't be seated in a knock-out")]),
        (f"finished: yes\nplayers: [A, B, C, D, E, F]\nround 1: [{TABLES}]", [("error", "nobody-to-seat", "marked finished")]),
    ],
)  # fmt: skip
def test_late_arrivals(text, expected):
    found = said(check_late_arrivals, text)
    assert [problem[:2] for problem in found] == [problem[:2] for problem in expected]
    assert all(wanted[2] in problem[2] for wanted, problem in zip(expected, found, strict=True)), found


def test_a_late_table_is_numbered_around_those_that_have_no_number():
    results = Results(c8site.read_yaml(f"players: [A, B, C, D, E, F, G, H]\nround 1: [{TABLES}]"))
    assert seated_late(results.event).rounds[-1].table_numbers == [3, 1, 2, 4]


def test_at_larger_tables_three_late_arrivals_share_one():
    results = Results(
        c8site.read_yaml(f"table size: 4\nplayers: [A, B, C, D, E, F, G, H]\nround 1: [{TABLES}, bye: E]")
    )
    assert (
        sorted(results.late_round.round.tables[-1].players) == list("FGH")
        and seated_late(results.event).rounds[-1].byes
    )


def test_who_is_left_out_is_said_only_when_pairing_or_seating():
    text = f"decks: draft\nplayers: [{', '.join(f'{{name: {name}, checked in: yes}}' for name in 'ABCD')}, E]"
    codes = [
        [code for _, code, _ in said(check, text)] for check in (check_proposal, check_pairing, check_draft_seating)
    ]
    assert codes == [[], ["left-out"], ["left-out"]]


@pytest.mark.parametrize(
    ("text", "code"),
    [("players: [A, B, C, D]", "not-a-draft"), ("decks: draft\nplayers: [A, B, C]", "too-few-players")],
)
def test_what_cannot_be_seated(text, code):
    assert [problem[:2] for problem in said(check_draft_seating, text)] == [("error", code)]
