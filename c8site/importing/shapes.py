"""Reads the rows of each shape into drafts of events: who played whom, or who came where."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from c8site.formats.signup import names_under
from c8site.formats.workbook.grid import BrokenCell, CellRow, DateCell
from c8site.formats.workbook.read.classify import LABEL
from c8site.importing import cells
from c8site.importing.blocks import Block
from c8site.importing.cells import BOTH_FORFEITED, DRAW, DRAWN, FORFEITED, OPEN, WALK_OVER, WON, Outcome
from c8site.importing.guess import Layout
from c8site.importing.roles import Shape, read_title
from c8site.names import clean, name_key, squash
from c8site.parse import limits
from c8site.parse.players import is_bye
from c8site.parse.tree import Items, Node, Text
from c8site.parse.values import YES, is_placeholder, whole
from c8site.problems import Place, Problems, column_letters
from c8site.wording import quoted


class Row(NamedTuple):
    """A row whose cells are asked for by their roles."""

    block: Block
    line: int
    cells: CellRow
    columns: dict[str, list[int]]  # by role

    def get(self, role: str) -> str:
        if role not in self.columns:
            return ""
        found = [self.cells[column] for column in self.columns[role] if column in self.cells]
        return found[0] if len(found) == 1 else " ".join(found)

    def at(self, *roles: str) -> Place:
        """Gives the place of the first of these roles that the table has."""
        column = next((self.columns[role][0] for role in roles if role in self.columns), next(iter(self.cells)))
        return self.block.sheet.at(self.line, column)

    @property
    def round(self) -> str:
        return self.get("Round") if "Round" in self.columns else self.block.round

    def text(self, role: str) -> Text:
        return Text(self.get(role), self.at(role))


class Match(NamedTuple):
    players: tuple[str, ...]  # only one for a bye
    outcome: Outcome
    place: Place
    round: str = ""  # as it is written
    more: tuple[tuple[str, Node], ...] = ()  # further keys of its table, which the parser reads


class Entrant(NamedTuple):
    """A player, with what the file itself says of them."""

    name: str
    place: Place
    rank: int | None = None
    points: float | None = None
    shown_as: str = ""


@dataclass
class Draft:
    """One event's rows, and what has been read from them."""

    layout: Layout
    label: str  # what tells it from the file's other events
    rows: list[Row] = field(default_factory=list)
    entrants: list[Entrant] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    meets_twice: bool = False

    @property
    def place(self) -> Place:
        return self.rows[0].at("Event", "Name", "Player 1")


def _cell(place: Place) -> str:
    return f"{column_letters(place.column)}{place.line}"


def _unreadable(cell: str, place: Place, what: str, problems: Problems) -> None:
    if type(cell) is BrokenCell:
        problems.error(place, "bad-cell", cell)
    elif type(cell) is DateCell:
        fault = f"the spreadsheet has turned this into a date ({cell}), which can't be turned back."
        problems.error(place, "became-date", fault, "Format the cells as text, and type them again.")
    else:
        problems.error(
            place, "bad-score", f"{quoted(cell)} is not {what}. Correct it, or give its column another role."
        )


def _left_out(place: Place, what: str, problems: Problems) -> None:
    problems.warn(place, "left-out", f"{what} is left out, since c8site has no way to say that.")


def read_match_list(draft: Draft, problems: Problems) -> None:
    """Reads a row a match, or a row a seat."""
    columns, rows = draft.rows[0].columns, draft.rows
    codes = {cells.read_figure(row.get("Result")) for row in rows}
    results = [cells.read_result(row.get("Result")) for row in rows] if "Winner" in columns else []
    habits = _Habits(2 in codes and codes <= {0, 1, 2, 3, None}, all(r is None or r.leader != 1 for r in results))
    tables: dict[tuple[str, object], list[Row]] = {}
    round_, table = "", ""
    for row in rows:
        round_, table = row.round or round_, row.get("Table") or table
        is_seat = "Player" in columns and not (is_bye(row.get("Table")) or is_bye(row.get("Result")))
        tables.setdefault((round_, table if is_seat else id(row)), []).append(row)
    for key, seats in tables.items():
        match = _from_seats(seats, problems) if "Player" in columns else _from_row(seats[0], habits, problems)
        if match:
            draft.matches.append(match._replace(round=key[0]))


