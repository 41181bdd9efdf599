"""An older copy of an event's file is saved over results that c8site recorded."""

import re
from pathlib import Path

import pytest

import c8site
from tests.helpers import c8, editing, type_scores, write


@pytest.fixture(params=["xlsx", "yaml"])
def path(request):
    c8("new", path := Path(f"events/e.{request.param}"), "--players", "Ada,Ben,Cy,Dee,Eve,Finn,Gus", "--seed", "s")
    c8("pair")
    return path


def score(*tables, result="2-1"):
    return [c8("score", "--table", table, "--result", result).stderr for table in tables][-1]


def retype(path, old, new):
    if path.suffix == ".yaml":
        write(path, path.read_text("utf-8").replace(old, new))
    else:
        with editing(path) as book:
            next(cell for cell in book["Players"]["A"] if cell.value == old).value = new


def states_before(path, *commands):
    """Runs the commands, and gives the file as it was before each."""
    states = []
    for command in commands:
        states.append(path.read_bytes())
        c8(*command.split())
    return states


def wins(path):
    return [table.wins for table in c8site.read(path).rounds[0].tables]


def test_every_command_names_them_until_they_are_put_back(path):
    older = path.read_bytes()
    score(1, 2, 3)
    winner, loser = c8site.read(path).rounds[0].tables[2].players
    write(path, older)
    for command in ("check", "standings", "build", "pair"):
        assert f"table 3, {winner} beat {loser} 2-1" in c8(command, status=int(command == "pair")).stderr
    c8("set", "--venue", "Hall")
    assert "without 3 results" in score(1, result="0-2")
    assert "Put back 2 results" in c8("recover").stdout
    assert wins(path) == [(0, 2), (2, 1), (2, 1)] and c8site.read(path).settings.venue == "Hall"
    assert "no problems" in c8("check").stdout and "every result" in c8("recover").stdout


def test_rounds_arrivals_and_drops_come_back_with_them(path):
    states = states_before(
        path,
        "add --players Hana", "pair --rest", *(f"score --table {n} --result 2-0" for n in (1, 2, 3, 4)),
        "player --name Ada --drop", "set --rounds 4", "pair", "score --table 2 --forfeit both",
    )  # fmt: skip
    latest = c8site.read(path)
    for older in states:
        write(path, older)
        assert "[results-lost]" in c8("pair", status=1).stderr
        c8("recover")
        assert c8site.read(path) == latest


def test_a_correction_that_was_overwritten_is_lost_too(path):
    score(1)
    older = path.read_bytes()
    score(1, result="0-2")
    write(path, older)
    assert "without 1 result " in c8("check").stderr
    c8("recover")
    assert wins(path)[0] == (0, 2)


def test_two_stale_saves_in_a_row(path):
    older = path.read_bytes()
    for table in (1, 2):
        score(table)
        write(path, older)
    c8("recover")
    assert wins(path) == [(2, 1), (2, 1), None]


def test_what_the_organizer_meant_is_no_loss(path):
    older = path.read_bytes()
    score(1, 2, 3)
    c8("undo")
    c8("score", "--table", 2, "--clear")
    c8("player", "--name", c8site.read(path).rounds[0].tables[0].players[0], "--rename", "Zed")
    assert "no problems" in c8("check").stdout
    write(path, older)
    said = c8("recover", "--discard").stdout
    assert "without 1 result" in said and path.read_bytes() == older
    c8("set", "--venue", "Hall")
    assert wins(said.rpartition(" is ")[2].rstrip(".\n"))[0] == (2, 1)
    assert "no problems" in c8("check").stdout
    score(1)
    path.unlink()
    c8("new", path, "--players", "Ada,Ben,Cy,Dee,Eve,Finn,Gus", "--seed", "s")
    assert "no problems" in c8("check").stdout


