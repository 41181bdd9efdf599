"""A round as spreadsheet rows: for its sheet, for the clipboard, and for the site's copy button."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from c8site.model import Event, Round, Table
from c8site.rules.schedule import has_fixed_bracket, terms_of
from c8site.wording import MONTHS

Value = str | int | None


class Layout(NamedTuple):
    titles: list[str]
    rows: list[list[Value]]
    firsts: set[int]  # the rows that start a table, in a score pad


def lay_out(event: Event, round_: Round) -> Layout:
    """The columns that the settings call for, and any more that the round's facts need.

    Playing for points takes the score pad. Nothing asks for a typed `2-1`, which a spreadsheet would make a date.
    """
    settings, terms, tables = event.settings, terms_of(event, round_.number), round_.tables
    totals = any(table.wins for table in tables)
    pad = any(t.games or len(t.players) > 2 for t in tables) or (settings.points and not totals)
    fixed = terms.knockout and has_fixed_bracket(settings)
    opens_tree = fixed and (round_.number == 1 or not terms_of(event, round_.number - 1).knockout)
    games = max([terms.best_of + 1, *(len(table.games) for table in tables)])  # one spare, for a replayed draw
    wanted = {
        "Player": True,
        **{f"Game {n}": pad for n in range(1, games + 1)},
        "Wins": totals or not pad,
        "Draws": totals or not pad,
        "Game points": any(table.game_points for table in tables) or (settings.points and not pad),
        "Cards": any(table.cards for table in tables) or (terms.knockout and not pad),
        "Winner": any(table.winner for table in tables),
        "Sudden death": terms.knockout or any(table.sudden_death for table in tables),
        "Forfeit": True,
        "Deck owner": settings.decks == "random" or any(table.deck_owner for table in tables),
        "Slot": opens_tree or any(table.slot for table in tables) or any(bye.slot for bye in round_.byes),
    }
    titles = ["Table"]
    for title in (title for title, needed in wanted.items() if needed):
        paired = title in ("Player", "Wins", "Game points", "Cards") and not pad
        titles += [f"{title} 1", f"{title} 2"] if paired else [title]
    rows: list[dict[str, Value]] = []
    firsts = set()
    taken = {table.number for table in tables}
    spare, used = (n for n in count(1) if n not in taken), set()
    for table in tables:
        if pad:  # its rows are held together by their number, so each table needs one of its own
            number = table.number if table.number and table.number not in used else next(spare)
            used.add(number)
            firsts.add(len(rows))
            rows += [_seat(table, seat) | {"Table": number} for seat in range(len(table.players))]
        else:
            rows.append(_match(table))
    for bye in round_.byes:
        if pad:
            firsts.add(len(rows))
        cells = {"Table": "BYE", "Player": bye.player} if pad else {"Player 1": bye.player, "Player 2": "BYE"}
        rows.append({**cells, "Slot": bye.slot})
    return Layout(titles, [[row.get(title) for title in titles] for row in rows], firsts)


def _figures(table: Table, seat: int) -> dict[str, Value]:
    points = table.game_points
    return {
        "Player": table.players[seat],
        "Wins": table.wins[seat] if table.wins else None,
        "Game points": points[seat] if isinstance(points, tuple) else points,
        "Cards": table.cards[seat] if table.cards else None,
    }


def _seat(table: Table, seat: int) -> dict[str, Value]:
    name = table.players[seat]
    marks = {"Winner": table.winner, "Sudden death": table.sudden_death, "Deck owner": table.deck_owner}
    return {
        **_figures(table, seat),
        **{f"Game {n}": game[seat] if game[seat] != "" else None for n, game in enumerate(table.games, 1)},
        **{title: "x" for title, marked in marks.items() if marked == name},
        "Forfeit": "x" if name in table.forfeits else None,
        "Draws": table.drawn_games or None,
        "Slot": table.slot,
    }


def _match(table: Table) -> dict[str, Value]:
    return {
        **{f"{title} {seat + 1}": value for seat in (0, 1) for title, value in _figures(table, seat).items()},
        "Table": table.number,
        "Draws": table.drawn_games or None,
        "Winner": table.winner,
        "Sudden death": table.sudden_death,
        "Forfeit": "both" if len(table.forfeits) > 1 else "".join(table.forfeits) or None,
        "Deck owner": table.deck_owner,
        "Slot": table.slot,
    }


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
            if text[:1] in tuple("0123456789.($#'\"") or first in ("true", "false") or dated:
                return f"'{text}"
        return text

    return "".join("\t".join(map(cell, row)) + "\n" for row in rows)
