"""An event's facts, as its file states them. Everything else is derived by `rules`.

A field made with `fact` is also a key of the files: its parser, option, form field and help follow from that line.
A place never takes part in a comparison, so the same facts are equal whichever file they came from.
"""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count
from typing import Any, Literal

from c8site.problems import Place

FormatName = Literal["swiss", "single elimination", "double elimination", "round robin"]
# One player's entry for one game: cards left in hand, or won, lost, drawn, or nothing written.
Mark = int | Literal["W", "L", "D", ""]
Kind = Literal[
    "text", "notes", "link", "date", "time", "choice", "number", "decimal", "flag", "words", "rounds",
    "name", "names", "colors", "cards", "score", "figures", "games",
]  # fmt: skip
COLORS = ("red", "purple", "blue", "green", "yellow")
ELIMINATIONS = ("single elimination", "double elimination")
MOST_ROUNDS = 50
NOWHERE = Place()


def fact(default: object, kind: Kind, help: str, **more: object) -> Any:
    """Declare a field that is also a key in event files.

    `more` may give `choices`, a `span` of numbers, or a `key` other than the field's name.
    """
    return field(default=default, metadata={"kind": kind, "help": help, **more})


@dataclass(frozen=True)
class Settings:
    """An event's settings, with their defaults filled in."""

    name: str = fact("", "text", "The event's title. Default: the file's name.")
    date: datetime.date | None = fact(None, "date", "Such as 2026-11-06.")
    time: datetime.time | None = fact(None, "time", "When it starts, such as 19:00.")
    venue: str = fact("", "text", "Where it is played.")
    season: str = fact("", "text", "Events with the same season share a league table.")
    notes: str = fact("", "notes", "Shown on the event's page. Markdown works.")
    fee: str = fact("", "text", "What it costs to enter.")
    capacity: int | None = fact(None, "number", "How many can play. Any more are the waiting list.", span=(4, 5000))
    sign_up: str = fact("", "link", "A link to the sign-up form, starting with https://.")
    format: FormatName = fact(
        "swiss", "choice", "The kind of tournament.", choices=("swiss", *ELIMINATIONS, "round robin")
    )
    decks: Literal["random", "personal", "draft"] = fact(
        "random", "choice", "Whose cards are played with.", choices=("random", "personal", "draft")
    )
    table_size: int = fact(2, "number", "Players at a table, 2 to 8.", span=(2, 8))
    best_of: int = fact(3, "choice", "Games in a match. Default: 3, or 1 at larger tables.", choices=("1", "3"))
    points: bool = fact(
        False, "flag", "Count the cards left in hand as game points. Default: no, or yes at larger tables."
    )
    rounds: int | None = fact(
        None, "number", "Swiss rounds, 3 or more. Default: enough for one unbeaten player.", span=(3, 50)
    )
    meetings: int = fact(1, "choice", "In a round robin: how often everyone meets.", choices=("1", "2"))
    days_per_round: int | None = fact(
        None, "number", "In a round robin: the days that each round has before it is due.", span=(1, 365)
    )
    top_cut: int | None = fact(None, "number", "How many of the best then play a knock-out.", span=(2, 5000))
    cut_format: FormatName = fact("single elimination", "choice", "The top cut's format.", choices=ELIMINATIONS)
    cut_best_of: int = fact(3, "choice", "Games in a top-cut match. Default: as before the cut.", choices=("1", "3"))
    third_place: bool = fact(False, "flag", "In single elimination, the beaten semi-finalists play for third.")
    draw: Literal["each round", "bracket", "seeded"] = fact(
        "each round", "choice", "How a knock-out is paired.", choices=("each round", "bracket", "seeded")
    )
    tie_breakers: bool = fact(True, "flag", "Separate players who are level on points.")
    repeat_byes: bool = fact(False, "flag", "Give last place the bye even if they have had one.")
    avoid_rounds: int = fact(1, "number", "Rounds in which players who avoid each other are kept apart.", span=(0, 50))
    pod_rounds: int = fact(3, "number", "Rounds of a draft that are paired within the pods.", span=(0, 50))
    matching_discards: bool = fact(False, "flag", "With personal decks, each discard must match the last.")
    constructed: bool = fact(False, "flag", "With personal decks, check the deck lists.")
    minutes: int | None = fact(None, "number", "A round's length. Default: 50, or 30 for best of one.", span=(1, 999))
    first_table: int = fact(1, "number", "The number that the tables start from.", span=(1, 9999))
    weight: Decimal = fact(Decimal(1), "decimal", "Multiplies the points earned in a season, such as 2 or 1.5.")
    rated: bool = fact(True, "flag", "Its matches count for the ratings, if the site has them.")
    finished: bool = fact(False, "flag", "End the event at its last recorded round.")
    ignore: tuple[str, ...] = fact((), "words", "Sheets and columns of your own, with commas between them.")
    seed: str = fact("", "text", "Every random draw comes from this text. Leave it as it is.")

    @property
    def is_knockout(self) -> bool:
        """Whether the whole event is a knock-out, and not just its top cut."""
        return self.format in ELIMINATIONS

    def is_long_league(self, today: datetime.date) -> bool:
        """Whether this is a round robin that began before yesterday, and so runs beside each night's own event."""
        return self.format == "round robin" and self.date is not None and (today - self.date).days > 1

    def due_date(self, round_number: int) -> datetime.date | None:
        """Give the day by which a round of a round robin is to be played, if it has one."""
        if self.format != "round robin" or not (self.date and self.days_per_round):
            return None
        day = self.date.toordinal() + round_number * self.days_per_round
        return datetime.date.fromordinal(min(day, datetime.date.max.toordinal() - 1))


