"""Reads one cell of a club's spreadsheet: a result, an entry of a wall chart, a place, a figure or a date."""

import contextlib
import datetime
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from c8site.formats.workbook.grid import BrokenCell, DateCell
from c8site.names import in_plain_letters, name_key
from c8site.parse.dates import parse_date
from c8site.parse.players import is_bye
from c8site.parse.values import is_placeholder

DRAW = -1  # in place of the winner's seat


class Outcome(NamedTuple):
    """How a match ended, as far as its cells say. With nothing set, it has not been played."""

    score: tuple[float, ...] = ()  # in seat order, and perhaps beyond best of three
    drawn_games: int = 0
    named: int | None = None  # the seat that is said to have won, or DRAW
    absent: frozenset[int] = frozenset()  # the seats that forfeited

    @property
    def winner(self) -> int | None:
        """The winning seat, or DRAW. None means that nobody has won or drawn."""
        if self.absent and len(self.score) < 3:
            return 1 - min(self.absent) if len(self.absent) == 1 else None
        return self.named if self.named is not None else self.leader

    @property
    def leader(self) -> int | None:
        """The seat that is ahead by the score, or DRAW."""
        if not self.score:
            return None
        return self.score.index(max(self.score)) if self.score.count(max(self.score)) == 1 else DRAW

    def turned(self) -> "Outcome":
        """Gives the same result as the other of two players sees it."""
        named = self.named if self.named in (None, DRAW) else int(self.named == 0)
        return Outcome(self.score[::-1], self.drawn_games, named, frozenset(1 - seat for seat in self.absent))


OPEN, WON, LOST, DRAWN = Outcome(), Outcome(named=0), Outcome(named=1), Outcome(named=DRAW)
WALK_OVER, FORFEITED = Outcome(absent=frozenset({1})), Outcome(absent=frozenset({0}))
BOTH_FORFEITED = Outcome(absent=frozenset({0, 1}))

_MEANINGS = {
    WON: "1 w win won victory gewonnen sieg gagne victoire victoria vitoria ○ 〇 ✓ ✔ "
    "beat beats bt defeated defeats def. d.",
    LOST: "0 l loss lost lose lostto losesto defeat verloren niederlage perdu defaite derrota × ● ✗",
    DRAWN: "0.5 = d t r id draw drawn drew tie tied remis remise unentschieden nul nulle tablas empate patta jigo △",
    WALK_OVER: "+ +- +/- +:- +-- 1f 1f-0f 1-0f 1-0ff 1-0(ff) 1-ff w/o wo walkover ffw 1r 1k >",
    FORFEITED: "- -+ -/+ -:+ --+ 0f 0f-1f 0-1f 0-1ff 0-1(ff) ff-1 -1 f ff dq dsq def default forfeit forfeited "
    "noshow ffl 0r 0k <",
    BOTH_FORFEITED: "-/- -:- 0f-0f 0-0f 0-0ff doubleforfeit doubleloss dq-dq -1--1",
    OPEN: "* ? . vs tbd tba tbc notreported notplayed unplayed pending playing postponed adjourned cancelled",
}
_WORDS = {word: outcome for outcome, words in _MEANINGS.items() for word in words.split()}
_FIGURE = r"[0-9]{1,4}(?:\.[0-9]+)?"
_SIDE = rf"(-1|dq|dsq|def|bye|ff?|w/?o|w|l|{_FIGURE})"
_SCORE = re.compile(rf"\(?{_SIDE}[-:/x]{_SIDE}(?:[-:/]([0-9]{{1,2}})|\([0-9]{{1,2}}\))?\)?")  # 2-1, 1-1-1 or 7-6(4)
_WITH_SCORE = re.compile(r"(.*?)[ ,:]*\(?\b([0-9]{1,3} ?[-:] ?[0-9]{1,3}(?: ?- ?[0-9]{1,2})?)\)?[ ,]*(.*)")
_FORFEIT = re.compile(r"forfeit|no[ -]?show|\bdq\b|concede")
_WINS = re.compile(r"(?:won|wins?|gewinnt|gagne|gana)\b")


