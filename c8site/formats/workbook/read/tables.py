"""Reads a round's rows into tables of the tree, whether each row holds a match or one seat."""

import re
from collections.abc import Collection, Iterator, Sequence

from c8site.formats.workbook.grid import Sheet, is_empty_cell
from c8site.formats.workbook.read.doubtful_scores import check_scores
from c8site.formats.workbook.source_map import NAMING_FIELDS, Column, RoundBlock
from c8site.names import name_key, squash
from c8site.parse.players import is_bye
from c8site.parse.rounds import BYE_IS_A_WIN, DRAW_WORDS
from c8site.parse.tree import AlreadyParsed, Fields, Items, Node, Text, Unreadable, is_blank
from c8site.parse.values import NO, SMALL_NUMBERS, YES, is_placeholder, whole_number
from c8site.problems import Place, Problems
from c8site.wording import quoted

_DATE_ADVICE = 'A date can\'t be turned back: type the score as 2:1, or use the columns "Wins 1" and "Wins 2".'
_TABLE_WORD = re.compile(r"^(?:table|tbl|t|board|pod)? ?#?(?=[0-9])", re.I)
_MAY_HOLD_A_NAME = ("player", "result", "game", *NAMING_FIELDS)


def read_tables(block: RoundBlock, names: Collection[str], problems: Problems) -> Sequence[Node]:
    """Reads the tables and byes under one header. `names` has the key of each listed player."""
    if block.parsed:
        return [AlreadyParsed(block.parsed, block.place)]
    sheet, header = block.sheet, block.header
    _check_headers(block, problems)
    check_scores(block, problems)
    if header.repeated:  # reported, and until it is mended no cell's meaning is sure
        return [Unreadable(sheet.at(line, header.repeated[0])) for line in block.rows]
    if header.by_seat:
        return _score_pad(block, problems)
    return list(_match_rows(block, names, problems))


def rows_by_table(block: RoundBlock) -> list[list[int]]:
    """Groups a round's rows by their table or bye. An empty or merged `Table` cell continues the table above."""
    if not (block.header.by_seat and block.header.of("table")):
        return [[line] for line in block.rows]
    tables: dict[object, list[int]] = {}
    column, cell = block.header.of("table")[0], ""
    key: object = None
    for line in block.rows:
        if not is_empty_cell(typed := block.sheet.rows[line].get(column, "")):
            cell = typed
            key = (table_number(cell) or cell) if type(cell) is str else ("unread", line)
        tables.setdefault(("bye", line) if is_bye(cell) else key, []).append(line)
    return list(tables.values())


def table_number(cell: str) -> int | None:
    """Reads a table's number, which may be written as `3`, `Table 3` or `#3`."""
    return SMALL_NUMBERS.get(cell) or whole_number(_TABLE_WORD.sub("", cell))


def _match_rows(block: RoundBlock, names: Collection[str], problems: Problems) -> Iterator[Fields]:
    """Reads the rows that each hold a whole match."""
    sheet, header, seats = block.sheet, block.header, block.header.of("player")
    file, title = sheet.place.file, sheet.name
    field_in = {column: field for (field, _), column in header.columns.items() if field != "round"}
    per_row = [(field, column) for (field, seat), column in header.columns.items() if not seat and field != "round"]
    each = {  # for a field that each seat has, the column of that seat's player and its own
        field: [(header.columns["player", seat], header.columns.get((field, seat), 0)) for seat in header.seats]
        for field in ("gamepoints", "cards", "wins")
    }
    totals = [field for field in ("gamepoints", "cards") if header.of(field)]
    games = header.of("game")
    for line in block.rows:
        cells: dict[int, Node] = {}
        for column, text in sheet.rows[line].items():
            if (field := field_in.get(column)) is None:
                continue
            if type(text) is str and (text in SMALL_NUMBERS or (field in _MAY_HOLD_A_NAME and name_key(text) in names)):
                cells[column] = Text(text, Place(file, line, title, column))  # nearly every cell
            elif is_placeholder(text) and (names or not text.isalpha()):  # with no list, "None" may be a name
                continue
            elif node := _read_cell(sheet, line, column, field, problems):
                cells[column] = node
        fields = {field: cells[column] for field, column in per_row if column in cells}
        players = [cells[column] for column in seats if column in cells]
        place = cells[seats[0]].place if seats[0] in cells else sheet.at(line, seats[0])
        is_called_bye = _says_bye(fields.get("table"))
        if len(players) == 1 and (is_called_bye or _says_bye(fields.get("result"))):
            players.append(Text("BYE", place))
        if is_called_bye and not any(map(_says_bye, players)):
            del fields["table"]  # a late arrival was written in as the opponent
        for field in totals:
            if node := figures_by_seat([cells.get(own) for player, own in each[field] if player in cells]):
                fields[field] = node
        draws = fields.pop("draws", None)
        wins = figures_by_seat([cells.get(own) for player, own in each["wins"] if player in cells] + [draws])
        if "result" in fields:
            _read_result_cell(fields, wins, players, problems)
        elif wins:
            fields["result"] = wins
        if games and "result" not in fields:
            _add_named_games(fields, [cells[column] for column in games if column in cells], players, problems)
        fields["players"] = Items(players, place)
        yield Fields(fields, place)


