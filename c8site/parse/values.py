"""Reads single values from the tree. Each reader gives None for a blank, and reports what it can't read."""

import datetime
import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from c8site.model import ELIMINATIONS
from c8site.names import INVISIBLE, clean, name_key, nearest_choice, squash
from c8site.parse import limits
from c8site.parse.dates import parse_date, parse_time
from c8site.parse.keys import Key
from c8site.parse.tree import Fields, Items, Node, Text, Unreadable, is_blank, one_or_more
from c8site.problems import Advice, Problems
from c8site.wording import did_you_mean, listed, quoted

YES = {"yes", "y", "true", "on", "1", "x", "✓", "✔", "✔\ufe0f", "☑", "☑\ufe0f", "✅", "√"}
NO = {"no", "n", "false", "off", "0", "☐", "❌"}
_PLACEHOLDER = re.compile(r"[-‐‑‒–—−－_]{1,3}|/|n ?/ ?a|n\.a\.?|na|none|nil", re.I)
SMALL_NUMBERS = {str(n): n for n in range(1000)}  # nearly every figure in a file, found without parsing
_WHOLE = re.compile(r"\+?([0-9]{1,12})(?:[.,]0{1,2})?")
# Other ways to write a choice, and then a yes or no of one key.
_OTHER_WORDS = {
    "single": ELIMINATIONS[0], "singleelim": ELIMINATIONS[0], "double": ELIMINATIONS[1], "doubleelim": ELIMINATIONS[1],
    "one": "1", "three": "3", "bestof1": "1", "bestof3": "3", "bo1": "1", "bo3": "3",
    "league": "round robin", "allplayall": "round robin", "rr": "round robin", "once": "1", "twice": "2", "two": "2",
    "randomdeck": "random", "personaldeck": "personal",
}  # fmt: skip
_FLAG_WORDS = {
    "checked in": dict.fromkeys(("checkedin", "in", "here", "present", "arrived", "ok"), True)
    | dict.fromkeys(("absent", "noshow", "notyet"), False),
    "disqualified": dict.fromkeys(("disqualified", "dq", "dsq"), True),
}
_A_ROUND = r"(?:after |in )?(?:round|rnd|rd|r)[ .#]*([0-9]+)"
_TH = r"(?:st|nd|rd|th|\.)?"
# A number may come with the word for what it counts.
_COUNTED = {
    "joined": _A_ROUND, "dropped after": _A_ROUND, "pod": r"pod ?([0-9]+)", "seat": r"seat ?([0-9]+)",
    "rounds": r"([0-9]+) rounds", "top cut": r"top ?([0-9]+)", "minutes": r"([0-9]+) ?min(?:ute)?s?\.?",
    "days per round": r"([0-9]+) days?",
    "place": rf"(?:[=#]|t-?|tied? |joint )?([0-9]+){_TH}=?(?: ?[-–/] ?[0-9]+{_TH})?(?: place)?",
    "capacity": r"([0-9]+) (?:players|people|places|seats)",
}  # fmt: skip
_LINK = re.compile(r"https?://[^\s/?#<>\"\\]+[^\s<>\"\\]*", re.I)
_LONGEST_LINK = 2000
# A comma before three digits may mean thousands, so it is refused.
_DECIMAL = re.compile(r"[x×]? ?([0-9]{0,4}(?:\.[0-9]{1,15}|,[0-9]{1,2})|[0-9]{1,4}) ?[x×]?")


def whole_number(text: str) -> int | None:
    """Reads a whole number, such as `2`, `2.0` or `２`, or gives None."""
    found = _WHOLE.fullmatch(text if text.isascii() else name_key(text))
    return int(found[1]) if found else None


@lru_cache(maxsize=4096)
def is_placeholder(text: str) -> bool:
    """Tells whether a text only shows that its cell is meant to be empty, as a dash or `n/a` does."""
    return len(text) < 8 and _PLACEHOLDER.fullmatch(text.strip()) is not None


def split_list(text: str) -> list[str]:
    """Splits a cell or an option at its commas. Quotes hold an item with a comma together."""
    import csv

    line = " ".join(text[: limits.NOTES.most].split())
    return [item for item in next(csv.reader([line], skipinitialspace=True), []) if item.strip()]


