"""A score pad, with a row a seat, as tables of the tree."""

from collections.abc import Sequence

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.cells import figures_of, read_cell, says, says_bye
from c8site.formats.workbook.read.headers import Header
from c8site.names import name_key, squash
from c8site.parse.scores import DRAW_WORDS
from c8site.parse.tables import BYE_IS_A_WIN
from c8site.parse.tree import Fields, Items, Node, Text, Unreadable, is_blank
from c8site.parse.values import NO, YES, is_placeholder, whole
from c8site.problems import Problems
from c8site.wording import quoted


def seat_rows(sheet: Sheet, header: Header, lines: Sequence[int], problems: Problems) -> list[Fields]:
    """An empty or merged `Table` cell continues the table above."""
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
                problems.error(sheet.at(line, player_column), "stray-result", "this row has no player. Enter who.")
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
    """The players with an x on their row, or whose name is typed instead."""
    marked: dict[str, Node] = {}
    for cell, player in zip(cells, players, strict=False):
        if isinstance(cell, Text) and isinstance(player, Text):
            word = squash(cell.text)
            if word in YES or word in ("w", "win", "won"):
                marked.setdefault(name_key(player.text), Text(player.text, cell.place))
            elif any(says(other, name_key(cell.text)) for other in players):
                marked.setdefault(name_key(cell.text), cell)
            elif word not in NO and not is_placeholder(cell.text) and word not in ("l", "loss", "lost"):
                problems.error(cell.place, "bad-value", f"{quoted(cell.text)} is not a mark. Put an x on the row.")
                marked[word] = Unreadable(cell.place)
        elif cell:
            marked[str(cell.place)] = Unreadable(cell.place)
    return list(marked.values())


def _shared(cells: Sequence[Node | None], problems: Problems) -> Node | None:
    """A figure that a table has once, on any or all of its rows."""
    filled = [cell for cell in cells if cell]
    if len({whole(cell.text) for cell in filled if isinstance(cell, Text)}) > 1:
        problems.error(filled[-1].place, "contradiction", "this differs from the other rows of its table. Correct it.")
    return filled[0] if filled else None