def _plain(text: str) -> str:
    """Spells dashes, halves and decimal commas in one way."""
    text = re.sub("[‐‑‒–—−]", "-", in_plain_letters(text[:300]))
    text = re.sub(r"(?<![0-9.])1/2(?![0-9])", "0.5", text)
    text = re.sub(r"([0-9]?)1⁄2", lambda found: f"{found[1] or 0}.5", text)
    return re.sub(r"(?<![0-9])\.5", "0.5", re.sub(r"(?<=[0-9]),(?=[05]0*(?![0-9:-]*[1-9:])(?:$|[ -]))", ".", text))


@lru_cache(maxsize=8192)
def read_number(text: str) -> float | None:
    """Reads `2`, `2.0`, `2,5`, `2½` or `-1`."""
    plain = text if text.isascii() and text.isdigit() else _plain(text).replace(",", ".").replace(" 0.5", ".5")
    return float(plain) if re.fullmatch(r"-?[0-9]{1,12}(\.[0-9]+)?", plain) else None


def says_nothing(text: str) -> bool:
    """Tells whether a cell says that it has nothing to say, with a dash or with a look-up that found nothing."""
    return is_placeholder(text or "-") or text == "#N/A" or (type(text) is BrokenCell and "#N/A" in text)


def is_number(text: str) -> bool:
    """Tells whether a cell holds a number, whole or not."""
    return read_number(text) is not None


def outcome_of_figures(sides: Sequence[str], drawn: int = 0) -> Outcome | None:
    """Reads a score that has a cell or a figure for each player. None means that it can't be read."""
    words = [None if is_placeholder(side) else _WORDS.get(_plain(side).replace(" ", "")) for side in sides]
    words = [FORFEITED if is_bye(side) else word for side, word in zip(sides, words, strict=True)]
    figures = [0 if is_placeholder(side or "-") else read_number(side) for side in sides]
    if absent := frozenset(seat for seat, word in enumerate(words) if word is FORFEITED):
        rest = tuple(max(figure or 0, 0) for figure in figures) if len(sides) > 2 else ()
        return Outcome(rest, absent=absent)
    if all(is_placeholder(side or "-") for side in sides):
        return Outcome((0,) * len(sides), drawn) if drawn else OPEN
    if len(score := tuple(figure for figure in figures if figure is not None and figure >= 0)) == len(sides):
        return DRAWN if set(score) == {0.5} else Outcome(score, drawn)
    if len(sides) == 2 and WALK_OVER in words:
        return FORFEITED if words.index(WALK_OVER) else WALK_OVER
    said = [word for word, figure in zip(words, figures, strict=True) if figure is None]
    if said and set(said) <= {WON, LOST} and words.count(WON) == 1:
        return Outcome(named=words.index(WON))
    if said == words == [LOST, LOST]:
        return BOTH_FORFEITED
    return DRAWN if said and set(said) == {DRAWN} else None


def read_outcome(text: str, players: Sequence[str] = ()) -> Outcome | None:
    """Reads a result as the first of two players sees it. None means that it can't be read."""
    if type(text) in (DateCell, BrokenCell):
        return None
    keys = [name_key(player) for player in players]
    if (key := name_key(text)) in keys:
        return Outcome(named=keys.index(key))
    return _without_names(text) or _in_words(key, keys)


