"""Results and changes that an older copy of an event's file has overwritten, and putting them back.

A cloud drive or a forgotten spreadsheet window can save such a copy at any time. A result that c8site recorded is
missed whenever it is gone. Anything else, such as a drop or a result that was typed by hand, is missed only if all
that c8site did after it is gone too, so that a correction by hand is no loss.
"""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from c8site.club.remembered import name_digest
from c8site.editing import actions
from c8site.editing.last_written import (
    FactDigests,
    FactName,
    LastWritten,
    result_digest,
    reverted_facts,
    seating_digest,
    step_between,
)
from c8site.editing.summary import player_changes_in_words, result_in_words, setting_change_in_words
from c8site.load import Loaded, load
from c8site.model import Event, Round, Table
from c8site.names import nearest_choice
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, as_written
from c8site.problems import Hint, Place, Problem, Refused
from c8site.rules.schedule import format_of
from c8site.storage import digest, display_path, path_lock, read_bytes
from c8site.wording import capitalized, counted, listed

# The settings that bear on a pairing or a rank.
_SETTINGS = [
    key for key in SETTINGS if key.kind in ("number", "flag", "choice", "decimal") or key.key in ("season", "date")
]


class _KeptState(NamedTuple):
    """A state of the event that c8site wrote."""

    copy: Path
    event: Event  # with the names as the file spells them now
    respelt: dict[str, str]


class LostFact(NamedTuple):
    """A result, a seating, a setting or a fact of a player that c8site wrote, and the file no longer has."""

    fact: FactName
    what: str  # in words
    state: _KeptState  # the one that has it
    table: Table | None = None  # if it is a result
    mend: Callable[[Event], Event] | None = None  # if putting it back takes more than filling in what the file lacks
    is_doubtful: bool = False  # by itself it is more likely a correction by hand

    def __str__(self) -> str:
        return f"Round {self.fact.round}, {self.what}" if self.fact.round else capitalized(self.what)


def lost_in_words(lost: list[LostFact]) -> str:
    """Counts what is lost, as in "3 results and 1 other change"."""
    results = sum(bool(each.table) for each in lost)
    counts = {"result": results, "other change" if results else "change": len(lost) - results}
    return listed(counted(count, noun) for noun, count in counts.items() if count)


def find_lost(loaded: Loaded) -> list[LostFact]:
    """What c8site recorded and the file lacks. While it has errors, that may only be unreadable."""
    return _find(loaded, LastWritten(loaded.path)) if loaded.results else []


def lost_problems(loaded: Loaded) -> list[Problem]:
    """A warning that names the lost results, if there are any."""
    if not (lost := find_lost(loaded)):
        return []
    rounds = (
        f"{f'Round {n}' if n else 'Changes'}: {listed((each.what for each in its), most=20)}."
        for n, its in groupby(lost, lambda each: each.fact.round)
    )
    fault = f"this file has come back without {lost_in_words(lost)} that c8site recorded. {' '.join(rounds)}"
    them = "them" if len(lost) > 1 else "it"
    advice = f'"c8site recover" with this file puts {them} back. If you took {them} out yourself, add --discard.'
    return [Problem(Place(display_path(loaded.path)), "warning", "results-lost", fault, (Hint(advice, desk=""),))]


def note_written(before: Loaded, after: Loaded, *, is_put_back: bool = False) -> None:
    """Keeps the state that c8site has just written. What was lost already stays on offer."""
    last, seen = LastWritten(after.path), before if before.results else after
    lost = _find(seen, last)
    if seen.event and (last.watches_every_result or (last.watched and last.may_lack(before.data))):
        tables = FactDigests(seen.event).tables
        watched = tables if last.watches_every_result else last.watched
        last.watched = {fact: "" for fact in watched if _holds_result(tables.get(fact))}
        last.watches_every_result = False
    if lost:
        facts = FactDigests(seen.require_event())
        last.watched |= {each.fact: facts[each.fact] for each in lost}
    if before.event and after.event and (step := step_between(before.event, after.event)):
        for fact, (_, new) in step.items():
            last.watched.pop(fact, None)
            if new and fact.kind == "result":
                last.watched[fact] = ""
        if not is_put_back:  # putting back leads to where the log ends already
            last.steps.append(step)
    last.states += [digest(before.data), digest(after.data)]
    last.results = _results_by_round(after.event) if after.event else []
    facts_lost, still = {each.fact for each in lost}, _find(after, last, is_sure=True) if lost else []
    last.save(after.data, {each.state.copy for each in still if each.fact in facts_lost})


