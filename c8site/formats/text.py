"""Text files in the encodings that editors really save."""

import codecs
from math import inf
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from c8site.problems import Place, Problems, refuse

_MARK = "\ufeff"
_UNICODE = ("utf_8", "utf_16", "utf_32")
# How messy a text looks must not count, or UTF-8 with a few symbols is taken for Windows-1252: hence an empty sample.
_USUAL: dict[str, Any] = {"cp_isolation": [*_UNICODE, "cp1252", "mac_roman"], "steps": 1, "chunk_size": 0}
# Nearly any bytes pass for UTF-16 with no mark, so it is a choice only where there are zero bytes.
_WIDE: dict[str, Any] = {"cp_isolation": [*_UNICODE, "utf_16_le", "utf_16_be"]}


class Decoded(NamedTuple):
    text: str
    encoding: str
    mark: bytes


def decode(data: bytes, place: Place, problems: Problems) -> Decoded:
    """`mark + text.encode(encoding)` is `data` again."""
    found = from_bytes(data, threshold=inf, preemptive_behaviour=False, **(_WIDE if 0 in data else _USUAL)).best()
    if found is None or "\0" in str(found) or data.startswith(b"PK\3\4"):
        advice = "It looks like a workbook: rename it to end in .xlsx." if data[:2] == b"PK" else "Save it as UTF-8."
        raise refuse(place, "unreadable", f"this is not a text file, or it is damaged. {advice}")
    encoding = found.encoding
    if encoding in ("utf_16", "utf_32"):  # an edit must be written in the same byte order
        encoding += "_le" if data.startswith(codecs.BOM_LE) else "_be"
    if not encoding.startswith("utf"):
        line = next(n for n, raw in enumerate(data.splitlines(), 1) if not raw.isascii())
        message = f"this file is not UTF-8, so it was read as Western European ({encoding})."
        advice = "Check the accents in the names, and save it as UTF-8."
        problems.warn(place._replace(line=line), "encoding", f"{message} {advice}")
    return Decoded(str(found), encoding, _MARK.encode(encoding) if found.bom else b"")
