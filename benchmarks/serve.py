"""Serving a site of many events: the first page, a save, a tap, and how soon the room follows."""

import contextlib
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.measure import ratio, show
from benchmarks.sites import club, cold
from c8site.model import Event
from c8site.web.desk.forms import TableStamp
from c8site.web.pages import PROJECTOR_PAUSE
from c8site.web.room.page import PAUSE
from tests.helpers import eventually
from tests.simulate import paired, played, save
from tests.web.browsers import value
from tests.web.remote import Client, server

CLIENTS = 200
PHONE, PROJECTOR = "/events/tonight/me/", "/events/tonight/projector.html"


def run() -> None:
    tonight = paired(played(64, 2, seed=999))
    Path("one").mkdir()
    save(tonight, Path("one/events/tonight.xlsx"))
    last = club(199, 32)[-1]
    save(tonight, Path("events/tonight.xlsx"))
    (built,) = cold()
    for what, path in (("the home page", "/"), ("an old event's page", "/events/event-7/")):
        waits = [_first_page(path) for _ in range(3)]
        ratio(f"200 events: from the start to {what}, beside a build", median(waits), built.seconds, 0.2)
    with server() as (_, many):
        with contextlib.chdir("one"), server() as (_, one):
            Client(many).ask("/feed.xml")  # which waits for every event
            taps = [[_tap(port, tonight, table) for port in (many, one)] for table in range(1, 16)]
        ratio("a tap with the projector open: 200 events, beside one", *map(median, zip(*taps, strict=True)), 1.5)
        ratio("from a save to the served page, beside a build", _save(many, last), built.seconds, 0.2)
        _following(many, tonight)
        _crowd(many)


def _first_page(path: str) -> float:
    start = time.perf_counter()
    with server() as (_, port):
        assert Client(port).ask(path).status == 200
        return time.perf_counter() - start


def _tap(port: int, event: Event, table: int) -> float:
    """Until the desk's page is back."""
    desk, round_ = Client(port), event.rounds[-1]
    desk.ask(f"/_c8/state?page={PROJECTOR}")
    form = {
        "csrf": value(desk.ask("/desk/events/tonight/"), "csrf"),
        "seen": str(TableStamp.of(round_.tables[table - 1])),
    }
    start = time.perf_counter()
    assert desk.ask(f"/desk/events/tonight/rounds/{round_.number}/tables/{table}", **form, score="2-0").status == 303
    assert desk.ask("/desk/events/tonight/").status == 200
    return time.perf_counter() - start


def _save(port: int, event: Event) -> float:
    waits = []
    for name in (f"Saved {n}" for n in range(5)):
        save(replace(event, settings=replace(event.settings, name=name)), Path("draft.xlsx")).replace(
            "events/event-198.xlsx"
        )
        start = time.perf_counter()
        eventually(lambda name=name: name in Client(port).ask("/events/event-198/").text)
        waits.append(time.perf_counter() - start)
    return median(waits)


def _following(port: int, event: Event) -> None:
    """Each polls as its script does, and notes when it first shows one table fewer."""
    seen: dict[tuple[int, int], float] = {}
    done, names = threading.Event(), [player.name for player in event.players]

    def watch(n: int) -> None:
        client, version = Client(port, is_player=True), None
        page, poll = (PHONE, f"{PHONE}version") if n < len(names) else (PROJECTOR, f"/_c8/state?page={PROJECTOR}")
        if page == PHONE:
            client.ask(f"{PHONE}claim", csrf=value(client.ask(PHONE), "csrf"), name=names[n])
        while not done.wait(PAUSE if page == PHONE else PROJECTOR_PAUSE):
            if (latest := client.ask(poll).text) != version:
                version, out = latest, re.search(r"(\d+) tables playing", client.ask(f"{page}?v={n}").text)
                seen.setdefault((n, int(out[1])), time.perf_counter())

    watchers, waits = range(len(names) + 1), []
    with ThreadPoolExecutor(len(watchers)) as pool:
        pool.map(watch, watchers)
        eventually(lambda: len(seen) == len(watchers))
        for table, out in zip(range(16, 21), count(16, -1)):
            took = _tap(port, event, table)
            start = time.perf_counter() - took
            eventually(lambda out=out: all((n, out) in seen for n in watchers))
            waits.append(max(seen[n, out] for n in watchers) - start)
        done.set()
    show("from a tap until 64 phones and the projector all show it", f"{max(waits):.2f} s", "2 s", max(waits) <= 2)


def _crowd(port: int) -> None:
    def client(n: int) -> list[str]:
        """Asks for its page until the new title has reached it."""
        answers = [""]
        while len(answers) < 200 and "Renamed" not in answers[-1]:
            try:
                answers.append(Client(port, is_player=True).ask(f"/events/event-{n % 199}/").text)
            except OSError:
                answers.append("")
        return answers[1:]

    Path("c8site.yaml").write_text("title: Renamed\n")
    with ThreadPoolExecutor(CLIENTS) as clients:
        answers = [answer for its in clients.map(client, range(CLIENTS)) for answer in its]
    bad = sum(not answer.rstrip().endswith("</html>") for answer in answers)
    show(
        f"{CLIENTS} clients as every page changes",
        f"{len(answers):,} requests, {bad} failed or cut short",
        "none",
        not bad,
    )