def _results_by_round(event: Event) -> list[int]:
    return [sum(table.has_outcome for table in round_.tables) for round_ in event.rounds]


def accept_as_it_is(loaded: Loaded) -> Path | None:
    """Stops offering what is lost, because the organizer meant the file to be without it. Gives a copy that has it."""
    with path_lock(loaded.path):
        if not (lost := _find(loaded, last := LastWritten(loaded.path))):
            return None
        copy = last.set_aside(min((each.state.copy for each in lost), key=last.copies().index))
        for each in lost:
            last.watched.pop(each.fact, None)
        last.steps, last.states = [], []
        last.save(loaded.data)
        return copy


def _respellings(kept: Event, now: Event) -> dict[str, str]:
    """The names that have been corrected since: in one place of the list, and either alike or in the same rounds."""

    def rounds_of(event: Event, name: str) -> list[bool]:
        return [name in round_.players for round_ in event.rounds[: min(len(kept.rounds), len(now.rounds))]]

    old, new = ([player.name for player in each.players] for each in (kept, now))
    gone, come = set(old) - set(new), set(new) - set(old)
    pairs = ((a, b) for a, b in zip(old, new, strict=False) if a in gone and b in come)
    return {
        a: b
        for a, b in pairs
        if nearest_choice(a, [b]) or (any(its := rounds_of(kept, a)) and its == rounds_of(now, b))
    }


def _holds_result(table: Table | None, stale: str = "") -> bool:
    """Whether a table has a result, or may have one, other than that of the digest `stale`."""
    return bool(table and (table.has_outcome or table.misread) and not (stale and result_digest(table) == stale))


@lru_cache(maxsize=2)
def _event_in(path: Path, data: bytes) -> Event | None:
    return load(path, data).event


def _is_still_the_same_event(kept: Event, now: Event) -> bool:
    """Tells an event from another for which its file is used again."""
    shared = {player.name for player in kept.players} & {player.name for player in now.players}
    openings = [{t.players for r in each.rounds[:1] for t in r.tables} for each in (kept, now)]
    has_its_players = len(shared) * 2 >= min(len(kept.players), len(now.players))
    return has_its_players and bool(kept.settings.date == now.settings.date or openings[0] & openings[1])


def _states(path: Path, now: Event, last: LastWritten, *, is_sure: bool) -> Iterator[_KeptState]:
    """The kept states of this event, newest first. `is_sure` says that the file is known to hold the same event."""
    for copy in last.copies():
        with contextlib.suppress(Refused):
            if (kept := _event_in(path, read_bytes(copy))) and (is_sure or _is_still_the_same_event(kept, now)):
                yield _KeptState(copy, kept.renamed(respelt := _respellings(kept, now)), respelt)


def _suspects(now: FactDigests, last: LastWritten, gone_back: set[FactName]) -> set[FactName]:
    """The facts that may be lost."""
    # A round that has lost its only pairing is plain to see, and comes out the same when it is paired again.
    facts = {fact for fact in gone_back if now[fact] or fact.kind != "seating"}
    for fact, stale in last.watched.items():
        if not _holds_result(now.tables.get(fact), stale) if fact.kind == "result" else now[fact] == stale:
            facts.add(fact)
    return facts