@lru_cache(maxsize=4096)
def _without_names(text: str) -> Outcome | None:
    """Reads a result that names no player: a word, a sign or a score."""
    plain = _plain(text)
    tight = plain.replace(" ", "")
    if (figure := read_number(text)) is not None:
        tight = f"{figure:g}"
    if tight in _WORDS or not tight or is_placeholder(text):
        return _WORDS.get(tight, OPEN)
    games = re.findall(r"([0-9]{1,3})[-:]([0-9]{1,3})(?:\([0-9]+\))?(?:[,;/ ]+|$)", plain)
    if len(games) > 1 and re.fullmatch(r"[-0-9:,;/() ]+", plain) and not is_date(text):  # each game's own score
        return Outcome(tuple(sum(int(game[n]) > int(game[1 - n]) for game in games) for n in (0, 1)))
    if found := _SCORE.fullmatch(tight):
        return outcome_of_figures(found.groups()[:2], int(found[3] or 0))
    if found := re.fullmatch(rf"({_FIGURE})[-:]", tight):  # beside a bye
        return _WORDS.get(found[1])
    if (found := _WITH_SCORE.fullmatch(plain)) and (said := _WORDS.get((found[1] + found[3]).strip("() "))):
        return _with_score(said, found[2])
    return None


def _with_score(said: Outcome, score: str) -> Outcome | None:
    """Adds a score to a result that is given in words. The higher figure is the winner's."""
    if not (figures := _without_names(score)):
        return said
    if said.absent:  # as in "2-0 (forfeit)", where the score says who came
        return said if figures.leader == DRAW else FORFEITED if figures.leader else WALK_OVER
    is_turned = said.named in (0, 1) and figures.leader not in (said.named, DRAW)
    return (figures.turned() if is_turned else figures)._replace(named=said.named)


def _in_words(text: str, players: list[str]) -> Outcome | None:
    """Reads `Ada won 2-1-0`, `Ada 2-1` or `Ben forfeited the match`."""
    seats = sorted(range(len(players)), key=lambda seat: -len(players[seat]))  # Ann Lee before Ann
    if _FORFEIT.search(text) and (
        absent := {n for n in seats if re.search(rf"(^|, ){re.escape(players[n])} (?:{_FORFEIT.pattern})", text)}
    ):
        return Outcome(absent=frozenset(absent))
    for seat in (seat for seat in seats if text.startswith(f"{players[seat]} ")):
        rest = text[len(players[seat]) :].strip()
        found = _WITH_SCORE.fullmatch(rest)
        if _WINS.match(rest) and _FORFEIT.search(rest) and len(players) == 2:
            return FORFEITED if seat else WALK_OVER
        if _WINS.match(rest) or (found and not found[1] and not found[3]):
            return _with_score(Outcome(named=seat), found[2]) if found and len(players) == 2 else Outcome(named=seat)
    return None


def read_outcomes(text: str, players: Sequence[str] = ()) -> list[Outcome] | None:
    """Reads a crosstable's cell, which has two results if the players met twice: `1 ½`, `10` or `2-1, 0-2`."""
    parts = re.split(r"\s*[,;|]\s+|\s+/\s+|(?<![-:])\s+(?![-:])|(?<=[WLD])[/,]?(?=[WLD]$)", text.strip())
    each = [read_outcome(part) for part in parts] if len(parts) == 2 else [None]
    is_one = len({outcome.score == () for outcome in each if outcome}) > 1  # as in "W 2-1"
    if None not in each and not is_one:
        return [outcome for outcome in each if outcome]
    return [outcome] if (outcome := read_outcome(text, players)) else None


class ChartEntry(NamedTuple):
    """A player's entry for one round of a wall chart. With no opponent, a win is a bye."""

    opponent: str  # a number or a name
    outcome: Outcome


class ChartNotation(NamedTuple):
    """How a wall chart writes its cells, which only all of them can show."""

    signs: bool = False  # + and - are a win and a loss, and not forfeits
    colours: bool = False  # `12w` or `W12` has the white pieces and no result, and is not a win
    result_first: bool = False  # `1 12` or `0w1` starts with the result
    own_games: bool = False  # `12w1½` or `12 3` ends with this player's half of the score


