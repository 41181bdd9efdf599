"""Changes to an event's settings, players and results. Each is a pure function from event to event."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from c8site.editing.typed import Typed, find_players, read_keys, read_name, read_table
from c8site.model import Event, Player, Round, Table
from c8site.names import name_key, nearest_choice
from c8site.parse import limits
from c8site.parse.dates import time_in_date
from c8site.parse.event import with_defaults
from c8site.parse.keys import OUTCOME_KEYS, PLAYER_KEYS, SETTINGS
from c8site.problems import Refused, field_place, refuse
from c8site.rules import pods
from c8site.rules.attendance import attendance, has_begun
from c8site.rules.results import Results
from c8site.rules.schedule import decide_rounds, format_of
from c8site.validate.pairing import check_draft_seating
from c8site.wording import listed, quoted


def change_settings(event: Event, typed: Typed) -> Event:
    """Changes settings. The default seed depends on the name and date, so a change to either writes it out."""
    old, stated = event.settings, dict(event.stated)
    if not typed.get("time") and (time := time_in_date(typed.get("date", ""))):
        typed = {**typed, "time": f"{time:%H:%M}"}
    given = {key.attribute: getattr(old, key.attribute) for key in SETTINGS if key.key in stated}
    for key, value in read_keys(event, SETTINGS, typed).items():
        if value in (None, ""):
            given.pop(key.attribute, None)
            stated.pop(key.key, None)
        elif value != getattr(old, key.attribute) or key.key not in stated:
            given[key.attribute], stated[key.key] = value, field_place(key.key)
    stem = event.place.file.rpartition("/")[2].rpartition(".")[0]
    new = with_defaults(given, stem)
    if "seed" not in stated and "seed" not in typed and new.seed != old.seed:
        new, stated["seed"] = replace(new, seed=old.seed), field_place("seed")
    return replace(event, settings=new, stated=stated, unread=event.unread.difference(typed))


def round_to_join(event: Event) -> int:
    """The round in which someone who arrives now can first play. A knock-out's first can still be paired again."""
    if not event.rounds:
        return 1
    last = decide_rounds(event)[-1]
    if format_of(event).any_order and not last.terms.knockout:
        return 1
    if last.terms.knockout:
        is_open = last.number == 1 and not any(table.has_outcome for table in last.round.tables)
    else:
        is_open = not (last.over and last.matches)
    return len(event.rounds) + (0 if is_open else 1)


def taken_name_keys(event: Event) -> set[str]:
    """The keys of the names that a new player can't have: those that are listed, and those shown for them."""
    return {name_key(name) for player in event.players for name in (player.name, player.shown_as) if name}


def add_players(event: Event, arrivals: Iterable[str | Player]) -> Event:
    """Adds those not yet listed. Once the event has begun they join it from now, checked in if anyone is."""
    known, late = taken_name_keys(event), has_begun(event)
    coming, checked_in = round_to_join(event) if late else None, late and any(p.checked_in for p in event.players)
    players = list(event.players)
    for arrival in arrivals:
        player = Player(arrival, place=field_place("players")) if isinstance(arrival, str) else arrival
        if player.name.strip() and name_key(name := read_name(player.name, player.place)) not in known:
            known.add(name_key(name))
            joined = _first_written(event, name) or coming
            players.append(replace(player, name=name, joined=joined, checked_in=checked_in or player.checked_in))
            limits.PLAYERS.check(len(players), player.place)
    return replace(event, players=tuple(players))


def _first_written(event: Event, name: str) -> int | None:
    """The round that already has this unlisted name. The reader may have taken it for a misspelling of another."""
    doubtful = [(r.number, table.players) for r in event.rounds for table in r.tables if table.misread]
    guess = nearest_choice(name, (player.name for player in event.players)) if doubtful else None
    found = [number for number, players in doubtful if name_key(guess or name) in map(name_key, players)]
    found += [r.number for r in event.rounds for bye in r.byes if name_key(bye.player) == name_key(name)]
    return min(found, default=None)


