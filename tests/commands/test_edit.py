"""score, add, player, set and undo, on both kinds of file."""

import datetime
import os
from pathlib import Path
from unittest.mock import Mock

import pytest

import c8site
from c8site.commands import choose
from c8site.editing import history
from tests.helpers import c8, document, editing, workbook, write
from tests.simulate import played, save

TODAY = datetime.date.today()


@pytest.fixture(params=["xlsx", "yaml"])
def path(request):
    c8("new", path := Path(f"events/e.{request.param}"), "--players", "Ada,Ben,Cy,Dee,Eve", "--seed", "s")
    return path


def tables(path, number=-1):
    return c8site.read(path).rounds[number].tables


def player(path, name):
    return next(player for player in c8site.read(path).players if player.name == name)


@pytest.mark.slow
def test_a_round_is_scored_corrected_and_taken_back(path):
    states = [path.read_bytes()]
    c8("pair")
    one, other = tables(path)[0].players
    for options, said, points in (
        (["--result", "2:1"], f"{one} beat {other} 2-1", (3, 0)),
        (["--result", "1-1-1"], f"{one} and {other} drew", (1, 1)),
        (["--forfeit", one.lower()], f"{other} beat {one} by forfeit", (0, 3)),
        (["--forfeit", f"{one},{other}"], "forfeited", (0, 0)),
        (["--winner", other], f"{other} beat {one}", (0, 3)),
        (["--clear"], "cleared the result", (0, 0)),
    ):
        states.append(path.read_bytes())
        assert said in c8("score", "--table", 1, *options).stdout
        rows = {row["player"]: row["match_points"] for row in document(path)["standings"]}
        assert (rows[one], rows[other]) == points
    assert "nothing changes" in c8("score", "--table", 1, "--clear").stdout
    for state in reversed(states):
        assert "Took back" in c8("undo").stdout and path.read_bytes() == state
    assert "no change here" in c8("undo", status=1).stderr


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("score --table 1 --result 2-2", "not possible"),
        ("score --table 1 --result soon", "--result: error"),
        ("score --table 9 --result 2-0", "has no table 9. Choose 1 or 2."),
        ("score --table 1 --round 2 --result 2-0", "there is no round 2"),
        ("score --table 1 --winner Zed", "not at this table"),
        ("player --name Adda --checked-in", 'Did you mean "Ada"?'),
        ("player --name Ada --avoid Benn", 'Did you mean "Ben"?'),
        ("player --name Ada --rename ben", "already listed"),
        ("player --name Ada --rename BYE", "BYE"),
        ("player --name Ada --remove", "Drop Ada"),
        ("player --name Ada --dropped-after 0", "dropped after"),
        ("player --name Ada --sits-out 2.4", "--sits-out: error"),
        ("set --rounds 2", "--rounds: error"),
        ("set --table-size 4 --best-of 3", "best of one"),
        ("add --players bye", "BYE"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_file(path, command, words):
    c8("pair")
    before = path.read_bytes()
    assert words in c8(*command.split(), status=1).stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "command", ["score --table 1", "score --table 1 --clear --result 2-0", "add", "set", "player --name Ada"]
)
def test_wrong_usage(command):
    c8(*command.split(), status=2)


def test_an_open_workbook_takes_no_change():
    c8("new", path := Path("events/e.xlsx"), "--players", "A,B,C,D")
    before = path.read_bytes()
    write("events/~$e.xlsx", "")
    assert "is open" in c8("add", "--players", "E", status=1).stderr and path.read_bytes() == before
    c8("add", "--players", "E", "--force")


def test_a_file_with_an_error_elsewhere_can_be_mended():
    path = write("e.yaml", "round 1:\n- {players: [A, B], result: 2-2}\n- {players: [C, D], result: 3-0}\n")
    assert "e.yaml:3: error" in c8("score", path, "--table", 1, "--result", "2-1").stderr
    c8("score", path, "--table", 2, "--result", "2-2", status=1)
    assert c8("score", path, "--table", 2, "--result", "2-0").stderr == ""


def test_a_late_arrival_joins_and_is_checked_in(path):
    for name in ("Ada", "Ben", "Cy", "Dee"):
        c8("player", "--name", name, "--checked-in")
    assert "Eve" in c8("pair").stderr
    write("form.csv", "Timestamp,Your name\n1,ada\n2,Finn\n")
    assert "Added Finn." in c8("add", "--players-from", "form.csv").stdout
    assert "Already listed: ada and Finn" in c8("add", "--players-from", "form.csv").stdout
    assert (player(path, "Finn").joined, player(path, "Finn").checked_in) == (1, True)
    c8("player", "--name", "Eve", "--checked-in")
    before = tables(path)
    c8("pair", "--rest")
    assert tables(path)[:2] == before and set(tables(path)[2].players) == {"Eve", "Finn"}
    assert tables(path)[2].number == 3 and tables(path)[2].deck_owner
    c8("pair", "--rest", status=1)


