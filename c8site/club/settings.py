"""c8site.yaml: what holds for a whole site."""

import os
import re
from pathlib import Path

from c8site.club.model import Person, Scoring, SiteSettings
from c8site.formats.kinds import read_tree
from c8site.names import squash
from c8site.parse.tree import Fields, Items, Node, Text, is_blank
from c8site.parse.values import Values
from c8site.problems import Problems, Refused
from c8site.storage import display_path, read_bytes
from c8site.wording import listed, quoted

KEYS = ("title", "description", "url", "logo", "accent", "show next round", "players", "seasons")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
ACCENTS = {"red": "#d6334b", "purple": "#7a45c7", "blue": "#1f6fd6", "green": "#168a55"}


def read_site_settings(path: Path, problems: Problems, data: bytes | None = None) -> SiteSettings:
    """`data` stands in for what the file holds."""
    if data is None and not os.path.lexists(path):
        return SiteSettings()
    try:
        root = read_tree(read_bytes(path) if data is None else data, display_path(path), problems)
    except Refused as refusal:
        problems += refusal.problems
        return SiteSettings()
    values = Values(problems)
    fields = _fields(root, KEYS, "a site's setting", values)
    return SiteSettings(
        values.name(fields.get("title"), "the title") or SiteSettings().title,
        values.text(fields.get("description"), "the description") or "",
        _url(fields.get("url"), values),
        _logo(fields.get("logo"), path.parent, values),
        _accent(fields.get("accent"), values),
        bool(values.flag(fields.get("shownextround"), '"show next round"')),
        tuple(filter(None, (_person(n, values) for n in values.items(fields.get("players"), '"players"', "[Ada]")))),
        _seasons(fields.get("seasons"), values),
    )


def _fields(node: Node, keys: tuple[str, ...], what: str, values: Values) -> dict[str, Node]:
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


def _url(node: Node | None, values: Values) -> str:
    text = values.name(node, "the url")
    if node and text and not site_url(text):
        values.fail(node, "bad-value", f"{quoted(text)} is not a site's address. Start it with https://.")
    return site_url(text or "") or ""


def _logo(node: Node | None, root: Path, values: Values) -> str:
    text = (values.name(node, "the logo") or "").replace("\\", "/")
    path = root / text
    if node and text and not (path.suffix.lower() in PICTURES and path.is_file() and is_inside(path, root)):
        values.fail(node, "bad-value", f"{quoted(text)} is not a picture in the site's folder. Put one there.")
        return ""
    return text


def is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _accent(node: Node | None, values: Values) -> str:
    text = (values.name(node, "the accent") or "").lower()
    if found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text):
        return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])
    if node and text not in ACCENTS:  # an empty one too: YAML takes an unquoted #0a7 for a comment
        advice = f'Enter {listed(ACCENTS, "or")}, or a code in quotes, as in "#0a7d55".'
        values.fail(node, "bad-value", f"the accent {f'is {quoted(text)}' if text else 'is empty'}. {advice}")
    return ACCENTS.get(text, "")


def _person(node: Node, values: Values) -> Person | None:
    fields = {"name": node} if isinstance(node, Text) else _fields(node, ("name", "also", "shown as"), "a key", values)
    name, also = values.name(fields.get("name")), fields.get("also")
    if not name:
        if fields and not is_blank(node):
            values.fail(node, "bad-name", "this player has no name. Enter one.")
        return None
    others = tuple(filter(None, map(values.name, also.items if isinstance(also, Items) else [also])))
    return Person(name, others, values.name(fields.get("shownas"), '"shown as"') or "", node.place)


def _seasons(node: Node | None, values: Values) -> dict[str, Scoring]:
    if not isinstance(node, Fields):
        if node and not is_blank(node):
            values.fail(node, "bad-value", 'put each season\'s name on a line of its own, as in "Autumn 2026:".')
        return {}
    seasons = {}
    for key, entry in node.values.items():
        fields = _fields(entry, ("win", "draw", "points by place", "best"), "a season's setting", values)
        win, draw = (values.number(fields.get(name), f'"{name}"') for name in ("win", "draw"))
        places = values.items(fields.get("pointsbyplace"), '"points by place"', "[10, 7, 5, 3]")
        if places and (win is not None or draw is not None):
            values.fail(entry, "contradiction", "a season scores by matches or by place, not both. Keep one.")
        seasons[node.key(key).text] = Scoring(
            Scoring().win if win is None else win,
            Scoring().draw if draw is None else draw,
            tuple(values.number(place, "a place's points") or 0 for place in places),
            values.number(fields.get("best"), '"best"', 1),
        )
    return seasons
