"""Building a site of many events."""

import contextlib
import datetime
import json
import random
import shutil
from pathlib import Path

from benchmarks.measure import C8SITE, Cost, memory, ratio, script, side_by_side
from c8site.model import Event
from tests.simulate import names, played, save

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
