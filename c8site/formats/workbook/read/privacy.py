"""Personal data in a workbook, which a public repository would give away."""

import re
from functools import lru_cache

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.resemblance import EMAIL
from c8site.parse.keys import PLAYER_KEYS, SETTINGS
from c8site.problems import Problems
from c8site.wording import listed, quoted

_PRIVATE = re.compile(r"e-?mail|phone|mobile|\b(tel|cell|contact)\b|address|birth|\bdob\b|whatsapp|postcode|zip code")
_PHONE = re.compile(r"[+(0](?:[ ()/.-]*[0-9]){9,15}|[0-9]{3}[ .-][0-9]{3}[ .-][0-9]{4}")
_HELP = {key.explained for key in (*SETTINGS, *PLAYER_KEYS)}


@lru_cache(maxsize=4096)
def _is_harmless(text: str) -> bool:
    return "@" not in text and not (len(text) < 40 and _PRIVATE.search(text.lower())) and not _PHONE.fullmatch(text)


def check_privacy(sheet: Sheet, problems: Problems) -> None:
    private: dict[int, tuple[int, str]] = {}
    lines = list(sheet.rows)
    for n, line in enumerate(lines[:10]):
        for column, text in sheet.rows[line].items():
            if len(text) < 3 or text in _HELP or _is_harmless(text):
                continue
            if "@" in text:
                if EMAIL.fullmatch(text):
                    private.setdefault(column, (line, "e-mail addresses"))
            elif _PHONE.fullmatch(text):
                private.setdefault(column, (line, "phone numbers"))
            elif any(column in sheet.rows[below] for below in lines[n + 1 :]):
                private.setdefault(column, (line, quoted(text)))
    if private:
        column = min(private)
        problems.warn(
            sheet.at(private[column][0], column),
            "private-data",
            f"this sheet holds {listed(dict.fromkeys(what for _, what in private.values()))}.",
            "The site never shows that, but a file committed to a public repository is public for good.",
            'Remove it, or use "c8site publish".',
        )
