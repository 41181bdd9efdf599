"""The plan of an edit: the cells and column headings to write, sheet by sheet, before any XML is touched."""

import datetime
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from c8site.formats.workbook.grid import Address, BrokenCell, DateCell, Sheet
from c8site.formats.workbook.layout import title_of
from c8site.formats.workbook.source_map import NAMING_FIELDS, Column, SourceMap
from c8site.model import COLORS, Event
from c8site.parse.keys import Key
from c8site.problems import Place

Content = str | int | datetime.date | None  # None empties a cell
# The first four are looked for in any workbook. Ruled is centred, with a line above.
CellStyle = Literal["header", "text", "centred", "ruled", "help", "field", "text field", "date field"]
SPARE_ROWS = 200  # that a column's check reaches below the last filled one
_DASHES = ("-", "–", "—")


class Validation(NamedTuple):
    """A data validation. In a formula, CELL stands for the cell and HEAD for the header above it."""

    kind: str
    formulas: tuple[str, ...]
    error: str = ""  # with none, it only offers its list


class Heading(NamedTuple):
    """A new column's header, with the width, help and validation that make the column easy to fill in."""

    title: str
    width: float
    help: str = ""
    style_name: CellStyle | None = None
    check: Validation | None = None


class SheetEdits:
    """One sheet, and what is to change on it."""

    def __init__(self, sheet: Sheet, exists: bool, table_headers: Collection[Address]) -> None:
        self.sheet, self.exists, self.table_headers = sheet, exists, table_headers
        self.cells: dict[Address, Content] = {}
        self.styles: dict[Address, CellStyle] = {}
        self.models: dict[int, int] = {}  # for a new entry's row, the row whose styles its new cells take
        self.headings: dict[Address, Heading | None] = {}  # new headers; None takes an old one away
        self.checks: dict[Address, Validation] = {}  # of single cells
        self.derived: set[Address] = set()  # a formula there would give the new value, if it follows a changed cell
        self.chosen: set[Address] = set()  # by the organizer, so they may change although they were not read

    @cached_property
    def covered(self) -> set[Address]:
        """The cells that are hidden under a merged one, as far down and across as anything could be written."""
        rows, columns = self.last_row + 10_000, max(map(max, filter(None, self.sheet.rows.values())), default=0) + 50
        return {
            (row, column)
            for (top, left), (bottom, right) in self.sheet.merged
            for row in range(top, min(bottom, rows) + 1)
            for column in range(left, min(right, columns) + 1)
            if (row, column) != (top, left)
        }

    @property
    def last_row(self) -> int:
        return max((*self.sheet.rows, *(row for row, _ in self.cells)), default=0)

    def text(self, row: int, column: int) -> str:
        """Gives a cell's text as the file has it, whatever is planned for it."""
        return self.sheet.rows.get(row, {}).get(column, "")

    def put(self, row: int, column: int, content: Content, *, derived: bool = False) -> None:
        """Plans a cell's content.

        A cell that says so already is left alone, and so is a dash that stands for nothing.
        """
        old, new = self.text(row, column), "" if content is None else str(content)
        new = new.upper() if isinstance(content, bool) else new
        says_more = isinstance(old, BrokenCell) or (isinstance(old, DateCell) and old.time)
        if (old == new and not says_more) or (not new and old in _DASHES):
            self.cells.pop((row, column), None)
            return
        self.cells[row, column] = content if new else None
        if derived:
            self.derived.add((row, column))

    def head(self, row: int, column: int, heading: Heading | None) -> None:
        self.put(row, column, heading.title if heading else None)
        self.headings[row, column] = heading

    def next_column(self, rows: range, taken: Iterable[int] = ()) -> int:
        """Gives the first column to the right of everything in these rows."""
        filled = (max(cells, default=0) for row, cells in self.sheet.rows.items() if row in rows)
        others = (column for row, column in (*self.sheet.formulas, *self.covered, *self.cells) if row in rows)
        return max((*filled, *others, *taken), default=0) + 1

    def is_blank(self, row: int, columns: Collection[int]) -> bool:
        """Tells whether these cells of a row are empty, both in the file and in the plan."""
        return not any(self.text(row, column) or (row, column) in self.cells for column in columns)


