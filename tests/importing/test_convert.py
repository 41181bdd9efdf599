"""Importing by command, and events that go out in each shape and come back."""

import random
import shlex
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import c8site
from c8site.importing.plan import Choices, ImportPlan
from c8site.importing.recognise import plan_import
from c8site.importing.roles import ROLES, SHAPES
from c8site.load import load
from c8site.problems import Problems, Refused
from c8site.render.data import event_data
from c8site.rules.results import Results
from tests.helpers import c8, document, tree, workbook, write
from tests.importing import writers
from tests.importing.test_shapes import (
    CROSSTABLES,
    GUESSED,
    MATCH_LISTS,
    PLACINGS,
    POINTS,
    SEVERAL,
    WALL_CHARTS,
    points,
    ranks,
)
from tests.simulate import played

WRITTEN = [
    (writers.match_list, {"drops": 0.1, "forfeits": 0.1}),
    (writers.match_list, {"format": "single elimination"}),
    (writers.match_list, {"format": "double elimination"}),
    (writers.wall_chart, {"drops": 0.1, "forfeits": 0.1}),
    (writers.crosstable, {"format": "round robin", "forfeits": 0.1}),
    (writers.placings, {}),
]


def written(seed):
    """Gives an event's results, a file of it with foreign headers in any order under some titles, and their roles."""
    dice = random.Random(seed)
    writer, settings = WRITTEN[seed % len(WRITTEN)]
    results = Results(played(dice.randint(5, 12), seed=seed, **settings))
    roles, rows = writer(results)
    header = [writers.FOREIGN.get(role, role.replace("Round ", "Vuoro ")) for role in roles]
    order = dice.sample(range(len(roles) + 1), len(roles) + 1)
    table = [[row[n] for n in order] for row in ([*header, "Huom"], *([*row, dice.randint(900, 2000)] for row in rows))]
    titles = [[f"Kerhon tulokset, sivu {n}"] for n in range(dice.randint(0, 15))]
    data = writers.as_csv(
        [*titles, *table, [], ["Kiitos kaikille"]], dice.choice(",;\t"), dice.choice(["utf-8-sig", "utf-16"])
    )
    return results, data, tuple((title, role) for title, role in zip(header, roles, strict=True) if title != role)


def outcome(data, choices):
    plan = plan_import(data, "old.csv", choices, Problems())
    events = list(plan.events())
    return None if plan.all_problems(events).failed else [event.results for event in events]


@pytest.mark.parametrize("seed", range(36))
def test_an_event_comes_back_from_each_shape_that_can_hold_it(seed):
    results, data, columns = written(seed)
    (back,) = outcome(data, Choices(columns=columns))
    if back.placings_only or results.settings.is_knockout:
        assert ranks(back) == ranks(results)
    else:
        assert points(back) == points(results)
    assert back.status == "finished"


@pytest.mark.parametrize("seed", range(12))
def test_a_wrong_role_is_refused_or_shows(seed):
    _, data, columns = written(seed)
    right = plan_import(data, "old.csv", Choices(columns=columns), Problems())
    (back,) = outcome(data, Choices(columns=columns))
    deciding = [(c.name, c.role) for c in right.columns if c.role in ("Player 1", "Wins 2", "Name", "Place", "Round 2")]
    for name, role in deciding:
        for wrong in sorted(
            {"Ignore", "Event", "Winner", "Wins 1", "Points", "Opponent", "Player 2"}
            & {"Ignore", *ROLES[right.shape]} - {role}
        ):
            events = outcome(data, Choices(right.shape, tuple((dict(columns) | {name: wrong}).items())))
            assert (
                events is None
                or [(ranks(e), points(e)) for e in events if e] != [(ranks(back), points(back))]
                or role == "Place"
            )


SAMPLES = [*MATCH_LISTS.values(), *WALL_CHARTS.values(), *CROSSTABLES.values(), *PLACINGS.values()]
CELLS = [
    "",
    "Sol",
    "Tia",
    "BYE",
    "-",
    "-1",
    "0",
    "1",
    "2",
    "½",
    "W",
    "2-1",
    "W2",
    "3b+",
    "Final",
    "Name",
    "2024-05-03",
    "9" * 30,
    "²",
    "=1",
]


