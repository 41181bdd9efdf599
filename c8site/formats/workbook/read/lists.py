"""The sheets that are plain lists: players, and the cards of decks and pools."""

import re
from collections.abc import Callable, Mapping
from typing import Literal

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.rounds import LABEL
from c8site.formats.workbook.source_map import ListBlock, SourceMap
from c8site.names import name_key, nearest, squash
from c8site.parse import limits
from c8site.parse.keys import PLAYER_KEYS
from c8site.parse.tree import Fields, Items, Node, Text, round_number
from c8site.problems import Problems
from c8site.wording import quoted


def _synonyms(words: Mapping[str, str]) -> dict[str, str]:
    return {word: key for key, spellings in words.items() for word in (key, *spellings.split())}


PLAYER_COLUMNS = _synonyms({
    "name": "names player players playername fullname yourname participant entrant whatisyourname what'syourname",
    "firstname": "givenname forename",
    "lastname": "surname familyname",
    "joined": "joinedin joinedround joinedinround",
    "droppedafter": "dropped drop dropafter droppedafterround",
    "table": "fixedtable reservedtable",
    "broughtdeck": "broughtadeck hasdeck",
    "shownas": "showas displayname publicname",
    "checkedin": "checkin",
    "disqualified": "dq",
    "sitsout": "skip skips sitout",
    "avoid": "avoids",
    "pod": "",
    "seat": "",
    "colors": "colours color colour",
})  # fmt: skip
_CARD_COLUMNS = _synonyms(
    {"name": "player playername", "card": "cardname", "colors": "colours color colour", "count": "copies qty quantity"}
)
_TOTAL = re.compile(r"[0-9]+ players|(grand )?totals?", re.I)
_WHOLE_LIST = ("players", "names")


def find_columns(sheet: Sheet, words: Mapping[str, str], *needs: str) -> tuple[int, dict[str, int]] | None:
    """The header row and its columns. A title such as "Players" gives way to a header soon below it."""
    best: tuple[int, dict[str, int]] | None = None
    filled = {column for row in list(sheet.rows.values())[1:] for column in row}
    for line, row in sheet.rows.items():
        if best and line > best[0] + 3:
            break
        columns: dict[str, int] = {}
        for column, text in row.items():
            key = words.get(re.sub(r"\(.*\)|\*", "", squash(text))) if len(text) < 60 else None
            if key and (
                key not in columns or (column in filled and (squash(text) == key or columns[key] not in filled))
            ):
                columns[key] = column
        if "firstname" in columns:
            columns.setdefault("name", columns.pop("firstname"))
        if all(key in columns for key in needs):
            is_title = best and squash(sheet.rows[best[0]][best[1]["name"]]) in _WHOLE_LIST
            if best is None or is_title or len(columns) > len(best[1]):
                best = line, columns
    if best and not re.search("^name|first|given|fore", squash(sheet.rows[best[0]][best[1]["name"]])):
        best[1].pop("lastname", None)  # a full name already has it
    return best


