"""When two typed names, keys or headers are one."""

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
_SEPARATORS = str.maketrans("", "", " _-–.:?")


def clean(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """Equal for two spellings of one name: case, spacing and Unicode form don't count, but accents do."""
    return clean(unicodedata.normalize("NFKC", name)).casefold().replace("’", "'")


@lru_cache(maxsize=4096)
def squash(word: str) -> str:
    """Equal for two spellings of one key, header or choice: `Best of`, `best_of`, `BEST-OF:`."""
    return name_key(word).translate(_SEPARATORS)


def unaccented(name: str) -> str:
    """For sorting and for finding likely twins, never for telling people apart."""
    return "".join(c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))


@lru_cache(maxsize=16384)
def folded(text: str) -> str:
    """As `unaccented`, and also without the strokes and ligatures that Unicode does not count as accents."""
    return unaccented(text).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=16384)
def sort_key(name: str) -> tuple[str, str]:
    """Ł stands with L, and Player 2 before Player 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), folded(name)), name


def nearest(typed: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    known = {unaccented(choice): choice for choice in choices}
    found = get_close_matches(unaccented(typed[:200]), known, 1, cutoff)
    return known[found[0]] if found else None
