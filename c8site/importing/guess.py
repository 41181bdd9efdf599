"""Guesses a table's shape and the role of each column, from the headers and from what the cells hold."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, islice, pairwise

from c8site.formats.workbook.grid import CellRow, DateCell
from c8site.formats.workbook.read.classify import EMAIL, LABEL, is_own_title
from c8site.importing import cells
from c8site.importing.blocks import Block
from c8site.importing.roles import ROLES, Shape, read_title
from c8site.names import name_key, squash
from c8site.parse.players import is_bye
from c8site.parse.round_names import is_stage, round_in_heading, round_number
from c8site.parse.values import is_placeholder

_SAMPLE = 400  # rows
_MOST_COLUMNS = 120
_SCORE = re.compile(r"[0-9.,½ ]+([-:/][0-9.,½ ]+)*|-1")


@dataclass
class Layout:
    """The blocks that share a header, and how their columns are taken."""

    blocks: list[Block]
    shape: Shape
    roles: dict[int, str]  # by column; any other is ignored
    unsure: set[int] = field(default_factory=set)  # columns that decide results, and that no header vouches for
    lacks: str = ""  # what the shape needs and no column gives

    @property
    def header(self) -> CellRow:
        return self.blocks[0].header

    def columns(self, role: str) -> list[int]:
        return [column for column, its in sorted(self.roles.items()) if its == role]

    def rows(self) -> Iterator[tuple[Block, int, CellRow]]:
        return ((block, line, block.sheet.rows[line]) for block in self.blocks for line in block.lines)


def guess(blocks: list[Block], given: dict[int, str], shape: Shape | None = None) -> Layout:
    """Fills in what the organizer has not given. Results by round or by opponent outrank a column of places."""
    ways: dict[Shape, Callable[[_Guess], None]] = {
        "wall chart": _as_wall_chart,
        "crosstable": _as_crosstable,
        "match list": _as_match_list,
        "placings": _as_placings,
        "list of players": _as_players,
    }
    tried = []
    for each in [shape] if shape else ways:
        same = {"Name": "Player"} if each == "match list" else {"Player": "Name"}
        roles = {column: same.get(role, role) for column, role in given.items()}
        if shape or set(roles.values()) <= {"Ignore", *ROLES[each]}:
            tried.append(layout := Layout(blocks, each, roles))
            ways[each](_Guess(layout))
            if not layout.lacks or (each == "match list" and layout.columns("Player 2")):
                return layout
    return (
        tried[0]
        if given and tried
        else Layout(blocks, shape or "match list", dict(given), lacks=_NO_PLAYERS)
        if not shape
        else tried[0]
    )


_NO_PLAYERS = 'the players ("Player 1" and "Player 2")'


class _Guess:
    """A layout that is being filled in, with a sample of its rows."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.roles, self.header = layout, layout.roles, layout.header
        self.rows = [
            row for _, _, row in islice(layout.rows(), _SAMPLE) if not LABEL.fullmatch(next(iter(row.values())))
        ]
        self.all = sorted({*self.header, *(column for row in self.rows for column in row)})[:_MOST_COLUMNS]
        self.titles = {column: read_title(self.header.get(column, "")) for column in self.all}
        self.given = set(self.roles)

    @property
    def free(self) -> list[int]:
        return [column for column in self.all if column not in self.roles]

    def has(self, *roles: str) -> bool:
        return not set(roles).isdisjoint(self.roles.values())

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows if column in row and not is_placeholder(row[column])]

    def holds(self, column: int, test: Callable[[str], object], share: float = 0.7) -> bool:
        """Tells whether most of a column's filled cells pass a test."""
        filled = self.cells(column)
        return bool(filled) and sum(bool(test(cell)) for cell in filled) >= share * len(filled)

    def titled(self, role: str, seat: int | None = 0) -> list[int]:
        """Gives the free columns whose header suggests a role. A seat of None stands for any."""
        found = [n for n in self.free if self.titles[n].role == role and seat in (None, self.titles[n].seat)]
        return sorted(found, key=lambda column: self.titles[column].is_id)

    def give(self, role: str, columns: Iterable[int], unsure: bool = False) -> None:
        """Gives a role to the first of these columns, unless another has it already."""
        if not self.has(role) and (column := next((n for n in columns if n not in self.roles), None)):
            self.roles[column] = role
            self.layout.unsure.update([column] if unsure else ())

    @cached_property
    def texts(self) -> list[int]:
        """The columns that could hold names."""
        return [n for n in self.all if len(self.cells(n)) * 2 >= len(self.rows) and self.holds(n, _could_be_name, 0.6)]


