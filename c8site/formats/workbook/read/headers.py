"""Reads the headers of a round, a list of players or a list of cards, in c8site's words and other usual ones."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

from c8site.formats.workbook.grid import CellRange, CellRow, Sheet
from c8site.formats.workbook.read.classify import is_number_up_to
from c8site.formats.workbook.source_map import Column, Header, Ignored, ListBlock
from c8site.names import name_key, squash
from c8site.parse.keys import PLAYER_KEYS, Key
from c8site.parse.round_names import round_number
from c8site.parse.tree import Node
from c8site.parse.values import ValueReader, is_placeholder, read_value
from c8site.problems import IgnorableAdvice, Problems

# The words for each field: those that a row has once, and those that it has for each seat.
_PER_ROW = {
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
_PER_SEAT = {
    "player": "player name playername p",
    "wins": "wins score games gameswon gamewins won",
    "gamepoints": "gamepoints gamepts gp demerits",
    "cards": "cards cardsleft cardsinhand",
}
_WORDS = {word: name for name, words in (_PER_ROW | _PER_SEAT).items() for word in words.split()}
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
_WHAT = "|".join(word for words in _PER_SEAT.values() for word in words.split())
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


@lru_cache(maxsize=4096)
def header_meaning(header: str) -> Column | None:
    """Says which field of a table a round's header stands for, and for which seat or game."""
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


def read_header(
    number: int, row: CellRow, again: bool = False, merged: Sequence[CellRange] = (), is_pad: bool = False
) -> Header | None:
    """Reads a row as a round's header, or gives None if it is not one.

    With `again` it is below another header, where players called `Player 1` don't make one. `is_pad` says that the rows
    below it share their table numbers.
    """
    found = [(column, means) for column, text in row.items() if len(text) < 40 and (means := header_meaning(text))]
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
        if name in _PER_SEAT and not seat:  # the first `Score` is that of the first name, whichever seat that is
            seat = next((n for n in order if (name, n) not in columns and (name, n) not in numbered), order[0])
        if (name, seat) in columns:
            if name != "game" or re.fullmatch(r"g(ame)?\W*[0-9]+\W*", row[column], re.I):
                repeated.append(column)
        elif name != "losses":
            columns[name, seat] = column
    return Header(number, columns, repeated)


def is_round_header(row: CellRow) -> bool:
    """Tells whether a row is a round's header, and not a table of players called `Player 1` and `Player 2`."""
    return read_header(0, row, again=True) is not None


def _with_record(found: list[tuple[int, Column]], row: CellRow) -> list[tuple[int, Column]]:
    """Reads `W`, `L` and `D` beside two names as the first player's games, if no other column holds a score."""
    record = {column: _RECORD[word] for column, text in row.items() if (word := squash(text[:9])) in _RECORD}
    if sorted(seat for _, seat in record.values()) not in ([1, 2], [0, 1, 2]):
        return found
    others = [(column, means) for column, means in found if column not in record]
    fields = [name for _, (name, _) in others]
    if fields.count("player") != 2 or {"wins", "result", "game"}.intersection(fields):
        return found
    return sorted([*others, *(pair for pair in record.items() if pair[1][0] not in fields)])


def _without_side_list(found: list[tuple[int, Column]], row: CellRow, is_pad: bool) -> list[tuple[int, Column]]:
    """Leaves out the columns of a list beside the tables, such as the standings: its `Name` and its totals."""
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


Words = Mapping[str, str]  # a key for each squashed header


def _spellings(words: Mapping[str, str]) -> Words:
    return {word: key for key, others in words.items() for word in (squash(key), *others.split())}


# Only headers with one meaning. `Drop round` could be the last round played or the first missed, so it is asked about.
PLAYER_COLUMNS = _spellings({
    **{key.key: "" for key in PLAYER_KEYS if key.kind != "cards"},
    "name": "names player players playername fullname yourname participant entrant whatisyourname what'syourname",
    "first name": "givenname forename first",
    "last name": "surname familyname last",
    "joined": "joinedin joinedround joinedinround",
    "dropped after": "dropped drop dropafter droppedafterround",
    "table": "fixedtable reservedtable",
    "brought deck": "broughtadeck hasdeck",
    "shown as": "showas displayname publicname shownname",
    "checked in": "checkin",
    "disqualified": "dq dq'd dqed dqd dsq",
    "sits out": "sitout sittingout satout sitsoutround sitsoutrounds "
                "skip skips skipround skiprounds skipsround skipsrounds",
    "avoid": "avoids keepapart keepapartfrom",
    "pod": "draftpod podno podnumber pod#",
    "seat": "draftseat seatno seatnumber seat#",
    "colors": "colours color colour",
})  # fmt: skip
# For a list that has no column of names.
TAG_COLUMNS = {
    **PLAYER_COLUMNS,
    **_spellings({"name": "tag tags gamertag shortgamertag handle nickname nick alias username screenname ign"}),
}
CARD_COLUMNS = _spellings(
    {"name": "player playername", "card": "cardname", "colors": "colours color colour", "count": "copies qty quantity"}
)
_WHOLE_LIST = ("players", "names")
# Read only over round numbers. A mark under these does not say when they left.
_LEFT = re.compile(r"(?:droppedout|withdr[ae]wn?|retired)(?:after(?:round)?)?|(?:left|leaves|quit|out)after(?:round)?")
_SOMEONE_ELSE = (
    r"parent|guardian|mother|father|mum|mom|dad|relative|sibling|brother|sister|spouse|partner|friend|kin\b|contact"
    r"|emergency"
)


