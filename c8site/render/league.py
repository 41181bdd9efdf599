"""A round robin as the site, the desk and the phones show it: the crosstable, and the matches still to play."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from c8site.render.sentences import line_in_words, short_date
from c8site.rules.match import Match, Won
from c8site.rules.results import Results
from c8site.rules.standings import PlayerRound

COLUMNS = 18  # opponents side by side, which is what a sheet of paper holds
LARGEST_CROSSTABLE = 100  # players


class Meeting(NamedTuple):
    """One match, played or not, from one player's side."""

    opponent: str
    round: int
    table: int
    due: datetime.date | None
    result: Literal["win", "loss", "draw", "open"]
    score: str  # for a cell, such as 2–1
    words: str  # the same as a sentence

    @property
    def when(self) -> str:
        return f"round {self.round}, due {short_date(self.due)}" if self.due else f"round {self.round}"


class CrossRow(NamedTuple):
    name: str
    cells: list[list[Meeting] | None]  # None where the player meets their own column


class Crosstable(NamedTuple):
    """Every player down the side, against some of them across the top."""

    opponents: Sequence[str]
    rows: list[CrossRow]


@dataclass
class League:
    """The matches of a round robin that is paired."""

    results: Results

    @cached_property
    def meetings(self) -> dict[str, list[Meeting]]:
        """Each player's matches, in the order of the rounds."""
        results = self.results
        lines = {(id(line.match), row.player): line for row in results.group_standings for line in row.lines}
        found: dict[str, list[Meeting]] = {name: [] for name in results.players}
        for played in results.group_stage:
            due = results.settings.due_date(played.number)
            for match, number in zip(played.matches, played.round.table_numbers, strict=True):
                for name, other in (match.table.players, match.table.players[::-1]):
                    meeting = Meeting(other, played.number, number, due, "open", "", "")
                    line = lines.get((id(match), name))
                    found[name].append(_played(meeting, line, match, name) if line else self._open(meeting))
        return found

    def _open(self, meeting: Meeting) -> Meeting:
        if self.under_way:
            return meeting._replace(score=f"R{meeting.round}", words=f"To play {meeting.opponent}: {meeting.when}")
        return meeting._replace(score="–", words=f"Not played against {meeting.opponent}")

    @property
    def under_way(self) -> bool:
        return self.results.in_any_order and self.results.status == "running"

    @cached_property
    def to_play(self) -> dict[str, list[Meeting]]:
        """The open matches of each player who has any. There are none once it is ended or its cut has begun."""
        each = ((name, [m for m in its if m.result == "open"]) for name, its in self.meetings.items())
        return {name: its for name, its in each if its} if self.under_way else {}

    def crosstables(self, names: Iterable[str], columns: int = COLUMNS) -> list[Crosstable]:
        """Lays out these players against each other, in as few tables of even width as hold the columns."""
        names = [name for name in names if self.meetings[name]]
        if not 0 < len(names) <= LARGEST_CROSSTABLE:
            return []
        against: dict[tuple[str, str], list[Meeting]] = {}
        for name in names:
            for meeting in self.meetings[name]:
                against.setdefault((name, meeting.opponent), []).append(meeting)
        width = -(-len(names) // -(-len(names) // columns))
        return [
            Crosstable(part, [CrossRow(a, [None if a == b else against.get((a, b), []) for b in part]) for a in names])
            for part in (names[start : start + width] for start in range(0, len(names), width))
        ]


def league_of(results: Results) -> League | None:
    return League(results) if results.format.any_order and results.group_stage else None


def _played(meeting: Meeting, line: PlayerRound, match: Match, name: str) -> Meeting:
    seat, wins = match.table.players.index(name), match.score.wins
    is_bare = isinstance(match.outcome, Won) and match.outcome.by in ("forfeit", "name")
    score = "F" if line.result == "forfeit" else f"{wins[seat]}–{wins[1 - seat]}"
    return meeting._replace(
        result="win" if line.result == "win" else "draw" if line.result == "draw" else "loss",
        score={"win": "W", "loss": "L"}.get(line.result, score) if is_bare else score,
        words=line_in_words(line, name),
    )
