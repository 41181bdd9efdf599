"""Reading and rendering many events on several cores.

The workers are forks, which already hold the loaded site: sending it to fresh processes would cost more than it saves.
Only Linux forks safely, and only in a program with no other thread, so the caller has to ask for it.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from c8site.club.files import EventFile
from c8site.rules.results import Results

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
    if (workers := _workers(events, cores)) < 2:
        yield map(make, events)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("fork"), _start, (make,))
    try:
        yield pool.map(_work, events, chunksize=2)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def reading(paths: Sequence[Path], cores: int) -> Iterator[Iterator[EventFile]]:
    """Gives these files, read."""
    if _workers(paths, cores) < 2:
        yield map(_read, paths)
        return
    with in_workers(_read_facts, paths, cores) as read:
        yield (_with_results(file) if is_valid else file for file, is_valid in read)


def _workers(events: Sequence[object], cores: int) -> int:
    return min(cores, MOST_WORKERS, len(events) // EVENTS_PER_WORKER)


def _read(path: Path) -> EventFile:
    file = EventFile(path)
    file.refresh()
    return file


def _read_facts(path: Path) -> tuple[EventFile, bool]:
    """Only plain facts can cross to another process: results are worked out again, and a build needs no source map."""
    file = _read(path)
    facts = file.loaded and file.loaded._replace(results=None, source=None)
    return replace(file, loaded=facts, good=None), file.good is not None


def _with_results(file: EventFile) -> EventFile:
    assert file.loaded
    results = Results(file.loaded.require_event())
    return replace(file, loaded=file.loaded._replace(results=results), good=results)


def _start(make: Callable[[Any], Any]) -> None:
    import ctypes
    import signal

    global _make
    _make = make
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # a killed build leaves no worker holding its lock


def _work(event: object) -> Any:
    return _make(event)
