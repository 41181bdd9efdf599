"""Shares the reading and rendering of many events between the build's process and helper processes."""

import atexit
import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from c8site.problems import Place, refuse

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Made = TypeVar("Made")
EVENTS_PER_PROCESS = 30  # with fewer, starting a helper costs more than it saves
MOST_PROCESSES = 4
QUEUED = 12  # jobs that are handed out ahead, so that no helper waits while this process is busy


def usable_cores() -> int:
    """Counts the cores that this process may use, which in a container can be fewer than it sees."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def helper_pool(events: int, cores: int) -> Iterator["Executor | None"]:
    """Starts as many helper processes as pay for a site of this size. For a small site that is none."""
    count = min(cores, MOST_PROCESSES, events // EVENTS_PER_PROCESS) - 1
    if count < 1:
        yield None
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # The pool's threads run only between this process's own work, and a helper would wait 5 ms for each of their turns.
    sys.setswitchinterval(0.0005)
    pool = ProcessPoolExecutor(count, get_context("spawn"), _start_helper, gc.get_threshold()[:1])
    try:
        ask_every_helper(pool, int)  # the pool starts a helper only when it has a job for it
        yield pool
    except BrokenExecutor:
        message = "a part of the build was stopped from outside, perhaps for lack of memory."
        raise refuse(Place(), "cannot-write", message, "Close other programs, and build again.") from None
    finally:
        pool.shutdown()


def ask_every_helper(helpers: "Executor | None", job: Callable[[], object]) -> None:
    """Gives idle helpers a job for whose result nothing waits. It must do no harm if one runs it twice, or never."""
    if helpers:
        for _ in range(MOST_PROCESSES - 1):
            helpers.submit(job)


def shared_map(
    helpers: "Executor | None",
    there: Callable[[Item], Made],
    here: Callable[[Item], Made],
    items: Iterable[Item],
    own_work: Iterable[Made] = (),
) -> Iterator[Made]:
    """Gives one result for each item, and those of `own_work`, in no fixed order.

    This process does its `own_work`, and then calls `here` for items. Between steps it hands the helpers more items,
    for which they call `there`. No job is ever cancelled, since that can hang the pool of Python 3.11.2 and earlier.
    """
    from concurrent.futures import wait

    to_do, handed = deque(items), list["Future[Made]"]()

    def hand_out() -> Iterator[Made]:
        for job in [job for job in handed if job.done()]:
            handed.remove(job)
            yield job.result()
        while helpers and len(handed) < min(QUEUED, len(to_do)):
            handed.append(helpers.submit(there, to_do.pop()))

    try:
        yield from hand_out()
        for made in own_work:
            yield made
            yield from hand_out()
        while to_do:
            yield here(to_do.popleft())
            yield from hand_out()
        yield from (job.result() for job in handed)
    finally:
        wait(handed)  # after an error too, so that no helper is still writing while the caller clears up


def _start_helper(garbage_threshold: int) -> None:
    """Makes a helper leave Ctrl+C to the build, and end when the build's process does, even if that is killed."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(garbage_threshold)
    atexit.register(gc.freeze)  # the build waits for a helper's end, and a last search for cycles would delay that
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