@given(st.sampled_from(SAMPLES), st.randoms(use_true_random=True), st.sampled_from([None, *SHAPES]))
def test_any_cells_and_any_roles_end_without_a_traceback(text, dice, shape):
    separator = ";" if ";" in text else ","
    rows = [line.strip().split(separator) for line in text.splitlines()]
    for row in dice.choices(rows, k=dice.randint(0, 5)):
        row[dice.randrange(len(row))] = dice.choice(CELLS)
    rows = [row[: dice.randint(0, 3)] if dice.random() < 0.05 else row for row in rows]
    columns = tuple(
        (dice.choice("ABCDE"), dice.choice(ROLES[shape or dice.choice(SHAPES)][:25])) for _ in range(dice.randint(0, 3))
    )
    try:
        plan = plan_import(writers.as_csv(rows), "old.csv", Choices(shape, columns), Problems())
    except Refused:
        return
    if isinstance(plan, ImportPlan):
        events = list(plan.events())
        assert plan.all_problems(events).failed or any(event.results for event in events)
        assert all(event.summary and len(event.compared) < 99 for event in events) and len(plan.names()) < 99


@pytest.mark.parametrize(
    "settings",
    [
        {"forfeits": 0.2, "drops": 0.1},
        {"points": True},
        {"table_size": 4},
        {"top_cut": 4},
        {"format": "double elimination"},
    ],
    ids=str,
)
def test_c8sites_own_matches_csv_comes_back(settings):
    def matches(results):
        return [
            (
                sorted((m.table.players, m.winner, m.score.wins, m.table.forfeits) for m in each.matches),
                each.round.byes and sorted(b.player for b in each.round.byes),
            )
            for each in results.rounds
        ]

    results = Results(played(11, seed=3, **settings))
    c8("convert", write("matches.csv", event_data(results, False)["matches.csv"]), "back.yaml")
    back = load(Path("back.yaml")).require_valid()
    assert (matches(back), points(back)) == (matches(results), points(results))


def test_where_it_cannot_tell_it_prints_the_command_to_try():
    done = c8("convert", write("old.csv", GUESSED["unknown headers"]), "a.xlsx", "--date", "2024-05-03", status=1)
    assert "Eka = Player 1 (a guess)" in done.stdout and not Path("a.xlsx").exists()
    done = c8(*shlex.split(done.stderr.splitlines()[-1])[1:])
    assert "Swiss, best of 3, 5 players, 3 rounds, finished" in done.stdout
    assert (points(load(Path("a.xlsx")).results), str(c8site.read("a.xlsx").settings.date)) == (POINTS, "2024-05-03")


def test_the_command_to_try_has_a_gap_for_what_is_missing():
    text = "Home,Away,Code\nSol,Tia,1\nUma,Vic,1\nSol,Uma,2\nTia,Vic,X\n"
    command = c8("convert", write("old.csv", text), "a.yaml", status=1).stderr.splitlines()[-1]
    assert command.endswith('"COLUMN=Result"')
    c8(*shlex.split(command.replace("COLUMN", "Code"))[1:])
    assert points(load(Path("a.yaml")).results) == {"Sol": 3, "Uma": 6, "Tia": 1, "Vic": 1}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--column", "Eka=Playr 1"], 'Did you mean "Player 1"?'),
        (["--column", "Ekka=Player 1"], 'Did you mean "Eka"?'),
        (["--shape", "ladder"], '"wall chart"'),
        (["--shape", "wall-chart"], "which columns hold the rounds"),
        (["--column", "Eka=Player 1", "--column", "Toka=Player 1"], '2 columns have the role "Player 1"'),
    ],
)
def test_a_slip_in_the_options(options, said):
    assert said in c8("convert", write("old.csv", GUESSED["unknown headers"]), "a.yaml", *options, status=1).stderr


def test_several_events_come_in_once_and_go_out_together():
    Path("events").mkdir()
    source = write("old.csv", SEVERAL["by name"][0])
    assert "holds 2 events" in c8("convert", source, "events/one.yaml", status=1).stderr
    c8("convert", source, "events", "--season", "2024")
    made = tree("events")
    assert sorted(made) == ["autumn.yaml", "spring.yaml"] and source.read_text() == SEVERAL["by name"][0]
    c8("check", "--strict")
    assert "Imported already" in c8("convert", source, "events", "--workbooks").stdout and tree("events") == made
    c8("undo")
    assert tree("events") == {}


