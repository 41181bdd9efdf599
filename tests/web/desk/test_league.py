"""A round robin at the desk, and an event with placings only."""

import datetime

import pytest

from c8site.load import load
from tests.helpers import c8
from tests.web.desk.organizer import NAMES, Organizer, at_desk, facts, player, the_file

TODAY = datetime.date.today()


def league(players=4, **settings):
    return at_desk(NAMES[:players], format="round robin", **settings)


def enter(desk, one, other, score="2–0"):
    """From the grid. The score is from the side of `one`."""
    return desk.go("/desk/events/e/?grid=1").follow(f"{one}: To play {other}").press(score)


def test_a_new_league_is_drawn_once_and_opens_on_its_grid():
    desk = Organizer(path="/desk/new")
    desk.press(
        "Create", format="round robin", days_per_round="7", meetings="2", table_size="4", players="A\nB\nC\nD\nE"
    )
    assert "5 players will play in 10 rounds" in desk.text
    form = desk.form("Draw the schedule")
    desk.send(form).send(form)
    assert "20 of 20 matches still to play" in desk.text and "scheduled 20 matches in 10 rounds" in desk.text


def test_the_grid_shows_what_is_overdue_and_who_is_behind():
    desk = league(6, date=TODAY - datetime.timedelta(8), days_per_round=7)
    first, *later = facts().rounds
    for table in (*first.tables[1:], later[-1].tables[0]):
        enter(desk, *table.players)
    one, other = sorted(first.tables[0].players)
    assert "12 of 15 matches still to play" in desk.text and f"1 overdue {one} v {other} Round 1, due" in desk.text
    behind = desk.text.partition("Behind:")[2].partition("overdue")[0]
    assert [name for name in NAMES if name in behind] == [one, other]
    assert "overdue" not in desk.follow(f"{one} v {other}").press("Agreed draw").text


def test_without_dates_whoever_has_two_more_to_play_than_most_is_behind():
    desk = league(6, date="2020-01-06")
    for one, other in (("Ben", "Cy"), ("Cy", "Dee"), ("Dee", "Eve"), ("Eve", "Finn"), ("Finn", "Ben")):
        enter(desk, one, other)
    assert "Behind: Ada (5 to play)." in desk.text


def test_on_one_evening_the_clock_and_the_projector_follow_the_round_in_play():
    desk = league()
    assert "Round 1 of 3" in desk.text and "Pause" in desk.press("Start the clock").text
    desk.press("2–0", "table-1-1-").press("Enter", table="2", slip="1-2")
    assert "Round 1 of 3 Every result is in" in desk.text
    desk.follow("Go to round 2").press("Start the clock").press("2–0", "table-2-1-")
    assert "Round 2" in desk.get("/events/e/projector.html").text.partition("<h2>")[2][:30]

    desk.follow("Round 3")
    assert "Start the clock" not in desk.text and "Start the clock" in desk.press("Play round 3 now").text
    assert "Round 3" in desk.get("/events/e/projector.html").text.partition("<h2>")[2][:30]
    assert desk.get("/events/e/slips.html").text.count("<span>Round 3 ·") == 2
    desk.press("2–0", "table-3-1-").press("2–0", "table-3-2-").follow("Go to round 2").press("0–2", "table-2-2-")
    assert "The winners" in desk.text
    assert "Round 4 of 6" in desk.follow("Play on").press("Add a second half").text and facts().settings.rounds == 6


def test_a_leavers_forfeit_can_be_replaced_and_the_cut_started_sooner():
    desk = enter(league(5, date="2020-01-06"), "Ada", "Ben")
    desk.go("player?name=Eve").press("Drop")
    assert "Dropped Eve, who forfeits any match that is open" in desk.text
    desk.go("/desk/events/e/").follow("Eve: Forfeited against Cy").press("Agreed draw")
    assert "Eve: Drew 0–0 with Cy" in desk.page.links and "Swap" not in desk.follow("Change the pairing").text
    assert "Round 6: Final" in desk.press("Start the cut", top_cut="2").text
    assert "Ada: Not played against Cy" in desk.follow("Grid").page.links


def test_a_late_arrivals_result_is_put_back_after_a_stale_save():
    desk = league(date="2020-01-06")
    enter(desk, *facts().rounds[0].tables[0].players)
    older = the_file().read_bytes()
    desk.follow("Players").press("Add", name="Zed").press("Add their matches")
    beside = next(name for t in facts().rounds[0].tables[2:] for name in t.players if name != "Zed")
    if beside not in facts().rounds[0].tables[0].players:
        enter(desk, *facts().rounds[0].tables[1].players)
        older = older.replace(b"result:\n", b"result: 2-0\n", 1)
    enter(desk, "Zed", beside)
    the_file().write_bytes(older)
    desk.go("/desk/events/e/").press("Put it back")
    assert [set(t.players) for t in facts().rounds[0].tables[2:] if t.has_outcome] == [{"Zed", beside}]


@pytest.mark.parametrize("ending", [".yaml", ".xlsx"])
def test_placings_are_typed_and_corrected(ending):
    desk = at_desk(NAMES[:3], paired=False, ending=ending).follow("enter the final places")
    ada, ben, _ = (name for name in desk.page.forms["placings"]["fields"] if name.startswith("place-"))
    desk.refused("Save", **{ada: "1", ben: "second"})
    assert desk.page.invalid == {ben}
    desk.press("Save", **{ada: "1", ben: "2nd"})
    assert "The winners 1st Ada 2nd Ben All the standings" in desk.text and not load(the_file()).problems
    assert "3 Cy no place on record" in desk.follow("All the standings").text
    assert "Won by Ada" in desk.go("/desk/").text and "no place on record" in c8("standings", the_file()).stdout
    for tab in ("players", "phones", "share", "settings", "file", "pairing", "player?name=Ada", ""):
        desk.go(f"/desk/events/e/{tab}")
    desk.follow("Change the places").press("Save", **{ada: "", ben: ""})
    assert "No round yet" in desk.text and not facts().settings.finished and not player("Ada").final_place


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("button", "wins"), [("2–1", (2, 1)), ("0–1 at time", (0, 1))])
def test_a_score_that_is_entered_from_the_grid_is_from_the_side_of_its_row(side, button, wins):
    desk = league()
    enter(desk, *facts().rounds[0].tables[0].players[::side], button)
    assert facts().rounds[0].tables[0].wins == wins[::side]


def test_a_slip_for_the_next_round_is_not_taken_for_one_of_this_round_again():
    desk = league().press("Enter", table="1", slip="2-0").press("Enter", table="2", slip="2-0")
    assert "Round 1 has all its results" in desk.refused("Enter", table="1", slip="2-0").text