class _Habits(NamedTuple):
    """How a match list writes its results, which only all of its rows can show."""

    seat_codes: bool  # the result is 1 or 2, for the player who won
    winner_first: bool  # a score starts with the winner's games, whichever player that is


def _from_row(row: Row, habits: _Habits, problems: Problems) -> Match | None:
    roles = ("Player 1", "Player 2") if "Player 1" in row.columns else ("Winner", "Loser")
    names, result = [clean(row.get(role)) for role in roles], row.get("Result")
    for role in (role for role in roles if type(row.get(role)) in (BrokenCell, DateCell)):
        _unreadable(row.get(role), row.at(role), "a name", problems)
    seated = [seat for seat, name in enumerate(names) if not _is_nobody(name)]
    sides = [row.get("Wins 1"), row.get("Wins 2")]
    if len(seated) < 2:
        said = cells.read_result(result) if result else cells.from_sides(sides)
        said = said.turned() if said and seated == [1] else said
        return _alone(row, roles[seated[0]], names[1 - seated[0]], said, problems) if seated else None
    if habits.seat_codes:
        result = {"1": "W", "2": "L", "0": "D", "3": "D", "x": "D"}.get(str(whole(result) or result).lower(), result)
    drawn = int(cells.read_figure(row.get("Draws")) or 0)
    by_sides, by_result = cells.from_sides(sides, drawn), cells.read_result(result, names) if result != "-" else OPEN
    if by_sides is None or by_result is None:
        role = "Result" if by_sides else "Wins 1" if cells.from_sides([sides[0], "0"]) is None else "Wins 2"
        _unreadable(row.get(role), row.at(role), "a result", problems)
        return None
    if by_sides.leader not in (None, DRAW) and by_result.winner not in (None, by_sides.leader):
        problems.error(row.at("Result"), "contradiction", "this and the games won have different winners. Correct one.")
    outcome = by_result if by_result.score or by_result.absent or by_sides == OPEN else by_sides
    outcome = outcome._replace(drawn_games=outcome.drawn_games or drawn, named=_first(by_result.named, outcome.named))
    games = (
        [cells.read_result(text, names) for n in range(1, 10) if (text := row.get(f"Game {n}"))]
        if "Game 1" in row.columns
        else []
    )
    if games and not outcome.score and all(games):
        won = [game.winner for game in games if game]
        outcome = outcome._replace(score=(won.count(0), won.count(1)), drawn_games=won.count(DRAW))
    if roles[0] == "Winner":
        is_level = outcome.leader == DRAW and (any(outcome.score) or drawn)
        outcome = outcome.turned() if outcome.leader == 1 and by_result.score else outcome
        outcome = outcome if is_level or outcome.named == DRAW else outcome._replace(named=0)
    elif (named := _named_winner(row, names, problems)) is not None:
        is_turned = habits.winner_first and by_result.score and named == 1
        outcome = (outcome.turned() if is_turned else outcome)._replace(named=named)
    more: dict[str, Node] = {
        squash(role): row.text(role) for role in _PLAIN_KEYS if role in row.columns and row.get(role)
    }
    for role in ("Game points", "Cards"):
        if any(figures := [row.get(f"{role} 1"), row.get(f"{role} 2")]):
            more[squash(role)] = _figures(figures, row.at(f"{role} 1"))
    if forfeit := name_key(row.get("Forfeit")):
        absent = {
            n
            for n in (0, 1)
            if forfeit in (name_key(names[n]), "both", "all") or (forfeit in YES and outcome.winner == 1 - n)
        }
        outcome = Outcome(absent=frozenset(absent)) if absent else outcome
    return Match(tuple(names), outcome, row.at(roles[0]), more=tuple(more.items()))


_PLAIN_KEYS = ("Table", "Slot", "Sudden death", "Deck owner")


def _first(*seats: int | None) -> int | None:
    return next((seat for seat in seats if seat is not None), None)


def _is_nobody(name: str) -> bool:
    is_dash = is_placeholder(name or "-") and not name.isalpha()
    return is_dash or is_bye(name) or name.lower() in ("tbd", "not paired", "nicht ausgelost", "n/a", "null", "nan")


