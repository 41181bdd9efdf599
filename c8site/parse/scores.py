"""A table's figures: its result, its totals and its score pad."""

import re

from c8site.model import Mark
from c8site.names import name_key, squash
from c8site.parse.tree import Items, Node, Text, is_blank
from c8site.parse.values import SMALL, Values, is_placeholder, whole
from c8site.wording import counted, quoted

_DASH = re.compile(r"\s*[-‐‑‒–—−:]\s*")
_MARKS: dict[str, Mark] = {
    "w": "W", "win": "W", "won": "W", "l": "L", "loss": "L", "lost": "L", "d": "D", "draw": "D", "drawn": "D",
    "1⁄2": "D", "tie": "D", "": "", "~": "", "null": "", "n/a": "", "na": "", "none": "",
}  # fmt: skip
DRAW_WORDS = ("draw", "drawn", "tie", "tied")
HALF = r"(?:1[/⁄]2|0?[.,]5)"  # a chess player's draw; `name_key` makes ½ the first of these
_HALVES = re.compile(rf"{HALF}{_DASH.pattern}{HALF}")


def is_empty(node: Node | None) -> bool:
    return is_blank(node) or (isinstance(node, Text) and is_placeholder(node.text))


def as_typed(node: Node) -> str:
    if isinstance(node, Items):
        return "-".join(map(as_typed, node.items))
    return name_key(node.text) if isinstance(node, Text) else ""


def read_result(node: Node, absent: list[bool], values: Values) -> tuple[tuple[int, ...] | None, int]:
    """Games won by each player, and drawn games. A workbook gives them as a list of cells."""
    seats = len(absent)
    if isinstance(node, Items) and len(node.items) == seats + 1:  # the usual row of a workbook
        *wins, drawn = usual = [SMALL.get(item.text, 100) if type(item) is Text else 100 for item in node.items]
        if max(usual) < 100:
            return tuple(wins), drawn
    if is_empty(node):
        return None, 0
    if seats == 2 and _HALVES.fullmatch(as_typed(node).removesuffix("-0")):
        return (0, 0), 0
    if isinstance(node, Items):
        numbers = [values.number(item, "a number of games", 0, 99) or 0 for item in node.items]
        text = "-".join(map(str, numbers))
    else:
        text = values.text(node, "the result") or ""
        if squash(text) in DRAW_WORDS:
            return (0,) * seats, 0
        parts = [whole(part) for part in _DASH.split(name_key(text[:100]))]
        numbers = [part for part in parts if part is not None and part < 100]
        if len(numbers) < len(parts):
            numbers = []
    if len(numbers) in (seats, seats + 1):
        return tuple(numbers[:seats]), sum(numbers[seats:])
    if text:
        example = "-".join(["2", "1"] if seats == 2 else ["1", *"0" * (seats - 1)])
        values.fail(node, "bad-score", f"{quoted(text)} is not a score. Enter the games won by each, as in {example}.")
    return None, 0


def _per_seat(node: Node, what: str, absent: list[bool], values: Values) -> list[Node] | None:
    """One value for each seat. Those who forfeited may be left out."""
    if isinstance(node, Text):
        items: list[Node] = [Text(part, node.place) for part in re.split(r"\s*[-–,;:/\s]\s*", name_key(node.text))]
    else:
        items = values.items(node, what, "[3, 7]")
    if len(items) == absent.count(False) < len(absent):
        queue = iter(items)
        return [Text("", node.place) if away else next(queue) for away in absent]
    if len(items) == len(absent):
        return items
    if items:
        given = counted(len(items), "value")
        values.fail(node, "bad-score", f"{what}: {given} for {len(absent)} players. Give one each, in seat order.")
    return None


def read_figures(node: Node | None, what: str, absent: list[bool], values: Values) -> tuple[int, ...] | None:
    if node is None or is_empty(node) or (items := _per_seat(node, what, absent, values)) is None:
        return None
    if any(is_blank(item) and not away for item, away in zip(items, absent, strict=True)):
        values.fail(node, "bad-score", f"one of {what} is empty. Enter a number, even if it is 0.")
    return tuple(values.number(item, what) or 0 for item in items)


def read_games(node: Node, absent: list[bool], values: Values) -> tuple[tuple[tuple[Mark, ...], ...], bool]:
    """The score pad, and whether a hand on it is `?`: a pad's way to say that the game points are unknown."""
    rows = [] if is_empty(node) else values.items(node, "the games", "[[W, 4], [2, W]]")
    if len(rows) == len(absent) and all(isinstance(row, Text) and len(row.text.strip()) < 3 for row in rows):
        rows = [node]  # a single game, without the outer brackets
    games, doubts = [], False
    for row in rows:
        if not is_blank(row) and (items := _per_seat(row, "this game", absent, values)):
            marks = [None if is_unknown(item) else _mark(item, values) for item in items]
            uncounted: Mark = "L" if "W" in marks else "D"
            games.append(tuple(uncounted if mark is None else mark for mark in marks))
            doubts = doubts or None in marks
    return tuple(games), doubts


def is_unknown(node: Node | None) -> bool:
    return isinstance(node, Text) and name_key(node.text) in ("unknown", "?")


def _mark(node: Node, values: Values) -> Mark:
    text = values.text(node, "a game's value") or ""
    if (cards := whole(text)) is not None:
        return cards
    mark = _MARKS.get(squash(text))
    if mark is None:
        values.fail(node, "bad-score", f"{quoted(text)} is not a game's value. Enter W, or the cards left in hand.")
    return mark or ""
