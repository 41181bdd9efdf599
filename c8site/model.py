"""An event's facts, as its file states them. Everything else is derived by `rules`.

A place never takes part in a comparison, so the same facts are equal whichever file they came from.
"""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from c8site.problems import Place

Format = Literal["swiss", "single elimination", "double elimination"]
# One player's entry for one game: cards left in hand, or won, lost, drawn, or nothing written.
Mark = int | Literal["W", "L", "D", ""]
COLORS = ("red", "purple", "blue", "green", "yellow")
NOWHERE = Place()


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""
    date: datetime.date | None = None
    venue: str = ""
    season: str = ""
    notes: str = ""
    format: Format = "swiss"
    decks: Literal["random", "personal", "draft"] = "random"
    table_size: int = 2
    best_of: int = 3
    points: bool = False
    rounds: int | None = None
    top_cut: int | None = None
    cut_format: Format = "single elimination"
    cut_best_of: int = 3
    draw: Literal["each round", "bracket", "seeded"] = "each round"
    tie_breakers: bool = True
    repeat_byes: bool = False
    matching_discards: bool = False
    constructed: bool = False
    finished: bool = False
    minutes: int | None = None
    seed: str = ""


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    colors: tuple[str, ...] = ()
    count: int = 1
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    joined: int = 1
    dropped_after: int | None = None
    table: int | None = None
    brought_deck: bool = True
    shown_as: str = ""
    colors: tuple[str, ...] = ()
    deck: tuple[Card, ...] = ()
    pool: tuple[Card, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)

    def is_in(self, round_number: int) -> bool:
        return self.joined <= round_number and not self.left_before(round_number)

    def left_before(self, round_number: int) -> bool:
        return self.dropped_after is not None and self.dropped_after < round_number


@dataclass(frozen=True, slots=True)
class Table:
    """Who sat together, clockwise, and whatever was written down. Every tuple of figures is in seat order."""

    players: tuple[str, ...]
    number: int | None = None
    wins: tuple[int, ...] | None = None
    drawn_games: int = 0
    game_points: tuple[int, ...] | Literal["unknown"] | None = None
    games: tuple[tuple[Mark, ...], ...] = ()
    winner: str | None = None
    cards: tuple[int, ...] | None = None
    sudden_death: str | None = None
    forfeits: tuple[str, ...] = ()
    deck_owner: str | None = None
    slot: int | None = None
    place: Place = field(default=NOWHERE, compare=False)
    # Part of it could not be read. That has been reported, and checks that would only echo it pass the table by.
    misread: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Bye:
    player: str
    slot: int | None = None
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    tables: tuple[Table, ...] = ()
    byes: tuple[Bye, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)

    @property
    def players(self) -> list[str]:
        return [name for table in self.tables for name in table.players] + [bye.player for bye in self.byes]


@dataclass(frozen=True, slots=True)
class Event:
    settings: Settings
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)
    # The settings that the file spells out, by their keys (`best of`), and where.
    stated: Mapping[str, Place] = field(default_factory=dict, compare=False)

    def place_of(self, setting: str) -> Place:
        return self.stated.get(setting, self.place)


@dataclass(frozen=True, slots=True)
class Scoring:
    """How a season's events count."""

    win: int = 3
    draw: int = 1
    by_place: tuple[int, ...] = ()  # if given, instead of those two
    best: int | None = None


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who plays in several events, perhaps under several spellings."""

    name: str
    also: tuple[str, ...] = ()
    shown_as: str = ""
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class SiteSettings:
    title: str = "Crazier Eights events"
    description: str = ""
    url: str = ""  # ends in a slash
    logo: str = ""
    accent: str = ""
    show_next_round: bool = False
    people: tuple[Person, ...] = ()
    seasons: Mapping[str, Scoring] = field(default_factory=dict)  # by name
