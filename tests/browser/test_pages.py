import contextlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import c8site
from tests.helpers import ROOT, c8, document, program, write
from tests.render.days import changed
from tests.render.test_site import ODD
from tests.simulate import paired, played, save, start

FRIDAY = "events/sample-friday-night/"
SPELT = ["Pat O’Brien", "José Núñez", "Mary-Jane Wu", "Łukasz Ørn", "Player 10", "Player 2", "Brie Müller", "Zoe"]
KINDS = [
    "index.html", "years/2026.html", "404.html", "rules/", "players/", "players/kit-novak/", "seasons/", "seasons/sample-season-2026/",
    "pages/about.html", "events/odd/", "events/odd/round-1.html", "events/odd/slips.html", "events/odd-cup/",
    *(f"events/sample-{name}/" for name in ("draft", "constructed", "double-elimination", "swiss-top-cut", "tables-of-four")),
    *(FRIDAY + name for name in ("", "projector.html", "clock.html", "pairings.html", "standings.html", "poster.html")),
    "events/sample-draft/draft.html", "events/full/", "events/last/", "events/fours/", "events/sample-summer-draft/",
]  # fmt: skip


@pytest.fixture(scope="module")
def club(host, tmp_path_factory):
    with contextlib.chdir(source := tmp_path_factory.mktemp("club")):
        shutil.copytree(ROOT / "events", "events")
        write("c8site.yaml", f"url: {host[1]}\nshow next round: yes\naccent: green")
        write("pages/about.md", "# About\n\n## Us\nText with [a link](../index.html).")
        save(paired(played(ODD, 2, 1, name="W" * 60, top_cut=4)), Path("events/odd.yaml"))
        save(paired(played(ODD, 1, 2, format="double elimination", draw="bracket")), Path("events/odd-cup.yaml"))
        save(paired(played(64, 2, 3, format="single elimination", draw="seeded")), Path("events/big.yaml"))
        save(start(list("ABCDE"), 4, points=True), Path("events/next.yaml"))
        save(start(9, 5, capacity=6, fee="£5", sign_up="https://example.org/form"), Path("events/full.yaml"))
        last = paired(played(SPELT, 2, 6, rounds=3, top_cut=4))
        save(changed(last, "Zoe", disqualified=True), Path("events/last.yaml"))
        save(paired(played(10, 2, 7, format="double elimination", table_size=4)), Path("events/fours.yaml"))
        save(start(150, 8, decks="draft"), Path("events/hall.yaml"))
        c8("build", "--out", host[0])
    return source


@pytest.fixture
def site(club, host):
    return host[1]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


LOOKS = [(360, "light"), (1280, "dark"), (360, "dark"), (1280, "light")]


@pytest.mark.parametrize(("width", "scheme"), LOOKS if os.environ.get("C8SITE_THOROUGH") else LOOKS[:2])
def test_every_kind_of_page_fits_and_passes_axe(site, visit, width, scheme):
    page = visit(None, width, color_scheme=scheme)
    for kind in KINDS:
        page.goto(site + kind)
        if page.locator("#find-name").count():
            page.fill("#find-name", page.locator("#standings bdi").first.text_content())
        page.evaluate(
            "document.querySelectorAll('.fold, .ranks details:nth-of-type(-n+3)').forEach(d => d.open = true)"
        )
        assert fits(page), kind
        found = Axe().run(page)
        assert found.violations_count == 0, f"{kind}\n{found.generate_report()}"


@pytest.mark.parametrize("width", [360, 1280])
def test_find_my_table_and_ask_why(site, club, visit, width):
    event = c8site.read(club / "events/sample-friday-night.xlsx")
    table = event.rounds[-1].tables[0]
    me, opponent = table.players
    page = visit(site + FRIDAY, width)
    page.locator("#find-name").press_sequentially("JOSE")
    expect(page.locator(".hit")).to_contain_text("José Ribera")
    page.reload()
    expect(page.locator(".hit, .me")).to_have_count(0)
    page.fill("#find-name", me)
    page.click("text=This is me")
    first = me if table.deck_owner == opponent else opponent
    wanted = re.compile(
        f"Table{table.number}{me}Round 3: against {opponent}{table.deck_owner}’s deck. {first} goes first."
    )
    expect(page.locator(".hit")).to_contain_text(wanted)
    page.fill("#find-name", "jose")  # a friend's, which must not replace the phone's owner
    page.goto(site + "events/odd/")  # nor at an event where the owner does not play
    page.fill("#find-name", "李")
    expect(page.locator(".hit")).to_have_count(1)
    page.goto(site + FRIDAY)
    expect(page.locator(".hit")).to_contain_text(wanted)
    expect(page.locator("#round .seat.me")).to_contain_text(me)
    page.click("text=see why")
    expect(page.locator("#standings .me .why")).to_be_in_viewport()
    expect(page.locator("#standings .me .why")).to_contain_text("on game points")
    assert page.locator("#standings .me .row .more").first.is_visible() == (width > 360) and fits(page)


