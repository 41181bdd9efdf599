"""A site's facts, as c8site.yaml states them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from c8site.model import NOWHERE
from c8site.problems import Place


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
