"""The one table of settings, player keys and table keys, made from the model's fields."""

import datetime
from dataclasses import fields
from decimal import Decimal
from typing import Any, NamedTuple

from c8site.model import Kind, Player, Settings, Table
from c8site.names import squash


class Key(NamedTuple):
    """A setting, or a fact of a player or a table: how it is spelt, what it takes, and its help."""

    key: str  # as the files spell it: `best of`
    attribute: str
    default: Any
    kind: Kind
    help: str
    choices: tuple[str, ...] = ()
    span: tuple[int, int] = (0, 99_999)

    @property
    def explained(self) -> str:
        """The key's help, with its default if that is a number, a choice, or yes or no."""
        plain = self.default is not None and self.kind in ("choice", "number", "decimal", "flag")
        shown = plain and "Default" not in self.help
        return f"{self.help} Default: {as_written(self.default)}." if shown else self.help


def _keys(facts: type[Settings | Player | Table]) -> tuple[Key, ...]:
    return tuple(
        Key(**{"key": f.name.replace("_", " "), "attribute": f.name, "default": f.default, **f.metadata})
        for f in fields(facts)
        if f.metadata
    )


SETTINGS = _keys(Settings)
BY_KEY = {squash(setting.key): setting for setting in SETTINGS}
PLAYER_KEYS = _keys(Player)  # beside `name`
TABLE_KEYS = _keys(Table)  # beside `players` and `bye`
OUTCOME_KEYS = tuple(key for key in TABLE_KEYS if key.key not in ("table", "deck owner", "slot"))


def as_written(value: object) -> str | int | datetime.date:
    """Gives a setting's or a player's value as it goes into one cell or field. None gives the empty text."""
    match value:
        case bool():
            return "yes" if value else "no"
        case datetime.time():
            return value.isoformat("minutes")
        case Decimal():
            return int(value) if value == int(value) else str(value)
        case tuple():
            return ", ".join(map(_listed, value))
        case str() | int() | datetime.date():
            return value
    return ""


def _listed(item: object) -> str:
    text = str(item)
    return '"' + text.replace('"', '""') + '"' if "," in text or text.startswith('"') else text
