"""How typed text is compared, and small helpers for writing sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, zero-width spaces, direction overrides and what XML cannot hold. Joiners stay: emoji and Persian need them.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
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


def nearest(typed: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    known = {unaccented(choice): choice for choice in choices}
    found = get_close_matches(unaccented(typed[:200]), known, 1, cutoff)
    return known[found[0]] if found else None


def did_you_mean(typed: str, choices: Iterable[str], otherwise: str) -> str:
    near = nearest(typed, choices)
    return f'Did you mean "{near}"?' if near else otherwise


def quoted(text: str) -> str:
    text = clean(text[:400])
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """`Ada, Ben and Cy`."""
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most} others"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
