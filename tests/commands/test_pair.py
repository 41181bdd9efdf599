import contextlib
import os
import re
import subprocess
from pathlib import Path

import pytest

import c8site
from tests.helpers import COMMAND, c8, document, editing, paste, posix, rows_of, type_scores, workbook, write

PATH = Path("events/friday.xlsx")
LOCK = Path("events/~$friday.xlsx")


@pytest.fixture(autouse=True)
def event(folder):
    c8("new", PATH, "--players", "=Ace,007,Cy,Dee,Eve", "--seed", "fixed")


def test_dry_run_shows_the_round_and_writes_nothing():
    before = PATH.read_bytes()
    table = document(PATH)["next_round"]["tables"][0]
    assert " v ".join(table["players"]) in c8("pair", "--dry-run").stdout
    assert PATH.read_bytes() == before


@pytest.mark.parametrize("lock", ["~$friday.xlsx", ".~lock.friday.xlsx#"])
def test_an_open_workbook_gets_its_round_by_the_clipboard(lock, clipboard):
    before, proposed = PATH.read_bytes(), document(PATH)["next_round"]
    write(f"events/{lock}", "")
    result = c8("pair", status=1)
    assert PATH.read_bytes() == before and "Paste at Round 1!A1" in result.stdout and "--force" in result.stderr
    assert "'=Ace" in clipboard[0] and "'007" in clipboard[0]
    with editing(PATH) as book:
        paste(book, "Round 1!A1", clipboard[0])
    assert [list(t.players) for t in c8site.read(PATH).rounds[0].tables] == [t["players"] for t in proposed["tables"]]


def test_without_a_clipboard_the_rows_are_printed(monkeypatch):
    monkeypatch.setattr("c8site.commands.pair.copy_to_clipboard", lambda text: False)
    write(LOCK, "")
    assert "Table\tPlayer 1\tPlayer 2" in c8("pair", status=1).stdout


def test_missing_results_in_an_open_workbook_may_be_unsaved():
    c8("pair")
    write(LOCK, "")
    assert "Have you saved" in c8("pair", status=1).stderr


def test_force_passes_a_stale_lock():
    write(LOCK, "")
    c8("pair", "--force")
    assert len(c8site.read(PATH).rounds) == 1


@posix
@pytest.mark.parametrize("ending", ["pasted", "closed", "interrupted"])
@pytest.mark.slow
def test_on_a_terminal_it_waits(ending):
    import pty
    import signal

    write(LOCK, "")
    ours, theirs = pty.openpty()
    no_clipboard = {**os.environ, "PATH": ""}
    with (
        subprocess.Popen(
            [*COMMAND, "pair"],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=no_clipboard,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job would pass on SIG_IGN
        ) as pair,
        contextlib.ExitStack() as cleanup,
    ):
        cleanup.callback(pair.kill)
        os.close(theirs)

        def read_until(words):
            said = ""
            while words not in said:
                said += os.read(ours, 65536).decode()
            return said

        assert "\x1b[" in read_until("Waiting")
        with editing(PATH) as book:
            book["Players"]["A7"] = "Finn"
        said = read_until("Paste at")
        assert "Finn" in said and c8site.read(PATH).rounds == ()
        if ending == "pasted":
            with editing(PATH) as book:
                paste(book, "Round 1!A1", "\n".join(line for line in said.splitlines() if "\t" in line))
        elif ending == "closed":
            LOCK.unlink()
        else:
            pair.send_signal(signal.SIGINT)
        assert "Traceback" not in read_until("Aborted" if ending == "interrupted" else "Next:")
        assert pair.wait(60) == (ending == "interrupted")
    assert [len(round_.tables) for round_ in c8site.read(PATH).rounds] == ([] if ending == "interrupted" else [3])


def test_redo_after_a_drop_and_a_late_arrival():
    c8("pair")
    with editing(PATH) as book:
        type_scores(book, 1)
    c8("pair")
    assert "nothing changes" in c8("pair", "--redo").stdout
    with editing(PATH) as book:
        book["Players"]["C4"] = book["Players"]["C5"] = 1
        book["Players"].append(["Finn", 2])
    assert "--redo" in c8("check", PATH, status=1).stderr
    c8("pair", "--redo")
    assert sorted(c8site.read(PATH).rounds[1].players) == ["007", "=Ace", "Eve", "Finn"]
    assert len(rows_of(PATH, "Round 2")) == 3