def _could_be_name(cell: str) -> bool:
    is_word = (
        any(map(str.isalpha, cell)) and not (len(cell) > 1 and cells.read_result(cell)) and not cells.is_date(cell)
    )
    return is_word and not (EMAIL.fullmatch(cell) or "://" in cell or round_number(cell))


def _is_figure(cell: str) -> bool:
    return cells.read_figure(cell) is not None


def _give_name(it: _Guess) -> None:
    """Finds the column of names, in a table with a row a player."""

    def fitness(column: int) -> tuple[bool, bool, int]:
        is_team = bool(re.search("team|user", it.header.get(column, ""), re.I))
        return not it.titles[column].is_id, not is_team, len(set(it.cells(column)))

    titled = [column for column in it.titled("Name") if it.cells(column)]
    it.give("Name", sorted([n for n in titled if n in it.texts] or titled, key=fitness, reverse=True))
    if any(
        re.search("first|vor|pr[eé]n|nombre|imi|^name$|^nome$", it.header.get(n, ""), re.I)
        for n in it.layout.columns("Name")
    ):
        it.give("Last name", [*it.titled("Last name"), *(n for n in it.free if squash(it.header.get(n, "")) == "nom")])
    it.give("Name", it.titled("Last name"))
    others = (n for n in it.texts if not it.titles[n].role and not it.holds(n, cells.read_pairing, 0.9))
    it.give("Name", sorted(others, key=lambda n: -len(set(it.cells(n)))), unsure=True)
    it.give("Shown as", it.titled("Shown as"))
    it.layout.lacks = "" if it.has("Name") else 'the players ("Name")'


def _give_standings(it: _Guess) -> None:
    it.give(
        "Place",
        (n for n in it.titled("Place") if it.holds(n, lambda c: type(c) is DateCell or cells.read_place(c), 0.5)),
    )
    scores = [n for n in it.titled("Wins") if "score" in it.header[n].lower()]
    it.give("Points", (n for n in (*it.titled("Points"), *scores) if it.holds(n, _is_figure)))


def _as_players(it: _Guess) -> None:
    _give_name(it)
    it.layout.unsure.update(set(it.layout.columns("Name")) - it.given)  # it may be results that were not understood


def _as_placings(it: _Guess) -> None:
    _give_name(it)
    _give_standings(it)
    counts_up = (n for n in it.free if it.holds(n, cells.read_place, 0.9) and _starts_at_one(it.cells(n)))
    it.give(
        "Place",
        counts_up if it.has("Points") or it.header.keys() <= {*it.roles} or len(it.all) > 1 else (),
        unsure=True,
    )
    if not it.has("Place"):  # the order of the rows will do, if the organizer says so
        it.layout.unsure.update(set(it.layout.columns("Points")) - it.given)
        it.layout.lacks = it.layout.lacks or ("" if it.has("Points") else NO_PLACES)
    _give_events(it)


NO_PLACES = 'the places ("Place")'


def _starts_at_one(places: Sequence[str]) -> bool:
    firsts = [found[0] for found in map(cells.read_place, places[:6]) if found]
    return len(set(firsts)) > 1 and firsts[0] == 1 and firsts[:3] == sorted(firsts[:3])


def _as_wall_chart(it: _Guess) -> None:
    def names_opponent(cell: str) -> bool:
        pairing = cells.read_pairing(cell, signs)
        return bool(
            pairing
            and pairing.opponent
            and pairing.outcome != cells.OPEN
            and (pairing.opponent.isdigit() or name_key(pairing.opponent) in everyone)
        )

    signs = cells.uses_signs(cell for row in it.rows for cell in row.values())
    everyone = {name_key(cell) for column in it.texts for cell in it.cells(column)}
    count, groups = 0, _round_columns(it)
    for columns in groups:
        entries = [text for row in it.rows if (text := " ".join(row[n] for n in columns if n in row))]
        is_titled = _round_in_title(it.header.get(columns[0], "")) is not None
        named = [text for text in entries if names_opponent(text) and not _SCORE.fullmatch(text)]
        if len(named) > 1 and len(named) >= len(entries) * (0.3 if is_titled else 0.6) and count < 50:
            count += 1
            number = (_round_in_title(it.header.get(columns[0], "")) or count) if is_titled else count
            it.roles.update(dict.fromkeys(columns, f"Round {min(number, 50)}") if not it.has(f"Round {number}") else {})
    _give_name(it)
    it.layout.unsure.clear()  # each match stands twice, which bears out the guess
    if not any(role.startswith("Round ") for role in it.roles.values()):
        it.layout.lacks = 'the rounds ("Round 1", "Round 2" and so on)'
        return
    _give_number(it, signs)
    _give_standings(it)
    _give_events(it)