def _read_result_cell(fields: dict[str, Node], wins: Node | None, players: list[Node], problems: Problems) -> None:
    """Takes what stands under `Result` as the winner, or else as a score that goes with the wins beside it."""
    typed = fields["result"]
    if not isinstance(typed, Text):
        return
    names_winner = _says(typed, *DRAW_WORDS) or any(_says(player, name_key(typed.text)) for player in players)
    if names_winner and "winner" not in fields:
        fields["winner"] = fields.pop("result")
        fields |= {"result": wins} if wins else {}
    elif isinstance(wins, Items):
        fields["result"] = _merge_scores(typed, wins, problems)


def _add_named_games(fields: dict[str, Node], cells: list[Node], players: list[Node], problems: Problems) -> None:
    """Reads the columns `Game 1`, `Game 2` and so on, which beside both names say who won each game."""
    winner, games = fields.get("winner"), list[Node]()
    faults = Problems() if winner else problems  # beside a winner, the games may be left half typed
    for cell in cells:
        if isinstance(cell, Text):
            marks = ["W" if _says(player, name_key(cell.text)) else "L" for player in players]
            if "W" in marks or _says(cell, *DRAW_WORDS):
                games.append(Items([Text(mark if "W" in marks else "D", cell.place) for mark in marks], cell.place))
                continue
            faults.error(cell.place, "bad-score", "on a match's row, enter the name of each game's winner.")
        games.append(Unreadable(cell.place))
    if games and (not winner or (not faults and _games_show_winner(games, players, winner))):
        fields["games"] = Items(games, games[0].place)


def _games_show_winner(games: list[Node], players: list[Node], winner: Node) -> bool:
    """Tells whether the games are all there, and show this winner's two wins."""
    marks = [game.items for game in games if isinstance(game, Items)]
    seats = [n for n, player in enumerate(players) if isinstance(winner, Text) and _says(player, name_key(winner.text))]
    return bool(seats) and sum(_says(game[seats[0]], "w") for game in marks) == 2 and _says(marks[-1][seats[0]], "w")


def _merge_scores(typed: Text, cells: Items, problems: Problems) -> Node:
    """Combines a `Result` with the `Draws` beside it, or checks it against the wins beside it."""
    *wins, draws = (cell.text if isinstance(cell, Text) else "" for cell in cells.items)
    numbers = [int(number) for number in re.findall(r"[0-9]{1,3}", typed.text)]
    if not any(map(whole_number, wins)) and len(numbers) >= len(wins):
        return Text(f"{typed.text}-{draws}", typed.place) if len(numbers) == len(wins) else typed
    if numbers and numbers[: len(wins)] != [whole_number(win) for win in wins]:
        message = f"the result is {quoted(typed.text)}, but the wins are {'-'.join(wins)}. Correct one of them."
        problems.error(typed.place, "contradiction", message)
        return Unreadable(typed.place)
    return cells


def _score_pad(block: RoundBlock, problems: Problems) -> list[Fields]:
    """Reads a score pad, which has a row for each seat."""
    sheet, header = block.sheet, block.header
    table_column, player_column = header.of("table")[0], header.of("player")[0]
    table: Node | None = None
    entries = []
    for rows in rows_by_table(block):
        table = _read_cell(sheet, rows[0], table_column, "table", problems) or table  # byes may share one BYE
        if table is None:
            table = Unreadable(sheet.at(rows[0], table_column))
            problems.error(table.place, "bad-value", "this row has no table number. Enter one.")
        place = sheet.at(rows[0], player_column)
        players = [sheet.node(line, player_column, problems) for line in rows]
        for line, player in zip(rows, players, strict=True):
            if is_blank(player):
                problems.error(sheet.at(line, player_column), "stray-result", "this row has no player. Enter a name.")
        fields: dict[str, Node | None] = {"table": table, "players": Items(players, place)}
        columns = {
            key: [_read_cell(sheet, line, column, key[0], problems) for line in rows]
            for key, column in sorted(header.columns.items())
            if key[0] not in ("table", "player", "round") and any(column in sheet.rows[line] for line in rows)
        }
        fields["slot"] = _shared(columns.pop(("slot", 0), []), problems)
        if _says_bye(table):
            fields = {"bye": players[0], "slot": fields["slot"]}
            _check_bye(columns, problems)
        else:
            fields |= _seat_outcome(columns, players, problems)
        entries.append(Fields({name: node for name, node in fields.items() if node}, place))
    return entries


