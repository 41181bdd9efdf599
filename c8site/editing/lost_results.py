"""Results that c8site recorded and that an older copy of the file has since overwritten, and putting them back.

A cloud drive or a forgotten spreadsheet window can save such a copy at any time. So c8site keeps, beside an event's
undo copies, the file as it last wrote it and a list of what it recorded there: results, and whatever decides who plays
whom. What was only ever typed by hand is not watched, and what is corrected by hand is no loss.
"""

import contextlib
import json
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, zip_longest
from pathlib import Path
from typing import NamedTuple

from c8site.editing.actions import with_blanks_from
from c8site.editing.history import UNDO_FOLDER, History
from c8site.editing.summary import player_in_words, result_in_words
from c8site.load import Loaded, load
from c8site.model import Event, Player, Round, Table
from c8site.names import name_key
from c8site.parse.keys import SETTINGS
from c8site.problems import Hint, Place, Problem, Refused
from c8site.rules.schedule import format_of
from c8site.storage import atomic_write, digest, display_path, exclusive, read_bytes
from c8site.wording import counted, listed

RECENT = 14 * 24 * 3600  # seconds for which a command about the whole site looks for an event's lost results

_ATTENDANCE = ("checked_in", "dropped_after", "disqualified", "sits_out")

# What c8site recorded. A table's result, as "ROUND:TABLE", has the digests of the results that it replaced, and a round
# that was seated again, as "seats:ROUND", those of its earlier seatings. A player, as "player:DIGEST", has the facts
# that were set, and "name" if c8site added them.
Watched = dict[str, list[str]]


class Lost(NamedTuple):
    """A result, a seating or a player's attendance that c8site wrote, and the file no longer has."""

    key: str  # in `Watched`
    what: str  # in words
    event: Event  # the state that has it, with the names as the file spells them now
    copy: Path  # the file that holds that state
    round: int = 0
    table: Table | None = None  # if it is a result

    def __str__(self) -> str:
        return f"Round {self.round}, {self.what}" if self.round else self.what


def count_lost(lost: list[Lost]) -> str:
    """Counts what is lost, as in "3 results and 1 other change"."""
    results = sum(bool(each.table) for each in lost)
    counts = {"result": results, "other change" if results else "change": len(lost) - results}
    return listed(counted(count, noun) for noun, count in counts.items() if count)


class _Store:
    """The files in an event's undo folder that this module keeps."""

    def __init__(self, path: Path) -> None:
        history = History(path)
        self.folder, self.ending = history.folder, history.ending
        self.index, self.written = self.folder / "written.json", self.folder / f"written{self.ending}"
        try:
            stored = json.loads(self.index.read_bytes())
            self.intact, self.watched = str(stored["intact"]), {key: list(old) for key, old in stored["tables"].items()}
        except (OSError, ValueError, TypeError, LookupError, AttributeError):
            self.intact, self.watched = "", Watched()  # `intact` is the digest of a state that lacks no result

    def copies(self) -> list[Path]:
        """The state last written, then the earlier ones whose results have not been put back yet."""
        return [self.written, *sorted(self.folder.glob(f"overwritten-*{self.ending}"), reverse=True)]


def find_lost(loaded: Loaded) -> list[Lost]:
    """What c8site recorded and the file lacks. While it has errors, that may only be unreadable."""
    if loaded.results is None:
        return []
    store = _Store(loaded.path)
    return _find(loaded, store) if store.watched and store.intact != digest(loaded.data) else []


def recently_written(root: Path) -> list[Path]:
    """The events in which c8site has lately recorded a result, and that something else has saved since."""
    indexes = (index for index in (root / UNDO_FOLDER).rglob("written.json"))
    paths = (
        root / i.parent.relative_to(root / UNDO_FOLDER) for i in indexes if i.stat().st_mtime > time.time() - RECENT
    )
    return sorted(path for path in paths if path.is_file() and may_have_lost(path))


def may_have_lost(path: Path) -> bool:
    """Whether something else has saved a file since c8site recorded a result in it. The event is not read."""
    store = _Store(path)
    return bool(store.watched) and store.intact != digest(read_bytes(path))