_COLOUR = r"(?:[wbsnzcvбч]|\([wb]\))"
_GAP = rf"(?: ?{_COLOUR} ?| \(?|\()"
_RESULT_FIRST = re.compile(rf"([-+01]|0\.5){_GAP}([0-9]{{1,4}}|bye)\)? ?{_COLOUR}?")
_OWN_GAMES = re.compile(rf"([1-9][0-9]{{0,3}}|(?!bye)[^\W\d]{{2}}\D*?(?= [0-9]))(?: ?{_COLOUR} ?|[ /])([0-9](?:\.5)?)")


def notation_of(cells: Iterable[str]) -> ChartNotation:
    """Works out from all of a wall chart's cells how it writes them."""
    texts = [_plain(cell) for cell in cells if cell]

    def count(pattern: str) -> int:
        return sum(map(bool, map(re.compile(pattern).fullmatch, texts)))

    result_first = count(_RESULT_FIRST.pattern) > count(rf"[0-9]+{_GAP}(?:[01]|0\.5)\)?|[-+=].*")
    return ChartNotation(
        count(r"[+=] ?[wb]?[0-9]+|[0-9]+ ?[wbsn]?[+=].*") > count(rf"[0-9]+ ?{_COLOUR} ?[01]|[wl] ?[0-9]+"),
        count(r"[0-9]+ ?[bs] ?(?:[-+=01]|0\.5)?|b ?[1-9][0-9]*") > count(r"l ?[0-9]+|[0-9]+[ :]?l"),
        result_first,
        not result_first and count(rf"(?=.*(?<!\.)(?:[2-9]|[1-9]\.5)$){_OWN_GAMES.pattern}") * 10 > len(texts),
    )


_NO_OPPONENT = {
    WON: re.compile(r"(?!1 0$)[-+ ]*(?:1(?:\.0)?(?![0-9])|\+|[bxw]|b-b|0+[ wb-]*[1+uf]|pab|free|exe(?:mpt)?)[- 0]*"),
    DRAWN: re.compile(r"[- 0]*(?:0\.5|=|h|half.*)[- 0]*|.*(?:0\.5|half|=).*bye.*|bye.*0\.5.*"),
    OPEN: re.compile(
        r"[-0 wb.*]*|0?:|-bye|[ufzl][- 0]*|n/?a|absent|drop(ped)?|not paired|zero.*|0\W*(?:pt|point)?\W*bye|bye\W*0\W*"
    ),
}
_PAIRED = re.compile(rf"([1-9][0-9]{{0,3}}) ?{_COLOUR}|[wb] ?([1-9][0-9]{{0,3}})")
_BEFORE = re.compile(
    rf"([+-]f|[wldtxf+=<>○〇×●△-])(?:[ :/-]| vs?\.? )?#?{_COLOUR}?([0-9]{{1,4}}) ?{_COLOUR}?"
    r"(?: ?\(?([0-9]-[0-9](?:-[0-9])?)\)?)?"
)
_AFTER = re.compile(
    rf"{_COLOUR}? ?([0-9]{{1,4}})(?: ?{_COLOUR} ?(?=.)|[ :]+|[-/](?=[wld]$)|(?=[-+=wld(]))"
    r"(.+?)(?:/[wb]?[0-9]?)?(?:(!)[wb]?[0-9]?)?"
)


@lru_cache(maxsize=8192)
def read_chart_entry(text: str, notation: ChartNotation) -> ChartEntry | None:
    """Reads a wall chart's cell: `W12`, `12w1`, `BYE` and the like."""
    if notation.colours and (paired := _PAIRED.fullmatch(text.lower())):
        return ChartEntry(paired[1] or paired[2], OPEN)
    if notation.own_games and (paired := _OWN_GAMES.fullmatch(_plain(text))):
        return ChartEntry(paired[1], Outcome((float(paired[2]),)))
    if notation.result_first and (paired := _RESULT_FIRST.fullmatch(_plain(text))):
        text = f"{paired[2].replace('bye', '0')}:{paired[1]}"
    found = _chart_entry(text, notation.signs)
    if found and (found.opponent == "0" or is_bye(found.opponent)):
        return ChartEntry("", WON if found.outcome.winner == 0 else DRAWN if found.outcome == DRAWN else OPEN)
    return found


