import csv
import gzip
import io
import json
import os
import re
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

import pytest
from icalendar import Calendar

from tests.helpers import ROOT, c8, document, spawn, text_of, tree, write
from tests.render.days import site_of, theme, view_of
from tests.simulate import paired, played, save, start

ODD = ["<b>Bo</b>", "=Ace", "李雷", "نور", "../x", "CON", "🎲", "W" * 60, "José", "Jose"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.loads, self.ids = [], [], []
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids += [attributes["id"]] if "id" in attributes else []
        (self.links if tag == "a" else self.loads).extend(
            attributes[key] for key in ("href", "src") if key in attributes
        )


def assert_links_work(base="https://example.org/club/"):
    files = tree("site")
    pages = {name: Page(html) for name, html in files.items() if name.endswith(".html")}
    for name, page in pages.items():
        assert len(page.ids) == len(set(page.ids)), name
        for link in page.links + page.loads:
            if name == "404.html":
                assert link in ("data:,", "/club/")
                continue
            assert not link.startswith("/") and not urlsplit(link).scheme, (name, link)
            target = urlsplit(urljoin(base + name.replace("#", "%23"), link))
            path = unquote(target.path).removeprefix("/club/")
            assert path in files, (name, link)
            assert not target.fragment or target.fragment in pages[path].ids, (name, link)


@pytest.mark.slow
def test_the_sample_site_is_clean_and_its_links_work():
    shutil.copytree(ROOT / "events", "events")
    write("c8site.yaml", "url: https://example.org/club\nshow next round: yes")
    c8("check", "--strict")
    c8("build", "--strict")
    assert_links_work()
    for path in Path("events").iterdir():
        assert json.loads(Path(f"site/events/{path.stem}/results.json").read_bytes()) == document(path)
        assert "made up" in text_of(f"site/events/{path.stem}/index.html")
    home = text_of("site/index.html")
    order = ["On now", "Sample Friday Night", "Coming up Sample Winter Draft", "The last winner", "leaders", "2025: "]
    assert [home.index(words) for words in order] == sorted(home.index(words) for words in order)
    finished = sum(document(path)["status"] == "finished" for path in Path("events").iterdir())
    assert sum(text_of(page).count("Won by") for page in Path("site/years").iterdir()) == finished
    addresses = [loc.text for loc in ElementTree.parse("site/sitemap.xml").iterfind(".//{*}loc")]
    assert "https://example.org/club/events/sample-draft/" in addresses and not any("slips" in a for a in addresses)
    assert 'property="og:url" content="https://example.org/club/rules/"' in Path("site/rules/index.html").read_text(
        "utf-8"
    )
    assert "3 × Sample Ember" in text_of("site/events/sample-constructed/index.html")


@pytest.mark.parametrize("draw", ["each round", "bracket", "seeded"])
@pytest.mark.parametrize("format_", ["single elimination", "double elimination"])
def test_every_match_is_drawn_once_and_every_open_seat_has_a_source(format_, draw):
    events = {}
    for n, (players, rounds) in enumerate([(5, 1), (6, 2), (9, 3), (11, 99), (13, 2), (21, 4), (21, 99), (8, 0)]):
        events[n] = played(players, rounds, n, drops=0.05, forfeits=0.2, format=format_, draw=draw)
        save(events[n], Path(f"events/{n}.yaml"))
    c8("build")
    assert_links_work()
    for n, event in events.items():
        html = Path(f"site/events/{n}/index.html").read_text("utf-8")
        boxes = [
            re.findall(r"<bdi>(.*?)</bdi> <b>(.*?)</b>", box.partition("</div>")[0])
            for box in html.split('class="box" id=')[1:]
        ]
        decided = sorted(sorted(name for name, _ in box) for box in boxes if any(score for _, score in box))
        assert decided == sorted(sorted(table.players) for round_ in event.rounds for table in round_.tables)
    assert ("Winner of match" in text_of("site/events/4/index.html")) == (draw != "each round")
    assert ("Winner of match" in text_of("site/events/7/index.html")) == (draw == "seeded")


def test_odd_names_get_a_page_each_and_stay_text():
    import datetime as dt

    event = played(ODD, name="<i>=Cup</i> & co; more", date=dt.date(2026, 1, 2), season="<s>", venue="a,b")
    save(event, Path("events/my cup #1 é.yaml"))
    c8("build")
    assert_links_work()
    pages = list(Path("site/players").glob("*/index.html"))
    assert sorted(text_of(page).partition(" · ")[0] for page in pages) == sorted(ODD)
    assert all(re.fullmatch("[a-z0-9-]{1,45}", page.parent.name) and page.parent.name != "con" for page in pages)
    assert not any(
        re.search(b"<b>Bo|<i>=|<s>", data) for name, data in tree("site").items() if name.endswith(("html", "xml"))
    )
    for name in ("standings", "matches"):
        rows = csv.DictReader(io.StringIO(Path(f"site/events/my cup #1 é/{name}.csv").read_text("utf-8-sig")))
        assert {row["player"] for row in rows} == {"'=Ace", *ODD} - {"=Ace"}
    assert ElementTree.parse("site/feed.xml").findtext("{*}entry/{*}title") == event.settings.name
    (entry,) = Calendar.from_ical(Path("site/events.ics").read_bytes()).walk("VEVENT")
    assert (entry["summary"], entry["location"], entry.decoded("dtstart")) == (
        event.settings.name,
        "a,b",
        event.settings.date,
    )


def test_notes_are_markdown_and_can_do_no_harm():
    notes = "# Hi\\n**bold** [a](javascript:alert(1)) <script>alert(2)</script> <img src=//example.org/a.png onerror=alert(3)> [ok](https://example.org)"
    write("events/e.yaml", f'notes: "{notes}"')
    write("events/tangled.yaml", f"notes: '{'[' * 29_000}<b>'")
    c8("build")
    html = Path("site/events/e/index.html").read_text("utf-8")
    assert "<h3>Hi</h3>" in html and "<strong>bold</strong>" in html and 'href="https://example.org"' in html
    assert "alert" not in html and "a.png" not in html
    assert "[&lt;b&gt;" in Path("site/events/tangled/index.html").read_text("utf-8")


def why(name, slug="e"):
    html = Path(f"site/events/{slug}/index.html").read_text("utf-8")
    return text_of(write("row.html", html.split(f'<details id="p-{name}"')[1].partition("</details>")[0].encode()))


def test_each_rank_is_explained():
    write(
        "events/e.yaml",
        """
        points: yes
        round 1:
          - {players: [Sol, Tia], result: 2-1, game points: [10, 12]}
          - {players: [Uma, Vic], result: 1-1, game points: [17, 19]}
          - bye: Wes
    """,
    )
    c8("build")
    assert (
        "Level with Sol on 3 match points; behind on game points, 17 to 10. Ahead of Tia on match points, 3 to 0."
        in why("uma")
    )
    assert "Won 1–1 on game points against Vic" in why("uma")
    assert "Won on game points, 17 to 19" in text_of("site/events/e/round-1.html")


def test_sums_go_round_by_round_and_a_round_page_has_the_standings_of_its_day():
    write("events/e.yaml", (ROOT / "tests/cases/standings.yaml").read_text("utf-8").partition("\n---\n")[0])
    c8("build")
    assert "secondary points 2 − 3 + 2 = 1 beaten opponents' match points 6 + 0 + 3 = 9" in why("tia")
    assert "Level with Sol on 6 match points; behind on tie-breaker points, 2 to 3." in why("tia")
    assert "1 Tia secondary points 2 bye in round 1 1–0–0 3 2 2 0 0 1 Uma" in text_of("site/events/e/round-1.html")
    assert "Uma 1st, 1st, 1st" in text_of("site/events/e/index.html")


def test_after_a_cut_the_reasons_follow_the_places():
    draws = "".join(
        f"round {n}: [{{players: [A, {b}], result: draw}}, {{players: [{c}], result: draw}}]\n"
        for n, b, c in ((1, "B", "C, D"), (2, "C", "B, D"), (3, "D", "B, C"))
    )
    write("events/e.yaml", f"top cut: 2\n{draws}round 4: [{{players: [A, B], result: 1-1, cards: [1, 4]}}]")
    c8("build")
    assert "The last player left." in why("a") and "Shares this rank" not in why("a")
    assert "Out in the final: lost 1–1 on cards to A." in why("b")
    assert "Shares this rank with D:" in why("c") and "the seeded draw settles" in why("c")
    assert "Cut line" in text_of("site/events/e/index.html")


def test_the_proposed_round_and_deck_lists_wait_until_they_are_wanted():
    write("events/e.yaml", "decks: personal\nplayers: [{name: A, deck: [Secret]}, B, C, D]")
    c8("build")
    assert not any(b"Not yet official" in data or b"Secret" in data for data in tree("site").values())
    write("c8site.yaml", "show next round: yes")
    c8("build")
    assert "Not yet official" in text_of("site/events/e/index.html")


@pytest.mark.parametrize(("players", "limit"), [(64, 50_000), (1024, 250_000)])
@pytest.mark.parametrize(
    "kind", [{"points": True}, {"format": "double elimination", "draw": "seeded"}], ids=["swiss", "double"]
)
def test_page_weight(players, limit, kind):
    event = played(players, **kind)
    event = paired(replace(event, rounds=event.rounds[:-1]))
    html = site_of(event).page("events/e/index.html")
    loaded = [theme().assets[link.partition("?")[0][6:]] for link in Page(html).loads if "assets/" in link]
    assert sum(len(gzip.compress(data, 6)) for data in (html, *loaded)) < limit


@pytest.mark.slow
def test_the_same_files_give_the_same_site_anywhere():
    shutil.copytree(ROOT / "events", "events")
    write("c8site.yaml", "url: https://example.org/\nshow next round: yes\nplayers: [{name: Ada Quill, shown as: Å.}]")
    save(played(41, 4, draws=0.3), Path("events/large.yaml"))
    save(played(30, 2, table_size=4, seed=1), Path("events/pods.yaml"))
    places = [
        {"PYTHONHASHSEED": "1", "TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONUTF8": "0"},
        {"PYTHONHASHSEED": "2", "TZ": "America/Adak", "LC_ALL": "C.UTF-8"},
    ]
    for n, place in enumerate(places):
        assert (
            spawn(
                "build", "--out", Path(f"out{n}").absolute(), env=os.environ | place, cwd=["events", "."][n]
            ).returncode
            == 0
        )
    assert tree("out0") == tree("out1")


def test_a_page_alone_is_the_page_of_the_build():
    event = played(6, top_cut=2, season="Autumn")
    for path, content in site_of(event, url="https://example.org/").pages():
        assert site_of(event, url="https://example.org/").page(path) == content, path
    for path in ("", "events/e", "events/e/round-9.html", "events/f/index.html", "sitemap.xml", "../c8site.yaml"):
        assert site_of(event).page(path) is None


def test_names_are_listed_as_a_reader_would_look_for_them():
    order = ["Đan", "Eve", "Łukasz", "Mia", "Øy", "Player 2", "Player 10", "Zoe"]
    assert [who.name for who in view_of(start(order[::-1])).entrants] == order
    assert [seat.who.name for seat in view_of(paired(start(order[::-1]))).seats] == order
