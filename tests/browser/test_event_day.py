import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from c8site.names import sort_key
from tests.helpers import c8, editing, git, paste, program, serving, tree, type_scores, write
from tests.simulate import names, paired, played, save, start


def test_a_whole_evening(visit, clipboard, folder, monkeypatch):
    git("init", "--bare", "remote.git")
    c8("init", "club", "--private")
    monkeypatch.chdir("club")
    c8("new", path := Path("events/friday.xlsx"), "--players", "Ada,Ben,Cy,Dee,Eve")
    write("events/~$friday.xlsx", "open in Excel")
    with serving() as address:
        page, wall = visit(address + "events/friday/"), visit(address + "events/friday/projector.html", 1920, 1080)
        page.evaluate("window.neverReloaded = true")
        for number in (1, 2, 3):
            corner = re.search(r"Paste at (.*),", c8("pair", status=1).stdout)[1]
            with editing(path) as book:
                paste(book, corner, clipboard[-1])
            expect(page.locator(".state")).to_have_text(f"Round {number} of 3: 2 tables playing")
            expect(wall.locator("h2").first).to_contain_text(f"Round {number}: find your table")
            if number == 2:
                with editing(path) as book:
                    book["Round 2"]["D2"] = 7
                expect(page.locator("#c8-organizer")).to_contain_text("Round 2!D2: error: 7-0 is not possible")
                expect(page.locator(".state")).to_have_text("Round 2 of 3: 2 tables playing")
                expect(wall.locator("#c8-organizer")).to_have_count(0)
                page.evaluate(
                    "document.querySelector('#p-ada').open = true; document.querySelector('#standings').scrollIntoView()"
                )
                page.mouse.wheel(0, 30)
            with editing(path) as book:
                type_scores(book, number)
            expect(page.locator(".state")).to_have_text(
                f"Round {number} is complete".replace(" is", " of 3 is") if number < 3 else "Final results"
            )
        expect(page.locator("#p-ada .why")).to_be_visible()
        assert page.evaluate(
            "window.neverReloaded && Math.abs(document.querySelector('#standings').getBoundingClientRect().top) < 40"
        )
        page.close()
        wall.close()
    git("init")
    git("remote", "add", "origin", folder / "remote.git")
    c8("publish")
    git("clone", "--branch", "gh-pages", folder / "remote.git", folder / "seen")
    assert {name: data for name, data in tree(folder / "seen").items() if not name.startswith(".git/")} == tree("site")


def test_a_published_page_notices_new_results_in_spite_of_the_cache(host, visit):
    save(paired(start(8)), Path("events/e.yaml"))
    c8("build", "--out", host[0])
    page = visit(None)
    page.clock.install()
    page.goto(host[1] + "events/e/")
    expect(page.locator(".state")).to_have_text("Round 1 of 3: 4 tables playing")
    Path("events/e.yaml").unlink()
    save(paired(played(8, 1)), Path("events/e.yaml"))
    c8("build", "--out", host[0])
    page.clock.fast_forward(16_000)
    expect(page.locator(".state")).to_have_text("Round 2 of 3: 4 tables playing")


def projector(visit, event):
    save(event, Path("events/e.yaml"))
    write("c8site.yaml", "url: https://example.org/")
    c8("build")
    page = visit(None, 1920, 1080)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.add_init_script(
        "window.tones = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++"
    )
    page.goto(Path("site/events/e/projector.html").absolute().as_uri())
    return page


