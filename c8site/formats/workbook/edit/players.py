"""Players into their list, and their cards into the sheets of decks and pools."""

from collections.abc import Iterable, Sequence

from c8site.formats.difference import Changed, changed_keys
from c8site.formats.workbook.edit.columns import Check, Heading, player_heading
from c8site.formats.workbook.edit.draft import SPARE_ROWS, Draft, Page
from c8site.formats.workbook.edit.listing import Listing
from c8site.formats.workbook.source_map import ListBlock
from c8site.model import COLORS, Player
from c8site.names import name_key
from c8site.parse.keys import Key
from c8site.problems import column_letters

_CARD_KEYS = {"deck": "Decks", "pool": "Pools"}
_NAME = Heading("Name", 28, "A name a row. For a seeded draw, the best first.", "text")
_CARD_HEADINGS = {
    "name": Heading("Player", 24, "Whose card it is. An empty cell continues the player above.", "text"),
    "card": Heading("Card", 30, look="text"),
    "colors": Heading("Colors", 18, look="text", check=Check("list", (f'"{",".join(COLORS)}"',))),
    "count": Heading("Count", 9, "Empty means 1.", "centred", Check("whole", ("0", "999"), "Enter how many.")),
}


class PlayerSheets:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.lists = [Listing(draft, block) for block in draft.source.players]
        self.cards = {key: Listing(draft, block) for key, block in draft.source.cards.items()}

    def start(self, keys: Iterable[Key] = ()) -> Listing:
        """The list that new players join, with a column for each of these keys."""
        self.lists = self.lists or [Listing.start(self.draft, "Players", _NAME)]
        for key in keys:
            self.lists[-1].column(key.key, player_heading(key))
        return self.lists[-1]

    def start_cards(self, key: str) -> Listing:
        if key not in self.cards:
            names = self.names_range()
            owner = _CARD_HEADINGS["name"]._replace(check=Check("list", (names,)) if names else None)
            self.cards[key] = Listing.start(self.draft, _CARD_KEYS[key], owner)
            for column, heading in _CARD_HEADINGS.items():
                self.cards[key].column(column, heading)
        return self.cards[key]

    def names_range(self) -> str | None:
        """For a drop-down of names."""
        if len(self.lists) != 1 or self.lists[0].block.last_name:
            return None
        page, block = self.lists[0].page, self.lists[0].block
        sheet, letter = page.sheet.name.replace("'", "''"), column_letters(block.columns["name"])
        return f"'{sheet}'!${letter}${block.header_row + 1}:${letter}${page.last_row + SPARE_ROWS}"

    def write(self, changes: Sequence[Changed[Player]]) -> None:
        for change in changes:
            old, new = change.old, change.new
            listing = self._list_of(old) if old else self.start()
            row = old.place.line if old else listing.new_row()
            if new:
                _write_player(listing, row, old or Player(""), new)
            else:
                listing.clear(row)
        for change in changes:
            for key in _CARD_KEYS:
                self._write_cards(key, change.old or Player(""), change.new or Player(""))

    def _list_of(self, player: Player) -> Listing:
        place = player.place
        here = [x for x in self.lists if x.block.sheet.name == place.sheet and place.line in x.block.rows]
        return min(here, key=lambda listing: abs(listing.block.columns["name"] - place.column))

    def _write_cards(self, key: str, old: Player, new: Player) -> None:
        before, after = getattr(old, key), getattr(new, key)
        if old.name and new.name and old.name != new.name and key in self.cards:
            _rename(self.cards[key].page, self.cards[key].block, old.name, new.name)
        if before == after:
            return
        listing = self.start_cards(key)
        rows = [card.place.line for card in before]
        for row in rows:
            listing.clear(row)
        for n, card in enumerate(after):
            row = rows[n] if n < len(rows) else listing.new_row()
            count_ = card.count if card.count != 1 or "count" in listing.block.columns else None
            values = {"name": new.name, "card": card.name, "colors": card.colors or None, "count": count_}
            for column, value in values.items():
                listing.put(row, column, _CARD_HEADINGS[column], value)


def _write_player(listing: Listing, row: int, old: Player, new: Player) -> None:
    block = listing.block
    if new.name != old.name:
        first, last = new.name, ""
        if block.last_name:
            kept = listing.page.text(row, block.last_name)
            last = kept if kept and first.endswith(f" {kept}") else first.partition(" ")[2]
            first = first.removesuffix(f" {last}")
            listing.page.put(row, block.last_name, last)
        listing.put(row, "name", _NAME, first)
    for key in (key for key in changed_keys(old, new) if key.kind != "cards"):
        value = getattr(new, key.attribute)
        if key.kind == "flag" and listing.has_tick_boxes(key.key):
            listing.page.put(row, block.columns[key.key], value)
        else:
            listing.put(row, key.key, player_heading(key), None if value == key.default else value)


def _rename(page: Page, block: ListBlock, old: str, new: str) -> None:
    for row in block.rows:
        if name_key(page.text(row, block.columns["name"])) == name_key(old):
            page.put(row, block.columns["name"], new, derived=True)
