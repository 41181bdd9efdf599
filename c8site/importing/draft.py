"""What is read from the rows of one event, whatever their shape: who played whom, or who came where."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from c8site.formats.workbook.grid import BrokenCell, CellRow, DateCell, reference
from c8site.importing.blocks import Block
from c8site.importing.cells import BOTH_FORFEITED, FORFEITED, OPEN, Outcome
from c8site.importing.roles import SEATS, Shape
from c8site.names import clean, name_key
from c8site.parse.players import is_bye
from c8site.parse.tree import Node, Text
from c8site.parse.values import is_placeholder, whole_number
from c8site.problems import Place, Problems
from c8site.wording import quoted

SEVERAL_EVENTS = 'If the file holds several events, give the role "Event" to the column that tells them apart.'
_EXPORTED_DATE = re.compile(r"0?[0-3][-. ]+(jan|feb|mar)\w*|(jan|feb|mar)\w*[-. ]+0?[0-3]", re.I)


class RoleRow(NamedTuple):
    """A row whose cells are asked for by their roles."""

    block: Block
    line: int
    cells: CellRow
    columns: dict[str, list[int]]  # by role
    derived: Mapping[str, str] = {}  # by role: what is only part of a cell, or is said by its header

    def get(self, role: str) -> str:
        """Gives the text under a role. Several columns with one role are joined."""
        if role in self.derived or role not in self.columns:
            return self.derived.get(role, "")
        found = [self.cells[column] for column in self.columns[role] if column in self.cells]
        return found[0] if len(found) == 1 else " ".join(found)

    def at(self, *roles: str) -> Place:
        """Gives the place of the first of these roles that the table has."""
        column = next((self.columns[role][0] for role in roles if role in self.columns), next(iter(self.cells)))
        return self.block.sheet.at(self.line, column)

    def text(self, role: str) -> Text:
        return Text(self.get(role), self.at(role))

    @property
    def name(self) -> str:
        """The player, in a shape with a row for each. Chess programs leave a comma where there is no first name."""
        return clean(f"{self.get('Name')} {self.get('Last name')}").rstrip(", ")

    @property
    def is_one_seat(self) -> bool:
        """Whether this row of a match list is one player's, and not a whole match. That may differ between rounds."""
        return "Player" in self.columns

    @property
    def seats(self) -> list[str]:
        """The roles under which a match list names this row's players."""
        return [role for role in (*SEATS, "Player") if role in self.columns] or ["Winner", "Loser"]

    def player(self, role: str) -> str:
        """Gives the name in a seat of a match list, with the last name if that has a column of its own."""
        return clean(f"{self.get(role)} {self.get(role.replace('Player', 'Last name')) if role in SEATS else ''}")

    @property
    def round(self) -> str:
        """The round as it is written. Where its stage has a column too, that comes first: `Losers 2`."""
        if len(columns := self.columns.get("Round", ())) > 1:
            return " ".join(sorted((self.cells[n] for n in columns if n in self.cells), key=str.isdecimal))
        return self.get("Round") if columns else self.block.round


class DraftMatch(NamedTuple):
    """A match as the file has it, before it is put into a round."""

    players: tuple[str, ...]  # only one for a bye
    outcome: Outcome
    place: Place
    round: str = ""  # as it is written
    more: dict[str, Node] = {}  # noqa: RUF012 - further keys of its table, which the usual parser reads

    @property
    def keys(self) -> list[str]:
        """The keys of the players' names."""
        return list(map(name_key, self.players))

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def is_played(self) -> bool:
        return self.outcome != OPEN or "games" in self.more


class Entrant(NamedTuple):
    """A player, with what the file itself says of them."""

    name: str
    place: Place
    rank: int | None = None
    points: float | None = None
    shown_as: str = ""