@dataclass(frozen=True)
class Card:
    """A line of a deck list or a pool."""

    name: str
    colors: tuple[str, ...] = ()
    count: int = 1
    place: Place = field(default=NOWHERE, compare=False, repr=False)


@dataclass(frozen=True)
class Player:
    """A player of one event. `place` is where they stand in the file, and `final_place` is the key of that name."""

    name: str
    joined: int | None = fact(None, "number", "For a late arrival: their first round.", span=(1, 50))
    dropped_after: int | None = fact(None, "number", "For someone who leaves: their last round.", span=(0, 50))
    table: int | None = fact(None, "number", "For someone who must keep one table: its number.", span=(1, 99_999))
    brought_deck: bool = fact(True, "flag", "With random decks: no, if they have none.")
    shown_as: str = fact("", "text", "The name that the site shows instead of the real one.")
    checked_in: bool = fact(False, "flag", "They are here. Once anyone is checked in, the others are left out.")
    disqualified: bool = fact(False, "flag", "They are never paired again, and are not ranked.")
    sits_out: tuple[int, ...] = fact((), "rounds", "Swiss rounds that they skip, with commas between them.")
    avoid: tuple[str, ...] = fact((), "names", "Players to keep them apart from at first, with commas between them.")
    pod: int | None = fact(None, "number", "In a draft: their pod's number.", span=(1, 5000))
    seat: int | None = fact(None, "number", "In a draft: their seat in the pod, clockwise.", span=(1, 5000))
    final_place: int | None = fact(
        None, "number", "In a finished event with no rounds: where they came.", key="place", span=(1, 5000)
    )
    colors: tuple[str, ...] = fact((), "colors", "A deck's one or two colours. Optional.")
    deck: tuple[Card, ...] = fact((), "cards", "Their deck list.")
    pool: tuple[Card, ...] = fact((), "cards", "The cards that they drafted.")
    place: Place = field(default=NOWHERE, compare=False)
    places: Mapping[str, Place] = field(default_factory=dict, compare=False)  # of the stated keys
    unread: frozenset[str] = field(default=frozenset(), compare=False)  # keys that hold text which gave no fact

    def place_of(self, key: str) -> Place:
        return self.places.get(key, self.place)

    def returning(self, place: Place) -> "Player":
        """Return this player for a new event: with what belongs to the person, and not to that day."""
        return Player(self.name, table=self.table, shown_as=self.shown_as, place=place)

    @property
    def first_round(self) -> int:
        return self.joined or 1

    def is_in(self, round_number: int) -> bool:
        return self.first_round <= round_number and not self.left_before(round_number)

    def left_before(self, round_number: int) -> bool:
        return self.dropped_after is not None and self.dropped_after < round_number


