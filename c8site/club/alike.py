"""Finds names that may be one person's, because they differ only by a slip, a short form or an initial.

Names are filed under keys that alike names share, so a search looks at a few names and not at all of them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from c8site.names import in_plain_letters, name_key, search_spellings

if TYPE_CHECKING:
    from nicknames import NickNamer

MOST_UNDER_A_KEY = 12  # an initial that fits more people than this says nothing, and would make the search quadratic


class _Parts(NamedTuple):
    """A name's words in plain letters. A name of one word has no `last`."""

    first: str
    middle: tuple[str, ...]
    last: str
    numbers: str  # Player 1 is never Player 2

    @property
    def words(self) -> list[str]:
        return [word for word in (self.first, *self.middle, self.last) if word]


@lru_cache(maxsize=32768)
def _parts(name: str) -> _Parts:
    last, comma, first = (text := in_plain_letters(name).replace("'", "")).partition(",")
    words = re.findall(r"[^\W\d_]+", f"{first} {last}" if comma else text) or [text]
    words = words[1:] if len(words) > 2 and words[0] in ("dr", "mr", "mrs", "ms", "prof") else words
    return _Parts(words[0], tuple(words[1:-1]), words[-1] if words[1:] else "", " ".join(re.findall(r"\d+", text)))


def has_surname(name: str) -> bool:
    return len(_parts(name).last) > 1


@cache
def _english() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()


@lru_cache(maxsize=8192)
def _forms(first: str) -> frozenset[str]:
    """The first names that this one is short for, or that are short for it."""
    return frozenset(_english().nicknames_of(first) | _english().canonicals_of(first))


