"""A table or a bye as cells, in the columns that a sheet has, and in others only where those can't hold it."""

from collections.abc import Collection
from typing import NamedTuple

from c8site.formats.workbook.read.headers import Column
from c8site.model import Bye, Mark, Table
from c8site.names import name_key

Value = str | int | None
Cells = dict[Column, Value]  # one row's; whatever is absent is empty


class Form(NamedTuple):
    """How a sheet keeps its tables."""

    columns: Collection[Column]
    by_seat: bool  # the score pad, and not a row a match
    dash: str = ""  # between the figures of a `Result`, if that column holds any score
    merged: Collection[Column] = ()  # where the rows of a table share one cell, which takes a name and not a mark

    def has(self, field: str) -> bool:
        return any(name == field for name, _ in self.columns)


def bye_cells(bye: Bye, form: Form) -> Cells:
    return {("player", 1): bye.player, ("table", 0) if form.by_seat else ("player", 2): "BYE", ("slot", 0): bye.slot}


def table_cells(table: Table, form: Form) -> list[Cells]:
    rows = _seat_rows(table, form) if form.by_seat else [_match_row(table, form)]
    return [row | {("table", 0): table.number, ("slot", 0): table.slot} for row in rows]


def names_each_game(table: Table) -> bool:
    """Whether a row a match can hold its games, which there are a winner's name each and stand alone."""
    plain = all(set(game) in ({"W", "L"}, {"D"}) for game in table.games)
    return plain and table.wins is None and not table.winner


def _figures(table: Table, seat: int) -> dict[str, Value]:
    points = table.game_points
    return {
        "player": table.players[seat],
        "gamepoints": points[seat] if isinstance(points, tuple) else points,
        "cards": table.cards[seat] if table.cards else None,
    }


def _is_agreed_draw(table: Table) -> bool:
    return table.wins is not None and not (any(table.wins) or table.drawn_games or table.winner or table.games)


def _match_row(table: Table, form: Form) -> Cells:
    seats = range(len(table.players))
    cells: Cells = {(field, seat + 1): value for seat in seats for field, value in _figures(table, seat).items()}
    everyone = "all" if "both" in map(name_key, table.players) else "both"
    cells["forfeit", 0] = everyone if len(table.forfeits) > 1 else next(iter(table.forfeits), None)
    cells["suddendeath", 0], cells["deckowner", 0] = table.sudden_death, table.deck_owner
    for number, game in enumerate(table.games, 1):
        cells["game", number] = table.players[game.index("W")] if "W" in game else "draw"
    in_result = table.wins and form.has("result") and (form.dash or not form.has("wins"))
    cells["result" if form.has("result") and not (in_result or form.has("winner")) else "winner", 0] = table.winner
    if table.wins is None:
        return cells
    if _is_agreed_draw(table) and form.has("winner") and not (in_result or form.has("wins")):
        return cells | {("winner", 0): "draw"}
    in_wins = form.has("wins") or not in_result
    apart = in_wins or form.has("draws")  # the drawn games, in a column of their own
    if in_wins:
        cells |= {("wins", seat + 1): table.wins[seat] for seat in seats}
    if apart:
        cells["draws", 0] = table.drawn_games or None
    if in_result:
        figures = (*table.wins, table.drawn_games) if table.drawn_games and not apart else table.wins
        cells["result", 0] = (form.dash or "-").join(map(str, figures))
    return cells


def _seat_rows(table: Table, form: Form) -> list[Cells]:
    # With no column for the word "unknown", a question mark stands for each hand that nobody counted.
    doubted = table.game_points == "unknown" and not form.has("gamepoints")
    doubted = doubted and any(mark in ("L", "D") for game in table.games for mark in game)
    in_result = form.has("result") and not form.has("winner")

    def mark(value: Mark) -> Value:
        return "?" if doubted and value in ("L", "D") else None if value == "" else value

    rows: list[Cells] = []
    for seat, name in enumerate(table.players):
        cells: Cells = {(field, 1): value for field, value in _figures(table, seat).items()}
        cells |= {("game", number): mark(game[seat]) for number, game in enumerate(table.games, 1)}
        if doubted:
            del cells["gamepoints", 1]
        if in_result and table.winner:
            cells["result", 0] = "W" if name == table.winner else "L"
        if form.has("result") and not form.has("wins") and _is_agreed_draw(table):
            cells["result", 0] = "D"
        elif table.wins:
            cells["wins", 1], cells["draws", 0] = table.wins[seat], table.drawn_games or None
        rows.append(cells)
    marked = {
        "winner": [None if in_result else table.winner],
        "suddendeath": [table.sudden_death],
        "deckowner": [table.deck_owner],
        "forfeit": table.forfeits,
    }
    for field, names in marked.items():
        for who in filter(None, names):
            shared = (field, 0) in form.merged and len(names) == 1
            rows[0 if shared else table.players.index(who)][field, 0] = who if shared else "x"
    return rows