def _chart_entry(text: str, signs: bool) -> ChartEntry | None:
    """Reads an opponent and a result, in whichever order they stand."""
    plain = _plain(re.sub(r"(?<=[0-9])½", " ½", text))
    if not (signs and re.fullmatch(r"[-+] ?1|1 ?-", plain)):
        for outcome, pattern in _NO_OPPONENT.items():
            if pattern.fullmatch(plain):
                return ChartEntry("", outcome)
    if is_bye(text):
        return ChartEntry("", WON)
    if found := _BEFORE.fullmatch(plain):
        said = {"x": WALK_OVER, "+f": WALK_OVER, "-f": FORFEITED, "+": WON, "-": LOST}.get(found[1]) or _WORDS[found[1]]
        return ChartEntry(str(int(found[2])), (_with_score(said, found[3]) if found[3] else None) or said)
    if found := _AFTER.fullmatch(plain):
        is_played = signs and found[2] in ("+", "-") and not found[3]
        outcome_after = (WON if found[2] == "+" else LOST) if is_played else _without_names(found[2].strip("()"))
        return ChartEntry(str(int(found[1])), outcome_after) if outcome_after else None
    words = re.sub(r"\b(?:vs?\.?|against)(?= )|[(),:](?![0-9])|\(", " ", text).split()
    for size in (2, 1):  # the opponent by name, with the result before or after it
        for result, name in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            if name and name[0][0].isalpha() and (by_name := _without_names(" ".join(result))):
                return ChartEntry(" ".join(name), by_name)
    return None


def read_points(text: str) -> float | None:
    """Reads a player's total, which may say what it is out of: `4½` or `4.5/7`."""
    total = read_number(text)
    return read_number(text.rpartition("/")[0].strip()) if total is None else total


def read_record(text: str) -> int | None:
    """Reads a player's wins, losses and draws, such as `2-1` or `2-0-1`, as match points."""
    found = re.fullmatch(r"([0-9]{1,2})[-/][0-9]{1,2}(?:[-/]([0-9]{1,2}))?", _plain(text).replace(" ", ""))
    return 3 * int(found[1]) + int(found[2] or 0) if found else None


def read_two_names(text: str) -> list[str] | None:
    """Reads `Ada vs Ben`."""
    names = re.split(r" (?:vs?\.?|versus|[-–]) ", text, flags=re.I)
    return names if len(names) == 2 and any(map(str.isalpha, names[0])) else None


_PLACE = re.compile(
    r"(?:[=#(]|t-?|tied? |joint )?([0-9]{1,4})(?:[.,][05])?(?![kdp]$|kyu|dan)"  # 3k and 2d are grades in go
    r"[^\W\d]{0,4}[.=°)*]?(?: ?[-/] ?([0-9]{1,4})\S{0,3})?(?: place)?"
)
_TITLES = {
    1: "winner champion first gold 🥇",
    2: "runner-up finalist second silver 🥈",
    3: "semi-finalist semifinalist third bronze 🥉",
    5: "quarter-finalist quarterfinalist",
}


