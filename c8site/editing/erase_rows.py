"""Finds what to erase in a person's row of any table, such as a sign-up export or a sheet of fees."""

import re
from collections.abc import Iterable, Mapping
from itertools import permutations

from c8site.names import folded

_EMAIL = r"\S+@\S+\.\S+"
_PHONE = r"(?!\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4}|\d+\.\d+$)\+?(?:[ ()./-]*\d){7,15}"  # no date, and no fraction
_Words = tuple[str, ...]


class RowEraser:
    """Covers what a search for the name misses: a name in two cells, and an e-mail address or phone number by it."""

    def __init__(self, names: Iterable[str], others: Iterable[str], stand_in: str) -> None:
        self._own = {form for words in map(_words, names) if words for form in (words, words[:1] + words[1:][-1:])}
        self._others = set(map(_words, others))
        self._halves = stand_in.split(" ", 1)

    def changes(self, row: Mapping[int, str]) -> dict[int, str]:
        """What each cell that must change is to hold, by its column."""
        words = {column: found for column, text in row.items() if (found := _words(text))}
        if not any(own[-1] == each[-1] for own in self._own for each in words.values()):
            return {}
        names: dict[tuple[int, ...], _Words] = {(column,): each for column, each in words.items()}
        names |= {(first, last): words[first] + words[last] for first, last in permutations(words, 2)}
        own = [set(at) for at, name in names.items() if name in self._own]
        others = [set(at) for at, name in names.items() if name in self._others and name not in self._own]
        changes: dict[int, str] = {}
        for at in (at for at, name in names.items() if len(at) == 2 and name in self._own):
            # Its cells may be those of two players who have one name each, or share a surname with a relative's.
            is_shared = any(len(other) == 2 and other.intersection(at) for other in others)
            if not is_shared and not all({column} in others for column in at):
                changes |= zip(at, self._halves, strict=True)
        if own and all(other <= changes.keys() for other in others):
            changes |= {column: "" for column, text in row.items() if re.fullmatch(f"{_EMAIL}|{_PHONE}", text.strip())}
        return changes


def _words(text: str) -> _Words:
    return tuple(re.findall(r"[^\W_]+", folded(text)))
