"""What c8site last wrote to an event's file, with a log of its changes, kept beside the undo copies.

The log tells an older copy of the file from a correction by hand: an older copy lacks every change after some point,
while a correction leaves the later changes standing. It holds digests, and so no name.
"""

import contextlib
import json
import time
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from c8site.club.remembered import name_digest
from c8site.editing.history import MOST_KEPT, UNDO_FOLDER, History
from c8site.model import Event, Player, Round, Table
from c8site.names import name_key
from c8site.parse.keys import PLAYER_KEYS, SETTINGS
from c8site.problems import Refused
from c8site.storage import digest, read_bytes

RECENT = 14 * 24 * 3600  # seconds for which a command about the whole site looks for an event's lost results
_INDEX = "written.json"


class FactName(NamedTuple):
    """The name of one thing that an event can state, such as a setting or a table's result."""

    kind: Literal["setting", "listed", "player key", "seating", "result"]
    key: str = ""  # of a setting, or of a player
    player: str = ""  # the digest of their name
    round: int = 0
    table: int = 0


Step = dict[FactName, tuple[str, str]]  # the facts that one change altered, each with its digest before and after


class FactDigests:
    """The digest of each of an event's facts. One that the event does not state has the empty text."""

    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def players(self) -> dict[str, Player]:
        """The players, by the digests of their names."""
        return {name_digest(player.name): player for player in self.event.players}

    @cached_property
    def tables(self) -> dict[FactName, Table]:
        return _tables_of(*self.event.rounds)

    def __getitem__(self, fact: FactName) -> str:
        event = self.event
        match fact.kind:
            case "setting" if fact.key in event.stated:
                return next((_digest(getattr(event.settings, k.attribute)) for k in SETTINGS if k.key == fact.key), "")
            case "listed" if fact.player in self.players:
                return "listed"
            case "player key" if player := self.players.get(fact.player):
                given = (k for k in PLAYER_KEYS if k.key == fact.key and getattr(player, k.attribute) != k.default)
                return next((_digest(getattr(player, key.attribute)) for key in given), "")
            case "seating":
                return next((seating_digest(r) for r in event.rounds if r.number == fact.round and r.tables), "")
            case "result" if (table := self.tables.get(fact)) and table.has_outcome:
                return result_digest(table)
        return ""


def _tables_of(*rounds: Round) -> dict[FactName, Table]:
    return {
        FactName("result", round=round_.number, table=number): table
        for round_ in rounds
        for number, table in zip(round_.table_numbers, round_.tables, strict=True)
    }


def result_digest(table: Table) -> str:
    """A digest of a table's result that goes by seats, so that a rename does not change it."""
    named = [[seat == name for seat in table.players] for name in (table.winner, table.sudden_death, *table.forfeits)]
    return _digest((table.wins, table.drawn_games, table.game_points, table.games, table.cards, named))


def seating_digest(round_: Round) -> str:
    """A digest of who plays whom in a round, whatever their tables and seats."""
    return _digest(sorted(sorted(map(name_key, table.players)) for table in round_.tables))


def _digest(value: object) -> str:
    return digest(repr(value).encode())[:12]


def step_between(before: Event, after: Event) -> Step:
    """What a change altered. The settings that come with a new round are left out, since pairing again sets them."""
    facts = {FactName("setting", key.key) for key in SETTINGS if len(after.rounds) <= len(before.rounds)}
    for player in set(before.players) ^ set(after.players) if before.players != after.players else ():
        facts.add(FactName("listed", player=(who := name_digest(player.name))))
        facts |= {FactName("player key", k.key, who) for k in PLAYER_KEYS if getattr(player, k.attribute) != k.default}
    rounds = [{round_.number: round_ for round_ in event.rounds} for event in (before, after)]
    for number in rounds[0] | rounds[1]:
        was, now = (each.get(number, Round(number)) for each in rounds)
        if was.players != now.players:
            facts.add(FactName("seating", round=number))
        if was != now:
            facts |= {fact for fact, table in _tables_of(was).items() ^ _tables_of(now).items() if table.has_outcome}
    old, new = FactDigests(before), FactDigests(after)
    return {fact: (old[fact], new[fact]) for fact in sorted(facts) if old[fact] != new[fact]}


def reverted_facts(steps: list[Step], now: FactDigests) -> set[FactName]:
    """The facts that have an earlier value again, among the steps after the last one that the file still shows."""
    first_left = {(fact, old): n for n, step in reversed(list(enumerate(steps))) for fact, (old, _) in step.items()}
    latest = {fact: new for step in steps for fact, (_, new) in step.items()}
    found: set[FactName] = set()
    for n, step in reversed(list(enumerate(steps))):
        # A value that the fact has had before does not show that the file is as late as this step.
        if any(now[fact] == new and first_left.get((fact, new), n) >= n for fact, (_, new) in step.items()):
            break
        found.update(fact for fact, (old, _) in step.items() if now[fact] == old != latest[fact])
    return found