def _figures(figures: Sequence[str], place: Place) -> Node:
    lost = next((figure for figure in figures if name_key(figure) in ("?", "unknown")), None)
    return Text(lost, place) if lost else Items([Text(figure or "0", place) for figure in figures], place)


def _alone(row: Row, role: str, opponent: str, said: Outcome | None, problems: Problems) -> Match | None:
    """Reads a row with one player: a bye, a round that they missed, or a note."""
    name, is_called_so = (
        clean(row.get(role)),
        any(re.search(r"\bbye\b", text[:200], re.I) for text in row.cells.values()),
    )
    is_called_so = is_called_so or is_bye(opponent)
    is_half = "half" in opponent.lower() or "½" in row.get("Result") or (said and (said == DRAWN or 0.5 in said.score))
    if is_half:
        _left_out(row.at(role), f"{name}'s half-point bye", problems)
    is_lost = (said and said.winner == 1 and said != FORFEITED) or re.search(
        "zero|paired|ausgelost|tbd", opponent, re.I
    )
    has_bye = is_called_so or (said and said.winner == 0) or ("Round" in row.columns and row.get("Round"))
    return Match((name,), WON, row.at(role)) if has_bye and not (is_half or is_lost or LABEL.fullmatch(name)) else None


def _named_winner(row: Row, names: Sequence[str], problems: Problems) -> int | None:
    """Reads the winner's name, or their side as the headers call it."""
    text, keys = row.get("Winner"), [name_key(name) for name in names]
    if name_key(text) in keys:
        return keys.index(name_key(text))
    if is_placeholder(text or "-") or cells.read_result(text) == OPEN:
        return None
    if cells.read_result(text) == DRAWN or text == "0":
        return DRAW
    by_code = (read_title(row.block.header.get(n, "")).seat for n, cell in row.cells.items() if cell == text)
    for seat in (*by_code, whole(text), read_title(f"player {text}").seat):
        if seat in (1, 2):
            return seat - 1
    problems.error(row.at("Winner"), "not-at-table", f"the winner is {quoted(text)}, who is not in this match.")
    return None


def _from_seats(rows: Sequence[Row], problems: Problems) -> Match | None:
    rows = [row for row in rows if not _is_nobody(row.get("Player"))]
    if len(rows) < 2:
        return _alone(rows[0], "Player", "", cells.read_result(rows[0].get("Result")), problems) if rows else None
    first, names = rows[0], tuple(clean(row.get("Player")) for row in rows)

    def marked(role: str) -> list[int]:
        texts = [name_key(row.get(role)) for row in rows]
        return [n for n, name in enumerate(names) if texts[n] in (*YES, "w") or name_key(name) in texts]

    said = [cells.read_result(row.get("Result")) for row in rows]
    outcome = cells.from_sides([row.get("Wins") for row in rows], int(cells.read_figure(first.get("Draws")) or 0))
    for row, its in zip(rows, said, strict=True):
        if its is None or outcome is None:
            role = "Result" if its is None else "Wins"
            _unreadable(row.get(role), row.at(role), "a result", problems)
            return None
    assert outcome is not None
    if not outcome.score and said[0] and said[0].score and len(rows) == 2:
        outcome = said[0]
    winners = marked("Winner") or [n for n, its in enumerate(said) if its and its.winner == 0]
    if len(winners) > 1:
        problems.error(rows[winners[1]].at("Winner", "Result"), "contradiction", "two players won this table.")
    absent = {
        *outcome.absent,
        *marked("Forfeit"),
        *(n for n, its in enumerate(said) if its == FORFEITED and rows[n].get("Result") != "-"),
    }
    named = winners[0] if winners else DRAW if DRAWN in said else outcome.named
    more: dict[str, Node] = {squash(role): first.text(role) for role in ("Table", "Slot") if first.get(role)}
    for role in ("Sudden death", "Deck owner"):
        more |= {squash(role): Text(names[seat], first.at(role)) for seat in marked(role)[:1]}
    for role in ("Game points", "Cards"):
        if any(figures := [row.get(role) for row in rows]):
            more[squash(role)] = _figures(figures, first.at(role))
    games = [[row.text(f"Game {n}") for row in rows] for n in range(1, 10) if any(row.get(f"Game {n}") for row in rows)]
    if games:
        more["games"] = Items([Items([*game], game[0].place) for game in games], games[0][0].place)
    return Match(
        names, outcome._replace(named=named, absent=frozenset(absent)), first.at("Player"), more=tuple(more.items())
    )


