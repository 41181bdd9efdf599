"""The sizes past which an input is refused at once, before it can exhaust the machine."""

from typing import NamedTuple

from c8site.model import MOST_ROUNDS
from c8site.problems import Place, Refused, refuse


class Limit(NamedTuple):
    """The most of something that c8site takes, with the words for refusing more."""

    name: str
    most: int
    unit: str
    advice: str

    def check(self, amount: int, place: Place) -> None:
        if amount > self.most:
            raise self.refusal(place)

    def refusal(self, place: Place) -> Refused:
        return refuse(place, "limit", self.message)

    @property
    def message(self) -> str:
        most = f"{self.most // 1_000_000} MB" if self.unit == "bytes" else f"{self.most:,} {self.unit}"
        return f"this is past the limit on {self.name}, which is {most}. {self.advice}"


PLAYERS = Limit("players", 5000, "in an event", "Split the event.")
ROUNDS = Limit("rounds", MOST_ROUNDS, "in an event", "Check the number.")
NAME = Limit("the length of a name", 200, "characters", "Shorten it.")
NOTES = Limit("the length of notes", 30_000, "characters", "Move some of it to a page of its own.")
YAML_SIZE = Limit("a YAML file's size", 10_000_000, "bytes", "Check that it is the right file.")
YAML_NESTING = Limit("YAML nesting", 20, "levels", "Look for brackets that are never closed.")
YAML_NODES = Limit("YAML nodes, with aliases expanded", 1_000_000, "nodes", "Use fewer aliases, or a workbook.")
WORKBOOK_SIZE = Limit("a workbook's size", 50_000_000, "bytes", "Take out large pictures or sheets.")
UNPACKED_SIZE = Limit("a workbook's unpacked size", 200_000_000, "bytes", "Take out large sheets.")
SPAN = Limit(
    "the span of filled cells in a sheet", 2_000_000, "cells", "Delete this cell, and any others far from the rest."
)
