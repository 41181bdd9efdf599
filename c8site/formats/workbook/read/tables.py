"""Reads a round's rows into tables of the tree, whether each row holds a match or one seat."""

import re
from collections.abc import Collection, Sequence

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.source_map import NAMING_FIELDS, Column, Header
from c8site.names import name_key, squash
from c8site.parse.players import is_bye
from c8site.parse.rounds import BYE_IS_A_WIN, DRAW_WORDS
from c8site.parse.tree import Fields, Items, Node, Text, Unreadable, is_blank
from c8site.parse.values import NO, SMALL_NUMBERS, YES, is_placeholder, whole
from c8site.problems import Place, Problems
from c8site.wording import quoted


def match_row(sheet: Sheet, header: Header, line: int, names: Collection[str], problems: Problems) -> Fields:
    """Reads a row that holds a whole match into a table of the tree."""
    row = sheet.rows[line]
    cells: dict[Column, Node] = {}
    fields: dict[str, Node] = {}
    file, title = sheet.place.file, sheet.name
    for key, column in header.columns.items():
        if (text := row.get(column)) is None:
            continue
        node: Node | None
        if type(text) is str and (
            text in SMALL_NUMBERS or (key[0] in _MAY_HOLD_A_NAME and len(text) > 3 and name_key(text) in names)
        ):  # nearly every cell
            node = Text(text, Place(file, line, title, column))
        elif is_placeholder(text) and name_key(text) not in names and (names or not text.isalpha()):
            continue
        elif (
            is_placeholder(text) and key[0] in _MAY_HOLD_A_NAME and name_key(text) in names
        ):  # a player who is called "/"
            node = Text(text, Place(file, line, title, column))
        else:
            node = read_cell(sheet, line, column, key[0], problems)
        if node:
            cells[key] = node
            if not key[1] and key[0] != "round":
                fields[key[0]] = node
    place = Place(file, line, title, header.of("player")[0])
    seats = [seat for seat in header.seats if ("player", seat) in cells]
    players = [cells["player", seat] for seat in seats]
    if len(players) == 1 and any(says_bye(fields.get(name)) for name in ("table", "result")):
        players.append(Text("BYE", place))
    if says_bye(fields.get("table")) and not any(map(says_bye, players)):
        del fields["table"]  # a late arrival was written in as the opponent
    draws = fields.pop("draws", None)
    for name in ("gamepoints", "cards"):
        if header.of(name) and (node := figures_of([cells.get((name, seat)) for seat in seats])):
            fields[name] = node
    typed = fields.get("result")
    if (
        isinstance(typed, Text)
        and "winner" not in fields
        and (says(typed, *DRAW_WORDS) or any(says(player, name_key(typed.text)) for player in players))
    ):
        fields["winner"], typed = fields.pop("result"), None
    if wins := figures_of([cells.get(("wins", seat)) for seat in seats] + [draws]):
        if not typed:
            fields["result"] = wins
        elif isinstance(typed, Text) and isinstance(wins, Items):
            fields["result"] = _merge_scores(typed, wins, problems)
    if "result" not in fields and header.of("game"):
        faults = Problems() if "winner" in fields else problems  # beside a winner, the games may be left half typed
        games = _named_games(cells, players, faults)
        if games and ("winner" not in fields or (not faults and _games_show_winner(games, players, fields["winner"]))):
            fields["games"] = Items(games, games[0].place)
    fields["players"] = Items(players, place)
    return Fields(fields, place)


def _games_show_winner(games: list[Node], players: list[Node], winner: Node) -> bool:
    """Tells whether the games are all there, and show this winner's two wins."""
    marks = [game.items for game in games if isinstance(game, Items)]
    seats = [n for n, player in enumerate(players) if isinstance(winner, Text) and says(player, name_key(winner.text))]
    return bool(seats) and sum(says(game[seats[0]], "w") for game in marks) == 2 and says(marks[-1][seats[0]], "w")


