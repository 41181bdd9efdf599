"""One value from the tree. Each function gives None for a blank, and None with a problem for what it can't read."""

import datetime
import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from c8site.names import INVISIBLE, clean, name_key, nearest, squash
from c8site.parse import limits
from c8site.parse.dates import parse_date
from c8site.parse.tree import Fields, Items, Node, Text, Unreadable, is_blank
from c8site.problems import Advice, Problems, Refused
from c8site.wording import did_you_mean, listed, quoted

YES = {"yes", "y", "true", "on", "1", "x", "✓", "✔", "✔\ufe0f", "☑", "☑\ufe0f", "✅", "√"}
NO = {"no", "n", "false", "off", "0", "☐", "❌"}
_PLACEHOLDER = re.compile(r"[-‐‑‒–—−－_]{1,3}|/|n ?/ ?a|n\.a\.?|na|none|nil", re.I)
SMALL = {str(n): n for n in range(1000)}  # nearly every figure in a file, found without parsing
_WHOLE = re.compile(r"\+?([0-9]{1,12})(?:[.,]0{1,2})?")


def whole(text: str) -> int | None:
    """2 for `2`, `2.0` or `２`."""
    found = _WHOLE.fullmatch(text if text.isascii() else name_key(text))
    return int(found[1]) if found else None


@lru_cache(maxsize=4096)
def is_placeholder(text: str) -> bool:
    """What people type to show that a cell is meant to be empty."""
    return len(text) < 8 and _PLACEHOLDER.fullmatch(text.strip()) is not None


def split_list(text: str) -> list[str]:
    """The items of one cell or option, which has commas between them. Quotes hold an item with a comma together."""
    import csv

    line = " ".join(text[: limits.NOTES.most].split())
    return [item for item in next(csv.reader([line], skipinitialspace=True), []) if item.strip()]


class Values:
    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.misreads = 0

    def fail(self, node: Node, code: str, fault: str, *advice: Advice) -> None:
        self.misreads += 1
        self.problems.error(node.place, code, fault, *advice)

    def within(self, limit: limits.Limit, amount: int, node: Node) -> bool:
        try:
            limit.check(amount, node.place)
        except Refused as refusal:
            self.fail(node, "limit", refusal.problems[0].message)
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
        text = self.text(node, what)
        if node and text and len(text) > limits.NAME.most:
            self.within(limits.NAME, len(text), node)
            return text[: limits.NAME.most]
        return text

    def prose(self, node: Node | None, what: str) -> str | None:
        if not isinstance(node, Text):
            return self.text(node, what)
        text = INVISIBLE.sub("", "\n".join(node.text.splitlines())).strip()
        return text if self.within(limits.NOTES, len(text), node) else None

    def number(self, node: Node | None, what: str, least: int = 0, most: int = 99_999) -> int | None:
        if isinstance(node, Text) and least <= (usual := SMALL.get(node.text, -1)) <= most:
            return usual
        text = self.text(node, what)
        if node is None or text is None:
            return None
        value = whole(text)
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
        if chosen is None and str(whole(text)) in choices:
            chosen = str(whole(text))
        if chosen not in choices:
            advice = did_you_mean(text, choices, f"Enter {listed(choices, 'or')}.")
            self.fail(node, "bad-value", f"{what} can't be {quoted(text)}.", advice)
            return None
        return chosen

    def date(self, node: Node | None) -> datetime.date | None:
        text = self.text(node, "the date")
        if node is None or text is None:
            return None
        try:
            return parse_date(text)
        except ValueError as error:
            self.fail(node, "bad-date", f"{quoted(text)} {error}")
            return None

    def items(self, node: Node | None, what: str, example: str) -> list[Node]:
        if isinstance(node, Items):
            return node.items
        if isinstance(node, Unreadable):
            self.misreads += 1
        elif node is not None and not is_blank(node):
            self.fail(node, "bad-value", f"{what} should be a list, as in {example}.")
        return []

    def only(self, fields: Fields, known: Collection[str], spelt: Sequence[str], what: str) -> None:
        """Report each key that is not among `known`, which are `spelt` squashed."""
        for name in fields.values:
            if name not in known:
                key = fields.key(name)
                advice: Advice
                if ":" in key.text.strip(": "):
                    advice = "Put a space after the colon."
                elif is_blank(fields.values[name]) and not nearest(key.text, spelt):
                    advice = "If it belongs to the value before a comma, put all of that value in quotes."
                else:
                    advice = did_you_mean(key.text, spelt, f"Use {listed(spelt, 'or', 30)}.")
                self.fail(key, "unknown-key", f"{quoted(key.text)} is not {what}.", advice)
