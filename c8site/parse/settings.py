"""An event's settings, described once for the parser, the options of `new`, and the help in new files."""

import datetime
from typing import Any, Literal, NamedTuple

from c8site.model import Settings
from c8site.names import clean, squash
from c8site.parse import limits
from c8site.parse.tree import Fields, Node, Text
from c8site.parse.values import Values, whole
from c8site.problems import Place

ELIMINATIONS = ("single elimination", "double elimination")


class Setting(NamedTuple):
    key: str
    kind: Literal["text", "date", "notes", "choice", "number", "flag"]
    help: str
    choices: tuple[str, ...] = ()
    span: tuple[int, int] = (0, 0)

    @property
    def attribute(self) -> str:
        return self.key.replace(" ", "_")


SETTINGS = (
    Setting("name", "text", "The event's title. Default: the file's name."),
    Setting("date", "date", "Such as 2026-11-06."),
    Setting("venue", "text", "Where it is played."),
    Setting("season", "text", "Events with the same season share a league table."),
    Setting("notes", "notes", "Shown on the event's page. Markdown works."),
    Setting("format", "choice", "Default: swiss.", ("swiss", *ELIMINATIONS)),
    Setting("decks", "choice", "Default: random.", ("random", "personal", "draft")),
    Setting("table size", "number", "Players at a table, 2 to 8. Default: 2.", span=(2, 8)),
    Setting("best of", "choice", "Games in a match. Default: 3, or 1 at larger tables.", ("1", "3")),
    Setting("points", "flag", "Count the cards left in hand as game points. Default: no, or yes at larger tables."),
    Setting("rounds", "number", "Swiss rounds, 3 or more. Default: enough for one unbeaten player.", span=(3, 50)),
    Setting("top cut", "number", "How many play a knock-out after the Swiss rounds. Default: none.", span=(2, 5000)),
    Setting("cut format", "choice", "The top cut's format. Default: single elimination.", ELIMINATIONS),
    Setting("cut best of", "choice", "Games in a top-cut match. Default: as in the Swiss rounds.", ("1", "3")),
    Setting("draw", "choice", "How a knock-out is paired. Default: each round.", ("each round", "bracket", "seeded")),
    Setting("tie breakers", "flag", "Separate players who are level on points. Default: yes."),
    Setting("repeat byes", "flag", "Give last place the bye even if they have had one. Default: no."),
    Setting("matching discards", "flag", "With personal decks, each discard must match the last. Default: no."),
    Setting("constructed", "flag", "With personal decks, check the deck lists. Default: no."),
    Setting("minutes", "number", "A round's length. Default: 50, or 30 for best of one.", span=(1, 999)),
    Setting("finished", "flag", "Set to yes to end the event at its last recorded round."),
    Setting("seed", "text", "Every random draw comes from this text. Leave it as it is."),
)
BY_KEY = {squash(setting.key): setting for setting in SETTINGS}
_OTHER_WORDS = {
    "single": ELIMINATIONS[0], "singleelim": ELIMINATIONS[0], "double": ELIMINATIONS[1], "doubleelim": ELIMINATIONS[1],
    "one": "1", "three": "3", "bestof1": "1", "bestof3": "3", "bo1": "1", "bo3": "3",
    "randomdeck": "random", "personaldeck": "personal",
}  # fmt: skip


def read_settings(root: Fields, stem: str, values: Values) -> tuple[Settings, dict[str, Place]]:
    """The settings with their defaults filled in, and the places of those that are stated."""
    given: dict[str, Any] = {}
    stated = {}
    for name, setting in BY_KEY.items():
        node = root.values.get(name)
        if node is not None and (value := _read(setting, node, values)) is not None:
            given[setting.attribute], stated[setting.key] = value, node.place
    title = clean(stem.replace("_", " ").replace("-", " "))
    given.setdefault("name", " ".join(word[0].upper() + word[1:] for word in title.split())[: limits.NAME.most])
    larger = given.get("table_size", 2) > 2
    given.setdefault("best_of", 1 if larger else 3)
    given.setdefault("cut_best_of", given["best_of"])
    given.setdefault("points", larger)
    given.setdefault("seed", f"{given['name'][:189]} {given.get('date', '')}".strip())
    return Settings(**given), stated


def _read(setting: Setting, node: Node, values: Values) -> object:
    what = f'"{setting.key}"'
    match setting.kind:
        case "text":
            return values.name(node, what)
        case "date":
            return values.date(node)
        case "notes":
            return values.prose(node, what)
        case "flag":
            return values.flag(node, what)
        case "choice":
            chosen = values.choice(node, what, setting.choices, _OTHER_WORDS)
            return int(chosen) if chosen and chosen.isdigit() else chosen
    typed = node.text.strip().lower() if isinstance(node, Text) else ""
    if setting.key == "top cut" and typed in ("none", "no", "false", "0"):
        return None
    if setting.key == "rounds" and not values.within(limits.ROUNDS, whole(typed) or 0, node):
        return None
    return values.number(node, what, *setting.span)


def written(settings: Settings, setting: Setting) -> str | int | datetime.date:
    """A setting's value as it goes into a file."""
    value: str | int | datetime.date | None = getattr(settings, setting.attribute)
    return ("yes" if value else "no") if isinstance(value, bool) else value or ""