def _round_in_title(title: str) -> int | None:
    found = re.fullmatch(
        r"([0-9]{1,2})\.?|(?:r|rd|rnd|round|runde|ronde?a?)[ ._]*([0-9]{1,2})\b.*", title.replace("_", " "), re.I
    )
    return int(found[1] or found[2]) if found else round_number(title)


def _round_columns(it: _Guess) -> list[list[int]]:
    """Groups the columns of one round: its opponent, colour and result may each have a cell."""
    groups: list[list[int]] = []
    for column in it.free:
        first = _round_in_title(it.header.get(groups[-1][0], "")) if groups else None
        title = it.header.get(column, "")
        if (
            first
            and column == groups[-1][-1] + 1
            and len(groups[-1]) < 3
            and (not title or _round_in_title(title) == first)
        ):
            groups[-1].append(column)
        elif _round_in_title(title) or not it.titles[column].role:
            groups.append([column])
    return groups


def _give_number(it: _Guess, signs: bool) -> None:
    """Finds the numbers by which a wall chart's cells name the opponents, if they are not those of the rows."""
    block = it.layout.blocks[0]
    rows = [block.sheet.rows[line] for line in block.lines]
    rounds = [it.layout.columns(role) for role in set(it.roles.values()) if role.startswith("Round ")][:3]
    met = [
        [cells.read_pairing(" ".join(row[n] for n in columns if n in row), signs) for columns in rounds] for row in rows
    ]

    def agreement(column: int) -> int:
        numbers = [row.get(column, "").rstrip(".") or str(n) for n, row in enumerate(rows, 1)]
        seen = {(n, mine, p.opponent) for mine, its in zip(numbers, met, strict=True) for n, p in enumerate(its) if p}
        return sum((n, other, mine) in seen for n, mine, other in seen)

    numbers = [n for n in it.free if it.holds(n, lambda cell: cell.rstrip(".").isdecimal())]
    best = max([*it.titled("Number"), 0, *numbers], key=agreement)  # 0 stands for the order of the rows
    it.give("Number", [best])


def _as_crosstable(it: _Guess) -> None:
    _give_name(it)
    it.layout.unsure.clear()
    block, name = it.layout.blocks[0], next(iter(it.layout.columns("Name")), 0)
    rows = [row for line in block.lines if name in (row := block.sheet.rows[line]) and not LABEL.fullmatch(row[name])]
    names, size = {name_key(row[name]) for row in rows}, len(rows)

    def is_result(cell: str) -> bool:
        return type(cell) is DateCell or bool(cells.read_results(cell)) or (cells.read_figure(cell) or 0) > 0

    def is_grid(start: int) -> bool:
        """Tells whether these columns are a square of results, with nothing on its diagonal."""
        others = [row[start + m] for n, row in enumerate(rows) for m in range(size) if m != n and start + m in row]
        diagonal = {row.get(start + n, "").lower() for n, row in enumerate(rows)}
        is_empty = all(
            cell in ("0", "×", "●") or not is_result(cell) or cells.read_result(cell) in (cells.OPEN, cells.FORFEITED)
            for cell in diagonal
        )
        return (
            is_empty and len(diagonal) < 3 and len(others) >= size and sum(map(is_result, others)) >= len(others) * 0.8
        )

    across = [n for n in it.free if name_key(it.header.get(n, "")) in names]
    if len(across) < 3 and 2 < size <= _MOST_COLUMNS:
        starts = (
            n
            for n in range(name + 1, max(it.all) - size + 3)
            if not it.titles.get(n, it.titles[name]).role or n not in it.titles
        )
        across = next(([*range(start, start + size)] for start in starts if is_grid(start)), [])
        if any(it.titles[n].role for n in across if n in it.titles):
            across = []
    if len(across) > 2:
        it.roles.update({column: "Opponent" for column in across if column not in it.roles})
    if not it.has("Opponent"):
        it.layout.lacks = 'the results against each player ("Opponent")'
    it.give("Number", it.titled("Number"))
    _give_standings(it)
    it.give("Date", it.titled("Date"))


