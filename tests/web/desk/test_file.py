import io
import re
import zipfile
from pathlib import Path

import pytest

from c8site.web.app import create_app
from c8site.web.site import Host
from tests.helpers import c8, held_open, workbook, write
from tests.web.desk.organizer import Organizer, at_desk, facts, files, the_file

SCREENS = ("", "players", "standings", "phones", "share", "settings", "file", "changes", "pairing", "player?name=Ada", "rounds/1/tables/1")  # fmt: skip
PLAYERS = "players: [Ada, Ben, Cy, Dee]\n"


def test_a_misspelt_name_is_mended_by_its_button_and_undone():
    workbook("events/e.xlsx", {
        "Players": [["Name", "E-mail"], *([name, "x@example.org"] for name in ("Ada", "Ben", "Cy", "Dee"))],
        "Round 1": [["Player 1", "Player 2"], ["Adda", "Ben"], ["Cy", "Dee"]],
        "Prizes": [["Booster", 3]],
    })  # fmt: skip
    before, desk = files(), Organizer(path="/desk/events/e/").follow("Show me")
    for said in ("Round 1!A2", "4 players", "Round 1: 2 tables", "E-mail (column B)", "The whole sheet Prizes"):
        assert said in desk.text
    tap = desk.form("Change to Ada")
    desk.send(tap).send(tap, 422)
    assert facts().rounds[0].tables[0].players == ("Ada", "Ben")
    desk.press("Undo")
    assert files() == before


def test_an_impossible_score_is_mended_at_its_table():
    write("events/e.yaml", PLAYERS + "round 1:\n- {players: [Ada, Ben], result: 3-0}\n- {players: [Cy, Dee]}\n")
    desk = Organizer(path="/desk/events/e/file").follow("Open the table").press("2–0")
    assert "error" not in desk.text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[: [",
        "- a list",
        "players: 7\nrounds: many",
        PLAYERS + "round 1:\n- {players: [Ada]}\n- {players: []}\n- {players: [Nobody, Cy], deck owner: Dee}",
        PLAYERS + "round 2:\n- {table: 1, players: [Ada, Ben], result: x}\n- {table: 1, players: [Ada, Cy, Dee]}",
        PLAYERS
        + "format: single elimination\nround 1:\n- {players: [Ada, Ben], result: 1-1, cards: [1], forfeit: both}",
        PLAYERS + "points: yes\nround 1:\n- {players: [Ada, Ben], games: [[W, W], [x]]}\n- bye: Zed",
        PLAYERS + "finished: yes",
        PLAYERS + "finished: yes\nround 1:\n- bye: Ada",
    ],
)
def test_every_screen_opens_whatever_the_file_holds(text):
    write("events/e.yaml", text)
    desk = Organizer()
    for screen in SCREENS:
        desk.go(f"/desk/events/e/{screen}")


@pytest.mark.slow
def test_no_form_fails_on_missing_or_senseless_fields():
    desk = at_desk()
    token = desk.page.forms["undo"]["fields"]["csrf"]
    names = {
        name
        for screen in SCREENS
        for form in desk.go(f"/desk/events/e/{screen}").page.forms.values()
        for name in form["names"]
    }
    names |= {
        button["name"]
        for screen in SCREENS
        for _, button in desk.go(f"/desk/events/e/{screen}").page.buttons
        if "name" in button
    }
    urls = desk.app.url_map.bind("")
    for rule in (r for r in desk.app.url_map.iter_rules() if r.endpoint.startswith("desk.") and "POST" in r.methods):
        address = urls.build(rule.endpoint, {name: "e" if name == "slug" else 1 for name in rule.arguments}, "POST")
        for data in ({}, dict.fromkeys(names, "²\0"), dict.fromkeys(names, "9" * 5000)):
            assert desk.open(address, "POST", data={**data, "csrf": token}).status_code < 500, address


def test_the_list_of_changes_and_what_undo_says():
    desk = at_desk().press("2–1", "table-1-1")
    one, other = facts().rounds[0].tables[0].players
    said = f"Round 1, table 1: {one} beat {other} 2-1."
    assert f"{said} Undo" in desk.text
    desk.follow("Last change")
    assert desk.text.index(said) < desk.text.index("this computer") < desk.text.index("Paired round 1.")
    tap = desk.form("Undo")
    desk.send(tap).send(tap, 422)
    assert len(facts().rounds) == 1


def test_undo_is_not_offered_over_an_edit_by_hand():
    desk = at_desk()
    the_file().write_text(the_file().read_text() + "# mine\n")
    assert "edited by hand" in desk.follow("Round").text
    assert "Undo" not in dict(desk.page.buttons)


