"""The cell styles that a workbook already has. None is ever added, so its list of styles stays untouched."""

import re
from typing import Literal
from xml.etree.ElementTree import Element

from c8site.formats.workbook.edit.xml_tree import children

HEADER_FILL = "FF3B2A6B"
# The first four are looked for in any workbook. Ruled is centred, with a line above.
CellStyle = Literal["header", "text", "centred", "ruled", "help", "field", "text field", "date field"]
_DAYS = {*range(14, 18), 22, *range(27, 37), *range(50, 59)}  # the built-in number formats, by ECMA-376 18.8.30
_TIMES = {*range(18, 22), *range(45, 48)}
_TEXT = 49


class Styles:
    """The numbers of a workbook's styles: those that match one of c8site's, and those that show a date or a time."""

    def __init__(self, root: Element) -> None:
        self.named: dict[CellStyle, int] = {}
        self.days: set[int] = set()  # those that show a number as a date
        self.times: set[int] = set()
        codes = {
            int(code.get("numFmtId", 0)): code.get("formatCode", "") for code in children(root, "numFmts", "numFmt")
        }
        styles = children(root, "cellXfs", "xf")
        pieces = {name: children(root, f"{name}s", name) for name in ("font", "fill", "border")}

        def piece(style: Element, name: str) -> Element:
            return next(iter(pieces[name][int(style.get(f"{name}Id", 0)) :]), Element(name))

        def lettering(style: Element) -> list[object]:
            font = piece(style, "font")
            marks = [e for name in ("b", "i", "u", "strike") for e in children(font, name)]
            plain = all(mark.get("val") in ("0", "false", "none") for mark in marks)
            return [plain, *(size.get("val") for size in children(font, "sz"))]

        for n, style in enumerate(styles):
            number = int(style.get("numFmtId", 0))
            code = re.sub(r'"[^"]*"|\\.|\[(?![hms]+\])[^]]*\]', "", codes.get(number, "").lower())
            if re.search("[dy]", code) or (not code and number in _DAYS):
                self.days.add(n)
            elif re.search("[hms]", code) or (not code and number in _TIMES):
                self.times.add(n)
            fill = piece(style, "fill")
            filled = any(e.get("patternType", "none") != "none" or "gradient" in e.tag for e in fill)
            lines = [side.tag for side in piece(style, "border") if side.get("style", "none") != "none"]
            centred = any(e.get("horizontal") == "center" for e in children(style, "alignment"))
            general = number == 0 or code == "general"
            if any(color.get("rgb") == HEADER_FILL for color in children(fill, "patternFill", "fgColor")):
                self.named.setdefault("header", n)
            elif filled or lettering(style) != lettering(styles[0]):
                continue
            elif (number == _TEXT or code == "@") and not (lines or centred):
                self.named.setdefault("text", n)
            elif general and centred and not lines:
                self.named.setdefault("centred", n)
            elif general and centred and len(lines) == 1 and lines[0].endswith("top"):
                self.named.setdefault("ruled", n)
