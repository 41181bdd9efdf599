"""Events and rounds as YAML text. Adding a round leaves every other line of the file as it is."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import yaml

from c8site.formats.text import decode
from c8site.formats.yaml.read import LOADER
from c8site.model import Card, Event, Player, Round, Table
from c8site.parse.keys import SETTINGS, as_written
from c8site.parse.tree import round_number
from c8site.problems import Place, Problems, refuse
from c8site.rules.match import Terms
from c8site.rules.schedule import terms_of

_PLAIN = re.compile(r"[^\W\d_][\w .'’()-]*")
_SPECIAL = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}  # other YAML readers would not see text
_HOW_TO = """\
# A Crazier Eights event, for c8site. Lines that start with # are notes to yourself.
# 1. List the players below, and change any setting: take away its # and fill it in.
# 2. Run "c8site pair". It adds the next round at the end of this file.
# 3. Fill in each table's result, save, and run "c8site pair" again.
"""
_PLAYERS_HELP = """\
# A player a line, as "- Ada". For more: "- {name: Ada, joined: 2, dropped after: 3, table: 1}".
# Also "brought deck: no", and "shown as: A." to keep the real name off the site.
"""
_ROUNDS_HELP = """\
# What a table can have, with every list in the order of its players:
#   result: 2-1               games won by each, then any drawn games (1-1-1); or "draw"
#   game points: [3, 7]       cards left in hand over the match, when playing for points
#   games: [[W, 4], [2, W]]   instead of those two: W for each game's winner, and the others' cards
#   forfeit: Ada              someone who did not turn up
#   cards: [3, 5]             a level knock-out match: the hands at time, and if level, "sudden death: Ada"
"""


def scalar(value: object) -> str:
    if not isinstance(value, str) or (_PLAIN.fullmatch(value) and value.lower() not in _SPECIAL):
        return str(value)
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "\\t") + '"'


def _list(values: Iterable[object]) -> str:
    return f"[{', '.join(map(scalar, values))}]"


def event_text(event: Event, stated: Collection[str]) -> str:
    """The whole event, with the `stated` settings filled in and the others as comments."""
    lines = [_HOW_TO]
    for setting in SETTINGS:
        value = as_written(getattr(event.settings, setting.attribute))
        if setting.key not in stated:
            entry = f"# {setting.key}:"
        elif isinstance(value, str) and "\n" in value:
            lines += [f"{setting.key}: |-", *(f"  {line}" if line else "" for line in value.split("\n"))]
            continue
        else:
            entry = f"{setting.key}: {value if setting.kind == 'flag' else scalar(value)}"
        choices = f" One of: {', '.join(setting.choices)}." if setting.choices else ""
        lines.append(f"{entry:<28}  # {setting.explained}{choices}")
    lines += ["", _PLAYERS_HELP + "players:", *(line for player in event.players for line in _player(player))]
    lines += ["", _ROUNDS_HELP.rstrip()]
    for round_ in event.rounds:
        lines += ["", *round_lines(round_, terms_of(event, round_.number))]
    return "\n".join(lines) + "\n"


def _player(player: Player) -> list[str]:
    facts = {
        "name": scalar(player.name),
        "joined": player.joined,
        "dropped after": player.dropped_after,
        "table": player.table,
        "brought deck": None if player.brought_deck else "no",
        "shown as": scalar(player.shown_as) if player.shown_as else None,
        "colors": _list(player.colors) if player.colors else None,
    }
    pairs = [f"{key}: {value}" for key, value in facts.items() if value is not None]
    if not (player.deck or player.pool):
        return [f"  - {{{', '.join(pairs)}}}" if len(pairs) > 1 else f"  - {facts['name']}"]
    for key, cards in (("deck", player.deck), ("pool", player.pool)):
        pairs += [f"{key}:", *(f"  - {_card(card)}" for card in cards)] if cards else []
    return _item(pairs)


def _card(card: Card) -> str:
    colors = f", colors: {_list(card.colors)}" if card.colors else ""
    return f"{{card: {scalar(card.name)}{colors}, count: {card.count}}}"


def _item(pairs: list[str]) -> list[str]:
    return [f"  - {pairs[0]}", *(f"    {pair}" for pair in pairs[1:])]


def round_lines(round_: Round, terms: Terms) -> list[str]:
    lines = [f"round {round_.number}:"]
    for table in round_.tables:
        lines += _item(_table(table, terms))
    for bye in round_.byes:
        lines += _item([f"bye: {scalar(bye.player)}", *([f"slot: {bye.slot}"] if bye.slot else [])])
    return lines


def _table(table: Table, terms: Terms) -> list[str]:
    drawn = [table.drawn_games] if table.drawn_games else []
    about = {
        "table": table.number,
        "players": _list(table.players),
        "deck owner": table.deck_owner and scalar(table.deck_owner),
        "slot": table.slot,
    }
    outcome = {
        "result": table.wins and "-".join(map(str, (*table.wins, *drawn))),
        "games": table.games and f"[{', '.join(map(_list, table.games))}]",
        "game points": _list(table.game_points) if isinstance(table.game_points, tuple) else table.game_points,
        "cards": table.cards and _list(table.cards),
        "sudden death": table.sudden_death and scalar(table.sudden_death),
        "winner": table.winner and scalar(table.winner),
        "forfeit": table.forfeits and _list(table.forfeits),
    }
    pairs = [f"{key}: {value}" for key, value in (about | outcome).items() if value]
    if not any(outcome.values()):
        pairs += ["games:"] if len(table.players) > 2 else ["result:", "game points:"] if terms.points else ["result:"]
    return pairs


def with_round(data: bytes, place: Place, round_: Round, terms: Terms) -> bytes:
    """The file with this round at its end, or in the place of a round of that number, whose comments stay."""
    source = decode(data, place, Problems())
    ending = next(iter(re.findall(r"\r\n|\n|\r", source.text)), "\n")
    lines = re.findall(r"[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029])|.+", source.text)  # as YAML counts
    indent, span, end = _outline(source.text, round_.number, place)
    new = [" " * indent + line + ending for line in round_lines(round_, terms)]
    if lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += ending
    if span:
        old = lines[span[0] : span[1] + 1]
        comments = [found[1] + found[2] + ending for line in old if (found := _COMMENT.match(line))]
        lines[span[0] : span[1] + 1] = [new[0], *comments, *new[1:]]
    else:
        end = len(lines) if end is None else end
        lines[end:end] = [ending, *new] if end and lines[end - 1].strip() else new
    return source.mark + "".join(lines).encode(source.encoding, "backslashreplace")


_COMMENT = re.compile(r"""( *)(?:"(?:[^"\\]|\\.)*+"|(?<!\w)'[^']*+'|[^#]|(?<=\S)#)*+(#[^\r\n]*)""")


