"""A site's settings, and how they are read from `c8site.yaml`. A field made with `setting` is a key of that file."""

import dataclasses
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from c8site.formats.kinds import read_tree
from c8site.model import NOWHERE
from c8site.names import name_key, nearest_choice, squash
from c8site.parse.tree import Fields, Items, Node, Text, is_blank
from c8site.parse.values import ValueReader
from c8site.problems import Hint, Place, Problems, Refused, Suggestion
from c8site.storage import display_path, read_bytes
from c8site.wording import listed, quoted

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
PERSON_KEYS = ("name", "also", "shown as", "in text", "not")
IN_TEXT = ("replace", "keep")
ACCENTS = {"red": "#d6334b", "purple": "#7a45c7", "blue": "#1f6fd6", "green": "#168a55"}
Kind = Literal[
    "name", "text", "flag", "number", "count", "numbers", "url", "picture", "color", "zone", "people", "seasons",
    "names", "remote",
]  # fmt: skip


def setting(default: object, kind: Kind, help: str, key: str = "") -> Any:
    """Declares a field that is a key of c8site.yaml. `key` is the file's word for it, if that is not its name."""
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
    """What c8site.yaml says, with the defaults filled in."""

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


class SiteKey(NamedTuple):
    key: str  # as the file spells it
    attribute: str
    kind: Kind
    help: str


def _keys(facts: type[SiteSettings | Scoring]) -> tuple[SiteKey, ...]:
    return tuple(
        SiteKey(f.metadata["key"] or f.name.replace("_", " "), f.name, f.metadata["kind"], f.metadata["help"])
        for f in dataclasses.fields(facts)
    )


SITE_KEYS, SEASON_KEYS = _keys(SiteSettings), _keys(Scoring)


def read_site_settings(path: Path, problems: Problems, data: bytes | None = None) -> SiteSettings:
    """Reads c8site.yaml, or `data` in its place. With no file, every setting has its default."""
    if data is None and not os.path.lexists(path):
        return SiteSettings()
    try:
        root = read_tree(read_bytes(path) if data is None else data, display_path(path), problems)
    except Refused as refusal:
        problems += refusal.problems
        return SiteSettings()
    return SiteSettings(**_stated(root, SITE_KEYS, "a site's setting", path.parent, ValueReader(problems)))


def _stated(node: Node, keys: tuple[SiteKey, ...], what: str, root: Path, values: ValueReader) -> dict[str, Any]:
    given = _fields(node, tuple(key.key for key in keys), what, values)
    read = {key.attribute: _value(key, entry, root, values) for key in keys if (entry := given.get(squash(key.key)))}
    return {attribute: value for attribute, value in read.items() if value not in (None, "", ())}


def _value(key: SiteKey, node: Node, root: Path, values: ValueReader) -> object:
    what = f'"{key.key}"'
    match key.kind:
        case "name":
            return values.name(node, what)
        case "text":
            return values.text(node, what)
        case "flag":
            return values.flag(node, what)
        case "number":
            return values.number(node, what)
        case "count":
            return values.number(node, what, 1)
        case "numbers":
            return tuple(values.number(n, "a place's points") or 0 for n in values.items(node, what, "[10, 7, 5, 3]"))
        case "names":
            return _names(node, values)
        case "url":
            return _url(node, values)
        case "remote":
            return _remote(node, what, values)
        case "picture":
            return _logo(node, root, values)
        case "color":
            return _accent(node, values)
        case "zone":
            return _zone(node, values)
        case "people":
            return _register(node, values)
        case "seasons":
            return _seasons(node, root, values)


def _fields(node: Node, keys: tuple[str, ...], what: str, values: ValueReader) -> dict[str, Node]:
    if isinstance(node, Fields):
        values.only(node, set(map(squash, keys)), keys, what)
        return node.values
    if not is_blank(node):
        values.fail(node, "bad-value", f"this should be lines with keys such as {listed(map(quoted, keys), 'or')}.")
    return {}


def site_url(text: str) -> str | None:
    return text.rstrip("/") + "/" if re.fullmatch(r"""https?://[^\s/?#"<>]+(/[^\s?#"<>]*)?""", text) else None


def url_from_environment() -> str:
    """How a workflow passes on the address that GitHub gives the site."""
    return site_url(os.environ.get("C8SITE_URL", "")) or ""


def _url(node: Node, values: ValueReader) -> str:
    text = values.name(node, "the url")
    if text and not site_url(text):
        values.fail(node, "bad-value", f"{quoted(text)} is not a site's address. Start it with https://.")
    return site_url(text or "") or ""


def _remote(node: Node, what: str, values: ValueReader) -> str:
    """Refuses what git could take for an option or a command, since this file may come from a backup."""
    text = (values.text(node, what) or "").strip()
    if re.search(r"(^|://|@)-|^[\w+.-]+::|[\x00-\x1f]", text):
        values.fail(node, "bad-value", f"{quoted(text)} is not a repository. Give OWNER/NAME, or a git address.")
        return ""
    return text


