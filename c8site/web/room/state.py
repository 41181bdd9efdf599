"""An event's room, kept in `.c8site/room/`. A change is on the disk before anyone is told of it."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from c8site.club.files import Stamp, stamp
from c8site.render.theme import digest
from c8site.storage import STATE_FOLDER, atomic_write, exclusive, state_folder

_FOLDER = Path(STATE_FOLDER, "room")


class Claim(NamedTuple):
    phone: str
    device: str
    approved: bool = False


class Report(NamedTuple):
    """One player's word on their table. To confirm another's is to give the same."""

    table: str  # a `table_key`
    by: str
    typed: dict[str, str]


class Clock(NamedTuple):
    """It holds the time used rather than the time left, so that it follows a change of `minutes`."""

    round: str = ""  # a `round_key`
    since: float | None = None  # while it runs
    used: float = 0
    extra: tuple[tuple[int, int], ...] = ()  # a table's number, and its minutes


class Mark(NamedTuple):
    """What tells an event from the next one under the same file name."""

    seed: str = ""
    opening: str = ""  # a digest of round 1's tables
    finished: bool = False


@dataclass
class State:
    """Players stand here under their real names."""

    claims: dict[str, Claim] = field(default_factory=dict)
    reports: list[Report] = field(default_factory=list)
    drops: list[str] = field(default_factory=list)  # who asks to
    arrivals: list[str] = field(default_factory=list)  # who checked in while the file took no change
    auto_accept: bool = False
    clock: Clock = field(default_factory=Clock)
    mark: Mark = field(default_factory=Mark)
    url: str = ""  # at which the phones look for the app

    def name_of(self, phone: str) -> str | None:
        return next((name for name, claim in self.claims.items() if claim.phone == phone), None)

    def forget(self, name: str) -> None:
        self.claims.pop(name, None)
        self.reports = [report for report in self.reports if report.by != name]
        self.drops = [other for other in self.drops if other != name]
        self.arrivals = [other for other in self.arrivals if other != name]


def _parse(data: bytes) -> State:
    try:
        state = State(**json.loads(data))
        clock = Clock(*state.clock)
        state.claims = {name: Claim(*claim) for name, claim in state.claims.items()}
        state.mark = Mark(*state.mark)
        state.reports = [Report(*report) for report in state.reports]
        state.clock = clock._replace(extra=tuple((table, minutes) for table, minutes in clock.extra))
    except (ValueError, TypeError, AttributeError):
        return State()
    return state


def rooms_changed_since(root: Path, since: float) -> list[str]:
    """Their slugs, the latest first."""
    times = {path.stem: path.stat().st_mtime for path in (root / _FOLDER).glob("*.json")}
    return sorted((slug for slug in times if times[slug] > since), key=times.__getitem__, reverse=True)


class Room:
    def __init__(self, root: Path, slug: str) -> None:
        self._root, self._path = root, root / _FOLDER / f"{slug}.json"
        self._lock = RLock()
        self._stamp: Stamp = ()
        self._state, self._version = State(), ""

    @property
    def state(self) -> State:
        """To read only."""
        self._refresh()
        return self._state

    @property
    def version(self) -> str:
        """Empty while nothing was ever kept."""
        self._refresh()
        return self._version

    def _refresh(self) -> None:
        """A second `serve` of the same folder may have changed it."""
        with self._lock:
            if (now := stamp(self._path)) != self._stamp:
                data = self._path.read_bytes() if now else b""
                self._stamp, self._state, self._version = now, _parse(data), digest(data) if now else ""

    @contextlib.contextmanager
    def changing(self) -> Iterator[State]:
        with self._lock, exclusive(self._path):
            old = self.state
            new = replace(
                old, claims={**old.claims}, reports=[*old.reports], drops=[*old.drops], arrivals=[*old.arrivals]
            )
            yield new
            if new != old:
                state_folder(self._root)
                atomic_write(self._path, data := json.dumps(vars(new)).encode())
                self._stamp, self._state, self._version = stamp(self._path), new, digest(data)

    def start_over(self) -> None:
        with self.changing() as state:
            vars(state).update(vars(State()))

    def approve(self, name: str, phone: str) -> None:
        """`phone` is that of the claim that the organizer was shown: another may hold the name by now."""
        with self.changing() as state:
            if name in state.claims and state.claims[name].phone == phone:
                state.claims[name] = state.claims[name]._replace(approved=True)

    def release(self, name: str) -> None:
        """Whatever that phone reported or asked for goes too."""
        with self.changing() as state:
            state.forget(name)

    def rename(self, old: str, new: str) -> None:
        with self.changing() as state:
            state.claims = {new if name == old else name: claim for name, claim in state.claims.items()}
            state.drops = [new if name == old else name for name in state.drops]

    def dismiss_drop(self, name: str) -> None:
        with self.changing() as state:
            state.drops = [other for other in state.drops if other != name]

    def dismiss_reports(self, table: str) -> None:
        with self.changing() as state:
            state.reports = [report for report in state.reports if report.table != table]

    def set_auto_accept(self, chosen: bool) -> None:
        with self.changing() as state:
            state.auto_accept = chosen