class EditPlan:
    """All that one change will write into a workbook."""

    def __init__(self, source: SourceMap, file: str, table_headers: Mapping[str, Collection[Address]] = {}) -> None:
        self.source, self.file, self._table_headers = source, file, table_headers
        self.sheets: dict[str, SheetEdits] = {}
        self.opens_at: SheetEdits | None = None

    def edits_of(self, name: str) -> SheetEdits:
        """Gives the edits of the sheet with this name, which will be added if the workbook has none."""
        if (key := name.casefold()) not in self.sheets:
            sheet = next((sheet for sheet in self.source.sheets if sheet.name.casefold() == key), None)
            headers = self._table_headers.get(sheet.name, ()) if sheet else ()
            self.sheets[key] = SheetEdits(sheet or Sheet(Place(self.file, 0, name), {}), sheet is not None, headers)
        return self.sheets[key]

    @property
    def changed(self) -> list[SheetEdits]:
        return [edits for edits in self.sheets.values() if edits.cells or edits.headings]


_HELP = {
    "wins": "The games that this player won.",
    "draws": "Games that nobody won. Usually empty.",
    "game": "W for the winner. For the others, the cards left in hand. If nobody won, everyone's cards.",
    "gamepoints": "The cards left in this player's hand, over all the games that they did not win.",
    "cards": "Only if level on games when time ends: the cards in this player's hand.",
    "winner": "Who won the match.",
    "suddendeath": "Only if level on games and on cards: who won sudden death.",
    "forfeit": "Who did not turn up.",
    "deckowner": "Whose deck this table uses. c8site draws it.",
    "slot": "The place in the bracket, from the top. Leave it as it is.",
}


def check_for(key: Key) -> Validation | None:
    if choices := ("yes", "no") if key.kind == "flag" else key.choices:
        return Validation("list", (f'"{",".join(choices)}"',), "Choose from the list.")
    if key.kind == "number":
        return Validation("whole", tuple(map(str, key.span)), "Enter a whole number from {} to {}.".format(*key.span))
    return Validation("list", (f'"{",".join(COLORS)}"',)) if key.kind == "colors" else None


def player_heading(key: Key) -> Heading:
    """Gives the heading of a column on Players.

    Where a comma is the decimal sign, only a cell in text format keeps `2,4` and `2,10` as they are typed.
    """
    title, is_text = key.key.capitalize(), key.kind not in ("number", "flag")
    width = 22 if key.kind in ("text", "names", "colors") else max(9, len(title) + 3)
    return Heading(title, width, key.help, "text" if is_text else "centred", check_for(key))


def round_heading(column: Column, by_seat: bool, event: Event, names: str | None) -> Heading:
    """Gives the heading of a round's column. `names` is the range of cells to choose a name from.

    A round that is pasted after a change of settings puts other headers over these columns. So no list insists, and
    each other check holds only while its own header stands.
    """
    field, title = column[0], title_of(column, by_seat)
    help_, width, check = _HELP.get(field, ""), max(9, len(title) + 3), None

    def under_title(rule: str, error: str) -> Validation:
        return Validation("custom", (f'IF(HEAD="{title}",{rule},TRUE)',), error)

    if field == "player" or (field in NAMING_FIELDS and not by_seat):
        width = min(40, max([16, *(len(player.name) + 3 for player in event.players)]))
        help_ += ' Their name, or "both".' if field == "forfeit" else ""
        check = Validation("list", (names,)) if names else None
    elif field in NAMING_FIELDS:
        help_, check = f"{help_} Put an x on their row.", Validation("list", ('"x"',))
    elif most := {"wins": 2, "draws": 9, "cards": 200}.get(field):
        rule = f"IF(ISNUMBER(CELL),AND(CELL>=0,CELL<={most},CELL=INT(CELL)),FALSE)"
        check = under_title(rule, f"Enter a whole number from 0 to {most}. {help_}")
    elif field == "game" and by_seat:
        marks = ",".join(f'CELL="{mark}"' for mark in "WLD?")
        check = under_title(f"IF(ISNUMBER(CELL),AND(CELL>=0,CELL<=200),OR({marks}))", help_)
    return Heading(title, width, help_, "centred", check)