@pytest.mark.parametrize("path", ["xlsx"], indirect=True)
def test_a_forgotten_window_is_saved_with_changes_of_its_own(path):
    with editing(path) as book:
        score(1, 3)
        name = book["Round 1"]["B2"].value
        for cell in (cell for sheet in book for row in sheet.rows for cell in row if cell.value == name):
            cell.value = "Respelt"
        book["Round 1"]["E3"] = 2
    assert "table 1, Respelt beat" in c8("check").stderr
    c8("recover")
    assert wins(path) == [(2, 1), (0, 2), (2, 1)]
    with editing(path) as book:
        type_scores(book, 1)
        book["Round 1"]["E2"] = book["Round 1"]["E3"] = 0
    assert "no problems" in c8("check").stdout


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("player --name Ada --drop after", "Changes: dropped Ada after round 1."),
        ("player --name Ada --disqualified", "disqualified Ada"),
        ("player --name Ada --sits-out 2", "Ada (sits out: 2)"),
        ("add --players Hana", "Changes: added Hana."),
        ("player --name Ada --drop now --redo", "Round 1: a change of who plays whom."),
        ("player --name Ada --rename Zed", "renamed Ada to Zed"),
        ("set --top-cut 4 --rounds 4", "set rounds to 4 and set top cut to 4"),
        ("set --season Winter", 'set season to "Winter"'),
    ],
)
def test_a_change_that_bears_on_the_event_is_missed_as_a_result_is(path, command, said):
    older = path.read_bytes()
    c8(*command.split())
    latest = c8site.read(path)
    write(path, older)
    assert said in c8("check").stderr and "[results-lost]" in c8("pair", "--redo", status=1).stderr
    assert "change" in c8("recover").stdout and c8site.read(path) == latest
    assert "results-lost" not in c8("check").stderr


def test_check_ins_are_missed_only_until_the_first_round(path):
    c8("undo")
    older = path.read_bytes()
    for name in ("Ada", "Ben", "Cy", "Dee"):
        c8("player", "--name", name, "--checked-in")
    write(path, older)
    assert "without 4 changes" in c8("pair", status=1).stderr
    c8("pair", "--anyway")
    assert "no problems" in c8("check").stdout


def test_a_drop_or_an_arrival_that_is_taken_back_or_respelt_is_no_loss(path):
    c8("player", "--name", "Ada", "--drop", "after")
    c8("player", "--name", "Ada", "--dropped-after", "")
    c8("add", "--players", "Hana")
    c8("undo")
    c8("add", "--players", "Ivo")
    retype(path, "Ivo", "Ivor")
    assert "results-lost" not in c8("check").stderr


def test_every_earlier_state_is_brought_up_to_date(path):
    c8("undo")
    out = "player --name Ben --dropped-after"
    states = states_before(
        path,
        "add --players Hana", "player --name Gus --remove", "player --name Hana --sits-out 3",
        *(f"player --name {name} --checked-in" for name in ("Ada", "Ben", "Cy", "Dee", "Eve", "Finn")), "pair",
        *(f"score --table {n} --result 2-0" for n in (1, 2, 3)), "player --name Hana --checked-in", f"{out} 1",
        "player --name Cy --disqualified", f"{out}=", "player --name Cy --no-disqualified", "set --top-cut 4",
        "score --table 1 --result 1-2", "set --finished",
    )  # fmt: skip
    latest = c8site.read(path)
    for older in states:
        write(path, older)
        assert "Put back" in c8("recover").stdout
        now = c8site.read(path)
        assert (now.settings, set(now.players), now.rounds) == (latest.settings, set(latest.players), latest.rounds)


def test_an_arrival_beside_another_new_name_is_missed_only_with_more(path):
    c8("add", "--players", "Bob")
    retype(path, "Bob", "Robert Smith")
    assert "results-lost" not in c8("check").stderr
    older = path.read_bytes()
    c8("add", "--players", "Ivo")
    retype(path, "Robert Smith", "Walter")
    score(1)
    write(path, older)
    c8("recover")
    assert "Ivo" in [player.name for player in c8site.read(path).players]


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("score --table 1 --result 2-0", "undo; score --table 1 --result 0-2"),
        ("score --table 1 --result 2-0", "score --table 1 --clear; score --table 2 --result 2-0"),
        ("undo", "set --date 2020-01-01; pair; score --table 1 --result 0-2"),
        (
            "undo",
            "".join(f"player --remove --name {name}; " for name in ("Ada", "Ben", "Cy", "Dee", "Eve"))
            + "add --players A,B,C,D,E; pair; score --table 1 --result 0-2",
        ),
    ],
    ids=["undone", "moved", "other date", "other players"],
)
@pytest.mark.parametrize("is_saved_anew", [False, True])
def test_a_copy_from_before_a_slip_was_mended_is_brought_up_to_date(path, first, then, is_saved_anew):
    c8(*first.split())
    older = path.read_bytes()
    for command in then.split("; "):
        c8(*command.split())
    latest = c8site.read(path)
    write(path, older)
    if is_saved_anew:
        retype(path, "Gus", "Gus ") if path.suffix == ".xlsx" else write(path, older + b"# saved anew\n")
    c8("recover")
    assert c8site.read(path) == latest


