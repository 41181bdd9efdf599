"""Pairing a late Swiss round, beside other programs and in awkward events, and the outlook for a top cut."""

import multiprocessing
import time
from collections.abc import Callable
from dataclasses import replace
from statistics import median
from typing import TypeVar

from benchmarks import rivals
from benchmarks.measure import ratio, show
from c8site.model import Event
from c8site.rules.results import Results
from tests.simulate import paired, played, signed_up

T = TypeVar("T")


def ours(event: Event) -> float:
    """From the standings to numbered tables with their decks."""
    times = []
    for _ in range(5):
        results = Results(event)
        assert results.standings
        start = time.perf_counter()
        assert results.next_round
        times.append(time.perf_counter() - start)
    return median(times)


def limited(rival: Callable[[Event], T], event: Event) -> T | None:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(rival, (event,)).get(rivals.TIME_OUT)
        except multiprocessing.TimeoutError:
            return None


def faster(what: str, own: float, theirs: float | None, at_least: int = 0) -> None:
    figure = f"{theirs / own:,.1f}x as fast ({own * 1000:.1f} ms beside {theirs * 1000:,.1f} ms)" if theirs else ""
    timed_out = f"not done in {rivals.TIME_OUT} s (c8site: {own * 1000:.1f} ms)"
    show(what, figure or timed_out, f"at least {at_least}x" * bool(at_least), not theirs or theirs >= at_least * own)


def beside_the_whole_graph(what: str, event: Event, at_least: int = 0) -> None:
    seconds, optimal = limited(rivals.whole_graph, event) or (None, None)
    faster(f"{what}, beside the whole graph", ours(event), seconds, at_least)
    if seconds:
        show("  its cost", "the optimum's" if optimal else "WORSE", "optimal", bool(optimal))


def outlook(players: int) -> float:
    """With every table of the last Swiss round open."""
    event = paired(played(players, 9, rounds=10, top_cut=players // 8))
    times = []
    for _ in range(25):
        results = Results(event)
        assert results.standings
        start = time.perf_counter()
        assert len(results.outlook) == players
        times.append(time.perf_counter() - start)
    return min(times)


def the_day() -> None:
    small, large, largest = map(outlook, (102, 1024, 4096))
    ratio("the cut outlook of 1,024 players, beside 102", large, small, 12)
    ratio("the cut outlook of 4,096 players, beside 1,024", largest, large, 4.8)
    event = played(1024, 2, rounds=10, decks="draft", avoid_rounds=3)
    ratio("round 3 of 1,024 who each avoid someone, beside none", ours(signed_up(event, avoiding=1)), ours(event))
    ratio("round 3 of 1,024 in pods, beside one field", ours(signed_up(event, seated=True)), ours(event))


def run() -> None:
    the_day()
    has_node = rivals.install_tournament_pairings()
    for players in (128, 1024, 4096):
        event, goal, what = played(players, 5, rounds=10), players == 1024, f"round 6 of {players:,} players"
        if has_node:
            faster(f"{what}, beside tournament-pairings", ours(event), rivals.tournament_pairings(event), 100 * goal)
        else:
            show(f"{what}, beside tournament-pairings", "not run: it needs Node.js and npm")
        faster(f"{what}, beside py4swiss", ours(event), limited(rivals.py4swiss, event), 100 * goal)
        beside_the_whole_graph(what, event, 20 * goal)

    event = played(1024, 9, rounds=10)
    halved = tuple(replace(player, dropped_after=9 if n % 2 else None) for n, player in enumerate(event.players))
    beside_the_whole_graph("round 10 of 1,024 players", event, 20)
    beside_the_whole_graph("round 10 of 1,024, every match drawn", played(1024, 9, draws=1, rounds=10))
    beside_the_whole_graph("round 10 of 1,024, half dropped", replace(event, players=halved))
    beside_the_whole_graph("round 50 of 32: more rounds than opponents", played(32, 49, rounds=50))
    beside_the_whole_graph("round 50 of 1,024", played(1024, 49, rounds=50))
