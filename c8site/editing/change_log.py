"""A log of what c8site changed in an event, by which an older copy of its file is told from a correction by hand.

An older copy lacks every change after some point, while a correction leaves the later changes standing.
The log holds digests, and so no name.
"""

from functools import cached_property

from c8site.club.remembered import name_digest
from c8site.model import Event, Player, Round, Table
from c8site.names import name_key
from c8site.parse.keys import PLAYER_KEYS, SETTINGS
from c8site.storage import digest

Step = dict[str, list[str]]  # the facts that one change altered, each with its digest before and after


class Facts:
    """An event's facts as digests. One that the event does not state is the empty text.

    The keys are "setting:KEY", "player:WHO" for being listed, "player:WHO:KEY", "seats:ROUND" and "result:ROUND:TABLE".
    """

    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def players(self) -> dict[str, Player]:
        return {player_key(player.name): player for player in self.event.players}

    @cached_property
    def tables(self) -> dict[str, Table]:
        return tables_by_key(*self.event.rounds)

    def __getitem__(self, key: str) -> str:
        match key.split(":"):
            case ["setting", name]:
                stated = (each for each in SETTINGS if each.key == name and name in self.event.stated)
                return next((_digest(getattr(self.event.settings, each.attribute)) for each in stated), "")
            case ["player", _]:
                return "listed" if key in self.players else ""
            case ["player", who, name] if player := self.players.get(f"player:{who}"):
                given = (k for k in PLAYER_KEYS if k.key == name and getattr(player, k.attribute) != k.default)
                return next((_digest(getattr(player, each.attribute)) for each in given), "")
            case ["seats", number]:
                return next((seating(r) for r in self.event.rounds if str(r.number) == number and r.tables), "")
            case ["result", _, _] if (table := self.tables.get(key)) and table.has_outcome:
                return outcome(table)
        return ""


def player_key(name: str) -> str:
    return f"player:{name_digest(name)}"


def tables_by_key(*rounds: Round) -> dict[str, Table]:
    return {f"result:{r.number}:{n}": table for r in rounds for n, table in zip(r.table_numbers, r.tables, strict=True)}


def outcome(table: Table) -> str:
    """A digest of a table's result that goes by seats, so that a rename does not change it."""
    named = [[seat == name for seat in table.players] for name in (table.winner, table.sudden_death, *table.forfeits)]
    return _digest((table.wins, table.drawn_games, table.game_points, table.games, table.cards, named))


def seating(round_: Round) -> str:
    return _digest(sorted(sorted(map(name_key, table.players)) for table in round_.tables))


def _digest(value: object) -> str:
    return digest(repr(value).encode())[:12]


def step_between(before: Event, after: Event) -> Step:
    """What a change altered. The settings that come with a new round are left out, since pairing again sets them."""
    keys = [f"setting:{key.key}" for key in SETTINGS] if len(after.rounds) <= len(before.rounds) else []
    for player in set(before.players) ^ set(after.players) if before.players != after.players else ():
        own = (f":{key.key}" for key in PLAYER_KEYS if getattr(player, key.attribute) != key.default)
        keys += [player_key(player.name) + ending for ending in ("", *own)]
    rounds = [{round_.number: round_ for round_ in event.rounds} for event in (before, after)]
    for number in rounds[0] | rounds[1]:
        was, now = (each.get(number, Round(number)) for each in rounds)
        if was != now:
            keys += [f"seats:{number}"] if was.players != now.players else []
            tables = tables_by_key(was).items() ^ tables_by_key(now).items()
            keys += [key for key, table in tables if table.has_outcome]
    old, new = Facts(before), Facts(after)
    return {key: values for key in sorted(set(keys)) if len(set(values := [old[key], new[key]])) == 2}


def reverted(steps: list[Step], now: Facts) -> set[str]:
    """The facts that have an earlier value again, among the steps after the last one that the file still shows."""
    first_left = {(key, old): n for n, step in reversed(list(enumerate(steps))) for key, (old, _) in step.items()}
    latest = {key: new for step in steps for key, (_, new) in step.items()}
    found: set[str] = set()
    for n, step in reversed(list(enumerate(steps))):
        # A value that the fact has had before does not show that the file is as late as this step.
        if any(now[key] == new and first_left.get((key, new), n) >= n for key, (_, new) in step.items()):
            break
        found.update(key for key, (old, _) in step.items() if now[key] == old != latest[key])
    return found