def test_a_file_that_has_grown_adds_only_its_new_events():
    text = SEVERAL["by date"][0]
    c8("convert", write("old.csv", "".join(text.splitlines(keepends=True)[:10])), "out")
    c8("convert", write("old.csv", text), "out")
    assert sorted(tree("out")) == ["old-2024-05-17.yaml", "old.yaml"]


@pytest.mark.parametrize("target", ["events", "elsewhere"])
def test_all_or_nothing(target, monkeypatch):
    Path(target).mkdir(exist_ok=True)
    text = SEVERAL["by name"][0]
    c8("convert", write("old.csv", text.replace("Autumn,3,Vic,Sol,1", "Autumn,3,Vic,Sol,one")), target, status=1)
    replace = Path.replace

    def full(draft, path):
        if path.name == "autumn.yaml":
            raise OSError(28, "No space left on device")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", full)
    assert "No space" in c8("convert", write("old.csv", text), target, status=1).stderr
    assert tree(target) == {}


def as_sheet(text):
    return [[int(cell) if cell.isdigit() else cell or None for cell in line.split(",")] for line in text.splitlines()]


def test_a_sheet_an_event_and_names_stay_text():
    rows = as_sheet(PLACINGS["tags"].replace("Sol", "<b>007</b>").replace("Tia", "'=1+1"))
    source = workbook("old.xlsx", {"Spring 2023": rows, "Autumn 2023": rows[:4], "Costs": [["Hall", 20], ["Tea", 5]]})
    assert 'passed over: "Costs"' in c8("convert", source, "out", "--workbooks").stdout
    assert [row["player"] for row in document("out/spring-2023.xlsx")["standings"]][:2] == ["<b>007</b>", "=1+1"]
    assert len(document("out/autumn-2023.xlsx")["standings"]) == 3


def test_a_hidden_name_gets_into_no_files_name():
    write("c8site.yaml", "players:\n- {name: Ada Quill, shown as: A.}\n")
    c8("convert", write("old.csv", SEVERAL["by name"][0].replace("Spring", "Ada Quill Cup")), "events")
    assert sorted(tree("events")) == ["a-cup.yaml", "autumn.yaml"]


@pytest.mark.parametrize(
    ("title", "text", "what"),
    [
        ("Sheet1", SEVERAL["by name"][0], "a match list of 2 events"),
        ("Results", "Winner,Loser\nVic,Wes\nTia,Uma\nSol,Vic\nSol,Tia\n", "a match list"),
        ("Sheet1", CROSSTABLES["scores"], "a crosstable"),
        ("Players", "Name,R1,R2\nSol,W2,L3\nTia,L1,W4\nUma,W4,W1\nVic,L3,L2\n", "a wall chart"),
        ("Players", PLACINGS["one with no place"].replace("Pos", "Place"), "placings"),
    ],
)
def test_such_a_file_among_the_events_gets_one_message(title, text, what):
    path = workbook("events/old.xlsx", {title: as_sheet(text)})
    (line,) = c8("check", status=1).stderr.splitlines()
    assert f"events/old.xlsx: error: this file looks like {what}" in line
    c8(*shlex.split(line.partition('("')[2].partition('")')[0])[1:])
    shutil.move(path, "old.xlsx")
    c8("check", "--strict")
    write("events/more.csv", text)
    assert f"events/more.csv: warning: this file looks like {what}" in c8("check").stderr


def test_a_knock_out_among_the_events_is_not_ranked_as_swiss_in_silence():
    rows = as_sheet("Round,Player 1,Player 2,Wins 1,Wins 2\n1,Sol,Tia,2,0\n1,Uma,Vic,2,1\n2,Sol,Uma,2,0")
    assert "a match list of a single elimination" in c8site.check(workbook("cup.xlsx", {"Matches": rows}))[0].message


def test_a_list_of_players_under_any_header():
    source = write("list.csv", "Wer,Woher\nSol Reed,North End\nTia Moss,South End\n")
    c8("convert", source, "a.yaml", "--column", "Wer=Name")
    c8("new", "b.yaml", "--players-from", source, "--column", "Wer")
    assert [[player.name for player in c8site.read(each).players] for each in ("a.yaml", "b.yaml")] == [
        ["Sol Reed", "Tia Moss"]
    ] * 2
