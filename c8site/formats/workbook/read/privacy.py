"""Personal data in a workbook, which a public repository would give away."""

import re

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.resemblance import EMAIL
from c8site.parse.keys import PLAYER_KEYS, SETTINGS
from c8site.problems import Problems
from c8site.wording import listed, quoted

_PRIVATE = re.compile(r"e-?mail|phone|mobile|\b(tel|cell|contact)\b|address|birth|\bdob\b|whatsapp|postcode|zip code")
_PHONE = re.compile(r"[+(0](?:[ ()/.-]*[0-9]){9,15}|[0-9]{3}[ .-][0-9]{3}[ .-][0-9]{4}")
_HELP = {key.explained for key in (*SETTINGS, *PLAYER_KEYS)}


def check_privacy(sheet: Sheet, problems: Problems) -> None:
    private: dict[int, tuple[int, str]] = {}
    lines = list(sheet.rows)
    for n, line in enumerate(lines[:10]):
        for column, text in sheet.rows[line].items():
            if len(text) < 3 or text in _HELP:
                continue
            if "@" in text:
                if EMAIL.fullmatch(text):
                    private.setdefault(column, (line, "e-mail addresses"))
            elif len(text) < 40 and _PRIVATE.search(text.lower()):
                if any(column in sheet.rows[below] for below in lines[n + 1 :]):
                    private.setdefault(column, (line, quoted(text)))
            elif _PHONE.fullmatch(text):
                private.setdefault(column, (line, "phone numbers"))
    if private:
        column = min(private)
        problems.warn(
            sheet.at(private[column][0], column),
            "private-data",
            f"this sheet holds {listed(dict.fromkeys(what for _, what in private.values()))}. The site never shows "
            'that, but a file committed to a public repository is public for good. Remove it, or use "c8site publish".',
        )