def _as_match_list(it: _Guess) -> None:
    _give_players(it)
    by_seat = it.has("Player")
    for role in ("Draws", "Forfeit", "Sudden death", "Deck owner", "Slot", *(f"Game {n}" for n in range(1, 10))):
        it.give(role, it.titled(role))
    for role in ("Game points", "Cards"):
        _give_each(it, role, it.titled(role, None), by_seat)
    it.give("Round", sorted(it.titled("Round"), key=lambda n: it.titles[n].is_id or not it.cells(n)))
    it.give("Table", it.titled("Table"))
    if not it.has("Player", "Player 1", "Player 2", "Loser"):
        it.layout.lacks = _NO_PLAYERS
        return
    _give_results(it, by_seat)
    if by_seat:
        it.give(
            "Table", (n for n in it.free if re.fullmatch("(match|game|pod)(id|no|#)?", squash(it.header.get(n, ""))))
        )
    if not it.has("Player", "Loser") and not (it.has("Player 1") and it.has("Player 2")):
        it.layout.lacks = _NO_PLAYERS
    elif it.has("Loser") and not it.has("Winner", "Player 1"):
        it.layout.lacks = 'the winners ("Winner")'
    elif it.has("Wins 1") != it.has("Wins 2"):
        it.layout.lacks = f'the other player\'s games ("Wins {1 + it.has("Wins 1")}")'
    elif not it.has("Wins 1", "Wins", "Result", "Winner", "Loser", "Game 1"):
        it.layout.lacks = 'the results ("Wins 1" and "Wins 2", "Result" or "Winner")'
    elif by_seat and not _shares_tables(it):
        it.layout.lacks = 'the opponents ("Player 2"), or the table that players share ("Table")'
    _give_events(it)
    _give_round(it)


def _give_players(it: _Guess) -> None:
    def overlap(pair: Sequence[int]) -> int:
        """Counts the names that two columns share, if a row does not have one name in both."""
        first, second = ({name_key(cell) for cell in it.cells(column)} for column in pair)
        is_apart = sum(row.get(pair[0], 0) == row.get(pair[1]) for row in it.rows) * 20 <= len(it.rows)
        return len(first & second) if is_apart and len(first & second) * 4 >= len(first | second) else 0

    if it.has("Player"):
        return
    for role, seat in (("Player 1", 1), ("Player 2", 2), ("Winner", 3), ("Loser", 4)):
        it.give(role, sorted(it.titled("Name", seat), key=lambda n: n not in it.texts))
    if it.has("Winner") and it.has("Loser") and not it.has("Player 2"):
        return
    plain = [n for n in it.titled("Name") if n in it.texts]
    if it.has("Player 1", "Player 2"):
        it.give("Player 1", plain)
        it.give("Player 2", plain)
    alike = [pair for pair in combinations(plain, 2) if it.header[pair[0]] == it.header[pair[1]]]
    known = [*it.layout.columns("Player 1"), *it.layout.columns("Player 2")]
    others = [n for n in it.texts if n in known or (n in it.free and not is_own_title(it.header.get(n, "")))][:20]
    pairs = [pair for pair in combinations(others, 2) if set(known) <= set(pair)]
    if pair := alike[0] if alike else max(filter(overlap, pairs), key=overlap, default=()):
        it.give("Player 1", pair, unsure=not alike)
        it.give("Player 2", pair, unsure=not alike)
    elif not it.has("Player 1", "Player 2"):
        it.give("Player", plain)


def _give_each(it: _Guess, role: str, columns: Sequence[int], by_seat: bool, unsure: bool = False) -> None:
    """Gives a role to a column for each player. With no seat in their headers, they are in the players' order."""
    if by_seat:
        it.give(role, columns)
        return
    for seat in (1, 2):
        sides = (seat,) if it.has("Player 1") else (seat, seat + 2)
        it.give(f"{role} {seat}", (n for n in columns if it.titles[n].seat in sides), unsure)
    plain = sorted(n for n in columns if not it.titles[n].seat and n not in it.roles)
    if len(plain) > 1 or it.has(f"{role} 1", f"{role} 2"):
        for seat in (2, 1) if it.layout.columns("Player 2") < it.layout.columns("Player 1") else (1, 2):
            it.give(f"{role} {seat}", plain, unsure)


