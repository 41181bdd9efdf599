"""A round with a row a match, as tables of the tree."""

import re
from collections.abc import Collection

from c8site.formats.workbook.grid import Sheet
from c8site.formats.workbook.read.cells import figures_of, read_cell, says, says_bye
from c8site.formats.workbook.read.headers import Column, Header
from c8site.names import name_key
from c8site.parse.scores import DRAW_WORDS
from c8site.parse.tree import Fields, Items, Node, Text, Unreadable
from c8site.parse.values import is_placeholder, whole
from c8site.problems import Problems
from c8site.wording import quoted


def match_row(sheet: Sheet, header: Header, line: int, names: Collection[str], problems: Problems) -> Fields:
    row = sheet.rows[line]
    cells: dict[Column, Node] = {}
    fields: dict[str, Node] = {}
    for key, column in header.columns.items():
        if (text := row.get(column)) is None:
            continue
        if is_placeholder(text) and name_key(text) not in names and (names or not text.isalpha()):
            continue
        if node := read_cell(sheet, line, column, key[0], problems):
            cells[key] = node
            if not key[1] and key[0] != "round":
                fields[key[0]] = node
    place = sheet.at(line, header.of("player")[0])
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
    named = isinstance(typed, Text) and any(says(player, name_key(typed.text)) for player in players)
    if "winner" not in fields and (named or says(typed, *DRAW_WORDS)):
        fields["winner"], typed = fields.pop("result"), None
    if wins := figures_of([*(cells.get(("wins", seat)) for seat in seats), draws]):
        if not typed:
            fields["result"] = wins
        elif isinstance(typed, Text) and isinstance(wins, Items):
            fields["result"] = _merge_scores(typed, wins, problems)
    if (not fields.keys() & {"result", "winner"} and (games := _named_games(cells, players, problems))) or (
        "result" not in fields
        and (games := _named_games(cells, players, faults := Problems()))
        and not faults
        and _bear_out(games, players, fields["winner"])
    ):
        fields["games"] = Items(games, games[0].place)
    fields["players"] = Items(players, place)
    return Fields(fields, place)


def _bear_out(games: list[Node], players: list[Node], winner: Node) -> bool:
    """Whether the games are all there, and show this winner's two wins."""
    marks = [game.items for game in games if isinstance(game, Items)]
    seats = [n for n, player in enumerate(players) if isinstance(winner, Text) and says(player, name_key(winner.text))]
    return bool(seats) and sum(says(game[seats[0]], "w") for game in marks) == 2 and says(marks[-1][seats[0]], "w")


def _merge_scores(typed: Text, cells: Items, problems: Problems) -> Node:
    """A `Result` beside `Draws`, or beside the wins, which it must then agree with."""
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
    """`Game 1`, `Game 2` beside both names hold who won each game."""
    games: list[Node] = []
    for _, cell in sorted((key, cell) for key, cell in cells.items() if key[0] == "game"):
        if isinstance(cell, Text):
            marks = ["W" if says(player, name_key(cell.text)) else "L" for player in players]
            if "W" in marks or says(cell, *DRAW_WORDS):
                games.append(Items([Text(mark if "W" in marks else "D", cell.place) for mark in marks], cell.place))
                continue
            problems.error(cell.place, "bad-score", "with a row a match, a game's cell takes its winner's name.")
        games.append(Unreadable(cell.place))
    return games
