"""Reads the sheet of players, with its headings, totals and remarks, and the sheets of their decks and pools."""

import re
from bisect import insort
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

from c8site.formats.workbook.grid import CellRow, Sheet, is_empty_cell
from c8site.formats.workbook.read.classify import LABEL, is_number_up_to
from c8site.formats.workbook.read.headers import (
    CARD_COLUMNS,
    PLAYER_COLUMNS,
    TAG_COLUMNS,
    find_list_header,
    fits_key,
    header_word,
    may_be_own_key,
    read_list_header,
)
from c8site.formats.workbook.source_map import Ignored, ListBlock
from c8site.names import name_key, nearest_choice, squash
from c8site.parse import limits
from c8site.parse.keys import PLAYER_KEYS
from c8site.parse.players import could_be_heading
from c8site.parse.round_names import round_number
from c8site.parse.tree import Fields, Items, Node, Text
from c8site.parse.values import YES, is_placeholder
from c8site.problems import IgnorableAdvice, Problems, Suggestion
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
_TITLE = re.compile(
    r"[0-9:!]|\b(players?|list|sign|regist\w+|entr\w+|night|cup|open|club|league|tourn\w+|event|eights|\w{3,6}day)",
    re.I,
)
_IF_A_PLAYER = 'If it is a player, put "yes" beside it under "Brought deck" or "Checked in".'


def find_players(sheet: Sheet, plays: Callable[[str], bool], ignored: Ignored, problems: Problems) -> list[ListBlock]:
    """Finds the rows that are players. Whoever `plays` in a round is no note or heading, whatever their name."""
    block = find_list_header(sheet, PLAYER_COLUMNS, ignored, "name") or find_list_header(
        sheet, TAG_COLUMNS, ignored, "name"
    )
    if block is None:
        if sheet.rows:
            problems.error(sheet.place, "unknown-headers", 'the players have no header. Put "Name" above their names.')
        return []
    _check_above(block, ignored, problems)
    blocks, previous, count = [block], block.header_row, 0
    aside = ""  # the heading, such as Reserves, of those who are not in the event
    waiting: list[tuple[str, ListBlock, int]] = []
    for line, row in sheet.rows.items():
        if line <= block.header_row:
            continue
        column, after_gap = block.columns["name"], line > previous + 1
        name = row.get(column, "")
        is_usual = name and not (aside or after_gap or _needs_a_look(name) or _stands_out(block, line))
        if is_usual or _is_checked_in(block, row) or (not aside and _answers_brought_deck(block, row)):
            pass
        elif (again := _header_again(block, line, ignored.without(sheet, row), after_gap)) and not plays(name):
            blocks.append(block := again)
            previous = line
            continue
        elif (heading := _heading(row, column)) and not plays(heading):
            aside = "" if _PLAYING.fullmatch(name_key(heading)) else heading
            is_plain = line - 1 not in sheet.rows or not name[-1:].isalpha() or line - 1 == block.header_row
            if not (is_plain or (aside and line + 1 in sheet.rows) or ignored.has(heading)):
                message = f"{quoted(heading)} is taken for a heading."
                problems.warn(sheet.at(line, column), "row-not-read", message, _IF_A_PLAYER, IgnorableAdvice(heading))
            continue
        elif not _has_entry(block, row):
            continue
        elif aside:
            waiting += [(aside, block, line)] if name and not _TOTAL.fullmatch(name) else []
            continue
        elif (kind := _kind_of_note(sheet, line, column, after_gap)) and not plays(name):
            if kind != "plain note" and not ignored.has_row(sheet, line):
                message = f"{quoted(name)} is taken for a {kind}."
                problems.warn(sheet.at(line, column), "row-not-read", message, _IF_A_PLAYER, IgnorableAdvice(name))
            continue
        elif (could_be_heading(name) or _stands_out(block, line)) and not plays(name):
            if ignored.has(name):
                continue
            if not could_be_heading(name):  # which the parser asks about
                message = f"{quoted(name)} counts as a player, but looks like a heading."
                problems.warn(sheet.at(line, column), "bad-name", message, _IF_A_PLAYER, IgnorableAdvice(name))
        block.rows.append(previous := line)
        if (count := count + 1) > limits.PLAYERS.most:
            raise limits.PLAYERS.refusal(sheet.at(line, column))
    _check_reserves(waiting, blocks, plays, ignored, problems)
    return blocks


def looks_like_no_player(name: str) -> bool:
    """Tells whether a name reads as a heading, a total or a note, unless its row shows that it is a player."""
    is_note = LABEL.fullmatch(name) or _TOTAL.fullmatch(name) or _is_wordy(name)
    return bool(is_note or is_heading(name) or header_word(name) in PLAYER_COLUMNS)


@lru_cache(maxsize=8192)
def _needs_a_look(name: str) -> bool:
    """Tells whether a name could be something else, even in the middle of the list."""
    return looks_like_no_player(name) or name.isdigit() or could_be_heading(name)