def test_a_late_arrival_takes_up_the_bye(path):
    c8("pair")
    (bye,) = c8site.read(path).rounds[0].byes
    c8("add", "--players", "Finn")
    assert bye.player in c8("pair", "--rest").stderr
    assert set(tables(path)[2].players) == {bye.player, "Finn"} and not c8site.read(path).rounds[0].byes


def test_a_chosen_bye_is_completed():
    path = write("e.yaml", "players: [A, B, C, D, E]\nround 1:\n  - bye: C\n")
    c8("pair", path)
    (round_,) = c8site.read(path).rounds
    assert len(round_.tables) == 2 and [bye.player for bye in round_.byes] == ["C"]
    assert "A chosen bye must be given again" in c8("pair", path, "--redo").stderr


def test_a_draft_is_seated_once(path):
    c8("seat", status=1)
    c8("set", "--decks", "draft")
    c8("add", "--players", ",".join(f"P{n}" for n in range(11)))
    assert "Pod 2" in c8("seat").stdout
    seats = {p.name: (p.pod, p.seat) for p in c8site.read(path).players}
    assert sorted(seats.values()) == [(pod, seat) for pod in (1, 2) for seat in range(1, 9)]
    assert "nothing changes" in c8("seat").stdout
    c8("pair")
    assert all(len({seats[name][0] for name in table.players}) == 1 for table in tables(path))


def test_a_rename_changes_no_draw(path):
    c8("pair")
    for table in (1, 2):
        c8("score", "--table", table, "--result", "2-0")
    c8("player", "--name", "Ben", "--avoid", "ada", "--sits-out", "3")
    assert "table: 7" in c8("player", "--name", "Ben", "--table", 7).stdout
    before = str(document(path))
    assert "Renamed Ada to =Zoë, Jr." in c8("player", "--name", "ada", "--rename", "=Zoë, Jr").stdout
    assert str(document(path)) == before.replace("Ada", "=Zoë, Jr") and player(path, "Ben").avoid == ("=Zoë, Jr",)


def test_a_new_name_or_date_changes_no_draw():
    path = write("e.yaml", "players: [A, B, C, D, E, F, G, H]")
    before = document(path)["next_round"]
    c8("set", path, "--name", "Other", "--date", "2026-01-02")
    assert document(path)["next_round"] == before and document(path)["name"] == "Other"


def test_the_defaults_follow_a_changed_setting(path):
    c8("set", "--table-size", 4)
    assert (c8site.read(path).settings.best_of, c8site.read(path).settings.points) == (1, True)
    c8("set", "--table-size", "")
    assert (c8site.read(path).settings.best_of, c8site.read(path).settings.points) == (3, False)


def test_ignore_turns_a_column_off():
    path = workbook("e.xlsx", {"Players": [["Name", "Checked in"], ["A", "x"], ["B"], ["C"], ["D"]]})
    c8("set", path, "--ignore", "Checked in")
    assert len(document(path)["next_round"]["tables"]) == 2


def test_new_like_another(path):
    c8("set", "--venue", "Shop", "--best-of", 1, "--date", "2020-01-01", "--finished", "--top-cut", 4)
    c8("new", other := Path("events/next-week").with_suffix(path.suffix), "--like", "e", "--top-cut", "")
    settings = c8site.read(other).settings
    assert (settings.venue, settings.best_of, settings.top_cut, settings.finished) == ("Shop", 1, None, False)
    assert (settings.name, settings.date, settings.seed) == ("Next Week", TODAY, f"Next Week {TODAY}")


def test_new_like_a_league_does_not_take_the_rounds_that_its_field_needed(path):
    c8("set", "--format", "round robin")
    c8("pair")
    c8("new", "events/next.yaml", "--like", "e", "--format", "swiss")
    assert c8site.read(path).settings.rounds and c8site.read("events/next.yaml").settings.rounds is None


@pytest.mark.parametrize(("name", "file"), [("Night 2026-03-11", "night-2026-03-11"), ("금요일", "금요일-2026-03-11")])
def test_a_file_that_c8site_names_has_its_date_once_and_whole_letters(name, file):
    write("events/e.yaml", "date: 2026-03-11\n")
    c8("rename", "e", name)
    assert [path.stem for path in Path("events").iterdir()] == [file]


