"""Makes the smallest edit of a YAML file that turns its event into another."""

from collections.abc import Mapping

from c8site.formats.difference import ChangedEntry, Difference, RoundChange, changed_keys
from c8site.formats.yaml.splice import Span, Splicer
from c8site.formats.yaml.write import (
    Value,
    bye_fields,
    player_fields,
    player_value,
    round_value,
    table_fields,
    table_value,
    yaml_value,
)
from c8site.model import Bye, Player, Table
from c8site.names import clean, name_key, squash
from c8site.parse.keys import OUTCOME_KEYS, PLAYER_KEYS, TABLE_KEYS
from c8site.parse.players import is_bye
from c8site.parse.round_names import round_number
from c8site.problems import Place
from c8site.rules.match import MatchTerms
from c8site.rules.schedule import terms_of

_PROMPTS = ("result", "game points", "games")  # left empty, to be filled in again
_NAMING = {"players", "bye", *(squash(k.key) for k in (*PLAYER_KEYS, *TABLE_KEYS) if k.kind in ("name", "names"))}
_NOT_FOUND = "c8site can't tell which part of this to change. Make the change here by hand."


def edit_yaml(data: bytes, change: Difference) -> bytes:
    """Gives a YAML file's bytes with this change made in them."""
    file, new = Splicer(data, change.old.place), change.new
    facts = {key.key: getattr(new.settings, key.attribute) for key in change.settings}
    _edit_settings(file, {key: yaml_value(fact) if key in new.stated else None for key, fact in facts.items()})
    if change.players:
        _edit_players(file, change.players)
    for round_ in change.rounds:
        _edit_round(file, round_, terms_of(new, round_.number))
    for old, now in ((c.old, c.new) for c in change.players if c.old and c.new):
        if old.shown_as not in ("", now.shown_as):
            _respell(file, file.root, old.shown_as, now.name)
    return file.result()


def retype_yaml(data: bytes, place: Place, typed: str, meant: str) -> bytes:
    """Replaces a text wherever it stands on one line of the file."""
    file = Splicer(data, place)
    for span in file.root.texts():
        if span.line == place.line and clean(span.value) == typed:
            file.put(span, meant)
    return file.result()


def rename_second_entry(data: bytes, place: Place, name: str, new: str) -> bytes:
    """Gives another name to a player's repeated entry in the list: the one that stands on this line."""
    file = Splicer(data, place)
    pair = file.root.find("players")
    entries = [
        e for e in (pair[1].children if pair else ()) if name_key(_name_in(e.target or e).value) == name_key(name)
    ]
    for entry in [each for each in entries[1:] if place.line in (each.line, _name_in(each).line)][:1]:
        file.put(_name_in(entry), new)
    return file.result()


def _is_setting(key: Span) -> bool:
    return squash(key.value) != "players" and round_number(key.value) is None


def _last_setting(file: Splicer) -> Span | None:
    """Finds the value after which a further setting belongs."""
    last = None
    for key, value in file.root.pairs:
        if not _is_setting(key):
            break
        last = value
    return last


def _edit_settings(file: Splicer, values: Mapping[str, Value]) -> None:
    there = {key: value for key, value in values.items() if file.root.flow or file.root.find(key)}
    file.set_keys(file.root, there, stay=there)
    added = {key: value for key, value in values.items() if key not in there and value is not None}
    file.add_keys(file.root, added, _last_setting(file))


def _differing(old: Mapping[str, Value], new: Mapping[str, Value]) -> dict[str, Value]:
    return {key: new.get(key) for key in {**new, **old} if old.get(key) != new.get(key)}


def _name_in(entry: Span) -> Span:
    pair = entry.find("name")
    return pair[1] if pair else entry