def _give_results(it: _Guess, by_seat: bool) -> None:
    seats = [*it.layout.columns("Player 1"), *it.layout.columns("Player 2")]

    def share(column: int, test: Callable[[str, list[str]], object]) -> float:
        rows = [row for row in it.rows if column in row and not any(map(is_bye, row.values()))]
        return sum(bool(test(row[column], [row.get(n, "") for n in seats])) for row in rows) / max(len(rows), 1)

    def is_score(cell: str) -> bool:
        return type(cell) is DateCell or (not _is_figure(cell) and cells.read_result(cell) is not None)

    def is_games(cell: str) -> bool:
        return cells.from_sides([cell, "0"]) is not None or cell in ("L", "l")

    it.give("Result", it.titled("Result"))
    it.give("Result", it.titled("Result", 1))
    it.give("Result", (n for n in it.titled("Wins") if it.holds(n, lambda c: is_score(c) and len(c) > 2)))
    is_scored = any(
        it.holds(n, lambda cell: len(cell) > 2 and re.search("[0-9½]", cell)) for n in it.layout.columns("Result")
    )
    figures = [n for n in it.titled("Wins", None) if it.holds(n, is_games) or not it.cells(n)]
    # Beside a result, a score is each player's total so far.
    figures = [
        n
        for n in figures
        if not (
            it.has("Result")
            and "score" in it.header[n].lower()
            and (is_scored or not it.cells(it.layout.columns("Result")[0]))
        )
    ]
    _give_each(it, "Wins", figures, by_seat)
    if not by_seat and (losses := it.titled("Losses")) and figures:
        it.give("Wins 1", figures)
        it.give("Wins 2", losses)
    if by_seat:
        it.give("Winner", it.titled("Name", 3))
    if it.has("Result", "Wins", "Game 1") or by_seat or (it.has("Wins 1") and it.has("Wins 2")):
        return
    unknown = [n for n in it.free if not it.titles[n].role and not is_own_title(it.header.get(n, ""))]
    it.give("Winner", (n for n in unknown if share(n, lambda cell, names: cell in names) > 0.5), unsure=True)
    results = (
        n
        for n in unknown
        if share(n, lambda c, names: not _is_figure(c) and cells.read_result(c, names) not in (None, cells.OPEN)) > 0.7
    )
    it.give("Result", results, unsure=not it.has("Winner"))
    if not it.has("Result") and not (it.has("Winner") and not it.layout.unsure):
        _give_scores_by_cells(it, [*figures, *it.titled("Points", None), *unknown])


def _give_scores_by_cells(it: _Guess, columns: list[int]) -> None:
    """Takes the two columns of figures that most often read as a score, or else one of 1, 0 and ½."""

    def likeness(pair: tuple[int, int]) -> tuple[int, int]:
        outcomes = (cells.from_sides([row.get(n, "") for n in pair]) for row in it.rows)
        scores = [sorted(outcome.score) for outcome in outcomes if outcome]
        return sum(score in ([0, 2], [1, 2], [0, 1], [1, 1], [], [0, 3]) for score in scores), pair[0] - pair[1]

    figures = sorted(
        {n for n in (*columns, *it.layout.columns("Wins 1"), *it.layout.columns("Wins 2")) if it.holds(n, _is_figure)}
    )
    figures = [n for n in figures if not _fits_as_round(it, n) and len(set(it.cells(n))) < max(5, len(it.rows) * 0.9)][
        :20
    ]
    if pair := max(combinations(figures, 2), key=likeness, default=None):
        _give_each(it, "Wins", pair, False, unsure=True)
    else:
        it.give("Result", (n for n in figures if it.holds(n, cells.read_result, 0.9)), unsure=True)


def _shares_tables(it: _Guess) -> bool:
    """Tells whether, with a row a seat, the rows stand in tables and players come again."""
    names = Counter(cell for column in it.layout.columns("Player") for cell in it.cells(column))
    is_pad = it.has("Game 1", "Round") or any(block.round for block in it.layout.blocks)
    return it.has("Table") and (is_pad or max(names.values(), default=0) > 1)


