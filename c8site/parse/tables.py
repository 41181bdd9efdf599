"""The tables and byes of a round, from the tree."""

import re

from c8site.model import Bye, Mark, Round, Table
from c8site.names import name_key, squash
from c8site.parse.keys import OUTCOME_KEYS, TABLE_KEYS
from c8site.parse.players import Roster
from c8site.parse.tree import Fields, Items, Node, Text, Unreadable, is_blank
from c8site.parse.values import Values, whole
from c8site.problems import Place
from c8site.wording import counted, quoted

_SPELT = ("players", *(key.key for key in TABLE_KEYS), "bye")
_KNOWN = set(map(squash, _SPELT))
_BY_NAME = {squash(key.key): key.key for key in TABLE_KEYS}
_OUTCOMES = tuple(squash(key.key) for key in OUTCOME_KEYS)
_DASH = re.compile(r"\s*[-‐‑‒–—−:]\s*")
_MARKS: dict[str, Mark] = {
    "w": "W", "win": "W", "won": "W", "l": "L", "loss": "L", "lost": "L", "d": "D", "draw": "D", "drawn": "D",
    "": "", "~": "", "null": "",
}  # fmt: skip
DRAW_WORDS = ("draw", "drawn", "tie")


def has_outcome(entry: Node) -> bool:
    if not isinstance(entry, Fields) or "bye" in entry.values:
        return False
    return any(not is_blank(entry.values.get(key)) for key in _OUTCOMES)


def read_round(number: int, node: Node, place: Place, roster: Roster) -> Round:
    values = roster.values
    tables: list[Table] = []
    byes: list[Bye] = []
    for entry in values.items(node, f"round {number}", '"- {players: [Ada, Ben], result: 2-1}", a table a line'):
        if is_blank(entry):
            continue
        if isinstance(entry, Unreadable):
            values.misreads += 1
            continue
        if not isinstance(entry, Fields):
            values.fail(entry, "bad-value", 'write a table as "{players: [Ada, Ben]}", and a bye as "bye: Cy".')
            continue
        before = values.misreads
        values.only(entry, _KNOWN, _SPELT, "something that a table can have")
        fields = entry.values
        slot = values.number(fields.get("slot"), "the slot", 1, 4096)
        seats = [n for n in values.items(fields.get("players"), "a table's players", "[Ada, Ben]") if not is_blank(n)]
        present = [n for n in seats if not (isinstance(n, Text) and name_key(n.text) == "bye")]
        if bye := fields.get("bye"):
            if seats or any(not is_blank(fields.get(key)) for key in _OUTCOMES):
                values.fail(entry, "bad-value", 'a bye has no opponent or result. Start it with a "-" of its own.')
            byes += [Bye(name, slot, entry.place) for name in map(roster.find, _one_or_more(bye)) if name]
        elif len(seats) == 2 and len(present) == 1:
            byes += [Bye(name, slot, entry.place) for name in map(roster.find, present) if name]
        else:
            tables.append(_table(entry, [name for name in map(roster.find, seats) if name], slot, roster, before))
    return Round(number, tuple(tables), tuple(byes), place)


def _one_or_more(node: Node) -> list[Node]:
    return node.items if isinstance(node, Items) else [node]


