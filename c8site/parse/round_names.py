"""Recognises the name of a round, in a key, a sheet's name or a heading."""

import re
from functools import lru_cache

from c8site.names import name_key, squash

_CARDINALS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
_ROMAN = "i|ii|iii|iv|v|vi|vii|viii|ix|x|xi|xii"
_IN_WORDS = {word: n for words in (_CARDINALS, _ORDINALS, _ROMAN) for n, word in enumerate(words.split("|"), 1)}
_ROUND = "round|rnd|rd|runde|ronde|ronda|rodada|runda|turno"
_STAGE = r"(?:grand|semi|quarter)?finals?|semis|top[0-9]+"
_AFTER = rf"(?:\(?(?:{_STAGE}|results|pairings|matches)\)?)?"
_IN_FIGURES = re.compile(rf"(?:round|rnd|rd|r)#?([0-9]{{1,9}}){_AFTER}")
_SPELT = re.compile(
    rf"(?:swiss)?(?:(?:{_ROUND})(?:no|nr|number|#)?([0-9]{{1,2}}|{_CARDINALS}|{_ROMAN})"
    rf"|([0-9]{{1,2}}|{_ORDINALS})(?:st|nd|rd|th)?(?:{_ROUND})|(?<=swiss)r?([0-9]{{1,2}})){_AFTER}"
)
_HEADING = re.compile(
    rf"\b(?:round|rnd|rd)\.? ?([0-9]{{1,3}}|{_CARDINALS})\b|\b([0-9]{{1,2}})(?:st|nd|rd|th) round"
    rf"|^({_ORDINALS}) round ?[,(–-]"
)
_SENTENCE = re.compile(r"\b(starts?|begins?|ends?|is|was|will|after|before|in|for)\b")
_TWO_FIGURES = re.compile(r"[0-9][\s._:–-]+[0-9]")
_KNOCKOUT = re.compile(
    rf"(?:the)?(?:(?:winners|losers|upper|lower)'?(?:bracket)?)?(?:{_STAGE}|quarters|[qs]f|f|(?:roundof|last)[0-9]+"
    r"|(?:third|3rd)place|bronze|playoffs?)(?:match|playoff|rematch|[0-9])?"
)


def round_in_figures(title: str) -> int | None:
    """Gives the number of a round that is named in figures: `Round 3`, `R3`, `rd. 3` or `Round 3 (final)`."""
    found = _IN_FIGURES.fullmatch(squash(title)) if len(title) < 40 else None
    return int(found[1]) if found and not _TWO_FIGURES.search(title) else None


@lru_cache(maxsize=1024)
def round_number(title: str) -> int | None:
    """Gives the number of a round from its name, in figures or as `Round Three`, `3rd round` or `Round III`."""
    if len(title) >= 40 or _TWO_FIGURES.search(title):
        return None
    found = _SPELT.fullmatch(squash(title))
    return _number(found) if found else round_in_figures(title)


def round_in_heading(text: str) -> int | None:
    """Gives the round that a heading such as `Round 2 - 8pm` starts. A sentence that mentions one gives None."""
    found = _HEADING.search(key := name_key(text[:120]))
    return _number(found) if found and not _SENTENCE.search(key) else round_number(text)


def is_stage(text: str) -> bool:
    """Tells whether a text names a knock-out's round without a number, as `Final` or `Top 8` does."""
    return len(text) < 40 and _KNOCKOUT.fullmatch(squash(text)) is not None


def _number(found: re.Match[str]) -> int:
    word = next(filter(None, found.groups()))
    return _IN_WORDS.get(word) or int(word)
