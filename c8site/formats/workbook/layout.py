"""A round as spreadsheet rows: for its sheet, for the clipboard, and for the site's copy button."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from c8site.formats.workbook.read.headers import Column
from c8site.formats.workbook.table_cells import Form, Value, bye_cells, table_cells
from c8site.model import Event, Round, Table
from c8site.rules.schedule import has_fixed_bracket, terms_of
from c8site.wording import MONTHS

__all__ = ["Layout", "Value", "as_typed", "for_pasting", "form_for", "lay_out", "numbered", "title_of"]

_TITLES = {"gamepoints": "Game points", "suddendeath": "Sudden death", "deckowner": "Deck owner"}


class Layout(NamedTuple):
    titles: list[str]
    rows: list[list[Value]]


def title_of(column: Column, by_seat: bool) -> str:
    field, number = column
    title = _TITLES.get(field, field.capitalize())
    return f"{title} {number}" if number and (field == "game" or not by_seat) else title


def form_for(event: Event, round_: Round) -> Form:
    """The columns that the settings call for, and any more that the round's facts need.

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
    return Form([(field, n) for field, numbers, needed in wanted if needed for n in numbers], pad)


def numbered(round_: Round) -> Round:
    """A score pad's rows are held together by their number, so each table needs one of its own."""
    taken = {table.number for table in round_.tables}
    spare = (n for n in count(1) if n not in taken)
    tables: dict[int, Table] = {}
    for table in round_.tables:
        number = table.number if table.number and table.number not in tables else next(spare)
        tables[number] = table if number == table.number else replace(table, number=number)
    return replace(round_, tables=tuple(tables.values()))


def lay_out(event: Event, round_: Round) -> Layout:
    form = form_for(event, round_)
    rows = [row for table in (numbered(round_) if form.by_seat else round_).tables for row in table_cells(table, form)]
    rows += [bye_cells(bye, form) for bye in round_.byes]
    titles = [title_of(column, form.by_seat) for column in form.columns]
    return Layout(titles, [[row.get(column) for column in form.columns] for row in rows])


def as_typed(value: Value) -> str:
    """A value that a spreadsheet will take as it is when it is pasted or imported, and never as a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if isinstance(value, str) and text[:1] in tuple("=+-@") else text


def for_pasting(rows: Iterable[Sequence[Value]]) -> str:
    """Tab-separated lines. An apostrophe also keeps `007`, `May 5` and `TRUE` from becoming something else."""

    def cell(value: Value) -> str:
        text = as_typed(value)
        if isinstance(value, str) and text == value:
            first = text.partition(" ")[0].lower()
            dated = text[-1:].isdigit() and any(first[:3] == month[:3].lower() for month in MONTHS)
            if text[:1] in tuple("0123456789.($£€¥#'\"＝＋－＠") or first in ("true", "false") or dated:
                return f"'{text}"
        return text

    return "".join("\t".join(map(cell, row)) + "\n" for row in rows)
