"""A shop's season, played at the desk without opening a file. `desk` is a page, or the web page's frame."""

import io
import os

import openpyxl
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.club.events import event
from tests.helpers import c8
from tests.web.browsers import room_app

FIELD = ["Katherine Moss", "Chris Lee", "Ada Quill", "Ben Tarrow"]
SPELLINGS = {2: "Kate Moss", 3: "Katie M"}  # how Katherine is typed in these weeks


def press(desk, name, role="button"):
    desk.get_by_role(role, name=name).first.click()


def go(desk, name):
    desk.get_by_role("navigation", name="Desk").get_by_role("link", name=name).click()
    expect(desk.get_by_role("heading", level=1)).to_be_visible()


def _week(desk, week):
    """Katherine wins every match. Whoever is listed first wins the others."""
    go(desk, "Events")
    if week > 1:
        press(desk, "New event", "link")
    desk.get_by_label("Name", exact=True).fill(f"Week {week}")
    desk.get_by_label("Date").fill(f"2026-03-{week:02}")
    desk.get_by_label("Season").select_option("Spring")
    press(desk, "Create the event")
    hers = SPELLINGS.get(week, FIELD[0])
    for count, name in enumerate([hers, *FIELD[1:]], 1):
        if week == 1 or name != FIELD[count - 1]:
            desk.get_by_label("Add a player").fill(name)
            desk.get_by_label("Add a player").press("Enter")
        else:
            desk.locator("#regular").get_by_role("button", name=name).click()
        expect(desk.locator("#people li")).to_have_count(count)
    if week == 2:
        expect(desk.locator("#questions")).to_contain_text("Is Kate Moss the same as Katherine Moss")
        press(desk, "Same person")
        expect(desk.locator("#questions")).to_have_count(0)
    for number in (1, 2, 3):
        press(desk, f"Pair round {number}")
        expect(desk.locator("#round-head")).to_contain_text(f"Round {number}")
        for table in (desk.locator(f'.table[data-number="{n}"]') for n in (1, 2)):
            button = table.locator(
                f'button[value="{"0-2" if table.get_attribute("data-names").endswith(hers) else "2-0"}"]'
            )
            button.click()
            if (number, table.get_attribute("data-number")) != (3, "2"):
                expect(button).to_have_attribute("aria-pressed", "true")
    expect(desk.locator(".podium .rank-1")).to_contain_text(hers)


def play_season(desk, download, weeks):
    go(desk, "Seasons")
    desk.get_by_label("A new season").fill("Spring")
    press(desk, "Make the season")
    expect(desk.get_by_role("heading", name="Spring")).to_be_visible()
    for week in range(1, weeks + 1):
        _week(desk, week)

    press(desk, "File", "link")
    book = openpyxl.load_workbook(io.BytesIO(download(desk.get_by_role("link", name="Download", exact=True))))
    book["Players"].cell(9, 1, "Ben Tarrow")  # a co-organizer's copy, with a name listed twice
    book.save(theirs := io.BytesIO())
    go(desk, "Events")
    desk.locator("#bring-in [type=file]").set_input_files(
        {"name": "fixed.xlsx", "mimeType": "", "buffer": theirs.getvalue()}
    )
    press(desk, "Bring it in")
    press(desk, "Replace it with mine")
    expect(desk.locator("main")).to_contain_text("Needs mending")
    press(desk, "Undo")
    expect(desk.locator("main")).not_to_contain_text("Needs mending")

    press(desk, "New event", "link")
    desk.get_by_label("Name", exact=True).fill("A mistake")
    press(desk, "Create the event")
    press(desk, "Settings", "link")
    press(desk, "Remove this event")
    expect(desk.locator("#last-said")).to_contain_text("Removed a-mistake")
    expect(desk.locator("main")).not_to_contain_text("A mistake")

    go(desk, "People")
    expect(desk.locator("#doubles")).to_contain_text("Katie M")
    press(desk, "Same person")
    expect(desk.locator("#doubles")).to_have_count(0)
    desk.get_by_role("searchbox").fill("lee")
    press(desk, "Chris Lee", "link")
    desk.get_by_label("Week 2,").check()
    desk.get_by_label("Was it someone else").fill("Chris B. Lee")
    press(desk, "Split them off")
    expect(desk.locator("main")).to_contain_text(f"{weeks - 1} events")
    go(desk, "People")
    press(desk, "Ada Quill", "link")
    press(desk, "Erase…", "link")
    desk.get_by_label("type their name").fill("Ada Quill")
    press(desk, "Erase for good")
    expect(desk.locator("#erased")).to_contain_text(f"Former player 1 in {weeks} events")

    go(desk, "Seasons")
    press(desk, "Spring", "link")
    leader = desk.locator("#preview tbody tr").first
    expect(leader).to_have_text(f"1Katherine Moss{weeks}{9 * weeks}")
    desk.get_by_label("A win").fill("2")
    expect(leader).to_have_text(f"1Katherine Moss{weeks}{6 * weeks}")
    press(desk, "Save the scoring")
    expect(desk.locator("#last-said")).to_contain_text("Changed the scoring")
    go(desk, "Events")
    expect(desk.locator("#site-problems, #doubles")).to_have_count(0)


def test_a_season_without_opening_a_file(visit, serve_app):
    c8("init")
    page = visit(top := f"{serve_app(room_app())}desk/", 1280)
    page.on("dialog", lambda question: question.accept())

    def download(link):
        with page.expect_download() as started:
            link.click()
        return started.value.path().read_bytes()

    play_season(page, download, 10 if os.environ.get("C8SITE_THOROUGH") else 3)
    assert "no problems" in c8("check").stdout

    event("cup", "Katherine Mos", "date: 2026-04-01")
    event("cup 2", "K. Moss", "date: 2026-04-01")
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    pages = ("people", "person?name=Kate Moss", "person/erase?name=Tia", "seasons", "season?name=Spring", "changes")
    for path in ("", *pages, "versions?file=events/cup.yaml&copy=events/cup 2.yaml", "events/cup/players"):
        page.goto(top + path)
        page.evaluate("document.getElementById('dock').style.position = 'static'")  # so that it hides nothing
        found = Axe().run(page)
        assert found.violations_count == 0, f"{path}\n{found.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
