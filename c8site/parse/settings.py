"""An event's settings, and the value of any plain key."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

from c8site.model import ELIMINATIONS, Settings
from c8site.names import clean, squash
from c8site.parse import limits
from c8site.parse.keys import SETTINGS, Key
from c8site.parse.tree import Fields, Items, Node, Text
from c8site.parse.values import Values, split_list, whole
from c8site.problems import Place
from c8site.wording import quoted

BY_KEY = {squash(setting.key): setting for setting in SETTINGS}
_OTHER_WORDS = {
    "single": ELIMINATIONS[0], "singleelim": ELIMINATIONS[0], "double": ELIMINATIONS[1], "doubleelim": ELIMINATIONS[1],
    "one": "1", "three": "3", "bestof1": "1", "bestof3": "3", "bo1": "1", "bo3": "3",
    "randomdeck": "random", "personaldeck": "personal",
}  # fmt: skip


def read_settings(root: Fields, stem: str, values: Values) -> tuple[Settings, dict[str, Place]]:
    """The settings with their defaults filled in, and the places of those that are stated."""
    given: dict[str, Any] = {}
    stated = {}
    for name, setting in BY_KEY.items():
        node = root.values.get(name)
        if node is not None and (value := read_value(setting, node, values)) is not None:
            given[setting.attribute], stated[setting.key] = value, node.place
    return with_defaults(given, stem), stated


def with_defaults(stated: Mapping[str, Any], stem: str) -> Settings:
    """`stated` goes by attribute. These are the defaults that hang on other facts."""
    given = dict(stated)
    title = clean(stem.replace("_", " ").replace("-", " "))
    given.setdefault("name", " ".join(word[0].upper() + word[1:] for word in title.split())[: limits.NAME.most])
    if given.get("table_size", 0) > 2:
        given = {"best_of": 1, "points": True} | given
    given.setdefault("cut_best_of", given.get("best_of", Settings().best_of))
    given.setdefault("seed", f"{given['name'][:189]} {given.get('date', '')}".strip())
    return Settings(**given)


def read_value(key: Key, node: Node, values: Values) -> Any:
    """None for a blank, and None with a problem for what can't be read."""
    what = f'"{key.key}"'
    match key.kind:
        case "text" | "link":
            return values.name(node, what)
        case "date":
            return values.date(node)
        case "time":
            return _time(node, values)
        case "notes":
            return values.prose(node, what)
        case "flag":
            return values.flag(node, what)
        case "choice":
            chosen = values.choice(node, what, key.choices, _OTHER_WORDS)
            return int(chosen) if chosen and chosen.isdigit() else chosen
        case "words" | "names":
            return tuple(filter(None, (values.name(part, what) for part in _parts(node)))) or None
        case "rounds":
            numbers = (values.number(part, what, 1, limits.ROUNDS.most) for part in _parts(node))
            return tuple(sorted(set(filter(None, numbers)))) or None
    typed = node.text.strip().lower() if isinstance(node, Text) else ""
    if key.key == "top cut" and typed in ("none", "no", "false", "0"):
        return None
    if key.key == "rounds" and not values.within(limits.ROUNDS, whole(typed) or 0, node):
        return None
    return values.number(node, what, *key.span)


def _parts(node: Node) -> list[Node]:
    if isinstance(node, Text):
        return [Text(part, node.place) for part in split_list(node.text)]
    return node.items if isinstance(node, Items) else [node]


def _time(node: Node, values: Values) -> datetime.time | None:
    text = values.text(node, "the time")
    if found := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5]?[0-9])", text or ""):
        return datetime.time(int(found[1]), int(found[2]))
    if text:
        values.fail(node, "bad-value", f"{quoted(text)} is not a time of day. Write it as in 19:00.")
    return None
