"""Rendering many events on several cores.

The workers are forks, which already hold the loaded site: sending it to fresh processes would cost more than it saves.
Only Linux forks safely, and only in a program with no other thread, so the caller has to ask for it.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence

from c8site.render.frame import Page

EVENTS_PER_WORKER = 20  # with fewer, compiling the templates once more outweighs the gain
MOST_WORKERS = 4  # each holds its own copy of what it touches

_make: Callable[[str], list[Page]]  # in a worker


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


def each_event(make: Callable[[str], list[Page]], slugs: Sequence[str], cores: int) -> Iterator[list[Page]]:
    """As `map(make, slugs)`."""
    workers = min(cores, MOST_WORKERS, len(slugs) // EVENTS_PER_WORKER)
    if workers < 2:
        yield from map(make, slugs)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(workers, get_context("fork"), _start, (make,)) as pool:
        yield from pool.map(_work, slugs)


def _start(make: Callable[[str], list[Page]]) -> None:
    import ctypes
    import signal

    global _make
    _make = make
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG: a killed build leaves no worker holding its lock


def _work(slug: str) -> list[Page]:
    return _make(slug)
