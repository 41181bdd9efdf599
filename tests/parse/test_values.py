"""Values as people type them."""

import datetime as dt

import pytest

import c8site
from c8site.parse.dates import parse_date, parse_time, time_in_date
from c8site.parse.round_names import round_number
from tests.helpers import write

PLAYERS = "players: [Sol, Tia, Uma, Vic]\n"


def problems(text):
    return [(p.place.line, p.severity, p.code, p.message) for p in c8site.check(write("test.yaml", text.encode()))]


@pytest.mark.parametrize(
    ("text", "time"),
    [("19:00", "19:00"), ("7pm", "19:00"), ("7.30 p.m.", "19:30"), ("19h30", "19:30"), ("1900", "19:00"), ("noon", "12:00"),
     ("12am", "00:00"), ("7-10pm", "19:00"), ("11-2pm", "11:00"), ("18:30 – 22:00", "18:30"), ("19 Uhr", "19:00"),
     ("7", None), ("19.3", None), ("25:00", None), ("50 minutes", None), ("13am", None)],
)  # fmt: skip
def test_times(text, time):
    assert parse_time(text) == (time and dt.time.fromisoformat(time))


@pytest.mark.parametrize(
    "text",
    ["7pm 16 Nov 2026", "19:00, Monday 16.11.2026", "16 Nov, 7pm, 2026", "2026-11-16T19:00:00Z", "2026-11-16 - 7pm",
     "16 Nov 2026 7-10pm", "16.11.2026 19.00", "16 Nov 2026 at 19h", "16 Nov 2026, 7pm until late", "19:00-22:00 16/11/2026"],
)  # fmt: skip
def test_a_time_in_the_date(text):
    assert (parse_date(text), time_in_date(text)) == (dt.date(2026, 11, 16), dt.time(19))


@pytest.mark.parametrize("title", ["Round Three", "3rd round", "third Round", "Round III", "Swiss 3", "Runde 3", "R3"])
def test_round_names(title):
    assert round_number(title) == 3


@pytest.mark.parametrize("title", ["Round 1-2", "Round 3 (2)", "Round 3 old", "Three rounds", "Rounds"])
def test_no_round_names(title):
    assert round_number(title) is None


@pytest.mark.parametrize(
    "line", ["rounds: 3–4", "top cut: 4–8", "minutes: 4 5", "sign up: javascript:alert(1)", "time: 7"]
)
def test_a_value_with_no_one_meaning(line):
    assert [found[:3] for found in problems(f"{line}\n{PLAYERS}")] == [(1, "error", "bad-value")]


@pytest.mark.parametrize(
    ("result", "wins"), [("２：０", (2, 0)), ("½-½", (0, 0)), ("1/2-1/2", (0, 0)), ("0.5 – 0.5", (0, 0)), ("n/a", None)]
)
def test_scores(result, wins):
    event = c8site.read_yaml(f"{PLAYERS}round 1: [{{players: [Sol, Tia], result: {result}}}, {{players: [Uma, Vic]}}]")
    assert event.rounds[0].tables[0].wins == wins


@pytest.mark.parametrize(
    ("result", "best_of", "advice"),
    [("2-2", 3, "(2-1-1)"), ("1-3", 3, "Was it 1-2?"), ("0-3", 3, "as in 0-2"), ("7-4", 3, "not cards"), ("2-1", 1, "best of")],
)  # fmt: skip
def test_an_impossible_score_gets_advice_that_fits(result, best_of, advice):
    text = f"best of: {best_of}\n{PLAYERS}round 1:\n- players: [Sol, Tia]\n  result: {result}\n- players: [Uma, Vic]"
    ((line, _, code, message),) = problems(text)
    assert (line, code) == (5, "bad-score") and advice in message


@pytest.mark.parametrize(
    ("fact", "advice"),
    [("sits out: 2.4", 'type "2, 4"'), ("avoid: Tiia", 'Did you mean "Tia"?'), ("avoid: Wes", "themselves")],
)
def test_a_players_misfit(fact, advice):
    ((line, severity, _, message),) = problems(f"players:\n- Sol\n- Tia\n- Uma\n- name: Wes\n  {fact}")
    assert (line, severity) == (6, "error") and advice in message


@pytest.mark.parametrize(
    ("text", "line", "severity"),
    [
        ("players:\n  - Sol\n    - Tia\n  - Uma", 3, "error"),
        ("players:\n  - Sol\n    Tia\n  - Uma", 3, "warning"),
        ("players: [Sol, Tia\n  Uma]", 2, "warning"),
        ("players:\n  - &Sol Reed", 2, "warning"),
        ("players:\n  - !Sol Reed", 2, "warning"),
        ("players:\n  - Player #2", 2, "warning"),
        ("name: Café #3", 1, "warning"),
        ("date: 2026-11-06\nvenue: #1 Games", 2, "warning"),
        (f"{PLAYERS}  round 1:\n    - {{players: [Sol, Tia]}}", 2, "error"),
        (f"{PLAYERS}notes: |\n  Hello\n  round 1:\n    - {{table: 1, players: [Sol, Tia]}}", 4, "error"),
    ],
)
def test_what_yaml_swallows_is_named(text, line, severity):
    assert (line, severity, "yaml") in [found[:3] for found in problems(text)]


def test_comments_and_wrapped_notes_are_quiet():
    text = "name: Night # 2 of them\nrounds: 3 #4\nnotes: Bring\n  sleeves\nplayers:\n- Sol #paid\n- !!str 7\n- 'A #1'\n- Vic # 1"
    assert problems(text) == []
