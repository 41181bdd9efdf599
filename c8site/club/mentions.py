"""Finds hidden names in a text or an address, however they are spelt there."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from c8site.names import INVISIBLE, in_plain_letters, name_key, search_spellings

LONG = 8  # letters. So many in a row are no accident, wherever the spaces fall.
_TAG = r"</?(?:b|i|em|strong|br|sub|sup|span|code|del) ?/?>"
_PIECE = re.compile(rf"(?:%(?:25)*[0-9a-fA-F]{{2}})+|&(?:amp;)*#?\w{{1,31}};|{_TAG}|[A-Z]?[a-z]+|.", re.S)
_BYTES = re.compile(r"%(?:25)*[c-fC-F].(?:%(?:25)*[89abAB].)*|%(?:25)*..")  # of one character
_MARKUP = re.compile(rf"[*\[\]]|{_TAG}")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff\uff66-\uff9f\U00020000-\U0003ffff]")
_JOINERS = ("\u200c", "\u200d")
# A name never runs across a blank line, into another item of a list or another heading, or into a picture.
_BREAK = re.compile(r"\n[ \t>]*(?:\r?\n|[-*+#|] |#)|!\[|\|")
_NICKNAME = re.compile(r""" ["“„'‘(][^\n"“”'‘’()]{1,30}["”“'’)] """)  # Ada "Ace" Quill
_INSERTED = re.compile(rf"{_NICKNAME.pattern}| [A-Z]\.? ")  # and Ada J. Quill
_TARGET = r"(?:<[^<>\n]*>|(?:[^()\s]|\([^()\s]*\))*)"
_ADDRESS = re.compile(
    rf"(?P<picture>!)?\[(?P<words>(?:[^\[\]]|\[[^\[\]]*\]){{0,2000}})\]\(\s*(?P<target>{_TARGET})(?P<title>[^()\n]{{0,300}})\)"
    r"|^ {0,3}\[[^\[\]\n]+\]:[ \t]*(?P<defined>\S+).*$"
    r"|\b(?:href|src)\s*=\s*(?P<attribute>\"[^\"]*\"|'[^']*')"
    r"|(?P<bare><?(?:https?://|mailto:|www\.)[^\s<>]*[^\s<>.,;:!?)]>?|<?\b[\w.+%-]{1,64}@[\w-]+(?:\.[\w-]+)+>?)",
    re.M | re.I,
)


class Word(NamedTuple):
    """One word of a text, and where it stands."""

    letters: str  # folded
    start: int
    end: int
    after_gap: bool


class Name(NamedTuple):
    """One spelling of a name that is looked for."""

    exact: str
    gaps: frozenset[int]  # after how many of its letters
    hidden: str  # the hidden name that it spells; empty for a name that may be published
    has_initial: bool = False


class Mention(NamedTuple):
    """A hidden name in a text."""

    name: str
    start: int
    end: int
    suffix: str = ""  # the s of "Ada Quills cup"


def is_one_word(name: str) -> bool:
    """Whether a name could be an ordinary word, as May and Will are."""
    words = _words(name)
    return len(words) == 1 and words[0].letters.isalpha()


def _pieces(text: str) -> Iterator[tuple[str, int, int]]:
    """Decodes a text into the pieces that a reader sees, each with where it starts and ends."""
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
    """Splits a text into words, of which `AdaQuill_2` has three."""
    words: list[Word] = []
    last = "gap"
    for piece, start, end in _pieces(text):
        kind = _kind(piece[0]) if piece else "mark"
        if kind == "gap" or (kind == "mark" and last == "gap"):
            last = "gap"
            continue
        if kind == "mark" or kind == last != "alone" or (last, kind) == ("upper", "lower"):
            letters = "" if piece in _JOINERS else in_plain_letters(piece)
            words[-1] = words[-1]._replace(letters=words[-1].letters + letters, end=end)
        else:
            words.append(Word(in_plain_letters(piece), start, end, last == "gap"))
        last = last if kind == "mark" else _kind(piece[-1])
    return words


def _exact(text: str) -> str:
    """A text's letters alone, with their accents."""
    return "".join(c for c in name_key("".join(piece for piece, _, _ in _pieces(text))) if _kind(c) != "gap")


def _spellings(name: str) -> Iterator[tuple[list[str], bool]]:
    """The words by which a text may give a name, and whether one of them is an initial."""
    nickname = _NICKNAME.search(name)
    called = [f"{nickname[0][2:-2]} {name[nickname.end() :]}"] if nickname else []
    for spelt in dict.fromkeys((name, search_spellings(name)[-1], *called)):
        parts = spelt.split()
        forms = [parts]
        if len(parts) > 1 and len(parts[-1].strip(".")) > 1 and parts[-1][0].isalpha():
            first, last = parts[0], parts[-1]
            forms += [[last, *parts[:-1]], [first, last], [last, first]]
            forms += [[first, *parts[n:]] for n in range(2, len(parts) - 1)]  # "van der Berg" is one surname
            forms += [[first, *(part[0] for part in parts[1:-1]), last]]
            short = [[first[0], *parts[n:]] for n in range(1, len(parts))] + [[*(p[0] for p in parts[:-1]), last]]
            short += [[last, first[0]], [*(half[:1] for half in first.split("-")), last]]  # J.-P. Dupont
            yield from ((_letters(" ".join(form)), True) for form in short if first[0].isalpha())
        yield from ((_letters(" ".join(form)), False) for form in forms)


