"""Reading and rendering many events on several cores.

The workers are forks, which already hold the loaded site: sending it to fresh processes would cost more than it saves.
Only Linux forks safely, and only in a program with no other thread, so the caller has to ask for it.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from c8site.club.files import EventFile
from c8site.problems import Place, refuse
from c8site.rules.results import Results

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Made = TypeVar("Made")
EVENTS_PER_WORKER = 20  # with fewer, starting it outweighs the gain
MOST_WORKERS = 4  # each holds its own copy of what it touches
_PR_SET_PDEATHSIG = 1


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


@contextmanager
def in_workers(make: Callable[[Item], Made], events: Sequence[Item], cores: int) -> Iterator[Iterator[Made]]:
    """Gives `map(make, events)`. Any workers start on it at once."""
    if (workers := _workers(events, cores)) < 2:
        yield map(make, events)
        return
    from multiprocessing import get_context

    # A pipe for each: a pool shares one, and waits for ever on a worker that is killed while writing to it.
    fork, pipes = get_context("fork"), []
    with ExitStack() as stack:
        for n in range(workers):
            ours, theirs = fork.Pipe(duplex=False)
            pipes.append(stack.enter_context(ours))
            worker = fork.Process(target=_work, args=(make, events[n::workers], theirs), daemon=True)
            with theirs:
                worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
        yield (_receive(pipes[n % workers]) for n in range(len(events)))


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
    return replace(file, loaded=file.loaded and file.loaded._replace(source=None))  # a build needs no workbook's cells


def _read_facts(path: Path) -> tuple[EventFile, bool]:
    """Only plain facts can cross to another process: results are worked out again."""
    file = _read(path)
    facts = file.loaded and file.loaded._replace(results=None)
    return replace(file, loaded=facts, good=None), file.good is not None


def _with_results(file: EventFile) -> EventFile:
    assert file.loaded
    results = Results(file.loaded.require_event())
    return replace(file, loaded=file.loaded._replace(results=results), good=results)


def _work(make: Callable[[Item], object], events: Sequence[Item], pipe: "Connection") -> None:
    import ctypes
    import signal
    import traceback
    from concurrent.futures import ThreadPoolExecutor

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # a killed build leaves no worker holding its lock
    with ThreadPoolExecutor(1) as sender:  # so that work goes on while the parent is busy
        try:
            for event in events:
                sender.submit(pipe.send_bytes, pickle.dumps(make(event)))
        except Exception as error:
            error.add_note(traceback.format_exc())
            sender.submit(pipe.send_bytes, pickle.dumps(error))


def _receive(pipe: "Connection") -> Any:
    try:
        made = pipe.recv()
    except (EOFError, OSError):
        message = "a part of the build was stopped from outside, perhaps for lack of memory."
        raise refuse(Place(), "cannot-write", f"{message} Close other programs, and build again.") from None
    if isinstance(made, Exception):
        raise made
    return made
