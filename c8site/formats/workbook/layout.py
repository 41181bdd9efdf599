"""Lays out a round as spreadsheet cells: for its sheet, for the clipboard, and for the site's copy button."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from c8site.formats.workbook.source_map import Column
from c8site.model import Bye, Event, Mark, Round, Table
from c8site.names import name_key
from c8site.rules.schedule import has_fixed_bracket, terms_of
from c8site.wording import MONTHS

Value = str | int | None
Cells = dict[Column, Value]  # one row's; whatever is absent is empty


class RoundColumns(NamedTuple):
    """The columns in which a sheet keeps a round's tables."""

    columns: Collection[Column]
    by_seat: bool  # the score pad, and not a row a match
    dash: str = ""  # between the figures of a `Result`, if that column holds any score
    merged: Collection[Column] = ()  # where the rows of a table share one cell, which takes a name and not a mark

    def has(self, field: str) -> bool:
        return any(name == field for name, _ in self.columns)


def bye_cells(bye: Bye, form: RoundColumns) -> Cells:
    """Gives a bye's row."""
    return {("player", 1): bye.player, ("table", 0) if form.by_seat else ("player", 2): "BYE", ("slot", 0): bye.slot}


def table_cells(table: Table, form: RoundColumns) -> list[Cells]:
    """Gives a table's rows, in the columns that the sheet has, and in others only where those can't hold it."""
    rows = _seat_rows(table, form) if form.by_seat else [_match_row(table, form)]
    return [row | {("table", 0): table.number, ("slot", 0): table.slot} for row in rows]


def round_cells(round_: Round, form: RoundColumns) -> list[list[Cells]]:
    """Gives the rows of each table of a round, and then of each bye."""
    return [*(table_cells(table, form) for table in round_.tables), *([bye_cells(bye, form)] for bye in round_.byes)]


def names_each_game(table: Table) -> bool:
    """Tells whether the table's whole result is who won each game, which a row a match can hold as names."""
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


def _match_row(table: Table, form: RoundColumns) -> Cells:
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


def _seat_rows(table: Table, form: RoundColumns) -> list[Cells]:
    # With no column for the word "unknown", a question mark stands for each hand that nobody counted.
    is_uncounted = table.game_points == "unknown" and not form.has("gamepoints")
    is_uncounted = is_uncounted and any(mark in ("L", "D") for game in table.games for mark in game)
    in_result = form.has("result") and not form.has("winner")

    def mark(value: Mark) -> Value:
        return "?" if is_uncounted and value in ("L", "D") else None if value == "" else value

    rows: list[Cells] = []
    for seat, name in enumerate(table.players):
        cells: Cells = {(field, 1): value for field, value in _figures(table, seat).items()}
        cells |= {("game", number): mark(game[seat]) for number, game in enumerate(table.games, 1)}
        if is_uncounted:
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


_TITLES = {"gamepoints": "Game points", "suddendeath": "Sudden death", "deckowner": "Deck owner"}


class RoundLayout(NamedTuple):
    """A round as the headers and rows of a sheet."""

    titles: list[str]
    rows: list[list[Value]]


def title_of(column: Column, by_seat: bool) -> str:
    """Gives the header that c8site writes for a column, such as `Wins 1`."""
    field, number = column
    title = _TITLES.get(field, field.capitalize())
    return f"{title} {number}" if number and (field == "game" or not by_seat) else title


def columns_for(event: Event, round_: Round) -> RoundColumns:
    """Chooses a round's columns: those that the settings call for, and any more that its facts need.

    Playing for points takes the score pad. Nothing asks for a typed `2-1`, which a spreadsheet would make a date.
    """
    settings, terms, tables = event.settings, terms_of(event, round_.number), round_.tables
    totals = any(table.wins for table in tables)
    large = any(len(table.players) > 2 for table in tables) if tables else settings.table_size > 2
    pad = large or any(table.games for table in tables) or (settings.points and not totals)
    scored = totals or not pad
    fixed = terms.knockout and has_fixed_bracket(settings)
    opens_tree = fixed and (round_.number == 1 or not terms_of(event, round_.number - 1).knockout)
    games = max([terms.best_of + 1, *(len(table.games) for table in tables)])  # one spare, for a replayed draw
    once, each = [0], [1] if pad else [1, 2]
    wanted = (
        ("table", once, True),
        ("player", each, True),
        ("game", range(1, games + 1), pad),
        ("wins", each, scored),
        ("draws", once, scored),
        ("gamepoints", each, any(table.game_points for table in tables) or (settings.points and not pad)),
        ("cards", each, any(table.cards for table in tables) or (terms.knockout and not pad)),
        ("winner", once, any(table.winner for table in tables)),
        ("suddendeath", once, terms.knockout or any(table.sudden_death for table in tables)),
        ("forfeit", once, True),
        ("deckowner", once, settings.decks == "random" or any(table.deck_owner for table in tables)),
        ("slot", once, opens_tree or any(table.slot for table in tables) or any(bye.slot for bye in round_.byes)),
    )
    return RoundColumns([(field, n) for field, numbers, needed in wanted if needed for n in numbers], pad)


def with_table_numbers(round_: Round) -> Round:
    """Gives each table a number of its own, since that number holds a table's rows together on a score pad."""
    taken = {table.number for table in round_.tables}
    spare = (n for n in count(round_.first_table) if n not in taken)
    tables: dict[int, Table] = {}
    for table in round_.tables:
        number = table.number if table.number and table.number not in tables else next(spare)
        tables[number] = table if number == table.number else replace(table, number=number)
    return replace(round_, tables=tuple(tables.values()))


def lay_out(event: Event, round_: Round) -> RoundLayout:
    """Lays out a round in the columns that c8site would choose for it."""
    form = columns_for(event, round_)
    rows = [row for entry in round_cells(with_table_numbers(round_) if form.by_seat else round_, form) for row in entry]
    titles = [title_of(column, form.by_seat) for column in form.columns]
    return RoundLayout(titles, [[row.get(column) for column in form.columns] for row in rows])


def guard_formula(value: Value) -> str:
    """Gives a value as text that a spreadsheet never takes for a formula when it is pasted or imported."""
    text = "" if value is None else str(value)
    return f"'{text}" if isinstance(value, str) and text[:1] in tuple("=+-@") else text


def rows_for_pasting(rows: Iterable[Sequence[Value]]) -> str:
    """Gives rows as tab-separated lines. An apostrophe keeps `007`, `May 5` and `TRUE` from being converted."""

    def cell(value: Value) -> str:
        text = guard_formula(value)
        if isinstance(value, str) and text == value:
            first = text.partition(" ")[0].lower()
            dated = text[-1:].isdigit() and any(first[:3] == month[:3].lower() for month in MONTHS)
            if text[:1] in tuple("0123456789.($£€¥#'\"＝＋－＠") or first in ("true", "false") or dated:
                return f"'{text}"
        return text

    return "".join("\t".join(map(cell, row)) + "\n" for row in rows)
