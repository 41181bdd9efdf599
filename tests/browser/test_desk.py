"""Whole events at the desk, from an empty folder, with no other command."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from c8site.web.app import create_app
from tests.helpers import COMMAND, c8, document, eventually, program

NAMES = ["Ada", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hana"]
COUNT_CLICKS = (
    """addEventListener("pointerdown", () => (sessionStorage.clicks = +(sessionStorage.clicks ?? 0) + 1), true)"""
)
# Each step waits for a file of its name, so that the test can look at the desk in between.
MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Sub Main
  Dim how(0) As New com.sun.star.beans.PropertyValue
  how(0).Name = "Hidden" : how(0).Value = True
  book = StarDesktop.loadComponentFromURL("{book}", "_blank", 0, how())
  Do While Not FileExists("{signals}/type") : Wait 100 : Loop
  sheet = book.Sheets.getByName("Round 1")
  For column = 0 To 12
    If sheet.getCellByPosition(column, 0).String = "Wins 1" Then sheet.getCellByPosition(column, 2).Value = 2
    If sheet.getCellByPosition(column, 0).String = "Wins 2" Then sheet.getCellByPosition(column, 2).Value = 1
  Next
  book.store()
  Do While Not FileExists("{signals}/close") : Wait 100 : Loop
  book.close(True)
  StarDesktop.terminate()
End Sub
</script:module>"""


@pytest.fixture
def address(request, serve_app):
    """The desk's address. One test starts it by its command, and the others in this process, which is quicker."""
    if not hasattr(request, "param"):
        Path("events").mkdir()
        yield f"{serve_app(create_app(Path.cwd()))}desk/"
        return
    with subprocess.Popen(
        [*COMMAND, *request.param], stdout=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as server:
        try:
            yield next(line.split()[-1] for line in server.stdout if line.startswith("Your desk"))
        finally:
            server.kill()


@pytest.fixture
def desk(address, visit):
    page = visit("", 1280, 800)
    page.add_init_script(COUNT_CLICKS)
    page.goto(address)
    return page


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).click()


def clicks(page):
    """Since this was last asked."""
    return page.evaluate("(() => { const n = +sessionStorage.clicks; sessionStorage.clicks = 0; return n; })()")


def the_file():
    return next(path for path in Path("events").iterdir() if not path.name.startswith("."))


def start(desk, names=NAMES, **choices):
    desk.get_by_label("Players", exact=True).click()
    desk.keyboard.insert_text("\n".join(names))
    for name, value in choices.items():
        desk.locator(f"select[name='{name.replace('_', ' ')}']").select_option(value)
    press(desk, "Create the event")
    pair(desk, 1)


def pair(desk, number):
    desk.locator("#pair-button").click()
    expect(desk.locator(f"#round-{number} .table").first).to_be_visible()


def open_tables(desk):
    found = desk.locator(".table:not(.over)").evaluate_all("cards => cards.map(c => [c.id, c.dataset.names])")
    return [(desk.locator(f"#{id}"), names.split(" v ")) for id, names in found]


def tap_all(desk):
    """The earlier name in the alphabet wins 2–0."""
    for card, names in open_tables(desk):
        press(card, f"{'2–0' if names[0] < names[1] else '0–2'}, {min(names)} wins")
    expect(desk.locator("#still-out")).to_have_text("Every result is in")