def _logo(node: Node, root: Path, values: ValueReader) -> str:
    """Reads the logo's path, and spells it as the disk does, since GitHub's Linux forgives no other letter case."""
    if not (text := (values.name(node, "the logo") or "").replace("\\", "/")):
        return ""
    path = root
    for part in Path(text).parts:
        names = sorted(one.name for one in path.iterdir()) if path.is_dir() else []
        alike = [name for name in names if name_key(name) == name_key(part)]
        path /= part if part in alike or not alike else alike[0]
    target = path.resolve()
    if not (
        {path.suffix.lower(), target.suffix.lower()} <= {*PICTURES}
        and path.is_file()
        and target.is_relative_to(root.resolve())
    ):
        values.fail(node, "bad-value", f"{quoted(text)} is not a picture in the site's folder. Put one there.")
        return ""
    return (target.relative_to(root.resolve()) if Path(text).is_absolute() else path.relative_to(root)).as_posix()


def _zone(node: Node, values: ValueReader) -> str:
    """Reads a time zone by its name in any letter case, or by its city. tzdata's list is the same on every system."""
    if not (text := values.name(node, "the time zone")):
        return ""
    from importlib.resources import files

    zones = files("tzdata").joinpath("zones").read_text("utf-8").split()
    of_cities = set(files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").split())
    cities = {zone.rpartition("/")[2]: zone for zone in zones if zone in of_cities}
    known = {squash(name): zone for name, zone in (cities | {zone: zone for zone in zones}).items()}
    if zone := text if text in zones else known.get(squash(text)):
        return zone
    near = None if re.search("[0-9]", text) else nearest_choice(squash(text), known, 0.8)
    advice = Suggestion(text, known[near]) if near else 'Name a large city in it, as in "Europe/London".'
    values.fail(node, "bad-value", f"{quoted(text)} is not a time zone.", advice)
    return ""


def _accent(node: Node, values: ValueReader) -> str:
    text = (values.name(node, "the accent") or "").lower()
    if found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text):
        return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])
    if text not in ACCENTS:  # an empty one too: YAML takes an unquoted #0a7 for a comment
        advice = f'Enter {listed(ACCENTS, "or")}, or a code in quotes, as in "#0a7d55".'
        values.fail(node, "bad-value", f"the accent {f'is {quoted(text)}' if text else 'is empty'}. {advice}")
    return ACCENTS.get(text, "")


def _names(node: Node | None, values: ValueReader) -> tuple[str, ...]:
    """A list of names, or a single one."""
    return tuple(filter(None, map(values.name, node.items if isinstance(node, Items) else [node])))


def _register(node: Node, values: ValueReader) -> tuple[Person, ...]:
    people = tuple(filter(None, (_person(entry, values) for entry in values.items(node, '"players"', "[Ada]"))))
    owners: dict[str, Person] = {}
    for person in people:
        for name in (person.name, *person.also):
            if (first := owners.setdefault(name_key(name), person)) is not person:
                two = f'c8site people split "{name}" "{name} B" --in EVENT'
                values.problems.error(
                    person.place,
                    "given-twice",
                    f"{quoted(name)} is listed on {first.place.within} too, and one name can only be one person.",
                    "If they are one, keep one entry.",
                    Hint("If they are two, give one another name in their events, such as with an initial.", two),
                )
    return people


def _person(node: Node, values: ValueReader) -> Person | None:
    fields = {"name": node} if isinstance(node, Text) else _fields(node, PERSON_KEYS, "a key", values)
    if not (name := values.name(fields.get("name"))):
        if fields and not is_blank(node):
            values.fail(node, "bad-name", "this player has no name. Enter one.")
        return None
    return Person(
        name,
        also=_names(fields.get("also"), values),
        shown_as=values.name(fields.get("shownas"), '"shown as"') or "",
        in_text=values.choice(fields.get("intext"), '"in text"', IN_TEXT, {}) or "",
        not_same_as=_names(fields.get("not"), values),
        place=node.place,
    )


def _seasons(node: Node, root: Path, values: ValueReader) -> dict[str, Scoring]:
    if not isinstance(node, Fields):
        if not is_blank(node):
            values.fail(node, "bad-value", 'put each season\'s name on a line of its own, as in "Autumn 2026:".')
        return {}
    seasons = {}
    for key, entry in node.values.items():
        stated = _stated(entry, SEASON_KEYS, "a season's setting", root, values)
        if "by_place" in stated and stated.keys() & {"win", "draw", "bye"}:
            values.fail(entry, "contradiction", "a season scores by matches or by place, not both. Keep one.")
        seasons[node.key(key).text] = Scoring(**stated)
    return seasons
