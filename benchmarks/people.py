"""The People screen and the search for doubles: how they grow with a club, and how well the search does."""

import contextlib
import gc
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from flask import Flask

from benchmarks.measure import ratio, show
from c8site.club import alike
from c8site.club.load import directory_of, load_club
from c8site.web.app import create_app
from tests.club import roster


def run() -> None:
    gc.set_threshold(200_000)  # as the command does
    found = planted = false = 0
    for seed in range(10):
        with _folder(f"seed-{seed}"):
            pairs = roster.club(300, 60, doubles=40, seed=seed)
            raised = {frozenset((one.name, other.name)) for one, other in load_club(Path.cwd()).directory.doubles}
        found, planted, false = found + len(pairs & raised), planted + len(pairs), false + len(raised - pairs)
    show("ten clubs of 300 people: planted doubles found", f"{found} of {planted}")
    show("false doubles raised in a club", f"{false / 10:.1f}")
    clubs = _club(500, 200), _club(5000, 2000)
    for what, job in (("the search for doubles", _search), ("the People screen", _screen)):
        turns = [[_cpu_time(job, club) for club in clubs] for _ in range(9)]
        small, large = map(median, zip(*turns, strict=True))
        ratio(f"{what}: 2,000 events and 5,000 people, beside a tenth", large, small, 12)


def _folder(name: str) -> contextlib.AbstractContextManager[None]:
    Path(name).mkdir()
    return contextlib.chdir(name)


def _club(people: int, events: int) -> Flask:
    """The desk of a club whose files are read."""
    with _folder(str(people)):
        roster.club(people, events, doubles=people // 20)
        app = create_app(Path.cwd())
    _screen(app)
    return app


def _search(app: Flask) -> None:
    site = app.extensions["c8site.site"]
    for cached in (each for each in vars(alike).values() if hasattr(each, "cache_clear")):
        cached.cache_clear()
    assert directory_of(site.settings(), site.files.all_cached()).doubles


def _screen(app: Flask) -> None:
    assert app.test_client().get("/desk/people").status_code == 200


def _cpu_time(job: Callable[[Flask], None], app: Flask) -> float:
    gc.collect()
    start = time.process_time()
    job(app)
    return time.process_time() - start
