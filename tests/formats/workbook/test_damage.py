"""A clean workbook, damaged as a person might: the same results, or a problem that the clean one did not have."""

import random

import pytest

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.book import read_workbook
from c8site.formats.workbook.source_map import SourceMap
from c8site.load import evaluate
from c8site.parse.event import parse
from c8site.problems import Place, Problems, Refused
from c8site.rules.document import results_document

NAMES = ["Sol", "Tia", "Uma Reed", "Vic", "Wes", "Xia", "Yan", "Zed"]
OTHER_WORDS = {
    "Wins": ["W", "Pts", "Points", "Legs", "Siege", "Sets", "Total", "Wnis", "Games taken", "Tally", ""],
    "Draws": ["D", "Tied", "Remis", "Drawz", ""],
    "Game": ["Decider", "Spiel", "Hand", "Leg", "Extra game", "Gmae", "Tie-break", "#", ""],
    "Player": ["Who", "Spieler", "Team", "Competitor", "Plyer", ""],
    "Table": ["Tisch", "Match", "Tabel", "No.", ""],
    "Forfeit": ["Absent", "Default", "Walkover", "Conceded", "FF", ""],
    "Dropped after": ["Drop round", "Withdrawn", "Left", "Out", "Last played", "Went home", "Dropped in", "Stops", ""],
    "Name": ["Who", "Nom", "Person", "Nmae", ""],
    "Format": ["Type", "System", "Formt"],
    "Rounds": ["Swiss rounds", "No. of rounds", "Rnds", "Length"],
}
SHEET_NAMES = ["Round Two", "2nd", "Runde 2", "Rond 2", "Sheet5", "Round 2 (2)", "Final", "Sign-ups", "People", "Today"]


