"""An event's format, how many rounds it has, what each is played under, and what happened in those recorded."""

from collections.abc import Sequence
from itertools import zip_longest

from c8site.model import Event, Settings
from c8site.rules.attendance import FEWEST_PLAYERS, has_begun
from c8site.rules.format import Format
from c8site.rules.match import MatchTerms, PlayedRound, decide
from c8site.rules.placings import Placings, has_placings_only
from c8site.rules.round_robin import RoundRobin
from c8site.rules.swiss_round import Swiss

_FORMATS: dict[str, type[Format]] = {"swiss": Swiss, "round robin": RoundRobin}


def format_of(event: Event) -> Format:
    return (Placings if has_placings_only(event) else _FORMATS.get(event.settings.format, Format))(event)


def planned_group_rounds(event: Event) -> int:
    """Count the planned rounds of the Swiss stage or round robin. A knock-out has none."""
    return format_of(event).group_rounds


def terms_of(event: Event, number: int) -> MatchTerms:
    """Give the terms that a round is played under."""
    return _terms(event.settings, number, planned_group_rounds(event) if event.settings.top_cut else 0)


def _terms(settings: Settings, number: int, before_the_cut: int) -> MatchTerms:
    in_cut = not settings.is_knockout and bool(settings.top_cut) and number > before_the_cut
    return MatchTerms(
        settings.cut_best_of if in_cut else settings.best_of, settings.points, in_cut or settings.is_knockout
    )


def has_fixed_bracket(settings: Settings) -> bool:
    """Whether the knock-out follows a tree. Ruling: a top cut is seeded, and larger tables are drawn each round."""
    return settings.table_size == 2 and not (settings.is_knockout and settings.draw == "each round")


def is_double_elimination(settings: Settings) -> bool:
    """Whether the knock-out, or the top cut, is a double elimination."""
    return (settings.format if settings.is_knockout else settings.cut_format) == "double elimination"


def round_minutes(event: Event, terms: MatchTerms) -> int:
    """Give a round's length. The guidelines have 30 for one game, and 40 to 50 for best of three. Ruling: 50."""
    return event.settings.minutes or (30 if terms.best_of == 1 else 50)


def decide_rounds(
    event: Event, format_: Format | None = None, earlier: Sequence[PlayedRound] = ()
) -> tuple[PlayedRound, ...]:
    """Decide each recorded table as far as it can be. This also works on an event that has errors.

    `earlier` are the rounds before a change. The tables that it left alone are not decided again.
    """
    format_, rounds = format_ or format_of(event), []
    for round_, old in zip_longest(event.rounds, earlier[: len(event.rounds)]):
        terms = _terms(event.settings, round_.number, format_.group_rounds)
        known = old.matches if old and old.terms == terms else ()
        pairs = zip_longest(round_.tables, known[: len(round_.tables)])
        rounds.append(
            PlayedRound(round_, terms, tuple([m if m and m.table is t else decide(t, terms) for t, m in pairs]))
        )
    return tuple(format_.settle(rounds))


def count_entered(event: Event) -> int:
    """Count the players who did not drop before the start."""
    gone = {player.name for player in event.players if player.left_before(1)}
    return len(event.players) - len(gone and gone.difference(*(round_.players for round_ in event.rounds)))


def has_enough_players(event: Event) -> bool:
    """Whether a round can be paired. Until the first one is, only those count who could be given a seat."""
    return count_entered(event if has_begun(event) else format_of(event).attendance.event) >= FEWEST_PLAYERS


def expected_rounds(event: Event) -> int:
    """Estimate how many rounds the event will take, its knock-out included."""
    settings = event.settings
    if settings.finished:
        return len(event.rounds)
    rounds, players = planned_group_rounds(event), max(len(event.players), FEWEST_PLAYERS)
    if not settings.is_knockout:
        players = min(players, settings.top_cut or 0) if event.players else settings.top_cut or 0
    while players > 1:
        players = -(-players // settings.table_size)
        rounds += 1 + is_double_elimination(settings)
    return rounds