def _find(loaded: Loaded, last: LastWritten, *, is_sure: bool = False) -> list[LostFact]:
    """Compares a file with the kept states, wherever the log or the watch list suggests a loss."""
    if loaded.event is None or not last.may_lack(loaded.data):
        return []
    now, is_older = FactDigests(loaded.event), last.is_older_state(loaded.data)
    gone_back = reverted_facts(last.steps, now)
    missed = _suspects(now, last, gone_back)
    has_fewer = any(has < had for has, had in zip_longest(_results_by_round(now.event), last.results, fillvalue=0))
    misses_any_result = is_older or last.watches_every_result or (gone_back and has_fewer)
    if not (missed or misses_any_result):  # then the kept states need not be read
        return []
    # A file that is used again has its facts cleared, and does not get their earlier values back.
    is_sure = is_sure or is_older or len(last.copies()) > 1 or any(now[fact] for fact in gone_back)
    lost: dict[FactName, LostFact] = {}
    for state in _states(loaded.path, now.event, last, is_sure=is_sure):
        kept = FactDigests(state.event)
        if state.copy == last.copy and misses_any_result:
            missed |= {fact for fact in kept.tables if not _holds_result(now.tables.get(fact)) and kept[fact]}
            missed |= set(step_between(state.event, now.event) if is_older else ())
        found = [*_lost_results(now, kept, state, missed), *_lost_seatings(now.event, state, missed)]
        if len(now.event.rounds) <= len(state.event.rounds):  # or the event has gone on as the file has it
            found += [*_lost_settings(now, kept, state, missed), *_lost_players(now, kept, state, missed)]
        lost = {each.fact: each for each in found} | lost
    if not is_older and all(each.is_doubtful and each.fact not in last.watched for each in lost.values()):
        return []
    return sorted(lost.values(), key=lambda each: (each.fact.round, each.fact.table))


def _lost_results(now: FactDigests, kept: FactDigests, state: _KeptState, missed: set[FactName]) -> Iterator[LostFact]:
    """Finds the `missed` results that one kept state has otherwise, and takes them off that list."""
    rounds, several_tables = now.event.rounds, format_of(now.event).any_order
    seats = {(r.number, name): t for r in rounds for t in r.tables for name in t.players}
    by_players = {(r.number, frozenset(t.players)): t for r in rounds for t in r.tables}
    for fact, table in kept.tables.items():
        if fact not in missed or kept[fact] == now[fact]:
            continue
        missed.remove(fact)
        own = by_players.get((fact.round, frozenset(table.players)))
        if not kept[fact]:
            if own is now.tables[fact]:
                words = f"table {fact.table}, cleared the result of {' v '.join(table.players)}"
                yield LostFact(fact, words, state, table, is_doubtful=True)
            continue
        # Its players may sit at a table of another number now, in other seats, or have played others.
        if own:
            is_held = _holds_result(own, now[fact]) or result_digest(own.reseated(table.players)) == kept[fact]
        else:
            is_held = not several_tables and any(_holds_result(seats.get((fact.round, n))) for n in table.players)
        if not is_held:
            yield LostFact(fact, f"table {fact.table}, {result_in_words(state.event, fact.round, table)}", state, table)


def _lost_seatings(now: Event, state: _KeptState, missed: set[FactName]) -> Iterator[LostFact]:
    """Finds the rounds that have an earlier seating again, unless one of its tables has been played since."""
    for back, meant in zip(now.rounds, state.event.rounds, strict=False):
        if (fact := FactName("seating", round=back.number)) in missed and seating_digest(back) != seating_digest(meant):
            tables = {frozenset(table.players) for table in meant.tables}
            if all(frozenset(table.players) in tables for table in back.tables if table.has_outcome):
                yield LostFact(fact, "a change of who plays whom", state)


def _lost_settings(now: FactDigests, kept: FactDigests, state: _KeptState, missed: set[FactName]) -> Iterator[LostFact]:
    for setting in _SETTINGS:
        meant, has = (getattr(each.event.settings, setting.attribute) for each in (kept, now))
        if (fact := FactName("setting", setting.key)) in missed and meant != has:
            mend = partial(actions.change_settings, typed={setting.key: str(as_written(meant)) if kept[fact] else ""})
            yield LostFact(fact, setting_change_in_words(state.event, setting), state, mend=mend)


