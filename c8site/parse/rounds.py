"""Turns a round of a file's tree into its tables and byes, with their scores."""

import re
from collections.abc import Collection
from itertools import filterfalse

from c8site.model import Bye, Mark, Round, Table
from c8site.names import name_key, squash
from c8site.parse.keys import OUTCOME_KEYS, TABLE_KEYS
from c8site.parse.players import Roster
from c8site.parse.tree import AlreadyParsed, Fields, Items, Node, Text, Unreadable, is_blank, one_or_more
from c8site.parse.values import SMALL_NUMBERS, ValueReader, is_placeholder, whole_number
from c8site.problems import Place
from c8site.wording import counted, quoted

BYE_IS_A_WIN = 'a bye counts as a win, though this says otherwise. Clear it; for a missed round, use "sits out".'
_SPELT = ("players", *(key.key for key in TABLE_KEYS), "bye")
_KNOWN = set(map(squash, _SPELT))
_BY_NAME = {squash(key.key): key.key for key in TABLE_KEYS}
_MARKED = re.compile(r"[*✓✔]|\b[0-3]\b|\((?:w|l|won|lost)\)", re.I)  # a score typed with a name, or in its place
_OUTCOMES = tuple(squash(key.key) for key in OUTCOME_KEYS)
_DASH = re.compile(r"\s*[-‐‑‒–—−:]\s*")
_MARKS: dict[str, Mark] = {
    "w": "W", "win": "W", "won": "W", "l": "L", "loss": "L", "lost": "L", "d": "D", "draw": "D", "drawn": "D",
    "1⁄2": "D", "tie": "D", "": "", "~": "", "null": "", "n/a": "", "na": "", "none": "",
}  # fmt: skip
DRAW_WORDS = ("draw", "drawn", "tie", "tied")
_HALF = r"(?:1[/⁄]2|0?[.,]5)"  # a chess player's draw; `name_key` makes ½ the first of these
_HALVES = re.compile(rf"{_HALF}{_DASH.pattern}{_HALF}")


def may_be_played(entry: Node, listed: Collection[str]) -> bool:
    """Whether a round's entry has a result, or something unread that could be one. `listed` has the players' keys."""
    if not isinstance(entry, Fields):
        return isinstance(entry, Text) and bool(re.search("[0-9]", entry.text))
    if "bye" in entry.values:
        return False
    seats = (seat for seat in one_or_more(entry.values.get("players", entry)) if isinstance(seat, Text))
    if any(name_key(seat.text) not in listed and _MARKED.search(seat.text) for seat in seats):
        return True
    return any(not _is_empty(node) for key, node in entry.values.items() if key in _OUTCOMES or key not in _KNOWN)


def read_round(number: int, node: Node, place: Place, roster: Roster) -> Round:
    values = roster.values
    tables: list[Table] = []
    byes: list[Bye] = []
    for entry in values.items(node, f"round {number}", '"- {players: [Ada, Ben], result: 2-1}", a table a line'):
        if isinstance(entry, AlreadyParsed):
            tables += entry.round.tables
            byes += entry.round.byes
            continue
        if not (isinstance(entry, Fields) and entry.values):
            if isinstance(entry, Unreadable):
                values.misreads += 1
            elif not is_blank(entry):
                values.fail(entry, "bad-value", 'write a table as "{players: [Ada, Ben]}", and a bye as "bye: Cy".')
            continue
        misreads_before = values.misreads
        values.only(entry, _KNOWN, _SPELT, "something that a table can have")
        fields = entry.values
        slot = values.number(fields["slot"], "the slot", 1, 4096) if "slot" in fields else None
        seats = list(filterfalse(is_blank, values.items(fields.get("players"), "a table's players", "[Ada, Ben]")))
        present = list(filterfalse(roster.means_bye, seats))
        if bye := fields.get("bye"):
            if seats or any(not _is_empty(fields.get(key)) for key in _OUTCOMES):
                values.fail(entry, "bad-value", 'a bye has no opponent or result. Start it with a "-" of its own.')
            byes += [Bye(name, slot, entry.place) for name in map(roster.find, one_or_more(bye)) if name]
        elif len(seats) == 2 and len(present) == 1:
            byes += [Bye(name, slot, entry.place) for name in map(roster.find, present) if name]
            _check_bye(fields, seats, seats.index(present[0]), values)
        else:
            tables.append(_table(entry, list(filter(None, map(roster.find, seats))), slot, roster, misreads_before))
    return Round(number, tuple(tables), tuple(byes), place)


def _check_bye(fields: dict[str, Node], seats: list[Node], seat: int, values: ValueReader) -> None:
    """Warns if what is written beside a bye says that it was not won, since a bye is always a win."""
    result, winner, player = fields.get("result"), fields.get("winner"), seats[seat]
    suspects = [node for node in seats if node is not player and re.search("half|zero", _comparable(node))]
    if result and not _is_empty(result):
        figures = [int(n) for n in re.findall(r"\b[0-9]{1,3}\b", _comparable(result))]
        is_loss = len(figures) > 1 and figures[seat] <= figures[1 - seat]
        if is_loss or figures == [0] or re.search(rf"{_HALF}|^(l|los[st]|d|draw)$", _comparable(result)):
            suspects.append(result)
    if winner and not _is_empty(winner) and _comparable(winner) not in (_comparable(player), "bye"):
        suspects.append(winner)
    if (forfeit := fields.get("forfeit")) and _comparable(forfeit) in (_comparable(player), "both"):
        suspects.append(forfeit)
    if suspects:
        values.problems.warn(suspects[0].place, "contradiction", BYE_IS_A_WIN)


