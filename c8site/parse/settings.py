"""An event's settings, and the value of any plain key."""

import datetime
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from c8site.model import ELIMINATIONS, Settings
from c8site.names import clean, name_key, squash
from c8site.parse import limits
from c8site.parse.dates import parse_time, time_in_date
from c8site.parse.keys import SETTINGS, Key
from c8site.parse.tree import Fields, Items, Node, Text
from c8site.parse.values import Values, is_placeholder, split_list, whole
from c8site.problems import Place
from c8site.wording import quoted

BY_KEY = {squash(setting.key): setting for setting in SETTINGS}
_OTHER_WORDS = {
    "single": ELIMINATIONS[0], "singleelim": ELIMINATIONS[0], "double": ELIMINATIONS[1], "doubleelim": ELIMINATIONS[1],
    "one": "1", "three": "3", "bestof1": "1", "bestof3": "3", "bo1": "1", "bo3": "3",
    "randomdeck": "random", "personaldeck": "personal",
}  # fmt: skip

_FLAG_WORDS = {
    "checked in": dict.fromkeys(("checkedin", "in", "here", "present", "arrived", "ok"), True)
    | dict.fromkeys(("absent", "noshow", "notyet"), False),
    "disqualified": dict.fromkeys(("disqualified", "dq", "dsq"), True),
}
_A_ROUND = r"(?:after |in )?(?:round|rnd|rd|r)[ .#]*([0-9]+)"
# A number may come with the word for what it counts.
_COUNTED = {
    "joined": _A_ROUND, "dropped after": _A_ROUND, "pod": r"pod ?([0-9]+)", "seat": r"seat ?([0-9]+)",
    "rounds": r"([0-9]+) rounds", "top cut": r"top ?([0-9]+)", "minutes": r"([0-9]+) ?min(?:ute)?s?\.?",
    "capacity": r"([0-9]+) (?:players|people|places|seats)",
}  # fmt: skip
_LINK = re.compile(r"https?://[^\s/?#<>\"\\]+[^\s<>\"\\]*", re.I)
_LONGEST_LINK = 2000
# A comma before three digits may mean thousands, so it is refused.
_DECIMAL = re.compile(r"[x×]? ?([0-9]{0,4}(?:\.[0-9]{1,15}|,[0-9]{1,2})|[0-9]{1,4}) ?[x×]?")


def read_settings(root: Fields, stem: str, values: Values) -> tuple[Settings, dict[str, Place]]:
    """The settings with their defaults filled in, and the places of those that are stated."""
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
    if isinstance(node, Text) and _stands_for_nothing(key, node.text):
        return None
    match key.kind:
        case "text":
            return values.name(node, what)
        case "link":
            return _link(node, what, values)
        case "date":
            return values.date(node)
        case "time":
            return _time(node, values)
        case "decimal":
            return _decimal(node, what, values)
        case "notes":
            return values.prose(node, what)
        case "flag":
            said = _FLAG_WORDS.get(key.key, {}).get(squash(node.text)) if isinstance(node, Text) else None
            return values.flag(node, what) if said is None else said
        case "choice":
            chosen = values.choice(node, what, key.choices, _OTHER_WORDS)
            return int(chosen) if chosen and chosen.isdigit() else chosen
        case "words" | "names":
            return tuple(dict.fromkeys(filter(None, (values.name(part, what) for part in _parts(node))))) or None
        case "rounds":
            return _rounds(node, what, values)
    typed = node.text.strip().lower() if isinstance(node, Text) else ""
    if key.key == "top cut" and typed in ("no", "false", "0"):
        return None
    if key.key in ("joined", "dropped after") and typed in ("no", "false", "☐"):
        return None
    if (word := _COUNTED.get(key.key)) and (found := re.fullmatch(word, typed)):
        node = Text(typed := found[1], node.place)
    if key.key == "rounds" and not values.within(limits.ROUNDS, whole(typed) or 0, node):
        return None
    return values.number(node, what, *key.span)


def _stands_for_nothing(key: Key, text: str) -> bool:
    """Where free text is asked for, a word such as `None` is that text."""
    is_free = key.kind in ("text", "notes", "names", "words")
    return is_placeholder(text) and not (key.key in ("name", "seed", "shown as") or (is_free and text.isalpha()))


def _parts(node: Node) -> list[Node]:
    if isinstance(node, Text):
        return [Text(part, node.place) for part in split_list(node.text)]
    return node.items if isinstance(node, Items) else [node]


def _rounds(node: Node, what: str, values: Values) -> tuple[int, ...] | None:
    """`2`, `2, 4`, `R2 and R4` or `2-4`."""
    numbers: set[int] = set()
    for part in node.items if isinstance(node, Items) else [node]:
        text = values.text(part, what) or ""
        plain = re.sub(r"\s*(?:[-–]|to)\s*", "-", re.sub(r"(?<![a-z])(?:rounds?|rd|r)\.? ?", "", name_key(text[:400])))
        for piece in filter(None, re.split(r"[\s,;&+/]|and", plain)):
            first, dash, last = piece.partition("-")
            start, end = whole(first) or 0, whole(last if dash else first) or 0
            if not 1 <= start <= end <= limits.ROUNDS.most:
                advice = 'Enter round numbers with a comma and a space between them, as in "2, 4".'
                if re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}", text):
                    advice = f'For two rounds, type "{text.replace(".", ", ")}", with a space after the comma.'
                values.fail(part, "bad-value", f"{what} can't be {quoted(text)}. {advice}")
                return None
            numbers.update(range(start, end + 1))
    return tuple(sorted(numbers)) or None


def _decimal(node: Node, what: str, values: Values) -> Decimal | None:
    """Read a number above 0, such as `2`, `1.5`, `1,5` or `2x`."""
    text = values.text(node, what)
    found = _DECIMAL.fullmatch(name_key(text)) if text else None
    number = Decimal(found[1].replace(",", ".")).normalize() if found else None
    if text and not number:
        values.fail(node, "bad-value", f"{what} can't be {quoted(text)}. Enter a number above 0, such as 2 or 1.5.")
    return number or None


def _link(node: Node, what: str, values: Values) -> str | None:
    text = values.text(node, what)
    if text and (len(text) > _LONGEST_LINK or not _LINK.fullmatch(text)):
        lacks_start = re.fullmatch(r"[\w-]+(\.[\w-]+)+(/\S*)?", text[:200])
        advice = 'Put "https://" in front.' if lacks_start else 'Enter a web address that starts with "https://".'
        values.fail(node, "bad-value", f"{what} can't be {quoted(text)}. {advice}")
        return None
    return text


def _time(node: Node, values: Values) -> datetime.time | None:
    text = values.text(node, "the time")
    time = parse_time(text) if text else None
    if text and time is None:
        values.fail(node, "bad-value", f"{quoted(text)} is not a time of day with one meaning. Write 19:00, or 7pm.")
    return time