def _letters(text: str) -> list[str]:
    return [word.letters for word in _words(text)]


class Mentions:
    """Finds and replaces hidden names. A longer `public` name that holds a hidden one is left whole."""

    def __init__(self, hidden: Mapping[str, str], public: Iterable[str]) -> None:
        """Indexes the names. `hidden` gives what to show for each."""
        self._hidden = hidden
        self._names: dict[str, list[Name]] = {}
        for name in hidden:
            for words, has_initial in _spellings(name):
                self._add(words, Name(_exact(name), frozenset(), name, has_initial))
        # Only these are looked for inside a longer word: "Rosalind" hidden says nothing of "Rosalinda".
        self._full = {
            key: name.hidden
            for key, names in self._names.items()
            for name in names
            if len(key) >= LONG and name.gaps and not name.has_initial
        }
        self._lengths = sorted(set(map(len, self._full)), reverse=True)
        for name in public if hidden else ():
            self._add(_letters(name), Name(_exact(name), frozenset(), ""))
        self._beginnings = {key[:n] for key in self._names for n in range(len(key) + 1)}
        self._wordless = [name for name in hidden if not _words(name)]

    def _add(self, words: list[str], name: Name) -> None:
        gaps = frozenset(len("".join(words[:n])) for n in range(1, len(words)))
        self._names.setdefault("".join(words), []).append(name._replace(gaps=gaps))

    def replace(self, text: str) -> str:
        """Puts what is shown in the place of each hidden name. A link whose address holds one is left out."""
        if not (self._hidden and text):
            return text
        parts, done = [], 0
        for link in _ADDRESS.finditer(text):
            parts += [self.replace_words(text[done : link.start()]), self._link(link)]
            done = link.end()
        return "".join(parts) + self.replace_words(text[done:])

    def _link(self, link: re.Match[str]) -> str:
        address = link["target"] or link["defined"] or link["attribute"] or link["bare"] or ""
        is_hidden = self.replace_words(address) != address
        if link["words"] is None:
            return "" if is_hidden else self.replace_words(link[0])
        words = self.replace(link["words"])
        if is_hidden:
            return "" if link["picture"] else words
        return f"{link['picture'] or ''}[{words}]({address}{self.replace_words(link['title'])})"

    def replace_words(self, text: str) -> str:
        """Replaces each hidden name wherever it stands, in an address too."""
        parts, done = [], 0
        for name, start, end, suffix in self.find(text):
            instead = self._hidden[name] + suffix
            parts += [text[done:start], instead, *_MARKUP.findall(text[start:end])]
            done = end + (instead.endswith(".") and text.startswith(".", end))
        text = "".join(parts) + text[done:]
        for name in self._wordless:
            text = text.replace(name, self._hidden[name])
        return text

    def find(self, text: str) -> Iterator[Mention]:
        words, n = _words(text) if self._hidden else [], 0
        while n < len(words):
            count, name, suffix = self._at(text, words, n)
            if name:
                yield Mention(name, words[n].start, words[n + count - 1].end, suffix)
            n += count

    def _at(self, text: str, words: list[Word], first: int) -> tuple[int, str, str]:
        """How many words the longest name that starts here has, the hidden name that it is, and any s after it."""
        letters, gaps, best, nickname_end = "", set(), None, 0
        for n in range(first, len(words)):
            is_astray = letters and letters + words[n].letters not in self._beginnings
            if is_astray and not nickname_end and (nickname := _INSERTED.match(text, words[n - 1].end)):
                nickname_end = nickname.end()
            if words[n].start < nickname_end:
                continue
            if letters and words[n].after_gap:
                if _BREAK.search(text, words[n - 1].end, words[n].start):
                    break
                gaps.add(len(letters))
            letters += words[n].letters
            written = text[words[first].start : words[n].end]
            if names := [name for name in self._names.get(letters, ()) if _fits(name, letters, gaps, written)]:
                exact = _exact(written)
                best = n - first + 1, min(names, key=lambda name: (name.exact != exact, not name.hidden)).hidden, ""
            elif letters[:-1] in self._full and letters[-1] == "s" != words[n].letters:
                best = n - first + 1, self._full[letters[:-1]], "s"
            if letters not in self._beginnings:
                break
        return best or (1, self._within(words[first].letters), "")

    def _within(self, word: str) -> str:
        runs = (word[n : n + length] for length in self._lengths for n in range(len(word) - length + 1))
        return next((self._full[run] for run in runs if run in self._full), "")


def _fits(name: Name, letters: str, gaps: set[int], written: str) -> bool:
    """Whether words with a name's letters are that name. An initial needs its dot or capitals: "a quill" is none."""
    if name.has_initial and 1 not in name.gaps:  # "Quill, A."
        return written[0].isupper() and written[-1].isupper() and bool(re.fullmatch(r"[^.,]+,?\s+\w", written))
    if name.has_initial:
        is_marked = written[1:2] == "." or (written[0].isupper() and written.split()[-1][0].isupper())
        return gaps <= name.gaps and is_marked and (1 in gaps or written[1:2].isupper())
    return len(letters) >= LONG or gaps <= name.gaps
