"""What the headers of a round's columns mean, in c8site's words and the usual other ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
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
_WORDS = {word: field for field, words in (_ONCE | _EACH).items() for word in words.split()}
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
OUTCOMES = ("wins", "draws", "result", "winner", "suddendeath", "forfeit", "gamepoints", "cards", "game")


@lru_cache(maxsize=4096)
def meaning(header: str) -> Column | None:
    word = re.sub(r"[#()]", "", squash(header))
    if word in _WORDS and word != "p":
        return _WORDS[word], 0
    if game := re.fullmatch(r"(?:game|g)([1-9][0-9]?)", word):
        return "game", int(game[1])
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

    def __post_init__(self) -> None:
        self._by_field: dict[str, list[int]] = {}
        for (field, _), column in sorted(self.columns.items()):
            self._by_field.setdefault(field, []).append(column)

    def of(self, field: str) -> list[int]:
        """A field's columns, in the order of their seats or games."""
        return self._by_field.get(field, [])

    @property
    def by_seat(self) -> bool:
        """The score pad, with a row a seat, and not a row a match."""
        return len(self.of("player")) == 1


def read_header(number: int, row: Row, again: bool = False, merged: Sequence[Span] = ()) -> Header | None:
    """The header that this row is, if it is one. Below another header, players called `Player 1` don't make one."""
    found = [(column, means) for column, text in row.items() if len(text) < 40 and (means := meaning(text))]
    for column, means in list(found):
        if means == ("wins", 0) and ((number, column), (number, column + 1)) in merged:  # one Score over two columns
            found.insert(found.index((column, means)) + 1, (column + 1, means))
    if sum(field == "player" and seat > 0 for _, (field, seat) in found) > 1:  # a further "Name" is some other list's
        found = [(column, means) for column, means in found if means != ("player", 0)]
    fields = [field for _, (field, _) in found]
    seats = fields.count("player")
    if not seats or (seats == 1 and "table" not in fields) or (again and seats == len(fields)):
        return None
    columns: dict[Column, int] = {}
    repeated = []
    numbered = {means for _, means in found if means[1]}
    spare = (n for n in count(1) if ("player", n) not in numbered)
    order = [seat or next(spare) for _, (field, seat) in found if field == "player"]  # the seats, left to right
    for column, (field, seat) in found:
        if seats > 1 and field == "losses" and fields.count("wins") == 1:
            field, seat = "wins", 2
        elif seats > 1 and field == "wins" and not seat and fields.count("wins") == 1:
            field, seat = ("wins", 1) if "losses" in fields else ("losses" if "result" in fields else "result", 0)
        if field in _EACH and not seat:  # the first `Score` is that of the first name, whichever seat that is
            seat = next((n for n in order if (field, n) not in columns and (field, n) not in numbered), order[0])
        if (field, seat) in columns:
            repeated.append(column)
        elif field != "losses":
            columns[field, seat] = column
    return Header(number, columns, repeated)