def _merge_scores(typed: Text, cells: Items, problems: Problems) -> Node:
    """Combines a `Result` with the `Draws` beside it, or checks it against the wins beside it."""
    *wins, draws = (cell.text if isinstance(cell, Text) else "" for cell in cells.items)
    numbers = [int(number) for number in re.findall(r"[0-9]{1,3}", typed.text)]
    if not any(map(whole, wins)) and len(numbers) >= len(wins):
        return Text(f"{typed.text}-{draws}", typed.place) if len(numbers) == len(wins) else typed
    if numbers and numbers[: len(wins)] != [whole(win) for win in wins]:
        message = f"the result is {quoted(typed.text)}, but the wins are {'-'.join(wins)}. Correct one of them."
        problems.error(typed.place, "contradiction", message)
        return Unreadable(typed.place)
    return cells


def _named_games(cells: dict[Column, Node], players: list[Node], problems: Problems) -> list[Node]:
    """Reads the columns `Game 1`, `Game 2` and so on, which beside both names say who won each game."""
    games: list[Node] = []
    for _, cell in sorted((key, cell) for key, cell in cells.items() if key[0] == "game"):
        if isinstance(cell, Text):
            marks = ["W" if says(player, name_key(cell.text)) else "L" for player in players]
            if "W" in marks or says(cell, *DRAW_WORDS):
                games.append(Items([Text(mark if "W" in marks else "D", cell.place) for mark in marks], cell.place))
                continue
            problems.error(cell.place, "bad-score", "on a match's row, enter the name of each game's winner.")
        games.append(Unreadable(cell.place))
    return games


def seat_rows(sheet: Sheet, header: Header, lines: Sequence[int], problems: Problems) -> list[Fields]:
    """Reads a score pad, which has a row for each seat. An empty or merged `Table` cell continues the table above."""
    table_column, player_column = header.of("table")[0], header.of("player")[0]
    tables: dict[object, tuple[Node | None, list[int]]] = {}
    table: Node | None = None
    key: object = None
    for line in lines:
        if cell := read_cell(sheet, line, table_column, "table", problems):
            table, key = cell, (whole(cell.text) or cell.text) if isinstance(cell, Text) else ("unread", line)
        elif table is None:
            problems.error(sheet.at(line, table_column), "bad-value", "this row has no table number. Enter one.")
            table = Unreadable(sheet.at(line, table_column))
        tables.setdefault(("bye", line) if says_bye(table) else key, (table, []))[1].append(line)
    entries = []
    for table, rows in tables.values():
        place = sheet.at(rows[0], player_column)
        players = [sheet.node(line, player_column, problems) for line in rows]
        for line, player in zip(rows, players, strict=True):
            if is_blank(player):
                problems.error(sheet.at(line, player_column), "stray-result", "this row has no player. Enter a name.")
        fields: dict[str, Node | None] = {"table": table, "players": Items(players, place)}
        columns = {
            key: [read_cell(sheet, line, column, key[0], problems) for line in rows]
            for key, column in sorted(header.columns.items())
            if key[0] not in ("table", "player", "round") and any(column in sheet.rows[line] for line in rows)
        }
        fields["slot"] = _shared(columns.pop(("slot", 0), []), problems)
        if says_bye(table):
            fields = {"bye": players[0], "slot": fields["slot"]}
            for cell in (cell for key, cells in columns.items() if key[0] == "game" for cell in cells if cell):
                if not says(cell, "w", "bye", "0", "n/a"):
                    problems.error(cell.place, "stray-result", "a bye has no score. Clear it, or number the table.")
            for cell in (
                cell for key in (("wins", 1), ("result", 0), ("forfeit", 0)) for cell in columns.get(key, ()) if cell
            ):
                if says(cell, "l", "d", "loss", "draw") or (
                    says(cell, "x") if cell.place.column in header.of("forfeit") else says(cell, "0")
                ):
                    problems.warn(cell.place, "contradiction", BYE_IS_A_WIN)
        else:
            fields |= _seat_outcome(columns, players, problems)
        entries.append(Fields({name: node for name, node in fields.items() if node}, place))
    return entries


