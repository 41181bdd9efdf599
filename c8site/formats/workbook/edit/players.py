"""Plans the cells of changed players: in their list, and for their cards on the sheets of decks and pools."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from c8site.formats.difference import ChangedEntry, changed_keys
from c8site.formats.workbook.edit.plan import SPARE_ROWS, EditPlan, Heading, SheetEdits, Validation, validation_for
from c8site.formats.workbook.read.headers import PLAYER_COLUMNS, header_word
from c8site.formats.workbook.read.players import is_heading, looks_like_no_player
from c8site.formats.workbook.source_map import ListBlock
from c8site.model import COLORS, Player
from c8site.names import name_key
from c8site.parse.keys import PLAYER_KEYS, Key, as_written
from c8site.problems import column_letters, refuse
from c8site.wording import quoted


class ListRows:
    """A list on a sheet, with the columns and rows that the plan has added to it."""

    def __init__(self, plan: EditPlan, block: ListBlock) -> None:
        self.edits, self.block = plan.edits_of(block.sheet.name), replace(block, columns=dict(block.columns))
        self._free = self._free_rows()

    @classmethod
    def start(cls, plan: EditPlan, sheet: str, heading: Heading) -> "ListRows":
        """Starts a list on this sheet, below whatever is there."""
        edits = plan.edits_of(sheet)
        row = edits.last_row + 2 if edits.last_row else 1
        edits.head(row, 1, heading)
        return cls(plan, ListBlock(edits.sheet, row, {"name": 1}))

    def column(self, key: str, heading: Heading) -> int:
        """Gives the column of a key, which is added if the list has none."""
        columns, top = self.block.columns, self.block.header_row
        if key not in columns:
            for column, title in self.edits.sheet.rows.get(top, {}).items():
                if PLAYER_COLUMNS.get(header_word(title)) == key:
                    message = f"c8site needs a column {quoted(heading.title)}, but this one is your own. Rename it."
                    raise refuse(self.edits.sheet.at(top, column), "cannot-write", message)
            columns[key] = self.edits.next_column(range(top, self.edits.last_row + 1), columns.values())
            self.edits.head(top, columns[key], heading)
        return columns[key]

    def put(self, row: int, key: str, heading: Heading, value: object) -> None:
        """Plans one cell of an entry. A missing column is added only if there is a value for it."""
        if value is not None or key in self.block.columns:
            column = self.column(key, heading)
            self.edits.put(row, column, as_written(value))
            if value is not None and heading.style_name == "text":
                self.edits.styles[row, column] = "text"

    def has_tick_boxes(self, key: str) -> bool:
        column = self.block.columns.get(key, 0)
        return any(self.edits.text(row, column) in ("TRUE", "FALSE") for row in self.block.rows)

    def clear(self, row: int) -> None:
        for column in filter(None, (*self.block.columns.values(), self.block.last_name)):
            self.edits.put(row, column, None, derived=True)

    def new_row(self) -> int:
        row = next(self._free)
        self.edits.models[row] = max(self.block.rows, default=0)
        return row

    def _free_rows(self) -> Iterator[int]:
        """Gives the rows below the last entry that can take a new one."""
        edits, block = self.edits, self.block
        for row in count(max([block.header_row, *block.rows]) + 1):
            if any(is_heading(text) for n, text in edits.sheet.rows.get(row, {}).items() if n <= block.columns["name"]):
                break
            if self._is_free(row):
                yield row
        # Those under a heading such as Reserves are not players, so another heading must end that part.
        edits.put(top := edits.last_row + 2, block.columns["name"], "More players")
        yield from filter(self._is_free, count(top + 1))

    def _is_free(self, row: int) -> bool:
        """Tells whether a row can take an entry: it may hold a running number or an empty tick box, but not a note."""
        edits, columns = self.edits, self.block.columns
        own = edits.sheet.rows.get(self.block.header_row, {}).keys() - columns.values()
        theirs = [n for n in own if not edits.text(row, n).isdigit() and (row, n) not in edits.sheet.formulas]
        filled = [n for n in (*columns.values(), *theirs) if edits.text(row, n) != "FALSE"]
        name = (row, columns["name"])
        return edits.is_blank(row, filled) and name not in edits.covered and name not in edits.sheet.formulas


_CARD_SHEETS = {"deck": "Decks", "pool": "Pools"}
_NAME = Heading("Name", 28, "A name a row. For a seeded draw, the best first.", "text")
_CARD_HEADINGS = {
    "name": Heading("Player", 24, "Whose card it is. An empty cell continues the player above.", "text"),
    "card": Heading("Card", 30, style_name="text"),
    "colors": Heading("Colors", 18, style_name="text", check=Validation("list", (f'"{",".join(COLORS)}"',))),
    "count": Heading("Count", 9, "Empty means 1.", "centred", Validation("whole", ("0", "999"), "Enter how many.")),
}


class PlayerSheets:
    """Plans changes to a workbook's lists of players, decks and pools."""

    def __init__(self, plan: EditPlan) -> None:
        self.plan = plan
        self.lists = [ListRows(plan, block) for block in plan.source.players]
        self.cards = {key: ListRows(plan, block) for key, block in plan.source.cards.items()}

    def start(self, keys: Iterable[Key] = ()) -> ListRows:
        """Gives the list that new players join, with a column for each of these keys."""
        self.lists = self.lists or [ListRows.start(self.plan, "Players", _NAME)]
        for key in keys:
            self.lists[-1].column(key.key, _heading(key))
        return self.lists[-1]

    def start_cards(self, key: str) -> ListRows:
        """Gives the list of decks or of pools, which is started if there is none."""
        if key not in self.cards:
            names = self.names_range()
            owner = _CARD_HEADINGS["name"]._replace(check=Validation("list", (names,)) if names else None)
            self.cards[key] = ListRows.start(self.plan, _CARD_SHEETS[key], owner)
            for column, heading in _CARD_HEADINGS.items():
                self.cards[key].column(column, heading)
        return self.cards[key]

    def names_range(self) -> str | None:
        """Gives the range of cells that holds the names, for a drop-down list."""
        if len(self.lists) != 1 or self.lists[0].block.last_name:
            return None
        edits, block = self.lists[0].edits, self.lists[0].block
        sheet, letter = edits.sheet.name.replace("'", "''"), column_letters(block.columns["name"])
        return f"'{sheet}'!${letter}${block.header_row + 1}:${letter}${edits.last_row + SPARE_ROWS}"

    def write(self, changes: Sequence[ChangedEntry[Player]]) -> None:
        for change in changes:
            old, new = change.old, change.new
            listing = self._list_of(old) if old else self.start()
            row = old.place.line if old else listing.new_row()
            if new:
                _write_player(listing, row, old or Player(""), new)
            else:
                listing.clear(row)
        for change in changes:
            for key in _CARD_SHEETS:
                self._write_cards(key, change.old or Player(""), change.new or Player(""))

    def _list_of(self, player: Player) -> ListRows:
        place = player.place
        here = [x for x in self.lists if x.block.sheet.name == place.sheet and place.line in x.block.rows]
        return min(here, key=lambda listing: abs(listing.block.columns["name"] - place.column))

    def _write_cards(self, key: str, old: Player, new: Player) -> None:
        before, after = getattr(old, key), getattr(new, key)
        if old.name and new.name and old.name != new.name and key in self.cards:
            _rename_owner(self.cards[key].edits, self.cards[key].block, old.name, new.name)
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


