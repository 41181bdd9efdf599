"""The rows of the list of players, as entries of the tree."""

from c8site.formats.workbook.read.lenient import LENIENT_KEYS, fits
from c8site.formats.workbook.read.players import full_name
from c8site.formats.workbook.source_map import ListBlock
from c8site.names import squash
from c8site.parse.keys import PLAYER_KEYS
from c8site.parse.round_names import round_number
from c8site.parse.tree import Fields, Node, Text
from c8site.parse.values import is_placeholder
from c8site.problems import Problems

_KEYS = {key.key: key for key in PLAYER_KEYS}
_DATE_ADVICE = {"sits out": 'Type the rounds with a comma and a space between them, as in "2, 4".'}


def entries_of(block: ListBlock, problems: Problems) -> list[Fields]:
    sheet, name_column = block.sheet, block.columns["name"]
    entries = {line: Fields({}, sheet.at(line, name_column)) for line in block.rows}
    for key, column in list(block.columns.items()):
        lines = [line for line in block.rows if column in sheet.rows[line]]
        if key == "shown as":  # one dash among empty cells hides a name; a column of them stands for nothing
            blanks = {line for line in lines if is_placeholder(sheet.rows[line][column])}
            lines = (
                [line for line in lines if line not in blanks]
                if len(blanks) > 1 or len(lines) == len(entries)
                else lines
            )
        elif key not in ("name", "avoid"):
            lines = [line for line in lines if not is_placeholder(sheet.rows[line][column])]
        if key in LENIENT_KEYS:
            nodes = _those_that_fit(block, key, lines, problems)
        else:
            nodes = {line: sheet.node(line, column, problems) for line in lines}
        for line, node in nodes.items():
            if isinstance(node, Text) and key == "name":
                node.text = full_name(block, sheet.rows[line])
            elif isinstance(node, Text) and key in ("joined", "dropped after"):
                node.text = node.text if (number := round_number(node.text)) is None else str(number)
            entries[line].values[squash(key)] = node
    return list(entries.values())


def _those_that_fit(block: ListBlock, key: str, lines: list[int], problems: Problems) -> dict[int, Node]:
    """If several cells are filled and none fits, the column is something else, and is spoken of once."""
    sheet, column = block.sheet, block.columns[key]
    title = sheet.rows[block.header_row].get(column, key)
    nodes, misfits = {}, Problems()
    for line in lines:
        node = sheet.node(line, column, faults := Problems(), _DATE_ADVICE.get(key, ""))
        if fits(_KEYS[key], title, node, faults, misfits):
            nodes[line] = node
    if len(lines) > 2 and not nodes:
        del block.columns[key]
        del misfits[1:]
    problems += misfits
    return nodes