@dataclass
class DraftEvent:
    """One event's rows, and what has been read from them."""

    shape: Shape
    label: str  # what tells it from the file's other events
    rows: list[RoleRow] = field(default_factory=list)
    entrants: list[Entrant] = field(default_factory=list)
    matches: list[DraftMatch] = field(default_factory=list)
    meets_twice: bool = False  # as the organizer has said

    @property
    def place(self) -> Place:
        return self.rows[0].at("Event", "Name", "Player 1")

    def numbering(self) -> dict[str, int]:
        """Gives each player's index by their name and by their number. One with no number has that of their row."""
        numbers = {str(whole_number(row.get("Number").rstrip(".")) or n + 1): n for n, row in enumerate(self.rows)}
        return {name_key(entrant.name): n for n, entrant in enumerate(self.entrants)} | numbers

    def take_out_byes(self) -> None:
        """Takes out the made-up player that evens an odd field. A win against it is a bye."""
        self.entrants = [entrant for entrant in self.entrants if not is_no_player(entrant.name)]
        kept = []
        for match in self.matches:
            seats = [seat for seat, name in enumerate(match.players) if not is_no_player(name)]
            if len(seats) == len(match.players):
                kept.append(match)
            elif seats and match.outcome.winner == seats[0] and self.shape != "crosstable":
                kept.append(match._replace(players=(match.players[seats[0]],)))
        self.matches = kept

    def report_disagreement(self, one: int, other: int, texts: Sequence[Text], problems: Problems) -> None:
        """Names both cells of a match on which two entrants' rows disagree."""
        first, second = (self.entrants[n].name for n in (one, other))
        mine, theirs = (f"{quoted(it.text)} in {reference(it.place.line, it.place.column)}" for it in texts)
        fault = f"for their match, {first} has {mine}, but {second} has {theirs}."
        advice = ['Correct one. If both forfeited, each takes a "-".']
        if self.shape == "crosstable" and not self.meets_twice:
            advice += ['If every pair met twice, and each cell is a match of its own, set "meetings" to 2.']
        problems.error(texts[0].place, "contradiction", fault, *advice)


def is_no_player(name: str) -> bool:
    """Tells whether a cell stands for no player, as `BYE` or a dash does."""
    is_dash = is_placeholder(name or "-") and not name.isalpha()
    return is_dash or is_bye(name) or name.lower() in ("tbd", "not paired", "nicht ausgelost", "n/a", "null", "nan")


def join_entries(mine: Outcome, theirs: Outcome) -> Outcome | None:
    """Joins the two entries of one match, each as its own player sees it. None means that they disagree."""
    if mine == theirs == FORFEITED:
        return BOTH_FORFEITED
    if len(mine.score) == len(theirs.score) == 1:  # each has only their own games
        return Outcome(mine.score + theirs.score)
    theirs = theirs.turned()
    if OPEN in (mine, theirs):
        return theirs if mine == OPEN else mine
    if mine.winner != theirs.winner or (mine.score and theirs.score and mine.score != theirs.score):
        return None
    return theirs if theirs.absent or not (mine.score or mine.absent) else mine


def report_unreadable(cell: Text, what: str, problems: Problems) -> None:
    """Reports a cell that is not `what` its role asks for, or that a spreadsheet has spoilt."""
    if type(cell.text) is BrokenCell:
        problems.error(cell.place, "bad-cell", cell.text)
    elif type(cell.text) is DateCell or _EXPORTED_DATE.fullmatch(cell.text):
        fault = f"a spreadsheet program has turned this into a date ({cell.text}), which can't be turned back."
        problems.error(cell.place, "became-date", fault, "Format the cells as text, and type them again.")
    else:
        fault = f"{quoted(cell.text)} is not {what}."
        problems.error(cell.place, "bad-score", fault, "Correct it, or give its column another role.")


def report_half_bye(name: str, place: Place, problems: Problems) -> None:
    fault = f"{name}'s half-point bye is left out, since c8site has no such result."
    problems.warn(place, "left-out", fault, 'To count it as a win, write "BYE".')