def change_player(event: Event, name: str, typed: Typed) -> Event:
    """Changes a player's keys. Someone who checks in after the start joins from the round that they can."""
    (old,) = find_players(event, [name])
    read = read_keys(event, PLAYER_KEYS, typed)
    facts = {key.attribute: key.default if value is None else value for key, value in read.items()}
    if old.name in facts.get("avoid", ()):
        raise refuse(field_place("avoid"), "bad-value", f"{old.name} can't avoid themselves. Enter someone else.")
    places = {**old.places, **{key.key: field_place(key.key) for key in read}}
    new = replace(old, **facts, places=places, unread=old.unread.difference(typed))
    changed = _with_player(event, new)
    arrives = new.checked_in and not old.checked_in and new.joined is None and not _rounds_of(event, old)
    # Without "joined", each round that they missed would raise a warning. With it, they would jump the waiting list.
    if arrives and has_begun(event) and new.name not in attendance(changed).waiting_list:
        return _with_player(event, replace(new, joined=round_to_join(event)))
    return changed


def with_blanks_from(player: Player, other: Player) -> Player:
    """A player, with another entry's facts wherever their own entry says nothing."""
    blanks = (key.attribute for key in PLAYER_KEYS if getattr(player, key.attribute) == key.default)
    return replace(player, **{attribute: getattr(other, attribute) for attribute in blanks})


def _with_player(event: Event, new: Player) -> Event:
    return replace(event, players=tuple(new if player.name == new.name else player for player in event.players))


def drop_player(event: Event, name: str) -> Event:
    """Drops a player after the round that they are in."""
    (player,) = find_players(event, [name])
    last = max(round_to_join(event) - 1, *_rounds_of(event, player), 0)
    return change_player(event, name, {"dropped after": str(last)})


def _rounds_of(event: Event, player: Player) -> list[int]:
    return [round_.number for round_ in event.rounds if player.name in round_.players]


def rename_player(event: Event, name: str, new_name: str) -> Event:
    (old,) = find_players(event, [name])
    new = read_name(new_name, field_place("rename"))
    if other := next((p for p in event.players if p is not old and name_key(p.name) == name_key(new)), None):
        message = f"{quoted(other.name)} is already listed. Add an initial to tell two people apart."
        raise refuse(field_place("rename"), "given-twice", message)
    return event.renamed({old.name: new})


def remove_player(event: Event, name: str) -> Event:
    """Takes a player off the list, which is possible only before the first round."""
    (old,) = find_players(event, [name])
    if event.rounds:
        message = "the draws depend on the list of players, so nobody can be removed once a round is recorded."
        raise refuse(
            field_place("remove"), "cannot-edit", f'{message} Drop {old.name} instead: fill in "dropped after".'
        )
    others = (replace(p, avoid=tuple(n for n in p.avoid if n != old.name)) for p in event.players if p is not old)
    return replace(event, players=tuple(others))


def seat_draft(event: Event) -> Event:
    """Gives each player of a draft a pod and a seat."""
    if (problems := check_draft_seating(Results(event))).failed:
        raise Refused(problems)
    seats = pods.seat_draft(event)
    players = (replace(p, pod=seats[p.name][0], seat=seats[p.name][1]) if p.name in seats else p for p in event.players)
    return replace(event, players=tuple(players))


def find_table(event: Event, table: int, round_number: int | None = None) -> tuple[Round, Table]:
    """Finds a table by its number, by default in the last round."""
    if not event.rounds:
        raise refuse(field_place("table"), "no-table", "no round is recorded yet. Pair round 1 first.")
    if round_number is None and format_of(event).any_order:
        _require_last_round_is_meant(event)
    round_ = next((r for r in reversed(event.rounds) if round_number in (None, r.number)), None)
    if round_ is None:
        message = f"there is no round {round_number}. The last one recorded is round {event.rounds[-1].number}."
        raise refuse(field_place("round"), "no-table", message)
    numbers = round_.table_numbers
    if numbers.count(table) > 1:
        message = f"round {round_.number} has two tables with the number {table}. Give one of them another."
        raise refuse(round_.tables[numbers.index(table)].place, "given-twice", message)
    if table not in numbers:
        has = f"Choose {listed(sorted(numbers), 'or')}." if numbers else "It has only byes so far."
        raise refuse(field_place("table"), "no-table", f"round {round_.number} has no table {table}. {has}")
    return round_, round_.tables[numbers.index(table)]


