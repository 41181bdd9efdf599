"""Building and serving a site of many events."""

import contextlib
import datetime
import json
import random
import shutil
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.measure import C8SITE, Cost, memory, ratio, script, show, side_by_side
from c8site.model import Event
from tests.helpers import eventually, serving
from tests.simulate import names, played, save

CLIENTS = 200
_OPEN_ALL = "import glob, openpyxl\nfor name in glob.glob('events/*.xlsx'): openpyxl.load_workbook(name)"
_BARE_JINJA = """
import jinja2, json, os
row = "<tr><td>{{ n }}</td><th><a href='players/{{ name }}.html'>{{ name }}</a></th><td>{{ n * 3 }}</td></tr>"
page = jinja2.Environment(autoescape=True).from_string("{% for n in rows %}" + row + "{% endfor %}")
each = len(page.render(rows=[10], name="Some Player"))
os.mkdir("site")
for n, size in enumerate(json.load(open("sizes.json"))):
    with open(f"site/{n}.html", "w") as file:
        file.write(page.render(rows=range(size // each), name="Some Player"))
"""


def club(events: int, players: int) -> list[Event]:
    """Weekly events of five rounds, whose players come from three times as many regulars."""
    regulars, made = names(3 * players), []
    for n in range(events):
        date = datetime.date(2023, 1, 6) + datetime.timedelta(weeks=n)
        made.append(
            played(random.Random(n).sample(regulars, players), seed=n, rounds=5, date=date, season=str(date.year))
        )
        save(made[-1], Path(f"events/event-{n}.xlsx"))
    Path("c8site.yaml").write_text("url: https://example.org/club/\n")
    return made


def cold(*others: list[str]) -> list[Cost]:
    return side_by_side(*others, [*C8SITE, "build"], times=3, before=lambda: shutil.rmtree("site", ignore_errors=True))


def build() -> None:
    club(200, 32)
    side_by_side([*C8SITE, "build"], times=1)
    sizes = [page.stat().st_size for page in Path("site").rglob("*.html")]
    Path("sizes.json").write_text(json.dumps(sizes))
    opened, jinja, built = cold(script(_OPEN_ALL), script(_BARE_JINJA))
    ratio("200 workbooks of 32 players, beside opening them with openpyxl", built.seconds, opened.seconds, 3)
    ratio(f"the same, beside bare Jinja writing its {len(sizes):,} pages", built.seconds, jinja.seconds, 2.5)
    memory("the peak memory of its largest process", built, 300)
    scaled = []
    for players in (32, 320):
        Path(str(players)).mkdir()
        with contextlib.chdir(str(players)):
            club(20, players)
            scaled += cold()
    ratio("200 events, beside 20", built.seconds, scaled[0].seconds, 12)
    ratio("20 events of 320 players, beside 32 players", scaled[1].seconds, scaled[0].seconds, 12)


def serve() -> None:
    event = club(200, 32)[-1]
    (built,) = cold()
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with serving() as address:

        def page(path: str = "events/event-199/") -> bytes:
            with fetch(address + path, timeout=60) as response:
                return response.read()

        def rename(name: str) -> float:
            """Gives the moment of the save."""
            draft = save(replace(event, settings=replace(event.settings, name=name)), Path(f"{name}.xlsx"))
            draft.replace("events/event-199.xlsx")
            return time.perf_counter()

        waits = []
        for name in (f"Saved {n}" for n in range(5)):
            saved = rename(name)
            eventually(lambda name=name: name.encode() in page())
            waits.append(time.perf_counter() - saved)
            time.sleep(built.seconds / 2)
        ratio("from a save to the served page, beside a full build", median(waits), built.seconds, 0.2)

        def client(n: int) -> list[bytes | None]:
            """Asks for its page until the rebuild, which changes every page, has reached it."""
            answers: list[bytes | None] = []
            while len(answers) < 200 and not (answers and b"Rebuilt" in (answers[-1] or b"")):
                try:
                    answers.append(page(f"events/event-{n}/"))
                except OSError:
                    answers.append(None)
                time.sleep(0.5)
            return answers

        Path("c8site.yaml").write_text("title: Rebuilt\n")
        with ThreadPoolExecutor(CLIENTS) as clients:
            answers = [answer for its in clients.map(client, range(CLIENTS)) for answer in its]
    bad = sum(not (answer or b"").rstrip().endswith(b"</html>") for answer in answers)
    show(
        f"{CLIENTS} clients during a full rebuild",
        f"{len(answers):,} requests, {bad} failed or cut short",
        "none",
        not bad,
    )
