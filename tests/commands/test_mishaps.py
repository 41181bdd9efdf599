"""A kill, Ctrl-C, a full disk, a read-only folder, or two commands at once lose nothing and give no traceback."""

import errno
import itertools
from pathlib import Path

import pytest

import c8site
from tests.helpers import c8, linux, spawn, tree, write
from tests.processes import Running

pytestmark = pytest.mark.slow


def stopped(how, step, *arguments):
    return Running(*arguments, stop=(how, step)).wait()


@pytest.mark.parametrize("how", ["kill", "interrupt"])
@pytest.mark.parametrize("name", ["events/e.xlsx", "events/e.yaml"])
def test_a_stopped_pair_leaves_the_old_file_or_the_new(name, how):
    c8("new", name, "--players", "A,B,C,D")
    old = Path(name).read_bytes()
    c8("pair")
    new, seen = Path(name).read_bytes(), set()
    for step in itertools.count(1):
        write(name, old)
        if stopped(how, step, "pair") == 0:
            break
        seen.add(Path(name).read_bytes())
    assert seen == {old, new} and tree("events") == {Path(name).name: new}


@pytest.mark.parametrize("how", ["kill", "interrupt"])
def test_the_next_build_mends_a_stopped_one(how):
    def events(name):
        for path in Path("events").glob("*"):
            path.unlink()
        write(f"events/{name}.yaml", f"players: [{name}]")

    events("last")
    c8("build", "--out", "clean")
    for step in itertools.count(1, 7):
        events("first")
        c8("build")
        events("second")
        if stopped(how, step, "build") == 0:
            break
        events("last")
        c8("build")
        assert tree("site") == tree("clean")
        assert all(any(folder.iterdir()) for folder in Path("site").rglob("*") if folder.is_dir())
    assert step > 30


@linux
@pytest.mark.parametrize(
    "command",
    [
        ["pair"],
        ["set", "--venue", "X"],
        ["build"],
        ["new", "events/other.xlsx"],
        ["convert", "events/e.xlsx", "c.yaml"],
    ],
)
def test_a_full_disk(command, folder):
    import resource

    c8("new", "events/e.xlsx", "--players", "A,B,C,D")
    c8("build")
    write("c8site.yaml", "title: Changed")
    before = tree(folder)
    done = spawn(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500)), text=True)
    assert done.returncode == 1 and "[cannot-write]" in done.stderr and "Traceback" not in done.stderr, done.stderr
    assert {name: data for name, data in tree(folder).items() if name != ".c8site/.gitignore"} == before


@pytest.mark.parametrize("command", [["pair"], ["build"], ["new", "events/other.yaml"], ["init", "club"]])
def test_a_read_only_folder(command, folder, monkeypatch):
    """Permissions don't bind root, so the refusal is made here."""

    def denied(path, *arguments, **options):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    c8("new", "events/e.yaml", "--players", "A,B,C,D")
    before = tree(folder)
    monkeypatch.setattr(Path, "mkdir", denied)
    assert "Permission denied" in c8(*command, status=1).stderr
    assert tree(folder) == before


def test_a_save_during_pair_is_not_overwritten(monkeypatch):
    path = write("e.yaml", "players: [A, B, C, D]")
    monkeypatch.setattr("os.fsync", lambda _: write(path, "players: [A, B, C, D, E]"))
    assert "changed just now" in c8("pair", path, status=1).stderr
    assert path.read_text() == "players: [A, B, C, D, E]"


def open_tables(path, count):
    c8("new", path, "--players", ",".join(f"P{n}" for n in range(2 * count)))
    c8("pair")


@pytest.mark.parametrize("name", ["events/e.xlsx", "events/e.yaml"])
def test_a_killed_score_keeps_what_was_recorded_and_its_way_back(name):
    open_tables(name, 2)
    first = Path(name).read_bytes()
    c8("score", "--table", 1, "--result", "2-0")
    second, kills = Path(name).read_bytes(), 0
    while stopped("kill", 1 + 2 * kills, "score", "--table", "2", "--result", "0-2"):
        kills += 1
        assert c8site.read(name).rounds[0].tables[0].wins == (2, 0)
        if Path(name).read_bytes() != second:
            c8("undo")
    assert kills > 4 and [table.wins for table in c8site.read(name).rounds[0].tables] == [(2, 0), (0, 2)]
    for state in (second, first):
        c8("undo")
        assert Path(name).read_bytes() == state


def test_twenty_scores_at_once():
    open_tables("events/e.xlsx", 20)
    running = [Running("score", "--table", n, "--result", f"2-{n % 2}") for n in range(1, 21)]
    assert [one.wait() for one in running] == [0] * 20
    assert [table.wins for table in c8site.read("events/e.xlsx").rounds[0].tables] == [(2, 1), (2, 0)] * 10


def test_commands_at_once():
    c8("new", "events/e.xlsx", "--players", "A,B,C,D")
    for command, successes in (("pair", 1), ("build", 3)):
        running = [Running(command) for _ in range(3)]
        assert [one.wait() for one in running].count(0) == successes
    c8("build", "--out", "clean")
    assert len(c8site.read("events/e.xlsx").rounds) == 1 and tree("site") == tree("clean")
