"""A tree to an event. Whatever can be read is kept, so that one mistake does not hide the next."""

from c8site.model import Event, Round
from c8site.parse import limits
from c8site.parse.keys import SETTINGS
from c8site.parse.players import Roster
from c8site.parse.round_names import round_number
from c8site.parse.settings import BY_KEY, read_settings
from c8site.parse.tables import read_round
from c8site.parse.tree import Fields, is_blank
from c8site.parse.values import Values
from c8site.problems import Problems
from c8site.wording import quoted


def round_keys(root: Fields) -> dict[str, int]:
    return {name: number for name in root.values if (number := round_number(name)) is not None}


def parse(root: Fields, stem: str, problems: Problems) -> Event:
    values = Values(problems)
    numbered = round_keys(root)
    spelt = [*(setting.key for setting in SETTINGS), "players", f"round {len(numbered) + 1}"]
    values.only(root, {*BY_KEY, "players", *numbered}, spelt, "a setting")
    settings, stated = read_settings(root, stem, values)
    roster = Roster(root.values.get("players"), values)
    rounds: dict[int, Round] = {}
    for name, number in sorted(numbered.items(), key=lambda item: item[1]):
        key = root.key(name)
        before = values.misreads
        round_ = read_round(number, root.values[name], key.place, roster)
        if not (round_.tables or round_.byes or values.misreads > before):
            continue
        limits.ROUNDS.check(number, key.place)
        if number == 0:
            values.fail(key, "round-missing", "rounds count from 1. Renumber them.")
        elif number in rounds:
            other = rounds[number].place.within
            values.fail(key, "given-twice", f"{quoted(key.text)} is round {number} again (see {other}). Renumber it.")
        else:
            rounds[number] = round_
    unread = frozenset(key.key for name, key in BY_KEY.items() if not is_blank(root.values.get(name))).difference(
        stated
    )
    players = tuple(roster.players.values())
    return Event(settings, players, tuple(rounds.values()), root.place, stated, roster.listed, unread)
