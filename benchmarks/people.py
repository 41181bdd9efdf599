"""The People screen and the search for doubles: how they grow with a club, and how well the search does."""

import contextlib
import gc
import time
from pathlib import Path
from statistics import median

from benchmarks.measure import ratio, show
from c8site.club import alike
from c8site.club.load import load_club
from c8site.web.app import create_app
from tests.club import roster


def run() -> None:
    found = planted = false = 0
    for seed in range(10):
        with _folder(f"seed-{seed}"):
            pairs = roster.club(300, 60, doubles=40, seed=seed)
            raised = {frozenset((one.name, other.name)) for one, other in load_club(Path.cwd()).directory.doubles}
        found, planted, false = found + len(pairs & raised), planted + len(pairs), false + len(raised - pairs)
    show("ten clubs of 300 people: planted doubles found", f"{found} of {planted}")
    show("false doubles raised in a club", f"{false / 10:.1f}")
    small, large = _costs(500, 200), _costs(5000, 2000)
    for what, ours, theirs in zip(("the search for doubles", "the People screen"), large, small, strict=True):
        ratio(f"{what}: 2,000 events and 5,000 people, beside a tenth", ours, theirs, 12)


def _folder(name: str) -> contextlib.AbstractContextManager[None]:
    Path(name).mkdir()
    return contextlib.chdir(name)


def _costs(people: int, events: int) -> tuple[float, float]:
    """The CPU time of the search, and of the screen with its search done, once the files are read."""
    with _folder(str(people)):
        roster.club(people, events, doubles=people // 20)
        searches, screens = [], []
        for _ in range(5):
            directory = load_club(Path.cwd()).directory
            for cached in (each for each in vars(alike).values() if hasattr(each, "cache_clear")):
                cached.cache_clear()
            gc.collect()
            start = time.process_time()
            assert directory.doubles
            searches.append(time.process_time() - start)
        browser = create_app(Path.cwd()).test_client()
        for _ in range(6):
            start = time.process_time()
            assert browser.get("/desk/people").status_code == 200
            screens.append(time.process_time() - start)
    return median(searches), median(screens)