def _write_player(listing: ListRows, row: int, old: Player, new: Player) -> None:
    """Plans those cells of a player's row that differ."""
    block = listing.block
    if new.name != old.name:
        first, last = new.name, ""
        if block.last_name:
            kept = listing.edits.text(row, block.last_name)
            last = kept if kept and first.endswith(f" {kept}") else first.partition(" ")[2]
            first = first.removesuffix(f" {last}")
            listing.edits.put(row, block.last_name, last)
        listing.put(row, "name", _NAME, first)
    for key in (key for key in changed_keys(old, new) if key.kind != "cards"):
        value = getattr(new, key.attribute)
        if key.kind == "flag" and listing.has_tick_boxes(key.key):
            listing.edits.put(row, block.columns[key.key], value)
        else:
            listing.put(row, key.key, _heading(key), None if value == key.default else value)
    # A name such as "Maybe" or "Kids" reads as a heading. Spelling out a default shows that its row is a player's.
    if looks_like_no_player(new.name) and not new.checked_in and new.brought_deck:
        key = next(key for key in PLAYER_KEYS if key.key == "brought deck")
        listing.put(row, key.key, _heading(key), True)


def _rename_owner(edits: SheetEdits, block: ListBlock, old: str, new: str) -> None:
    for row in block.rows:
        if name_key(edits.text(row, block.columns["name"])) == name_key(old):
            edits.put(row, block.columns["name"], new, derived=True)


def _heading(key: Key) -> Heading:
    """Gives the heading of a column on Players.

    Where a comma is the decimal sign, only a cell in text format keeps `2,4` and `2,10` as they are typed.
    """
    title, is_text = key.key.capitalize(), key.kind not in ("number", "flag")
    width = 22 if key.kind in ("text", "names", "colors") else max(9, len(title) + 3)
    return Heading(title, width, key.help, "text" if is_text else "centred", validation_for(key))
