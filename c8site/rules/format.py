"""What differs from one tournament format to the next.

An event has a group stage, in which everyone plays on and earns points, and then a knock-out. Either may be missing.
A format is a subclass of `Format` that says how its group stage goes, and is named in `schedule.format_of`.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from c8site.model import Event
from c8site.rules import standings
from c8site.rules.attendance import Attendance, attendance
from c8site.rules.match import PlayedRound
from c8site.rules.seating import Group
from c8site.rules.standings import PlayerRound, Standing, Step

Draw = dict[int, list[Group]]  # the tables and byes to add, by round


class Format:
    """The base of every format. By itself it has no group stage, as in single and double elimination."""

    stage = ""  # the group stage's name in a sentence
    ladder: tuple[Step, ...] = ()  # the steps that rank it
    # Whether all its rounds are paired at once and played in any order. Then nobody misses a round or has a bye.
    any_order = False

    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def attendance(self) -> Attendance:
        return attendance(self.event)

    @cached_property
    def group_rounds(self) -> int:
        """How many rounds the group stage is planned to have."""
        return 0

    def settle(self, rounds: list[PlayedRound]) -> list[PlayedRound]:
        """Give the recorded rounds as they count in this format."""
        return rounds

    def rank(self, lines: Mapping[str, Sequence[PlayerRound]]) -> list[Standing]:
        """Order the players by the group stage, best first."""
        return standings.rank(lines, self.ladder, self.event.settings)

    @cached_property
    def unseated(self) -> list[str]:
        """The players who lack a table in the rounds that are paired."""
        return []

    def pair(self, number: int, before: Sequence[Standing]) -> Draw:
        """Draw the group stage's next round, from the standings before it."""
        return {}

    def pair_late(self, before: Sequence[Standing]) -> Draw:
        """Draw tables for the unseated players, from the standings before the last round."""
        return {}
