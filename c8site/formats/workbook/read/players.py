"""Reads the sheet of players, with its headings, totals and remarks, and the sheets of their decks and pools."""

import re
from bisect import insort
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

from c8site.formats.workbook.grid import CellRow, Sheet
from c8site.formats.workbook.read.headers import CARD_COLUMNS, PLAYER_COLUMNS, bare, find_header, header_at
from c8site.formats.workbook.read.lenient import LENIENT_KEYS, fits
from c8site.formats.workbook.read.resemblance import LABEL
from c8site.formats.workbook.source_map import Ignored, ListBlock, how_to_ignore
from c8site.names import name_key, nearest, squash
from c8site.parse import limits
from c8site.parse.keys import PLAYER_KEYS
from c8site.parse.round_names import round_number
from c8site.parse.tree import Fields, Items, Node, Text
from c8site.parse.values import YES, is_placeholder
from c8site.problems import Problems, Suggestion
from c8site.wording import quoted

_TOTAL = re.compile(r"[0-9]+ players|(grand )?totals?", re.I)
_NOT_PLAYING = re.compile(
    r"\W*(?:reserves?(?: list| players)?|wait(?:ing)?[ -]?list|stand-?bys?|subs|substitutes|alternates|backups|maybes?"
    r"|cancell?ed|cancellations|no[ -]?shows|not (?:coming|playing|confirmed)|unconfirmed|apologies|absent|withdrawn"
    r"|dropped(?: out)?|drop-?outs|staff|judges|organi[sz]ers|helpers|volunteers|spectators)(?: \(.*\))?\W*"
)
_LEFT = re.compile("drop|withdr|show", re.I)
_PLAYING = re.compile(
    r"\W*(?:late (?:arrivals|entries|sign-?ups|players)|late-?comers|walk-?ins|on the day|pre-?registered|confirmed"
    r"|(?:new|more|other|extra) players|juniors|seniors|adults|kids|children|beginners|members|non-members|guests"
    r"|visitors|regulars|newcomers)(?: \(.*\))?\W*"
)


def find_players(sheet: Sheet, plays: Callable[[str], bool], ignored: Ignored, problems: Problems) -> list[ListBlock]:
    """Whoever `plays` in a round is no note or heading, whatever their name."""
    block = find_header(sheet, PLAYER_COLUMNS, ignored, "name")
    if block is None:
        if sheet.rows:
            problems.error(sheet.place, "unknown-headers", 'the players have no header. Put "Name" above their names.')
        return []
    blocks, previous, count = [block], block.header_row, 0
    aside = ""  # the heading, such as Reserves, of those who are not in the event
    waiting: list[tuple[str, ListBlock, int]] = []
    for line, row in sheet.rows.items():
        if line <= block.header_row:
            continue
        column, after_gap = block.columns["name"], line > previous + 1
        name = row.get(column, "")
        if (again := _header_again(block, line, ignored.without(sheet, row), after_gap)) and not plays(name):
            blocks.append(block := again)
            previous = line
        elif (heading := _heading(row, column)) and not plays(heading):
            aside = "" if _PLAYING.fullmatch(name_key(heading)) else heading
        elif not _has_entry(block, row):
            continue
        elif aside and not _has_come(block, row):
            waiting += [(aside, block, line)] if name and not _TOTAL.fullmatch(name) else []
        elif (kind := _note(sheet, line, column, after_gap)) and not plays(name):
            if kind != "surely" and not ignored.has_row(sheet, line):
                message = f"{quoted(name)} is taken for a {kind}. If it is a player, add a surname or move it up."
                problems.warn(sheet.at(line, column), "row-not-read", f"{message} {how_to_ignore(name)}")
        else:
            block.rows.append(previous := line)
            limits.PLAYERS.check(count := count + 1, sheet.at(line, column))
    _judge_waiting(waiting, blocks, plays, ignored, problems)
    return blocks


