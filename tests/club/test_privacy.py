"""No form of a hidden name becomes public."""

import html
import json
import random
import re
import unicodedata
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import quote, unquote

import pytest

from c8site.club.load import load_club
from c8site.publish.build import site_files
from tests.helpers import c8, document, eventually, posix, serving, text_of, tree, workbook, write

# Each name, as it is typed on a keyboard without its letters, and what must never be found.
PEOPLE = [
    ("José Núñez", "Jose Nunez", "nunez"),
    ("Łucja Wróbel", "Lucja Wrobel", "wrobel"),
    ("Søren Ødegård", "Soren Odegard", "degard"),
    ("Đặng Thị Xuyến", "Dang Thi Xuyen", "xuyen"),
    ("Siobhán O'Malley", "Siobhan OMalley", "malley"),
    ("Дарья Волкова", "Дарья Волкова", "волкова"),
]


def some_form(draw, name, plain, *, in_address=False):
    text = draw.choice([name, plain, unicodedata.normalize("NFD", name)])
    text = draw.choice([str, str.upper, str.lower])(text)
    text = text.replace(" ", draw.choice(["-", "_", ".", "", " ", "+"] if in_address else [" ", "  ", "-", "_", ""]))
    ways = [str, quote] if in_address else [str, quote, lambda t: t.encode("ascii", "xmlcharrefreplace").decode()]
    return draw.choice(ways)(text)


def as_read(data):
    """Written apart from the product's own folding."""
    text = re.sub(r"\\u([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), data.decode(errors="replace"))
    text = unquote(html.unescape(html.unescape(text.replace("\r\n ", ""))))
    return "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))


def make_club(seed):
    draw = random.Random(seed)
    name, plain, telltale = PEOPLE[seed % len(PEOPLE)]

    def form(**options):
        return some_form(draw, name, plain, **options)

    def event(path, player, rounds, **more):
        facts = {key: f"The {form()} {key}" for key in ("name", "venue", "season", "fee")}
        facts |= {"date": "2026-03-01", "notes": f"Ask {form()} [here](https://example.org/{form(in_address=True).replace(' ', '%20')})."}  # fmt: skip
        facts["players"] = [
            player,
            {"name": "Tia", "avoid": [player["name"]], "deck": [f"{form()} Dragon"]},
            "Uma",
            "Vic",
        ]
        others = [["Tia", "Uma", "Vic"], ["Uma", "Tia", "Vic"], ["Vic", "Tia", "Uma"]]
        for n, (one, *two) in enumerate(others[:rounds], 1):
            facts[f"round {n}"] = [
                {"players": [player["name"], one], "result": "2-0"},
                {"players": two, "result": "2-1"},
            ]
        write(f"events/{path}.yaml", json.dumps(facts | more, ensure_ascii=False))

    where = seed % 3
    hidden = {"name": name, "shown as": "Ace"}
    event("done", {"name": unicodedata.normalize("NFD", name)}, 3)
    event("running", {"name": plain}, 1, ignore=form(), date="2026-03-04")
    link = f"https://example.org/?host={quote(name)}"
    event("coming", hidden if where == 0 else {"name": name.upper()}, 0, decks="draft", **{"sign up": link})
    workbook(
        "events/book.xlsx", {"Players": [["Name", "Display name"], [name, "Ace" if where == 1 else None], ["Tia"]]}
    )
    site = {"title": f"{form()} club", "description": form(), "url": "https://example.org/", "logo": f"{plain}.svg"}
    site |= {"ratings": "yes", "show next round": "yes", "players": [hidden] if where == 2 else []}
    write("c8site.yaml", json.dumps(site, ensure_ascii=False))
    write("pages/about.md", f"# {form()}\n\n**{form()}** and ![{form()}](map.svg)")
    for path in ("pages/map.svg", f"{plain}.svg"):
        first, _, last = name.rpartition(" ")
        text = f"<title>{html.escape(form())}</title><!-- {name} --><text><tspan>{first}</tspan><tspan>{last}</tspan></text>"
        write(path, f'<svg xmlns="http://www.w3.org/2000/svg" id="{html.escape(form())}">{text}</svg>')
    return telltale, form


def fetch(address):
    """As a player does. The organizer's own browser is also shown the files' problems, with real names."""
    request = urllib.request.Request(address, headers={"X-Forwarded-For": "192.0.2.7"})
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60).read()
    except urllib.error.HTTPError as refusal:
        return refusal.read()