@dataclass(frozen=True)
class Table:
    """One table of a round: its players, clockwise, and the result as written. Figures are in seat order."""

    players: tuple[str, ...]
    number: int | None = fact(None, "number", "The table's number.", key="table", span=(1, 99_999))
    wins: tuple[int, ...] | None = fact(
        None, "score", 'Games won by each, then any drawn games: 2-1, 1-1-1 or "draw".', key="result"
    )
    drawn_games: int = 0
    game_points: tuple[int, ...] | Literal["unknown"] | None = fact(
        None, "figures", 'Each player\'s cards left over the match, as in 3,7; or "unknown".'
    )
    games: tuple[tuple[Mark, ...], ...] = fact((), "games", 'Each game, with W or the cards left: "W,4 2,W".')
    winner: str | None = fact(None, "name", "Who won the match.")
    cards: tuple[int, ...] | None = fact(None, "figures", "In a level knock-out match: each hand when time ended.")
    sudden_death: str | None = fact(None, "name", "Who won sudden death.")
    forfeits: tuple[str, ...] = fact((), "names", 'Who did not play, or "both".', key="forfeit")
    deck_owner: str | None = fact(None, "name", "With random decks: whose deck the table uses.")
    slot: int | None = fact(None, "number", "In a fixed bracket's first round: the place in the tree.", span=(1, 4096))
    place: Place = field(default=NOWHERE, compare=False)
    # Part of it could not be read. That has been reported, and checks that would only echo it pass the table by.
    misread: bool = field(default=False, compare=False)
    places: Mapping[str, Place] = field(default_factory=dict, compare=False)  # of the stated keys

    def place_of(self, *keys: str) -> Place:
        """Where the first of these keys stands in the file, or else where the table does."""
        return next((self.places[key] for key in keys if key in self.places), self.place)

    @property
    def has_outcome(self) -> bool:
        figures = self.wins or self.game_points or self.games or self.cards
        return bool(figures or self.winner or self.sudden_death or self.forfeits)

    def reseated(self, players: tuple[str, ...]) -> "Table":
        """Return the same result with its players, and so all their figures, in another order."""
        if players == self.players:
            return self
        seats = [self.players.index(name) for name in players]

        def moved(figures: Any) -> Any:
            return tuple(figures[seat] for seat in seats) if isinstance(figures, tuple) else figures

        return replace(
            self,
            players=players,
            wins=moved(self.wins),
            game_points=moved(self.game_points),
            games=tuple(map(moved, self.games)),
            cards=moved(self.cards),
            forfeits=tuple(name for name in players if name in self.forfeits),
        )


@dataclass(frozen=True)
class Bye:
    """A player's round without an opponent."""

    player: str
    slot: int | None = None
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True)
class Round:
    """A recorded round: its tables and byes, in the order written."""

    number: int
    tables: tuple[Table, ...] = ()
    byes: tuple[Bye, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)
    first_table: int = field(default=1, compare=False)  # the event's setting, which `Event` fills in

    @property
    def players(self) -> list[str]:
        return [name for table in self.tables for name in table.players] + [bye.player for bye in self.byes]

    @property
    def table_numbers(self) -> list[int]:
        """Each table's number on the site and in commands: the one written, or else the lowest spare one."""
        taken = {table.number for table in self.tables}
        spare = (n for n in count(self.first_table) if n not in taken)
        return [table.number or next(spare) for table in self.tables]


@dataclass(frozen=True)
class Event:
    """All that one event's file states."""

    settings: Settings
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    place: Place = field(default=NOWHERE, compare=False)
    # The settings that the file spells out, by their keys (`best of`), and where.
    stated: Mapping[str, Place] = field(default_factory=dict, compare=False)
    listed: bool = field(default=True, compare=False)  # else the names in the rounds are the players
    unread: frozenset[str] = field(default=frozenset(), compare=False)  # settings that hold text which gave no fact

    def __post_init__(self) -> None:
        first = self.settings.first_table
        if any(round_.first_table != first for round_ in self.rounds):
            object.__setattr__(self, "rounds", tuple(replace(round_, first_table=first) for round_ in self.rounds))

    def place_of(self, setting: str) -> Place:
        return self.stated.get(setting, self.place)

    @property
    def shown_as(self) -> dict[str, str]:
        """The names that this event hides, each with what is shown instead."""
        return {player.name: player.shown_as for player in self.players if player.shown_as}

    def renamed(self, names: Mapping[str, str]) -> "Event":
        """Return the event with these players renamed, in the list and in every round."""

        def one(name: Any) -> Any:
            return names.get(name, name)

        def table(old: Table) -> Table:
            if names.keys().isdisjoint(old.players):
                return old
            return replace(
                old,
                players=tuple(map(one, old.players)),
                forfeits=tuple(map(one, old.forfeits)),
                winner=one(old.winner),
                sudden_death=one(old.sudden_death),
                deck_owner=one(old.deck_owner),
            )

        players = (replace(p, name=one(p.name), avoid=tuple(map(one, p.avoid))) for p in self.players)
        rounds = (
            replace(r, tables=tuple(map(table, r.tables)), byes=tuple(replace(b, player=one(b.player)) for b in r.byes))
            for r in self.rounds
        )
        return replace(self, players=tuple(players), rounds=tuple(rounds))