def _lost_players(now: FactDigests, kept: FactDigests, state: _KeptState, missed: set[FactName]) -> Iterator[LostFact]:
    """Finds the arrivals, removals and renames that are gone, and facts such as check-ins and drops."""
    for who, player in kept.players.items():
        if back := now.players.get(who):
            for key in PLAYER_KEYS:
                if (fact := FactName("player key", key.key, who)) in missed:
                    meant = {key.attribute: getattr(player, key.attribute)}
                    for words in player_changes_in_words(back, replace(back, **meant), state.event):
                        yield LostFact(fact, words, state, mend=partial(_with_facts, name=back.name, facts=meant))
        elif (fact := FactName("listed", player=who)) in missed:
            # Another name that is new may be theirs, corrected.
            yield LostFact(
                fact, f"added {player.name}", state, is_doubtful=not now.players.keys() <= kept.players.keys()
            )
    for who, player in now.players.items():
        if (fact := FactName("listed", player=who)) in missed and who not in kept.players and not now.event.rounds:
            yield LostFact(fact, f"removed {player.name}", state, mend=partial(_without_player, name=player.name))
    for new, old in state.respelt.items():
        if (fact := FactName("listed", player=name_digest(old))) in missed:
            yield LostFact(fact, f"renamed {old} to {new}", state, mend=partial(Event.renamed, names={old: new}))


def _with_facts(event: Event, name: str, facts: dict[str, Any]) -> Event:
    return replace(event, players=tuple(replace(p, **facts) if p.name == name else p for p in event.players))


def _without_player(event: Event, name: str) -> Event:
    """Removes a player whom the rounds that are put back were paired without."""
    return replace(actions.remove_player(replace(event, rounds=()), name), rounds=event.rounds)


def with_lost_put_back(loaded: Loaded) -> Event:
    """The event as it is now, with all that is lost in it.

    With lost results come the pairings, players and settings that they rest on. No other result is replaced.
    """
    event, lost = loaded.require_event(), find_lost(loaded)
    for copy, state in {each.state.copy: each.state.event for each in lost}.items():
        rounds = {round_.number: round_ for round_ in event.rounds}
        for kept in state.rounds:
            its = [each for each in lost if each.state.copy == copy and each.fact.round == kept.number]
            if its or kept.number not in rounds:
                rounds[kept.number] = _merged(rounds.get(kept.number, Round(kept.number)), kept, its)
        arrivals = {each.fact.player for each in lost if each.state.copy == copy and each.fact.kind == "listed"}
        whole = replace(event, rounds=tuple(rounds[n] for n in sorted(rounds)))
        if [r.players for r in whole.rounds] != [r.players for r in event.rounds]:
            whole = _with_blanks_filled(whole, state)
        event = _with_arrivals(whole, state, arrivals)
    for each in sorted(lost, key=lambda each: each.fact.kind == "listed"):  # a player's facts, and then their rename
        event = each.mend(event) if each.mend else event
    return event


def _merged(now: Round, kept: Round, lost: list[LostFact]) -> Round:
    """A round with its lost results in it, and with its kept pairing if that was lost too."""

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
    tables = (present[key] if key in played else table for key, table in earlier.items())
    return replace(now, tables=tuple(tables), byes=kept.byes)


def _with_arrivals(event: Event, kept: Event, lost: set[str]) -> Event:
    """Adds the players who are lost, who came late, or who have a seat in what was put back."""
    seated, known = {name for round_ in event.rounds for name in round_.players}, {p.name for p in event.players}
    wanted = (p for p in kept.players if p.name in seated or p.joined or name_digest(p.name) in lost)
    return replace(event, players=(*event.players, *(player for player in wanted if player.name not in known)))


def _with_blanks_filled(event: Event, kept: Event) -> Event:
    """Fills in the settings and the players' facts that the file leaves out, since a pairing may rest on them."""
    earlier = {player.name: player for player in kept.players}
    players = [actions.with_blanks_from(player, earlier.get(player.name, player)) for player in event.players]
    too_few = len(event.rounds) > (event.settings.rounds or len(event.rounds))
    keys = [
        k for k in SETTINGS if k.key in kept.stated and (k.key not in event.stated or (too_few and k.key == "rounds"))
    ]
    settings = replace(event.settings, **{key.attribute: getattr(kept.settings, key.attribute) for key in keys})
    stated = {**event.stated, **{key.key: kept.stated[key.key] for key in keys}}
    return replace(event, settings=settings, stated=stated, players=tuple(players))