def test_downloads():
    desk = at_desk(ending=".xlsx").follow("Share")
    write("c8site.yaml", "title: Shop\n")
    c8("build")

    def fetch(label):
        return desk.get(next(href for text, href in desk.page.links.items() if text.startswith(label))).data

    assert fetch("Download e.xlsx") == the_file().read_bytes()
    assert sorted(zipfile.ZipFile(io.BytesIO(fetch("The whole folder"))).namelist()) == ["c8site.yaml", "events/e.xlsx"]
    built = zipfile.ZipFile(io.BytesIO(fetch("The built site")))
    assert built.read("events/e/index.html") == Path("site/events/e/index.html").read_bytes()


@pytest.mark.parametrize("settings", [{"paired": False, "decks": "draft"}, {}, {"finished": "yes", "paired": False}])
def test_every_link_for_printing_and_projecting_leads_somewhere(settings):
    desk = at_desk(**settings).follow("Share")
    public = [href for href in desk.page.links.values() if href.startswith("/events/")]
    assert len(public) > 3
    assert {desk.get(href).status_code for href in public} == {200}


def test_in_a_browser_every_address_is_under_the_prefix():
    at_desk()
    desk = Organizer(create_app(Path.cwd(), Host(in_browser=True)))
    for screen in SCREENS:
        text = desk.get(f"/desk/events/e/{screen}", base_url="http://localhost/club/app/").text
        addresses = [part for key in ("href", "src", "action", "data-poll") for part in text.split(f' {key}="')[1:]]
        assert all(address.startswith(("/club/app/", "#", "https:")) for address in addresses)
    assert "need the installed program" in desk.go("/desk/events/e/phones").text


def test_the_folder_is_downloaded_while_excel_holds_the_workbook():
    desk = at_desk(ending=".xlsx")
    with held_open(the_file()):
        assert "events/e.xlsx" in zipfile.ZipFile(io.BytesIO(desk.get("/desk/download/folder.zip").data)).namelist()


TWICE = {
    "on one line": lambda: write("events/e.yaml", "players: [Ada, Ben, {name: ada, shown as: A}, Cy, Dee]\n"),
    "in a block": lambda: write("events/e.yaml", "players:\n- Ada\n- Ben\n- name: ada\n  shown as: A\n- Cy\n- Dee\n"),
    "in a workbook": lambda: workbook(
        "events/e.xlsx", {"Players": [["Name", "Shown as"], ["Ada"], ["Ben"], ["ada", "A"], ["Cy"], ["Dee"]]}
    ),
}


@pytest.mark.parametrize("make", TWICE.values(), ids=TWICE)
def test_a_player_who_is_listed_twice_is_one_person_or_two(make):
    make()
    desk = Organizer(path="/desk/events/e/file").press("Same person")
    assert [(p.name, p.shown_as) for p in facts().players] == [("Ada", "A"), ("Ben", ""), ("Cy", ""), ("Dee", "")]
    assert "No problems" in desk.text
    assert desk.press("Undo").refused("Two people", name="BEN").page.invalid == {"name"}
    assert "No problems" in desk.press("Two people", name="Ada Q").text
    assert [(p.name, p.shown_as) for p in facts().players[:3]] == [("Ada", ""), ("Ben", ""), ("Ada Q", "A")]


def test_a_workbook_is_mended_cell_by_cell_and_what_is_ones_own_is_ignored():
    players = [["First name", "Last name", "Joined", "Done after"], ["Ada", "Q", "soon"], ["Ben", "R", None, 2]]
    players += [["Ada", "Q"], ["Cy", "S"], ["Dee", "T"]]
    workbook("events/e.xlsx", {"Event": [["Best of", "seven"]], "Players": players})
    desk = Organizer(path="/desk/events/e/file").press("Two people", name="Ada van Q")
    for cell, text in (("Event!B1", "1"), ("Players!C2", "")):
        id = re.search(rf'id="(retype-\w+)-fold"><summary>Type over {cell}', desk.response.text)[1]
        desk.press("Save the cell", id, text=text)
    assert "No problems" in desk.press("Ignore").text
    assert (facts().settings.best_of, facts().settings.ignore) == (1, ("Done after",))
    assert [player.name for player in facts().players] == ["Ada Q", "Ben R", "Ada van Q", "Cy S", "Dee T"]


def test_yaml_that_cannot_be_read_is_retyped():
    write("events/e.yaml", "players: [Zoë, Ben, Cy, Dee\n")
    desk = Organizer(path="/desk/events/e/file")
    stale = desk.form("Save the text", text="players: [A]")
    assert desk.page.forms["text"]["fields"]["text"] == "players: [Zoë, Ben, Cy, Dee\n"
    assert desk.refused("Save the text", text="players: [[").page.forms["text"]["fields"]["text"] == "players: [["
    desk.press("Save the text", text="players: [Zoë, Ben, Cy, Dee]\r\n").send(stale, 422)
    assert files() == {Path("events/e.yaml"): "players: [Zoë, Ben, Cy, Dee]\n".encode()}
