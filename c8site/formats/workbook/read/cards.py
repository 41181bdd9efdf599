"""The sheets of decks and pools."""

from collections.abc import Mapping

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.ignored import Ignored
from c8site.formats.workbook.read.list_headers import CARD_COLUMNS, find_header
from c8site.formats.workbook.read.resemblance import LABEL
from c8site.formats.workbook.source_map import ListBlock
from c8site.names import name_key, nearest
from c8site.parse.tree import Fields, Items, Node, Text
from c8site.problems import Problems, Suggestion
from c8site.wording import quoted


def read_cards(
    sheet: Sheet, key: str, players: Mapping[str, Fields], ignored: Ignored, problems: Problems
) -> ListBlock | None:
    """Adds a `deck` or `pool` to the players. An empty `Player` cell continues the player above."""
    block = find_header(sheet, CARD_COLUMNS, ignored, "name", "card")
    if block is None:
        if len(sheet.rows) > 1:
            problems.warn(sheet.place, "deck-list", 'this sheet is not read. Give it "Player" and "Card" headers.')
        return None
    columns = dict(block.columns)
    owner_column = columns.pop("name")
    owner, faults = "", Problems()
    strangers: set[str] = set()
    for line, row in sheet.rows.items():
        if line <= block.header_row:
            continue
        owner = (
            row.get(owner_column, owner)
            if columns["card"] in row or name_key(row.get(owner_column, "")) in players
            else owner
        )
        if columns["card"] not in row or (LABEL.fullmatch(row[columns["card"]]) and columns.get("colors") not in row):
            continue
        block.rows.append(line)
        if player := players.get(name_key(owner)):
            cards: Node = player.values.setdefault(key, Items([], sheet.at(line, owner_column)))
            cells = {name: sheet.node(line, column, faults) for name, column in columns.items() if column in row}
            if isinstance(cards, Items):
                cards.items.append(Fields(cells, sheet.at(line, columns["card"])))
        elif owner not in strangers:
            strangers.add(owner)
            near = nearest(owner, players) if len(strangers) < 20 else None
            node = players[near].values["name"] if near else None
            advice = Suggestion(owner, node.text) if isinstance(node, Text) else "Add them to the players."
            faults.error(sheet.at(line, owner_column), "deck-list", f"no player is called {quoted(owner)}.", advice)
    for fault in faults:
        problems.warn(fault.place, "deck-list", fault.fault, *fault.advice)
    return block
