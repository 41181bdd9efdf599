"""Timing commands, and printing a figure beside its goal."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

C8SITE = [sys.executable, "-m", "c8site"]
# A small process in between, because a child's peak memory starts from its parent's.
_RUNNER = """
import subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
seconds = time.perf_counter() - start
try:
    import resource
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)
except ImportError:
    print(seconds, "nan")
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def script(code: str) -> list[str]:
    return [sys.executable, "-c", code]


def side_by_side(*commands: Sequence[str], times: int = 5, before: Callable[[], object] = lambda: None) -> list[Cost]:
    """Each command's median time and peak memory. They take turns, so a busy moment hits all of them."""
    runs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(times):
        for command, costs in zip(commands, runs, strict=True):
            before()
            done = subprocess.run([*script(_RUNNER), *command], check=True, stdout=subprocess.PIPE)
            costs.append(Cost(*map(float, done.stdout.split())))
    return [Cost(median(c.seconds for c in costs), max(c.megabytes for c in costs)) for costs in runs]


def show(what: str, figure: str, goal: str = "", met: bool = True) -> None:
    print(f"  {what:<62} {figure}" + (f"   [{goal}: {'holds' if met else 'MISSED'}]" if goal else ""), flush=True)


def ratio(what: str, ours: float, theirs: float, at_most: float | None = None) -> None:
    figure = f"{ours / theirs:.2f}x ({ours:.3f} s beside {theirs:.3f} s)"
    show(what, figure, f"at most {at_most:g}x" if at_most else "", not at_most or ours <= at_most * theirs)


def memory(what: str, cost: Cost, under: int) -> None:
    show(what, f"{cost.megabytes:.0f} MB", f"under {under} MB", cost.megabytes < under)