def _table(entry: Fields, players: list[str], slot: int | None, roster: Roster, before: int) -> Table:
    values, fields = roster.values, entry.values
    number = values.number(fields.get("table"), "the table's number", 1)
    if len(players) < 2:
        if values.misreads == before:
            values.fail(entry, "no-opponent", "a table needs two players or more. Add the opponent, or make it a bye.")
        return Table(tuple(players), number, place=entry.place, misread=True)
    forfeits = _forfeits(fields["forfeit"], players, roster) if "forfeit" in fields else ()
    absent = [name in forfeits for name in players]
    wins, drawn = _result(fields["result"], absent, values) if "result" in fields else (None, 0)
    points = fields.get("gamepoints")
    games, doubts = _games(fields["games"], absent, values) if "games" in fields else ((), False)
    winner = fields.get("winner")
    if isinstance(winner, Text) and squash(winner.text) in DRAW_WORDS and name_key(winner.text) not in roster.players:
        if wins and wins.count(max(wins)) == 1:
            values.fail(winner, "contradiction", "this says draw, but the score has a winner. Correct one of them.")
        winner, wins = None, wins or (None if "games" in fields else (0,) * len(players))
    return Table(
        tuple(players),
        number,
        wins,
        drawn,
        "unknown" if doubts or _is_unknown(points) else _figures(points, "the game points", absent, values),
        games,
        roster.find_among(winner, players, "the winner"),
        _figures(fields.get("cards"), "the cards", absent, values),
        roster.find_among(fields.get("suddendeath"), players, "the winner of sudden death"),
        forfeits,
        roster.find_among(fields.get("deckowner"), players, "the deck owner"),
        slot,
        entry.place,
        values.misreads > before,
        {key: fields[name].place for name, key in _BY_NAME.items() if name in fields},
    )


def _forfeits(node: Node, players: list[str], roster: Roster) -> tuple[str, ...]:
    if isinstance(node, Text) and squash(node.text) in ("both", "all") and name_key(node.text) not in roster.players:
        return tuple(players)
    names = [roster.find_among(one, players, "the player who forfeited") for one in _one_or_more(node)]
    return tuple(name for name in players if name in names)


def _result(node: Node, absent: list[bool], values: Values) -> tuple[tuple[int, ...] | None, int]:
    """Games won by each player, and drawn games. A workbook gives them as a list of cells."""
    seats = len(absent)
    if isinstance(node, Items):
        numbers = [values.number(item, "a number of games", 0, 99) or 0 for item in node.items]
        text = "-".join(map(str, numbers))
    else:
        text = values.text(node, "the result") or ""
        if squash(text) in DRAW_WORDS:
            return (0,) * seats, 0
        parts = [whole(part) for part in _DASH.split(text[:100])]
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
        items: list[Node] = [Text(part, node.place) for part in re.split(r"\s*[-–,;:/\s]\s*", node.text.strip())]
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


def _figures(node: Node | None, what: str, absent: list[bool], values: Values) -> tuple[int, ...] | None:
    if node is None or is_blank(node) or (items := _per_seat(node, what, absent, values)) is None:
        return None
    if any(is_blank(item) and not away for item, away in zip(items, absent, strict=True)):
        values.fail(node, "bad-score", f"one of {what} is empty. Enter a number, even if it is 0.")
    return tuple(values.number(item, what) or 0 for item in items)


def _games(node: Node, absent: list[bool], values: Values) -> tuple[tuple[tuple[Mark, ...], ...], bool]:
    """The score pad, and whether a hand on it is `?`: a pad's way to say that the game points are unknown."""
    rows = values.items(node, "the games", "[[W, 4], [2, W]]")
    if len(rows) == len(absent) and all(isinstance(row, Text) and len(row.text.strip()) < 3 for row in rows):
        rows = [node]  # a single game, without the outer brackets
    games, doubts = [], False
    for row in rows:
        if not is_blank(row) and (items := _per_seat(row, "this game", absent, values)):
            marks = [None if _is_unknown(item) else _mark(item, values) for item in items]
            uncounted: Mark = "L" if "W" in marks else "D"
            games.append(tuple(uncounted if mark is None else mark for mark in marks))
            doubts = doubts or None in marks
    return tuple(games), doubts


def _is_unknown(node: Node | None) -> bool:
    return isinstance(node, Text) and name_key(node.text) in ("unknown", "?")


def _mark(node: Node, values: Values) -> Mark:
    text = values.text(node, "a game's value") or ""
    if (cards := whole(text)) is not None:
        return cards
    mark = _MARKS.get(squash(text))
    if mark is None:
        values.fail(node, "bad-score", f"{quoted(text)} is not a game's value. Enter W, or the cards left in hand.")
    return mark or ""
