"""Works out what differs between two states of an event, so that a format can make the smallest edit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Generic, TypeVar

from c8site.model import Bye, Event, Player, Round, Table
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, Key

T = TypeVar("T", bound=Player | Table | Bye)


@dataclass(frozen=True)
class ChangedEntry(Generic[T]):
    """A player, table or bye that differs. With no `old` it is added after the others; with no `new` it is removed."""

    position: int  # in the old list of players, tables or byes
    old: T | None
    new: T | None


@dataclass(frozen=True)
class RoundChange:
    """The tables and byes that differ in one round."""

    number: int
    old: Round | None
    new: Round | None
    tables: list[ChangedEntry[Table]]  # one whose `old` was misread needs all its cells looked at
    byes: list[ChangedEntry[Bye]]


@dataclass(frozen=True)
class Difference:
    """The settings, players and rounds that differ between two states of an event."""

    old: Event
    new: Event
    settings: list[Key]  # each is to be written if `new` states it, and else cleared
    players: list[ChangedEntry[Player]]  # all of them, as added, where the file has no list yet and needs one
    rounds: list[RoundChange]

    def __bool__(self) -> bool:
        return bool(self.settings or self.players or self.rounds)


def difference(old: Event, new: Event) -> Difference:
    """Compares two states of an event."""
    before, after = ({round_.number: round_ for round_ in event.rounds} for event in (old, new))
    rounds = []
    for number in sorted(before | after):
        was, now = before.get(number, Round(number)), after.get(number, Round(number))
        tables, byes = _changes(was.tables, now.tables), _changes(was.byes, now.byes)
        if tables or byes:
            rounds.append(RoundChange(number, before.get(number), after.get(number), tables, byes))
    players = _changes(old.players if old.listed else (), new.players) if new.listed else []
    return Difference(old, new, _settings(old, new), players, rounds)


def _settings(old: Event, new: Event) -> list[Key]:
    def said(event: Event, key: Key) -> object:
        value = getattr(event.settings, key.attribute)
        return (value,) if key.key in event.stated and value != "" else None

    changed = {key.key for key in SETTINGS if said(old, key) != said(new, key)} | (old.unread - new.unread)
    if changed & {"date", "time"} and old.stated.get("time", 0) == old.stated.get("date"):
        changed |= {"date", "time"}  # they shared a cell, and now each gets its own
    return [key for key in SETTINGS if key.key in changed]


def _changes(old: Sequence[T], new: Sequence[T]) -> list[ChangedEntry[T]]:
    """Compares two lists by position, allowing for one removal. No action reorders a list."""
    aligned: list[T | None] = list(new)
    if len(new) == len(old) - 1:
        aligned.insert(next((n for n, now in enumerate(new) if _identity(old[n]) != _identity(now)), len(new)), None)
    pairs = enumerate(zip_longest(old, aligned))
    return [ChangedEntry(n, was, now) for n, (was, now) in pairs if was is not now and (was != now or _mends(was, now))]


def _identity(thing: object) -> object:
    return thing.name if isinstance(thing, Player) else thing


def changed_keys(old: Player, new: Player) -> list[Key]:
    """Lists the keys whose cells must be written to turn one player into the other."""
    mended = old.unread - new.unread
    return [k for k in PLAYER_KEYS if k.key in mended or getattr(old, k.attribute) != getattr(new, k.attribute)]


def _mends(old: object, new: object) -> bool:
    """Tells whether text that could not be read is to be replaced, though the facts stay the same."""
    if isinstance(old, Player) and isinstance(new, Player):
        return bool(old.unread - new.unread)
    return isinstance(old, Table) and isinstance(new, Table) and old.misread and not new.misread
