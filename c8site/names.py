"""Compares, sorts and searches names, keys and headers, however they were typed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, zero-width spaces, direction overrides and what XML cannot hold. Joiners stay: emoji and Persian need them.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th"}
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_SEPARATORS = str.maketrans("", "", " _-–.:?")


def clean(text: str) -> str:
    """The text on one line, with single spaces and no invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """The key by which names are compared. Case, spacing and Unicode form don't count, but accents do."""
    return clean(unicodedata.normalize("NFKC", name)).casefold().replace("’", "'")


@lru_cache(maxsize=4096)
def squash(word: str) -> str:
    """The form in which keys, headers and choices are compared: `Best of` and `BEST_OF:` both give `bestof`."""
    return name_key(word).translate(_SEPARATORS)


def unaccented(name: str) -> str:
    """A name's key without its accents. It finds likely twins, and never tells people apart."""
    return "".join(c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))


@lru_cache(maxsize=16384)
def in_plain_letters(text: str) -> str:
    """A text in plain letters: without accents, and without the strokes and ligatures of ł or æ."""
    return unaccented(text).translate(_PLAIN_LETTERS)


def search_spellings(name: str) -> list[str]:
    """Each spelling by which a search finds a name: Müller gives `muller` and `mueller`.

    A page's script only has to lower the case of what was typed and strip its accents, so it needs no table of letters.
    """
    as_typed = "".join(c for c in unicodedata.normalize("NFKD", name).lower() if not unicodedata.combining(c))
    return list(
        dict.fromkeys([as_typed, in_plain_letters(name), in_plain_letters(name_key(name).translate(_SPELT_OUT))])
    )


@lru_cache(maxsize=16384)
def sort_key(name: str) -> tuple[str, str]:
    """The key for alphabetical order, in which Ł stands with L, and Player 2 before Player 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), in_plain_letters(name)), name


def nearest_choice(typed: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `typed` most likely misspells, if any is near enough."""
    from difflib import get_close_matches

    known = {unaccented(choice): choice for choice in choices}
    found = get_close_matches(unaccented(typed[:200]), known, 1, cutoff)
    return known[found[0]] if found else None


def without_double_stops(sentences: str) -> str:
    """Lets a name that ends in a full stop, such as `Maggie W.`, end a sentence with no second one."""
    return re.sub(r"(?<=[^\W\d]\.)\.(?=\s|$)", "", sentences) if ".." in sentences else sentences
