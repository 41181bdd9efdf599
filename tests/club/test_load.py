"""A club kept up to date, and held back while a name may be hidden that is not known."""

from pathlib import Path

import pytest

from c8site.club import files
from c8site.club.files import FileCache
from c8site.club.load import load_club, make_club
from c8site.club.remembered import hidden_names
from c8site.club.unread_names import looks_like_shown_as
from tests.helpers import c8, workbook, write

PLAYERS = "players: [Real Name, B, C, D]\n"


def hiding(header="Shown as", name="events/hides.xlsx", **more):
    return workbook(name, {"Players": [["Name", header], ["Real Name", "Ace"], ["B"]], **more})


def public_names(club):
    return {name for event in club.events for name in event.who}


class Server:
    """Keeps a club up to date, as a server does."""

    def __init__(self):
        self.cache, self.club = FileCache(Path.cwd()), None

    def load(self, only=None):
        self.cache.refresh(only)
        self.club = make_club(self.cache, self.club)
        return self.club


@pytest.fixture(autouse=True)
def no_wait_for_a_file_that_has_gone(monkeypatch):
    monkeypatch.setattr(files, "RENAME_SECONDS", 0)


def test_only_what_changed_is_worked_out_again():
    paths = [write(f"events/{name}.yaml", PLAYERS).absolute() for name in "ab"]
    first = (loader := Server()).load()
    assert loader.load() is first
    write(paths[0], PLAYERS + "round 1: [{players: [B, C]}, {players: [Real Name, D]}]")
    second = loader.load()
    assert second.events[0].results.status == "running" and second.events[1] is first.events[1]
    assert second.redactor is first.redactor
    write("pages/about.md", "By Real Name")
    assert loader.load().pages == {"about": "By Real Name"}
    hiding()
    club = loader.load()
    assert public_names(club) == {"Ace", "B", "C", "D"} and club.pages == {"about": "By Ace"}


def test_a_first_look_leaves_unread_only_what_a_build_found_to_hide_nobody(monkeypatch):
    monkeypatch.setattr("c8site.club.load.FEW", 2)
    for name in "abd":
        write(f"events/{name}.yaml", PLAYERS)
    write("events/c.yaml", "players: [{name: Real Name, Shown_As: Ace}]")
    workbook("events/e.xlsx", {"Players": [["Name", "Shown as"], ["B"]]})
    hiding("Public name")
    assert not Server().load(only=["a"]).pending
    c8("build")
    write("events/d.yaml", "players: [{name: Cy Long, shown as: Sea}]")
    club = (loader := Server()).load(only=["a"])
    assert [path.name for path in club.pending] == ["b.yaml", "e.xlsx"]
    assert set(club.events[0].who) == {"Ace", "B", "C", "D"} and "Sea" in public_names(club)
    assert not loader.load().pending and len(loader.load(only=[]).events) == 6


@pytest.mark.parametrize("only", [None, ["a"]])
@pytest.mark.parametrize(
    "damage",
    [
        lambda: write("events/hides.xlsx", hiding().read_bytes()[:900]),
        lambda: write("events/hides.xlsx", b""),
        lambda: write("events/hides.yaml", "players: [{name: Real Name, shown as: Ace"),
        lambda: write("events/hides.yaml", "players: [{name: Real Name, shown as: Ace".encode("utf-16")),
        lambda: write("events/hides.yaml", "players: [{name: Real Name, shwon as: Ace}]"),
        lambda: write("events/hides.yaml", "players: [Real Name, {name: Real Name, shown as: Ace}]"),
        lambda: workbook("events/hides.xlsx", {"Players": [["Name", "Shown as"], ["Real Name", "#REF!"]]}),
        lambda: hiding("Hide my name?"),
        lambda: hiding(name="events/z/a.xlsx"),
        lambda: write("c8site.yaml", "players: [{name: Real Name, shown as: Ace}"),
    ],
)
def test_nothing_is_public_while_a_file_may_hide_a_name_that_was_not_read(damage, only):
    write("events/a.yaml", PLAYERS)
    write("pages/about.md", "By Real Name")
    path = damage()
    club = (loader := Server()).load(only)
    assert {problem.place.file for problem in club.held_back} == {path.as_posix()}
    assert not (club.events or club.pages) and club.problems.failed
    path.unlink()
    club = loader.load(only)
    assert [p.code for p in club.held_back] == ["was-hidden"] if hidden_names(Path.cwd()) else club.events


def test_a_typo_in_a_file_that_hides_nobody_holds_back_only_that_file():
    write("events/a.yaml", PLAYERS)
    write("events/b.yaml", "# shown as: is explained here\nplayers: [oops")
    workbook("events/c.xlsx", {"Event": [["Rounds", "many"]], "Players": [["Name", "Shown as"], ["Real Name", "Ace"]]})
    club = load_club(Path.cwd())
    assert [event.slug for event in club.events] == ["a"] and "Ace" in public_names(club)


def test_a_file_that_breaks_later_goes_on_hiding_its_names():
    write("events/a.yaml", PLAYERS)
    path = hiding()
    (loader := Server()).load()
    for data in (b"", b"PK"):
        write(path, data)
        club = loader.load()
        assert club.problems.failed and len(club.events) == 2 and "Real Name" not in public_names(club)


def test_a_column_that_may_hide_names_stops_a_build_until_it_is_read_or_ignored():
    hiding("Hide my name?")
    assert "Players!B1: error: the column" in c8("build", status=1).stderr
    hiding("Hide my name?", Event=[["Ignore", "Hide my name?"]])
    c8("build")


def test_every_header_that_is_read_as_shown_as_looks_like_it():
    from c8site.formats.workbook.read.headers import PLAYER_COLUMNS

    headers = [word for word, key in PLAYER_COLUMNS.items() if key.replace(" ", "") == "shownas"]
    assert headers and all(map(looks_like_shown_as, headers))


def test_what_only_resembles_such_a_column_stops_nothing():
    players = [
        ["Name", "Shown as", "Short name", "Anonymous?", "Notes"],
        ["Real Name", "Anonymous", "Re", "no", "wants to be anonymous"],
        ["Anonymous Fox", "-", "Fox", False, "paid"],
        ["Shona S", None, "Sho", None, "paid"],
    ]
    workbook(
        "events/e.xlsx", {"Players": players, "Prizes": [["Shop name", "Showcase", "Display name"], ["A", "B", "C"]]}
    )
    assert not load_club(Path.cwd()).held_back


@pytest.mark.parametrize("header", ["Shown name", "Show as", "Shwon as", "Name on site", "Publish as", "Pseudonym"])
def test_a_header_of_its_kind_is_read_or_holds_the_site_back(header):
    write("events/a.yaml", PLAYERS)
    hiding(header)
    assert "Real Name" not in public_names(Server().load(only=["a"]))
