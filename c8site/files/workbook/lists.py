"""The sheets that are plain lists: settings, players, and the cards of decks and pools."""

import re
from collections.abc import Container, Mapping

from c8site.files import limits
from c8site.files.settings import BY_KEY, SETTINGS
from c8site.files.tree import Fields, Items, Node, Text, round_number
from c8site.files.workbook.grid import Row, Sheet
from c8site.files.workbook.rounds import LABEL
from c8site.problems import Problems
from c8site.words import name_key, nearest, quoted, squash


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
    "colors": "colours color colour",
})  # fmt: skip
_CARD_COLUMNS = _synonyms(
    {"name": "player playername", "card": "cardname", "colors": "colours color colour", "count": "copies qty quantity"}
)
_SETTING_WORDS = _synonyms({**dict.fromkeys(BY_KEY, ""), "name": "eventname", "rounds": "numberofrounds"})


def read_settings(sheet: Sheet, root: Fields, problems: Problems) -> None:
    cells = [(r, c, text) for r, row in sheet.rows.items() for c, text in row.items()]
    known = [(r, c) for r, c, text in cells if len(text) < 30 and squash(text) in _SETTING_WORDS]
    rows, columns = ([at[n] for at in known] for n in (0, 1))
    if known and max(map(rows.count, set(rows))) > max(2, *map(columns.count, set(columns))):  # settings side by side
        top = max(set(rows), key=rows.count)
        pairs = [((top, column), (top + 1, column)) for column in sheet.rows[top] if top + 1 in sheet.rows]
    else:
        left = max(sorted(set(columns)), key=columns.count, default=min((c for _, c, _ in cells), default=1))
        titled = [c for _, c, text in cells if c > left and squash(text) == "value"]
        beside = [c for r, c, _ in cells if c > left and r in rows]
        right = titled[0] if titled else min(beside, default=left + 1)
        pairs = [((r, left), (r, right)) for r, row in sheet.rows.items() if left in row and right in row]
    for key_at, value_at in pairs:
        typed = sheet.rows[key_at[0]][key_at[1]]
        key = _SETTING_WORDS.get(squash(typed))
        if key in root.values:
            message = f"{quoted(typed)} is also in {root.values[key].place.within}. Keep one of them."
            problems.error(sheet.at(*key_at), "given-twice", message)
        elif key:
            as_text = BY_KEY[key].kind in ("date", "text", "notes")
            root.values[key] = sheet.node(*value_at, problems, None if as_text else "")
        elif squash(sheet.rows[value_at[0]].get(value_at[1], "value")) != "value":
            near = nearest(typed, (setting.key for setting in SETTINGS), 0.7)
            advice = f"Did you mean {quoted(near)}?" if near else "It is not read: move it to a sheet of your own."
            report = problems.error if near else problems.warn
            report(sheet.at(*key_at), "unknown-key", f"{quoted(typed)} is not a setting. {advice}")


def find_columns(sheet: Sheet, words: Mapping[str, str], *needs: str) -> tuple[int, dict[str, int]] | None:
    """The header row and its columns. A title such as "Players" gives way to a header below it."""
    found: list[tuple[int, dict[str, int]]] = []
    for line, row in sheet.rows.items():
        columns: dict[str, int] = {}
        for column, text in row.items():
            key = words.get(re.sub(r"\(.*\)|\*", "", squash(text))) if len(text) < 60 else None
            if key and (key not in columns or squash(text) == key):
                columns[key] = column
        if "firstname" in columns:
            columns.setdefault("name", columns["firstname"])
        if all(key in columns for key in needs):
            found.append((line, columns))
        if found and (len(sheet.rows[found[-1][0]]) > 1 or line > found[0][0] + 3):
            break
    return found[-1] if found else None


def read_players(sheet: Sheet, in_rounds: Container[str], problems: Problems) -> Items:
    """`in_rounds` has the key of each text on the other sheets: whoever plays is no note, whatever their name."""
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
    first, last = columns.pop("firstname", None), columns.pop("lastname", None)
    previous = top
    for line, row in sheet.rows.items():
        name = row.get(columns["name"], "")
        if line <= top or (
            name_key(name) not in in_rounds and _is_note(sheet, line, name, line > previous + 1, problems)
        ):
            continue
        if not name and not any(columns.get(key) in row for key in ("joined", "droppedafter", "shownas")):
            continue
        previous = line
        fields = {key: sheet.node(line, column, problems) for key, column in columns.items() if column in row}
        if first == columns["name"] and last in row and last and isinstance(node := fields.get("name"), Text):
            node.text += f" {row[last]}"
        for node in (fields.get("joined"), fields.get("droppedafter")):
            if isinstance(node, Text) and (number := round_number(node.text)) is not None:
                node.text = str(number)
        players.items.append(Fields(fields, sheet.at(line, columns["name"])))
        limits.PLAYERS.check(len(players.items), players.items[-1].place)
    return players


def _is_note(sheet: Sheet, line: int, name: str, after_gap: bool, problems: Problems) -> bool:
    row: Row = sheet.rows[line]
    first = next(iter(row.values()))
    if (LABEL.match(first) and (len(row) > 1 or after_gap or ":" in first)) or re.fullmatch(r"[0-9]+ players", name):
        return True
    if after_gap and (len(name.split()) > 4 or name.endswith((":", "!"))):
        message = f"{quoted(name)} is taken for a note. If it is a player, move it up to the others."
        problems.warn(sheet.at(line, min(row)), "row-not-read", message)
        return True
    return False


def read_cards(sheet: Sheet, key: str, players: Mapping[str, Fields], problems: Problems) -> None:
    """Adds a `deck` or `pool` to the players. An empty `Player` cell continues the player above."""
    header = find_columns(sheet, _CARD_COLUMNS, "name", "card")
    if header is None:
        if len(sheet.rows) > 1:
            problems.warn(sheet.place, "deck-list", 'this sheet is not read. Give it "Player" and "Card" headers.')
        return
    top, columns = header
    owner_column = columns.pop("name")
    owner, faults = "", Problems()
    strangers: set[str] = set()
    for line, row in sheet.rows.items():
        if line <= top or columns["card"] not in row:
            continue
        owner = row.get(owner_column, owner)
        if player := players.get(name_key(owner)):
            if not LABEL.match(row[columns["card"]]) or columns.get("colors") in row:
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
