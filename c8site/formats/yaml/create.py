"""A new YAML file that explains itself, holding an event's facts."""

from collections.abc import Collection

from c8site.formats.yaml.spelling import pair_lines, player_value, round_value, value_of
from c8site.model import Event, Round
from c8site.parse.keys import SETTINGS
from c8site.rules.match import Terms
from c8site.rules.schedule import terms_of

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


def event_text(event: Event, stated: Collection[str]) -> str:
    """The whole event, with the `stated` settings filled in and the others as comments."""
    lines = [_HOW_TO]
    for setting in SETTINGS:
        value = value_of(getattr(event.settings, setting.attribute))
        entry, *more = pair_lines(setting.key, value) if setting.key in stated else [f"# {setting.key}:"]
        choices = f" One of: {', '.join(setting.choices)}." if setting.choices else ""
        lines += [entry, *more] if more else [f"{entry:<28}  # {setting.explained}{choices}"]
    lines += ["", _PLAYERS_HELP.rstrip(), *pair_lines("players", [player_value(p) for p in event.players])]
    lines += ["", _ROUNDS_HELP.rstrip()]
    for round_ in event.rounds:
        lines += ["", *round_lines(round_, terms_of(event, round_.number))]
    return "\n".join(lines) + "\n"


def round_lines(round_: Round, terms: Terms) -> list[str]:
    return pair_lines(f"round {round_.number}", round_value(round_, terms))
