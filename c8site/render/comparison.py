"""Two versions of one event side by side: each setting, player and table in which they differ."""

from collections.abc import Mapping
from typing import NamedTuple

from c8site.model import Event, Player, Table
from c8site.names import name_key
from c8site.parse.keys import PLAYER_KEYS, SETTINGS, as_written
from c8site.rules.match import decide
from c8site.rules.schedule import terms_of
from c8site.wording import listed, score_best_first


class ComparedRow(NamedTuple):
    """One thing, as each version has it. An empty text means that the version lacks it."""

    what: str
    one: str
    other: str


class Comparison(NamedTuple):
    parts: dict[str, list[ComparedRow]]  # under "Settings", "Players" and each round, if there are any
    results: tuple[int, int]  # how many tables have one, in each version
    same_tables: int


_Facts = Mapping[object, tuple[str, str]]  # by what makes two things the same: a title, and the thing in words


def compare(one: Event, other: Event) -> Comparison:
    """Players and tables are matched by name, so the order of a sorted sheet makes no difference."""
    parts = {"Settings": (_settings(one), _settings(other)), "Players": (_players(one), _players(other))}
    numbers = sorted({round_.number for event in (one, other) for round_ in event.rounds})
    rounds = {f"Round {number}": (_round(one, number), _round(other, number)) for number in numbers}
    differing = {title: _differing(*both) for title, both in (parts | rounds).items()}
    same = sum(len({**both[0], **both[1]}) - len(differing[title]) for title, both in rounds.items())
    return Comparison({title: rows for title, rows in differing.items() if rows}, (_scored(one), _scored(other)), same)


def _scored(event: Event) -> int:
    return sum(table.has_outcome for round_ in event.rounds for table in round_.tables)


def _differing(one: _Facts, other: _Facts) -> list[ComparedRow]:
    rows = (
        ComparedRow(title, one.get(key, ("", ""))[1], other.get(key, ("", ""))[1])
        for key, (title, _) in {**one, **other}.items()
    )
    return [row for row in rows if row.one != row.other]


def _settings(event: Event) -> _Facts:
    values = ((key.key, getattr(event.settings, key.attribute)) for key in SETTINGS)
    return {key: (key.capitalize(), str(as_written(value))) for key, value in values}


def _players(event: Event) -> _Facts:
    def in_words(player: Player) -> str:
        facts = ((key, getattr(player, key.attribute)) for key in PLAYER_KEYS)
        stated = [
            f"{key.key}: {listed((f'{card.count} {card.name}' for card in value), most=60)}"
            if key.kind == "cards"
            else f"{key.key}: {as_written(value)}"
            for key, value in facts
            if value != key.default
        ]
        return "; ".join(["Listed", *stated])

    return {name_key(player.name): (player.name, in_words(player)) for player in event.players}


def _round(event: Event, number: int) -> _Facts:
    facts: dict[object, tuple[str, str]] = {}
    for round_ in (round_ for round_ in event.rounds if round_.number == number):
        for table in round_.tables:
            key: object = frozenset(map(name_key, table.players))
            while key in facts:  # in a league, two players may meet twice in a round
                key = key, "again"
            facts[key] = " v ".join(table.players), _result(event, number, table)
        facts |= {name_key(bye.player): (bye.player, "Bye") for bye in round_.byes}
    return facts


def _result(event: Event, number: int, table: Table) -> str:
    """A table's result in words that don't depend on the order of its seats."""
    if not table.has_outcome:
        return "Can’t be read" if table.misread else "No result yet"
    match = decide(table, terms_of(event, number))
    games = score_best_first(match.score.wins, match.score.drawn_games)
    parts = [f"{match.winner} won {games}" if match.winner else f"{'Drawn' if match.over else 'Level'} {games}"]
    parts += [f"{listed(sorted(table.forfeits))} forfeited"] if table.forfeits else []
    for title, figures in (("game points", match.score.game_points), ("cards", match.score.cards)):
        if figures and any(figures):
            parts.append(
                f"{title}: " + ", ".join(f"{n} {f}" for n, f in sorted(zip(table.players, figures, strict=False)))
            )
    return "; ".join(parts)