@lru_cache(maxsize=1024)
def header_word(title: str) -> str:
    """Gives a header as it is looked up: squashed, and without a remark in brackets or a form's star.

    A remark such as `(parent)` stays, since it makes this another header.
    """
    word = squash(title) if len(title) < 60 else ""
    has_remark = "(" in word or "*" in word
    return re.sub(r"\(.*\)|\*", "", word) if has_remark and not re.search(_SOMEONE_ELSE, word) else word


# Only under these is a value that does not fit an error. Organizers use the other keys' words for their own ends too.
_NEVER_OWN = {
    "name", "date", "venue", "season", "notes", "format", "decks", "table size", "best of", "points", "rounds",
    "top cut", "cut format", "cut best of", "draw", "tie breakers", "repeat byes", "matching discards", "constructed",
    "minutes", "finished", "seed", "joined", "dropped after", "table", "brought deck", "shown as", "colors",
}  # fmt: skip


def may_be_own_key(key: str) -> bool:
    """Tells whether a setting or a column with this name may be the organizer's own, as `Time` or `Seat` may."""
    return key not in _NEVER_OWN


def fits_key(key: Key, title: str, node: Node, faults: Problems, problems: Problems) -> bool:
    """Tells whether a cell can be read as this key, and warns if not. `faults` has what is wrong with the cell."""
    read_value(key, node, ValueReader(faults))
    for fault in faults:
        advice = (*fault.advice, "Until then it is not read.", IgnorableAdvice(title))
        problems.warn(fault.place, fault.code, fault.fault, *advice)
    return not faults


def find_list_header(sheet: Sheet, words: Words, ignored: Ignored, *needs: str) -> ListBlock | None:
    """Finds the header of a list. A title such as "Players" gives way to a header soon below it."""
    best: ListBlock | None = None
    for line, row in sheet.rows.items():
        if best and line > best.header_row + 3:
            break
        found = read_list_header(sheet, line, ignored.without(sheet, row), words)
        if found and all(key in found.columns for key in needs):
            is_title = best and squash(sheet.rows[best.header_row][best.columns["name"]]) in _WHOLE_LIST
            if best is None or is_title or _width(found) > _width(best):
                best = found
    return best


def _width(block: ListBlock) -> int:
    """Counts a header's known columns, to choose between two rows that could be it.

    A cell that says "DQ" or "skip" does not make a player's row a header, nor "Place" a list of standings.
    """
    return len(block.columns.keys() - {"checked in", "disqualified", "sits out", "place"}) + bool(block.last_name)


def _are_rounds(cells: list[str]) -> bool:
    """Tells whether these cells hold round numbers. With several zeros, they hold 1 for yes and 0 for no."""
    filled = [cell for cell in cells if not is_placeholder(cell)]
    return (
        bool(filled)
        and filled.count("0") < 2
        and all(is_number_up_to(cell, 50) or round_number(cell) for cell in filled)
    )


def read_list_header(sheet: Sheet, line: int, row: CellRow, words: Words) -> ListBlock | None:
    """Reads a row as the header of a list of players or cards, or gives None if it is not one."""
    options: dict[str, list[int]] = {}
    for column, text in row.items():
        if key := words.get(header_word(text)):
            options.setdefault(key, []).append(column)
    if not options.keys() & {"name", "first name"}:
        return None

    def cells(column: int) -> list[str]:
        return [below[column] for n, below in sheet.rows.items() if n > line and column in below]

    def fitness(key: str, column: int) -> tuple[int, ...]:
        """Ranks the columns that claim one key. The players' names are those with nobody twice, unlike parents'."""
        filled = cells(column)
        distinct = key != "name" or len(set(map(name_key, filled))) == len(filled)
        return bool(filled), distinct, squash(row[column]) == squash(key)

    columns = {
        key: max(found, key=lambda n: fitness(key, n)) if found[1:] else found[0] for key, found in options.items()
    }
    for column, text in row.items() if words is not CARD_COLUMNS else ():
        if _LEFT.fullmatch(header_word(text)) and _are_rounds(cells(column)):
            columns.setdefault("dropped after", column)
    first, last = columns.pop("first name", None), columns.pop("last name", None)
    if first and header_word(row[first]) == "first" and not last:
        first = None
    if first and ("name" not in columns or (not cells(columns["name"]) and cells(first))):
        columns["name"] = first
    if "name" not in columns:
        return None
    # A full name already has the last name in it.
    if (
        last
        and columns["name"] != first
        and (header_word(row[last]) == "last" or not header_word(row[columns["name"]]).startswith("name"))
    ):
        last = None
    return ListBlock(sheet, line, columns, last)
