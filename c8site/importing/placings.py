"""Imports the shapes that have a row a player and no matches: placings, and a bare list of players."""

import re
from itertools import pairwise

from c8site.formats.signup import names_in_columns
from c8site.formats.workbook.grid import BrokenCell
from c8site.formats.workbook.read.classify import LABEL
from c8site.importing.cells import is_date, is_number, read_place, read_points, read_record, says_nothing
from c8site.importing.draft import SEVERAL_EVENTS, DraftEvent, Entrant, RoleRow, is_no_player, report_unreadable
from c8site.importing.guess import (
    LayoutGuess,
    MissingRoles,
    guess_event_columns,
    guess_name_column,
    guess_standings_columns,
)
from c8site.importing.roles import WALL_ROUNDS, read_title
from c8site.names import clean, name_key
from c8site.parse import limits
from c8site.parse.players import is_bye
from c8site.problems import Problems
from c8site.wording import quoted

NO_PLACES = MissingRoles('the places ("Place")', ("Place",))


def guess_placings(guess: LayoutGuess) -> None:
    """Guesses the roles of the columns of placings. Where none has places, points or a record may give them."""

    def starts_at_one(column: int) -> bool:
        firsts = [found[0] for found in map(read_place, guess.cells(column)[:6]) if found]
        is_counted = len(set(firsts)) > 1 and firsts[0] == 1 and firsts[:3] == sorted(firsts[:3])
        return is_counted and not re.search(r"(?i:seed|sno|start|last|prev|(?<![a-z])id\b)|I[dD]$", guess.title(column))

    layout = guess.layout
    guess.roles.update(dict.fromkeys(() if guess.has("Name") else find_winners_columns(guess), "Name"))
    if len(layout.columns("Name")) > 1:
        layout.unsure.update(names if len(names := guess.guessed("Name")) == 2 else ())  # each row may be a match
        guess_event_columns(guess)
        guess.give("Event", () if guess.has("Date") else guess.free)
        return
    guess_name_column(guess)
    guess_standings_columns(guess)
    if not guess.has("Place") and len(nights := _columns_of_places(guess)) > 1:
        guess.roles.update(dict.fromkeys(nights, "Place"))
        layout.unsure.update(nights)
    guess.give("Place", (n for n in guess.free if guess.holds(n, read_place, 0.9) and starts_at_one(n)), unsure=True)
    if not guess.has("Place", "Points"):
        guess.give("Points", (n for n in guess.free if guess.holds(n, read_record) and not guess.holds(n, is_date)))
    for role in () if guess.has("Place", "Points") else ("Wins", "Draws"):
        guess.give(role, (column for column in guess.titled(role) if guess.holds(column, is_number)))
    if not guess.has("Place"):  # the order of the rows will do, if the organizer says so
        layout.unsure.update(guess.guessed("Points"), guess.guessed("Wins"))
        layout.lacks = layout.lacks or (None if guess.has("Points", "Wins") else NO_PLACES)
    guess_event_columns(guess)


def _columns_of_places(guess: LayoutGuess) -> list[int]:
    """Finds the columns that may each be one event's places: somebody is first, and few share a place."""

    def is_ranking(column: int) -> bool:
        places = sorted(found[0] for found in map(read_place, guess.cells(column)) if found)
        is_full = len(places) == len(guess.cells(column)) > 1 and len(set(places)) * 3 >= len(places) * 2
        return is_full and all(place == places.index(place) + 1 for place in places)

    def is_event(column: int) -> bool:  # and not a seed, say
        return bool(re.search("[0-9]", guess.title(column))) or len(guess.cells(column)) < len(guess.rows)

    return [
        n for n in (*guess.unknown, *guess.titled("Event", None)) if guess.title(n) and is_ranking(n) and is_event(n)
    ]


def find_winners_columns(guess: LayoutGuess) -> list[int]:
    """Finds the columns of a table that has a row an event, and names under "Winner", "Runner-up" and so on."""
    places = {n: found[0] for n in guess.texts if n in guess.free and (found := read_place(guess.title(n)))}
    is_match = guess.titled("Name", 1) or any(guess.title(n).lower() == "t1" for n in places)  # a team, and no tie
    return list(places) if {1, 2} <= set(places.values()) and not is_match else []


def read_placings(draft: DraftEvent, problems: Problems) -> None:
    """Reads placings. With no column of places the rows are in order, unless their points show that they are not."""
    read_entrants(draft, problems)
    draft.take_out_byes()
    if "Place" not in draft.rows[0].columns:
        for row in draft.rows:
            if _points(row) is None and re.search("[0-9#]", row.get("Points")):
                report_unreadable(row.text("Points"), "a number of points", problems)
        points = [entrant.points or 0 for entrant in draft.entrants]
        ordered = sorted(points, reverse=True)
        ranks = _ranks_in_order(draft) if points == ordered else [ordered.index(each) + 1 for each in points]
        draft.entrants = [entrant._replace(rank=rank) for entrant, rank in zip(draft.entrants, ranks, strict=True)]
    elif not any(entrant.rank for entrant in draft.entrants):
        problems.error(draft.rows[0].at("Place"), "bad-place", "this column gives nobody a place. Choose another.")
    else:
        unplaced = [entrant for entrant in draft.entrants if not entrant.rank]
        if unplaced and not (problems or any(entrant.rank == 1 for entrant in draft.entrants)):
            fault = f"nobody is first, and {unplaced[0].name} has no place."
            problems.warn(unplaced[0].place, "left-out", fault, "If they won, give them the place 1.")
        starts = [one for one, below in pairwise(draft.entrants) if (one.rank, below.rank) == (1, 2)]
        for entrant in starts[1:2]:
            advice = SEVERAL_EVENTS, "If none does, put each event's name in a row above its winner."
            problems.error(entrant.place, "contradiction", "the places begin again here, in the same event.", *advice)