@lru_cache(maxsize=4096)
def read_place(text: str) -> range | None:
    """Reads `3.`, `=3`, `5th`, `5-8` or `Top 8` as the places that it covers. `2.5` is a shared second."""
    plain = re.sub("[–—]", "-", in_plain_letters(text[:40]))
    if found := _PLACE.fullmatch(plain):
        first = int(found[1])
        return range(first, max(first, int(found[2] or 0)) + 1) if first else None
    if found := re.fullmatch(r"top ?([0-9]{1,3})", plain):
        return range(int(found[1]) // 2 + 1, int(found[1]) + 1) or None
    word = plain.removesuffix(" place").replace(" ", "-").replace("_", "-")
    return next((range(n, n + 1) for n, words in _TITLES.items() if word in words.split()), None)


_ORDERS = ("dmy", "mdy", "ymd")
_IN_FIGURES = re.compile(r"(?<![0-9])([0-9]{1,2})([./-])([0-9]{1,2})\2([0-9]{4}|[0-9]{2})(?![0-9])")
_IN_TEXT = re.compile(
    r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}"
    r"|[0-9]{1,2}\w{0,2}\.? \w{3,9},? [0-9]{4}|\w{3,9} [0-9]{1,2}\w{0,2},? [0-9]{4}"
)


def _readings(text: str) -> dict[str, datetime.date]:
    """Gives each day that a date such as 03/04/26 can be, by the order of its figures."""
    if _IN_TEXT.search(text[:200]) or not (found := _IN_FIGURES.search(text[:200])):
        return {}
    dates: dict[str, datetime.date] = {}
    for order in _ORDERS:
        year, month, day = (found[(1, 3, 4)[order.index(part)]] for part in "ymd")
        year = year if len(year) != 2 else f"20{year}" if year < "70" else f"19{year}"
        with contextlib.suppress(ValueError):
            if not (order == "mdy" and found[2] == "." and dates):  # with dots, the month hardly ever comes first
                dates[order] = parse_date(f"{year}-{month}-{day}")
    return dates


def date_order(cells: Iterable[str]) -> str | None:
    """Finds out which figure of a column's dates is the day, the month and the year, if they show it."""
    readings = list(filter(None, map(_readings, set(cells))))
    orders = [order for order in _ORDERS if all(order in each for each in readings)]

    def has_likely_years(order: str) -> bool:
        """A club's years come again and follow one another, while days that are taken for years lie far apart."""
        years = sorted({each[order].year for each in readings})
        come_again = len(years) < len({each[order] for each in readings})
        return come_again and all(b - a <= 2 and b - years[0] <= 15 for a, b in pairwise(years))

    orders = list(filter(has_likely_years, orders)) or orders
    return orders[0] if len(orders) == 1 else None


@lru_cache(maxsize=4096)
def read_date(text: str, order: str | None = None) -> datetime.date | None:
    """Finds a date with one meaning in a cell or a title."""
    if dates := _readings(text):
        if not order and re.search(r"[0-9]\.[0-9]+\.[0-9]", text):  # with dots, the year hardly ever comes first
            order = "dmy"
        return dates.get(order or "") or (min(dates.values()) if len(set(dates.values())) == 1 else None)
    for spelling in (text, *(found[0] for found in _IN_TEXT.finditer(text[:200]))):
        with contextlib.suppress(ValueError):
            return parse_date(spelling)
    return None


def read_dated_cell(text: str, order: str | None = "dmy") -> datetime.date | None:
    """Reads a cell that is known to be a date. That may be a count, of a spreadsheet's days or a service's seconds."""
    if re.fullmatch(r"[34][0-9]{4}(\.[0-9]+)?", text):
        return datetime.date(1899, 12, 30) + datetime.timedelta(days=float(text))
    if re.fullmatch("1[0-9]{9}", text):
        return datetime.date(1970, 1, 1) + datetime.timedelta(seconds=int(text))
    return read_date(text, order)


def without_time(text: str) -> str:
    """Takes the time of day off a date, so that a night's rows stay together."""
    return re.sub(r"[ T][0-9]{1,2}:[0-9]{2}.*", "", text) if ":" in text and is_date(text) else text


def is_date(text: str) -> bool:
    """Tells whether a cell is a date, even one that could be read in two ways."""
    return (
        len(text) < 35
        and text[-1:].isalnum()
        and bool(read_date(text, "dmy"))
        and (sum(c.isalpha() for c in text) < 4 or not _IN_TEXT.sub("", text).strip())
    )