def test_what_was_cleared_on_purpose_since_stays_so(path):
    c8("set", "--top-cut", 4)
    older = path.read_bytes()
    score(1)
    write(path, older)
    c8("set", "--top-cut", "")
    c8("recover")
    assert wins(path)[0] == (2, 1) and c8site.read(path).settings.top_cut is None


def test_an_older_copy_undoes_no_erasure_in_silence(path):
    older = path.read_bytes()
    score(1)
    c8("people", "erase", "Gus", "--yes")
    write(path, older)
    said = c8("build", status=1).stderr
    assert "without 1 result" in said and '"Gus" was erased' in said
    c8("recover")
    c8("people", "erase", "Gus", "--yes")
    c8("new", "events/later.yaml", "--players", "Gus,A,B,C", "--date", "2099-01-01")
    c8("build")


@pytest.mark.parametrize("path", ["xlsx"], indirect=True)
def test_typed_results_are_missed_along_with_the_round_that_was_paired_on_them(path):
    older = path.read_bytes()
    with editing(path) as book:
        type_scores(book, 1)
    c8("pair")
    latest, data = c8site.read(path), path.read_bytes()
    with editing(path) as book:
        book["Round 1"]["E2"] = None
    assert "no problems" in c8("check").stdout
    write(path, data)
    with editing(path) as book:
        del book["Round 2"]
    assert "no problems" in c8("check").stdout
    write(path, older)
    assert "without 3 results" in c8("pair", status=1).stderr
    c8("recover")
    assert c8site.read(path) == latest


@pytest.mark.parametrize("path", ["yaml"], indirect=True)
def test_a_correction_by_hand_is_no_loss_while_later_changes_stand(path):
    c8("player", "--name", "Ada", "--drop", "after")
    score(1, result="2-0")
    score(1, result="1-2")
    score(2)
    write(path, path.read_text("utf-8").replace(", dropped after: 1", "").replace("1-2", "2-0"))
    event = c8site.read(path)
    assert event.players[0].dropped_after is None and wins(path)[0] == (2, 0) and "no problems" in c8("check").stdout


@pytest.mark.parametrize("path", ["yaml"], indirect=True)
@pytest.mark.parametrize("other", ["next week", "other players"])
def test_a_file_that_is_used_again_has_lost_nothing(path, other):
    c8("undo")
    c8("set", "--date", "2026-05-01")
    blank = path.read_text("utf-8")
    c8("pair", path)
    for table in (1, 2, 3):
        c8("score", path, "--table", table, "--result", "2-0")
    names = r"\b(Ada|Ben|Cy|Dee|Eve|Finn|Gus)\b"
    write(path, blank.replace("05-01", "05-08") if other == "next week" else re.sub(names, r"\1 Second", blank))
    assert "results-lost" not in c8("pair", path).stderr + c8("check").stderr


@pytest.mark.parametrize("hide", ["player --name Ada --shown-as Guest", "people hide Ada --as Guest"])
def test_a_name_stays_hidden_when_an_older_copy_comes_before_any_build(path, hide):
    older = {file: file.read_bytes() for file in (path, write(Path("c8site.yaml"), "title: Club\n"))}
    c8(*hide.split())
    c8("undo")
    c8("check")
    c8(*hide.split())
    for file, data in older.items():
        write(file, data)
    assert "[was-hidden]" in c8("build", status=1).stderr and not Path("site/players/ada").exists()


def test_a_renamed_event_is_still_watched(path):
    older = path.read_bytes()
    score(1)
    c8("rename", path, "Cup", "--file", "cup")
    write(path.with_stem("cup"), older)
    assert "without 1 result " in c8("check").stderr
