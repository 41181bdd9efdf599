"""What the phones and the clock have stored for one event, in `.c8site/room/`. Players stand under their real names."""

import contextlib
import json
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import Any, Literal, NamedTuple

from c8site.storage import STATE_FOLDER, Stamp, atomic_write, digest, file_stamp, path_lock, state_folder

_FOLDER = Path(STATE_FOLDER, "room")

# What the organizer did about something that a phone sent. The phone says so until its player next sends a form.
Notice = Literal["drop declined", "place declined", "name released", "table changed"]


class Claim(NamedTuple):
    """A phone's hold on one player's name."""

    phone: str
    device: str
    approved: bool = False
    former_names: tuple[str, ...] = ()  # so that the claim follows when a rename is undone
    checked_in: bool = False  # by this phone, which takes that back if it picks another name


class Report(NamedTuple):
    """The result that one player gives for one table. To confirm another's report is to give the same."""

    table: str  # the key of an `OpenTable`
    by: str
    typed: dict[str, str]
    round: int = 0
    dismissed: bool = False  # by the organizer; it is kept so that the phone can say so


class WalkIn(NamedTuple):
    """Someone who is not on the list, and asks for a place from their phone."""

    name: str  # as they typed it
    phone: str
    device: str


class Clock(NamedTuple):
    """The clock of one round. It holds the time used, not the time left, so that it follows a change of `minutes`."""

    round: str = ""  # a digest of the event's seed and the round's number
    since: float | None = None  # while it runs
    used: float = 0
    extra: tuple[tuple[int, int], ...] = ()  # a table's number, and the minutes that it was given
    shifts: tuple[tuple[int, float], ...] = ()  # a table's number, and the seconds by which those minutes began late
    number: int = 0  # of the round
    seatings: tuple[str, ...] = ()  # a digest of who sits at each table


class EventFingerprint(NamedTuple):
    """What tells an event from the next one that is kept under the same file name."""

    seed: str = ""
    opening: str = ""  # a digest of round 1's tables
    finished: bool = False


@dataclass
class RoomState:
    """Everything that is stored for one event's room."""

    claims: dict[str, Claim] = field(default_factory=dict)
    reports: list[Report] = field(default_factory=list)
    drops: list[str] = field(default_factory=list)  # who asks to drop
    walk_ins: list[WalkIn] = field(default_factory=list)
    check_ins: dict[str, bool] = field(default_factory=dict)  # ticks to set or clear once the file takes a change
    notices: dict[str, Notice] = field(default_factory=dict)  # by phone
    auto_accept: bool = False
    clock: Clock = field(default_factory=Clock)
    clock_before_reset: Clock = field(default_factory=Clock)
    chosen_round: int = 0  # of a round robin: the one that the organizer went on to, though others are open
    fingerprint: EventFingerprint = field(default_factory=EventFingerprint)
    url: str = ""  # at which the phones look for the app

    def name_of(self, phone: str) -> str | None:
        return next((name for name, claim in self.claims.items() if claim.phone == phone), None)

    def notify(self, name: str, notice: Notice) -> None:
        if name in self.claims:
            self.notices[self.claims[name].phone] = notice

    def forget(self, name: str) -> None:
        """Removes a name's claim, with the reports and the request to drop that its phone sent."""
        self.claims.pop(name, None)
        self.reports = [report for report in self.reports if report.by != name]
        self.drops = [other for other in self.drops if other != name]

    def rename(self, old: str, new: str) -> None:
        if claim := self.claims.pop(old, None):
            self.claims[new] = claim._replace(former_names=(old, *(n for n in claim.former_names if n != new)))
        self.reports = [report._replace(by=new) if report.by == old else report for report in self.reports]
        if old in self.check_ins:
            self.check_ins[new] = self.check_ins.pop(old)
        self.drops = [new if name == old else name for name in self.drops]

    def add_report(self, new: Report) -> None:
        """Stores a report in the place of its player's earlier one, or last if that one was dismissed."""
        reports, key = {(report.table, report.by): report for report in self.reports}, (new.table, new.by)
        if key in reports and reports[key].dismissed:
            del reports[key]
        self.reports = list((reports | {key: new}).values())

    def remove_walk_in(self, phone: str) -> None:
        self.walk_ins = [walk_in for walk_in in self.walk_ins if walk_in.phone != phone]


