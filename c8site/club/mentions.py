"""Finding hidden names in a text or an address, however they are spelt there."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from c8site.names import INVISIBLE, folded, name_key

LONG = 8  # letters. So many in a row are no accident, wherever the spaces fall.
_TAG = r"</?(?:b|i|em|strong|br|sub|sup|span|code|del) ?/?>"
_PIECE = re.compile(rf"(?:%(?:25)*[0-9a-fA-F]{{2}})+|&(?:amp;)*#?\w{{1,31}};|{_TAG}|[A-Z]?[a-z]+|.", re.S)
_BYTES = re.compile(r"%(?:25)*[c-fC-F].(?:%(?:25)*[89abAB].)*|%(?:25)*..")  # of one character
_MARKUP = re.compile(rf"\*|{_TAG}")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff\uff66-\uff9f\U00020000-\U0003ffff]")
_JOINERS = ("\u200c", "\u200d")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class Word(NamedTuple):
    letters: str  # folded
    start: int
    end: int
    after_gap: bool


class Name(NamedTuple):
    exact: str
    gaps: frozenset[int]  # after how many of its letters
    instead: str  # empty for a name that may be published


def _pieces(text: str) -> Iterator[tuple[str, int, int]]:
    """What a reader sees, and where that stands in the text."""
    for found in _PIECE.finditer(text):
        piece, (start, end) = found[0], found.span()
        if piece[0] == "%" and len(piece) > 1:
            for one in _BYTES.finditer(piece):
                data = unquote_to_bytes(re.sub("%(25)+(?=[0-9a-fA-F]{2})", "%", one[0]))
                yield (
                    data.decode("utf-8" if len(data) > 1 else "cp1252", "replace"),
                    start + one.start(),
                    start + one.end(),
                )
        elif piece[0] == "&" and len(piece) > 1:
            seen = html.unescape(re.sub("^&(amp;)+(?=.)", "&", piece))
            yield from (
                [(seen, start, end)] if seen[0] != "&" else [(" ", start, start + 1), (seen[1:-1], start + 1, end)]
            )
        else:
            yield " " if piece[0] == "<" else piece, start, end


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "M" or category == "Cf" or INVISIBLE.match(character):
        return "mark"
    if category == "So" or (category[0] == "L" and _UNSPACED.match(character)):
        return "alone"  # an emoji, or a sign of a script that has no spaces
    if category == "Nd":
        return "digit"
    return "gap" if category[0] not in "LN" or character in "ʼʻ" else "upper" if character.isupper() else "lower"


def _words(text: str) -> list[Word]:
    """`AdaQuill_2` has three."""
    words: list[Word] = []
    last = "gap"
    for piece, start, end in _pieces(text):
        kind = _kind(piece[0]) if piece else "mark"
        if kind == "gap" or (kind == "mark" and last == "gap"):
            last = "gap"
            continue
        if kind == "mark" or kind == last != "alone" or (last, kind) == ("upper", "lower"):
            letters = "" if piece in _JOINERS else folded(piece)
            words[-1] = words[-1]._replace(letters=words[-1].letters + letters, end=end)
        else:
            words.append(Word(folded(piece), start, end, last == "gap"))
        last = last if kind == "mark" else _kind(piece[-1])
    return words


def _exact(text: str) -> str:
    """The letters alone, with their accents."""
    return "".join(c for c in name_key("".join(piece for piece, _, _ in _pieces(text))) if _kind(c) != "gap")


def _spellings(name: str) -> Iterator[list[str]]:
    for spelt in dict.fromkeys((name, name_key(name).translate(_SPELT_OUT))):
        yield [word.letters for word in _words(spelt)]
        first, _, last = spelt.rpartition(" ")
        if first and len(last.strip(".")) > 1 and last[0].isalpha():
            yield [word.letters for word in _words(f"{last} {first}")]


class Mentions:
    """`hidden` gives what to show for each name. A longer `public` name that holds a hidden one is left whole."""

    def __init__(self, hidden: Mapping[str, str], public: Iterable[str]) -> None:
        self._hidden = hidden
        self._names: dict[str, list[Name]] = {}
        for name, instead in hidden.items():
            for words in _spellings(name):
                self._add(name, words, instead)
        # Only these are looked for inside a longer word: "Rosalind" hidden says nothing of "Rosalinda".
        self._full = {key for key, names in self._names.items() if len(key) >= LONG and any(n.gaps for n in names)}
        self._lengths = sorted(set(map(len, self._full)), reverse=True)
        for name in public if hidden else ():
            self._add(name, [word.letters for word in _words(name)], "")
        self._beginnings = {key[:n] for key in self._names for n in range(len(key) + 1)}
        self._wordless = [name for name in hidden if not _words(name)]

    def _add(self, name: str, words: list[str], instead: str) -> None:
        gaps = frozenset(len("".join(words[:n])) for n in range(1, len(words)))
        self._names.setdefault("".join(words), []).append(Name(_exact(name), gaps, instead))

    def replace(self, text: str) -> str:
        if not (self._hidden and text):
            return text
        words, parts, done, n = _words(text), [], 0, 0
        while n < len(words):
            count, instead = self._at(text, words, n)
            if instead:
                start, end = words[n].start, words[n + count - 1].end
                parts += [text[done:start], instead, *_MARKUP.findall(text[start:end])]
                done = end + (instead.endswith(".") and text.startswith(".", end))
            n += count
        text = "".join(parts) + text[done:]
        for name in self._wordless:
            text = text.replace(name, self._hidden[name])
        return text

    def _at(self, text: str, words: list[Word], first: int) -> tuple[int, str]:
        """How many words the longest name that starts here has, and what to show for it."""
        letters, gaps, best = "", set(), None
        for n in range(first, len(words)):
            if letters and words[n].after_gap:
                gaps.add(len(letters))
            letters += words[n].letters
            if names := [name for name in self._names.get(letters, ()) if len(letters) >= LONG or gaps <= name.gaps]:
                exact = _exact(text[words[first].start : words[n].end])
                name = min(names, key=lambda name: (name.exact != exact, not name.instead))
                best = n - first + 1, name.instead
            elif letters[:-1] in self._full and letters[-1] == "s" != words[n].letters:  # "Ada Quills cup"
                best = n - first + 1, f"{self._names[letters[:-1]][0].instead}s"
            if letters not in self._beginnings:
                break
        return best or (1, self._within(words[first].letters))

    def _within(self, word: str) -> str:
        runs = (word[n : n + length] for length in self._lengths for n in range(len(word) - length + 1))
        return next((self._names[run][0].instead for run in runs if run in self._full), "")