def _check_bye(columns: dict[Column, list[Node | None]], problems: Problems) -> None:
    """Reports a score on a bye's row, and anything there which says that it was not won."""
    for (field, _), (cell,) in columns.items():
        lost = ("l", "d", "loss", "draw", "x" if field == "forfeit" else "0")
        if cell and field == "game" and not _says(cell, "w", "bye", "0", "n/a"):
            problems.error(cell.place, "stray-result", "a bye has no score. Clear it, or number the table.")
        elif cell and field in ("wins", "result", "forfeit") and _says(cell, *lost):
            problems.warn(cell.place, "contradiction", BYE_IS_A_WIN)


def _seat_outcome(
    columns: dict[Column, list[Node | None]], players: list[Node], problems: Problems
) -> dict[str, Node | None]:
    """Reads a table's result from its cells on a score pad, which `columns` has in seat order."""
    place = players[0].place
    fields = {name: figures_by_seat(columns.get((name, 1), [])) for name in ("gamepoints", "cards")}
    wins = columns.get(("wins", 1), [None] * len(players))
    fields["result"] = figures_by_seat([*wins, _shared(columns.get(("draws", 0), []), problems)])
    games: list[Node] = [
        Items([cell or Text("", place) for cell in cells], next(cell.place for cell in cells if cell))
        for (name, _), cells in columns.items()
        if name == "game" and any(cells)
    ]
    if games:
        fields["games"] = Items(games, games[0].place)
    results = columns.get(("result", 0), [])
    if any(_says(cell, "d", *DRAW_WORDS) for cell in results):
        fields["winner"] = Text("draw", place)
    elif any(_says(cell, "w", "win", "won") for cell in results) or not (fields["result"] or games):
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
            elif any(_says(other, name_key(cell.text)) for other in players):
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
    if len({whole_number(cell.text) for cell in filled if isinstance(cell, Text)}) > 1:
        problems.error(filled[-1].place, "contradiction", "this differs from the other rows of its table. Correct it.")
    return filled[0] if filled else None


def _read_cell(sheet: Sheet, line: int, column: int, field: str, problems: Problems) -> Node | None:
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


def _says(node: Node | None, *words: str) -> bool:
    """Tells whether a cell holds one of these words, in any letter case."""
    return isinstance(node, Text) and name_key(node.text) in words


def _says_bye(node: Node | None) -> bool:
    return isinstance(node, Text) and is_bye(node.text)


def figures_by_seat(cells: Sequence[Node | None]) -> Node | None:
    """Makes a list of one figure for each seat. An empty cell beside a filled one is 0."""
    first = None
    for cell in cells:
        if isinstance(cell, Text) and cell.text not in SMALL_NUMBERS and _says(cell, "unknown", "?"):
            return cell
        first = first or cell
    return Items([cell or Text("0", first.place) for cell in cells], first.place) if first else None


def _check_headers(block: RoundBlock, problems: Problems) -> None:
    """Reports a round's headers that repeat, lack a partner or stand the wrong way round."""
    sheet, header = block.sheet, block.header
    titles = sheet.rows[header.row]
    is_second_round = (
        sum(titles.get(column) in (titles.get(n) for n in header.of("player")) for column in header.repeated) > 1
    )
    for column in header.repeated[:1] if is_second_round else header.repeated:
        advice = f"Give each round a {sheet.noun} of its own." if is_second_round else "Rename or move one of them."
        message = f"{quoted(titles.get(column, ''))} means the same as a column before it. {advice}"
        problems.error(sheet.at(header.row, column), "unknown-headers", message)
    for name in ("wins", "gamepoints", "cards"):
        if (columns := header.of(name)) and len(columns) != len(header.of("player")):
            message = f"there should be one column like {quoted(titles.get(columns[0], name))} for each player column."
            problems.error(sheet.at(header.row, columns[0]), "unknown-headers", f"{message} Add or rename one.")
    seats, results = header.of("player"), header.of("result")
    if results and len(seats) == 2 and seats[1] < seats[0] and squash(titles[seats[1]]) in ("away", "black"):
        message = f"a score's first figure goes to {quoted(titles[seats[0]])}, though that column stands second."
        advice = 'If it is the other way round, head the names "Player 1" and "Player 2".'
        problems.warn(sheet.at(header.row, results[0]), "doubtful-score", message, advice)