def _outline(text: str, number: int, place: Place) -> tuple[int, tuple[int, int] | None, int | None]:
    """The top-level keys' indentation, the first and last line of round `number`, and any closing `...` or `---`."""
    depth = indent = position = 0
    span: tuple[int, int] | None = None
    inside = False
    event: Any
    for event in yaml.parse(text, LOADER):
        if isinstance(event, yaml.DocumentEndEvent) and event.start_mark and position:
            marked = event.explicit or text.splitlines()[event.start_mark.line :][:1] == ["---"]
            return indent, span, event.start_mark.line if marked else None
        if depth == 0 and isinstance(event, yaml.MappingStartEvent) and event.flow_style:
            message = "this file is one big { }, so a round can't be added at its end."
            raise refuse(place, "cannot-write", f'{message} Run "c8site convert" to make a plain copy of it.')
        if depth == 1 and isinstance(event, yaml.NodeEvent):
            if position % 2 == 0 and isinstance(event, yaml.ScalarEvent) and event.start_mark:
                indent, inside = event.start_mark.column, round_number(event.value) == number
                span = (event.start_mark.line,) * 2 if inside else span
            position += 1
        if inside and span and event.end_mark.index > event.start_mark.index and depth:
            span = span[0], event.end_mark.line
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
    return indent, span, None
