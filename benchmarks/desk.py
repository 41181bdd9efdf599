"""A tap at the desk: the result recorded, and the round's screen drawn again."""

import re
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median

import openpyxl

from benchmarks.measure import ratio
from c8site.web.app import create_app
from tests.simulate import paired, played, save

TURNS = 21
_FORM = re.compile(r'<form id="table-\d+-1-quick" method="post" action="([^"]*)".*?</form>', re.DOTALL)


def _site(name: str, players: int, events: int = 1) -> Path:
    """Tonight's workbook, in round 4."""
    folder = Path(name, "events").resolve()
    for n in range(1, events):
        save(played(16, seed=n), folder / f"week-{n}.{'xlsx' if n % 2 else 'yaml'}")
    return save(paired(played(players, 3, rounds=6)), folder / "tonight.xlsx")


def _tapping(book: Path) -> Callable[[], None]:
    browser, scores = create_app(book.parent.parent).test_client(), cycle(["2-0", "1-2"])
    browser.get("/desk/")
    page = browser.get("/desk/events/tonight/")

    def tap() -> None:
        nonlocal page
        form, before = _FORM.search(page.text), book.read_bytes()
        assert form
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form[0]))
        page = browser.post(form[1], data={**hidden, "score": next(scores)}, follow_redirects=True)
        assert page.status_code == 200 and book.read_bytes() != before

    return tap


def _in_turns(*jobs: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> list[float]:
    """Each one's median time. They take turns, so a busy moment hits all of them."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(TURNS):
        for job, its in zip(jobs, times, strict=True):
            start = clock()
            job()
            its.append(clock() - start)
    return list(map(median, times))


def run() -> None:
    book = _site("one", 64)
    others = _site("many", 64, 200), _site("hundred", 100), _site("thousand", 1000)
    jobs = [lambda: openpyxl.load_workbook(book).save("copy.xlsx"), *map(_tapping, (book, *others))]
    for kind, clock in (("", time.perf_counter), (" (CPU)", time.process_time)):
        resave, one, many, hundred, thousand = _in_turns(*jobs, clock=clock)
        ratio(f"a tap, 64 players, beside openpyxl's load and save{kind}", one, resave, 0.5)
        ratio(f"a tap in a site of 200 events, beside a site of one{kind}", many, one, 1.5)
        ratio(f"a tap with 1,000 players, beside 100{kind}", thousand, hundred, 12)
