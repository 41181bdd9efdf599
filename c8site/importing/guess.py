"""Guesses the roles that columns have in any shape: the names, the standings, and what tells events apart."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from c8site.formats.workbook.grid import CellRow, DateCell
from c8site.formats.workbook.read.classify import EMAIL, LABEL
from c8site.importing.blocks import Block
from c8site.importing.cells import (
    ChartNotation,
    is_date,
    read_chart_entry,
    read_dated_cell,
    read_outcome,
    read_place,
    read_points,
    says_nothing,
    without_time,
)
from c8site.importing.roles import SEATS, Shape, read_title
from c8site.names import name_key, squash
from c8site.parse.players import is_bye
from c8site.parse.round_names import is_stage, round_number

MOST_COLUMNS = 120
_SAMPLE = 400  # rows
_FIRST_NAME = re.compile("first|vor|pr[eé]n|nombre|imi|^name$|^nome$", re.I)
_PERIOD = re.compile("week|woche|semaine|semana|session|meeting|day|cube|league", re.I)


class MissingRoles(NamedTuple):
    """What a shape needs and no column gives."""

    what: str
    roles: tuple[str, ...]  # that would give it


@dataclass(eq=False)
class TableLayout:
    """The blocks that share a header, and how their columns are taken."""

    blocks: list[Block]
    shape: Shape
    roles: dict[int, str]  # by column; any other is ignored
    unsure: set[int] = field(default_factory=set)  # columns that decide results, and that no header vouches for
    lacks: MissingRoles | None = None

    @property
    def header(self) -> CellRow:
        return self.blocks[0].header

    @property
    def size(self) -> int:
        return sum(len(block.lines) for block in self.blocks)

    def columns(self, *roles: str) -> list[int]:
        return [column for role in roles for column, its in sorted(self.roles.items()) if its == role]

    def rows(self) -> Iterator[tuple[Block, int, CellRow]]:
        return ((block, line, block.sheet.rows[line]) for block in self.blocks for line in block.lines)


class LayoutGuess:
    """A layout that is being filled in, with a sample of its rows. The roles that it starts with stay."""

    def __init__(self, layout: TableLayout) -> None:
        self.layout, self.roles, self.given = layout, layout.roles, set(layout.roles)
        sample = (row for _, _, row in islice(layout.rows(), _SAMPLE))
        self.rows = [row for row in sample if not LABEL.fullmatch(next(iter(row.values())))]
        self.all = sorted({*layout.header, *(column for row in self.rows for column in row)})[:MOST_COLUMNS]

    @property
    def free(self) -> list[int]:
        return [column for column in self.all if column not in self.roles]

    @property
    def unknown(self) -> list[int]:
        """The free columns whose header suggests no role."""
        return [column for column in self.free if not read_title(self.title(column)).role]

    @cached_property
    def texts(self) -> list[int]:
        """The columns that could hold names."""
        return [n for n in self.all if len(self.cells(n)) * 2 >= len(self.rows) and self.holds(n, _could_be_name, 0.6)]

    def title(self, column: int) -> str:
        return self.layout.header.get(column, "")

    def cells(self, column: int) -> list[str]:
        """Lists a column's filled cells in the sample."""
        return [row[column] for row in self.rows if column in row and not says_nothing(row[column])]

    def holds(self, column: int, test: Callable[[str], object], share: float = 0.7) -> bool:
        """Tells whether most of a column's filled cells pass a test."""
        filled = self.cells(column)
        return bool(filled) and sum(bool(test(cell)) for cell in filled) >= share * len(filled)

    def titled(self, role: str, seat: int | None = 0) -> list[int]:
        """Gives the free columns whose header suggests a role, codes last. A seat of None stands for any."""
        titles = {column: read_title(self.title(column)) for column in self.free}
        found = [column for column, title in titles.items() if title.role == role and seat in (None, title.seat)]
        return sorted(found, key=lambda column: titles[column].is_id)

    def has(self, *roles: str) -> bool:
        """Tells whether a column has any of these roles."""
        return not set(roles).isdisjoint(self.roles.values())

    def guessed(self, role: str) -> list[int]:
        """Gives the columns that have a role which the organizer did not give them."""
        return [column for column in self.layout.columns(role) if column not in self.given]

    def give(self, role: str, columns: Iterable[int], unsure: bool = False) -> None:
        """Gives a role to the first free one of these columns, unless another has it already."""
        if not self.has(role) and (column := next((n for n in columns if n not in self.roles), None)):
            self.roles[column] = role
            self.layout.unsure.update([column] if unsure else ())


def _could_be_name(cell: str) -> bool:
    is_other = (len(cell) > 1 and read_outcome(cell)) or is_date(cell) or round_number(cell) or EMAIL.fullmatch(cell)
    return any(map(str.isalpha, cell)) and not (is_other or "://" in cell)