def _check_above(block: ListBlock, ignored: Ignored, problems: Problems) -> None:
    """Asks about names above the header, where sorting the whole sheet puts them."""
    sheet, column = block.sheet, block.columns["name"]
    above = (line for line in sheet.rows if line < block.header_row and column in sheet.rows[line])
    for line in above:
        text = sheet.rows[line][column]
        is_title = (
            _TITLE.search(text) if len(text.split()) > 1 else header_word(text) in PLAYER_COLUMNS or text[0].isdigit()
        )
        if len(text.split()) < 4 and not (is_title or LABEL.fullmatch(text) or is_heading(text) or ignored.has(text)):
            message = f"{quoted(text)} is above the header, so it is not read as a player. Move the header to the top."
            problems.warn(sheet.at(line, column), "row-not-read", message, IgnorableAdvice(text))
            return


def _stands_out(block: ListBlock, line: int) -> bool:
    """Tells whether a row differs from the two entries below it as a heading does, in at least two ways."""
    rows, column = block.sheet.rows, block.columns["name"]
    if len(rows[line]) > 1 or column not in rows.get(line + 1, ()) or block.last_name:
        return False
    name, merged, after_gap = rows[line].get(column, ""), block.sheet.merged, line - 1 not in rows
    if name.endswith(":") or (merged and any(top == line == bottom for (top, _), (bottom, _) in merged[:200])):
        return True
    if not (after_gap or name.isupper()):
        return False
    below = [rows[n] for n in (line + 1, line + 2) if column in rows.get(n, ())]
    signs = (
        after_gap,
        all(len(row) > 1 for row in below),
        name.isupper() and len(name) > 3 and not any(row[column].isupper() for row in below),
        after_gap and " " not in name and all(" " in row[column] for row in below),
    )
    return sum(signs) > 1


def _check_reserves(
    waiting: list[tuple[str, ListBlock, int]],
    blocks: list[ListBlock],
    plays: Callable[[str], bool],
    ignored: Ignored,
    problems: Problems,
) -> None:
    """Counts a reserve who is written into a round as a player, and warns of the reserves who are left out."""
    rows = blocks[0].sheet.rows
    listed = {name_key(block.name_in(rows[line])) for block in blocks for line in block.rows} if waiting else set()
    told = set()
    for heading, block, line in waiting:
        if name_key(name := block.name_in(rows[line])) in listed:
            continue
        if plays(name):
            insort(block.rows, line)
            has_round = not is_empty_cell(block.cell(rows[line], "dropped after"))
            if _LEFT.search(heading) and not (has_round or ignored.has(heading)):
                message = f'{quoted(name)} is under {quoted(heading)}, but is still paired. Fill in "Dropped after".'
                place = block.sheet.at(line, block.columns["name"])
                problems.warn(place, "row-not-read", message, IgnorableAdvice(heading))
        elif heading not in told and not ignored.has(heading):
            told.add(heading)
            message = f"the names under {quoted(heading)} are not read as players. Move up any who play."
            problems.warn(
                block.sheet.at(line, block.columns["name"]), "row-not-read", message, IgnorableAdvice(heading)
            )


def _header_again(block: ListBlock, line: int, row: CellRow, after_gap: bool) -> ListBlock | None:
    """Reads a row as a further header below the first, or gives None if it is not one."""
    column = block.columns["name"]
    if column in row and header_word(row[column]) not in PLAYER_COLUMNS and not after_gap:
        return None
    found = read_list_header(block.sheet, line, row, PLAYER_COLUMNS)
    same = header_word(row.get(column, "")) == header_word(block.sheet.rows[block.header_row][column])
    if not found or not (
        same or len(found.columns.keys() - {"place"}) > 1 or (after_gap and found.columns["name"] == column)
    ):
        return None
    if found.columns["name"] != column and column in row and not after_gap:
        found.columns["name"] = column
    if found.columns["name"] == column:  # the columns above go on where this row has no header of its own
        found.columns = {key: n for key, n in block.columns.items() if n not in row} | found.columns
    return found if found.columns["name"] == column or len(found.columns.keys() - {"place"}) > 1 else None


def _heading(row: CellRow, column: int) -> str:
    """Gives a row's heading, such as "Reserves", which stands where a name would or to the left of that."""
    first, text = next(iter(row.items()))
    text = text if first < column and column not in row else row.get(column, "")
    return text if is_heading(text) else ""


@lru_cache(maxsize=4096)
def is_heading(text: str) -> bool:
    """Tells whether a text heads a part of the list, as "Reserves" or "Late arrivals" does."""
    return len(text) < 60 and bool(_NOT_PLAYING.fullmatch(key := name_key(text)) or _PLAYING.fullmatch(key))


def _has_entry(block: ListBlock, row: CellRow) -> bool:
    """Tells whether a row has a name, or a fact that shows it to be a player whose name is missing."""
    keys = ("joined", "dropped after", "shown as")
    return block.columns["name"] in row or not all(is_empty_cell(block.cell(row, key)) for key in keys)