def leaks(telltale, files):
    return [path for path, data in files if telltale in as_read(path.encode() + b" " + data)]


@pytest.mark.parametrize("seed", range(12))
def test_no_form_of_a_hidden_name_is_in_any_built_byte_or_address(seed):
    telltale, form = make_club(seed + seed // 6)
    assert {"events/done.yaml", "pages/about.md"} <= set(leaks(telltale, tree(".").items()))
    files = dict(site_files(Path.cwd()))
    assert {"players/ace/index.html", "pages/map.svg", "assets/logo.svg", "ratings/ratings.csv"} <= files.keys()
    assert leaks(telltale, files.items()) == []
    for folder, ending in (("events", "yaml"), ("pages", "png"), ("templates/assets", "jpg")):
        path = write(f"{folder}/{form(in_address=True)}-1.{ending}", "name: Cup")
        club = load_club(Path.cwd())
        assert [p.place.file for p in club.problems if p.severity == "error"] == [path.as_posix()]
        assert leaks(telltale, [(name, b"") for name in (*club.files, *(event.slug for event in club.events))]) == []
        path.unlink()


@pytest.mark.slow
def test_nor_in_any_served_one():
    telltale, _ = make_club(1)
    with serving() as address:
        served = [(path, fetch(address + quote(path))) for path, _ in site_files(Path.cwd())]
    assert sum(b"Ace" in data for _, data in served) > 20 and leaks(telltale, served) == []


@pytest.mark.parametrize("seed", range(8))
def test_who_avoids_whom_is_not_published_but_is_heeded(seed):
    players = "[{name: Real, shown as: Ace}, {name: B, avoid: [Real, C]}, C, D]"
    write("events/e.yaml", f"seed: s{seed}\nplayers: {players}")
    write("c8site.yaml", "show next round: yes")
    files = dict(site_files(Path.cwd()))
    public = json.loads(files["events/e/results.json"])
    assert public == json.loads(json.dumps(document("events/e.yaml")).replace("Real", "Ace"))
    assert {"B", "D"} in [set(table["players"]) for table in public["next_round"]["tables"]]
    assert not any(player.avoid for player in load_club(Path.cwd()).events[0].results.event.players)


def test_a_hidden_name_without_its_accents_is_the_same_person_unless_known_apart():
    write("events/one.yaml", "players: [{name: José Núñez, shown as: Ace}]")
    write("events/two.yaml", "players: [Jose Nunez]")
    assert '"Jose Nunez" is taken for "José Núñez"' in c8("build").stderr
    assert "Nunez" not in text_of("site/events/two/index.html")
    for name, text in (
        ("c8site.yaml", "players: [Jose Nunez]"),
        ("events/3.yaml", "players: [José Núñez, Jose Nunez]"),
    ):
        path = write(name, text)
        c8("build")
        assert "Jose Nunez" in text_of("site/events/two/index.html")
        path.unlink()


@posix
def test_no_link_is_followed_out_of_pages():
    write("events/e.yaml", "players: [{name: Real Name, shown as: Ace}]")
    write("private/minutes.md", "secret")
    write("pages/notes.txt", "secret")
    write("pages/real.md", "# Ours")
    links = {"a.md": "../events/e.yaml", "b.png": "../events/e.yaml", "c.md": "../private/minutes.md", "d": "../private", "e.md": "notes.txt", "f.md": "real.md"}  # fmt: skip
    for name, target in links.items():
        Path("pages", name).symlink_to(target)
    assert "pages/c.md: warning: this is a link" in c8("build").stderr
    assert set(tree("site/pages")) == {"real.html", "f.html"}


@pytest.mark.slow
def test_serve_shows_no_name_while_the_workbook_that_hides_it_is_cut_off():
    write("events/e.yaml", "players: [Real Name, B]")
    path = workbook("events/hides.xlsx", {"Players": [["Name", "Shown as"], ["Real Name", "Ace"]]})
    whole = path.read_bytes()
    write(path, whole[:900])
    with serving() as address:
        for page in ("", "events/e/", "events/e/results.json", "events/e/projector.html", "players/"):
            assert b"Real Name" not in fetch(address + page)
        write(path, whole)
        eventually(lambda: b"Ace" in fetch(f"{address}events/e/results.json"))