def lost_problems(loaded: Loaded) -> list[Problem]:
    """A warning that names the lost results, if there are any."""
    if not (lost := find_lost(loaded)):
        return []
    rounds = (
        f"{f'Round {n}' if n else 'Players'}: {listed((each.what for each in its), most=20)}."
        for n, its in groupby(lost, lambda each: each.round)
    )
    fault = f"this file has come back without {count_lost(lost)} that c8site recorded. {' '.join(rounds)}"
    them = "them" if len(lost) > 1 else "it"
    advice = f'"c8site recover" with this file puts {them} back. If you took {them} out yourself, add --discard.'
    return [Problem(Place(display_path(loaded.path)), "warning", "results-lost", fault, (Hint(advice, desk=""),))]


def note_written(before: Loaded, after: Loaded) -> None:
    """Keeps the state that c8site has just written. Results that were lost already stay on offer."""
    store = _Store(after.path)
    if before.event and after.event:
        _watch_results(store.watched, before.event, after.event)
        _watch_seats(store.watched, before.event, after.event)
        _watch_players(store.watched, before.event, after.event)
    lost = _find(after, store) if store.intact != digest(before.data) else []
    with contextlib.suppress(OSError, Refused):  # the change itself is made, and must not be reported as failed
        store.folder.mkdir(parents=True, exist_ok=True)
        needed = {each.copy for each in lost}
        for copy in store.copies():
            if copy not in needed and copy != store.written:
                copy.unlink()
        if store.written in needed:
            store.written.replace(store.folder / f"overwritten-{time.time_ns()}{store.ending}")
        if not store.watched:
            _delete(store)
            return
        index = {"intact": "" if lost else digest(after.data), "tables": store.watched}
        # The event's own file is safely on the disk by now, so a tap need not wait for these to be.
        for path, data in ((store.written, after.data), (store.index, json.dumps(index).encode())):
            path.unlink(missing_ok=True)
            path.write_bytes(data)


def note_replaced(path: Path, before: bytes | None, after: bytes | None, *, may_have_results: bool) -> None:
    """Keeps the state that a change to the whole site has written, so that it is not taken for an older copy.

    New results in it, such as those from another laptop, are watched from now on.
    """
    if may_have_results or _Store(path).watched:
        if before and after:
            note_written(load(path, before), load(path, after))
        else:
            forget(path)


def accept_as_it_is(loaded: Loaded) -> None:
    """Stops offering the lost results, because the organizer meant the file to be without them."""
    with exclusive(loaded.path):
        store = _Store(loaded.path)
        for each in _find(loaded, store):
            del store.watched[each.key]
        if store.index.exists():
            atomic_write(store.index, json.dumps({"intact": "", "tables": store.watched}).encode())


def forget(path: Path) -> None:
    """Stops watching a file, because another event or another version has been put in its place."""
    _delete(_Store(path))


def _delete(store: _Store) -> None:
    for path in (store.index, *store.copies()):
        path.unlink(missing_ok=True)


def _outcome(table: Table) -> str:
    """A digest of a table's result that holds no name, so that a rename does not change it."""
    named = [[seat == name for seat in table.players] for name in (table.winner, table.sudden_death, *table.forfeits)]
    return digest(repr((table.wins, table.drawn_games, table.game_points, table.games, table.cards, named)).encode())


def _tables(*rounds: Round) -> dict[str, Table]:
    return {f"{r.number}:{n}": table for r in rounds for n, table in zip(r.table_numbers, r.tables, strict=True)}


def _watch_results(watched: Watched, before: Event, after: Event) -> None:
    same = {old.number for old, new in zip(before.rounds, after.rounds, strict=False) if old == new}
    old, new = (_tables(*(r for r in event.rounds if r.number not in same)) for event in (before, after))
    for key in old | new:
        was, now = (t if t and t.has_outcome else None for t in (old.get(key), new.get(key)))
        if was and not now:
            watched.pop(key, None)
        elif now and was != now and (was and _outcome(was)) != _outcome(now):
            replaced = {*watched.get(key, ()), *([_outcome(was)] if was else ())}
            watched[key] = sorted(replaced - {_outcome(now)})


def _seating(round_: Round) -> str:
    return digest(repr(sorted(sorted(map(name_key, table.players)) for table in round_.tables)).encode())


