"""Imports a crosstable: the players down and across, and in each cell the row's result against the column."""

import re
from collections.abc import Sequence
from itertools import pairwise

from c8site.formats.workbook.grid import CellRow, DateCell
from c8site.formats.workbook.read.classify import LABEL
from c8site.importing.cells import (
    FORFEITED,
    OPEN,
    WON,
    Outcome,
    is_number,
    outcome_of_figures,
    read_outcomes,
    says_nothing,
)
from c8site.importing.draft import DraftEvent, DraftMatch, RoleRow, join_entries, report_unreadable
from c8site.importing.guess import (
    MOST_COLUMNS,
    LayoutGuess,
    MissingRoles,
    guess_event_columns,
    guess_name_column,
    guess_standings_columns,
)
from c8site.importing.placings import read_entrants
from c8site.importing.roles import read_title
from c8site.names import name_key
from c8site.parse.tree import Text
from c8site.problems import Problems

Grid = dict[tuple[int, int], Text]  # by the index of the row's player, and of the column's
_OWN_CELL = re.compile(r"[xX*■]+")


def guess_crosstable(guess: LayoutGuess) -> None:
    """Guesses the roles of a crosstable's columns. The opponents go by name, by number, or by their order."""
    guess_name_column(guess)
    guess.layout.unsure.clear()  # each match stands twice, which bears out the guess
    block, name = guess.layout.blocks[0], next(iter(guess.layout.columns("Name")), 0)
    rows = [row for line in block.lines if name in (row := block.sheet.rows[line]) and not LABEL.fullmatch(row[name])]
    names = {name_key(row[name]) for row in rows}
    by_name = [column for column in guess.free if name_key(guess.title(column)) in names]
    across = by_name if len(by_name) > 2 else _by_number(guess, rows) or _by_position(guess, rows, name)
    if across and not guess.has("Opponent"):
        width = min(b - a for a, b in pairwise(across))  # a score may take a cell for each figure
        spread = (n for at in across for n in range(at, at + width) if guess.title(n) in ("", guess.title(at)))
        guess.roles.update({column: "Opponent" for column in spread if column not in guess.roles})
    if not guess.has("Opponent"):
        guess.layout.lacks = MissingRoles('the results against each player ("Opponent")', ("Opponent",) * 3)
        return
    guess.give("Number", guess.titled("Number"))
    guess_standings_columns(guess)
    guess_event_columns(guess)
    if len(rows) > len(across) > 0 and (marked := _own_columns(rows, across)):  # groups below one header
        groups = marked.count(across[0])
        guess.give("Event", (n for n in guess.free if len(set(guess.cells(n))) == groups > 1))


def _by_number(guess: LayoutGuess, rows: list[CellRow]) -> list[int]:
    """Finds the square under the headers 1, 2, 3 and so on."""
    columns: list[int] = []
    for column in guess.free:
        columns += [column] if guess.title(column).rstrip(".") == str(len(columns) + 1) else []
    is_everyone = len(columns) == len(rows) or (len(columns) < len(rows) and columns and len(rows[len(columns)]) < 3)
    is_grid = len(columns) > 2 and ((is_everyone and _is_square(rows, columns)) or _own_columns(rows, columns))
    return columns if is_grid else []


def _own_columns(rows: list[CellRow], columns: Sequence[int]) -> list[int]:
    """Finds each row's own column by a mark such as `X`, since the rows may have been sorted, or be several groups."""
    marks = [[n for n in columns if _OWN_CELL.fullmatch(row.get(n, ""))] for row in rows]
    is_marked = all(len(each) == 1 for each in marks) and {each[0] for each in marks} == set(columns[: len(rows)])
    return [each[0] for each in marks] if is_marked else []


def _by_position(guess: LayoutGuess, rows: list[CellRow], name: int) -> list[int]:
    """Finds the square under short names or letters, which are then in the order of the rows."""
    starts = range(name + 1, max(guess.all) - len(rows) + 3) if 2 < len(rows) <= MOST_COLUMNS else ()
    for columns in (range(start, start + len(rows)) for start in starts):
        is_titled = any(len(guess.title(n)) > 1 and read_title(guess.title(n)).role for n in columns)
        if not is_titled and _is_square(rows, columns):
            return list(columns)
    return []


