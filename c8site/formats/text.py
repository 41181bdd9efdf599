"""Decodes text files in the encodings that editors and spreadsheets save."""

from typing import NamedTuple

from c8site.problems import Place, Problems, refuse

# Each names its byte order and leaves a byte order mark in the text, so that an edit can be saved in the same way.
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252")


class Decoded(NamedTuple):
    """A file's text, and how to save it as it was: `mark + text.encode(encoding)` gives the same bytes."""

    text: str
    encoding: str
    mark: bytes  # the byte order mark, if the file has one


def decode(data: bytes, place: Place, problems: Problems) -> Decoded:
    """Decodes a text file, with a warning if it is not Unicode."""
    # chardet takes ASCII with a stray control character for cp1252, and loading it adds half to a short command.
    if data.isascii() and 0 not in data:
        return Decoded(data.decode(), "utf-8", b"")
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    encoding = found or ""
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeError):
        advice = "It looks like a workbook: rename it to end in .xlsx." if data[:2] == b"PK" else "Save it as UTF-8."
        fault = "this is not a text file in an encoding that c8site knows, or it is damaged."
        raise refuse(place, "unreadable", fault, advice) from None
    if encoding == "cp1252":
        line = next((n for n, raw in enumerate(data.splitlines(), 1) if not raw.isascii()), 0)
        fault = "this file is not UTF-8, so it was read as Western European (cp1252)."
        advice = "Check the accents in the names, and save it as UTF-8."
        problems.warn(place._replace(line=line), "encoding", fault, advice)
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    return Decoded(text.removeprefix(mark), encoding, "\ufeff".encode(encoding) if mark else b"")