@pytest.mark.parametrize("width", [360, 1280])
def test_follow_a_bracket_of_64_from_disk_without_scripts(club, host, visit, width):
    page = visit((host[0] / "index.html").as_uri(), width, java_script_enabled=False)
    page.click("text=Sample 3")
    expect(page.locator("#find")).to_be_hidden()
    page.click("#m1 .tag a")
    expect(page.locator(".box:target")).to_contain_text(page.locator("#m1 .won bdi").text_content())
    for _ in range(4):
        page.click(".box:target .tag a")
    expect(page.locator("#m63:target")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#m63")).to_contain_text("Winner of match 61")
    page.click("#standings details:nth-of-type(1) summary")
    expect(page.locator("#standings .why").first).to_contain_text("Still in")
    assert fits(page)


def test_an_event_runs_from_the_copy_button(site, club, visit):
    page = visit(site + "events/next/", permissions=["clipboard-read", "clipboard-write"])
    page.click("text=Copy as spreadsheet rows")
    assert page.evaluate("navigator.clipboard.readText()").startswith("Table\tPlayer\tGame 1")
    page.click("text=Copy as YAML")
    text = (club / "events/next.yaml").read_text("utf-8") + page.evaluate("navigator.clipboard.readText()")
    tables = document(club / "events/next.yaml")["next_round"]["tables"]
    assert [list(t.players) for t in c8site.read_yaml(text).rounds[0].tables] == [t["players"] for t in tables]


def test_a_name_is_found_however_it_is_typed(site, visit):
    page = visit(site + "events/last/")
    searches = {
        "Pat O’Brien": ["obrien", "O'Brien", "o brien", "pat  o`b"],
        "José Núñez": ["nunez jose", "Núñez, José", " jose   nun"],
        "Mary-Jane Wu": ["mary jane", "maryjane", "jane", "wu mary–jane"],
        "Łukasz Ørn": ["lukasz orn", "ØRN"],
        "Brie Müller": ["mueller", "muller", "MÜLLER"],
    }
    for name, typed in ((name, typed) for name, its in searches.items() for typed in its):
        page.fill("#find-name", typed)
        assert page.locator(".hit .name").all_text_contents() == [name], typed
    page.fill("#find-name", "player")
    assert page.locator(".hit .name").all_text_contents() == ["Player 2", "Player 10"]
    expect(page.locator(".hit .outlook").first).to_contain_text("no further drops")
    page.fill("#find-name", "zoe")
    expect(page.locator(".hit a")).to_have_text("Not ranked")


def test_the_front_page_finds_a_player_or_an_event_from_disk_too(club, host, visit):
    page = visit((host[0] / "index.html").as_uri())
    found = page.locator("#search-found a bdi")
    for typed, names in (("mueller", ["Brie Müller"]), ("autumn 2026", ["Sample Autumn Open"]), ("zzz", [])):
        page.fill("#search-for", typed)
        expect(found).to_have_text(names)
    page.fill("#search-for", "kit nov")
    found.click()
    expect(page.locator("h1")).to_have_text("Kit Novak")


def test_no_pod_is_split_across_printed_pages(site, visit):
    page = visit(site + "events/hall/draft.html")
    command = [program("pdftotext", "pdftotext"), "-", "-"]
    sheets = subprocess.run(command, input=page.pdf(format="A4"), capture_output=True, check=True).stdout.decode()
    sheets = [" ".join(sheet.split()) for sheet in sheets.split("\f") if sheet.strip()]
    assert len(sheets) > 2
    for pod in page.locator(".pods .card").all():
        names = pod.locator("bdi").all_text_contents()
        assert any(all(name in sheet for name in names) for sheet in sheets), names
