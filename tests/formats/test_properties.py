"""Round trips and fuzzing. For a long run: pytest tests/formats/test_properties.py --hypothesis-profile long"""

import datetime as dt
import random
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import c8site
from c8site.formats.workbook.create import make_workbook
from c8site.formats.workbook.edit.book import retype_cell
from c8site.formats.workbook.grid import BrokenCell, cell_text
from c8site.formats.yaml.write import event_text
from c8site.load import load
from c8site.model import Card
from c8site.names import clean, name_key
from c8site.parse.keys import SETTINGS, TABLE_KEYS
from c8site.parse.values import is_placeholder
from c8site.validate.pairing import check_pairing
from tests.helpers import c8, rezip, workbook, write
from tests.simulate import played, save

ODD = [
    "=Ace",
    "+1",
    "'=",
    "''-x",
    "007",
    "No",
    "1-2",
    "a: b",
    "#1",
    "'quoted'",
    "Sum Yi",
    "Round 1",
    "Player 2",
    "W",
    "draw",
    "x",
    "/",
]
NAME = st.sampled_from(ODD) | st.text(min_size=1, max_size=12).map(clean).filter(
    lambda n: name_key(n) not in ("", "bye", "-", "–", "—")
)
TEXT = NAME.filter(lambda text: not is_placeholder(text))  # a venue of "/" is none
KIND = st.sampled_from([
    {}, {"points": True}, {"best_of": 1, "top_cut": 4, "cut_best_of": 3}, {"table_size": 4}, {"decks": "draft"},
    {"format": "single elimination", "points": True}, {"format": "double elimination", "draw": "bracket"},
])  # fmt: skip
FEWER = settings(max_examples=settings().max_examples // 5)


@st.composite
def events(draw, names=NAME):
    roster = draw(st.lists(names, min_size=4, max_size=9, unique_by=name_key))
    seed = draw(st.integers(0, 999))
    return played(roster, draw(st.integers(0, 6)), seed, drops=0.05, draws=0.3, forfeits=0.1, **draw(KIND))


@FEWER
@given(events(), TEXT, st.sampled_from(["", "=1+1", "# Hi\n\n  two *lines*"]))
@pytest.mark.slow
def test_yaml_to_workbook_to_yaml_keeps_every_fact(event, text, notes):
    first = replace(
        event.players[0], table=3, shown_as="Someone else", deck=(Card(text, ("red", "blue"), 2),), pool=(Card("P"),)
    )
    stated = replace(event.settings, name=text, venue=text, notes=notes, date=dt.date(2026, 2, 1), minutes=40)
    event = replace(event, settings=stated, players=(first, *event.players[1:]))
    for name in ("a.yaml", "b.xlsx", "c.yaml"):
        Path(name).unlink(missing_ok=True)
    c8("convert", save(event, Path("a.yaml")), "b.xlsx")
    c8("convert", "b.xlsx", "c.yaml")
    assert c8site.read("c.yaml") == c8site.read("b.xlsx") == event
    assert Path("c.yaml").read_bytes() == Path("a.yaml").read_bytes()


@given(events(st.sampled_from("ABCDEFGHIJKL")), st.randoms(use_true_random=False))
def test_the_order_of_tables_and_seats_changes_no_rank(event, dice):
    def reseated(table):
        order = dice.sample(range(len(table.players)), len(table.players))

        def moved(figures):
            return figures and tuple(figures[seat] for seat in order)

        games = tuple(map(moved, table.games))
        return replace(
            table, players=moved(table.players), wins=moved(table.wins), cards=moved(table.cards), games=games
        )

    rounds = (replace(r, tables=tuple(map(reseated, dice.sample(r.tables, len(r.tables))))) for r in event.rounds)
    assert c8site.results(replace(event, rounds=tuple(rounds)))["standings"] == c8site.results(event)["standings"]


@FEWER
@given(st.integers(0, 2), st.randoms(use_true_random=False))
def test_reading_an_edit_back_beside_the_earlier_file_gives_what_a_fresh_reading_does(kind, dice):
    path = Path("e.xlsx")
    before = load(path, sample_workbook(kind))
    sheet = dice.choice(before.source.sheets[1:])
    place = sheet.at(dice.randint(1, 6), dice.randint(1, 6))
    data = retype_cell(before.data, before.source, place, dice.choice([*WORDS, *HEADERS]))
    beside, fresh = load(path, data, before), load(path, data)
    assert (beside.event, beside.problems, beside.source.used) == (fresh.event, fresh.problems, fresh.source.used)
    assert beside.source.sheets[0] is before.source.sheets[0]


def an_event_or_problems(path, data=None):
    loaded = load(Path(path), data)
    assert (loaded.results is None) == loaded.problems.failed
    assert all(problem.place.file and problem.message for problem in loaded.problems)
    if loaded.results:
        assert len(c8site.results(loaded.event)["standings"]) == len(loaded.event.players)
        assert check_pairing(loaded.results).failed == (loaded.results.next_round is None)


@cache
def sample(kind):
    more = [{"points": True, "top_cut": 3}, {"format": "double elimination", "draw": "bracket"}, {"table_size": 3}][
        kind
    ]
    return played(list("ABCDE"), 4, kind, forfeits=0.1, draws=0.3, **more)


STATED = ("format", "draw", "points", "top cut", "table size")
WORDS = [
    *"ABCDEWLx?-~",
    "",
    "BYE",
    "both",
    "draw",
    "unknown",
    "0",
    "1",
    "2",
    "9",
    "2-1",
    "1-1",
    "yes",
    "Round 2",
    "²",
    "١",
]
PIECES = [
    *WORDS,
    *"[]{}:,#&*!|>'\"\t\n\0",
    ": ",
    "\n  - ",
    "&a ",
    "*a",
    "---\n",
    *(f"\n    {key}: " for key in (*(k.key for k in TABLE_KEYS), "players", "bye")),
]
PIECES += [f"\n{setting.key}: {value}\n" for setting in SETTINGS for value in (*setting.choices, "2", "yes")]


def stated(event):
    return [key for key in STATED if key != "top cut" or event.settings.top_cut]


@given(
    st.integers(0, 2), st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 6), st.sampled_from(PIECES)), max_size=4)
)
def test_fuzzed_yaml(kind, edits):
    lines = event_text(sample(kind), stated(sample(kind))).splitlines()
    text = "\n".join(line.partition("  #")[0].rstrip() for line in lines if line and not line.startswith("#"))
    for at, length, piece in edits:
        text = text[: at % len(text)] + piece + text[at % len(text) + length :]
    an_event_or_problems("fuzz.yaml", text.encode())