def read_entrants(draft: Draft, problems: Problems) -> None:
    """Reads a row a player. An empty place between two that leave room for it is shared with the row above."""
    draft.rows = [row for row in draft.rows if _is_entrant(row)] or draft.rows[:1]
    rows = [row for row in draft.rows if _is_entrant(row)]
    limits.PLAYERS.check(len(rows), draft.place)
    places = [cells.read_place(row.get("Place")) if type(row.get("Place")) is str else None for row in rows]
    last_given = max((n for n, place in enumerate(places) if place), default=-1)
    above: tuple[range, int, float | None] | None = None  # the last place that was given, its row, and its points
    for n, (row, place) in enumerate(zip(rows, places, strict=True)):
        text, points = row.get("Place"), cells.read_figure(row.get("Points"))
        if type(text) is DateCell or type(row.get("Name")) is BrokenCell:
            role = "Place" if type(text) is DateCell else "Name"
            _unreadable(row.get(role), row.at(role), "", problems)
        elif text and not place and text != "=" and draft.layout.shape == "placings" and not is_placeholder(text):
            problems.warn(row.at("Place"), "left-out", f"{quoted(text[:20])} is not a place, so this player has none.")
        if place:
            above = place, n, points
        elif above and text in ("", "="):
            later = next((other[0] for other in places[n : n + 200] if other), 0) if n < last_given else 0
            is_room = n - above[1] < max(len(above[0]), later - above[0][0])
            place = above[0] if text or is_room or (points is not None and points == above[2]) else None
        name = clean(f"{row.get('Name')} {row.get('Last name')}")
        draft.entrants.append(Entrant(name, row.at("Name"), place[0] if place else None, points, row.get("Shown as")))


def _is_entrant(row: Row) -> bool:
    name = row.get("Name")
    is_total = LABEL.fullmatch(name) and not (row.get("Place") or row.get("Number"))
    is_note = len(name.split()) > 6 or name.endswith(":")
    facts = (role for role in row.columns if role not in ("Name", "Ignore", "Event", "Date", "Season"))
    is_apart = row.line - 1 not in row.block.sheet.rows and row.line != row.block.lines[0]
    is_note = is_note or (
        (is_apart or "Opponent" in row.columns) and "Place" in row.columns and not any(map(row.get, facts))
    )
    return not (_is_nobody(name) or is_total or is_note)


def read_players(draft: Draft, problems: Problems) -> None:
    """Reads a list as a sign-up form's export is read. Someone who stands in it twice is entered once."""
    first, shown = draft.rows[0], {row.line: row.get("Shown as") for row in draft.rows}
    name, last_name = first.columns["Name"][0], next(iter(first.columns.get("Last name", ())), None)
    entrants: dict[str, Entrant] = {}
    for text in names_under(first.block.sheet, first.block.top, name, last_name, problems):
        entrant = Entrant(clean(text.text), text.place, shown_as=shown.get(text.place.line, ""))
        if entrants.setdefault(name_key(text.text), entrant) is not entrant:
            problems.warn(text.place, "given-twice", f"{quoted(text.text)} is listed again, and is entered once.")
    draft.entrants = list(entrants.values())


def read_placings(draft: Draft, problems: Problems) -> None:
    """With no column of places, the rows are in order. If their points show that they are not, those decide."""
    read_entrants(draft, problems)
    if "Place" not in draft.rows[0].columns:
        points = [entrant.points or 0 for entrant in draft.entrants]
        ordered = sorted(points, reverse=True)
        ranks = range(1, len(points) + 1) if points == ordered else [ordered.index(each) + 1 for each in points]
        draft.entrants = [entrant._replace(rank=rank) for entrant, rank in zip(draft.entrants, ranks, strict=True)]