def phones(visit, address, names):
    """The header makes each a stranger to the desk, although it comes over loopback."""
    found = {}
    for name in names:
        home = address.replace("/desk/", f"/events/{the_file().stem}/me/")
        found[name] = visit(home, extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
        press(found[name], name, exact=True)
        expect(found[name].get_by_role("heading", level=1)).to_have_text(name)
    return found


def assert_same_standings(desk):
    """Gives the rows of `standings --json`, by name."""
    expect(desk.get_by_role("heading", name="The winners")).to_be_visible()
    desk.get_by_role("link", name="All the standings").click()
    expect(desk.locator("tbody tr").first).to_be_visible()
    shown = desk.locator("tbody tr").evaluate_all(
        "rs => rs.map(r => [+r.cells[0].innerText, r.cells[1].firstChild.textContent])"
    )
    read = document(the_file())
    assert read["status"] == "finished"
    assert shown == [[row["rank"], row["player"]] for row in read["standings"]]
    return {row["player"]: row for row in read["standings"]}


def end_early(desk):
    expect(desk.locator("#still-out")).to_have_text("Every result is in")
    c8("set", "--finished")
    return assert_same_standings(desk)


@pytest.mark.parametrize("address", [["desk", "--port", "0", "--no-open"]], indirect=True)
def test_swiss_with_a_cut_in_a_workbook(desk, visit, address):
    start(desk, top_cut="4")
    assert clicks(desk) == 3
    card, (one, other) = open_tables(desk)[0]
    room = phones(visit, address, [one, other])
    press(room[one], f"{'2–0' if one < other else '0–2'}, {min(one, other)} wins")
    press(room[other], "Confirm")
    expect(desk.locator("#inbox")).to_contain_text("Confirmed")
    press(desk, "Accept table 1")
    expect(card).to_contain_text("Change")
    for number in range(2, 6):
        tap_all(desk)
        pair(desk, number)
        assert clicks(desk) == (3 if number == 5 else 5)  # a tap for each table, and one to pair
        if number == 2:
            names = next(names for _, names in open_tables(desk) if one in names)
            expect(room[one].locator(".against")).to_have_text(names[names[0] == one])
    expect(desk.get_by_role("heading", name="Round 5: Final")).to_be_visible()
    tap_all(desk)
    rows = assert_same_standings(desk)
    assert the_file().suffix == ".xlsx"
    assert (rows["Ada"]["rank"], rows["Ada"]["match_points"], rows["Hana"]["match_points"]) == (1, 9, 0)


def test_for_points_at_tables_of_four_in_yaml(desk, visit, address):
    everyone = [*NAMES, "Ivy", "Jo", "Kit", "Lu"]
    start(desk, everyone, table_size="4", ending=".yaml")
    (_, by_phone), (_, by_slip), (card, by_pad) = open_tables(desk)
    (phone,) = phones(visit, address, by_phone[:1]).values()

    def fill(pad, names):
        for name in names:
            if name == min(names):
                pad.get_by_label(f"{name} won").check()
            else:
                pad.get_by_label(f"{name}, cards left").fill(str(everyone.index(name)))

    fill(phone, by_phone)
    press(phone, "Send the report")
    desk.keyboard.type(f"2 {' '.join('w' if x == min(by_slip) else str(everyone.index(x)) for x in by_slip)}\n")
    fill(card, by_pad)
    press(card, "Record")
    press(desk, "Accept table 1")
    expect(phone.locator(".against")).to_contain_text("Won" if by_phone[0] == min(by_phone) else "Lost")
    rows, winners = end_early(desk), [min(names) for names in (by_phone, by_slip, by_pad)]
    assert the_file().suffix == ".yaml"
    assert {name: (row["match_points"], row["game_points"]) for name, row in rows.items()} == {
        name: (3, 0) if name in winners else (0, everyone.index(name)) for name in everyone
    }


def test_a_level_knock_out_and_reports_that_differ(desk, visit, address):
    desk.get_by_label("Double elimination").check()
    start(desk, NAMES[:4])
    (level, names), (_, others) = open_tables(desk)
    room = phones(visit, address, others)
    press(level, "Level")
    for name in names:
        level.get_by_label(f"{name}, cards in hand").fill("3")
    press(room[others[0]], f"2–1, {others[0]} wins")  # it arrives while the cards are half entered
    expect(desk.locator("#inbox")).to_be_visible()
    expect(level.get_by_label(f"{names[1]}, cards in hand")).to_be_focused()
    desk.keyboard.press("Enter")
    press(level, min(names), exact=True)
    expect(room[others[1]].get_by_role("heading", name="Is this right?")).to_be_visible()
    press(room[others[1]], f"2–1, {others[1]} wins")
    expect(desk.locator("#inbox")).to_contain_text("Reports differ")
    press(desk, f"Accept table 2 from {min(others)}")
    winners = {min(names), min(others)}
    expect(desk.locator("#still-out")).to_have_text("Every result is in")
    assert winners in [set(table["players"]) for table in document(the_file())["next_round"]["tables"]]


def test_over_to_libreoffice_in_mid_round_and_back(desk, tmp_path_factory):
    soffice = program("LibreOffice", "soffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
    profile = tmp_path_factory.mktemp("office")
    office = [soffice, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
    subprocess.run([*office, "--terminate_after_init"], check=True, capture_output=True, timeout=300)
    start(desk, NAMES[:6])
    (first, _), (second, names), (third, _) = open_tables(desk)
    press(first, "2–0")
    expect(first).to_contain_text("Change")
    macro = MACRO.format(book=the_file().resolve().as_uri(), signals=profile.as_uri())
    (profile / "user/basic/Standard/Module1.xba").write_text(macro, "utf-8")
    with subprocess.Popen([*office, "macro:///Standard.Module1.Main"], stderr=subprocess.DEVNULL):
        try:
            eventually(lambda: list(Path("events").glob(".~lock*")), 200)
            expect(desk.locator("#locked")).to_be_visible()
            expect(third.get_by_role("button", name="2–0")).to_be_disabled()
            (profile / "type").touch()
            expect(second.get_by_role("button", name=f"2–1, {names[0]} wins")).to_have_attribute("aria-pressed", "true")
        finally:
            (profile / "type").touch()
            (profile / "close").touch()
    expect(desk.locator("#locked")).to_be_hidden()
    expect(desk.locator("#lost")).to_have_count(0)
    tap_all(desk)
    assert sum(row["match_points"] for row in end_early(desk).values()) == 9


def test_a_round_with_scripts_off(address, visit):
    desk = visit(address, java_script_enabled=False)
    start(desk, NAMES[:4])
    for number in (1, 2):
        press(desk.locator(f"#table-1-{number}"), "2–1")
    pair(desk, 2)
    press(desk, "Undo")
    expect(desk.get_by_role("button", name="Pair round 2")).to_be_visible()
    assert document(the_file())["rounds_recorded"] == 1
