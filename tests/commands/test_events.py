import pytest

import c8site
from tests.helpers import c8, tree, workbook, write


def names(path):
    return [player.name for player in c8site.read(path).players]


@pytest.mark.parametrize("ending", ["xlsx", "yaml"])
def test_settings_are_options(ending):
    options = ["--best-of", "1", "--points", "--no-tie-breakers", "--repeat-byes", "no", "--name", "=Big: night"]
    said = c8("new", f"a.{ending}", "--players", 'A, B, "C, Jr",D,E', "--date", "6 Nov 2026", *options).stdout
    settings = c8site.read(f"a.{ending}").settings
    assert (settings.best_of, settings.points, settings.tie_breakers, settings.repeat_byes) == (1, True, False, False)
    assert settings.seed == "=Big: night 2026-11-06" and names(f"a.{ending}")[2] == "C, Jr" and "4 rounds" in said


@pytest.mark.parametrize("ending", ["xlsx", "yaml"])
def test_nothing_is_overwritten(ending):
    path = write(f"a.{ending}", "mine")
    assert "never overwrites" in c8("new", path, status=1).stderr
    c8("convert", write("source.yaml", "name: X"), path, status=1)
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a.txt"], ".xlsx or .yaml"),
        (["a.yaml", "--rounds", "2"], "--rounds: error"),
        (["a.yaml", "--players", "A,a"], "already listed"),
    ],
)
def test_bad_options_make_no_file(arguments, words, folder):
    assert words in c8("new", *arguments, status=1).stderr
    assert tree(folder) == {}


SOURCES = {
    "a list": lambda: write("in.txt", "\ufeffAda Quill\r\n\r\n Zoé Park \r\nada quill".encode()),
    "a form": lambda: write(
        "in.csv", 'Timestamp;Your name;E-mail\n1;"Ada Quill";a@example.org\n2;Zoé Park;z@example.org'
    ),
    "two columns": lambda: workbook(
        "in.xlsx", {"Form": [["Phone", "First name", "Surname"], [1, "Ada", "Quill"], [2, "Zoé", "Park"]]}
    ),
    "a numbered list": lambda: write("in.txt", "Name\n1. Ada Quill <a@example.org>\n2. Zoé Park\nTotal: 2"),
    "a list with addresses": lambda: write("in.txt", "Ada Quill\ta@example.org\nZoé Park\tz@example.org"),
    "an empty Name column": lambda: write("in.csv", "ID,Name,Player name\n1,,Ada Quill\n2,,Zoé Park"),
    "name and surname": lambda: write("in.csv", "Name,Surname\nAda,Quill\nZoé,Park"),
    "an event": lambda: write("in.yaml", "players: [{name: Ada Quill, dropped after: 2}, Zoé Park]"),
}


@pytest.mark.parametrize("source", SOURCES)
def test_only_the_names_come_from_a_file(source):
    c8("new", "a.yaml", "--players-from", SOURCES[source]())
    assert c8site.read("a.yaml").players == c8site.read_yaml("players: [Ada Quill, Zoé Park]").players


def test_a_hidden_name_stays_hidden_in_the_next_event():
    c8("new", "a.xlsx", "--players-from", write("in.yaml", "players: [{name: Ada Quill, shown as: A.}]"))
    assert c8site.read("a.xlsx").players[0].shown_as == "A."


def test_a_csv_of_larger_tables_sets_the_table_size():
    rows = "Round,Table,Player,Game 1\n1,1,A,W\n1,1,B,2\n1,1,C,3\n1,1,D,4\n"
    assert "table size" in c8("convert", write("in.csv", rows), "a.xlsx").stdout
    assert c8site.read("a.xlsx").settings.table_size == 4