def _by_number(draft: Draft) -> dict[str, int]:
    """Gives each player's index by their name and by their number. One with no number has that of their row."""
    numbers = {str(whole(row.get("Number").rstrip(".")) or n): n - 1 for n, row in enumerate(draft.rows, 1)}
    return {name_key(entrant.name): n for n, entrant in enumerate(draft.entrants)} | numbers


def _agreed(mine: Outcome, theirs: Outcome) -> Outcome | None:
    """Joins the two entries of one match, each as its own player sees it. None means that they disagree."""
    if mine == theirs == FORFEITED:
        return BOTH_FORFEITED
    theirs = theirs.turned()
    if OPEN in (mine, theirs):
        return theirs if mine == OPEN else mine
    if mine.winner != theirs.winner or (mine.score and theirs.score and mine.score != theirs.score):
        return None
    return theirs if theirs.absent or not (mine.score or mine.absent) else mine


def _disagree(draft: Draft, one: int, other: int, texts: Sequence[Text], problems: Problems) -> None:
    first, second = (draft.entrants[n].name for n in (one, other))
    mine, theirs = (f"{quoted(text.text)} in {_cell(text.place)}" for text in texts)
    advice = 'Correct one of the two cells. If both forfeited, each takes a "-".'
    problems.error(
        texts[0].place, "contradiction", f"for their match, {first} has {mine}, but {second} has {theirs}.", advice
    )


def read_crosstable(draft: Draft, problems: Problems) -> None:
    read_entrants(draft, problems)
    rows, header, known = draft.rows, draft.rows[0].block.header, _by_number(draft)
    columns = rows[0].columns["Opponent"]
    seats = [known.get(name_key(header.get(column, "")).rstrip(".")) for column in columns]
    if None in seats or len(set(seats)) < len(seats):  # short names or letters, in the order of the rows
        if len(columns) != len(draft.entrants):
            fault = f"there are {len(draft.entrants)} players, but {len(columns)} columns of opponents."
            problems.error(draft.place, "unknown-headers", fault, "Head each with a player's name or number.")
            return
        seats = list(range(len(columns)))
    grid = {
        (n, seat): Text(row.cells[column], row.block.sheet.at(row.line, column))
        for n, row in enumerate(rows)
        for seat, column in zip(seats, columns, strict=True)
        if seat is not None and seat != n and column in row.cells
    }
    if any(cell.text in ("10", "11", "½½", "½0", "½1", "0½") for cell in grid.values()):  # two games, with no gap
        grid |= {
            at: Text(" ".join(c.text.zfill(2)), c.place) for at, c in grid.items() if re.fullmatch("[01½]{1,2}", c.text)
        }
    # Where a cell can be 2, each is its player's own half of the score.
    halves = any(cells.read_results(cell.text) is None and cells.read_figure(cell.text) for cell in grid.values())
    for one, other in sorted({(min(pair), max(pair)) for pair in grid}):
        texts = [grid.get(pair) or Text("", draft.entrants[pair[0]].place) for pair in ((one, other), (other, one))]
        mine, theirs = (cells.read_results(text.text) for text in texts)
        outcomes: list[Outcome | None]
        if halves and all(cells.read_figure(text.text) is not None for text in texts):
            outcomes = [cells.from_sides([text.text for text in texts])]
        elif mine is None or theirs is None:
            unread = texts[mine is not None]
            _unreadable(unread.text, unread.place, "a result", problems)
            continue
        elif draft.meets_twice and len(mine) == len(theirs) == 1:  # one cell for each meeting
            outcomes = [mine[0], theirs[0].turned()]
        elif {text.text for text in texts} == {"-", ""}:
            continue
        else:
            mine, theirs = ([*its, OPEN][: max(len(mine), len(theirs))] for its in (mine, theirs))
            orders = ([_agreed(a, b) for a, b in zip(mine, order, strict=True)] for order in (theirs, theirs[::-1]))
            outcomes = next((order for order in orders if None not in order), [None])
        if None in outcomes:
            _disagree(draft, one, other, texts, problems)
        names = (draft.entrants[one].name, draft.entrants[other].name)
        draft.matches += [Match(names, outcome, texts[0].place) for outcome in outcomes if outcome and outcome != OPEN]