def _frozen(value: object) -> Any:
    """Turns JSON's lists back into the tuples that were stored."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _parse(data: bytes) -> RoomState:
    """Reads a stored room. A damaged file gives an empty one, and version 0.2.0's `arrivals` and `mark` are read."""
    try:
        stored = json.loads(data)
        return RoomState(
            claims={name: Claim(*_frozen(claim)) for name, claim in stored["claims"].items()},
            reports=[Report(*report) for report in stored["reports"]],
            drops=list(stored["drops"]),
            walk_ins=[WalkIn(*walk_in) for walk_in in stored.get("walk_ins", ())],
            check_ins=dict.fromkeys(stored.get("arrivals", ()), True) | stored.get("check_ins", {}),
            notices=dict(stored.get("notices", {})),
            auto_accept=stored["auto_accept"],
            clock=Clock(*_frozen(stored["clock"])),
            clock_before_reset=Clock(*_frozen(stored.get("clock_before_reset", []))),
            chosen_round=int(stored.get("chosen_round", 0)),
            fingerprint=EventFingerprint(*stored.get("fingerprint") or stored["mark"]),
            url=stored["url"],
        )
    except (ValueError, TypeError, AttributeError, KeyError):
        return RoomState()


def rooms_changed_since(root: Path, since: float) -> list[str]:
    """The slugs of the events whose room was stored after that time, the latest first."""
    times = {path.stem: path.stat().st_mtime for path in (root / _FOLDER).glob("*.json")}
    return sorted((slug for slug in times if times[slug] > since), key=times.__getitem__, reverse=True)


class Room:
    """The file that holds one event's `RoomState`. A change is on the disk before anyone is told of it."""

    def __init__(self, root: Path, slug: str) -> None:
        self._root, self.path = root, root / _FOLDER / f"{slug}.json"
        self._lock = RLock()
        self._stamp: Stamp = ()
        self._state, self._version = RoomState(), ""

    @property
    def state(self) -> RoomState:
        """The state as it is stored now. Change it only through `changing`."""
        self._refresh()
        return self._state

    @property
    def version(self) -> str:
        """A digest of the stored state, or nothing if none was ever stored."""
        self._refresh()
        return self._version

    def _refresh(self) -> None:
        with self._lock:
            if (now := file_stamp(self.path)) != self._stamp:  # a second `serve` of the folder may have changed it
                data = self.path.read_bytes() if now else b""
                self._stamp, self._state, self._version = now, _parse(data), digest(data) if now else ""

    @contextlib.contextmanager
    def changing(self) -> Iterator[RoomState]:
        """Gives a copy of the state to change, and stores it afterwards."""
        with self._lock, path_lock(self.path):
            old = self.state
            new = RoomState(**{name: copy(value) for name, value in vars(old).items()})
            yield new
            if new != old:
                state_folder(self._root)
                atomic_write(self.path, data := json.dumps(vars(new)).encode())
                self._stamp, self._state, self._version = file_stamp(self.path), new, digest(data)

    def start_over(self) -> None:
        with self.changing() as state:
            vars(state).update(vars(RoomState()))

    def approve(self, name: str, phone: str) -> None:
        """Approves a claim, if the phone that the organizer was shown still holds it."""
        with self.changing() as state:
            if name in state.claims and state.claims[name].phone == phone:
                state.claims[name] = state.claims[name]._replace(approved=True)

    def release(self, name: str) -> None:
        """Takes a name from its phone, with whatever that phone reported or asked for."""
        with self.changing() as state:
            state.notify(name, "name released")
            state.forget(name)

    def rename(self, old: str, new: str) -> None:
        with self.changing() as state:
            state.rename(old, new)

    def dismiss_drop(self, name: str) -> None:
        """Removes a request to drop. If it was still waiting, the phone is told that it was declined."""
        with self.changing() as state:
            if name in state.drops:
                state.drops = [other for other in state.drops if other != name]
                state.notify(name, "drop declined")

    def dismiss_reports(self, table: str) -> None:
        with self.changing() as state:
            state.reports = [r._replace(dismissed=True) if r.table == table else r for r in state.reports]

    def dismiss_walk_in(self, phone: str) -> None:
        with self.changing() as state:
            if any(walk_in.phone == phone for walk_in in state.walk_ins):
                state.remove_walk_in(phone)
                state.notices[phone] = "place declined"

    def choose_round(self, number: int) -> None:
        with self.changing() as state:
            state.chosen_round = number

    def set_auto_accept(self, chosen: bool) -> None:
        with self.changing() as state:
            state.auto_accept = chosen