def _edit_players(file: Splicer, changes: list[ChangedEntry[Player]]) -> None:
    added = [player_value(change.new) for change in changes if change.new and not change.old]
    if (pair := file.root.find("players")) is None:
        file.add_keys(file.root, {"players": added}, _last_setting(file))
        return
    entries = {name_key(_name_in(entry.target or entry).value): entry for entry in reversed(pair[1].children)}
    removed = []
    for old, new in ((change.old, change.new) for change in changes if change.old):
        if (entry := entries.get(name_key(old.name))) is None:
            raise file.in_the_way(pair[1], _NOT_FOUND)
        if new is None:
            removed.append(entry)
            continue
        fields = player_fields(new)
        facts = {key.key: fields.get(key.key) for key in changed_keys(old, new)}
        if old.name != new.name and (entry.kind == "fields" or not facts):
            file.rename(_name_in(entry), new.name)
        if entry.kind == "fields":
            file.set_keys(entry, facts)
        elif facts:
            file.put(entry, fields)
    file.revise(pair[1], removed, added)


def _respell(file: Splicer, within: Span, shown: str, name: str) -> None:
    """Puts a player's name wherever a round calls them by a `shown as` name that is about to change."""
    for key, value in within.pairs:
        for span in value.texts() if squash(key.value) in _NAMING and within is not file.root else ():
            if name_key(span.value) == name_key(shown):
                file.put(span, name)
    for child in within.children:
        _respell(file, child, shown, name)


def _edit_round(file: Splicer, change: RoundChange, terms: MatchTerms) -> None:
    pairs = [pair for pair in file.root.pairs if round_number(pair[0].value) == change.number]
    if not pairs and change.new:
        file.append_key(f"round {change.number}", round_value(change.new, terms))
        return
    items = next((value for _, value in pairs if not value.is_empty), pairs[0][1])
    seated = {name_key(name) for name in change.old.players} if change.old else set()
    resting = {entry: _byes_in(entry, seated) for entry in items.children}
    tables = [e for e in items.children if (e.target or e).pairs and not (resting[e] or e.find("bye"))]
    byes = [(entry, name) for entry, names in resting.items() for name in names]
    if change.old and (len(tables), len(byes)) != (len(change.old.tables), len(change.old.byes)):
        raise file.in_the_way(items, _NOT_FOUND)
    removed: list[Span] = []
    added: list[Value] = []
    for table in change.tables:
        if table.old and table.new:
            _edit_table(file, tables[table.position], table.old, table.new)
        elif table.new:
            added.append(table_value(table.new, terms))
        else:
            removed.append(tables[table.position])
    gone: dict[Span, list[Span]] = {}
    for bye in change.byes:
        if bye.old and bye.new:
            _edit_bye(file, *byes[bye.position], bye.old, bye.new)
        elif bye.new:
            added.append(bye_fields(bye.new))
        else:
            gone.setdefault(byes[bye.position][0], []).append(byes[bye.position][1])
    for entry, names in gone.items():
        if len(names) == len(resting[entry]):
            removed.append(entry)
        elif names[0].parent:
            file.revise(names[0].parent, names, [])
    file.revise(items, removed, added, spread=True)


def _byes_in(entry: Span, seated: set[str]) -> list[Span]:
    """Finds who has a bye in a round's entry: the names under `bye`, or the one whose opponent is BYE."""
    if pair := entry.find("bye"):
        return [name for name in pair[1].children or [pair[1]] if name.value or name.target]
    seats = pair[1].children if (pair := entry.find("players")) else []
    present = [seat for seat in seats if name_key(seat.value) in seated or not is_bye(seat.value)]
    return present if (len(seats), len(present)) == (2, 1) else []


def _edit_table(file: Splicer, entry: Span, old: Table, new: Table) -> None:
    fields = table_fields(new)
    if entry.kind == "alias":
        file.put(entry, fields)
        return
    facts = _differing(table_fields(old), fields)
    if (old.misread and not new.misread) or facts.keys() & {"result", "games", "game points"}:
        # These may say more than the facts show: `winner: draw` is a score, and a ? in a game is lost game points.
        same = () if old.misread else ("cards", "sudden death", "forfeit")
        facts |= {key.key: fields.get(key.key) for key in OUTCOME_KEYS if key.key not in same}
    file.set_keys(entry, facts, stay=() if new.has_outcome else _PROMPTS)


def _edit_bye(file: Splicer, entry: Span, name: Span, old: Bye, new: Bye) -> None:
    if old.player != new.player:
        file.put(name, new.player)
    if old.slot != new.slot:
        file.set_keys(entry, {"slot": new.slot})