def read_wall_chart(draft: Draft, problems: Problems) -> None:
    read_entrants(draft, problems)
    rows, known = draft.rows[: len(draft.entrants)], _by_number(draft)
    rounds = sorted((role for role in draft.rows[0].columns if role.startswith("Round ")), key=lambda r: int(r[6:]))
    signs = cells.uses_signs(row.get(role) for row in rows for role in rounds)
    for role in rounds:
        texts = [row.text(role) for row in rows]
        entries = [cells.read_pairing(text.text, signs) if type(text.text) is str else None for text in texts]
        for n, (text, entry) in enumerate(zip(texts, entries, strict=True)):
            name, other = draft.entrants[n].name, known.get(name_key(entry.opponent)) if entry else None
            if entry is None:
                _unreadable(text.text, text.place, "an opponent with a result", problems)
            elif not entry.opponent:
                draft.matches += [Match((name,), WON, text.place, role)] if entry.outcome == WON else []
                if entry.outcome == DRAWN:
                    _left_out(text.place, f"{name}'s half-point bye", problems)
            elif other is None and entry.outcome in (WALK_OVER, FORFEITED):  # the opponent was struck off the chart
                draft.matches += [Match((name,), WON, text.place, role)] if entry.outcome == WALK_OVER else []
            elif other is None or other == n:
                fault = f"{quoted(text.text)} names an opponent whom the chart does not have."
                problems.error(text.place, "unknown-player", fault, 'Correct it, or check the column "Number".')
            elif theirs := entries[other]:
                is_mutual = known.get(name_key(theirs.opponent)) == n
                outcome = _agreed(entry.outcome, theirs.outcome) if is_mutual else None
                if outcome is None and (n < other or not is_mutual):
                    _disagree(draft, n, other, (text, texts[other]), problems)
                elif outcome and n < other:
                    draft.matches.append(Match((name, draft.entrants[other].name), outcome, text.place, role))


def same_match_twice(matches: list[Match], problems: Problems) -> list[Match]:
    """Joins the rows of a list that has each match from both sides, or a row for each game of a round."""

    def pair(match: Match) -> tuple[str, list[str]]:
        return match.round, sorted(map(name_key, match.players))

    groups = [list(group) for _, group in groupby(sorted(matches, key=pair), pair)]
    played = [group for group in groups if len(group[0].players) == 2]

    def sides(group: list[Match]) -> tuple[list[Match], list[Match]]:
        first = name_key(group[0].players[0])
        return [m for m in group if name_key(m.players[0]) == first], [
            m for m in group if name_key(m.players[0]) != first
        ]

    mirrored = [
        len(mine) == len(theirs) and all(_agreed(a.outcome, b.outcome) for a, b in zip(mine, theirs, strict=True))
        for mine, theirs in map(sides, played)
    ]
    has_rounds = all(whole(group[0].round) for group in groups)
    if len(played) > 2 and sum(mirrored) >= len(played) * (0.7 if has_rounds else 1):
        for group in (group for group, is_so in zip(played, mirrored, strict=True) if not is_so and group[1:]):
            problems.error(
                group[1].place, "contradiction", f"this and {_cell(group[0].place)} are one match, but disagree."
            )
        kept = [match for group in groups for match in sides(group)[0]]
    elif has_rounds and sum(len(group) > 1 for group in played) * 2 > len(played):
        kept = [match for group in groups for match in _games_joined(group)]
    else:
        return matches
    return sorted(kept, key=lambda match: match.place.line)


def _games_joined(games: list[Match]) -> Iterator[Match]:
    first = games[0]
    if len(first.players) != 2 or any(sum(game.outcome.score) > 1 or game.outcome.absent for game in games):
        yield from games
        return
    won = [
        (g.outcome if name_key(g.players[0]) == name_key(first.players[0]) else g.outcome.turned()).winner
        for g in games
    ]
    yield first._replace(outcome=Outcome((won.count(0), won.count(1)), won.count(DRAW)))


READERS: dict[Shape, Callable[[Draft, Problems], None]] = {
    "match list": read_match_list,
    "placings": read_placings,
    "crosstable": read_crosstable,
    "wall chart": read_wall_chart,
    "list of players": read_players,
}