def _judge_waiting(
    waiting: list[tuple[str, ListBlock, int]],
    blocks: list[ListBlock],
    plays: Callable[[str], bool],
    ignored: Ignored,
    problems: Problems,
) -> None:
    """A reserve who is written into a round is a player, unless they have been listed as one too."""
    rows = blocks[0].sheet.rows
    listed = {name_key(full_name(block, rows[line])) for block in blocks for line in block.rows} if waiting else set()
    told = set()
    for heading, block, line in waiting:
        if name_key(name := full_name(block, rows[line])) in listed:
            continue
        if plays(name):
            insort(block.rows, line)
            has_round = not is_placeholder(rows[line].get(block.columns.get("dropped after", 0), "-"))
            if _LEFT.search(heading) and not (has_round or ignored.has(heading)):
                message = f'{quoted(name)} is under {quoted(heading)}, but is still paired. Fill in "Dropped after".'
                place = block.sheet.at(line, block.columns["name"])
                problems.warn(place, "row-not-read", f"{message} {how_to_ignore(heading)}")
        elif heading not in told and not ignored.has(heading):
            told.add(heading)
            message = f"the names under {quoted(heading)} are not read as players. Move up any who play."
            problems.warn(
                block.sheet.at(line, block.columns["name"]), "row-not-read", f"{message} {how_to_ignore(heading)}"
            )


def _header_again(block: ListBlock, line: int, row: CellRow, after_gap: bool) -> ListBlock | None:
    column = block.columns["name"]
    if column in row and bare(row[column]) not in PLAYER_COLUMNS and not after_gap:
        return None
    found = header_at(block.sheet, line, row, PLAYER_COLUMNS)
    same = bare(row.get(column, "")) == bare(block.sheet.rows[block.header_row][column])
    if not found or not (same or len(found.columns) > 1 or (after_gap and found.columns["name"] == column)):
        return None
    if found.columns["name"] != column and column in row and not after_gap:
        found.columns["name"] = column
    if found.columns["name"] == column:  # the columns above go on where this row has no header of its own
        found.columns = {key: n for key, n in block.columns.items() if n not in row} | found.columns
    return found if found.columns["name"] == column or len(found.columns) > 1 else None


def _heading(row: CellRow, column: int) -> str:
    """It stands where a name would, or to the left of that."""
    first, text = next(iter(row.items()))
    text = text if first < column and column not in row else row.get(column, "")
    return text if is_heading(text) else ""


@lru_cache(maxsize=4096)
def is_heading(text: str) -> bool:
    return len(text) < 60 and bool(_NOT_PLAYING.fullmatch(key := name_key(text)) or _PLAYING.fullmatch(key))


def _has_entry(block: ListBlock, row: CellRow) -> bool:
    """With one of these and no name, the row is a player whose name is missing."""
    keys = ("joined", "dropped after", "shown as")
    return block.columns["name"] in row or not all(is_placeholder(row.get(block.columns.get(k, 0), "-")) for k in keys)


def _has_come(block: ListBlock, row: CellRow) -> bool:
    joined, checked_in = (row.get(block.columns.get(key, 0), "-") for key in ("joined", "checked in"))
    return not is_placeholder(joined) or squash(checked_in) in YES


def full_name(block: ListBlock, row: CellRow) -> str:
    name, last = row.get(block.columns["name"], ""), row.get(block.last_name or 0, "")
    return f"{name} {last}" if last and not name.endswith(f" {last}") else name


def _note(sheet: Sheet, line: int, column: int, after_gap: bool) -> Literal["surely", "total", "note", ""]:
    """Whether a row is a total or a remark under the list."""
    row = sheet.rows[line]
    name, first = row.get(column, ""), next(iter(row.values()))
    counts, labelled, words = not name or name.isdigit(), LABEL.fullmatch(name), name.split()
    if name.lower() == "total" and not after_gap:
        is_last = column not in sheet.rows.get(line + 1, ())
        has_figure = any(n > column and re.search("[0-9]", cell) for n, cell in row.items())
        return "surely" if has_figure or (is_last and line < max(sheet.rows)) else "total"
    if (counts and LABEL.fullmatch(first)) or _TOTAL.fullmatch(name) or (labelled and re.search("[0-9:]", name)):
        return "surely"
    if counts and after_gap:
        above = sum(n < line and column in other for n, other in sheet.rows.items()) - 1
        return "surely" if (line, column) in sheet.formulas else "total" if name == str(above) else ""
    wordy = len(words) > 4 or name.endswith((":", "!", " list")) or (len(words) > 2 and re.search("[0-9]", name))
    return "note" if (labelled and len(words) > 1) or (after_gap and (labelled or wordy)) else ""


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