def _ranks_in_order(draft: DraftEvent) -> list[int]:
    """Ranks rows as they stand. Those with the same points share a rank, unless another figure parts them."""
    figures = {row.line: [cell for cell in row.cells.values() if cell[-1] in "0123456789%½"] for row in draft.rows}
    first: dict[object, int] = {}
    keys = (each if each.points is None else (each.points, *figures[each.place.line]) for each in draft.entrants)
    return [first.setdefault(key, n) for n, key in enumerate(keys, 1)]


def read_entrants(draft: DraftEvent, problems: Problems) -> None:
    """Reads a row a player, in any shape. An empty place that the next one leaves room for is shared with the last."""
    rows = list(filter(_is_entrant, draft.rows))
    for row in draft.rows:
        if read_place(row.get("Place")) and row.get("Points") and not row.get("Name"):
            problems.warn(row.at("Name"), "left-out", "this row has a place but no name, and is left out.")
    draft.rows = rows or draft.rows[:1]
    limits.PLAYERS.check(len(rows), draft.place)
    places = [read_place(text) if type(text := row.get("Place")) is str else None for row in rows]
    above: tuple[range, int, float | None] | None = None  # the last place that was given, its row, and its points
    for n, (row, place) in enumerate(zip(rows, places, strict=True)):
        text, points = row.get("Place"), _points(row)
        says_more = draft.shape == "placings" and not says_nothing(text)
        if type(row.get("Name")) is BrokenCell:
            report_unreadable(row.text("Name"), "a name", problems)
        if place:
            above = place, n, points
        elif above and text in ("", "=", '"'):
            later = next((other[0] for other in places[n : n + 200] if other), 0)
            has_room = n - above[1] < max(len(above[0]), later - above[0][0])
            place = above[0] if text or has_room or (points is not None and points == above[2]) else None
        elif says_more and (type(text) is not str or re.search("[0-9#]", text)):  # a place was meant
            report_unreadable(row.text("Place"), "a place", problems)
        elif says_more:
            problems.warn(row.at("Place"), "left-out", f"{quoted(text[:20])} is not a place, so this player has none.")
        rank = place[0] if place else None
        draft.entrants.append(Entrant(row.name, row.at("Name"), rank, points, row.get("Shown as")))


def _points(row: RoleRow) -> float | None:
    """Reads the file's own points, or else works them out from a player's record."""
    wins, draws, points = (read_points(row.get(role)) for role in ("Wins", "Draws", "Points"))
    if row.get("Points") or wins is None:
        return read_record(row.get("Points")) if points is None else points
    return 3 * wins + (draws or 0)


def _is_entrant(row: RoleRow) -> bool:
    """Tells a player from a total or a note. A row for `BYE` stays for now, since others count rows by number."""
    name, is_numbered = row.get("Name"), bool(row.get("Place") or row.get("Number"))
    if is_bye(name) or (name in row.block.header.values() and not LABEL.fullmatch(name)):
        return True
    results = [role for role in row.columns if role in ("Opponent", *WALL_ROUNDS)]
    has_results = any(map(row.get, ["Points", *results]))
    is_note = (
        LABEL.fullmatch(name)
        or (len(name) > 3 and read_title(name).role in ("Wins", "Losses", "Draws", "Points"))
        or (is_number(name) and "Place" in row.columns)
        or (len(name.split()) > 6 and not has_results)
    )
    if is_no_player(name) or name.endswith(":") or (is_note and not is_numbered):
        return False
    is_apart = row.line - 1 not in row.block.sheet.rows and row.line != row.block.lines[0]
    return is_numbered or has_results or not (results or (is_apart and "Place" in row.columns))


def guess_players(guess: LayoutGuess) -> None:
    """Guesses which column of a bare list holds the names."""
    guess_name_column(guess)
    guess.layout.unsure.update(guess.guessed("Name"))  # it may be results in disguise


def read_players(draft: DraftEvent, problems: Problems) -> None:
    """Reads a list as a sign-up form's export is read. Someone who stands in it twice is entered once."""
    first, shown = draft.rows[0], {row.line: row.get("Shown as") for row in draft.rows}
    name, last_name = first.columns["Name"][0], next(iter(first.columns.get("Last name", ())), None)
    entrants: dict[str, Entrant] = {}
    for text in names_in_columns(first.block.sheet, first.block.top, name, last_name, problems):
        entrant = Entrant(clean(text.text), text.place, shown_as=shown.get(text.place.line, ""))
        if entrants.setdefault(name_key(text.text), entrant) is not entrant:
            problems.warn(text.place, "given-twice", f"{quoted(text.text)} is listed again, and is entered once.")
    draft.entrants = list(entrants.values())