class LastWritten:
    """The last state and the log of one event's file. `save` stores any change to its attributes."""

    def __init__(self, path: Path) -> None:
        history = History(path)
        self._folder, self._ending = history.folder, history.ending
        self._index, self.copy = self._folder / _INDEX, self._folder / f"written{self._ending}"
        self._intact = ""  # the digest of the state last written, unless that lacks something
        # The facts that are missed whatever else the file shows: a result when it is gone, and any fact that was found
        # lost while it has the digest given here.
        self.watched: dict[FactName, str] = {}
        self.watches_every_result = False  # of a file that arrived whole, and has not been read
        self.steps: list[Step] = []
        self.states: list[str] = []  # the digests of the file before and after each change
        self.results: list[int] = []  # how many each round had, whoever entered them
        with contextlib.suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
            stored = json.loads(self._index.read_bytes())
            steps = [{FactName(*fact): (old, new) for fact, (old, new) in step} for step in stored["steps"]]
            watched = {FactName(*fact): stale for fact, stale in stored["watched"]}
            self._intact, self.watched, self.steps = str(stored["intact"]), watched, steps
            self.watches_every_result = bool(stored["every result"])
            self.states, self.results = list(stored["states"]), list(map(int, stored["results"]))

    @property
    def is_kept(self) -> bool:
        return bool(self.watches_every_result or self.watched or self.steps)

    def may_lack(self, data: bytes) -> bool:
        """Whether a file with these bytes may lack something that c8site recorded."""
        return self.is_kept and self._intact != digest(data)

    def is_older_state(self, data: bytes) -> bool:
        """Whether the file had just these bytes, at a time that lies further back than the last change."""
        return digest(data) in set(self.states).difference(self.states[-2:])

    def copies(self) -> list[Path]:
        """The state last written, then the earlier ones whose results have not been put back yet."""
        return [self.copy, *sorted(self._folder.glob(f"overwritten-*{self._ending}"), reverse=True)]

    def save(self, data: bytes, needed: Collection[Path] = ()) -> None:
        """Keeps a state. Of the earlier ones, those stay that are `needed` for what it lacks."""
        with contextlib.suppress(OSError, Refused):  # the change itself is made, and must not be reported as failed
            self._folder.mkdir(parents=True, exist_ok=True)
            for copy in (self._index, *(copy for copy in self.copies() if copy not in needed)):
                copy.unlink(missing_ok=True)
            if self.copy in needed:
                self.copy.replace(self._folder / f"overwritten-{time.time_ns()}{self._ending}")
            if self.is_kept:
                # The event's own file is safely on the disk by now, so a tap need not wait for these to be.
                self.copy.write_bytes(data)
                index = {
                    "intact": "" if needed else digest(data),
                    "watched": list(self.watched.items()),
                    "every result": self.watches_every_result,
                    "steps": [list(step.items()) for step in self.steps[-MOST_KEPT:]],
                    "states": self.states[-2 * MOST_KEPT :],
                    "results": self.results,
                }
                self._index.write_bytes(json.dumps(index).encode())

    def set_aside(self, copy: Path) -> Path:
        """Keeps a state whose results are left out, in case that was a mistake."""
        return copy.replace(self._folder / f"left-out{self._ending}")

    def forget(self) -> None:
        """Stops watching the file, because another event or another version has been put in its place."""
        for path in (self._index, *self.copies()):
            path.unlink(missing_ok=True)


def note_whole_file_written(path: Path, data: bytes) -> None:
    """Watches the results of a file that c8site has put in place whole, as from the backup. It is not read."""
    last = LastWritten(path)
    last.watches_every_result, last.watched, last.steps, last.states = True, {}, [], []
    last.save(data)


def may_have_lost(path: Path) -> bool:
    """Whether something else has saved a file since c8site changed it. The event is not read."""
    return (last := LastWritten(path)).is_kept and last.may_lack(read_bytes(path))


def recently_written(root: Path) -> list[Path]:
    """The events that c8site has lately changed, and that something else has saved since."""
    indexes = (index for index in (root / UNDO_FOLDER).rglob(_INDEX) if index.stat().st_mtime > time.time() - RECENT)
    paths = (root / index.parent.relative_to(root / UNDO_FOLDER) for index in indexes)
    return sorted(path for path in paths if path.is_file() and may_have_lost(path))
