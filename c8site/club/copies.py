"""Files that hold the same event, as cloud drives, downloads and co-organizers make them. It is judged by content."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from c8site.model import Event
from c8site.names import name_key
from c8site.problems import Hint, Place, Problem
from c8site.rules.match import decide
from c8site.rules.placings import has_placings_only
from c8site.rules.schedule import terms_of
from c8site.storage import display_path

_Key = tuple[datetime.date | None, str, object]  # a date, and a name or a seed that two files may share


@dataclass(frozen=True)
class EventIdentity:
    """What tells one event from another, whichever file holds it."""

    path: Path
    date: datetime.date | None
    name: str
    file_words: tuple[str, ...]  # of the file's name, if the event has no name of its own
    seed: str
    tables: dict[frozenset[str], object]  # who met in round 1, with the result; or else each placing

    @cached_property
    def keys(self) -> list[_Key]:
        named = [("name", self.name), ("seed", self.seed), ("file", self.file_words)]
        return [(self.date, kind, value) for kind, value in named if value]

    @cached_property
    def keys_of_originals(self) -> set[_Key]:
        """The keys under which its original may be filed: its own, and each run of words in its file's name."""
        words = self.file_words
        runs = (words[start:end] for end in range(len(words) + 1) for start in range(end))
        return {*self.keys, *((self.date, "file", run) for run in runs)}


class Copy(NamedTuple):
    """Two files that hold one event. The one with the shorter name is taken for the original."""

    original: Path
    copy: Path

    @property
    def problem(self) -> Problem:
        other = Place(display_path(self.original))
        fault = f"this file holds the same event as {other}, and one event can't count twice."
        advice = Hint("Keep the one with the right results, and remove the other.", "c8site remove FILE")
        return Problem(Place(display_path(self.copy)), "error", "same-event", fault, (advice,))


def identity_of(path: Path, event: Event) -> EventIdentity:
    tables: dict[frozenset[str], object] = {}
    for table in event.rounds[0].tables if event.rounds else ():
        match, names = decide(table, terms_of(event, 1)), list(map(name_key, table.players))
        games_won = frozenset(zip(names, match.score.wins, strict=False))
        tables[frozenset(names)] = match.over, name_key(match.winner or ""), games_won
    if has_placings_only(event):
        tables = {frozenset((name_key(p.name), f"#{p.final_place}")): True for p in event.players if p.final_place}
    words = () if "name" in event.stated else tuple(re.findall(r"[^\W_]+", name_key(path.stem)))
    return EventIdentity(path, event.settings.date, name_key(event.settings.name), words, event.settings.seed, tables)


def is_same_event(one: EventIdentity, other: EventIdentity) -> bool:
    """Whether two files hold one event.

    They must share the date and half of round 1, and either the name, or the seed and those results.
    """
    shared = one.tables.keys() & other.tables.keys()
    if one.date != other.date or not shared or 2 * len(shared) < min(len(one.tables), len(other.tables)):
        return False
    common = one.keys_of_originals.intersection(other.keys) | other.keys_of_originals.intersection(one.keys)
    if any(kind != "seed" for _, kind, _ in common):
        return True
    return one.seed == other.seed and all(one.tables[table] == other.tables[table] for table in shared)


def find_copies(identities: Iterable[EventIdentity]) -> list[Copy]:
    """Every file that repeats another. Only files that share a key and a table are compared, so the work is linear."""
    begun = sorted((one for one in identities if one.tables), key=lambda one: len(one.path.stem))
    sharers = Counter(key for one in begun for key in one.keys_of_originals)
    originals: dict[object, list[EventIdentity]] = {}
    copies = []

    def places(one: EventIdentity, keys: Iterable[_Key]) -> Iterator[object]:
        for key in (key for key in keys if sharers[key] > 1):
            yield from ((key, table, key[1] == "seed" and result) for table, result in one.tables.items())

    for one in begun:
        near = {other.path: other for place in places(one, one.keys_of_originals) for other in originals.get(place, ())}
        if same := [path for path, other in near.items() if is_same_event(one, other)]:
            copies.append(Copy(min(same), one.path))
        else:
            for place in places(one, one.keys):
                originals.setdefault(place, []).append(one)
    return copies