def _is_checked_in(block: ListBlock, row: CellRow) -> bool:
    """Tells whether a row is checked in or has joined, and so is a player whatever heading it stands under."""
    if _says_yes(block, row, "checked in"):
        return True
    joined = block.cell(row, "joined")
    return bool(joined and (is_number_up_to(joined, 50) or round_number(joined)) and not _is_count(block, row))


def _answers_brought_deck(block: ListBlock, row: CellRow) -> bool:
    """Tells whether a row answers "Brought deck", as no heading or note would. An empty tick box is no answer."""
    return _says_yes(block, row, "brought deck") or block.cell(row, "brought deck") == "no"


def _says_yes(block: ListBlock, row: CellRow, key: str) -> bool:
    cell = block.cell(row, key)
    return squash(cell) in YES and not (cell == "1" and _is_count(block, row))


def _is_count(block: ListBlock, row: CellRow) -> bool:
    """Tells whether a row is one of totals, in which a 1 counts players and is no mark."""
    first = next(iter(row.values()))
    return bool(LABEL.fullmatch(first) or _TOTAL.fullmatch(block.cell(row, "name")))


def _kind_of_note(sheet: Sheet, line: int, column: int, after_gap: bool) -> Literal["plain note", "total", "note", ""]:
    """Says whether a row under the list is a total or a remark. A "plain note" is so clear that it gets no warning."""
    row = sheet.rows[line]
    name, first = row.get(column, ""), next(iter(row.values()))
    counts, labelled, words = not name or name.isdigit(), LABEL.fullmatch(name), name.split()
    if name.lower() == "total" and not after_gap:
        is_last = column not in sheet.rows.get(line + 1, ())
        has_figure = any(n > column and re.search("[0-9]", cell) for n, cell in row.items())
        return "plain note" if has_figure or (is_last and line < max(sheet.rows)) else "total"
    if (counts and LABEL.fullmatch(first)) or _TOTAL.fullmatch(name) or (labelled and re.search("[0-9:]", name)):
        return "plain note"
    if counts and after_gap:
        above = sum(n < line and column in other for n, other in sheet.rows.items()) - 1
        return "plain note" if (line, column) in sheet.formulas else "total" if name == str(above) else ""
    return "note" if (labelled and len(words) > 1) or (after_gap and (labelled or _is_wordy(name))) else ""


def _is_wordy(text: str) -> bool:
    words = len(text.split())
    return words > 4 or text.endswith((":", "!", " list")) or (words > 2 and bool(re.search("[0-9]", text)))


_KEYS = {key.key: key for key in PLAYER_KEYS}
_DATE_ADVICE = {"sits out": 'Type the rounds with a comma and a space between them, as in "2, 4".'}


def player_entries(block: ListBlock, problems: Problems) -> list[Fields]:
    """Reads each row of a list of players into an entry of the tree."""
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
        if may_be_own_key(key):
            nodes = _those_that_fit(block, key, lines, problems)
        else:
            nodes = {line: sheet.node(line, column, problems) for line in lines}
        for line, node in nodes.items():
            if isinstance(node, Text) and key == "name":
                node.text = block.name_in(sheet.rows[line])
            elif isinstance(node, Text) and key in ("joined", "dropped after"):
                node.text = node.text if (number := round_number(node.text)) is None else str(number)
            entries[line].values[squash(key)] = node
    return list(entries.values())


def _those_that_fit(block: ListBlock, key: str, lines: list[int], problems: Problems) -> dict[int, Node]:
    """Reads the cells of a column that fit its key, and warns of the others.

    If several are filled and none fits, the column is something else, and gets one warning.
    """
    sheet, column = block.sheet, block.columns[key]
    title = sheet.rows[block.header_row].get(column, key)
    nodes, misfits = {}, Problems()
    for line in lines:
        node = sheet.node(line, column, faults := Problems(), _DATE_ADVICE.get(key, ""))
        if fits_key(_KEYS[key], title, node, faults, misfits):
            nodes[line] = node
    if len(lines) > 2 and not nodes:
        del block.columns[key]
        del misfits[1:]
    problems += [misfit._replace(code="bad-place") for misfit in misfits] if key == "place" else misfits
    return nodes


def read_cards(
    sheet: Sheet, key: str, players: Mapping[str, Fields], ignored: Ignored, problems: Problems
) -> ListBlock | None:
    """Adds a `deck` or `pool` to the players. An empty `Player` cell continues the player above."""
    block = find_list_header(sheet, CARD_COLUMNS, ignored, "name", "card")
    if block is None:
        if len(sheet.rows) > 1:
            problems.warn(
                sheet.place, "deck-list", f'this {sheet.noun} is not read. Give it "Player" and "Card" headers.'
            )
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
            near = nearest_choice(owner, players) if len(strangers) < 20 else None
            node = players[near].values["name"] if near else None
            advice = Suggestion(owner, node.text) if isinstance(node, Text) else "Add them to the players."
            faults.error(sheet.at(line, owner_column), "deck-list", f"no player is called {quoted(owner)}.", advice)
    for fault in faults:
        problems.warn(fault.place, "deck-list", fault.fault, *fault.advice)
    return block