def read_players(sheet: Sheet, plays: Callable[[str], bool], source: SourceMap, problems: Problems) -> Items:
    """Whoever `plays` in a round is no note, whatever their name."""
    players = Items([], sheet.place)
    header = find_columns(sheet, PLAYER_COLUMNS, "name")
    if header is None:
        if sheet.rows:
            problems.error(sheet.place, "unknown-headers", 'the players have no header. Put "Name" above their names.')
        return players
    top, columns = header
    for column, title in sheet.rows[top].items():
        near = nearest(title, ("Joined", "Dropped after", "Brought deck", "Shown as"), 0.8)
        if near and column not in columns.values():
            message = f"the column {quoted(title)} is not read. Did you mean {quoted(near)}?"
            problems.warn(sheet.at(top, column), "column-not-read", message)
    columns.pop("firstname", None)
    last, previous = columns.pop("lastname", 0), top
    spelt = {squash(key.key): key.key for key in PLAYER_KEYS}
    block = ListBlock(sheet, top, {spelt.get(key, key): column for key, column in columns.items()}, last or None)
    source.players.append(block)
    for line, row in sheet.rows.items():
        name = row.get(columns["name"], "")
        if line <= top or (
            not name and not any(columns.get(key) in row for key in ("joined", "droppedafter", "shownas"))
        ):
            continue
        if (kind := _note(sheet, line, columns["name"], line > previous + 1)) and not plays(name):
            if kind == "perhaps":
                message = (
                    f"{quoted(name)} is taken for a note. If it is a player, move it up to the others or respell it."
                )
                problems.warn(sheet.at(line, columns["name"]), "row-not-read", message)
            continue
        previous = line
        block.rows.append(line)
        fields = {key: sheet.node(line, column, problems) for key, column in columns.items() if column in row}
        if last in row and isinstance(node := fields.get("name"), Text) and not node.text.endswith(f" {row[last]}"):
            node.text += f" {row[last]}"
        for node in (fields.get("joined"), fields.get("droppedafter")):
            if isinstance(node, Text) and (number := round_number(node.text)) is not None:
                node.text = str(number)
        players.items.append(Fields(fields, sheet.at(line, columns["name"])))
        limits.PLAYERS.check(len(players.items), players.items[-1].place)
    source.use(sheet, [top, *block.rows], [*columns.values(), last])
    return players


def _note(sheet: Sheet, line: int, column: int, after_gap: bool) -> Literal["surely", "perhaps", ""]:
    """Whether a row is a total or a remark under the list."""
    row = sheet.rows[line]
    name, first = row.get(column, ""), next(iter(row.values()))
    counts, labelled, words = not name or name.isdigit(), LABEL.fullmatch(name), name.split()
    if (counts and LABEL.fullmatch(first)) or _TOTAL.fullmatch(name) or (labelled and re.search("[0-9:]", name)):
        return "surely"
    if counts and after_gap:
        above = sum(n < line and column in other for n, other in sheet.rows.items()) - 1
        return "surely" if (line, column) in sheet.formulas else "perhaps" if name == str(above) else ""
    wordy = len(words) > 4 or name.endswith((":", "!", " list")) or (len(words) > 2 and re.search("[0-9]", name))
    return "perhaps" if (labelled and len(words) > 1) or (after_gap and (labelled or wordy)) else ""


def read_cards(sheet: Sheet, key: str, players: Mapping[str, Fields], source: SourceMap, problems: Problems) -> None:
    """Adds a `deck` or `pool` to the players. An empty `Player` cell continues the player above."""
    header = find_columns(sheet, _CARD_COLUMNS, "name", "card")
    if header is None:
        if len(sheet.rows) > 1:
            problems.warn(sheet.place, "deck-list", 'this sheet is not read. Give it "Player" and "Card" headers.')
        return
    top, columns = header
    rows = [line for line, row in sheet.rows.items() if line > top and columns["card"] in row]
    source.cards[key] = ListBlock(sheet, top, dict(columns), rows=rows)
    source.use(sheet, [top, *rows], columns.values())
    owner_column = columns.pop("name")
    owner, faults = "", Problems()
    strangers: set[str] = set()
    for line, row in sheet.rows.items():
        if line <= top or columns["card"] not in row:
            continue
        owner = row.get(owner_column, owner)
        if player := players.get(name_key(owner)):
            if not LABEL.fullmatch(row[columns["card"]]) or columns.get("colors") in row:
                cards: Node = player.values.setdefault(key, Items([], sheet.at(line, owner_column)))
                cells = {name: sheet.node(line, column, faults) for name, column in columns.items() if column in row}
                if isinstance(cards, Items):
                    cards.items.append(Fields(cells, sheet.at(line, columns["card"])))
        elif owner not in strangers:
            strangers.add(owner)
            near = nearest(owner, players) if len(strangers) < 20 else None
            node = players[near].values["name"] if near else None
            advice = f"Did you mean {quoted(node.text)}?" if isinstance(node, Text) else "Add them to the players."
            faults.error(sheet.at(line, owner_column), "deck-list", f"no player is called {quoted(owner)}. {advice}")
    for fault in faults:
        problems.warn(fault.place, "deck-list", fault.message)