def test_redo_by_the_clipboard_wipes_the_old_rows(clipboard):
    c8("pair")
    with editing(PATH) as book:
        book["Players"]["A6"] = None
    write(LOCK, "")
    corner = re.search("Paste at (.*), then", c8("pair", "--redo", status=1).stdout)[1]
    with editing(PATH) as book:
        paste(book, corner, clipboard[0])
    assert sorted(c8site.read(PATH).rounds[0].players) == ["007", "=Ace", "Cy", "Dee"]


def test_redo_refuses_once_a_table_has_a_result():
    assert "no round is recorded" in c8("pair", "--redo", status=1).stderr
    c8("pair")
    with editing(PATH) as book:
        book["Round 1"]["D3"] = 0
    before = PATH.read_bytes()
    assert "Round 1!B3: error: this table of round 1 has a result" in c8("pair", "--redo", status=1).stderr
    assert "Round 1!B2: error: table 1" in c8("pair", status=1).stderr
    assert PATH.read_bytes() == before


def test_redo_on_a_sheet_of_all_rounds():
    path = workbook(
        "own.xlsx",
        {"Players": [["Name"], *([n] for n in "ABCDE")], "All": [["Round", "Player", "Opponent"], [1, "A", "B"]]},
    )
    c8("pair", path, "--redo")
    assert sorted(c8site.read(path).rounds[0].players) == list("ABCDE")
    assert [row[0] for row in rows_of(path, "All")] == ["Round", 1, 1, 1]


def test_it_finds_the_event_under_way_from_a_sub_folder(monkeypatch):
    c8("new", "events/later/sunday.yaml", "--players", "A,B,C,D")
    assert "events/friday.xlsx or events/later/sunday.yaml" in c8("pair", status=1).stderr
    c8("pair", "friday")
    with editing(PATH) as book:
        type_scores(book, 1)
    c8("build")
    monkeypatch.chdir("site/events")
    assert "Friday: round 2" in c8("pair").stdout


def test_a_draft_is_seated_before_round_one():
    c8("new", "draft.yaml", "--players", ",".join("ABCDEFGHIJKLM"), "--decks", "draft", "--matching-discards")
    said = c8("pair", "draft.yaml").stdout
    assert all(
        words in said for words in ("546 cards", "3 piles of 14", "left, right then left", "Circle 2", "discard")
    )


@pytest.mark.parametrize(
    ("decks", "first", "then"),
    [
        ("random", "pair", "pair --redo"),
        ("draft", "seat", "pair"),
        ("random", "pair", "player --name Z --table 3 --redo"),
    ],
)
def test_sorting_a_list_that_is_over_capacity_takes_nobodys_place(decks, first, then):
    PATH.unlink()
    c8("new", PATH, "--players", ",".join("ZYXWVUTSRQP"), "--capacity", 6, "--decks", decks)
    c8(first)
    with editing(PATH) as book:
        rows = [[cell.value for cell in row] for row in book["Players"].iter_rows(min_row=2, max_row=12)]
        for cells, row in zip(book["Players"].iter_rows(min_row=2, max_row=12), reversed(rows), strict=True):
            for cell, value in zip(cells, row, strict=True):
                cell.value = value
    c8(*then.split())
    event = c8site.read(PATH)
    assert set(event.rounds[0].players) == set("ZYXWVU") and [p.name for p in event.players] == list("PQRSTUVWXYZ")


def test_a_cut_is_not_started_beside_an_unread_sheet_that_holds_it():
    c8("set", "--top-cut", 2, "--rounds", 3)
    for number in (1, 2, 3):
        c8("pair")
        with editing(PATH) as book:
            type_scores(book, number)
    with editing(PATH) as book:
        sheet = book.create_sheet("Top cut")
        sheet.append(["Table", "Player 1", "Player 2", "Wins 1", "Wins 2"])
        sheet.append([1, "Cy", "Dee", 2, 0])
    assert "this may hold round 4" in c8("pair", status=1).stderr


def test_pair_warns_of_tables_and_players_that_another_event_of_the_day_has():
    c8("new", "events/side.yaml", "--players", "Cy,Finn,Gus,Hal")
    c8("new", "events/later.yaml", "--players", "Cy,Finn,Gus,Hal", "--date", "2099-01-01")
    assert "in-use" not in c8("pair", "friday").stderr + c8("pair", "later").stderr
    said = c8("pair", "side").stderr
    assert 'Friday is using tables 1 and 2 too. Set "first table" to 4.' in said and "Later" not in said
    assert ("Cy is also at a table in Friday" in said) != any(
        b.player == "Cy" for b in c8site.read(PATH).rounds[0].byes
    )
    c8("set", "side", "--first-table", "4")
    assert "table-in-use" not in c8("pair", "side", "--redo").stderr