def test_undo_refuses_after_an_edit_by_hand():
    path = write("events/e.yaml", first := "players: [A, B, C, D]\n")
    c8("pair")
    write(path, edited := path.read_text() + "# mine\n")
    assert ".c8site/undo/events/e.yaml/000001.yaml" in c8("undo", status=1).stderr
    assert path.read_text() == edited and Path(".c8site/undo/events/e.yaml/000001.yaml").read_text() == first
    assert Path(".c8site/.gitignore").read_text() == "*\n"


@pytest.mark.slow
def test_undo_keeps_fifty_states_however_large(monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 0)
    path = write("events/e.yaml", "minutes: 99\n")
    for minutes in range(1, 61):
        c8("set", "--minutes", minutes)
    for _ in range(50):
        c8("undo")
    assert path.read_text() == "minutes: 10\n"
    c8("undo", status=1)


def test_which_event_a_command_takes():
    def day(offset):
        return f"date: {TODAY + datetime.timedelta(days=offset)}\n"

    round_ = "round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]\n"
    over = f"{round_}finished: yes\n"
    in_order = [day(-9) + round_, day(-1), day(0) + over, day(7), day(-30) + over, day(-8) + over]
    paths = [write(f"events/{9 - n}.yaml", text) for n, text in enumerate(in_order)]
    os.utime(paths[-1], (0, 0))
    for path in paths:
        assert c8("set", "--venue", "Here").stdout.startswith(path.as_posix())
        if path == paths[2]:
            assert "first place goes to A and C" in c8("pair", status=1).stderr
        path.unlink()


@pytest.mark.parametrize("ended", [0, -1])
def test_one_pair_too_many_starts_no_other_event_midnight_or_not(ended):
    round_ = "round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]\n"
    last = write("events/last.yaml", f"date: {TODAY + datetime.timedelta(days=ended)}\nfinished: yes\n{round_}")
    coming = write("events/next.yaml", f"date: {TODAY}\nplayers: [A, B, C, D]")
    for command in ("pair", "undo"):
        assert "events/next.yaml or events/last.yaml (just ended)" in c8(command, status=1).stderr
    assert c8site.read(coming).rounds == () and "Next: not started" in c8("standings").stdout
    os.utime(last, (0, last.stat().st_mtime - 8 * 3600))
    assert "Round 1 is recorded in events/next.yaml" in c8("pair").stdout


def test_events_that_are_long_over_are_not_read_again_until_they_change(monkeypatch):
    round_ = "round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]\n"
    old = [write(f"events/{n}.yaml", f"date: 2020-01-{n:02}\nfinished: yes\n{round_}") for n in range(1, 21)]
    write("events/next.yaml", f"date: {TODAY}\nplayers: [A, B, C, D]")
    c8("standings")
    monkeypatch.setattr(choose, "load", spy := Mock(wraps=choose.load))
    assert "Next: not started" in c8("standings").stdout and spy.call_count == choose.ALWAYS_READ
    write(old[0], f"date: 2020-01-01\n{round_}")
    os.utime(old[0], (0, 0))
    assert "Round 2 is recorded in events/1.yaml" in c8("pair").stdout


def test_a_drop_asks_when_while_the_table_has_no_result(path):
    c8("pair")
    first = tables(path)[0].players[0]
    assert "leave now, or after it?" in c8("player", "--name", first, "--drop", status=1).stderr
    c8("player", "--name", first, "--drop", "now", "--redo")
    (one, _), (other, last) = (table.players for table in tables(path))
    c8("player", "--name", one, "--drop", "now")
    c8("player", "--name", other, "--drop", "after")
    assert [table.forfeits for table in tables(path)] == [(one,), ()]
    c8("score", "--table", 2, "--result", "2-0")
    c8("player", "--name", last, "--drop")
    assert [player(path, name).dropped_after for name in (first, one, other, last)] == [0, 1, 1, 1]


def test_a_cut_that_was_played_on_a_sheet_which_is_not_read_is_not_paired_again():
    path = save(played(9, 4, rounds=4, top_cut=4), Path("events/e.xlsx"))
    tables = c8site.results(c8site.read(path))["next_round"]["tables"]
    rows = [["Player 1", "Player 2", "Result"], *([*table["players"], "2-0"] for table in tables)]
    with editing(path) as book:
        for row in rows:
            (book["Semis"] if "Semis" in book else book.create_sheet("Semis")).append(row)
    assert "may hold round 5" in c8("pair", status=1).stderr
