import pytest

from c8site.editing.create import new_event
from tests.web.desk.organizer import NAMES, Organizer, at_desk, facts, player, the_file


def names():
    return [each.name for each in facts().players]


def listing(*players, **options):
    return at_desk(*players, **{"paired": False, **options}).follow("Players")


@pytest.mark.parametrize(
    "pasted",
    [
        "Ada Q\r\nBen\r\n\r\nCy",
        "Ada Q, Ben, Cy",
        "1. Ada Q\n2. Ben\n3. Cy",
        "Ada Q\ta@example.org\nBen\tb@example.org\nCy\t",
    ],
)
def test_a_pasted_list(pasted):
    listing([]).press("Add them all", players=pasted)
    assert names() == ["Ada Q", "Ben", "Cy"]


def test_a_sign_up_export_adds_nobody_twice():
    export = ("form.csv", "Timestamp,Email,Name\n1,a@example.org,Ada\n2,z@example.org,Zoë\n".encode())
    desk = listing(["Ada"]).press("Add them all", upload=export).press("Add them all", upload=export)
    assert names() == ["Ada", "Zoë"]
    assert "already listed" in desk.text
    assert b"example.org" not in the_file().read_bytes()


@pytest.mark.parametrize("upload", [("a.xlsx", b"not a workbook"), ("a.csv", b""), ("a.png", b"\x89PNG\0\0\1")])
def test_an_upload_with_no_names_is_refused_at_its_field(upload):
    assert listing([]).refused("Add them all", upload=upload).page.invalid == {"upload"}


@pytest.mark.parametrize("name", ["ada", " ", "BYE", "x" * 201])
def test_a_name_that_cannot_be_added_stays_in_its_field(name):
    desk = listing().refused("Add", name=name)
    assert desk.page.invalid == {"name"}
    assert desk.page.forms["add"]["fields"]["name"] == name


def test_suggestions_come_from_past_events():
    desk = listing(["Ada"])
    new_event(the_file().with_name("old.yaml"), {"date": "2020-01-03"}, ["ada", "Old Hand"])
    assert (
        '<datalist id="regulars"><option value="Old Hand"></option></datalist>' in desk.follow("Players").response.text
    )


def test_check_in_says_who_is_left_out_and_a_walk_in_is_here():
    desk = listing()
    for name in NAMES[:5]:
        desk.press(f"{name} is here")
    desk.press("Eve is here").press("Add", name="Zed")
    assert "left out of round 1: Eve, Finn, Gus and Hana" in desk.text
    desk.press("Pair round 1")
    assert sorted(facts().rounds[0].players) == [*NAMES[:4], "Zed"]


def test_everyone_is_checked_in_at_once():
    listing(ending=".xlsx").press("Check everyone in")
    assert all(each.checked_in for each in facts().players)


@pytest.mark.parametrize("name", ["A/B ?#%", '<i>"x"</i> & y', "=1+1", "..", "李 雷"])
def test_any_name_is_text_and_has_a_page(name):
    desk = listing([name, *NAMES[:3]], ending=".xlsx").press(f"{name} is here")
    assert "<i>" not in desk.response.text
    desk.follow(name).press("Save", rename="Plain")
    assert player("Plain").checked_in


def test_drop_bring_back_sit_out_and_disqualify():
    desk = listing(paired=True).follow("Ada").press("Drop").press("Drop after round 1")
    assert player("Ada").dropped_after == 1
    desk.follow("Players").follow("Ada").press("Bring back").follow("Ada").press("Sit out round 2").follow("Ben").press(
        "Disqualify"
    )
    assert (player("Ada").dropped_after, player("Ada").sits_out, player("Ben").disqualified) == (None, (2,), True)
    assert "Ben not ranked" in desk.follow("Standings").text


def test_a_player_is_removed_only_before_round_1():
    desk = listing().follow("Ada").press("Remove")
    assert "Ada" not in names()
    assert "Remove" not in desk.press("Pair round 1").follow("Players").follow("Ben").text


def test_the_waiting_list():
    desk = listing(capacity=6)
    assert "Gus Waiting list" in desk.text
    desk.press("Pair round 1").follow("Players").follow("Gus").press("Give them a place")
    assert "Gus has no table" in desk.text


def test_a_players_own_form():
    desk = listing(paired=True).follow("Ada")
    assert desk.refused("Save", avoid="Benn", shown_as="Q").page.invalid == {"avoid"}
    desk.press("Save", avoid="Ben, Cy", table="7", rename="Ada Q", brought_deck=None)
    ada = player("Ada Q")
    assert (ada.avoid, ada.table, ada.shown_as, ada.brought_deck) == (("Ben", "Cy"), 7, "Q", False)
    assert "Ada Q" in facts().rounds[0].players


def test_two_people_change_one_player():
    desk = listing().follow("Ada")
    Organizer(desk.app, desk.address).press("Save", table="3", shown_as="Q")
    assert desk.refused("Save", table="4").page.invalid == {"table"}
    assert "changed to “3” meanwhile" in desk.text
    desk.press("Save")
    assert player("Ada").table == 4 and "Shown as Q" in desk.text


def test_a_players_page_leads_to_their_tables():
    desk = at_desk()
    one, other = facts().rounds[0].tables[1].players
    desk.play_round().press("Pair round 2").follow("Standings").follow(other)
    assert "No result yet against" in desk.text
    assert "Round 1, table 2" in desk.follow(f"Lost 0–2 to {one}").text
