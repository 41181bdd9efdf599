import json
import os
import re
import subprocess
import sys

import pytest

import c8site
from c8site.cli import COMMANDS
from tests.helpers import c8, document, spawn, write

EVENT = "round 1: [{players: [李雷, Zoé], result: 2-0}, {players: [Uma, Vic], result: 2-1}]"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(command):
    assert re.search(rf"Examples?[:,].*c8site {command}", c8(command, "--help").stdout, re.S)


def test_version_and_wrong_usage():
    assert c8site.__version__ in c8("--version").stdout
    assert 'Did you mean "standings"?' in c8("standing", status=2).stderr
    assert "c8site init" in c8("build", status=1).stderr
    assert "no such file" in c8("standings", "gone.yaml", status=1).stderr
    assert "c8site convert" in c8("check", write("old.ods", ""), status=1).stderr


def test_completion():
    assert "_C8SITE_COMPLETE" in c8("completion", "zsh").stdout
    asking = {**os.environ, "_C8SITE_COMPLETE": "bash_complete", "COMP_WORDS": "c8site pa", "COMP_CWORD": "1"}
    assert spawn(env=asking).stdout.split() == [b"plain,pair"]


def test_the_standings_table():
    lines = c8("standings", write("e.yaml", EVENT)).stdout.splitlines()
    assert [line.split() for line in lines[1:3]] == [
        ["Rank", "Player", "W-L-D", "Pts", "TB", "Sec", "OppPts", "OppTB"],
        ["1", "李雷", "1-0-0", "3", "2", "2", "0", "0"],
    ]


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
@pytest.mark.slow
def test_a_console_that_is_not_utf8(encoding):
    console = {**os.environ, "PYTHONIOENCODING": encoding}
    path = write("e.yaml", EVENT)
    assert json.loads(spawn("standings", path, "--json", env=console).stdout.decode(encoding)) == document(path)
    for command in ("standings", "pair"):
        done = spawn(command, path, env=console)
        assert done.returncode == 0 and b"Uma" in done.stdout and b"\x1b" not in done.stdout


def test_problems_become_annotations_in_a_workflow(monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    write("events/a,b.yaml", "name: X\nrounds: 100%")
    assert (
        '::error file=events/a%2Cb.yaml,line=2,title=bad-value::"rounds" can\'t be "100%25"'
        in c8("check", status=1).stdout
    )


def test_check_of_yaml_loads_nothing_heavy():
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from c8site.cli import main; main()"
    loaded = subprocess.run(
        [sys.executable, "-c", code, "check", write("e.yaml", EVENT)], capture_output=True, text=True
    )
    assert "yaml" in loaded.stdout.split()
    assert not {"jinja2", "openpyxl", "python_calamine", "rustworkx", "markdown", "segno"} & set(loaded.stdout.split())


def test_the_python_interface():
    assert set(c8site.__all__) == {
        "Event",
        "Problem",
        "Refused",
        "__version__",
        "check",
        "read",
        "read_yaml",
        "results",
    }
    assert (
        c8site.results(c8site.read(write("event.yaml", EVENT)))
        == c8site.results(c8site.read_yaml(EVENT))
        == document("event.yaml")
    )
    with pytest.raises(c8site.Refused) as refusal:
        c8site.read_yaml("\nrounds: 1")
    problem = refusal.value.problems[0]
    assert (problem.place.file, problem.place.line, problem.severity, problem.code) == (
        "event.yaml",
        2,
        "error",
        "bad-value",
    )
