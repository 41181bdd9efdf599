"""A site's facts, as c8site.yaml states them. A field made with `setting` is a key of that file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from c8site.model import NOWHERE
from c8site.problems import Place

Kind = Literal[
    "name", "text", "flag", "number", "count", "numbers", "url", "picture", "color", "zone", "people", "seasons",
    "names", "remote",
]  # fmt: skip


def setting(default: object, kind: Kind, help: str, key: str = "") -> Any:
    """`key` is the file's word for it, if that is not the field's name."""
    return field(default_factory=lambda: default, metadata={"kind": kind, "help": help, "key": key})


@dataclass(frozen=True, slots=True)
class Scoring:
    """How a season's events count."""

    win: int = setting(3, "number", "Points for a match win.")
    draw: int = setting(1, "number", "Points for a drawn match.")
    bye: int | None = setting(None, "number", "Points for a bye. Default: as for a win.")
    by_place: tuple[int, ...] = setting((), "numbers", "Points for 1st, 2nd and so on, instead.", "points by place")
    best: int | None = setting(None, "count", "How many of each player's events count.")
    attendance: int = setting(0, "number", "Points for playing in an event.")
    tie_breakers: bool = setting(False, "flag", "Split equal totals by first places, then match wins.")
    includes: tuple[str, ...] = setting((), "names", "Other seasons whose events count here too.")


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who plays in several events, perhaps under several spellings."""

    name: str
    also: tuple[str, ...] = ()
    shown_as: str = ""
    in_text: str = ""  # "replace" or "keep": what becomes of a hidden one-word name in free text
    not_same_as: tuple[str, ...] = ()  # people with a like name who are someone else
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class SiteSettings:
    title: str = setting("Crazier Eights events", "name", "The site's name, at the top of every page.")
    description: str = setting("", "text", "A line about the club.")
    url: str = setting("", "url", "The site's address, for QR codes and link previews.")  # ends in a slash
    logo: str = setting("", "picture", "A picture in the site's folder.")
    accent: str = setting("", "color", 'Red, purple, blue, green, or a code such as "#0a7d55".')
    time_zone: str = setting("", "zone", "Where the events' times hold, such as Europe/London.")
    ratings: bool = setting(False, "flag", "Rate the players by their matches.")
    show_next_round: bool = setting(False, "flag", "Show the proposed next round on the site.")
    publish_to: str = setting("", "remote", "Where the site goes: OWNER/NAME on GitHub, or a git address.")
    back_up_to: str = setting("", "remote", "A private repository for the club's own files.")
    people: tuple[Person, ...] = setting((), "people", "People with several spellings, or a public name.", "players")
    seasons: Mapping[str, Scoring] = setting({}, "seasons", "How each season is scored, by its name.")
