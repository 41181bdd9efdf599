"""A round's cells as nodes of the tree."""

import re
from collections.abc import Sequence

from c8site.formats.workbook.grid import Sheet
from c8site.names import name_key
from c8site.parse.players import is_bye
from c8site.parse.tree import Items, Node, Text
from c8site.parse.values import is_placeholder
from c8site.problems import Problems

_DATE_ADVICE = 'A date can\'t be turned back: type the score as 2:1, or use the columns "Wins 1" and "Wins 2".'
_TABLE_WORD = re.compile(r"^(?:table|tbl|t|board|pod)? ?#?(?=[0-9])", re.I)
_NAMED = ("player", "winner", "suddendeath", "forfeit", "deckowner", "result", "game")


def read_cell(sheet: Sheet, line: int, column: int, field: str, problems: Problems) -> Node | None:
    """Where a name may stand, `None` or `Na` may be one, and is left for the parser to tell."""
    cell = sheet.rows[line].get(column, "-")
    if is_placeholder(cell) and not (field in _NAMED and cell[0].isalpha()):
        return None
    node = sheet.node(line, column, problems, _DATE_ADVICE if field in ("result", "wins") else "")
    if field == "table" and isinstance(node, Text) and not node.text.isdigit():
        node.text = _TABLE_WORD.sub("", node.text)
    return node


def says(node: Node | None, *words: str) -> bool:
    return isinstance(node, Text) and name_key(node.text) in words


def says_bye(node: Node | None) -> bool:
    return isinstance(node, Text) and is_bye(node.text)


def figures_of(cells: Sequence[Node | None]) -> Node | None:
    """A figure for each seat. An empty cell beside a filled one is 0."""
    filled = [cell for cell in cells if cell]
    if not filled:
        return None
    lost = [cell for cell in filled if says(cell, "unknown", "?")]
    return lost[0] if lost else Items([cell or Text("0", filled[0].place) for cell in cells], filled[0].place)
