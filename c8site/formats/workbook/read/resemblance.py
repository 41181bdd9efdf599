"""What a header or a cell looks like. Nothing here makes a fact: it only decides whether to ask the organizer."""

import re
from collections.abc import Collection
from functools import lru_cache

from c8site.formats.workbook.grid import DateCell
from c8site.names import folded, name_key, squash
from c8site.parse.values import NO

LABEL = re.compile(
    r"(grand |sub-?)?totals?\b.*|(sum|count|average|notes?|nb|n\.b\.|comments?|remarks?)( ?:.*)?", re.I | re.S
)
EMAIL = re.compile(r"[^@\s]{1,64}@[^@\s]{1,64}\.[a-z]{2,12}", re.I)

# Subjects that can't change who plays or who won.
_OWN = re.compile(
    r"""\b(?:
    notes?|notizen|comments?|remarks?|memo|info|details?|description|reason|help|feedback|questions?|todo|reminders?
    |e?mail|phone|telephone|tel|mobile|cell|contact|address|city|town|country|state|region|postcode|zip|discord|handle
    |twitter|instagram|facebook|username|user|id|dci|website|url|link|photos?|pictures?|consent|gdpr|waiver|newsletter
    |age|born|birth\w*|dob|gender|sex|pronouns?|juniors?|seniors?|adult|child|kid|minor|students?|school|grade|class
    |clubs?|teams?|members?|membership|guest|visitor|new|newbie|newcomer|beginner|regular|returning|experience|level
    |division|category|nick|nickname|language|parents?|guardians?|mother|father|mum|mom|dad|sibling|brother|sister
    |relative|relation|family|spouse|partner|friend|kin|emergency|referred|invited|came|lift|ride|driver|car|parking
    |paid|pay|pays|payment|fees?|cash|owes?|owed|owing|due|price|costs?|amount|balance|deposit|donation|receipt|refund
    |bezahlt|beitrag|paye|pagado|pagato|pago|betaald|mitglied|membre|socio
    |ticket|entry|budget|money|credit|voucher|discount|prizes?|packs?|boosters?|promos?|raffle|trophy|medal|awards?
    |pizza|food|lunch|dinner|meal|snacks?|drinks?|coffee|tea|beer|cake|diet\w*|vegan|vegetarian|veggie|gluten|allerg\w*
    |t?shirt|size|badge|sleeves?|playmat|borrow\w*|loan\w*|lent|brings?|bringing|wheelchair|access\w*|needs
    |rating|rated|elo|glicko|rank|ranking|seed|seeding|handicap|form|previous|season|league|year
    |time|timestamp|date|day|start|started|starts|end|ended|finish|finished|duration|length|minutes?|mins?|clock|extension
    |turns|moves|sportsman\w*|spectators|complete|completed|trades?|swaps?|stats|statistics|history|favou?rite
    |room|hall|area|floor|zone|location|doors|wifi|password|stream\w*|feature\w*|video|camera
    |judges?|referee|ref|arbiter|umpire|organi[sz]\w*|host\w*|staff|helpers?|volunteer\w*|sponsors?|scorer|\w*keeper
    |entered|reported|recorded|verified|confirmed|signed|signature|initials|slip|printed|posted|done|ok|checked
    |decks?|decklist|archetype|colou?rs?|dealer|dealt|(?:goes|went)\ first|begins|starter|(?:first|starting)\ player
    |on\ the\ play
    )\b|^(?:\#|no|nr|n|num|number|row|match|match\ (?:no|number|\#)|first|to|vs?|versus)$""",
    re.X,
)
_OVERTIME = re.compile(r"\b(?:at|after|extra|over|on) ?time\b|\b(?:final|end) (?:score|result)")
_TOTAL = re.compile(
    r"\b(?:totals?|sum|running|cumulative|points?|pts?|mp|record|standings?|place|position|pos|diff\w*|margin|played"
    r"|so far|losses|lost|average|avg|percent\w*|buchholz|sos|omw|tb ?[0-9]?)\b|%|\+/-"
)
_WHO_PLAYS = re.compile(
    r"\b(?:drop(?:s|ped|ping|outs?)?|withdr\w+|wd|retired?|quits?|resign\w*|left|leaves?|leaving|gone|out|eliminat\w+|abandon\w*|scratch\w*"
    r"|cancel\w*|absent|away|miss\w+|no ?shows?|(?:in)?active|playing|attend\w*|present|arrive[sd]?|check\w* ?in|late"
    r"|(?:last|first|from|until|start\w*|entry) round|join\w* (?:at|from|after)|enters|disq\w*|dq\w*|dsq|banned|ejected"
    r"|here|signed in|(?:show|turn)\w* up|still in|continu\w+|anwesend|aktiv|presente|aanwezig"
    r"|skip\w*|sit\w* out|last (?:played|game|match)|(?:went|goes) home|stop\w*"
    r"|byes?|avoid\w*|apart|not (?:against|with)|no ?t (?:play|pair)\w*|wait\w*|reserves?|standby)\b"
)
_GONE = re.compile(
    r"(?:has )?(?:drop(?:ped|s)?(?: out)?|withdr[aew]+n?|retired|quit|left|dq'?e?d?|disqualified|no[ -]?show|cancell?ed"
    r"|absent|inactive|not (?:coming|playing)|wait(?:ing )?list(?:ed)?|reserve|w/?d|(?:went|gone) home|left early"
    r"|had to (?:go|leave))"
    r"(?:,? \(?(?:after|before|in|from)? ?(?:round|rd|r)\.? ?[0-9]+\)?| after [0-3])?[.!]?"
)
_SCORE = re.compile(r"(?:[0-3]|1[/⁄]2|0?[.,]5)(?: ?[-–:/] ?(?:[0-3]|1[/⁄]2|0?[.,]5)){1,2}")
_SCORE_IN_TEXT = re.compile(r"(?<![0-9:/-])[0-3] ?[-–:] ?[0-3](?![0-9:/]| ?[ap]m)")
_OUTCOME = re.compile(
    r"[wld]|w/?o|ff|wins?|won|winner|loss|lost|loser|drawn?|tied?|forfeit(?:ed)?|no[ -]?show|1⁄2|0\.5"
)
_DECIDES = re.compile(
    r"\b(?:w[io]ns?|winner|beat|los[et]s?|dr[ae]w|forfeit\w*|concede\w*|no[ -]?show|walk-?over)\b", re.I
)
_TICK = re.compile(r"x|y|yes|true|ja|oui|s[iíì]|sim|[*✓✔☑✅√]\ufe0f?")
_NAME_MARKS = str.maketrans("", "", " '’.-")