def _seat_outcome(
    columns: dict[tuple[str, int], list[Node | None]], players: list[Node], problems: Problems
) -> dict[str, Node | None]:
    place = players[0].place
    fields = {name: figures_of(columns.get((name, 1), [])) for name in ("gamepoints", "cards")}
    wins = columns.get(("wins", 1), [None] * len(players))
    fields["result"] = figures_of([*wins, _shared(columns.get(("draws", 0), []), problems)])
    games: list[Node] = [
        Items([cell or Text("", place) for cell in cells], next(cell.place for cell in cells if cell))
        for (name, _), cells in columns.items()
        if name == "game" and any(cells)
    ]
    if games:
        fields["games"] = Items(games, games[0].place)
    results = columns.get(("result", 0), [])
    if any(says(cell, "d", *DRAW_WORDS) for cell in results):
        fields["winner"] = Text("draw", place)
    elif any(says(cell, "w", "win", "won") for cell in results) or not (fields["result"] or games):
        columns.setdefault(("winner", 0), results)
    for name in ("winner", "suddendeath", "deckowner", "forfeit"):
        if marked := _marked(columns.get((name, 0), []), players, problems):
            fields[name] = Items(marked, marked[0].place) if name == "forfeit" else marked[0]
            if len(marked) > 1 and name != "forfeit":
                problems.error(marked[1].place, "contradiction", "only one player at a table can have this mark.")
    return fields


def _marked(cells: Sequence[Node | None], players: list[Node], problems: Problems) -> list[Node]:
    """Finds the players who have an x on their row, or whose name is typed in its place."""
    marked: dict[str, Node] = {}
    for cell, player in zip(cells, players, strict=False):
        if isinstance(cell, Text) and isinstance(player, Text):
            word = squash(cell.text)
            if word in YES or word in ("w", "win", "won"):
                marked.setdefault(name_key(player.text), Text(player.text, cell.place))
            elif any(says(other, name_key(cell.text)) for other in players):
                marked.setdefault(name_key(cell.text), cell)
            elif word not in NO and not is_placeholder(cell.text) and word not in ("l", "loss", "lost"):
                problems.error(
                    cell.place, "bad-value", f"{quoted(cell.text)} is not understood. Put an x on the player's row."
                )
                marked[word] = Unreadable(cell.place)
        elif cell:
            marked[str(cell.place)] = Unreadable(cell.place)
    return list(marked.values())


def _shared(cells: Sequence[Node | None], problems: Problems) -> Node | None:
    """Gives a figure that a table has once, though it may stand on any or all of its rows."""
    filled = [cell for cell in cells if cell]
    if len({whole(cell.text) for cell in filled if isinstance(cell, Text)}) > 1:
        problems.error(filled[-1].place, "contradiction", "this differs from the other rows of its table. Correct it.")
    return filled[0] if filled else None


_DATE_ADVICE = 'A date can\'t be turned back: type the score as 2:1, or use the columns "Wins 1" and "Wins 2".'
_TABLE_WORD = re.compile(r"^(?:table|tbl|t|board|pod)? ?#?(?=[0-9])", re.I)
_MAY_HOLD_A_NAME = ("player", "result", "game", *NAMING_FIELDS)


def read_cell(sheet: Sheet, line: int, column: int, field: str, problems: Problems) -> Node | None:
    """Reads one cell of a table, or gives None if it stands for nothing.

    Where a name may stand, `None` or `Na` may be one, and is left for the parser to tell.
    """
    cell = sheet.rows[line].get(column, "-")
    if is_placeholder(cell) and not (field in _MAY_HOLD_A_NAME and cell[0].isalpha()):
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
    """Makes a list of one figure for each seat. An empty cell beside a filled one is 0."""
    first = next(filter(None, cells), None)
    if first is None:
        return None
    for cell in cells:
        if isinstance(cell, Text) and cell.text not in SMALL_NUMBERS and says(cell, "unknown", "?"):
            return cell
    return Items([cell or Text("0", first.place) for cell in cells], first.place)