@pytest.mark.parametrize(("format_", "words"), [("swiss", "turn 0"), ("single elimination", "fewest cards in hand")])
def test_the_clock(visit, format_, words):
    page = projector(visit, paired(start(8, format=format_, minutes=40)))
    time = page.locator(".time")
    expect(time).to_have_text("40:00")
    page.click("text=Start")
    page.clock.fast_forward("10:00")
    page.reload()
    expect(time).to_have_text("30:00")
    page.click("text=Pause")
    page.clock.fast_forward("10:00")
    page.click("text=+1")
    expect(time).to_have_text("31:00")
    expect(page.locator(".at-time")).to_be_hidden()
    page.click("text=Start")
    assert page.evaluate("tones") == 0
    page.clock.fast_forward("02:00:00")  # as when a laptop wakes
    expect(time).to_have_text("Time")
    expect(page.locator(".at-time")).to_contain_text(words, use_inner_text=True)
    assert page.evaluate("tones") > 0
    if format_ == "swiss":
        for turn in [*(f"Turn {n}" for n in range(1, 7)), "Stop"]:
            page.click("text=Next turn")
            expect(page.locator("output")).to_have_text(turn)


def test_the_clock_follows_its_minutes_asks_before_a_reset_and_inherits_nothing(visit):
    event = paired(start(8, minutes=40))
    page = projector(visit, event)

    def rebuild(**settings):
        Path("events/e.yaml").unlink()
        save(replace(event, settings=replace(event.settings, **settings)), Path("events/e.yaml"))
        c8("build")
        page.reload()

    page.click("text=Start")
    page.clock.fast_forward("10:00")
    rebuild(minutes=45)
    expect(page.locator(".time")).to_have_text("35:00")
    page.once("dialog", lambda question: question.dismiss())
    page.click("text=Reset")
    expect(page.locator(".time")).to_have_text("35:00")
    page.once("dialog", lambda question: question.accept())
    page.click("text=Reset")
    expect(page.locator(".time")).to_have_text("45:00")
    page.click("text=Start")
    page.clock.fast_forward("50:00")
    page.click("text=Next turn")
    rebuild(name="Next week")
    expect(page.locator(".time")).to_have_text("40:00")
    expect(page.locator("output")).to_have_text("Turn 0")


_SCREENFUL = """() => [...document.querySelectorAll('.slide:not([hidden]) li:not([hidden])')].map((item) => {
  const box = item.parentElement.getBoundingClientRect();
  const range = document.createRange();
  range.selectNodeContents(item);
  const inside = [...range.getClientRects()].every((r) => r.right <= box.right + 1 && r.bottom <= box.bottom + 2);
  return [item.querySelector('.name').textContent, inside && box.bottom <= innerHeight];
})"""


@pytest.mark.parametrize(("players", "width", "height"), [(70, 1024, 768), (1024, 1920, 1080)])
def test_the_projector_shows_every_name_whole(visit, players, width, height):
    long = ["Maximiliana Featherstonehaugh-Cholmondeley", "W" * 60]
    event = paired(start([*names(players - 2), *long]))
    page = projector(visit, event)
    page.set_viewport_size({"width": width, "height": height})
    page.reload()
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    shown = []
    for _ in range(int(page.inner_text(".page").split()[-1])):
        shown += page.evaluate(_SCREENFUL)
        page.clock.run_for(10_000)
    assert [name for name, _ in shown] == sorted((player.name for player in event.players), key=sort_key)
    assert all(whole for _, whole in shown)


def test_the_projector_leaves_no_finished_round_up(visit):
    page = projector(visit, played(8, 1))
    expect(page.locator("h2")).to_have_text("Standings after round 1")
    expect(page.locator(".time")).to_have_count(0)


def test_every_printed_page_of_a_list_says_what_it_is(visit):
    page = projector(visit, paired(played(120, 1, name="Hall Open", top_cut=8)))
    for sheet, words in (
        ("pairings", ["Hall Open: round 2", "Against"]),
        ("standings", ["Hall Open", "Round 2", "cut line"]),
    ):
        page.goto(Path(f"site/events/e/{sheet}.html").absolute().as_uri())
        command = [program("pdftotext", "pdftotext"), "-", "-"]
        text = subprocess.run(command, input=page.pdf(format="A4"), capture_output=True, check=True).stdout.decode()
        pages = [each for each in text.split("\f") if each.strip()]
        assert len(pages) > 1 and all(word in each for each in pages for word in words)
