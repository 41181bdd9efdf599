"""Working through many events on several cores.

The workers are forks, which already hold the loaded site: sending it to fresh processes would cost more than it saves.
Only Linux forks safely, and only in a program with no other thread, so the caller has to ask for it.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")
EVENTS_PER_WORKER = 20  # with fewer, starting it outweighs the gain
MOST_WORKERS = 4  # each holds its own copy of what it touches
_PR_SET_PDEATHSIG = 1

_make: Callable[[Any], Any]  # in a worker


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


@contextmanager
def in_workers(make: Callable[[Item], Made], events: Sequence[Item], cores: int) -> Iterator[Iterator[Made]]:
    """Gives `map(make, events)`. Any workers start on it at once."""
    workers = min(cores, MOST_WORKERS, len(events) // EVENTS_PER_WORKER)
    if workers < 2:
        yield map(make, events)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("fork"), _start, (make,))
    try:
        yield pool.map(_work, events, chunksize=2)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(make: Callable[[Any], Any]) -> None:
    import ctypes
    import signal

    global _make
    _make = make
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # a killed build leaves no worker holding its lock


def _work(event: object) -> Any:
    return _make(event)
