"""The round's clock, which the desk, the projector and the phones share."""

import time
from dataclasses import dataclass

from c8site.model import Event
from c8site.room.state import Clock, Room, RoomState
from c8site.rules.results import Results
from c8site.rules.schedule import format_of, round_minutes, terms_of
from c8site.storage import digest

MOST_EXTRA = 99  # minutes


@dataclass(frozen=True)
class ClockView:
    """The clock at one moment, for a page to show."""

    round: str  # a form sends it back, so that a tap meant for the last round does nothing to this one
    number: int  # of that round
    left: float  # seconds; below 0 once time is up
    at: float  # the time of day at which that much was left
    running: bool
    started: bool
    extra: dict[int, int]  # the minutes that a table was given, by its number
    later: dict[int, float]  # the seconds by which such a table ends after the others
    can_undo_reset: bool

    def left_at(self, table: int | None) -> float:
        return self.left + self.later.get(table or 0, 0)


def round_in_play(state: RoomState, event: Event) -> int:
    """The number of the round that the clock is for: the last one, or in a round robin the one that is being played."""
    if not (event.rounds and format_of(event).any_order):
        return len(event.rounds)
    played = Results(event).from_round(state.chosen_round).current
    return played.number if played else 0


def read_clock(room: Room, event: Event) -> ClockView:
    return _view(room.state, event, time.time())


def press_clock_button(room: Room, event: Event, action: str) -> None:
    """Does what a button of the clock asks: start, pause, more, less, reset or undo reset."""
    with room.changing() as state:
        view = _view(state, event, now := time.time())
        clock = _with_seatings(state, event)
        clock = clock._replace(since=now if view.running else None, used=clock.used + now - (clock.since or now))
        if action in ("start", "pause"):
            state.clock = clock._replace(since=now if action == "start" else None)
        elif action == "more":
            # After time the minute counts from now. A table with extra time gains that minute and no more.
            overrun = max(0, -view.left)
            shifts = tuple((n, max(0, view.later[n] - overrun) - 60 * given) for n, given in clock.extra)
            state.clock = clock._replace(used=clock.used - overrun - 60, shifts=shifts)
        elif action == "less":
            state.clock = clock._replace(used=clock.used + max(0, min(60, view.left)))
        elif action == "reset" and (view.started or view.extra):
            state.clock_before_reset, state.clock = clock, Clock()
        elif action == "undo reset" and view.can_undo_reset:
            state.clock_before_reset, state.clock = Clock(), state.clock_before_reset


def give_extra_time(room: Room, event: Event, table: int, in_all: int) -> None:
    """Sets a table's extra minutes for this round. Those that are added once its time is up count from now."""
    with room.changing() as state:
        view, clock = _view(state, event, time.time()), _with_seatings(state, event)
        extra, shifts = dict(clock.extra) | {table: in_all}, dict(clock.shifts)
        if in_all > view.extra.get(table, 0):
            shifts[table] = shifts.get(table, 0) + max(0, -view.left_at(table))
        state.clock = clock._replace(
            extra=tuple(sorted(item for item in extra.items() if item[1])),
            shifts=tuple(sorted(item for item in shifts.items() if extra.get(item[0]))),
        )


def reset_if_unpaired(state: RoomState, event: Event) -> None:
    """Resets a clock whose round was taken back, or was paired again so that none of its tables is left."""
    clock = state.clock
    is_redrawn = len(clock.seatings) > 1 and not set(clock.seatings) & set(_seatings(event, clock.number))
    if clock.number > len(event.rounds) or is_redrawn:
        state.clock = Clock()
    if state.clock_before_reset.number > len(event.rounds):
        state.clock_before_reset = Clock()


def _seatings(event: Event, number: int) -> tuple[str, ...]:
    tables = (table for round_ in event.rounds[number - 1 : number] for table in round_.tables)
    return tuple(digest(repr(sorted(table.players)).encode()) for table in tables)


def _stored_clock(state: RoomState, event: Event) -> Clock:
    """The clock of the round in play. Next week's event may have this one's file name, but not its seed."""
    number = round_in_play(state, event)
    key = digest(f"{event.settings.seed}\n{number}".encode())
    return (state.clock if state.clock.round == key else Clock(key))._replace(number=number)


def _with_seatings(state: RoomState, event: Event) -> Clock:
    """The clock of the round in play, tied to that round's pairing as it is now."""
    clock = _stored_clock(state, event)
    return clock._replace(seatings=_seatings(event, clock.number))


def _view(state: RoomState, event: Event, now: float) -> ClockView:
    clock = _stored_clock(state, event)
    length = 60 * round_minutes(event, terms_of(event, max(1, clock.number)))
    started, shifts = clock.since is not None or clock.used != 0, dict(clock.shifts)
    return ClockView(
        round=clock.round,
        number=clock.number,
        left=round(length - clock.used - (now - (clock.since or now)), 1),
        at=round(now, 2),
        running=clock.since is not None,
        started=started,
        extra=dict(clock.extra),
        later={table: 60 * given + shifts.get(table, 0) for table, given in clock.extra},
        can_undo_reset=not started and state.clock_before_reset.round == clock.round,
    )