def _table(entry: Fields, players: list[str], slot: int | None, roster: Roster, misreads_before: int) -> Table:
    values, fields = roster.values, entry.values
    number = values.number(fields.get("table"), "the table's number", 1)
    if len(players) < 2:
        if values.misreads == misreads_before:
            values.fail(entry, "no-opponent", "a table needs two players or more. Add the opponent, or make it a bye.")
        return Table(tuple(players), number, place=entry.place, misread=True)
    forfeits = _forfeits(fields["forfeit"], players, roster) if "forfeit" in fields else ()
    absent = [name in forfeits for name in players]
    wins, drawn = _read_result(fields["result"], absent, values) if "result" in fields else (None, 0)
    points = fields.get("gamepoints")
    games, has_unknown = _read_games(fields["games"], absent, values) if "games" in fields else ((), False)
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
        "unknown" if has_unknown or _is_unknown(points) else _read_figures(points, "the game points", absent, values),
        games,
        roster.find_among(winner, players, "the winner"),
        _read_figures(fields.get("cards"), "the cards", absent, values),
        roster.find_among(fields.get("suddendeath"), players, "the winner of sudden death"),
        forfeits,
        roster.find_among(fields.get("deckowner"), players, "the deck owner"),
        slot,
        entry.place,
        values.misreads > misreads_before,
        {_BY_NAME[name]: node.place for name, node in fields.items() if name in _BY_NAME},
    )


def _forfeits(node: Node, players: list[str], roster: Roster) -> tuple[str, ...]:
    if isinstance(node, Text) and squash(node.text) in ("both", "all") and name_key(node.text) not in roster.players:
        return tuple(players)
    names = [roster.find_among(one, players, "the player who forfeited") for one in one_or_more(node)]
    return tuple(name for name in players if name in names)


def _is_empty(node: Node | None) -> bool:
    return is_blank(node) or (isinstance(node, Text) and is_placeholder(node.text))


def _comparable(node: Node) -> str:
    """Gives a value's text in lower case, and a row of cells with dashes between them."""
    if isinstance(node, Items):
        return "-".join(map(_comparable, node.items))
    return name_key(node.text) if isinstance(node, Text) else ""


def _read_result(node: Node, absent: list[bool], values: ValueReader) -> tuple[tuple[int, ...] | None, int]:
    """Reads the games that each player won, and the drawn games. A workbook gives them as a list of cells."""
    seats = len(absent)
    if isinstance(node, Items) and len(node.items) == seats + 1:  # the usual row of a workbook
        *wins, drawn = usual = [SMALL_NUMBERS.get(item.text, 100) if type(item) is Text else 100 for item in node.items]
        if max(usual) < 100:
            return tuple(wins), drawn
    if _is_empty(node):
        return None, 0
    if seats == 2 and _HALVES.fullmatch(_comparable(node).removesuffix("-0")):
        return (0, 0), 0
    if isinstance(node, Items):
        numbers = [values.number(item, "a number of games", 0, 99) or 0 for item in node.items]
        text = "-".join(map(str, numbers))
    else:
        text = values.text(node, "the result") or ""
        if squash(text) in DRAW_WORDS:
            return (0,) * seats, 0
        parts = [whole_number(part) for part in _DASH.split(name_key(text[:100]))]
        numbers = [part for part in parts if part is not None and part < 100]
        if len(numbers) < len(parts):
            numbers = []
    if len(numbers) in (seats, seats + 1):
        return tuple(numbers[:seats]), sum(numbers[seats:])
    if text:
        example = "-".join(["2", "1"] if seats == 2 else ["1", *"0" * (seats - 1)])
        values.fail(node, "bad-score", f"{quoted(text)} is not a score. Enter the games won by each, as in {example}.")
    return None, 0


def _per_seat(node: Node, what: str, absent: list[bool], values: ValueReader) -> list[Node] | None:
    """Splits a value into one for each seat. Those who forfeited may be left out."""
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


def _read_figures(node: Node | None, what: str, absent: list[bool], values: ValueReader) -> tuple[int, ...] | None:
    if node is None or _is_empty(node) or (items := _per_seat(node, what, absent, values)) is None:
        return None
    if any(is_blank(item) and not away for item, away in zip(items, absent, strict=True)):
        values.fail(node, "bad-score", f"one of {what} is empty. Enter a number, even if it is 0.")
    return tuple(values.number(item, what) or 0 for item in items)


def _read_games(node: Node, absent: list[bool], values: ValueReader) -> tuple[tuple[tuple[Mark, ...], ...], bool]:
    """Reads a score pad, and tells whether a hand on it is `?`, which makes the game points unknown."""
    rows = [] if _is_empty(node) else values.items(node, "the games", "[[W, 4], [2, W]]")
    if len(rows) == len(absent) and all(isinstance(row, Text) and len(row.text.strip()) < 3 for row in rows):
        rows = [node]  # a single game, without the outer brackets
    games, has_unknown = [], False
    for row in rows:
        if not is_blank(row) and (items := _per_seat(row, "this game", absent, values)):
            marks = [None if _is_unknown(item) else _mark(item, values) for item in items]
            uncounted: Mark = "L" if "W" in marks else "D"
            games.append(tuple(uncounted if mark is None else mark for mark in marks))
            has_unknown = has_unknown or None in marks
    return tuple(games), has_unknown


def _is_unknown(node: Node | None) -> bool:
    return isinstance(node, Text) and name_key(node.text) in ("unknown", "?")


def _mark(node: Node, values: ValueReader) -> Mark:
    text = values.text(node, "a game's value") or ""
    if (cards := whole_number(text)) is not None:
        return cards
    mark = _MARKS.get(squash(text))
    if mark is None:
        values.fail(node, "bad-score", f"{quoted(text)} is not a game's value. Enter W, or the cards left in hand.")
    return mark or ""
