"""Text files in the encodings that editors really save."""

import codecs
import re
from typing import NamedTuple

from c8site.problems import Place, Problems, refuse

_MARK = "\ufeff"
_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
# Letters in the old Mac encoding, and in Windows' one nothing, or signs that a name or a note hardly has.
_MAC_LETTERS = re.compile(rb"[\x81\x83\x86-\x89\x8b-\x90\x98\x9b\x9d\x9f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    mark: bytes


def decode(data: bytes, place: Place, problems: Problems) -> Decoded:
    """`mark + text.encode(encoding)` is `data` again."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise _not_text(data, place) from None
    if "\0" in text or data.startswith(b"PK\3\4"):
        raise _not_text(data, place)
    if not encoding.startswith("utf"):
        line = next((n for n, raw in enumerate(data.splitlines(), 1) if not raw.isascii()), 0)
        problems.warn(
            place._replace(line=line),
            "encoding",
            f"this file is not UTF-8, so it was read as Western European ({encoding}). "
            "Check the accents in the names, and save it as UTF-8.",
        )
    return Decoded(text.removeprefix(_MARK), encoding, _MARK.encode(encoding) if text.startswith(_MARK) else b"")


def _encoding(data: bytes) -> str:
    """chardet takes longer to load than a check takes to run, so UTF-8 does not wait for it."""
    if data.startswith(codecs.BOM_UTF8) or (b"\0" not in data and data.decode(errors="ignore").encode() == data):
        return "utf-8"
    import chardet

    # In a short file chardet can take a Windows é for a Mac È, so the Mac's is a choice only with a sign of it.
    choices = (*_ENCODINGS, "mac-roman") if _MAC_LETTERS.search(data) else _ENCODINGS
    sample = data if b"\0" in data else b" ".join(word for word in re.split(rb"[\s,;]", data) if not word.isascii())
    found = chardet.detect(sample, include_encodings=choices, compat_names=False, max_bytes=len(sample))["encoding"]
    if found in ("utf-16", "utf-32"):  # with its byte order named, the mark stays in the text
        return f"{found}-{'le' if data.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    return found or "utf-8"


def _not_text(data: bytes, place: Place) -> Exception:
    advice = "It looks like a workbook: rename it to end in .xlsx." if data[:2] == b"PK" else "Save it again as UTF-8."
    return refuse(place, "unreadable", f"this is not a text file, or it is damaged. {advice}")
