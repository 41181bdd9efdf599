"""How many rounds there are, what each is played under, and what happened in those recorded."""

from typing import NamedTuple

from c8site.model import Event, Round, Settings
from c8site.rules.attendance import attendance, has_begun, starters, unseated
from c8site.rules.match import Match, Terms, decide

FEWEST_PLAYERS = 4
FEWEST_ROUNDS = 3


class Played(NamedTuple):
    """A recorded round, with each table decided as far as it can be."""

    round: Round
    terms: Terms
    matches: tuple[Match, ...]
    paired: bool = True  # not yet, if it is the last Swiss round and holds only the byes that were chosen for it

    @property
    def number(self) -> int:
        return self.round.number

    @property
    def over(self) -> bool:
        return all(match.over for match in self.matches)


def halvings(players: int) -> int:
    return max(players - 1, 0).bit_length()


def swiss_rounds(event: Event) -> int:
    """The planned Swiss rounds (guidelines: three at least). Ruling: by default, enough for one unbeaten player."""
    settings = event.settings
    if settings.format != "swiss":
        return 0
    if settings.rounds:
        return settings.rounds
    players = event.rounds[0].players if has_begun(event) else starters(attendance(event).event)
    return max(FEWEST_ROUNDS, halvings(len(players)), 0 if settings.top_cut else len(event.rounds))


def terms_of(event: Event, number: int) -> Terms:
    settings = event.settings
    in_cut = settings.format == "swiss" and bool(settings.top_cut) and number > swiss_rounds(event)
    best_of = settings.cut_best_of if in_cut else settings.best_of
    return Terms(best_of, settings.points, in_cut or settings.format != "swiss")


def has_fixed_bracket(settings: Settings) -> bool:
    """Ruling: a top cut is seeded, and larger tables are always drawn each round."""
    return settings.table_size == 2 and (settings.format == "swiss" or settings.draw != "each round")


def is_double(settings: Settings) -> bool:
    return (settings.cut_format if settings.format == "swiss" else settings.format) == "double elimination"


def minutes(event: Event, terms: Terms) -> int:
    """Guidelines: 30 minutes for one game, 40 to 50 for best of three. Ruling: 50."""
    return event.settings.minutes or (30 if terms.best_of == 1 else 50)


def play(event: Event) -> tuple[Played, ...]:
    rounds = ((round_, terms_of(event, round_.number)) for round_ in event.rounds)
    played = [Played(r, terms, tuple(decide(table, terms) for table in r.tables)) for r, terms in rounds]
    if played and not (played[-1].matches or played[-1].terms.knockout or event.settings.finished):
        played[-1] = played[-1]._replace(paired=not unseated(attendance(event).event))
    return tuple(played)


def entered(event: Event) -> int:
    return sum(not player.left_before(1) for player in event.players)


def has_enough_players(event: Event) -> bool:
    """To pair a round. Until the first is paired, only those count who could be given a seat."""
    return entered(event if has_begun(event) else attendance(event).event) >= FEWEST_PLAYERS


def expected_rounds(event: Event) -> int:
    """How many rounds the event is likely to take, its knock-out included."""
    settings = event.settings
    if settings.finished:
        return len(event.rounds)
    rounds, players = swiss_rounds(event), max(len(event.players), FEWEST_PLAYERS)
    if settings.format == "swiss":
        players = min(players, settings.top_cut or 0) if event.players else settings.top_cut or 0
    while players > 1:
        players = -(-players // settings.table_size)
        rounds += 1 + is_double(settings)
    return min(rounds, 50)
