"""What the headers of a round's columns mean, in c8site's words and the usual other ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count

from c8site.formats.workbook.grid import Row, Span
from c8site.names import squash

# A field, as the tree calls it, and its seat or game from 1. A field that a row has once has the number 0.
Column = tuple[str, int]

_ONCE = {
    "round": "round rd rnd roundno roundnumber",
    "table": "table tbl tableno tablenumber tablenr board pod",
    "draws": "draws drawn drawngames gamesdrawn ties",
    "result": "result results outcome finalscore matchresult matchscore",
    "winner": "winner wonby matchwinner winnername",
    "suddendeath": "suddendeath suddendeathwinner",
    "forfeit": "forfeit forfeits forfeited forfeitedby noshow",
    "deckowner": "deckowner whosedeck",
    "slot": "slot",
}
_EACH = {
    "player": "player name playername p",
    "wins": "wins score games gameswon gamewins won",
    "gamepoints": "gamepoints gamepts gp demerits",
    "cards": "cards cardsleft cardsinhand",
}
_WORDS = {word: name for name, words in (_ONCE | _EACH).items() for word in words.split()}
_SEATS = {
    "a": 1,
    "b": 2,
    "one": 1,
    "two": 2,
    "opponent": 2,
    "opponents": 2,
    "opp": 2,
    "home": 1,
    "away": 2,
    "white": 1,
    "black": 2,
}
_WHAT = "|".join(word for words in _EACH.values() for word in words.split())
_WHO = r"(?:player|p)?([1-8ab]|one|two)|(opponents?|opp|home|away|white|black)"
_SEATED = (re.compile(rf"({_WHAT})(?:{_WHO})"), re.compile(rf"(?:{_WHO})(?:'s)?({_WHAT})?"))
_NUMBERS = {
    word: n for words in ("one two three four", "first second third fourth") for n, word in enumerate(words.split(), 1)
}
_GAME = re.compile(
    r"(?:(?:game|g)([1-9][0-9]?)|game(one|two|three|four)|([1-9])(?:st|nd|rd|th)game|(first|second|third|fourth)game)"
    r"(?:\*|,?(?:only)?(?:if|when|as)\w+|opt(?:ional)?|decider|tiebreak(?:er)?)?"
)
_RECORD = {
    **dict.fromkeys(("w", "won"), ("wins", 1)),
    **dict.fromkeys(("l", "lost"), ("wins", 2)),
    **dict.fromkeys(("d", "t", "drawn", "tied"), ("draws", 0)),
}
OUTCOMES = ("wins", "draws", "result", "winner", "suddendeath", "forfeit", "gamepoints", "cards", "game")


@lru_cache(maxsize=4096)
def meaning(header: str) -> Column | None:
    word = re.sub(r"[#()]", "", squash(header))
    if word in _WORDS and word != "p":
        return _WORDS[word], 0
    if game := _GAME.fullmatch(word):
        number = next(filter(None, game.groups()))
        return "game", _NUMBERS.get(number) or int(number)
    if found := _SEATED[0].fullmatch(word):
        what, who = found[1], found[2] or found[3]
    elif (found := _SEATED[1].fullmatch(word)) and (found[3] or found[2] or word.startswith("p")):
        what, who = found[3] or "player", found[1] or found[2]
    else:
        return {"losses": ("losses", 0), "playerscore": ("wins", 1), "playerwins": ("wins", 1)}.get(word)
    return _WORDS[what], _SEATS.get(who) or int(who)


@dataclass
class Header:
    row: int
    columns: dict[Column, int]
    repeated: list[int]  # columns that mean the same as one before them
    totals: list[int] = field(default_factory=list)  # columns that turned out to be the organizer's running totals

    def __post_init__(self) -> None:
        self._by_field: dict[str, list[int]] = {}
        for (name, _), column in sorted(self.columns.items()):
            self._by_field.setdefault(name, []).append(column)
        self.seats = sorted(seat for name, seat in self.columns if name == "player")

    def set_aside(self, name: str) -> None:
        self.totals += self._by_field.pop(name)
        self.columns = {key: column for key, column in self.columns.items() if key[0] != name}

    def of(self, name: str) -> list[int]:
        """A field's columns, in the order of their seats or games."""
        return self._by_field.get(name, [])

    @property
    def by_seat(self) -> bool:
        """The score pad, with a row a seat, and not a row a match."""
        return len(self.of("player")) == 1


