"""Merging, splitting, hiding and erasing people across a club's events."""

import csv
import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment

from tests.club.events import event
from tests.helpers import c8, document, editing, rows_of, text_of, tree, workbook, write

SETTINGS = Path("c8site.yaml")


def season():
    c8("build")
    with Path("site/seasons/fall/standings.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["player"]: row["points"] for row in csv.DictReader(file)}


def evenings(*firsts, ending="yaml"):
    """An event a week in one season, each won by another of these."""
    for week, first in enumerate(firsts, 1):
        path = event(f"week{week}", first, f"date: 2026-03-{week:02}\nseason: Fall")
        if ending == "xlsx":
            c8("convert", path, path.with_suffix(".xlsx"))
            path.unlink()


def test_merging_crowns_the_right_champion_and_touches_only_the_register():
    evenings("Katherine Moss", "Kate Moss", "Katie M")
    write(SETTINGS, "# Ours\ntitle: Club  # short\nplayers:\n  - name: Kate Moss\n    also: [K. Moss]\n  - Tia\n")
    events = tree("events")
    assert c8("check").stderr.count("[same-person]") == 3 and season()["Uma"] == "18"
    c8("people", "merge", "katherine moss", "Kate Moss", "Katie M")
    assert next(iter(season().items())) == ("Katherine Moss", "27") and tree("events") == events
    assert SETTINGS.read_text("utf-8") == (
        "# Ours\ntitle: Club  # short\nplayers:\n  - name: Katherine Moss\n    also: [Kate Moss, K. Moss, Katie M]\n  - Tia\n"
    )
    c8("check", "--strict")
    c8("undo", "c8site.yaml")
    assert "Kate Moss" in season()


def test_two_who_were_in_one_event_are_not_merged():
    evenings("Sol")
    assert "both listed in week1" in c8("people", "merge", "Sol", "Tia", status=1).stderr and not SETTINGS.exists()
    assert 'Did you mean "Tia"' in c8("people", "merge", "Sol", "Tiaa", status=1).stderr


def test_saying_that_two_are_two_settles_only_that_pair():
    evenings("Sam Reed", "Samuel Reed", "Samantha Reed")
    c8("people", "apart", "Sam Reed", "Samuel Reed")
    c8("people", "hide", "Samantha Reed", "--as", "Guest")
    assert re.findall(r"  (.* and .*)", c8("people").stdout.partition("May be")[2]) == ["Samantha Reed and Sam Reed"]


@pytest.mark.parametrize("ending", ["yaml", "xlsx"])
def test_a_namesake_is_split_off_in_the_events_named_and_undo_joins_them_again(ending):
    evenings("Chris Lee", "Chris Lee", "Chris Lee", ending=ending)
    before = tree("events")
    c8("people", "split", "Chris Lee", "Chris B. Lee", "--in", "week1", f"events/week3.{ending}")
    assert (season()["Chris Lee"], season()["Chris B. Lee"]) == ("9", "18")
    assert tree("events")[f"week2.{ending}"] == before[f"week2.{ending}"]
    c8("check", "--strict")
    c8("undo", "week3")
    assert tree("events") == before and not SETTINGS.exists()


def test_splitting_changes_no_file_while_one_workbook_is_open():
    evenings("Chris Lee", "Chris Lee", "Chris Lee", ending="xlsx")
    write("events/~$week2.xlsx", b"")
    before = tree(".")
    assert "[locked]" in c8("people", "split", "Chris Lee", "C", "--in", "week1", "week2", status=1).stderr
    assert tree(".") == before


def test_a_spelling_that_was_merged_by_mistake_is_split_off_and_stays_hidden():
    evenings("Sam Reed", "Samuel Reed")
    c8("people", "merge", "Samuel Reed", "Sam Reed")
    c8("people", "hide", "Sam Reed", "--as", "Guest")
    c8("people", "split", "Samuel Reed", "Sam Reed", "--in", "week1")
    assert {"Guest": "9", "Guest (2)": "9"}.items() <= season().items()
    c8("check", "--strict")


@pytest.mark.parametrize("players", ["Katherine Moss, Kate Moss", "Kate Moss, Katherine Moss"])
def test_two_who_were_merged_by_mistake_are_split_after_both_have_come(players):
    evenings("Katherine Moss", "Kate Moss")
    c8("people", "merge", "Katherine Moss", "Kate Moss")
    write("events/tonight.yaml", f"players: [{players}, Tia, Uma]")
    assert "[given-twice]" in c8("check", status=1).stderr
    events = tree("events")
    c8("people", "split", "Katherine Moss", "Kate Moss", "--in", "week2", "tonight")
    assert tree("events") == events and season()["Kate Moss"] == season()["Katherine Moss"] == "9"


def test_the_same_name_twice_in_the_register_says_how_to_tell_two_people_apart():
    evenings("Chris Lee")
    write(SETTINGS, "players:\n  - {name: Chris Lee, shown as: One}\n  - {name: chris lee, shown as: Two}\n")
    said = c8("check", status=1).stderr
    assert "c8site.yaml:3: error" in said and "line 2" in said and "people split" in said


@pytest.mark.parametrize("settle", [("hide", "--as", "Ace"), ("show",)])
def test_a_name_stays_hidden_when_the_event_that_hid_it_is_deleted_by_hand(settle):
    evenings("Ada Quill")
    path = write("events/hides.yaml", "players: [{name: Ada Quill, shown as: Ace}]")
    assert "Ace" in season()
    path.unlink()
    assert "[was-hidden]" in c8("build", status=1).stderr and "Quill" not in text_of("site/events/week1/index.html")
    c8("people", settle[0], "Ada Quill", *settle[1:])
    assert ("Ada Quill" in season()) == (settle[0] == "show")


def test_renaming_or_removing_one_entry_by_command_shows_no_hidden_name():
    evenings("Ada Quill", "Ada Quill")
    write("events/next.yaml", "players: [{name: Ada Quill, shown as: Ace}, Tia]")
    c8("player", "week1", "--name", "Ada Quill", "--rename", "Ada Quil")
    assert "{name: Ada Quil, shown as: Ace}" in Path("events/week1.yaml").read_text("utf-8")
    c8("player", "next", "--name", "Ada Quill", "--remove")
    assert "[was-hidden]" in c8("build", status=1).stderr


def test_hide_and_show_bring_the_events_into_line():
    evenings("Ada Quill")
    path = write("events/hides.yaml", "players: [{name: Ada Quill, shown as: Ace}]")
    assert "someone else's name" in c8("people", "hide", "Ada Quill", "--as", "tia", status=1).stderr
    c8("people", "hide", "Ada Quill", "--as", "Guest: 1")
    c8("build", "--strict")
    assert "Guest: 1" in season()
    c8("people", "show", "Ada Quill")
    assert "Ada Quill" in season() and "shown" not in path.read_text("utf-8") + SETTINGS.read_text("utf-8")


@pytest.mark.parametrize(("answer", "title"), [("keep", "May Open"), ("replace", "Guest 2 Open")])
def test_a_one_word_name_in_text_stops_the_build_until_the_organizer_says(answer, title):
    event("spring", "May", "name: May Open")
    write("pages/about.md", "# About\n\nYou may come.")
    said = c8("people", "hide", "May", "--as", "Guest 2").stderr
    assert "spring.yaml:1: error" in said and "about.md:3: error" in said and "--in-text" in said
    c8("build", status=1)
    c8("people", "hide", "May", "--in-text", answer)
    c8("build", "--strict")
    page = text_of("site/events/spring/index.html")
    assert title in page and "May" not in page.replace("May Open", "")


def every_byte():
    for name, data in tree(".").items():
        yield name, name.encode() + data
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                yield from ((f"{name}/{part}", re.sub(rb"</t></r>.*?<t[^>]*>", b"", archive.read(part))) for part in archive.namelist())  # fmt: skip
    yield from ((str(path), str(path).encode()) for path in Path().rglob("*/"))


@pytest.mark.slow
def test_erasing_leaves_no_byte_of_the_name_and_changes_no_result():
    write(SETTINGS, "# Ask Zoë Quillon\nratings: yes\nplayers:\n  - {name: Tia, not: [Zoë Quillon]}\n")
    evenings("Zoë Quillon", "Zo Quillon", "Wes", ending="xlsx")
    c8("people", "merge", "Zoë Quillon", "Zo Quillon")
    c8("people", "hide", "Zoë Quillon", "--as", "Guest")
    event("cup", "Zoë Quillon", "date: 2026-04-01\nseason: Fall\n# Zoe Quillon pays later\nnotes: Thanks, Z. Quillon!")
    c8("player", "cup", "--name", "Zoë Quillon", "--table", "1")
    c8("new", "events/next.xlsx", "--players", "Zoë Quillon,A,B,C,D")
    c8("player", "next", "--name", "Zoë Quillon", "--remove")
    event("gone", "Zoë Quillon")
    c8("remove", "gone")
    with editing("events/week1.xlsx") as book:
        players = book["Players"]
        row, column = next(c.row for c in players["A"] if c.value == "Zoë Quillon"), players.max_column + 1
        for n, (title, text) in enumerate({"E-mail": "zq77@example.org", "Notes": "owes a tenner"}.items()):
            players.cell(1, column + n, title)
            players.cell(row, column + n, text).comment = Comment("rings late", "Zoë Quillon")
        players.cell(row, 1).comment = Comment("rings late", "Tia")
        players.cell(row, column).hyperlink = "mailto:zq77@example.org"
        players.cell(row + 1, column, "tia@example.org")
        prizes = book.create_sheet("Prizes")
        prizes["A1"] = CellRichText("Cup for Zoë Quil", TextBlock(InlineFont(b=True), "lon"))
        prizes["B1"] = "zq77@example.org"
    write("sign-ups.csv", "Name,Mail\r\nZoë Quillon,zq77@example.org\r\n".encode("cp1252"))
    write("pages/about.md", "[Our founder](https://example.org/zoe-quillon) is Zoë Quillon.")
    points = season()
    ratings = Path("site/ratings/ratings.csv").read_bytes()
    event("zoe-quillon-cup", "Wes")
    ranks = [row["rank"] for row in document("events/week1.xlsx")["standings"]]

    before = tree(".")
    assert "--yes" in c8("people", "erase", "Zo Quillon", status=1).stderr and tree(".") == before
    assert "Former player 1 in 3 events" in c8("people", "erase", "Zo Quillon", "--yes").stdout
    assert [name for name, data in every_byte() if re.search(rb"quillon|zq77|tenner|rings late", data.lower())] == []
    assert Path("site/ratings/ratings.csv").read_bytes() == ratings.replace(b"Guest", b"Former player 1")
    assert season() == {name.replace("Guest", "Former player 1"): total for name, total in points.items()}
    assert [row["rank"] for row in document("events/week1.xlsx")["standings"]] == ranks
    assert any("tia@example.org" in row for row in rows_of("events/week1.xlsx", "Players"))
    assert openpyxl.load_workbook("events/week1.xlsx")["Prizes"]["A1"].value == "Cup for Former player 1"
    assert Path("events/former-player-1-cup.yaml").exists() and "table: 1" in Path("events/cup.yaml").read_text("utf-8")


def test_erasing_finds_a_name_in_two_cells_and_the_contacts_beside_it():
    evenings("Ada Quill", "Bo Quill")
    rows = [["Last", "Paid", "First", "Phone"], ["Quill", 5, "Ada", "07700 900123"], ["Quill", 4, "Bo", "07700 900124"]]
    workbook("fees.xlsx", {"Fees": rows})
    export = write(
        "form.csv", b'When,First,Last,Mail\r\n1/2/2026,Ada,Quill,aq@example.org\r\n,"Bo",Quill,bq@example.org'
    )
    c8("people", "erase", "Ada Quill", "--yes")
    assert rows_of("fees.xlsx", "Fees") == [rows[0], ["player 1", 5, "Former", None], rows[2]]
    assert export.read_bytes() == b'When,First,Last,Mail\r\n1/2/2026,Former,player 1,\r\n,"Bo",Quill,bq@example.org'


def test_someone_whose_only_event_was_removed_is_erased_from_every_built_site_and_hidden_files_are_listed():
    evenings("Ada Quill", "Wes")
    c8("build", "--out", "public")
    c8("remove", "week1")
    write(".old/notes.txt", "Ada Quill")
    assert "nobody called" in c8("people", "erase", "Ada", "--yes", status=1).stderr
    assert "notes.txt holds the name" in c8("people", "erase", "Ada Quill", "--yes").stdout
    assert [name for name, data in tree(".").items() if b"quill" in data.lower() + name.encode()] == [".old/notes.txt"]
    assert Path("public/events/week2/index.html").exists()


def test_erasing_lists_a_formula_and_asks_about_a_one_word_name_in_text():
    evenings("May", ending="xlsx")
    event("open", "Wes", "name: May Open")
    with editing("events/week1.xlsx") as book:
        book.create_sheet("Mine")["A1"] = '=COUNTIF(Players!A:A,"May")'
    before = tree(".")
    assert "--in-text" in c8("people", "erase", "May", "--yes", status=1).stderr and tree(".") == before
    said = c8("people", "erase", "May", "--yes", "--in-text", "replace").stdout
    assert "week1.xlsx has a formula on Mine" in said and document("events/open.yaml")["name"] == "Former player 1 Open"


def test_erasing_a_one_word_name_can_keep_the_word():
    evenings("May")
    event("open", "May", "name: May Open")
    c8("people", "erase", "May", "--yes", "--in-text", "keep")
    kept = document("events/open.yaml")
    assert (kept["name"], kept["standings"][0]["player"]) == ("May Open", "Former player 1")


@pytest.mark.parametrize(
    ("spelt", "answer"), [("A. Quill", "merge"), ("Ada Marie Quil", "merge"), ("Ada Quill", "apart")]
)
def test_a_name_that_may_be_a_hidden_one_stops_the_build_until_it_is_answered(spelt, answer):
    event("one", "Ada Marie Quill", "date: 2026-03-01")
    event("two", spelt, "date: 2026-03-08")
    c8("build")
    c8("people", "hide", "Ada Marie Quill", "--as", "Guest")
    assert "whose name is hidden" in c8("build", status=1).stderr
    c8("people", answer, "Ada Marie Quill", spelt)
    c8("build")
    assert any(spelt.encode() in data for data in tree("site").values()) == (answer == "apart")


def test_a_hidden_name_that_was_erased_is_not_published_when_a_file_brings_it_back():
    evenings("Ada Quill")
    older = Path("events/week1.yaml").read_bytes()
    c8("people", "hide", "Ada Quill", "--as", "Guest")
    c8("people", "erase", "Ada Quill", "--yes")
    for answer in (["erase", "Ada Quill", "--yes"], ["show", "Ada Quill"]):
        assert not any(b"Quill" in data for data in tree(".").values())
        write("events/week1.yaml", older)
        assert "was erased" in c8("build", status=1).stderr
        c8("people", *answer)
        c8("build")
    assert b"Ada Quill" in tree("site")["players/index.html"]


def test_erasing_reaches_the_header_of_a_printed_sheet():
    evenings("Ada Quill", ending="xlsx")
    with editing("events/week1.xlsx") as book:
        book["Players"].oddHeader.center.text = "Ada Quill cup"
    c8("people", "erase", "Ada Quill", "--yes")
    assert openpyxl.load_workbook("events/week1.xlsx")["Players"].oddHeader.center.text == "Former player 1 cup"


def test_a_split_renames_the_spelling_that_is_named_where_both_came():
    evenings("Katherine Moss", "Kate Moss")
    c8("people", "merge", "Katherine Moss", "Kate Moss")
    both = write("events/both.yaml", "players: [Kate Moss, Katherine Moss]\n")
    c8("people", "split", "Kate Moss", "Kate Moss B", "--in", "both")
    assert text_of(both) == "players: [Kate Moss B, Katherine Moss]"


def test_erasing_names_a_spelling_that_may_be_theirs():
    evenings("Katherine Moss", "Kate Moss")
    assert '"Kate Moss" may be them too' in c8("people", "erase", "Katherine Moss", "--yes").output


def test_a_hidden_player_who_is_renamed_in_their_only_event_stays_hidden():
    evenings("Ada Quill")
    c8("people", "hide", "Ada Quill", "--as", "Guest")
    c8("player", "events/week1.yaml", "--name", "Ada Quill", "--rename", "Ada Quill-Moss")
    c8("build")
    assert Path("site/players/guest").is_dir() and not any(b"Quill" in data for data in tree("site").values())