@given(
    st.sampled_from(["fuzz.yaml", "fuzz.xlsx", "fuzz.csv", "fuzz.ods", "fuzz.xls"]),
    st.binary(),
    st.sampled_from([b"", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]),
)
def test_any_bytes(name, data, mark):
    an_event_or_problems(name, mark + data)


@cache
def sample_workbook(kind):
    return make_workbook(sample(kind), stated(sample(kind)))


@cache
def sample_sheets(kind):
    return load(Path("fuzz.xlsx"), sample_workbook(kind)).source.sheets


HEADERS = [
    "Table",
    "Player",
    "Player 2",
    "Opponent",
    "Wins",
    "Wins 2",
    "Result",
    "Game 1",
    "Winner",
    "Round",
    "Cards",
    "Slot",
    "Name",
    "Joined",
]
CELL = st.sampled_from(
    [None, *WORDS, *HEADERS, 0, 1, 2, -1, 1e300, True, dt.date(2026, 2, 1), dt.time(2, 1), "#REF!", "=A1"]
)


@given(
    st.integers(0, 2), st.lists(st.tuples(st.integers(1, 6), st.integers(1, 8), st.integers(1, 9), CELL), max_size=5)
)
def test_fuzzed_cells(kind, edits):
    sheets = [replace(sheet, rows=dict(sheet.rows)) for sheet in sample_sheets(kind)]
    for number, line, column, value in edits:
        rows = sheets[number % len(sheets)].rows
        rows[line] = rows.get(line, {}) | {
            column: "" if value is None else BrokenCell(value) if value in ("#REF!", "=A1") else cell_text(value)
        }
    for sheet in sheets:
        rows = (
            (line, {n: cell for n, cell in sorted(row.items()) if cell}) for line, row in sorted(sheet.rows.items())
        )
        sheet.rows = {line: row for line, row in rows if row}
    with mock.patch("c8site.formats.workbook.opening.read_sheets", return_value=sheets):  # saving each would be slow
        an_event_or_problems("fuzz.xlsx", b"")


@given(
    st.lists(st.lists(CELL, max_size=6), max_size=6),
    st.lists(st.sampled_from(HEADERS), max_size=6),
    st.sampled_from(["Round 1", "Matches", "Event", "Decks"]),
)
def test_any_sheet(rows, header, title):
    an_event_or_problems(
        workbook("fuzz.xlsx", {"Players": [["Name"], *([name] for name in "ABCD")], title: [header, *rows]})
    )


@pytest.mark.filterwarnings("ignore")
@given(
    st.integers(0, 2), st.integers(), st.sampled_from(["", "<", '"', "9", "99999999999", "-1", "A", "</row>", "&x;"])
)
def test_fuzzed_xml(kind, seed, piece):
    dice = random.Random(seed)

    def spoil(name, xml):
        at = dice.randrange(len(xml))
        return xml[:at] + piece + xml[at + dice.randrange(3) :] if dice.random() < 0.15 else xml

    an_event_or_problems(rezip(write("fuzz.xlsx", sample_workbook(kind)), spoil))