def read_header(
    number: int, row: Row, again: bool = False, merged: Sequence[Span] = (), is_pad: bool = False
) -> Header | None:
    """The header that this row is, if it is one. Below another header, players called `Player 1` don't make one.

    `is_pad` says that the rows below it share their table numbers.
    """
    found = [(column, means) for column, text in row.items() if len(text) < 40 and (means := meaning(text))]
    for column, means in list(found):
        if means == ("wins", 0) and ((number, column), (number, column + 1)) in merged:  # one Score over two columns
            found.insert(found.index((column, means)) + 1, (column + 1, means))
    found = _with_record(_without_side_list(found, row, is_pad), row)
    fields = [name for _, (name, _) in found]
    seats = fields.count("player")
    if not seats or (seats == 1 and "table" not in fields) or (again and seats == len(fields)):
        return None
    columns: dict[Column, int] = {}
    repeated = []
    numbered = {means for _, means in found if means[1]}
    spare = (n for n in count(1) if ("player", n) not in numbered)
    order = [seat or next(spare) for _, (name, seat) in found if name == "player"]  # the seats, left to right
    for column, (name, seat) in found:
        if seats > 1 and name == "losses" and fields.count("wins") == 1:
            name, seat = "wins", 2
        elif seats > 1 and name == "wins" and not seat and fields.count("wins") == 1:
            name, seat = ("wins", 1) if "losses" in fields else ("losses" if "result" in fields else "result", 0)
        if name in _EACH and not seat:  # the first `Score` is that of the first name, whichever seat that is
            seat = next((n for n in order if (name, n) not in columns and (name, n) not in numbered), order[0])
        if (name, seat) in columns:
            if name != "game" or re.fullmatch(r"g(ame)?\W*[0-9]+\W*", row[column], re.I):
                repeated.append(column)
        elif name != "losses":
            columns[name, seat] = column
    return Header(number, columns, repeated)


def _with_record(found: list[tuple[int, Column]], row: Row) -> list[tuple[int, Column]]:
    """One `W`, `L` and `D` beside two names, with no other place for a score, are the first player's games."""
    record = {column: _RECORD[word] for column, text in row.items() if (word := squash(text[:9])) in _RECORD}
    others = [(column, means) for column, means in found if column not in record]
    fields = [name for _, (name, _) in others]
    is_record = sorted(seat for _, seat in record.values()) in ([1, 2], [0, 1, 2])
    if not is_record or fields.count("player") != 2 or {"wins", "result", "game"}.intersection(fields):
        return found
    return sorted([*others, *(pair for pair in record.items() if pair[1][0] not in fields)])


def _without_side_list(found: list[tuple[int, Column]], row: Row, is_pad: bool) -> list[tuple[int, Column]]:
    """A further `Name` is some other list's, such as the standings', and so are the totals that follow it."""
    plain = [column for column, means in found if means == ("player", 0)]
    numbered = sum(name == "player" and seat > 0 for _, (name, seat) in found)
    if numbered > 1:
        extra = plain
    elif len(plain) + numbered < 2:
        return found
    else:
        title = min((squash(row[column]) for column in plain), key=lambda word: word == "name")
        alike = [column for column in plain if squash(row[column]) == title]
        if is_pad and not numbered and (len(alike) < len(plain) or alike[1] - 1 not in row or alike[1] - 2 not in row):
            alike = alike[:1]
        elif len(alike) + numbered < 2:
            alike = plain
        extra = [column for column in plain if column not in alike]
    last_seat = max((column for column, (name, _) in found if name == "player" and column not in extra), default=0)
    start = min((column for column in extra if column > last_seat), default=None)
    kept: list[tuple[int, Column]] = []
    has_totals = False
    for column, means in found:
        is_after = start is not None and column > start
        is_total = means in (("wins", 0), ("losses", 0), ("gamepoints", 0)) or (has_totals and means == ("draws", 0))
        has_totals = has_totals or (is_after and is_total)
        is_apart = is_after and any(n not in row for n in range(last_seat, column))
        if column not in extra and not (
            is_after and ((is_total and (is_apart or numbered > 1)) or means in (m for _, m in kept))
        ):
            kept.append((column, means))
    return kept