class ValueReader:
    """Reads nodes as values of each type, and counts those that it could not read."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.misreads = 0

    def fail(self, node: Node, code: str, fault: str, *advice: Advice) -> None:
        self.misreads += 1
        self.problems.error(node.place, code, fault, *advice)

    def within(self, limit: limits.Limit, amount: int, node: Node) -> bool:
        if amount > limit.most:
            self.fail(node, "limit", limit.message)
        return amount <= limit.most

    def text(self, node: Node | None, what: str) -> str | None:
        if isinstance(node, Text):
            return clean(node.text) or None
        if isinstance(node, Unreadable):
            self.misreads += 1
        elif node is not None and not is_blank(node):
            self.fail(
                node, "bad-value", f"{what} should be a single value. If it holds [ ] or a colon, put it in quotes."
            )
        return None

    def name(self, node: Node | None, what: str = "a name") -> str | None:
        """Reads a short text. One that is too long is reported and cut."""
        text = self.text(node, what)
        if node and text and len(text) > limits.NAME.most:
            self.within(limits.NAME, len(text), node)
            return text[: limits.NAME.most]
        return text

    def number(self, node: Node | None, what: str, least: int = 0, most: int = 99_999) -> int | None:
        if isinstance(node, Text) and least <= (usual := SMALL_NUMBERS.get(node.text, -1)) <= most:
            return usual
        text = self.text(node, what)
        if node is None or text is None:
            return None
        value = whole_number(text)
        if value is None or not least <= value <= most:
            span = f"from {least} to {most}" if most < 1000 or (value or 0) > most else f"of {least} or more"
            self.fail(node, "bad-value", f"{what} can't be {quoted(text)}. Enter a whole number {span}.")
            return None
        return value

    def flag(self, node: Node | None, what: str) -> bool | None:
        text = self.text(node, what)
        if node is None or text is None:
            return None
        if squash(text) not in YES | NO:
            self.fail(node, "bad-value", f"{what} can't be {quoted(text)}. Enter yes or no.")
            return None
        return squash(text) in YES

    def choice(self, node: Node | None, what: str, choices: Sequence[str], also: Mapping[str, str]) -> str | None:
        text = self.text(node, what)
        if node is None or text is None:
            return None
        chosen = {squash(choice): choice for choice in choices}.get(squash(text)) or also.get(squash(text))
        if chosen is None and str(whole_number(text)) in choices:
            chosen = str(whole_number(text))
        if chosen not in choices:
            advice = did_you_mean(text, choices, f"Enter {listed(choices, 'or')}.")
            self.fail(node, "bad-value", f"{what} can't be {quoted(text)}.", advice)
            return None
        return chosen

    def items(self, node: Node | None, what: str, example: str) -> list[Node]:
        if isinstance(node, Items):
            return node.items
        if isinstance(node, Unreadable):
            self.misreads += 1
        elif node is not None and not is_blank(node):
            self.fail(node, "bad-value", f"{what} should be a list, as in {example}.")
        return []

    def only(self, fields: Fields, known: Collection[str], spelt: Sequence[str], what: str) -> None:
        """Reports each key that is not `known`, and suggests one of those that are `spelt` out for people."""
        for name in fields.values:
            if name not in known:
                key = fields.key(name)
                advice: Advice
                if ":" in key.text.strip(": "):
                    advice = "Put a space after the colon."
                elif is_blank(fields.values[name]) and not nearest_choice(key.text, spelt):
                    advice = "If it belongs to the value before a comma, put all of that value in quotes."
                else:
                    advice = did_you_mean(key.text, spelt, f"Use {listed(spelt, 'or', 30)}.")
                self.fail(key, "unknown-key", f"{quoted(key.text)} is not {what}.", advice)


def read_value(key: Key, node: Node, values: ValueReader) -> Any:
    """Reads a node as the value of this key. A blank gives None, and so does a mistake, which is reported."""
    what = f'"{key.key}"'
    if isinstance(node, Text) and _stands_for_nothing(key, node.text):
        return None
    match key.kind:
        case "text":
            return values.name(node, what)
        case "link":
            return _link(node, what, values)
        case "date":
            return _date(node, values)
        case "time":
            return _time(node, values)
        case "decimal":
            return _decimal(node, what, values)
        case "notes":
            return _notes(node, what, values)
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
    return _number(key, node, what, values)


def _number(key: Key, node: Node, what: str, values: ValueReader) -> int | None:
    """Reads a key's whole number, which may come with a word, as in `top 8`, or be switched off with `no`."""
    typed = node.text.strip().lower() if isinstance(node, Text) else ""
    if key.key == "top cut" and typed in ("no", "false", "0"):
        return None
    if key.key in ("joined", "dropped after") and typed in ("no", "false", "☐"):
        return None
    if (word := _COUNTED.get(key.key)) and (found := re.fullmatch(word, typed)):
        node = Text(typed := found[1], node.place)
    if key.key == "place":  # `parse` drops this code where the key means nothing
        place = ValueReader(faults := Problems()).number(node, what, *key.span)
        values.problems += [fault._replace(code="bad-place") for fault in faults]
        return place
    if key.key == "rounds" and not values.within(limits.ROUNDS, whole_number(typed) or 0, node):
        return None
    return values.number(node, what, *key.span)