def _watch_seats(watched: Watched, before: Event, after: Event) -> None:
    """Watches only a round that is seated again. A lost first pairing is plain to see, and comes out the same."""
    for old, new in zip_longest(before.rounds, after.rounds):
        if old and not new:
            watched.pop(f"seats:{old.number}", None)
        elif old and old.tables and old.players != new.players:
            key = f"seats:{new.number}"
            watched[key] = sorted({*watched.get(key, ()), _seating(old)} - {_seating(new)})


def _player_key(name: str) -> str:
    return f"player:{digest(name_key(name).encode())}"


def _attendance(player: Player) -> set[str]:
    blank = Player(player.name)
    return {fact for fact in _ATTENDANCE if getattr(player, fact) != getattr(blank, fact)}


def _watch_players(watched: Watched, before: Event, after: Event) -> None:
    if before.players == after.players:
        return
    old = {player.name: player for player in _respelt(before, after).players}
    for player in after.players:
        if (was := old.get(player.name)) != player:
            key, facts = _player_key(player.name), _attendance(player)
            new = facts - _attendance(was) if was else {"name", *facts}
            watched[key] = sorted(({*watched.get(key, ())} & {"name", *facts}) | new)


def _respelt(event: Event, now: Event) -> Event:
    """An earlier state of an event, with each name that has been corrected since as it is now."""
    old, new = ([player.name for player in each.players] for each in (event, now))
    gone, come = set(old) - set(new), set(new) - set(old)
    return event.renamed({a: b for a, b in zip(old, new, strict=False) if a in gone and b in come})


def _holds_result(table: Table | None, replaced: list[str]) -> bool:
    return bool(table and (table.has_outcome or table.misread) and not (replaced and _outcome(table) in replaced))


@lru_cache(maxsize=2)
def _event_in(path: Path, data: bytes) -> Event | None:
    return load(path, data).event


def _states(loaded: Loaded, now: Event, store: _Store) -> Iterator[tuple[Path, Event]]:
    """The kept states of this event, newest first. A file that was used again for another event has none."""
    for copy in store.copies():
        with contextlib.suppress(Refused):
            if (event := _event_in(loaded.path, read_bytes(copy))) is None:
                continue
            event = _respelt(event, now)
            openings = [{t.players for r in each.rounds[:1] for t in r.tables} for each in (event, now)]
            if event.settings.date == now.settings.date or openings[0] & openings[1]:
                yield copy, event


def _find(loaded: Loaded, store: _Store) -> list[Lost]:
    if (now := loaded.event) is None:
        return []
    lost: dict[str, Lost] = {}
    tables = _tables(*now.rounds)
    missing = {
        key: its for key, its in store.watched.items() if key[0].isdigit() and not _holds_result(tables.get(key), its)
    }
    for copy, kept in _states(loaded, now, store):
        found = [*_lost_results(now, kept, copy, missing), *_lost_seatings(now, kept, copy, store.watched)]
        if len(now.rounds) <= len(kept.rounds):  # or the event has gone on as the file has it
            found += _lost_players(now, kept, copy, store.watched)
        lost = {each.key: each for each in found} | lost
    return sorted(lost.values(), key=lambda each: (each.round, len(each.key), each.key if each.round else each.what))


def _lost_results(now: Event, kept: Event, copy: Path, missing: Watched) -> Iterator[Lost]:
    """Finds the `missing` results that one kept state has, and takes them off that list."""
    seats = {(r.number, name): t for r in now.rounds for t in r.tables for name in t.players} if missing else {}
    by_players = {(r.number, frozenset(t.players)): t for r in now.rounds for t in r.tables} if missing else {}
    several_tables = format_of(now).any_order
    for key, table in _tables(*kept.rounds).items() if missing else ():
        if key not in missing or not _holds_result(table, missing[key]):
            continue
        replaced, (round_, number) = missing.pop(key), map(int, key.split(":"))
        # Its players may sit at a table of another number now, or have played others.
        own = by_players.get((round_, frozenset(table.players)))
        theirs = [own] if own or several_tables else [seats.get((round_, name)) for name in table.players]
        if not any(_holds_result(each, replaced if own else []) for each in theirs):
            yield Lost(key, f"table {number}, {result_in_words(kept, round_, table)}", kept, copy, round_, table)


