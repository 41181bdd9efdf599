"""Text from a command's options or a form's fields, read by the same parser as a file's."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from c8site.model import Event, Player, Table
from c8site.names import name_key
from c8site.parse.keys import Key
from c8site.parse.players import Roster, read_player_key
from c8site.parse.rounds import read_round
from c8site.parse.tree import Fields, Items, Text, fields_from_typed
from c8site.parse.values import ValueReader, split_list
from c8site.problems import Place, Problems, Refused, field_place, refuse

Typed = Mapping[str, str]  # by key, as in {"best of": "1"}; an empty text clears the key


def _require_read(values: ValueReader) -> None:
    if values.problems.failed:
        raise Refused(values.problems)


def find_players(event: Event, names: Iterable[str], key: str = "name") -> list[Player]:
    """Finds listed players by their typed names. A misspelt one is refused, with a suggestion."""
    roster = Roster(None, ValueReader(Problems()), event.players)
    roster.listed = True
    found = [roster.find(Text(name, field_place(key))) for name in names]
    _require_read(roster.values)
    if None in found:
        raise refuse(field_place(key), "bad-name", "enter a player's name.")
    return [next(player for player in event.players if player.name == name) for name in found]


def read_name(text: str, place: Place) -> str:
    """Reads a new player's name, and refuses one that nobody may have."""
    values = ValueReader(Problems())
    players = Roster(Items([Text(text, place)], place), values).players
    _require_read(values)
    if not players:
        raise refuse(place, "bad-name", "enter a name.")
    return next(iter(players.values())).name


def read_keys(event: Event, keys: Iterable[Key], typed: Typed) -> dict[Key, Any]:
    """The value of each of these keys that was typed, or None where it is to be cleared."""
    values = ValueReader(Problems())
    read = {
        key: read_player_key(key, Text(typed[key.key], field_place(key.key)), values)
        for key in keys
        if key.key in typed
    }
    _require_read(values)
    for key in read:
        if key.kind == "names" and read[key]:
            read[key] = tuple(
                dict.fromkeys(p.name for p in find_players(event, _names(event, typed[key.key]), key.key))
            )
    return read


def _names(event: Event, text: str) -> list[str]:
    """Splits a list of names, unless it is one player's name with a comma in it."""
    return [text] if any(name_key(player.name) == name_key(text) for player in event.players) else split_list(text)


def read_table(event: Event, table: Table, typed: Typed) -> Table:
    """Reads a typed result into a new table with the same players."""
    place = table.place
    fields = fields_from_typed({key: text for key, text in typed.items() if text.strip()})
    fields["players"] = Items([Text(name, place) for name in table.players], place)
    if "games" in fields:
        games = re.split(r"[\s;]+", re.sub(r"\s*,\s*", ",", typed["games"].strip(" ;")))
        fields["games"] = Items([Text(game, field_place("games")) for game in games], field_place("games"))
    if "forfeit" in fields and len(names := _names(event, typed["forfeit"])) > 1:
        fields["forfeit"] = Items([Text(name, field_place("forfeit")) for name in names], field_place("forfeit"))
    roster = Roster(None, ValueReader(Problems()), event.players)
    tables = read_round(0, Items([Fields(fields, place)], place), place, roster).tables
    _require_read(roster.values)
    return replace(tables[0], number=table.number)