def guess_name_column(guess: LayoutGuess) -> None:
    """Finds the column of names, in a table with a row a player."""

    def fitness(column: int) -> tuple[bool, bool, bool, int]:
        is_second_best = bool(re.search("team|user", guess.title(column), re.I))
        is_code = read_title(guess.title(column)).is_id
        return column in guess.texts, not is_code, not is_second_best, len(set(guess.cells(column)))

    # A "Player 1" with no opponent is the first of a team, if the table has places.
    in_teams = guess.titled("Name", 1) if guess.titled("Place") and not guess.titled("Name", 2) else []
    guess.give("Name", sorted(filter(guess.cells, [*guess.titled("Name"), *in_teams]), key=fitness, reverse=True))
    if any(_FIRST_NAME.search(guess.title(column)) for column in guess.layout.columns("Name")):
        guess.give(
            "Last name", [*guess.titled("Last name"), *(n for n in guess.free if squash(guess.title(n)) == "nom")]
        )
    guess.give("Name", guess.titled("Last name"))
    others = (n for n in guess.unknown if n in guess.texts and not guess.holds(n, _names_a_number, 0.9))
    # A column of single letters only labels the rows.
    guess.give("Name", sorted(others, key=lambda n: -len({cell for cell in guess.cells(n) if cell[1:]})), unsure=True)
    if not guess.titled("Name", 2):  # a "Player 1" with no opponent
        guess.give("Name", (column for column in guess.titled("Name", 1) if column in guess.texts), unsure=True)
    guess.give("Shown as", guess.titled("Shown as"))
    if not guess.has("Name"):
        guess.layout.lacks = MissingRoles('the players ("Name")', ("Name",))


def _names_a_number(cell: str) -> bool:
    """Tells whether a cell is a wall chart's entry, such as `W12`, which has letters but is no name."""
    return bool((pairing := read_chart_entry(cell, ChartNotation())) and pairing.opponent.isdigit())


def guess_standings_columns(guess: LayoutGuess) -> None:
    """Finds the file's own places and points."""

    def is_place(cell: str) -> bool:
        return type(cell) is DateCell or bool(read_place(cell))

    # Beside a place, a "Rank" is mostly the one that a player came with.
    places = sorted(guess.titled("Place"), key=lambda column: squash(guess.title(column)) in ("rank", "ranking"))
    guess.give("Place", (column for column in places if guess.holds(column, is_place, 0.5)))
    scores = [column for column in guess.titled("Wins") if "score" in guess.title(column).lower()]
    totals = (*guess.titled("Points"), *scores)
    guess.give("Points", (column for column in totals if guess.holds(column, lambda c: read_points(c) is not None)))


def guess_event_columns(guess: LayoutGuess) -> None:
    """Finds what tells the events apart: a header says so, or without it a player would be in one round twice."""
    layout = guess.layout
    guess.give("Season", (column for column in guess.titled("Season") if not _is_about_players(guess, column)))
    guess.give("Date", (column for column in guess.titled("Date") if guess.holds(column, read_dated_cell, 0.5)))
    untitled = (column for column in guess.free if not re.search("birth|born|dob|geb", guess.title(column), re.I))
    guess.give("Date", (n for n in untitled if guess.holds(n, lambda cell: is_date(cell) and not cell.isdigit())))
    guess.give("Event", (n for n in guess.titled("Event") if guess.cells(n) and not _is_about_players(guess, n)))
    has_rounds = any(guess.holds(column, _is_round, 0.95) for column in layout.columns("Round"))
    found = _by_clashes(guess) if has_rounds or layout.shape != "match list" else _by_period(guess)
    guess.roles.update(dict.fromkeys(islice(found, 1), "Event"))
    if guess.given.isdisjoint(layout.columns("Event")):
        _guess_divisions(guess)


def _is_about_players(guess: LayoutGuess, column: int) -> bool:
    """Tells whether a column such as "Season" or "Draft" holds each player's total or deck, in a single ranking."""
    layout, parts = guess.layout, len(set(guess.cells(column)))
    if parts < 2 or len(layout.columns("Name")) != 1 or count_double_bookings(layout):
        return False
    if places := layout.columns("Place"):
        return sum(1 in (read_place(cell) or ()) for n in places for cell in guess.cells(n)) * 2 <= parts
    return parts * 2 > len(guess.rows)


def _is_round(cell: str) -> bool:
    return bool(cell.isdecimal() or round_number(cell) or is_stage(cell))


def _by_period(guess: LayoutGuess) -> Iterator[int]:
    """Gives the columns, such as a date or a week, that split a match list with no rounds into whole events."""
    layout = guess.layout
    unheaded = [n for n in guess.free if not layout.header and n in guess.texts and _stands_together(layout, n)]
    periods = [*unheaded, *guess.guessed("Date"), *(n for n in guess.free if _PERIOD.search(guess.title(n)))]
    # Under any other header, two values may be the stages of one event.
    others = (n for n in guess.unknown if len(set(guess.cells(n))) > 2 and not any(map(is_stage, guess.cells(n))))
    periods += [column for column in others if _stands_together(layout, column)]
    return (column for column in periods if not guess.has("Event") and _has_whole_events(guess, column))


