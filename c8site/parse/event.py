"""Turns a file's tree into an event. Whatever can be read is kept, so that one mistake does not hide the next."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from c8site.model import Event, Round, Settings
from c8site.names import clean, name_key
from c8site.parse import limits
from c8site.parse.dates import time_in_date
from c8site.parse.keys import BY_KEY, SETTINGS
from c8site.parse.players import Roster
from c8site.parse.round_names import round_number
from c8site.parse.rounds import read_round
from c8site.parse.tree import Fields, Text, is_blank
from c8site.parse.values import ValueReader, read_value
from c8site.problems import Place, Problems
from c8site.wording import quoted

_TABLE_KEY = re.compile(r"\bplayers ?: ?\[|\bresult ?: ?[0-9] ?[-:] ?[0-9]|^[-{ ]+bye ?:")
_CHANGE_RESULTS = ("number", "flag", "choice", "decimal")  # kinds of setting
_MATCH = re.compile(r"(?<![0-9:/-])[0-2] ?[-–:] ?[0-2](?![0-9:/])|\b(?:vs?|versus|beat)\b")


def round_keys(root: Fields) -> dict[str, int]:
    """Finds the keys that name a round, each with its number."""
    return {name: number for name in root.values if (number := round_number(name)) is not None}


def parse(root: Fields, stem: str, problems: Problems) -> Event:
    """Makes an event of a file's tree. `stem` is the file's name, which gives the default title."""
    values = ValueReader(problems)
    numbered = round_keys(root)
    spelt = [*(setting.key for setting in SETTINGS), "players", f"round {len(numbered) + 1}"]
    values.only(root, {*BY_KEY, "players", *numbered}, spelt, "a setting")
    settings, stated = read_settings(root, stem, values)
    roster = Roster(root.values.get("players"), values)
    rounds: dict[int, Round] = {}
    for name, number in sorted(numbered.items(), key=lambda item: item[1]):
        key = root.key(name)
        before = values.misreads
        round_ = read_round(number, root.values[name], key.place, roster)
        if not (round_.tables or round_.byes or values.misreads > before):
            continue
        limits.ROUNDS.check(number, key.place)
        if number == 0:
            values.fail(key, "round-missing", "rounds count from 1. Renumber them.")
        elif number in rounds:
            other = rounds[number].place.within
            values.fail(key, "given-twice", f"{quoted(key.text)} is round {number} again (see {other}). Renumber it.")
        else:
            rounds[number] = round_
    filled = frozenset(key.key for name, key in BY_KEY.items() if not is_blank(root.values.get(name)))
    roster.warn_of_odd_names(rounds.values())
    if "notes" in stated:
        _check_notes(settings.notes, stated, roster, rounds, problems)
    if rounds or not settings.finished:  # then `place` is the organizer's own, and may hold anything
        problems[:] = [problem for problem in problems if problem.code != "bad-place"]
    players = tuple(roster.players.values())
    return Event(settings, players, tuple(rounds.values()), root.place, stated, roster.listed, filled - set(stated))


def _check_notes(
    notes: str, stated: Mapping[str, Place], roster: Roster, recorded: Collection[int], problems: Problems
) -> None:
    """Warns of a round or a setting in the notes, where one that is indented too far in YAML ends up."""
    place = stated["notes"]
    unstated = tuple(f"{key.key}: " for key in SETTINGS if key.key not in stated and key.kind in _CHANGE_RESULTS)
    is_new = False  # whether the round that was last mentioned is not recorded
    for line in notes.splitlines()[:500]:
        key = name_key(line)
        if mentioned := re.search(r"\b(?:round|rd|r)[ ._-]?([0-9]{1,2})\b", key):
            is_new = int(mentioned[1]) not in recorded
        if line.startswith(unstated) and not place.sheet:
            fault = f"{quoted(line)} is part of the notes, so it sets nothing."
            problems.warn(place, "stray-result", fault, 'If it is a setting, line it up with "notes:".')
            return
        is_match = is_new and _MATCH.search(key) and sum(name in key for name in roster.players) > 1
        if is_match or _TABLE_KEY.search(key):
            fault = f"{quoted(line)} is part of the notes, so it counts for nothing and is shown on the site."
            where = "on a round's sheet" if place.sheet else 'under a key such as "round 1:", lined up with "notes:"'
            problems.warn(place, "stray-result", fault, f"If it is a table, put it {where}.")
            return


def read_settings(root: Fields, stem: str, values: ValueReader) -> tuple[Settings, dict[str, Place]]:
    """Gives the settings with their defaults filled in, and the places of those that are stated."""
    given: dict[str, Any] = {}
    stated = {}
    for name, setting in BY_KEY.items():
        node = root.values.get(name)
        if node is not None and (value := read_value(setting, node, values)) is not None:
            given[setting.attribute], stated[setting.key] = value, node.place
    date = root.values.get("date")
    if "date" in given and isinstance(date, Text) and (time := time_in_date(date.text)):
        stated.setdefault("time", date.place)
        if given.setdefault("time", time) != time:
            message = f"the date says {time:%H:%M}, but this says {given['time']:%H:%M}. Take the time out of the date."
            values.problems.warn(stated["time"], "contradiction", message)
    return with_defaults(given, stem), stated


def with_defaults(stated: Mapping[str, Any], stem: str) -> Settings:
    """Makes settings of those `stated`, by attribute, and of the defaults that depend on other facts."""
    given = dict(stated)
    title = clean(stem.replace("_", " ").replace("-", " "))
    given.setdefault("name", " ".join(word[0].upper() + word[1:] for word in title.split())[: limits.NAME.most])
    if given.get("table_size", 0) > 2:
        given = {"best_of": 1, "points": True} | given
    given.setdefault("cut_best_of", given.get("best_of", Settings().best_of))
    given.setdefault("seed", f"{given['name'][:189]} {given.get('date', '')}".strip())
    return Settings(**given)
