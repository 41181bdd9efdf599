"""Says what an unknown header is about, and what kind of thing a cell holds.

Nothing here makes a fact. It only helps to decide whether the organizer should be asked.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from c8site.formats.workbook.grid import CellRow, DateCell
from c8site.names import in_plain_letters, name_key, squash
from c8site.parse.round_names import round_number
from c8site.parse.values import NO, is_placeholder

Topic = Literal["unknown", "remark", "own", "total", "attendance"]
Kind = Literal[
    "empty", "no", "zero", "figure", "tick", "result", "gone", "round", "player", "report", "mention", "text"
]

# The first topic that has a word of the header is that header's. A word with a star may go on, and any may end in s.
# A header that is missing here costs the organizer one press of Ignore, so the table can stay short.
_TOPICS: dict[Topic, str] = {
    "unknown": r"game.[0-9] (at|after|extra).time",
    "remark": "note comment remark memo info",
    "own": "paid pay* fee cash cost bezahlt prize pack ticket member* consent newsletter trade "
    "e.?mail phone mobile contact address discord id age birth* junior parent club team "
    "food pizza drink veg* shirt size rating elo seed season year "
    "time date duration min minute room judge referee organi* wifi entered verified slip deck colou?r first dealer",
    "total": "total sum point pt record standing rank place position losses average buchholz",
    "attendance": "drop* withdr* left leav* quit retire* out gone absent miss* late active playing attend* present "
    "here check* arriv* bye skip* round after until",
}

# What starts a row of totals or a remark. "Total Chaos" is a name.
LABEL = re.compile(
    r"(?i:(grand |sub-?)?totals?)\b\W*+(?:(?:[^A-Z]|(?i:player|entr|number|game|win|point|card|fee|paid|due|of\b)).*)?"
    r"|(?i:(sum|count|average|notes?|nb|n\.b\.|comments?|remarks?)( ?:.*)?)",
    re.S,
)
STANDINGS = re.compile(
    r"((current|final|overall|round \w+) )?(standings?|rankings?|leaderboard|league table)( after.*| so far)?:?", re.I
)
EMAIL = re.compile(r"[^@\s]{1,64}@[^@\s]{1,64}\.[a-z]{2,12}", re.I)
# A tidy workbook needs none of these, so they are compiled on first use, and not with every command's start.
_GONE = (
    r"(?:has )?(?:drop(?:ped|s)?(?: out)?|withdr[aew]+n?|retired|quit|left(?: early)?|dq'?e?d?|disqualified|no[ -]?show"
    r"|cancell?ed|absent|inactive|not (?:coming|playing)|wait(?:ing )?list(?:ed)?|reserve|w/?d|(?:went|gone) home)"
    r"(?:,? \(?(?:after|before|in|from)? ?(?:round|rd|r)\.? ?[0-9]+\)?| after [0-3])?[.!]?"
)
_GAMES = r"(?:[0-3]|1[/⁄]2|0?[.,]5)"
_RESULT = (
    rf"{_GAMES}(?: ?[-–:/] ?{_GAMES}){{1,2}}|1⁄2|0[.,]5|[wld]|w/?o|ff|wins?|won|loss|lost|drawn?|tied?|forfeit(?:ed)?"
)
_SCORE_IN_TEXT = r"(?<![0-9:/-])[0-3] ?[-–:] ?[0-3](?![0-9:/]| ?[ap]m)"
_DECIDES = r"\b(?:w[io]ns?|winner|beat|los[et]s?|dr[ae]w|forfeit\w*|concede\w*|no[ -]?show|walk-?over)\b"
_TICK = r"x|y|yes|true|ja|oui|s[iíì]|sim|[*✓✔☑✅√]\ufe0f?"
_LARGEST_HAND = 40


@lru_cache(maxsize=2048)
def topic_of(title: str) -> Topic:
    """Says what a header or a sheet's name is about."""
    if squash(title[:20]) in ("#", "no", "nr", "match"):  # a running number
        return "own"
    words = " ".join(re.findall(r"[^\W\d_]+|[0-9]+", in_plain_letters(title[:200])))
    for topic, listed in _TOPICS.items():
        if re.search(rf"\b({listed.replace('*', '[a-z]*').replace(' ', '|')})s?\b", words):
            return topic
    return "unknown"


def is_harmless_title(title: str) -> bool:
    """Tells whether a header's subject can't change who plays or who won."""
    return topic_of(title) in ("own", "remark")


def cell_kind(cell: str, names: Collection[str] = ()) -> Kind:
    """Says what a cell holds. `names` has the key of each player."""
    if type(cell) is DateCell:  # a spreadsheet makes a date of a typed 2-1
        return "result" if int(cell[5:7]) < 3 and int(cell[8:]) < 3 and not cell.time else "text"
    if cell.isdecimal():
        return "zero" if cell == "0" else "figure" if is_number_up_to(cell, _LARGEST_HAND) else "text"
    if (key := name_key(cell[:200])) in names:
        return "player"
    if (kind := _plain_kind(key)) != "text":
        return kind
    is_named = bool(names_in(cell, names))
    if re.search(_SCORE_IN_TEXT, key) or (is_named and re.search(_DECIDES, key)):
        return "report"
    return "mention" if is_named else "text"


@lru_cache(maxsize=4096)
def _plain_kind(key: str) -> Kind:
    tests: dict[Kind, object] = {
        "empty": is_placeholder(key),
        "no": squash(key) in NO or key in ("nein", "non", "nee", "não", "nie"),
        "result": re.fullmatch(_RESULT, key),
        "tick": re.fullmatch(_TICK, key),
        "gone": re.fullmatch(_GONE, key),
        "round": round_number(key),
    }
    return next((kind for kind, holds in tests.items() if holds), "text")


def is_number_up_to(cell: str, most: int) -> bool:
    return len(cell) < 4 and cell.isdecimal() and int(cell) <= most


def has_score(row: CellRow, by_figures: bool = True) -> bool:
    """Tells whether a row has a result in one cell or, `by_figures`, two numbers that could be games won."""
    figures = sum(by_figures and is_number_up_to(cell, 2) for cell in row.values())
    return figures > 1 or any(cell_kind(cell) in ("result", "report") for cell in row.values())


def is_name(cell: str) -> bool:
    """Tells whether a cell could be a name: up to three words with capitals, which are nothing else that is known."""
    words = cell.split()
    if not (1 < len(cell) < 40 and len(words) < 4 and re.sub("[ '’.-]", "", cell).isalpha()):
        return False
    is_known = LABEL.fullmatch(cell) or cell_kind(cell) != "text" or topic_of(cell) not in ("unknown", "attendance")
    return not (is_known or any(word[0].islower() for word in words))


def names_in(cell: str, names: Collection[str]) -> set[str]:
    """Finds the keys of the players that a cell names, by itself or in a sentence."""
    if (key := name_key(cell[:200])) in names:
        return set() if cell.isdecimal() else {key}
    words = re.findall(r"[^\W\d][\w'.-]*", key)
    runs = (" ".join(words[n : n + size]).rstrip(".") for size in (1, 2, 3) for n in range(len(words)))
    return {run for run in runs if run in names}