@lru_cache(maxsize=2048)
def _words(title: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|[0-9]+|[#%]|\+/-", folded(title[:200])))


def is_own_title(title: str) -> bool:
    return bool(_OWN.search(_words(title))) and not _OVERTIME.search(_words(title))


def is_total_title(title: str) -> bool:
    """What an organizer works out from the results. Where there are no results, it may be the only record of them."""
    return bool(_TOTAL.search(_words(title))) and not re.search(r"\bgame [0-9]", _words(title))


def bears_on_who_plays(title: str) -> bool:
    """`Withdrawn` and `Drop round` do. `Late fee` and `Left to pay` don't."""
    words = _words(title)
    return bool(_WHO_PLAYS.search(words)) and not is_own_title(_WHO_PLAYS.sub(" ", words))


def says_gone(cell: str) -> bool:
    return len(cell) < 40 and bool(_GONE.fullmatch(name_key(cell)))


def is_score(cell: str) -> bool:
    """`2-1`, also after a spreadsheet has made a date of it."""
    if type(cell) is DateCell:
        return int(cell[5:7]) < 3 and int(cell[8:]) < 3 and not cell.time
    return len(cell) < 12 and bool(_SCORE.fullmatch(name_key(cell)))


def holds_score(cell: str) -> bool:
    return is_score(cell) or (type(cell) is str and bool(_SCORE_IN_TEXT.search(cell[:200])))


def is_outcome(cell: str) -> bool:
    return len(cell) < 12 and bool(_OUTCOME.fullmatch(name_key(cell)))


def is_tick(cell: str) -> bool:
    return len(cell) < 5 and bool(_TICK.fullmatch(cell.lower()))


def is_no(cell: str) -> bool:
    return squash(cell) in NO or cell.lower() in ("nein", "non", "nee", "não", "nie")


def tells_outcome(cell: str) -> bool:
    """`Sol won`, `Tia no-show`."""
    return bool(_DECIDES.search(cell[:200]))


def is_figure(cell: str, most: int) -> bool:
    return len(cell) < 4 and cell.isdecimal() and int(cell) <= most


def is_name(cell: str) -> bool:
    """Up to three words that start with capitals, and are nothing else that is known."""
    if not (1 < len(cell) < 40 and all(not word[0].islower() for word in cell.split()) and len(cell.split()) < 4):
        return False
    is_word = LABEL.fullmatch(cell) or is_tick(cell) or cell.lower() in ("no", "false", "tbd", "tba")
    return cell.translate(_NAME_MARKS).isalpha() and not (is_word or is_own_title(cell) or is_total_title(cell))


def names_in(cell: str, names: Collection[str]) -> set[str]:
    """The keys of the players that a cell names, by itself or in a sentence."""
    if (key := name_key(cell[:200])) in names:
        return {key}
    words = re.findall(r"[^\W\d][\w'.-]*", key)
    runs = (" ".join(words[n : n + size]).rstrip(".") for size in (1, 2, 3) for n in range(len(words)))
    return {run for run in runs if run in names}