def clean(draw):
    """Rows of cells, by sheet. Round 2 is the last, and someone leaves after it."""
    names = NAMES[: draw.choice([6, 7, 8])]
    sheets = {
        "Event": [["Name", "Test"], ["Format", "swiss"], ["Rounds", "4"]],
        "Players": [["Name", "Dropped after"], *([name, "2" if name == "Vic" else ""] for name in names)],
    }
    is_pad = draw.random() < 0.5
    for number in (1, 2):
        order = draw.sample(names, len(names))
        pad = [["Table", "Player", "Game 1", "Game 2", "Game 3", "Game 4", "Forfeit"]]
        matches = [["Table", "Player 1", "Player 2", "Wins 1", "Wins 2", "Draws", "Forfeit"]]
        for table, pair in enumerate(zip(order[::2], order[1::2], strict=False), 1):
            games = draw.choice(["WW", "LL", "WLW", "WLL", "LWW", "WDW", "DLWL", ""])
            marks = [games, games.translate(str.maketrans("WL", "LW"))]
            for seat, name in enumerate(pair):
                pad.append([str(table), name, *marks[seat], *[""] * (4 - len(games)), "" if games or seat else "x"])
            score = [str(games.count(mark)) if games else "" for mark in "WL"]
            matches.append([str(table), *pair, *score, "1" if "D" in games else "", "" if games else pair[0]])
        for name in order[len(order) // 2 * 2 :]:
            pad.append(["BYE", name, *[""] * 5])
            matches.append(["", name, "BYE", *[""] * 4])
        sheets[f"Round {number}"] = pad if is_pad else matches
    return sheets


def rename_a_header(sheets, draw):
    name = draw.choice(list(sheets))
    cells = (
        [(row, 0) for row in sheets[name][1:]]
        if name == "Event"
        else [(sheets[name][0], n) for n in range(len(sheets[name][0]))]
    )
    row, column = draw.choice(cells)
    word = next((word for word in OTHER_WORDS if row[column].startswith(word)), None)
    if word:
        row[column] = (
            row[column].replace(word, draw.choice(OTHER_WORDS[word]))
            if draw.random() < 0.5
            else draw.choice(OTHER_WORDS[word])
        )


def shift_scores(sheets, draw):
    rows = sheets[draw.choice(list(sheets)[2:])]
    row = draw.choice(rows[1:])
    row.insert(draw.choice([0, 1, 2, 3]), "")


def add_a_column(sheets, draw):
    rows = sheets[draw.choice(list(sheets)[1:])]
    title = draw.choice(["Notes", "Score", "Name", "Points", "Result", "Winner", "Round", "Game 5", "Paid", "Seat", ""])
    values = draw.choice([["late", "", "ok"], ["12", "5", "30"], ["1500", "1611"], ["Kim", "Pat"]])
    at = draw.randint(0, len(rows[0]))
    for n, row in enumerate(rows):
        row.insert(at, draw.choice(values) if n else title)


def move_a_block(sheets, draw):
    rows = sheets[draw.choice(list(sheets))]
    start, down, right = draw.randrange(len(rows)), draw.choice([0, 1, 3]), draw.choice([0, 1, 2, 9])
    rows[start:] = [*([] for _ in range(down)), *([*[""] * right, *row] for row in rows[start:])]


def move_a_block_beside(sheets, draw):
    rows = sheets[draw.choice(list(sheets)[1:])]
    half, gap = len(rows) // 2 + 1, [""] * draw.choice([0, 1])
    moved = [rows[0] if draw.random() < 0.5 else [], *rows[half:]]
    rows[:] = [[*row, *gap, *(moved[n] if n < len(moved) else [])] for n, row in enumerate(rows[:half])]


def rename_a_sheet(sheets, draw):
    old, new = draw.choice(list(sheets)), draw.choice(SHEET_NAMES)
    renamed = {new if name == old else name: rows for name, rows in sheets.items()}
    sheets.clear()
    sheets.update(renamed)


def outcome(sheets, folder):
    """From cells in memory, so that thousands can be tried."""
    grids = [
        Sheet(Place("test.xlsx", sheet=name), {
            line: cells for line, row in enumerate(rows, 1) if (cells := {n: c for n, c in enumerate(row, 1) if c})
        })
        for name, rows in sheets.items()
    ]  # fmt: skip
    problems = Problems()
    try:
        event = parse(read_workbook(SourceMap(grids), "test.xlsx", problems), "test", problems)
    except Refused:
        return None, True
    loaded = evaluate(folder / "test.xlsx", event, problems)
    return loaded.results and results_document(loaded.results), bool(loaded.problems)


DAMAGE = [rename_a_header, shift_scores, add_a_column, move_a_block, move_a_block_beside, rename_a_sheet]


@pytest.mark.parametrize("damage", DAMAGE, ids=lambda damage: damage.__name__)
def test_the_same_results_or_a_problem(damage, folder):
    named = 0
    for seed in range(100):
        sheets = clean(draw := random.Random(seed))
        expected, has_problems = outcome(sheets, folder)
        assert expected and not has_problems
        damage(sheets, draw)
        results, has_problems = outcome(sheets, folder)
        assert has_problems or results == expected, (seed, sheets)
        named += has_problems
    assert named


def test_any_heap_of_damage_ends_without_a_traceback(folder):
    words = [
        *NAMES,
        *OTHER_WORDS,
        *SHEET_NAMES,
        "Player 1",
        "Result",
        "Score",
        "Total",
        "BYE",
        "Reserves",
        "Standings",
        "n/a",
        "2-1",
    ]
    refused = 0
    for seed in range(200):
        sheets = clean(draw := random.Random(seed))
        for damage in draw.sample([add_a_column, shift_scores, move_a_block, rename_a_sheet], 2):
            damage(sheets, draw)
        for _ in range(draw.randint(1, 8)):
            row = draw.choice(
                [row for row in draw.choice(list(sheets.values()))[: draw.choice([1, 20])] if row] or [[""]]
            )
            row[draw.randrange(len(row))] = draw.choice([*words, ""])
        refused += outcome(sheets, folder)[0] is None
    assert refused