def _is_square(rows: list[CellRow], columns: Sequence[int]) -> bool:
    """Tells whether these columns are a square of results with one mark, or nothing, all along its diagonal."""

    def is_result(cell: str) -> bool:
        return type(cell) is DateCell or bool(read_outcomes(cell)) or is_number(cell)

    def is_mark(cell: str) -> bool:
        return cell in ("0", "×", "●") or not is_result(cell) or set(read_outcomes(cell) or [WON]) <= {OPEN, FORFEITED}

    own = list(zip(rows, columns, strict=False))
    diagonal = {row.get(column, "").lower() for row, column in own}
    others = [row[n] for row, column in own for n in columns if n != column and n in row]
    is_filled = len(others) >= len(columns) and sum(map(is_result, others)) >= len(others) * 0.8
    return is_filled and len(diagonal) < 3 and all(map(is_mark, diagonal))


def read_crosstable(draft: DraftEvent, problems: Problems) -> None:
    """Reads a crosstable's players and matches. Each match stands twice, and the two must agree."""
    read_entrants(draft, problems)
    grid = _grid(draft, problems)
    # Where a cell can be a bare 2, each is its own player's half of the score.
    has_halves = any(is_number(cell.text) and not read_outcomes(cell.text) for cell in grid.values())
    for one, other in sorted({(min(pair), max(pair)) for pair in grid}):
        cells = [grid.get(pair) or Text("", draft.entrants[pair[0]].place) for pair in ((one, other), (other, one))]
        texts = [cell.text for cell in cells]
        names = (draft.entrants[one].name, draft.entrants[other].name)
        mine, theirs = read_outcomes(texts[0], names), read_outcomes(texts[1], names[::-1])
        if has_halves and all(map(is_number, texts)):
            outcomes = [outcome_of_figures(texts) if set(texts) != {"0"} else OPEN]
        elif mine is None or theirs is None:
            report_unreadable(cells[mine is not None], "a result", problems)
            continue
        else:
            outcomes = (
                _meetings(mine, theirs, draft.meets_twice) if all(texts) or not says_nothing("".join(texts)) else []
            )
        if None in outcomes:
            draft.report_disagreement(one, other, cells, problems)
        draft.matches += [DraftMatch(names, each, cells[0].place) for each in outcomes if each and each != OPEN]
    draft.take_out_byes()


def _meetings(mine: list[Outcome], theirs: list[Outcome], meets_twice: bool) -> list[Outcome | None]:
    """Joins two players' cells. Two meetings may stand in both, in either order, or one in each."""
    if meets_twice and len(mine) == len(theirs) == 1:
        return [mine[0], theirs[0].turned()]
    mine, theirs = ([*its, OPEN][: max(len(mine), len(theirs))] for its in (mine, theirs))
    orders = (list(map(join_entries, mine, order)) for order in (theirs, theirs[::-1]))
    return next((outcomes for outcomes in orders if None not in outcomes), [None])


def _grid(draft: DraftEvent, problems: Problems) -> Grid:
    """Collects each filled cell of the square, by the two players that it is about."""
    header, known, size = draft.rows[0].block.header, draft.numbering(), len(draft.entrants)
    groups: list[list[int]] = []  # each opponent's columns
    for column in (columns := draft.rows[0].columns["Opponent"]):
        if groups and header.get(column) in (None, header.get(groups[-1][0])) and len(columns) > size:
            groups[-1].append(column)
        else:
            groups.append([column])
    seats = [known.get(name_key(header.get(group[0], "")).rstrip("."), -1) for group in groups]
    if len(set(own := _own_columns([row.cells for row in draft.rows], columns))) == size:
        groups, seats = [[column] for column in own], list(range(size))
    if -1 in seats or len(set(seats)) < len(seats):
        if len(groups) != size:
            fault = f"there are {size} players, but {len(groups)} columns of opponents."
            problems.error(draft.place, "unknown-headers", fault, "Head each with a player's name or number.")
            return {}
        seats = list(range(size))
    parts = {
        (n, seat): (row, filled)
        for n, row in enumerate(draft.rows[:size])
        for seat, group in zip(seats, groups, strict=True)
        if seat != n and (filled := [column for column in group if column in row.cells])
    }
    texts = {row.cells[column] for row, filled in parts.values() for column in filled}
    return {pair: _as_one_cell(row, filled, texts) for pair, (row, filled) in parts.items()}


def _as_one_cell(row: RoleRow, columns: list[int], all_texts: set[str]) -> Text:
    """Joins an opponent's cells into a score, or into two results where no figure in the table is more than 1."""
    texts = [row.cells[column] for column in columns]
    text = texts[0] if len(texts) == 1 else ("-" if "2" in all_texts and len(texts) == 2 else " ").join(texts)
    if not all_texts.isdisjoint(("10", "11", "½½", "½0", "½1", "0½")) and re.fullmatch("[01½]{1,2}", text):
        text = " ".join(text.zfill(2))  # two results with no gap, of which a spreadsheet drops a leading 0
    return Text(text, row.block.sheet.at(row.line, columns[0]))