def _lost_seatings(now: Event, kept: Event, copy: Path, watched: Watched) -> Iterator[Lost]:
    """Finds the rounds that have an earlier seating again, unless one of its tables has been played since."""
    for back, meant in zip(now.rounds, kept.rounds, strict=False):
        earlier = watched.get(key := f"seats:{back.number}")
        if earlier and _seating(back) in earlier and _seating(meant) not in earlier:
            tables = {frozenset(table.players) for table in meant.tables}
            if all(frozenset(table.players) in tables for table in back.tables if table.has_outcome):
                yield Lost(key, "a change of who plays whom", kept, copy, back.number)


def _lost_players(now: Event, kept: Event, copy: Path, watched: Watched) -> Iterator[Lost]:
    """Finds the arrivals, check-ins and drops that are gone. A check-in matters only until round 1 is paired."""
    present, known = {player.name: player for player in now.players}, {player.name for player in kept.players}
    for player in kept.players:
        facts = set(watched.get(key := _player_key(player.name), ())) - ({"checked_in"} if now.rounds else set())
        if back := present.get(player.name):
            gone = facts & _attendance(player) - _attendance(back)
            meant = replace(back, **{fact: getattr(player, fact) for fact in gone})
            if gone:
                yield Lost(key, listed(player_in_words(back, meant, format_of(now).any_order)), kept, copy)
        elif "name" in facts and present.keys() <= known:  # or they may be there under another spelling
            yield Lost(key, f"added {player.name}", kept, copy)


def put_back(loaded: Loaded) -> Event:
    """The event as it is now, with the lost results in it.

    With them come the pairings, players and settings that the file has lost too. No other result is replaced.
    """
    event, lost = loaded.require_event(), find_lost(loaded)
    for state in {each.copy: each.event for each in lost}.values():
        rounds = {round_.number: round_ for round_ in event.rounds}
        for kept in state.rounds:
            its = [each for each in lost if each.event is state and each.round == kept.number]
            if its or kept.number not in rounds:
                rounds[kept.number] = _merged(rounds.get(kept.number, Round(kept.number)), kept, its)
        event = replace(event, rounds=tuple(rounds[n] for n in sorted(rounds)))
        event = _with_blanks_filled(event, state, {each.key for each in lost})
    return event


def _merged(now: Round, kept: Round, lost: list[Lost]) -> Round:
    def by_players(*tables: Table) -> dict[frozenset[str], Table]:
        return {frozenset(table.players): table for table in tables}

    present, earlier = by_players(*now.tables), by_players(*kept.tables)
    wanted = by_players(*(each.table for each in lost if each.table))
    for key in present.keys() & wanted.keys():
        present[key] = replace(wanted[key], number=present[key].number, place=present[key].place)
    played = {key for key, table in present.items() if table.has_outcome}
    has_its_seats = now.tables and wanted.keys() <= present.keys() and all(each.table for each in lost)
    if has_its_seats or not played <= earlier.keys():
        return replace(now, tables=tuple(present.values()))
    # The pairing was lost too.
    tables = (present[key] if key in played else table for key, table in earlier.items())
    return replace(now, tables=tuple(tables), byes=kept.byes)


def _with_blanks_filled(event: Event, kept: Event, lost: set[str]) -> Event:
    earlier = {player.name: player for player in kept.players}
    players = [with_blanks_from(player, earlier.pop(player.name, player)) for player in event.players]
    seated = {name for round_ in event.rounds for name in round_.players}
    players += [
        player for name, player in earlier.items() if name in seated or player.joined or _player_key(name) in lost
    ]
    too_few = len(event.rounds) > (event.settings.rounds or len(event.rounds))
    keys = [
        k for k in SETTINGS if k.key in kept.stated and (k.key not in event.stated or (too_few and k.key == "rounds"))
    ]
    settings = replace(event.settings, **{key.attribute: getattr(kept.settings, key.attribute) for key in keys})
    stated = {**event.stated, **{key.key: kept.stated[key.key] for key in keys}}
    return replace(event, settings=settings, stated=stated, players=tuple(players))