def _clashes(it: _Guess, more: Sequence[int] = (), rounds: Sequence[int] | None = None) -> int:
    """Counts how often a player would be twice in one round of an event, if `more` columns told events apart too."""
    layout = it.layout
    sides = (
        ("Player 1", "Player 2", "Player", "Name")
        if not layout.columns("Loser") or it.has("Player 1")
        else ("Winner", "Loser")
    )
    seats = [column for role in sides for column in layout.columns(role)]
    key = [*layout.columns("Event"), *more, *(layout.columns("Round") if rounds is None else rounds)]
    surnames = layout.columns("Last name")
    seen: dict[object, tuple[list[str], int]] = {}  # by event, round and player: the names in that row, and the row
    count, last = 0, dict[int, str]()
    for block, line, row in layout.rows():
        last |= {n: cells.without_time(row[n]) for n in key if n in row}
        names = [row[n] + "".join(row.get(m, "") for m in surnames) for n in seats if n in row and not is_bye(row[n])]
        for name in names:
            before, above = seen.get(where := (block, name, *map(last.get, key)), ([], 0))
            # The same match may stand again from the other side, or in the next row for its next game.
            count += bool(before) and not (
                names[1:] and (before == names[::-1] or (before, above) == (names, line - 1))
            )
            seen[where] = names, line
    return count


def _give_events(it: _Guess) -> None:
    """Finds what tells the events apart: a header says so, or without it a player would be in a round twice."""
    it.give("Season", it.titled("Season"))
    it.give("Date", (n for n in it.titled("Date") if it.holds(n, cells.is_date, 0.5)))
    it.give(
        "Date",
        (
            n
            for n in it.free
            if it.holds(n, lambda cell: cells.is_date(cell) and not cell.isdigit())
            and not re.search("birth|born|dob", it.header.get(n, ""), re.I)
        ),
    )
    it.give("Event", (n for n in it.titled("Event") if it.cells(n)))
    layout, dates = it.layout, [n for n in it.layout.columns("Date") if n not in it.given]
    has_rounds = layout.shape != "match list" or any(
        it.holds(n, lambda cell: cell.isdecimal() or round_number(cell) or is_stage(cell), 0.95)
        for n in layout.columns("Round")
    )
    if not has_rounds:
        if dates and not it.has("Event") and _has_event_a_day(it, dates[0]):
            it.roles[dates[0]] = "Event"
        return
    if len(layout.blocks) > _MOST_COLUMNS or not (clashes := _clashes(it)):
        return
    total = sum(len(block.lines) for block in layout.blocks)
    candidates = [*dates, *(n for n in layout.columns("Season") if n not in it.given), *it.free]
    sizes = {n: len({cells.without_time(row[n]) for _, _, row in layout.rows() if n in row}) for n in candidates}
    for column in sorted(
        (n for n in candidates if 1 < sizes[n] <= total / 2), key=lambda n: (n not in dates, sizes[n])
    )[:12]:
        if _clashes(it, [column]) * 20 <= clashes and _runs(it, column) <= 2 * sizes[column] + 2 * len(layout.blocks):
            it.roles[column] = "Event"
            return


def _runs(it: _Guess, column: int) -> int:
    """Counts how often a column's value changes. An event's rows stand together, unless a date tells them apart."""
    if it.roles.get(column) in ("Date", "Season"):
        return 0
    values = [row[column] for _, _, row in it.layout.rows() if column in row]
    return sum(one != other for one, other in pairwise(values))


def _has_event_a_day(it: _Guess, column: int) -> bool:
    """Tells whether most of the dates have four players or more, who play more than once."""
    seats = [n for role in ("Player 1", "Player 2", "Player", "Winner", "Loser") for n in it.layout.columns(role)][:2]
    days: dict[object, Counter[str]] = {}
    for row in (row for row in it.rows if column in row):
        days.setdefault(cells.read_date(row[column], True) or row[column], Counter()).update(
            row[n] for n in seats if n in row
        )
    full = sum(len(day) > 3 and day.total() >= 1.5 * len(day) for day in days.values())
    return len(days) > 1 and full >= 0.8 * len(days)


def _fits_as_round(it: _Guess, column: int) -> bool:
    values = it.cells(column)
    is_counted = (
        len(values) == len(it.rows) > len(set(values)) > 1 and "1" in values and all(map(str.isdecimal, values))
    )
    return is_counted and "0" not in values and not _clashes(it, rounds=[column])


def _give_round(it: _Guess) -> None:
    """Finds rounds under an unknown header: they have names such as "Final", or numbers in which nobody plays twice."""
    if it.has("Round") or it.layout.lacks:
        return
    unknown = [n for n in it.free if not it.titles[n].role]
    it.give(
        "Round", (n for n in unknown if it.holds(n, lambda c: not c.isdigit() and (round_in_heading(c) or is_stage(c))))
    )
    if not it.has("Round"):
        it.give("Round", (n for n in unknown[:20] if _fits_as_round(it, n)))
