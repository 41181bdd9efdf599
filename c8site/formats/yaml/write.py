"""Writes facts as YAML: as values, as lines of text, and as a new file that explains itself."""

import datetime
import re
from collections.abc import Collection, Mapping, Sequence

from c8site.model import Bye, Card, Event, Player, Round, Table
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, TABLE_KEYS, as_written
from c8site.parse.round_names import round_number
from c8site.rules.match import MatchTerms
from c8site.rules.schedule import terms_of
from c8site.wording import score_text

_PLAIN = re.compile(r"[^\W\d_][\w .'’()-]*")
_SPECIAL = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}  # other YAML readers would not see text
_HOW_TO = """\
# A Crazier Eights event, for c8site. Lines that start with # are notes to yourself.
# 1. List the players below, and change any setting: take away its # and fill it in.
# 2. Run "c8site pair". It adds the next round at the end of this file.
# 3. Fill in each table's result, save, and run "c8site pair" again.
# Or run "c8site desk", and do all of that in a browser.
"""
_PLAYERS_HELP = """\
# A player a line, as "- Ada". For more: "- {name: Ada, joined: 2, dropped after: 3, table: 1}".
# Also "checked in: yes", "sits out: [2]", "avoid: [Ben]", "disqualified: yes", "brought deck: no",
# and "shown as: A." to keep the real name off the site.
"""
_ROUNDS_HELP = """\
# What a table can have, with every list in the order of its players:
#   result: 2-1               games won by each, then any drawn games (1-1-1); or "draw"
#   game points: [3, 7]       cards left in hand over the match, when playing for points
#   games: [[W, 4], [2, W]]   instead of those two: W for each game's winner, and the others' cards
#   forfeit: Ada              someone who did not turn up
#   cards: [3, 5]             a level knock-out match: the hands at time, and if level, "sudden death: Ada"
"""


class UnquotedText(str):
    """c8site's own word or score, which needs no quotes."""


Value = str | int | datetime.date | Sequence["Value"] | Mapping[str, "Value"] | None  # None leaves a key to be filled


def yaml_value(fact: object) -> Value:
    """Gives one of the model's facts as a YAML value."""
    if isinstance(fact, tuple):
        return [yaml_value(item) for item in fact]
    if isinstance(fact, Card):
        return {"card": fact.name, **({"colors": fact.colors} if fact.colors else {}), "count": fact.count}
    return UnquotedText(as_written(fact)) if isinstance(fact, bool) else as_written(fact)


def player_fields(player: Player) -> dict[str, Value]:
    facts = ((key, getattr(player, key.attribute)) for key in PLAYER_KEYS)
    return {"name": player.name, **{key.key: yaml_value(fact) for key, fact in facts if fact != key.default}}


def player_value(player: Player) -> Value:
    """Gives a player as YAML: a bare name, unless more is known."""
    fields = player_fields(player)
    return fields if len(fields) > 1 else player.name


def table_fields(table: Table) -> dict[str, Value]:
    fields = {key.key: yaml_value(fact) for key in TABLE_KEYS if (fact := getattr(table, key.attribute))}
    if table.wins:
        fields["result"] = UnquotedText(score_text(table.wins, table.drawn_games))
    first = {"table": None, "players": table.players, "deck owner": None, "slot": None}
    return {key: value for key, value in (first | fields).items() if value}


def table_value(table: Table, terms: MatchTerms) -> Value:
    """Gives a table as YAML. One that is still playing has empty keys for its result."""
    wanted = ["games"] if len(table.players) > 2 else ["result", "game points"] if terms.points else ["result"]
    return table_fields(table) | dict.fromkeys([] if table.has_outcome else wanted)


def bye_fields(bye: Bye) -> dict[str, Value]:
    return {"bye": bye.player, **({"slot": bye.slot} if bye.slot else {})}


def round_value(round_: Round, terms: MatchTerms) -> list[Value]:
    return [*(table_value(table, terms) for table in round_.tables), *map(bye_fields, round_.byes)]


def one_line_value(value: Value, encoding: str = "utf-8", style: str = "") -> str:
    """Writes a value on one line, fit to stand inside brackets too. `style` is a quotation mark to keep."""
    if isinstance(value, Mapping):
        pairs = (
            f"{_key(key, encoding)}: {one_line_value(item, encoding)}"
            for key, item in value.items()
            if item is not None
        )
        return f"{{{', '.join(pairs)}}}"
    if not isinstance(value, str) and isinstance(value, Sequence):
        return f"[{', '.join(one_line_value(item, encoding) for item in value)}]"
    text = "" if value is None else str(value)
    fits = text.isprintable() and _can_encode(text, encoding)
    if style == "'" and fits:
        return "'" + text.replace("'", "''") + "'"
    if style != '"' and (type(value) is not str or (fits and _PLAIN.fullmatch(text) and text.lower() not in _SPECIAL)):
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "\\t") + '"'


def _key(key: str, encoding: str) -> str:
    """Writes a key. A season's name is one too, and may need quotes."""
    return one_line_value(key, encoding) if key else ""


def _can_encode(text: str, encoding: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text


def key_value_lines(key: str, value: Value, encoding: str = "utf-8", blocks: bool = True) -> list[str]:
    """Writes a key and its value.

    Players, tables and cards get a line each, and with `blocks` a note keeps its lines.
    """
    if blocks and isinstance(value, str) and "\n" in value and _can_encode(value, encoding):
        return [f"{key}: |-", *(f"  {line}" if line else "" for line in value.split("\n"))]
    if isinstance(value, list) and (key == "players" or any(isinstance(item, Mapping) for item in value)):
        spread = round_number(key) is not None
        return [f"{key}:", *(f"  {line}" for item in value for line in item_lines(item, spread, encoding))]
    if key == "seasons" and isinstance(value, Mapping):
        return [f"{key}:", *(f"  {line}" for pair in value.items() for line in key_value_lines(*pair, encoding))]
    return [f"{_key(key, encoding)}: {one_line_value(value, encoding)}".rstrip()]


def item_lines(value: Value, spread: bool, encoding: str = "utf-8") -> list[str]:
    """Writes one item of a list. `spread` gives each of its keys a line."""
    if not isinstance(value, Mapping) or not (spread or value.keys() & {"deck", "pool"}):
        return [f"- {one_line_value(value, encoding)}"]
    first, *rest = (line for key, item in value.items() for line in key_value_lines(key, item, encoding))
    return [f"- {first}", *(f"  {line}" for line in rest)]


def event_text(event: Event, stated: Collection[str]) -> str:
    """Writes a whole event, with the `stated` settings filled in and the others as comments."""
    lines = [_HOW_TO]
    for setting in SETTINGS:
        value = yaml_value(getattr(event.settings, setting.attribute))
        entry, *more = key_value_lines(setting.key, value) if setting.key in stated else [f"# {setting.key}:"]
        choices = f" One of: {', '.join(setting.choices)}." if setting.choices else ""
        lines += [entry, *more] if more else [f"{entry:<28}  # {setting.explained}{choices}"]
    lines += ["", _PLAYERS_HELP.rstrip(), *key_value_lines("players", [player_value(p) for p in event.players])]
    lines += ["", _ROUNDS_HELP.rstrip()]
    for round_ in event.rounds:
        lines += ["", *round_lines(round_, terms_of(event, round_.number))]
    return "\n".join(lines) + "\n"


def round_lines(round_: Round, terms: MatchTerms) -> list[str]:
    """Writes a round as the lines that it has in a file."""
    return key_value_lines(f"round {round_.number}", round_value(round_, terms))
