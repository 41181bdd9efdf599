"""The desk's screens and its script, on a server in this process."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from c8site.editing.actions import record_result
from c8site.editing.session import Session
from tests.browser.accessibility import faults_of
from tests.helpers import eventually, write
from tests.web.browsers import Phone, room_app
from tests.web.desk.organizer import NAMES, at_desk, facts, the_file


@pytest.fixture
def serve(browser, serve_app):
    """Opens a page of this app. A browser reports each refusal as an error of its own, so only scripts' count."""
    context, faults = browser.new_context(), []

    def serve(app, path, width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", faults.append)
        page.goto(f"{serve_app(app)}desk/{path}")
        return page

    yield serve
    context.close()
    assert faults == []


def score(table, result):
    Session(the_file()).apply(lambda event: record_result(event, table, {"result": result}))


def wins():
    return [table.wins for table in facts().rounds[0].tables]


def test_every_screen_fits_and_passes_axe(serve):
    app = at_desk([*NAMES, "Bartholomew Whitcombe-Ashby", "W" * 60, "Zoë"], top_cut=4).press("2–1").app
    for name, result in zip(facts().rounds[0].tables[1].players, ("2-0", "0-2"), strict=True):
        (phone := Phone(app, name)).report(score=result)
    phone.send("drop")
    Phone(app).send("ask-for-place", name="Yan")
    tables = "round 1:\n- {players: [Ada, Ben], %s}\n- {players: [Cy, Dee], %s}\n"
    write("c8site.yaml", "title: The Corner Shop of Many Words\naccent: '#ffcc00'\n")
    write("events/pad.yaml", "table size: 4\nround 1:\n- {players: [Ada, Ben, Cy, Dee]}\n")
    write("events/level.yaml", "format: single elimination\n" + tables % ("result: 1-1", "result: 1-1, cards: [2, 2]"))
    write("events/over.yaml", "finished: yes\n" + tables % ("result: 2-1", "result: 2-0"))
    write("events/typo.yaml", "players: [Adah, Ben, Cy, Dee, Ben]\n" + tables % ("result: 2-1", "result: 3-0"))
    write("events/new.yaml", "players: [Ada, {name: Ben, checked in: yes}]\n")
    write("events/draft.yaml", "decks: draft\nplayers: [{name: Ada, pod: 1, seat: 1}, Ben, Cy, Dee]\n")
    own = (
        "",
        "players",
        "standings",
        "phones",
        "share",
        "settings",
        "changes",
        "pairing",
        "player?name=Ada",
        f"drop?name={name}",
    )
    others = ("pad/", "pad/rounds/1/tables/1", "level/", "over/", "typo/file", "new/", "draft/")
    page, faults = serve(app, ""), []
    top = page.url
    for path in ("", "new", "site", *(f"events/e/{p}" for p in own), *(f"events/{p}" for p in others), "refusal"):
        if path == "refusal":
            page.goto(f"{top}events/pad/")
            page.get_by_label("Ben, cards left").fill("x")
            page.get_by_role("button", name="Record").click()
            expect(page.get_by_label("Ben, cards left")).to_have_attribute("aria-invalid", "true")
        else:
            page.goto(top + path)
        page.evaluate("document.querySelectorAll('details').forEach(each => (each.open = true))")
        # In the flow of the page, so that nothing counts as hidden beneath it.
        page.evaluate("document.getElementById('dock').style.position = 'static'")
        faults += [(path, fault) for fault in faults_of(page, 1280, 360)]
    assert faults == []


def test_a_stack_of_slips_needs_only_the_keyboard_and_a_bad_one_is_not_lost(serve):
    page = serve(at_desk().app, "events/e/")
    page.keyboard.type("2")
    expect(page.locator("#slip-who")).to_have_text(" v ".join(facts().rounds[0].tables[1].players))
    held = []
    page.route("**/slip", lambda route: held.append(route), times=1)
    page.keyboard.type(" 2-2\n1 21\n4\n0-2\n3 1")
    eventually(lambda: page.evaluate("0") or held)  # a route is noticed only during a call to the page
    held[0].continue_()
    expect(page.locator("#still-out")).to_contain_text("2 of 4")
    expect(page.locator("#missed")).to_contain_text("“2 2-2” was not recorded")
    page.keyboard.type("-2\n2 3-0\n")
    expect(page.locator("#missed p")).to_have_text([re.compile("“2 3-0” was not recorded")])
    page.keyboard.type("2 2-0\n")
    expect(page.get_by_role("button", name="Pair round 2")).to_be_focused()
    assert wins() == [(2, 1), (2, 0), (1, 2), (0, 2)] and page.locator("#missed p").count() == 0
    page.locator("#slip-table").press("Enter")  # with nothing typed, it goes on as well
    expect(page.get_by_role("button", name="Pair round 2")).to_be_focused()


def test_after_a_refused_slip_the_same_or_the_next_is_typed_from_its_start(serve):
    page = serve(at_desk().app, "events/e/")
    for refused, then, out in (("1 2-2", "1 2-1", 3), ("3 3-0", "2 2-0", 2)):
        page.keyboard.type(f"{refused}\n")
        expect(page.locator("#missed")).to_contain_text(f"“{refused}” was not recorded")
        page.keyboard.type(f"{then}\n")
        expect(page.locator("#still-out")).to_contain_text(f"{out} of 4")
    assert wins() == [(2, 1), (2, 0), None, None]
    expect(page.locator("#missed p")).to_have_count(1)

    page.route("**/*", lambda route: route.abort())
    page.keyboard.type("4 0-2\n")
    expect(page.locator("#missed")).to_contain_text("“4 0-2” is not recorded yet")
    page.unroute("**/*")
    expect(page.locator("#still-out")).to_contain_text("1 of 4")
    page.keyboard.type("9 2-0\n")
    score(3, "2-0")
    page.get_by_role("button", name="Pair round 2").click()
    expect(page.locator("#round-2")).to_be_visible()
    assert wins()[3] == (0, 2) and page.locator("#missed p").count() == 0


@pytest.mark.parametrize("width", [1280, 800])
def test_no_report_moves_under_the_pointer(serve, width):
    app = at_desk().app
    phones = [[Phone(app, name) for name in table.players] for table in facts().rounds[0].tables]
    for table in (3, 4):
        phones[table - 1][0].report(score="2-0")
    page = serve(app, "events/e/", width)
    (accept := page.get_by_role("button", name="Accept table 3")).hover()
    box = accept.bounding_box()
    for phone in (*phones[0], *phones[1], phones[2][1]):
        phone.report(score="2-0")
    phones[0][0].send("drop")
    expect(page.get_by_role("button", name="Drop")).to_be_attached()
    assert accept.bounding_box() == pytest.approx(box, abs=1)
    page.mouse.down(), page.mouse.up()
    expect(accept).to_have_count(0)
    for count in (2, 1):  # the rest of a double click, and a click that comes late
        page.mouse.down(click_count=count), page.mouse.up(click_count=count)
    page.keyboard.type("1 2-1\n")
    expect(page.locator("#table-1-1")).to_contain_text("Change")
    assert wins() == [(2, 1), None, (2, 0), None]


@pytest.mark.parametrize("width", [820, 360])
def test_what_the_phones_send_moves_no_score_button(serve, width):
    app = at_desk(name="The Friday Night Eights Open").app
    page, phone = serve(app, "events/e/", width), Phone(app, "Ada")

    def places():
        return page.locator(".quick button").evaluate_all("all => all.map(each => each.getBoundingClientRect().y)")

    before = places()
    phone.report(score="2-0")
    phone.send("drop")
    expect(page.locator("#inbox .card")).to_have_count(2)
    assert places() == before
    page.get_by_role("link", name="2 waiting from the phones").click()
    expect(page.get_by_role("button", name="Accept")).to_be_in_viewport(ratio=1)


def test_a_poll_that_a_form_has_overtaken_draws_no_older_page(serve):
    desk = at_desk()
    page, polls, forms, pages = serve(desk.app, "events/e/"), [], [], []
    page.route("**/version", lambda route: polls.append(route))
    page.route("**/tables/1", lambda route: forms.append(route))
    page.route(page.url, lambda route: pages.append(route))
    eventually(lambda: page.evaluate("0") or polls)
    page.locator("#table-1-1").get_by_role("button", name="2–0").click()
    page.evaluate("document.addEventListener('c8:state', () => (window.hasHeard = true))")
    polls[0].fulfill(json={"version": "another"})
    eventually(lambda: page.evaluate("window.hasHeard") and forms)
    forms[0].continue_()
    expect(page.locator("#table-1-1")).to_contain_text("Change")
    for route in pages:  # asked for before the result was recorded
        route.fulfill(body=desk.response.text, content_type="text/html")
    eventually(lambda: page.evaluate("0") or polls[1:])
    assert "Change" in page.locator("#table-1-1").inner_text()


def test_a_score_after_a_name_that_runs_right_to_left_is_not_turned_round(serve):
    page = serve(at_desk(["مريم حسن", "سارة", "ليلى", "نور"]).press("2–1").app, "events/e/")
    two, one = page.locator("#last-said a").evaluate(
        """({ lastChild: text }) => [..."21"].map((figure) => {
          const [range, at] = [new Range(), text.data.lastIndexOf(figure)];
          range.setStart(text, at), range.setEnd(text, at + 1);
          return range.getBoundingClientRect().x;
        })"""
    )
    assert two < one


def test_the_clock_makes_up_for_a_slow_page_and_asks_before_a_reset(serve):
    desk = at_desk().press("Start the clock")
    page = serve(desk.app, "events/e/")
    drawn = desk.response.text
    earlier = re.sub(r'data-at="([0-9.]+)"', lambda at: f'data-at="{float(at[1]) - 600}"', drawn)
    page.route(page.url, lambda route: route.fulfill(body=earlier, content_type="text/html"), times=1)
    page.reload()  # as if it had taken ten minutes to come
    expect(page.locator(".countdown")).to_contain_text("39:")
    page.get_by_text("Adjust").click()
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Reset").click()
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Reset").click()
    page.get_by_role("button", name="Undo the reset").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_a_search_and_half_typed_input_outlast_a_change_from_elsewhere(serve):
    page = serve(at_desk([*NAMES, "Łukasz", "Müller"]).app, "events/e/")
    number = next(table.number for table in facts().rounds[0].tables if "Łukasz" in table.players)
    page.keyboard.type("/luk")
    score(number % 5 + 1, "2-0")
    expect(page.locator("#still-out")).to_contain_text("4 of 5")
    expect(page.locator(".table:visible h3")).to_have_text([f"Table {number}"])
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_role("searchbox").fill("mueller")
    expect(page.locator(".table:visible")).to_contain_text("Müller")
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Still out").check()
    expect(page.locator(".table:visible")).to_have_count(4)


def test_a_half_filled_pad_does_not_overwrite_what_it_never_showed(serve):
    page = serve(at_desk().app, "events/e/rounds/1/tables/1")
    page.locator("[name=wins0]").fill("1")
    score(1, "0-2")
    expect(page.get_by_role("button", name="Clear the result")).to_be_visible()
    page.get_by_role("button", name="Record the result").click()
    expect(page.get_by_text("was changed meanwhile")).to_be_visible()
    assert wins()[0] == (0, 2)


def test_enter_on_a_pad_goes_on_until_the_match_is_won(serve):
    page = serve(at_desk(points="yes").app, "events/e/")
    page.locator("#table-1-1-game0-0").focus()
    for key in ("w", "Tab", "4", "Enter", "w", "Tab", "2", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#table-1-1")).to_contain_text("Change")
    assert facts().rounds[0].tables[0].games == (("W", 4), ("W", 2))


def test_a_double_click_does_not_reach_the_button_that_takes_its_place(serve):
    page = serve(at_desk().press("2–0").press("2–1", "table-1-2").app, "events/e/")
    undo = page.get_by_role("button", name="Undo")
    undo.click()
    expect(page.locator("#still-out")).to_contain_text("3 of 4")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.locator("#table-1-3").get_by_role("button", name="0–2").click()
    expect(page.locator("#table-1-3")).to_contain_text("Change")
    assert wins() == [(2, 0), None, (0, 2), None]


def test_names_are_typed_one_after_another(serve):
    page = serve(at_desk([], paired=False).app, "events/e/players")
    page.get_by_label("Add a player").focus()
    page.keyboard.type("Ada\nBen\nCy\nDee\n")
    expect(page.get_by_role("button", name="Pair round 1")).to_be_visible()
    expect(page.get_by_label("Add a player")).to_have_value("")
    assert [player.name for player in facts().players] == NAMES[:4]


def test_a_file_that_is_dropped_on_the_page_is_brought_in(serve):
    Path("events").mkdir()
    page = serve(room_app(), "")
    files = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['players: [A, B, C, D]'], 'e.yaml')); return d; }"
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": files})
    expect(page.get_by_role("button", name="Pair round 1")).to_be_visible()
    assert len(facts().players) == 4