def _stands_for_nothing(key: Key, text: str) -> bool:
    """Tells whether a text leaves this key empty. Where free text is asked for, `None` is just a word."""
    is_free = key.kind in ("text", "notes", "names", "words")
    return is_placeholder(text) and not (key.key in ("name", "seed", "shown as") or (is_free and text.isalpha()))


def _parts(node: Node) -> list[Node]:
    if isinstance(node, Text):
        return [Text(part, node.place) for part in split_list(node.text)]
    return one_or_more(node)


def _rounds(node: Node, what: str, values: ValueReader) -> tuple[int, ...] | None:
    """Reads a list of rounds, such as `2`, `2, 4`, `R2 and R4` or `2-4`."""
    numbers: set[int] = set()
    for part in one_or_more(node):
        text = values.text(part, what) or ""
        plain = re.sub(r"\s*(?:[-–]|to)\s*", "-", re.sub(r"(?<![a-z])(?:rounds?|rd|r)\.? ?", "", name_key(text[:400])))
        for piece in filter(None, re.split(r"[\s,;&+/]|and", plain)):
            first, dash, last = piece.partition("-")
            start, end = whole_number(first) or 0, whole_number(last if dash else first) or 0
            if not 1 <= start <= end <= limits.ROUNDS.most:
                advice = 'Enter round numbers with a comma and a space between them, as in "2, 4".'
                if re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}", text):
                    advice = f'For two rounds, type "{text.replace(".", ", ")}", with a space after the comma.'
                values.fail(part, "bad-value", f"{what} can't be {quoted(text)}. {advice}")
                return None
            numbers.update(range(start, end + 1))
    return tuple(sorted(numbers)) or None


def _decimal(node: Node, what: str, values: ValueReader) -> Decimal | None:
    """Reads a number above 0, such as `2`, `1.5`, `1,5` or `2x`."""
    text = values.text(node, what)
    found = _DECIMAL.fullmatch(name_key(text)) if text else None
    number = Decimal(found[1].replace(",", ".")).normalize() if found else None
    if text and not number:
        values.fail(node, "bad-value", f"{what} can't be {quoted(text)}. Enter a number above 0, such as 2 or 1.5.")
    return number or None


def _link(node: Node, what: str, values: ValueReader) -> str | None:
    text = values.text(node, what)
    if text and (len(text) > _LONGEST_LINK or not _LINK.fullmatch(text)):
        lacks_start = re.fullmatch(r"[\w-]+(\.[\w-]+)+(/\S*)?", text[:200])
        advice = 'Put "https://" in front.' if lacks_start else 'Enter a web address that starts with "https://".'
        values.fail(node, "bad-value", f"{what} can't be {quoted(text)}. {advice}")
        return None
    return text


def _notes(node: Node, what: str, values: ValueReader) -> str | None:
    if not isinstance(node, Text):
        return values.text(node, what)
    text = INVISIBLE.sub("", "\n".join(node.text.splitlines())).strip()
    return text if values.within(limits.NOTES, len(text), node) else None


def _date(node: Node, values: ValueReader) -> datetime.date | None:
    text = values.text(node, "the date")
    try:
        return parse_date(text) if text else None
    except ValueError as error:
        values.fail(node, "bad-date", f"{quoted(text or '')} {error}")
        return None


def _time(node: Node, values: ValueReader) -> datetime.time | None:
    text = values.text(node, "the time")
    time = parse_time(text) if text else None
    if text and time is None:
        values.fail(node, "bad-value", f"{quoted(text)} is not a time of day with one meaning. Write 19:00, or 7pm.")
    return time