def _by_clashes(guess: LayoutGuess) -> Iterator[int]:
    """Gives the columns without which players would be in one round, or one list of places, twice."""
    layout, dates = guess.layout, guess.guessed("Date")
    if not (clashes := count_double_bookings(layout)):
        return
    others = guess.free if clashes > 2 or layout.shape == "match list" else []  # one or two may be namesakes
    sizes = {column: len(set(_values(layout, column))) for column in (*dates, *guess.guessed("Season"), *others)}
    fitting = (column for column, size in sizes.items() if 1 < size <= layout.size / 2)
    for column in sorted(fitting, key=lambda column: (column not in dates, sizes[column]))[:12]:
        # An event's rows stand together, unless a date or a season tells them apart.
        is_together = column in guess.roles or _stands_together(layout, column)
        if is_together and count_double_bookings(layout, [column]) * 20 <= clashes:
            yield column


def _guess_divisions(guess: LayoutGuess) -> None:
    """Finds the columns that split an event further, into parts that are played or ranked apart."""
    layout = guess.layout
    for column in (*guess.guessed("Date"), *guess.free):
        if layout.shape == "placings":
            is_division = _has_own_places(layout, column)
        else:
            is_list = layout.shape == "match list" and column in guess.free
            is_division = is_list and _keeps_players_apart(layout, column) and _has_whole_events(guess, column)
        if is_division:
            guess.roles[column] = "Event"


def _has_own_places(layout: TableLayout, column: int) -> bool:
    """Tells whether a column splits placings into parts that each have their own first and second place."""
    events, places, last = layout.columns("Event", "Season"), layout.columns("Place"), dict[int, str]()
    parts: dict[tuple[object, ...], Counter[int]] = {}
    for block, _, row in layout.rows() if len(places) == 1 else ():
        last |= {n: name_key(row[n]) for n in (*events, column) if n in row}
        place = read_place(row.get(places[0], "")) or [0]
        parts.setdefault((block, *map(last.get, (*events, column))), Counter())[place[0]] += 1
    whole = sum(bool(times[1] > 1 or (times[1] and times[2])) for times in parts.values())
    return whole > len({key[:-1] for key in parts}) and whole >= 0.8 * len(parts)


def _values(layout: TableLayout, column: int) -> list[str]:
    return [without_time(row[column]) for _, _, row in layout.rows() if column in row]


def _stands_together(layout: TableLayout, column: int) -> bool:
    """Tells whether the rows that have one value in a column mostly follow one another."""
    values = _values(layout, column)
    return sum(a != b for a, b in pairwise(values)) <= 2 * (len(set(values)) + len(layout.blocks))


def _keeps_players_apart(layout: TableLayout, column: int) -> bool:
    """Tells whether a column splits an event into divisions, whose players never meet."""
    seats, events = _seats(layout), layout.columns("Event")
    division: dict[tuple[object, str], str] = {}  # by event and player
    for _, _, row in layout.rows():
        event, own = tuple(without_time(row.get(n, "")) for n in events), row.get(column, "")
        for name in (row[n] for n in seats if n in row and not is_bye(row[n])):
            if not own or division.setdefault((event, name), own) != own:
                return False
    return len({(event, own) for (event, _), own in division.items()}) > len({event for event, _ in division})


def _seats(layout: TableLayout) -> list[int]:
    return layout.columns("Name", "Player", "Both players", *SEATS) or layout.columns("Winner", "Loser")


def count_double_bookings(layout: TableLayout, more: Sequence[int] = ()) -> int:
    """Counts how often a player is twice in one round of an event, if `more` columns keep rows apart too."""
    seats, surnames, key = _seats(layout), layout.columns("Last name"), [*layout.columns("Event", "Round"), *more]
    seats = [*seats, *layout.columns("Number")]  # each section of a wall chart counts from 1
    seen: dict[object, tuple[list[str], int]] = {}  # by event, round and player: the names in that row, and the row
    count, last = 0, dict[int, str]()
    for block, line, row in layout.rows():
        last |= {n: without_time(row[n]) for n in key if n in row}
        names = [row[n] + "".join(row.get(m, "") for m in surnames) for n in seats if n in row and not is_bye(row[n])]
        for name in names:
            before, above = seen.get(where := (block, name, *map(last.get, key)), ([], 0))
            # The same match may stand again from the other side, or in the next row for its next game.
            is_same_match = names[1:] and (before == names[::-1] or (before, above) == (names, line - 1))
            count += bool(before and not is_same_match)
            seen[where] = names, line
    return count


def _has_whole_events(guess: LayoutGuess, column: int) -> bool:
    """Tells whether most of a column's values, such as dates, have four players or more who play more than once."""
    days: dict[object, Counter[str]] = {}
    for row in (row for row in guess.rows if column in row):
        players = days.setdefault(read_dated_cell(row[column]) or row[column], Counter())
        players.update(row[n] for n in _seats(guess.layout) if n in row)
    whole = sum(len(players) > 3 and players.total() >= 1.5 * len(players) for players in days.values())
    return len(days) > 1 and whole >= 0.8 * len(days)
