"""The one clock of the desk, the projector and the phones."""

import time
from dataclasses import dataclass

from c8site.editing.typed import field
from c8site.model import Event
from c8site.problems import refuse
from c8site.render.theme import digest
from c8site.rules.schedule import minutes, terms_of
from c8site.web.room.state import Clock, Room

MOST_EXTRA = 99  # minutes


@dataclass(frozen=True)
class ClockView:
    round: str  # a form sends it back, so that a tap meant for the last round does nothing to this one
    left: float  # seconds; below 0 once time is up
    running: bool
    started: bool
    extra: dict[int, int]  # minutes, by table

    def left_at(self, table: int | None) -> float:
        return self.left + 60 * self.extra.get(table or 0, 0)


def round_key(event: Event) -> str:
    """Next week's event may have this one's file name, but not its seed."""
    return digest(f"{event.settings.seed}\n{len(event.rounds)}".encode())


def _of(event: Event, kept: Clock) -> Clock:
    return kept if kept.round == round_key(event) else Clock(round_key(event))


def _length(event: Event) -> int:
    return 60 * minutes(event, terms_of(event, max(1, len(event.rounds))))


def read_clock(room: Room, event: Event) -> ClockView:
    clock = _of(event, room.state.clock)
    used = clock.used + (0 if clock.since is None else time.time() - clock.since)
    return ClockView(
        round=clock.round,
        left=round(_length(event) - used, 1),
        running=clock.since is not None,
        started=clock.since is not None or clock.used != 0,
        extra=dict(clock.extra),
    )


def work_clock(room: Room, event: Event, action: str) -> None:
    """`action` is start, pause, more, less or reset."""
    with room.changing() as state:
        clock, now = _of(event, state.clock), time.time()
        since = None if clock.since is None else now
        clock = clock._replace(since=since, used=clock.used + now - (clock.since or now))
        state.clock = {
            "start": clock._replace(since=now),
            "pause": clock._replace(since=None),
            "more": clock._replace(used=min(clock.used, _length(event)) - 60),
            "less": clock._replace(used=clock.used + max(0, min(60, _length(event) - clock.used))),
            "reset": Clock(clock.round),
        }.get(action, state.clock)


def give_extra_time(room: Room, event: Event, table: int, typed: str) -> None:
    """All the extra minutes that this table has in this round. Nothing, or 0, takes them away."""
    typed = typed.strip().removeprefix("+") or "0"
    if not (typed.isdecimal() and len(typed) < 5 and int(typed) <= MOST_EXTRA):
        raise refuse(field("minutes"), "bad-value", f"enter the extra minutes as a whole number, 0 to {MOST_EXTRA}.")
    with room.changing() as state:
        clock = _of(event, state.clock)
        extra = dict(clock.extra) | {table: int(typed)}
        state.clock = clock._replace(extra=tuple(sorted(item for item in extra.items() if item[1])))