def _require_last_round_is_meant(event: Event) -> None:
    *earlier, last = decide_rounds(event)
    if not (last.terms.knockout or all(played.over for played in earlier)):
        message = "several rounds of this round robin are open. Give the round too, or name the players instead."
        raise refuse(field_place("table"), "no-table", message)


def find_meeting(event: Event, names: Sequence[str], round_number: int | None = None) -> tuple[int, int]:
    """Finds the round and the table at which these players meet.

    Of several tables with no result it is the first. Once one of several has a result, the round must be given.
    """
    rounds = (round_ for round_ in event.rounds if round_number in (None, round_.number))
    found = [
        (round_.number, number, table)
        for round_ in rounds
        for number, table in zip(round_.table_numbers, round_.tables, strict=True)
        if sorted(table.players) == sorted(names)
    ]
    if not found:
        where = f" in round {round_number}" if round_number else ""
        raise refuse(
            field_place("players"), "no-table", f"no table{where} has just {listed(names)}. Name everyone at it."
        )
    if found[1:] and any(table.has_outcome for *_, table in found):
        places = (f"round {r}, table {n} ({'has a result' if t.has_outcome else 'open'})" for r, n, t in found)
        which = "the table instead" if round_number else "the round too"
        raise refuse(field_place("players"), "no-table", f"{listed(names)} meet at {listed(places)}. Give {which}.")
    return found[0][:2]


def record_result(
    event: Event, table: int, typed: Typed, round_number: int | None = None, order: Sequence[str] = ()
) -> Event:
    """Replaces a table's whole result, or clears it if nothing is typed. A deck owner or slot alone keeps it."""
    round_, old = find_table(event, table, round_number)
    if old.misread and (len(old.players) < 2 or not {p.name for p in event.players}.issuperset(old.players)):
        raise refuse(old.place, "cannot-edit", "the names at this table can't be read. Mend them in the file first.")
    if order and sorted(order) != sorted(old.players):
        raise refuse(
            field_place("players"), "busy", "this table was paired again just now, so it was left alone. Try again."
        )
    new = read_table(event, replace(old, players=tuple(order or old.players)), typed).reseated(old.players)
    if not new.has_outcome and (given := [key.key for key in OUTCOME_KEYS if typed.get(key.key, "").strip()]):
        message = f"{quoted(typed[given[0]])} is no result for this table. Enter its result."
        raise refuse(field_place(given[0]), "bad-score", message)
    owner, slot = (new if "deck owner" in typed else old).deck_owner, (new if "slot" in typed else old).slot
    keeps_result = typed and not any(key.key in typed for key in OUTCOME_KEYS)
    new = replace(old if keeps_result else new, deck_owner=owner, slot=slot)
    return with_round(event, replace(round_, tables=tuple(new if t is old else t for t in round_.tables)))


def with_round(event: Event, new: Round) -> Event:
    """The event with this round in the place of the one of its number, or after the last."""
    rounds = {round_.number: round_ for round_ in event.rounds} | {new.number: new}
    return replace(event, rounds=tuple(rounds.values()))


def with_bracket_slots(event: Event, first: Round) -> Event:
    """Writes the slots and byes of a bracket's first round into it, if it still has the same tables."""
    old = next((round_ for round_ in event.rounds if round_.number == first.number), Round(first.number))
    if [table.players for table in old.tables] != [table.players for table in first.tables] or (
        [bye.player for bye in old.byes] != [bye.player for bye in first.byes[: len(old.byes)]]
    ):
        return event
    tables = (replace(table, slot=slotted.slot) for table, slotted in zip(old.tables, first.tables, strict=True))
    return with_round(event, replace(old, tables=tuple(tables), byes=first.byes))


def record_placings(event: Event, places: Mapping[str, tuple[str, str]]) -> Event:
    """Gives players their final places, each typed in a field of its own. With any place, the event is finished."""
    if event.rounds:
        raise refuse(
            field_place("place"), "cannot-edit", "this event has rounds, so its places follow from their results."
        )
    for name, (at, text) in places.items():
        try:
            event = change_player(event, name, {"place": text})
        except Refused as refused:
            raise Refused(problem._replace(place=field_place(at)) for problem in refused.problems) from None
    return change_settings(event, {"finished": "yes" if any(p.final_place for p in event.players) else ""})
