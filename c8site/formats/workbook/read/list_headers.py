"""The headers of the plain lists: players, and the cards of decks and pools."""

import re
from collections.abc import Mapping
from functools import lru_cache

from c8site.formats.workbook.grid import Row, Sheet
from c8site.formats.workbook.read.ignored import Ignored
from c8site.formats.workbook.read.resemblance import is_figure
from c8site.formats.workbook.source_map import ListBlock
from c8site.names import name_key, squash
from c8site.parse.keys import PLAYER_KEYS
from c8site.parse.round_names import round_number
from c8site.parse.values import is_placeholder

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
CARD_COLUMNS = _spellings(
    {"name": "player playername", "card": "cardname", "colors": "colours color colour", "count": "copies qty quantity"}
)
_WHOLE_LIST = ("players", "names")
# Read only over round numbers. A mark under these does not say when they left.
_LEFT = re.compile(r"(?:droppedout|withdr[ae]wn?|retired)(?:after(?:round)?)?|(?:left|leaves|quit|out)after(?:round)?")
_SOMEONE_ELSE = re.compile(
    r"parent|guardian|mother|father|mum|mom|dad|relative|sibling|brother|sister|spouse|partner|friend|kin\b|contact|emergency"
)


@lru_cache(maxsize=1024)
def bare(title: str) -> str:
    """Without a remark in brackets, or a form's star. A remark such as `(parent)` makes it another header."""
    word = squash(title) if len(title) < 60 else ""
    return word if _SOMEONE_ELSE.search(word) else re.sub(r"\(.*\)|\*", "", word)


def find_header(sheet: Sheet, words: Words, ignored: Ignored, *needs: str) -> ListBlock | None:
    """A title such as "Players" gives way to a header soon below it."""
    best: ListBlock | None = None
    for line, row in sheet.rows.items():
        if best and line > best.header_row + 3:
            break
        found = header_at(sheet, line, ignored.without(sheet, row), words)
        if found and all(key in found.columns for key in needs):
            is_title = best and squash(sheet.rows[best.header_row][best.columns["name"]]) in _WHOLE_LIST
            if best is None or is_title or _width(found) > _width(best):
                best = found
    return best


def _width(block: ListBlock) -> int:
    """A cell that says "DQ" or "skip" does not make a player's row a header."""
    return len(block.columns.keys() - {"checked in", "disqualified", "sits out"}) + bool(block.last_name)


def _are_rounds(cells: list[str]) -> bool:
    """Several zeros make a column one of 1 for yes and 0 for no."""
    filled = [cell for cell in cells if not is_placeholder(cell)]
    return bool(filled) and filled.count("0") < 2 and all(is_figure(cell, 50) or round_number(cell) for cell in filled)


def header_at(sheet: Sheet, line: int, row: Row, words: Words) -> ListBlock | None:
    options: dict[str, list[int]] = {}
    for column, text in row.items():
        if key := words.get(bare(text)):
            options.setdefault(key, []).append(column)
    if not options.keys() & {"name", "first name"}:
        return None

    def cells(column: int) -> list[str]:
        return [below[column] for n, below in sheet.rows.items() if n > line and column in below]

    def fitness(key: str, column: int) -> tuple[int, ...]:
        """Of two columns of names, the players' is the one that names nobody twice. A parent's may."""
        filled = cells(column)
        distinct = key != "name" or len(set(map(name_key, filled))) == len(filled)
        return bool(filled), distinct, squash(row[column]) == squash(key)

    columns = {
        key: max(found, key=lambda n: fitness(key, n)) if found[1:] else found[0] for key, found in options.items()
    }
    for column, text in row.items() if words is PLAYER_COLUMNS else ():
        if _LEFT.fullmatch(bare(text)) and _are_rounds(cells(column)):
            columns.setdefault("dropped after", column)
    first, last = columns.pop("first name", None), columns.pop("last name", None)
    if first and bare(row[first]) == "first" and not last:
        first = None
    if first and ("name" not in columns or (not cells(columns["name"]) and cells(first))):
        columns["name"] = first
    if "name" not in columns:
        return None
    # A full name already has the last name in it.
    if (
        last
        and columns["name"] != first
        and (bare(row[last]) == "last" or not bare(row[columns["name"]]).startswith("name"))
    ):
        last = None
    return ListBlock(sheet, line, columns, last)
