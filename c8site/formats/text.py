"""Text files in the encodings that editors really save."""

import codecs
from typing import NamedTuple

from c8site.problems import Place, Problems, refuse

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Decoded(NamedTuple):
    text: str
    encoding: str
    mark: bytes


def decode(data: bytes, place: Place, problems: Problems) -> Decoded:
    mark, encoding = next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", "utf-8"))
    if not mark and data[:2].count(0) == 1:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        decoded = Decoded(data[len(mark) :].decode(encoding), encoding, mark)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or mark or b"\0" in data:
            raise _not_text(data, place) from None
        decoded = _legacy(data)
        line = data.count(b"\n", 0, error.start) + 1
        problems.warn(
            place._replace(line=line),
            "encoding",
            f"this file is not UTF-8, so it was read as Western European ({decoded.encoding}). "
            "Check the accents in the names, and save it as UTF-8.",
        )
    if "\0" in decoded.text or data.startswith(b"PK\3\4"):
        raise _not_text(data, place)
    return decoded


def _legacy(data: bytes) -> Decoded:
    """Windows' encoding, unless the classic Mac one makes more letters of the same bytes."""
    options = []
    for encoding in ("cp1252", "mac-roman"):
        try:
            options.append(Decoded(data.decode(encoding), encoding, b""))
        except UnicodeDecodeError:
            continue
    return max(options, key=lambda o: sum(c.islower() and c <= "ÿ" for c in o.text[:100_000] if c > "~"))


def _not_text(data: bytes, place: Place) -> Exception:
    advice = "It looks like a workbook: rename it to end in .xlsx." if data[:2] == b"PK" else "Save it again as UTF-8."
    return refuse(place, "unreadable", f"this is not a text file, or it is damaged. {advice}")