@lru_cache(maxsize=8192)
def _is_short_form(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if long in _forms(short):
        # The list also joins full names that grew from one root, such as Ann and Nancy or Mary and Marie.
        is_pet_name = len(_english().nicknames_of(short)) < 4 and (short[0] == long[0] or short[:3] in long)
        return is_pet_name or len(long) - len(short) > 2 or _sound_alike(short, long)
    if len(short) > 2 and long.startswith(short):
        return not (_forms(short) and _forms(long))  # the list knows both, and holds them apart
    # Katie is not listed for Katherine, but both go with Kathryn or Kate.
    is_pet_name = bool(_forms(short)) and len(_english().nicknames_of(short)) < 2 and short[:3] == long[:3]
    near = {form for form in _forms(short) if form[:3] == short[:3]}
    return is_pet_name and any(_forms(long) & {form, *_forms(form)} for form in near) and _is_diminutive(short, long)


def _are_two_first_names(one: str, other: str) -> bool:
    """Whether two near first names differ as full names do: Daniel and Danielle, Maria and Mario, Jason and Mason."""
    short, long = sorted((one, other), key=len)
    if len(short) < 5 or short == long:
        return False
    if len(short) == len(long):
        is_rhyme = short[1:] == long[1:] and not _sound_alike(short, long)
        return is_rhyme or (short[:-1] == long[:-1] and {short[-1], long[-1]} <= set("aeo"))
    return short.endswith(("l", "n")) and long.removeprefix(short) in ("a", "e", "la", "le", "na", "ne", "ina", "ine")


def _is_diminutive(*names: str) -> bool:
    return any(name.endswith(("ie", "y", "i")) for name in names)


def _sound_alike(one: str, other: str) -> bool:
    """Whether two names differ only as Sara and Sarah, Eric and Erik or Stephen and Steven do."""
    return _sound(one) == _sound(other)


@lru_cache(maxsize=8192)
def _sound(word: str) -> str:
    word = re.sub(r"(.)\1", r"\1", word.replace("ph", "v")).replace("h", "").removesuffix("e")
    return word.translate(str.maketrans("cyzf", "kisv"))


def _one_slip_apart(one: str, other: str) -> bool:
    """Whether one letter is added, left out, changed or swapped with the next."""
    if len(set(one) ^ set(other)) > 2 or abs(len(one) - len(other)) > 1:  # far quicker than the distance
        return False
    from textdistance import DamerauLevenshtein

    return DamerauLevenshtein(external=False).distance(one, other) == 1


def _with_a_letter_less(text: str) -> Iterator[str]:
    return (text[:n] + text[n + 1 :] for n in range(len(text)))


@lru_cache(maxsize=32768)
def _spellings(name: str) -> set[str]:
    """A name's letters, however its accents are written and its words are spaced or ordered."""
    words = [_parts(spelt).words for spelt in search_spellings(name)]
    return {"".join(order(each)) for each in words for order in (list, sorted)}


def _keys_by_letters(name: str) -> list[str]:
    """The keys that a name shares with its other spellings, and with any name that is one slip away."""
    return [*sorted(_spellings(name)), *_with_a_letter_less("".join(_parts(name).words)[:60])]


def _keys(name: str) -> set[str]:
    """The keys under which a name is filed. `*` stands for any word, and a dot marks a name that has an initial."""
    first, middle, last, numbers = _parts(name)
    keys = [*_keys_by_letters(name), f"{first} *", f"{first[0]}* {last}"]
    keys += [f"{start} {surname}" for start in (first, first[:3]) for surname in (last, last[:1], *middle[-1:])]
    keys += [f"{first}. {last}"] if len(first) == 1 else []
    keys += [f"{first[:3]} {last}.", f"{first} {last}."] if len(last) < 2 else []
    return {key + numbers for key in keys}


def _keys_of_alike(name: str) -> list[str]:
    """The keys under which the names that are like this one are filed."""
    first, middle, last, numbers = _parts(name)
    firsts = [first, first[:3], *sorted(_forms(first))]
    keys = [*_keys_by_letters(name), *(f"{form} {surname}" for form in firsts for surname in (last, *middle[-1:]))]
    keys += [f"{first}* {last}" if len(first) == 1 else f"{first[0]}. {last}", f"{first} {'.' if last else '*'}"]
    return [key + numbers for key in (*keys, *(f"{form} {last[:1]}." for form in firsts))]


class NameIndex:
    """A club's names, among which those that are like a given one can be found."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list({name_key(name): name for name in names}.values())
        self._uses = Counter(word for name in self._names for word in set(_parts(name).words))
        self._filed: dict[str, tuple[str, ...]] = {}
        for name in self._names:
            for key in _keys(name):
                if len(filed := self._filed.get(key, ())) < MOST_UNDER_A_KEY:
                    self._filed[key] = (*filed, name)

    def like(self, name: str) -> list[str]:
        """The other names that may be this person's."""
        near = dict.fromkeys(other for key in _keys_of_alike(name) for other in self._filed.get(key, ()))
        return [other for other in near if name_key(other) != name_key(name) and self._are_alike(name, other)]

    def _are_alike(self, name: str, other_name: str) -> bool:
        one, other = _parts(name), _parts(other_name)
        if _spellings(name) & _spellings(other_name):
            return True
        if bool(one.last) != bool(other.last):  # a first name alone, which only one other name has
            return one.first == other.first and len(one.first) > 2 and self._uses[one.first] <= 2
        if _are_two_first_names(one.first, other.first):
            return False
        if self._is_slip(one, other):
            return True
        if one.middle and other.middle and one.middle[0][0] != other.middle[0][0]:
            return False
        same_first = one.first == other.first or _is_short_form(one.first, other.first)
        if one.last == other.last:
            return same_first or (len(one.last) > 1 and _is_initial(one.first, other.first))
        is_double_barrelled = one.last in other.middle[-1:] or other.last in one.middle[-1:]
        return same_first and (_is_initial(one.last, other.last) or (is_double_barrelled and one.first == other.first))

    def _is_slip(self, one: _Parts, other: _Parts) -> bool:
        """Whether one word differs by one letter, and the two are not both names in their own right."""
        differing = [pair for pair in zip(one.words, other.words, strict=False) if pair[0] != pair[1]]
        if len(one.words) != len(other.words) or len(differing) != 1 or len("".join(one.words)) < 5:
            return False
        word, other_word = pair = differing[0]
        if min(map(len, pair)) < 2 or not (_one_slip_apart(word, other_word) or _sound_alike(word, other_word)):
            return False
        if _sound_alike(word, other_word):
            return True
        is_first = word == one.first
        are_names = all(self._uses[each] > 1 or (is_first and _forms(each)) for each in pair)
        is_rhyme = len(word) == len(other_word) < 5 and word[1:] == other_word[1:]  # Moss and Ross
        return not (are_names or is_rhyme)


def _is_initial(one: str, other: str) -> bool:
    return 1 in (len(one), len(other)) and one[0] == other[0]
