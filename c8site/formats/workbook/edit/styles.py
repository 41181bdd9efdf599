"""What makes a round's sheet easy to fill in: widths, drop-downs, number checks and styles."""

import re
from html import escape
from typing import NamedTuple

from c8site.formats.workbook.edit.plan import Plan
from c8site.formats.workbook.edit.sheet_xml import attribute, element
from c8site.model import Event
from c8site.problems import column_letters
from c8site.rules.match import Terms

HEADER_FILL = "FF3B2A6B"
SPARE_ROWS = 200
BLANK_SHEET = (
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<worksheet xmlns="{namespace}">'
    '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><dimension ref="A1"/>'
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" '
    'state="frozen"/><selection pane="bottomLeft" activeCell="A2" sqref="A2"/></sheetView></sheetViews>'
    '<sheetFormatPr defaultRowHeight="19" customHeight="1"/><sheetData/><printOptions gridLines="1"/>'
    '<pageMargins left="0.5" right="0.5" top="0.9" bottom="0.6" header="0.4" footer="0.3"/>'
    '<pageSetup fitToHeight="0"/><headerFooter><oddHeader>&amp;C&amp;A</oddHeader></headerFooter></worksheet>'
)
_HELP = {
    "Wins": "The games that this player won.",
    "Draws": "Games that nobody won. Usually empty.",
    "Game": "W for the winner. For the others, the cards left in hand. If nobody won, everyone's cards.",
    "Game points": "The cards left in this player's hand, over all the games that they did not win.",
    "Cards": "Only if level on games when time ends: the cards in this player's hand.",
    "Sudden death": "Only if level on games and on cards: who won sudden death.",
    "Forfeit": "Who did not turn up.",
    "Deck owner": "Whose deck this table uses. c8site draws it.",
    "Slot": "The place in the bracket, from the top. Leave it as it is.",
}


class Styles(NamedTuple):
    """Cell styles that the workbook already has. None is ever added, so its list of styles stays untouched."""

    header: int | None
    centred: int | None
    ruled: int | None  # centred, with a line above


def find_styles(xml: str) -> Styles:
    def entries(group: str, name: str) -> list[re.Match[str]]:
        found = element(group).search(xml)
        return list(element(name).finditer(found[2] or "")) if found else []

    def size(font: str) -> list[str]:
        return re.findall(r"sz val=.([0-9.]+)", font)

    fonts, fills, borders = ([e[0] for e in entries(f"{name}s", name)] or [""] for name in ("font", "fill", "border"))
    ours = bold = centred = ruled = None
    styles = entries("cellXfs", "xf")
    for n, style in reversed(list(enumerate(styles))):
        font, fill, border = (
            "".join(kinds[int(attribute(style[1], f"{name}Id") or 0) :][:1])
            for name, kinds in (("font", fonts), ("fill", fills), ("border", borders))
        )
        general = attribute(style[1], "numFmtId") == attribute(styles[0][1], "numFmtId")
        plain = general and not re.search("solid|gradient", fill) and size(font) == size(fonts[0])
        is_bold = re.search(r"<(\w+:)?b( val=.(1|true).)? ?/>", font)
        if HEADER_FILL in fill:
            ours = n
        elif plain and is_bold:
            bold = n
        elif plain and 'horizontal="center"' in style[0] and not re.search(r"<(\w+:)?(i|u|strike)\b", font):
            lines = re.findall(r"<(?:\w+:)?(\w+) style=", border)
            centred, ruled = centred if lines else n, n if lines == ["top"] else ruled
    return Styles(bold if ours is None else ours, centred, ruled)


def _kind(title: str) -> str:
    return title.rstrip(" 0123456789")


def widths(plan: Plan, event: Event) -> dict[int, float]:
    name = min(40, max([16, *(len(player.name) + 3 for player in event.players)]))
    named = ("Player",) if "Player" in plan.columns else ("Player", "Winner", "Sudden death", "Forfeit", "Deck owner")
    return {n: name if _kind(title) in named else max(9, len(title) + 3) for title, n in plan.new_columns.items()}


def validations(plan: Plan, event: Event, terms: Terms, names: str | None) -> list[str]:
    """`names` is the range that holds the player list."""
    first, last = plan.header_row + 1, max(row for row, _ in plan.cells) + SPARE_ROWS
    pad = "Player" in plan.columns
    seats = ":".join(f"${column_letters(n)}{first}" for title, n in plan.columns.items() if _kind(title) == "Player")
    checks = []
    for title, column in plan.new_columns.items():
        letter, kind = column_letters(column), _kind(title)
        cell, help_ = f"{letter}{first}", _HELP.get(kind, "")
        if kind == "Player" and names:
            rule = ["list", "warning", "That name is not among the players. For a bye, BYE is right.", names]
        elif kind in ("Wins", "Draws", "Cards"):
            most = {"Wins": terms.to_win, "Draws": 9, "Cards": 200}[kind]
            rule = ["whole", "stop", f"Enter a whole number from 0 to {most}. {help_}", "0", str(most)]
        elif kind == "Game":
            marks = ",".join(f'{cell}="{mark}"' for mark in "WLD?")
            rule = ["custom", "stop", help_, f"IF(ISNUMBER({cell}),AND({cell}>=0,{cell}<=200),OR({marks}))"]
        elif kind in ("Winner", "Sudden death", "Forfeit", "Deck owner"):
            help_ += " Put an x on their row." if pad else ' Their name, or "both".' * (kind == "Forfeit")
            rule = ["list", "warning", help_ or "Who won.", '"x"' if pad else seats]
        else:
            rule = []
        if rule:
            formulas = "".join(f"<formula{n}>{escape(text)}</formula{n}>" for n, text in enumerate(rule[3:], 1))
            checks.append(
                f'<dataValidation type="{rule[0]}" errorStyle="{rule[1]}" allowBlank="1" showErrorMessage="1" '
                f'error="{escape(rule[2])}" sqref="{cell}:{letter}{last}">{formulas}</dataValidation>'
            )
        if help_:
            header = f"{letter}{plan.header_row}"
            checks.append(f'<dataValidation showInputMessage="1" prompt="{escape(help_)}" sqref="{header}"/>')
    return checks


def names_range(event: Event) -> str | None:
    places = [player.place for player in event.players]
    if not places or any((p.sheet, p.column) != (places[0].sheet, places[0].column) for p in places):
        return None
    sheet, letter = places[0].sheet.replace("'", "''"), column_letters(places[0].column)
    return f"'{sheet}'!${letter}${places[0].line}:${letter}${places[-1].line + SPARE_ROWS}"
