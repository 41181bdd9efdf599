"""Results that c8site recorded and that an older copy of the file has since overwritten, and putting them back.

A cloud drive or a forgotten spreadsheet window can save such a copy at any time. So c8site keeps, beside an event's
undo copies, the file as it last wrote it and a list of the tables whose results it recorded. Results that were only
ever typed by hand are not watched, and a result that is corrected by hand is no loss.
"""

import contextlib
import json
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from c8site.editing.actions import with_blanks_from
from c8site.editing.history import UNDO_FOLDER, History
from c8site.editing.summary import result_in_words
from c8site.load import Loaded, load
from c8site.model import Event, Round, Table
from c8site.parse.keys import SETTINGS
from c8site.problems import Hint, Place, Problem, Refused
from c8site.rules.schedule import format_of
from c8site.storage import atomic_write, digest, display_path, exclusive, read_bytes
from c8site.wording import counted, listed

RECENT = 14 * 24 * 3600  # seconds for which a command about the whole site looks for an event's lost results

# The tables whose results c8site recorded, as "ROUND:TABLE". Each has the digests of the results that it replaced.
Watched = dict[str, list[str]]


class LostResult(NamedTuple):
    """A table as c8site wrote it, whose result the file no longer has."""

    round: int
    number: int
    table: Table
    event: Event  # the state that has it, with the names as the file spells them now
    copy: Path  # the file that holds that state

    def __str__(self) -> str:
        return f"table {self.number}, {result_in_words(self.event, self.round, self.table)}"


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


def find_lost(loaded: Loaded) -> list[LostResult]:
    """The results that c8site recorded and the file lacks. While it has errors, they may only be unreadable."""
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
    rounds = (f"Round {n}: {listed(its, most=20)}." for n, its in groupby(lost, lambda each: each.round))
    fault = f"this file has come back without {counted(len(lost), 'result')} that c8site recorded. {' '.join(rounds)}"
    them = "them" if len(lost) > 1 else "it"
    advice = f'"c8site recover" with this file puts {them} back. If you took {them} out yourself, add --discard.'
    return [Problem(Place(display_path(loaded.path)), "warning", "results-lost", fault, (Hint(advice, desk=""),))]


def note_written(before: Loaded, after: Loaded) -> None:
    """Keeps the state that c8site has just written. Results that were lost already stay on offer."""
    store = _Store(after.path)
    if before.event and after.event:
        _watch_changes(store.watched, before.event, after.event)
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


def note_replaced(path: Path, before: bytes | None, after: bytes | None) -> None:
    """Keeps the state that a change to the whole site has written, so that it is not taken for an older copy."""
    if _Store(path).watched:
        if before and after:
            note_written(load(path, before), load(path, after))
        else:
            forget(path)


def accept_as_it_is(loaded: Loaded) -> None:
    """Stops offering the lost results, because the organizer meant the file to be without them."""
    with exclusive(loaded.path):
        store = _Store(loaded.path)
        for each in _find(loaded, store):
            del store.watched[f"{each.round}:{each.number}"]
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


def _watch_changes(watched: Watched, before: Event, after: Event) -> None:
    same = {old.number for old, new in zip(before.rounds, after.rounds, strict=False) if old == new}
    old, new = (_tables(*(r for r in event.rounds if r.number not in same)) for event in (before, after))
    for key in old | new:
        was, now = (t if t and t.has_outcome else None for t in (old.get(key), new.get(key)))
        if was and not now:
            watched.pop(key, None)
        elif now and was != now and (was and _outcome(was)) != _outcome(now):
            replaced = {*watched.get(key, ()), *([_outcome(was)] if was else ())}
            watched[key] = sorted(replaced - {_outcome(now)})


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
            old, new = ([player.name for player in each.players] for each in (event, now))
            gone, come = set(old) - set(new), set(new) - set(old)
            event = event.renamed({a: b for a, b in zip(old, new, strict=False) if a in gone and b in come})
            openings = [{t.players for r in each.rounds[:1] for t in r.tables} for each in (event, now)]
            if event.settings.date == now.settings.date or openings[0] & openings[1]:
                yield copy, event


def _find(loaded: Loaded, store: _Store) -> list[LostResult]:
    if (now := loaded.event) is None:
        return []
    tables = _tables(*now.rounds)
    missing = {key for key, replaced in store.watched.items() if not _holds_result(tables.get(key), replaced)}
    seats = {(r.number, name): t for r in now.rounds for t in r.tables for name in t.players} if missing else {}
    by_players = {(r.number, frozenset(t.players)): t for r in now.rounds for t in r.tables} if missing else {}
    lost, several_tables = [], format_of(now).any_order
    for copy, event in _states(loaded, now, store) if missing else ():
        for key, table in _tables(*event.rounds).items():
            if key not in missing or not _holds_result(table, store.watched[key]):
                continue
            missing.remove(key)
            round_, number = map(int, key.split(":"))
            # Its players may sit at a table of another number now, or have played others.
            own = by_players.get((round_, frozenset(table.players)))
            theirs = [own] if own or several_tables else [seats.get((round_, name)) for name in table.players]
            if not any(_holds_result(each, store.watched[key] if own else []) for each in theirs):
                lost.append(LostResult(round_, number, table, event, copy))
    return sorted(lost, key=lambda each: each[:2])


def put_back(loaded: Loaded) -> Event:
    """The event as it is now, with the lost results in it.

    With them come the pairings, players and settings that the file has lost too. No other result is replaced.
    """
    event, lost = loaded.require_event(), find_lost(loaded)
    for state in {each.copy: each.event for each in lost}.values():
        rounds = {round_.number: round_ for round_ in event.rounds}
        for kept in state.rounds:
            its = [each.table for each in lost if each.event is state and each.round == kept.number]
            if its or kept.number not in rounds:
                rounds[kept.number] = _merged(rounds.get(kept.number, Round(kept.number)), kept, its)
        event = _with_blanks_filled(replace(event, rounds=tuple(rounds[n] for n in sorted(rounds))), state)
    return event


def _merged(now: Round, kept: Round, lost: list[Table]) -> Round:
    def by_players(*tables: Table) -> dict[frozenset[str], Table]:
        return {frozenset(table.players): table for table in tables}

    present, earlier, wanted = by_players(*now.tables), by_players(*kept.tables), by_players(*lost)
    for key in present.keys() & wanted.keys():
        present[key] = replace(wanted[key], number=present[key].number, place=present[key].place)
    played = {key for key, table in present.items() if table.has_outcome}
    if (wanted.keys() <= present.keys() and now.tables) or not played <= earlier.keys():
        return replace(now, tables=tuple(present.values()))
    # The pairing was lost too.
    tables = (present[key] if key in played else table for key, table in earlier.items())
    return replace(now, tables=tuple(tables), byes=kept.byes)


def _with_blanks_filled(event: Event, kept: Event) -> Event:
    earlier = {player.name: player for player in kept.players}
    players = [with_blanks_from(player, earlier.pop(player.name, player)) for player in event.players]
    seated = {name for round_ in event.rounds for name in round_.players}
    players += [player for name, player in earlier.items() if name in seated or player.joined]
    too_few = len(event.rounds) > (event.settings.rounds or len(event.rounds))
    keys = [
        k for k in SETTINGS if k.key in kept.stated and (k.key not in event.stated or (too_few and k.key == "rounds"))
    ]
    settings = replace(event.settings, **{key.attribute: getattr(kept.settings, key.attribute) for key in keys})
    stated = {**event.stated, **{key.key: kept.stated[key.key] for key in keys}}
    return replace(event, settings=settings, stated=stated, players=tuple(players))
